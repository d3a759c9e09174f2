# shellcheck shell=bash
# Runs of several shards against $PORTALSTORM_SERVER, for the stand-in's tests and ACE's alike.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

shard_processes=()

from_now() {
    date --utc --date="$1 seconds" +%FT%TZ
}

# start_shard I/N SCENARIO [FLAG...]: leaves shard-I.db and shard-I.log.
start_shard() {
    local name=shard-${1%/*}
    portalstorm run "${@:2}" --shard "$1" --set render.enabled=false --db "$name.db" \
        >"$name.log" 2>&1 &
    shard_processes+=($!)
}

# Whatever their verdicts: the generator's depends on the machine.
await_shards() {
    wait "${shard_processes[@]}" || true
    shard_processes=()
}

merge_shards() {
    portalstorm merge shard-*.db >stdout 2>stderr || [ $? = 3 ] || fail "$(cat stdout stderr)"
}

# travel_in_shards SHARDS CLIENTS DURATION: the operator prepares and moves every bot, once.
travel_in_shards() {
    echo '{"setup": [{"do": "travel", "place": "28.746S, 59.254E"}],
        "steps": [{"do": "wait", "for": "1h"}]}' >mover.json
    echo '{"bots": "mover.json", "ramp": "1s", "travel": "operator", "prepare": true}' >move.json
    local start shard
    start=$(from_now "${LEAD_SECONDS:-3}")
    for ((shard = 1; shard <= $1; shard++)); do
        start_shard "$shard/$1" move.json --clients "$2" --duration "$3" --start-at "$start"
    done
    await_shards
    merge_shards
    cat shard-*.log >>stderr
    expect_sql "SELECT status = 'finished' AND clients = $2 FROM runs"
    expect_equal "$(cat <(outcomes login) <(outcomes teleport) | xargs)" "$2|0 $2|0"
    expect_sql "SELECT max(value) = $2 FROM counters WHERE name = 'clients.in_world'"
    expect_sql "SELECT count(*) = 0 FROM events
        WHERE failure OR kind IN ('bot-unprepared', 'shards-differ')"
    expect_sql "SELECT max(abs(clock_behind_seconds)) < 2 FROM shards"
    expect_sql "SELECT max(value) <= $2 + 1 FROM counters WHERE name = 'server.sessions'"
}

# Three players are online. They can be the other shard of a run of six, and not of a run of four.
guard_in_shards() {
    unset PORTALSTORM_OPERATOR
    echo '{"bots": "idler", "ramp": 0, "duration": "2m", "render": {"enabled": false}}' >idle.json
    PORTALSTORM_SECRET=players portalstorm run idle.json --clients 3 --allow-players \
        >players.log 2>&1 &
    local players=$!
    await in_world 3
    start_shard 1/2 idle.json --clients 4 --duration 1s
    await_shards
    start_shard 2/2 idle.json --clients 6 --duration 1s
    await_shards
    kill -INT "$players"
    wait "$players" || true
    expect_text shard-1.log '1 other player is online'
    expect_equal "$(sqlite3 shard-2.db 'SELECT status FROM runs')" finished
}
