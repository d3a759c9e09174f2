/*
 * Linked in with --wrap, it gives the stand-in of a run in virtual time what the public world has:
 * names for its places and portals, as ACE looks them up. With USED_PORTALS set, no portal reports
 * a contact; with PORTAL_REFUSAL, each refuses its use with that code.
 */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "standin/standin_local.h"

#define WRAPPED(type, name, ...)                                                                   \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type named_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                       \
    type named_##name(__VA_ARGS__)

static const struct world *content;
static char last_miss[128]; /* ACE lists it with the rest */

WRAPPED(struct world *, world_create, enum world_variant variant, struct error *error)
{
    struct world *world = real_world_create(variant, error);
    for (size_t i = 0; getenv("USED_PORTALS") && i < world->weenie_count; i++)
        if (world->weenies[i]->kind == WEENIE_PORTAL)
            ((struct weenie *)world->weenies[i])->physics_state &= ~STATE_REPORT_COLLISIONS;
    content = world;
    return world;
}

WRAPPED(void, travel_through, struct standin *server, struct avatar *avatar,
        const struct entity *portal)
{
    const char *code = getenv("PORTAL_REFUSAL");
    if (code)
        notify_error(avatar, (uint32_t)strtoul(code, NULL, 0));
    else
        real_travel_through(server, avatar, portal);
}

static void go_to_point(struct standin *server, struct avatar *avatar, const char *name)
{
    char list[400] = "";
    for (size_t i = 0; i < content->place_count; i++) {
        text_append(list, sizeof list, "%s%s", i ? ", " : "", content->places[i].name);
        if (strcasecmp(content->places[i].name, name) == 0) {
            travel_teleport(server, avatar, content->places[i].arrival);
            return;
        }
    }
    if (strcmp(name, "list") == 0) {
        notify_text(avatar, CHAT_BROADCAST, "All POIs: %s, %s", last_miss, list);
    } else {
        text_copy(last_miss, sizeof last_miss, name);
        notify_text(avatar, CHAT_BROADCAST, "Location: \"%s\" not found.", name);
    }
}

static void go_to_dungeon(struct standin *server, struct avatar *avatar, const char *name)
{
    for (size_t i = 0; i < content->weenie_count; i++) {
        const struct weenie *weenie = content->weenies[i];
        if (weenie->kind == WEENIE_PORTAL && strcasestr(weenie->name, name)) {
            travel_teleport(server, avatar, weenie->destination);
            return;
        }
    }
    notify_text(avatar, CHAT_BROADCAST, "Couldn't find dungeon name %s", name);
}

WRAPPED(void, commands_run, struct standin *server, struct avatar *avatar, const char *line)
{
    char name[128];
    if (sscanf(line, "sudo telepoi %127[^\n]", name) == 1)
        go_to_point(server, avatar, name);
    else if (sscanf(line, "sudo teledungeon %127[^\n]", name) == 1)
        go_to_dungeon(server, avatar, name);
    else
        real_commands_run(server, avatar, line);
}
