/* A scenario's places and routes, and the keys that name them. */

#include <strings.h>

#include "scenario/place_text.h"
#include "scenario/scenario_local.h"

#define BLANKS " \t\r\n"

#define BEFORE_THE_RUN "put it under the scenario's \"places\", and give its name"

enum {
    LONGEST_LOOKUP_NAME = 100
};

/* Steps name places and routes in any letter case, so a namesake can never be chosen. */
static void add_name(struct parser *parser, struct names *names, const char *name)
{
    size_t earlier = name_find(name, names->items, names->count);
    if (earlier < names->count)
        loading_warn(parser, "this name always stands for \"%s\"; rename one of them",
                     names->items[earlier]);
    ARRAY_PUSH(NULL, names, name);
}

static json_t *read_pasted(struct parser *parser, const char *text, struct place *place)
{
    struct error problem;
    if (!place_parse(text, place, &problem))
        return parser_fail(parser, "%s", problem.message);
    if (place_has_decimal_commas(text))
        loading_warn(parser, "a comma parts two numbers, so this is %s; write decimal points",
                     position_text(&place->position).text);
    quat q = place->position.frame.rotation;
    return json_sprintf("%s %.4f %.4f %.4f %.4f", position_text(&place->position).text, q.w, q.x,
                        q.y, q.z);
}

/* What follows "@telepoi" or "@teledungeon"; NULL if the text begins with neither. */
static const char *after_command(const char *text, enum place_kind *kind)
{
    text += strspn(text, BLANKS);
    text += *text == '@' || *text == '/';
    for (*kind = PLACE_POINT_OF_INTEREST; *kind <= PLACE_DUNGEON; ++*kind) {
        size_t length = strlen(place_command(*kind));
        if (strcspn(text, BLANKS) == length && strncasecmp(text, place_command(*kind), length) == 0)
            return text + length + strspn(text + length, BLANKS);
    }
    *kind = PLACE_PASTED;
    return NULL;
}

/* The name goes into a command of the operator's. */
static json_t *read_lookup(struct parser *parser, const char *text, struct place *place)
{
    char *name = arena_copy_text(parser->arena, text);
    size_t length = strlen(name);
    while (length > 0 && strchr(BLANKS, name[length - 1]))
        name[--length] = '\0';
    bool plain = length > 0 && length <= LONGEST_LOOKUP_NAME;
    for (size_t i = 0; i < length; i++)
        plain &= name[i] >= ' ' && name[i] <= '~' && name[i] != '"';
    if (!plain)
        return parser_fail(parser,
                           "after @%s, give a name of 1 to %d ASCII characters, without quotes",
                           place_command(place->kind), LONGEST_LOOKUP_NAME);
    place->lookup_name = name;
    return json_sprintf("@%s %s", place_command(place->kind), name);
}

static struct place *new_place(struct parser *parser)
{
    struct loading *loading = parser->context;
    if (loading->scenario->place_names.count < MOST_ITEMS)
        return ARENA_NEW(parser->arena, struct place, 1);
    parser_fail(parser, "more places than the limit of %d", MOST_ITEMS);
    return NULL;
}

static void keep_place(struct parser *parser, const char *name, struct place *place)
{
    struct loading *loading = parser->context;
    place->name = arena_copy_text(parser->arena, name);
    add_name(parser, &loading->scenario->place_names, place->name);
    ARRAY_PUSH(NULL, &loading->scenario->places, place);
}

/* Heights are read, and names are looked up, only before a run. */
static json_t *take_scripts_place(struct parser *parser, const char *name, struct place *place,
                                  json_t *normal)
{
    place->name = arena_copy_text(parser->arena, name);
    place->kind = PLACE_PASTED_BY_SCRIPT;
    if (!place->on_terrain && !place_is_named(place))
        return normal;
    json_decref(normal);
    return parser_fail(parser, "\"%.100s\" is no whole position; " BEFORE_THE_RUN, name);
}

