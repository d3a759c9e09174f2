#include "support/dat_copy.h"

#include "dat/files.h"
#include "support/test.h"

struct copier {
    struct container *copy;
    const struct dat_container *source;
    dat_editor *edit;
    void *context;
    struct writer record;
};

static void copy_entry(void *context, const struct dat_entry *entry)
{
    struct copier *copier = context;
    struct arena arena = {0};
    struct dat_fault fault;
    struct reader bytes;
    if (entry->id == DAT_ITERATION_ID)
        return;
    assert_true(dat_container_read(copier->source, entry, &arena, &bytes, &fault));
    copier->record.size = 0;
    writer_bytes(&copier->record, bytes.data, bytes.size);
    arena_release(&arena);
    copier->edit(copier->context, entry->id, &copier->record);
    if (copier->record.size > 0)
        container_add(copier->copy, entry->id, copier->record.data, copier->record.size);
}

void dat_copy_records(struct container *copy, const struct dat_container *source, dat_editor *edit,
                      void *context)
{
    struct copier copier = {copy, source, edit, context, writer_growing(NULL)};
    struct error error;
    assert_true(dat_container_walk(source, copy_entry, &copier, &error));
    writer_release(&copier.record);
}

struct writer dat_copy(const struct dat_container *source, dat_editor *edit, void *context)
{
    struct container_format format = {source->block_size, source->data_set,
                                      .expected_bytes = source->size};
    struct container copy;
    container_init(&copy, &format, DAT_GENERATED_MARK);
    dat_copy_records(&copy, source, edit, context);
    return container_finish(&copy, 1);
}
