#include "fleet/survey/arrival_spot.h"

/* From the origin of a building or of any other fixture. */
#define BUILDING_CLEARANCE_METRES 20.0f
#define FIXTURE_CLEARANCE_METRES  4.0f

static bool is_near(const struct frame *frame, vec3 point, float metres)
{
    return vec3_level_length(vec3_subtract(frame->origin, point)) < metres;
}

static bool is_clear(const struct landblock *landblock, vec3 point)
{
    bool taken = false;
    for (uint32_t i = 0; i < landblock->building_count; i++)
        taken |= is_near(&landblock->buildings[i].frame, point, BUILDING_CLEARANCE_METRES);
    for (uint32_t i = 0; i < landblock->static_count; i++)
        taken |= is_near(&landblock->statics[i].frame, point, FIXTURE_CLEARANCE_METRES);
    for (uint32_t i = 0; i < landblock->scenery_count; i++)
        taken |= is_near(&landblock->scenery[i].frame, point, FIXTURE_CLEARANCE_METRES);
    return !taken;
}

/* The middle of the land cell that is nearest the centre, among those that are clear if any is. */
static void choose_outdoors(const struct landblock *landblock, struct position *spot)
{
    const vec3 centre = {LANDBLOCK_METRES / 2, LANDBLOCK_METRES / 2, 0};
    float least = INFINITY;
    for (int x = 0; x < LANDBLOCK_CELLS; x++) {
        for (int y = 0; y < LANDBLOCK_CELLS; y++) {
            vec3 point = {((float)x + 0.5f) * LAND_CELL_METRES,
                          ((float)y + 0.5f) * LAND_CELL_METRES, 0};
            float cost = vec3_level_length(vec3_subtract(point, centre)) +
                         (is_clear(landblock, point) ? 0 : LANDBLOCK_METRES);
            if (cost >= least)
                continue;
            least = cost;
            point.z = terrain_height(&landblock->terrain, point.x, point.y) + ABOVE_GROUND_METRES;
            spot->cell = terrain_cell_id(&landblock->terrain, point);
            spot->frame.origin = point;
        }
    }
}

/* The middle of the widest cell, at its lowest: a hall is likelier to have a level floor than a
 * stair or a corridor. */
static void choose_indoors(const struct landblock *landblock, struct position *spot)
{
    float widest = -1;
    for (uint32_t i = 0; i < landblock->interior_count; i++) {
        const struct interior *cell = &landblock->interiors[i];
        vec3 size = vec3_subtract(cell->bounds.high, cell->bounds.low);
        if (!cell->collision || MIN(size.x, size.y) <= widest)
            continue;
        widest = MIN(size.x, size.y);
        spot->cell = cell->id;
        spot->frame.origin =
            vec3_add(cell->bounds.low, (vec3){size.x / 2, size.y / 2, ABOVE_GROUND_METRES});
    }
}

const char *arrival_spot_settle(const struct landblock *landblock, struct position *spot)
{
    if (!landblock)
        return "the DAT files have no such landblock";
    if (!spot->cell) {
        spot->frame.rotation = QUAT_IDENTITY;
        if (landblock->is_dungeon)
            choose_indoors(landblock, spot);
        else
            choose_outdoors(landblock, spot);
    }
    if (!spot->cell || (cell_is_interior(spot->cell) && !landblock_interior(landblock, spot->cell)))
        return "the DAT files have no such interior cell";
    if (!cell_is_interior(spot->cell) && landblock->terrain.water == WATER_ENTIRELY)
        return "it is open sea in the DAT files";
    return NULL;
}
