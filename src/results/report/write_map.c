/*
 * Each landblock is a square with a class for each figure, such as "t2 a1 o3". The style sheet
 * colours it by the figure whose button is checked, so the map needs no script.
 */
#include "base/text.h"
#include "results/analysis/quantity.h"
#include "results/report/map.h"
#include "results/report/markup_local.h"

enum {
    SHADES = 5,
    GRID_STEP = 16, /* landblocks */
    LEAST_SIDE = 2 * GRID_STEP,
};

/* The steps are fixed, so that a colour means the same in every report. */
static const struct layer {
    const char *name, *unit;
    size_t offset;
    double steps[SHADES - 1];
} layers[] = {
    {"arrival", "ms", offsetof(struct landblock_result, arrival_ms), {100, 250, 500, 1000}},
    {"tick", "ms", offsetof(struct landblock_result, tick_ms), {0.5, 1, 2, 4}},
    {"objects", "", offsetof(struct landblock_result, objects), {3, 10, 30, 100}},
};

static double value_in(const struct layer *layer, const struct landblock_result *result)
{
    double value;
    memcpy(&value, (const char *)result + layer->offset, sizeof value);
    return value;
}

static int shade_of(const struct layer *layer, double value)
{
    int shade = 0;
    while (shade < SHADES - 1 && value >= layer->steps[shade])
        shade++;
    return shade;
}

static void write_legend(const struct layer *layer, FILE *out)
{
    fprintf(out, "<ul class=\"key %s\">", layer->name);
    for (int shade = 0; shade < SHADES; shade++)
        fprintf(out, "<li class=\"%c%d\">%s %s</li>", *layer->name, shade, shade ? "from" : "under",
                phrase_quantity(layer->steps[MAX(shade - 1, 0)], layer->unit).text);
    fputs("<li>not measured</li><li class=\"broken\">broken</li>"
          "<li class=\"unvisited\">not visited</li></ul>\n",
          out);
}

static void write_title(const struct landblock_result *result, FILE *out)
{
    fprintf(out, "<title>%04X %s", result->landblock, landblock_outcome_names[result->outcome]);
    for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers); layer++)
        if (!isnan(value_in(layer, result)))
            fprintf(out, ", %s %s", layer->name,
                    phrase_quantity(value_in(layer, result), layer->unit).text);
    char detail[sizeof result->detail];
    text_copy(detail, sizeof detail, result->detail);
    text_make_printable(detail);
    markup_write(*detail ? ": " : "", detail, "</title>", out);
}

/* The picture's y runs down, and the world's north. */
static int column_of(const struct landblock_result *result)
{
    return result->landblock >> 8;
}

static int row_of(const struct landblock_result *result)
{
    return UINT8_MAX - (result->landblock & UINT8_MAX);
}

static void write_square(const struct landblock_result *result, FILE *out)
{
    fprintf(out, "<path d=\"M%d %dh1v1h-1z\" class=\"%s", column_of(result), row_of(result),
            landblock_is_visited(result) ? "" : "unvisited");
    for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers); layer++)
        if (!isnan(value_in(layer, result)))
            fprintf(out, " %c%d", *layer->name, shade_of(layer, value_in(layer, result)));
    fputs("\">", out);
    write_title(result, out);
    fputs("</path>\n", out);
}

/* One square of 65,025 is too small to notice. */
static void write_ring(const struct landblock_result *result, int side, FILE *out)
{
    fprintf(out, "<circle cx=\"%d.5\" cy=\"%d.5\" r=\"%.1f\" class=\"broken\">", column_of(result),
            row_of(result), 0.8 + side / 200.0);
    write_title(result, out);
    fputs("</circle>\n", out);
}

struct square {
    int left, top, side;
};

/* The smallest square of whole grid steps that holds them all. */
static struct square frame_of(const struct record *record)
{
    int left = UINT8_MAX;
    int top = UINT8_MAX;
    int right = 0;
    int bottom = 0;
    for (size_t i = 0; i < record->landblocks.count; i++) {
        const struct landblock_result *result = &record->landblocks.items[i];
        left = MIN(left, column_of(result) / GRID_STEP * GRID_STEP);
        top = MIN(top, row_of(result) / GRID_STEP * GRID_STEP);
        right = MAX(right, (column_of(result) / GRID_STEP + 1) * GRID_STEP);
        bottom = MAX(bottom, (row_of(result) / GRID_STEP + 1) * GRID_STEP);
    }
    int side = MAX(MAX(right - left, bottom - top), LEAST_SIDE);
    return (struct square){MIN(left, UINT8_MAX + 1 - side), MIN(top, UINT8_MAX + 1 - side), side};
}

/* A label is the first two hex digits of the column that starts there, or the last two of the row.
 */
static void write_grid(struct square frame, double margin, FILE *out)
{
    int bottom = frame.top + frame.side;
    fprintf(out, "<g class=\"grid\" font-size=\"%.2f\">", margin / 2);
    for (int step = 0; step <= frame.side; step += GRID_STEP) {
        fprintf(out, "<path d=\"M%d %dv%dM%d %dh%d\"/>", frame.left + step, frame.top, frame.side,
                frame.left, frame.top + step, frame.side);
        if (step < frame.side)
            fprintf(out,
                    "<text x=\"%d\" y=\"%.2f\">%02X</text><text x=\"%.2f\" y=\"%d\">%02X</text>",
                    frame.left + step, bottom + 0.7 * margin, frame.left + step,
                    frame.left - margin, bottom - step, UINT8_MAX + 1 - bottom + step);
    }
    fputs("</g>\n", out);
}

void map_write_html(const struct record *record, FILE *out)
{
    fputs("<h2>Map</h2>\n<figure class=\"map\"><b>Colour by</b>\n", out);
    for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers); layer++)
        fprintf(
            out,
            "<input type=\"radio\" name=\"map\" id=\"map-%s\"%s><label for=\"map-%s\">%s</label>",
            layer->name, layer == layers ? " checked" : "", layer->name, layer->name);
    for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers); layer++)
        write_legend(layer, out);

    struct square frame = frame_of(record);
    double margin = frame.side / 32.0;
    fprintf(out,
            "<svg viewBox=\"%.2f %.2f %.2f %.2f\" role=\"img\" "
            "aria-label=\"Map of the landblocks\">\n",
            frame.left - margin, frame.top - margin / 2, frame.side + 1.5 * margin,
            frame.side + 1.5 * margin);
    write_grid(frame, margin, out);
    for (size_t i = 0; i < record->landblocks.count; i++)
        write_square(&record->landblocks.items[i], out);
    for (size_t i = 0; i < record->landblocks.count; i++)
        if (landblock_is_broken(&record->landblocks.items[i]))
            write_ring(&record->landblocks.items[i], frame.side, out);
    fputs("</svg><figcaption>North is up. A landblock's name is its column and then its row; point "
          "at one for its figures.</figcaption></figure>\n",
          out);
}
