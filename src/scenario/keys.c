#include "scenario/keys.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/units.h"

json_t *document_fail(struct document *document, const char *format, ...)
{
    char problem[sizeof document->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    error_set(document->error, EXIT_BAD_INPUT, "%s", problem);
    if (*document->where)
        error_add_context(document->error, "%s", document->where);
    return NULL;
}

json_t *document_fail_unknown(struct document *document, const char *kind, const char *word,
                              const char *best, const char *choices)
{
    if (best)
        return document_fail(document, "unknown %s \"%s\"; did you mean \"%s\"?", kind, word, best);
    return document_fail(document, "unknown %s \"%s\"; use one of: %s", kind, word,
                         *choices ? choices : "(there are none)");
}

static json_t *fail_expected(struct document *document, const char *expected, json_t *value)
{
    char found[61] = "";
    json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return document_fail(document, "expected %s, found %s", expected,
                         *found ? found : "something else");
}

json_t *key_boolean(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    bool yes = json_is_true(value) || strcasecmp(text, "true") == 0;
    if (!yes && !json_is_false(value) && strcasecmp(text, "false") != 0)
        return fail_expected(document, "true or false", value);
    *(bool *)out = yes;
    return json_boolean(yes);
}

static bool number_of(json_t *value, double *number)
{
    *number = json_number_value(value);
    const char *text = json_string_value(value);
    if (!text)
        return json_is_number(value);
    const char *end = number_scan(text + strspn(text, " "), number);
    if (!end)
        return false;
    end += strspn(end, " ");
    if (*end == '%')
        *number /= 100;
    return end[*end == '%'] == '\0';
}

json_t *key_number(struct document *document, const struct key *key, json_t *value, void *out)
{
    double number;
    if (!number_of(value, &number) || number < key->least || number > key->most) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a number from %g to %g", key->least, key->most);
        return fail_expected(document, expected, value);
    }
    *(double *)out = number;
    return json_real(number);
}

json_t *key_integer(struct document *document, const struct key *key, json_t *value, void *out)
{
    double number;
    if (!number_of(value, &number) || number < key->least || number > key->most ||
        number != floor(number)) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a whole number from %.0f to %.0f", key->least,
                    key->most);
        return fail_expected(document, expected, value);
    }
    *(int *)out = (int)number;
    return json_integer((int)number);
}

json_t *key_duration(struct document *document, const struct key *key, json_t *value, void *out)
{
    double seconds = json_number_value(value);
    const char *text = json_string_value(value);
    if (text ? !duration_parse(text, &seconds) : !json_is_number(value))
        return fail_expected(document, "a time such as \"90s\", \"1m30s\" or \"8h\"", value);
    if (seconds < key->least || seconds > key->most) {
        char expected[80] = "";
        text_append(expected, sizeof expected, "a time from %s to %s",
                    duration_text(key->least).text, duration_text(key->most).text);
        return fail_expected(document, expected, value);
    }
    *(double *)out = round(seconds * 1e6) / 1e6;
    return json_real(*(double *)out);
}

json_t *key_text(struct document *document, const struct key *key, json_t *value, void *out)
{
    if (json_string_length(value) == 0)
        return fail_expected(document, "some text in quotes", value);
    if ((double)json_string_length(value) > key->most)
        return document_fail(document, "the text is longer than the limit of %.0f bytes",
                             key->most);
    *(const char **)out = arena_copy_text(document->arena, json_string_value(value));
    return json_incref(value);
}

json_t *key_remark(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    (void)out;
    return json_is_string(value) ? json_null() : fail_expected(document, "text in quotes", value);
}

json_t *key_choice(struct document *document, const struct key *key, json_t *value, void *out)
{
    if (!json_is_string(value))
        return fail_expected(document, "a word in quotes", value);
    const char *const *words = key->detail;
    struct suggestion suggestion = {.word = json_string_value(value)};
    char choices[400] = "";
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(words[i], suggestion.word) == 0) {
            memcpy(out, &i, sizeof i);
            return json_string(words[i]);
        }
        suggestion_offer(&suggestion, words[i]);
        text_append(choices, sizeof choices, "%s%s", i ? ", " : "", words[i]);
    }
    return document_fail_unknown(document, "value", suggestion.word, suggestion.best, choices);
}

