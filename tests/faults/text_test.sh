#!/usr/bin/env bash
# Nothing that a server or a database says can command a terminal.
# shellcheck source=tests/faults/faults.sh
. "$SOURCE_DIR/tests/faults/faults.sh"

# ESC, BEL, CSI and OSC as C1 codes, the right-to-left override and isolate, and CSI as a bare byte.
readonly COMMANDS=$'\e[2J\a\xc2\x9b2J\xc2\x9d0;\xe2\x80\xae\xe2\x81\xa7\x9b2J'

# Adds all that the command prints to ./said.
hear() {
    "$@" >>said 2>&1 || [ $? -le 3 ]
}

hear_every_format() {
    for format in text html markdown json junit; do
        hear portalstorm "$@" --format "$format"
    done
}

expect_harmless() {
    iconv -f UTF-8 -t UTF-8 said >/dev/null
    ! LC_ALL=C grep -aP '[\x00-\x08\x0b-\x1f]|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]' \
        said >harmful || fail "$(cat -v harmful | cut -c 1-200 | head)"
}

a_servers_text_is_harmless_in_every_command() {
    echo '{"steps": [{"do": "pick_up", "target": {"kind": "lifestone"}}]}' >prober.json
    local scenario=(town-crowd --clients 1 --set bots=prober --set render.enabled=false)
    export PORTALSTORM_OPERATOR=boss PORTALSTORM_OPERATOR_PASSWORD=word
    hear "$FAULTS/hostile/portalstorm" run "${scenario[@]}" --virtual-time --duration 2m
    expect_sql "SELECT count(*) > 0 FROM events WHERE detail LIKE '%[2J%'"
    hear_every_format report

    PATH=$FAULTS/hostile:$PATH start_server --sessions 10
    hear portalstorm accounts create "${scenario[@]}" --server "$server"
    hear portalstorm check "${scenario[@]}" --server "$server"
    expect_text said '?[2J?]0;title?? ›2J Â›2J â€®" answers on both ports'
    expect_harmless
}

a_databases_text_is_harmless_in_every_command() {
    gzip -dc "$SOURCE_DIR/tests/stored/0.1.0/portalstorm.db.gz" >portalstorm.db
    local column
    for column in run.{scenario,label,testbed,planted_leak,server_kind,server_address,server_version} \
        run.{host,reason,binary_fingerprint} run_meta.{key,value} demand.text stage.name \
        {checkpoint,frame}.place {interval,latency}.operation event.{kind,detail} \
        verdict.{name,detail} figure.{name,unit}; do
        echo "UPDATE ${column%.*} SET ${column#*.} = coalesce(${column#*.}, '') || '$COMMANDS';"
    done | sqlite3 -bail portalstorm.db
    hear portalstorm runs
    hear portalstorm runs --format json
    hear_every_format report 1
    hear_every_format report 15
    hear_every_format compare 12 13
    hear_every_format trend "town-crowd$COMMANDS"
    hear portalstorm trend "town-crowe$COMMANDS"
    hear portalstorm report "sampel$COMMANDS"
    hear portalstorm prune --keep 0 --dry-run
    expect_text said 'did you mean "town-crowd?[2J'
    expect_text said 'STEADY  town-crowd?[2J'
    expect_harmless
}

run_tests a_servers_text_is_harmless_in_every_command a_databases_text_is_harmless_in_every_command
