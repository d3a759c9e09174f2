#!/usr/bin/env bash
# Passwords and the secret go to the server, and nowhere else.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

readonly SMALL=(town-crowd --clients 2 --duration 4s --set render.enabled=false)

# expect_no_secret FILE...: of those that ./secrets lists.
expect_no_secret() {
    ! grep -aFf secrets "$@" >found || fail "$(cat -v found | cut -c 1-200)"
}

command_lines() {
    ps -ww -o args= -p "$1" --ppid "$1"
}

no_secret_is_stored_printed_or_listed_among_processes() {
    export PORTALSTORM_OPERATOR=boss PORTALSTORM_OPERATOR_PASSWORD=staff-word
    portalstorm accounts list "${SMALL[@]}" --console | cut -d ' ' -f 3 >secrets
    { cat state/portalstorm/secret && echo staff-word; } >>secrets
    expect_equal "$(grep -c '^.\{10,\}$' secrets) $(stat -c %a state/portalstorm/secret)" '4 600'

    start_server --sessions 10
    portalstorm run "${SMALL[@]}" --server "$server" >run.out 2>&1 &
    local run=$!
    await in_world 2
    { command_lines "$run" && command_lines "$server_process"; } >processes
    expect_equal "$(grep -c '^portalstorm ' processes)" 3
    cp portalstorm.db-wal log-of-the-database
    wait "$run" || true
    expect_equal "$(outcomes login)" '2|0'
    {
        portalstorm accounts list "${SMALL[@]}"
        portalstorm check "${SMALL[@]}"
        portalstorm runs --format json
        for format in text html markdown json junit; do
            portalstorm report --format "$format" || true
        done
    } >printed 2>&1
    expect_no_secret processes printed run.out server.out portalstorm.db log-of-the-database
}

a_refusal_never_quotes_a_password() {
    echo hunter >secrets
    umask 077
    for lines in 'one hunteré' 'one:hunter' 'one hunter\none hunter' 'one hunter'; do
        printf '%b\n' "$lines" >accounts
        expect_exit 2 portalstorm run "${SMALL[@]}" --set accounts.file=accounts
        expect_text stderr accounts
        expect_no_secret stdout stderr
    done
    start_server --sessions 10
    PORTALSTORM_OPERATOR=boss PORTALSTORM_OPERATOR_PASSWORD=hunteré \
        expect_exit 2 portalstorm run "${SMALL[@]}" --server "$server"
    expect_no_secret stdout stderr
}

run_tests no_secret_is_stored_printed_or_listed_among_processes a_refusal_never_quotes_a_password
