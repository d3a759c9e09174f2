#!/usr/bin/env bash
# A hundred kills at random moments, and a power cut at each write. SEED changes the moments.
# shellcheck source=tests/faults/kills.sh
. "$SOURCE_DIR/tests/faults/kills.sh"

kills() {
    local victims=(supervisor power worker supervisor power stand-in) round begun=0
    RANDOM=${SEED:-1}
    for ((round = 0; round < 100; round++)); do
        kill_at_random "${victims[round % ${#victims[@]}]}" 4000
        begun=$((begun + $(sql 'SELECT count(*) FROM runs') - STORED_RUNS))
    done
    echo "$round kills, $begun of them after the run had begun: each database is sound and reports"
    cut_power_at_writes 1
}

campaign kills
