#include "dat/decoder_local.h"

enum {
    STEP_BYTES = 8 + HOOK_BYTES,
    CHOICE_BYTES = 8,
    EFFECT_BYTES = 8,
};

static struct dat_random_vector decode_random_vector(struct decoder *decoder)
{
    struct dat_random_vector vector;
    vector.direction = decode_loose_vec(decoder);
    vector.min = decode_loose_float(decoder);
    vector.max = decode_loose_float(decoder);
    return vector;
}

/* After a word of unknown use, the fields lie in the order of the structure. */
void decode_emitter_record(struct decoder *decoder, struct dat_emitter *emitter)
{
    decode_u32(decoder);
    emitter->emitter_kind = decode_i32(decoder);
    emitter->particle_kind = decode_i32(decoder);
    emitter->gfxobj = decode_u32(decoder);
    emitter->hardware_gfxobj = decode_u32(decoder);
    emitter->birth_rate = decode_double(decoder);
    emitter->max_particles = decode_i32(decoder);
    emitter->initial_particles = decode_i32(decoder);
    emitter->total_particles = decode_i32(decoder);
    emitter->total_seconds = decode_double(decoder);
    emitter->lifespan = decode_double(decoder);
    emitter->lifespan_spread = decode_double(decoder);
    emitter->offset = decode_random_vector(decoder);
    emitter->a = decode_random_vector(decoder);
    emitter->b = decode_random_vector(decoder);
    emitter->c = decode_random_vector(decoder);
    emitter->start_scale = decode_loose_float(decoder);
    emitter->final_scale = decode_loose_float(decoder);
    emitter->scale_spread = decode_loose_float(decoder);
    emitter->start_translucency = decode_loose_float(decoder);
    emitter->final_translucency = decode_loose_float(decoder);
    emitter->translucency_spread = decode_loose_float(decoder);
    emitter->follows_parent = decode_i32(decoder) != 0;
}

static struct dat_script_step decode_step(struct decoder *decoder)
{
    double start = decode_double(decoder);
    return (struct dat_script_step){start, decode_hook(decoder)};
}

/* list<(f64 start, hook)> */
void decode_script_record(struct decoder *decoder, struct dat_script *script)
{
    DECODE_LIST(decoder, script->steps, script->step_count, STEP_BYTES, decode_step);
}

static struct dat_script_choice decode_choice(struct decoder *decoder)
{
    float intensity = decode_float(decoder);
    return (struct dat_script_choice){intensity, decode_u32(decoder)};
}

static struct dat_script_effect decode_effect(struct decoder *decoder)
{
    struct dat_script_effect effect = {.effect = decode_u32(decoder)};
    DECODE_LIST(decoder, effect.choices, effect.choice_count, CHOICE_BYTES, decode_choice);
    return effect;
}

/* list<(u32 effect, list<(f32 intensity, u32 script)>)> */
void decode_script_table_record(struct decoder *decoder, struct dat_script_table *table)
{
    DECODE_LIST(decoder, table->effects, table->effect_count, EFFECT_BYTES, decode_effect);
}
