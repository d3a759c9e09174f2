/* A cmocka fixture: an empty results database in a folder of its own. */
#pragma once

#include "support/test.h"

#include "results/store/recorder.h"

struct scratch {
    char folder[256], path[300];
    struct store *store;
    struct recorder *recorder; /* destroyed with the fixture */
    struct error error;
    char answer[4096];
};

int scratch_set_up(void **state);
int scratch_tear_down(void **state);

#define STORE_TEST(name)                                                                           \
    static void name##_body(struct scratch *scratch);                                              \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(struct scratch *scratch)

#define STORE_CASE(name) cmocka_unit_test_setup_teardown(name, scratch_set_up, scratch_tear_down)

/* Starts a run in place of any earlier one of the fixture. */
void scratch_start(struct scratch *scratch, const struct run_description *description);

/* Finishes and judges it. */
void scratch_finish(struct scratch *scratch, double elapsed, enum run_status status);

/* Runs SQL on a connection of its own, as the sqlite3 shell would: "a|b" and a line for each row,
 * with no line break after the last. */
const char *scratch_sql(struct scratch *scratch, const char *sql);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *text_ = (text);                                                                \
        if (!strstr(text_, part))                                                                  \
            fail_msg("\"%s\" is not in \"%s\"", part, text_);                                      \
    } while (0)
