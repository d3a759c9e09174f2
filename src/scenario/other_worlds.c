/* "other_worlds" holds the keys that replace a scenario's own off the generated world. */

#include "base/text.h"
#include "scenario/scenario_local.h"

bool other_worlds_is_set_by(const char *setting)
{
    return strcspn(setting, ".=") == strlen(OTHER_WORLDS_KEY) &&
           text_starts(setting, OTHER_WORLDS_KEY);
}

static bool check_keys(struct parser *parser, const struct key *keys, json_t *changes)
{
    if (!json_is_object(changes) || json_object_get(changes, OTHER_WORLDS_KEY)) {
        parser_fail(parser, "give the scenario's other keys, with their values, in { }");
        return false;
    }
    for (void *at = json_object_iter(changes); at; at = json_object_iter_next(changes, at))
        if (!parser_check_known(parser, keys, json_object_iter_key(at)))
            return false;
    return true;
}

bool other_worlds_take(json_t *root, const struct key *keys, bool apply, struct error *error)
{
    json_t *changes = json_incref(json_object_get(root, OTHER_WORLDS_KEY));
    if (!changes)
        return true;
    json_object_del(root, OTHER_WORLDS_KEY);
    bool good =
        check_keys(&(struct parser){.error = error, .where = OTHER_WORLDS_KEY}, keys, changes);
    for (void *at = json_object_iter(changes); good && apply && at;
         at = json_object_iter_next(changes, at)) {
        if (json_is_null(json_object_iter_value(at)))
            json_object_del(root, json_object_iter_key(at));
        else
            json_object_set(root, json_object_iter_key(at), json_object_iter_value(at));
    }
    json_decref(changes);
    return good;
}
