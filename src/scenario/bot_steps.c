/* Reads a bot's steps. The table of actions says which keys each of them takes. */

#include <stdio.h>

#include "bot/actions.h"
#include "metrics/operations.h"
#include "scenario/scenario_local.h"

#define STEP(member) offsetof(struct step, member)

enum {
    LONGEST_NAME = 60,
    LONGEST_SPEECH = REQUEST_TEXT_BYTES - 2,
    MOST_OPERATIONS = 500, /* that steps are timed as */
};

static const char *const kinds[] = {"any", "portal", "door",      "monster", "player",
                                    "npc", "item",   "lifestone", "corpse",  NULL};
static const char *const picks[] = {"nearest", "random", NULL};
static const char *const route_stops[] = {"next", "first", NULL};
static const char *const paces[] = {"run", "walk", NULL};
static const char *const failure_rules[] = {"fail", "continue", "retry", "stop", NULL};

json_t *key_selector(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key keys[] = {
        {"name", key_text, offsetof(struct selector, name), .most = 2 * LONGEST_NAME},
        {"kind", key_choice, offsetof(struct selector, kind), .detail = kinds},
        {"within", key_number, offsetof(struct selector, within), 0.1, LANDBLOCK_METRES, NULL},
        {"pick", key_choice, offsetof(struct selector, pick), .detail = picks},
        {NULL},
    };
    struct selector *selector = ARENA_NEW(parser->arena, struct selector, 1);
    *(const struct selector **)out = selector;
    json_t *object = json_is_string(value) ? json_pack("{sO}", "name", value) : json_incref(value);
    json_t *normal = parser_read_object(parser, keys, object, selector);
    json_decref(object);
    return normal;
}

static json_t *key_condition(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key keys[] = {
        {"sees", key_selector, .offset = offsetof(struct condition, sees)},
        {"near", key_place, .offset = offsetof(struct condition, near)},
        {"chance", key_number, offsetof(struct condition, chance), .most = 1},
        {NULL},
    };
    struct condition *condition = ARENA_NEW(parser->arena, struct condition, 1);
    condition->chance = 1;
    *(const struct condition **)out = condition;
    return parser_read_object(parser, keys, value, condition);
}

/* One value, or [least, most]. The key's detail is the key of an end. */
static json_t *key_range(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    json_t *ends = json_is_array(value) ? json_incref(value) : json_pack("[OO]", value, value);
    const struct key *end = key->detail;
    struct range *range = out;
    json_t *least = json_array_size(ends) == 2
                        ? end->read(parser, end, json_array_get(ends, 0), &range->least)
                        : parser_fail(parser, "give one value, or [least, most]");
    json_t *most = least ? end->read(parser, end, json_array_get(ends, 1), &range->most) : NULL;
    json_t *normal = most ? json_pack("[OO]", least, most) : NULL;
    json_decref(ends);
    json_decref(least);
    json_decref(most);
    if (!normal || range->least <= range->most)
        return normal;
    json_decref(normal);
    return parser_fail(parser, "write the lesser value first");
}

static json_t *key_operation(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    if (name[strcspn(name, " \t\r\n.:<>=!")])
        return parser_fail(parser, "thresholds name it, so keep to letters, digits, _ and -");
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        if (strcmp(operation_table[i].name, name) == 0)
            return parser_fail(parser, "\"%s\" is built in; choose another name", name);
    struct scenario *scenario = ((struct loading *)parser->context)->scenario;
    bool known = false;
    for (size_t i = 0; i < scenario->operations.count; i++)
        known |= strcmp(scenario->operations.items[i], name) == 0;
    if (!known && scenario->operations.count == MOST_OPERATIONS)
        return parser_fail(parser, "more such names than the limit of %d", MOST_OPERATIONS);
    json_t *normal = key_text(parser, key, value, out);
    if (normal && !known)
        ARRAY_PUSH(NULL, &scenario->operations, *(const char **)out);
    return normal;
}

