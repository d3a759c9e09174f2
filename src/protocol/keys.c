#include "protocol/keys.h"

#include <string.h>

#define GOLDEN_RATIO 0x9E3779B9U

enum {
    MIX_WORDS = 8,
    KEPT_KEYS = 16, /* room that an empty window holds on to */
};

static void mix(uint32_t words[MIX_WORDS])
{
    static const int shifts[MIX_WORDS] = {11, 2, 8, 16, 10, 4, 8, 9};
    for (size_t i = 0; i < MIX_WORDS; i++) {
        uint32_t next = words[(i + 1) % MIX_WORDS];
        words[i] ^= i % 2 ? next >> shifts[i] : next << shifts[i];
        words[(i + 3) % MIX_WORDS] += words[i];
        words[(i + 1) % MIX_WORDS] += words[(i + 2) % MIX_WORDS];
    }
}

/* The game runs both of ISAAC's seeding passes over zeros, and seeds only the accumulators. */
void key_stream_init(struct key_stream *stream, uint32_t seed)
{
    *stream = (struct key_stream){.a = seed, .b = seed, .c = seed};
    uint32_t words[MIX_WORDS];
    for (size_t i = 0; i < MIX_WORDS; i++)
        words[i] = GOLDEN_RATIO;
    for (int round = 0; round < 4; round++)
        mix(words);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t start = 0; start < ISAAC_WORDS; start += MIX_WORDS) {
            for (size_t i = 0; i < MIX_WORDS; i++)
                words[i] += stream->memory[start + i];
            mix(words);
            memcpy(stream->memory + start, words, sizeof words);
        }
    }
}

static void generate(struct key_stream *stream)
{
    static const int shifts[4] = {13, 6, 2, 16};
    uint32_t *memory = stream->memory;
    uint32_t a = stream->a;
    uint32_t b = stream->b + ++stream->c;
    for (size_t i = 0; i < ISAAC_WORDS; i++) {
        uint32_t old = memory[i];
        a ^= i % 2 ? a >> shifts[i % 4] : a << shifts[i % 4];
        a += memory[(i + ISAAC_WORDS / 2) % ISAAC_WORDS];
        memory[i] = memory[(old >> 2) % ISAAC_WORDS] + a + b;
        b = memory[(memory[i] >> 10) % ISAAC_WORDS] + old;
        stream->results[i] = b;
    }
    stream->a = a;
    stream->b = b;
    stream->left = ISAAC_WORDS;
}

uint32_t key_stream_next(struct key_stream *stream)
{
    if (stream->left == 0)
        generate(stream);
    return stream->results[--stream->left];
}

void key_window_init(struct key_window *window, uint32_t seed, size_t width, struct heap *heap)
{
    *window = (struct key_window){.heap = heap, .width = width};
    key_stream_init(&window->stream, seed);
}

void key_window_release(struct key_window *window)
{
    ARRAY_RELEASE(&window->unseen);
}

bool key_window_take(struct key_window *window, uint32_t key)
{
    for (size_t i = 0; i < window->unseen.count; i++) {
        uint32_t *unseen = &window->unseen.items[i];
        if (*unseen != key)
            continue;
        memmove(unseen, unseen + 1, (--window->unseen.count - i) * sizeof *unseen);
        if (window->unseen.count == 0 && window->unseen.capacity > KEPT_KEYS)
            key_window_release(window);
        return true;
    }
    while (window->unseen.count < window->width) {
        uint32_t drawn = key_stream_next(&window->stream);
        if (drawn == key)
            return true;
        ARRAY_PUSH(window->heap, &window->unseen, drawn);
    }
    return false;
}
