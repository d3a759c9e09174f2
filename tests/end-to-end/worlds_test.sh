#!/usr/bin/env bash
# Scenarios on more than one world: on the stand-in, and on one with names and faults as a real world
# has them (tests/faults/real_content.c and bad_landblocks.c).
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

readonly VIRTUAL=(--virtual-time --seed 1 --set render.enabled=false)

make_academy() {
    portalstorm world academy --variant academy >/dev/null
}

# mark DIR TEXT: makes the files open with 24 other bytes.
mark() {
    local file
    for file in "$1"/*.dat; do
        printf '%-24s' "$2" | dd of="$file" conv=notrunc status=none
    done
}

every_report_says_which_world_a_run_had() {
    local brief=(run town-crowd "${VIRTUAL[@]}" --clients 1 --duration 5s --set thresholds=null)
    portalstorm world dats >/dev/null
    expect_exit 0 portalstorm "${brief[@]}" --dat-dir dats
    mark dats 'Derived by portalstorm'
    expect_exit 0 portalstorm "${brief[@]}" --dat-dir dats
    mark dats ''
    expect_exit 0 portalstorm "${brief[@]}" --dat-dir dats
    expect_equal "$(sql 'SELECT world_kind, world_variant FROM runs' | xargs)" \
        'generated|standard derived| own|'
    local format
    for format in text html markdown junit json; do
        portalstorm report 2 --format "$format" | grep -q 'derived' || fail "$format does not say"
    done
    expect_equal "$(portalstorm runs | grep -ow 'generated\|derived\|own' | xargs)" \
        'generated derived own'
    portalstorm compare 1 2 >stdout || true
    grep -q '^world  *the generated world  *a derived world' stdout || fail "$(cat stdout)"
    portalstorm trend town-crowd | tr -s ' \n' ' ' >stdout || true
    expect_text stdout "on the user's own world"
}

# The sum is of what 0.2.0 stored. With another, trend would begin their histories again.
the_generated_world_keeps_the_work_of_0_2_0() {
    local scenario
    for scenario in nightly server-soak mixed; do
        portalstorm run "$scenario" "${VIRTUAL[@]}" --clients 1 --duration 20s >stdout 2>&1 || true
    done
    sql 'SELECT json FROM scenarios' |
        jq -cS 'del(.thresholds, .require, .abort_when)' | sha256sum >sum
    expect_text sum 567af0d29f4cdded
}

nightly_takes_its_bots_out_of_the_academy_to_the_towns() {
    make_academy
    portalstorm run nightly "${VIRTUAL[@]}" --dat-dir academy --clients 10 --set thresholds=null \
        --set 'stages=[{"clients": 10, "ramp": "5s", "hold": "3m"}]' --set require=null >stdout 2>stderr || true
    expect_equal "$(sql 'SELECT status, world_variant FROM runs')" 'finished|academy'
    expect_equal "$(sql "SELECT group_concat(DISTINCT place)
        FROM (SELECT place FROM checkpoints ORDER BY 1)")" 7D64,BB9F,C6A9,C95B,DA55
    expect_equal "$(last bot.deaths) $(last bot.failed_steps)" '0 0'
}

other_worlds_replaces_keys_and_set_has_the_last_word() {
    make_academy
    echo '{"bots": "idler", "needs": "Ring Portal*", "render": {"enabled": false},
        "other_worlds": {"bots": "chatter", "needs": null}}' >both.json
    expect_exit 0 portalstorm check both.json
    expect_text stdout '10 idler'
    expect_exit 0 portalstorm check both.json --dat-dir academy
    expect_text stdout '10 chatter'
    expect_exit 0 portalstorm check both.json --dat-dir academy --set bots=wanderer
    expect_text stdout '10 wanderer'
    expect_exit 2 portalstorm check both.json --set other_worlds.bot=idler
    expect_text stderr 'did you mean "bots"'
}

# refused_alike CODE TEXT ARGUMENT...
refused_alike() {
    expect_exit "$1" portalstorm run "${@:3}" --set render.enabled=false
    grep '^portalstorm: ' stderr >from_run
    expect_text from_run "$2"
    expect_exit "$1" portalstorm check "${@:3}" --set render.enabled=false
    diff from_run stderr
}

check_refuses_whatever_run_refuses() {
    make_academy
    refused_alike 2 'needs "Ring Portal*" in sight' demo --dat-dir academy --clients 1
    refused_alike 2 'knows no place by name, such as "Holtburg"' dereth-tour
    refused_alike 2 'no such interior cell' town-crowd --set 'gather=0x01D901FF [1 2 3]'
}

a_crowd_is_gathered_by_moves_that_are_not_timed() {
    echo '{"steps": [{"do": "checkpoint"}]}' >visitor.json
    expect_exit 0 portalstorm run town-crowd "${VIRTUAL[@]}" --clients 4 --duration 1m \
        --set thresholds=null --set 'gather=28.746S, 59.254E' --set bots=visitor.json
    expect_equal "$(sql 'SELECT count(DISTINCT client), group_concat(DISTINCT place) FROM checkpoints')" '4|C95B'
    expect_equal "$(outcomes teleport)" ''
}

a_crowd_that_nobody_can_gather_is_refused() {
    start_server
    expect_exit 3 portalstorm run town-crowd --server "$server" --set render.enabled=false \
        --set 'gather=28.746S, 59.254E'
    expect_text stderr 'stands at 0xA9B40025'
    expect_text stderr PORTALSTORM_OPERATOR
    expect_equal "$(outcomes login)" '1|0'
}

a_first_stop_is_gone_back_to_between_the_others() {
    echo '{"clients": 2, "ramp": 0, "duration": "5m", "travel": "operator", "bots": "dereth-tourist",
        "routes": {"tour": ["28.746S, 59.254E", "61.546S, 63.146W", "2.454N, 95.254E"]}}' >tour.json
    expect_exit 0 portalstorm run tour.json "${VIRTUAL[@]}"
    expect_equal "$(sql "SELECT group_concat(place, ' ') FROM (SELECT DISTINCT elapsed_seconds, place
        FROM checkpoints WHERE client = 1 ORDER BY 1 LIMIT 5)")" '3032 F682 3032 C95B 3032'
}

use_real_content() {
    PATH=$(dirname "$(command -v portalstorm)")/tests/faults/landblocks:$PATH
}

# visit EXIT_CODE PLACE
visit() {
    play "$1" "{\"do\": \"travel\", \"place\": \"$2\"}, {\"do\": \"checkpoint\"}" --set travel=operator
}

places_are_found_by_name_before_the_run() {
    use_real_content
    echo '{"clients": 2, "duration": "50s", "travel": "operator", "bots": "visitor", "routes":
        {"spots": ["@telepoi amber vale", " /TeleDungeon  Dungeon Portal "]}}' >named.json
    echo '{"steps": [{"do": "travel", "route": "spots"}, {"do": "checkpoint"}]}' >visitor.json
    expect_exit 0 portalstorm run named.json "${VIRTUAL[@]}"
    expect_equal "$(sql 'SELECT DISTINCT client, place FROM checkpoints ORDER BY 1' | xargs)" \
        '0|C95B 1|01D9'
    expect_exit 0 portalstorm check named.json --set render.enabled=false
    expect_text stdout 'amber vale 0xC95B0025'
}

a_name_that_leads_nowhere_is_refused() {
    use_real_content
    visit 2 '@telepoi Amber Veil'
    expect_text stderr 'no point of interest "Amber Veil"; did you mean "Amber Vale"?'
    visit 2 '@teledungeon Lost City'
    expect_text stderr 'no portal whose name holds "Lost City"'
    visit 2 '@teledungeon Surface'
    expect_text stderr 'leads outdoors, to 0xA9B4'
    visit 2 '@telepoi Amber\n@die'
    expect_text stderr 'ASCII characters'
}

the_operator_leaves_a_place_that_never_loads() {
    use_real_content
    NEVER_LOADS=C95B visit 3 '@telepoi Amber Vale'
    expect_text stderr 'never finishes loading "Amber Vale"'
    echo '{"steps": [{"do": "travel", "place": "0xC95B0025 [97 97 100]"}]}' >player.json
    NEVER_LOADS=C95B expect_exit 3 portalstorm run once.json "${VIRTUAL[@]}" --set travel=operator --duration 5m
    expect_text stderr 'never finishes loading 0xC95B0025'
    expect_sql "SELECT count(*) = 0 FROM events WHERE kind = 'stuck-in-portal'"
}

a_portal_that_contact_does_not_set_off_is_used() {
    use_real_content
    local trip='{"do": "portal", "target": "Dungeon Portal"}, {"do": "checkpoint"}'
    USED_PORTALS=1 play 0 "$trip"
    expect_equal "$(outcomes teleport) $(sql 'SELECT DISTINCT place FROM checkpoints')" '1|0 01D9'
    USED_PORTALS=1 PORTAL_REFUSAL=0x4AB play 3 "$trip" --duration 20s
    expect_sql "SELECT count(*) > 0 FROM events
        WHERE detail LIKE 'Dungeon Portal: the character''s level is too low for it%'"
}

# The monster is still there afterwards.
a_fight_ends_after_its_time() {
    make_academy
    play 0 '{"do": "travel", "place": "2.454N, 95.254E"},
        {"do": "attack", "target": "Dread Golem", "for": "0.1s", "time_as": "bout"},
        {"do": "identify", "target": "Dread Golem"}' --dat-dir academy --set travel=operator --set prepare=true
    expect_equal "$(outcomes bout) $(outcomes identify) $(last bot.failed_steps)" '1|0 1|0 0'
}

# The dungeon's doors keep it from the altar.
stuck_walks_are_judged_as_a_share_of_all() {
    local walks='{"do": "portal", "target": "Dungeon Portal"},
        {"do": "go", "target": "Sanctum Altar", "open_doors": false, "on_failure": "continue", "may_fail": true},
        {"do": "go", "place": "0x01D90100 [26 -77 0]"}, {"do": "go", "place": "0x01D90100 [26 -72 0]"}'
    play 1 "$walks" --set 'thresholds=["bot.stuck / bot.walks < 25%", "bot.stuck / bot.walks < 26%"]' \
        --set 'abort_when=["bot.stuck / bot.walks > 50%"]'
    expect_text stdout '1 of 4 walks (25%)'
    expect_equal "$(verdict 'bot.stuck / bot.walks < 25%') $(verdict 'bot.stuck / bot.walks < 26%')" 'fail pass'
    play 3 "$walks" --set 'thresholds=["bot.stuck / bot.walks < 1%"]'
    expect_text stdout 'it takes 100 walks'
    play 1 "$walks" --set 'abort_when=["bot.stuck / bot.walks >= 30%"]'
    expect_text stderr 'aborted, because bot.stuck / bot.walks >= 30%: 1 of 3 walks'
}

run_tests every_report_says_which_world_a_run_had the_generated_world_keeps_the_work_of_0_2_0 \
    nightly_takes_its_bots_out_of_the_academy_to_the_towns \
    other_worlds_replaces_keys_and_set_has_the_last_word check_refuses_whatever_run_refuses \
    a_crowd_is_gathered_by_moves_that_are_not_timed a_crowd_that_nobody_can_gather_is_refused \
    a_first_stop_is_gone_back_to_between_the_others places_are_found_by_name_before_the_run \
    a_name_that_leads_nowhere_is_refused the_operator_leaves_a_place_that_never_loads \
    a_portal_that_contact_does_not_set_off_is_used a_fight_ends_after_its_time \
    stuck_walks_are_judged_as_a_share_of_all
