#include "client/animation/sequencer.h"

static struct motion_axis default_substate(const struct sequencer *sequencer, uint32_t stance)
{
    return (struct motion_axis){motion_table_default_motion(sequencer->table, stance), 1};
}

static const struct motion_data *find_cycle(const struct sequencer *sequencer, uint32_t command)
{
    const struct motion_table *table = sequencer->table;
    if (!(command & MOTION_CLASS_SUBSTATE))
        return NULL;
    const struct motion_data *cycle = motion_table_cycle(table, sequencer->stance, command);
    return cycle ? cycle : motion_table_cycle(table, motion_table_default_style(table), command);
}

/* A link is a motion's clips, and the speed to play them at. */
struct link {
    const struct motion_data *data;
    float speed;
};

/* Tables hold no links for backward motion: the opposite link is played in reverse. */
static struct link find_link(const struct sequencer *sequencer, uint32_t stance,
                             struct motion_axis from, struct motion_axis to)
{
    const struct motion_table *table = sequencer->table;
    if (from.speed < 0 || to.speed < 0)
        return (struct link){motion_table_link(table, stance, to.command, from.command),
                             -fabsf(to.speed)};
    const struct motion_data *data = motion_table_link(table, stance, from.command, to.command);
    return (struct link){data ? data : motion_table_link(table, stance, 0, to.command), to.speed};
}

/* Returns whether there was anything to play. */
static bool add_link(struct sequencer *sequencer, struct link link, uint32_t command)
{
    bool added = false;
    for (uint32_t i = 0; link.data && i < link.data->clip_count; i++)
        added |= sequence_add_link(&sequencer->sequence, &link.data->clips[i], link.speed, command);
    return added;
}

/* Links the present substate to the stance's default one, which it returns. */
static struct motion_axis add_link_home(struct sequencer *sequencer, uint32_t command)
{
    struct motion_axis home = default_substate(sequencer, sequencer->stance);
    if (sequencer->substate.command != home.command)
        add_link(sequencer, find_link(sequencer, sequencer->stance, sequencer->substate, home),
                 command);
    return home;
}

