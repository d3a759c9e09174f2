#!/usr/bin/env bash
# run --live on the stand-in: what open pages cost, and what a real Prometheus makes of /metrics.
set -eu
folder=$(mktemp -d)
prometheus=''
trap '[ -z "$prometheus" ] || kill "$prometheus"; rm -rf "$folder"' EXIT
cd "$folder"
unset "${!PORTALSTORM_@}"
readonly SPAN=10 # seconds

# start_run SECONDS FLAG...: sets $run and $url, once everybody is in.
start_run() {
    portalstorm run demo --seed 1 --duration "$1s" --live 0 "${@:2}" >out 2>&1 &
    run=$!
    until url=$(grep -o 'http://.*' out); do sleep 0.1; done
    until [ "$(sql 'SELECT duration_seconds >= 10 FROM runs WHERE id = (SELECT max(id) FROM runs)')" = 1 ]; do
        sleep 1
    done
}

sql() {
    sqlite3 -cmd '.timeout 5000' portalstorm.db "$1" 2>/dev/null
}

# Of the supervisor and the workers, in nanoseconds. The oldest child is the stand-in.
cpu_time() {
    local process sum=0
    for process in "$run" $(pgrep -P "$run" | tail -n +2); do
        sum=$((sum + $(cut -d ' ' -f 1 "/proc/$process/schedstat")))
    done
    echo $sum
}

# Spans with and without the pages take turns, so that both meet the same machine.
cost() {
    local turns=4 without=0 with=0 before
    start_run $((15 + turns * (2 * SPAN + 2))) "$@"
    for _ in $(seq $turns); do
        before=$(cpu_time)
        sleep $SPAN
        without=$((without + $(cpu_time) - before))
        node "$SOURCE_DIR/tests/bench/open_pages.js" "$url" $((SPAN + 1)) >pages &
        sleep 1
        before=$(cpu_time)
        sleep $SPAN
        with=$((with + $(cpu_time) - before))
        wait $!
    done
    wait "$run" || true
    awk -v a=$without -v b=$with -v s=$((turns * SPAN)) -v flags="$*" 'BEGIN {
        printf "%s: %.1f%% of a core, and %.1f%% with the pages (%+.1f%%)\n",
            flags, a / s / 1e7, b / s / 1e7, 100 * (b / a - 1) }'
    echo "  in the last span: $(<pages)"
    grep ' generator:' out
}

scrape() {
    local port=$((20000 + RANDOM % 10000)) query
    start_run 25 --clients 10 --set render.enabled=false
    printf '%s\n' 'global: {scrape_interval: 1s}' \
        "scrape_configs: [{job_name: portalstorm, static_configs: [{targets: ['${url:7:-1}']}]}]" >prometheus.yml
    prometheus --config.file=prometheus.yml --storage.tsdb.path=data \
        --web.listen-address=127.0.0.1:$port 2>prometheus.log &
    prometheus=$!
    node -e 'fetch(process.argv[1]).then((r) => r.text()).then(console.log)' "${url}metrics" |
        promtool check metrics && echo "promtool check metrics: clean"
    wait "$run" || true
    echo "p95 in seconds, by Prometheus and by the database:"
    promtool query instant "http://127.0.0.1:$port" \
        'histogram_quantile(0.95, last_over_time(portalstorm_operation_duration_seconds_bucket[1m]))' |
        sed -E 's/.*operation="([^"]*)"} => ([^ ]*).*/\1 \2/' | while read -r operation seconds; do
        echo "  $operation $seconds $(sql "SELECT p95_ms / 1000 FROM latencies
            WHERE operation = '$operation' ORDER BY run_id DESC LIMIT 1")"
    done
    # shellcheck disable=SC2016 # the variables are Grafana's
    jq -r '.panels[].targets[].expr' "$SOURCE_DIR/docs/grafana.json" |
        sed 's/\$__rate_interval/1m/; s/\$instance\|\$operation/.*/g' | while read -r query; do
        promtool query range --start=$(($(date +%s) - 60)) --step=1s "http://127.0.0.1:$port" "$query" |
            grep -q @ || echo "  no data for the dashboard's $query"
    done
}

if command -v prometheus >/dev/null; then scrape; else echo "live.sh: prometheus is missing"; fi
cost --clients 24 --set render.rate=2
cost --clients 100 --set ramp=5s --set render.enabled=false
