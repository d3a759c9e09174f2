#include "results/analysis/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/text.h"

/* Each is a thousand of the one before. */
static const char *const ladders[][4] = {{"bytes", "kB", "MB", "GB"}, {"us", "ms", "s"}};

struct phrase phrase_number(double value)
{
    struct phrase phrase = {"-"};
    double size = fabs(value);
    if (isnan(value))
        return phrase;
    if (size < 999.5 || size >= 1e18) {
        snprintf(phrase.text, sizeof phrase.text, "%.3g", size < 1e-4 ? 0 : value);
        return phrase;
    }
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%.0f", size);
    char *out = phrase.text + (value < 0);
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return phrase;
}

struct phrase phrase_scaled_unit(double largest, const char *unit, double *divisor)
{
    struct phrase phrase = {""};
    size_t length = strcspn(unit, " /");
    *divisor = 1;
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        const char *const *ladder = ladders[i];
        for (size_t rung = 0; rung < COUNT_OF(ladders[i]) && ladder[rung]; rung++) {
            if (strlen(ladder[rung]) != length || strncmp(ladder[rung], unit, length) != 0)
                continue;
            while (rung + 1 < COUNT_OF(ladders[i]) && ladder[rung + 1] &&
                   fabs(largest) >= 999.5 * *divisor) {
                rung++;
                *divisor *= 1000;
            }
            text_append(phrase.text, sizeof phrase.text, "%s%s", ladder[rung], unit + length);
            return phrase;
        }
    }
    text_copy(phrase.text, sizeof phrase.text, unit);
    return phrase;
}

/* "objects/lap" becomes "object/lap", and "meshes" "mesh"; "ms" and "s" stay. */
static void make_singular(char *unit)
{
    char *end = unit + strcspn(unit, " /");
    if (end - unit < 4 || end[-1] != 's')
        return;
    bool hissing = strncmp(end - 4, "shes", 4) == 0 || strncmp(end - 4, "sses", 4) == 0;
    memmove(end - (hissing ? 2 : 1), end, strlen(end) + 1);
}

struct phrase phrase_quantity(double value, const char *unit)
{
    double divisor;
    struct phrase scaled = phrase_scaled_unit(value, unit, &divisor);
    struct phrase phrase = phrase_number(value / divisor);
    if (strcmp(phrase.text, "1") == 0)
        make_singular(scaled.text);
    if (!isnan(value) && *unit)
        text_append(phrase.text, sizeof phrase.text, "%s%s", *unit == '%' ? "" : " ", scaled.text);
    return phrase;
}

struct phrase phrase_change(double before, double after, double resolution, const char *unit)
{
    struct phrase phrase = {""};
    const char *sign = after > before ? "+" : "";
    if (!(before > resolution && after >= 0))
        text_append(phrase.text, sizeof phrase.text, "%s%s", sign,
                    phrase_quantity(after - before, unit).text);
    else if (after >= 2 * before)
        text_append(phrase.text, sizeof phrase.text, "x%s", phrase_number(after / before).text);
    else
        text_append(phrase.text, sizeof phrase.text, "%+ld%%", lround(100 * (after / before - 1)));
    return phrase;
}

struct phrase phrase_date(int64_t unix_time)
{
    struct phrase phrase = {"-"};
    time_t time = unix_time;
    struct tm parts;
    if (gmtime_r(&time, &parts))
        strftime(phrase.text, sizeof phrase.text, "%Y-%m-%d %H:%M UTC", &parts);
    return phrase;
}
