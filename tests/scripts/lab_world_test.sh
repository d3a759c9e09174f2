#!/usr/bin/env bash
# portalstorm-lab's loading and cache: a real MariaDB, a small world of our own, and no ACE.
# shellcheck disable=SC2016 # the commands' own shells expand their variables
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/support/lab.sh
. "$SOURCE_DIR/tests/support/lab.sh"

readonly SCHEMA=$SOURCE_DIR/tests/scripts/world_schema.sql WORLDS=cache/portalstorm/worlds

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# A statement that leaves a trace of when it was loaded.
trace() {
    printf "INSERT INTO trace (name) VALUES ('%s');" "$1"
}

# Makes a source large enough to be kept.
pad() {
    yes -- "-- $(printf %0100d 0)" | head -n "${2:-10000}" >>"$1"
}

# As much of an ACE checkout as the lab reads, and a base and patches in the public world's layout.
set_up() {
    PATH=$PATH:/usr/sbin command -v mariadbd >/dev/null || skip "MariaDB is missing"
    install_lab
    local build=ace/Source/ACE.Server/bin/Release scripts
    scripts=$build/DatabaseSetupScripts/Base
    put $build/ACE.Server.runtimeconfig.json '{}'
    put $build/ACE.Server.dll ''
    put $build/Config.js.example '{"MySql": {"World": {}}}'
    put $scripts/AuthenticationBase.sql 'CREATE DATABASE ace_auth; CREATE TABLE ace_auth.account' \
        '(accountName TEXT, accessLevel INT, passwordSalt TEXT, passwordHash TEXT);'
    put $scripts/ShardBase.sql 'CREATE DATABASE ace_shard;'
    cp "$SCHEMA" $scripts/WorldBase.sql
    put bin/dotnet '#!/bin/sh' 'echo World is now open' 'exec sleep 120'
    put bin/sql '#!/bin/sh' 'cd -P "/proc/$PORTALSTORM_SERVER_PID/cwd/../database" || exit' \
        'exec mariadb --no-defaults --socket=./socket --user=root --default-character-set=utf8mb4 \
            -BNe "$1" ace_world'
    chmod +x bin/dotnet bin/sql

    portalstorm world own >/dev/null
    put base/Database/2-BaseUpdates/trace.sql \
        'CREATE TABLE trace (id SERIAL, name TEXT CHARSET utf8mb4, load_id UUID DEFAULT UUID());'
    put 'base/Database/3-Core/1 Regions/SQL/a.sql' "$(trace regions)"
    put 'base/Database/3-Core/9 Weenies/SQL/b.sql' "$(trace weenies)"
    put 'patches/Database/Patches/Z Misc/a.sql' "$(trace misc)"
    mkdir base/Database/1-Base
    cp "$SCHEMA" base/Database/1-Base/WorldBase.sql
    cp own/world.sql 'base/Database/3-Core/9 Weenies/SQL/a.sql'
    pad 'patches/Database/Patches/Z Misc/a.sql'
}

# lab SOURCE... -- COMMAND...
lab() {
    local options=()
    while [ "$1" != -- ]; do
        options+=(--world-sql "$1")
        shift
    done
    portalstorm-lab --log "ace.$BASHPID.log" --dat-dir own "${options[@]}" ace "${@:2}"
}

# loads SOURCE...: leaves in ./stdout a line for each trace, with an id that is new for each load.
loads() {
    expect_exit 0 lab "$@" -- sql 'SELECT name, load_id FROM trace ORDER BY id'
}

traces() {
    cut -f 1 stdout | paste -sd ' '
}

entries() {
    find $WORLDS -mindepth 1 -maxdepth 1 -type d | wc -l
}

sources_load_in_order_and_only_what_changed_loads_again() {
    set_up
    put 'patches/Database/Patches/zz-Cleanup/a.sql' "$(trace cleanup)"
    put 'patches/Database/Patches/9 Weenies/a.sql' "$(trace patch)"
    put 'patches/Database/Patches/9 Weenies/a.es' 'no SQL'
    put "mine/a'; \"b.SQL" $'\xEF\xBB\xBF'"$(trace Zoë)"$'\r' '-- no line end'
    put mine/B/c.sql "INSERT INTO trace (name) VALUES ('unended')"
    put mine/.hidden.sql 'no SQL'
    trace gzip | gzip >one.sql.gz
    trace zip >two.sql
    zip -qm 'two[1].sql.zip' two.sql
    loads base patches mine one.sql.gz 'two[1].sql.zip'
    expect_equal "$(traces)" 'weenies regions patch misc Zoë unended gzip zip'
    expect_equal "$(entries)" 2
    head -n 4 stdout >first

    # A run changes only its own copy, and a checkout can move.
    find cache -type f -exec cksum {} + >kept
    mv base moved
    expect_exit 0 lab moved patches -- sql 'SELECT name, load_id FROM trace; DELETE FROM trace'
    diff first stdout
    find cache -type f -exec cksum {} + | diff kept -

    # Of the same size and age, so that only the content tells.
    touch -r 'patches/Database/Patches/9 Weenies/a.sql' age
    put 'patches/Database/Patches/9 Weenies/a.sql' "$(trace PATCH)"
    touch -r age 'patches/Database/Patches/9 Weenies/a.sql'
    mkdir $WORLDS/{old,older}
    touch -d '1 day ago' $WORLDS/old/checksums
    touch -d '2 days ago' $WORLDS/older/checksums
    loads moved patches
    expect_equal "$(traces)" 'weenies regions PATCH misc'
    expect_equal "$(head -n 2 stdout)" "$(head -n 2 first)"
    expect_equal "$(entries) $(cd $WORLDS && echo old*)" '4 old'
    nothing_is_left
}

