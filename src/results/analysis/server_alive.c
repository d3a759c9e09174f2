/* The server-alive verdict: did the server answer somebody all through the run? */
#include "results/analysis/quantity.h"
#include "results/analysis/server.h"

/* The server reports its CPU time in whole seconds. */
#define CPU_STEP_SECONDS 1.0

/* A run that hears nothing for longer, without having asked in vain, has not watched the server. */
#define LONGEST_UNWATCHED_SECONDS 60.0
#define UNWATCHED_END_SECONDS     10.0

enum {
    /* A ping times out after 10 s, so this many samples lie wholly within its wait. Samples are
     * counted and not seconds, since a generator that stands still takes none. */
    OUTAGE_SAMPLES = 9
};

/* A time in which nobody heard from the server. */
struct silence {
    double start, end;
    bool is_outage;   /* somebody gave up waiting in it */
    bool is_overload; /* a search swamped the server, which then answered again */
};

static double answers_in(const struct counter_sample *sample)
{
    return fmax(sample->value[COUNTER_NET_ANSWERS], sample->value[COUNTER_NET_MESSAGES_RECEIVED]);
}

static bool search_was_overloading(const struct record *record, double time)
{
    for (size_t i = 0; i < record->fleet_events.count; i++) {
        const struct run_event *event = &record->fleet_events.items[i];
        if (event->elapsed < time)
            continue;
        if (strcmp(event->kind, EVENT_STEP_HELD) == 0)
            return false;
        if (strcmp(event->kind, EVENT_STEP_DOUBTED) == 0 ||
            strcmp(event->kind, EVENT_STEP_GAVE) == 0 ||
            strcmp(event->kind, EVENT_STEP_RECOVERED) == 0)
            return true;
    }
    return false;
}

/* The next silence from the sample at `*index` on, and moves the index past it. The last silence
 * ends where the samples do. */
static struct silence next_silence(const struct record *record, size_t *index)
{
    const struct counter_sample *samples = record->samples.items;
    size_t first = *index;
    double answers = first ? answers_in(&samples[first - 1]) : 0;
    struct silence silence = {.start = first ? samples[first - 1].elapsed : 0};
    bool answered = false;
    for (; !answered && *index < record->samples.count; ++*index) {
        const struct counter_sample *sample = &samples[*index];
        answered = answers_in(sample) > answers;
        silence.end = sample->elapsed;
        silence.is_outage |=
            *index - first >= OUTAGE_SAMPLES &&
            sample->value[COUNTER_NET_UNANSWERED] > sample[-1].value[COUNTER_NET_UNANSWERED];
    }
    silence.is_overload =
        silence.is_outage && answered && search_was_overloading(record, silence.start);
    silence.is_outage &= !silence.is_overload;
    return silence;
}

/* It starts at infinity if there is none. */
static struct silence next_silent_outage(const struct record *record, double after)
{
    for (size_t i = 0; i < record->samples.count;) {
        struct silence silence = next_silence(record, &i);
        if (silence.is_outage && silence.start > after)
            return silence;
    }
    return (struct silence){.start = INFINITY};
}

static double next_cpu_reset(const struct record *record, double after)
{
    double before = NAN;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        double cpu = sample->value[COUNTER_SERVER_CPU_SECONDS];
        if (sample->elapsed > after && cpu + CPU_STEP_SECONDS < before / 2)
            return sample->elapsed;
        before = isnan(cpu) ? before : cpu;
    }
    return INFINITY;
}

double server_next_outage(const struct record *record, double after)
{
    double when = fmin(next_silent_outage(record, after).start, next_cpu_reset(record, after));
    for (size_t i = 0; i < record->fleet_events.count; i++) {
        const struct run_event *event = &record->fleet_events.items[i];
        if (event->elapsed > after && (strcmp(event->kind, EVENT_SERVER_LOST) == 0 ||
                                       strcmp(event->kind, EVENT_SERVER_RESTARTED) == 0))
            when = fmin(when, event->elapsed);
    }
    return when;
}

