/* Gives each fuzz target its seeds, and the inputs in findings/NAME/, each of which once broke it.
 */
#include "fuzz/fuzz.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct replay {
    const struct fuzz_target *target;
    size_t seeds;
};

static void replay_seed(void *context, const uint8_t *bytes, size_t size)
{
    struct replay *replay = context;
    assert_in_range(size, 0, replay->target->most_bytes);
    if (!replay->target->run(bytes, size))
        fail_msg("seed-%zu was refused", replay->seeds);
    replay->seeds++;
}

static void replay_file(const struct fuzz_target *target, const char *path)
{
    uint8_t *bytes = heap_allocate(NULL, target->most_bytes, 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, target->most_bytes, file);
    fclose(file);
    bytes = heap_resize(NULL, bytes, size, 1);
    target->run(bytes, size);
    heap_free(bytes);
}

static void takes_its_seeds_and_survives_its_findings(void **state)
{
    struct replay replay = {.target = *state};
    replay.target->make_seeds(&(struct seeds){replay_seed, &replay});
    assert_true(replay.seeds > 0);

    const char *source = getenv("SOURCE_DIR");
    assert_non_null(source);
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/findings/%s/*", source, replay.target->name);
    glob_t findings = {0};
    glob(pattern, 0, NULL, &findings);
    for (size_t i = 0; i < findings.gl_pathc; i++)
        replay_file(replay.target, findings.gl_pathv[i]);
    globfree(&findings);
}

int main(void)
{
    struct CMUnitTest tests[] = {
#define TARGET(target, most_bytes)                                                                 \
    {.name = #target "_takes_its_seeds_and_survives_its_findings",                                 \
     .test_func = takes_its_seeds_and_survives_its_findings},
#include "fuzz/targets.def"
#undef TARGET
    };
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        tests[i].initial_state = (void *)&fuzz_targets[i];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
