/* A night's run has 25 million of these numbers, which is why no JSON library reads them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/store/columns_local.h"
#include "results/store/counter_array_local.h"

#define LARGEST_VALUE 1e18

enum {
    MOST_DIGITS = 18
};

void counter_order_declare(struct store *store)
{
    static const char *const kinds[] = {[KIND_LEVEL] = "level", [KIND_TOTAL] = "total"};
    static const char *const scopes[] = {
        [SCOPE_CLIENT] = "client", [SCOPE_GENERATOR] = "generator", [SCOPE_SERVER] = "server"};
    for (const struct counter_info *info = counter_table; info < counter_table + COUNTER_COUNT;
         info++)
        query_run(store, "declare_counter",
                  VALUES(TEXT(info->name), TEXT(info->unit), TEXT(kinds[info->kind]),
                         TEXT(scopes[info->scope]), TEXT(info->description)));
}

void counter_order_load(struct store *store, struct counter_order *counter_order)
{
    counter_order->count = 0;
    sqlite3_stmt *query = query_start(store, "select_slots", NULL);
    while (query_next(store, query)) {
        if (counter_order->count == MOST_STORED_COUNTERS ||
            sqlite3_column_int64(query, 0) != (int64_t)counter_order->count)
            store_fail_damaged(store, "the list of counters");
        else
            counter_order->counter[counter_order->count++] =
                (uint16_t)counter_find(column_text(query, 1));
    }
}

static void write_number(struct writer *out, double value)
{
    if (value < 0 || value != floor(value)) {
        writer_print(out, "%.12g", value);
        return;
    }
    char digits[MOST_DIGITS];
    size_t first = sizeof digits;
    uint64_t rest = (uint64_t)value;
    do
        digits[--first] = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    writer_bytes(out, digits + first, sizeof digits - first);
}

const char *counter_array_encode(const struct counter_order *counter_order,
                                 const double values[COUNTER_COUNT], struct writer *out)
{
    out->size = 0;
    writer_u8(out, '[');
    size_t measured_end = out->size;
    for (size_t slot = 0; slot < counter_order->count; slot++) {
        size_t counter = counter_order->counter[slot];
        if (slot > 0)
            writer_u8(out, ',');
        if (counter < COUNTER_COUNT && fabs(values[counter]) < LARGEST_VALUE) {
            write_number(out, values[counter]);
            measured_end = out->size;
        } else {
            writer_bytes(out, "null", 4);
        }
    }
    out->size = measured_end;
    writer_bytes(out, "]", 2);
    return (const char *)out->data;
}

/* Where the item ends, or NULL if there is none. */
static const char *read_item(const char *text, double *value)
{
    const char *next = text;
    uint64_t whole = 0;
    for (; *next >= '0' && *next <= '9' && next - text < MOST_DIGITS; next++)
        whole = 10 * whole + (uint64_t)(*next - '0');
    *value = (double)whole;
    if (next > text && (*next == ',' || *next == ']'))
        return next;
    *value = NAN;
    if (strncmp(text, "null", 4) == 0)
        return text + 4;
    char *end;
    *value = strtod(text, &end);
    return end > text && fabs(*value) < LARGEST_VALUE ? end : NULL;
}

static bool decode(const struct counter_order *counter_order, const char *text,
                   double values[COUNTER_COUNT])
{
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        values[i] = NAN;
    if (strcmp(text, "[]") == 0)
        return true;
    for (size_t slot = 0; slot < counter_order->count && *text == (slot ? ',' : '['); slot++) {
        double value;
        text = read_item(text + 1, &value);
        if (!text)
            return false;
        if (counter_order->counter[slot] < COUNTER_COUNT)
            values[counter_order->counter[slot]] = value;
        if (*text == ']')
            return true;
    }
    return false;
}

void counter_array_read(struct store *store, const struct counter_order *counter_order,
                        sqlite3_stmt *query, int column, double values[COUNTER_COUNT])
{
    if (!decode(counter_order, column_text(query, column), values))
        store_fail_damaged(store, "a sample of the counters");
}
