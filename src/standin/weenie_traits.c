/* What the DAT files say of a weenie: its size, its looks, and how long its motions take. */
#include "standin/standin_local.h"

enum {
    HEAD_PART = 0x10,
    LEAST_HEALTH = 5, /* ACE raises anything less to this */
};

/* Where in the palette each of a person's colours goes, in eights. */
static const struct palette_change hair_range = {0, 24, 8};
static const struct palette_change skin_range = {0, 0, 24};
static const struct palette_change eye_range = {0, 32, 8};

/* ACE names every part of a creature that wears nothing, though none of them is changed. */
static void list_parts(struct arena *arena, const struct model *model, struct appearance *look)
{
    struct part_change *parts =
        ARENA_NEW(arena, struct part_change, look->part_count + model->part_count);
    size_t count = 0;
    for (size_t i = 0; i < look->part_count; i++)
        parts[count++] = look->parts[i];
    for (size_t i = 0; i < model->part_count && count < UINT8_MAX; i++)
        if (i != HEAD_PART)
            parts[count++] = (struct part_change){(uint8_t)i, model->parts[i].shape->id};
    look->parts = parts;
    look->part_count = (uint8_t)count;
}

static float touch_radius(const struct dat_setup *setup)
{
    return setup->cylinder_count ? setup->cylinders[0].radius
           : setup->sphere_count ? setup->spheres[0].radius
                                 : 0;
}

const struct weenie_traits *weenie_traits_of(struct standin *server, const struct weenie *weenie)
{
    struct weenie_traits *traits = id_map_find(&server->traits_by_class, weenie->class_id);
    if (traits)
        return traits;
    traits = ARENA_NEW(&server->arena, struct weenie_traits, 1);
    id_map_put(&server->traits_by_class, weenie->class_id, traits);
    traits->model = model_acquire(server->assets, weenie->setup);
    traits->motions = motion_table_acquire(server->assets, weenie->motion_table);
    traits->health = MAX(weenie->health, LEAST_HEALTH);
    struct appearance *look = &traits->appearance;
    *look = weenie->appearance;
    if (!traits->model)
        return traits;

    float scale = weenie->scale != 0 ? weenie->scale : 1;
    traits->radius = traits->model->setup->radius * scale;
    traits->height = traits->model->setup->height * scale;
    traits->touch_radius = touch_radius(traits->model->setup) * scale;
    if (weenie->item_type == ITEM_CREATURE &&
        look->palette_count + look->texture_count + look->part_count == 0)
        list_parts(&server->arena, traits->model, look);
    return traits;
}

void weenie_traits_release(struct weenie_traits *traits)
{
    asset_release(traits->model);
    asset_release(traits->motions);
}

double weenie_traits_motion_seconds(const struct weenie_traits *traits, uint32_t stance,
                                    uint32_t command)
{
    const struct motion_table *table = traits->motions;
    const struct motion_data *link =
        table
            ? motion_table_link(table, stance, motion_table_default_motion(table, stance), command)
            : NULL;
    double seconds = 0;
    for (size_t i = 0; link && i < link->clip_count; i++) {
        const struct clip *clip = &link->clips[i];
        if (clip->rate != 0)
            seconds += (clip->last_frame - clip->first_frame + 1) / (double)fabsf(clip->rate);
    }
    return seconds;
}

static struct palette_change colour(struct palette_change range, uint32_t palette)
{
    range.palette = palette;
    return range;
}

static uint32_t shade(const struct standin *server, uint32_t palette_set, double hue)
{
    struct arena arena = {.heap = server->heap};
    const struct dat_palette_set *set =
        dat_load_palette_set(&server->files, palette_set, &arena, &(struct error){0});
    uint32_t palette = 0;
    if (set && set->palette_count)
        palette = set->palettes[(size_t)(CLAMP(hue, 0, 0.999999) * set->palette_count)];
    arena_release(&arena);
    return palette;
}

static struct texture_change on_head(const struct appearance *feature)
{
    struct texture_change change =
        feature->texture_count ? feature->textures[0] : (struct texture_change){0};
    change.part = HEAD_PART;
    return change;
}

struct appearance weenie_traits_dress(struct standin *server, const struct dat_sex *sex,
                                      const struct character_request *request)
{
    const struct dat_hair_style *hair = &sex->hair_styles[request->hair_style];
    const struct dat_eyes *eyes = &sex->eyes[request->eyes];
    const struct palette_change palettes[] = {
        colour(hair_range,
               shade(server, sex->hair_colours.ids[request->hair_colour], request->hair_hue)),
        colour(skin_range, shade(server, sex->skin_palette_set, request->skin_hue)),
        colour(eye_range, sex->eye_colours.ids[request->eye_colour]),
    };
    const struct texture_change textures[] = {
        on_head(&hair->appearance),
        on_head(hair->bald ? &eyes->bald_appearance : &eyes->appearance),
        on_head(&sex->noses[request->nose]),
        on_head(&sex->mouths[request->mouth]),
    };
    struct arena *arena = &server->arena;
    struct appearance look = {
        .base_palette = sex->base_palette,
        .palette_count = COUNT_OF(palettes),
        .texture_count = COUNT_OF(textures),
        .part_count = MIN(hair->appearance.part_count, 1),
        .palettes = arena_copy(arena, palettes, COUNT_OF(palettes), sizeof *palettes),
        .textures = arena_copy(arena, textures, COUNT_OF(textures), sizeof *textures),
        .parts = hair->appearance.parts,
    };
    const struct model *model = weenie_traits_of(server, server->world->player)->model;
    if (model)
        list_parts(arena, model, &look);
    return look;
}
