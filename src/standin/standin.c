/* The server's life, and its loop. */
#include "standin/standin_local.h"

#define FIRST_PLAYER_GUID  0x50000001U
#define FIRST_DYNAMIC_GUID 0x80000000U

enum {
    IDLE_ASSET_BYTES = 16 << 20
};

static bool read_world(struct standin *server, struct error *error)
{
    struct dat_files *files = &server->files;
    if (!world_open(server->world, files, error))
        return false;
    server->assets = assets_create(files, &server->ledger, IDLE_ASSET_BYTES, error);
    server->chargen = dat_load_chargen(files, DAT_CHARGEN_ID, &server->arena, error);
    server->skills = dat_load_skill_table(files, DAT_SKILL_TABLE_ID, &server->arena, error);
    server->vitals = dat_load_vitals(files, DAT_VITALS_ID, &server->arena, error);
    return server->assets && server->chargen && server->skills && server->vitals;
}

struct standin *standin_create(const struct standin_options *options, double now,
                               struct error *error)
{
    struct standin *server = HEAP_NEW(NULL, struct standin);
    struct heap *heap = &server->ledger.heap;
    *server = (struct standin){
        .options = *options,
        .world = options->world,
        .heap = heap,
        .arena = {.heap = heap},
        .random = {options->seed},
        .now = now,
        .started = now,
        .traits_by_class = {.heap = heap},
        .sessions = {.heap = heap},
        .accounts = {.heap = heap},
        .characters = {.heap = heap},
        .blocks = {.heap = heap},
        .entities = {.heap = heap},
        .next_player_guid = FIRST_PLAYER_GUID,
        .next_dynamic_guid = FIRST_DYNAMIC_GUID,
        .entity_timers = {.heap = heap},
        .session_timers = {.heap = heap},
        .encoded = writer_growing(heap),
    };
    if (!read_world(server, error)) {
        standin_destroy(server);
        return NULL;
    }
    if (options->admin_account && options->admin_password)
        account_create(server, options->admin_account, options->admin_password)->admin = true;
    server->options.admin_account = server->options.admin_password = NULL;
    return server;
}

static void *any_of(const struct id_map *map)
{
    return id_map_next(map, &(size_t){0});
}

void standin_destroy(struct standin *server)
{
    if (!server)
        return;
    void *item;
    while ((item = any_of(&server->sessions)))
        session_destroy(item);
    while ((item = any_of(&server->blocks)))
        block_destroy(server, item);
    for (size_t cursor = 0; (item = id_map_next(&server->accounts, &cursor));)
        account_destroy(item);
    for (size_t cursor = 0; (item = id_map_next(&server->traits_by_class, &cursor));)
        weenie_traits_release(item);

    struct id_map *maps[] = {&server->traits_by_class, &server->sessions, &server->accounts,
                             &server->characters,      &server->blocks,   &server->entities};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        id_map_release(maps[i]);
    timer_heap_release(&server->entity_timers);
    timer_heap_release(&server->session_timers);
    for (size_t i = 0; i < server->leaked.count; i++)
        heap_free(server->leaked.items[i]);
    ARRAY_RELEASE(&server->leaked);
    ARRAY_RELEASE(&server->unflushed);
    writer_release(&server->encoded);
    if (server->assets)
        assets_destroy(server->assets);
    dat_files_close(&server->files);
    arena_release(&server->arena);
    heap_free(server);
}

void standin_receive(struct standin *server, uint64_t peer, enum server_port port,
                     const uint8_t *datagram, size_t size, double now)
{
    server->now = MAX(server->now, now);
    session_receive(server, peer, port, datagram, size);
}

static void tick_world(struct standin *server)
{
    double began = monitor_clock(server);
    double clock = began;
    for (struct alarm *alarm; (alarm = alarm_take_due(&server->entity_timers, server->now));) {
        struct block *block = ((struct entity *)alarm->owner)->block;
        alarm->handler(server, alarm->owner);
        if (server->monitor.running) {
            double before = clock;
            clock = monitor_clock(server);
            monitor_record(block->timings, clock - before);
        }
    }
    if (server->monitor.running)
        monitor_record(server->monitor.timings[PHASE_WORLD], clock - began);
}

static void do_chores(struct standin *server)
{
    double began = monitor_clock(server);
    for (struct alarm *alarm; (alarm = alarm_take_due(&server->session_timers, server->now));)
        alarm->handler(server, alarm->owner);
    session_flush_all(server);
    if (server->monitor.running)
        monitor_record(server->monitor.timings[PHASE_SENDING], monitor_clock(server) - began);
}

double standin_advance(struct standin *server, double now)
{
    server->now = MAX(server->now, now);
    if (server->monitor.running)
        monitor_roll(server, false);
    for (;;) {
        if (timer_heap_next_time(&server->entity_timers) <= server->now)
            tick_world(server);
        else if (timer_heap_next_time(&server->session_timers) <= server->now ||
                 server->unflushed.count > 0)
            do_chores(server);
        else
            return fmin(timer_heap_next_time(&server->entity_timers),
                        timer_heap_next_time(&server->session_timers));
    }
}
