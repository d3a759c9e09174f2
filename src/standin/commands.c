/* The @ commands. Their replies are worded as ACE's are, since programs match on them. */
#include "standin/standin_local.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text.h"

struct call {
    struct standin *server;
    struct avatar *caller;
    const char *arguments;
};

/* Returns the rest of the line. */
static const char *take_word(const char *line, char word[NAME_BYTES])
{
    size_t length = strcspn(line, " ");
    text_copy(word, MIN(length + 1, NAME_BYTES), line);
    return line + length + strspn(line + length, " ");
}

static void reply(const struct call *call, const char *text)
{
    notify(call->caller, MESSAGE_OF(MESSAGE_SYSTEM_CHAT, .chat = {text, .type = CHAT_BROADCAST}));
}

static void reply_with(const struct call *call,
                       void (*print)(const struct standin *server, struct writer *out))
{
    struct writer text = writer_growing(call->server->heap);
    print(call->server, &text);
    reply(call, (const char *)text.data);
    writer_release(&text);
}

static void run_pop(const struct call *call)
{
    notify_text(call->caller, CHAT_BROADCAST, "Current world population: %zu",
                call->server->players_online);
}

/* cell [x y z] and perhaps qw qx qy qz. */
static bool read_position(const char *text, struct position *position)
{
    char *end;
    position->cell = (uint32_t)strtoul(text, &end, 16);
    float numbers[7] = {[3] = 1};
    size_t count = 0;
    for (; end != text && count < COUNT_OF(numbers); count++) {
        text = end + strspn(end, " []");
        float number = strtof(text, &end);
        if (end == text || !isfinite(number))
            break;
        numbers[count] = number;
    }
    position->frame.origin = (vec3){numbers[0], numbers[1], numbers[2]};
    position->frame.rotation =
        quat_normalize((quat){numbers[3], numbers[4], numbers[5], numbers[6]});
    return count >= 3 && (cell_is_interior(position->cell) || position_move_outdoors(position));
}

static void run_teleloc(const struct call *call)
{
    struct position position;
    if (!read_position(call->arguments, &position) ||
        !travel_teleport(call->server, call->caller, position))
        reply(call, "Invalid arguments for @teleloc");
}

static struct avatar *find_subject(const struct call *call)
{
    struct avatar *subject = avatar_find(call->server, call->arguments);
    if (!subject)
        notify_text(call->caller, CHAT_BROADCAST, "Player %s was not found.", call->arguments);
    return subject;
}

static void run_teleto(const struct call *call)
{
    const struct avatar *subject = find_subject(call);
    if (subject)
        travel_teleport(call->server, call->caller, subject->body->position);
}

static void run_teletome(const struct call *call)
{
    struct avatar *subject = find_subject(call);
    if (!subject)
        return;
    subject->character->fetched_from = subject->body->position;
    travel_teleport(call->server, subject, call->caller->body->position);
    notify_text(subject, CHAT_MAGIC, "%s has teleported you.", call->caller->body->name);
}

static void run_telereturn(const struct call *call)
{
    struct avatar *subject = find_subject(call);
    if (!subject)
        return;
    struct position *origin = &subject->character->fetched_from;
    if (!origin->cell) {
        notify_text(call->caller, CHAT_BROADCAST,
                    "Player %s does not have a return position saved.", call->arguments);
        return;
    }
    travel_teleport(call->server, subject, *origin);
    origin->cell = 0;
    notify_text(subject, CHAT_MAGIC, "%s has returned you to your previous location.",
                call->caller->body->name);
}

static void run_neversaydie(const struct call *call)
{
    bool on = strcasecmp(call->arguments, "off") != 0;
    call->caller->character->invincible = on;
    reply(call, on ? "You are now immortal." : "You are once again mortal.");
}

static void run_attackable(const struct call *call)
{
    bool off = strcasecmp(call->arguments, "off") == 0;
    call->caller->character->ignored = off;
    reply(call, off ? "Monsters will only attack you if provoked by you first."
                    : "Monsters will attack you normally.");
}

