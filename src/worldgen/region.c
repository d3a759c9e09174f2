/* The Region: heights, daylight, scenery and ground textures. dat/region.c draws its layout. */
#include "dat/record.h"
#include "worldgen/terrain_local.h"

enum {
    REGION_HAS_SCENES = 0x2,
    REGION_HAS_SKY = 0x10,
    GROUND_TILING = 6,
    ROAD_TILING = 14,
};

#define NO_SOUNDS UINT32_MAX

static const struct dat_sky_time sky_times[] = {
    {0.0f, 0.55f, 200, 40, 0xFFC8D4FF, 0.55f, 0xFFD0D8FF, 90, 380, 0xFF8098C8, true},
    {0.2f, 0.7f, 150, 48, 0xFFFFF4DC, 0.55f, 0xFFE8F0FF, 110, 420, 0xFFB8D4F0, true},
    {0.8f, 0.65f, 250, 30, 0xFFFFD8A8, 0.55f, 0xFFF0E0E8, 100, 400, 0xFFE0C8B8, true},
};

/* What may stand round a wooded vertex. All of it lies within SCENERY_REACH_METRES. */
static const struct planting {
    bool is_tree;
    float x, y, frequency;
} plantings[] = {
    {true, 1, 1, 0.9f}, {true, -8, -8, 0.6f}, {true, 1, -8, 0.3f}, {false, -8, 1, 0.25f}};

#define DISPLACEMENT_METRES 6.5f

static uint32_t scene_make(struct theme *theme, enum prop_name tree)
{
    uint32_t tree_setup = prop_make(theme, prop_of(tree)).setup;
    uint32_t boulder_setup = prop_make(theme, prop_of(BOULDER)).setup;
    struct writer *out = record_begin(theme->builder, RECORD_SCENE);
    writer_u32(out, COUNT_OF(plantings));
    for (const struct planting *p = plantings; p < plantings + COUNT_OF(plantings); p++) {
        writer_u32(out, p->is_tree ? tree_setup : boulder_setup);
        record_put_frame(out, &(struct frame){{p->x, p->y, 0}, QUAT_IDENTITY});
        writer_f32(out, p->frequency);
        writer_f32(out, DISPLACEMENT_METRES);
        writer_f32(out, DISPLACEMENT_METRES);
        writer_f32(out, 0.9f); /* scale */
        writer_f32(out, 1.6f);
        writer_f32(out, 360);  /* rotation */
        writer_f32(out, 0.8f); /* the ground normal's z */
        writer_f32(out, 1.1f);
        writer_zeros(out, 3 * sizeof(uint32_t)); /* not aligned, not oriented, no weenie */
    }
    return record_end(theme->builder);
}

static void write_land(struct writer *out)
{
    writer_u32(out, MAP_LANDBLOCKS);
    writer_u32(out, MAP_LANDBLOCKS);
    writer_f32(out, LAND_CELL_METRES);
    writer_u32(out, LANDBLOCK_CELLS);
    writer_u32(out, 1);    /* vertices to a cell */
    writer_f32(out, 200);  /* the tallest object */
    writer_f32(out, 1000); /* the sky */
    writer_f32(out, 5);    /* a road's width */
    for (int i = 0; i < DAT_HEIGHT_COUNT; i++)
        writer_f32(out, terrain_index_height(i));
}

static void write_calendar(struct writer *out)
{
    writer_f64(out, 0);
    writer_u32(out, 1);    /* the first year */
    writer_f32(out, 7620); /* seconds to a day */
    writer_u32(out, 360);  /* days to a year */
    writer_padded_text(out, "Year");
    writer_zeros(out, 3 * sizeof(uint32_t)); /* no hours, weekdays or seasons */
}

static void write_sky(struct writer *out)
{
    writer_f64(out, 1); /* seconds between changes of the sky, and of the light */
    writer_f64(out, 10);
    writer_u32(out, 1); /* one kind of day, which is certain */
    writer_f32(out, 1);
    writer_padded_text(out, "Fair");
    writer_u32(out, 0); /* nothing is in the sky */
    writer_u32(out, COUNT_OF(sky_times));
    for (const struct dat_sky_time *t = sky_times; t < sky_times + COUNT_OF(sky_times); t++) {
        writer_f32(out, t->begin);
        writer_f32(out, t->sun_brightness);
        writer_f32(out, t->sun_heading);
        writer_f32(out, t->sun_pitch);
        writer_u32(out, t->sun_colour);
        writer_f32(out, t->ambient_brightness);
        writer_u32(out, t->ambient_colour);
        writer_f32(out, t->fog_near);
        writer_f32(out, t->fog_far);
        writer_u32(out, t->fog_colour);
        writer_u32(out, t->has_fog);
        writer_u32(out, 0);
    }
}

