/* A document for a terminal. */
#include <ctype.h>

#include "results/report/document.h"

enum {
    SCREEN_WIDTH = 80,
    GAP = 2,
};

static size_t width_of(const char *text, size_t length)
{
    size_t width = 0;
    for (size_t i = 0; i < length; i++)
        width += ((unsigned char)text[i] & 0xC0) != 0x80;
    return width;
}

static size_t text_width(const char *text)
{
    return width_of(text, strlen(text));
}

static void pad(size_t count, FILE *out)
{
    fprintf(out, "%*s", (int)count, "");
}

/* Goes on from `column`, indents each further line, and ends the last. */
static void write_wrapped(const char *text, size_t column, size_t indent, FILE *out)
{
    for (bool first = true; *text; first = false) {
        size_t spaces = strspn(text, " ");
        size_t length = spaces + strcspn(text + spaces, " ");
        if (column + width_of(text, length) > SCREEN_WIDTH && (!first || column > indent)) {
            fputc('\n', out);
            pad(indent, out);
            column = indent;
            text += spaces;
            length -= spaces;
        }
        fwrite(text, 1, length, out);
        column += width_of(text, length);
        text += length;
    }
    fputc('\n', out);
}

static const char *label_of(const struct block *block)
{
    return block->kind == BLOCK_CHECK ? block->check.word : block->name;
}

static size_t write_label(const char *label, bool shouted, size_t width, FILE *out)
{
    for (const char *next = label; *next; next++)
        fputc(shouted ? toupper((unsigned char)*next) : *next, out);
    pad(width + GAP - text_width(label), out);
    return width + GAP;
}

static void write_check(const struct check *check, bool shouted, size_t width, FILE *out)
{
    size_t indent = write_label(check->word, shouted, width, out);
    struct writer line = writer_growing(NULL);
    writer_print(&line, "%s: %s", check->name, check->detail);
    write_wrapped((const char *)line.data, indent, indent, out);
    writer_release(&line);
}

/* Checks or facts, with their labels in one column. */
static void write_list(const struct block *blocks, size_t count, FILE *out)
{
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, text_width(label_of(&blocks[i])));
    for (const struct block *block = blocks; block < blocks + count; block++) {
        if (block->kind == BLOCK_CHECK) {
            write_check(&block->check, block->check.tone == TONE_BAD, width, out);
        } else {
            size_t indent = write_label(block->name, false, width, out);
            write_wrapped(block->text, indent, indent, out);
        }
    }
}

static void write_table(const struct table *table, FILE *out)
{
    size_t columns = strlen(table->alignment);
    size_t *widths = heap_allocate(NULL, columns, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++)
        widths[i % columns] = MAX(widths[i % columns], text_width(table->cells.items[i]));
    for (size_t row = 0; row < table->tones.count; row++) {
        size_t owed = 0; /* spaces are written only before text, so no line ends in them */
        for (size_t column = 0; column < columns; column++) {
            const char *cell = table->cells.items[row * columns + column];
            size_t slack = widths[column] - text_width(cell);
            bool right = table->alignment[column] == 'r';
            owed += right ? slack : 0;
            if (*cell) {
                pad(owed, out);
                fputs(cell, out);
                owed = 0;
            }
            owed += (right ? 0 : slack) + GAP;
        }
        fputc('\n', out);
    }
    heap_free(widths);
}

void document_write_text(const struct document *document, FILE *out)
{
    const struct check *headline = &document->headline;
    if (headline->word)
        write_check(headline, true, text_width(headline->word), out);
    const struct block *blocks = document->blocks.items;
    for (size_t i = 0, count; i < document->blocks.count; i += count) {
        count = document_group_length(document, i);
        if (blocks[i].kind > BLOCK_TABLE)
            continue;
        if (i > 0 ? blocks[i - 1].kind != BLOCK_HEADING : headline->word != NULL)
            fputc('\n', out);
        if (blocks[i].kind == BLOCK_TABLE)
            write_table(blocks[i].table, out);
        else if (blocks[i].kind == BLOCK_CHECK || blocks[i].kind == BLOCK_FACT)
            write_list(&blocks[i], count, out);
        else
            write_wrapped(blocks[i].text, 0, 0, out);
    }
}
