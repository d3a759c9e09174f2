#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static const struct {
    double seconds;
    const char *names[6];
} time_units[] = {
    {86400, {"d", "day", "days"}},
    {3600, {"h", "hr", "hrs", "hour", "hours"}},
    {60, {"m", "min", "mins", "minute", "minutes"}},
    {1, {"s", "sec", "secs", "second", "seconds"}},
    {1e-3, {"ms", "msec", "millisecond", "milliseconds"}},
    {1e-6, {"us"}},
};

static bool is_space(uint32_t code)
{
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xA0 ||
           (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 || code == 0xFEFF;
}

const char *spaces_skip(const char *text)
{
    uint32_t code;
    for (size_t length; (length = text_character(text, &code)) > 0 && is_space(code);)
        text += length;
    return text;
}

const char *number_scan(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    bool plain = end > text && (size_t)(end - text) <= strspn(text, "+-.0123456789eE");
    return plain && isfinite(*value) ? end : NULL;
}

/* 0 for an unknown unit. */
static double unit_seconds(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(time_units); i++)
        for (const char *const *known = time_units[i].names; *known; known++)
            if (strlen(*known) == length && strncasecmp(*known, name, length) == 0)
                return time_units[i].seconds;
    return 0;
}

bool duration_parse(const char *text, double *seconds)
{
    double total = 0;
    double last_unit = INFINITY;
    do {
        double number;
        text = number_scan(spaces_skip(text), &number);
        if (!text || signbit(number))
            return false;
        text = spaces_skip(text);
        size_t length = 0;
        while (isalpha((unsigned char)text[length]))
            length++;
        bool bare = *text == '\0' && isinf(last_unit);
        double unit = bare ? 1 : unit_seconds(text, length);
        if (unit == 0 || unit >= last_unit)
            return false;
        total += number * unit;
        last_unit = unit;
        text = spaces_skip(text + length);
    } while (*text);
    *seconds = total;
    return isfinite(total);
}

struct quantity_text duration_text(double seconds)
{
    struct quantity_text out = {""};
    if (seconds > 0 && seconds < 0.9995) {
        text_append(out.text, sizeof out.text, "%.3gms", seconds * 1000);
    } else if (!(seconds >= 59.95)) {
        text_append(out.text, sizeof out.text, "%gs", round(seconds * 10) / 10);
    } else {
        double left = round(seconds);
        for (size_t i = 1; time_units[i].seconds >= 1; i++) {
            double whole = floor(left / time_units[i].seconds);
            left -= whole * time_units[i].seconds;
            if (whole > 0)
                text_append(out.text, sizeof out.text, "%.0f%s", whole, time_units[i].names[0]);
        }
    }
    return out;
}
