#include "scenario/keys.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/units.h"

enum {
    LONGEST_QUOTATION = 60, /* of a wrong value, in a message */
    MOST_KEYS = 32,         /* in a table */
};

json_t *parser_fail(struct parser *parser, const char *format, ...)
{
    char problem[sizeof parser->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    error_set(parser->error, EXIT_BAD_INPUT, "%s", problem);
    if (*parser->where)
        error_add_context(parser->error, "%s", parser->where);
    return NULL;
}

size_t name_find(const char *word, const char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && strcasecmp(names[index], word) != 0)
        index++;
    return index;
}

json_t *parser_fail_unknown(struct parser *parser, const char *kind, const char *word,
                            const char *const *names, size_t count)
{
    struct suggestion suggestion = {.word = word};
    char choices[400] = "";
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&suggestion, names[i]);
        text_append(choices, sizeof choices, "%s%s", i ? ", " : "", names[i]);
    }
    if (suggestion.best)
        return parser_fail(parser, "unknown %s \"%s\"; did you mean \"%s\"?", kind, word,
                           suggestion.best);
    return parser_fail(parser, "unknown %s \"%.*s\"; use one of: %s", kind, LONGEST_QUOTATION, word,
                       count ? choices : "(there are none)");
}

static json_t *fail_expected(struct parser *parser, const char *expected, json_t *value)
{
    char *whole = heap_require(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    char found[LONGEST_QUOTATION + 1];
    text_copy(found, sizeof found, whole);
    const char *more = strcmp(found, whole) != 0 ? "..." : "";
    free(whole);
    return parser_fail(parser, "expected %s, found %s%s", expected, found, more);
}

/* "1,500" is one and a half to some, and fifteen hundred to others. */
static json_t *fail_quantity(struct parser *parser, const char *expected, json_t *value)
{
    fail_expected(parser, expected, value);
    struct error *error = parser->error;
    if (json_is_string(value) && strchr(json_string_value(value), ','))
        text_append(error->message, sizeof error->message,
                    "; leave out the comma, as in 1500 or 1.5");
    return NULL;
}

json_t *key_boolean(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    bool yes = json_is_true(value) || strcasecmp(text, "true") == 0;
    if (!yes && !json_is_false(value) && strcasecmp(text, "false") != 0)
        return fail_expected(parser, "true or false", value);
    *(bool *)out = yes;
    return json_boolean(yes);
}

static bool number_of(json_t *value, double *number)
{
    *number = json_number_value(value);
    const char *text = json_string_value(value);
    if (!text)
        return json_is_number(value);
    const char *end = number_scan(spaces_skip(text), number);
    if (!end)
        return false;
    end = spaces_skip(end);
    if (*end == '%')
        *number /= 100;
    return *spaces_skip(end + (*end == '%')) == '\0';
}

json_t *key_number(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    double number;
    if (!number_of(value, &number) || number < key->least || number > key->most) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a number from %.*f to %.15g",
                    key->least > 0 ? (int)ceil(-log10(key->least) - 1e-9) : 0, key->least,
                    key->most);
        return fail_quantity(parser, expected, value);
    }
    *(double *)out = number;
    return json_real(number);
}

json_t *key_integer(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    double number;
    if (!number_of(value, &number) || number < key->least || number > key->most ||
        number != floor(number)) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a whole number from %.0f to %.0f", key->least,
                    key->most);
        return fail_quantity(parser, expected, value);
    }
    *(int *)out = (int)number;
    return json_integer((int)number);
}

json_t *key_duration(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    double seconds = json_number_value(value);
    const char *text = json_string_value(value);
    if (text ? !duration_parse(text, &seconds) : !json_is_number(value))
        return fail_quantity(parser, "a time such as \"90s\", \"1m30s\" or \"8h\"", value);
    if (seconds < key->least || seconds > key->most) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a time from %s to %s",
                    duration_text(key->least).text, duration_text(key->most).text);
        return fail_expected(parser, expected, value);
    }
    *(double *)out = round(seconds * 1e6) / 1e6;
    return json_real(*(double *)out);
}

json_t *key_text(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    if (json_string_length(value) == 0)
        return fail_expected(parser, "some text in quotes", value);
    if ((double)json_string_length(value) > key->most)
        return parser_fail(parser, "the text is longer than the limit of %.0f bytes", key->most);
    *(const char **)out = arena_copy_text(parser->arena, json_string_value(value));
    return json_incref(value);
}

json_t *key_remark(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    (void)out;
    return json_is_string(value) ? json_null() : fail_expected(parser, "text in quotes", value);
}

