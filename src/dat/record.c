#include "dat/record.h"

#include "dat/decoder_local.h"

enum {
    MAX_DECODED_BYTES = 16 << 20, /* of any record but a Texture, whose bytes are only copied */
    MAX_UNKNOWN_HOOK_BYTES = 64,
};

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

static const void *decode_record(struct decoder *decoder, enum dat_kind kind)
{
    if (kind != DAT_TEXTURE && decoder->reader.size > MAX_DECODED_BYTES)
        decoder_refuse(decoder, "it is over the limit of 16 MiB");
    /* A modder's copy of a record may keep the id of the original. */
    if (kind != DAT_SURFACE && !kind_has_id(&kinds[kind], decode_u32(decoder)))
        decoder_refuse(decoder, "it does not open with an id of its kind");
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

/* Every retail record ends where its layout does, but for padding. */
static bool ended_exactly(const struct decoder *decoder)
{
    return !decoder->reader.failed && reader_remaining(&decoder->reader) < U32_BYTES;
}

static bool hooks_fit(enum dat_kind kind, struct reader bytes, struct hook_sizes sizes)
{
    struct arena scratch = {0};
    struct decoder trial = {.reader = bytes, .arena = &scratch, .hook_sizes = sizes};
    decode_record(&trial, kind);
    arena_release(&scratch);
    return ended_exactly(&trial);
}

/* A hook does not give its length. Where that is in doubt, it is the least that fits the record. */
static bool measure_hooks(enum dat_kind kind, struct reader bytes, struct hook_sizes *sizes)
{
    *sizes = (struct hook_sizes){.blocking_is_bare = true};
    if (hooks_fit(kind, bytes, *sizes))
        return true;
    *sizes = (struct hook_sizes){.skips_unknown = true};
    for (; sizes->unknown_bytes <= MAX_UNKNOWN_HOOK_BYTES; sizes->unknown_bytes += U32_BYTES)
        if (hooks_fit(kind, bytes, *sizes))
            return true;
    return false;
}

const void *dat_decode(enum dat_kind kind, struct reader bytes, struct arena *arena,
                       struct dat_fault *fault)
{
    struct decoder decoder = {.reader = bytes, .arena = arena};
    const void *record = decode_record(&decoder, kind);
    struct hook_sizes sizes;
    if (decoder.met_doubtful_hook && !ended_exactly(&decoder) &&
        measure_hooks(kind, bytes, &sizes)) {
        decoder = (struct decoder){.reader = bytes, .arena = arena, .hook_sizes = sizes};
        record = decode_record(&decoder, kind);
    }
    if (record && !ended_exactly(&decoder))
        decoder_mend(&decoder, "bytes are left over after its last field");

    *fault = (struct dat_fault){0};
    if (!record)
        dat_fault_set(fault, decoder.refusal ? decoder.refusal : "it ends too soon",
                      "at byte %zu of %zu", decoder.reader.offset, bytes.size);
    else if (decoder.mends > 0)
        dat_fault_set(fault, decoder.first_mend, "at byte %zu of %zu", decoder.first_mend_offset,
                      bytes.size);
    return record;
}

struct dat_report dat_report_on(enum dat_kind kind, uint32_t id)
{
    return (struct dat_report){.file = kinds[kind].file, .kind = kind, .id = id};
}

void dat_report_explain(const struct dat_report *report, const struct dat_files *files,
                        struct error *error)
{
    const struct dat_fault *fault = &report->fault;
    bool detailed = fault->detail[0] != '\0';
    error_set(error, EXIT_BAD_INPUT, "%s: %s 0x%08X %s: %s%s%s%s; %s",
              files->containers[report->file].name, kinds[report->kind].name, report->id,
              report->lost ? "cannot be used" : "is used in part", fault->problem,
              detailed ? " (" : "", fault->detail, detailed ? ")" : "",
              report->misnamed ? "the world names it, so the world and these DAT files do not "
                                 "match; use the DAT files that the server's world was made for"
                               : "copy the file from the server again");
}

const void *dat_read_entry(const struct dat_files *files, enum dat_file file,
                           const struct dat_entry *entry, struct arena *arena,
                           struct dat_report *report)
{
    *report = (struct dat_report){file, dat_kind_of(file, entry->id), .id = entry->id};
    struct arena scratch = {0};
    struct reader bytes;
    const void *record = NULL;
    if (dat_container_read(&files->containers[file], entry, &scratch, &bytes, &report->fault))
        record = dat_decode(report->kind, bytes, arena, &report->fault);
    arena_release(&scratch);
    report->lost = !record;
    return record;
}

/* The retail cell file has empty entries, which stand for no record. */
static enum dat_search find_entry(const struct dat_container *container, uint32_t id,
                                  struct dat_entry *entry, struct dat_fault *fault)
{
    enum dat_search search = dat_container_find(container, id, entry, fault);
    return search == DAT_FOUND && entry->stored_size == 0 ? DAT_ABSENT : search;
}

const void *dat_read(const struct dat_files *files, enum dat_kind kind, uint32_t id,
                     struct arena *arena, struct dat_report *report)
{
    *report = dat_report_on(kind, id);
    report->lost = true;
    if (!kind_has_id(&kinds[kind], id)) {
        report->fault.problem = "its id is not of that kind";
        report->misnamed = true;
        return NULL;
    }
    struct dat_entry entry;
    enum dat_file file = report->file;
    enum dat_search search = find_entry(&files->containers[file], id, &entry, &report->fault);
    if (search == DAT_ABSENT && kind == DAT_TEXTURE) {
        file = DAT_HIGHRES;
        search = find_entry(&files->containers[file], id, &entry, &report->fault);
    }
    if (search == DAT_FOUND)
        return dat_read_entry(files, file, &entry, arena, report);
    report->misnamed = search == DAT_ABSENT;
    if (search == DAT_ABSENT)
        report->fault.problem = "it is absent";
    else
        report->file = file;
    return NULL;
}

const void *dat_load(const struct dat_files *files, enum dat_kind kind, uint32_t id,
                     struct arena *arena, struct error *error)
{
    struct dat_report report;
    const void *record = dat_read(files, kind, id, arena, &report);
    report.misnamed = false; /* every sound file has what is loaded by a fixed id */
    if (!record)
        dat_report_explain(&report, files, error);
    return record;
}
