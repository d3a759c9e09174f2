# shellcheck shell=bash
# Loaded worlds, kept between labs. Each is the folder of a MariaDB that was shut down.
#
#   $cache/KEY/database     only ever copied
#   $cache/KEY/checksums    of those files; locked by whoever copies them, touched when they are used
#   $cache/unfinished       an entry on its way in or out; a rename makes it or takes it
#   $cache/lock             held by the one lab that may load, add and remove

readonly CACHE_ENTRIES=4
cache='' cache_lock=''

find_cache() {
    local home=${XDG_CACHE_HOME:-}
    [[ $home == /* ]] || home=~/.cache
    cache=$home/portalstorm/worlds
}

cache_has() {
    [ -f "$cache/$1/checksums" ]
}

print_checksums() {
    (cd -- "$1" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0r cksum)
}

# cache_restore KEY: into $folder/database. Fails if the entry is missing or damaged.
# shellcheck disable=SC2094 # the checksums are only read
cache_restore() {
    local entry=$cache/$1 output=$folder/copy.log
    cache_has "$1" || return
    {
        flock --shared 9
        if cp -R --no-preserve=mode -- "$entry/database" "$folder/database" 2>"$output" &&
            print_checksums "$folder/database" | cmp -s - /dev/fd/9; then
            return
        fi
        if print_checksums "$entry/database" 2>/dev/null | cmp -s - "$entry/checksums"; then
            die_showing $RUN_FAILED "$output" \
                "cannot copy the world to $folder; make room there, or set TMPDIR"
        fi
    } 9<"$entry/checksums"
    rm -rf -- "$folder/database"
    [ -z "$cache_lock" ] || say "$entry is damaged, so that world is loaded again"
    return 1
}

cache_note_use() {
    touch --no-create -- "$cache/$1/checksums" 2>/dev/null || true
}

# Waits for any other lab that is loading. Fails if the cache cannot be written.
cache_lock() {
    if ! { mkdir -p -- "$cache" && exec {cache_lock}>>"$cache/lock"; } 2>/dev/null; then
        say "cannot write to $cache, so the world will not be kept; set XDG_CACHE_HOME"
        return 1
    fi
    if ! flock --nonblock "$cache_lock"; then
        say "waiting for another lab, which is loading a world into $cache"
        until flock --wait 0.5 "$cache_lock"; do continue; done
    fi
    rm -rf -- "$cache/unfinished"
}

cache_unlock() {
    [ -z "$cache_lock" ] || exec {cache_lock}>&-
    cache_lock=''
}

# cache_remove ENTRY: once nobody is copying it.
cache_remove() {
    [ -d "$1" ] || return 0
    flock "$1/checksums" mv -T -- "$1" "$cache/unfinished" && rm -rf -- "$cache/unfinished"
}

# Leaves room for one more, by removing those that have gone unused for longest.
cache_make_room() {
    local key
    find "$cache" -mindepth 2 -maxdepth 2 -name checksums -printf '%T@ %P\n' | sort -rn |
        tail -n +$CACHE_ENTRIES | while IFS=' /' read -r _ key _; do
        cache_remove "$cache/$key"
    done
}

# cache_keep KEY: $folder/database, under the lock. A lab that cannot keep its world still runs.
cache_keep() {
    local new=$cache/unfinished output=$folder/copy.log
    if {
        cache_remove "$cache/$1" && cache_make_room && mkdir -- "$new" &&
            cp -R -- "$folder/database" "$new/database" &&
            print_checksums "$folder/database" >"$new/checksums" &&
            find "$new" -exec sync -- {} + && mv -T -- "$new" "$cache/$1"
    } 2>"$output"; then
        say "kept it in $cache/$1 ($(du -sm -- "$cache/$1" | cut -f 1) MB)"
    else
        rm -rf -- "$new"
        say "cannot keep the world in $cache ($(sed -n '1s/.*: //p' "$output"));" \
            "make room there, or set XDG_CACHE_HOME"
    fi
}
