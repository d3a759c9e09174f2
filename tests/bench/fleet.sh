#!/usr/bin/env bash
# Whole fleets on the real clock, with the server on this machine, which should have no other work.
# Name parts to run only those. All take about an hour; "ace" needs ACE_DIR. KEEP names a folder
# for the databases.
set -eu
if [ -n "${KEEP:-}" ]; then
    folder=$KEEP
else
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
fi
self=$(realpath "$0")
cd "$folder"
[ "${1:-}" = in_lab ] || unset "${!PORTALSTORM_@}"

plain=(--set render.enabled=false)

sql() {
    sqlite3 "$database" "$1"
}

# run NAME ARGUMENT...: the figures below are then of that run, while all its clients were in.
run() {
    database=$1.db
    rm -f "$database"*
    portalstorm run "${@:2}" --seed 1 --db "$database" >"$1.out" 2>"$1.err" || true
    clients=$(sql "SELECT clients FROM runs")
    held=$(sql "SELECT 'elapsed_seconds BETWEEN ' || (min(elapsed_seconds) + ${SETTLE:-10}) || ' AND '
                       || (max(elapsed_seconds) - 8)
                FROM counters WHERE name = 'clients.in_world' AND value = $clients")
    [ -n "$held" ] || {
        cat "$1.out" "$1.err" >&2
        exit 1
    }
}

# figure EXPRESSION COUNTER
figure() {
    sql "SELECT printf('%.3g', $1) FROM counters WHERE name = '$2' AND $held"
}

rate='(max(value) - min(value)) / (max(elapsed_seconds) - min(elapsed_seconds))'

cores() {
    figure "$rate" "$1.cpu_seconds"
}

peak_megabytes() {
    sql "SELECT max(value) / 1e6 FROM counters WHERE name = 'process.rss_bytes'"
}

calculate() {
    awk "BEGIN { printf \"%.3g\", $1 }"
}

# against VALUE OPERATOR TARGET
against() {
    echo "$1 (target $2 $3$(awk "BEGIN { if (!($1 $2 $3)) printf \", MISSED\" }"))"
}

standing() {
    sql "SELECT 'generator ' || (SELECT outcome FROM verdicts WHERE name = 'generator') || ', '
                || sum(failed) || ' of ' || sum(succeeded + failed) || ' operations failed'
         FROM latencies"
}

# spread FILE PLACES: settlers, shared out over that many spots of wilderness, none in sight of
# another. The operator moves about ten a second.
spread() {
    jq -n --argjson count "$2" '{name: "spread", travel: "operator", bots: "settler", routes: {spots:
        [range($count) | "\(10 + 3 * (. % 10)).2N, \(3 * (. / 10 | floor) + 1).2E"]}}' >"$1"
}

sizes() {
    echo "fleet: ten to a spot, wandering; one worker; each client's share"
    printf '  %-8s %7s %9s %9s %12s %9s\n' drawing clients MB 'MB added' '% of a core' 'of first'
    local drawing count first first_megabytes each added
    for drawing in false true; do
        for count in 50 200 500; do
            spread spread.json $((count / 10))
            SETTLE=30 run "sizes-$drawing-$count" spread.json --clients $count --workers 1 \
                --set ramp=$((count / 10))s --duration $((count / 10 + 55))s \
                --set render.enabled=$drawing --set render.rate=0.25 --set simulation.remote_step=0.1s
            each=$(figure "100 * $rate / $count" process.cpu_seconds)
            added=-
            if [ $count = 50 ]; then
                first=$each first_megabytes=$(peak_megabytes)
            else
                added=$(calculate "($(peak_megabytes) - $first_megabytes) / ($count - 50)")
            fi
            printf '  %-8s %7d %9s %9s %12s %9s  %s\n' $drawing $count \
                "$(calculate "$(peak_megabytes) / $count")" "$added" "$each" \
                "$(calculate "$each / $first")" "$(standing)"
        done
    done
}

churn() {
    run churn portal-churn --clients 500 --duration 20m --set ramp=150s
    echo "fleet: 500 drawing clients on portal-churn for 20 minutes; $(standing)"
    echo "  MB each: $(against "$(calculate "$(peak_megabytes) / 500")" '<=' 12)"
    echo "  seconds between a client's frames: $(figure "avg(value) / 500e3" render.frame_wait_ms)" \
        "on average, at most $(against "$(figure "max(client_max) / 1e3" render.frame_wait_ms)" '<=' 4)"
    echo "  cores: $(cores process), and the stand-in $(cores server)"
    echo "  MB of database in eight hours: $(against "$(calculate "$(stat -c %s churn.db) * 24e-6")" '<' 200)"
}

