#include "results/report/document.h"

#include <stdarg.h>

#include "base/text.h"
#include "results/analysis/quantity.h"

enum {
    LONGEST_TEXT_BYTES = 4096
};

void document_release(struct document *document)
{
    for (size_t i = 0; i < document->blocks.count; i++) {
        if (document->blocks.items[i].kind == BLOCK_TABLE) {
            ARRAY_RELEASE(&document->blocks.items[i].table->cells);
            ARRAY_RELEASE(&document->blocks.items[i].table->tones);
        }
    }
    ARRAY_RELEASE(&document->blocks);
    ARRAY_RELEASE(&document->cases);
    arena_release(&document->arena);
}

const char *document_text(struct document *document, const char *format, ...)
{
    char text[LONGEST_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    return arena_copy_text(&document->arena, text);
}

const char *document_quantity(struct document *document, double value, const char *unit)
{
    return document_text(document, "%s", phrase_quantity(value, unit).text);
}

void document_add(struct document *document, struct block block)
{
    ARRAY_PUSH(NULL, &document->blocks, block);
}

void document_heading(struct document *document, const char *text)
{
    size_t count = document->blocks.count;
    if (count > 0 && document->blocks.items[count - 1].kind == BLOCK_HEADING)
        document->blocks.count--; /* which had nothing under it */
    document_add(document, (struct block){.kind = BLOCK_HEADING, .text = text});
}

void document_paragraph(struct document *document, const char *text)
{
    document_add(document, (struct block){.kind = BLOCK_PARAGRAPH, .text = text});
}

void document_fact(struct document *document, const char *name, const char *text)
{
    document_add(document, (struct block){.kind = BLOCK_FACT, .name = name, .text = text});
}

void document_check(struct document *document, struct check check)
{
    document_add(document, (struct block){.kind = BLOCK_CHECK, .check = check});
}

struct table *document_table(struct document *document, const char *alignment,
                             const char *const *titles)
{
    struct table *table = ARENA_NEW(&document->arena, struct table, 1);
    table->alignment = alignment;
    table_row(table, TONE_PLAIN, titles);
    document_add(document, (struct block){.kind = BLOCK_TABLE, .table = table});
    return table;
}

void table_row(struct table *table, enum tone tone, const char *const *cells)
{
    for (size_t i = 0; table->alignment[i]; i++)
        ARRAY_PUSH(NULL, &table->cells, cells[i]);
    ARRAY_PUSH(NULL, &table->tones, tone);
}

void document_chart(struct document *document, struct chart *chart)
{
    chart_drop_empty_series(chart);
    if (chart->series_count > 0)
        document_add(document, (struct block){.kind = BLOCK_CHART, .chart = chart});
}

size_t document_group_length(const struct document *document, size_t first)
{
    const struct block *blocks = document->blocks.items;
    enum block_kind kind = blocks[first].kind;
    bool groups =
        kind == BLOCK_CHECK || kind == BLOCK_FACT || kind == BLOCK_CHART || kind == BLOCK_PICTURES;
    size_t end = first + 1;
    while (groups && end < document->blocks.count && blocks[end].kind == kind)
        end++;
    return end - first;
}
