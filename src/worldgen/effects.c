/* The world's particle emitters, and the scripts that start them. */
#include "worldgen/effects_local.h"

#include "worldgen/encode_local.h"
#include "worldgen/pieces_local.h"

enum {
    DRIFTS = 2, /* particle kinds: at velocity a */
    ARCS = 3,   /* and with acceleration b */
    FACES_VIEWER = 2,
};

/* What ACE asks a script table for. */
enum {
    PLAY_CREATE = 0x58,
    PLAY_DESTROY = 0x59,
    PLAY_FIRST_SPLATTER = 0x5B,
    PLAY_LAST_SPLATTER = 0x66,
    PLAY_LEVEL_UP = 0x8A,
};

/* An offset is a random one at right angles to its direction. */
static const struct effect_recipe {
    enum material material;
    struct dat_emitter emitter;
} recipes[] = {
    [EFFECT_FIRE] = {FLAME,
                     {.particle_kind = DRIFTS,
                      .birth_rate = 0.14,
                      .max_particles = 7,
                      .initial_particles = 2,
                      .lifespan = 0.9,
                      .offset = {{0, 0, 1}, 0, 0.16f},
                      .a = {{0, 0, 1}, 0.7f, 1.2f},
                      .start_scale = 0.9f,
                      .final_scale = 0.3f}},
    [EFFECT_SHIMMER] = {SPARK,
                        {.particle_kind = DRIFTS,
                         .birth_rate = 0.15,
                         .max_particles = 12,
                         .initial_particles = 4,
                         .lifespan = 1.8,
                         .offset = {{0, 1, 0}, 1.0f, 1.5f},
                         .a = {{0, 0, 1}, 0.2f, 0.6f},
                         .start_scale = 0.6f,
                         .final_scale = 0.2f}},
    [EFFECT_SPARKS] = {FLAME,
                       {.particle_kind = ARCS,
                        .birth_rate = 0.05,
                        .max_particles = 6,
                        .initial_particles = 3,
                        .total_particles = 6,
                        .lifespan = 0.8,
                        .offset = {{0, 0, 1}, 0.05f, 0.3f},
                        .a = {{0, 0, 1}, 1.5f, 3},
                        .b = {{0, 0, -1}, 5, 5},
                        .start_scale = 0.35f,
                        .final_scale = 0.1f}},
    [EFFECT_HALO] = {SPARK,
                     {.particle_kind = DRIFTS,
                      .birth_rate = 0.06,
                      .max_particles = 10,
                      .initial_particles = 2,
                      .total_seconds = 0.6,
                      .lifespan = 1,
                      .offset = {{0, 0, 1}, 0.5f, 0.6f},
                      .a = {{0, 0, 1}, 1.2f, 2},
                      .start_scale = 0.4f,
                      .final_scale = 0.15f,
                      .follows_parent = true}},
};

/* A card a metre wide. It is its DegradeInfo that turns it to the viewer. */
static uint32_t sprite_make(struct theme *theme, enum material material)
{
    uint32_t degrade_info = record_reserve(theme->builder, RECORD_DEGRADE_INFO);
    struct mesh mesh = {0};
    mesh_add_pieces(&mesh, PIECES(CARD(material, 0, 0, -50, 100, 100)), FLOATING);
    uint32_t sprite = gfxobj_make(theme, &mesh, degrade_info);
    mesh_release(&mesh);

    const struct dat_degrade levels[] = {{sprite, FACES_VIEWER, 50, 70, 90},
                                         {0, 1, 1e6f, 1e6f, 1e6f}};
    degrade_info_encode(theme->builder, degrade_info, &(struct dat_degrade_info){2, levels});
    return sprite;
}

struct dat_hook effect_hook_make(struct theme *theme, enum effect effect, vec3 point)
{
    struct dat_emitter emitter = recipes[effect].emitter;
    emitter.emitter_kind = DAT_EMIT_BY_TIME;
    emitter.gfxobj = emitter.hardware_gfxobj = sprite_make(theme, recipes[effect].material);
    emitter.final_translucency = 0.9f;
    return (struct dat_hook){.type = HOOK_CREATE_PARTICLE,
                             .part = DAT_WHOLE_OBJECT,
                             .id = emitter_encode(theme->builder, &emitter),
                             .offset = {point, QUAT_IDENTITY}};
}

uint32_t effect_script_make(struct theme *theme, enum effect effect, vec3 point)
{
    struct dat_script_step step = {0, effect_hook_make(theme, effect, point)};
    return script_encode(theme->builder, &(struct dat_script){1, &step});
}

/* One choice, which serves for any intensity. */
static void write_table_entry(struct writer *out, uint32_t play, uint32_t script)
{
    writer_u32(out, play);
    writer_u32(out, 1);
    writer_f32(out, 1);
    writer_u32(out, script);
}

uint32_t effect_table_make(struct theme *theme)
{
    static const uint32_t haloed[] = {PLAY_CREATE, PLAY_DESTROY, PLAY_LEVEL_UP};
    uint32_t halo = effect_script_make(theme, EFFECT_HALO, (vec3){0, 0, 0.1f});
    uint32_t sparks = effect_script_make(theme, EFFECT_SPARKS, (vec3){0, 0, 0.8f});
    struct writer *out = record_begin(theme->builder, RECORD_SCRIPT_TABLE);
    writer_u32(out, COUNT_OF(haloed) + PLAY_LAST_SPLATTER - PLAY_FIRST_SPLATTER + 1);
    for (size_t i = 0; i < COUNT_OF(haloed); i++)
        write_table_entry(out, haloed[i], halo);
    for (uint32_t play = PLAY_FIRST_SPLATTER; play <= PLAY_LAST_SPLATTER; play++)
        write_table_entry(out, play, sparks);
    return record_end(theme->builder);
}
