#include "assets/motion.h"

#include <stdlib.h>

#include "assets/cache_local.h"

struct motion_entry {
    uint64_t key; /* the file's key, above a link's command */
    struct motion_data data;
};

/* Sorted by key. */
struct motion_index {
    uint32_t count;
    const struct motion_entry *entries;
};

struct motion_table {
    uint32_t default_style;
    uint32_t style_count;
    const struct dat_style_default *styles;
    struct motion_index cycles, modifiers, links;
};

static bool prepare_animation(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_animation *animation = preparation_keep(preparation, DAT_ANIMATION, id);
    if (!animation)
        return false;
    if (animation->frame_count == 0)
        return preparation_refuse(preparation, DAT_ANIMATION, id, "it has no frames");
    *(struct dat_animation *)asset = *animation;
    return true;
}

const struct dat_animation *animation_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_ANIMATION, id, sizeof(struct dat_animation),
                         prepare_animation);
}

static struct motion_data resolve_motion(struct preparation *preparation,
                                         const struct dat_motion *motion)
{
    struct clip *clips = ARENA_NEW(preparation->arena, struct clip, motion->clip_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < motion->clip_count; i++) {
        const struct dat_clip *clip = &motion->clips[i];
        const struct dat_animation *animation =
            preparation_hold(preparation, animation_acquire(preparation->assets, clip->animation));
        if (!animation)
            continue;
        int32_t end = (int32_t)animation->frame_count - 1;
        int32_t first = CLAMP(clip->first_frame, 0, end);
        int32_t last = clip->last_frame < 0 ? end : CLAMP(clip->last_frame, first, end);
        clips[count++] = (struct clip){animation, first, last, clip->rate};
    }
    return (struct motion_data){.bits = motion->bits,
                                .has_velocity = motion->has_velocity,
                                .has_spin = motion->has_spin,
                                .clip_count = count,
                                .clips = clips,
                                .velocity = motion->velocity,
                                .spin = motion->spin};
}

static int compare_entries(const void *a, const void *b)
{
    uint64_t left = ((const struct motion_entry *)a)->key;
    uint64_t right = ((const struct motion_entry *)b)->key;
    return COMPARE(left, right);
}

static struct motion_index index_motions(struct preparation *preparation,
                                         const struct dat_motion *motions, uint32_t count)
{
    struct motion_entry *entries = ARENA_NEW(preparation->arena, struct motion_entry, count);
    for (uint32_t i = 0; i < count; i++) {
        entries[i].key = (uint64_t)motions[i].key << 32 | motions[i].command;
        entries[i].data = resolve_motion(preparation, &motions[i]);
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    return (struct motion_index){count, entries};
}

static bool prepare_motion_table(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_motion_table *record = preparation_read(preparation, DAT_MOTION_TABLE, id);
    if (!record)
        return false;
    struct motion_table *table = asset;
    table->default_style = record->default_style;
    table->style_count = record->style_count;
    table->styles =
        arena_copy(preparation->arena, record->styles, record->style_count, sizeof *record->styles);
    table->cycles = index_motions(preparation, record->cycles, record->cycle_count);
    table->modifiers = index_motions(preparation, record->modifiers, record->modifier_count);
    table->links = index_motions(preparation, record->links, record->link_count);
    return true;
}

const struct motion_table *motion_table_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_MOTION_TABLE, id, sizeof(struct motion_table),
                         prepare_motion_table);
}

uint32_t motion_table_default_style(const struct motion_table *table)
{
    return table->default_style;
}

uint32_t motion_table_default_motion(const struct motion_table *table, uint32_t style)
{
    for (uint32_t i = 0; i < table->style_count; i++)
        if (table->styles[i].style == style)
            return table->styles[i].motion;
    return 0;
}

static const struct motion_data *find_motion(const struct motion_index *index, uint32_t style,
                                             uint32_t motion, uint32_t command)
{
    uint32_t state = style << 16 | (motion & 0xFFFFFF);
    struct motion_entry wanted = {.key = (uint64_t)state << 32 | command};
    const struct motion_entry *entry =
        bsearch(&wanted, index->entries, index->count, sizeof wanted, compare_entries);
    return entry ? &entry->data : NULL;
}

const struct motion_data *motion_table_cycle(const struct motion_table *table, uint32_t style,
                                             uint32_t motion)
{
    return find_motion(&table->cycles, style, motion, 0);
}

const struct motion_data *motion_table_modifier(const struct motion_table *table, uint32_t style,
                                                uint32_t motion)
{
    return find_motion(&table->modifiers, style, motion, 0);
}

const struct motion_data *motion_table_link(const struct motion_table *table, uint32_t style,
                                            uint32_t from_motion, uint32_t to_command)
{
    return find_motion(&table->links, style, from_motion, to_command);
}
