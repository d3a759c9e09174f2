/* The module "host": what the operator's script can ask of the run, and of the replies' readers. */

#include "bot/script/values.h"
#include "fleet/operator/need.h"
#include "fleet/operator/operator_local.h"
#include "fleet/operator/readings.h"
#include "results/analysis/busiest.h"

#define PROFILE_TYPE "profile"

enum {
    BUSIEST_LANDBLOCKS = 5
};

static struct operator_script *script_of(lua_State *lua)
{
    return bot_context(lua);
}

static void send_dispatch(lua_State *lua, const struct dispatch *dispatch)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    hooks->send(hooks->context, dispatch);
}

/* ---- The run ---- */

static int settings(lua_State *lua)
{
    const struct plan *plan = script_of(lua)->plan;
    const struct scenario *scenario = plan->scenario;
    struct operator_need need = operator_need_of(scenario);
    struct error lack = {0};
    operator_level_suffices(scenario, plan->operator_login.account, 0, &lack);
    lua_newtable(lua);
    value_set_text(lua, "scenario", scenario->name);
    value_set_text(lua, "path", scenario->path);
    value_set_text(lua, "account", plan->operator_login.account);
    value_set_integer(lua, "level_to_watch", LEVEL_TO_WATCH);
    value_set_integer(lua, "level_to_move", LEVEL_TO_MOVE);
    value_set_integer(lua, "needed_level", need.level);
    value_set_text(lua, "purpose", need.purpose);
    value_set_text(lua, "lack_of_rights", lack.message);
    value_set_boolean(lua, "prepares", scenario->prepare);
    value_set_boolean(lua, "surveys", scenario->survey.enabled);
    value_set_boolean(lua, "lists_players", script_of(lua)->hooks.met != NULL);
    value_set_boolean(lua, "on_real_clock", !plan->virtual_time);
    /* A search judges each step by what was read during its hold. */
    value_set_number(lua, "poll_interval",
                     fmin(scenario->monitor.interval,
                          scenario->search.step ? scenario->search.hold / 2 : INFINITY));
    value_push_position(lua, &plan->rules.login.start);
    lua_setfield(lua, -2, "home");
    return 1;
}

static int stage(lua_State *lua)
{
    const struct run_phase *phase = &script_of(lua)->phase;
    if (!phase->stage)
        return 0;
    lua_createtable(lua, 0, 5);
    value_set_integer(lua, "number", (int64_t)phase->stages_begun);
    value_set_number(lua, "start", phase->stage->start);
    value_set_number(lua, "finish", phase->stage->end);
    value_set_number(lua, "hold", phase->stage->stage.hold);
    value_set_boolean(lua, "is_drain", phase->stage->stage.drain);
    return 1;
}

static int has_begun(lua_State *lua)
{
    lua_pushboolean(lua, script_of(lua)->phase.has_begun);
    return 1;
}

static int is_on_standin(lua_State *lua)
{
    lua_pushboolean(lua, script_of(lua)->phase.on_standin);
    return 1;
}

static int is_leaving(lua_State *lua)
{
    lua_pushboolean(lua, script_of(lua)->is_leaving);
    return 1;
}

static int set_ready(lua_State *lua)
{
    script_of(lua)->is_ready = lua_toboolean(lua, 1);
    return 0;
}

static int event(lua_State *lua)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    hooks->event(hooks->context, luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
    return 0;
}

static int fail(lua_State *lua)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    struct error error;
    error_set(&error, strcmp(luaL_checkstring(lua, 1), "input") ? EXIT_RUN_FAILED : EXIT_BAD_INPUT,
              "%s", luaL_checkstring(lua, 2));
    hooks->fail(hooks->context, &error);
    return 0;
}

/* ---- Commands ---- */

static int command(lua_State *lua)
{
    operator_type(script_of(lua), luaL_checkstring(lua, 1), "");
    return 0;
}

static int teleport(lua_State *lua)
{
    operator_teleport(script_of(lua), value_check_position(lua, 1));
    return 0;
}

