# shellcheck shell=bash
# The lab's MariaDB, in $folder/database: starting it, stopping it, and ACE's own tables.

readonly DATABASE_START_SECONDS=60
readonly DATABASE_OPTIONS=(--skip-name-resolve --innodb-log-file-size=16M
    --innodb-flush-log-at-trx-commit=0 --innodb-flush-method=nosync
    --innodb-buffer-pool-dump-at-shutdown=0)

# The socket is named from its own folder, since a long path does not fit in a socket address.
run_sql() {
    (cd "$folder/database" && mariadb --no-defaults --protocol=socket --socket=./socket \
        --user=root --binary-mode --default-character-set=utf8mb4 --local-infile=0 \
        --max-allowed-packet=1G "$@")
}

port_is_used() {
    cat /proc/net/{tcp,udp}{,6} 2>/dev/null | awk -v port="$(printf ':%04X$' "$1")" \
        '$2 ~ port { used = 1 } END { exit !used }'
}

# ACE would share its UDP ports with another ACE and not complain. So the database takes the TCP
# port of the same number, which only one lab can hold.
choose_port() {
    while port=$((20000 + RANDOM % 6000 * 2)); port_is_used $port || port_is_used $((port + 1)); do
        continue
    done
}

database_answers() {
    local deadline=$((SECONDS + DATABASE_START_SECONDS))
    until run_sql --execute='DO 0' 2>/dev/null; do
        is_running "$database_pid" && [ $SECONDS -lt $deadline ] || return 1
        sleep 0.1
    done
}

install_database() {
    local output=$folder/mariadb.log
    # This script mangles a path with a space in it if it is given --user or --tmpdir.
    TMPDIR=$folder mariadb-install-db --no-defaults --datadir="$folder/database" \
        "${DATABASE_OPTIONS[@]}" --auth-root-authentication-method=normal --skip-test-db \
        >"$output" 2>&1 || die_showing $RUN_FAILED "$output" "cannot make a database in $folder"
}

# launch_database OPTION...: fails if MariaDB does not answer.
launch_database() {
    local options=(--no-defaults --datadir="$folder/database" --tmpdir="$folder" --socket=./socket
        "${DATABASE_OPTIONS[@]}" --max-allowed-packet=1G "$@")
    [ "$EUID" != 0 ] || options+=(--user=root)
    PATH=$PATH:/usr/sbin start_service mariadbd "${options[@]}" >"$folder/mariadb.log" 2>&1
    database_pid=$!
    database_answers && return
    stop_service "$database_pid"
    return 1
}

start_database_for_loading() {
    launch_database --skip-networking --innodb-buffer-pool-size=768M --innodb-doublewrite=0 \
        --innodb-log-file-size=96M --innodb-stats-auto-recalc=0 ||
        die_showing $RUN_FAILED "$folder/mariadb.log" "MariaDB did not start"
}

start_database_for_ace() {
    # Only the socket, in a folder that nobody else can enter, is open without a password.
    printf '%s\n' "DELETE FROM mysql.global_priv WHERE User = 'root' AND Host <> 'localhost';" \
        'FLUSH PRIVILEGES;' >"$folder/first.sql"
    for _ in 1 2 3; do
        choose_port
        launch_database --bind-address=127.0.0.1 --port="$port" --init-file="$folder/first.sql" \
            --max-connections=500 && return
    done
    die_showing $RUN_FAILED "$folder/mariadb.log" "MariaDB did not start"
}

# Afterwards its files are whole, and can be copied.
shut_database_down() {
    { run_sql --execute=SHUTDOWN && wait "$database_pid"; } ||
        die_showing $RUN_FAILED "$folder/mariadb.log" \
            "MariaDB could not write the world to $folder; make room there, or set TMPDIR"
    database_pid=''
}

# An Admin who exists before ACE starts keeps ACE from promoting the first bot. ACE accepts this
# salted SHA-512, and replaces it with bcrypt at the first login.
print_accounts() {
    local salt
    salt=$(random_secret)
    cat <<EOF_SQL
CREATE USER ace@'127.0.0.1' IDENTIFIED BY '$1';
GRANT ALL ON \`ace\\_%\`.* TO ace@'127.0.0.1';
INSERT INTO ace_auth.account (accountName, accessLevel, passwordSalt, passwordHash)
VALUES ('$OPERATOR', 5, TO_BASE64('$salt'),
        REPLACE(TO_BASE64(UNHEX(SHA2('$PORTALSTORM_OPERATOR_PASSWORD$salt', 512))), '\\n', ''));
EOF_SQL
}

# shellcheck disable=SC2016 # the variables are jq's
add_ace_tables() {
    local output=$folder/sql.log base=$ace_binaries/DatabaseSetupScripts/Base password
    password=$(random_secret)
    {
        cat "$base"/{Authentication,Shard}Base.sql "$folder/properties.sql"
        print_accounts "$password"
    } | run_sql >"$output" 2>&1 ||
        die_showing $RUN_FAILED "$output" "cannot load ACE's tables from $base"

    password=$password change_config --argjson port "$port" --arg dats "$dat_dir/" '
        .Server.Network.Port = $port
        | .Server.DatFilesDirectory = $dats
        | .MySql[] += {Host: "127.0.0.1", Port: $port, Username: "ace", Password: env.password}'
}
