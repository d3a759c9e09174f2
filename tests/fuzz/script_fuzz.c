/*
 * A bot in Lua, from its file to its bindings. One client on the stand-in plays every input in
 * turn.
 *
 *   input   'S' | a script's text
 *           any other byte | the choices of random_calls.lua
 */
#include "fuzz/fuzz.h"

#include "base/random.h"
#include "fleet/worker/watchdog.h"
#include "support/troupe.h"

#define LONGEST_PLAY_SECONDS 20.0

static const char random_calls[] = {
#include "tests/fuzz/random_calls.lua.inc"
};

FUZZ_SEEDS(script)
{
    static const char script[] =
        "Slocal w = pcall(require, 'idler') --[[ note ]] return {steps = function(me)\n"
        "for _, o in pairs(me:objects {within = 30}) do print(o, o.distance) end\n"
        "me:say(('%d'):format(me.health), {time_as = \"talk\"}) me:check('script', w) end}";
    seeds_add(seeds, script, strlen(script));
    struct random random = {1};
    for (int i = 0; i < 12; i++) {
        uint8_t choices[200] = {'C'};
        for (size_t j = 1; j < sizeof choices; j++)
            choices[j] = (uint8_t)random_next(&random);
        seeds_add(seeds, choices, sizeof choices);
    }
}

static json_t *make_parameters(const struct actor *actor, const uint8_t *data, size_t size)
{
    const struct text_list *names = &actor->script->actions.members;
    json_t *choices = json_array(), *members = json_array();
    for (size_t i = 0; i < size; i++)
        json_array_append_new(choices, json_integer(data[i]));
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(members, json_string(names->items[i]));
    json_t *parameters = json_pack("{soso}", "choices", choices, "members", members);
    json_array_append_new(actor->script->held, parameters);
    return parameters;
}

FUZZ_TARGET(script)
{
    static struct actor *actor;
    if (!actor) {
        actor = troupe_add(troupe_create("fuzz"), LIVENESS_ENVELOPE);
        actor->may_fail = true;
    }
    if (size == 0)
        return false;
    char *text = memcpy(heap_allocate(NULL, size, 1), data + 1, size - 1);
    bool is_script = data[0] == 'S';
    bool accepted = actor_play_script(actor, is_script ? text : random_calls);
    heap_free(text);
    if (!accepted)
        return false;
    actor->fleet.parameters = make_parameters(actor, data + 1, size - 1);

    struct troupe *troupe = actor->troupe;
    struct watchdog watchdog = {actor->bot, .is_started = false};
    struct error error;
    assert_true(watchdog_start(&watchdog, &error));
    for (double end = troupe->now + LONGEST_PLAY_SECONDS; !actor->finished && troupe->now < end;)
        troupe_run_until(troupe, troupe->now + 0.5);
    watchdog_stop(&watchdog);
    if (!is_script && strstr(actor->script_error, "portalstorm/"))
        fail_msg("%s", actor->script_error);
    bot_reset(actor->bot, troupe->now);
    return true;
}
