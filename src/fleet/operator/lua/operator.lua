--- The operator: it gets ready after each login, and then works until it is sent away.

local commands = require("commands")
local core = require("core")
local host = require("host")
local lookup = require("lookup")
local monitor = require("monitor")
local mover = require("mover")
local waiting = require("waiting")

local settings = host.settings()

--- A login can take the immortality away again. An operator without the right to it cannot leave
--- the place where it was made, and does without. Monsters that went for it would add to the load,
--- and leave the bots alone.
local function protect_itself()
    if commands.ask("neversaydie", { "immortal" }).kind == "text" then
        commands.ask("attackable off", { "Monsters will" })
    end
end

--- Ends the run if a command of the level that the scenario needs is refused or ignored.
local function try_rights()
    local reply = settings.needed_level == settings.level_to_move and commands.go(settings.home)
        or settings.needed_level == settings.level_to_watch
            and commands.ask("serverstatus", { "Server Status" })
    if reply and reply.kind == "refusal" then
        commands.refuse_run("input", settings.lack_of_rights)
    elseif reply and reply.kind == "silence" then
        commands.refuse_run(
            "run",
            string.format(
                "%s needs the operator to %s, and the server ignored its command; see the "
                    .. "server's log",
                settings.scenario,
                settings.purpose
            )
        )
    end
end

--- Does what a survey wants next, which may have sent the operator to a landblock.
---@return number due
local function serve_survey()
    local task, due = host.survey_task(mover.is_idle())
    if task == "poll" then
        local reply = commands.ask("landblockstats", { "Most Busy Landblock" })
        if reply.kind ~= "silence" then
            host.survey_polled(reply.text, reply.asked)
        end
    elseif task == "return" and commands.go(settings.home).kind == "text" then
        host.survey_threw()
    end
    return task == "none" and due or core.now()
end

local function get_ready()
    commands.await_world()
    monitor.resume()
    protect_itself()
    if not host.has_begun() then
        try_rights()
    end
    lookup.find_places()
    commands.go_home()
end

local function work()
    get_ready()
    host.set_ready(true)

    -- Each returns when it is next due, which is now if it has had to wait for a reply.
    while true do
        local due = host.has_begun() and monitor.work() or math.huge
        due = math.min(due, settings.surveys and serve_survey() or math.huge)
        due = math.min(due, mover.work())
        if due > core.now() then
            waiting.watch(due)
            commands.await_world()
        end
    end
end

local operator = {}

--- The work ends only with the connection, or with the run.
function operator.steps()
    local _, ending = pcall(work)
    host.set_ready(false)
    if host.is_leaving() then
        monitor.leave()
    end
    error(ending, 0)
end

return operator