static int expect(lua_State *lua)
{
    struct operator_script *script = script_of(lua);
    for (size_t i = 0; i < COUNT_OF(script->marks); i++)
        text_copy(script->marks[i], sizeof script->marks[i], luaL_optstring(lua, (int)i + 1, ""));
    heap_free(script->reply);
    script->reply = NULL;
    return 0;
}

static int reply(lua_State *lua)
{
    const char *text = script_of(lua)->reply;
    lua_pushstring(lua, text);
    lua_pushboolean(lua, text && reply_is_refusal(text));
    return 2;
}

static int heard_until(lua_State *lua)
{
    lua_pushnumber(lua, client_last_answered_ping(script_of(lua)->client));
    return 1;
}

/* ---- Places and moves ---- */

static int next_unknown_place(lua_State *lua)
{
    const struct scenario *scenario = script_of(lua)->plan->scenario;
    for (size_t i = (size_t)luaL_optinteger(lua, 2, -1) + 1; i < scenario->places.count; i++) {
        const struct place *place = scenario->places.items[i];
        if (!place->position.cell) {
            lua_pushinteger(lua, (lua_Integer)i);
            lua_pushstring(lua, place->lookup_name);
            lua_pushstring(lua, place_command(place->kind));
            return 3;
        }
    }
    return 0;
}

static int locate_place(lua_State *lua)
{
    send_dispatch(
        lua, &(struct dispatch){DISPATCH_PLACE, .body.found = {(size_t)luaL_checkinteger(lua, 1),
                                                               *value_check_position(lua, 2)}});
    return 0;
}

static int is_indoors(lua_State *lua)
{
    lua_pushboolean(lua, cell_is_interior(value_check_position(lua, 1)->cell));
    return 1;
}

static int take_request(lua_State *lua)
{
    struct operator_script *script = script_of(lua);
    if (script->requests_taken == script->requests.count) {
        script->requests_taken = script->requests.count = 0;
        return 0;
    }
    const struct move_request *request = &script->requests.items[script->requests_taken++];
    lua_createtable(lua, 0, 5);
    value_set_integer(lua, "client", request->client);
    value_set_integer(lua, "guid", request->guid);
    value_set_text(lua, "character", request->character);
    value_set_boolean(lua, "is_first", request->is_first);
    value_push_position(lua, &request->destination);
    lua_setfield(lua, -2, "destination");
    value_set_integer(lua, "wishes", request->wishes);
    if (request->wishes) {
        bot_push_character(lua, script->plan->accounts[request->client].spec);
        lua_setfield(lua, -2, "wanted");
    }
    return 1;
}

static int appraise(lua_State *lua)
{
    struct request appraisal = {REQUEST_IDENTIFY, .target = (uint32_t)luaL_checkinteger(lua, 1)};
    lua_pushboolean(lua, client_request(script_of(lua)->client, &appraisal) != 0);
    return 1;
}

static int fetch(lua_State *lua)
{
    struct operator_script *script = script_of(lua);
    int client = (int)luaL_checkinteger(lua, 1);
    const char *character = luaL_checkstring(lua, 2);
    operator_fetch(script, character);
    if (share_index(script->plan->share, client) >= 0)
        send_dispatch(lua,
                      &(struct dispatch){DISPATCH_ORDERED, .body.order = {client, script->now}});
    else
        remote_bots_tell(script, TELL_ORDERED, client, character);
    return 0;
}

/* ---- The server's figures ---- */

static void record(struct operator_script *script, enum counter counter, double value)
{
    script->poll.value[counter] = script->unsent.value[counter] = value;
}

static int begin_poll(lua_State *lua)
{
    script_of(lua)->poll = counter_sample_at(script_of(lua)->now);
    return 0;
}

static int send_drain_sample(lua_State *lua)
{
    send_dispatch(
        lua, &(struct dispatch){DISPATCH_DRAINED,
                                .body.drained = {script_of(lua)->poll, lua_toboolean(lua, 1)}});
    return 0;
}