/* Of a cycle's clips only the last loops. */
static void begin_cycle(struct sequencer *sequencer, struct motion_axis substate)
{
    const struct motion_data *cycle = find_cycle(sequencer, substate.command);
    uint32_t count = cycle ? cycle->clip_count : 0;
    sequencer->substate = substate;
    sequencer->cycle = cycle;
    for (uint32_t i = 0; i + 1 < count; i++)
        sequence_add_link(&sequencer->sequence, &cycle->clips[i], substate.speed, substate.command);
    sequence_set_loop(&sequencer->sequence, count ? &cycle->clips[count - 1] : NULL,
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

static void enter_substate(struct sequencer *sequencer, struct motion_axis to,
                           const struct motion_data *cycle)
{
    struct motion_axis from = sequencer->substate;
    bool reverses = (from.speed < 0) != (to.speed < 0);
    if (to.command == from.command && !reverses) {
        sequencer->substate = to;
        sequence_set_loop_speed(&sequencer->sequence, to.speed);
        return;
    }

    if (!undo_detour(&sequencer->sequence, to.command)) {
        struct link link = find_link(sequencer, sequencer->stance, from, to);
        if (!link.data || reverses || cycle->bits & DAT_MOTION_ONLY_FROM_DEFAULT) {
            struct motion_axis home = add_link_home(sequencer, to.command);
            link = to.command == home.command ? (struct link){0}
                                              : find_link(sequencer, sequencer->stance, home, to);
        }
        add_link(sequencer, link, to.command);
    }
    begin_cycle(sequencer, to);
}

static void add_drift(struct sequence *sequence, const struct motion_data *data, float speed)
{
    if (!data)
        return;
    sequence->velocity = vec3_add_scaled(sequence->velocity, data->velocity, speed);
    sequence->spin = vec3_add_scaled(sequence->spin, data->spin, speed);
}

static void set_drift(struct sequencer *sequencer, const struct motion_axis *modifiers,
                      size_t count)
{
    struct sequence *sequence = &sequencer->sequence;
    sequence->velocity = sequence->spin = (vec3){0};
    add_drift(sequence, sequencer->cycle, sequencer->substate.speed);
    if (!sequencer->cycle || sequencer->cycle->bits & DAT_MOTION_REFUSES_MODIFIERS)
        return;
    for (size_t i = 0; i < count; i++) {
        uint32_t command = modifiers[i].command;
        if (!(command & MOTION_CLASS_MODIFIER) || command == sequencer->substate.command)
            continue;
        const struct motion_data *data =
            motion_table_modifier(sequencer->table, sequencer->stance, command);
        add_drift(sequence, data ? data : motion_table_modifier(sequencer->table, 0, command),
                  modifiers[i].speed);
    }
}

void sequencer_init(struct sequencer *sequencer, const struct motion_table *table)
{
    sequencer->table = table;
    sequencer->stance = motion_table_default_style(table);
    begin_cycle(sequencer, default_substate(sequencer, sequencer->stance));
    set_drift(sequencer, NULL, 0);
}

void sequencer_set_stance(struct sequencer *sequencer, uint32_t stance)
{
    struct motion_axis arrival = default_substate(sequencer, stance);
    if (stance == sequencer->stance || !(stance & MOTION_CLASS_STANCE) ||
        !motion_table_cycle(sequencer->table, stance, arrival.command))
        return;

    struct motion_axis goal = {stance, 1};
    struct motion_axis home = add_link_home(sequencer, stance);
    struct link link = find_link(sequencer, sequencer->stance, home, goal);
    if (!link.data) {
        struct motion_axis hub = {motion_table_default_style(sequencer->table), 1};
        add_link(sequencer, find_link(sequencer, sequencer->stance, home, hub), stance);
        link = find_link(sequencer, hub.command, default_substate(sequencer, hub.command), goal);
    }
    add_link(sequencer, link, stance);
    sequencer->stance = stance;
    begin_cycle(sequencer, arrival);
    set_drift(sequencer, NULL, 0);
}

void sequencer_set_motion(struct sequencer *sequencer, struct motion_axis forward,
                          struct motion_axis sidestep, struct motion_axis turn)
{
    struct motion_axis home = default_substate(sequencer, sequencer->stance);
    struct motion_axis substate = forward;
    if (!find_cycle(sequencer, substate.command))
        substate = sequencer->substate.command & MOTION_CLASS_MODIFIER ? home : sequencer->substate;

    /* A step or turn has a cycle of its own for a body that would otherwise stand still. */
    const struct motion_axis modifiers[] = {sidestep, turn};
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        const struct motion_data *own = find_cycle(sequencer, modifiers[i].command);
        if (own &&
            (substate.command == home.command || !(own->bits & DAT_MOTION_ONLY_FROM_DEFAULT)))
            substate = modifiers[i];
    }

    const struct motion_data *cycle = find_cycle(sequencer, substate.command);
    if (cycle)
        enter_substate(sequencer, substate, cycle);
    set_drift(sequencer, modifiers, COUNT_OF(modifiers));
}

void sequencer_add_action(struct sequencer *sequencer, struct motion_axis action)
{
    struct sequence *sequence = &sequencer->sequence;
    if (__builtin_popcount(sequence->action_ends) >= MOTION_MAX_ACTIONS)
        return;

    struct motion_axis home = default_substate(sequencer, sequencer->stance);
    struct link link = find_link(sequencer, sequencer->stance, sequencer->substate, action);
    bool by_way_of_home = !link.data;
    if (by_way_of_home) {
        link = find_link(sequencer, sequencer->stance, home, action);
        if (!link.data)
            return;
        add_link_home(sequencer, action.command);
    }
    if (add_link(sequencer, link, action.command))
        sequence->action_ends |= 1U << (sequence->link_count - 1);
    if (by_way_of_home)
        add_link(sequencer, find_link(sequencer, sequencer->stance, home, sequencer->substate),
                 action.command);
    begin_cycle(sequencer, sequencer->substate);
}
