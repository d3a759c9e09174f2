-- luacheck: read globals SCENE IS_PARTNER OTHER IS_PUBLIC
--- What verbs_ace_test.c plays, which sets those four. A scene is the player's part, and its partner's
--- has the same name. Each builds on what the ones before it have left.

local scenes, partners = {}, {}

--- Weenie classes that both worlds have.
local DIRK, SHIELD, BOW, WAND, KIT = 12739, 93, 12741, 12748, 628
local SCARAB, TAPER, ARROWHEADS, ARROWSHAFTS = 691, 20631, 4586, 4585
local FOCI = { 15268, 15269, 15270, 15271 }

local world = IS_PUBLIC
        and {
            home = "0xA9B40019 84 7 94",
            moor = "0xA9B40019 84 20 94",
            arrow = 300,
            pack = 136,
            bread = 259,
            mana_scarab = 37155,
            recall_scarab = 688,
            monster = 7,
            residents = { 718, 42720, 143 },
            chest = "Chest",
            ware = "Apple",
            asker = "Ealdred",
            gift = 20630,
        }
    or {
        home = "0xB0700025 97 97 94",
        moor = "0xB8700025 97 97 94",
        arrow = 31717,
        pack = 910008,
        bread = 910009,
        mana_scarab = 910007,
        recall_scarab = SCARAB,
        residents = {},
        chest = "Supply Chest",
        ware = "Bread",
        asker = "Trapper",
        gift = 910001,
    }

local me

--- Has a command typed, about an object or else the player.
local function wish(command, subject)
    me:tell((subject or me).guid .. " " .. command, { to = me.name })
    me:wait(0.4)
end

local function await(condition, what)
    for _ = 1, 100 do
        if condition() then
            return
        end
        me:wait(0.2)
    end
    error("never: " .. what, 2)
end

local function own(class)
    for _, item in ipairs(me:pack()) do
        if item.class == class then
            return item
        end
    end
end

local function conjure(class, count)
    local had = {}
    for _, item in ipairs(me:pack()) do
        had[item.guid] = true
    end
    wish(("ci %d %d"):format(class, count or 1))
    local made
    await(function()
        for _, item in ipairs(me:pack()) do
            made = not had[item.guid] and item or made
        end
        return made
    end, "an item of class " .. class)
    return made
end

local function have(class, count)
    return own(class) or conjure(class, count)
end

local function teleport(place)
    wish("teleloc " .. place)
    me:wait(1)
    me:objects()
end

local function refused(words, verb, ...)
    local done, failure = pcall(verb, me, ...)
    if done or not tostring(failure):find(words, 1, true) then
        error(("wanted a refusal with '%s', and got %s"):format(words, tostring(failure)), 2)
    end
end

local function unlucky(expected, done, why)
    if done or why ~= expected then
        error(("wanted %s, and got %s, %s"):format(expected, tostring(done), tostring(why)), 2)
    end
end

--- Until the dice allow it.
local function insist(verb, ...)
    for _ = 1, 10 do
        if verb(me, ...) then
            return
        end
    end
    error("it never succeeded", 2)
end

local function other()
    return me:nearest { kind = "player", name = "*" .. OTHER } or error("no partner")
end

local function cue(word)
    me:say(word)
end

local function await_cue(word)
    repeat
        local heard = assert(me:await("heard", "2m"), "no cue " .. word)
    until heard.text == word
end

local function relog()
    me:log_off()
    me:log_in()
end

local function prey()
    wish("heal")
    if world.monster then
        wish("create " .. world.monster)
    end
    await(function()
        return me:nearest { kind = "monster" }
    end, "a monster")
    return me:nearest { kind = "monster" }
end

function scenes.experience_and_credits_are_spent()
    teleport(world.home)
    for index, class in ipairs(world.residents) do
        if #me:objects { kind = "chest", within = 12 } == 0 then
            teleport(("0xA9B40019 %d 7 94"):format(72 + 3 * index))
            wish("create " .. class)
        end
    end
    teleport(world.home)
    refused("experience, and it has", me.train, "strength", { count = 180 })
    wish("grantxp 30000000")
    wish("setproperty PropertyInt.AvailableSkillCredits 0")
    refused("skill credits, and it has 0", me.train, "Void Magic")
    wish("setproperty PropertyInt.AvailableSkillCredits 200")
    for _, name in ipairs({ "strength", "focus", "self", "coordination" }) do
        local before, left = me:attribute(name), me.unspent_experience - me:cost_of(name, 40)
        assert(me:train(name, { count = 40 }))
        assert(me:attribute(name) == before + 40 and me.unspent_experience == left)
    end
    local health, unspent = me.max_health, me.unspent_experience
    wish("setproperty PropertyInt64.AvailableExperience 0") -- of which the client is not told
    refused("Your attempt to raise", me.train, "health")
    wish("setproperty PropertyInt64.AvailableExperience " .. unspent)
    assert(me:train("health", { experience = 500000 }) and me.max_health > health)
    for _, name in ipairs({
        "War Magic",
        "Life Magic",
        "Item Enchantment",
        "Heavy Weapons",
        "Missile Weapons",
        "Fletching",
    }) do
        me:train(name)
        local before = me:skill(name)
        assert(me:train(name, { count = 60 }) and me:skill(name) >= before + 60, name)
    end