static int record_heap(lua_State *lua)
{
    struct operator_script *script = script_of(lua);
    struct server_heap heap = reply_read_heap(luaL_checkstring(lua, 1));
    record(script, COUNTER_SERVER_HEAP_BYTES, heap.bytes);
    if (!isnan(heap.collections)) { /* the stand-in has no collector */
        record(script, COUNTER_SERVER_ALLOCATED_BYTES, heap.allocated_bytes);
        record(script, COUNTER_SERVER_COLLECTIONS, heap.collections);
        if (script->heap.collections > 0 && heap.collections != script->heap.collections)
            record(script, COUNTER_SERVER_LAST_PAUSE_MS, heap.last_pause_ms);
        if (!script->allocation_has_stalled &&
            readings_show_stalled_allocation(script->heap, heap)) {
            script->allocation_has_stalled = true;
            script->hooks.event(
                script->hooks.context, EVENT_ALLOCATION_STALLED,
                ".NET's count of allocated bytes stands still, as it does after its "
                "collector gives up a heap; the run has no figure of allocation");
        }
        script->heap = heap;
    }
    lua_pushboolean(lua, !isnan(heap.bytes));
    return 1;
}

static int record_database_queue(lua_State *lua)
{
    double tasks = reply_read_database_queue(luaL_checkstring(lua, 1));
    record(script_of(lua), COUNTER_SERVER_DATABASE_QUEUE, tasks);
    lua_pushboolean(lua, !isnan(tasks));
    return 1;
}

static int record_status(lua_State *lua)
{
    struct operator_script *script = script_of(lua);
    struct server_status status;
    lua_pushboolean(lua, reply_read_status(luaL_checkstring(lua, 1), &status));
    record(script, COUNTER_SERVER_OBJECTS, status.objects);
    record(script, COUNTER_SERVER_LANDBLOCKS, status.landblocks);
    record(script, COUNTER_SERVER_SESSIONS, status.sessions);
    record(script, COUNTER_SERVER_POOL_BUSY_THREADS, status.pool_busy_threads);
    if (script->plan->scenario->survey.enabled && !isnan(status.landblocks))
        script->hooks.survey_counted(script->hooks.context, status.landblocks);
    if (!script->plan->virtual_time) {
        record(script, COUNTER_SERVER_RSS_BYTES, status.memory_bytes);
        record(script, COUNTER_SERVER_CPU_SECONDS, status.cpu_seconds);
    }
    lua_pushnumber(lua, status.uptime_seconds);
    lua_pop(lua, isnan(status.uptime_seconds) ? 1 : 0);
    return lua_gettop(lua) - 1;
}

static int shows_restart(lua_State *lua)
{
    lua_pushboolean(lua, readings_show_restart(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2),
                                               luaL_checknumber(lua, 3)));
    return 1;
}

static int read_profile(lua_State *lua)
{
    const char *text = luaL_optstring(lua, 1, NULL);
    struct server_profile *profile = lua_newuserdatauv(lua, sizeof *profile, 0);
    *profile = (struct server_profile){0};
    luaL_newmetatable(lua, PROFILE_TYPE);
    lua_setmetatable(lua, -2);
    return !text || reply_read_profile(text, profile);
}

static int record_profile(lua_State *lua)
{
    static const struct {
        enum counter counter;
        const char *names[3];
    } parts[] = {
        {COUNTER_SERVER_LOOP_INBOUND_PERCENT, {"NetworkManager_InboundClientMessageQueueRun"}},
        {COUNTER_SERVER_LOOP_ACTIONS_PERCENT,
         {"actionQueue_RunActions", "DelayManager_RunActions"}},
        {COUNTER_SERVER_LOOP_PHYSICS_PERCENT, {"LandblockManager_TickPhysics"}},
        {COUNTER_SERVER_LOOP_LANDBLOCKS_PERCENT,
         {"LandblockManager_TickMultiThreadedWork", "LandblockManager_TickSingleThreadedWork"}},
        {COUNTER_SERVER_LOOP_SESSIONS_PERCENT, {"NetworkManager_DoSessionWork"}},
    };
    const struct server_profile *before = luaL_checkudata(lua, 1, PROFILE_TYPE);
    const struct server_profile *after = luaL_checkudata(lua, 2, PROFILE_TYPE);
    double elapsed = luaL_checknumber(lua, 3);
    double tick = readings_tick(before, after, elapsed);
    record(script_of(lua), COUNTER_SERVER_LOOP_BUSY_PERCENT,
           100 * readings_loop_busy(before, after, elapsed));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        record(script_of(lua), parts[i].counter,
               100 * readings_parts_busy(before, after, elapsed, parts[i].names));
    if (!isnan(tick))
        record(script_of(lua), COUNTER_SERVER_TICK_MS, 1000 * tick);
    lua_pushboolean(lua, !isnan(tick));
    lua_pushboolean(lua, readings_have_tick(after));
    return 2;
}

