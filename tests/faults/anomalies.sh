# shellcheck shell=bash
# For scripts that plant anomalies with planted_anomalies.c.

# shellcheck disable=SC2034 # the caller's
planter=$(dirname "$(command -v portalstorm)")/tests/faults/anomalies/portalstorm

# The third takes no apple, since a client needs no removal of what it has taken itself.
# shellcheck disable=SC2034 # the caller's
readonly EVERY_FAULT='none create delete arrival item stack'

# write_planting CLIENTS DURATION: planting.json. Its bots go round the ring together. At each place
# they take an apple, which is a removal for the others, stand, and log in again. They stay for
# long enough that a fault outlasts the delays that the checker allows a server.
write_planting() {
    cat >visitor.lua <<'LUA'
local LAP = 75
local function wait_until(me, second)
    me:wait(((second - me.time) % LAP) .. "s")
end
return {
    setup = function(me)
        me:wait("12s")
    end,
    steps = function(me)
        wait_until(me, 25)
        me:portal("Ring Portal*")
        wait_until(me, 37 + me.number % 8)
        if me.number % 6 ~= 3 and (#me:pack("Apple") == 0 or me.number == 1) then
            me:pick_up("Apple", { may_fail = true })
        end
        wait_until(me, 73)
        me:log_off()
        me:log_in()
    end,
}
LUA
    printf '{"bots": "visitor", "clients": %s, "duration": "%s", "render": {"enabled": false},
             "require": ["world-consistent"]}' \
        "$1" "$2" >planting.json
}

# Prints "KIND|PLANTED|FOUND" for each kind in the file "planted", against the latest run.
score_plantings() {
    sqlite3 portalstorm.db 'CREATE TEMP TABLE planted (kind, client INTEGER, guid TEXT)' \
        '.separator " "' '.import planted planted' '.separator |' \
        "SELECT kind, count(*), sum(min(1, (
             SELECT count(*) FROM events e
             WHERE run_id = (SELECT max(id) FROM runs) AND e.kind = planted.kind
               AND e.client = planted.client
               AND (guid = '00000000' OR instr(detail, '0x' || guid)))))
         FROM planted GROUP BY kind ORDER BY kind"
}

# Prints the latest run's failures of sight and items that are of no planted object.
unplanted_anomalies() {
    sqlite3 portalstorm.db "SELECT kind, client, detail FROM events
        WHERE run_id = (SELECT max(id) FROM runs) AND failure
          AND kind IN ('invisible', 'ghost', 'item-lost', 'item-duplicated')" |
        grep -vFf <(awk '{ print "0x" $3 }' planted | grep -v 0x00000000; echo none-such) || true
}
