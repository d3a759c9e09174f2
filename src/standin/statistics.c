/* The stand-in's own figures, in the formats of ACE's. A line with nothing true to say
 * is left out. */
#include "standin/standin_local.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum {
    BUSIEST_LANDBLOCKS = 10
};

static struct standin_usage measure(const struct standin *server)
{
    const struct standin_options *options = &server->options;
    return options->measure ? options->measure(options->context) : (struct standin_usage){0};
}

double monitor_clock(const struct standin *server)
{
    return server->monitor.running ? measure(server).cpu_seconds : 0;
}

void monitor_record(struct timings timings[WINDOW_COUNT], double seconds)
{
    for (size_t i = 0; i < WINDOW_COUNT; i++)
        timings[i] = (struct timings){timings[i].count + 1, timings[i].total + seconds,
                                      fmax(timings[i].longest, seconds), seconds};
}

void monitor_roll(struct standin *server, bool reset)
{
    static const double lengths[WINDOW_COUNT] = {5 * 60, 60 * 60, 24 * 60 * 60};
    struct monitor *monitor = &server->monitor;
    for (size_t window = 0; window < WINDOW_COUNT; window++) {
        if (!reset && server->now - monitor->window_starts[window] < lengths[window])
            continue;
        monitor->window_starts[window] = server->now;
        for (size_t phase = 0; phase < PHASE_COUNT; phase++)
            monitor->timings[phase][window] = (struct timings){0};
        struct block *block;
        for (size_t cursor = 0; (block = id_map_next(&server->blocks, &cursor));)
            block->timings[window] = (struct timings){0};
    }
}

static double mean(const struct timings *timings)
{
    return timings->count ? timings->total / (double)timings->count : 0;
}

struct figure {
    char text[32];
};

/* With commas between the thousands. */
static struct figure grouped(uint64_t number)
{
    struct figure figure = number < 1000 ? (struct figure){""} : grouped(number / 1000);
    text_append(figure.text, sizeof figure.text, number < 1000 ? "%u" : ",%03u",
                (unsigned)(number % 1000));
    return figure;
}

static struct figure in_hours(double seconds)
{
    struct figure figure = {""};
    long whole = (long)seconds;
    text_append(figure.text, sizeof figure.text, "%ldh %ldm %lds", whole / 3600, whole / 60 % 60,
                whole % 60);
    return figure;
}

static void print_connections(const struct standin *server, struct writer *out)
{
    struct id_map addresses = {.heap = server->heap};
    size_t authenticated = 0;
    struct session *session;
    for (size_t cursor = 0; (session = id_map_next(&server->sessions, &cursor));) {
        authenticated += session->account != NULL;
        id_map_put(&addresses, session->peer >> 16, session);
    }
    writer_print(out,
                 "%s connections, %s authenticated connections, %s unique connections, %s players "
                 "online\n",
                 grouped(server->sessions.count).text, grouped(authenticated).text,
                 grouped(addresses.count).text, grouped(server->players_online).text);
    id_map_release(&addresses);
}

static void print_census(const struct standin *server, struct writer *out)
{
    size_t blocks[2] = {0}; /* active, then dormant */
    size_t dungeons[2] = {0};
    const struct block *block;
    for (size_t cursor = 0; (block = id_map_next(&server->blocks, &cursor));) {
        bool dormant = server->now > block->awake_until;
        blocks[dormant]++;
        dungeons[dormant] += block->land->is_dungeon;
    }
    size_t creatures = 0;
    const struct entity *entity;
    for (size_t cursor = 0; (entity = id_map_next(&server->entities, &cursor));)
        creatures += entity->weenie->item_type == ITEM_CREATURE && !entity->avatar;
    size_t total = server->entities.count;
    writer_print(out,
                 "Landblocks: %s active (%s dungeons), %s dormant (%s dungeons), Landblock Groups: "
                 "1 - Players: %s, Creatures: %s, Missiles: 0, Other: %s, Total: %s.\n",
                 grouped(blocks[0]).text, grouped(dungeons[0]).text, grouped(blocks[1]).text,
                 grouped(dungeons[1]).text, grouped(server->players_online).text,
                 grouped(creatures).text, grouped(total - creatures - server->players_online).text,
                 grouped(total).text);
}

