#include "results/analysis/heap_growth.h"

#include <stdlib.h>

#include "metrics/operations.h"
#include "results/analysis/growth.h"
#include "results/analysis/quantity.h"

/* Less growth than this over the soak is none. */
#define FLOOR_OBJECTS 2.0
#define FLOOR_SHARE   0.05

/* The server's own types, apart from the records that its database keeps for up to 31 minutes. */
#define SERVERS_PREFIX "ACE.Server."

enum {
    LEAST_CENSUSES = 3,
    MOST_CENSUSES = 60, /* the newest */
    MOST_NAMED = 3,
};

/* A run of the record's shares. */
struct census {
    const struct heap_share *first, *end;
};

struct censuses {
    struct census items[MOST_CENSUSES];
    double drains[MOST_CENSUSES]; /* how many the run had had by then */
    size_t count;
};

/* The number of the drain, among the run's, whose stage has both times; or 0. */
static size_t drain_with_both(const struct record *record, double first, double second)
{
    size_t number = 0;
    for (size_t i = 0; i < record->stages.count; i++) {
        const struct stage *stage = &record->stages.items[i];
        number += stage->drain;
        bool is_last = i + 1 == record->stages.count;
        if (stage->drain && fmin(first, second) >= stage->start &&
            (fmax(first, second) <= stage->end || is_last))
            return number;
    }
    return 0;
}

/* A census that ended after its drain may have the next stage's clients in it. */
static void choose_censuses(struct censuses *chosen, const struct record *record,
                            struct drain_times drains)
{
    const struct heap_share *shares = record->inspection.heap.items;
    size_t skipped = drains.count - MIN(drains.count, MOST_CENSUSES);
    for (size_t first = 0, end, next = skipped; first < record->inspection.heap.count;
         first = end) {
        end = first + 1;
        while (end < record->inspection.heap.count && shares[end].elapsed == shares[first].elapsed)
            end++;
        for (size_t i = next; i < drains.count; i++) {
            size_t number = drain_with_both(record, drains.items[i], shares[first].elapsed);
            if (number == 0 ||
                (chosen->count > 0 && (double)number <= chosen->drains[chosen->count - 1]))
                continue;
            chosen->drains[chosen->count] = (double)number;
            chosen->items[chosen->count++] = (struct census){shares + first, shares + end};
            next = i + 1;
            break;
        }
    }
}

static double rise_a_drain(const struct record *record, const struct censuses *censuses,
                           enum operation operation)
{
    double from = censuses->items[0].first->elapsed;
    double to = censuses->items[censuses->count - 1].first->elapsed;
    double count = 0;
    for (size_t i = 0; i < record->intervals.count; i++) {
        const struct interval *interval = &record->intervals.items[i];
        if (interval->end > from && interval->end <= to &&
            strcmp(record->operations.items[interval->operation],
                   operation_table[operation].name) == 0)
            count += (double)interval->succeeded;
    }
    return count > 0 ? count / (censuses->drains[censuses->count - 1] - censuses->drains[0]) : NAN;
}

static double count_alike(struct census census, const struct heap_share *like)
{
    for (const struct heap_share *share = census.first; share < census.end; share++)
        if (strcmp(share->type, like->type) == 0 && strcmp(share->owner, like->owner) == 0 &&
            strcmp(share->root, like->root) == 0)
            return share->count;
    return 0;
}

/* Most of a type's objects can be sound, so it is the holder that gained most that counts. */
static void find_holder(struct growing_type *type, const struct censuses *censuses)
{
    struct census last = censuses->items[censuses->count - 1];
    double most = 0;
    for (const struct heap_share *share = last.first; share < last.end; share++) {
        if (share->count <= most || strcmp(share->type, type->type) != 0)
            continue;
        double gain = share->count - count_alike(censuses->items[0], share);
        if (gain > most) {
            most = gain;
            type->owner = share->owner;
            type->root = share->root;
        }
    }
}

struct type_history {
    const char *type;
    double count[MOST_CENSUSES], bytes[MOST_CENSUSES];
};

