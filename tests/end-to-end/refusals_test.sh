#!/usr/bin/env bash
# Bad input and unfit servers: one clear message, and the right exit code.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

readonly SMALL=(--clients 2 --duration 3s --set render.enabled=false --set ramp=0)

# refused EXIT_CODE TEXT ARGUMENT...
refused() {
    expect_exit "$1" portalstorm "${@:3}"
    expect_text stderr "$2"
    expect_equal "$(grep -c '^portalstorm: ' stderr) $(wc -c <stdout)" '1 0'
}

bad_usage_is_refused_with_the_cure() {
    refused 2 'did you mean "run"' rnu
    refused 2 'did you mean --clients' run demo --client 3
    refused 2 'did you mean "demo"' run dmeo
    refused 2 'did you mean "wanderer"' run demo --set bots=wanderrer
    refused 2 'missing.json: No such file' run missing.json
    refused 2 'from 1 to 100000' run demo --clients 0
    refused 2 'such as 90s' run demo --duration soon
    refused 2 'did you mean "enabled"' run demo --set render.enable=false
    refused 2 'teleport.p95' run demo --set 'thresholds=["teleprot.p95 < 3s"]'
    refused 2 'no-expiry' run demo --plant-leak everything
    refused 2 'stand-in only' run demo --virtual-time --server 127.0.0.1
    expect_equal "$(ls)" $'stderr\nstdout'
}

a_missing_or_damaged_dat_file_is_named() {
    refused 2 nowhere run demo --dat-dir nowhere
    portalstorm world dats >/dev/null
    truncate -s 2000 dats/client_portal.dat
    refused 2 client_portal.dat run demo --dat-dir dats
}

other_dat_files_than_the_servers_are_refused() {
    portalstorm world dats --variant academy >/dev/null
    start_server
    refused 3 DAT run demo --server "$server" --dat-dir dats "${SMALL[@]}"
}

a_silent_server_is_given_up_on() {
    start_server
    local standin
    standin=$(pgrep -P "$server_process")
    kill -STOP "$standin"
    refused 3 'could not log in' run demo --server "$server" "${SMALL[@]}"
    kill -CONT "$standin"
    expect_equal "$(sql 'SELECT status FROM runs') $(outcomes login)" 'failed 0|1'
}

a_session_cap_that_is_too_low_stops_the_first_login() {
    start_server --sessions 1
    refused 3 MaximumAllowedSessions run demo --server "$server" "${SMALL[@]}"
}

a_wrong_password_is_said_and_never_shown() {
    PORTALSTORM_OPERATOR=admin PORTALSTORM_OPERATOR_PASSWORD=right start_server
    PORTALSTORM_OPERATOR=admin PORTALSTORM_OPERATOR_PASSWORD=mistaken \
        refused 3 password run demo --server "$server" "${SMALL[@]}"
    expect_equal "$(cat stderr portalstorm.db* | grep -ac mistaken || true)" 0
}

a_run_that_will_not_fit_is_refused_with_the_count_that_would() {
    refused 3 'is free; run at most ' run demo --clients 9000 --set render.size=4096x4096
    [ ! -e portalstorm.db ] || fail "a database was made"
}

a_bot_with_staff_rights_stops_the_run() {
    PORTALSTORM_OPERATOR=boss PORTALSTORM_OPERATOR_PASSWORD=word start_server
    (umask 077 && printf 'boss word\nother word\n' >accounts)
    refused 3 set-accountaccess run demo --server "$server" "${SMALL[@]}" --set accounts.file=accounts
    expect_equal "$(outcomes login)" '1|0'
}

other_players_stop_a_run_and_drain_one_under_way() {
    start_server
    portalstorm run demo --server "$server" "${SMALL[@]}" --duration 3m >first.out 2>&1 &
    local first=$!
    await in_world 2
    local second=(run demo --server "$server" "${SMALL[@]}" --set accounts.prefix=guest --db other.db)
    refused 3 '2 other players are online' "${second[@]}"
    portalstorm "${second[@]}" --allow-players --duration 25s >/dev/null 2>&1 &
    wait "$first" || expect_equal $? 3
    expect_text first.out 'other players logged in'
    expect_equal "$(outcomes logoff) $(sql 'SELECT server_kind FROM runs')" '2|0 standin'
    wait $! || true
}

run_tests a_run_that_will_not_fit_is_refused_with_the_count_that_would \
    bad_usage_is_refused_with_the_cure a_missing_or_damaged_dat_file_is_named \
    other_dat_files_than_the_servers_are_refused a_silent_server_is_given_up_on \
    a_session_cap_that_is_too_low_stops_the_first_login a_wrong_password_is_said_and_never_shown \
    a_bot_with_staff_rights_stops_the_run other_players_stop_a_run_and_drain_one_under_way