static bool *find_property(struct character *character, const char *name)
{
    if (strcasecmp(name, "PropertyBool.RecallsDisabled") == 0)
        return &character->recalls_disabled;
    return strcasecmp(name, "PropertyBool.Invincible") == 0 ? &character->invincible : NULL;
}

/* Of the player that the caller identified last, who must still be nearby. */
static void run_setproperty(const struct call *call)
{
    const struct avatar *caller = call->caller;
    const struct entity *subject = entity_find(call->server, caller->appraised);
    if (!subject || landblock_distance(subject->block->id, caller->body->block->id) > 1) {
        notify_text(caller, CHAT_BROADCAST, "GetLastAppraisedObject() - couldn't find %08X",
                    caller->appraised);
        return;
    }
    char name[NAME_BYTES];
    const char *value = take_word(call->arguments, name);
    bool *property = subject->avatar ? find_property(subject->avatar->character, name) : NULL;
    if (!property) {
        notify_text(caller, CHAT_BROADCAST, "Couldn't find %s", name);
        return;
    }
    *property = strcasecmp(value, "true") == 0;
    notify_text(caller, CHAT_BROADCAST, "%s (%08X): %s = %s", subject->name, subject->guid, name,
                value);
}

static void run_serverstatus(const struct call *call)
{
    reply_with(call, statistics_print_status);
}

static void run_serverperformance(const struct call *call)
{
    struct monitor *monitor = &call->server->monitor;
    if (strcasecmp(call->arguments, "start") == 0) {
        monitor_roll(call->server, !monitor->running);
        monitor->running = true;
        reply(call, "Server Performance Monitor started");
    } else if (strcasecmp(call->arguments, "stop") == 0) {
        monitor->running = false;
        reply(call, "Server Performance Monitor stopped");
    } else if (strcasecmp(call->arguments, "reset") == 0) {
        monitor_roll(call->server, true);
        reply(call, "Server Performance Monitor reset");
    } else if (monitor->running) {
        reply_with(call, statistics_print_performance);
    } else {
        reply(call,
              "Server Performance Monitor not running. To start use /serverperformance start");
    }
}

static void run_gcstatus(const struct call *call)
{
    reply_with(call, statistics_print_heap);
}

/* There is never any garbage. */
static void run_forcegc(const struct call *call)
{
    reply(call, ".NET Garbage Collection forced");
}

static void run_landblockstats(const struct call *call)
{
    reply_with(call, statistics_print_landblocks);
}

static const struct {
    const char *name;
    bool for_anyone;
    void (*run)(const struct call *call);
} commands[] = {
    {"pop", true, run_pop},
    {"teleloc", false, run_teleloc},
    {"teleto", false, run_teleto},
    {"teletome", false, run_teletome},
    {"telereturn", false, run_telereturn},
    {"neversaydie", false, run_neversaydie},
    {"attackable", false, run_attackable},
    {"setproperty", false, run_setproperty},
    {"serverstatus", false, run_serverstatus},
    {"serverperformance", false, run_serverperformance},
    {"gcstatus", false, run_gcstatus},
    {"forcegc", false, run_forcegc},
    {"landblockstats", false, run_landblockstats},
};

/* A command above the caller's rights gets no reply at all, unless it came through @sudo. */
void commands_run(struct standin *server, struct avatar *avatar, const char *line)
{
    char name[NAME_BYTES];
    line = take_word(line, name);
    if (avatar->admin && strcasecmp(name, "sudo") == 0)
        line = take_word(line, name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcasecmp(name, commands[i].name) != 0)
            continue;
        if (commands[i].for_anyone || avatar->admin)
            commands[i].run(&(struct call){server, avatar, line});
        return;
    }
    notify_text(avatar, CHAT_HELP, "Unknown command: %s", name);
}
