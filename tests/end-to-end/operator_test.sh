#!/usr/bin/env bash
# The operator on the stand-in.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

readonly VIRTUAL=(--virtual-time --seed 1 --set render.enabled=false)

query() {
    sqlite3 portalstorm.db "$1"
}

need_sqlite() {
    command -v sqlite3 >/dev/null || skip "sqlite3 is not installed"
}

# Serves until the test ends. Its Admin is the operator that the environment names at this point.
start_standin() {
    mkfifo address
    portalstorm serve --port 0 >address &
    # shellcheck disable=SC2064 # the id is known now
    trap "kill $!" EXIT
    local line
    read -r line <address
    export PORTALSTORM_SERVER=${line##* }
}

retail_tour_takes_every_bot_to_the_five_places() {
    need_sqlite
    expect_exit 0 portalstorm run retail-tour "${VIRTUAL[@]}" --clients 6 --duration 5m \
        --set 'require=[]'
    expect_equal "$(query "SELECT count(DISTINCT client || place), group_concat(DISTINCT place)
        FROM (SELECT * FROM checkpoints ORDER BY place)")" "30|0904,0905,3032,C95B,F682"
    expect_equal "$(query "SELECT succeeded FROM latencies WHERE operation = 'use'")" 6
    expect_equal "$(query "SELECT count(*) FROM events WHERE kind = 'bot-unprepared'")" 0
}

# Orders are 50 ms apart, so the last of these waits 2 s for its own.
the_queue_is_no_part_of_a_teleport() {
    need_sqlite
    echo '{"steps": [{"do": "travel", "place": "28.746S, 59.254E", "time_as": "journey"},
        {"do": "wait", "for": "1h"}]}' >mover.json
    echo '{"clients": 40, "ramp": 0, "duration": "15s", "travel": "operator",
        "bots": "mover.json"}' >crowd.json
    expect_exit 0 portalstorm run crowd.json "${VIRTUAL[@]}"
    expect_equal "$(query "SELECT operation, succeeded, max_ms > 1500, max_ms < 500 FROM latencies
        WHERE operation IN ('journey', 'teleport') ORDER BY 1" | xargs)" \
        "journey|40|1|0 teleport|40|0|1"
}

the_guides_scenario_spreads_a_fleet() {
    need_sqlite
    # shellcheck disable=SC2016 # the fences of the page's one JSON example
    sed -n '/^```json$/,/^```$/{/^```/!p}' "$SOURCE_DIR/docs/your-server.md" >spread.json
    expect_exit 0 portalstorm run spread.json "${VIRTUAL[@]}" --clients 6 --duration 1m
    # Each sees the two others at its place.
    expect_equal "$(query "SELECT value = 6 * 2, client_max = 2 FROM counters
        WHERE name = 'objects.players' AND elapsed_seconds = 59")" "1|1"
}

preparation_enables_recalls() {
    echo '{"steps": [{"do": "wait", "for": "5s"}, {"do": "recall"}]}' >homing.json
    echo '{"clients": 2, "duration": "1m", "bots": "homing.json",
        "thresholds": ["recall.failed == 0"]}' >home.json
    expect_exit 1 portalstorm run home.json "${VIRTUAL[@]}"
    expect_exit 0 portalstorm run home.json "${VIRTUAL[@]}" --set prepare=true
}

bots_that_never_reach_their_places_spoil_the_run() {
    expect_exit 3 portalstorm run retail-tour "${VIRTUAL[@]}" --clients 2 --duration 2m \
        --set travel=portals --set thresholds=null
    expect_text stderr "never reached a place"
}

virtual_time_has_the_counts_but_not_the_machine() {
    need_sqlite
    expect_exit 0 portalstorm run town-crowd "${VIRTUAL[@]}" --clients 3 --duration 1m \
        --set monitor.interval=10s
    expect_equal "$(query "SELECT group_concat(DISTINCT name) FROM
        (SELECT name FROM counters WHERE name LIKE 'server.%' ORDER BY 1)")" \
        "server.heap_bytes,server.landblocks,server.objects,server.sessions"
    expect_equal "$(query "SELECT count(*) IN (6, 7), max(value) = 4 FROM counters
        WHERE name = 'server.sessions'")" "1|1"
}

server_soak_passes_and_finds_a_planted_leak() {
    expect_exit 0 portalstorm run server-soak "${VIRTUAL[@]}" --clients 2
    expect_text stdout "server-leaks: no growth over 7 drains"
    expect_exit 1 portalstorm run server-soak "${VIRTUAL[@]}" --clients 2 --plant-leak server-objects
    expect_text stdout "server.objects grows"
}

# The landblocks round it stay loaded. In the first run it never moves.
every_drain_finds_the_operator_in_one_place() {
    need_sqlite
    expect_exit 0 portalstorm run server-soak "${VIRTUAL[@]}" --clients 1
    expect_exit 0 portalstorm run server-soak "${VIRTUAL[@]}" --clients 2 --set travel=operator \
        --set bots=retail-tourist --set 'places.home=0xA9B40019 [84 7.1 94]' \
        --set 'routes.ring=["3032"]'
    expect_equal "$(query "SELECT count(*), count(DISTINCT value) FROM drains
        WHERE name = 'server.objects'")" "16|1"
}

short_drains_are_not_judged() {
    expect_exit 3 portalstorm run server-soak "${VIRTUAL[@]}" --clients 1 --duration 16m
    expect_equal "$(grep -c "is not sampled" stderr)" 1
}

scenario_that_needs_an_operator_says_so_before_the_ramp() {
    start_standin
    expect_exit 2 portalstorm run retail-tour --clients 1
    expect_text stderr "needs an operator to move its bots"
    expect_exit 2 portalstorm run server-soak --clients 1
    expect_text stderr "needs an operator to read the server's figures"
    export PORTALSTORM_OPERATOR=nobody PORTALSTORM_OPERATOR_PASSWORD=special
    expect_exit 2 portalstorm run retail-tour --clients 1 --set render.enabled=false
    expect_text stderr "set-accountaccess nobody 4"
}

missing_right_is_said_once_and_is_no_zero() {
    need_sqlite
    start_standin
    export PORTALSTORM_OPERATOR=nobody PORTALSTORM_OPERATOR_PASSWORD=special
    echo '{"clients": 1, "duration": "3s", "bots": "idler", "monitor": {"interval": "1s"},
        "render": {"enabled": false}}' >idle.json
    portalstorm run idle.json >stdout 2>stderr || true # the generator's verdict is the machine's
    expect_equal "$(grep -c "the operator may not use" stderr)" 1
    expect_equal "$(query "SELECT count(*) FROM counters WHERE name LIKE 'server.%'
        AND name <> 'server.players'")" 0 # which any player may ask
    expect_equal "$(query "SELECT status FROM runs")" finished
}

run_tests retail_tour_takes_every_bot_to_the_five_places the_queue_is_no_part_of_a_teleport \
    the_guides_scenario_spreads_a_fleet \
    preparation_enables_recalls bots_that_never_reach_their_places_spoil_the_run \
    virtual_time_has_the_counts_but_not_the_machine server_soak_passes_and_finds_a_planted_leak \
    every_drain_finds_the_operator_in_one_place short_drains_are_not_judged \
    scenario_that_needs_an_operator_says_so_before_the_ramp \
    missing_right_is_said_once_and_is_no_zero
