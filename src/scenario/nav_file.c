/*
 *     .nav, a field a line:   uTank2 NAV 1.2 | order | count | each: kind, east, north, up, 0, ...
 *                             uTank2 NAV 1.2 | 3 | the name of a player to follow | a GUID
 *     .af, a node a line:     NAV: tag order
 *                                 word east north up ...          ~~ a comment
 *
 * In an .af file a text is in braces, which are doubled within it, and a route ends at the next
 * NAV: or STATE:. The rest of the file is a program for Virindi Tank, and is passed over.
 */
#include "scenario/nav_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/array.h"

#define NAV_HEADING "uTank2 NAV"
#define BLANKS      " \t\r"
#define COMMENT     "~~"

enum {
    NAV_FOLLOWS = 3 /* in place of an order */
};

/*
 * The fields that follow a node's point, a letter each: text, value, heading, whether it walks, the
 * object's point, and one that is of no use.
 */
static const struct node_layout {
    const char *word, *in_nav, *in_af;
} layouts[NAV_NODE_KINDS] = {
    [NAV_POINT] = {"pnt", "", ""},         [NAV_OLD_PORTAL] = {"prt", "-", "-"},
    [NAV_RECALL] = {"rcl", "v", "t"},      [NAV_PAUSE] = {"pau", "v", "v"},
    [NAV_CHAT] = {"cht", "t", "t"},        [NAV_VENDOR] = {"vnd", "-t", "-t"},
    [NAV_PORTAL] = {"ptl", "tv-p", "pvt"}, [NAV_NPC] = {"tlk", "tv-p", "pvt"},
    [NAV_CHECKPOINT] = {"chk", "", ""},    [NAV_JUMP] = {"jmp", "hwv", "hwv"},
    [NAV_LEADER] = {"flw", "t-", "-t"},
};

/* After a failure, every field is empty or 0. */
struct scanner {
    char *rest; /* of the file, after this line; NULL at its end */
    char *line; /* what is left of this one */
    int number;
    bool is_af, failed;
    struct error *error;
    ARRAY(struct nav_node) nodes;
};

