--- The operator's commands, and the replies to them. It has one open at a time, because a refusal
--- does not say what it refuses.

local core = require("core")
local host = require("host")
local waiting = require("waiting")

local commands = {}

local AT_HOME_METRES = 10
local RESCUE_SECONDS = 40 -- well before its client would give the connection up

commands.REPLY_SECONDS = 20
commands.STUCK_CURE =
    "the operator has gone back to the start, so see the server's log, and leave that place out"

--- Stuck: the operator was left in portal space, and has taken itself home.
---@class Reply
---@field kind "text"|"arrival"|"refusal"|"silence"|"stuck"
---@field text string
---@field asked number

--- ACE keeps a player in portal space until the landblock has loaded, saves it there, and does the
--- same at its next login. It does take commands meanwhile.
---@return boolean rescued
function commands.await_world()
    local rescue = core.now() + RESCUE_SECONDS
    while core.state() ~= "in_world" do
        if core.now() >= rescue then
            local where = core.player("position")
            host.event(
                "operator-stuck",
                string.format(
                    "the server left the operator in portal space at %s for %d s; it goes "
                        .. "back to the start",
                    where,
                    RESCUE_SECONDS
                )
            )
            host.teleport(host.settings().home)
            rescue = math.huge
        end
        waiting.watch(rescue)
    end
    return rescue == math.huge
end

--- Waits for the reply to what has just been sent. The time for that is counted in answered pings,
--- since the late reply of a server that has fallen behind would pass for the next command's.
---@param marks string[] one or two, of which a line must hold one
---@param teleports? boolean an arrival is a reply too
---@return Reply
local function await_reply(marks, teleports)
    local asked, arrivals = core.now(), core.arrival()
    host.expect(marks[1], marks[2])
    while true do
        waiting.watch()
        local stuck = commands.await_world() and teleports
        local text, is_refusal = host.reply()
        local kind = stuck and "stuck"
            or text and (is_refusal and "refusal" or "text")
            or teleports and core.arrival() ~= arrivals and "arrival"
            or host.heard_until() >= asked + commands.REPLY_SECONDS and "silence"
        if kind then
            return { kind = kind, text = not stuck and text or "", asked = asked }
        end
    end
end

---@param command string without its @
---@param marks string[]
---@param teleports? boolean
---@return Reply
function commands.ask(command, marks, teleports)
    host.command(command)
    return await_reply(marks, teleports)
end

---@param position Position
---@return Reply
function commands.go(position)
    host.teleport(position)
    return await_reply({ "Invalid arguments" }, true)
end

function commands.go_home()
    local home = host.settings().home
    if core.distance(home, core.arrival_position()) > AT_HOME_METRES then
        commands.go(home)
    end
end

--- Ends the run, and does not return.
---@param blame "input"|"run" whether the scenario is at fault
---@param message string
function commands.refuse_run(blame, message)
    host.fail(blame, message)
    while true do
        waiting.watch()
    end
end

return commands
