/* A small seeded generator (SplitMix64). Not for secrets. */
#pragma once

#include <ctype.h>

#include "base/common.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

/* Streams of one seed are unrelated, so each owner can have its own. */
static inline struct random random_stream(uint64_t seed, uint64_t stream)
{
    struct random mixer = {seed};
    mixer.state = random_next(&mixer) ^ stream;
    return (struct random){random_next(&mixer)};
}

/* The stream that a text names, in any letter case. Its state also serves as a hash. */
static inline struct random random_named(uint64_t seed, const char *name)
{
    struct random random = {seed};
    for (; *name; name++)
        random = random_stream(random.state, (uint64_t)tolower((unsigned char)*name));
    return random;
}

/* In [0, limit). */
static inline uint32_t random_below(struct random *random, uint32_t limit)
{
    return (uint32_t)((random_next(random) >> 32) * limit >> 32);
}

/* In [0, 1). */
static inline double random_unit(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline double random_between(struct random *random, double low, double high)
{
    return low + (high - low) * random_unit(random);
}
