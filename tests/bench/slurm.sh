#!/usr/bin/env bash
# The shipped job array under a Slurm of its own, as four shards against one stand-in. It holds the
# merged run against every sample that the workers took. CLIENTS and DURATION change the run.
set -eu

for tool in slurmctld slurmd sbatch munged ip ss sqlite3; do
    command -v "$tool" >/dev/null || { echo "slurm: skipped, for want of $tool" && exit; }
done

# Slurm's daemons listen on every interface, so they get a network that has only loopback.
if [ "${1:-}" != --within ]; then
    unshare --net true 2>/dev/null || { echo "slurm: skipped; it takes root" && exit; }
    exec unshare --net bash "$0" --within
fi
ip link set lo up
ip address add 127.0.0.2/8 dev lo # or getaddrinfo takes it that there is no IPv4

readonly CLIENTS=${CLIENTS:-24} DURATION=${DURATION:-60s} ACCURACY=0.008
build=$(dirname "$(command -v portalstorm)")
folder=$(mktemp -d)
daemons=()

clean_up() {
    scancel --quiet --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$folder"
}

die() {
    echo "slurm: $*" >&2
    tail -n 20 "$folder"/*.log "$folder"/run/*.log >&2
    exit 1
}

# start NAME COMMAND...
start() {
    "${@:2}" >"$folder/$1.log" 2>&1 &
    daemons+=($!)
}

# await SECONDS COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || die "never came true: ${*:2}"
        sleep 1
    done
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%t)" = idle ]
}

queue_is_empty() {
    [ -z "$(squeue --noheader)" ]
}

start_slurm() {
    export SLURM_CONF=$folder/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=bench
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=node Default=YES
END
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    start munged munged --foreground --force --socket="$folder/munge.socket" \
        --key-file="$folder/munge.key" --pid-file="$folder/munge.pid" --seed-file="$folder/seed"
    await 30 test -S munge.socket
    start slurmctld slurmctld -D
    start slurmd slurmd -D -N node
    await 60 node_is_idle
    echo "$(sinfo --version), on the interfaces: $(ip -brief link | cut -d ' ' -f 1 | xargs)"
    ss --no-header -ltnp
}

sql() {
    sqlite3 run/merged.db "$1"
}

check_clients() {
    local seen
    seen=$(sql "SELECT count(*), count(DISTINCT client) FROM checkpoints
            WHERE name = 'objects.live' AND place = 'first';
        SELECT succeeded FROM latencies WHERE operation = 'login';
        SELECT max(value) FROM counters WHERE name = 'clients.in_world'" | xargs)
    [ "$seen" = "$CLIENTS|$CLIENTS $CLIENTS $CLIENTS" ] || die "not every client once: $seen"
    echo "each of $CLIENTS clients logged in once, and all were in the world together"
}

# By nearest rank. A histogram also rounds to the microsecond.
check_percentiles() {
    local operation count merged
    sql "SELECT operation, succeeded + failed, p50_ms, p95_ms, p99_ms, max_ms FROM latencies" |
        tr '|' ' ' >latencies
    [ -s latencies ] || die "nothing was timed"
    echo "pooled samples against merged histograms, in ms: p50, p95, p99, max"
    while read -r operation count merged; do
        sed -n "s/^$operation //p" samples | sort -g |
            awk -v name="$operation" -v count="$count" -v merged="$merged" -v part="$ACCURACY" '
                { ms[NR] = $1 }
                END {
                    split("50 95 99 100", percents)
                    split(merged, stored)
                    printf "%-16s %6d", name, NR
                    for (i = 1; i <= 4; i++) {
                        pooled = ms[int((percents[i] * NR + 99) / 100)]
                        printf "  %9.3f %9.3f", pooled, stored[i]
                        wrong += (stored[i] - pooled) ^ 2 > (part * pooled + 0.001) ^ 2
                    }
                    print ""
                    exit wrong || NR != count
                }' || die "$operation differs from its samples, of which the run has $count"
    done <latencies
}

trap clean_up EXIT
cd "$folder"
unset "${!PORTALSTORM_@}" "${!SLURM_@}" "${!SBATCH_@}"
MAKEFLAGS='' make -s -C "$build" tests/bench/tapped/portalstorm
ln -s "$build/data" .
cp "$build/tests/bench/tapped/portalstorm" .
export PATH=$folder:$PATH SAMPLES_FILE=$folder/samples XDG_STATE_HOME=$folder/home
export PORTALSTORM_OPERATOR=admin PORTALSTORM_OPERATOR_PASSWORD=sesame

start_slurm
start server portalstorm serve
echo '{"setup": [{"do": "checkpoint", "name": "first"}], "steps": [
    {"do": "travel", "route": "towns"}, {"do": "say", "text": "Hello"},
    {"do": "wait", "for": ["3s", "8s"]}]}' >tourist.json
echo '{"bots": {"tourist.json": 1}, "travel": "operator", "render": {"rate": 0.2},
    "routes": {"towns": ["42.1N, 33.6E", "28.746S, 59.254E"]},
    "thresholds": ["login.failed == 0", "teleport.failed == 0"]}' >tour.json
"$SOURCE_DIR/slurm/submit" --start-at '25 seconds' 4 run tour.json --server 127.0.0.1 \
    --clients "$CLIENTS" --duration "$DURATION"
await 3600 queue_is_empty
cat run/merge.log
[ -s run/report.html ] || die "the merge job left no report"
[ "$(sql "SELECT outcome FROM verdicts WHERE name = 'shards'")" = pass ] || die "shards failed"
check_clients
check_percentiles
