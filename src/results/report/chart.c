#include "results/report/chart.h"

#include <assert.h>
#include <math.h>

struct axis *axis_create(struct arena *arena, const char *name, double first, double last,
                         double step)
{
    struct axis *axis = ARENA_NEW(arena, struct axis, 1);
    double span = fmax(last - first, 0);
    double width = step * fmax(1, ceil(span / step / CHART_MOST_BINS));
    axis->name = name;
    axis->low = first;
    axis->high = first + (span > 0 ? span : step);
    axis->bin_count = (size_t)ceil(span / width) + 1;
    axis->bins = ARENA_NEW(arena, double, axis->bin_count);
    for (size_t i = 0; i < axis->bin_count; i++)
        axis->bins[i] = first + fmin((double)i * width, span);
    return axis;
}

struct chart *chart_create(struct arena *arena, const char *title, const char *unit,
                           const struct axis *axis)
{
    struct chart *chart = ARENA_NEW(arena, struct chart, 1);
    *chart = (struct chart){.title = title, .unit = unit, .axis = axis};
    return chart;
}

struct series *chart_add_series(struct arena *arena, struct chart *chart, const char *name,
                                enum series_style style)
{
    assert(chart->series_count < CHART_MOST_SERIES);
    size_t count = chart->axis->bin_count;
    struct series *series = &chart->series[chart->series_count++];
    *series = (struct series){name, style, ARENA_NEW(arena, double, count),
                              ARENA_NEW(arena, double, count)};
    for (size_t i = 0; i < count; i++)
        series->low[i] = series->high[i] = NAN;
    return series;
}

void chart_plot(const struct chart *chart, struct series *series, double x, double y)
{
    const struct axis *axis = chart->axis;
    if (!isfinite(y) || !(x >= axis->low && x <= axis->high))
        return;
    size_t bin = 0;
    for (size_t last = axis->bin_count - 1; bin < last;) {
        size_t middle = (bin + last) / 2;
        if (axis->bins[middle] < x)
            bin = middle + 1;
        else
            last = middle;
    }
    series->low[bin] = fmin(series->low[bin], y);
    series->high[bin] = fmax(series->high[bin], y);
}

void chart_drop_empty_series(struct chart *chart)
{
    size_t kept = 0;
    for (size_t i = 0; i < chart->series_count; i++) {
        size_t bin = 0;
        while (bin < chart->axis->bin_count && isnan(chart->series[i].high[bin]))
            bin++;
        if (bin < chart->axis->bin_count)
            chart->series[kept++] = chart->series[i];
    }
    chart->series_count = kept;
}
