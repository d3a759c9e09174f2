#!/usr/bin/env bash
# Bots in Lua: what they can do, and what check finds in them.
# shellcheck source=tests/support/scripts.sh
. "$SOURCE_DIR/tests/support/scripts.sh"

actions_take_a_main_argument_and_keys() {
    play_lua 0 'me:say("Hello")
        me:tell({"a", "b"}, {to = me.name, time_as = "note"})
        me:wander {within = 5, pace = "walk"}
        me:jump(0.2)
        local item = me:nearest {kind = "item"}
        local name = item.name
        assert(me:pick_up(item) and me:pack(name)[1] == item and item.distance == 0)
        me:drop()
        assert(me:use {kind = "lifestone"} and me:nearest("Life*").distance < 5)
        assert(me:wait("1h", {["if"] = {sees = "Unicorn"}}) == false)
        me:go("42.1N, 33.6E", {within = 4})
        assert(me:distance_to("42.1N, 33.6E") < 5)
        me:log_off()
        assert(#me:objects() == 0 and not pcall(function() return me.health end))
        me:log_in()
        assert(item.gone)'
    expect_equal "$(outcomes chat) $(outcomes note) $(outcomes pick_up) $(outcomes login)" '2|0 1|0 1|0 2|0'
}

a_script_reads_the_model_the_table_and_its_parameters() {
    play_lua 0 'assert(me.health == me.max_health and me.health > 0 and me.level == 1)
        assert(me:skill("run") > 0 and me:attribute("Strength") >= 10)
        assert(not me:knows(1) and not me:enchanted(1) and not me.vendor and #me.fellows == 0)
        assert(me.landblock == "A9B4" and me.position:find("^0xA9B4"))
        local all = me:objects()
        assert(#all > 5 and all[1] == me:nearest() and #me:objects {within = 10} < #all)
        for i = 2, #all do assert(all[i - 1].distance <= all[i].distance) end
        assert(me.parameters.list[2] == "b" and me.parameters.size == 3)' \
        --set 'parameters={"list": ["a", "b"]}' --set parameters.size=3
}

checks_and_timings_are_operations_that_thresholds_can_name() {
    play_lua 1 'assert(me:timed("nap", function() me:wait(2) return 7 end) == 7)
        me:check("even", true)
        me:check("even", nil)' --set 'thresholds=["even.failed == 0", "nap.max < 3s"]'
    expect_equal "$(outcomes even) $(last bot.failed_steps)" '1|1 0'
    expect_sql "SELECT abs(p50_ms - 2000) < 20 FROM latencies WHERE operation = 'nap'"
    expect_sql "SELECT p50_ms IS NULL FROM latencies WHERE operation = 'even'"
    expect_event check-failed 'player.lua:4 (check): even does not hold'
}

a_failure_is_counted_whether_or_not_it_is_caught() {
    play_lua 0 'local ok, failure = pcall(me.timed, me, "outer", function() me:drop {may_fail = true} end)
        assert(not ok and failure.cause == "no-target" and tostring(failure):find("^player.lua:2 "))
        ok, failure = pcall(me.recall, me, {may_fail = true})
        assert(failure.cause == "refused")
        assert(me:wait(9, {timeout = 1, on_failure = "continue", may_fail = true}) == false)'
    expect_equal "$(last bot.failed_steps) $(outcomes outer) $(outcomes recall)" '3 0|1 0|1'

    lua_bot player '' 'return me:drop()'
    expect_exit 3 portalstorm run once.json --virtual-time
    expect_text stdout ' player.lua:3 (drop) (0 done'
}

an_object_that_is_kept_too_long_is_gone() {
    play_lua 0 'local stone = me:nearest {kind = "lifestone"}
        local guid = stone.guid
        me:portal("Ring Portal*")
        me:wait("30s")
        assert(stone.gone and stone.guid == guid)
        local _, reading = pcall(function() return stone.name end)
        local _, using = pcall(me.use, me, stone, {may_fail = true})
        assert(reading.cause == "object-gone" and using.cause == "object-gone")'
    expect_event object-gone 'player.lua:7 (object): the object 0x7'
    expect_event object-gone 'player.lua:8 (use): the object 0x7'
}

scripts_and_json_bots_use_one_another() {
    mkdir lib
    echo 'return {greet = function(me) me:say("Hello") end}' >lib/manners.lua
    echo '{"steps": [{"do": "jump"}]}' >hopper.json
    lua_bot inner '' 'require("lib.manners").greet(me) require "hopper".steps(me) pcall(me.wait, me, "1h") me:jump()'
    play 0 '{"do": "bot", "name": "inner", "timeout": "20s", "on_failure": "continue", "may_fail": true}'
    expect_equal "$(outcomes chat) $(outcomes jump)" '1|0 1|0'
}

bots_know_their_places_in_the_fleet_and_can_wait_for_a_tell() {
    lua_bot caller 'me:wait(20)
        me:tell(tostring(me.number), {to = me:name_of(me:peer(me.rank, "hearer"))})' 'me:wait("1h")'
    lua_bot hearer 'assert(me:await("hit", 1) == nil and me.clients == 4 and not me:peer(3))
        local told = me:await({"told", "hit"}, "1m")
        me:check("paired", told.name == me:name_of(tonumber(told.text))
            and tonumber(told.text) == me:peer(me.rank, "caller") and me:peer(me.rank) == me.number)' \
        'me:wait("1h")'
    expect_exit 0 portalstorm run once.json --virtual-time --clients 4 --set 'bots={"caller": 1, "hearer": 1}'
    expect_equal "$(outcomes paired)" '2|0'
}

trace_of() {
    portalstorm run once.json --virtual-time --clients 2 --trace 2 --seed "$1" 2>&1 | grep -E '^ +[0-9.]+  '
}

the_same_seed_gives_the_same_trace() {
    lua_bot player '' 'local words, items = {}, {}
        for i = 1, 300 do
            words["w" .. math.random(1e6)] = i
            items[i] = {rank = i % 2, i}
        end
        table.sort(items, function(a, b) return a.rank < b.rank end)
        for word in pairs(words) do print(word, (next(words, word)), items[words[word]][1], items) end
        for word in next, words do words[word] = nil end
        me:command(next(words) or "@pop secret")
        me:wait("1m")'
    trace_of 1 >first
    expect_text first 'player.lua:11 (command): begins'
    expect_text first '-> command "@pop"'
    expect_text first '<- confirmed'
    expect_equal "$(trace_of 1)" "$(cat first)"
    [ "$(trace_of 2)" != "$(cat first)" ] || fail "the seed changes nothing"
}

a_script_is_stored_and_fingerprinted_but_no_password() {
    play_lua 0 'if false then me:command("@passwd old hunter2") end'
    sed -i 's/false/nil/' player.lua
    expect_exit 0 portalstorm run once.json --virtual-time
    expect_exit 0 portalstorm run once.json --virtual-time
    expect_sql "SELECT count(DISTINCT scenario_fingerprint) = 2 FROM runs"
    sqlite3 portalstorm.db .dump >stored
    expect_text stored 'if nil then me:command(\"@passwd ...\") end'
    ! grep -aq hunter2 portalstorm.db || fail "the password is stored"
}

a_script_that_leaks_an_entry_a_lap_fails_client_leaks() {
    local run=(portalstorm run once.json --virtual-time --duration 10m --set require=client-leaks)
    lua_bot player 'laps = {}' 'laps[#laps % 2 + 1] = me.time me:wait(30) me:checkpoint()'
    expect_exit 0 "${run[@]}"
    sed -i 's/ % 2//' player.lua
    expect_exit 1 "${run[@]}"
    expect_text stdout 'script.entries grows by 1 '
}

# refuse BODY TEXT
refuse() {
    lua_bot player '' "$1"
    expect_exit 2 portalstorm check once.json
    expect_text stderr "$2"
}

check_finds_mistakes_without_running_anything() {
    refuse 'if then' "player.lua:3: unexpected symbol near 'then'"
    refuse 'me:atack()' 'player.lua:3: unknown action or field "atack"; did you mean "attack"?'
    refuse 'print(me.helth)' 'did you mean "health"?'
    refuse 'require("wandrer")' 'player.lua:3: there is no bot "wandrer"; did you mean "wanderer"?'
    refuse 'require("../../etc/x")' 'and no path'
    refuse 'require("player")' 'player'
    refuse 'me:wait("2 parsecs")' 'player.lua:3: expected a time'
    refuse 'me:travel {route = "nowhere"}' 'unknown route "nowhere"'
    refuse 'me:say("Zoë")' 'ACE reads only ASCII from a client, and this has "ë"'
    refuse 'me:tell("hi", {to = "Zoë"})' 'ACE reads only ASCII'
    refuse 'me:timed("ping", print)' 'is built in'
    lua_bot player 'error("run")' '-- me:atack()
        local x = {me = {y = 1}, s = "me:atack()", [[ me:atack() ]]} print(x.me.y) --[=[ ]] me:atack() ]=]'
    expect_exit 0 portalstorm check once.json
    echo '{"steps": [{"do": "jump"}]}' >player.json
    expect_exit 2 portalstorm check once.json
    expect_text stderr 'name one with its suffix'
}

run_tests actions_take_a_main_argument_and_keys a_script_reads_the_model_the_table_and_its_parameters \
    checks_and_timings_are_operations_that_thresholds_can_name \
    a_failure_is_counted_whether_or_not_it_is_caught an_object_that_is_kept_too_long_is_gone \
    scripts_and_json_bots_use_one_another \
    bots_know_their_places_in_the_fleet_and_can_wait_for_a_tell the_same_seed_gives_the_same_trace \
    a_script_is_stored_and_fingerprinted_but_no_password \
    a_script_that_leaks_an_entry_a_lap_fails_client_leaks check_finds_mistakes_without_running_anything
