/* Finds the cells that a shape reaches: a worklist in which each cell adds its neighbours. */
#include "assets/collision_block.h"

#define CONTAINMENT_MARGIN_METRES 0.01f

enum {
    MAP_CELLS = MAP_LANDBLOCKS * LANDBLOCK_CELLS,
    MOST_CYLINDERS = 10,
};

static inline bool list_has(const struct cell_list *list, uint32_t id)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->ids[i] == id)
            return true;
    }
    return false;
}

static inline void list_add(struct cell_list *list, uint32_t id)
{
    if (id && list->count < CELL_LIST_CAPACITY && !list_has(list, id))
        list->ids[list->count++] = id;
}

/* Counted from the block's first cell. What is not a number lands off the map. */
static inline int land_column(float metres)
{
    float column = metres / LAND_CELL_METRES;
    if (!(column > -MAP_CELLS && column < MAP_CELLS))
        return column > 0 ? MAP_CELLS : -MAP_CELLS;
    int whole = (int)column;
    return whole - (column < (float)whole);
}

/* 0 off the map. */
static inline uint32_t land_cell_id(const struct collision_block *block, int column, int row)
{
    uint32_t x = (uint32_t)(landblock_x(block->id) * LANDBLOCK_CELLS + column);
    uint32_t y = (uint32_t)(landblock_y(block->id) * LANDBLOCK_CELLS + row);
    if (x >= MAP_CELLS || y >= MAP_CELLS)
        return 0;
    return x / LANDBLOCK_CELLS << 24 | y / LANDBLOCK_CELLS << 16 |
           (x % LANDBLOCK_CELLS * LANDBLOCK_CELLS + y % LANDBLOCK_CELLS + 1);
}

/* NULL for a cell of another landblock, whose building is not entered from here. */
static inline const struct collision_cell *own_cell(const struct collision_block *block,
                                                    uint32_t id)
{
    return cell_landblock(id) == block->id ? &block->cells[collision_cell_index(id)] : NULL;
}

/* ---- Spheres ---- */

static void add_column(struct cell_list *list, const struct collision_block *block, int column,
                       int row, bool north, bool south)
{
    list_add(list, land_cell_id(block, column, row));
    if (north)
        list_add(list, land_cell_id(block, column, row + 1));
    if (south)
        list_add(list, land_cell_id(block, column, row - 1));
}

/* Returns the cell under the centre. */
static inline uint32_t add_land_near(struct cell_list *list, const struct collision_block *block,
                                     const struct sphere *sphere)
{
    int column = land_column(sphere->centre.x);
    int row = land_column(sphere->centre.y);
    uint32_t under = land_cell_id(block, column, row);
    list_add(list, under);

    float x = sphere->centre.x - (float)column * LAND_CELL_METRES;
    float y = sphere->centre.y - (float)row * LAND_CELL_METRES;
    float near = sphere->radius;
    float far = LAND_CELL_METRES - near;
    if (x > far)
        add_column(list, block, column + 1, row, y > far, y < near);
    if (x < near)
        add_column(list, block, column - 1, row, y > far, y < near);
    if (y > far || y < near)
        add_column(list, block, column, row, y > far, y < near);
    return under;
}

/* Returns the cell under the first centre. */
static inline uint32_t add_land(struct cell_list *list, const struct collision_block *block,
                                const struct sphere *spheres, size_t count)
{
    uint32_t under = add_land_near(list, block, &spheres[0]);
    for (size_t i = 1; i < count; i++) {
        const struct sphere *next = &spheres[i];
        bool stacked = next->centre.x == spheres->centre.x && next->centre.y == spheres->centre.y &&
                       next->radius <= spheres->radius;
        if (!stacked)
            add_land_near(list, block, next);
    }
    return under;
}

static inline bool sphere_reaches(const struct collision_cell *cell, const struct sphere *sphere)
{
    float limit = -(sphere->radius + CONTAINMENT_MARGIN_METRES);
    for (size_t i = 0; i < cell->plane_count; i++) {
        if (plane_distance(&cell->planes[i], sphere->centre) <= limit)
            return false;
    }
    return true;
}

static inline bool spheres_pass(const struct passage *passage, const struct sphere *spheres,
                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (passage->cell ? sphere_reaches(passage->cell, &spheres[i])
                          : fabsf(plane_distance(&passage->plane, spheres[i].centre)) <
                                spheres[i].radius + COLLISION_EPSILON)
            return true;
    }
    return false;
}

void cell_list_add_spheres(struct cell_list *list, const struct collision_block *block,
                           uint32_t start, const struct sphere *spheres, size_t count)
{
    list->indoors = cell_is_interior(start);
    list->owner = 0;
    if (list->indoors)
        list_add(list, start);
    uint32_t land = list->indoors ? 0 : add_land(list, block, spheres, count);

    for (size_t i = 0; i < list->count; i++) {
        const struct collision_cell *cell = own_cell(block, list->ids[i]);
        if (!cell)
            continue;
        bool interior = cell_is_interior(cell->id);
        if (!list->owner && interior && collision_cell_contains(cell, spheres->centre)) {
            list->owner = cell->id;
            list->indoors = true;
        }

        bool leads_out = !interior;
        for (size_t j = 0; j < cell->passage_count; j++) {
            const struct passage *passage = &cell->passages[j];
            if ((interior && passage->cell && list_has(list, passage->cell->id)) ||
                !spheres_pass(passage, spheres, count))
                continue;
            if (passage->cell)
                list_add(list, passage->cell->id);
            list->indoors |= !interior;
            leads_out |= !passage->cell;
        }
        if (leads_out && !land)
            land = add_land(list, block, spheres, count);
    }
    if (!list->owner)
        list->owner = land;
}

