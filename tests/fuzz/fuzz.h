/*
 * A fuzz target gives one of our parsers any bytes at all, in memory. libFuzzer drives it
 * (fuzzer.c), and the ordinary tests replay its seeds and what it once found (replay_test.c).
 *
 * Target NAME is a line in targets.def and a file that defines FUZZ_SEEDS(NAME) and
 * FUZZ_TARGET(NAME). It may use cmocka's assertions, and it leaves nothing allocated but what it
 * keeps from one input to the next.
 */
#pragma once

#include "base/reader.h"
#include "base/writer.h"
#include "support/test.h"

struct seeds {
    void (*take)(void *context, const uint8_t *bytes, size_t size);
    void *context;
};

/* Makes well-formed inputs with our own writers, and passes each to seeds_add. */
#define FUZZ_SEEDS(name) void fuzz_##name##_seeds(struct seeds *seeds)

/* Takes one input. Returns whether the parser accepted it, which every seed must achieve. */
#define FUZZ_TARGET(name) bool fuzz_##name(const uint8_t *data, size_t size)

#define TARGET(name, most_bytes)                                                                   \
    FUZZ_SEEDS(name);                                                                              \
    FUZZ_TARGET(name);
#include "fuzz/targets.def"
#undef TARGET

static inline void seeds_add(struct seeds *seeds, const void *bytes, size_t size)
{
    seeds->take(seeds->context, bytes, size);
}

/* An input that stands for several things in a row holds each as a piece: u16 size | bytes. */
static inline void piece_write(struct writer *input, const void *bytes, size_t size)
{
    assert_in_range(size, 0, UINT16_MAX);
    writer_u16(input, (uint16_t)size);
    writer_bytes(input, bytes, size);
}

struct piece {
    uint8_t *bytes; /* a block of its own, so that ASan sees a read past its end */
    size_t size;
};

/* Replaces *piece, which starts as zero, with the next. False, with nothing to free, at the end. */
bool piece_next(struct reader *input, struct piece *piece);

struct fuzz_target {
    const char *name;
    size_t most_bytes;
    void (*make_seeds)(struct seeds *seeds);
    bool (*run)(const uint8_t *data, size_t size);
};

/* Ends with one that has no name. */
extern const struct fuzz_target fuzz_targets[];
