/* A document's test cases as JUnit XML. */
#include "results/report/document.h"
#include "results/report/markup_local.h"

static void write_case(const struct check *check, const char *suite, FILE *out)
{
    static const char *const elements[] = {
        [TONE_PLAIN] = "skipped", [TONE_BAD] = "failure", [TONE_DOUBTFUL] = "error"};
    markup_write("    <testcase classname=\"portalstorm.", suite, "\"", out);
    markup_write(" name=\"", check->name, "\" time=\"0\">\n", out);
    if (check->tone != TONE_GOOD) {
        fprintf(out, "      <%s", elements[check->tone]);
        markup_write(" message=\"", check->detail, "\"/>\n", out);
    }
    markup_write("      <system-out>", check->detail, "</system-out>\n    </testcase>\n", out);
}

void document_write_junit(const struct document *document, FILE *out)
{
    size_t counts[TONE_DOUBTFUL + 1] = {0};
    for (size_t i = 0; i < document->cases.count; i++)
        counts[document->cases.items[i].tone]++;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
    markup_write("  <testsuite name=\"", document->headline.name, "\"", out);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
            document->cases.count, counts[TONE_BAD], counts[TONE_DOUBTFUL], counts[TONE_PLAIN],
            document->seconds);
    for (size_t i = 0; i < document->cases.count; i++)
        write_case(&document->cases.items[i], document->suite, out);
    if (document->headline.detail)
        markup_write("    <system-out>", document->headline.detail, "</system-out>\n", out);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
