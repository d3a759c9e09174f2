--- Brings a bot's character to the level that the scenario gives it, and hands it what it lacks.
--- The bot stands still meanwhile, and asks again if something does not come.

local builds = require("builds")
local commands = require("commands")
local core = require("core")
local host = require("host")
local waiting = require("waiting")

local outfitter = {}

local ARMS_REACH_METRES = 0.5
local SIGHTING_SECONDS = 5

--- They stand for the gear, spells and potions that come with a level, of which ACE's starter gear
--- has none.
---@type [string, number, number][] a property, its value at the first level, and its rise a level
local GROWTH = {
    { "PropertyInt.DamageRating", 0, 8 },
    { "PropertyInt.DamageResistRating", 0, 10 },
    { "PropertyInt.HealingBoostRating", 0, 10 },
    { "PropertyFloat.HealthRate", 1, 0.25 },
    { "PropertyFloat.StaminaRate", 3, 0.5 },
    { "PropertyFloat.ManaRate", 1, 0.5 },
}

local settings = host.settings()

---@param request MoveRequest
---@param reply Reply
local function end_run_if_refused(request, reply)
    if reply.kind == "refusal" then
        commands.refuse_run(
            "run",
            ("the operator may not outfit %s: %s"):format(request.character, reply.text:sub(1, 200))
        )
    end
end

--- False if the bot has logged off.
---@param request MoveRequest
---@return boolean
local function visit(request)
    local reply = commands.ask("teleto " .. request.character, { "was not found" }, true)
    end_run_if_refused(request, reply)
    return reply.kind == "arrival"
end

--- The server reads and sets the properties of whatever was last appraised and found, and finds
--- only what is within a landblock of the operator. So a number shows that it has this bot.
---@param request MoveRequest
---@param property string
---@return integer?
local function read(request, property)
    while not host.appraise(request.guid) do
        waiting.sleep(waiting.GLANCE_SECONDS)
    end
    local reply = commands.ask(
        "getproperty PropertyInt64." .. property,
        { "): PropertyInt64." .. property, "GetLastAppraisedObject" }
    )
    end_run_if_refused(request, reply)
    local number = reply.text:match(("%%(%08X%%): %%S+ = ?(%%-?%%d*)"):format(request.guid))
    return number and (math.tointeger(tonumber(number)) or 0)
end

---@param property string
---@param value integer|boolean
local function set(property, value)
    host.command(("setproperty %s %s"):format(property, value))
end

--- Takes back what the character has earned since it was last outfitted. The last point is always
--- granted, which makes the server tell the bot, and fill its vitals.
---@param request MoveRequest
local function set_level(request)
    local total = read(request, "TotalExperience")
        or visit(request) and read(request, "TotalExperience")
    local unspent = total and read(request, "AvailableExperience")
    if not unspent then
        return
    end
    local character = request.wanted --[[@as Character]]
    local grant = math.max(character.experience - total, 1)
    if total >= character.experience then
        local spent = math.min(total - unspent, character.experience)
        set("PropertyInt.Level", character.level - 1)
        set("PropertyInt64.TotalExperience", character.experience - grant)
        set("PropertyInt64.AvailableExperience", character.experience - spent - grant)
    end
    for _, growth in ipairs(GROWTH) do -- in whole numbers, which read alike in any server's locale
        set(growth[1], math.floor(growth[2] + growth[3] * (character.level - 1)))
    end
    set("PropertyBool.RecallsDisabled", false)
    set("PropertyBool.Invincible", settings.prepares)
    host.command("remove-vitae")
    end_run_if_refused(
        request,
        commands.ask(
            ("grantxp %d %d"):format(request.guid, grant),
            { "experience granted", "Unable to find player" }
        )
    )
end

--- Nil if the bot has logged off, or the server does not show it.
---@param request MoveRequest
---@return ObjectId?
local function stand_by(request)
    local bot = core.find(request.guid)
    if bot and (core.offset(bot) or math.huge) <= ARMS_REACH_METRES then
        return bot
    elseif not visit(request) then
        return nil
    end
    local limit = core.now() + SIGHTING_SECONDS
    while not core.find(request.guid) and core.now() < limit do
        waiting.watch(limit)
    end
    return core.find(request.guid)
end

--- What a bot once did not take serves for the next, so the operator's pack does not fill.
---@param supply Supply
---@return ObjectId?
local function find_stack(supply)
    for _, stack in ipairs((builds.held(supply))) do
        if core.object(stack, "count") >= supply.count then
            return stack
        end
    end
    return nil
end

---@param supply Supply
---@return ObjectId
local function make(supply)
    local limit = core.now() + commands.REPLY_SECONDS
    if not find_stack(supply) then
        host.expect("is not a valid weenie")
        host.command(("ci %d %d"):format(supply.class, supply.count))
    end
    while not find_stack(supply) do
        if host.reply() or host.heard_until() >= limit then
            commands.refuse_run(
                "run",
                string.format(
                    "the operator cannot make %d of weenie %d, which is of ACE's starter gear (%s); "
                        .. "see that the world has it, and that the operator's pack has room",
                    supply.count,
                    supply.class,
                    (host.reply() or "no reply"):sub(1, 200)
                )
            )
        end
        waiting.watch()
    end
    return find_stack(supply) --[[@as ObjectId]]
end

---@param request MoveRequest
---@param supply Supply
local function hand_over(request, supply)
    local bot = stand_by(request)
    if not bot then
        return
    end
    waiting.send("give", { target = bot, item = make(supply), amount = supply.count })
    local state, reason = waiting.answer()
    if state ~= "confirmed" then
        host.event(
            "bot-unsupplied",
            ("%s did not take weenie %d: %s"):format(request.character, supply.class, reason)
        )
    end
end

---@param request MoveRequest
function outfitter.serve(request)
    if builds.has_wish(request.wishes, builds.LEVEL_WISH) then
        set_level(request)
    end
    for index, supply in ipairs(builds.named(request.wanted.build).kit) do
        if builds.has_wish(request.wishes, builds.wish_for(index)) then
            hand_over(request, supply)
        end
    end
end

return outfitter
