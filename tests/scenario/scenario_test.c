#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "scenario/scenario.h"

#define ONE_STEP(step) "{\"steps\": [" step "]}"
#define WITH(keys)     "{\"bots\": \"bot\", " keys "}"

static char folder[] = "/tmp/portalstorm-test.XXXXXX";
static struct error error;

static void write_bytes(const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void write_text(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

static int enter_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_folder(void **state)
{
    (void)state;
    unlink("bot.json");
    unlink("other.json");
    unlink("night.json");
    return rmdir(folder);
}

static struct scenario *load(const char *text, struct scenario_overrides overrides)
{
    write_text("bot.json", ONE_STEP("{\"do\": \"jump\"}"));
    write_text("other.json", ONE_STEP("{\"do\": \"bot\", \"name\": \"bot\"}"));
    if (text)
        write_text("night.json", text);
    struct scenario *scenario = scenario_load("night.json", &overrides, &error);
    if (!scenario)
        fail_msg("%s", error.message);
    return scenario;
}

static void expect_refusal(const char *scenario, const char *bot, const char *message)
{
    write_text("night.json", scenario);
    write_text("bot.json", bot);
    if (scenario_load("night.json", &(struct scenario_overrides){0}, &error) ||
        error.code != EXIT_BAD_INPUT || !strstr(error.message, message))
        fail_msg("%s with %s: %s", scenario, bot, error.message);
}

TEST(only_bots_is_required)
{
    struct scenario *scenario = load("{\"bots\": {\"bot\": 1}}", (struct scenario_overrides){0});
    assert_string_equal(scenario->name, "night");
    assert_true(scenario->render.enabled);
    assert_int_equal(scenario->render.size.width, 160);
    assert_int_equal(scenario->stage_count, 1);
    assert_true(scenario->stages[0].ramp <= scenario->duration / 4);
    scenario_destroy(scenario);
}

TEST(a_file_reads_alike_however_it_was_saved)
{
    const char *clean = WITH("\"clients\": 20, \"duration\": \"90s\"");
    const char *untidy =
        "\xEF\xBB\xBF{ // \"a\" note\r\n \"duration\": \"1 min 30 sec\", /* , */\r\n"
        "\"clients\": \"20\", \"bots\": {\"bot\": 1,}, \"version\": 1,\r\n}";
    char wide[400] = "\xFF\xFE";
    for (size_t i = 0; clean[i]; i++)
        wide[2 + 2 * i] = clean[i];

    struct scenario *first = load(clean, (struct scenario_overrides){0});
    struct scenario *second = load(untidy, (struct scenario_overrides){0});
    write_bytes("night.json", wide, 2 + 2 * strlen(clean));
    struct scenario *third = load(NULL, (struct scenario_overrides){0});
    assert_near(first->duration, 90, 0);
    assert_string_equal(first->resolved, second->resolved);
    assert_string_equal(first->resolved, third->resolved);
    scenario_destroy(first);
    scenario_destroy(second);
    scenario_destroy(third);
}

TEST(flags_scale_the_stages_and_set_any_key)
{
    const char *settings[] = {"stages.1.hold=2m", "render.size=64x48", "network.loss=5%"};
    struct scenario *scenario =
        load(WITH("\"stages\": [{\"clients\": 50, \"rate\": 1}, {\"clients\": 100, \"hold\": 1}]"),
             (struct scenario_overrides){10, 250, {settings, COUNT_OF(settings)}});
    assert_int_equal(scenario->stages[0].clients, 5);
    assert_near(scenario->stages[0].ramp, 10, 1e-9);
    assert_near(scenario->stages[1].hold, 240, 1e-9);
    assert_int_equal(scenario->render.size.height, 48);
    assert_near(scenario->network.loss, 0.05, 1e-12);
    scenario_destroy(scenario);
}

TEST(any_first_clients_have_the_mix)
{
    struct scenario *scenario = load("{\"bots\": {\"bot\": 3, \"other\": 1}, \"clients\": 100}",
                                     (struct scenario_overrides){0});
    const struct program *programs[100];
    scenario_deal_bots(scenario, programs);
    int others = 0;
    for (int i = 0; i < 100; i++) {
        others += strcmp(programs[i]->name, "other") == 0;
        assert_near(others, (i + 1) / 4.0, 0.5);
    }
    scenario_destroy(scenario);
}

TEST(a_wrong_scenario_is_refused_with_the_place_and_the_cure)
{
    const char *cases[][2] = {
        {WITH("\"cleints\": 5"), "night.json: unknown key \"cleints\"; did you mean \"clients\"?"},
        {WITH("\n\"bots\": {}"), "line 2"},
        {WITH("\"clients\": 0"), "clients: expected a whole number from 1"},
        {WITH("\"render\": {\"size\": \"big\"}"), "render.size: expected a size"},
        {WITH("\"ramp\": \"2m\", \"duration\": \"1m\""), "longer than the duration"},
        {WITH("\"stages\": [{\"hold\": \"1m\"}]"), "stages[0]: a stage needs \"clients\""},
        {WITH("\"clients\": 1, \"stages\": [{\"clients\": 1, \"hold\": 1}]"), "in place of"},
        {WITH("\"version\": 2, \"novelty\": 1"), "version 2 is newer"},
        {WITH("\"places\": {\"well\": \"42.1N\"}"), "places.well: \"42.1N\" is no place"},
        {WITH("\"routes\": {\"out\": [\"well\"]}"), "routes.out[0]: unknown place"},
        {WITH("\"require\": [\"client-leak\"]"), "did you mean \"client-leaks\""},
        {WITH("\"search\": {\"step\": 10}"), "\"thresholds\""},
        {"{\"bots\": {\"bot\": 0}}", "it has no bots"},
        {"{\"bots\": \"wanderrer\"}", "there is no bot \"wanderrer\""},
        {"[1, 2]", "expected keys and values"},
        {"{\"name\": \"caf\xE9\"}", "save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], ONE_STEP("{\"do\": \"jump\"}"), cases[i][1]);
}

TEST(a_wrong_bot_is_refused_with_the_place_and_the_cure)
{
    const char *cases[][2] = {
        {ONE_STEP("{\"do\": \"jmup\"}"), "bot.json: steps[0]: unknown action \"jmup\"; did you"},
        {ONE_STEP("{\"do\": \"jump\", \"text\": \"x\"}"), "unknown key \"text\""},
        {ONE_STEP("{\"do\": \"go\"}"), "go needs \"target\" or \"place\""},
        {ONE_STEP("{\"do\": \"wait\", \"for\": [5, 2]}"), "the lesser value first"},
        {ONE_STEP("{\"do\": \"use\", \"target\": {\"kind\": \"dor\"}}"), "target.kind: unknown"},
        {ONE_STEP("{\"do\": \"say\", \"text\": \"@smite\"}"), "use \"command\""},
        {ONE_STEP("{\"do\": \"jump\", \"time_as\": \"ping\"}"), "is built in"},
        {ONE_STEP("{\"do\": \"bot\", \"name\": \"other\"}"), "uses itself"},
        {"{}", "needs \"steps\""},
    };
    write_text("other.json", ONE_STEP("{\"do\": \"bot\", \"name\": \"bot\"}"));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal("{\"bots\": \"bot\"}", cases[i][0], cases[i][1]);
}

TEST(steps_nest_only_so_deep)
{
    char bot[2000] = "{";
    for (int i = 0; i <= PROGRAM_MAX_DEPTH; i++)
        text_append(bot, sizeof bot, "\"steps\": [{\"do\": \"%s\",",
                    i < PROGRAM_MAX_DEPTH ? "repeat" : "jump");
    for (int i = 0; i <= PROGRAM_MAX_DEPTH; i++)
        text_append(bot, sizeof bot, "}]");
    text_append(bot, sizeof bot, "}");
    expect_refusal("{\"bots\": \"bot\"}", bot, "beyond the limit of 24");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_bots_is_required),
        cmocka_unit_test(a_file_reads_alike_however_it_was_saved),
        cmocka_unit_test(flags_scale_the_stages_and_set_any_key),
        cmocka_unit_test(any_first_clients_have_the_mix),
        cmocka_unit_test(a_wrong_scenario_is_refused_with_the_place_and_the_cure),
        cmocka_unit_test(a_wrong_bot_is_refused_with_the_place_and_the_cure),
        cmocka_unit_test(steps_nest_only_so_deep),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
