/*
 * What every record's decoder uses. A failure is sticky, so a decoder follows its layout to the end
 * and is checked once. Layouts are written with these words:
 *
 *     cu       a count of 1, 2 or 4 bytes          list<T>    u32 count, then the items
 *     pid      an id of 2 or 4 bytes, less a base  clist<T>   cu count, then the items
 *     str16    u16 length, bytes, padding to 4     frame      vec origin, then f32 w, x, y, z
 */
#pragma once

#include "dat/record.h"

/* One reading of the hooks whose length is in doubt. All zero is ACE's. */
struct hook_sizes {
    bool blocking_is_bare; /* as DatReaderWriter has it */
    bool skips_unknown;
    size_t unknown_bytes; /* one length, so it serves for one type */
};

struct decoder {
    struct reader reader;
    struct arena *arena;
    const char *refusal; /* NULL if the bytes merely ran out */
    size_t mends, first_mend_offset;
    const char *first_mend;
    struct hook_sizes hook_sizes;
    bool met_doubtful_hook;
    uint32_t unknown_hook; /* its type; 0 until one is met */
};

/* Bytes of the commonest items. */
enum {
    U16_BYTES = 2,
    U32_BYTES = 4,
    VEC_BYTES = 12,
    SPHERE_BYTES = 16,
    FRAME_BYTES = 28,
    HOOK_BYTES = 8,
};

/* A fault that costs the whole record. */
void decoder_refuse(struct decoder *decoder, const char *problem);

/* A fault that costs one piece of it, which the caller leaves out. */
void decoder_mend(struct decoder *decoder, const char *problem);

static inline uint8_t decode_u8(struct decoder *decoder)
{
    return reader_u8(&decoder->reader);
}

static inline uint16_t decode_u16(struct decoder *decoder)
{
    return reader_u16(&decoder->reader);
}

static inline uint32_t decode_u32(struct decoder *decoder)
{
    return reader_u32(&decoder->reader);
}

static inline int32_t decode_i32(struct decoder *decoder)
{
    return reader_i32(&decoder->reader);
}

static inline void decoder_skip(struct decoder *decoder, size_t count, size_t size)
{
    reader_bytes(&decoder->reader, count * size);
}

/* Skips padding, which may be left off at the end of a record. */
void decoder_align(struct decoder *decoder);

/* The count, or 0 and failure if it is over 65,536, or so many items of that size cannot follow. */
uint32_t decoder_bound(struct decoder *decoder, uint32_t count, size_t least_size);

/* The same over 4,096, for a list whose length multiplies the work of its users. */
uint32_t decoder_bound_short(struct decoder *decoder, uint32_t count);

uint32_t decode_cu(struct decoder *decoder);
uint32_t decode_pid(struct decoder *decoder, uint32_t base);

/* These mend what is not finite into 0. */
float decode_float(struct decoder *decoder);
double decode_double(struct decoder *decoder);

/* These also mend what is too large to compute with. */
float decode_metres(struct decoder *decoder);
vec3 decode_vec(struct decoder *decoder);
struct frame decode_frame(struct decoder *decoder);
struct sphere decode_sphere(struct decoder *decoder);

/* For a field that files leave uninitialised, or that only affects looks: nonsense is no fault. */
float decode_loose_float(struct decoder *decoder);
vec3 decode_loose_vec(struct decoder *decoder);

const char *decode_text(struct decoder *decoder, uint32_t length);
const char *decode_str16(struct decoder *decoder);
struct dat_id_list decode_ids(struct decoder *decoder, uint32_t count);

struct dat_hook decode_hook(struct decoder *decoder);
struct dat_pose decode_pose(struct decoder *decoder, uint32_t part_count);

/* Sets `items` to `count` results of `decode_item`. A count that cannot be right is zeroed. */
#define DECODE_ITEMS(decoder, items, count, least_size, decode_item)                               \
    do {                                                                                           \
        (count) = (__typeof__(count))decoder_bound(decoder, count, least_size);                    \
        __typeof__(decode_item(decoder)) *list_ =                                                  \
            arena_allocate((decoder)->arena, count, sizeof *list_);                                \
        for (uint32_t i_ = 0; i_ < (count); i_++)                                                  \
            list_[i_] = decode_item(decoder);                                                      \
        (items) = list_;                                                                           \
    } while (0)

#define DECODE_LIST(decoder, items, count, least_size, decode_item)                                \
    do {                                                                                           \
        (count) = decode_u32(decoder);                                                             \
        DECODE_ITEMS(decoder, items, count, least_size, decode_item);                              \
    } while (0)

#define DECODE_SHORT_LIST(decoder, items, count, least_size, decode_item)                          \
    do {                                                                                           \
        (count) = decoder_bound_short(decoder, decode_u32(decoder));                               \
        DECODE_ITEMS(decoder, items, count, least_size, decode_item);                              \
    } while (0)

#define DECODE_CLIST(decoder, items, count, least_size, decode_item)                               \
    do {                                                                                           \
        (count) = decode_cu(decoder);                                                              \
        DECODE_ITEMS(decoder, items, count, least_size, decode_item);                              \
    } while (0)

/* Each fills a zeroed record from the bytes that follow its id. */
#define DAT_KIND(constant, type, ...)                                                              \
    void decode_##type##_record(struct decoder *decoder, struct dat_##type *);
#include "dat/kinds.def"
#undef DAT_KIND
