#!/usr/bin/env bash
# A pass needs evidence, and only like is compared with like.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# virtual EXIT_CODE SCENARIO [FLAG...]
virtual() {
    expect_exit "$1" portalstorm run "$2" --virtual-time --set render.enabled=false --seed 1 "${@:3}"
}

expect_verdict() {
    sql "SELECT outcome || ': ' || detail FROM verdicts WHERE name = '$1'
        ORDER BY run_id DESC LIMIT 1" >verdict
    expect_text verdict "$2"
}

# bot STEPS: two clients play them for two minutes.
bot() {
    echo "{\"steps\": [$1]}" >tried.json
    echo '{"bots": "tried", "clients": 2, "duration": "2m"}' >trial.json
}

a_bot_that_fails_is_no_pass_unless_it_says_that_it_may() {
    bot '{"do": "use", "target": "Inn Dor"}'
    virtual 3 trial.json
    expect_verdict workload 'fail: the tried bots never did'
    expect_text verdict 'did tried: steps[0] (use) (0 done'
    expect_sql "SELECT done = 0 AND failed > 10 AND failing_share > 0.8 FROM steps"
    bot '{"do": "sequence", "may_fail": true, "steps": [{"do": "use", "target": "Inn Dor"}]}'
    virtual 0 trial.json
    expect_sql "SELECT max(value) > 10 FROM counters WHERE name = 'bot.failed_steps' AND run_id = 2"
}

a_bot_that_stops_or_only_waits_is_no_pass() {
    play 3 '{"do": "pick_up"}, {"do": "repeat", "steps": [{"do": "drop", "on_failure": "stop"}]}'
    expect_verdict workload '(drop) (1 done, 1 failed)'
    bot '{"do": "attack", "if": {"sees": "Dragn"}}, {"do": "wait", "for": "2s"}'
    virtual 3 trial.json
    expect_verdict workload 'did nothing but wait'
}

one_failing_kind_of_bot_is_not_hidden_by_the_others() {
    bot '{"do": "use", "target": "Inn Dor"}'
    virtual 3 trial.json --clients 20 --duration 1m --set 'bots={"idler": 19, "tried": 1}'
    expect_verdict workload 'fail: the tried bots'
}

a_soak_that_is_too_short_or_cannot_show_its_planted_leak_is_no_pass() {
    virtual 3 portal-churn --clients 1 --duration 15m --plant-leak no-expiry
    virtual 3 retail-tour --clients 1 --duration 2m
    virtual 3 town-crowd --clients 2 --duration 1m --plant-leak server-objects
    expect_verdict server-leaks inconclusive
}

the_servers_heap_must_be_judged_too() {
    virtual 3 server-soak --clients 1 --set 'stages=[{"clients": 1, "hold": "1m"},
        {"drain": true, "hold": "7m"}, {"drain": true, "hold": "7m"}, {"drain": true, "hold": "7m"}]'
    expect_verdict server-leaks 'inconclusive: no growth over 3 drains'
}

laps_are_not_fitted_across_logins() {
    virtual 1 nightly --clients 1 --plant-leak orphan-effects
    expect_sql "SELECT value BETWEEN 28 AND 42 FROM figures WHERE name = 'effects.live.growth'"
}

a_file_in_the_working_folder_is_not_passed_over() {
    echo '{"bots": "idler", "clients": 1, "duration": "5s"}' >demo.json
    virtual 0 demo
    expect_text stderr 'demo is the file demo.json'
    expect_text stderr '1 client for 5s'
    echo '{"steps": [{"do": "jump"}]}' >wanderer.json
    virtual 2 town-crowd
    expect_text stderr 'there is also ./wanderer.json'
}

runs_of_other_work_are_not_compared() {
    local crowd=(town-crowd --clients 2 --duration 1m)
    virtual 0 "${crowd[@]}" --label 2
    virtual 0 "${crowd[@]}" --label 1 --set network.delay=0.05 --set 'thresholds=[]'
    virtual 0 "${crowd[@]}" --clients 3
    virtual 0 "${crowd[@]}" --set bots=idler --set 'thresholds=[]'
    expect_exit 2 portalstorm compare 1 2
    expect_text stderr 'write id:1 or label:1'
    expect_exit 1 portalstorm compare label:2 label:1
    expect_exit 3 portalstorm compare id:1 3
    expect_text stdout 'they differ in clients'
    expect_exit 3 portalstorm compare id:1 4
    expect_text stdout 'they differ in stages, bots or places'
    ! grep -i better stdout || fail "it calls a figure better"
}

# The rest are on the real clock.

clients_that_cannot_log_in_are_tried_again_and_are_no_pass() {
    start_server
    echo '{"bots": "idler", "clients": 3, "ramp": 0, "duration": "1s", "render": {"enabled": false},
        "accounts": {"file": "accounts"}}' >idle.json
    (umask 077 && printf '%s\n' 'ann Secret1' 'bob Secret2' 'cat Secret3' >accounts)
    portalstorm run idle.json --server "$server" >stdout 2>stderr || true
    printf '%s\n' 'ann Secret1' 'bob Wrong' 'cat Wrong' >accounts
    expect_exit 3 portalstorm run idle.json --server "$server" --duration 9s
    expect_verdict workload 'fail: 2 of 3 clients never got into the world'
    expect_sql "SELECT count(*) >= 4 FROM events WHERE kind = 'wrong-password'"
}

run_tests a_bot_that_fails_is_no_pass_unless_it_says_that_it_may \
    a_bot_that_stops_or_only_waits_is_no_pass one_failing_kind_of_bot_is_not_hidden_by_the_others \
    a_soak_that_is_too_short_or_cannot_show_its_planted_leak_is_no_pass \
    the_servers_heap_must_be_judged_too laps_are_not_fitted_across_logins \
    a_file_in_the_working_folder_is_not_passed_over runs_of_other_work_are_not_compared \
    clients_that_cannot_log_in_are_tried_again_and_are_no_pass
