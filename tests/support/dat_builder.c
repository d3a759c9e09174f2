#include "support/dat_builder.h"

#include <stdlib.h>
#include <zlib.h>

#include "dat/record.h"
#include "support/test.h"

enum {
    HEADER_BYTES = 2 * DAT_BUILDER_BLOCK_BYTES,
    PAYLOAD_BYTES = DAT_BUILDER_BLOCK_BYTES - 4,
    NODE_ENTRIES = 3,
    NODE_CHILD_SLOTS = 62,
    NODE_BYTES = 1716,
};

void pack(struct writer *out, const char *layout, ...)
{
    va_list values;
    va_start(values, layout);
    for (const char *letter = layout; *letter; letter++) {
        int float_count = *letter == 'f' ? 1 : *letter == 'v' || *letter == 'F' ? 3 : 0;
        for (int i = 0; i < float_count; i++)
            writer_f32(out, (float)va_arg(values, double));
        if (*letter == 'F')
            pack(out, "f000", 1.0);
        else if (*letter == 'b')
            writer_u8(out, (uint8_t)va_arg(values, unsigned));
        else if (*letter == 'h')
            writer_u16(out, (uint16_t)va_arg(values, unsigned));
        else if (*letter == 'u')
            writer_u32(out, va_arg(values, unsigned));
        else if (*letter == 'd')
            writer_f64(out, va_arg(values, double));
        else if (*letter == 's')
            writer_padded_text(out, va_arg(values, const char *));
        else if (*letter == 'a')
            writer_align(out);
        else if (*letter == '0')
            writer_u32(out, 0);
    }
    va_end(values);
}

void pack_hook(struct writer *out, enum hook_type type, uint32_t word)
{
    static const int words[] = {0, 1, 1, 7, 0, 1, 1, 4, 3, 4, 3, 4, 2, 10,
                                1, 1, 1, 0, 1, 2, 3, 4, 3, 2, 3, 1, 10};
    pack(out, "u0", type);
    for (int i = 0; i < words[type]; i++)
        writer_u32(out, word);
}

struct dat_draft *dat_builder_add(struct dat_builder *builder, uint32_t id)
{
    struct dat_draft *draft = HEAP_NEW(NULL, struct dat_draft);
    *draft = (struct dat_draft){.id = id, .bytes = writer_growing(NULL)};
    ARRAY_PUSH(NULL, &builder->drafts, draft);
    return draft;
}

static uint32_t write_chain(struct writer *image, const struct writer *bytes)
{
    uint32_t first = (uint32_t)image->size;
    for (size_t done = 0; done < bytes->size; done += PAYLOAD_BYTES) {
        size_t piece = MIN(bytes->size - done, PAYLOAD_BYTES);
        bool last = done + piece == bytes->size;
        writer_u32(image, last ? 0 : (uint32_t)image->size + DAT_BUILDER_BLOCK_BYTES);
        writer_bytes(image, bytes->data + done, piece);
        writer_zeros(image, PAYLOAD_BYTES - piece);
    }
    return first;
}

static void deflate_draft(struct dat_draft *draft)
{
    uLongf size = compressBound(draft->bytes.size);
    uint8_t *packed = heap_allocate(NULL, size, 1);
    assert_int_equal(compress(packed, &size, draft->bytes.data, draft->bytes.size), Z_OK);
    uint32_t plain_size = (uint32_t)draft->bytes.size;
    draft->bytes.size = 0;
    writer_u32(&draft->bytes, plain_size);
    writer_bytes(&draft->bytes, packed, size);
    heap_free(packed);
}

static void write_entry(struct dat_builder *builder, struct dat_draft *draft, struct writer *node)
{
    if (draft->compressed)
        deflate_draft(draft);
    uint32_t block = write_chain(&builder->image, &draft->bytes);
    pack(node, "hh uuu 0 u", draft->compressed, 2, draft->id, block, (uint32_t)draft->bytes.size,
         1);
}

static uint32_t write_node(struct dat_builder *builder, struct dat_draft **drafts, size_t count)
{
    bool leaf = count <= NODE_ENTRIES;
    size_t middle = count / 2;
    uint32_t left = leaf ? builder->unused_child : write_node(builder, drafts, middle);
    uint32_t right =
        leaf ? builder->unused_child : write_node(builder, drafts + middle + 1, count - middle - 1);

    struct writer node = writer_growing(NULL);
    pack(&node, "uu", left, right);
    for (int i = 2; i < NODE_CHILD_SLOTS; i++)
        writer_u32(&node, builder->unused_child);
    writer_u32(&node, leaf ? (uint32_t)count : 1);
    for (size_t i = 0; i < count; i++)
        if (leaf || i == middle)
            write_entry(builder, drafts[i], &node);
    writer_zeros(&node, NODE_BYTES - node.size);
    uint32_t offset = write_chain(&builder->image, &node);
    writer_release(&node);
    return offset;
}

