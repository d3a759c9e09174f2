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

-- ACE turns a player towards what it uses. From the very same spot it gets a rotation that is no
-- number, and saves that with the character.
local SAME_SPOT_METRES = 0.02
local STEP_ASIDE_SECONDS = 0.15

-- While a player straightens up from a stoop, ACE finds it too busy for anything but taking more.
local STRAIGHTENING_SECONDS = 1
local TAKES = { pick_up = true, take = true, take_onto_stack = true }
local upright_at = 0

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
    player = "is no player",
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
    if (core.offset(object) or math.huge) < SAME_SPOT_METRES then
        core.press_forward("walk")
        waiting.sleep(STEP_ASIDE_SECONDS)
    end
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

function acting.straighten_up()
    if core.now() < upright_at then
        waiting.sleep_until(upright_at)
    end
end

---@param step Step
---@param kind string an entry of requests.def, in lower case
---@param arguments? RequestArguments
function acting.send(step, kind, arguments)
    if not TAKES[kind] then
        acting.straighten_up()
    end
    arguments = arguments or {}
    arguments.patience = math.max(step.timeout or 0, arguments.patience or 0)
    waiting.send(kind, arguments)
end

--- Ends a step that another player got in the way of, and counts that. It is no failure.
---@param why "forestalled"|"declined"
---@return false
---@return Dice
function acting.lose(why)
    core.note_dice(why)
    return false, why
end

--- Waits for the answer, and fails the step if that is a refusal or does not come.
---@param limit? number
---@return boolean confirmed
---@return Dice|"pending"|nil why
function acting.await_answer(limit)
    local state, reason = waiting.answer(limit)
    if state == "refused" or state == "unanswered" then
        steps.fail_request(state --[[@as Outcome]], reason)
    elseif state == "confirmed" then
        return true
    end
    return false, (state == "unlucky" and reason or state) --[[@as Dice]]
end

--- Sends a request, and awaits its answer.
---@param step Step
---@param kind string
---@param arguments? RequestArguments
---@return boolean confirmed
---@return Dice? why
function acting.ask(step, kind, arguments)
    acting.send(step, kind, arguments)
    if TAKES[kind] or kind == "drop" then
        waiting.answer()
        upright_at = core.now() + STRAIGHTENING_SECONDS
    end
    local confirmed, why = acting.await_answer()
    return confirmed, why --[[@as Dice?]]
end

--- The same, for a request whose answer decides the step.
---@param step Step
---@param kind string
---@param arguments? RequestArguments
---@return boolean done
---@return Dice? why
function acting.conclude(step, kind, arguments)
    local done, why = acting.ask(step, kind, arguments)
    if why == "forestalled" or why == "declined" then
        return acting.lose(why --[[@as "forestalled"|"declined"]])
    end
    return done, why
end

--- False if the condition does not hold within so many seconds.
---@param condition fun(): any
---@param seconds number
---@return boolean
function acting.await(condition, seconds)
    local limit = core.now() + seconds
    while not condition() do
        if core.now() >= limit then
            return false
        end
        waiting.watch(limit)
    end
    return true
end

--- The seconds of the step's "for".
---@param step Step
---@param default number
---@return number
function acting.patience(step, default)
    return step["for"] and acting.draw(step["for"]) or default
end

--- For a step that needs peace only when it has something to do.
---@param step Step
function acting.make_peace(step)
    if core.player("in_combat") then
        acting.ask(step, "peace")
    end
end

--- Calls `tidy` after `body`, even if that fails, unless the bot has died or lost its connection.
---@param body fun(): boolean, Dice?
---@param tidy fun()
---@return boolean done
---@return Dice? why
function acting.finally(body, tidy)
    local finished, done, why = pcall(body)
    local problem = done --[[@as Failure]]
    if finished or steps.is_failure(problem) and problem.level ~= 0 then
        tidy()
    end
    if not finished then
        error(problem, 0)
    end
    return done, why
end

--- Goes to the step's target and calls `act`, and again with another until that returns true.
---@param step Step
---@param kind? string where the target names none
---@param act fun(object: ObjectId): boolean
---@return boolean done false if a script gave an object, and that has gone
---@return Dice? why
function acting.at_target(step, kind, act)
    while true do
        local object = acting.acquire(step, kind)
        if not object then
            return acting.lose("forestalled")
        elseif acting.stand_before(step, object) then
            if act(object) then
                return true
            end
            waiting.sleep(POSITION_PAUSE_SECONDS)
        end
        if not step.object then
            core.note_dice("forestalled")
        end
    end
end

return acting
