/* A particle emitter. It keeps no particles: each is worked out from the seed and the time. */
#pragma once

#include "client/effects/effects.h"
#include "dat/effects.h"

struct emitter {
    const struct dat_emitter *record;
    uint32_t instance; /* 0: unnamed */
    uint32_t part;
    struct frame offset;
    uint64_t seed;
    double start;
    double last_birth; /* INFINITY if it goes on for ever */
};

/* From a hook that creates particles. */
struct emitter emitter_start(const struct dat_emitter *record, const struct dat_hook *hook,
                             uint64_t seed, double now);

/* The particles that it has made live on. */
void emitter_stop(struct emitter *emitter, double now);

/* When its last particle is dead. */
double emitter_end(const struct emitter *emitter);

uint32_t emitter_gfxobj(const struct emitter *emitter);

size_t emitter_particles(const struct emitter *emitter, const struct effect_anchor *anchor,
                         double now, struct particle *particles, size_t capacity);
