#include "base/moment.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

/* strptime also takes "01:3" and 30 February, so the time must have the digits that were written.
 */
static bool has_digits_of(struct tm *parts, const char *text, const char *end)
{
    char digits[32] = "";
    timegm(parts);
    strftime(digits, sizeof digits, "%Y%m%d%H%M%S", parts);
    for (const char *digit = digits; text < end; text++)
        if (isdigit((unsigned char)*text) && *text != *digit++)
            return false;
    return true;
}

static const char *read_date_and_time(const char *text, struct tm *parts)
{
    static const char *const formats[] = {"%FT%T", "%FT%R",         "%F %T",
                                          "%F %R", "%Y%m%dT%H%M%S", "%Y%m%dT%H%M"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *parts = (struct tm){0};
        const char *rest = strptime(text, formats[i], parts);
        if (rest && has_digits_of(parts, text, rest))
            return rest;
    }
    return NULL;
}

bool moment_parse(const char *text, double *unix_time)
{
    struct tm parts, zone = {0};
    const char *rest = read_date_and_time(text, &parts);
    if (!rest)
        return false;
    size_t digits = *rest == '.' || *rest == ',' ? strspn(rest + 1, "0123456789") : 0;
    double fraction = 0;
    for (size_t i = digits; i > 0; i--)
        fraction = (fraction + rest[i] - '0') / 10;
    rest += digits ? 1 + digits : 0;

    const char *end = *rest && strcmp(rest, "z") != 0 ? strptime(rest, "%z", &zone) : "";
    parts.tm_isdst = -1;
    *unix_time = (double)(*rest ? timegm(&parts) - zone.tm_gmtoff : mktime(&parts)) + fraction;
    return end && !*end;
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
