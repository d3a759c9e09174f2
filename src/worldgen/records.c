/* The three files, the ids of their records, and the field types that all encoders share. */
#include <string.h>

#include "worldgen/builder_local.h"

/* Above the few ids to which ACE gives a meaning of its own. */
enum {
    FIRST_RECORD_NUMBER = 0x2000
};

static const struct container_format formats[DAT_REQUIRED_FILES] = {
    [DAT_PORTAL] = {1024, 1, 0, 110, 6 << 20},
    [DAT_CELL] = {256, 2, 1, 22, 19 << 20},
    [DAT_LANGUAGE] = {1024, 3, 1, 110, 4 << 10},
};

void builder_init(struct builder *builder, const char *mark)
{
    *builder =
        (struct builder){.world = HEAP_NEW(NULL, struct world), .record = writer_growing(NULL)};
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++)
        container_init(&builder->files[file], &formats[file], mark);
}

void builder_finish(struct builder *builder, uint32_t iteration)
{
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++) {
        struct writer image = container_finish(&builder->files[file], iteration);
        builder->world->images[file] =
            (struct world_image){dat_file_name(file), image.data, image.size};
    }
    writer_release(&builder->record);
}

uint32_t record_reserve(struct builder *builder, enum record_kind kind)
{
    uint32_t id = builder->assigned[kind];
    builder->assigned[kind] = 0;
    if (id)
        return id;
    do
        id = (uint32_t)kind << 24 | (FIRST_RECORD_NUMBER + builder->records_made[kind]++);
    while (builder->taken && id_map_find(builder->taken, id));
    return id;
}

void record_assign(struct builder *builder, uint32_t id)
{
    builder->assigned[id >> 24] = id;
}

struct writer *record_begin_at(struct builder *builder, enum dat_file file, uint32_t id)
{
    builder->record.size = 0;
    builder->record_id = id;
    builder->record_file = file;
    if (file != DAT_PORTAL || id >> 24 != RECORD_SURFACE) /* the one kind without its id */
        writer_u32(&builder->record, id);
    return &builder->record;
}

struct writer *record_begin(struct builder *builder, enum record_kind kind)
{
    return record_begin_at(builder, DAT_PORTAL, record_reserve(builder, kind));
}

uint32_t record_end(struct builder *builder)
{
    container_add(&builder->files[builder->record_file], builder->record_id, builder->record.data,
                  builder->record.size);
    return builder->record_id;
}

void record_put_count(struct writer *out, size_t count)
{
    if (count >= 0x80)
        writer_u8(out, (uint8_t)(0x80 | count >> 8));
    writer_u8(out, (uint8_t)count);
}

void record_put_short_text(struct writer *out, const char *text)
{
    record_put_count(out, strlen(text));
    writer_bytes(out, text, strlen(text));
}

void record_put_scrambled_text(struct writer *out, const char *text)
{
    writer_u16(out, (uint16_t)strlen(text));
    for (; *text; text++)
        writer_u8(out, (uint8_t)(*text << 4 | *text >> 4));
    writer_align(out);
}

void record_put_vector(struct writer *out, vec3 vector)
{
    writer_f32(out, vector.x);
    writer_f32(out, vector.y);
    writer_f32(out, vector.z);
}

void record_put_frame(struct writer *out, const struct frame *frame)
{
    record_put_vector(out, frame->origin);
    writer_f32(out, frame->rotation.w);
    record_put_vector(out, (vec3){frame->rotation.x, frame->rotation.y, frame->rotation.z});
}

void record_put_sphere(struct writer *out, struct sphere sphere)
{
    record_put_vector(out, sphere.centre);
    writer_f32(out, sphere.radius);
}
