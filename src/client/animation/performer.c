#include "client/animation/performer_local.h"

static struct motion_axis default_substate(const struct performer *performer, uint32_t stance)
{
    return (struct motion_axis){motion_table_default_motion(performer->table, stance), 1};
}

static const struct motion_data *find_cycle(const struct performer *performer, uint32_t command)
{
    const struct motion_table *table = performer->table;
    if (!(command & MOTION_CLASS_SUBSTATE))
        return NULL;
    const struct motion_data *cycle = motion_table_cycle(table, performer->stance, command);
    return cycle ? cycle : motion_table_cycle(table, motion_table_default_style(table), command);
}

/* A link is a motion's clips, and the speed to play them at. */
struct link {
    const struct motion_data *data;
    float speed;
};

/* Tables hold no links for backward motion: the opposite link is played in reverse. */
static struct link find_link(const struct performer *performer, uint32_t stance,
                             struct motion_axis from, struct motion_axis to)
{
    const struct motion_table *table = performer->table;
    if (from.speed < 0 || to.speed < 0)
        return (struct link){motion_table_link(table, stance, to.command, from.command),
                             -fabsf(to.speed)};
    const struct motion_data *data = motion_table_link(table, stance, from.command, to.command);
    return (struct link){data ? data : motion_table_link(table, stance, 0, to.command), to.speed};
}

/* Returns whether there was anything to play. */
static bool add_link(struct performer *performer, struct link link, uint32_t command)
{
    bool added = false;
    for (uint32_t i = 0; link.data && i < link.data->clip_count; i++)
        added |= sequence_add_link(&performer->sequence, &link.data->clips[i], link.speed, command);
    return added;
}

/* Links the present substate to the stance's default one, which it returns. */
static struct motion_axis add_link_home(struct performer *performer, uint32_t command)
{
    struct motion_axis home = default_substate(performer, performer->stance);
    if (performer->substate.command != home.command)
        add_link(performer, find_link(performer, performer->stance, performer->substate, home),
                 command);
    return home;
}

/* Of a cycle's clips only the last loops. */
static void begin_cycle(struct performer *performer, struct motion_axis substate)
{
    const struct motion_data *cycle = find_cycle(performer, substate.command);
    uint32_t count = cycle ? cycle->clip_count : 0;
    performer->substate = substate;
    performer->cycle = cycle;
    for (uint32_t i = 0; i + 1 < count; i++)
        sequence_add_link(&performer->sequence, &cycle->clips[i], substate.speed, substate.command);
    sequence_set_loop(&performer->sequence, count ? &cycle->clips[count - 1] : NULL,
                      substate.speed);
}

/*
 * Keys can change faster than links play. If the links that wait already lead through `command`,
 * with only other substates after it, those are dropped. Returns whether they did.
 */
static bool undo_detour(struct sequence *sequence, uint32_t command)
{
    for (size_t count = sequence->link_count; count > 0; count--) {
        uint32_t goal = sequence->links[count - 1].command;
        if (!(goal & MOTION_CLASS_SUBSTATE))
            break;
        if (goal == command) {
            sequence_truncate(sequence, count);
            return true;
        }
    }
    return false;
}

static void enter_substate(struct performer *performer, struct motion_axis to,
                           const struct motion_data *cycle)
{
    struct motion_axis from = performer->substate;
    bool reverses = (from.speed < 0) != (to.speed < 0);
    if (to.command == from.command && !reverses) {
        performer->substate = to;
        sequence_set_loop_speed(&performer->sequence, to.speed);
        return;
    }

    if (!undo_detour(&performer->sequence, to.command)) {
        struct link link = find_link(performer, performer->stance, from, to);
        if (!link.data || reverses || cycle->bits & DAT_MOTION_ONLY_FROM_DEFAULT) {
            struct motion_axis home = add_link_home(performer, to.command);
            link = to.command == home.command ? (struct link){0}
                                              : find_link(performer, performer->stance, home, to);
        }
        add_link(performer, link, to.command);
    }
    begin_cycle(performer, to);
}

