#!/usr/bin/env bash
# The files that commands write and read: none is lost, and none does harm where it is opened.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

short_run() {
    play 0 '{"do": "jump"}' --duration 20s "$@"
}

# Root can write anywhere, unless it gives that up.
as_reader() {
    if [ "$EUID" = 0 ]; then setpriv --bounding-set=-dac_override -- "$@"; else "$@"; fi
}

a_report_that_cannot_be_written_leaves_the_old_one() {
    short_run --meta "note=$(printf %060000d 0)" --meta "more=$(printf %060000d 0)"
    mkdir public
    echo old >public/page.html
    chmod 640 public/page.html
    ln -s public/page.html link.html
    (ulimit -f 40 && expect_exit 3 portalstorm report --output link.html)
    expect_text stderr 'link.html: File too large; make room'
    expect_equal "$(ls -A public) $(cat link.html)" 'page.html old'

    expect_exit 0 portalstorm report --output link.html
    expect_text public/page.html '</html>'
    expect_equal "$(stat -c %a public/page.html)" 640
    echo first >log
    portalstorm report --output /dev/stdout >>log
    expect_equal "$(head -n 1 log) $(grep -c ^PASSED log)" 'first 1'
}

a_report_never_overwrites_a_database() {
    short_run
    cp portalstorm.db history
    for output in history portalstorm.db-wal; do
        expect_exit 2 portalstorm report --output "$output"
        expect_text stderr "$output would overwrite a database"
    done
    cmp history portalstorm.db
}

a_database_is_read_where_nothing_can_be_written() {
    local disc='disc #1?%41' database
    mkdir "$disc"
    short_run --label closed
    cp portalstorm.db "$disc/closed.db"
    gzip -dc "$SOURCE_DIR/tests/stored/0.2.0/merged.db.gz" >"$disc/old.db"
    # As a run that was killed leaves it, with its last commits in the log.
    sqlite3 portalstorm.db "UPDATE run SET label = 'logged'" \
        '.shell cp portalstorm.db killed.db && cp portalstorm.db-wal killed.db-wal'
    mv killed.db* "$disc"
    chmod -R a-w "$disc"
    trap 'chmod -R u+w .' EXIT
    for database in closed killed old; do
        expect_exit 0 as_reader portalstorm export --db "$disc/$database.db" \
            'SELECT count(*) AS runs, label FROM runs'
        tail -n 1 stdout >>seen
    done
    expect_equal "$(head -n 2 seen | xargs) $(tail -n 1 seen | cut -d , -f 1)" '1,closed 1,logged 1'
    expect_exit 0 as_reader portalstorm report --db "$disc/closed.db"
    expect_exit 2 as_reader portalstorm prune --db "$disc/closed.db" --keep 0
    expect_text stderr 'must be writable'
}

an_export_keeps_numbers_and_defuses_text() {
    short_run --label $'=cmd|"/c calc"!A1;@SUM(1) \e[2J,\nZoë'
    expect_exit 0 portalstorm export "SELECT label, -1.5 AS '+', NULL AS none FROM runs;"
    expect_equal "$(cat stdout)" '"label","'\''+","none"
"'\''=cmd|""/c calc""!A1;'\''@SUM(1) ?[2J, Zoë",-1.5,'

    local query text
    while IFS='|' read -r query text; do
        expect_exit 2 portalstorm export "$query"
        expect_text stderr "$text"
    done <<'EOF_CASES'
DELETE FROM run RETURNING id|give one SELECT
SELECT 1; DELETE FROM run|give one SELECT
ATTACH 'other.db' AS other|give one SELECT
SELECT * FROM latency_view|no such table: latency_view
SELECT x'1b' AS png|"png" holds bytes
EOF_CASES
    expect_sql 'SELECT count(*) = 1 FROM runs'
}

prune_spares_a_shard_until_its_merged_run_is_beside_it() {
    local shard
    for shard in 1 2; do
        gzip -dc "$SOURCE_DIR/tests/stored/0.2.0/shard-$shard.db.gz" >"shard-$shard.db"
    done
    expect_exit 0 portalstorm prune --db shard-1.db --keep 0
    expect_text stdout 'Spared 1 shard '
    portalstorm merge shard-1.db shard-2.db --db shard-1.db >stdout 2>&1 || true
    expect_equal "$(sqlite3 shard-1.db 'SELECT count(*) FROM runs')" 2
    expect_exit 0 portalstorm prune --db shard-1.db --keep 0
    expect_text stdout 'Dropped the detail of 2 runs'
}

text_and_json_name_the_landblock_that_was_busiest_at_any_review() {
    short_run
    sql "DELETE FROM event; INSERT INTO event SELECT 1, column1, NULL, 'server-busiest',
        'busiest landblocks, by their mean tick in the last 5m or 1h: ' || column2, 0
        FROM (VALUES (5, 'A9B4 0.4 ms (1 players, 2 creatures), 0904 0.1 ms'),
                     (10, '01D9 12.5 ms (0 players, 250 creatures)'), (15, 'A9B4 3.0 ms'))"
    expect_exit 0 portalstorm report
    expect_text stdout 'landblock 01D9, with a mean tick of 12.5 ms at 10s'
    expect_equal "$(portalstorm report --format json | jq -c .busiest_landblock)" \
        '{"landblock":"01D9","tick_ms":12.5,"elapsed_seconds":10}'
}

run_tests a_report_that_cannot_be_written_leaves_the_old_one a_report_never_overwrites_a_database \
    a_database_is_read_where_nothing_can_be_written an_export_keeps_numbers_and_defuses_text \
    prune_spares_a_shard_until_its_merged_run_is_beside_it \
    text_and_json_name_the_landblock_that_was_busiest_at_any_review
