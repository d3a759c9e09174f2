#include <stdlib.h>
#include <string.h>

#include "client/render/draw_list_local.h"

enum {
    MAX_ITEMS = 1 << 15,
    /* An item's order is its rank above its batch's first index, which no other batch has. */
    RANK_SOLID = 0,
    RANK_BACKDROP = 1,
    RANK_FARTHEST_BLENDED = 2,
    BLENDED_RANKS = 256,
};

/* Blended things nearer to each other than this may be drawn in any order, and so together. */
#define BLENDED_RANK_METRES 4.0f

static uint8_t byte_of(float fraction)
{
    return (uint8_t)(CLAMP(fraction, 0, 1) * UINT8_MAX);
}

static void set_rows(float rows[3][4], const struct frame *frame, vec3 scale)
{
    const vec3 columns[4] = {quat_rotate(frame->rotation, (vec3){scale.x, 0, 0}),
                             quat_rotate(frame->rotation, (vec3){0, scale.y, 0}),
                             quat_rotate(frame->rotation, (vec3){0, 0, scale.z}), frame->origin};
    for (int i = 0; i < 4; i++) {
        rows[0][i] = columns[i].x;
        rows[1][i] = columns[i].y;
        rows[2][i] = columns[i].z;
    }
}

static uint64_t rank_of(const struct placed_mesh *placed, const struct resident_batch *batch)
{
    if (batch->blending == BLEND_NONE && placed->translucency <= 0)
        return placed->backdrop ? RANK_BACKDROP : RANK_SOLID;
    float steps = placed->distance / BLENDED_RANK_METRES;
    return RANK_FARTHEST_BLENDED + (steps < BLENDED_RANKS ? BLENDED_RANKS - (uint64_t)steps : 0);
}

/* A portal puts all who arrive on one spot, where most of their parts hide one another. */
static bool take_spot(struct draw_list *list, const struct placed_mesh *placed)
{
    uint64_t words[5];
    _Static_assert(sizeof words == sizeof placed->frame + sizeof placed->scale, "they fill it");
    memcpy(words, &placed->frame, sizeof placed->frame);
    memcpy((char *)words + sizeof placed->frame, &placed->scale, sizeof placed->scale);
    uint64_t key = placed->mesh->key;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        key = (key ^ words[i]) * 0x9E3779B97F4A7C15U; /* key_with is too slow for every part */
        key ^= key >> 29; /* by 32, one float's sign could cancel the next two's */
    }
    if (id_map_find(&list->spots, key))
        return false;
    id_map_put(&list->spots, key, list);
    return true;
}

void draw_list_reserve(struct draw_list *list, size_t items)
{
    ARRAY_RESERVE(NULL, &list->items, items);
    ARRAY_RESERVE(NULL, &list->instances, items);
    id_map_reserve(&list->spots, items);
}

void draw_list_add(struct draw_list *list, const struct placed_mesh *placed)
{
    bool covered = placed->moves && placed->translucency <= 0 && !take_spot(list, placed);
    struct instance instance;
    bool has_rows = false;
    for (uint32_t i = 0; i < placed->mesh->batch_count && list->items.count < MAX_ITEMS; i++) {
        const struct resident_batch *batch = &placed->mesh->batches[i];
        if (covered && batch->blending == BLEND_NONE)
            continue;
        if (!has_rows)
            set_rows(instance.rows, &placed->frame, placed->scale);
        has_rows = true;
        const struct tile *tile =
            placed->tiles && placed->tiles[i] ? placed->tiles[i] : batch->tile;
        for (int channel = 0; channel < 3; channel++)
            instance.tint[channel] =
                (uint8_t)((1 - placed->dimming) *
                          (uint8_t)(tile ? UINT8_MAX : batch->colour >> 8 * channel));
        instance.tint[3] = byte_of(batch->opacity * (1 - placed->translucency));
        instance.tile = (uint16_t)(tile ? tile->number : ATLAS_WHITE_TILE);
        instance.luminosity = byte_of(batch->luminosity + placed->luminosity);
        instance.cover = batch->blending == BLEND_ADD ? 0 : UINT8_MAX;
        ARRAY_PUSH(NULL, &list->items,
                   (struct draw_item){rank_of(placed, batch) << 32 | batch->first_index, batch,
                                      (uint32_t)list->instances.count, placed->distance});
        ARRAY_PUSH(NULL, &list->instances, instance);
    }
}

bool draw_item_is_blended(const struct draw_item *item)
{
    return item->order >> 32 >= RANK_FARTHEST_BLENDED;
}

static int compare_items(const void *a, const void *b)
{
    const struct draw_item *left = a, *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    if (left->distance != right->distance)
        return (left->distance < right->distance) != draw_item_is_blended(left) ? -1 : 1;
    return COMPARE(left->instance, right->instance);
}

void draw_list_sort(struct draw_list *list)
{
    size_t count = list->items.count;
    if (count == 0)
        return;
    qsort(list->items.items, count, sizeof *list->items.items, compare_items);
    struct instance *sorted = heap_allocate(NULL, count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = list->instances.items[list->items.items[i].instance];
        list->items.items[i].instance = i;
    }
    heap_free(list->instances.items);
    list->instances.items = sorted;
    list->instances.capacity = count;
}

void draw_list_release(struct draw_list *list)
{
    id_map_release(&list->spots);
    ARRAY_RELEASE(&list->items);
    ARRAY_RELEASE(&list->instances);
}
