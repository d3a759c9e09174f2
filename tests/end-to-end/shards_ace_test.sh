#!/usr/bin/env bash
# Shards on a real ACE.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

# in_lab COMMANDS [LAB OPTION]...
in_lab() {
    need_ace
    # shellcheck disable=SC2016 # for the inner shell
    LEAD_SECONDS=25 "$SOURCE_DIR/scripts/portalstorm-lab" --log ace.log "${@:2}" "$ACE_DIR" \
        bash -euc '. "$SOURCE_DIR/tests/support/shards.sh"; '"$1"
}

# A minute, since on a busy machine a new ACE can take most of one over its first logins.
tells_reach_an_operator_with_a_staff_character() {
    in_lab 'travel_in_shards 3 5 1m' --config Server.Accounts.OverrideCharacterPermissions=true
}

tells_reach_an_operator_with_a_plain_character() {
    in_lab 'travel_in_shards 3 5 1m' --config Server.Accounts.OverrideCharacterPermissions=false
}

as_many_players_are_ours_as_the_other_shards_have() {
    in_lab guard_in_shards
}

run_tests tells_reach_an_operator_with_a_staff_character \
    tells_reach_an_operator_with_a_plain_character as_many_players_are_ours_as_the_other_shards_have
