#!/usr/bin/env bash
# A night's soak in virtual time, and then how often client-leaks is wrong on whole runs.
# CLEAN_SEEDS and LEAKY_SEEDS shorten the second part.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset "${!PORTALSTORM_@}"

sql() {
    sqlite3 soak.db "$1"
}

# soak FLAG...: prints the verdict.
soak() {
    rm -f soak.db*
    portalstorm run portal-churn --virtual-time --db soak.db "$@" >/dev/null 2>&1 || true
    sql "SELECT outcome FROM verdicts WHERE name = 'client-leaks'"
}

# megabytes COUNTER HOUR: its mean over that hour.
megabytes() {
    sql "SELECT printf('%.1f', avg(value) / 1e6) FROM counters
         WHERE name = '$1' AND elapsed_seconds BETWEEN ($2 - 1) * 3600 AND $2 * 3600"
}

night() {
    local started=$SECONDS outcome
    outcome=$(soak --clients 10 --duration 8h --seed 1)
    echo "10 clients for 8 virtual hours: $((SECONDS - started)) s," \
        "$(sql "SELECT round(max(value)) FROM counters WHERE name = 'process.cpu_seconds'") s of CPU," \
        "client-leaks $outcome, database $(($(stat -c %s soak.db) / 1000000)) MB"
    for counter in process.rss_bytes process.heap_bytes memory.heap_bytes; do
        echo "  $counter: $(megabytes $counter 2) MB in the second hour, $(megabytes $counter 8) in the last"
    done
}

# seeds NAME COUNT FLAG...: odd seeds have one client, and even ones two to four.
seeds() {
    local name=$1 count=$2 seed
    shift 2
    echo "40-minute soaks, $name: $(for ((seed = 1; seed <= count; seed++)); do
        soak --seed "$seed" --clients $((seed % 2 ? 1 : 2 + seed % 3)) "$@"
    done | sort | uniq -c | xargs)"
}

[ $# -gt 0 ] || set -- night seeds
for part in "$@"; do
    if [ "$part" = night ]; then
        night
        continue
    fi
    seeds clean "${CLEAN_SEEDS:-100}"
    for leak in no-expiry append-only-meshes orphan-effects; do
        seeds "$leak" "${LEAKY_SEEDS:-20}" --plant-leak "$leak"
    done
done
