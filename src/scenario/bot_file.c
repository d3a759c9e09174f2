/* Reads a bot's file into a program. The table of actions says which keys each step takes. */

#include <stdio.h>
#include <stdlib.h>

#include "bot/actions.h"
#include "metrics/operations.h"
#include "scenario/json_file.h"
#include "scenario/library.h"
#include "scenario/scenario_local.h"

#define STEP(member) offsetof(struct step, member)

enum {
    LONGEST_NAME = 60,
    LONGEST_SPEECH = REQUEST_TEXT_BYTES - 2,
    MOST_BOTS = 200,
};

static const char *const kinds[] = {"any", "portal", "door",      "monster", "player",
                                    "npc", "item",   "lifestone", "corpse",  NULL};
static const char *const picks[] = {"nearest", "random", NULL};
static const char *const paces[] = {"run", "walk", NULL};
static const char *const failure_rules[] = {"fail", "continue", "retry", "stop", NULL};

static key_reader key_steps;

json_t *key_selector(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key keys[] = {
        {"name", key_text, offsetof(struct selector, name), .most = 2 * LONGEST_NAME},
        {"kind", key_choice, offsetof(struct selector, kind), .detail = kinds},
        {"within", key_number, offsetof(struct selector, within), 0.1, LANDBLOCK_METRES, NULL},
        {"pick", key_choice, offsetof(struct selector, pick), .detail = picks},
        {NULL},
    };
    struct selector *selector = ARENA_NEW(document->arena, struct selector, 1);
    *(const struct selector **)out = selector;
    json_t *object = json_is_string(value) ? json_pack("{sO}", "name", value) : json_incref(value);
    json_t *normal = document_read_object(document, keys, object, selector);
    json_decref(object);
    return normal;
}

static json_t *key_condition(struct document *document, const struct key *key, json_t *value,
                             void *out)
{
    (void)key;
    static const struct key keys[] = {
        {"sees", key_selector, .offset = offsetof(struct condition, sees)},
        {"near", key_place, .offset = offsetof(struct condition, near)},
        {"chance", key_number, offsetof(struct condition, chance), .most = 1},
        {NULL},
    };
    struct condition *condition = ARENA_NEW(document->arena, struct condition, 1);
    condition->chance = 1;
    *(const struct condition **)out = condition;
    return document_read_object(document, keys, value, condition);
}

/* One value, or [least, most]. The key's detail is the key of an end. */
static json_t *key_range(struct document *document, const struct key *key, json_t *value, void *out)
{
    json_t *ends = json_is_array(value) ? json_incref(value) : json_pack("[OO]", value, value);
    const struct key *end = key->detail;
    struct range *range = out;
    json_t *least = json_array_size(ends) == 2
                        ? end->read(document, end, json_array_get(ends, 0), &range->least)
                        : document_fail(document, "give one value, or [least, most]");
    json_t *most = least ? end->read(document, end, json_array_get(ends, 1), &range->most) : NULL;
    json_t *normal = most ? json_pack("[OO]", least, most) : NULL;
    json_decref(ends);
    json_decref(least);
    json_decref(most);
    if (!normal || range->least <= range->most)
        return normal;
    json_decref(normal);
    return document_fail(document, "write the lesser value first");
}

static json_t *key_operation(struct document *document, const struct key *key, json_t *value,
                             void *out)
{
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    if (name[strcspn(name, " \t\r\n.:<>=!")])
        return document_fail(document, "thresholds name it, so keep to letters, digits, _ and -");
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        if (strcmp(operation_table[i].name, name) == 0)
            return document_fail(document, "\"%s\" is built in; choose another name", name);
    json_t *normal = key_text(document, key, value, out);
    struct scenario *scenario = ((struct loading *)document->context)->scenario;
    for (size_t i = 0; i < scenario->operations.count; i++)
        if (strcmp(scenario->operations.items[i], name) == 0)
            return normal;
    if (normal)
        ARRAY_PUSH(NULL, &scenario->operations, *(const char **)out);
    return normal;
}

static json_t *key_other_bot(struct document *document, const struct key *key, json_t *value,
                             void *out)
{
    (void)key;
    if (!json_is_string(value))
        return document_fail(document, "give the bot's name in quotes");
    const struct program *program = bot_file_load(document, json_string_value(value));
    if (!program)
        return NULL;
    *(struct step_list *)out = program->steps;
    return json_incref(value);
}