PRINTF_LIKE(2) static void fail(struct scanner *scanner, const char *format, ...)
{
    if (scanner->failed)
        return;
    scanner->failed = true;
    char problem[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    error_set(scanner->error, EXIT_BAD_INPUT, "line %d: %s", scanner->number, problem);
}

/* Without the blanks round it. False at the end of the file. */
static bool next_line(struct scanner *scanner)
{
    char *line = strsep(&scanner->rest, "\n");
    if (!line)
        return false;
    for (size_t length = strlen(line); length > 0 && strchr(BLANKS, line[length - 1]);)
        line[--length] = '\0';
    scanner->line = line + strspn(line, BLANKS);
    scanner->number++;
    return true;
}

static bool is_spent(const struct scanner *scanner)
{
    return !*scanner->line || (scanner->is_af && text_starts(scanner->line, COMMENT));
}

static bool next_full_line(struct scanner *scanner)
{
    while (!scanner->failed && next_line(scanner))
        if (!is_spent(scanner))
            return true;
    return false;
}

/* ---- Fields ---- */

static const char *take_braced(struct scanner *scanner)
{
    char *text = scanner->line, *out = text, *at = text + 1;
    for (; *at && (*at != '}' || at[1] == '}'); at++) {
        at += (*at == '{' || *at == '}') && at[1] == *at;
        *out++ = *at;
    }
    if (!*at)
        fail(scanner, "a text lacks its closing brace");
    scanner->line = at + (*at != '\0');
    *out = '\0';
    return text;
}

static const char *take_word(struct scanner *scanner)
{
    char *word = scanner->line, *end = word;
    while (*end && !strchr(BLANKS, *end) && !text_starts(end, COMMENT))
        end++;
    scanner->line = *end && *end != *COMMENT ? end + 1 : end;
    *end = '\0';
    return word;
}

static const char *take_field(struct scanner *scanner, bool may_be_empty)
{
    if (!scanner->is_af) {
        if (!(may_be_empty ? next_line(scanner) : next_full_line(scanner)))
            fail(scanner, "the file ends too soon; copy it again, or save it from Virindi Tank");
        return scanner->failed ? "" : scanner->line;
    }
    if (is_spent(scanner))
        fail(scanner, "it ends too soon; metaf's reference lists what belongs there");
    if (scanner->failed)
        return "";
    const char *field = *scanner->line == '{' ? take_braced(scanner) : take_word(scanner);
    scanner->line += strspn(scanner->line, BLANKS);
    return field;
}

/* Windows writes a decimal comma in many countries. */
static double take_number(struct scanner *scanner)
{
    const char *field = take_field(scanner, false);
    char digits[64], *end;
    text_copy(digits, sizeof digits, field);
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    double number = strtod(digits, &end);
    if (end > digits && !*end && isfinite(number) && strlen(field) < sizeof digits)
        return number;
    fail(scanner, "expected a number, and found \"%.40s\"", field);
    return 0;
}

static int take_whole(struct scanner *scanner, int least, int most, const char *what)
{
    double number = take_number(scanner);
    if (number >= least && number <= most && number == floor(number))
        return (int)number;
    fail(scanner, "%s must be from %d to %d, and is %g", what, least, most, number);
    return least;
}

static struct nav_point take_point(struct scanner *scanner)
{
    struct nav_point point;
    point.east = take_number(scanner);
    point.north = take_number(scanner);
    point.up = take_number(scanner);
    return point;
}

static void take_node(struct scanner *scanner, enum nav_node_kind kind)
{
    struct nav_node node = {.kind = kind, .line = scanner->number};
    if (kind != NAV_LEADER)
        node.point = take_point(scanner);
    if (kind != NAV_LEADER && !scanner->is_af)
        take_number(scanner);
    for (const char *at = scanner->is_af ? layouts[kind].in_af : layouts[kind].in_nav; *at; at++) {
        if (*at == 't')
            node.text = take_field(scanner, true);
        else if (*at == 'v')
            node.value = take_number(scanner);
        else if (*at == 'h')
            node.heading = take_number(scanner);
        else if (*at == 'w')
            node.walks = strcasecmp(take_field(scanner, false), "True") == 0;
        else if (*at == 'p')
            node.point = take_point(scanner);
        else
            take_field(scanner, false);
    }
    if (scanner->nodes.count == NAV_MOST_NODES)
        fail(scanner, "more waypoints than the limit of %d; split the route", NAV_MOST_NODES);
    ARRAY_PUSH(NULL, &scanner->nodes, node);
}

/* ---- .nav ---- */

static enum route_order read_nav(struct scanner *scanner, const char *tag)
{
    static const enum route_order orders[] = {
        [1] = ROUTE_CIRCULAR, [2] = ROUTE_LINEAR, [NAV_FOLLOWS] = ROUTE_CIRCULAR, [4] = ROUTE_ONCE};
    if (strcmp(scanner->line, NAV_HEADING " 1.2") != 0)
        fail(scanner, "only version 1.2 is known; load the route in Virindi Tank, and save it");
    if (tag)
        fail(scanner, "a .nav file has one route; leave out \"#%.60s\"", tag);
    int order = take_whole(scanner, 1, 4, "the kind of route");
    if (order == NAV_FOLLOWS)
        take_node(scanner, NAV_LEADER);
    int count = order == NAV_FOLLOWS
                    ? 0
                    : take_whole(scanner, 0, NAV_MOST_NODES, "the number of waypoints");
    for (int i = 0; i < count && !scanner->failed; i++)
        take_node(scanner, take_whole(scanner, 0, NAV_JUMP, "the kind of waypoint"));
    if (next_full_line(scanner))
        fail(scanner,
             "there is more after the %d waypoints that the file announces; correct that "
             "number, on its third line",
             count);
    return orders[order];
}

/* ---- .af ---- */

static bool take_heading(struct scanner *scanner, const char *heading)
{
    if (!text_starts(scanner->line, heading))
        return false;
    scanner->line += strlen(heading);
    scanner->line += strspn(scanner->line, BLANKS);
    return true;
}

static enum route_order take_af_order(struct scanner *scanner)
{
    const char *word = take_field(scanner, false);
    for (enum route_order order = 0; order < ROUTE_ORDER_COUNT; order++)
        if (strcasecmp(word, route_order_name(order)) == 0)
            return order;
    if (strcasecmp(word, "follow") == 0)
        return ROUTE_CIRCULAR;
    fail(scanner, "a route is circular, linear, once or follow, and not \"%.40s\"", word);
    return ROUTE_ONCE;
}

static void take_af_node(struct scanner *scanner)
{
    const char *word = take_field(scanner, false);
    enum nav_node_kind kind = 0;
    while (kind < NAV_NODE_KINDS && strcasecmp(word, layouts[kind].word) != 0)
        kind++;
    if (kind == NAV_NODE_KINDS)
        fail(scanner, "\"%.40s\" is no kind of waypoint; a comment begins with " COMMENT, word);
    else
        take_node(scanner, kind);
    if (!is_spent(scanner))
        fail(scanner, "\"%.40s\" is left over; a comment begins with " COMMENT, scanner->line);
}

struct tags {
    size_t count, matches;
    char list[200];
};

static void refuse_choice(struct scanner *scanner, const char *tag, const struct tags *tags)
{
    scanner->failed = true;
    if (tags->count == 0)
        error_set(scanner->error, EXIT_BAD_INPUT,
                  "it holds no route: a .nav file begins with \"" NAV_HEADING "\", and an .af file "
                  "has a line that begins with \"NAV:\". metaf makes an .af file of a .met file");
    else if (!tag)
        error_set(scanner->error, EXIT_BAD_INPUT,
                  "it holds %zu routes; add one of these to the file's name: %s", tags->count,
                  tags->list);
    else
        error_set(scanner->error, EXIT_BAD_INPUT, "it holds %s route \"%.60s\"; it has: %s",
                  tags->matches ? "more than one" : "no", tag, tags->list);
}

/* Only the route that is wanted needs to be sound. */
static enum route_order read_af(struct scanner *scanner, const char *tag)
{
    enum route_order order = ROUTE_ONCE;
    struct tags tags = {0};
    bool is_within = false;
    do {
        if (take_heading(scanner, "NAV:")) {
            const char *found = take_field(scanner, false);
            tags.matches += !tag || strcmp(found, tag) == 0;
            is_within = tags.matches == 1 && (!tag || strcmp(found, tag) == 0);
            text_append(tags.list, sizeof tags.list, "%s#%s", tags.count++ ? ", " : "", found);
            order = is_within ? take_af_order(scanner) : order;
        } else if (take_heading(scanner, "STATE:")) {
            is_within = false;
        } else if (is_within) {
            take_af_node(scanner);
        }
    } while (next_full_line(scanner));
    if (!scanner->failed && tags.matches != 1)
        refuse_choice(scanner, tag, &tags);
    return order;
}

bool nav_file_parse(char *text, const char *tag, struct arena *arena, struct nav_file *route,
                    struct error *error)
{
    struct scanner scanner = {.rest = text, .line = text, .error = error};
    next_full_line(&scanner);
    scanner.is_af = !text_starts(scanner.line, NAV_HEADING);
    route->order = scanner.is_af ? read_af(&scanner, tag) : read_nav(&scanner, tag);
    route->count = scanner.nodes.count;
    route->nodes = arena_copy(arena, scanner.nodes.items, route->count, sizeof *route->nodes);
    ARRAY_RELEASE(&scanner.nodes);
    return !scanner.failed &&
           (route->count > 0 || error_input(error, "the route has no waypoints; record some"));
}
