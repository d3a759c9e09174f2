#!/usr/bin/env bash
# The capacity search, against limits that do not depend on the machine's speed.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

search() {
    portalstorm run capacity --set bots=idler --set search.start=4 --set search.step=4 \
        --set search.ramp=2s --set search.hold=2s --set search.confirm=3s "$@" >stdout 2>stderr || true
    sql "SELECT outcome, detail FROM verdicts WHERE name = 'capacity'" >answer
}

halving_finds_the_last_count_that_holds() {
    search --clients 20 --set 'thresholds=["clients.in_world.min <= 6"]'
    expect_text answer 'pass|6 clients held for 3s, as 100% idler. 7 broke clients.in_world.min <= 6'
    expect_equal "$(sql "SELECT group_concat(stage, ' ') FROM (SELECT DISTINCT stage
        FROM stage_latencies ORDER BY 1)")" 'confirm-6 try-4 try-6 try-7 try-8 warm-up'
    expect_text stdout 'run 1: up to 8 clients for'
    expect_exit 0 portalstorm runs
    expect_text stdout ' up to 8 '
}

a_step_that_leaves_a_backlog_is_tried_again_once_that_is_gone() {
    start_server
    search --server "$server" --clients 8 --set 'thresholds=["ping.p50 < 1s"]' &
    await grep -qs '4 clients held' stderr
    pkill -STOP -P "$server_process"
    await grep -q 'trying again' stderr
    pkill -CONT -P "$server_process"
    wait $!
    expect_text answer 'pass|at least 8 clients'
    expect_equal "$(sql 'SELECT name FROM stages' | uniq | xargs)" \
        'warm-up try-4 try-8 recover-4 try-8 confirm-8'
}

a_session_cap_is_named_as_the_limit() {
    start_server --sessions 5
    search --server "$server" --set 'thresholds=["ping.failed == 0"]'
    expect_text answer 'pass|at least 5 clients'
    expect_text answer 'MaximumAllowedSessions is 5'
    expect_equal "$(verdict generator)" pass
    expect_equal "$(sql 'SELECT name, value FROM figures')" 'capacity.share_per_client|20.0'
}

a_threshold_without_samples_leaves_the_answer_open() {
    search --clients 4 --set 'thresholds=["ping.failed == 0", "use.failed == 0"]'
    expect_text answer 'inconclusive|use.failed == 0 (no use was timed after the warm-up) could not'
}

bots_that_fail_their_steps_hold_no_load() {
    echo '{"steps": [{"do": "drop", "on_failure": "continue"}]}' >dropper.json
    search --clients 1 --set bots=dropper --set 'thresholds=["ping.failed == 0"]'
    expect_text answer 'inconclusive|even one client broke the workload'
}

# One of the two is always away.
bots_that_log_off_by_themselves_have_not_been_lost() {
    echo '{"steps": [{"do": "vanish"}, {"do": "wait", "for": "1h"}]}' >leaver.json
    search --clients 2 --set 'bots={"idler": 1, "leaver": 1}' --set search.confirm=2s \
        --set 'thresholds=["ping.failed == 0"]'
    expect_text answer 'pass|at least 2 clients held for 2s, as 50% idler, 50% leaver'
}

run_tests bots_that_log_off_by_themselves_have_not_been_lost halving_finds_the_last_count_that_holds \
    a_step_that_leaves_a_backlog_is_tried_again_once_that_is_gone a_session_cap_is_named_as_the_limit \
    a_threshold_without_samples_leaves_the_answer_open bots_that_fail_their_steps_hold_no_load
