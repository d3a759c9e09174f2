#include "dat/record.h"

#include "dat/decoder_local.h"

static const struct kind {
    const char *name;
    enum dat_file file;
    uint32_t mask, first, last;
} kinds[DAT_KIND_COUNT] = {
#define DAT_KIND(constant, type, name, file, ...) {name, DAT_##file, __VA_ARGS__},
#include "dat/kinds.def"
#undef DAT_KIND
};

static bool kind_has_id(const struct kind *kind, uint32_t id)
{
    return id != DAT_ITERATION_ID && (id & kind->mask) >= kind->first &&
           (id & kind->mask) <= kind->last;
}

enum dat_kind dat_kind_of(enum dat_file file, uint32_t id)
{
    enum dat_file home = file == DAT_HIGHRES ? DAT_PORTAL : file;
    enum dat_kind kind = 0;
    while (kind < DAT_KIND_COUNT && !(kinds[kind].file == home && kind_has_id(&kinds[kind], id)))
        kind++;
    return kind;
}

const char *dat_kind_name(enum dat_kind kind)
{
    return kinds[kind].name;
}

static const void *decode_record(struct decoder *decoder, enum dat_kind kind, uint32_t id)
{
    if (kind != DAT_SURFACE && decode_u32(decoder) != id)
        decoder_refuse(decoder, "it opens with another record's id");
    void *record = NULL;
    switch (kind) {
#define DAT_KIND(constant, type, ...)                                                              \
    case DAT_##constant:                                                                           \
        record = ARENA_NEW(decoder->arena, struct dat_##type, 1);                                  \
        decode_##type##_record(decoder, record);                                                   \
        break;
#include "dat/kinds.def"
#undef DAT_KIND
    case DAT_KIND_COUNT:
        break;
    }
    return decoder->reader.failed ? NULL : record;
}

const void *dat_decode(enum dat_kind kind, uint32_t id, struct reader bytes, struct arena *arena,
                       struct error *error)
{
    struct decoder decoder = {.reader = bytes, .arena = arena};
    const void *record = decode_record(&decoder, kind, id);

    /* Writers disagree on whether this hook has a payload. Only one reading fits a given record. */
    if (!record && decoder.met_blocking_hook) {
        struct decoder again = {.reader = bytes, .arena = arena, .blocking_hooks_are_bare = true};
        record = decode_record(&again, kind, id);
    }
    if (!record)
        error_set(error, EXIT_BAD_INPUT, "%s 0x%08X, at byte %zu of %zu: %s", kinds[kind].name, id,
                  decoder.reader.offset, bytes.size,
                  decoder.problem ? decoder.problem : "it ends too soon");
    return record;
}

static const struct dat_container *find_record(const struct dat_files *files, enum dat_kind kind,
                                               uint32_t id, struct dat_entry *entry,
                                               struct error *error)
{
    const struct dat_container *home = &files->containers[kinds[kind].file];
    const struct dat_container *container = home;
    enum dat_search search = dat_container_find(container, id, entry, error);
    if (search == DAT_ABSENT && kind == DAT_TEXTURE) {
        container = &files->containers[DAT_HIGHRES];
        search = dat_container_find(container, id, entry, error);
    }
    if (search == DAT_ABSENT)
        error_set(error, EXIT_BAD_INPUT, "%s has no %s 0x%08X; use the server's own DAT files",
                  home->name, kinds[kind].name, id);
    return search == DAT_FOUND ? container : NULL;
}

const void *dat_load(const struct dat_files *files, enum dat_kind kind, uint32_t id,
                     struct arena *arena, struct error *error)
{
    if (!kind_has_id(&kinds[kind], id)) {
        error_set(error, EXIT_BAD_INPUT, "0x%08X was asked for as a %s, which it cannot be", id,
                  kinds[kind].name);
        return NULL;
    }
    struct dat_entry entry;
    const struct dat_container *container = find_record(files, kind, id, &entry, error);
    if (!container)
        return NULL;

    struct arena scratch = {0};
    struct reader bytes;
    const void *record = NULL;
    if (dat_container_read(container, &entry, &scratch, &bytes, error)) {
        record = dat_decode(kind, id, bytes, arena, error);
        if (!record)
            error_add_context(error, "%s has a record that is damaged or of an unknown form",
                              container->name);
    }
    arena_release(&scratch);
    return record;
}
