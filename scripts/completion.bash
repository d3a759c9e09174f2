# shellcheck shell=bash
# shellcheck disable=SC2207 # no word here holds a space
# Bash completion for portalstorm and its lab. It knows no command or flag: it reads them from --help.

_portalstorm_offer() {
    COMPREPLY+=($(compgen -W "$*" -- "$cur"))
}

_portalstorm_installed_scenarios() {
    local folder
    folder=$(dirname "$(realpath "$(type -P "$program")")")
    find "$folder"/{data,../share/portalstorm}/scenarios/ -name '*.json' -printf '%f\n' 2>/dev/null |
        sed 's/\.json$//'
}

# _portalstorm_complete KIND [HELP]: a value that --help calls KIND, and describes so.
_portalstorm_complete() {
    local choices list='^[a-z-]+(, [a-z-]+)*,? or [a-z-]+$'
    case $1 in
    *FILE* | *CAPTURE* | *DATABASE*) _filedir ;;
    *DIR*) _filedir -d ;;
    *SCENARIO*)
        _filedir json
        _portalstorm_offer "$(_portalstorm_installed_scenarios)"
        ;;
    *RUN* | BEFORE | AFTER) _portalstorm_offer latest previous ;;
    [a-z]*'|'*) _portalstorm_offer "${1//|/ }" ;;
    *)
        choices=$(sed 's/ ([^)]*)//g; s/:.*//' <<<"${2:-}")
        choices=$([[ $choices =~ $list ]] && echo "${choices/ or / }")
        _portalstorm_offer "${choices//,/}"
        ;;
    esac
}

# What --help calls the operand under the cursor. Words that are flags or their values do not count.
_portalstorm_operand() {
    local kinds position=0 i
    read -ra kinds < <(sed -n '1{s/^usage: [^ ]* [^ ]*//; s/\[FLAG\]\.\.\.//; p}' <<<"$help")
    for ((i = 2; i < cword; i++)); do
        if [[ ${words[i]} != -* ]]; then
            position=$((position + 1))
        elif grep -q -- "^  ${words[i]} [^ ]" <<<"$help"; then
            i=$((i + 1))
        fi
    done
    if [ "$position" -lt "${#kinds[@]}" ]; then
        echo "${kinds[position]}"
    elif [[ ${kinds[*]} == *... ]]; then
        echo "${kinds[-1]}"
    fi
}

_portalstorm() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split program=${1/#\~/$HOME} help kind text
    _init_completion -s -n : || return

    if [ "$cword" = 1 ]; then
        _portalstorm_offer --help --version "$("$program" --help | awk '/^  [a-z]/ { print $1 }')"
        return
    fi
    help=$("$program" "${words[1]}" --help 2>/dev/null) || return
    if [[ $prev == --* ]] && read -r _ kind text < <(grep -- "^  $prev [^ ]" <<<"$help"); then
        _portalstorm_complete "$kind" "$text"
    elif [[ $cur == -* ]]; then
        _portalstorm_offer --help "$(awk '/^  --/ { print $1 }' <<<"$help")"
    else
        _portalstorm_complete "$(_portalstorm_operand)"
    fi
}

_portalstorm_lab() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split program=${1/#\~/$HOME} help kind text i=1
    _init_completion -s -n : || return
    help=$("$program" --help)

    # After the options come ACE_DIR and then a command, which completes itself.
    while [ $i -lt "$COMP_CWORD" ] && [[ ${COMP_WORDS[i]} == -* ]]; do
        if grep -q -- "^  ${COMP_WORDS[i]} [^ ]" <<<"$help"; then i=$((i + 1)); fi
        i=$((i + 1))
        while [ "${COMP_WORDS[i - 1]}" = = ] || [ "${COMP_WORDS[i]:-}" = = ]; do i=$((i + 1)); done
    done
    if [ $i -lt "$COMP_CWORD" ]; then
        _command_offset $((i + 1))
    elif [[ $prev == --* ]] && read -r _ kind text < <(grep -- "^  $prev [^ ]" <<<"$help"); then
        _portalstorm_complete "$kind" "${text#*: }"
    elif [[ $cur == -* ]]; then
        _portalstorm_offer --help --version "$(awk '/^  --[a-z-]* / { print $1 }' <<<"$help")"
    else
        _filedir -d
    fi
}

complete -F _portalstorm portalstorm
complete -F _portalstorm_lab portalstorm-lab
