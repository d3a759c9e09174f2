--- The actions at a vendor's.

local acting = require("acting")
local core = require("core")
local items = require("items")
local steps = require("steps")

local VISIT_SECONDS = 10 -- for which the wares that it was last shown are taken as they were
local VISIT_METRES = 3
local MOST_GOODS = 48 -- of one request; see requests.h

local last_shown = -math.huge

--- Goes to the vendor and looks at its wares, unless it has just done so.
---@param step Step
---@return ObjectId?
local function visit(step)
    local vendor = acting.acquire(step, "vendor")
    local is_there = vendor == core.player("vendor")
        and core.now() < last_shown + VISIT_SECONDS
        and (vendor and core.offset(vendor) or math.huge) <= VISIT_METRES
    if vendor and not core.object(vendor, "is_vendor") then
        steps.fail("no-target", items.quoted(vendor) .. " is no vendor")
    elseif not vendor or not is_there and not acting.stand_before(step, vendor) then
        return nil
    elseif not is_there then
        acting.ask(step, "browse", { target = vendor })
    end
    last_shown = core.now()
    return vendor
end

--- What is in endless supply comes before what another player has sold.
---@param pattern string
---@return portalstorm.Ware?
local function find_ware(pattern)
    local found
    for _, ware in ipairs(core.player("wares")) do
        if
            core.matches(ware.name, pattern) and (not found or ware.endless and not found.endless)
        then
            found = ware
        end
    end
    return found
end

--- ACE makes a new stack of all that is bought, and of every payment.
---@param step Step
---@param is_stacked fun(item: ObjectId): boolean
local function merge_new(step, is_stacked)
    local stacks = {}
    items.await_announced()
    for _, item in ipairs(core.pack()) do
        stacks[#stacks + 1] = is_stacked(item) and item or nil
    end
    items.merge(step, stacks)
end

---@param step Step
---@return boolean
---@return Dice?
local function buy(step)
    local vendor = visit(step)
    if not vendor then
        return acting.lose("forestalled")
    end
    local ware = find_ware(step.item)
    if not ware then
        steps.fail(
            "no-target",
            ('%s sells nothing named "%s"'):format(items.quoted(vendor), step.item)
        )
    end
    ---@cast ware -nil
    local goods = { { guid = ware.guid, count = ware.endless and step.count or 1 } }
    acting.ask(step, "buy", { target = vendor, goods = goods, text = ware.name })
    items.await_announced()
    local own = core.find(ware.guid)
    if not ware.endless and not (own and core.object(own, "is_owned")) then
        return acting.lose("forestalled")
    end
    merge_new(step, function(item)
        return core.object(item, "class") == ware.class
    end)
    return true
end

---@param step Step
---@return boolean
---@return Dice?
local function sell(step)
    local vendor = visit(step)
    if not vendor then
        return acting.lose("forestalled")
    end
    local sold = false
    while true do
        local offered, goods = {}, {}
        for _, item in ipairs(items.list(step.item)) do
            if #goods < MOST_GOODS and items.is_packed(item) and items.price_of(item) then
                offered[#offered + 1] = item
                goods[#goods + 1] =
                    { guid = core.guid_of(item), count = core.object(item, "count") }
            end
        end
        if #goods == 0 then
            break
        end
        sold = acting.ask(step, "sell", { target = vendor, goods = goods }) or sold
        items.note_unsold(offered)
        merge_new(step, function(item)
            return core.object(item, "category") == "money"
        end)
    end
    if not sold then
        return acting.lose("declined")
    end
    return true
end

---@type Action[]
return {
    {
        name = "buy",
        help = "Goes to a vendor, and buys so many of a ware",
        required = { "ware" },
        optional = { "count", "target", "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = buy,
    },
    {
        name = "sell",
        help = "Goes to a vendor, and sells those items that it takes",
        required = { "items" },
        optional = { "target", "pace", "open_doors" },
        needs = "peace",
        timeout = acting.WALK_SECONDS,
        run = sell,
    },
}
