--- What actions are made of: finding a target, walking to it, and asking the server.

local core = require("core")
local steps = require("steps")
local waiting = require("waiting")

local acting = {}

--- Time-outs of actions that walk, and of those that do not.
acting.WALK_SECONDS = 300
acting.MOMENT_SECONDS = 60

-- The server takes a position at its next tick, but an action at once. Without a pause it would
-- order an approach from where the bot last was, and that walk would be timed as its latency.
local POSITION_PAUSE_SECONDS = 0.25

local TARGET_PATIENCE_SECONDS = 10
local LOOK_AGAIN_SECONDS = 0.5
local ARMS_REACH_METRES = 2 -- up or down; a walk outdoors pays no heed to height
local LEAST_USE_RADIUS_METRES = 0.6
local USE_RADIUS_SHARE = 0.6 -- so that a step's worth of error stays within it

---@param range Range
---@return number
function acting.draw(range)
    return range[1] + (range[2] - range[1]) * core.random()
end

local LACKS = {
    monster = "is no monster, and cannot be attacked",
    npc = "is no NPC",
    item = "is no item, and cannot be picked up",
}

--- Says what is amiss with an object that has the name, if there is one.
---@param target Target
---@param kind? string
---@return string
local function describe_absence(target, kind)
    local far = target.within and core.select({ name = target.name }, kind)
    if far then
        local name, distance = core.object(far, "name"), core.object(far, "distance")
        return ('"%s" is %.0f m away, and so not within %g m'):format(name, distance, target.within)
    elseif not target.name then
        return "nothing of that kind is in sight"
    end
    local other = kind and core.select({ name = target.name })
    if other then
        return ('"%s" is in sight, but %s'):format(
            core.object(other, "name"),
            LACKS[kind] or ("is no " .. kind)
        )
    end
    return ('nothing named "%s" is in sight'):format(target.name)
end

--- The step's target, once one is in sight. Nil if a script gave an object, and that has gone.
---@param step Step
---@param kind? string where the target names none
---@param target? Target in place of the step's
---@return ObjectId?
function acting.acquire(step, kind, target)
    if step.object then
        return core.is_in_sight(step.object) and step.object or nil
    end
    target = target or step.target or {}
    local limit = core.now() + TARGET_PATIENCE_SECONDS
    local object = core.select(target, kind)
    while not object do
        if core.now() >= limit then
            steps.fail(
                "no-target",
                describe_absence(target, target.kind ~= "any" and target.kind or kind)
            )
        end
        waiting.sleep(LOOK_AGAIN_SECONDS)
        object = core.select(target, kind)
    end
    return object
end

--- False if the goal is an object that has gone, or the limit has come.
---@param step Step
---@param goal Position|ObjectId
---@param gap number metres from the position, or between the two bodies
---@param limit? number
---@return boolean
function acting.walk(step, goal, gap, limit)
    core.set_goal(goal, gap, step.pace, step.open_doors ~= false)
    local news = waiting.walk(limit)
    if news == "stuck" then
        steps.fail("stuck", core.obstacle())
    elseif news == "teleported" then
        steps.fail("teleported", "it was teleported on the way")
    end
    return news == "arrived"
end

--- Faces an object and stands. False if it has gone by then.
---@param object ObjectId
---@return boolean
function acting.stop_before(object)
    core.face(object)
    core.stop_walking()
    waiting.sleep(POSITION_PAUSE_SECONDS)
    return core.is_in_sight(object)
end

--- Walks to within an object's use radius, and faces it. False if it has gone.
---@param step Step
---@param object ObjectId
---@return boolean
function acting.stand_before(step, object)
    local radius = core.object(object, "use_radius") or 0
    if
        not acting.walk(step, object, USE_RADIUS_SHARE * math.max(radius, LEAST_USE_RADIUS_METRES))
    then
        core.stop_walking()
        return false
    end
    local height = select(2, core.offset(object)) or 0
    if math.abs(height) > ARMS_REACH_METRES + radius then
        steps.fail(
            "out-of-reach",
            ('"%s" is %.0f m %s it'):format(
                core.object(object, "name"),
                math.abs(height),
                height > 0 and "above" or "below"
            )
        )
    end
    return acting.stop_before(object)
end

---@param step Step
---@param kind string an entry of requests.def, in lower case
---@param arguments? RequestArguments
function acting.send(step, kind, arguments)
    arguments = arguments or {}
    arguments.patience = step.timeout
    waiting.send(kind, arguments)
end

--- Waits for the answer, and fails the step if that is a refusal or does not come. False if another
--- player was first, or the limit has come.
---@param limit? number
---@return boolean
function acting.await_answer(limit)
    local state, reason = waiting.answer(limit)
    if state == "refused" or state == "unanswered" then
        steps.fail_request(state --[[@as Outcome]], reason)
    end
    return state == "confirmed"
end

--- Sends a request, and awaits its answer.
---@param step Step
---@param kind string
---@param arguments? RequestArguments
---@return boolean
function acting.ask(step, kind, arguments)
    acting.send(step, kind, arguments)
    return acting.await_answer()
end

--- Goes to the step's target and calls `act`, and again with another until that returns true.
---@param step Step
---@param kind? string where the target names none
---@param act fun(object: ObjectId): boolean
---@return boolean done false if a script gave an object, and that has gone
function acting.at_target(step, kind, act)
    while true do
        local object = acting.acquire(step, kind)
        if not object then
            return false
        elseif acting.stand_before(step, object) then
            if act(object) then
                return true
            end
            waiting.sleep(POSITION_PAUSE_SECONDS)
        end
    end
end

return acting