one_worker() {
    run one_worker portal-churn --clients 500 --duration 10m --workers 1 "${plain[@]}"
    echo "fleet: the same 500 for 10 minutes, without drawing, in one worker; $(standing)"
    echo "  MB each: $(against "$(calculate "$(peak_megabytes) / 500")" '<=' 1)"
    echo "  cores: $(cores process), and the stand-in $(cores server);" \
        "$(figure "$rate / 500" physics.remote_passes) steps of other bodies a second"
}

thousands() {
    spread spread.json 95
    SETTLE=30 run thousands spread.json --clients 2000 --set ramp=240s --duration 330s "${plain[@]}"
    echo "fleet: 2,000 without drawing, spread out; $(standing)"
    echo "  each sees $(figure "avg(value) / 2000" objects.players) others, and takes" \
        "$(calculate "$(peak_megabytes) / 2000") MB; cores: $(cores process), and the stand-in $(cores server)"
}

workers() {
    local count frames=()
    for count in 1 2; do
        run "workers-$count" portal-churn --clients 20 --set bots=idler --duration 36s --set ramp=2s \
            --set render.rate=240 --workers $count
        frames+=("$(sql "SELECT round($rate) FROM counters WHERE name = 'render.frames' AND $held")")
    done
    echo "fleet: frames a second with one worker, ${frames[0]}, and with two, ${frames[1]}:" \
        "$(against "$(calculate "${frames[1]} / ${frames[0]}")" '>=' 1.8)"
}

hours() {
    local count seconds=() megabytes=()
    for count in 1 10; do
        run "hours-$count" portal-churn --virtual-time --clients 10 --duration ${count}h
        seconds+=("$(sql "SELECT max(value) FROM counters WHERE name = 'process.cpu_seconds'")")
        megabytes+=("$(calculate "$(peak_megabytes)")")
    done
    echo "fleet: 10 clients for one virtual hour and for ten: ${seconds[0]} and ${seconds[1]} s of" \
        "CPU; ${megabytes[0]} and ${megabytes[1]} MB"
}

# crowd NAME CLIENTS ARGUMENT...
crowd() {
    jq -n --argjson clients "$2" '{name: "crowd", bots: {wanderer: 7, chatter: 2, idler: 1},
        simulation: {remote_step: "0.2s"},
        stages: [{name: "arriving", $clients, ramp: "\($clients / 4)s", hold: "10s", warm_up: true},
                 {name: "crowd", $clients, hold: "80s"}]}' >crowd.json
    run "$1" crowd.json "${@:3}"
}

in_lab() {
    crowd ace-300 300 --workers 1 "${plain[@]}"
    echo "fleet: 300 in one town on ACE, in one worker; $(standing)"
    echo "  each sees $(figure "avg(value) / 300" objects.players) others; cores:" \
        "$(against "$(cores process)" '<' "$(cores server)"), which is ACE's"

    local drawing ticks=() pings=()
    for drawing in false true; do
        crowd "ace-150-$drawing" 150 --set render.enabled=$drawing
        ticks+=("$(figure 'avg(value)' server.tick_ms)")
        pings+=("$(sql "SELECT printf('%.3g', p50_ms) FROM stage_latencies
                        WHERE operation = 'ping' AND stage = 'crowd'")")
        echo "fleet: 150 on ACE, drawing $drawing; $(standing)"
    done
    echo "  frames a second, each: $(figure "$rate / 150" render.frames)"
    echo "  ACE's mean tick: ${ticks[0]} ms, and with drawing $(against "${ticks[1]}" '<=' "$(within "${ticks[0]}")")"
    echo "  median ping: ${pings[0]} ms, and with drawing $(against "${pings[1]}" '<=' "$(within "${pings[0]}")")"
}

within() {
    calculate "$1 + ($1 > 4 ? $1 / 4 : 1)"
}

ace() {
    if [ -n "${ACE_DIR:-}" ]; then
        KEEP=$folder "$(dirname "$self")/../../scripts/portalstorm-lab" "$ACE_DIR" bash "$self" in_lab
    else
        echo "fleet: the runs on ACE are skipped, without ACE_DIR"
    fi
}

[ $# -gt 0 ] || set -- sizes workers hours one_worker thousands churn ace
for part in "$@"; do
    "$part"
done
