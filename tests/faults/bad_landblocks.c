/*
 * Linked in with --wrap, it gives the stand-in of a run in virtual time the faults that a real
 * landblock can have. The variables NEVER_LOADS, THROWS, MISPLACES, EXPELS, KILLS, KILLS_AT_ONCE,
 * TRAPS, DISCONNECTS and CRASHES each list landblocks. After a crash the server is back in
 * DOWN_SECONDS, with no memory.
 * SLOW names one that takes 0.8 s to load, and then 2 ms a tick. Ten round 3032 fill the
 * list of the busiest until the time CROWDED_UNTIL.
 */
#include <stdio.h>
#include <stdlib.h>

#include "standin/standin_local.h"

#define WRAPPED(type, name, ...)                                                                   \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type bad_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                         \
    type bad_##name(__VA_ARGS__)

static struct standin_options options_given;
static struct standin *running;
static double slow_loaded_at, slow_visited_at;
static double back_at; /* 0 while it is up */

static bool has(const char *fault, const struct position *position)
{
    char name[8];
    snprintf(name, sizeof name, "%04X", cell_landblock(position->cell));
    const char *list = getenv(fault);
    return list && strstr(list, name);
}

WRAPPED(bool, travel_teleport, struct standin *server, struct avatar *avatar, struct position to)
{
    if (has("CRASHES", &to)) {
        const char *down = getenv("DOWN_SECONDS");
        back_at = server->now + (down ? strtod(down, NULL) : 30);
    }
    if (has("SLOW", &to)) {
        if (slow_loaded_at == 0 || server->now > slow_visited_at + 300)
            slow_loaded_at = server->now;
        slow_visited_at = server->now;
    }
    if (has("THROWS", &to) || (!avatar->admin && has("TRAPS", &avatar->body->position)))
        return false;
    return real_travel_teleport(server, avatar,
                                has("MISPLACES", &to) ? avatar->body->position : to);
}

static void kill_visitor(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct weenie deadly = *body->weenie;
    deadly.damage = 1000000;
    body->avatar->character->invincible = false;
    combat_strike_player(server, &(struct entity){.weenie = &deadly}, body->avatar);
    body->avatar->character->invincible = true;
}

static void expel_visitor(struct standin *server, void *owner)
{
    struct entity *body = owner;
    real_travel_teleport(server, body->avatar, body->avatar->character->sanctuary);
}

WRAPPED(void, travel_arrive, struct standin *server, struct avatar *avatar)
{
    const struct position *here = &avatar->body->position;
    if (has("NEVER_LOADS", here))
        return;
    real_travel_arrive(server, avatar);
    if (has("DISCONNECTS", here))
        session_end(avatar->session, NULL);
    if (has("KILLS_AT_ONCE", here))
        kill_visitor(server, avatar->body);
    if (has("EXPELS", here))
        entity_after(server, avatar->body, &avatar->body->act, 2, expel_visitor);
    if (has("KILLS", here))
        entity_after(server, avatar->body, &avatar->body->act, 2, kill_visitor);
}

WRAPPED(void, statistics_print_landblocks, const struct standin *server, struct writer *out)
{
    const char *crowded = getenv("CROWDED_UNTIL");
    double crowded_until = crowded ? strtod(crowded, NULL) : 0;
    if (slow_loaded_at == 0 && server->now >= crowded_until) {
        real_statistics_print_landblocks(server, out);
        return;
    }
    double ticks = 1 + floor(60 * (server->now - slow_loaded_at));
    writer_print(out, "Most Busy Landblock - By Average\n");
    if (server->now < crowded_until) {
        for (int row = 0; row < 10; row++)
            writer_print(out, "900 0.0900 0.100 0.090 - 900 0.0900 0.100 0.090 - 0x%04XFFFF 0 9\n",
                         0x2F31 + row / 3 * 0x100 + row % 3);
        return;
    }
    for (int window = 0; window < 2; window++)
        writer_print(out, "%7.0f %.4f 0.800 0.002 - ", ticks, (0.8 + 0.002 * ticks) / ticks);
    writer_print(out, "0x%sFFFF       1          6\n", getenv("SLOW"));
}

WRAPPED(struct standin *, standin_create, const struct standin_options *options, double now,
        struct error *error)
{
    options_given = *options;
    running = real_standin_create(options, now, error);
    return running;
}

WRAPPED(void, standin_destroy, struct standin *first)
{
    (void)first;
    real_standin_destroy(running);
}

WRAPPED(void, standin_receive, struct standin *first, uint64_t peer, enum server_port port,
        const uint8_t *datagram, size_t size, double now)
{
    (void)first;
    if (back_at == 0)
        real_standin_receive(running, peer, port, datagram, size, now);
}

WRAPPED(double, standin_advance, struct standin *first, double now)
{
    (void)first;
    if (now < back_at)
        return back_at;
    if (back_at > 0) {
        struct error error;
        real_standin_destroy(running);
        running = heap_require(real_standin_create(&options_given, now, &error));
        back_at = 0;
    }
    return real_standin_advance(running, now);
}