end

function scenes.wielding_puts_away_what_is_in_the_way()
    local dirk, shield, bow = have(DIRK), have(SHIELD), have(BOW)
    assert(me:wield(dirk) and me:wield("Round Shield") and me.weapon == dirk and shield.wielded)
    assert(me:wield(bow) and me.weapon == bow and not dirk.wielded and not shield.wielded)
    assert(me:unwield(bow) and not me.weapon)
    local heavy = conjure(DIRK)
    wish("setproperty PropertyInt.WieldRequirements 7", heavy)
    wish("setproperty PropertyInt.WieldDifficulty 999", heavy)
    refused("level is too low", me.wield, heavy)
    assert(me:drop(heavy))
    refused('nothing named "Crown"', me.unwield, "Crown")
end

function scenes.stacks_are_split_moved_and_merged()
    local pack, arrows = have(world.pack), conjure(world.arrow, 100)
    local stacks, count, room = #me:pack("Arrow"), me:count("Arrow"), me.pack_room
    assert(me:split(arrows, { count = 30 }) and arrows.count == 70)
    assert(#me:pack("Arrow") == stacks + 1 and me.pack_room == room - 1)
    assert(me:move_item(arrows, { into = pack }) and me:move_item(arrows))
    refused("Split amount not valid", me.split, arrows, { count = 70 })
    refused("does not go in there", me.move_item, conjure(world.pack), { into = pack })
    assert(me:merge("Arrow") and me:count("Arrow") == count and #me:pack("Arrow") <= stacks)
end

function scenes.items_are_eaten_and_combined()
    local bread = conjure(world.bread, 2)
    assert(me:use(bread) and bread.count == 1)
    local heads, shafts, count = conjure(ARROWHEADS), conjure(ARROWSHAFTS), me:count("Arrow")
    refused("Cannot use the", me.use_on, heads, { on = bread })
    assert(me:use_on(heads, { on = shafts }) and me:count("Arrow") > count)
end

function scenes.a_kit_heals_or_fails_to()
    local kit = conjure(KIT)
    if not me:cost_of("Healing") then
        refused("not trained in Healing", me.heal)
        me:train("Healing")
    end
    wish("heal")
    unlucky("forestalled", me:heal(kit))
    wish("sethealth " .. me.max_health - 8)
    local uses = kit.uses
    insist(me.heal, kit)
    assert(kit.uses < uses)
    wish("modifyvital Health 300")
    wish("sethealth 1")
    unlucky("missed", me:heal())
    wish("heal")
end

function scenes.a_vendor_sells_and_buys()
    conjure(273, 1000)
    local coins, count = me.coins, me:count(world.ware)
    assert(me:buy(world.ware, { count = 5 }) and me:count(world.ware) == count + 5)
    for _, ware in ipairs(me.wares) do
        local spent = coins - me.coins
        assert(ware.name ~= world.ware or spent <= 5 * ware.price and spent > 5 * (ware.price - 1))
    end
    refused("too encumbered", me.buy, world.ware, { count = 60000 })
    refused("sells nothing named", me.buy, "Moon")
    local goods = conjure(IS_PUBLIC and 258 or 910003)
    local price = assert(me:price_of(goods))
    coins = me.coins
    assert(me:sell(goods) and me.coins == coins + price and me.coins == me:count("Pyreal"))
    goods = conjure(IS_PUBLIC and 258 or 910003)
    wish("setproperty PropertyBool.IsSellable false", goods)
    unlucky("declined", me:sell { goods })
    assert(not me:price_of(goods))
    goods = conjure(IS_PUBLIC and 258 or 910003)
    local burden = me.burden
    wish("setproperty PropertyInt.EncumbranceVal 9000000")
    refused("too encumbered to sell", me.sell, goods)
    wish("setproperty PropertyInt.EncumbranceVal " .. burden)
end

function scenes.an_npc_is_given_an_item_and_answered()
    local gift = conjure(world.gift)
    refused("recipient", me.give, conjure(world.bread), { target = world.asker })
    refused("nobody asked", me.answer, "yes", { ["for"] = 1 })
    local coins = me.coins
    assert(me:give(gift, { target = world.asker, answer = "yes" }))
    await(function()
        return not own(world.gift) and (IS_PUBLIC or me.coins == coins + 50)
    end, "the reward")
end

function scenes.a_chest_is_looted_unless_it_is_locked()
    local chest = assert(me:nearest { kind = "chest", name = world.chest })
    wish("setproperty PropertyBool.Locked true", chest)
    refused("locked", me.loot, chest)
    refused("locked", me.use, chest)
    wish("setproperty PropertyBool.Locked false", chest)
    local burden = me.burden
    assert(me:loot(chest) and not me.open_container and (IS_PUBLIC or me.burden > burden))
    if not IS_PUBLIC then
        assert(me:use_on(conjure(910005), { target = "Strongbox" }))
        refused("not locked", me.use_on, "Strongbox Key", { target = "Strongbox" })
        local amber = me:count("Amber")
        assert(me:loot("Strongbox", { item = "Amber" }) and me:count("Amber") == amber + 2)
    end
end

function scenes.spells_work_fizzle_or_are_refused()
    refused("knows no spell", me.cast, "Summon Dragon")
    for _, spell in ipairs({ 6, 24, 25, 27, 1635, 2644, IS_PUBLIC and 4439 or nil }) do
        wish("addspell " .. spell)
    end
    if not IS_PUBLIC then
        me:use("Wayfinder") -- who teaches that world's own incantation
    end
    me:wield(have(DIRK))
    refused("wields no caster", me.cast, "Armor Self")
    me:wield(have(WAND))
    if not own(SCARAB) then
        refused("lacks the spell's components", me.cast, "Armor Self")
    end
    for _, class in ipairs(FOCI) do
        have(class)
    end
    conjure(SCARAB, 50)
    conjure(TAPER, 200)
    have(world.mana_scarab, 5)
    wish("heal")
    insist(me.cast, "Armor Self")
    assert(me:enchanted("Armor Self") > 60 and me:enchanted(24))
    wish("sethealth 20")
    insist(me.cast, "heal self i")
    assert(me.health > 22 and me:spell("Flame Bolt").name == "Flame Bolt I")
    refused("too little mana", function()
        for _ = 1, 3 do -- mana can come back just before the cast
            wish("setvital mana 0")
            me:cast("Armor Self")
        end
    end)
    wish("heal")
    refused("cannot be cast on", me.cast, "Imperil Other", { target = { kind = "vendor" } })
end

function scenes.monsters_are_slain_by_spell_bow_and_blade_and_looted()
    teleport(world.moor)
    me:wield(have(WAND))
    local monster = prey()
    unlucky("fizzled", me:cast("Incantation of Flame Bolt", { target = monster }))
    wish("modifyskill MagicDefense 900", monster)
    local done, why
    repeat
        done, why = me:cast("Imperil Other", { target = monster })
    until why ~= "fizzled"
    unlucky("resisted", done, why)
    wish("modifyskill MagicDefense -900", monster)
    refused("wields a caster", me.attack, monster)
    while me:await("killed", 0) do
    end
    repeat
        wish("heal")
        done, why = me:cast("Flame Bolt", { target = monster })
    until why == "forestalled" or done and me:await("killed", 1)

    have(world.arrow, 100)
    me:wield(have(BOW))
    local arrows = me:count("Arrow")
    assert(me:attack(prey()) and me:count("Arrow") < arrows and me:await("killed", 1))
    me:wield(have(DIRK))
    assert(me:attack(prey()) and me:await("killed", 1))

    local items, coins = #me:pack(), me.coins
    assert(me:loot() and not me.open_container)
    for _, corpse in ipairs(me:objects { kind = "corpse", within = 10 }) do
        me:loot(corpse)
    end
    assert(IS_PUBLIC or #me:pack() > items or me.coins > coins)
    teleport(world.home)
    relog()
end

function scenes.a_recall_spell_waits_to_arrive()
    me:wield(have(WAND))
    wish("heal")
    wish("modifyskill ItemEnchantment 200")
    wish("modifyvital Mana 300")
    have(world.recall_scarab, 10)
    if not IS_PUBLIC then
        refused("tied to no lifestone", me.cast, "Lifestone Recall")
    end
    if not me:nearest { kind = "lifestone", within = 20 } then
        wish("create 509")
    end
    if IS_PUBLIC then
        wish("addspell 51")
        insist(me.cast, "Impenetrability", { target = have(SHIELD) })
    end
    insist(me.cast, "Lifestone Tie", { target = { kind = "lifestone" } })
    local tied = me.position
    teleport(world.moor)
    insist(me.cast, "Lifestone Recall")
    assert(me:distance_to(tied) < 5)
    teleport(world.home)
end

function scenes.two_players_trade()
    wish("teletome " .. OTHER)
    await(function()
        return me:nearest { kind = "player", within = 5 }
    end, "the partner")
    local bound, bread = conjure(SHIELD), conjure(world.bread, 3)
    wish("setproperty PropertyInt.Attuned 1", bound)
    refused("cannot trade that", me.trade, other(), { item = bound })
    unlucky("declined", me:trade(other(), { item = bread, ["for"] = 1 }))
    assert(not me.trade_partner)
    me:wait(3)
    cue("trade")
    local coins = me.coins
    assert(me:trade(other(), { item = bread }) and bread.gone and me.coins > coins)
    assert(me:give("Pyreal", { target = other(), count = 500 }))
end

function partners.two_players_trade()
    await_cue("trade")
    local bread = me:count("Bread")
    assert(me:trade(other(), { item = "Pyreal" }) and me:count("Bread") == bread + 3)
    await(function()
        return me.coins == 500
    end, "the gift")
end

function scenes.a_fellowship_is_formed_joined_and_left()
    refused("in no fellowship", me.say, "Hello", { channel = "fellowship" })
    unlucky("declined", me:fellow(other(), { name = "Testers" }))
    cue("join")
    me:wait(1)
    assert(me:fellow(other()) and #me.fellows == 2)
    assert(me:say("Hello", { channel = "fellowship" }))
    await_cue("left")
    assert(#me.fellows == 1 and me:leave_fellowship() and #me.fellows == 0)
end

function partners.a_fellowship_is_formed_joined_and_left()
    await_cue("join")
    assert(me:join_fellowship())
    local line = me:await("channel")
    assert(line.channel == "fellowship" and line.text == "Hello")
    me:leave_fellowship()
    cue("left")
end

function scenes.an_oath_is_declined_accepted_and_broken()
    refused("passed it to nobody", me.say, "Hello", { channel = "allegiance" })
    refused("in no allegiance", me.say, "Hello", { channel = "patron" })
    unlucky("declined", me:swear(other()))
    assert(me:swear(other()) and me.patron == other().guid)
    for _, channel in ipairs({ "patron", "monarch", "covassals", "allegiance" }) do
        assert(me:say("Hail", { channel = channel }))
    end
    refused("nobody on that channel", me.say, "Hail", { channel = "vassals" })
    await_cue("sworn")
    relog()
    assert(me.patron == other().guid)
    wish("setproperty PropertyInstanceId.Patron null")
    refused("kept the oath", me.forswear)
    wish("setproperty PropertyInstanceId.Patron " .. other().guid)
    assert(me:forswear() and not me.patron)
end

function partners.an_oath_is_declined_accepted_and_broken()
    assert(me:answer("no") and me:answer("yes"))
    assert(me:await("channel").channel == "patron")
    assert(me:say("Welcome", { channel = "vassals" }))
    refused("cannot swear", me.swear, other())
    cue("sworn")
end

function scenes.the_world_has_chat_channels()
    for _, channel in ipairs({ "general", "trade", "lfg", "roleplay" }) do
        assert(me:say(channel .. string.rep("!", 130), { channel = channel }))
    end
end

function partners.the_world_has_chat_channels()
    local line
    repeat
        line = assert(me:await("channel"))
    until line.channel == "lfg"
    assert(line.text == "lfg" .. string.rep("!", 130) and line.name:find(OTHER, 1, true))
end

function scenes.a_corpse_is_recovered()
    me:use { kind = "lifestone" }
    teleport(world.home)
    local goods = me:count("*") - me.coins -- ACE destroys the coins that are lost
    assert(me:die() and me.corpse and me.vitae < 1 and me:await("died", 0))
    assert(me:count("*") - me.coins < goods)
    local burden = me.burden
    wish("setproperty PropertyInt.EncumbranceVal 9000000")
    refused("too much burden", me.recover)
    wish("setproperty PropertyInt.EncumbranceVal " .. burden)
    assert(me:recover() and me:count("*") - me.coins == goods and not me.corpse)
    relog()
end

function partners.a_corpse_is_recovered()
    await(function()
        me:wait(0.3)
        return me:nearest { kind = "corpse", name = "*" .. OTHER }
    end, "the corpse")
    unlucky("forestalled", me:loot { kind = "corpse", name = "*" .. OTHER })
    relog()
end

return {
    setup = function(self)
        me = self
        local played, problem = pcall((IS_PARTNER and partners or scenes)[SCENE] or function() end)
        if not played then
            error(tostring(problem), 0)
        end
        me:check("script", true)
    end,
    steps = function(self)
        self:wait("1h")
    end,
}
