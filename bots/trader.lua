--- Trades at the market, in pairs. A trader of odd rank buys from vendors and sells to the next in
--- rank, who pays in coins. It needs a build, for its coins.

local town = require("town")

---@type portalstorm.Bot
local trader = {}

local PAYMENT_SHARE = 0.005 -- of its coins, so that they last
local MOST_GOODS = 5

local is_at_market = false

---@param me portalstorm.Me
---@return boolean traded
local function sell(me)
    local goods = town.goods(me)[1]
    if not goods then
        town.buy_trinket(me)
        return false
    end
    local number = me:peer(me.rank + 1)
    local buyer = number and me:nearest { kind = "player", name = me:name_of(number) }
    me:say("WTS " .. goods.name, { channel = "trade" })
    local traded = buyer
        and town.part_with(goods, function()
            return me:trade(buyer, { item = goods, ["for"] = "15s" })
        end)
    town.loiter(me)
    return traded == true
end

---@param me portalstorm.Me
---@return boolean traded
local function buy(me)
    while not me.trade_partner do
        if not me:await("trade_changed", "30s") then
            return false
        end
    end
    me:merge("Pyreal")
    me:split("Pyreal", { count = math.ceil(PAYMENT_SHARE * me.coins) })
    local purse = me:pack("Pyreal")
    table.sort(purse, function(a, b)
        return a.count < b.count
    end)
    return me.trade_partner ~= nil and me:trade { item = purse[1], ["for"] = "15s" }
end

function trader.steps(me)
    if not is_at_market or me:await("died", 0) then
        town.travel(me, 1)
        is_at_market = true
    end
    local has_dealt = false
    for _ = 1, 6 do
        if (me.rank % 2 == 1 and sell or buy)(me) then
            has_dealt = true
            me:check("trader_deal", true)
            me:merge("Pyreal")
        end
    end
    if #town.goods(me) >= MOST_GOODS or town.lacks_supplies(me) then
        town.run_errands(me)
        me:wander()
    end
    me:checkpoint { name = "market" }
    if not has_dealt then -- the two have lost sight of each other, and meet where they began
        is_at_market = false
    end
end

return trader
