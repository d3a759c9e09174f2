#!/usr/bin/env bash
# The checker in whole runs: what is planted is found, and nothing else.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"
# shellcheck source=tests/faults/anomalies.sh
. "$SOURCE_DIR/tests/faults/anomalies.sh"

readonly ALL_FOUND='ghost|1|1 invisible|1|1 item-duplicated|1|1 item-lost|1|1 stuck-in-portal|1|1'

expect_all_found() {
    expect_equal "$(score_plantings | xargs)" "$ALL_FOUND"
    expect_equal "$(unplanted_anomalies)" ''
    expect_equal "$(verdict world-consistent)" fail
    expect_sql "SELECT detail GLOB '\"Ring Portal to Amber Vale\" *0xC95B0025*' FROM anomalies
                WHERE kind = 'stuck-in-portal'"
}

each_kind_is_found_with_its_object_and_its_rate() {
    write_planting 6 115s
    PLANT=$EVERY_FAULT PLANTED=planted expect_exit 1 "$planter" run planting.json --virtual-time --seed 1
    expect_all_found
    expect_text stdout 'the scenario "planting" with --seed 1'
    expect_exit 1 portalstorm report --format json
    expect_equal "$(jq '.consistency.kinds[0] | .rate_low < .rate and .rate < .rate_high' stdout)" true
    expect_sql "SELECT value > 0 FROM figures WHERE name = 'world.ghost'"
}

# expect_evidence COMMAND...: which runs talk.json. Leaves the frames in 0.png and 1.png.
expect_evidence() {
    echo '{"steps": [{"do": "say", "text": "sesame"}, {"do": "wait", "for": "1s"}]}' >talker.json
    echo '{"bots": "talker", "clients": 2, "duration": "20s", "ramp": "0s", "render": {"rate": 0.2},
           "require": ["world-consistent"]}' >talk.json
    PLANT='none create' PLANTED=planted expect_exit 1 "$@"
    expect_equal "$(score_plantings)" 'invisible|1|1'
    sql "SELECT writefile(witness || '.pcap', capture), writefile(witness || '.png', png) FROM evidence" >/dev/null
    local guid witness
    guid=$((16#$(awk '{ print $3 }' planted)))
    for witness in 0 1; do
        expect_exit 0 portalstorm decode --format json $witness.pcap
        expect_equal "$(grep CreateObject stdout | grep -c "$(printf '%08X' $guid)\|$guid")" $witness
        ! grep -q 'Talk\|CharacterList\|EnterWorld' stdout || fail "it has talk or a login"
    done
}

# Long enough that the worker, which runs ahead, is still there to be asked.
evidence_is_a_capture_without_secrets() {
    expect_evidence "$planter" run talk.json --virtual-time --duration 10m --seed 1 \
        --set render.enabled=false
}

on_ace_both_workers_give_evidence_with_frames() {
    need_ace
    expect_evidence "$SOURCE_DIR/scripts/portalstorm-lab" "$ACE_DIR" "$planter" run talk.json --workers 2
    expect_text 0.png PNG
    expect_text 1.png PNG
}

a_lossy_link_and_our_own_rules_are_not_the_servers_fault() {
    local flags
    for flags in '--set network.loss=0.1' '--set liveness=cells' '--plant-leak no-expiry'; do
        # shellcheck disable=SC2086 # several words
        portalstorm run watch --virtual-time --clients 5 --duration 3m --seed 1 \
            --set render.enabled=false $flags >stdout 2>stderr || true
        expect_equal "$flags: $(verdict world-consistent)" "$flags: pass"
    done
}

a_script_can_assert_what_is_and_is_not_in_sight() {
    cat >looker.lua <<'LUA'
return { steps = function(me)
    me:check("stone", me:sees("Life Stone") and not me:sees_no("Life Stone", "2s"))
    me:check("dragon", me:sees("Dragon", "2s"))
    me:check("no_dragon", me:sees_no("Dragon"))
    me:wait("1h")
end }
LUA
    echo '{"bots": "looker", "clients": 1, "duration": "20s", "render": {"enabled": false}}' >look.json
    expect_exit 0 portalstorm run look.json --virtual-time
    expect_equal "$(outcomes stone) $(outcomes dragon) $(outcomes no_dragon)" '1|0 0|1 1|0'
    expect_exit 3 portalstorm run look.json --virtual-time --set require=world-consistent
    expect_equal "$(verdict world-consistent)" inconclusive
}

each_kind_is_found_on_ace() {
    need_ace
    write_planting 6 115s
    PLANT=$EVERY_FAULT PLANTED=planted expect_exit 1 "$SOURCE_DIR/scripts/portalstorm-lab" \
        --log ace.log "$ACE_DIR" "$planter" run planting.json
    expect_all_found
}

run_tests each_kind_is_found_with_its_object_and_its_rate \
    evidence_is_a_capture_without_secrets on_ace_both_workers_give_evidence_with_frames \
    a_lossy_link_and_our_own_rules_are_not_the_servers_fault \
    a_script_can_assert_what_is_and_is_not_in_sight each_kind_is_found_on_ace