static const struct key count_of_times = {.read = key_number, .least = 1, .most = 1e9};
static const struct key length_of_time = {.read = key_duration, .most = LONGEST_RUN_SECONDS};

/* A flag of 0: every step takes it. */
static const struct {
    unsigned flag;
    struct key key;
} step_keys[] = {
    {0, {"do", key_remark, .offset = 0}},
    {0, {"comment", key_remark, .offset = 0}},
    {0, {"if", key_condition, .offset = STEP(only_if)}},
    {0, {"unless", key_condition, .offset = STEP(unless)}},
    {0, {"timeout", key_duration, STEP(timeout), 0.001, LONGEST_RUN_SECONDS, NULL}},
    {0, {"on_failure", key_choice, STEP(on_failure), .detail = failure_rules}},
    {0, {"time_as", key_operation, STEP(time_as), .most = LONGEST_NAME}},
    {0, {"weight", key_number, STEP(weight), 1e-6, 1e6, NULL}},
    {KEY_STEPS, {"steps", key_steps, .offset = STEP(steps)}},
    {KEY_BOT, {"name", key_other_bot, .offset = STEP(steps)}},
    {KEY_TIMES, {"times", key_range, STEP(times), .detail = &count_of_times}},
    {KEY_FOR, {"for", key_range, STEP(duration), .detail = &length_of_time}},
    {KEY_TARGET, {"target", key_selector, .offset = STEP(target)}},
    {KEY_PLACE, {"place", key_place, .offset = STEP(place)}},
    {KEY_ROUTE, {"route", key_route, .offset = STEP(route)}},
    {KEY_WITHIN, {"within", key_number, STEP(within), 0.3, 1000, NULL}},
    {KEY_PACE, {"pace", key_choice, STEP(pace), .detail = paces}},
    {KEY_OPEN_DOORS, {"open_doors", key_boolean, .offset = STEP(open_doors)}},
    {KEY_POWER, {"power", key_number, STEP(power), 0.01, 1, NULL}},
    {KEY_TEXT, {"text", key_text_list, STEP(text), .most = LONGEST_SPEECH}},
    {KEY_TO, {"to", key_text, STEP(recipient), .most = LONGEST_NAME}},
    {KEY_EXPECT, {"expect", key_text, STEP(expect), .most = LONGEST_SPEECH}},
    {KEY_NAME, {"name", key_text, STEP(name), .most = LONGEST_NAME}},
};

static const struct action *read_action(struct document *document, json_t *step)
{
    const char *name = json_string_value(json_object_get(step, "do"));
    if (!name) {
        document_fail(document, "a step names its action, as in {\"do\": \"jump\"}");
        return NULL;
    }
    struct suggestion suggestion = {.word = name};
    char names[400] = "";
    for (const struct action *action = action_table; action->name; action++) {
        suggestion_offer(&suggestion, action->name);
        text_append(names, sizeof names, "%s%s", *names ? ", " : "", action->name);
    }
    if (!action_find(name))
        document_fail_unknown(document, "action", name, suggestion.best, names);
    return action_find(name);
}

static bool check_required(struct document *document, const struct action *action, json_t *step)
{
    size_t given = 0;
    char names[100] = "";
    for (size_t i = 0; i < COUNT_OF(step_keys); i++) {
        if (!(step_keys[i].flag & action->required))
            continue;
        given += json_object_get(step, step_keys[i].key.name) != NULL;
        text_append(names, sizeof names, "%s\"%s\"", *names ? " or " : "", step_keys[i].key.name);
    }
    if (action->required && given != 1)
        document_fail(document, "%s needs %s%s", action->name, names, given ? ", not both" : "");
    return !action->required || given == 1;
}

static json_t *check_text(struct document *document, const struct step *step, json_t *normal)
{
    bool says = step->action == action_find("say");
    const char *problem = NULL;
    if (step->action->required & KEY_TEXT && step->text.count == 0)
        problem = "the list of texts is empty";
    for (size_t i = 0; i < step->text.count; i++)
        if (says && step->text.items[i][0] == '@')
            problem = "the server takes text that starts with @ for a command; use \"command\"";
    if (!problem)
        return normal;
    json_decref(normal);
    return document_fail(document, "%s", problem);
}

