# shellcheck shell=bash
# For scripts that run portalstorm and look into its database.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

sql() {
    sqlite3 -cmd '.timeout 5000' portalstorm.db "$1"
}

# expect_sql QUERY: its one value must be true.
expect_sql() {
    [ "$(sql "$1")" = 1 ] || fail "not true: $1"$'\n'"$(cat stdout stderr 2>/dev/null)"
}

# Of the latest run: last COUNTER, and outcomes OPERATION as "succeeded|failed".
last() {
    sql "SELECT CAST(value AS INTEGER) FROM counters WHERE name = '$1'
         ORDER BY run_id DESC, elapsed_seconds DESC LIMIT 1"
}

outcomes() {
    sql "SELECT succeeded, failed FROM latencies
         WHERE operation = '$1' AND run_id = (SELECT max(id) FROM runs)"
}

verdict() {
    sql "SELECT outcome FROM verdicts WHERE name = '$1' ORDER BY run_id DESC LIMIT 1"
}

# play EXIT_CODE STEPS [FLAG...]: one client plays those steps once in virtual time.
play() {
    local code=$1
    echo "{\"setup\": [$2], \"steps\": [{\"do\": \"wait\", \"for\": \"1h\"}]}" >player.json
    echo '{"bots": "player", "clients": 1, "duration": "2m", "render": {"enabled": false}}' >once.json
    shift 2
    expect_exit "$code" portalstorm run once.json --virtual-time --seed 1 "$@"
}

in_world() {
    [ -f portalstorm.db ] && [ "$(last clients.in_world)" = "$1" ]
}

# start_server [FLAG...]: a stand-in until the test ends. Sets $server and $server_process.
# shellcheck disable=SC2120 # the flags are optional
start_server() {
    : >server.out
    timeout 300 portalstorm serve --port 0 "$@" >server.out &
    server_process=$!
    trap 'kill "$server_process" 2>/dev/null || true' EXIT
    await grep -q listening server.out
    # shellcheck disable=SC2034 # the caller's
    server=$(grep -o '127.*' server.out)
}