/* By terrain type, with the road last. */
struct ground {
    uint32_t colour, texture;
};

static struct ground ground_make(struct builder *builder, pattern *draw, uint32_t ink,
                                 uint32_t second_ink)
{
    struct picture picture = {
        .draw = draw, .format = DAT_PIXELS_LAND_RGB, .inks = {ink, second_ink}};
    return (struct ground){0xFF000000 | ink, surface_texture_make(builder, &picture)};
}

/* Every type has the same scene types, so that a selector alone chooses the scenery. */
static void write_terrain_types(struct writer *out, const struct ground *grounds)
{
    writer_u32(out, TERRAIN_TYPE_COUNT);
    for (int type = 0; type < TERRAIN_TYPE_COUNT; type++) {
        writer_padded_text(out, "Ground");
        writer_u32(out, grounds[type].colour);
        writer_u32(out, SCENERY_COUNT);
        for (uint32_t selector = 0; selector < SCENERY_COUNT; selector++)
            writer_u32(out, selector);
    }
}

static void write_ground_textures(struct writer *out, const struct ground *grounds)
{
    writer_u32(out, 0);
    writer_u32(out, PICTURE_SIDE);
    writer_zeros(out, 3 * sizeof(uint32_t)); /* no blending masks */
    writer_u32(out, DAT_TERRAIN_ROAD + 1);
    for (uint32_t type = 0; type <= DAT_TERRAIN_ROAD; type++) {
        writer_u32(out, type);
        writer_u32(out, grounds[type].texture);
        writer_u32(out, type == DAT_TERRAIN_ROAD ? ROAD_TILING : GROUND_TILING);
        writer_zeros(out, 8 * sizeof(uint32_t)); /* no colour limits and no detail texture */
    }
}

void region_write(struct theme *wild, struct theme *const *themes, size_t place_count)
{
    struct builder *builder = wild->builder;
    struct ground grounds[DAT_TERRAIN_ROAD + 1];
    grounds[0] =
        ground_make(builder, pattern_meadow, wild->paints[PAINT_GROUND], wild->paints[PAINT_PATCH]);
    for (size_t type = 1; type < COUNT_OF(grounds); type++)
        grounds[type] = grounds[0];
    grounds[TERRAIN_ROCK] = ground_make(builder, pattern_mottled, 0x8C8884, 0);
    grounds[TERRAIN_SAND] = ground_make(builder, pattern_mottled, 0xDCC890, 0);
    grounds[TERRAIN_SNOW] = ground_make(builder, pattern_mottled, 0xE8EEF4, 0);
    grounds[TERRAIN_WATER] = ground_make(builder, pattern_ripples, 0x3884C0, 0x90C8E8);
    grounds[DAT_TERRAIN_ROAD] = ground_make(builder, pattern_cobbles, 0xB4A890, 0);

    uint32_t scenes[SCENERY_COUNT] = {[SCENERY_WILD] = scene_make(wild, OAK)};
    for (enum place_name name = 0; name < place_count; name++) {
        if (place_ground(name) != (int)name)
            continue;
        uint32_t ground = themes[name]->paints[PAINT_GROUND],
                 patch = themes[name]->paints[PAINT_PATCH];
        grounds[TERRAIN_FIRST_GROUND + (int)name] =
            ground_make(builder, pattern_meadow, ground, patch);
        grounds[TERRAIN_FIRST_PATCH + (int)name] =
            ground_make(builder, pattern_meadow, patch, ground);
        if (place_of(name)->tree)
            scenes[SCENERY_FIRST_PLACE + (int)name] =
                scene_make(themes[name], place_of(name)->tree);
    }

    struct writer *out = record_begin_at(builder, DAT_PORTAL, DAT_REGION_ID);
    writer_u32(out, 1); /* its number and version */
    writer_u32(out, 1);
    writer_padded_text(out, "Generated");
    write_land(out);
    write_calendar(out);
    writer_u32(out, REGION_HAS_SKY | REGION_HAS_SCENES);
    write_sky(out);
    writer_u32(out, SCENERY_COUNT);
    for (size_t i = 0; i < SCENERY_COUNT; i++) {
        writer_u32(out, NO_SOUNDS);
        writer_u32(out, scenes[i] != 0);
        writer_u32s(out, &scenes[i], scenes[i] != 0);
    }
    write_terrain_types(out, grounds);
    write_ground_textures(out, grounds);
    record_end(builder);
}
