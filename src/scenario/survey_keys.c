/* The key "survey". */

#include <stdio.h>

#include "scenario/gazetteer.h"
#include "scenario/scenario_local.h"

#define AT(member) offsetof(struct survey_settings, member)

static const struct survey_settings defaults = {
    .enabled = true, .stay = 4, .most_timed = 48, .most_loaded = 4000};

/* "A9B4", or two opposite corners as "A0B0-AFBF". Returns its end, or NULL. */
static const char *read_area(const char *text, struct survey_area *area)
{
    uint16_t first = 0;
    text = landblock_parse(text, &first);
    uint16_t second = first;
    bool is_region = text && *text == '-';
    if (is_region)
        text = landblock_parse(text + 1, &second);
    *area = (struct survey_area){.west = MIN(landblock_x(first), landblock_x(second)),
                                 .east = MAX(landblock_x(first), landblock_x(second)),
                                 .south = MIN(landblock_y(first), landblock_y(second)),
                                 .north = MAX(landblock_y(first), landblock_y(second)),
                                 .is_region = is_region};
    return text;
}

static json_t *normal_area(const struct survey_area *area)
{
    return area->is_region
               ? json_sprintf("%02X%02X-%02X%02X", area->west, area->south, area->east, area->north)
               : json_sprintf("%02X%02X", area->west, area->south);
}

/* One item can hold several areas, with commas or spaces between them. A name without a letter may
 * have been read as a number. */
static bool read_item(struct parser *parser, json_t *item, struct survey_settings *survey)
{
    static const char separators[] = ", \t\r\n";
    char digits[32];
    snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(item));
    const char *text = json_is_integer(item) ? digits : json_string_value(item);
    if (!text)
        return parser_fail(parser, "expected landblocks as text; one such as 1E10 needs quotes, or "
                                   "0x before it");
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        struct survey_area area;
        const char *end = read_area(text, &area);
        if (!end || (*end && !strchr(separators, *end)))
            return parser_fail(parser,
                               "\"%.*s\" is neither a landblock, from 0000 to FEFE, nor a region "
                               "by its corners, such as A0B0-AFBF",
                               (int)MIN(strcspn(text, separators), 40), text);
        if (survey->areas.count == MOST_ITEMS)
            return parser_fail(parser, "more than the limit of %d; give regions", MOST_ITEMS);
        ARRAY_PUSH(NULL, &survey->areas, area);
        text = end;
    }
    return true;
}

static json_t *key_landblocks(struct parser *parser, const struct key *key, json_t *value,
                              void *out)
{
    (void)key;
    struct survey_settings *survey = out;
    bool is_list = json_is_array(value);
    for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++)
        if (!read_item(parser, is_list ? json_array_get(value, i) : value, survey))
            return NULL;
    if (survey->areas.count == 0)
        return parser_fail(parser, "it names no landblock; leave it out to visit them all");
    json_t *normal = json_array();
    for (size_t i = 0; i < survey->areas.count; i++)
        json_array_append_new(normal, normal_area(&survey->areas.items[i]));
    return normal;
}

json_t *key_survey(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    static const struct key keys[] = {
        {"landblocks", key_landblocks, .offset = 0},
        {"stay", key_duration, AT(stay), 2, 600, NULL},
        {"most_timed", key_integer, AT(most_timed), 0, MAP_LANDBLOCKS * MAP_LANDBLOCKS, NULL},
        {"most_loaded", key_integer, AT(most_loaded), 9, MAP_LANDBLOCKS * MAP_LANDBLOCKS, NULL},
        {NULL},
    };
    (void)key;
    *(struct survey_settings *)out = defaults;
    return parser_read_object(parser, keys, value, out);
}

bool survey_check(const struct scenario *scenario, struct error *error)
{
    if (!scenario->survey.enabled)
        return true;
    if (scenario->search.step || scenario->stage_count > 1)
        return error_input(error, "a survey ends when all is visited, so it takes neither "
                                  "\"stages\" nor \"search\"");
    return !(scenario->travels || scenario->relogs) ||
           error_input(error, "in a survey the operator moves the bots, so they may not travel or "
                              "log off; use a bot such as \"idler\"");
}