static json_t *key_step(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    struct loading *loading = document->context;
    const struct action *action = read_action(document, value);
    if (!action)
        return NULL;
    char where[400];
    snprintf(where, sizeof where, "%s: %s", loading->bot, document->where);
    struct step *step = out;
    *step = (struct step){.action = action,
                          .where = arena_copy_text(document->arena, where),
                          .weight = 1,
                          .open_doors = true};
    loading->scenario->relogs |=
        action == action_find("log_off") || action == action_find("vanish");
    loading->scenario->travels |= action == action_find("travel");

    struct key keys[COUNT_OF(step_keys) + 1] = {{0}};
    for (size_t i = 0, count = 0; i < COUNT_OF(step_keys); i++)
        if (!step_keys[i].flag || step_keys[i].flag & (action->required | action->optional))
            keys[count++] = step_keys[i].key;
    json_t *normal = document_read_object(document, keys, value, step);
    if (!normal || !check_required(document, action, value)) {
        json_decref(normal);
        return NULL;
    }
    json_object_set_new(normal, "do", json_string(action->name));
    return check_text(document, step, normal);
}

static bool reach_depth(struct document *document, size_t depth)
{
    struct loading *loading = document->context;
    loading->deepest = MAX(loading->deepest, depth);
    if (depth > PROGRAM_MAX_DEPTH)
        document_fail(document, "steps are nested beyond the limit of %d", PROGRAM_MAX_DEPTH);
    return depth <= PROGRAM_MAX_DEPTH;
}

static json_t *key_steps(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key item = {.read = key_step};
    struct loading *loading = document->context;
    struct step_list *steps = out;
    void *items = NULL;
    json_t *normal = NULL;
    if (reach_depth(document, ++loading->depth))
        normal =
            document_read_list(document, &item, value, sizeof(struct step), &items, &steps->count);
    loading->depth--;
    steps->items = items;
    return normal;
}

static json_t *read_program(struct document *document, json_t *root, struct program *program)
{
    static const struct key keys[] = {
        {"name", key_remark, .offset = 0},
        {"description", key_remark, .offset = 0},
        {"setup", key_steps, .offset = offsetof(struct program, setup)},
        {"steps", key_steps, .offset = offsetof(struct program, steps)},
        {NULL},
    };
    if (!document_take_version(document, root))
        return NULL;
    json_t *normal = document_read_object(document, keys, root, program);
    if (!normal || program->steps.count > 0)
        return normal;
    json_decref(normal);
    return document_fail(document, "a bot needs \"steps\"");
}

static const struct program *read_file(struct document *outer, const char *name, const char *path)
{
    struct loading *loading = outer->context;
    json_t *root = json_file_load(path, outer->error);
    if (!root)
        return NULL;
    struct program *program = ARENA_NEW(outer->arena, struct program, 1);
    program->name = arena_copy_text(outer->arena, name);
    const struct loading before = *loading;
    loading->file = path;
    loading->bot = program->name;
    struct document document = {outer->arena, outer->error, loading, ""};
    json_t *normal = read_program(&document, root, program);
    loading->file = before.file;
    loading->bot = before.bot;
    json_decref(root);
    if (!normal) {
        error_add_context(outer->error, "%s", path);
        return NULL;
    }
    json_object_set_new(loading->normal_bots, name, normal);
    return program;
}

const struct program *bot_file_load(struct document *document, const char *name)
{
    struct loading *loading = document->context;
    char found[PATH_MAX];
    char path[PATH_MAX];
    struct error problem;
    if (!library_find_bot(name, loading->file, found, &problem)) {
        document_fail(document, "%s", problem.message);
        return NULL;
    }
    if (!realpath(found, path))
        text_copy(path, sizeof path, found);

    for (size_t i = 0; i < loading->bots.count; i++) {
        const struct known_bot *known = &loading->bots.items[i];
        if (strcmp(known->path, path) != 0)
            continue;
        if (!known->program)
            document_fail(document, "\"%s\" uses itself, directly or through another bot", name);
        return reach_depth(document, loading->depth + known->depth) ? known->program : NULL;
    }
    if (loading->bots.count == MOST_BOTS) {
        document_fail(document, "more bots than the limit of %d", MOST_BOTS);
        return NULL;
    }
    size_t index = loading->bots.count;
    size_t deepest = loading->deepest;
    ARRAY_PUSH(NULL, &loading->bots,
               (struct known_bot){.path = arena_copy_text(document->arena, path)});
    loading->deepest = loading->depth;
    const struct program *program = read_file(document, name, found);
    loading->bots.items[index].program = program;
    loading->bots.items[index].depth = loading->deepest - loading->depth;
    loading->deepest = MAX(loading->deepest, deepest);
    return program;
}
