#!/usr/bin/env bash
# The checker's findings in many quick teleports on the public world. Run it as the command of a lab
# with --world-sql, and any --property. CLIENTS (176) go to and fro, each between one of eight towns
# and its dungeon, for DURATION (8m). Further arguments go to the run.
set -eu
[ -n "${PORTALSTORM_GAZETTEER:-}" ] || { echo "hunt.sh: skipped outside a lab with --world-sql" && exit; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
database=${DATABASE:-$folder/hunt.db}

cat >"$folder/shuttler.lua" <<'LUA'
local at_town = false
return { steps = function(me)
    at_town = not at_town
    me:travel(me:stops(at_town and "towns" or "dungeons")[me.number % 8 + 1])
    me:wait(math.random() < 0.5 and { "1s", "6s" } or { "10s", "35s" })
end }
LUA
jq -n --argjson clients "${CLIENTS:-176}" --arg duration "${DURATION:-8m}" '{
    $clients, $duration, ramp: "40s", travel: "operator", prepare: true, bots: "shuttler",
    render: {enabled: false}, simulation: {remote_step: "0.2s"}, require: ["world-consistent"],
    routes: {
        towns: ["Holtburg", "Shoushi", "Yaraq", "Arwic", "Cragstone", "Zaikhal", "Rithwic", "Eastham"]
            | map("@telepoi " + .),
        dungeons: ["Holtburg Redoubt", "Cave of Alabree", "Drudge Hideout", "Shreth Hive",
            "Braid Mansion Ruin", "01F7", "01F6", "01E9"] | map("@teledungeon " + .)}}' >"$folder/hunt.json"

portalstorm run "$folder/hunt.json" --db "$database" "$@" || true
sqlite3 -header -column "$database" "SELECT teleports, kind, cause, known, sum(count) AS count,
        sum(incidents) AS incidents
    FROM world_checks LEFT JOIN anomalies USING (run_id) WHERE run_id = (SELECT max(id) FROM runs)
    GROUP BY kind, cause, known"
