/* DAT files made by hand, for the records and the damage that the generated world does not have. */
#pragma once

#include "base/array.h"
#include "base/writer.h"
#include "dat/animation.h"
#include "dat/files.h"

/*
 * Appends one value for each letter; spaces are for the reader.
 *     b, h, u   an int as 1, 2 or 4 bytes       f, d   a double as 4 or 8 bytes
 *     v         three doubles as a vector       F      the same, as a frame that is not turned
 *     s         a string as a str16             a      padding; takes no value
 *     0         a zero word; takes no value
 */
void pack(struct writer *out, const char *layout, ...);

/* A hook that plays both ways, with this in every word of its payload. */
void pack_hook(struct writer *out, enum hook_type type, uint32_t word);

struct dat_draft {
    uint32_t id;
    bool compressed;
    struct writer bytes;
};

enum {
    DAT_BUILDER_BLOCK_BYTES = 256,
    DAT_BUILDER_ROOT_FIELD = 0x160,
};

/* All zero is an empty file. */
struct dat_builder {
    ARRAY(struct dat_draft *) drafts;
    uint32_t unused_child; /* what fills the slots without a child */
    struct writer image;
};

/* An empty record to write into. */
struct dat_draft *dat_builder_add(struct dat_builder *builder, uint32_t id);

/* The same, opened with its id and then packed. */
#define dat_builder_pack(builder, id, layout, ...)                                                 \
    pack(&dat_builder_add(builder, id)->bytes, "u" layout, id, __VA_ARGS__)

/* Fills `image`. Nodes hold three entries at most, so that a few records make a deep tree. */
void dat_builder_finish(struct dat_builder *builder, uint32_t data_set);
void dat_builder_release(struct dat_builder *builder);

/* Three files. */
struct dat_set {
    struct dat_builder builders[DAT_REQUIRED_FILES];
    struct dat_builder *portal, *cell;
    struct dat_files files;
};

/* With iterations 10, 20 and 30, and a Region in which height index i is 2i metres. Terrain type 0
 * is green, and its scene selector 1 picks Scene 0x12000001. */
void dat_set_init(struct dat_set *set);

/* Opens `files` on what has been added. */
void dat_set_open(struct dat_set *set);
void dat_set_release(struct dat_set *set);

/* A GfxObj without physics: an upright square of side 2 round the origin, facing -y. */
void dat_set_add_square(struct dat_set *set, uint32_t id, uint32_t surface, uint32_t degrade_info);

/* Level terrain with the same word at every vertex. */
void dat_set_add_plain(struct dat_set *set, uint16_t landblock, uint16_t word, uint8_t height_index,
                       bool has_info);
