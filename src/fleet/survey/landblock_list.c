#include "fleet/survey/landblock_list.h"

#include <inttypes.h>

#include "scenario/gazetteer.h"

enum {
    TERRAIN_RECORD = 0xFFFF, /* the low half of its id */
    INFO_RECORD = 0xFFFE,
    LANDBLOCK_IDS = UINT16_MAX + 1,
};

static void add_if_info(void *context, const struct dat_entry *entry)
{
    struct gazetteer *content = context;
    uint16_t landblock = cell_landblock(entry->id);
    if ((entry->id & UINT16_MAX) == INFO_RECORD &&
        MAX(landblock_x(landblock), landblock_y(landblock)) < MAP_LANDBLOCKS)
        ARRAY_PUSH(NULL, &content->entries,
                   (struct gazetteer_entry){.landblock = landblock, .instances = NAN});
}

struct choice {
    const struct gazetteer_entry *content; /* or NULL */
    bool chosen;
};

static bool choose_area(struct choice *choices, const struct survey_area *area,
                        const struct dat_files *files, struct error *error)
{
    bool found = false;
    for (int x = area->west; x <= area->east; x++) {
        for (int y = area->south; y <= area->north; y++) {
            struct choice *choice = &choices[x << 8 | y];
            choice->chosen |= choice->content || !area->is_region;
            found |= choice->content != NULL;
        }
    }
    if (found)
        return true;
    if (area->is_region)
        return error_input(error,
                           "survey.landblocks: no landblock in %02X%02X-%02X%02X has content; to "
                           "visit an empty one, name it",
                           area->west, area->south, area->east, area->north);
    uint32_t landblock = (uint32_t)(area->west << 8 | area->south);
    struct dat_entry entry;
    struct dat_fault fault;
    return dat_container_find(&files->containers[DAT_CELL], landblock << 16 | TERRAIN_RECORD,
                              &entry, &fault) == DAT_FOUND ||
           error_input(error, "survey.landblocks: the DAT files have no landblock %04X", landblock);
}

static bool choose(struct landblock_list *list, const struct survey_settings *survey,
                   const struct gazetteer *content, const struct dat_files *files,
                   struct error *error)
{
    struct choice *choices = heap_allocate(NULL, LANDBLOCK_IDS, sizeof *choices);
    for (size_t i = 0; i < content->entries.count; i++)
        choices[content->entries.items[i].landblock] =
            (struct choice){&content->entries.items[i], survey->areas.count == 0};
    bool good = true;
    for (size_t i = 0; good && i < survey->areas.count; i++)
        good = choose_area(choices, &survey->areas.items[i], files, error);
    for (size_t id = 0; good && id < LANDBLOCK_IDS; id++) {
        const struct gazetteer_entry *known = choices[id].content;
        if (choices[id].chosen)
            ARRAY_PUSH(
                NULL, &list->entries,
                (struct listed_landblock){
                    .result = landblock_unvisited((uint16_t)id, known ? known->instances : NAN),
                    .arrival = known ? known->arrival : (struct position){0}});
    }
    heap_free(choices);
    return good;
}

bool landblock_list_init(struct landblock_list *list, const struct survey_settings *survey,
                         const char *gazetteer, const struct dat_files *files, struct error *error)
{
    struct gazetteer content = {0};
    bool good =
        gazetteer ? gazetteer_load(&content, gazetteer, error)
                  : dat_container_walk(&files->containers[DAT_CELL], add_if_info, &content, error);
    good = good && choose(list, survey, &content, files, error);
    gazetteer_release(&content);
    return good &&
           (list->entries.count > 0 ||
            error_input(error, "%s: no landblock has content; name some in survey.landblocks",
                        gazetteer ? gazetteer : dat_file_name(DAT_CELL)));
}

void landblock_list_release(struct landblock_list *list)
{
    ARRAY_RELEASE(&list->entries);
}

bool landblock_list_resume(struct landblock_list *list, const struct record *earlier,
                           struct error *error)
{
    int64_t run = earlier->run.id;
    if (earlier->landblocks.count == 0)
        return error_input(error, "run %" PRId64 " is no survey", run);
    bool same = earlier->landblocks.count == list->entries.count;
    for (size_t i = 0; same && i < list->entries.count; i++)
        same = earlier->landblocks.items[i].landblock == list->entries.items[i].result.landblock;
    if (!same)
        return error_input(error,
                           "run %" PRId64 " surveyed other landblocks (%zu, against %zu now); give "
                           "the same survey.landblocks and the same gazetteer",
                           run, earlier->landblocks.count, list->entries.count);
    for (size_t i = 0; i < list->entries.count; i++) {
        struct landblock_result *result = &list->entries.items[i].result;
        *result = earlier->landblocks.items[i];
        if (landblock_is_visited(result) && !result->earlier_run)
            result->earlier_run = run;
    }
    return landblock_list_left(list) > 0 ||
           error_input(error, "run %" PRId64 " left no landblock to visit", run);
}

struct listed_landblock *landblock_list_find(const struct landblock_list *list, uint16_t landblock)
{
    for (size_t i = 0; i < list->entries.count; i++)
        if (list->entries.items[i].result.landblock == landblock)
            return &list->entries.items[i];
    return NULL;
}

size_t landblock_list_left(const struct landblock_list *list)
{
    size_t left = 0;
    for (size_t i = 0; i < list->entries.count; i++)
        left += landblock_needs_visit(&list->entries.items[i].result);
    return left;
}
