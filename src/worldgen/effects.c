/* The world's particle emitters, and the scripts that start them. */
#include "worldgen/effects_local.h"

#include "worldgen/encode_local.h"
#include "worldgen/pieces_local.h"

enum {
    DRIFTS = 2, /* particle kinds: at velocity a */
    ARCS = 3,   /* and with acceleration b */
    FACES_VIEWER = 2,
    MOST_OTHER_STEPS = 2,
};

static const vec3 at_the_feet = {0, 0, 0.1f}, overhead = {0, 0, 1.9f};

/* What ACE asks a script table for. */
enum {
    PLAY_EXPLODE = 0x05,
    PLAY_FIRST_CHANGE = 0x06,   /* of attributes and skills; a rise and a fall in turns */
    PLAY_SECOND_CHANGES = 0x1F, /* of vitals, protections and items; likewise */
    PLAY_LAST_CHANGE = 0x44,
    PLAY_FIZZLE = 0x51,
    PLAY_CREATE = 0x58,
    PLAY_DESTROY = 0x59,
    PLAY_COLLIDE = 0x5A,
    PLAY_FIRST_SPLATTER = 0x5B,
    PLAY_LAST_SPLATTER = 0x66,
    PLAY_UNHIDE = 0x75,
    PLAY_LEVEL_UP = 0x8A,
    PLAY_LIMIT,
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
    [EFFECT_BOLT] = {FLAME,
                     {.particle_kind = DRIFTS,
                      .birth_rate = 0.03,
                      .max_particles = 10,
                      .initial_particles = 1,
                      .total_seconds = 5,
                      .lifespan = 0.3,
                      .offset = {{0, 1, 0}, 0, 0.1f},
                      .start_scale = 0.7f,
                      .final_scale = 0.2f}},
    [EFFECT_BURST] = {FLAME,
                      {.particle_kind = ARCS,
                       .birth_rate = 0.02,
                       .max_particles = 12,
                       .initial_particles = 12,
                       .total_particles = 12,
                       .lifespan = 0.7,
                       .offset = {{0, 1, 0}, 0.1f, 0.7f},
                       .a = {{0, 0, 1}, 0.5f, 2},
                       .b = {{0, 0, -1}, 4, 4},
                       .start_scale = 1.1f,
                       .final_scale = 0.3f}},
    [EFFECT_DRIZZLE] = {SPARK,
                        {.particle_kind = DRIFTS,
                         .birth_rate = 0.06,
                         .max_particles = 10,
                         .initial_particles = 2,
                         .total_seconds = 0.6,
                         .lifespan = 1,
                         .offset = {{0, 0, 1}, 0.4f, 0.6f},
                         .a = {{0, 0, -1}, 1.2f, 2},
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

/* The effect at once, and then the other steps. */
static uint32_t script_make(struct theme *theme, enum effect effect, vec3 point,
                            const struct dat_script_step *others, uint32_t count)
{
    struct dat_script_step steps[1 + MOST_OTHER_STEPS] = {
        {0, effect_hook_make(theme, effect, point)}};
    for (uint32_t i = 0; i < count; i++)
        steps[i + 1] = others[i];
    return script_encode(theme->builder, &(struct dat_script){count + 1, steps});
}

static struct dat_script_step fade_at(double start, enum hook_type type, float from, float to,
                                      float seconds)
{
    return (struct dat_script_step){start, {.type = type, .fade = {from, to, seconds}}};
}

uint32_t effect_script_make(struct theme *theme, enum effect effect, vec3 point)
{
    if (effect != EFFECT_BOLT)
        return script_make(theme, effect, point, NULL, 0);
    const struct piece *spiked =
        PIECES(GEM(EMBER, 4, 0, -30, 18, 34, 70, .pitch = -90), GEM(GLOW, 3, 0, 0, -8, 20, 52));
    const struct dat_script_step steps[] = {
        fade_at(0, HOOK_SCALE, 0, 1.25f, 0.5f),
        {0.3, {.type = HOOK_REPLACE_PART, .id = pieces_make(theme, spiked, FLOATING)}}};
    return script_make(theme, effect, point, steps, COUNT_OF(steps));
}

/* The look goes from `normal` to `peak`, and slowly back. */
static uint32_t pulse_make(struct theme *theme, enum effect effect, vec3 point, enum hook_type type,
                           float normal, float peak)
{
    const struct dat_script_step steps[] = {fade_at(0, type, normal, peak, 0.3f),
                                            fade_at(0.3, type, peak, normal, 1)};
    return script_make(theme, effect, point, steps, COUNT_OF(steps));
}

static void add_spell_scripts(struct theme *theme, uint32_t scripts[PLAY_LIMIT])
{
    uint32_t rise = pulse_make(theme, EFFECT_HALO, at_the_feet, HOOK_LUMINOSITY, 0, 0.8f);
    uint32_t fall = pulse_make(theme, EFFECT_DRIZZLE, overhead, HOOK_DIFFUSE, 1, 0.3f);
    for (uint32_t play = PLAY_FIRST_CHANGE; play <= PLAY_LAST_CHANGE; play++)
        scripts[play] = (play % 2 == 0) == (play < PLAY_SECOND_CHANGES - 1) ? rise : fall;
    scripts[PLAY_FIZZLE] = pulse_make(theme, EFFECT_SPARKS, overhead, HOOK_TRANSPARENCY, 0, 0.5f);
    scripts[PLAY_EXPLODE] = effect_script_make(theme, EFFECT_BURST, at_the_feet);
    scripts[PLAY_COLLIDE] = effect_script_make(theme, EFFECT_SPARKS, at_the_feet);
}

/* Each has one choice, which serves for any intensity. */
static uint32_t write_table(struct builder *builder, const uint32_t scripts[PLAY_LIMIT])
{
    uint32_t count = 0;
    for (uint32_t play = 0; play < PLAY_LIMIT; play++)
        count += scripts[play] != 0;
    struct writer *out = record_begin(builder, RECORD_SCRIPT_TABLE);
    writer_u32(out, count);
    for (uint32_t play = 0; play < PLAY_LIMIT; play++) {
        if (!scripts[play])
            continue;
        writer_u32s(out, (uint32_t[]){play, 1}, 2);
        writer_f32(out, 1);
        writer_u32(out, scripts[play]);
    }
    return record_end(builder);
}

uint32_t effect_table_make(struct theme *theme, enum entrance entrance)
{
    uint32_t scripts[PLAY_LIMIT] = {0};
    scripts[PLAY_CREATE] = scripts[PLAY_DESTROY] = scripts[PLAY_LEVEL_UP] =
        effect_script_make(theme, EFFECT_HALO, at_the_feet);
    uint32_t sparks = effect_script_make(theme, EFFECT_SPARKS, (vec3){0, 0, 0.8f});
    for (uint32_t play = PLAY_FIRST_SPLATTER; play <= PLAY_LAST_SPLATTER; play++)
        scripts[play] = sparks;
    add_spell_scripts(theme, scripts);
    if (entrance == FADES_IN_AND_OUT) {
        struct dat_script_step in = fade_at(0, HOOK_TRANSPARENCY, 1, 0, 1),
                               out = fade_at(0, HOOK_TRANSPARENCY, 0, 1, 1);
        scripts[PLAY_CREATE] = scripts[PLAY_UNHIDE] =
            script_make(theme, EFFECT_HALO, at_the_feet, &in, 1);
        scripts[PLAY_DESTROY] = script_make(theme, EFFECT_HALO, at_the_feet, &out, 1);
    }
    return write_table(theme->builder, scripts);
}
