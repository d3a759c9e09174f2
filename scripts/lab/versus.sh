# shellcheck shell=bash
# --versus: runs the command on two builds in turns, until "portalstorm compare" has its answer.
#
# This lab holds the build on trial, and a second lab holds the base. Both servers stay up, since a
# new ACE spends more on compiling itself than on its players. In a round each runs the command once,
# with one seed: the base first, so that each rests as long as the other. A turn begins while the
# clients of the one before log off. Round 0 warms both up, and is not judged.

readonly LEAST_ROUNDS=3
readonly ENDING_SECONDS=15 # for the last logoff
readonly BASE=0 TRIAL=1 SIDES=(base trial)
base_lab_pid='' turn_pids=('' '') server_pids=() labels=()
versus_name='' versus_database='' versus_seconds=0 first_seed=0
rounds_judged=0 is_warm=false settled=false interrupted=false

# print_command_flag NAME DEFAULT: the value that the command gives that flag.
print_command_flag() {
    local i value=$2
    for i in "${!command[@]}"; do
        case ${command[i]} in
        "--$1") value=${command[i + 1]:-} ;;
        "--$1="*) value=${command[i]#*=} ;;
        esac
    done
    printf %s "$value"
}

check_versus_options() {
    local -A seconds=([s]=1 [m]=60 [h]=3600)
    if [ -z "$base_dir" ]; then
        [ -z "$versus_time" ] || die $BAD_INPUT "--versus-time needs --versus"
        return
    fi
    [ "${command[1]:-}" = run ] ||
        die $BAD_INPUT "--versus compares runs; give it the command portalstorm run SCENARIO"
    ! $restart || die $BAD_INPUT "--versus ends when an ACE dies; leave out --restart"
    [[ ${versus_time:=10m} =~ ^([1-9][0-9]{0,5})([smh])$ ]] ||
        die $BAD_INPUT "--versus-time takes a time such as 90s, 10m or 2h, not \"$versus_time\""
    versus_seconds=$((BASH_REMATCH[1] * seconds[${BASH_REMATCH[2]}]))
    [[ $(print_command_flag seed 0) =~ ^[0-9]{1,18}$ ]] ||
        die $BAD_INPUT "--seed takes a whole number of up to 18 digits"
    find_ace "$base_dir" >/dev/null
}

# It hands over its variables through this lab's folder, which nobody else can enter.
# shellcheck disable=SC2016 # the inner shell expands them
start_base_lab() {
    # Both servers compile each method once. Otherwise .NET compiles the hot ones again for minutes,
    # by a profile that differs from one process to the next, and that cost swamps any change.
    export DOTNET_TieredCompilation=0
    # Nor does either change its number of heaps, after which its count of allocations stands still.
    export DOTNET_GCDynamicAdaptationMode=0
    setsid setpriv --pdeathsig TERM -- "$BASH" "$0" "${server_options[@]}" \
        --log "${log%.log}.base.log" -- "$base_dir" \
        sh -c 'env -0 >"$1.new" && mv "$1.new" "$1" && exec sleep infinity' sh "$folder/base.variables" \
        </dev/null >&2 &
    base_lab_pid=$!
}

await_base_lab() {
    until [ -f "$folder/base.variables" ]; do
        is_running "$base_lab_pid" || wait "$base_lab_pid" || exit
        sleep 0.2
    done
    env -0 >"$folder/trial.variables"
    server_pids=("$(sed -zn 's/^PORTALSTORM_SERVER_PID=//p' "$folder/base.variables" | tr -d '\0')"
        "$ace_pid")
}

stop_turns() {
    stop_service "${turn_pids[BASE]}"
    stop_service "${turn_pids[TRIAL]}"
    turn_pids=('' '')
}

stop_versus() {
    stop_turns
    [ -n "$base_lab_pid" ] || return 0
    kill -TERM "$base_lab_pid" 2>/dev/null
    wait "$base_lab_pid" 2>/dev/null
}

