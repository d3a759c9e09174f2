#!/usr/bin/env bash
# What is installed, and whether the manual covers it.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# expect_words PAGE: each word of standard input is in the page's source.
expect_words() {
    local word count=0
    while read -r word; do
        grep -qwF -- "$word" "$SOURCE_DIR/man/$1" || fail "$1 does not mention $word"
        count=$((count + 1))
    done
    [ "$count" -gt 5 ] || fail "found only $count words to look for"
}

# example PAGE: its last literal block.
example() {
    awk '/^\.Bd/ { block = ""; next } /^\.Ed/ { last = block } { block = block $0 "\n" }
        END { printf "%s", last }' "$SOURCE_DIR/man/$1"
}

key_names() {
    grep -ohE '\{"[a-z_]+", key_' "$@" | cut -d '"' -f 2
}

the_manual_has_every_command_flag_key_and_installed_file() {
    local command
    for command in $(portalstorm --help | awk '/^  [a-z]/ { print $1 }'); do
        echo "$command"
        portalstorm "$command" --help | awk '/^  --/ { print substr($1, 2) }'
    done | expect_words portalstorm.1
    cd "$SOURCE_DIR"
    key_names src/scenario/{scenario,stages}.c | expect_words portalstorm-scenario.5
    key_names src/scenario/bot_file.c | expect_words portalstorm-bot.5
    grep -oE '^    \{"[a-z_]+"' src/bot/actions.c | cut -d '"' -f 2 | expect_words portalstorm-bot.5
    basename -s .json scenarios/* | expect_words portalstorm-scenario.5
    basename -s .json bots/* | expect_words portalstorm-bot.5
}

the_manuals_examples_run() {
    example portalstorm-scenario.5 >night.json
    expect_exit 0 portalstorm run night.json --virtual-time --clients 6 --set render.enabled=false
    example portalstorm-bot.5 >visitor.json
    expect_exit 0 portalstorm run demo --set bots=visitor --set thresholds=null \
        --virtual-time --clients 1
    expect_sql "SELECT succeeded > 0 AND failed = 0 FROM latencies WHERE operation = 'visit_inn'"
}

an_installation_finds_its_own_bots_and_scenarios() {
    MAKEFLAGS='' make -s -C "$(dirname "$(command -v portalstorm)")" install prefix="$PWD/usr" >/dev/null
    mv usr moved
    sed -i 's/"demo"/"installed-demo"/' moved/share/portalstorm/scenarios/demo.json
    expect_exit 0 moved/bin/portalstorm run demo --virtual-time --clients 3
    expect_text stdout installed-demo
    expect_exit 0 moved/bin/portalstorm-lab --help
    [ -f moved/share/man/man1/portalstorm.1 ]
}

run_tests the_manual_has_every_command_flag_key_and_installed_file the_manuals_examples_run \
    an_installation_finds_its_own_bots_and_scenarios
