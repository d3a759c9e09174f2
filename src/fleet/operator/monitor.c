/* Polls the server's statistics. A poll goes through the topics in order, and skips
 * those not due. */

#include "base/units.h"
#include "fleet/operator/need.h"
#include "fleet/operator/operator_local.h"
#include "fleet/operator/readings.h"
#include "results/analysis/busiest.h"

/* ACE unloads a landblock when it has been idle for this long. */
#define SHORTEST_DRAIN_SECONDS 300.0

#define SAMPLE_BEFORE_END_SECONDS 5.0
#define REVIEW_PERIOD_SECONDS     600.0

enum {
    MOST_MISSES = 2, /* of a topic that has never been answered */
    BUSIEST_LANDBLOCKS = 5,
};

void monitor_init(struct monitor *monitor)
{
    monitor->unsent = counter_sample_at(0);
    monitor->uptime = monitor->baseline_time = NAN;
}

void monitor_resume(struct monitor *monitor)
{
    monitor->polling = false;
    monitor->next_poll = 0;
    for (size_t i = 0; i < TOPIC_COUNT; i++)
        monitor->history[i].misses = 0;
}

static void keep(struct operator_desk *desk, enum counter counter, double value)
{
    desk->monitor.poll.value[counter] = desk->monitor.unsent.value[counter] = value;
}

static bool on_real_clock(const struct operator_desk *desk)
{
    return !desk->member.worker->plan->virtual_time;
}

static bool read_collection(struct operator_desk *desk, struct reply reply)
{
    (void)reply;
    desk->monitor.collected = true;
    return true;
}

static bool read_heap(struct operator_desk *desk, struct reply reply)
{
    double bytes = reply_read_heap(reply.text);
    keep(desk, COUNTER_SERVER_HEAP_BYTES, bytes);
    return !isnan(bytes);
}

static void watch_uptime(struct operator_desk *desk, double uptime, double asked)
{
    struct monitor *monitor = &desk->monitor;
    struct worker *worker = desk->member.worker;
    if (!isnan(monitor->uptime) &&
        readings_show_restart(monitor->uptime, uptime, asked - monitor->uptime_read)) {
        worker_event(worker, EVENT_NO_CLIENT, false, EVENT_SERVER_RESTARTED,
                     "the server has restarted: its uptime is %s, and was %s",
                     duration_text(uptime).text, duration_text(monitor->uptime).text);
        monitor->started_profile = false;
        monitor->baseline_time = NAN;
    }
    monitor->uptime = uptime;
    monitor->uptime_read = worker->now;
}

static bool read_status(struct operator_desk *desk, struct reply reply)
{
    struct server_status status;
    bool whole = reply_read_status(reply.text, &status);
    keep(desk, COUNTER_SERVER_OBJECTS, status.objects);
    keep(desk, COUNTER_SERVER_LANDBLOCKS, status.landblocks);
    keep(desk, COUNTER_SERVER_SESSIONS, status.sessions);
    if (desk->surveyor && !isnan(status.landblocks))
        schedule_note_loaded(desk->surveyor, status.landblocks);
    if (on_real_clock(desk)) {
        keep(desk, COUNTER_SERVER_RSS_BYTES, status.memory_bytes);
        keep(desk, COUNTER_SERVER_CPU_SECONDS, status.cpu_seconds);
    }
    if (!isnan(status.uptime_seconds))
        watch_uptime(desk, status.uptime_seconds, reply.asked);
    return whole;
}

static void review_profile(struct operator_desk *desk, const struct server_profile *profile,
                           double elapsed)
{
    char parts[512];
    if (readings_busiest_parts(&desk->monitor.baseline, profile, elapsed, parts, sizeof parts))
        worker_event(desk->member.worker, EVENT_NO_CLIENT, false, EVENT_SERVER_BUSIEST,
                     "busiest parts of the server's loop, some within others, over %s: %s",
                     duration_text(elapsed).text, parts);
}

