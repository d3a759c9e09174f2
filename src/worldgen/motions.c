/* Motion tables and combat tables, for any set of stances. */
#include "worldgen/motions_local.h"

#include <stdlib.h>

#include "game/motion.h"
#include "worldgen/encode_local.h"

#define MOTION_BIND 0x10000057U /* at a lifestone */

enum {
    BLOW_KINDS = 15, /* each a bit: a punch, a thrust, a slash, a kick, and so on */
};

const struct motion_set bare_handed = {(const uint32_t[]){STANCE_HAND_COMBAT}, 1, NULL, 0};

/* `from` is the state that a link leaves, and 0 for a cycle. */
static const struct entry {
    uint32_t stance, from, command;
    enum gesture_name gesture;
    enum playing playing;
} basics[] = {
    {STANCE_NON_COMBAT, 0, MOTION_READY, IDLE, FORWARD},
    {ANY_COMBAT_STANCE, 0, MOTION_READY, ON_GUARD, FORWARD},
    {ANY_STANCE, 0, MOTION_WALK_FORWARD, WALK, FORWARD},
    {ANY_STANCE, 0, MOTION_RUN_FORWARD, RUN, FORWARD},
    {ANY_STANCE, 0, MOTION_SIDESTEP_RIGHT, SIDESTEP, FORWARD},
    {ANY_STANCE, 0, MOTION_TURN_RIGHT, TURN, FORWARD},
    {ANY_STANCE, 0, MOTION_FALLING, FALL, FORWARD},
    {ANY_STANCE, 0, MOTION_DEAD, DIE, LAST_FRAME},
    {ANY_STANCE, 0, MOTION_PICK_UP, STOOP, LAST_FRAME},
    {STANCE_NON_COMBAT, MOTION_READY, MOTION_WAVE, WAVE, FORWARD},
    {STANCE_NON_COMBAT, MOTION_READY, MOTION_LOG_OUT, WAVE, FORWARD},
    {STANCE_NON_COMBAT, MOTION_READY, MOTION_RECALL, INVOKE, FORWARD},
    {STANCE_NON_COMBAT, MOTION_READY, MOTION_BIND, INVOKE, FORWARD},
    {ANY_COMBAT_STANCE, MOTION_READY, STANCE_NON_COMBAT, RAISE_GUARD, BACKWARD},
    {ANY_COMBAT_STANCE, MOTION_READY, MOTION_ATTACK_HIGH, STRIKE_HIGH, FORWARD},
    {ANY_COMBAT_STANCE, MOTION_READY, MOTION_ATTACK_MEDIUM, STRIKE_MEDIUM, FORWARD},
    {ANY_COMBAT_STANCE, MOTION_READY, MOTION_ATTACK_LOW, STRIKE_LOW, FORWARD},
    {ANY_STANCE, MOTION_READY, MOTION_DEAD, DIE, FORWARD},
    {ANY_STANCE, MOTION_READY, MOTION_PICK_UP, STOOP, FORWARD},
    {ANY_STANCE, MOTION_PICK_UP, MOTION_READY, STOOP, BACKWARD},
};

/* These two add to a walk or a run. As cycles they must start from Ready, or they replace it. */
static const struct dat_motion modifiers[] = {
    {.key = MOTION_TURN_RIGHT & 0xFFFFFF, .has_spin = true, .spin = {0, 0, -TURN_SPEED}},
    {.key = MOTION_SIDESTEP_RIGHT & 0xFFFFFF,
     .has_velocity = true,
     .velocity = {SIDESTEP_SPEED, 0, 0}},
};

struct draft {
    const struct gesture_clips *clips;
    const struct motion_set *motion_set;
    ARRAY(struct dat_motion) cycles, links;
    struct id_map seen;
};

static void add_in_stance(struct draft *draft, const struct entry *entry, uint32_t stance)
{
    struct dat_motion motion =
        entry->command == MOTION_TURN_RIGHT ? modifiers[0] : (struct dat_motion){0};
    motion.key = motion_key(stance, entry->from ? entry->from : entry->command);
    motion.command = entry->command;
    motion.bits = entry->command & MOTION_CLASS_MODIFIER ? DAT_MOTION_ONLY_FROM_DEFAULT : 0;
    motion.clip_count = 1;
    motion.clips = &draft->clips->of[entry->gesture][entry->playing];

    /* ACE throws on a key that is there twice. */
    uint64_t name = (uint64_t)motion.key << 32 | (entry->from ? entry->command : 0);
    if (id_map_find(&draft->seen, name))
        return;
    id_map_put(&draft->seen, name, draft);
    ARRAY_PUSH(NULL, entry->from ? &draft->links : &draft->cycles, motion);
}

