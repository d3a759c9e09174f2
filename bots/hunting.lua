--- A hunter's evening: outings to a hunting ground, with a trip home between them.

local party = require("party")
local town = require("town")

local hunting = {}

--- What differs between hunters.
---@class Style
---@field fight fun(me: portalstorm.Me, prey: portalstorm.Object) for a few seconds
---@field heal fun(me: portalstorm.Me)
---@field prepare? fun(me: portalstorm.Me) while no monster is near

local THREAT_METRES = 6
local LOOTING_METRES = 25
local PATIENCE_SECONDS = 60 -- with one monster
local MOST_SETBACKS = 6 -- on one ground; each kill makes up for one
local LEAST_VALUE = 20 -- of loot; quest items have none, and could be neither sold nor dropped

local outing ---@type integer? the one that it is on
local entrance, landblock ---@type string?, string? of the ground, while it is there
local given_up = {} ---@type table<integer, number> by GUID: from when it leaves an object alone
local setbacks = 0
local visited_corpse ---@type string? its own, which it tries only once

--- Outings keep to the clock, so a party sets out together, and the fleet does not.
---@param me portalstorm.Me
---@return integer
local function outing_now(me)
    local seconds = 60 * (me.parameters.outing_minutes or 6)
    return math.floor(me.time / seconds + party.seat(me) * 0.618)
end

---@param me portalstorm.Me
local function set_out(me)
    local ground = party.ground(me)
    if ground then
        me:travel(ground)
    end
    entrance, landblock, given_up = me.position, me.landblock, {}
end

---@param me portalstorm.Me
local function take_a_break(me)
    entrance, given_up = nil, {}
    town.go_home(me)
    town.run_errands(me)
    me:checkpoint { name = "home" }
    if party.is_alone(me) and math.random() < 0.3 then
        me:log_off()
        me:wait { "5s", "20s" }
        me:log_in()
    end
    outing = outing_now(me)
end

---@param me portalstorm.Me
---@return boolean
local function is_due_a_break(me)
    local is_full = me.pack_room < 10 or me.burden > 1.5 * me.max_burden
    return outing ~= outing_now(me) or is_full or town.lacks_supplies(me)
end

--- The nearest monster that it has neither failed to reach nor fought for too long.
---@param me portalstorm.Me
---@return portalstorm.Object?
local function choose_prey(me)
    for _, monster in ipairs(me:objects { kind = "monster", within = 80 }) do
        if me.time < (given_up[monster.guid] or math.huge) then
            return monster
        end
    end
end

--- True if it killed something.
---@param me portalstorm.Me
---@param style Style
---@return boolean
local function hunt(me, style)
    local prey = choose_prey(me)
    if not prey then
        setbacks = setbacks + 1
        me:wander { within = 80 }
        return false
    end
    local patience = given_up[prey.guid] or me.time + PATIENCE_SECONDS
    given_up[prey.guid], setbacks = 0, setbacks + 1 -- in case the fight fails
    style.fight(me, prey)
    given_up[prey.guid], setbacks = patience, setbacks - 1
    if not me:await("killed", 0) then
        setbacks = setbacks + (me.time >= patience and 1 or 0)
        return false
    end
    given_up[prey.guid], setbacks = nil, math.max(setbacks - 1, 0)
    return true
end

---@param me portalstorm.Me
local function loot(me)
    if me.corpse and me.corpse ~= visited_corpse and me:distance_to(me.corpse) < LOOTING_METRES then
        visited_corpse = me.corpse
        me:recover()
    end
    for _, corpse in ipairs(me:objects { kind = "corpse", within = LOOTING_METRES }) do
        if not given_up[corpse.guid] then
            given_up[corpse.guid] = 0
            me:loot(corpse, { worth = LEAST_VALUE })
            return
        end
    end
end

--- Does the most pressing thing. True if that ended in a kill.
---@param me portalstorm.Me
---@param style Style
---@return boolean
function hunting.round(me, style)
    outing = outing or outing_now(me)
    local health = me.health / me.max_health
    local is_threatened = me:nearest { kind = "monster", within = THREAT_METRES } ~= nil
    if me:await("died", 0) then
        setbacks, outing = setbacks + MOST_SETBACKS / 2, -1
    elseif party.moves_on(me, setbacks >= MOST_SETBACKS) then
        setbacks, entrance = 0, nil
    elseif is_due_a_break(me) then
        take_a_break(me)
    elseif not entrance or me.landblock ~= landblock then
        set_out(me)
    elseif health < 0.3 and is_threatened and me:distance_to(entrance) > 10 then
        -- Monsters may bar the way, which is no fault.
        me:go(entrance, { within = 5, timeout = "15s", may_fail = true, on_failure = "continue" })
        style.heal(me)
    elseif health < (is_threatened and 0.5 or 0.8) then
        style.heal(me)
    elseif is_threatened then
        return hunt(me, style)
    elseif me.stamina < 0.2 * me.max_stamina or me.mana < 0.2 * me.max_mana then
        me:wait("10s")
    else
        loot(me)
        party.keep_together(me)
        if style.prepare then
            style.prepare(me)
        end
        return hunt(me, style)
    end
    return false
end

return hunting
