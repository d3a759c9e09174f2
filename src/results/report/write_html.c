/* A document as one page that needs no network. */
#include "config.h"

#include <openssl/evp.h>

#include "base/text.h"
#include "results/report/document.h"
#include "results/report/map.h"
#include "results/report/markup_local.h"

static const char page[] = {
#include "results/report/page.html.inc"
};
const char document_style[] = {
#include "results/report/page.css.inc"
};
static const char script[] = {
#include "results/report/page.js.inc"
};
static const char flame_script[] = {
#include "results/report/flame.js.inc"
};

enum {
    MANY_CHARTS = 9, /* are drawn small */
    LEAST_LINKED_HEADINGS = 4,
};

static const char *const tone_classes[] = {"plain", "good", "bad", "doubtful"};

static void write_table(const struct table *table, FILE *out)
{
    size_t columns = strlen(table->alignment);
    fputs("<div class=\"scroll\"><table>\n", out);
    for (size_t row = 0; row < table->tones.count; row++) {
        fprintf(out, "<tr class=\"%s\">", tone_classes[table->tones.items[row]]);
        for (size_t column = 0; column < columns; column++) {
            fprintf(out, "<t%c%s>", row ? 'd' : 'h',
                    table->alignment[column] == 'r' ? " class=\"number\"" : "");
            markup_write("", table->cells.items[row * columns + column], row ? "</td>" : "</th>",
                         out);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}

static void write_picture(const struct picture *picture, const char *place, FILE *out)
{
    unsigned char *base64 = heap_allocate(NULL, picture->png.size / 3 + 2, 4);
    EVP_EncodeBlock(base64, picture->png.data, (int)picture->png.size);
    markup_write("<figure><img alt=\"What a client saw at ", place, "\"", out);
    fprintf(out, " src=\"data:image/png;base64,%s\">", base64);
    markup_write("<figcaption>", picture->caption, "</figcaption></figure>", out);
    heap_free(base64);
}

static void write_block(const struct block *block, size_t index, FILE *out)
{
    switch (block->kind) {
    case BLOCK_HEADING:
        fprintf(out, "<h2 id=\"part-%zu\">", index);
        markup_write("", block->text, "</h2>\n", out);
        break;
    case BLOCK_PARAGRAPH:
        markup_write("<p>", block->text, "</p>\n", out);
        break;
    case BLOCK_CHECK:
        fprintf(out, "<li class=\"%s\">", tone_classes[block->check.tone]);
        markup_write("<span class=\"word\">", block->check.word, "</span> ", out);
        markup_write("<b>", block->check.name, "</b> ", out);
        markup_write("<span>", block->check.detail, "</span></li>\n", out);
        break;
    case BLOCK_FACT:
        markup_write("<dt>", block->name, "</dt>", out);
        markup_write("<dd>", block->text, "</dd>\n", out);
        break;
    case BLOCK_TABLE:
        write_table(block->table, out);
        break;
    case BLOCK_LISTING:
        markup_write("<details><summary>", block->name, "</summary>", out);
        markup_write("<pre>", block->text, "</pre></details>\n", out);
        break;
    case BLOCK_CHART:
        chart_write_html(block->chart, out);
        break;
    case BLOCK_FLAME:
        flame_write_html(block->flame, out);
        break;
    case BLOCK_MAP:
        map_write_html(block->map, out);
        break;
    case BLOCK_PICTURES:
        markup_write("<div class=\"place\"><b>", block->name, "</b>", out);
        for (size_t i = 0; i < COUNT_OF(block->pictures) && block->pictures[i].caption; i++)
            write_picture(&block->pictures[i], block->name, out);
        fputs("</div>\n", out);
    }
}

static void write_group(const struct document *document, size_t first, size_t count, FILE *out)
{
    const struct {
        const char *element, *class;
    } wrappers[] = {
        [BLOCK_CHECK] = {"ul", "checks"},
        [BLOCK_FACT] = {"dl", "facts"},
        [BLOCK_CHART] = {"div", count >= MANY_CHARTS ? "charts many" : "charts"},
        [BLOCK_PICTURES] = {"div", "places"},
    };
    enum block_kind kind = document->blocks.items[first].kind;
    if (wrappers[kind].element)
        fprintf(out, "<%s class=\"%s\">\n", wrappers[kind].element, wrappers[kind].class);
    for (size_t i = first; i < first + count; i++)
        write_block(&document->blocks.items[i], i, out);
    if (wrappers[kind].element)
        fprintf(out, "</%s>\n", wrappers[kind].element);
}

static void write_contents(const struct document *document, FILE *out)
{
    size_t headings = 0;
    for (size_t i = 0; i < document->blocks.count; i++)
        headings += document->blocks.items[i].kind == BLOCK_HEADING;
    if (headings < LEAST_LINKED_HEADINGS)
        return;
    fputs("<nav>", out);
    for (size_t i = 0; i < document->blocks.count; i++) {
        if (document->blocks.items[i].kind == BLOCK_HEADING) {
            fprintf(out, "<a href=\"#part-%zu\">", i);
            markup_write("", document->blocks.items[i].text, "</a>", out);
        }
    }
    fputs("</nav>\n", out);
}

void document_write_html_body(const struct document *document, FILE *out)
{
    const struct check *headline = &document->headline;
    fprintf(out, "<header class=\"%s\">\n", tone_classes[headline->tone]);
    markup_write("<span class=\"badge\">", headline->word, "</span>\n", out);
    markup_write("<h1>", headline->name, "</h1>\n", out);
    markup_write("<p>", headline->detail, "</p>\n</header>\n<main>\n", out);
    bool before_headings = true;
    for (size_t i = 0, count; i < document->blocks.count; i += count) {
        count = document_group_length(document, i);
        if (before_headings && document->blocks.items[i].kind == BLOCK_HEADING) {
            write_contents(document, out);
            before_headings = false;
        }
        write_group(document, i, count, out);
    }
    fputs("</main>\n", out);
}

static void write_flame_script(const struct document *document, FILE *out)
{
    bool has_flames = false;
    for (size_t i = 0; i < document->blocks.count; i++)
        has_flames |= document->blocks.items[i].kind == BLOCK_FLAME;
    if (has_flames)
        fprintf(out, "<script type=\"module\">\n%s</script>\n", flame_script);
}

void document_write_html(const struct document *document, FILE *out)
{
    const char *rest = page;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        fwrite(rest, 1, (size_t)(slot - rest), out);
        if (text_starts(slot, "{{title}}")) {
            markup_write("", document->headline.name, ": ", out);
            markup_write("", document->headline.word, "", out);
        } else if (text_starts(slot, "{{body}}")) {
            document_write_html_body(document, out);
        } else if (text_starts(slot, "{{flames}}")) {
            write_flame_script(document, out);
        } else if (text_starts(slot, "{{version}}")) {
            fputs(PACKAGE_VERSION, out);
        } else {
            fputs(text_starts(slot, "{{style}}") ? document_style : script, out);
        }
    }
    fputs(rest, out);
}