static void add(struct draft *draft, struct entry entry)
{
    if (entry.stance != ANY_COMBAT_STANCE)
        add_in_stance(draft, &entry, entry.stance == ANY_STANCE ? STANCE_NON_COMBAT : entry.stance);
    if (entry.stance == ANY_STANCE || entry.stance == ANY_COMBAT_STANCE)
        for (size_t i = 0; i < draft->motion_set->stance_count; i++)
            add_in_stance(draft, &entry, draft->motion_set->combat_stances[i]);
}

static void add_extra(struct draft *draft, struct extra_motion extra)
{
    add(draft, (struct entry){extra.stance, MOTION_READY, extra.command, extra.gesture, FORWARD});
    if (!(extra.command & MOTION_CLASS_SUBSTATE))
        return;
    add(draft, (struct entry){extra.stance, 0, extra.command, extra.gesture, LAST_FRAME});
    add(draft, (struct entry){extra.stance, extra.command, MOTION_READY, RAISE_GUARD, BACKWARD});
}

static int compare_links(const void *a, const void *b)
{
    const struct dat_motion *left = a, *right = b;
    return left->key != right->key ? COMPARE(left->key, right->key)
                                   : COMPARE(left->command, right->command);
}

uint32_t motion_table_make(struct builder *builder, const struct gesture_clips *clips,
                           const struct motion_set *motion_set)
{
    struct draft draft = {.clips = clips, .motion_set = motion_set};
    struct dat_style_default *styles =
        heap_allocate(NULL, motion_set->stance_count + 1, sizeof *styles);
    styles[0] = (struct dat_style_default){STANCE_NON_COMBAT, MOTION_READY};
    for (size_t i = 0; i < COUNT_OF(basics); i++)
        add(&draft, basics[i]);
    for (size_t i = 0; i < motion_set->stance_count; i++) {
        uint32_t stance = motion_set->combat_stances[i];
        styles[i + 1] = (struct dat_style_default){stance, MOTION_READY};
        add(&draft, (struct entry){STANCE_NON_COMBAT, MOTION_READY, stance, RAISE_GUARD, FORWARD});
    }
    for (size_t i = 0; i < motion_set->extra_count; i++)
        add_extra(&draft, motion_set->extras[i]);
    qsort(draft.links.items, draft.links.count, sizeof *draft.links.items, compare_links);

    uint32_t id = motion_table_encode(
        builder, &(struct dat_motion_table){.default_style = STANCE_NON_COMBAT,
                                            .style_count = (uint32_t)motion_set->stance_count + 1,
                                            .styles = styles,
                                            .cycle_count = (uint32_t)draft.cycles.count,
                                            .cycles = draft.cycles.items,
                                            .modifier_count = COUNT_OF(modifiers),
                                            .modifiers = modifiers,
                                            .link_count = (uint32_t)draft.links.count,
                                            .links = draft.links.items});
    heap_free(styles);
    ARRAY_RELEASE(&draft.cycles);
    ARRAY_RELEASE(&draft.links);
    id_map_release(&draft.seen);
    return id;
}

/* Each row is: stance, height, kind of blow, least skill, motion. */
uint32_t combat_table_make(struct builder *builder, const struct motion_set *motion_set)
{
    static const uint32_t attacks[] = {MOTION_ATTACK_HIGH, MOTION_ATTACK_MEDIUM, MOTION_ATTACK_LOW};
    struct writer *out = record_begin(builder, RECORD_COMBAT_TABLE);
    writer_u32(out, (uint32_t)(motion_set->stance_count * COUNT_OF(attacks) * BLOW_KINDS));
    for (size_t i = 0; i < motion_set->stance_count; i++)
        for (uint32_t height = 0; height < COUNT_OF(attacks); height++)
            for (uint32_t blow = 0; blow < BLOW_KINDS; blow++)
                writer_u32s(out,
                            (uint32_t[]){motion_set->combat_stances[i], height + 1, 1U << blow, 0,
                                         attacks[height]},
                            5);
    return record_end(builder);
}