# start_turn SIDE ROUND FLAG...
start_turn() {
    local variables label=${labels[$1]}
    [ "$2" != 0 ] || label+=-warm-up
    mapfile -td '' variables < <(grep -z ^PORTALSTORM_ "$folder/${SIDES[$1]}.variables")
    unset "${!PORTALSTORM_@}"
    export "${variables[@]}"
    start_service "${command[@]}" --db "$versus_database" --label "$label" \
        --seed $((first_seed + $2)) --meta "versus=$versus_name" --meta "versus-round=$2" "${@:3}" \
        >"$folder/${SIDES[$1]}.output" 2>&1
    turn_pids[$1]=$!
}

# compare_rounds FORMAT
compare_rounds() {
    "${command[0]}" compare --db "$versus_database" --format "$1" "${labels[@]/#/label:}"
}

judge_round() {
    local news
    if ! news=$(compare_rounds json 2>/dev/null) && [ -z "$news" ]; then
        $interrupted || die_showing $RUN_FAILED "$folder/trial.output" "there are no runs to compare"
        return
    fi
    rounds_judged=$(jq .rounds.played <<<"$news")
    [ "$(jq .rounds.settled <<<"$news")" = false ] || settled=true
    say "round $rounds_judged, at $SECONDS s: $(jq -r .rounds.summary <<<"$news")"
}

# notice_turn_end SIDE: a round is judged when its second turn has ended.
notice_turn_end() {
    local status=0 output=$folder/${SIDES[$1]}.output
    if [ -z "${turn_pids[$1]}" ] || is_running "${turn_pids[$1]}"; then return; fi
    wait "${turn_pids[$1]}" || status=$?
    turn_pids[$1]=''
    if [ $status = $BAD_INPUT ] || ! is_running "${server_pids[$1]}"; then
        cat -- "$output" >&2
        [ $status != $BAD_INPUT ] || exit $BAD_INPUT
        settled=true
    elif [ "$1" = $TRIAL ] && $is_warm; then
        judge_round
    fi
    [ "$1" = $BASE ] || is_warm=true
}

# await_turn SIDE [WORDS]: until it has ended, or has printed those. Fails if no turn is to follow.
await_turn() {
    until $settled || $interrupted; do
        [ -n "${turn_pids[$1]}" ] || return 0
        [[ $# = 1 || $(<"$folder/${SIDES[$1]}.output") != *"$2"* ]] || return 0
        read -rt 0.1 <>"$folder/quiet" || true
        notice_turn_end $BASE
        notice_turn_end $TRIAL
    done
    return 1
}

# A round is named as the last before it is played, so the choice cannot depend on how it went.
play_rounds() {
    local round side began longest=0 last=()
    say "warming both up"
    for ((round = 0; ${#last[@]} == 0; round++)); do
        if ((round >= LEAST_ROUNDS && SECONDS + 2 * longest + ENDING_SECONDS > versus_seconds)); then
            last=(--meta versus-last=true)
        fi
        began=$SECONDS
        for side in $BASE $TRIAL; do
            await_turn "$side" || return 0
            start_turn "$side" $round "${last[@]}"
            await_turn "$side" '  logging off  ' || return 0
        done
        ((round == 0 || SECONDS - began <= longest)) || longest=$((SECONDS - began))
    done
    await_turn $TRIAL || true
}

run_versus() {
    local status=0
    await_base_lab
    versus_name=$(print_command_flag label versus)-$(date +%Y%m%d-%H%M%S)-$port
    labels=("$versus_name-base" "$versus_name-trial")
    versus_database=$(print_command_flag db portalstorm.db)
    first_seed=$((10#$(print_command_flag seed $((RANDOM << 15 | RANDOM)))))
    trap interrupted=true INT TERM HUP
    play_rounds
    stop_turns
    has_verdict=true
    is_running "${server_pids[TRIAL]}" || die $VERDICT_FAILED "the build on trial died; see $log"
    is_running "${server_pids[BASE]}" || die $RUN_FAILED "the base died; see ${log%.log}.base.log"
    [ "$rounds_judged" != 0 ] || die $RUN_FAILED "interrupted before the first round had ended"
    compare_rounds markdown || status=$?
    say "for every figure: portalstorm compare --db ${versus_database@Q} ${labels[*]@Q}" \
        "--output versus.html"
    return $status
}
