#include "base/moment.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

/* Its failure is sticky. */
struct cursor {
    const char *at;
    bool failed;
};

static bool take_any(struct cursor *cursor, const char *marks)
{
    bool found = *cursor->at && strchr(marks, *cursor->at);
    cursor->at += found;
    return found;
}

/* So many digits, after a separator that ISO 8601's basic form leaves out. */
static int take_field(struct cursor *cursor, const char *separator, int digits, int most)
{
    take_any(cursor, separator);
    int value = 0;
    for (; digits > 0 && isdigit((unsigned char)*cursor->at); digits--)
        value = 10 * value + (*cursor->at++ - '0');
    cursor->failed |= digits > 0 || value > most;
    return value;
}

static bool has_field(const struct cursor *cursor)
{
    return *cursor->at == ':' || isdigit((unsigned char)*cursor->at);
}

static double take_fraction(struct cursor *cursor)
{
    double fraction = 0;
    if (!take_any(cursor, ".,"))
        return 0;
    int place = 0;
    do
        fraction += take_field(cursor, "", 1, 9) * pow(10, --place);
    while (isdigit((unsigned char)*cursor->at));
    return fraction;
}

/* Seconds east of UTC. */
static int take_zone(struct cursor *cursor)
{
    if (take_any(cursor, "Zz"))
        return 0;
    int sign = *cursor->at == '-' ? -1 : 1;
    cursor->failed |= !take_any(cursor, "+-");
    int hours = take_field(cursor, "", 2, 23);
    return sign * (3600 * hours + (has_field(cursor) ? 60 * take_field(cursor, ":", 2, 59) : 0));
}

bool moment_parse(const char *text, double *unix_time)
{
    struct cursor cursor = {text, false};
    struct tm parts = {.tm_isdst = -1};
    parts.tm_year = take_field(&cursor, "", 4, 9999) - 1900;
    int month = parts.tm_mon = take_field(&cursor, "-", 2, 12) - 1;
    parts.tm_mday = take_field(&cursor, "-", 2, 31);
    cursor.failed |= !take_any(&cursor, "Tt ");
    parts.tm_hour = take_field(&cursor, "", 2, 23);
    parts.tm_min = take_field(&cursor, ":", 2, 59);
    double fraction = 0;
    if (has_field(&cursor)) {
        parts.tm_sec = take_field(&cursor, ":", 2, 59);
        fraction = take_fraction(&cursor);
    }
    time_t whole = *cursor.at ? timegm(&parts) - take_zone(&cursor) : mktime(&parts);
    *unix_time = (double)whole + fraction;

    /* Both turn 30 February into a day of March. */
    return !cursor.failed && !*cursor.at && parts.tm_mon == month;
}

struct quantity_text moment_text(double unix_time)
{
    struct quantity_text out = {"an unknown time"};
    struct tm parts;
    if (unix_time >= 0 && unix_time <= LATEST_UNIX_TIME &&
        gmtime_r(&(time_t){(time_t)unix_time}, &parts))
        strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return out;
}
