/* Every shipped scenario and bot, written again in each way that editors and people write them. */
#include "support/test.h"

#include <glob.h>
#include <iconv.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/units.h"
#include "base/writer.h"
#include "scenario/scenario.h"

struct variant {
    const char *name;
    const char *encoding; /* NULL for UTF-8 */
    const char *start, *line_end, *indent;
    bool trailing_commas;
    void (*respell)(const char *key, json_t *value, struct writer *out); /* or writes nothing */
};

static void quote_numbers(const char *key, json_t *value, struct writer *out)
{
    (void)key;
    if (json_is_number(value))
        writer_print(out, "\"%.15g\"", json_number_value(value));
    else if (json_is_boolean(value))
        writer_print(out, "\"%s\"", json_is_true(value) ? "True" : "FALSE");
}

static void spell_out_times(const char *key, json_t *value, struct writer *out)
{
    double seconds;
    if (json_is_string(value) && strstr("ramp hold duration confirm for remote_step", key) &&
        duration_parse(json_string_value(value), &seconds))
        writer_print(out, "\"%.0f min %g\u00A0sec\"", floor(seconds / 60), fmod(seconds, 60));
}

static void shout_keywords(const char *key, json_t *value, struct writer *out)
{
    if (!json_is_string(value) || !strstr(" do kind pick pace on_failure travel route place", key))
        return;
    writer_print(out, "\"");
    for (const char *letter = json_string_value(value); *letter; letter++)
        writer_print(out, "%c", *letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
    writer_print(out, "\"");
}

static const struct variant variants[] = {
    {"a byte-order mark", NULL, "\uFEFF", "\n", " ", false, NULL},
    {"UTF-16 from Notepad", "UTF-16LE", "\uFEFF", "\r\n", "\t", false, NULL},
    {"UTF-16, big-endian and unmarked", "UTF-16BE", "", "\n", " ", false, NULL},
    {"UTF-32", "UTF-32LE", "\uFEFF", "\r\n", " ", false, NULL},
    {"UTF-32, big-endian and unmarked", "UTF-32BE", "", "\n", " ", false, NULL},
    {"comments", NULL, "# \u591C \"\n", " // it's \"so\", ]\n", "/* , */", false, NULL},
    {"comments that end at a CR", NULL, "", " // ,\r", " ", false, NULL},
    {"trailing commas", NULL, "", " /* } */\r\n", " ", true, NULL},
    {"spaces from a web page", NULL, "\u200B", "\n", "\u00A0\u00A0", true, NULL},
    {"numbers in quotes", NULL, "", "", "", false, quote_numbers},
    {"times in words", NULL, "", "", "", false, spell_out_times},
    {"keywords in capitals", NULL, "", "", "", false, shout_keywords},
};

static void write_value(const struct variant *variant, const char *key, json_t *value,
                        struct writer *out);

/* An object's keys come last first, since their order must not matter either. */
static void write_members(const struct variant *variant, const char *key, json_t *value,
                          struct writer *out)
{
    const char *keys[32];
    size_t count = json_array_size(value);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        assert_true(count < COUNT_OF(keys));
        keys[count++] = json_object_iter_key(at);
    }
    for (size_t i = 0; i < count; i++) {
        writer_print(out, "%s%s", variant->line_end, variant->indent);
        if (json_is_object(value)) {
            const char *name = keys[count - 1 - i];
            writer_print(out, "\"%s\":", name);
            write_value(variant, name, json_object_get(value, name), out);
        } else {
            write_value(variant, key, json_array_get(value, i), out);
        }
        if (i + 1 < count || variant->trailing_commas)
            writer_print(out, ",");
    }
}

