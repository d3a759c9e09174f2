# shellcheck shell=bash
# For tests of bots in Lua.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# lua_bot NAME SETUP STEPS: writes NAME.lua, whose setup begins on line 2 and its steps on the line
# after that; and once.json, in which one client runs player.lua.
lua_bot() {
    printf '%s\n' 'local bot = {}' "function bot.setup(me) $2 end" "function bot.steps(me) $3 end" \
        'return bot' >"$1.lua"
    echo '{"bots": "player", "clients": 1, "duration": "2m", "render": {"enabled": false}}' >once.json
}

# play_lua EXIT_CODE SETUP [FLAG...]: one client must get through that once in virtual time.
play_lua() {
    lua_bot player "$2 me:check('finished', true)" 'me:wait("1h")'
    expect_exit "$1" portalstorm run once.json --virtual-time --seed 1 "${@:3}"
    expect_equal "$(outcomes finished)" '1|0'
}

# expect_event KIND TEXT: the latest run has such an event.
expect_event() {
    sql "SELECT detail FROM events WHERE kind = '$1' AND run_id = (SELECT max(id) FROM runs)" >details
    expect_text details "$2"
}
