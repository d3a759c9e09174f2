/*
 * An emitter has one slot for each particle that may live at once, and births go round the slots.
 * A slot is used again only when its last particle must be dead, so the time alone says which
 * particle each holds.
 */
#include "client/effects/emitter_local.h"

#include "base/random.h"

#define SHORTEST_INTERVAL_SECONDS (1.0 / 30) /* retail makes one particle an update at most */
#define LONGEST_SECONDS           1e6
#define FULL_TRAIL_SPEED          10.0 /* m/s, up to which births by distance are told apart */
#define PI                        3.14159265f

enum particle_kind {
    PARTICLE_STILL = 1,
    PARTICLE_LOCAL_VELOCITY,
    PARTICLE_THROWN, /* local velocity, global acceleration */
    PARTICLE_THROWN_SPINNING,
    PARTICLE_SWARM,
    PARTICLE_EXPLODE,
    PARTICLE_IMPLODE,
    PARTICLE_LOCAL_ARC,
    PARTICLE_LOCAL_ARC_SPINNING,
    PARTICLE_GLOBAL_ARC,
    PARTICLE_GLOBAL_ARC_SPINNING,
    PARTICLE_GLOBAL_VELOCITY,
};

/* A record's timing, bounded. Times count from the emitter's start. */
struct schedule {
    int32_t slots, initial;
    double interval, longest_life;
    double second_round, round; /* when the one begins, and how long each from then on lasts */
};

static double bounded_seconds(double seconds)
{
    return seconds > 0 ? MIN(seconds, LONGEST_SECONDS) : 0;
}

static struct schedule schedule_of(const struct dat_emitter *record)
{
    bool by_distance = record->emitter_kind == DAT_EMIT_BY_DISTANCE;
    double interval = bounded_seconds(record->birth_rate / (by_distance ? FULL_TRAIL_SPEED : 1));
    struct schedule schedule = {
        .slots = CLAMP(record->max_particles, 1, PARTICLES_PER_EMITTER),
        .interval = MAX(interval, SHORTEST_INTERVAL_SECONDS),
        .longest_life = bounded_seconds(record->lifespan + fabs(record->lifespan_spread)),
    };
    schedule.initial = CLAMP(record->initial_particles, 0, schedule.slots);
    schedule.second_round =
        fmax(schedule.longest_life, (schedule.slots - schedule.initial) * schedule.interval);
    schedule.round = fmax(schedule.longest_life, schedule.slots * schedule.interval);
    return schedule;
}

static double birth_time(const struct schedule *schedule, int32_t slot, double round)
{
    if (round == 0)
        return MAX(slot + 1 - schedule->initial, 0) * schedule->interval;
    return schedule->second_round + (round - 1) * schedule->round + (slot + 1) * schedule->interval;
}

struct emitter emitter_start(const struct dat_emitter *record, const struct dat_hook *hook,
                             uint64_t seed, double now)
{
    struct emitter emitter = {record, hook->instance, hook->part, hook->offset, seed,
                              now,    INFINITY};
    if (record->total_seconds > 0)
        emitter_stop(&emitter, now + bounded_seconds(record->total_seconds));
    if (record->total_particles > 0) {
        struct schedule schedule = schedule_of(record);
        int32_t last = record->total_particles - 1;
        int32_t round = last / schedule.slots;
        emitter_stop(&emitter, now + birth_time(&schedule, last % schedule.slots, round));
    }
    return emitter;
}

void emitter_stop(struct emitter *emitter, double now)
{
    emitter->last_birth = MIN(emitter->last_birth, now);
}

double emitter_end(const struct emitter *emitter)
{
    return emitter->last_birth + schedule_of(emitter->record).longest_life;
}

uint32_t emitter_gfxobj(const struct emitter *emitter)
{
    const struct dat_emitter *record = emitter->record;
    return record->hardware_gfxobj ? record->hardware_gfxobj : record->gfxobj;
}

static float between(struct random *random, float low, float high)
{
    return (float)random_between(random, low, high);
}

static float spread(struct random *random, float middle, float reach, float low, float high)
{
    return fminf(fmaxf(middle + reach * between(random, -1, 1), low), high);
}

static vec3 draw_vector(struct random *random, const struct dat_random_vector *vector)
{
    return vec3_scale(vector->direction, between(random, vector->min, vector->max));
}

/* At right angles to the record's direction; anywhere, if that is zero. */
static vec3 draw_offset(struct random *random, const struct dat_random_vector *offset)
{
    vec3 any;
    any.x = between(random, -1, 1);
    any.y = between(random, -1, 1);
    any.z = between(random, -1, 1);
    vec3 across = vec3_add_scaled(any, offset->direction, -vec3_dot(any, offset->direction));
    return vec3_scale(vec3_normalize(across), between(random, offset->min, offset->max));
}

static vec3 draw_blast(struct random *random, vec3 shape)
{
    float bearing = between(random, -PI, PI);
    float pitch = between(random, -PI, PI);
    vec3 direction = {cosf(bearing) * cosf(pitch), sinf(bearing) * cosf(pitch), sinf(pitch)};
    return vec3_normalize(vec3_multiply(direction, shape));
}

static vec3 arc(vec3 velocity, vec3 acceleration, float age)
{
    return vec3_add_scaled(vec3_scale(velocity, age), acceleration, age * age / 2);
}

