#!/usr/bin/env bash
# report, compare, trend, runs and prune, on databases that real virtual runs wrote.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

readonly HOSTILE=$'<script>alert(1)</script> "q" \'a\' & ]]> | *b* [l](http://x.y) \e[31m \xff 日本語'
# AddressSanitizer holds on to freed memory, which client-leaks would rightly see as growth.
export ASAN_OPTIONS=quarantine_size_mb=8${ASAN_OPTIONS:+:$ASAN_OPTIONS}
SHARED=$(mktemp -d)
trap 'rm -rf "$SHARED"' EXIT

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

churn() {
    portalstorm run "$SOURCE_DIR/scenarios/portal-churn.json" --virtual-time --clients 1 "$@"
}

# Run 1 is a clean soak with hostile text, and run 2 one that leaks. They are made only once.
use_soaks() {
    if [ ! -e "$SHARED/soaks.db" ]; then
        expect_exit 0 churn --duration 25m --label "$HOSTILE" --meta "note=$HOSTILE"
        expect_exit 1 churn --duration 25m --label leaky --plant-leak append-only-meshes
        cp portalstorm.db "$SHARED/soaks.db"
    fi
    cp "$SHARED/soaks.db" portalstorm.db
}

a_report_exits_as_its_run_did_in_every_format() {
    use_soaks
    for format in text html markdown json junit; do
        expect_exit 0 portalstorm report 1 --format "$format"
        expect_exit 1 portalstorm report --format "$format"
        expect_text stdout "mesh.bytes_"
    done
    expect_exit 1 portalstorm report leaky --output page.html
    expect_text page.html "<!doctype html>"
}

json_agrees_with_the_views() {
    need jq
    need sqlite3
    use_soaks
    expect_exit 1 portalstorm report 2 --format json
    expect_equal "$(jq -r '"\(.version) \(.result) \(.run.planted_leak)"' stdout)" \
        "1 failed append-only-meshes"
    expect_equal "$(jq -r '.latencies[] | "\(.operation)|\(.succeeded)"' stdout | sort)" \
        "$(sqlite3 portalstorm.db 'SELECT operation, succeeded FROM latencies WHERE run_id = 2' | sort)"
    expect_equal "$(jq '.counters[] | select(.name == "objects.live").max' stdout)" \
        "$(sqlite3 portalstorm.db "SELECT max(value) FROM counters
            WHERE run_id = 2 AND name = 'objects.live'")"
    expect_exit 0 portalstorm runs --format json
    expect_equal "$(jq -r '.runs[0].label' stdout)" "${HOSTILE/$'\xff'/�}"
}

no_control_code_or_broken_character_is_ever_written() {
    use_soaks
    portalstorm runs >all
    for format in text html markdown json junit; do
        portalstorm report 1 --format "$format" >>all
        portalstorm compare 2 1 --format "$format" >>all || true
        portalstorm trend portal-churn --format "$format" >>all || true
    done
    expect_text all "日本語"
    ! LC_ALL=C grep -q $'[\e\xff]' all || fail "an escape or a bad byte got through"
}

markdown_keeps_text_as_text() {
    need cmark-gfm
    use_soaks
    portalstorm report 1 --format markdown | cmark-gfm --unsafe -e table -e autolink >page
    expect_text page "<table>"
    expect_text page '&lt;script&gt;alert(1)&lt;/script&gt; &quot;q&quot;'
    expect_text page '| *b* [l](http://x.y)'
    ! grep -qE '<(script|a|em)\b' page || fail "text became markup"
}

junit_is_read_by_a_parser_that_we_did_not_write() {
    /usr/bin/python3 -c 'import junitparser' 2>/dev/null || skip "python3-junitparser is missing"
    use_soaks
    local list='
import sys, junitparser
for suite in junitparser.JUnitXml.fromfile(sys.argv[1]):
    print(suite.name, suite.tests, suite.failures)
    for case in suite:
        print(case.name, *(type(result).__name__ for result in case.result), sep=":")'
    expect_exit 1 portalstorm report 2 --output leaky.xml
    /usr/bin/python3 -X utf8 -c "$list" leaky.xml >cases
    expect_text cases "client-leaks:Failure"
    expect_text cases "login.failed == 0"
    expect_text cases "leaky\" $(($(wc -l <cases) - 1)) 1"
    portalstorm report 1 --output clean.xml
    /usr/bin/python3 -X utf8 -c "$list" clean.xml >cases
    expect_text cases "<script>alert(1)</script> \"q\" 'a' & ]]>"
}

