/* What moves on the proving ground, and what stands about on it. */
#include "dat/setup.h"
#include "game/motion.h"
#include "support/proving_records.h"

enum {
    BARE_PART = 0x01000001,
    DOOR_LEAF,

    STILL = 0x03000001,
    WALKING,
    RUNNING,
    OPENING,
    SWELLING,

    CYCLE_FRAMES = 30,
    DOOR_FRAMES = 15,
};

struct outline {
    uint32_t id;
    struct sphere spheres[2]; /* a radius of 0 ends the list */
    float cylinder_radius, height;
};

static const struct outline outlines[] = {
    {HUMAN, {{{0, 0, 0.48f}, 0.48f}, {{0, 0, 1.35f}, 0.48f}}, .height = 1.83f},
    {BEAST, {{{0, 0, 0.4f}, 0.4f}}, .height = 0.8f},
    {ARROW, {{{0, 0, 0}, 0.05f}}, .height = 0.1f},
    {DOOR, .height = 2.5f},
    {GATEWAY, .cylinder_radius = 1, .height = 2.5f},
    {POST, .cylinder_radius = 0.5f, .height = 3},
    {STUMP, .cylinder_radius = 0.8f, .height = 0.3f},
    {BOULDER, {{{0, 0, 0.2f}, 1}}, .height = 1.2f},
    {PEBBLE, {{{0, 0, -0.3f}, 0.6f}}, .height = 0.3f},
    {TRINKET, .height = 0.1f},
};

static void write_setup(struct proving_files *files, const struct outline *outline)
{
    bool door = outline->id == DOOR;
    struct writer *out = proving_begin(files, outline->id);
    WORDS(out, door ? DAT_SETUP_HAS_PHYSICS_BSP : 0, 1, door ? DOOR_LEAF : BARE_PART, 0, 0);
    WORDS(out, 1, DAT_PLACEMENT_RESTING);
    proving_frame(out, (vec3){0}, QUAT_IDENTITY);
    WORDS(out, 0, outline->cylinder_radius > 0);
    if (outline->cylinder_radius > 0)
        FLOATS(out, 0, 0, 0, outline->cylinder_radius, outline->height);

    uint32_t sphere_count = (outline->spheres[0].radius > 0) + (outline->spheres[1].radius > 0);
    writer_u32(out, sphere_count);
    for (size_t i = 0; i < sphere_count; i++)
        FLOATS(out, 0, 0, outline->spheres[i].centre.z, outline->spheres[i].radius);

    float radius = door ? 1 : MAX(outline->spheres[0].radius, outline->cylinder_radius);
    FLOATS(out, outline->height, radius, 0.6f, 1.5f);
    FLOATS(out, 0, 0, outline->height / 2, radius, 0, 0, 0, radius);
    WORDS(out, 0, 0, 0, 0, 0, 0);
    proving_end(files, &files->portal);
}

/* Two vertices that give it bounds, and no polygon. */
static void write_bare_part(struct proving_files *files)
{
    struct writer *out = proving_begin(files, BARE_PART);
    writer_u32(out, 0);
    writer_u8(out, 0);
    WORDS(out, 1, 2, 0);
    FLOATS(out, -1, -1, 0, 0, 0, 1);
    WORDS(out, 1);
    FLOATS(out, 1, 1, 1, 0, 0, 1, 0, 0, 0);
    proving_end(files, &files->portal);
}

static void write_cycle(struct proving_files *files, uint32_t id, float speed)
{
    struct writer *out = proving_begin(files, id);
    WORDS(out, speed > 0, 1, CYCLE_FRAMES);
    for (int i = 0; speed > 0 && i < CYCLE_FRAMES; i++)
        proving_frame(out, (vec3){0, speed / CYCLE_FRAMES, 0}, QUAT_IDENTITY);
    for (int i = 0; i < CYCLE_FRAMES; i++) {
        proving_frame(out, (vec3){0}, QUAT_IDENTITY);
        writer_u32(out, 0);
    }
    proving_end(files, &files->portal);
}