/* Where a particle is, given where its source was at its birth. A, B and C depend on its kind. */
static struct frame fly(const struct emitter *emitter, const struct frame *source, float age,
                        struct random *random)
{
    const struct dat_emitter *record = emitter->record;
    quat turn = source->rotation;
    vec3 start =
        quat_rotate(turn, vec3_add(emitter->offset.origin, draw_offset(random, &record->offset)));
    vec3 a = draw_vector(random, &record->a);
    vec3 b = draw_vector(random, &record->b);
    vec3 c = draw_vector(random, &record->c);
    vec3 moved = {0};
    vec3 spin = {0};

    switch (record->particle_kind) {
    case PARTICLE_LOCAL_VELOCITY:
        moved = vec3_scale(quat_rotate(turn, a), age);
        break;
    case PARTICLE_GLOBAL_VELOCITY:
        moved = vec3_scale(a, age);
        break;
    case PARTICLE_THROWN_SPINNING:
        spin = c;
        /* fall through */
    case PARTICLE_THROWN:
        moved = arc(quat_rotate(turn, a), b, age);
        break;
    case PARTICLE_LOCAL_ARC_SPINNING:
        spin = quat_rotate(turn, c);
        /* fall through */
    case PARTICLE_LOCAL_ARC:
        moved = quat_rotate(turn, arc(a, b, age));
        break;
    case PARTICLE_GLOBAL_ARC_SPINNING:
        spin = c;
        /* fall through */
    case PARTICLE_GLOBAL_ARC:
        moved = arc(a, b, age);
        break;
    case PARTICLE_SWARM:
        moved = vec3_multiply(c, (vec3){cosf(b.x * age), sinf(b.y * age), cosf(b.z * age)});
        moved = vec3_add_scaled(moved, quat_rotate(turn, a), age);
        break;
    case PARTICLE_EXPLODE:
        moved = arc(vec3_scale(draw_blast(random, c), a.x), vec3_scale(b, 2), age);
        break;
    case PARTICLE_IMPLODE:
        start = vec3_multiply(start, c);
        moved = vec3_add_scaled(vec3_scale(start, cosf(a.x * age)), b, age * age);
        break;
    default:
        break;
    }
    return (struct frame){vec3_add(source->origin, vec3_add(start, moved)),
                          quat_multiply(quat_from_spin(vec3_scale(spin, age)), turn)};
}

static struct frame source_frame(const struct emitter *emitter, const struct effect_anchor *anchor)
{
    if (emitter->part >= anchor->part_count)
        return anchor->frame;
    struct frame part = anchor->parts[emitter->part];
    part.origin = vec3_scale(part.origin, anchor->scale);
    return frame_compose(&anchor->frame, &part);
}

/* False if it is dead, or if the record has flung it beyond all numbers. */
static bool work_out(const struct emitter *emitter, struct frame source, vec3 velocity, float age,
                     struct random *random, struct particle *particle)
{
    const struct dat_emitter *record = emitter->record;
    double life = record->lifespan + record->lifespan_spread * random_between(random, -1, 1);
    if (!(age < life))
        return false;

    if (!record->follows_parent)
        source.origin = vec3_add_scaled(source.origin, velocity, -age);
    particle->gfxobj = emitter_gfxobj(emitter);
    particle->frame = fly(emitter, &source, age, random);
    particle->frame.rotation = quat_normalize(particle->frame.rotation);

    float lived = (float)(age / life);
    float first = spread(random, record->start_scale, record->scale_spread, 0.1f, 10);
    float last = spread(random, record->final_scale, record->scale_spread, 0.1f, 10);
    particle->scale = first + (last - first) * lived;
    first = spread(random, record->start_translucency, record->translucency_spread, 0, 1);
    last = spread(random, record->final_translucency, record->translucency_spread, 0, 1);
    particle->translucency = first + (last - first) * lived;
    return isfinite(vec3_length_squared(particle->frame.origin));
}

size_t emitter_particles(const struct emitter *emitter, const struct effect_anchor *anchor,
                         double now, struct particle *particles, size_t capacity)
{
    const struct dat_emitter *record = emitter->record;
    struct schedule schedule = schedule_of(record);
    struct frame source = source_frame(emitter, anchor);
    double elapsed = now - emitter->start;

    /* Births by distance are timed for a fast mover, and thinned out for a slower one. */
    double kept = record->emitter_kind == DAT_EMIT_BY_DISTANCE
                      ? vec3_length(anchor->velocity) / FULL_TRAIL_SPEED
                      : 1;
    size_t count = 0;
    for (int32_t slot = 0; slot < schedule.slots && count < capacity; slot++) {
        double since_second = elapsed - birth_time(&schedule, slot, 1);
        double round = since_second < 0 ? 0 : 1 + floor(since_second / schedule.round);
        double birth = birth_time(&schedule, slot, round);
        double serial = round * schedule.slots + slot;
        if (birth > elapsed || emitter->start + birth > emitter->last_birth ||
            (record->total_particles > 0 && serial >= record->total_particles))
            continue;

        struct random random = random_stream(emitter->seed, (uint64_t)serial);
        if (random_unit(&random) < kept || birth == 0)
            count += work_out(emitter, source, anchor->velocity, (float)(elapsed - birth), &random,
                              &particles[count]);
    }
    return count;
}
