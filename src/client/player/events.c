#include "client/player/events.h"

/* A free entry; or else the oldest of the most numerous kind, counting the one to come. */
static size_t entry_to_fill(const struct event_queue *queue, enum player_event_kind coming)
{
    unsigned counts[PLAYER_EVENT_KIND_COUNT] = {0};
    counts[coming] = 1;
    for (size_t i = 0; i < PLAYER_EVENTS_KEPT; i++) {
        if (!queue->serials[i])
            return i;
        counts[queue->kinds[i]]++;
    }
    size_t chosen = 0;
    for (size_t i = 1; i < PLAYER_EVENTS_KEPT; i++) {
        unsigned count = counts[queue->kinds[i]];
        unsigned most = counts[queue->kinds[chosen]];
        if (count > most || (count == most && queue->serials[i] < queue->serials[chosen]))
            chosen = i;
    }
    return chosen;
}

struct player_event *event_queue_add(struct event_queue *queue, enum player_event_kind kind)
{
    size_t i = entry_to_fill(queue, kind);
    queue->serials[i] = ++queue->added;
    queue->kinds[i] = (uint8_t)kind;
    queue->events[i] = (struct player_event){.kind = kind};
    return &queue->events[i];
}

bool event_queue_take(struct event_queue *queue, uint32_t kinds, struct player_event *event)
{
    uint64_t *oldest = NULL;
    for (size_t i = 0; i < PLAYER_EVENTS_KEPT; i++)
        if (queue->serials[i] && kinds & PLAYER_EVENT_BIT(queue->kinds[i]) &&
            (!oldest || queue->serials[i] < *oldest))
            oldest = &queue->serials[i];
    if (!oldest)
        return false;
    *event = queue->events[oldest - queue->serials];
    *oldest = 0;
    return true;
}

const char *player_event_name(enum player_event_kind kind)
{
    static const char *const names[] = {
#define X(constant, name) name,
        PLAYER_EVENT_KINDS(X)
#undef X
    };
    return names[kind];
}
