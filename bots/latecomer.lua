--- Has a place of the route "spots" to itself, and comes back to it just as the server unloads it.

---@type portalstorm.Bot
local latecomer = {}

function latecomer.steps(me)
    local spots = me:stops("spots")
    me:travel(spots[(me.number - 1) % #spots + 1])
    me:wait("20s")
    me:travel("home")
    me:wait { "296s", "299s" } -- ACE unloads a landblock 300 s after the last heartbeat in it
end

return latecomer