/* The baseline stays until a span is long enough to give a figure. */
static bool read_profile(struct operator_desk *desk, struct reply reply)
{
    struct monitor *monitor = &desk->monitor;
    struct server_profile profile;
    if (strstr(reply.text, "not running")) {
        monitor->profile_state = PROFILE_OFF;
        return true;
    }
    if (!reply_read_profile(reply.text, &profile))
        return false;
    monitor->profile_state = PROFILE_READ;
    double now = desk->member.worker->now;
    if (!isnan(monitor->baseline_time)) {
        double elapsed = now - monitor->baseline_time;
        double tick = readings_tick(&monitor->baseline, &profile, elapsed);
        keep(desk, COUNTER_SERVER_LOOP_BUSY_PERCENT,
             100 * readings_loop_busy(&monitor->baseline, &profile, elapsed));
        if (monitor->reviewing)
            review_profile(desk, &profile, elapsed);
        if (isnan(tick))
            return readings_have_tick(&profile);
        keep(desk, COUNTER_SERVER_TICK_MS, 1000 * tick);
    }
    monitor->baseline = profile;
    monitor->baseline_time = now;
    return true;
}

static bool read_fresh_start(struct operator_desk *desk, struct reply reply)
{
    (void)reply;
    desk->monitor.baseline = (struct server_profile){0};
    desk->monitor.baseline_time = desk->member.worker->now;
    return true;
}

static bool read_landblocks(struct operator_desk *desk, struct reply reply)
{
    struct busy_landblock rows[BUSIEST_LANDBLOCKS];
    size_t count = reply_read_landblocks(reply.text, rows, COUNT_OF(rows));
    char list[512] = "";
    for (size_t i = 0; i < count; i++)
        text_append(list, sizeof list, "%s%04X %.1f ms (%.0f players, %.0f creatures)",
                    i ? ", " : "", rows[i].landblock, 1000 * rows[i].mean_seconds, rows[i].players,
                    rows[i].creatures);
    if (count > 0)
        worker_event(desk->member.worker, EVENT_NO_CLIENT, false, EVENT_SERVER_BUSIEST,
                     BUSIEST_LANDBLOCKS_HEADING "%s", list);
    return true;
}

static void meet_player(void *member, const char *name)
{
    census_meet(member, name);
}

static bool read_players(struct operator_desk *desk, struct reply reply)
{
    reply_read_players(reply.text, meet_player, &desk->member);
    return true;
}

static const struct topic_rule {
    const char *command, *arguments;
    const char *marks[2];
    bool (*read)(struct operator_desk *desk, struct reply reply); /* false if it cannot */
    int level;
    const char *loss; /* what the run then goes without; NULL if that is not worth a word */
} topics[TOPIC_COUNT] = {
    /* clang-format off */
    [TOPIC_COLLECTION] = {"forcegc", "", {"Garbage Collection"}, read_collection,
                          LEVEL_TO_MOVE, "a verdict on the server's heap"},
    [TOPIC_HEAP] = {"gcstatus", "", {"GC.GetTotalMemory"}, read_heap,
                    LEVEL_TO_WATCH, "server.heap_bytes"},
    [TOPIC_STATUS] = {"serverstatus", "", {"Server Status"}, read_status,
                      LEVEL_TO_WATCH, "some of the server.* counters"},
    [TOPIC_PROFILE] = {"serverperformance", "", {"Monitoring Durations", "Monitor not running"},
                       read_profile, LEVEL_TO_WATCH, "server.tick_ms"},
    [TOPIC_START_PROFILE] = {"serverperformance", "start", {"Monitor started"}, read_fresh_start,
                             LEVEL_TO_WATCH, "server.tick_ms"},
    [TOPIC_RESET_PROFILE] = {"serverperformance", "reset", {"Monitor reset"}, read_fresh_start,
                             LEVEL_TO_WATCH, "the finest server.tick_ms"},
    [TOPIC_LANDBLOCKS] = {"landblockstats", "", {"Most Busy Landblock"}, read_landblocks,
                          LEVEL_TO_WATCH, "the busiest landblocks"},
    [TOPIC_PLAYERS] = {"listplayers", "", {"Total connected Players: "}, read_players,
                       LEVEL_TO_MOVE, NULL},
    /* clang-format on */
};

