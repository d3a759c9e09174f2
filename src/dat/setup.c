#include "dat/decoder_local.h"

enum {
    LOCATION_BYTES = 8 + FRAME_BYTES,
    PLACEMENT_BYTES = 8,
    CYLINDER_BYTES = VEC_BYTES + 8,
    LIGHT_BYTES = FRAME_BYTES + 20,
};

static struct dat_location decode_location(struct decoder *decoder)
{
    struct dat_location location;
    location.key = decode_u32(decoder);
    location.part = decode_u32(decoder);
    location.frame = decode_frame(decoder);
    return location;
}

static struct dat_cylinder decode_cylinder(struct decoder *decoder)
{
    struct dat_cylinder cylinder;
    cylinder.base = decode_vec(decoder);
    cylinder.radius = decode_metres(decoder);
    cylinder.height = decode_metres(decoder);
    return cylinder;
}

static struct dat_light decode_light(struct decoder *decoder)
{
    struct dat_light light;
    light.key = decode_u32(decoder);
    light.frame = decode_frame(decoder);
    light.colour = decode_u32(decoder);
    light.intensity = decode_loose_float(decoder);
    light.falloff = decode_loose_float(decoder);
    light.cone_angle = decode_loose_float(decoder);
    return light;
}

static void decode_placements(struct decoder *decoder, struct dat_setup *setup)
{
    setup->placement_count = decoder_bound(decoder, decode_u32(decoder), PLACEMENT_BYTES);
    struct dat_placement *placements =
        ARENA_NEW(decoder->arena, struct dat_placement, setup->placement_count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        placements[i].key = decode_u32(decoder);
        placements[i].pose = decode_pose(decoder, setup->part_count);
    }
    setup->placements = placements;
}

/*
 * u32 flags | list<u32> parts | if 1: u32 parent x parts | if 2: vec scale x parts
 * | list<(u32 key, u32 part, frame)> holding locations | the same for connections
 * | list<(u32 key, pose)> placements | list<(vec, f32 radius, height)> cylinders | list<sphere>
 * | f32 height, radius, step up, step down | sorting sphere | selection sphere
 * | list<(u32 key, frame, u32 colour, f32 intensity, falloff, cone angle)> lights
 * | u32 default animation, script, motion table, sound table, script table
 */
void decode_setup_record(struct decoder *decoder, struct dat_setup *setup)
{
    setup->flags = decode_u32(decoder);
    setup->part_count = decoder_bound_short(decoder, decode_u32(decoder));
    DECODE_ITEMS(decoder, setup->parts, setup->part_count, U32_BYTES, decode_u32);
    if (setup->flags & DAT_SETUP_HAS_PARENTS)
        DECODE_ITEMS(decoder, setup->parents, setup->part_count, U32_BYTES, decode_u32);
    if (setup->flags & DAT_SETUP_HAS_SCALES)
        DECODE_ITEMS(decoder, setup->scales, setup->part_count, VEC_BYTES, decode_vec);
    DECODE_LIST(decoder, setup->holding, setup->holding_count, LOCATION_BYTES, decode_location);
    DECODE_LIST(decoder, setup->connections, setup->connection_count, LOCATION_BYTES,
                decode_location);
    decode_placements(decoder, setup);
    DECODE_SHORT_LIST(decoder, setup->cylinders, setup->cylinder_count, CYLINDER_BYTES,
                      decode_cylinder);
    DECODE_SHORT_LIST(decoder, setup->spheres, setup->sphere_count, SPHERE_BYTES, decode_sphere);
    setup->height = decode_metres(decoder);
    setup->radius = decode_metres(decoder);
    setup->step_up = decode_metres(decoder);
    setup->step_down = decode_metres(decoder);
    setup->sorting_sphere = decode_sphere(decoder);
    setup->selection_sphere = decode_sphere(decoder);
    DECODE_LIST(decoder, setup->lights, setup->light_count, LIGHT_BYTES, decode_light);
    setup->default_animation = decode_u32(decoder);
    setup->default_script = decode_u32(decoder);
    setup->default_motion_table = decode_u32(decoder);
    setup->default_sound_table = decode_u32(decoder);
    setup->default_script_table = decode_u32(decoder);
}