static void add_drift(struct sequence *sequence, const struct motion_data *data, float speed)
{
    if (!data)
        return;
    sequence->velocity = vec3_add_scaled(sequence->velocity, data->velocity, speed);
    sequence->spin = vec3_add_scaled(sequence->spin, data->spin, speed);
}

static void set_drift(struct performer *performer, const struct motion_axis *modifiers,
                      size_t count)
{
    struct sequence *sequence = &performer->sequence;
    sequence->velocity = sequence->spin = (vec3){0};
    add_drift(sequence, performer->cycle, performer->substate.speed);
    if (!performer->cycle || performer->cycle->bits & DAT_MOTION_REFUSES_MODIFIERS)
        return;
    for (size_t i = 0; i < count; i++) {
        uint32_t command = modifiers[i].command;
        if (!(command & MOTION_CLASS_MODIFIER) || command == performer->substate.command)
            continue;
        const struct motion_data *data =
            motion_table_modifier(performer->table, performer->stance, command);
        add_drift(sequence, data ? data : motion_table_modifier(performer->table, 0, command),
                  modifiers[i].speed);
    }
}

void performer_init(struct performer *performer, const struct motion_table *table)
{
    performer->table = table;
    performer->stance = motion_table_default_style(table);
    begin_cycle(performer, default_substate(performer, performer->stance));
    set_drift(performer, NULL, 0);
}

void performer_set_stance(struct performer *performer, uint32_t stance)
{
    struct motion_axis arrival = default_substate(performer, stance);
    if (stance == performer->stance || !(stance & MOTION_CLASS_STANCE) ||
        !motion_table_cycle(performer->table, stance, arrival.command))
        return;

    struct motion_axis goal = {stance, 1};
    struct motion_axis home = add_link_home(performer, stance);
    struct link link = find_link(performer, performer->stance, home, goal);
    if (!link.data) {
        struct motion_axis hub = {motion_table_default_style(performer->table), 1};
        add_link(performer, find_link(performer, performer->stance, home, hub), stance);
        link = find_link(performer, hub.command, default_substate(performer, hub.command), goal);
    }
    add_link(performer, link, stance);
    performer->stance = stance;
    begin_cycle(performer, arrival);
    set_drift(performer, NULL, 0);
}

void performer_set_motion(struct performer *performer, struct motion_axis forward,
                          struct motion_axis sidestep, struct motion_axis turn)
{
    struct motion_axis home = default_substate(performer, performer->stance);
    struct motion_axis substate = forward;
    if (!find_cycle(performer, substate.command))
        substate = performer->substate.command & MOTION_CLASS_MODIFIER ? home : performer->substate;

    /* A step or turn has a cycle of its own for a body that would otherwise stand still. */
    const struct motion_axis modifiers[] = {sidestep, turn};
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        const struct motion_data *own = find_cycle(performer, modifiers[i].command);
        if (own &&
            (substate.command == home.command || !(own->bits & DAT_MOTION_ONLY_FROM_DEFAULT)))
            substate = modifiers[i];
    }

    const struct motion_data *cycle = find_cycle(performer, substate.command);
    if (cycle)
        enter_substate(performer, substate, cycle);
    set_drift(performer, modifiers, COUNT_OF(modifiers));
}

static size_t waiting_actions(const struct sequence *sequence)
{
    size_t count = 0;
    for (size_t i = 0; i < sequence->link_count; i++)
        count += sequence->links[i].ends_action;
    return count;
}

void performer_add_action(struct performer *performer, struct motion_axis action)
{
    struct sequence *sequence = &performer->sequence;
    if (waiting_actions(sequence) >= MOTION_MAX_ACTIONS)
        return;

    struct motion_axis home = default_substate(performer, performer->stance);
    struct link link = find_link(performer, performer->stance, performer->substate, action);
    bool by_way_of_home = !link.data;
    if (by_way_of_home) {
        link = find_link(performer, performer->stance, home, action);
        if (!link.data)
            return;
        add_link_home(performer, action.command);
    }
    if (add_link(performer, link, action.command))
        sequence->links[sequence->link_count - 1].ends_action = true;
    if (by_way_of_home)
        add_link(performer, find_link(performer, performer->stance, home, performer->substate),
                 action.command);
    begin_cycle(performer, performer->substate);
}