static json_t *add_place(struct parser *parser, const char *name, const char *text,
                         struct place **out)
{
    struct place *place = *out = new_place(parser);
    if (!place)
        return NULL;
    const char *lookup = after_command(text, &place->kind);
    json_t *normal = lookup ? read_lookup(parser, lookup, place) : read_pasted(parser, text, place);
    if (normal && ((struct loading *)parser->context)->is_running)
        return take_scripts_place(parser, name, place, normal);
    if (normal)
        keep_place(parser, name, place);
    return normal;
}

static json_t *read_named_place(struct parser *parser, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    struct place *place;
    if (!json_is_string(value))
        return parser_fail(parser, "a place is text in quotes, such as \"42.1N, 33.6E\"");
    return add_place(parser, key->name, json_string_value(value), &place);
}

static json_t *find_place(struct parser *parser, json_t *value, struct place **out)
{
    const char *text = json_string_value(value);
    if (!text)
        return parser_fail(parser, "give a place's name, or paste one, in quotes");
    const struct loading *loading = parser->context;
    const struct names *names = &loading->scenario->place_names;
    size_t index = name_find(text, names->items, names->count);
    if (index < names->count) {
        *out = loading->scenario->places.items[index];
        return json_string(names->items[index]);
    }
    enum place_kind kind;
    if (strpbrk(text, "0123456789") || after_command(text, &kind))
        return add_place(parser, text, text, out);
    return parser_fail_unknown(parser, "place", text, names->items, names->count);
}

json_t *key_stop(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    struct place *place = NULL;
    json_t *normal = find_place(parser, value, &place);
    *(const struct place **)out = place;
    if (!normal || !place || place->kind != PLACE_PASTED_BY_SCRIPT)
        return normal;
    json_decref(normal);
    return parser_fail(parser, "a bot travels only to places that the run knows; " BEFORE_THE_RUN);
}

json_t *key_place(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    struct place *place = NULL;
    json_t *normal = find_place(parser, value, &place);
    if (place && !((struct loading *)parser->context)->is_running)
        place->needs_position = true;
    *(const struct place **)out = place;
    return normal;
}

/* Gathering at the start gives the work that new characters do, so it makes no other scenario. */
json_t *key_gather(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    bool at_start = false;
    struct error not_boolean;
    json_t *boolean = key_boolean(&(struct parser){.error = &not_boolean}, key, value, &at_start);
    if (!boolean)
        return key_place(parser, key, value, out);
    json_decref(boolean);
    if (!at_start)
        return json_null();
    struct place *place = new_place(parser);
    if (!place)
        return NULL;
    place->kind = PLACE_START;
    keep_place(parser, "(the start)", place);
    *(const struct place **)out = place;
    return json_null();
}

static json_t *read_named_route(struct parser *parser, const struct key *key, json_t *value,
                                void *out)
{
    (void)out;
    static const struct key stop = {.read = key_stop};
    struct itinerary route = {.name = arena_copy_text(parser->arena, key->name)};
    void *places = NULL;
    json_t *normal =
        parser_read_list(parser, &stop, value, sizeof(const struct place *), &places, &route.count);
    route.places = places;
    struct loading *loading = parser->context;
    add_name(parser, &loading->scenario->route_names, route.name);
    ARRAY_PUSH(NULL, &loading->scenario->routes, route);
    return normal;
}

json_t *key_route(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    const char *text = json_string_value(value);
    const struct loading *loading = parser->context;
    const struct names *names = &loading->scenario->route_names;
    size_t index = name_find(text ? text : "", names->items, names->count);
    if (index == names->count)
        return text ? parser_fail_unknown(parser, "route", text, names->items, names->count)
                    : parser_fail(parser, "give the name of one of the scenario's routes");
    *(const struct itinerary **)out = &loading->scenario->routes.items[index];
    return json_string(names->items[index]);
}

void scenario_locate_place(const struct scenario *scenario, size_t index,
                           const struct position *position)
{
    scenario->places.items[index]->position = *position;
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
