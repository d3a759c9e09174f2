--- Makes a character what the scenario asks for. operator/lua/outfitter.lua is the other side.

local acting = require("acting")
local builds = require("builds")
local core = require("core")
local items = require("items")
local steps = require("steps")
local waiting = require("waiting")

local outfitting = {}

-- The operator forgets a wish when it goes offline.
local ASK_AGAIN_SECONDS = 60

--- Asks the operator, and waits until nothing is left to wish for.
---@param wishes_left fun(): integer
local function wish(wishes_left)
    local next_asking = 0
    while wishes_left() > 0 do
        if core.now() >= next_asking then
            core.request_outfit(wishes_left())
            next_asking = core.now() + ASK_AGAIN_SECONDS
        end
        waiting.watch(next_asking)
    end
end

---@return integer
local function supplies_wished()
    local wishes = 0
    for index, supply in ipairs(builds.kit()) do
        wishes = wishes + (builds.is_lacking(supply) and builds.wish_for(index) or 0)
    end
    return wishes
end

--- Makes up the kit, as far as there is an operator to do that, and wields the gear.
---@param step Step
function outfitting.equip(step)
    if builds.character().level > 1 then
        wish(supplies_wished)
    end
    for _, supply in ipairs(builds.kit()) do
        local stacks = builds.held(supply)
        items.merge(step, stacks)
        stacks = builds.held(supply)
        local is_ready = not supply.is_wielded or not stacks[1]
        for _, stack in ipairs(stacks) do
            is_ready = is_ready or items.is_wielded(stack)
        end
        if not is_ready then
            items.wield(step, stacks[1])
        end
    end
end

---@param action string
---@param keys? table
local function perform(action, keys)
    local step = keys or {}
    step.action, step.where = action, "its outfit"
    steps.perform(step, require("actions")[action])
end

--- A new character logs in again, since ACE reads its rates of recovery only then.
---@param character Character
local function reach_level(character)
    wish(function()
        local is_there = core.player("experience") == character.experience
            and core.player("level") == character.level
            and core.player("vitae") >= 1
        return is_there and 0 or builds.LEVEL_WISH
    end)
    local is_new = false
    for _, share in ipairs(builds.training()) do
        local name = share[1]
        local owed = math.floor(share[2] * character.experience) - core.spent_on(name)
        if core.ranks_for(name, math.min(owed, core.player("unspent_experience"))) > 0 then
            perform("train", { name = name, experience = owed })
            is_new = true
        end
    end
    if is_new then
        perform("log_off")
        perform("log_in")
    end
end

--- Once, before the bot's own setup.
function outfitting.begin()
    local character = builds.character()
    steps.perform({ action = "level", where = "its outfit" }, {
        name = "level",
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = function()
            return character.level == 1 or reach_level(character)
        end,
    })
    perform("outfit")
end

return outfitting
