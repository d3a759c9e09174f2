#include "assets/audit.h"

#include <stdlib.h>

#include "assets/cache_local.h"
#include "assets/effects.h"
#include "assets/mesh.h"
#include "assets/motion.h"
#include "base/id_map.h"

struct auditor {
    struct audit *audit;
    struct dat_files files; /* under their bare names */
    enum dat_file file;     /* being walked */
    struct assets *assets;  /* NULL without a Region */
    struct arena arena;
    ARRAY(struct dat_report *) reports; /* one for each record with a fault */
    struct id_map reports_by_record;
};

/* A record may be met often, and be mended by its decoder before its preparer refuses it. */
static void note(void *context, const struct dat_report *report)
{
    struct auditor *auditor = context;
    uint64_t key = ((uint64_t)report->file * DAT_KIND_COUNT + report->kind) << 32 | report->id;
    struct dat_report *known = id_map_find(&auditor->reports_by_record, key);
    if (!known) {
        known = arena_copy(&auditor->arena, report, 1, sizeof *report);
        id_map_put(&auditor->reports_by_record, key, known);
        ARRAY_PUSH(NULL, &auditor->reports, known);
    } else if (report->lost && !known->lost) {
        *known = *report;
    }
}

/*
 * Preparation meets what decoding cannot: a record that another names and the files lack, or pixels
 * that cannot be unpacked. NULL for a kind that is prepared with another, or is used as decoded.
 */
static const void *prepare(struct assets *assets, enum dat_kind kind, uint32_t id,
                           const void *record)
{
    switch (kind) {
    case DAT_GFXOBJ:
        return mesh_levels_acquire(assets, id);
    case DAT_SETUP:
        return model_acquire(assets, id);
    case DAT_ANIMATION:
        return animation_acquire(assets, id);
    case DAT_MOTION_TABLE:
        return motion_table_acquire(assets, id);
    case DAT_SURFACE_TEXTURE:
        return picture_acquire(assets, id);
    case DAT_SURFACE:
        return material_acquire(assets, id);
    case DAT_SCRIPT:
        return script_acquire(assets, id);
    case DAT_TERRAIN:
        return ((const struct dat_terrain *)record)->has_info
                   ? landblock_meshes_acquire(assets, cell_landblock(id))
                   : NULL;
    default:
        return NULL;
    }
}

static void audit_entry(void *context, const struct dat_entry *entry)
{
    struct auditor *auditor = context;
    struct audit_file *file = &auditor->audit->files[auditor->file];
    file->records++;
    if (dat_kind_of(auditor->file, entry->id) == DAT_KIND_COUNT || entry->stored_size == 0)
        return;
    file->read++;
    struct arena arena = {0};
    struct dat_report report;
    const void *record = dat_read_entry(&auditor->files, auditor->file, entry, &arena, &report);
    if (report.fault.problem)
        note(auditor, &report);
    if (record && auditor->assets && auditor->file != DAT_HIGHRES)
        asset_release(prepare(auditor->assets, report.kind, entry->id, record));
    arena_release(&arena);
}

static bool alike(const struct dat_report *a, const struct dat_report *b)
{
    return a->file == b->file && a->kind == b->kind && a->lost == b->lost &&
           strcmp(a->fault.problem, b->fault.problem) == 0;
}

static void add_to_group(struct audit *audit, const struct dat_report *report)
{
    ++*(report->lost ? &audit->lost : &audit->used_in_part);
    size_t i = 0;
    while (i < audit->groups.count && !alike(&audit->groups.items[i].examples[0], report))
        i++;
    if (i == audit->groups.count)
        ARRAY_PUSH(NULL, &audit->groups, (struct audit_group){0});
    struct audit_group *group = &audit->groups.items[i];
    if (group->count < AUDIT_EXAMPLES)
        group->examples[group->count] = *report;
    group->count++;
}

static int compare_groups(const void *a, const void *b)
{
    const struct audit_group *left = a, *right = b;
    if (left->examples[0].lost != right->examples[0].lost)
        return left->examples[0].lost ? -1 : 1;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return (left->examples[0].id > right->examples[0].id) -
           (left->examples[0].id < right->examples[0].id);
}

void audit_init(struct audit *audit, const struct dat_files *files)
{
    *audit = (struct audit){0};
    struct auditor auditor = {audit, .files = *files};
    for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++) {
        auditor.files.containers[file].name = (char *)dat_file_name(file);
        dat_container_read_ahead(&files->containers[file]);
    }
    struct ledger ledger = {0};
    struct error error;
    auditor.assets = assets_create(&auditor.files, &ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    if (auditor.assets)
        assets_listen(auditor.assets, note, &auditor);

    for (auditor.file = 0; auditor.file < DAT_FILE_COUNT; auditor.file++)
        dat_container_walk(&auditor.files.containers[auditor.file], audit_entry, &auditor,
                           &audit->files[auditor.file].interrupted);
    assets_destroy(auditor.assets);

    for (size_t i = 0; i < auditor.reports.count; i++)
        add_to_group(audit, auditor.reports.items[i]);
    id_map_release(&auditor.reports_by_record);
    ARRAY_RELEASE(&auditor.reports);
    arena_release(&auditor.arena);
    if (audit->groups.count > 1)
        qsort(audit->groups.items, audit->groups.count, sizeof *audit->groups.items,
              compare_groups);
}

void audit_release(struct audit *audit)
{
    ARRAY_RELEASE(&audit->groups);
}