/* ---- The boxes of a model's parts ---- */

struct part_boxes {
    const struct obstacle *obstacle;
    const struct frame *pose;
    size_t pose_count;
};

struct corners {
    vec3 points[8];
};

static struct corners part_corners(const struct part_boxes *boxes, size_t part)
{
    const struct obstacle *obstacle = boxes->obstacle;
    const struct model *model = obstacle->shape->model;
    const struct frame *frame =
        part < boxes->pose_count ? &boxes->pose[part] : &model->resting[part];
    const struct box *box = &model->parts[part].shape->bounds;

    struct corners corners;
    for (int i = 0; i < 8; i++) {
        vec3 point = frame_to_outer(frame, box_corner(box, i));
        corners.points[i] = frame_to_outer(&obstacle->frame, vec3_scale(point, obstacle->scale));
    }
    return corners;
}

static bool wholly_behind(const struct corners *corners, const struct plane *plane)
{
    for (size_t i = 0; i < COUNT_OF(corners->points); i++) {
        if (plane_distance(plane, corners->points[i]) >= -COLLISION_EPSILON)
            return false;
    }
    return true;
}

static bool box_passes(const struct passage *passage, const struct corners *corners)
{
    if (wholly_behind(corners, &passage->plane))
        return false;
    for (size_t i = 0; passage->cell && i < passage->cell->plane_count; i++) {
        if (wholly_behind(corners, &passage->cell->planes[i]))
            return false;
    }
    return true;
}

static void add_land_under_boxes(struct cell_list *list, const struct collision_block *block,
                                 const struct part_boxes *boxes)
{
    vec3 origin = boxes->obstacle->frame.origin;
    struct box all = {origin, origin};
    for (size_t part = 0; part < boxes->obstacle->shape->model->part_count; part++) {
        struct corners corners = part_corners(boxes, part);
        for (size_t i = 0; i < COUNT_OF(corners.points); i++)
            box_include(&all, corners.points[i]);
    }
    int east = MIN(land_column(all.high.x), 2 * LANDBLOCK_CELLS - 1);
    int north = MIN(land_column(all.high.y), 2 * LANDBLOCK_CELLS - 1);
    for (int column = MAX(land_column(all.low.x), -LANDBLOCK_CELLS); column <= east; column++) {
        for (int row = MAX(land_column(all.low.y), -LANDBLOCK_CELLS); row <= north; row++)
            list_add(list, land_cell_id(block, column, row));
    }
}

static void cell_list_of_boxes(struct cell_list *list, const struct collision_block *block,
                               uint32_t start, const struct part_boxes *boxes)
{
    list_add(list, start);
    bool outdoors = !cell_is_interior(start);
    bool land_added = false;
    for (size_t i = 0; i < list->count; i++) {
        const struct collision_cell *cell = own_cell(block, list->ids[i]);
        size_t parts = cell && cell->passage_count ? boxes->obstacle->shape->model->part_count : 0;
        for (size_t part = 0; part < parts; part++) {
            struct corners corners = part_corners(boxes, part);
            for (size_t j = 0; j < cell->passage_count; j++) {
                const struct passage *passage = &cell->passages[j];
                if (!box_passes(passage, &corners))
                    continue;
                if (passage->cell)
                    list_add(list, passage->cell->id);
                outdoors |= !passage->cell;
            }
        }
        if (outdoors && !land_added)
            add_land_under_boxes(list, block, boxes);
        land_added = outdoors;
    }
}

/* Cylinders and the sorting sphere count unscaled here, as on the server. */
void cell_list_of_obstacle(struct cell_list *list, const struct collision_block *block,
                           uint32_t start, const struct obstacle *obstacle, bool is_static,
                           const struct frame *pose, size_t pose_count)
{
    const struct dat_setup *setup = obstacle->shape->model->setup;
    list->count = 0;
    if (obstacle->mesh_count || (is_static && setup->cylinder_count == 0)) {
        cell_list_of_boxes(list, block, start, &(struct part_boxes){obstacle, pose, pose_count});
        return;
    }

    struct sphere spheres[MOST_CYLINDERS] = {setup->sorting_sphere};
    size_t count = CLAMP(setup->cylinder_count, 1, MOST_CYLINDERS);
    for (size_t i = 0; i < count; i++) {
        if (setup->cylinder_count)
            spheres[i] = (struct sphere){setup->cylinders[i].base, setup->cylinders[i].radius};
        spheres[i].centre = frame_to_outer(&obstacle->frame, spheres[i].centre);
    }
    cell_list_add_spheres(list, block, start, spheres, count);
}
