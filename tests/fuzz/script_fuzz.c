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
#include "support/test_fleet.h"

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

static json_t *make_parameters(const struct test_client *member, const uint8_t *data, size_t size)
{
    const struct text_list *names = &member->script->actions.members;
    json_t *choices = json_array(), *members = json_array();
    for (size_t i = 0; i < size; i++)
        json_array_append_new(choices, json_integer(data[i]));
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(members, json_string(names->items[i]));
    json_t *parameters = json_pack("{soso}", "choices", choices, "members", members);
    json_array_append_new(member->script->held, parameters);
    return parameters;
}

FUZZ_TARGET(script)
{
    static struct test_client *member;
    if (!member) {
        member = test_fleet_add(test_fleet_create("fuzz"), LIVENESS_ENVELOPE);
        member->may_fail = true;
    }
    if (size == 0)
        return false;
    char *text = memcpy(heap_allocate(NULL, size, 1), data + 1, size - 1);
    bool is_script = data[0] == 'S';
    bool accepted = test_client_play_script(member, is_script ? text : random_calls);
    heap_free(text);
    if (!accepted)
        return false;
    member->bot_fleet.parameters = make_parameters(member, data + 1, size - 1);

    struct test_fleet *fleet = member->fleet;
    struct watchdog watchdog = {member->bot, .is_started = false};
    struct error error;
    assert_true(watchdog_start(&watchdog, &error));
    for (double end = fleet->now + LONGEST_PLAY_SECONDS; !member->finished && fleet->now < end;)
        test_fleet_run_until(fleet, fleet->now + 0.5);
    watchdog_stop(&watchdog);
    if (!is_script && strstr(member->script_error, "portalstorm/"))
        fail_msg("%s", member->script_error);
    bot_reset(member->bot, fleet->now);
    return true;
}
