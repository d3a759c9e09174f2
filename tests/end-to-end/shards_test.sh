#!/usr/bin/env bash
# Shards on real UDP and the real clock, against one stand-in.
# shellcheck source=tests/support/shards.sh
. "$SOURCE_DIR/tests/support/shards.sh"

start_server_with_admin() {
    export PORTALSTORM_OPERATOR=admin PORTALSTORM_OPERATOR_PASSWORD=sesame
    # shellcheck disable=SC2119 # it takes flags, and needs none
    start_server
    export PORTALSTORM_SERVER=$server
}

every_client_plays_once_and_is_moved_by_the_one_operator() {
    start_server_with_admin
    travel_in_shards 3 5 6s
    expect_equal "$(sql "SELECT group_concat(clients, ' ') FROM shards")" '2 2 1'
    expect_exit 0 portalstorm runs --db shard-2.db
    expect_text stdout 'shard 2/3'

    expect_exit 3 portalstorm merge shard-1.db shard-3.db --db part.db
    expect_text stdout 'shard 2 of 3 is missing'
    expect_exit 2 portalstorm merge shard-1.db shard-2.db ./shard-1.db --db twice.db
    expect_text stderr 'shard 1 is there twice'
    [ ! -e twice.db ]
    expect_exit 2 portalstorm merge portalstorm.db --db again.db
    expect_text stderr 'holds no shard'
}

# Another account has taken the operator's name, and shard 3 has another secret.
the_operator_is_found_under_a_stand_by_name_and_only_with_the_secret() {
    start_server_with_admin
    echo '{"bots": "idler", "ramp": 0, "prepare": true}' >idle.json
    PORTALSTORM_OPERATOR=squatter start_shard 1/1 idle.json --clients 1 --duration 1s \
        --set prepare=false
    await_shards
    local run
    run=(idle.json --clients 3 --duration 8s --start-at "$(from_now 3)")
    start_shard 1/3 "${run[@]}"
    start_shard 2/3 "${run[@]}"
    PORTALSTORM_SECRET=another start_shard 3/3 "${run[@]}"
    await_shards
    expect_equal "$(sqlite3 shard-2.db 'SELECT status FROM runs')" finished
    expect_text shard-3.log 'has answered no tell'
}

a_shards_clients_keep_their_numbers() {
    play 0 '{"do": "checkpoint"}' --clients 8 --shard 2/3
    expect_text stdout '(only shard 2 of 3): 3 clients'
    expect_equal "$(sql 'SELECT DISTINCT client FROM checkpoints ORDER BY 1' | xargs)" '1 4 7'
}

as_many_players_are_ours_as_the_other_shards_have() {
    start_server_with_admin
    guard_in_shards
}

a_late_shard_joins_the_others_where_they_are() {
    echo '{"bots": "idler", "clients": 6, "ramp": "10s", "duration": "35s"}' >idle.json
    start_shard 1/2 idle.json --start-at "$(from_now -30)"
    await_shards
    expect_text shard-1.log 'so it joins the run in progress'
    merge_shards
    expect_text stdout 'shard 1 joined 3'
    expect_sql "SELECT duration_seconds BETWEEN 35 AND 50 FROM runs"
    expect_sql "SELECT succeeded = 3 AND max_ms < 10000 FROM latencies WHERE operation = 'login'"
}

a_start_or_a_shard_that_cannot_be_is_refused() {
    local shard
    for shard in 0/4 5/4 2 1/0 1/257 a/b 1/2x; do
        expect_exit 2 portalstorm run demo --shard "$shard"
        expect_text stderr '--shard takes I/N'
    done
    expect_exit 2 portalstorm run demo --shard 1/4 --clients 3
    expect_text stderr 'too few for 4 shards'
    expect_exit 2 portalstorm run capacity --shard 1/2
    expect_text stderr 'search on one machine'
    expect_exit 2 portalstorm run demo --start-at tomorrow
    expect_text stderr '--start-at takes a date and time'
    expect_exit 2 portalstorm run demo --shard 1/2 --start-at 2001-02-03T04:05:06Z
    expect_text stderr 'nothing to join'
    expect_exit 2 portalstorm run demo --virtual-time --start-at "$(from_now 60)"
    expect_text stderr 'leave out --start-at'
    [ ! -e portalstorm.db ]
}

run_tests every_client_plays_once_and_is_moved_by_the_one_operator \
    the_operator_is_found_under_a_stand_by_name_and_only_with_the_secret \
    a_shards_clients_keep_their_numbers as_many_players_are_ours_as_the_other_shards_have \
    a_late_shard_joins_the_others_where_they_are a_start_or_a_shard_that_cannot_be_is_refused
