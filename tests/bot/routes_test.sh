#!/usr/bin/env bash
# Players' routes: their files, and bots that follow them on the stand-in and on ACE.
# shellcheck source=tests/support/scripts.sh
. "$SOURCE_DIR/tests/support/scripts.sh"

# at LANDBLOCK X Y Z: that point in units of the map.
at() {
    awk -v east=$((0x${1:0:2})) -v north=$((0x${1:2:2})) -v x="$2" -v y="$3" -v z="$4" 'BEGIN {
        printf "%.12f %.12f %.12f", (east * 192 + x) / 240 - 101.95,
            (north * 192 + y) / 240 - 101.95, z / 240 }'
}

town() { at A9B4 "$1" "$2" 94; }
post() { at B070 "$1" "$2" 94; }
vault() { at 01D9 "$1" "$2" "${3:-0}"; }

# nav FILE ORDER NODE...: as Virindi Tank saves it. A node is its kind, its point, and further
# fields after bars.
nav() {
    local node kind east north up more
    {
        printf '%s\n' 'uTank2 NAV 1.2' "$2" $(($# - 2))
        for node in "${@:3}"; do
            read -r kind east north up <<<"${node%%|*}"
            printf '%s\n' "$kind" "$east" "$north" "$up" 0
            more=${node#*|}
            [ "$more" = "$node" ] || tr '|' '\n' <<<"$more"
        done
    } | sed 's/$/\r/' >"$1"
}

# af FILE TAG ORDER NODE...: adds a route to the file.
af() {
    {
        printf 'NAV: %s %s ~~ {\n' "$2" "$3"
        printf '\t%s\n' "${@:4}"
        echo '~~ }'
    } >>"$1"
}

# check_route EXIT_CODE NAME
check_route() {
    echo "{\"steps\": [{\"do\": \"follow_route\", \"file\": \"$2\"}]}" >follower.json
    echo '{"bots": "follower", "clients": 1, "duration": "1s", "render": {"enabled": false}}' >follow.json
    expect_exit "$1" portalstorm check follow.json
}

# near NAME PLACE: Lua that counts whether the bot is there.
near() {
    echo "me:check('$1', me:distance_to('$2') < 2)"
}

each_order_has_its_own_lap() {
    local points=("0 $(town 97 100)" "0 $(town 97 115)" "0 $(town 97 130)")
    nav circle.nav 1 "${points[@]}"
    nav line.nav 2 "${points[@]}"
    nav once.nav 4 "${points[@]}"
    play_lua 0 "me:follow_route('once.nav') $(near once '0xA9B40026 [97 130 94]')
        me:follow_route('circle.nav') $(near circular '0xA9B40025 [97 115 94]')
        me:go('0xA9B40025 [97 97 94]')
        me:follow_route('line.nav') $(near linear '0xA9B40025 [97 115 94]')
        me:follow_route('line.nav', {['for'] = '2.5s'})
        me:check('early', me:distance_to('0xA9B40025 [97 100 94]') < 12)"
    expect_equal "$(outcomes once) $(outcomes circular) $(outcomes linear) $(outcomes early)" \
        '1|0 1|0 1|0 1|0'
}

a_route_goes_through_portals_and_doors_and_pauses_and_talks() {
    mkdir routes
    echo 'STATE: {Default} ~~ {' >routes/quest.af
    af routes/quest.af broken once 'pnt 1 2'
    af routes/quest.af vault once "cht 0 0 0 {Off to the {{vault}} ~~ now} ~~ a comment" \
        "ptl 0 0 0 $(town 108.5 89) 14 {Dungeon Portal}" "pau 0 0 0 4000" "pnt $(vault 26 -36)" \
        "chk $(vault 42.5 -20 3)" "pnt $(vault 57.5 -32.5 -3)" "pnt $(vault 84 -27.5 -3)" \
        "pnt $(town 97 103)" "jmp $(town 97 103) 90 {False} 600.00003"
    play_lua 0 "me:follow_route(me.parameters.way)
        me:check('leapt', me:distance_to('0xA9B40025 [104 103 94]') < 4)" \
        --set 'parameters.way=quest.af#vault' --trace 1
    expect_equal "$(outcomes teleport) $(outcomes chat) $(outcomes leapt)" '2|0 1|0 1|0'
    cat stdout stderr >said
    expect_text said 'say "Off to the {vault} ~~ now"'
    expect_text said 'quest.af:8 (wait): begins'
}

a_route_can_follow_a_player() {
    printf 'uTank2 NAV 1.2\n3\nAnn\n1342177281\n' >ann.nav
    play_lua 0 "pcall(me.follow_route, me, 'ann.nav', {may_fail = true})" --set thresholds=null
    expect_event no-target 'ann.nav:2 (follow): nothing named "Ann" is in sight'
}

a_bot_that_is_elsewhere_fails_and_names_the_waypoint() {
    nav far.nav 1 "0 $(vault 26 -70)"
    play_lua 0 "pcall(me.follow_route, me, 'far.nav', {may_fail = true})" --set thresholds=null
    expect_event wrong-place 'waypoint 1 of far.nav (line 4) is 33 km away'
}

check_names_each_waypoint_that_is_passed_over() {
    nav plugin.nav 1 "0 $(town 97 100)" "4 0 0 0|/vt opt set enablecombat true" "4 0 0 0|/e waves" \
        "9 $(town 97 100)|90|True|500.00004"
    check_route 0 plugin.nav
    expect_text stderr 'plugin.nav:9: bots pass over waypoint 2, "/vt opt set enablecombat true"'
    expect_text stderr 'plugin.nav:21: bots pass over waypoint 4: bots jump only forward'
    expect_text stdout 'plugin.nav: circular, 4 waypoints, from 42.467N, 33.654E'
    expect_text stdout 'passed over: lines 9, 21'
}

refuses() {
    check_route 2 "$1"
    expect_text stderr "$2"
}

a_wrong_file_is_refused_with_its_line_and_the_cure() {
    nav good.nav 1 "0 $(town 97 100)" "0 $(town 97 110)"
    head -n 11 good.nav >short.nav
    sed '3s/2/1/' good.nav >long.nav
    sed '5s/.*/east/' good.nav >word.nav
    sed '5s/.*/1e30/' good.nav >far.nav
    sed '3s/2/99999/' good.nav >huge.nav
    nav empty.nav 1
    af two.af first once 'pnt 1 2 0'
    af two.af second once 'cht 1 2 0 {open'
    refuses short.nav 'short.nav: line 12: the file ends too soon'
    refuses long.nav 'long.nav: line 9: there is more after the 1 waypoints'
    refuses word.nav 'word.nav: line 5: expected a number, and found "east"'
    refuses far.nav 'far.nav:4: waypoint 1 is off the map'
    refuses huge.nav 'must be from 0 to 20000'
    refuses empty.nav 'the route has no waypoints'
    refuses two.af "add one of these to the file's name: #first, #second"
    refuses two.af#second 'two.af: line 5: a text lacks its closing brace'
    refuses absent.nav 'there is no route "absent.nav"'
}

fingerprint_of() {
    play 0 '{"do": "follow_route", "file": "walk.nav"}' --duration 1s --set thresholds=null >&2
    sql "SELECT scenario_fingerprint FROM runs ORDER BY id DESC LIMIT 1"
}

a_route_is_stored_and_only_its_meaning_is_fingerprinted() {
    local saved
    nav walk.nav 1 "0 $(town 97 98)" "4 0 0 0|@passwd old hunter2"
    cp walk.nav original
    saved=$(fingerprint_of)
    expect_sql "SELECT json_array_length(json, '$.route_files.\"walk.nav\".waypoints') = 2
        AND json NOT LIKE '%hunter2%' FROM scenarios"
    tr -d '\r' <original | sed '2,$s/\./,/; s/$/ /' | iconv -t UTF-16 >walk.nav
    expect_equal "$(fingerprint_of)" "$saved"
    sed '2s/1/2/' original >walk.nav
    [ "$(fingerprint_of)" != "$saved" ] || fail "another order has the same fingerprint"
}

# walker NAME START ROUTE END [FIRST]: a bot that the operator brings to a route, and that checks its end.
walker() {
    lua_bot "$1" "me:travel('$2') ${5:-} me:follow_route('$3') $(near "$1" "$4")" 'me:wait("1h")'
    bots+="\"$1\": 1, "
}

write_ten_routes() {
    local town='0xA9B40025 [97 97 94]' post='0xB0700025 [97 97 94]' hall='0x01D90100 [26 -77 0]'
    nav square.nav 1 "0 $(town 97 98)" "3 0 0 0|1500" "0 $(town 97 120)" "4 0 0 0|Round we go" \
        "0 $(town 120 97)"
    walker square "$town" square.nav '0xA9B4002D [120 97 94]'
    nav inn.nav 4 "0 $(town 97 115)" "0 $(town 90 126)" "0 $(town 83 130)"
    walker inn "$town" inn.nav '0xA9B4001E [83 130 94]'
    nav depths.nav 4 "0 $(vault 26 -36)" "8 $(vault 42.5 -20 3)" "0 $(vault 57.5 -32.5 -3)" \
        "6 0 0 0|Surface Portal|14|True|$(vault 84 -27.5 -3 | tr ' ' '|')" "0 $(town 97 105)"
    walker depths "$hall" depths.nav '0xA9B40025 [97 105 94]'
    nav patrol.nav 2 "0 $(vault 26 -75)" "0 $(vault 26 -50)" "0 $(vault 26 -36)"
    walker patrol "$hall" patrol.nav '0x01D90102 [26 -50 0]'
    af meta.af hall circular "pnt $(vault 26 -76)" "pnt $(vault 20 -66)" "pnt $(vault 34 -68)"
    walker hall "$hall" meta.af#hall '0x01D90100 [34 -68 0]'
    af meta.af shuttle circular "pnt $(town 100 95)" "ptl 0 0 0 $(town 108.5 89) 14 {Dungeon Portal}" \
        "pnt $(vault 26 -70)" "pnt $(vault 37.5 -85)" "pnt $(town 97 90)"
    walker shuttle "$town" meta.af#shuttle '0xA9B40024 [97 90 94]'
    nav errands.nav 4 "7 0 0 0|Trapper|37|True|$(post 92 103 | tr ' ' '|')" \
        "5 0 0 0|2064056323|Quartermaster" "0 $(post 97 110)"
    walker errands "$post" errands.nav '0xB0700025 [97 110 94]'
    nav tie.nav 4 "0 $(post 97 105)" "4 0 0 0|/ls" "0 $(town 97 110)"
    walker home "$post" tie.nav '0xA9B40025 [97 110 94]'
    af leap.af leap once "pnt $(post 110 97)" "jmp $(post 110 97) 90 {True} 500" "pnt $(post 125 97)"
    walker leap "$post" leap.af '0xB070002D [125 97 94]'
    af magic.af magic once "tlk 0 0 0 $(post 89.5 94) 37 {Wayfinder}" "pau 0 0 0 2000" \
        "ptl 0 0 0 $(post 108.5 89) 14 {Town Portal}" "rcl 0 0 0 {Trading Post Recall}" \
        "pnt $(post 97 108)"
    walker magic "$post" magic.af '0xB0700025 [97 108 94]' \
        "me:buy('Foci of Artifice', {target = 'Quartermaster'})"
}

ten_routes_are_walked_on_ace() {
    local bots='' name
    need_ace
    write_ten_routes
    echo "{\"clients\": 10, \"ramp\": \"5s\", \"duration\": \"150s\", \"travel\": \"operator\",
        \"prepare\": true, \"render\": {\"enabled\": false}, \"bots\": {${bots%, }},
        \"characters\": {\"magic\": \"mage\"}}" >ten.json
    "$SOURCE_DIR/scripts/portalstorm-lab" --log ace.log "$ACE_DIR" portalstorm run ten.json >stdout || true
    cat stdout
    sql "SELECT kind, detail FROM events"
    for name in square inn depths patrol hall shuttle errands home leap magic; do
        expect_equal "$name $(outcomes "$name")" "$name 1|0"
    done
    expect_equal "$(outcomes recall) $(outcomes jump)" '1|0 1|0'
}

run_tests each_order_has_its_own_lap a_route_goes_through_portals_and_doors_and_pauses_and_talks \
    a_route_can_follow_a_player a_bot_that_is_elsewhere_fails_and_names_the_waypoint \
    check_names_each_waypoint_that_is_passed_over a_wrong_file_is_refused_with_its_line_and_the_cure \
    a_route_is_stored_and_only_its_meaning_is_fingerprinted ten_routes_are_walked_on_ace
