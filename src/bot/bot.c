/* Resumes a bot's script whenever what it waits for has come. lua/waiting.lua is the other side. */

#include "bot/bot_local.h"
#include "metrics/operations.h"

#define STRANDED_SECONDS 60.0

static void record_memory(struct bot *bot)
{
    ledger_set(client_ledger(bot->client), COUNTER_SCRIPT_BYTES,
               bot->sandbox ? (int64_t)sandbox_bytes(bot->sandbox) : 0);
}

struct bot *bot_create(const struct bot_options *options)
{
    struct bot *bot = HEAP_NEW(NULL, struct bot);
    bot->options = *options;
    bot->client = options->client;
    bot->random = random_stream(options->seed, 0);
    bot->sandbox = engine_create(bot, !options->built_in);
    if (options->built_in) {
        sandbox_add_modules(bot->sandbox, options->built_in->modules);
        sandbox_add_bindings(bot->sandbox, "host", options->built_in->bindings);
    } else if (!options->traced && !options->fleet->has_scripts) {
        sandbox_expect_no_scripts(bot->sandbox, &options->fleet->code);
    }
    sandbox_start(bot->sandbox, "main");
    record_memory(bot);
    return bot;
}

void bot_release_call(struct bot *bot)
{
    json_decref(bot->call_step.keys);
    bot->call_step = (struct step){0};
    arena_release(&bot->call_arena);
}

void bot_destroy(struct bot *bot)
{
    if (!bot)
        return;
    walker_release(bot);
    bot_release_call(bot);
    sandbox_destroy(bot->sandbox);
    heap_free(bot);
}

void bot_fleet_release(struct bot_fleet *fleet)
{
    for (size_t i = 0; i < fleet->operations.count; i++)
        heap_free(fleet->operations.items[i]);
    ARRAY_RELEASE(&fleet->operations);
    code_cache_release(&fleet->code);
}

bool bot_is_embodied(const struct bot *bot)
{
    return client_is_embodied(bot->client);
}

void bot_release_controls(struct bot *bot)
{
    walker_stop(bot);
    client_hold_reports(bot->client, false);
    client_cancel_attack(bot->client);
}

static void crash(struct bot *bot)
{
    bot_release_controls(bot);
    bot->presence = BOT_ONLINE;
    struct sandbox *ended = bot->sandbox;
    bot->sandbox = NULL;
    bot->options.crashed(bot->options.context, sandbox_error(ended));
    sandbox_destroy(ended);
}

/* Runs the script until its next wait. `news` says how the last one ended, and may be NULL. */
static void resume(struct bot *bot, const char *news)
{
    static const char *const waits[] = {"time", "change", "answer", "walk", "arrival", NULL};
    lua_State *lua = sandbox_thread(bot->sandbox);
    if (bot->started)
        lua_pushstring(lua, news);
    else if (bot->options.built_in)
        lua_pushstring(lua, bot->options.built_in->main);
    else
        lua_pushlightuserdata(lua, (void *)bot->options.program);
    bot->started = true;
    if (sandbox_resume(bot->sandbox, 1) < 0) {
        crash(bot);
    } else {
        bot->wait = (enum wait)luaL_checkoption(lua, -2, NULL, waits);
        bot->wait_limit = lua_tonumber(lua, -1);
        bot->arrivals = client_arrival(bot->client)->count;
        lua_pop(lua, 2);
    }
    record_memory(bot);
}

static void begin_turn(struct bot *bot, double now)
{
    bot->now = now;
    bot->steps_in_turn = 0;
    bot->logins += bot_is_embodied(bot) && !bot->was_embodied;
    bot->was_embodied = bot_is_embodied(bot);
    if (bot->sandbox)
        sandbox_begin_turn(bot->sandbox);
}

/* The script unwinds to its top, and waits there. */
static void interrupt(struct bot *bot, const char *news)
{
    if (bot->sandbox && bot->started && !bot->interrupted)
        resume(bot, news);
    bot->interrupted = true;
}

double bot_reset(struct bot *bot, double now)
{
    begin_turn(bot, now);
    interrupt(bot, "dismissed");
    return INFINITY;
}

static bool wait_is_over(struct bot *bot, bool has_woken, const char **news)
{
    static const char *const endings[] = {[WALK_ARRIVED] = "arrived",
                                          [WALK_GOAL_GONE] = "gone",
                                          [WALK_STUCK] = "stuck",
                                          [WALK_TELEPORTED] = "teleported"};
    if (bot->now >= bot->wait_limit)
        return true;
    if (bot->wait == WAIT_WALK)
        return (*news = endings[bot_is_embodied(bot) ? walker_update(bot) : WALK_TELEPORTED]);
    if (bot->wait == WAIT_ANSWER)
        return client_request_result(bot->client, bot->request).state != REQUEST_PENDING;
    if (bot->wait == WAIT_ARRIVAL)
        return client_arrival(bot->client)->count != bot->arrivals;
    return bot->wait == WAIT_CHANGE && has_woken;
}

double bot_update(struct bot *bot, double now)
{
    begin_turn(bot, now);
    bool dead = bot->was_embodied && client_is_dead(bot->client);
    bot->died |= dead;
    if (dead || (!bot->was_embodied && bot->presence == BOT_ONLINE)) {
        /* A death and a lost connection have their own events. */
        interrupt(bot, dead ? "died" : "disconnected");
        return INFINITY;
    }
    bot->interrupted = false;
    for (bool has_woken = true; bot->sandbox; has_woken = false) {
        const char *news = NULL;
        if (!wait_is_over(bot, has_woken, &news))
            return fmin(bot->wait_limit, bot->wait == WAIT_WALK ? bot->walker.due : INFINITY);
        resume(bot, news);
    }
    return INFINITY;
}

void bot_note_cpu_tick(struct bot *bot)
{
    if (bot->sandbox)
        sandbox_note_cpu_tick(bot->sandbox);
}

bool bot_stays_offline(const struct bot *bot)
{
    return bot->presence == BOT_OFFLINE;
}

enum travel_record bot_travel_record(const struct bot *bot)
{
    bool is_overdue = bot->now >= bot->first_set_out + STRANDED_SECONDS;
    return bot->travel_record == TRAVEL_SET_OUT && is_overdue ? TRAVEL_STRANDED
                                                              : bot->travel_record;
}

const char *bot_check_operation(const char *name)
{
    if (name[strcspn(name, " \t\r\n.:<>=!")])
        return "thresholds name it, so keep to letters, digits, _ and -";
    return operation_is_built_in(name) ? "that operation is built in; choose another name" : NULL;
}

void *bot_context(lua_State *lua)
{
    return ((struct bot *)sandbox_owner(lua))->options.context;
}
