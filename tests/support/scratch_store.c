#include "support/scratch_store.h"

#include <dirent.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "results/analysis/judge.h"

int scratch_set_up(void **state)
{
    struct scratch *scratch = *state = HEAP_NEW(NULL, struct scratch);
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch->folder, sizeof scratch->folder, "%s/portalstorm-XXXXXX",
             temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(scratch->folder));
    snprintf(scratch->path, sizeof scratch->path, "%s/test.db", scratch->folder);
    scratch->store = store_open(scratch->path, STORE_CREATE, &scratch->error);
    if (!scratch->store)
        fail_msg("%s", scratch->error.message);
    return 0;
}

int scratch_tear_down(void **state)
{
    struct scratch *scratch = *state;
    recorder_destroy(scratch->recorder);
    store_close(scratch->store);
    DIR *folder = opendir(scratch->folder);
    if (!folder)
        return -1;
    int at = dirfd(folder);
    for (struct dirent *entry; at >= 0 && (entry = readdir(folder));)
        unlinkat(at, entry->d_name, 0);
    closedir(folder);
    int result = rmdir(scratch->folder);
    heap_free(scratch);
    return result;
}

void scratch_start(struct scratch *scratch, const struct run_description *description)
{
    recorder_destroy(scratch->recorder);
    scratch->recorder = recorder_create(scratch->store, description, &scratch->error);
    if (!scratch->recorder)
        fail_msg("%s", scratch->error.message);
}

void scratch_finish(struct scratch *scratch, double elapsed, enum run_status status)
{
    if (!recorder_finish(scratch->recorder, elapsed, status, NULL, &scratch->error) ||
        !judge_run(scratch->store, recorder_run_id(scratch->recorder), &scratch->error))
        fail_msg("%s", scratch->error.message);
}

static int add_row(void *context, int count, char **values, char **names)
{
    (void)names;
    struct scratch *scratch = context;
    const char *separator = *scratch->answer ? "\n" : "";
    for (int i = 0; i < count; i++, separator = "|")
        text_append(scratch->answer, sizeof scratch->answer, "%s%s", separator,
                    values[i] ? values[i] : "NULL");
    return 0;
}

const char *scratch_sql(struct scratch *scratch, const char *sql)
{
    sqlite3 *database;
    *scratch->answer = '\0';
    if (sqlite3_open(scratch->path, &database) != SQLITE_OK ||
        sqlite3_exec(database, sql, add_row, scratch, NULL) != SQLITE_OK)
        fail_msg("%s: %s", sql, sqlite3_errmsg(database));
    sqlite3_close(database);
    return scratch->answer;
}
