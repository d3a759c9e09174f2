# shellcheck shell=bash
# Leaves MariaDB running with the world that was asked for, and its DAT files in $dat_dir.
#
# Sources are loaded one on top of another. The key of each is a hash of its content and of the key
# before it, so a lab starts from the last one that the cache has.

readonly KEY_FORMAT=1      # raise it when the same sources would load differently
readonly KEPT_BYTES=1000000 # a smaller source on top of another loads sooner than it is kept
kinds=() hashes=() keys=()

print_ace_schema_path() {
    echo "$ace_binaries/DatabaseSetupScripts/Base/WorldBase.sql"
}

start_generated_world() {
    dat_dir=$folder/world
    portalstorm world "$dat_dir" --variant "${variant:-standard}" >/dev/null
    install_database
    start_database_for_ace
    load_file "$(print_ace_schema_path)"
    load_file "$dat_dir/world.sql"
}

classify_sources() {
    local i
    for i in "${!world_sql[@]}"; do
        kinds[i]=$(source_kind "${world_sql[i]}")
        if [ "${kinds[i]}" = base ] && [ "$i" != 0 ]; then
            die $BAD_INPUT "${world_sql[i]} starts an empty world, so give it as the first --world-sql"
        elif [ "${kinds[i]}" = patches ] && [ "$i" = 0 ]; then
            die $BAD_INPUT "${world_sql[i]} holds only patches; give a checkout or a release of" \
                "ACE-World-16PY as a --world-sql before it"
        fi
    done
}

# A base checkout has its own tables. Anything else may be rows alone, and starts on ACE's.
compute_keys() {
    local i key
    key=$({
        echo $KEY_FORMAT "$(uname -m)"
        PATH=$PATH:/usr/sbin mariadbd --version | grep -o 'Ver [0-9]*\.[0-9]*'
        [ "${kinds[0]}" = base ] || cat -- "$(print_ace_schema_path)"
    } | hash_text)
    for i in "${!world_sql[@]}"; do
        hashes[i]=$(hash_source "${kinds[i]}" "${world_sql[i]}" "$folder/source.$i")
        key=$(hash_text <<<"$key ${hashes[i]}")
        keys[i]=$key
    done
}

is_worth_keeping() {
    [ "$1" = 0 ] ||
        [ "$(source_bytes "${kinds[$1]}" "${world_sql[$1]}" "$folder/source.$1")" -ge $KEPT_BYTES ]
}

# load_source INDEX
load_source() {
    local kind=${kinds[$1]} source=${world_sql[$1]} list=$folder/source.$1 version other
    if [ "$1" = 0 ] && [ "$kind" != base ]; then load_file "$(print_ace_schema_path)"; fi
    if [ "$kind" = file ]; then
        load_file "$source"
    else
        load_files "$source" "$list" "$(source_bytes "$kind" "$source" "$list")" "$source"
    fi

    # ACE needs this row. A release has it, and a checkout's is written by its build.
    version="'checkout ${hashes[$1]:0:8}'"
    case $kind in
    base) echo "REPLACE INTO version (id, base_Version) VALUES (1, $version);" ;;
    patches) echo "UPDATE version SET patch_Version = $version;" ;;
    esac | run_sql ace_world 2>"$folder/sql.log" ||
        die_showing $BAD_INPUT "$folder/sql.log" "$source is not whole; check it out again"

    other=$(run_sql --batch --skip-column-names --execute="
        SELECT table_schema FROM information_schema.tables WHERE table_schema NOT IN
            ('ace_world', 'information_schema', 'mysql', 'performance_schema', 'sys') LIMIT 1")
    [ -z "$other" ] || die $BAD_INPUT "$source fills the database \"$other\", and ACE will read" \
        "ace_world; dump the world alone, without --databases"
}

# keep_source INDEX
keep_source() {
    [ "$(hash_source "${kinds[$1]}" "${world_sql[$1]}" "$folder/source.$1")" = "${hashes[$1]}" ] ||
        die $BAD_INPUT "${world_sql[$1]} changed while it was being loaded; run again"
    # Without fresh statistics, every lab would start with plans made for empty tables.
    run_sql --batch --skip-column-names --execute="
        SELECT CONCAT('ANALYZE TABLE ', sys.quote_identifier(table_name), ';')
        FROM information_schema.tables WHERE table_schema = 'ace_world'" | run_sql ace_world >/dev/null
    shut_database_down
    cache_keep "${keys[$1]}"
}

# Leaves MariaDB running.
load_sources() {
    local i last=$((${#world_sql[@]} - 1)) kept loaded
    for ((kept = last; kept > 0; kept--)); do
        if cache_has "${keys[kept]}" || is_worth_keeping $kept; then break; fi
    done
    for i in "${!keys[@]}"; do cache_note_use "${keys[i]}"; done

    loaded=$kept
    if ! cache_restore "${keys[kept]}"; then
        cache_lock || kept=-1
        for (( ; loaded >= 0; loaded--)); do
            if cache_restore "${keys[loaded]}"; then break; fi
        done
        [ $loaded -ge 0 ] || install_database
        while [ $loaded -lt $kept ]; do
            [ -n "$database_pid" ] || start_database_for_loading
            load_source $((++loaded))
            if is_worth_keeping $loaded; then keep_source $loaded; fi
        done
        cache_unlock
    fi

    start_database_for_ace
    while [ $loaded -lt $last ]; do load_source $((++loaded)); done
}

derive_world() {
    local own=()
    [ -z "$dat_dir" ] || own=(--dat-dir "$dat_dir")
    portalstorm world --query >"$folder/query.sql"
    run_sql --batch --raw --skip-column-names --quick ace_world <"$folder/query.sql" \
        >"$folder/rows" 2>"$folder/sql.log" ||
        die_showing $BAD_INPUT "$folder/sql.log" "cannot read the world that --world-sql loaded;" \
            "it must have the tables of ace_world"
    env --unset=PORTALSTORM_DAT_DIR portalstorm world "$folder/world" --rows "$folder/rows" \
        "${own[@]}" >/dev/null
    rm "$folder/rows"
    dat_dir=${dat_dir:-$folder/world}
}

start_given_world() {
    classify_sources
    compute_keys
    find_cache
    load_sources
    derive_world
}