static void judge_type(struct heap_growth *growth, const struct type_history *history,
                       const struct censuses *censuses)
{
    struct point counts[MOST_CENSUSES], bytes[MOST_CENSUSES];
    for (size_t i = 0; i < censuses->count; i++) {
        counts[i] = (struct point){censuses->drains[i], history->count[i]};
        bytes[i] = (struct point){censuses->drains[i], history->bytes[i]};
    }
    struct growth fit = growth_fit(
        counts, censuses->count,
        (struct growth_test){FLOOR_OBJECTS + FLOOR_SHARE * history->count[0], DRAIN_SIGMAS});
    if (!fit.leaks)
        return;
    struct growing_type type = {history->type,
                                "",
                                "",
                                fit.slope.estimate,
                                theil_sen(bytes, censuses->count, DRAIN_SIGMAS).estimate,
                                .is_leak = text_starts(history->type, SERVERS_PREFIX)};
    find_holder(&type, censuses);
    ARRAY_PUSH(NULL, &growth->types, type);
}

static void judge_types(struct heap_growth *growth, const struct censuses *censuses)
{
    struct name_table names = {0};
    ARRAY(struct type_history) histories = {0};
    for (size_t i = 0; i < censuses->count; i++) {
        for (const struct heap_share *share = censuses->items[i].first;
             share < censuses->items[i].end; share++) {
            uint32_t number = name_table_add(&names, share->type);
            if (number >= histories.count)
                ARRAY_PUSH(NULL, &histories, (struct type_history){.type = share->type});
            histories.items[number].count[i] += share->count;
            histories.items[number].bytes[i] += share->bytes;
        }
    }
    for (size_t i = 0; i < histories.count; i++)
        judge_type(growth, &histories.items[i], censuses);
    ARRAY_RELEASE(&histories);
    name_table_release(&names);
}

static int most_telling_first(const void *left, const void *right)
{
    const struct growing_type *a = left, *b = right;
    int order = COMPARE(2 * b->is_leak + b->is_head, 2 * a->is_leak + a->is_head);
    order = order ? order : COMPARE(b->bytes, a->bytes);
    return order ? order : strcmp(a->type, b->type);
}

void heap_growth_find(struct heap_growth *growth, const struct record *record,
                      struct drain_times drains)
{
    struct censuses censuses = {.count = 0};
    choose_censuses(&censuses, record, drains);
    if (censuses.count < LEAST_CENSUSES)
        return;
    growth->censuses = censuses.count;
    growth->sessions = rise_a_drain(record, &censuses, OPERATION_LOGIN);
    growth->teleports = rise_a_drain(record, &censuses, OPERATION_TELEPORT);
    judge_types(growth, &censuses);
    struct growing_type *types = growth->types.items;
    for (size_t i = 0; i < growth->types.count; i++) {
        types[i].is_head = true;
        for (size_t j = 0; j < growth->types.count; j++)
            types[i].is_head &= strcmp(types[i].owner, types[j].type) != 0;
    }
    if (types)
        qsort(types, growth->types.count, sizeof *types, most_telling_first);
}

void heap_growth_release(struct heap_growth *growth)
{
    ARRAY_RELEASE(&growth->types);
}

bool heap_growth_has_leak(const struct heap_growth *growth)
{
    return growth->types.count > 0 && growth->types.items->is_leak;
}

struct holder_text growing_type_holder(const struct growing_type *type)
{
    struct holder_text out = {""};
    text_append(out.text, sizeof out.text, "%s%s%s", type->owner,
                *type->owner && *type->root ? ", from " : "", type->root);
    return out;
}

void heap_growth_describe(const struct heap_growth *growth, struct verdict *verdict)
{
    size_t named = 0;
    for (; named < MIN(growth->types.count, MOST_NAMED); named++) {
        const struct growing_type *type = &growth->types.items[named];
        const struct growing_type *first = growth->types.items;
        if (type->is_head != first->is_head || type->is_leak != first->is_leak)
            break;
        VERDICT_SAY(verdict, "%s%.100s grows by %s a drain", *verdict->detail ? "; " : "",
                    type->type, phrase_number(type->count).text);
        if (!isnan(growth->sessions))
            VERDICT_SAY(verdict, ", %s a session",
                        phrase_number(type->count / growth->sessions).text);
        if (!isnan(growth->teleports))
            VERDICT_SAY(verdict, ", %s a teleport",
                        phrase_number(type->count / growth->teleports).text);
        if (*type->owner || *type->root)
            VERDICT_SAY(verdict, ", held by %.120s", growing_type_holder(type).text);
    }
    if (growth->types.count > named)
        VERDICT_SAY(verdict, "; the report has %zu more types that grow",
                    growth->types.count - named);
}