static int busiest_parts(lua_State *lua)
{
    char parts[512];
    bool found = readings_busiest_parts(luaL_checkudata(lua, 1, PROFILE_TYPE),
                                        luaL_checkudata(lua, 2, PROFILE_TYPE),
                                        luaL_checknumber(lua, 3), parts, sizeof parts);
    lua_pushstring(lua, found ? parts : NULL);
    return 1;
}

static int busiest_landblocks(lua_State *lua)
{
    struct busy_landblock rows[BUSIEST_LANDBLOCKS];
    size_t count = reply_read_landblocks(luaL_checkstring(lua, 1), rows, COUNT_OF(rows));
    char list[600] = BUSIEST_LANDBLOCKS_HEADING;
    for (size_t i = 0; i < count; i++)
        text_append(list, sizeof list, "%s%04X %.1f ms (%.0f players, %.0f creatures)",
                    i ? ", " : "", rows[i].landblock, 1000 * rows[i].mean_seconds, rows[i].players,
                    rows[i].creatures);
    if (count > 0)
        record(script_of(lua), COUNTER_SERVER_BUSIEST_LANDBLOCK_MS, 1000 * rows[0].mean_seconds);
    lua_pushstring(lua, count > 0 ? list : NULL);
    return 1;
}

static int meet_players(lua_State *lua)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    reply_read_players(luaL_checkstring(lua, 1), hooks->met, hooks->context);
    return 0;
}

/* ---- A survey ---- */

static int survey_task(lua_State *lua)
{
    static const char *const tasks[] = {"none", "poll", "return"};
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    double due = INFINITY;
    lua_pushstring(lua, tasks[hooks->survey_task(hooks->context, lua_toboolean(lua, 1), &due)]);
    lua_pushnumber(lua, due);
    return 2;
}

static int survey_polled(lua_State *lua)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    hooks->survey_polled(hooks->context, luaL_checkstring(lua, 1), luaL_checknumber(lua, 2));
    return 0;
}

static int survey_threw(lua_State *lua)
{
    const struct operator_hooks *hooks = &script_of(lua)->hooks;
    hooks->survey_threw(hooks->context);
    return 0;
}

const luaL_Reg operator_bindings[] = {
    {"settings", settings},
    {"stage", stage},
    {"has_begun", has_begun},
    {"is_on_standin", is_on_standin},
    {"is_leaving", is_leaving},
    {"set_ready", set_ready},
    {"event", event},
    {"fail", fail},
    {"command", command},
    {"teleport", teleport},
    {"expect", expect},
    {"reply", reply},
    {"heard_until", heard_until},
    {"next_unknown_place", next_unknown_place},
    {"locate_place", locate_place},
    {"is_indoors", is_indoors},
    {"take_request", take_request},
    {"appraise", appraise},
    {"fetch", fetch},
    {"begin_poll", begin_poll},
    {"send_drain_sample", send_drain_sample},
    {"record_heap", record_heap},
    {"record_database_queue", record_database_queue},
    {"record_status", record_status},
    {"shows_restart", shows_restart},
    {"read_profile", read_profile},
    {"record_profile", record_profile},
    {"busiest_parts", busiest_parts},
    {"busiest_landblocks", busiest_landblocks},
    {"meet_players", meet_players},
    {"survey_task", survey_task},
    {"survey_polled", survey_polled},
    {"survey_threw", survey_threw},
    {NULL, NULL},
};