static void write_value(const struct variant *variant, const char *key, json_t *value,
                        struct writer *out)
{
    if (json_is_object(value) || json_is_array(value)) {
        writer_print(out, "%s", json_is_object(value) ? "{" : "[");
        write_members(variant, key, value, out);
        writer_print(out, "%s%s", variant->line_end, json_is_object(value) ? "}" : "]");
        return;
    }
    size_t before = out->size;
    if (variant->respell)
        variant->respell(key, value, out);
    char *plain = json_dumps(value, JSON_ENCODE_ANY);
    if (out->size == before)
        writer_print(out, "%s", plain);
    free(plain);
}

static void save(const struct variant *variant, json_t *root, const char *path)
{
    struct writer text = writer_growing(NULL);
    writer_print(&text, "%s", variant->start);
    write_value(variant, "", root, &text);

    size_t room = 4 * text.size;
    char *bytes = heap_allocate(NULL, room, 1);
    char *in = (char *)text.data;
    char *end = bytes;
    iconv_t converter = iconv_open(variant->encoding ? variant->encoding : "UTF-8", "UTF-8");
    assert_int_equal(iconv(converter, &in, &text.size, &end, &room), 0);
    iconv_close(converter);

    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(bytes, 1, (size_t)(end - bytes), file);
    assert_int_equal(fclose(file), 0);
    heap_free(bytes);
    writer_release(&text);
}

static struct scenario *load(const char *path, const char *how)
{
    struct error error;
    struct scenario *scenario = scenario_load(path, &(struct scenario_overrides){0}, &error);
    if (!scenario)
        fail_msg("%s: %s", how, error.message);
    else
        assert_int_equal(scenario->warnings.count, 0);
    return scenario;
}

/* Saves each file of that shipped folder as `saved`, and compares what `scenario` then comes to. */
static void expect_alike(const char *kind, const char *saved, const char *scenario)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/%s/*.json", getenv("SOURCE_DIR"), kind);
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        json_t *root = json_load_file(paths.gl_pathv[i], 0, NULL);
        assert_int_equal(json_dump_file(root, saved, 0), 0);
        struct scenario *clean = load(scenario, paths.gl_pathv[i]);
        for (size_t j = 0; j < COUNT_OF(variants); j++) {
            save(&variants[j], root, saved);
            struct scenario *varied = load(scenario, variants[j].name);
            if (strcmp(varied->resolved, clean->resolved) != 0)
                fail_msg("%s with %s: %s", paths.gl_pathv[i], variants[j].name, varied->resolved);
            scenario_destroy(varied);
        }
        scenario_destroy(clean);
        json_decref(root);
    }
    globfree(&paths);
}

TEST(every_shipped_scenario_reads_alike_however_it_was_saved)
{
    expect_alike("scenarios", "night.json", "night.json");
}

TEST(every_shipped_bot_reads_alike_however_it_was_saved)
{
    FILE *file = fopen("night.json", "w");
    assert_non_null(file);
    fputs("{\"bots\": \"bot\", \"places\": {\"home\": \"1N 2E\", \"away\": \"9N 2E\","
          " \"this side\": \"1N 3E\", \"that side\": \"1N 4E\"},"
          " \"routes\": {\"ring\": [\"home\"], \"spots\": [\"home\"], \"tour\": [\"home\"],"
          " \"towns\": [\"home\"], \"dungeons\": [\"home\"], \"retreat\": [\"home\"],"
          " \"shuttle\": [\"home\"]}}",
          file);
    fclose(file);
    expect_alike("bots", "bot.json", "night.json");
}

static char folder[] = "/tmp/portalstorm-test.XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    char bots[PATH_MAX];
    snprintf(bots, sizeof bots, "%s/bots", getenv("SOURCE_DIR"));
    return !mkdtemp(folder) || chdir(folder) != 0 || symlink(bots, "bots") != 0;
}

static int remove_folder(void **state)
{
    (void)state;
    unlink("bots");
    unlink("bot.json");
    unlink("night.json");
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_scenario_reads_alike_however_it_was_saved),
        cmocka_unit_test(every_shipped_bot_reads_alike_however_it_was_saved),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
