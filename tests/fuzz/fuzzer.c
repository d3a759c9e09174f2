/*
 * Every target under libFuzzer, in one program so that there is one link.
 *
 *   fuzzer --list
 *   fuzzer --target=NAME [--seed-into=FOLDER] [libFuzzer's flags] FOLDER... | FILE...
 *
 * libFuzzer leaves flags with two dashes alone, and passes them on when it runs itself again.
 */
#include "fuzz/fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct fuzz_target *target; /* libFuzzer's callback has no context */

struct seed_folder {
    const char *path;
    unsigned count;
};

static void write_seed(void *context, const uint8_t *bytes, size_t size)
{
    struct seed_folder *folder = context;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%u", folder->path, folder->count++);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(EXIT_BAD_INPUT);
    }
}

static const char *find_flag(char **arguments, const char *flag)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, flag, strlen(flag)) == 0)
            return *arguments + strlen(flag);
    return NULL;
}

/* The limits come first, so that the user's flags override them. */
static void add_limits(int *count, char ***arguments)
{
    static char limits[][40] = {"", "-rss_limit_mb=1024", "-malloc_limit_mb=256", "-timeout=10",
                                "-entropic_scale_per_exec_time=1"};
    static char **all;
    snprintf(limits[0], sizeof limits[0], "-max_len=%zu", target->most_bytes);
    all = heap_allocate(NULL, *count + COUNT_OF(limits) + 1, sizeof *all);
    int total = 0;
    all[total++] = (*arguments)[0];
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        all[total++] = limits[i];
    for (int i = 1; i < *count; i++)
        all[total++] = (*arguments)[i];
    *count = total;
    *arguments = all;
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    if (find_flag(*arguments, "--list")) {
        for (target = fuzz_targets; target->name; target++)
            puts(target->name);
        exit(EXIT_PASSED);
    }
    const char *name = find_flag(*arguments, "--target=");
    for (target = fuzz_targets; name && target->name && strcmp(name, target->name) != 0;)
        target++;
    if (!name || !target->name) {
        fputs("fuzzer: give --target=NAME, with a name that --list prints\n", stderr);
        exit(EXIT_BAD_INPUT);
    }

    setenv("CMOCKA_TEST_ABORT", "1", true); /* so that a failed assertion is a finding */
    struct seed_folder folder = {.path = find_flag(*arguments, "--seed-into=")};
    if (folder.path)
        target->make_seeds(&(struct seeds){write_seed, &folder});
    add_limits(count, arguments);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run(data, size);
    return 0;
}
