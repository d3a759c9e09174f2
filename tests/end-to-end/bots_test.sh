#!/usr/bin/env bash
# The bot language and the shapes of load, in virtual time.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

every_request_is_confirmed_by_the_server() {
    play 0 "$(cat "$SOURCE_DIR/tests/end-to-end/every-request.steps")" --duration 3m
    expect_equal "$(last bot.failed_steps)" 0
    expect_equal "$(sql "SELECT group_concat(operation, ' ') FROM (SELECT operation FROM latencies
        WHERE succeeded > 0 AND failed = 0 ORDER BY 1)")" \
        "attack chat command create_character drop enter_world identify jump login logoff move pick_up ping teleport use"
    expect_equal "$(outcomes chat) $(outcomes login)" '4|0 3|0'
}

a_step_is_timed_under_its_own_name() {
    play 1 '{"do": "repeat", "times": 3, "steps": [{"do": "wait", "for": "2s", "time_as": "nap"}]}' \
        --set 'thresholds=["nap.p50 < 1s"]'
    expect_sql "SELECT succeeded = 3 AND abs(p50_ms - 2000) < 20 FROM latencies WHERE operation = 'nap'"
}

choices_follow_their_weights_and_conditions() {
    play 0 '{"do": "repeat", "times": 400, "steps": [{"do": "choose", "steps": [
        {"do": "wait", "for": "0.1s", "weight": 3, "time_as": "often"},
        {"do": "wait", "for": "0.1s", "time_as": "seldom", "if": {"sees": {"kind": "lifestone"}}},
        {"do": "wait", "for": "0.1s", "time_as": "never", "unless": {"near": "42.1N, 33.6E"}}]}]}'
    expect_sql "SELECT succeeded BETWEEN 200 AND 280 FROM latencies WHERE operation = 'often'"
    expect_sql "SELECT succeeded BETWEEN 50 AND 110 FROM latencies WHERE operation = 'seldom'"
    expect_equal "$(outcomes never)" ''
}

