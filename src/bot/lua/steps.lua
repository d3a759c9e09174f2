--- The rules round every step, of a JSON bot and of a script alike: what it waits for, its
--- conditions, its time-out, its timing, and what becomes of its failure.

local core = require("core")
local waiting = require("waiting")

local steps = {}

local SURROUNDINGS_SECONDS = 2 -- ACE tells of them a second after an arrival
local RETRY_PAUSE_SECONDS = 1
local MOST_RETRIES = 3
local NEAR_PLACE_METRES = 96

---@class Attempt
---@field step Step
---@field retries integer
---@field start? number nil until it has begun
---@field deadline number

---@type Attempt[] those under way, the outermost first
local attempts = {}

---@class Failure: portalstorm.Failure
---@field outcome? Outcome of the timed steps that it ends
---@field level? integer no step within this one may go on, and no pcall there catches it
local Failure = {}

function Failure.__tostring(failure)
    return failure.message
end

---@param value any
---@return boolean
function steps.is_failure(value)
    return getmetatable(value) == Failure
end

--- Whether the code that is running may carry on after this error.
---@param problem any
---@return boolean
function steps.may_catch(problem)
    return not steps.is_failure(problem) or (problem.level or math.huge) > #attempts
end

--- Ends all that the bot is doing, with no failure of its own.
---@param cause string
---@param outcome Outcome
local function abandon(cause, outcome)
    error(setmetatable({ cause = cause, message = cause, outcome = outcome, level = 0 }, Failure))
end

---@param step Step
---@return string
local function name_of(step)
    return step.where .. " (" .. step.action .. ")"
end

---@param level integer
---@return boolean
local function may_fail(level)
    return level > 0 and (attempts[level].step.may_fail or may_fail(level - 1))
end

---@param attempt Attempt
---@return "fail"|"continue"|"retry"|"stop"
local function rule_of(attempt)
    local rule = attempt.step.on_failure or "fail"
    return rule == "retry" and attempt.retries == MOST_RETRIES and "fail" or rule
end

---@param level integer
---@return boolean
local function stops_the_bot(level)
    local rule = level > 0 and rule_of(attempts[level])
    return rule == "stop" or rule == "fail" and stops_the_bot(level - 1)
end

--- Counts a failure, and raises it.
---@param name string of the step
---@param level integer of the step, or of the one round it
---@param failure Failure its message is only the reason so far
---@param reported? boolean the client has made its event
local function raise(name, level, failure, reported)
    failure.message = name .. ": " .. failure.message
    failure.outcome = failure.outcome or "refused"
    core.note_failure(failure.cause, not reported and failure.message or nil)
    core.note_step(
        name,
        may_fail(level) and "done" or stops_the_bot(level) and "stopped" or "failed"
    )
    error(setmetatable(failure, Failure))
end

