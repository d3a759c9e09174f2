# shellcheck shell=bash
# A source is what one --world-sql names. This part says which files it has, and in which order.

# The order of the world repositories' own builds, which leave their other folders out.
readonly CHECKOUT_FOLDERS=(9 6 1 2 3 4 5 8 B Z)

# Prints base, patches, folder or file.
source_kind() {
    if [ -d "$1/Database/1-Base" ] && [ -d "$1/Database/3-Core" ]; then
        echo base
    elif [ -d "$1/Database/Patches" ]; then
        echo patches
    elif [ -d "$1" ]; then
        echo folder
    elif [ -f "$1" ] && [ -r "$1" ]; then
        echo file
    else
        die $BAD_INPUT "cannot read $1; --world-sql names a checkout of a world repository," \
            "a folder of SQL files, or an .sql, .sql.gz or .sql.zip file"
    fi
}

# list_sql_below SOURCE FOLDER: in the order of their names. Hidden files are editors' and git's.
list_sql_below() {
    local listed=$folder/listed.$BASHPID odd
    (cd -- "$1" && find -L "$2" -mindepth 1 -name '.*' -prune -o ! -type d \
        \( -iname '*.sql' -o -iname '*.sql.gz' -o -iname '*.sql.zip' \) -print0) \
        >"$listed" 2>"$listed.log" ||
        die_showing $BAD_INPUT "$listed.log" "cannot read all of $1"
    if IFS= read -rd '' odd < <(LC_ALL=C grep -zaiP '\n|\.(gz|zip)$' "$listed"); then
        die $BAD_INPUT "$1/${odd#./}: a folder's SQL must be plain files with one-line names;" \
            "give this one a --world-sql of its own, outside the folder"
    fi
    tr '\0' '\n' <"$listed" | LC_ALL=C sort --ignore-case
}

# list_checkout SOURCE FOLDER
list_checkout() {
    local mark part
    for mark in "${CHECKOUT_FOLDERS[@]}"; do
        for part in "$1/$2/$mark "*; do
            [ ! -d "$part" ] || list_sql_below "$1" "$2/${part##*/}"
        done
    done
}

# list_source KIND SOURCE: a folder's files, named from that folder, in the order of loading.
list_source() {
    case $1 in
    base)
        list_sql_below "$2" Database/1-Base
        [ ! -d "$2/Database/2-BaseUpdates" ] || list_sql_below "$2" Database/2-BaseUpdates
        list_checkout "$2" Database/3-Core
        ;;
    patches) list_checkout "$2" Database/Patches ;;
    folder) list_sql_below "$2" . ;;
    esac
}

# hash_source KIND SOURCE LIST: of the content and the names within, wherever the source is.
hash_source() {
    local output=$3.log
    {
        echo "$1"
        if [ "$1" = file ]; then
            b2sum <"$2"
        else
            list_source "$1" "$2" >"$3"
            [ -s "$3" ] || die $BAD_INPUT "$2 has no .sql file; name a folder that has"
            # Several at once, since a cold disk is slow to open a hundred thousand files in turn.
            env --chdir="$2" xargs -d '\n' -P 8 -n 500 b2sum -- <"$3" 2>"$output" | LC_ALL=C sort ||
                die_showing $BAD_INPUT "$output" "cannot read all of $2"
        fi
    } | hash_text
}

hash_text() {
    b2sum --length=128 | cut -d ' ' -f 1
}

# source_bytes KIND SOURCE LIST
source_bytes() {
    if [ "$1" = file ]; then
        wc -c <"$2"
    else
        env --chdir="$2" xargs -d '\n' stat -L -c %s -- <"$3" |
            awk '{ sum += $1 } END { printf "%.0f\n", sum }'
    fi
}

# unpack_source FILE PLAIN: all of it before any is loaded, so that a damaged file fails at once.
unpack_source() {
    local output=$folder/unpack.log
    if [[ ${1,,} == *.zip ]]; then
        command -v unzip >/dev/null ||
            die $BAD_INPUT "unzip is missing, and $1 needs it; install it (Debian package unzip)"
        ln -sfn "$(realpath -- "$1")" "$folder/source.zip" # unzip takes a name for a pattern
        [ "$(unzip -Z1 "$folder/source.zip" 2>&1 | grep -av '^__MACOSX/' | grep -aci '\.sql$')" = 1 ] ||
            die $BAD_INPUT "$1 is no whole zip file of one .sql file; download it again," \
                "or unpack it and name the folder"
        unzip -p -C -P '' "$folder/source.zip" '*.sql' -x '__MACOSX/*' 2>"$output"
    else
        gzip --decompress --force --stdout <"$1" 2>"$output"
    fi | cat >"$2" || {
        [ "${PIPESTATUS[1]}" = 0 ] ||
            die $RUN_FAILED "cannot unpack $1 in $folder; make room there, or set TMPDIR"
        die_showing $BAD_INPUT "$output" "cannot unpack $1; download or copy it again"
    }
}
