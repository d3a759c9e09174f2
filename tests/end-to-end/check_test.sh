#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

every_shipped_scenario_is_valid_and_needs_no_secret() {
    local scenario
    for scenario in "$SOURCE_DIR"/scenarios/*.json; do
        if jq 'del(.other_worlds)' "$scenario" | grep -q '@tele[pd]\|It needs ACE' ||
            jq -e .characters "$scenario" >/dev/null; then
            expect_exit 2 portalstorm check "$(basename "$scenario" .json)" --set render.enabled=false
            expect_text stderr "run it on ACE"
        else
            expect_exit 0 portalstorm check "$(basename "$scenario" .json)" --set render.enabled=false
        fi
        expect_text stdout "is valid"
    done
    [ ! -e state ] || fail "check made a secret"
}

shows_what_the_run_would_be() {
    cat >evening.json <<'END'
{"stages": [{"name": "rise", "clients": 8, "rate": 2, "warm_up": true}, {"clients": 4, "hold": "90s"}],
 "places": {"square": "42.1N, 33.6E"}, "bots": {"idler": 3, "chatter": 1}, "thresholds": ["ping.p95 < 1s"]}
END
    expect_exit 0 portalstorm check evening.json --clients 16
    expect_text stdout "16 clients, ramp 8s, hold 0s, warm-up"
    expect_text stdout "8 clients, ramp 0s, hold 1m30s"
    expect_text stdout "12 idler"
    expect_text stdout "0xA9B40019 [84.0"
    expect_text stdout "ping.p95 < 1s"
}

checks_places_against_the_world_that_the_run_would_have() {
    echo '{"places": {"nowhere": "0x01D901FF [1 2 3]"}, "bots": "idler"}' >cellar.json
    portalstorm world world >/dev/null
    expect_exit 2 portalstorm check cellar.json
    expect_exit 2 portalstorm check cellar.json --dat-dir world
    expect_text stderr "no such interior cell"
    expect_exit 0 portalstorm check retail-tour --dat-dir world
    grep -q "C95B0025 \[9[67][.0-9]* 9[67][.0-9]* 100\.0" stdout || fail "$(cat stdout)"
    expect_text stdout "an operator of level 4, to move its bots"
}

refuses_a_mistake_and_names_it() {
    echo '{"bots": "idler", "thresholds": ["pign.p95 < 1s"]}' >typo.json
    expect_exit 2 portalstorm check typo.json
    expect_text stderr "typo.json"
    expect_text stderr "ping"
    expect_exit 2 portalstorm check
    expect_exit 2 portalstorm check demo --actions
}

lists_the_actions() {
    expect_exit 0 portalstorm check --actions
    grep -q "^vanish  *Goes silent" stdout || fail "$(cat stdout)"
}

run_tests every_shipped_scenario_is_valid_and_needs_no_secret shows_what_the_run_would_be \
    checks_places_against_the_world_that_the_run_would_have refuses_a_mistake_and_names_it \
    lists_the_actions
