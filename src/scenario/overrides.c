/* --set KEY=VALUE changes the scenario's JSON before that is read, so it is checked alike. */

#include <stdio.h>
#include <stdlib.h>

#include "scenario/scenario_local.h"

enum {
    LONGEST_KEY = 1000
};

/* A list's items are named by number, from 0. NULL if there is no such item. */
static json_t *member_of(json_t *container, const char *name, size_t *index)
{
    if (!json_is_array(container))
        return json_object_get(container, name);
    char *end;
    *index = strtoul(name, &end, 10);
    return *end ? NULL : json_array_get(container, *index);
}

static bool assign(json_t *container, char *path, json_t *value)
{
    for (;;) {
        const char *name = strsep(&path, ".");
        size_t index = 0;
        json_t *member = member_of(container, name, &index);
        if (json_is_array(container) ? !member : !json_is_object(container) || !*name)
            return false;
        if (!path && json_is_array(container))
            return json_array_set(container, index, value) == 0;
        if (!path && json_is_null(value))
            return !member || json_object_del(container, name) == 0;
        if (!path)
            return json_object_set(container, name, value) == 0;
        if (!member && json_object_set_new(container, name, json_object()) != 0)
            return false;
        container = member ? member : json_object_get(container, name);
    }
}

bool overrides_set(json_t *root, const char *setting, struct error *error)
{
    const char *equals = strchr(setting, '=');
    if (!equals)
        return error_input(error, "--set takes KEY=VALUE, such as render.enabled=false, not \"%s\"",
                           setting);
    int length = (int)(equals - setting);
    if (length > LONGEST_KEY)
        return error_input(error, "--set: the key is longer than the limit of %d bytes",
                           LONGEST_KEY);
    char path[LONGEST_KEY + 1];
    snprintf(path, sizeof path, "%.*s", length, setting);
    json_t *value = json_loads(equals + 1, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    value = value ? value : json_string(equals + 1);
    if (!value)
        return error_input(error, "--set %s: the value is not UTF-8 text", path);
    bool assigned = assign(root, path, value);
    json_decref(value);
    return assigned ||
           error_input(error, "--set %.*s: the scenario has no such key or item", length, setting);
}
