#!/usr/bin/env bash
# Where a user's files are, and what language their machine speaks, change nothing.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# run_in FOLDER: a short run with every file in there, and what came of it in ./outcome.
run_in() {
    local folder=$1
    mkdir -p -- "$folder/bots"
    echo '{"steps": [{"do": "JUMP", "power": "0.75"}, {"do": "IDENTIFY"}, {"do": "wait", "for": "1.5 s"}]}' \
        >"$folder/bots/hüpfer 跳.json"
    echo '{"name": "night", "bots": "hüpfer 跳", "clients": 2, "duration": "0.25 MIN",
        "places": {"square": "42.1N, 33.6E"}, "render": {"enabled": false}, "network": {"delay": "12.5ms"},
        "thresholds": ["jump.p50 < 1.5s", "memory.heap_bytes < 0.5 GIB"]}' >"$folder/ночь 1.json"
    expect_exit 0 portalstorm world -- "$folder/world"
    expect_exit 0 portalstorm check --dat-dir "$folder/world" -- "$folder/ночь 1.json"
    grep '^places' stdout >outcome
    expect_exit 0 portalstorm run --virtual-time --seed 1 --db "$folder/runs.db" -- "$folder/ночь 1"
    expect_exit 0 portalstorm report --db "$folder/runs.db" --output "$folder/report.json"
    jq -c '.run.scenario_fingerprint, .latencies' <"$folder/report.json" >>outcome
    expect_exit 0 portalstorm report --db "$folder/runs.db" --output "$folder/report.txt"
    grep -E '^jump|^pass  *jump' <"$folder/report.txt" >>outcome
    [ -s "$folder/runs.db" ] || fail "the database is not in $folder"
}

paths_can_hold_spaces_quotes_and_any_script() {
    local folder
    run_in plain
    mv outcome expected
    expect_text expected '"operation":"jump"'
    for folder in "-my \"runs\" 'of' \$HOME; *[a]\\ 100%s" 'file:résultats?mode=ro#夜 لَيْل' $'caf\xe9'; do
        run_in "$folder"
        diff expected outcome
    done
}

the_locale_changes_nothing() {
    local name
    [ -f /usr/share/i18n/locales/tr_TR ] || skip "the package locales is not installed"
    LC_ALL=C run_in plain
    mv outcome expected
    # Turkish has a decimal comma, and its I is no capital i.
    name=tr_TR.ISO-8859-9
    localedef -i tr_TR -f ISO-8859-9 "./$name"
    expect_equal "$(LOCPATH=$PWD LC_ALL=$name env printf %.1f 2)" 2,0
    LOCPATH=$PWD LC_ALL=$name run_in turkish
    diff expected outcome
}

a_bot_that_shares_its_name_with_another_draws_a_warning() {
    echo '{"steps": [{"do": "jump"}]}' >wanderer.json
    echo '{"bots": {"wanderer": 1, "relogger": 1}}' >night.json
    expect_exit 0 portalstorm check night.json
    expect_text stderr 'warning: '
    expect_text stderr 'two different bots are called "wanderer"'
}

run_tests paths_can_hold_spaces_quotes_and_any_script the_locale_changes_nothing \
    a_bot_that_shares_its_name_with_another_draws_a_warning