a_failure_rises_until_a_rule_stops_it() {
    local late='"do": "wait", "for": "1m", "timeout": "1s"'
    play 3 "{\"do\": \"sequence\", \"on_failure\": \"continue\", \"time_as\": \"outer\", \"steps\": [
            {$late, \"on_failure\": \"retry\", \"time_as\": \"inner\"},
            {\"do\": \"jump\"}]},
        {$late, \"on_failure\": \"stop\", \"time_as\": \"final\"}"
    expect_equal "$(outcomes inner) $(outcomes outer) $(outcomes final) $(outcomes jump)" '0|4 0|1 0|1 '
    expect_sql "SELECT count(*) = 5 FROM events WHERE kind = 'step-timeout' AND detail LIKE 'player: setup%'"
}

a_stop_holds_at_once_within_any_block() {
    local stop='{"do": "drop", "on_failure": "stop"}' rule
    for rule in continue retry; do
        play 3 "{\"do\": \"sequence\", \"on_failure\": \"$rule\", \"steps\": [$stop]}, {\"do\": \"jump\"}"
        expect_equal "$(last bot.failed_steps)/$(outcomes jump)" 1/
    done
}

a_refusal_is_a_failure_with_its_reason() {
    play 3 '{"do": "recall", "on_failure": "continue"},
        {"do": "tell", "to": "Nobody", "text": "Hello", "on_failure": "continue"},
        {"do": "use", "target": "Unicorn", "on_failure": "continue"}'
    expect_equal "$(outcomes recall) $(outcomes chat)" '0|1 0|1'
    expect_equal "$(sql "SELECT group_concat(kind) FROM events WHERE client = 0")" \
        recall-refused,chat-refused,no-target
}

crawlers_get_through_the_dungeon() {
    expect_exit 0 portalstorm run dungeon-crawl --virtual-time --clients 4 --duration 3m --seed 1 \
        --set render.enabled=false
    expect_sql "SELECT succeeded >= 12 AND failed = 0 FROM latencies WHERE operation = 'crawl'"
}

a_crawler_that_never_opens_doors_is_stuck_at_the_first() {
    play 3 '{"do": "portal", "target": "Dungeon Portal"},
        {"do": "go", "target": "Cellar Cask", "open_doors": false, "on_failure": "stop"}'
    expect_equal "$(last bot.stuck)" 1
    expect_sql "SELECT detail GLOB '*, at 0x01D9010[01] [[]2[56].* -5[89].*' FROM events WHERE kind = 'stuck'"
}

stages_rise_and_fall_and_the_warm_up_is_not_judged() {
    cat >shape.json <<'JSON'
{"bots": {"idler": 1}, "render": {"enabled": false}, "stages": [
  {"name": "warm", "clients": 6, "rate": 1, "hold": "10s", "warm_up": true},
  {"name": "high", "clients": 9, "ramp": "3s", "hold": "20s"},
  {"name": "low", "clients": 2, "ramp": "2s", "hold": "30s"}],
 "thresholds": ["login.succeeded == 3", "high: clients.in_world == 9", "low: clients.in_world.last == 2"]}
JSON
    expect_exit 0 portalstorm run shape.json --virtual-time
    expect_sql "SELECT value = 2 FROM counters WHERE name = 'clients.in_world' AND elapsed_seconds = 60"
    expect_sql "SELECT count(DISTINCT stage) = 3 FROM stage_latencies WHERE operation = 'ping'"
}

nobody_drops_out_with_a_tenth_of_the_packets_lost() {
    expect_exit 0 portalstorm run portal-churn --virtual-time --clients 6 --duration 10m --seed 3 \
        --set network.loss=10% --set network.delay=40ms --set network.jitter=20ms --set 'require=[]' \
        --set render.enabled=false --set 'thresholds=["net.disconnects == 0", "net.resends > 100"]'
    expect_sql "SELECT p50_ms BETWEEN 60 AND 130 FROM latencies WHERE operation = 'ping'"
}

an_abort_condition_ends_the_run_early() {
    play 1 '{"do": "jump"}' --duration 24h --set 'abort_when=["jump.succeeded > 0"]'
    expect_text stdout aborted
    expect_exit 1 portalstorm report
    expect_sql "SELECT min(elapsed_seconds) < 10 FROM events WHERE kind = 'aborted'"
    expect_sql "SELECT duration_seconds < 80000 FROM runs"
}

a_fleet_that_never_reaches_its_place_reports_nothing_good() {
    play 3 '{"do": "go", "place": "0x01D90100 [26 -77 0]", "timeout": "20s", "on_failure": "stop"}'
    expect_text stderr 'never reached a place'
}

a_lost_login_is_not_timed_across_a_drain() {
    echo '{"bots": "idler", "render": {"enabled": false}, "network": {"loss": 0.3}, "stages": [
        {"clients": 30, "hold": "3s"}, {"clients": 0, "hold": "5m"}, {"clients": 30, "hold": "1m"}]}' >gap.json
    portalstorm run gap.json --virtual-time --seed 2 >stdout 2>stderr || true
    expect_sql "SELECT max_ms < 40000 AND succeeded > 30 FROM latencies WHERE operation = 'login'"
}

run_tests every_request_is_confirmed_by_the_server a_step_is_timed_under_its_own_name \
    choices_follow_their_weights_and_conditions a_failure_rises_until_a_rule_stops_it \
    a_stop_holds_at_once_within_any_block \
    a_refusal_is_a_failure_with_its_reason crawlers_get_through_the_dungeon \
    a_crawler_that_never_opens_doors_is_stuck_at_the_first \
    stages_rise_and_fall_and_the_warm_up_is_not_judged \
    nobody_drops_out_with_a_tenth_of_the_packets_lost an_abort_condition_ends_the_run_early \
    a_fleet_that_never_reaches_its_place_reports_nothing_good a_lost_login_is_not_timed_across_a_drain
