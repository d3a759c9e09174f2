#!/usr/bin/env bash
# Whole runs on real UDP and the real clock.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# A busy machine can make the generator late, which is no fault of these tests' subjects.
expect_carried_out() {
    "$@" >stdout 2>stderr || grep -q '^UNTRUSTED' stdout || fail "$(cat stdout stderr)"
    expect_sql "SELECT status = 'finished' FROM runs ORDER BY id DESC LIMIT 1"
}

two_workers_play_draw_and_leave_nothing_behind() {
    expect_carried_out portalstorm run demo --clients 6 --duration 10s --workers 2 \
        --set ramp=1s --set render.rate=2 --set 'thresholds=["login.failed == 0"]' --label first
    expect_sql "SELECT server_kind = 'standin' AND clients = 6 AND label = 'first' FROM runs"
    expect_equal "$(outcomes login) $(outcomes logoff) $(last render.contexts)" '6|0 6|0 6'
    expect_sql "SELECT max(value) = 6 FROM counters WHERE name = 'clients.in_world'"
    expect_sql "SELECT max(value) >= 12 FROM counters WHERE name = 'render.frames'"
    expect_equal "$(last memory.heap_bytes) $(last objects.live)" '0 0'
    expect_equal "$(sql 'PRAGMA journal_mode')" wal
    expect_exit 0 portalstorm runs
    expect_text stdout first
}

start_idlers() {
    echo '{"bots": "idler", "clients": 2, "duration": "4m", "render": {"enabled": false}}' >idle.json
    portalstorm run idle.json "$@" >stdout 2>stderr &
    run=$!
    await in_world 2
}

an_interrupt_logs_everybody_off() {
    start_idlers
    kill -INT "$run"
    wait "$run" || expect_equal $? 3
    expect_equal "$(sql 'SELECT status FROM runs') $(outcomes logoff)" 'interrupted 2|0'
}

a_second_interrupt_stops_at_once_and_leaves_no_process() {
    start_idlers
    local children
    children=$(pgrep -d , -P "$run")
    kill -INT "$run"
    await grep -q 'interrupt again' stderr
    sleep 0.3
    kill -INT "$run"
    wait "$run" || expect_equal $? 3
    expect_equal "$(sql 'SELECT status FROM runs') $(outcomes logoff)" 'interrupted '
    expect_equal "$(ps -o pid= -p "$children" || true)" ''
}

a_worker_that_dies_fails_the_run_and_the_others_log_off() {
    start_idlers --workers 2
    kill -KILL "$(pgrep -n -P "$run")"
    wait "$run" || expect_equal $? 3
    expect_text stderr 'worker 2 was ended by a signal'
    expect_equal "$(sql 'SELECT status FROM runs') $(outcomes logoff)" 'failed 1|0'
}

has_drawn() {
    [ "$(last render.frames)" -gt 0 ]
}

a_stalled_generator_is_not_trusted() {
    start_idlers --duration 12s --set ramp=0 --set render.enabled=true
    await has_drawn
    local worker
    worker=$(pgrep -n -P "$run")
    kill -STOP "$worker"
    sleep 4
    kill -CONT "$worker"
    wait "$run" || expect_equal $? 3
    expect_equal "$(verdict generator)" fail
    expect_sql "SELECT max(client_max) >= 4000 FROM counters WHERE name = 'render.frame_wait_ms'"
}

a_stalled_server_weighs_as_much_as_it_lasted() {
    start_idlers --duration 10s
    local standin
    standin=$(pgrep -o -P "$run")
    kill -STOP "$standin"
    sleep 4
    kill -CONT "$standin"
    wait "$run" || true
    expect_sql "SELECT p95_ms > 2000 AND failed = 0 FROM latencies WHERE operation = 'ping'"
}

a_server_that_dies_drops_each_client_once_and_fails_what_was_timed() {
    echo '{"steps": [{"do": "wait", "for": "1h", "time_as": "rest"}]}' >rester.json
    start_server
    start_idlers --server "$server" --set bots=rester --duration 25s
    kill -KILL "$(pgrep -P "$server_process")"
    wait "$run" || true
    expect_equal "$(last net.disconnects) $(outcomes rest) $(verdict server-alive)" '2 0|2 fail'
}

run_tests two_workers_play_draw_and_leave_nothing_behind an_interrupt_logs_everybody_off \
    a_second_interrupt_stops_at_once_and_leaves_no_process \
    a_worker_that_dies_fails_the_run_and_the_others_log_off a_stalled_generator_is_not_trusted \
    a_stalled_server_weighs_as_much_as_it_lasted \
    a_server_that_dies_drops_each_client_once_and_fails_what_was_timed
