/*
 * A scenario's file, the bots beside it and --set, all the way to programs and stages.
 *
 *   input   scenario.json | FS a.json | FS b.json | FS setting | FS setting...
 *
 * FS is the byte 0x1C, and an input can end after any part.
 */
#include "fuzz/fuzz.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "scenario/scenario.h"

#define FS "\x1C"

enum {
    MOST_SETTINGS = 4,
    MOST_DEALT = 500,
};

static const char *const files[] = {"scenario.json", "a.json", "b.json"};

static char folder[PATH_MAX / 2];

static void path_of(const char *file, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", folder, file);
}

static void remove_folder(void)
{
    char path[PATH_MAX];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        path_of(files[i], path);
        unlink(path);
    }
    path_of("bots", path);
    unlink(path);
    rmdir(folder);
}

static void make_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/portalstorm-fuzz.XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    atexit(remove_folder);
    char shipped[PATH_MAX], link[PATH_MAX];
    snprintf(shipped, sizeof shipped, "%s/bots", getenv("SOURCE_DIR"));
    path_of("bots", link);
    assert_int_equal(symlink(shipped, link), 0);
}

static void write_file(const char *name, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    path_of(name, path);
    unlink(path); /* or some file systems would flush each version to the disk */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void add_shipped(struct seeds *seeds, const char *kind, const char *before)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/%s/*.json", getenv("SOURCE_DIR"), kind);
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        char input[BUFSIZ];
        size_t size = (size_t)snprintf(input, sizeof input, "%s", before);
        FILE *file = fopen(paths.gl_pathv[i], "rb");
        assert_non_null(file);
        size += fread(input + size, 1, sizeof input - size, file);
        fclose(file);
        seeds_add(seeds, input, size);
    }
    globfree(&paths);
}

FUZZ_SEEDS(scenario)
{
    add_shipped(seeds, "scenarios", "");
    add_shipped(seeds, "bots",
                "{\"bots\": \"a\", \"places\": {\"home\": \"1N 2E\", \"away\": \"9N 2E\","
                " \"this side\": \"1N 3E\", \"that side\": \"1N 4E\"},"
                " \"routes\": {\"ring\": [\"home\"], \"spots\": [\"3S 4W\"], \"tour\": [\"home\"],"
                " \"retreat\": [\"home\"], \"shuttle\": [\"home\"],"
                " \"towns\": [\"home\"], \"dungeons\": [\"@teledungeon 01D9\"]}}" FS);
    static const char untidy[] =
        "\xEF\xBB\xBF{\"bots\": {\"a\": \"2\", \"b\": 1,}, // note\r\n \"stages\": [{\"clients\": "
        "9,"
        " \"rate\": 2, \"hold\": \"1 min 30 sec\"}], /* note */ \"abort_when\": \"walk.max > 1m\","
        " \"network\": {\"loss\": \"1%\", \"delay\": \"5ms\", \"jitter\": 0}, \"liveness\": "
        "\"cells\","
        " \"accounts\": {\"prefix\": \"x\", \"file\": \"f\"}, \"monitor\": {\"interval\": 5}}" FS
        "{\"steps\": [{\"do\": \"bot\", \"name\": \"b\", \"timeout\": 5, \"time_as\": "
        "\"walk\"}]}" FS
        "{\"steps\": [{\"do\": \"go\", \"place\": \"0xA9B40019 [84 7 94]\", \"open_doors\": false,"
        " \"unless\": {\"near\": \"1N 1E\"}, \"on_failure\": \"retry\"}]}" FS
        "stages.0.name=rise" FS "render={\"size\": \"64x48\", \"keep\": 1}" FS "monitor=null";
    seeds_add(seeds, untidy, strlen(untidy));
    seeds_add(seeds, "\xFF\xFE{\0\"\0b\0o\0t\0s\0\"\0:\0\"\0i\0d\0l\0e\0r\0\"\0}\0", 34);
}

