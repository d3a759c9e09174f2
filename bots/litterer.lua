--- Drops a coin every few seconds. The server destroys each when it has lain for five minutes.

---@type portalstorm.Bot
local litterer = {}

function litterer.steps(me)
    me:split("Pyreal", { count = 1 })
    for _, coins in ipairs(me:pack("Pyreal")) do
        if coins.count == 1 then
            me:drop { item = coins }
        end
    end
    me:wait { "2s", "4s" }
end

return litterer
