/* portalstorm merge */

#include <stdio.h>
#include <time.h>

#include "cli/command.h"
#include "results/merge/merge.h"
#include "results/report/summary.h"

static int merge_shards(const struct arguments *arguments)
{
    const char *database = arguments_text(arguments, "db");
    struct error error;
    struct merge *merge = merge_create(arguments->operands, arguments->operand_count, &error);
    if (!merge)
        return error_report(&error);
    for (size_t i = 0; merge_remark(merge, i); i++)
        fprintf(stderr, "%s\n", merge_remark(merge, i));

    struct store *store = store_open(database ? database : "portalstorm.db", STORE_CREATE, &error);
    int64_t run;
    enum exit_code code;
    if (!store || !merge_write(merge, store, time(NULL), &run, &error) ||
        !summary_print(store, run, stdout, &code, &error))
        code = error_report(&error);
    store_close(store);
    merge_destroy(merge);
    return (int)code;
}

const struct command command_merge = {
    .name = "merge",
    .operands = "DATABASE...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Join the shards of a run into one run, and judge it",
    .flags =
        (const struct flag[]){{"db", "FILE", "Where the run goes (portalstorm.db)", NULL}, {NULL}},
    .run = merge_shards,
};