static int compare_drafts(const void *a, const void *b)
{
    uint32_t left = (*(struct dat_draft *const *)a)->id,
             right = (*(struct dat_draft *const *)b)->id;
    return (left > right) - (left < right);
}

void dat_builder_finish(struct dat_builder *builder, uint32_t data_set)
{
    builder->image = writer_growing(NULL);
    writer_zeros(&builder->image, 0x140);
    pack(&builder->image, "uu0u", 0x5442, DAT_BUILDER_BLOCK_BYTES, data_set);
    writer_zeros(&builder->image, HEADER_BYTES - builder->image.size);
    if (builder->drafts.count == 0)
        return;
    qsort(builder->drafts.items, builder->drafts.count, sizeof(void *), compare_drafts);
    uint32_t root = write_node(builder, builder->drafts.items, builder->drafts.count);
    writer_patch_u32(&builder->image, DAT_BUILDER_ROOT_FIELD, root);
}

void dat_builder_release(struct dat_builder *builder)
{
    for (size_t i = 0; i < builder->drafts.count; i++) {
        writer_release(&builder->drafts.items[i]->bytes);
        heap_free(builder->drafts.items[i]);
    }
    ARRAY_RELEASE(&builder->drafts);
    writer_release(&builder->image);
}

void dat_set_init(struct dat_set *set)
{
    *set = (struct dat_set){.portal = &set->builders[DAT_PORTAL], .cell = &set->builders[DAT_CELL]};
    for (int file = 0; file < DAT_REQUIRED_FILES; file++) {
        int total = 10 * (file + 1);
        pack(&dat_builder_add(&set->builders[file], DAT_ITERATION_ID)->bytes, "uuu", total, -total,
             1);
    }
    struct writer *region = &dat_builder_add(set->portal, DAT_REGION_ID)->bytes;
    pack(region, "u 00 s 00000000", DAT_REGION_ID, "Test");
    for (int i = 0; i < DAT_HEIGHT_COUNT; i++)
        writer_f32(region, 2.0f * (float)i);
    pack(region, "00000 s 000 u", "era", 0x2);
    pack(region, "u 00 0uu", 2, 1, 0x12000001);
    pack(region, "u su uuu 00 000 0", 1, "grass", 0xFF00FF00, 2, 0, 1);
}

void dat_set_open(struct dat_set *set)
{
    struct dat_image images[DAT_REQUIRED_FILES];
    for (int file = 0; file < DAT_REQUIRED_FILES; file++) {
        dat_builder_finish(&set->builders[file], (uint32_t)file + 1);
        const struct writer *image = &set->builders[file].image;
        images[file] = (struct dat_image){image->data, image->size};
    }
    struct error error;
    if (!dat_files_open_memory(&set->files, images, &error))
        fail_msg("%s", error.message);
}

void dat_set_release(struct dat_set *set)
{
    dat_files_close(&set->files);
    for (int file = 0; file < DAT_REQUIRED_FILES; file++)
        dat_builder_release(&set->builders[file]);
}

#define BSP_LEAF 0x4C454146

void dat_set_add_square(struct dat_set *set, uint32_t id, uint32_t surface, uint32_t degrade_info)
{
    struct writer *out = &dat_builder_add(set->portal, id)->bytes;
    pack(out, "uu bu uu", id, degrade_info ? 10 : 2, 1, surface, 1, 4);
    for (int i = 0; i < 4; i++) {
        double u = i == 1 || i == 2, v = i < 2;
        pack(out, "hh v v ff", i, 1, 2 * u - 1, 0.0, 1 - 2 * v, 0.0, -1.0, 0.0, u, v);
    }
    pack(out, "000 b hbb0hh hhhh 0 u0", 1, 0, 4, 0, 0, -1, 0, 1, 2, 3, BSP_LEAF);
    if (degrade_info)
        writer_u32(out, degrade_info);
}

void dat_set_add_plain(struct dat_set *set, uint16_t landblock, uint16_t word, uint8_t height_index,
                       bool has_info)
{
    struct writer *out = &dat_builder_add(set->cell, dat_terrain_id(landblock))->bytes;
    pack(out, "uu", dat_terrain_id(landblock), has_info);
    for (int i = 0; i < DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE; i++)
        writer_u16(out, word);
    for (int i = 0; i < DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE; i++)
        writer_u8(out, height_index);
    writer_align(out);
}
