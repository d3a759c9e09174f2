#!/usr/bin/env bash
# A script that goes wrong ends its own bot, says where and why, and costs the others nothing.
# shellcheck source=tests/support/scripts.sh
. "$SOURCE_DIR/tests/support/scripts.sh"

# Each fault is a line of Lua, and then part of its message.
readonly FAULTS=(
    'while true do end' 'without waiting'
    'while true do pcall(function() while true do end end) end' 'without waiting'
    'xpcall(error, function() while true do end end)' 'without waiting'
    'local _ <close> = setmetatable({}, {__close = function() while true do end end}) error("x")' 'without waiting'
    'table.sort({1, 2, 3}, function() while true do end end)' 'without waiting'
    'while true do me:nearest() end' 'without waiting'
    'while true do me:check("flood", false) end' 'without waiting'
    'string.find(("a"):rep(1e4), ".-.-.-.-b")' 'kept the processor'
    'table.move({}, 1, math.maxinteger - 1, 1)' 'kept the processor'
    'local t, s = {}, ("x"):rep(1e4) while true do t[#t + 1] = s .. #t end' '4 MiB'
    'local s = "x" while true do pcall(function() s = s .. s end) end' '4 MiB'
    'local s = ("x"):rep(1e9)' '4 MiB'
    'local function f() return 1 + f() end f()' 'end the recursion'
    'local t = setmetatable({}, {__index = function(t, k) return t[k + 1] end}) print(t[1])' 'stack overflow'
    'setmetatable({}, {__gc = function() while true do end end})' '__gc'
    'io.open("/etc/hostname")' 'a bot has no files'
    'os.execute("true")' 'a bot has no processes'
    'load("return 1")' 'only the code that is stored'
    'require("i" .. "o")' 'require finds only'
    'for _ in pairs {[{}] = 1} do end' 'use a guid or a name'
    'error({})' 'it raised a table'
    'return me:say(7)' 'me:say: text: expected'
    'me:wait(0 / 0)' 'not finite'
    'local t = {} t.name = t me:nearest(t)' 'nested too deeply'
    'me:go("42.1N, " .. "30E")' 'put it under the scenario'
    'me:await("tould")' 'unknown event "tould"'
    'me["wait"]("1s")' 'with a colon'
    'me["at" .. "ack"](me)' 'did you mean "attack"?'
)

# One run has a client for each, and as many that play properly.
each_fault_ends_its_own_bot_and_leaves_the_others_latencies_alone() {
    local i count=$((${#FAULTS[@]} / 2)) faults=''
    for ((i = 0; i < count; i++)); do
        faults+=$'\n'"if me.rank == $((i + 1)) and me.parameters.faulty then ${FAULTS[2 * i]} end"
    done
    lua_bot faulty "$faults" 'me:wait("1h")'
    lua_bot sound '' 'me:timed("greeting", function() me:say("Hello") end) me:wait(5)'
    local run=(portalstorm run once.json --virtual-time --seed 1 --duration 30s --set ramp=5s
        --clients $((count + 2)) --set "bots={\"faulty\": $count, \"sound\": 2}" --set network.delay=20ms)
    expect_exit 0 "${run[@]}"
    expect_exit 3 "${run[@]}" --set parameters.faulty=true
    expect_text stdout "$count bots ended with an error, the first at faulty.lua:"
    expect_text stderr "a bot has ended with an error: faulty.lua:"
    for ((i = 0; i < count; i++)); do
        sql "SELECT detail FROM events WHERE kind = 'script-error' AND detail LIKE 'faulty.lua:$((i + 3)): %'" >error
        grep -qF -- "${FAULTS[2 * i + 1]}" error || fail "${FAULTS[2 * i]}: $(cat error stderr)"
    done
    expect_sql "SELECT count(*) = 2 AND count(DISTINCT succeeded || ' ' || p50_ms || ' ' || max_ms) = 1
        FROM latencies WHERE operation = 'greeting'"
}

a_file_that_is_no_bot_is_an_error() {
    lua_bot player '' ''
    echo 'local bot = {}' >player.lua
    expect_exit 3 portalstorm run once.json --virtual-time
    expect_event script-error 'player.lua:1: a bot must return a table'
}

garbage_and_work_between_waits_are_within_the_limits() {
    play_lua 0 'local text = ("x"):rep(1e5)
        for round = 1, 8 do
            for i = 1, 25 do local _ = text .. i end
            for i = 1, 200000 do end
            me:wait(1)
        end
        for i = 1, 1000 do me:wait(0) end'
}

run_tests each_fault_ends_its_own_bot_and_leaves_the_others_latencies_alone \
    a_file_that_is_no_bot_is_an_error garbage_and_work_between_waits_are_within_the_limits