--- Fails the innermost step.
---@param cause string the kind of its event
---@param reason string
function steps.fail(cause, reason)
    raise(name_of(attempts[#attempts].step), #attempts, { cause = cause, message = reason })
end

--- Fails it for a request that was refused or unanswered.
---@param outcome Outcome
---@param reason string
function steps.fail_request(outcome, reason)
    local failure = { cause = outcome, message = reason, outcome = outcome }
    raise(name_of(attempts[#attempts].step), #attempts, failure, true)
end

---@type table<string, true> lines of a script that have failed between its steps
local failing_lines = {}

--- Fails the line of the script that is running. It counts as failing until a round is finished.
---@param what string in place of an action
---@param cause string
---@param reason string
function steps.fail_line(what, cause, reason)
    local line = core.line() .. " (" .. what .. ")"
    failing_lines[line] = true
    raise(line, #attempts, { cause = cause, message = reason })
end

function steps.finish_round()
    for line in pairs(failing_lines) do
        failing_lines[line] = nil
        core.note_step(line, "done")
    end
end

local function fail_overdue_step()
    for level, attempt in ipairs(attempts) do
        if core.now() >= attempt.deadline then
            local reason = "not done after " .. core.duration_text(attempt.deadline - attempt.start)
            local failure =
                { cause = "step-timeout", message = reason, outcome = "unanswered", level = level }
            attempt.deadline = math.huge
            raise(name_of(attempt.step), level, failure)
        end
    end
end

waiting.set_guard(function(news)
    if news == "died" then
        abandon(news, "refused")
    elseif news == "disconnected" then
        abandon(news, "unanswered")
    elseif news == "dismissed" then
        abandon(news, "unfinished")
    end
    fail_overdue_step()
end, function()
    local deadline = math.huge
    for _, attempt in ipairs(attempts) do
        deadline = math.min(deadline, attempt.deadline)
    end
    return deadline
end)

--- Waits until the client is in the world, has its answers, and has been told what is round it.
function steps.await_surroundings()
    while true do
        local _, arrived = core.arrival()
        if core.state() ~= "in_world" then
            waiting.arrival()
        elseif core.has_pending_request() then
            waiting.watch()
        elseif core.now() < arrived + SURROUNDINGS_SECONDS then
            waiting.sleep_until(arrived + SURROUNDINGS_SECONDS)
        else
            return
        end
    end
end

---@param needs? Need
local function await_world(needs)
    if core.stays_offline() then
        steps.fail("bot-offline", "the bot is logged off; put a log_in step before it")
    end
    steps.await_surroundings()
    if needs == "peace" and core.player("in_combat") then
        waiting.send("peace", { patience = attempts[#attempts].step.timeout })
        steps.await_surroundings()
    end
end

---@param condition? Condition
---@return boolean
local function looks_around(condition)
    return condition ~= nil and (condition.sees or condition.near) ~= nil
end

---@param condition Condition
---@return boolean
local function holds(condition)
    if condition.sees and not core.select(condition.sees) then
        return false
    end
    local near = condition.near
    if near and not (near.position and core.distance(near.position) <= NEAR_PLACE_METRES) then
        return false
    end
    return core.random() < (condition.chance or 1)
end

---@param attempt Attempt
---@param action Action
---@return any ...
local function run(attempt, action)
    local step = attempt.step
    local only_if, unless = step["if"], step.unless
    local looks = looks_around(only_if) or looks_around(unless)
    if action.needs or looks then
        await_world(action.needs)
    end
    if attempt.retries == 0 and (only_if and not holds(only_if) or unless and holds(unless)) then
        core.trace(name_of(step), "skipped")
        if looks then
            core.note_step(name_of(step), may_fail(#attempts) and "done" or "skipped")
        end
        return false
    end
    attempt.start = core.now()
    attempt.deadline = attempt.start + (step.timeout or action.timeout or math.huge)
    core.trace(name_of(step), attempt.retries > 0 and "begins again" or "begins")
    return action.run(step)
end

--- Puts the script's line before a message that has none.
---@param problem any
---@return any
function steps.locate(problem)
    if type(problem) ~= "string" or problem:find("^[^:]+%.[Ll][Uu][Aa]:%d+:") then
        return problem
    end
    local line = core.line()
    return line == "" and problem or line .. ": " .. problem
end

---@param attempt Attempt
---@param action Action
---@param outcome Outcome
---@param why? any that the action gave for doing nothing
local function record(attempt, action, outcome, why)
    local step = attempt.step
    if outcome == "succeeded" and (action.needs or step.timeout or step.time_as) then
        core.note_step(name_of(step), "done")
    end
    if outcome ~= "unfinished" and action.is_journey and action.is_journey(step) then
        core.note_journey(outcome == "succeeded" and "arrived" or "stranded")
    end
    if step.time_as and why ~= "forestalled" and why ~= "declined" then
        core.note_timing(step.time_as, outcome, core.now() - attempt.start)
    end
end

---@type fun(attempt: Attempt, action: Action): any ...
local try

---@param attempt Attempt
---@param action Action
---@param succeeded boolean
---@param ... any what the action returned, or its error
---@return any ...
local function finish(attempt, action, succeeded, ...)
    local problem, why = ...
    local failure = not succeeded and steps.is_failure(problem) and problem
    local has_say = failure and (failure.level or math.huge) >= #attempts
    attempts[#attempts] = nil
    core.release_controls()
    if attempt.start then
        record(
            attempt,
            action,
            succeeded and "succeeded" or failure and failure.outcome or "refused",
            why
        )
    end
    if succeeded then
        return ...
    end

    local rule = has_say and rule_of(attempt)
    if rule == "stop" then
        abandon("stopped", failure.outcome)
    elseif rule == "continue" then
        return false
    elseif rule == "retry" then
        waiting.sleep(RETRY_PAUSE_SECONDS)
        return try(
            { step = attempt.step, retries = attempt.retries + 1, deadline = math.huge },
            action
        )
    end
    error(problem, 0)
end

function try(attempt, action)
    attempts[#attempts + 1] = attempt
    return finish(attempt, action, xpcall(run, steps.locate, attempt, action))
end

--- Returns what the action does; or false if the step was skipped, or failed and may be passed
--- over.
---@param step Step
---@param action Action
---@return any ...
function steps.perform(step, action)
    if core.is_due_a_rest() and coroutine.isyieldable() then
        waiting.sleep(waiting.GLANCE_SECONDS)
    end
    return try({ step = step, retries = 0, deadline = math.huge }, action)
end

return steps