void statistics_print_status(const struct standin *server, struct writer *out)
{
    struct standin_usage usage = measure(server);
    const struct timings *ticks = server->monitor.timings[PHASE_WORLD];
    writer_print(out, "Server Status:\nHost Info: %s, vCPU: 1\n", STANDIN_WORLD_NAME);
    writer_print(out, "Server Runtime: %s\n", in_hours(server->now - server->started).text);
    writer_print(out, "Total CPU Time: %s, Threads: 1\n", in_hours(usage.cpu_seconds).text);
    writer_print(out, "%s MB used\n", grouped((uint64_t)usage.resident_bytes >> 20).text);
    print_connections(server, out);
    writer_print(out, "Total Accounts Created: %s, Total Characters Created: %s\n",
                 grouped(server->accounts.count).text, grouped(server->characters.count).text);
    print_census(server, out);
    if (server->monitor.running)
        writer_print(out, "Server Performance Monitor - UpdateGameWorld ~5m %.3f, ~1h %.3f s\n",
                     mean(&ticks[WINDOW_5_MINUTES]), mean(&ticks[WINDOW_HOUR]));
    else
        writer_print(out, "Server Performance Monitor - Not running. To start use "
                          "/serverperformance start\n");
    writer_print(out, "Total Server Objects: %s\n",
                 grouped(server->entities.count + server->leaked.count).text);
}

static void print_timings(const struct timings *timings, struct writer *out)
{
    writer_print(out, "%7" PRIu64 " %.4f %.3f %.3f ", timings->count, mean(timings),
                 timings->longest, timings->last);
}

void statistics_print_performance(const struct standin *server, struct writer *out)
{
    static const char *const rows[PHASE_COUNT][2] = {
        {"WorldManager.UpdateGameWorld() time not including throttled returns",
         "UpdateGameWorld_Entire"},
        {"Calls from NetworkManager.DoSessionWork()", "DoSessionWork_TickOutbound"},
    };
    const struct monitor *monitor = &server->monitor;
    const double *starts = monitor->window_starts;
    writer_print(out, "Monitoring Durations: ~5m %.2f min, ~1h %.2f min, ~24h %.2f min\n",
                 (server->now - starts[WINDOW_5_MINUTES]) / 60,
                 (server->now - starts[WINDOW_HOUR]) / 60, (server->now - starts[WINDOW_DAY]) / 60);
    writer_print(out,
                 "~5m Hits   Avg  Long  Last Tot - ~1h Hits   Avg  Long  Last  Tot - ~24h Hits  "
                 "Avg  Long  Last   Tot (s) - Name\n");
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        writer_print(out, "%s\n", rows[phase][0]);
        for (size_t window = 0; window < WINDOW_COUNT; window++) {
            print_timings(&monitor->timings[phase][window], out);
            writer_print(out, "%3ld - ", (long)monitor->timings[phase][window].total);
        }
        writer_print(out, "%s\n", rows[phase][1]);
    }
}

void statistics_print_heap(const struct standin *server, struct writer *out)
{
    struct figure held = grouped((uint64_t)server->heap->bytes >> 20);
    writer_print(out, "GC.GetTotalMemory: %s MB, GC.GetTotalAllocatedBytes: %s MB\n", held.text,
                 held.text);
}

struct ranked_block {
    double load;
    const struct block *block;
};

static int busiest_first(const void *left, const void *right)
{
    const struct ranked_block *a = left;
    const struct ranked_block *b = right;
    return a->load != b->load ? (a->load < b->load ? 1 : -1) : a->block->id - b->block->id;
}

static void print_busiest(const struct standin *server, bool by_average, struct writer *out)
{
    struct ranked_block *ranks = heap_allocate(server->heap, server->blocks.count, sizeof *ranks);
    size_t count = 0;
    const struct block *block;
    for (size_t cursor = 0; (block = id_map_next(&server->blocks, &cursor));) {
        const struct timings *recent = &block->timings[WINDOW_5_MINUTES];
        if (recent->count > 0)
            ranks[count++] =
                (struct ranked_block){by_average ? mean(recent) : recent->longest, block};
    }
    qsort(ranks, count, sizeof *ranks, busiest_first);
    writer_print(out,
                 "Most Busy Landblock - By %s\n~5m Hits   Avg  Long  Last - ~1h Hits   Avg  Long  "
                 "Last - Location   Players  Creatures\n",
                 by_average ? "Average" : "Longest");
    for (size_t i = 0; i < MIN(count, BUSIEST_LANDBLOCKS); i++) {
        block = ranks[i].block;
        for (size_t window = 0; window <= WINDOW_HOUR; window++) {
            print_timings(&block->timings[window], out);
            writer_print(out, "- ");
        }
        writer_print(out, "0x%04XFFFF %7zu  %9zu\n", block->id, block->groups[GROUP_PLAYERS].count,
                     block->groups[GROUP_MONSTERS].count);
    }
    heap_free(ranks);
}

void statistics_print_landblocks(const struct standin *server, struct writer *out)
{
    print_busiest(server, true, out);
    print_busiest(server, false, out);
}
