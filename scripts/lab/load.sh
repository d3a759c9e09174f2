# shellcheck shell=bash
# Feeds SQL files to the running MariaDB, shows progress, and names the file that fails.
#
# A client for each of a hundred thousand files would take an hour, so all go down one pipe. After
# each comes a query whose answer is a receipt: MARK, the file's number, and the lines so far.
# The first file without a receipt is the one that failed.

readonly QUIET_BYTES=5000000 # less than this loads too quickly to show progress

# Errors of the disk or of MariaDB itself, which are not the file's fault.
readonly MACHINE_ERRORS='^ERROR (3|1021|1026|1030|1037|1041|1114|1180|2002|2006|2013) '

# feed_files MARK LABEL BYTES: the files that stdin names, with receipts.
feed_files() {
    local ending='\n' steps=10
    [ ! -t 2 ] || ending='\r' steps=100
    [ "$3" -ge $QUIET_BYTES ] || steps=0
    label="$PROGRAM: loading ${2//[[:cntrl:]]/?}" LC_ALL=C awk -v mark="$1" -v total="$3" \
        -v steps=$steps -v ending="$ending" '
        BEGIN { print "SET autocommit = 0;"; lines = 1 }
        {
            file = "./" $0
            for (first = 1; (status = getline line <file) > 0; first = 0) {
                bytes += length(line) + 1
                if (first) sub(/^\357\273\277/, "", line)
                print line
                lines++
                if (steps && shown < steps && bytes * steps >= shown * total) {
                    printf "%s: %d%% of %d MB%s", ENVIRON["label"], 100 * shown++ / steps,
                        total / 1e6, ending >"/dev/stderr"
                    fflush("/dev/stderr")
                }
            }
            if (status < 0) exit 1
            close(file)
            printf ";COMMIT; SELECT %s, %d, %d;\n", mark, NR, ++lines
        }
        END { if (shown && ending == "\r") printf "\033[K" >"/dev/stderr" }'
}

# fail_load FILE FIRST_LINE OUTPUT: FIRST_LINE is the number of lines that went before the file.
fail_load() {
    local reason line
    reason=$(grep -a -A 2 '^ERROR [0-9]' "$3" | tail -n 3 | tr '\n' ' ' | cut -c 1-400 |
        LC_ALL=C tr -c '\n -~' '?') || true
    if [[ $reason =~ $MACHINE_ERRORS ]] || ! is_running "$database_pid"; then
        die $RUN_FAILED "MariaDB failed in $folder; make room there, or set TMPDIR. $reason"
    fi
    [[ $reason =~ ^(ERROR [^:]*)\ at\ line\ ([0-9]+):\ (.*[^ ]) ]] ||
        die_showing $BAD_INPUT "$3" "cannot load $1: it ends inside a quote, a comment" \
            "or a DELIMITER, or cannot be read; correct it and run again"
    line=$((BASH_REMATCH[2] - $2))
    die $BAD_INPUT "cannot load $1, line $line: ${BASH_REMATCH[1]}: ${BASH_REMATCH[3]}"
}

# load_files FOLDER LIST BYTES LABEL [NAME]: into ace_world. NAME is what to call an unpacked file.
load_files() {
    local mark loaded lines file output=$folder/sql.log receipts=$folder/receipts
    mark=$((RANDOM << 30 | RANDOM << 15 | RANDOM))
    run_sql --execute='CREATE DATABASE IF NOT EXISTS ace_world'

    # In the background, or a signal would have to wait for the end.
    (cd -- "$1" && feed_files $mark "$4" "$3") <"$2" |
        run_sql --batch --skip-column-names ace_world >"$receipts" 2>"$output" &
    wait $! || true

    read -r loaded lines < <(awk -v mark=$mark '
        $1 == mark && $2 == loaded + 1 { loaded++; lines = $3 }
        END { print loaded + 0, loaded ? lines : 1 }' "$receipts")
    file=$(sed -n "$((loaded + 1))p" "$2")
    [ -z "$file" ] || fail_load "${5:-${1%/}/${file#./}}" "$lines" "$output"
}

# load_file FILE: plain or packed.
load_file() {
    unpack_source "$1" "$folder/plain.sql"
    [ -s "$folder/plain.sql" ] || die $BAD_INPUT "$1 is empty; write or download it again"
    echo plain.sql >"$folder/plain.list"
    load_files "$folder" "$folder/plain.list" "$(wc -c <"$folder/plain.sql")" "$1" "$1"
    rm "$folder/plain.sql"
}
