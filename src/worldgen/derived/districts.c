/*
 * Tells dungeons from towns. The database gives only a cell number and a point, but the game's
 * dungeons are drawn southward from their landblock's corner, and so lie outside its square.
 */
#include <stdlib.h>

#include "worldgen/derived/content_local.h"

#define FARTHEST_METRES  2000.0f /* from a landblock's corner */
#define HIGHEST_METRES   800.0f
#define FIRST_ROW_METRES 5.0f /* how far a dungeon's first tiles reach into the square */

/* A room that lies this far below everything outdoors is wholly underground. */
#define CAVE_DEPTH_METRES 7.0f

enum {
    LAST_INTERIOR_CELL = 0xFFFD,
    DUNGEON_ANCHORS = 10, /* so many beyond the square are no overhanging house */
};

/* Where the game starts a character, and where ACE puts one that has nowhere else to go. */
static const struct position academy = {0x860201AD, {{12.3f, -28.5f, 0.005f}, {1, 0, 0, 0}}};
static const struct position last_resort = {0xA9B40019, {{84, 7.1f, 94.005f}, {1, 0, 0, 0}}};

void content_add_anchor(struct content *content, struct anchor anchor)
{
    uint16_t landblock = cell_landblock(anchor.cell);
    if (landblock_x(landblock) < MAP_LANDBLOCKS && landblock_y(landblock) < MAP_LANDBLOCKS &&
        (anchor.cell & 0xFFFF) <= LAST_INTERIOR_CELL && fabsf(anchor.point.x) <= FARTHEST_METRES &&
        fabsf(anchor.point.y) <= FARTHEST_METRES && fabsf(anchor.point.z) <= HIGHEST_METRES)
        ARRAY_PUSH(NULL, &content->anchors, anchor);
}

static enum anchor_role role_of(const struct object_class *class)
{
    if (!class)
        return ANCHOR_THING;
    if (class->type == CLASS_PORTAL || class->type == CLASS_HOUSE_PORTAL ||
        class->type == CLASS_HOT_SPOT || class->type == CLASS_PRESSURE_PLATE)
        return ANCHOR_HAZARD;
    return class->body_parts || class->is_hidden ? ANCHOR_CREATURE : ANCHOR_THING;
}

static int compare_anchors(const void *a, const void *b)
{
    const struct anchor *left = a, *right = b;
    const int orders[] = {
        COMPARE(left->cell, right->cell),       COMPARE(left->role, right->role),
        COMPARE(left->point.x, right->point.x), COMPARE(left->point.y, right->point.y),
        COMPARE(left->point.z, right->point.z), COMPARE(left->is_instance, right->is_instance)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static bool lies_like_a_dungeon(vec3 point)
{
    return point.y < FIRST_ROW_METRES || point.y > LANDBLOCK_METRES || point.x < 0 ||
           point.x > LANDBLOCK_METRES;
}

static struct district district_of(struct anchor *anchors, size_t count)
{
    struct district district = {cell_landblock(anchors->cell), .anchors = anchors,
                                .anchor_count = count};
    size_t indoors = 0, beyond = 0, outdoor_instances = 0;
    float lowest_outdoors = INFINITY;
    for (const struct anchor *anchor = anchors; anchor < anchors + count; anchor++) {
        district.instance_count += anchor->is_instance;
        if (cell_is_interior(anchor->cell)) {
            indoors++;
            beyond += lies_like_a_dungeon(anchor->point);
        } else {
            outdoor_instances += anchor->is_instance;
            lowest_outdoors = MIN(lowest_outdoors, anchor->point.z);
        }
    }
    bool has_dungeon = 2 * beyond > indoors || beyond >= DUNGEON_ANCHORS;
    district.is_dungeon = has_dungeon && outdoor_instances == 0;

    float deepest = isfinite(lowest_outdoors) ? lowest_outdoors - CAVE_DEPTH_METRES : -1;
    for (struct anchor *anchor = anchors; anchor < anchors + count; anchor++)
        anchor->is_enclosed =
            district.is_dungeon ||
            (cell_is_interior(anchor->cell) &&
             (anchor->point.z < deepest || (has_dungeon && lies_like_a_dungeon(anchor->point))));
    return district;
}

static void choose_start(struct content *content)
{
    content->start = last_resort;
    for (size_t i = 0; i < content->anchors.count; i++)
        if (content->anchors.items[i].cell == academy.cell)
            content->start = academy;
    content_add_anchor(content, (struct anchor){content->start.cell, content->start.frame.origin,
                                                .role = ANCHOR_ARRIVAL});
    content_add_anchor(content, (struct anchor){last_resort.cell, last_resort.frame.origin,
                                                .role = ANCHOR_ARRIVAL});
}

void districts_find(struct content *content)
{
    choose_start(content);
    struct anchor *anchors = content->anchors.items;
    size_t count = content->anchors.count;
    for (size_t i = 0; i < count; i++)
        if (anchors[i].is_instance)
            anchors[i].role = role_of(content_class(content, anchors[i].class_id));
    qsort(anchors, count, sizeof *anchors, compare_anchors);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               cell_landblock(anchors[end].cell) == cell_landblock(anchors[first].cell))
            end++;
        ARRAY_PUSH(NULL, &content->districts, district_of(anchors + first, end - first));
    }
}
