/* The keys of checksums: a stream for each direction, drawn from Bob Jenkins' ISAAC. */
#pragma once

#include "base/array.h"

enum {
    ISAAC_WORDS = 256
};

struct key_stream {
    uint32_t memory[ISAAC_WORDS], results[ISAAC_WORDS];
    uint32_t a, b, c;
    size_t left;
};

void key_stream_init(struct key_stream *stream, uint32_t seed);
uint32_t key_stream_next(struct key_stream *stream);

/* The receiving end. Packets are lost and overtaken, so any of the `width` oldest keys that have
 * not been seen yet is good, once. */
struct key_window {
    struct heap *heap;
    struct key_stream stream;
    size_t width;
    ARRAY(uint32_t) unseen; /* drawn, oldest first */
};

void key_window_init(struct key_window *window, uint32_t seed, size_t width, struct heap *heap);
void key_window_release(struct key_window *window);

/* Whether the key was good. If so it is now spent. */
bool key_window_take(struct key_window *window, uint32_t key);