static json_t *key_other_bot(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    if (!json_is_string(value))
        return parser_fail(parser, "give the bot's name in quotes");
    const struct program *program = bot_file_load(parser, json_string_value(value));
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
    {0, {"may_fail", key_boolean, .offset = STEP(may_fail)}},
    {0, {"time_as", key_operation, STEP(time_as), .most = LONGEST_NAME}},
    {0, {"weight", key_number, STEP(weight), 1e-6, 1e6, NULL}},
    {KEY_STEPS, {"steps", key_steps, .offset = STEP(steps)}},
    {KEY_BOT, {"name", key_other_bot, .offset = STEP(steps)}},
    {KEY_TIMES, {"times", key_range, STEP(times), .detail = &count_of_times}},
    {KEY_FOR, {"for", key_range, STEP(duration), .detail = &length_of_time}},
    {KEY_TARGET, {"target", key_selector, .offset = STEP(target)}},
    {KEY_PLACE, {"place", key_place, .offset = STEP(place)}},
    {KEY_DESTINATION, {"place", key_stop, .offset = STEP(place)}},
    {KEY_STOP, {"stop", key_choice, STEP(stop), .detail = route_stops}},
    {KEY_ITEM, {"item", key_text, STEP(item), .most = 2 * LONGEST_NAME}},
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

static const struct action *read_action(struct parser *parser, json_t *step)
{
    const char *name = json_string_value(json_object_get(step, "do"));
    if (!name) {
        parser_fail(parser, "a step names its action, as in {\"do\": \"jump\"}");
        return NULL;
    }
    const struct action *action = action_find(name);
    if (action)
        return action;
    struct names names = {0};
    for (action = action_table; action->name; action++)
        ARRAY_PUSH(NULL, &names, action->name);
    parser_fail_unknown(parser, "action", name, names.items, names.count);
    ARRAY_RELEASE(&names);
    return NULL;
}

static bool check_required(struct parser *parser, const struct action *action, json_t *step)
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
        parser_fail(parser, "%s needs %s%s", action->name, names, given ? ", not both" : "");
    return !action->required || given == 1;
}

/* The normal form is stored with every run. These are ACE's commands that take a password. */
static void hide_passwords(const struct step *step, json_t *normal)
{
    static const char *const commands[] = {"passwd ", "accountcreate ", "set-accountpassword "};
    if (step->action != action_find("command"))
        return;
    for (size_t i = 0; i < step->text.count; i++) {
        for (size_t j = 0; j < COUNT_OF(commands); j++) {
            const char *text = step->text.items[i];
            const char *found = strcasestr(text, commands[j]);
            if (found)
                json_array_set_new(
                    json_object_get(normal, "text"), i,
                    json_sprintf("%.*s...", (int)(found - text + (ptrdiff_t)strlen(commands[j])),
                                 text));
        }
    }
}

static json_t *check_text(struct parser *parser, const struct step *step, json_t *normal)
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
    return parser_fail(parser, "%s", problem);
}

static json_t *key_step(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    struct loading *loading = parser->context;
    const struct action *action = read_action(parser, value);
    if (!action)
        return NULL;
    char where[400];
    snprintf(where, sizeof where, "%s: %s", loading->reading.bot, parser->where);
    struct step *step = out;
    *step = (struct step){.action = action,
                          .where = arena_copy_text(parser->arena, where),
                          .weight = 1,
                          .open_doors = true};
    loading->scenario->relogs |=
        action == action_find("log_off") || action == action_find("vanish");
    loading->scenario->travels |= action == action_find("travel");

    struct key keys[COUNT_OF(step_keys) + 1] = {{0}};
    for (size_t i = 0, count = 0; i < COUNT_OF(step_keys); i++)
        if (!step_keys[i].flag || step_keys[i].flag & (action->required | action->optional))
            keys[count++] = step_keys[i].key;
    json_t *normal = parser_read_object(parser, keys, value, step);
    if (!normal || !check_required(parser, action, value)) {
        json_decref(normal);
        return NULL;
    }
    if (action == action_find("repeat") && json_object_get(value, "for") &&
        step->duration.most == 0)
        loading_warn(parser, "a \"for\" of 0 sets no limit on a repeat; leave it out");
    json_object_set_new(normal, "do", json_string(action->name));
    hide_passwords(step, normal);
    return check_text(parser, step, normal);
}

json_t *key_steps(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key item = {.read = key_step};
    struct loading *loading = parser->context;
    struct step_list *steps = out;
    void *items = NULL;
    if (!bot_file_extend(parser, (struct extent){1, json_array_size(value)}))
        return NULL;
    loading->depth++;
    json_t *normal =
        parser_read_list(parser, &item, value, sizeof(struct step), &items, &steps->count);
    loading->depth--;
    steps->items = items;
    return normal;
}