json_t *key_object(struct document *document, const struct key *key, json_t *value, void *out)
{
    return document_read_object(document, key->detail, value, out);
}

json_t *key_text_list(struct document *document, const struct key *key, json_t *value, void *out)
{
    struct text_list *list = out;
    if (json_is_array(value) && json_array_size(value) == 0)
        return json_null();
    const struct key item = {.read = key_text, .most = key->most};
    json_t *texts = json_is_string(value) ? json_pack("[O]", value) : json_incref(value);
    void *items = NULL;
    json_t *normal =
        document_read_list(document, &item, texts, sizeof(const char *), &items, &list->count);
    list->items = items;
    json_decref(texts);
    return normal;
}

json_t *document_read_member(struct document *document, const struct key *key, json_t *value,
                             void *out)
{
    size_t length = strlen(document->where);
    text_append(document->where, sizeof document->where, "%s%s", length ? "." : "", key->name);
    json_t *normal = key->read(document, key, value, (char *)out + key->offset);
    document->where[length] = '\0';
    return normal;
}

static bool check_known(struct document *document, const struct key *keys, const char *name)
{
    struct suggestion suggestion = {.word = name};
    char choices[400] = "";
    for (const struct key *key = keys; key->name; key++) {
        if (strcmp(key->name, name) == 0)
            return true;
        suggestion_offer(&suggestion, key->name);
        text_append(choices, sizeof choices, "%s%s", key == keys ? "" : ", ", key->name);
    }
    document_fail_unknown(document, "key", name, suggestion.best, choices);
    return false;
}

json_t *document_read_object(struct document *document, const struct key *keys, json_t *object,
                             void *out)
{
    if (!json_is_object(object))
        return fail_expected(document, "keys and values in { }", object);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!check_known(document, keys, json_object_iter_key(at)))
            return NULL;

    json_t *normal = json_object();
    for (const struct key *key = keys; key->name; key++) {
        json_t *value = json_object_get(object, key->name);
        if (!value)
            continue;
        json_t *member = document_read_member(document, key, value, out);
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        if (!json_is_null(member))
            json_object_set_new(normal, key->name, member);
    }
    return normal;
}

json_t *document_read_map(struct document *document, key_reader *read, json_t *object, void *out)
{
    if (!json_is_object(object))
        return fail_expected(document, "names and values in { }", object);
    json_t *normal = json_object();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const struct key key = {.name = json_object_iter_key(at), .read = read};
        json_t *member = document_read_member(document, &key, json_object_iter_value(at), out);
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        json_object_set_new(normal, key.name, member);
    }
    return normal;
}

json_t *document_read_list(struct document *document, const struct key *item, json_t *list,
                           size_t item_size, void **items, size_t *count)
{
    if (json_array_size(list) == 0)
        return fail_expected(document, "at least one item in [ ]", list);
    *count = json_array_size(list);
    *items = arena_allocate(document->arena, *count, item_size);
    json_t *normal = json_array();
    size_t length = strlen(document->where);
    for (size_t i = 0; i < *count; i++) {
        text_append(document->where, sizeof document->where, "[%zu]", i);
        json_t *member =
            item->read(document, item, json_array_get(list, i), (char *)*items + i * item_size);
        document->where[length] = '\0';
        if (!member) {
            json_decref(normal);
            return NULL;
        }
        json_array_append_new(normal, member);
    }
    return normal;
}

bool document_take_version(struct document *document, json_t *root)
{
    static const struct key key = {"version", key_integer, .least = 1, .most = 1e6};
    json_t *value = json_object_get(root, key.name);
    if (!value)
        return true;
    int version = 0;
    json_decref(document_read_member(document, &key, value, &version));
    json_object_del(root, key.name);
    if (version > FORMAT_VERSION)
        document_fail(document, "version %d is newer than this portalstorm reads (%d); upgrade it",
                      version, FORMAT_VERSION);
    return version >= 1 && version <= FORMAT_VERSION;
}