# The probe moves the pointer over one chart, and reports on the page from inside it.
the_page_works_in_a_browser_with_no_error_and_no_request() {
    need chromium
    use_soaks
    portalstorm report 1 --format html >page.html
    cat >>page.html <<'PROBE'
<script type="module">
const [first, second] = document.querySelectorAll('[data-axis="time"]');
const box = first.querySelector(".plot").getBoundingClientRect();
first.querySelector(".plot").dispatchEvent(
    new PointerEvent("pointermove", {clientX: box.left + box.width * 0.4}));
addEventListener("load", () => console.log("probe", JSON.stringify({
    cursor: /^10m/.test(second.querySelector("output").textContent),
    frames: document.images.length > 0 && [...document.images].every((i) => i.naturalWidth > 0),
    fits: document.documentElement.scrollWidth <= innerWidth,
    label: document.querySelector("h1").textContent.includes("<script>alert(1)<\/script>"),
    requests: performance.getEntriesByType("resource").length,
})));
</script>
PROBE
    # Chromium has no sandbox as root, in a chroot or in most containers. The page is our own.
    timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run --no-sandbox \
        --disable-background-networking --disable-component-update --disable-sync \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/profile" \
        --window-size=500,800 --enable-logging=stderr --dump-dom "file://$PWD/page.html" \
        >/dev/null 2>log || fail "$(cat log)"
    # The page's policy turns any request into a console error, so one line here rules out both.
    grep CONSOLE log >console || fail "$(cat log)"
    expect_text console '{"cursor":true,"frames":true,"fits":true,"label":true,"requests":0}'
    [ "$(wc -l <console)" = 1 ] || fail "$(cat console)"
}

compare_names_the_planted_leak_and_what_it_cost() {
    use_soaks
    expect_exit 0 portalstorm compare 1 1
    expect_exit 1 portalstorm compare previous leaky
    expect_text stdout "append-only-meshes"
    grep -qE '^mesh\.bytes_capacity +x[0-9.]+ +worse ' stdout || fail "$(cat stdout)"
}

trend_says_why_it_judged_nothing() {
    use_soaks
    expect_exit 1 portalstorm trend portal-churn --format markdown
    expect_text stdout "Run 2 failed client-leaks"
    expect_text stdout "1 earlier run"
    expect_exit 2 portalstorm trend portal-chrun
    expect_text stderr 'did you mean "portal-churn"'
}

prune_spares_the_newest_and_what_compare_needs() {
    use_soaks
    expect_exit 1 portalstorm compare 1 2
    mv stdout before
    expect_exit 0 portalstorm prune
    expect_exit 0 portalstorm prune --keep 0 --dry-run
    cmp portalstorm.db "$SHARED/soaks.db"
    expect_exit 0 portalstorm prune --keep 1
    expect_text stdout "1 run of 2"
    [ "$(stat -c %s portalstorm.db)" -lt "$(stat -c %s "$SHARED/soaks.db")" ] || fail "no smaller"
    expect_exit 1 portalstorm compare 1 2
    cmp before stdout
    expect_exit 0 portalstorm report 1 --format html
    expect_text stdout "have been dropped"
}

a_run_is_reported_while_it_goes_and_after_it_is_killed() {
    portalstorm run "$SOURCE_DIR/scenarios/portal-churn.json" --virtual-time --clients 1 \
        --duration 100h >/dev/null 2>&1 &
    local run=$! tries=0
    until { portalstorm report >going 2>&1 || [ $? = 3 ]; } && grep -q '^ping' going ||
        ((++tries > 600)); do
        sleep 0.1
    done
    kill -KILL "$run"
    wait "$run" || true
    expect_text going "RUNNING"
    expect_exit 3 portalstorm report --format html
    expect_text stdout ">interrupted<"
}

bad_input_exits_2_with_its_cure() {
    expect_exit 2 portalstorm runs
    expect_text stderr "no such database"
    : >empty.db
    echo "not a database, but long enough to be taken for one" >foreign.db
    for command in runs report prune "compare 1 2" "trend nightly"; do
        for database in empty.db foreign.db; do
            # shellcheck disable=SC2086 # a command and its operands
            expect_exit 2 portalstorm $command --db "$database"
            expect_text stderr "$database"
        done
    done
    use_soaks
    expect_exit 2 portalstorm report 3
    expect_text stderr 'no run "3"'
    expect_exit 2 portalstorm compare 1 leeky
    expect_text stderr 'did you mean "leaky"'
    expect_exit 2 portalstorm report --format pdf
    expect_exit 2 portalstorm prune --older-than 30
    expect_exit 2 portalstorm report --output ./portalstorm.db
    cmp portalstorm.db "$SHARED/soaks.db"
}

run_tests \
    a_report_exits_as_its_run_did_in_every_format \
    json_agrees_with_the_views \
    no_control_code_or_broken_character_is_ever_written \
    markdown_keeps_text_as_text \
    junit_is_read_by_a_parser_that_we_did_not_write \
    the_page_works_in_a_browser_with_no_error_and_no_request \
    compare_names_the_planted_leak_and_what_it_cost \
    trend_says_why_it_judged_nothing \
    prune_spares_the_newest_and_what_compare_needs \
    a_run_is_reported_while_it_goes_and_after_it_is_killed \
    bad_input_exits_2_with_its_cure