json_t *key_choice(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    if (!json_is_string(value))
        return fail_expected(parser, "a word in quotes", value);
    const char *const *words = key->detail;
    size_t count = 0;
    while (words[count])
        count++;
    int chosen = (int)name_find(json_string_value(value), words, count);
    if (!words[chosen])
        return parser_fail_unknown(parser, "value", json_string_value(value), words, count);
    memcpy(out, &chosen, sizeof chosen);
    return json_string(words[chosen]);
}

json_t *key_object(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    return parser_read_object(parser, key->detail, value, out);
}

json_t *key_text_list(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    struct text_list *list = out;
    if (json_is_array(value) && json_array_size(value) == 0)
        return json_null();
    const struct key item = {.read = key_text, .most = key->most};
    json_t *texts = json_is_string(value) ? json_pack("[O]", value) : json_incref(value);
    void *items = NULL;
    json_t *normal =
        parser_read_list(parser, &item, texts, sizeof(const char *), &items, &list->count);
    list->items = items;
    json_decref(texts);
    return normal;
}

/* Reads one value, with its key added to `where`. */
static json_t *read_member(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    size_t length = strlen(parser->where);
    text_append(parser->where, sizeof parser->where, "%s%s", length ? "." : "", key->name);
    json_t *normal = key->read(parser, key, value, (char *)out + key->offset);
    parser->where[length] = '\0';
    return normal;
}

bool parser_check_known(struct parser *parser, const struct key *keys, const char *name)
{
    const char *names[MOST_KEYS];
    size_t count = 0;
    for (; keys[count].name; count++) {
        if (strcmp(keys[count].name, name) == 0)
            return true;
        assert(count < MOST_KEYS);
        names[count] = keys[count].name;
    }
    parser_fail_unknown(parser, "key", name, names, count);
    return false;
}

json_t *parser_read_object(struct parser *parser, const struct key *keys, json_t *object, void *out)
{
    if (!json_is_object(object))
        return fail_expected(parser, "keys and values in { }", object);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!parser_check_known(parser, keys, json_object_iter_key(at)))
            return NULL;

    json_t *normal = json_object();
    for (const struct key *key = keys; key->name; key++) {
        json_t *value = json_object_get(object, key->name);
        if (!value)
            continue;
        json_t *member = read_member(parser, key, value, out);
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        if (!json_is_null(member))
            json_object_set_new(normal, key->name, member);
    }
    return normal;
}

json_t *parser_read_map(struct parser *parser, key_reader *read, json_t *object, void *out)
{
    if (!json_is_object(object))
        return fail_expected(parser, "names and values in { }", object);
    if (json_object_size(object) > MOST_ITEMS)
        return parser_fail(parser, "more names than the limit of %d", MOST_ITEMS);
    json_t *normal = json_object();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const struct key key = {.name = json_object_iter_key(at), .read = read};
        json_t *member = read_member(parser, &key, json_object_iter_value(at), out);
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        json_object_set_new(normal, key.name, member);
    }
    return normal;
}

json_t *parser_read_list(struct parser *parser, const struct key *item, json_t *list,
                         size_t item_size, void **items, size_t *count)
{
    if (json_array_size(list) == 0)
        return fail_expected(parser, "at least one item in [ ]", list);
    if (json_array_size(list) > MOST_ITEMS)
        return parser_fail(parser, "more items than the limit of %d", MOST_ITEMS);
    *count = json_array_size(list);
    *items = arena_allocate(parser->arena, *count, item_size);
    json_t *normal = json_array();
    size_t length = strlen(parser->where);
    for (size_t i = 0; i < *count; i++) {
        text_append(parser->where, sizeof parser->where, "[%zu]", i);
        json_t *member =
            item->read(parser, item, json_array_get(list, i), (char *)*items + i * item_size);
        parser->where[length] = '\0';
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        json_array_append_new(normal, member);
    }
    return normal;
}

bool parser_take_version(struct parser *parser, json_t *root)
{
    static const struct key key = {"version", key_integer, .least = 1, .most = 1e6};
    json_t *value = json_object_get(root, key.name);
    if (!value)
        return true;
    int version = 0;
    json_decref(read_member(parser, &key, value, &version));
    json_object_del(root, key.name);
    if (version > FORMAT_VERSION)
        parser_fail(parser, "version %d is newer than this portalstorm reads (%d); upgrade it",
                    version, FORMAT_VERSION);
    return version >= 1 && version <= FORMAT_VERSION;
}
