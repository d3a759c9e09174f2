# shellcheck shell=bash
# ACE's settings: Config.js, its log, and the live properties.

readonly SESSION_CAP=5000

# These keep the lab on loopback, off the network and inside its folder.
readonly RESERVED_KEYS='^(MySql\.|Offline\.Auto|Server\.(DatFilesDirectory|Network\.(Host|Port))$)'

# change_config JQ_ARGUMENTS...
change_config() {
    jq "$@" "$folder/ace/Config.js" >"$folder/changed" 2>/dev/null &&
        mv "$folder/changed" "$folder/ace/Config.js"
}

# The value takes the type that the key has in ACE's example.
# shellcheck disable=SC2016 # the variables are jq's
apply_config_setting() {
    local key=${1%%=*} value=${1#*=} type
    [[ ! $key =~ $RESERVED_KEYS ]] || die $BAD_INPUT "--config $key: the lab sets this key itself"
    type=$(jq -r --arg key "$key" 'getpath($key / ".")? | type' "$folder/ace/Config.js")
    case $type in
    '' | null | object)
        die $BAD_INPUT "--config $key: no such key in $ace_binaries/Config.js.example;" \
            "write its whole path, such as Server.Network.MaximumAllowedSessions"
        ;;
    esac
    change_config --arg key "$key" --arg value "$value" --arg type "$type" '
        ($value | if $type == "string" then . else fromjson end) as $parsed
        | if ($parsed | type) == $type then setpath($key / "."; $parsed) else error end' ||
        die $BAD_INPUT "--config $key: \"$value\" is no $type"
}

write_config() {
    local setting
    grep -v '^[[:space:]]*//' "$ace_binaries/Config.js.example" | jq --arg folder "$folder" \
        --argjson cap $SESSION_CAP '
        .Server.Network.Host = "127.0.0.1"
        | .Server.Network.MaximumAllowedSessions = $cap
        | .Server.ModsDirectory = $folder + "/mods"
        | .Server.LandblockPreloading = false
        | .Offline.AutoServerUpdateCheck = false
        | .Offline.AutoUpdateWorldDatabase = false
        | .Offline.AutoApplyWorldCustomizations = false
        | .Offline.AutoApplyDatabaseUpdates = false' >"$folder/ace/Config.js" ||
        die $BAD_INPUT "cannot read $ace_binaries/Config.js.example; build ACE again to restore it"
    for setting in "${config_settings[@]}"; do
        apply_config_setting "$setting"
    done

    # No asynchronous appender: the last lines before a crash are the ones that matter.
    cat >"$folder/ace/log4net.config" <<'EOF_LOG'
<log4net>
  <appender name="Output" type="log4net.Appender.ConsoleAppender">
    <layout type="log4net.Layout.PatternLayout">
      <conversionPattern value="%date %-5level %message%newline" />
    </layout>
  </appender>
  <root>
    <level value="INFO" />
    <appender-ref ref="Output" />
  </root>
</log4net>
EOF_LOG
}

# ACE keeps a table for each type of live property, and only its source says which is where.
print_property_row() {
    local name=${1%%=*} value=${1#*=} type pattern
    local source=$ace_dir/Source/ACE.Server/Managers/PropertyManager.cs
    type=$(name=$name awk '
        match($0, /Default[A-Za-z]+Properties =/) { type = substr($0, RSTART + 7, RLENGTH - 19) }
        type && index($0, "(\"" ENVIRON["name"] "\",") { print tolower(type); exit }
        ' "$source") || true
    case $type in
    boolean) pattern='^(true|false)$' ;;
    long) pattern='^-?[0-9]{1,18}$' ;;
    double) pattern='^-?[0-9]+(\.[0-9]+)?$' ;;
    string) pattern='' value=$(sql_text "$value") ;;
    *) die $BAD_INPUT "--property $name: no such property in $source" ;;
    esac
    [[ $value =~ $pattern ]] || die $BAD_INPUT "--property $name: \"$value\" is no $type"
    # shellcheck disable=SC2016 # the backquotes are SQL's
    printf 'REPLACE INTO ace_shard.config_properties_%s (`key`, `value`) VALUES (%s, %s);\n' \
        "$type" "$(sql_text "$name")" "$value"
}
