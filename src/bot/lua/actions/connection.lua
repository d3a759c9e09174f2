--- The actions that end or begin a connection. The client's owner makes the next one.

local core = require("core")
local waiting = require("waiting")

---@param state ClientState
local function await_state(state)
    while core.state() ~= state do
        waiting.watch()
    end
end

---@param leave fun()
---@return fun()
local function leaving_by(leave)
    return function()
        core.set_presence("offline")
        leave()
        await_state("offline")
    end
end

---@type Action[]
return {
    {
        name = "log_off",
        help = "Logs off and disconnects",
        needs = "world",
        run = leaving_by(core.log_off),
    },
    {
        name = "vanish",
        help = "Goes silent, as a client that crashed",
        needs = "world",
        run = leaving_by(core.vanish),
    },
    {
        name = "log_in",
        help = "Logs in again and enters the world",
        run = function()
            core.set_presence("connecting")
            await_state("in_world")
            core.set_presence("online")
        end,
    },
}
