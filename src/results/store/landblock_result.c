/* A survey's rows, to the database and back. */
#include "results/store/landblock_result.h"

#include "base/text.h"
#include "results/store/columns_local.h"
#include "results/store/recorder_local.h"

const char *const landblock_outcome_names[] = {
    "unvisited", "unfinished", "suspect",      "entered",    "displaced", "no-ground",
    "killed",    "trapped",    "disconnected", "not-loaded", "threw",     "server-lost"};

static const char *const timing_names[] = {"not-chosen", "due", "timed"};

void recorder_landblock(struct recorder *recorder, const struct landblock_result *result)
{
    QUEUE(recorder, "put_landblock", INTEGER(result->landblock),
          TEXT(landblock_outcome_names[result->outcome]), INTEGER(result->visits),
          REAL(result->objects), REAL(result->arrival_ms), REAL(result->tick_ms),
          REAL(result->instances), INTEGER(result->preloaded), INTEGER(result->earlier_run),
          TEXT(result->detail), INTEGER(landblock_is_broken(result)), REAL(result->creatures),
          TEXT(timing_names[result->timing]), REAL(result->rough_tick_ms));
}

struct landblock_result columns_landblock(struct store *store, sqlite3_stmt *query)
{
    int64_t landblock = sqlite3_column_int64(query, 0);
    int outcome = column_choice(store, query, 1, landblock_outcome_names, LANDBLOCK_OUTCOME_COUNT);
    int timing = column_choice(store, query, 11, timing_names, COUNT_OF(timing_names));
    int64_t visits = sqlite3_column_int64(query, 2);
    if (landblock < 0 || landblock > UINT16_MAX || visits < 0 || visits > UINT16_MAX) {
        store_fail_damaged(store, "a landblock");
        return landblock_unvisited(0, NAN);
    }
    struct landblock_result result = {.landblock = (uint16_t)landblock,
                                      .outcome = (enum landblock_outcome)outcome,
                                      .visits = (int)visits,
                                      .objects = column_real(query, 3),
                                      .arrival_ms = column_real(query, 4),
                                      .tick_ms = column_real(query, 5),
                                      .instances = column_real(query, 6),
                                      .preloaded = sqlite3_column_int(query, 7),
                                      .earlier_run = sqlite3_column_int64(query, 8),
                                      .creatures = column_real(query, 10),
                                      .timing = (enum tick_timing)timing,
                                      .rough_tick_ms = column_real(query, 12)};
    text_copy(result.detail, sizeof result.detail, column_text(query, 9));
    return result;
}