a_file_that_does_not_load_is_named_and_nothing_of_it_is_kept() {
    set_up
    put 'patches/Database/Patches/9 Weenies/a.sql' "$(trace fine)" '' ''
    put 'patches/Database/Patches/9 Weenies/b.sql' "$(trace fine)" '' $'DELETE FROM `no\e[2Jsuch`;'
    expect_exit 2 lab base patches -- true
    expect_text stderr "patches/Database/Patches/9 Weenies/b.sql, line 3: ERROR 1146"
    expect_text stderr "[2Jsuch' doesn't exist"
    ! grep -q $'\e' stderr || fail "it printed an escape code"

    put mine/a.sql '/* never closed'
    put mine/b.sql "$(trace lost) /* closed */" "$(trace found)"
    expect_exit 2 lab base mine -- true
    expect_text stderr "mine/a.sql: it ends inside a quote, a comment"

    put other.sql 'CREATE DATABASE my_world; USE my_world; CREATE TABLE weenie (id INT);'
    expect_exit 2 lab base other.sql -- true
    expect_text stderr 'other.sql fills the database "my_world"'

    gzip <own/world.sql | head -c 2000 >cut.sql.gz
    expect_exit 2 lab base cut.sql.gz -- true
    expect_text stderr "cannot unpack cut.sql.gz"
    expect_equal "$(entries)" 1
    nothing_is_left
}

sources_that_make_no_world_are_refused_at_once() {
    set_up
    mkdir empty packed
    touch packed/a.sql.gz
    local sources text
    while IFS='|' read -r sources text; do
        # shellcheck disable=SC2086 # several sources
        expect_exit 2 lab $sources -- true
        expect_text stderr "$text"
    done <<'EOF_CASES'
patches|patches holds only patches
own/world.sql base|give it as the first --world-sql
base missing|cannot read missing
base empty|empty has no .sql file
base packed|packed/a.sql.gz: a folder's SQL must be plain files
EOF_CASES
    [ ! -e cache ] || fail "it began to load"
}

# The lab syncs an entry when it is copied and not yet in place, so a stand-in for sync strikes then.
a_kill_a_full_disk_and_damage_never_spoil_the_cache() {
    set_up
    put bin/sync '#!/bin/sh' 'echo "sync: error syncing: No space left on device" >&2' 'exit 1'
    chmod +x bin/sync
    loads base
    expect_text stderr "(No space left on device); make room there"
    expect_equal "$(traces) $(entries)" 'weenies regions 0'

    put bin/sync '#!/bin/sh' "until [ -s '$PWD/pid' ]; do sleep 0.1; done" \
        "kill -KILL \$(cat '$PWD/pid')"
    portalstorm-lab --log ace.log --world-sql base ace true &
    echo $! >pid
    wait $! || true
    expect_equal "$(ls $WORLDS)" $'lock\nunfinished'
    rm bin/sync

    # Two at once: one loads, and the other takes what it kept.
    lab base -- sql 'SELECT name, load_id FROM trace ORDER BY id' >other 2>other.log &
    loads base
    wait $!
    diff other stdout
    expect_equal "$(traces) $(entries)" 'weenies regions 1'

    printf damage | dd of="$(echo $WORLDS/*/database/ace_world/trace.ibd)" conv=notrunc status=none
    loads base
    expect_text stderr "is damaged, so that world is loaded again"
    expect_equal "$(traces) $(entries)" 'weenies regions 1'
    await nothing_is_left
}

rows_alone_load_into_aces_tables_and_dat_files_are_derived() {
    set_up
    pad own/world.sql 50000
    expect_exit 0 portalstorm-lab --log ace.log --world-sql own/world.sql ace bash -c '
        head -c 22 "$PORTALSTORM_DAT_DIR/client_portal.dat" && echo
        jq "[.landblocks[].instances] | add" "$PORTALSTORM_GAZETTEER"
        sql "SELECT count(*) FROM landblock_instance"'
    expect_text stderr "loading own/world.sql: 50% of 5 MB"
    local instances
    instances=$(tail -n 1 stdout)
    [ "$instances" -gt 100 ] || fail "only $instances instances were loaded"
    expect_equal "$(head -n 2 stdout)" "Derived by portalstorm"$'\n'"$instances"

    expect_exit 0 lab own/world.sql -- bash -c '
        echo "$PORTALSTORM_DAT_DIR" && jq "[.landblocks[].instances] | add" "$PORTALSTORM_GAZETTEER"'
    expect_equal "$(cat stdout)" "$PWD/own"$'\n'"$instances"
}

run_tests \
    sources_load_in_order_and_only_what_changed_loads_again \
    a_file_that_does_not_load_is_named_and_nothing_of_it_is_kept \
    sources_that_make_no_world_are_refused_at_once \
    a_kill_a_full_disk_and_damage_never_spoil_the_cache \
    rows_alone_load_into_aces_tables_and_dat_files_are_derived
