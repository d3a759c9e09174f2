--- The actions of corpses and chests.

local acting = require("acting")
local core = require("core")
local items = require("items")
local steps = require("steps")
local waiting = require("waiting")

local SPARE_SLOTS = 2 -- a vendor buys nothing from a player who has no room for the coins
local HEAVIEST_LOAD = 2 -- of its capacity; past that it is no faster than a beginner
local CORPSE_SECONDS = 10 -- for one to appear
local NEAR_CORPSE_METRES = 10

---@type table<ObjectId, true> the corpses in sight that it has been to
local tried = {}

---@param step Step
---@param item ObjectId
---@return boolean
local function is_wanted(step, item)
    if core.object(item, "value") < (step.worth or 0) then
        return false
    end
    for _, name in ipairs(step.item or { "*" }) do
        if
            name == item
            or type(name) == "string" and core.matches(core.object(item, "name"), name)
        then
            return true
        end
    end
    return false
end

--- The request that would take the item, and its arguments. Nil if the item does not fit.
---@param item ObjectId
---@return string?
---@return RequestArguments?
local function way_to_take(item)
    local burden = core.object(item, "burden")
    if
        burden > 0
        and core.player("burden") + burden > HEAVIEST_LOAD * core.player("max_burden")
    then
        return nil
    end
    local count = core.object(item, "count")
    local stack = items.stack_for(item, count)
    if stack then
        return "take_onto_stack", { target = item, item = stack, amount = count }
    end
    local room, pack = core.room_for(item)
    if room > (core.object(item, "category") == "container" and 0 or SPARE_SLOTS) then
        return "take", { target = item, item = pack }
    end
end

---@param step Step
---@param container ObjectId
---@return boolean
---@return Dice?
local function take_contents(step, container)
    local taken, left, missed = 0, 0, 0
    items.await_announced()
    for _, listed in ipairs(core.contents()) do
        -- The server creates each anew at every opening, which can be after it was listed here.
        local item = core.find(core.guid_of(listed))
        if core.player("open_container") ~= container then
            missed = missed + 1
        elseif item and is_wanted(step, item) then
            local kind, request = way_to_take(item)
            if not kind then
                left = left + 1
            elseif acting.ask(step, kind, request) then
                taken = taken + 1
            else
                missed = missed + 1
            end
        end
    end
    if taken > 0 then
        acting.straighten_up()
    elseif left > 0 then
        steps.fail("pack-full", "it has too few free slots, or too much burden, to take anything")
    elseif missed > 0 then
        return acting.lose("forestalled")
    end
    return true
end

---@param step Step
---@param container ObjectId
---@return boolean
---@return Dice?
local function empty(step, container)
    tried[container] = core.object(container, "kind") == "corpse" or nil
    if
        not acting.stand_before(step, container)
        or core.player("open_container") ~= container
            and not acting.ask(step, "open", { target = container })
    then
        return acting.lose("forestalled")
    end
    return acting.finally(function()
        return take_contents(step, container)
    end, function()
        if core.player("open_container") == container then
            acting.ask(step, "close", { target = container })
        end
    end)
end

---@param target Target
---@return ObjectId?
local function first_untried(target)
    for _, container in ipairs(core.select_all(target)) do
        if not tried[container] then
            return container
        end
    end
end

---@param step Step
---@return boolean
---@return Dice?
local function loot(step)
    for corpse in pairs(tried) do
        tried[corpse] = core.is_in_sight(corpse) or nil
    end
    if step.object then
        return empty(step, step.object)
    end
    local target = step.target or {}
    target.kind = target.kind or not target.name and "corpse" or nil
    acting.acquire(step, nil, target)
    local container
    acting.await(function()
        container = first_untried(target)
        return container
    end, CORPSE_SECONDS)
    if not container then
        return acting.lose("forestalled")
    end
    return empty(step, container)
end

--- An empty corpse soon rots.
---@param step Step
---@return boolean
---@return Dice?
local function recover(step)
    local place = core.corpse()
    if not place then
        return true
    end
    acting.walk(step, place, NEAR_CORPSE_METRES)
    core.stop_walking()
    local own = { kind = "corpse", name = "Corpse of *" .. core.player("name"):gsub("^%+", "") }
    local corpse
    acting.await(function()
        corpse = core.select(own)
        return corpse
    end, CORPSE_SECONDS)
    if not corpse then
        core.forget_corpse()
        return acting.lose("forestalled")
    end
    local done, why = empty(step, corpse)
    core.forget_corpse()
    return done, why
end

--- Any other death ends all that the bot was doing.
---@param step Step
local function die(step)
    local arrivals = core.arrival()
    local finished, problem = pcall(acting.ask, step, "die")
    if
        not finished
        and not (
            steps.is_failure(problem) and (problem --[[@as Failure]]).cause == "died"
        )
    then
        error(problem, 0)
    end
    while core.arrival() == arrivals do
        waiting.watch()
    end
end

---@type Action[]
return {
    {
        name = "loot",
        help = "Goes to a corpse or a chest, and takes what it holds",
        optional = { "target", "items", "worth", "pace", "open_doors" },
        needs = "peace",
        takes_gone = true,
        timeout = acting.WALK_SECONDS,
        run = loot,
    },
    {
        name = "die",
        help = "Dies by its own wish, and waits to arrive at its lifestone",
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = die,
    },
    {
        name = "recover",
        help = "Goes back to where it last died, and loots its own corpse",
        optional = { "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = recover,
    },
}