/* The door is ethereal from its second frame on. */
static void write_opening(struct proving_files *files)
{
    struct writer *out = proving_begin(files, OPENING);
    WORDS(out, 0, 1, DOOR_FRAMES);
    for (int i = 0; i < DOOR_FRAMES; i++) {
        proving_frame(out, (vec3){2 * (float)i / (DOOR_FRAMES - 1), 0, 0}, QUAT_IDENTITY);
        if (i == 1)
            WORDS(out, 2, HOOK_ETHEREAL, 1, true, HOOK_ETHEREAL, UINT32_MAX, false);
        else
            writer_u32(out, 0);
    }
    proving_end(files, &files->portal);
}

static void write_swelling(struct proving_files *files)
{
    struct writer *out = proving_begin(files, SWELLING);
    WORDS(out, 0, 1, 2);
    proving_frame(out, (vec3){0}, QUAT_IDENTITY);
    WORDS(out, 1, HOOK_SCALE, 0);
    FLOATS(out, 2, 1);
    proving_frame(out, (vec3){0}, QUAT_IDENTITY);
    writer_u32(out, 0);
    proving_end(files, &files->portal);
}

static uint32_t key_of(uint32_t motion)
{
    return STANCE_NON_COMBAT << 16 | (motion & 0xFFFFFF);
}

static void write_clip(struct writer *out, uint32_t key, uint32_t animation, int32_t first,
                       int32_t last, float rate)
{
    WORDS(out, key, 1, animation, (uint32_t)first, (uint32_t)last);
    writer_f32(out, rate);
}

static void write_motion_tables(struct proving_files *files)
{
    struct writer *out = proving_begin(files, HUMAN_MOTIONS);
    WORDS(out, STANCE_NON_COMBAT, 1, STANCE_NON_COMBAT, MOTION_READY, 4);
    write_clip(out, key_of(MOTION_READY), STILL, 0, -1, 30);
    write_clip(out, key_of(MOTION_FALLING), STILL, 0, -1, 30);
    write_clip(out, key_of(MOTION_WALK_FORWARD), WALKING, 0, -1, 30);
    write_clip(out, key_of(MOTION_RUN_FORWARD), RUNNING, 0, -1, 30);
    WORDS(out, 2, key_of(MOTION_SIDESTEP_RIGHT), 1 << 16);
    FLOATS(out, 1.25f, 0, 0);
    WORDS(out, key_of(MOTION_TURN_RIGHT), 2 << 16);
    FLOATS(out, 0, 0, -1.5f);
    WORDS(out, 1, key_of(MOTION_READY), 1);
    write_clip(out, MOTION_WAVE, SWELLING, 0, -1, 30);
    proving_end(files, &files->portal);

    out = proving_begin(files, DOOR_MOTIONS);
    WORDS(out, STANCE_NON_COMBAT, 1, STANCE_NON_COMBAT, MOTION_OFF, 2);
    write_clip(out, key_of(MOTION_OFF), OPENING, 0, 0, 0);
    write_clip(out, key_of(MOTION_ON), OPENING, DOOR_FRAMES - 1, DOOR_FRAMES - 1, 0);
    WORDS(out, 0, 2, key_of(MOTION_OFF), 1);
    write_clip(out, MOTION_ON, OPENING, 0, -1, 30);
    WORDS(out, key_of(MOTION_ON), 1);
    write_clip(out, MOTION_OFF, OPENING, 0, -1, -30);
    proving_end(files, &files->portal);
}

void proving_models(struct proving_files *files)
{
    write_bare_part(files);
    proving_solid(files, DOOR_LEAF, &(struct hull){.width = 2, .depth = 0.2f, .height = 2.5f});
    for (size_t i = 0; i < COUNT_OF(outlines); i++)
        write_setup(files, &outlines[i]);
    write_cycle(files, STILL, 0);
    write_cycle(files, WALKING, 3.12f);
    write_cycle(files, RUNNING, 4);
    write_opening(files);
    write_swelling(files);
    write_motion_tables(files);
}