/* Then the number of players online may never show that one of them is not ours. */
static bool count_is_in_doubt(const struct plan *plan)
{
    return census_is_wanted(plan) && (plan->scenario->relogs || plan->shard_count);
}

/* The server's monitor is shared. One that was found running is only read. One that the operator
 * started is reset after each reading, since small counts hide less in their rounding. */
static bool is_due(const struct operator_desk *desk, enum topic topic)
{
    const struct monitor *monitor = &desk->monitor;
    if (monitor->history[topic].misses >= MOST_MISSES)
        return false;
    switch (topic) {
    case TOPIC_COLLECTION:
        return monitor->sampling_drain;
    case TOPIC_PROFILE:
        return on_real_clock(desk);
    case TOPIC_START_PROFILE:
        return monitor->profile_state == PROFILE_OFF;
    case TOPIC_RESET_PROFILE:
        return monitor->profile_state == PROFILE_READ && monitor->started_profile;
    case TOPIC_LANDBLOCKS:
        return monitor->reviewing && on_real_clock(desk);
    case TOPIC_PLAYERS:
        return count_is_in_doubt(desk->member.worker->plan);
    default:
        return true;
    }
}

static bool has_shown_level(const struct monitor *monitor, int level)
{
    for (size_t i = 0; i < TOPIC_COUNT; i++)
        if (topics[i].level >= level && monitor->history[i].answered)
            return true;
    return false;
}

/* The same right serves every topic of a level, so one refusal speaks for them all. Where the
 * operator has that right, it is the server that lacks the command. */
static void take_refusal(struct operator_desk *desk, const struct topic_rule *rule)
{
    struct worker *worker = desk->member.worker;
    struct topic_history *history = desk->monitor.history;
    bool lacks_right = !has_shown_level(&desk->monitor, rule->level);
    if (!history[rule - topics].complained && lacks_right)
        worker_event(worker, EVENT_NO_CLIENT, false, "operator-lacks-right",
                     "the operator may not use @%s, so the run goes without %s; type "
                     "\"set-accountaccess %s %d\" on the server's console",
                     rule->command,
                     rule->level == LEVEL_TO_WATCH ? "the server's own figures" : rule->loss,
                     desk->member.credentials->account, rule->level);
    else if (!history[rule - topics].complained)
        worker_event(worker, EVENT_NO_CLIENT, false, "operator-unanswered",
                     "the server has no @%s, so the run goes without %s", rule->command,
                     rule->loss);
    for (size_t i = 0; i < TOPIC_COUNT; i++)
        if (&topics[i] == rule || (lacks_right && topics[i].level >= rule->level))
            history[i] = (struct topic_history){.complained = true, .misses = MOST_MISSES};
}

static void take_reply(struct operator_desk *desk, struct reply reply)
{
    struct monitor *monitor = &desk->monitor;
    struct topic_history *history = &monitor->history[monitor->topic];
    const struct topic_rule *rule = &topics[monitor->topic++];
    if (!rule->loss && reply.kind != REPLY_TEXT) {
        history->misses += !history->answered;
        return;
    }
    if (reply.kind == REPLY_REFUSAL) {
        take_refusal(desk, rule);
        return;
    }
    history->answered |= reply.kind == REPLY_TEXT;
    history->misses += !history->answered;
    if ((reply.kind == REPLY_TEXT && rule->read(desk, reply)) || history->complained)
        return;
    history->complained = true;
    worker_event(desk->member.worker, EVENT_NO_CLIENT, false, "operator-unanswered",
                 "%s @%s; while that lasts, the run goes without %s",
                 reply.kind == REPLY_TEXT ? "the operator cannot read the reply to"
                                          : "the operator got no reply that it knows to",
                 rule->command, rule->loss);
}

