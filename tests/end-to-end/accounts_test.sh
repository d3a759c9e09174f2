#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

list_shows_passwords_only_when_asked() {
    expect_exit 0 portalstorm accounts list demo --clients 3 --console
    local account password
    read -r _ account password _ <stdout
    expect_equal "${#password}" 32
    expect_exit 0 portalstorm accounts list demo --clients 3
    expect_equal "$(wc -l <stdout)" 3
    expect_text stdout "$account"$'\t'"Storm "
    if grep -q "$password" stdout; then fail "the list has a password"; fi
}

another_secret_names_other_accounts() {
    local first
    first=$(PORTALSTORM_SECRET=one portalstorm accounts list demo)
    expect_equal "$(PORTALSTORM_SECRET=one portalstorm accounts list demo)" "$first"
    [ "$(PORTALSTORM_SECRET=two portalstorm accounts list demo)" != "$first" ]
}

list_follows_a_file_of_accounts() {
    (umask 077 && printf 'alice first-secret\nbob second-secret\n' >mine)
    expect_exit 0 portalstorm accounts list demo --clients 2 --set accounts.file="$PWD/mine"
    expect_equal "$(cut -f1 stdout | xargs)" "alice bob"
    expect_exit 2 portalstorm accounts list demo --clients 2 --set accounts.file="$PWD/mine" --console
}

refuses_bad_usage() {
    expect_exit 2 portalstorm accounts remove demo
    expect_text stderr "list, create or cleanup"
    expect_exit 2 portalstorm accounts create demo
    expect_text stderr "needs --server"
    expect_exit 2 portalstorm accounts create demo --console
}

without_automatic_accounts() {
    local few=(town-crowd --clients 3)
    expect_exit 3 portalstorm check "${few[@]}"
    expect_text stdout "accounts create"
    expect_exit 3 env -u PORTALSTORM_OPERATOR portalstorm accounts create "${few[@]}"
    expect_text stderr "accounts list --console"
    expect_exit 0 portalstorm accounts create "${few[@]}"
    expect_text stdout "accounts ready: 3; characters created: 3"
    expect_exit 0 portalstorm check "${few[@]}"
    expect_exit 0 portalstorm accounts cleanup town-crowd --clients 8
    expect_text stdout "characters deleted: 4; others left alone: 0"
    grep -q "the accounts storm-.*-0 to storm-.*-2," stdout || fail "$(cat stdout)"
    expect_exit 0 portalstorm accounts cleanup "${few[@]}"
    expect_text stdout "characters deleted: 0;"
}

serves_an_ace_that_makes_no_accounts() {
    need_ace
    export -f without_automatic_accounts expect_exit expect_text fail
    "$SOURCE_DIR/scripts/portalstorm-lab" --log ace.log \
        --config Server.Accounts.AllowAutoAccountCreation=false \
        "$ACE_DIR" bash -euc without_automatic_accounts
}

run_tests list_shows_passwords_only_when_asked another_secret_names_other_accounts \
    list_follows_a_file_of_accounts refuses_bad_usage serves_an_ace_that_makes_no_accounts
