#!/usr/bin/env bash
# Characters and the shipped players, on a real ACE with the generated world.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

in_lab() {
    need_ace
    # shellcheck disable=SC2163 # it is the function that $1 names
    export -f "$1" night show sql expect_sql expect_exit expect_text expect_equal fail
    "$SOURCE_DIR/scripts/portalstorm-lab" --log ace.log "$ACE_DIR" bash -euc "$1"
}

# night DURATION [FLAG...]: to its end, whatever its verdicts; the generator's depends on the machine.
night() {
    rm -f portalstorm.db*
    portalstorm run friday-night --set stages=null --set thresholds=null --set require=null \
        --set render.enabled=false --duration "$@" >stdout 2>stderr || true
    expect_sql "SELECT status = 'finished' FROM runs"
    expect_sql "SELECT outcome = 'pass' FROM verdicts WHERE name = 'workload'"
}

# show BUILD LEVEL [LUA]: prints what a character starts a run as, and then does that. It leaves out
# the unspent experience, some of which ACE puts into each skill that is used.
show() {
    cat >model.lua <<END
return { steps = function(me) me:wait("1h") end, setup = function(me)
    print(table.concat({ "is", me.level, me.experience, me.vitae, me.max_health,
        me:attribute("strength"), me.weapon.name, tostring(me:count("Arrow") >= 100), #me.lacks }, "|"))
    ${3:-}
end }
END
    night 75s --clients 1 --trace 1 --set bots=./model.lua --set 'thresholds=login.failed == 0' \
        --set "characters={\"./model.lua\": {\"build\": \"$1\", \"level\": $2}}"
    grep -oh 'is|.*' stdout stderr
}

spoil_and_restore() {
    local first
    first=$(show archer 10 'me:travel("Bramble Moor")
        repeat me:attack() until me.experience > me.character.experience
        me:travel("Trading Post")
        for _, item in ipairs(me:pack("*Arrow")) do me:unwield(item) me:drop(item) end
        me:unwield("*bow") me:drop("*bow")
        me:die()
        me:check("spoilt", me.vitae < 1 and #me.lacks == 2)')
    expect_sql "SELECT succeeded = 1 FROM latencies WHERE operation = 'spoilt'"
    expect_equal "$(cut -d '|' -f 2,4,7- <<<"$first")" "10|1.0|Training Shortbow|true|0"
    expect_equal "$(show archer 10)" "$first"
    expect_sql "SELECT count(*) = 0 FROM latencies WHERE operation IN ('train', 'create_character')"

    unset PORTALSTORM_OPERATOR
    expect_exit 2 portalstorm check friday-night --set travel=portals
    expect_text stdout "needs an operator to outfit its characters above level 1"
}

a_later_run_starts_from_the_same_character() {
    in_lab spoil_and_restore
}

play_an_evening() {
    night 3m --clients 20 --set ramp=10s --set parameters.outing_minutes=1.5
    expect_sql "SELECT count(*) = 12 FROM latencies WHERE succeeded > 0 AND operation IN
        ('warrior_kill', 'archer_kill', 'mage_kill', 'shopper_purchase', 'trader_deal',
         'cast', 'loot', 'buy', 'sell', 'trade', 'fellow', 'logoff')"
    expect_sql "SELECT sum(failed) < 0.02 * sum(done) FROM steps"
    expect_sql "SELECT max(value) = 0 FROM counters
        WHERE name IN ('net.unknown_messages', 'player.mismatches')"

    portalstorm accounts cleanup demo --clients 2 >stdout
    expect_equal "$(grep -c 'deleting .* \(Melee\|Archer\|Mage\) ' stdout)" 2
}

all_five_players_do_their_work() {
    in_lab play_an_evening
}

run_tests a_later_run_starts_from_the_same_character all_five_players_do_their_work
