/* Finds room outdoors, so that nothing stands on a road, in a wood or on the way to a portal. */
#include "worldgen/exact_local.h"
#include "worldgen/site_local.h"
#include "worldgen/terrain_local.h"

#define SQUARE_METRES      7.0f  /* kept clear round the arrival point */
#define FARTHEST_METRES    66.0f /* which keeps all content in the arrival point's landblock */
#define ROAD_METRES        4.5f  /* from its middle to its edge */
#define TRUNK_METRES       2.0f
#define GAP_METRES         0.5f
#define METRES_PER_ATTEMPT 0.02f

void plots_take(struct site *site, struct plot plot)
{
    ARRAY_PUSH(NULL, &site->plots, plot);
}

static vec3 vertex_point(int x, int y)
{
    return (vec3){(float)x * LAND_CELL_METRES, (float)y * LAND_CELL_METRES, 0};
}

void plots_init(struct site *site)
{
    const struct place *place = site->place;
    vec3 arrival = {place->x, place->y, 0};
    site->random = random_stream(0, place->landblock);
    plots_take(site, (struct plot){arrival, arrival, SQUARE_METRES});
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++) {
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++) {
            vec3 here = vertex_point(x, y);
            char cover = terrain_cover(place, x, y);
            if (cover == 'T')
                plots_take(site, (struct plot){here, here, SCENERY_REACH_METRES + TRUNK_METRES});
            if (cover == '=' && x > 0 && terrain_cover(place, x - 1, y) == '=')
                plots_take(site, (struct plot){here, vertex_point(x - 1, y), ROAD_METRES});
            if (cover == '=' && y > 0 && terrain_cover(place, x, y - 1) == '=')
                plots_take(site, (struct plot){here, vertex_point(x, y - 1), ROAD_METRES});
        }
    }
}

static bool is_free(const struct site *site, vec3 point, float radius)
{
    for (size_t i = 0; i < site->plots.count; i++) {
        const struct plot *plot = &site->plots.items[i];
        vec3 line = vec3_subtract(plot->to, plot->from), offset = vec3_subtract(point, plot->from);
        float length = vec3_length_squared(line),
              share = length > 0 ? vec3_dot(offset, line) / length : 0;
        float clearance = plot->radius + radius + GAP_METRES;
        if (vec3_length_squared(vec3_add_scaled(offset, line, -CLAMP(share, 0, 1))) <
            clearance * clearance)
            return false;
    }
    return true;
}

/* A cell with water at a corner is a shore, where movers stand below the ground. */
static bool is_dry_and_level(const struct place *place, vec3 point, float radius, float unevenness)
{
    float lowest = INFINITY, highest = -INFINITY;
    for (int heading = 0; heading < 360; heading += 45) {
        vec3 rim = vec3_add_scaled(point, exact_direction((float)heading), radius);
        float height = place_ground_height(place, rim.x, rim.y);
        lowest = MIN(lowest, height);
        highest = MAX(highest, height);
    }
    int column = (int)(point.x / LAND_CELL_METRES), row = (int)(point.y / LAND_CELL_METRES);
    for (int corner = 0; corner < 4; corner++)
        if (terrain_cover(place, column + corner % 2, row + corner / 2) == '~')
            return false;
    return highest - lowest <= unevenness;
}

struct spot plots_find(struct site *site, float radius, float nearest, float unevenness)
{
    vec3 arrival = {site->place->x, site->place->y, 0};
    int attempts = (int)((FARTHEST_METRES - radius - nearest) / METRES_PER_ATTEMPT);
    for (int i = 0; i < attempts; i++) {
        float bearing = (float)random_below(&site->random, 360);
        vec3 point = vec3_add_scaled(arrival, exact_direction(bearing),
                                     nearest + METRES_PER_ATTEMPT * (float)i);
        if (is_free(site, point, radius) &&
            is_dry_and_level(site->place, point, radius, unevenness)) {
            plots_take(site, (struct plot){point, point, radius});
            return (struct spot){point, bearing + 180};
        }
    }
    site->crowded = true;
    return (struct spot){arrival, 0};
}
