#!/usr/bin/env bash
# Guards and brakes work at any time of a run, and judge the whole fleet.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# warm_run EXIT_CODE CONDITION: four idlers, in a warm-up of a minute and then for another.
warm_run() {
    echo '{"bots": "idler", "render": {"enabled": false}, "stages": [
        {"clients": 4, "ramp": "20s", "hold": "40s", "warm_up": true}, {"clients": 4, "hold": "1m"}]}' >warm.json
    expect_exit "$1" portalstorm run warm.json --virtual-time --seed 1 --set "abort_when=[\"$2\"]"
}

aborted_at() {
    sql "SELECT CAST(elapsed_seconds AS INTEGER) FROM events WHERE kind = 'aborted' ORDER BY run_id DESC LIMIT 1"
}

a_condition_aborts_a_warm_up() {
    local condition
    for condition in 'clients.in_world > 2' 'login.succeeded > 2'; do
        warm_run 1 "$condition"
        [ "$(aborted_at)" -le 17 ] || fail "$condition: at $(aborted_at) s"
    done
}

too_few_clients_is_no_reason_to_abort_a_ramp_or_the_final_logoff() {
    warm_run 0 'clients.in_world.min < 3'
    warm_run 1 'clients.in_world.min < 5'
    expect_equal "$(aborted_at)" 61
}

a_condition_is_checked_every_second_of_a_long_run() {
    play 1 '{"do": "wait", "for": "59m58s"}, {"do": "jump"}' --duration 2h --set 'abort_when=["jump.succeeded > 0"]'
    [ "$(aborted_at)" -le 3601 ] || fail "at $(aborted_at) s"
}

a_password_in_a_command_is_neither_shown_nor_stored() {
    echo '{"steps": [{"do": "command", "text": "@passwd hunter1 hunter2"}]}' >changer.json
    portalstorm run demo --clients 1 --duration 10s --virtual-time --set bots=changer \
        --set render.enabled=false >printed 2>&1 || true
    local format
    for format in text html markdown json junit; do
        portalstorm report --format "$format" >>printed || true
    done
    expect_text printed '@passwd: Unknown command'
    expect_equal "$(cat printed portalstorm.db* | grep -ac hunter || true)" 0
}

one_lost_bot_is_a_share_of_the_fleet_and_not_of_its_worker() {
    echo '{"setup": [{"do": "go", "place": "42.1N, 33.6E", "within": 90}], "steps": [{"do": "wait", "for": "1h"}]}' >near.json
    echo '{"steps": [{"do": "go", "place": "0x01D90100 [26 -77 0]", "timeout": "1s", "on_failure": "stop"}]}' >lost.json
    echo '{"bots": {"near": 10, "lost": 1}, "clients": 11, "ramp": 0, "duration": "6s", "render": {"enabled": false}}' >mix.json
    portalstorm run mix.json --workers 2 >stdout 2>stderr || true
    expect_equal "$(sql "SELECT status, (SELECT count(*) FROM events WHERE kind = 'stranded') FROM runs")" 'finished|1'
}

# expect_stranger_stops_run TEXT CLIENTS_IN_WORLD BOTS: the stranger comes once they are that many.
expect_stranger_stops_run() {
    # shellcheck disable=SC2119 # it takes flags, and needs none
    start_server
    echo "{\"bots\": $3, \"clients\": 3, \"ramp\": 0, \"duration\": \"70s\", \"render\": {\"enabled\": false}}" >fleet.json
    portalstorm run fleet.json --server "$server" >stdout 2>stderr &
    local run=$!
    await in_world 3
    await in_world "$2"
    portalstorm run fleet.json --server "$server" --set bots=idler --clients 1 --allow-players \
        --set accounts.prefix=guest --db other.db >/dev/null 2>&1 &
    wait "$run" || expect_equal $? 3
    kill -KILL $!
    expect_text stderr "$1"
}

a_stranger_in_sight_is_known_by_name() {
    expect_stranger_stops_run 'other players logged in (one is "Guest' 3 '"idler"'
}

bots_that_have_logged_off_hide_no_stranger() {
    local away='{"do": "portal", "target": "Dungeon Portal"}' rest='"steps": [{"do": "wait", "for": "1h"}]'
    echo "{\"setup\": [$away], $rest}" >stayer.json
    echo "{\"setup\": [$away, {\"do\": \"log_off\"}], $rest}" >leaver.json
    expect_stranger_stops_run '2 online, at most 1 of them ours' 1 '{"stayer": 1, "leaver": 2}'
}

run_tests a_condition_aborts_a_warm_up too_few_clients_is_no_reason_to_abort_a_ramp_or_the_final_logoff \
    a_condition_is_checked_every_second_of_a_long_run a_password_in_a_command_is_neither_shown_nor_stored \
    one_lost_bot_is_a_share_of_the_fleet_and_not_of_its_worker a_stranger_in_sight_is_known_by_name \
    bots_that_have_logged_off_hide_no_stranger