/* When the present stage is to be sampled as a drain, or infinity. */
static double drain_sample_time(struct operator_desk *desk)
{
    struct worker *worker = desk->member.worker;
    struct monitor *monitor = &desk->monitor;
    const struct timed_stage *timed = worker_stage(worker);
    if (!timed || !timed->stage.drain || monitor->stages_drained == worker->stages_begun)
        return INFINITY;
    if (timed->stage.hold > SHORTEST_DRAIN_SECONDS + SAMPLE_BEFORE_END_SECONDS)
        return timed->end - SAMPLE_BEFORE_END_SECONDS;
    if (!monitor->said_drain_is_short)
        worker_event(worker, EVENT_NO_CLIENT, false, "drain-too-short",
                     "a drain of %s is not sampled, since the server keeps an idle landblock for "
                     "%s; hold it for 7m",
                     duration_text(timed->stage.hold).text,
                     duration_text(SHORTEST_DRAIN_SECONDS).text);
    monitor->said_drain_is_short = true;
    return INFINITY;
}

/* At the last poll of each stage under load, and now and then in a long one. */
static bool is_time_to_review(const struct operator_desk *desk)
{
    const struct worker *worker = desk->member.worker;
    const struct monitor *monitor = &desk->monitor;
    const struct timed_stage *timed = worker_stage(worker);
    if (!timed || timed->stage.drain || isnan(monitor->uptime))
        return false;
    return worker->now >= fmax(monitor->last_review, timed->start) + REVIEW_PERIOD_SECONDS ||
           (monitor->next_poll >= timed->end && monitor->stages_reviewed < worker->stages_begun);
}

/* A search judges each step by what was read during its hold. */
static double poll_interval(const struct scenario *scenario)
{
    return fmin(scenario->monitor.interval,
                scenario->search.step ? scenario->search.hold / 2 : INFINITY);
}

static void begin_poll(struct operator_desk *desk, bool samples_drain)
{
    const struct worker *worker = desk->member.worker;
    struct monitor *monitor = &desk->monitor;
    monitor->polling = true;
    monitor->topic = 0;
    monitor->poll = counter_sample_at(worker->now);
    monitor->next_poll = worker->now + poll_interval(worker->plan->scenario);
    monitor->profile_state = PROFILE_UNREAD;
    monitor->collected = false;
    monitor->sampling_drain = samples_drain;
    if (samples_drain)
        monitor->stages_drained = worker->stages_begun;
    monitor->reviewing = is_time_to_review(desk);
    if (monitor->reviewing) {
        monitor->last_review = worker->now;
        monitor->stages_reviewed = monitor->next_poll >= worker_stage(worker)->end
                                       ? worker->stages_begun
                                       : monitor->stages_reviewed;
    }
}

/* A reply that came after the drain had ended would count the next stage's clients. */
static void send_drain_sample(struct operator_desk *desk)
{
    struct monitor *monitor = &desk->monitor;
    struct worker *worker = desk->member.worker;
    monitor->sampling_drain = false;
    if (monitor->stages_drained == worker->stages_begun && !isnan(monitor->uptime) &&
        monitor->uptime_read >= monitor->poll.elapsed)
        channel_send(worker->channel,
                     &(struct dispatch){DISPATCH_DRAINED,
                                        .body.drained = {monitor->poll, monitor->collected}});
}

double monitor_update(struct operator_desk *desk)
{
    struct monitor *monitor = &desk->monitor;
    double now = desk->member.worker->now;
    if (!monitor->polling) {
        double drain = drain_sample_time(desk);
        if (now < fmin(monitor->next_poll, drain))
            return fmin(monitor->next_poll, drain);
        begin_poll(desk, now >= drain);
    }
    while (monitor->topic < TOPIC_COUNT && !is_due(desk, monitor->topic))
        monitor->topic++;
    if (monitor->sampling_drain && monitor->topic > TOPIC_STATUS)
        send_drain_sample(desk);
    monitor->polling = monitor->topic < TOPIC_COUNT;
    if (!monitor->polling)
        return fmin(monitor->next_poll, drain_sample_time(desk));

    const struct topic_rule *rule = &topics[monitor->topic];
    monitor->started_profile |= monitor->topic == TOPIC_START_PROFILE;
    dialogue_ask(
        desk,
        &(struct question){rule->command, {rule->marks[0], rule->marks[1]}, take_reply, false},
        rule->arguments);
    return INFINITY;
}

void monitor_leave(struct operator_desk *desk)
{
    if (desk->monitor.started_profile)
        dialogue_tell(desk, "serverperformance", "stop");
    desk->monitor.started_profile = false;
}
