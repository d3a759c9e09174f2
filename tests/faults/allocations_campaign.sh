#!/usr/bin/env bash
# Each allocation failed in turn: in a small run, in deriving passwords, and in a report.
# shellcheck source=tests/faults/allocations.sh
. "$SOURCE_DIR/tests/faults/allocations.sh"

# sweep_process PROCESS ARGUMENT...
sweep_process() {
    sweep LIBRARY "$1" 1 "${@:2}"
    sweep OWN "$1" 211 "${@:2}"
}

allocations() {
    sweep_every_own "${SMALL_RUN[@]}"
    sweep_process 0 "${SMALL_RUN[@]}"
    sweep_process 1 "${SMALL_RUN[@]}"
    sweep LIBRARY 1 701 "${SMALL_RUN[@]}" --set render.enabled=true # Mesa makes 60,000
    PORTALSTORM_SECRET=word sweep_process 0 accounts list demo --console
    gzip -dc "$SOURCE_DIR/tests/stored/0.1.0/portalstorm.db.gz" >stored.db
    for format in json html; do
        sweep_process 0 report sample --db stored.db --format $format
    done
}

campaign allocations
