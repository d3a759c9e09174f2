--- The actions that do something with an object.

local acting = require("acting")
local core = require("core")
local steps = require("steps")
local waiting = require("waiting")

local ITEM_PATIENCE_SECONDS = 10 -- for one that somebody is about to hand over

---@type integer? the GUID of what it last picked up
local carried

---@param pattern string
---@param limit number
---@return ObjectId
local function await_item(pattern, limit)
    local item = core.pack(pattern, "unwielded")[1]
    while not item do
        if core.now() >= limit then
            steps.fail("no-target", ('nothing named "%s" is in its pack'):format(pattern))
        end
        waiting.watch(core.now() + waiting.GLANCE_SECONDS)
        item = core.pack(pattern, "unwielded")[1]
    end
    return item
end

---@type Action[]
return {
    {
        name = "use",
        help = "Goes to an object and uses it",
        required = { "target" },
        optional = { "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = function(step)
            return acting.at_target(step, nil, function(object)
                return acting.ask(step, "use", { target = object })
            end)
        end,
    },
    {
        name = "identify",
        help = "Asks for an object's appraisal",
        optional = { "target" },
        needs = "world",
        timeout = acting.MOMENT_SECONDS,
        run = function(step)
            return acting.ask(step, "identify", { target = step.object or acting.acquire(step) })
        end,
    },
    {
        name = "pick_up",
        help = "Goes to an item and picks it up",
        optional = { "target", "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = function(step)
            return acting.at_target(step, "item", function(item)
                local taken = acting.ask(step, "pick_up", { target = item })
                carried = taken and core.guid_of(item) or carried
                return taken
            end)
        end,
    },
    {
        name = "drop",
        help = "Drops what it last picked up",
        needs = "peace",
        timeout = acting.MOMENT_SECONDS,
        run = function(step)
            local item = carried and core.find(carried)
            if not (item and core.object(item, "is_contained")) then
                steps.fail("no-target", "it carries nothing that it has picked up")
            end
            return acting.ask(step, "drop", { target = item })
        end,
    },
    {
        name = "give",
        help = "Goes to somebody and gives an item from its pack",
        required = { "item" },
        optional = { "target", "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = function(step)
            local limit = core.now() + ITEM_PATIENCE_SECONDS
            await_item(step.item, limit)
            return acting.at_target(step, "npc", function(taker)
                acting.ask(step, "give", { target = taker, item = await_item(step.item, limit) })
                return true
            end)
        end,
    },
}
