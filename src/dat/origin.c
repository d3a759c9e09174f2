#include "dat/origin.h"

#include <string.h>

const struct dat_origin_info dat_origin_table[] = {
    [ORIGIN_STANDARD] = {"generated", "standard"},
    [ORIGIN_ACADEMY] = {"generated", "academy"},
    [ORIGIN_DERIVED] = {"derived", NULL},
    [ORIGIN_OWN] = {"own", NULL},
};

static bool all_open_with(const struct dat_files *files, const char *mark)
{
    size_t length = strlen(mark);
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++) {
        const struct dat_container *container = &files->containers[file];
        if (container->size < length || memcmp(container->bytes, mark, length) != 0)
            return false;
    }
    return true;
}

enum dat_origin dat_origin_of(const struct dat_files *files)
{
    if (all_open_with(files, DAT_GENERATED_MARK))
        return files->iterations[DAT_CELL] == DAT_ACADEMY_ITERATION ? ORIGIN_ACADEMY
                                                                    : ORIGIN_STANDARD;
    return all_open_with(files, DAT_DERIVED_MARK) ? ORIGIN_DERIVED : ORIGIN_OWN;
}