/* A bot can be named by any path, and only our own files are to be opened. */
static bool may_leave_the_folder(const uint8_t *data, size_t size)
{
    static const char *const starts[] = {"\"/", "=/", "..", "\\/", "\\u002"};
    char *narrow = heap_allocate(NULL, size + 1, 1);
    for (size_t i = 0, length = 0; i < size; i++)
        if (data[i])
            narrow[length++] = (char)data[i];
    bool may = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        may |= strstr(narrow, starts[i]) != NULL;
    heap_free(narrow);
    return may;
}

/* What the engine takes for granted. */
static void check_steps(const struct step_list *steps, size_t depth)
{
    assert_true(steps->count == 0 || depth <= PROGRAM_MAX_DEPTH);
    for (size_t i = 0; i < steps->count; i++) {
        const struct step *step = &steps->items[i];
        json_t *keys = step->keys;
        assert_true(step->weight > 0 && json_is_string(json_object_get(keys, "do")));
        assert_true(!json_object_get(keys, "steps") || step->steps.count > 0);
        assert_true(!json_object_get(keys, "text") ||
                    json_array_size(json_object_get(keys, "text")));
        assert_true(!json_object_get(keys, "place") || step->place);
        assert_true(!json_object_get(keys, "route") || step->route->count > 0);
        if (step->bot)
            check_steps(&step->bot->steps, depth + 1);
        check_steps(&step->steps, depth + 1);
    }
}

/* What the fleet takes for granted. */
static void check_scenario(const struct scenario *scenario)
{
    assert_in_range(scenario->clients, 1, MOST_CLIENTS);
    assert_true(scenario->duration > 0 && scenario->duration <= LONGEST_RUN_SECONDS);
    assert_true(scenario->stage_count > 0 && scenario->bots.count > 0);
    for (size_t i = 0; i < scenario->stage_count; i++) {
        const struct scenario_stage *stage = &scenario->stages[i];
        assert_in_range(stage->clients, 0, scenario->clients);
        assert_true(stage->name && stage->ramp >= 0 && stage->hold >= 0 &&
                    isfinite(stage->ramp + stage->hold));
    }
    for (size_t i = 0; i < scenario->bots.count; i++) {
        const struct program *program = scenario->bots.items[i].program;
        assert_true(program->steps.count > 0 || program->source);
        check_steps(&program->setup, 1);
        check_steps(&program->steps, 1);
    }
    const struct program *dealt[MOST_DEALT];
    if (scenario->clients <= MOST_DEALT)
        scenario_deal_bots(scenario, dealt);
}

/* Returns the size of the next part, which starts at *part. */
static size_t next_part(struct reader *input, const uint8_t **part)
{
    size_t size = reader_remaining(input);
    *part = input->data + input->offset;
    const uint8_t *end = memchr(*part, FS[0], size);
    reader_bytes(input, end ? (size_t)(end - *part) + 1 : size);
    return end ? (size_t)(end - *part) : size;
}

FUZZ_TARGET(scenario)
{
    if (size == 0 || may_leave_the_folder(data, size))
        return false;
    if (!*folder)
        make_folder();
    struct reader input = reader_of(data, size);
    const uint8_t *part;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t length = next_part(&input, &part);
        write_file(files[i], part, length);
    }
    struct arena arena = {0};
    const char *settings[MOST_SETTINGS];
    struct scenario_overrides overrides = {.settings.items = settings};
    while (reader_remaining(&input) > 0 && overrides.settings.count < MOST_SETTINGS) {
        size_t length = next_part(&input, &part);
        settings[overrides.settings.count++] =
            memcpy(ARENA_NEW(&arena, char, length + 1), part, length);
    }
    char path[PATH_MAX];
    path_of(files[0], path);
    struct error error = {0};
    struct scenario *scenario = scenario_load(path, &overrides, &error);
    bool accepted = scenario != NULL;
    if (accepted) {
        check_scenario(scenario);
        scenario_destroy(scenario);
        overrides.clients = 7;
        overrides.duration = 100;
        scenario = scenario_load(path, &overrides, &error);
    }
    if (scenario)
        check_scenario(scenario);
    else
        assert_true(error.code == EXIT_BAD_INPUT && *error.message);
    scenario_destroy(scenario);
    arena_release(&arena);
    return accepted;
}
