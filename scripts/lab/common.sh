# shellcheck shell=bash
# What every part of the lab uses: messages, secrets and child processes.

say() {
    local text="$*"
    printf '%s: %s\n' "$PROGRAM" "${text//[[:cntrl:]]/?}" >&2
}

# die CODE MESSAGE
die() {
    say "${@:2}"
    exit "$1"
}

# die_showing CODE FILE MESSAGE: the end of the file says why.
die_showing() {
    tail -n 8 -- "$2" | cut -c 1-300 | LC_ALL=C tr -c '\n\t -~' '?' | sed 's/^/    /' >&2
    die "$1" "${@:3}"
}

is_running() {
    [ -n "$1" ] && kill -0 "$1" 2>/dev/null
}

random_secret() {
    od -An -N16 -tx1 /dev/urandom | tr -d ' \n'
}

# Any text as an SQL value. Hexadecimal needs no escaping.
sql_text() {
    printf "CONVERT(X'%s' USING utf8mb4)" "$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')"
}

# start_service COMMAND...: in a session of its own, out of Ctrl-C's reach, and dying with the lab.
start_service() {
    setsid setpriv --pdeathsig KILL -- "$@" </dev/null &
}

stop_service() {
    [ -n "$1" ] || return 0
    {
        kill -KILL "$1"
        wait "$1"
    } 2>/dev/null || true
}
