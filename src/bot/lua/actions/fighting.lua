--- The actions of combat.

local acting = require("acting")
local core = require("core")
local waiting = require("waiting")

local MELEE_GAP_METRES = 1
local CLOSE_GAP_METRES = 0.4 -- ACE lets a blow land within 0.6 m, whatever is between
local ATTACK_POWER = 0.5

-- For a stance change or a power bar to finish, and for the news of a death to follow the blow.
local COMBAT_PAUSE_SECONDS = 1.2

--- The nearest monster that the step would accept, if it is within reach.
---@param step Step
---@return ObjectId?
local function monster_in_the_way(step)
    local target = step.target or {}
    local nearest =
        core.select({ name = target.name, kind = target.kind, within = target.within }, "monster")
    local gap = nearest and core.object(nearest, "distance") - core.object(nearest, "reach")
    return gap and gap <= MELEE_GAP_METRES and nearest or nil
end

--- A bot that monsters hem in, or stand in front of, fights the nearest of them instead, unless a
--- script gave it the object.
---@param step Step
---@param monster ObjectId
---@param hindered boolean
---@param limit? number
---@return ObjectId monster
---@return boolean facing
local function close_in(step, monster, hindered, limit)
    local gap = hindered and CLOSE_GAP_METRES or MELEE_GAP_METRES
    while core.now() < (limit or math.huge) do
        local other = not step.object
            and (hindered or core.has_setbacks())
            and monster_in_the_way(step)
        if other and other ~= monster then
            core.stop_walking()
            monster = other
        end
        local glance = math.min(core.now() + waiting.GLANCE_SECONDS, limit or math.huge)
        if acting.walk(step, monster, gap, glance) then
            return monster, acting.stop_before(monster)
        elseif not core.is_in_sight(monster) then
            break
        end
    end
    core.stop_walking()
    return monster, false
end

---@param step Step
---@return boolean
local function attack(step)
    local duration = step["for"] and step["for"][2] > 0 and step["for"]
    local monster, limit
    local hindered = false -- the target lives, and no blow was struck
    repeat
        if not (monster and core.is_in_sight(monster)) then
            monster = acting.acquire(step, "monster")
        end
        if not monster then
            return false
        end
        local facing
        monster, facing = close_in(step, monster, hindered, limit)
        if limit and core.now() >= limit then
            break
        elseif facing and not core.player("in_combat") then
            acting.ask(step, "combat")
            waiting.sleep(COMBAT_PAUSE_SECONDS)
        elseif facing then
            acting.send(step, "attack", { target = monster, power = step.power or ATTACK_POWER })

            -- The time of "for" runs from the first request, so that the walk is no part of it.
            limit = limit or duration and core.now() + acting.draw(duration) or nil
            local fought = acting.await_answer(limit)
            if limit and core.now() >= limit then
                break
            end
            waiting.sleep(COMBAT_PAUSE_SECONDS)
            if fought and not core.is_in_sight(monster) then
                break
            end
            hindered = not fought and core.is_in_sight(monster)
        end
    until limit and core.now() >= limit
    return true
end

---@type Action[]
return {
    {
        name = "attack",
        help = "Goes to a monster and fights until it is dead, or for so long",
        optional = { "target", "power", "for", "pace", "open_doors" },
        needs = "world",
        timeout = acting.WALK_SECONDS,
        run = attack,
    },
}