static void describe_events(const struct event_group *group, const char *what,
                            struct verdict *verdict)
{
    if (!group)
        return;
    VERDICT_SAY(verdict, "%sthe server %s at %s", *verdict->detail ? "; " : "", what,
                duration_text(group->first.elapsed).text);
    if (*group->first.detail)
        VERDICT_SAY(verdict, " (%.200s)", group->first.detail);
    if (group->count > 1)
        VERDICT_SAY(verdict, ", %s times in all", phrase_number((double)group->count).text);
}

static void describe_outages(const struct record *record, struct verdict *verdict)
{
    struct silence silence = next_silent_outage(record, -1);
    if (silence.is_outage)
        VERDICT_SAY(verdict, "the server answered nobody for %s from %s on",
                    duration_text(silence.end - silence.start).text,
                    duration_text(silence.start).text);
    describe_events(record_events(record, EVENT_SERVER_LOST), "was lost", verdict);
    describe_events(record_events(record, EVENT_SERVER_RESTARTED), "had restarted", verdict);
    if (!*verdict->detail)
        VERDICT_SAY(verdict, "the server had restarted at %s: its CPU time began again",
                    duration_text(next_cpu_reset(record, -1)).text);
}

static void conclude_without_outage(const struct record *record, struct verdict *verdict)
{
    struct silence longest = {0};
    double last_answer = NAN, overloaded_seconds = 0;
    for (size_t i = 0; i < record->samples.count;) {
        double answers = i ? answers_in(&record->samples.items[i - 1]) : 0;
        struct silence silence = next_silence(record, &i);
        if (!(answers_in(&record->samples.items[i - 1]) > answers))
            break;
        if (silence.is_overload)
            overloaded_seconds += silence.end - silence.start;
        else if (!isnan(last_answer) && silence.end - silence.start > longest.end - longest.start)
            longest = silence;
        last_answer = silence.end;
    }
    size_t stages = record->stages.count;
    double end = stages ? record->stages.items[stages - 1].end : record->run.duration;
    /* The first shard watches the server while the others have nobody in the world. */
    const struct shard *shard = run_lone_shard(&record->run.description);
    bool watches = !shard || shard->number == 1;
    if (isnan(last_answer)) {
        VERDICT_SAY(verdict, "the server never answered");
    } else if (watches && last_answer < end - UNWATCHED_END_SECONDS) {
        VERDICT_SAY(verdict, "nobody heard from the server after %s",
                    duration_text(last_answer).text);
    } else if (watches && longest.end - longest.start > LONGEST_UNWATCHED_SECONDS) {
        VERDICT_SAY(verdict, "nobody heard from the server between %s and %s",
                    duration_text(longest.start).text, duration_text(longest.end).text);
    } else {
        verdict->outcome = OUTCOME_PASS;
        VERDICT_SAY(verdict, "it answered at least every %s, with no sign of a restart",
                    duration_text(fmax(longest.end - longest.start, 1)).text);
        if (overloaded_seconds > 0)
            VERDICT_SAY(verdict, ", but for %s in which the search had swamped it",
                        duration_text(overloaded_seconds).text);
    }
}

struct verdict server_alive_judge(const struct record *record)
{
    struct verdict verdict = {.name = VERDICT_SERVER_ALIVE};
    if (isinf(server_next_outage(record, -1))) {
        conclude_without_outage(record, &verdict);
        return verdict;
    }
    static const char *const not_the_servers[] = {EVENT_GENERATOR_STALLED, EVENT_CLOCK_DRIFT,
                                                  EVENT_PATH_BROKEN};
    for (size_t i = 0; i < COUNT_OF(not_the_servers); i++) {
        const struct event_group *excuse = record_events(record, not_the_servers[i]);
        if (excuse) {
            VERDICT_SAY(&verdict, "the clients lost the server, but %s at %s can account for that",
                        not_the_servers[i], duration_text(excuse->first.elapsed).text);
            return verdict;
        }
    }
    verdict.outcome = OUTCOME_FAIL;
    describe_outages(record, &verdict);
    return verdict;
}
