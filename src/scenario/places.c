/* A scenario's places and routes, and the keys that name them. */

#include <strings.h>

#include "scenario/place_text.h"
#include "scenario/scenario_local.h"

static struct scenario *scenario_of(struct document *document)
{
    const struct loading *loading = document->context;
    return loading->scenario;
}

static json_t *add_place(struct document *document, const char *name, const char *text,
                         const struct place **out)
{
    struct place *place = ARENA_NEW(document->arena, struct place, 1);
    struct error problem;
    if (!place_parse(text, place, &problem))
        return document_fail(document, "%s", problem.message);
    place->name = arena_copy_text(document->arena, name);
    ARRAY_PUSH(NULL, &scenario_of(document)->places, place);
    *out = place;
    quat q = place->position.frame.rotation;
    return json_sprintf("%s %.4f %.4f %.4f %.4f", position_text(&place->position).text, q.w, q.x,
                        q.y, q.z);
}

static json_t *read_named_place(struct document *document, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    const struct place *place;
    if (!json_is_string(value))
        return document_fail(document, "a place is text in quotes, such as \"42.1N, 33.6E\"");
    return add_place(document, key->name, json_string_value(value), &place);
}

json_t *key_place(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_string_value(value);
    if (!text)
        return document_fail(document, "give a place's name, or paste one, in quotes");
    const struct scenario *scenario = scenario_of(document);
    struct suggestion suggestion = {.word = text};
    char names[400] = "";
    for (size_t i = 0; i < scenario->places.count; i++) {
        const struct place *place = scenario->places.items[i];
        if (strcasecmp(place->name, text) == 0) {
            *(const struct place **)out = place;
            return json_string(place->name);
        }
        suggestion_offer(&suggestion, place->name);
        text_append(names, sizeof names, "%s%s", i ? ", " : "", place->name);
    }
    if (strpbrk(text, "0123456789"))
        return add_place(document, text, text, out);
    return document_fail_unknown(document, "place", text, suggestion.best, names);
}

static json_t *read_named_route(struct document *document, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    static const struct key stop = {.read = key_place};
    struct itinerary route = {.name = arena_copy_text(document->arena, key->name)};
    void *places = NULL;
    json_t *normal = document_read_list(document, &stop, value, sizeof(const struct place *),
                                        &places, &route.count);
    route.places = places;
    ARRAY_PUSH(NULL, &scenario_of(document)->routes, route);
    return normal;
}

json_t *key_route(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const struct scenario *scenario = scenario_of(document);
    struct suggestion suggestion = {.word = json_is_string(value) ? json_string_value(value) : ""};
    char names[400] = "";
    for (size_t i = 0; i < scenario->routes.count; i++) {
        const struct itinerary *route = &scenario->routes.items[i];
        if (strcasecmp(route->name, suggestion.word) == 0) {
            *(const struct itinerary **)out = route;
            return json_string(route->name);
        }
        suggestion_offer(&suggestion, route->name);
        text_append(names, sizeof names, "%s%s", i ? ", " : "", route->name);
    }
    return document_fail_unknown(document, "route", suggestion.word, suggestion.best, names);
}

json_t *key_places(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    return document_read_map(document, read_named_place, value, out);
}

json_t *key_routes(struct document *document, const struct key *key, json_t *value, void *out)
{
    (void)key;
    return document_read_map(document, read_named_route, value, out);
}
