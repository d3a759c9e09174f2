/* A scenario's places and routes, and the keys that name them. */

#include "scenario/place_text.h"
#include "scenario/scenario_local.h"

/* Steps name places and routes in any letter case, so a namesake can never be chosen. */
static void add_name(struct parser *parser, struct names *names, const char *name)
{
    size_t earlier = name_find(name, names->items, names->count);
    if (earlier < names->count)
        loading_warn(parser, "this name always stands for \"%s\"; rename one of them",
                     names->items[earlier]);
    ARRAY_PUSH(NULL, names, name);
}

static json_t *add_place(struct parser *parser, const char *name, const char *text,
                         const struct place **out)
{
    struct loading *loading = parser->context;
    if (loading->places.count == MOST_ITEMS)
        return parser_fail(parser, "more places than the limit of %d", MOST_ITEMS);
    struct place *place = ARENA_NEW(parser->arena, struct place, 1);
    struct error problem;
    if (!place_parse(text, place, &problem))
        return parser_fail(parser, "%s", problem.message);
    if (place_has_decimal_commas(text))
        loading_warn(parser, "a comma parts two numbers, so this is %s; write decimal points",
                     position_text(&place->position).text);
    place->name = arena_copy_text(parser->arena, name);
    add_name(parser, &loading->places, place->name);
    ARRAY_PUSH(NULL, &loading->scenario->places, place);
    *out = place;
    quat q = place->position.frame.rotation;
    return json_sprintf("%s %.4f %.4f %.4f %.4f", position_text(&place->position).text, q.w, q.x,
                        q.y, q.z);
}

static json_t *read_named_place(struct parser *parser, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    const struct place *place;
    if (!json_is_string(value))
        return parser_fail(parser, "a place is text in quotes, such as \"42.1N, 33.6E\"");
    return add_place(parser, key->name, json_string_value(value), &place);
}

json_t *key_place(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_string_value(value);
    if (!text)
        return parser_fail(parser, "give a place's name, or paste one, in quotes");
    const struct loading *loading = parser->context;
    const struct names *names = &loading->places;
    size_t index = name_find(text, names->items, names->count);
    if (index < names->count) {
        *(const struct place **)out = loading->scenario->places.items[index];
        return json_string(names->items[index]);
    }
    if (strpbrk(text, "0123456789"))
        return add_place(parser, text, text, out);
    return parser_fail_unknown(parser, "place", text, names->items, names->count);
}

static json_t *read_named_route(struct parser *parser, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    static const struct key stop = {.read = key_place};
    struct itinerary route = {.name = arena_copy_text(parser->arena, key->name)};
    void *places = NULL;
    json_t *normal =
        parser_read_list(parser, &stop, value, sizeof(const struct place *), &places, &route.count);
    route.places = places;
    struct loading *loading = parser->context;
    add_name(parser, &loading->routes, route.name);
    ARRAY_PUSH(NULL, &loading->scenario->routes, route);
    return normal;
}

json_t *key_route(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_string_value(value);
    const struct loading *loading = parser->context;
    const struct names *names = &loading->routes;
    size_t index = name_find(text ? text : "", names->items, names->count);
    if (index == names->count)
        return text ? parser_fail_unknown(parser, "route", text, names->items, names->count)
                    : parser_fail(parser, "give the name of one of the scenario's routes");
    *(const struct itinerary **)out = &loading->scenario->routes.items[index];
    return json_string(names->items[index]);
}

json_t *key_places(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    return parser_read_map(parser, read_named_place, value, out);
}

json_t *key_routes(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    return parser_read_map(parser, read_named_route, value, out);
}
