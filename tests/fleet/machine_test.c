/* What is read of the machine, from files that are made here. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fleet/machine.h"

static const char *const folders[] = {"job", "job/step", "memory", "memory/box"};

static const char *const files[][2] = {
    {"job/memory.max", "5000\n"},
    {"job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"},
    {"job/step/memory.max", "max\n"},
    {"memory/box/memory.limit_in_bytes", "9000\n"},
    {"memory/box/memory.stat", "rss 1\ntotal_rss 2000\n"},
    {"second-version", "0::/job/step\n"},
    {"first-version", "5:cpu:/job\n4:memory:/box\n0::/\n"},
};

TEST(memory_is_limited_by_the_tightest_control_group_and_caches_do_not_count)
{
    char root[] = "/tmp/portalstorm-test-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(chdir(root), 0);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        assert_int_equal(mkdir(folders[i], S_IRWXU), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FILE *file = fopen(files[i][0], "w");
        assert_non_null(file);
        fputs(files[i][1], file);
        fclose(file);
    }

    assert_true(machine_granted_bytes("second-version", ".") == 4000);
    assert_true(machine_granted_bytes("first-version", ".") == 7000);
    assert_true(isinf(machine_granted_bytes("no-such-file", ".")));

    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(files[i][0]);
    for (size_t i = COUNT_OF(folders); i-- > 0;)
        rmdir(folders[i]);
    rmdir(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_limited_by_the_tightest_control_group_and_caches_do_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
