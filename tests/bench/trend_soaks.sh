#!/usr/bin/env bash
# trend on ten clean 40-minute virtual soaks, and then on an eleventh that leaks mesh space.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset "${!PORTALSTORM_@}"

soak() {
    portalstorm run "$SOURCE_DIR/scenarios/portal-churn.json" --virtual-time --clients 1 \
        --duration 40m "$@" >/dev/null 2>&1
}

# expect_trend CODE: prints what trend says before its table.
expect_trend() {
    local status=0
    portalstorm trend portal-churn >said || status=$?
    sed '/^Figures/,$d' said
    [ "$status" = "$1" ]
}

for seed in {1..10}; do
    soak --seed "$seed"
done
expect_trend 0
soak --seed 11 --plant-leak append-only-meshes || true
expect_trend 1
grep -q '^WORSE  mesh\.' said
