#include "support/made_up_run.h"

#include <stdlib.h>
#include <time.h>

#include "results/analysis/client_leaks.h"
#include "results/analysis/judge.h"

enum {
    COMMIT_SECONDS = 600,
    FRAMED_CLIENTS = 2,
    LOST_TELEPORT_ODDS = 2000,
};

static const char *const places[MADE_UP_PLACES] = {"C95B", "3032", "F682", "0905", "0904"};
static const double placed_objects[MADE_UP_PLACES] = {140, 45, 70, 110, 120};

/* One grey pixel. */
static const char png[] =
    "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3A\x7E\x9B\x55"
    "\0\0\0\nIDAT\x78\x9C\x63\x68\0\0\0\x82\0\x81\x77\xCD\x72\xB6"
    "\0\0\0\0IEND\xAE\x42\x60\x82";

double made_up_normal(struct random *random)
{
    double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(2 * M_PI * random_unit(random));
}

/* One client's state from visit to visit. */
struct made_up_client {
    struct random random;
    double spawn_phase[MADE_UP_PLACES], spawn_period[MADE_UP_PLACES], wanderers[MADE_UP_PLACES];
    double most_players, spare_heap, mesh_capacity;
};

static void made_up_client_init(struct made_up_client *client, const struct made_up_soak *soak,
                                int number)
{
    *client = (struct made_up_client){.random = random_stream(soak->seed, (uint64_t)number + 1),
                                      .mesh_capacity = 1 << 18};
    /* Spawns are the server's, so every client meets the same ones. */
    struct random server = random_stream(soak->seed, 0);
    for (size_t place = 0; place < MADE_UP_PLACES; place++) {
        client->spawn_phase[place] = random_unit(&server);
        client->spawn_period[place] = random_between(&server, 60, 170);
    }
}

static double players_in_view(struct made_up_client *client, const struct made_up_soak *soak,
                              double laps)
{
    double all_laps = soak->seconds / (MADE_UP_PLACES * MADE_UP_VISIT_SECONDS);
    double usual = (soak->clients - 1) / (double)MADE_UP_PLACES +
                   soak->players_a_lap * (soak->players_a_lap < 0 ? laps - all_laps : laps);
    return fmax(0, round(usual + sqrt(fmax(usual, 0)) * made_up_normal(&client->random) / 2));
}

/* Short-lived spawns beat against the lap, and monsters wander in and out of view. */
static double passers_by(struct made_up_client *client, int place, double elapsed)
{
    double cycle = client->spawn_phase[place] + elapsed / client->spawn_period[place];
    client->wanderers[place] = 0.5 * client->wanderers[place] + made_up_normal(&client->random);
    return (cycle - floor(cycle) < 0.6 ? 3 : 0) + round(client->wanderers[place]);
}

static void fill_rendering(struct made_up_client *client, const struct made_up_soak *soak,
                           double laps, double shown, struct ledger *ledger)
{
    struct random *random = &client->random;
    double players = (double)ledger->values[COUNTER_OBJECTS_PLAYERS];
    double used = 4000 * shown + 30000 * sqrt(players);
    double needed = soak->meshes_append ? 2e6 * laps : used * random_between(random, 1, 1.3);
    while (client->mesh_capacity < needed)
        client->mesh_capacity *= 2;
    double in_view = shown * random_between(random, 0.3, 0.7) + 5 * players * random_unit(random);
    double machine = exp(0.25 * made_up_normal(random)) * (1 + 0.3 * sin(laps / 2));
    ledger_set(ledger, COUNTER_MESH_LIVE, llround(shown / 3 + 4 * sqrt(players)));
    ledger_set(ledger, COUNTER_MESH_BYTES_USED, llround(used));
    ledger_set(ledger, COUNTER_MESH_BYTES_CAPACITY, llround(client->mesh_capacity));
    ledger_set(ledger, COUNTER_RENDER_CONTEXTS, 1);
    ledger_set(ledger, COUNTER_RENDER_FRAME_TRIANGLES, llround(200 * in_view));
    ledger_set(ledger, COUNTER_RENDER_FRAME_DRAWS, llround(3 * in_view));
    ledger_set(ledger, COUNTER_RENDER_FRAME_US, llround((2000 + 30 * in_view) * machine));
}

/* Totals of the size that real ones have, since they take most of a checkpoint's space. */
static void fill_totals(double elapsed, struct ledger *ledger)
{
    static const struct {
        enum counter counter;
        double a_second;
    } rates[] = {
        {COUNTER_OBJECTS_CREATED, 6},
        {COUNTER_OBJECTS_DELETED, 0.2},
        {COUNTER_OBJECTS_EXPIRED, 5.8},
        {COUNTER_OBJECTS_UNKNOWN_UPDATES, 0.1},
        {COUNTER_OBJECTS_KNOWN_CREATES, 1},
        {COUNTER_EFFECTS_STARTED, 3},
        {COUNTER_PHYSICS_SWEEPS, 400},
        {COUNTER_PHYSICS_REMOTE_PASSES, 10},
        {COUNTER_MESH_UPLOADS, 1},
        {COUNTER_MESH_EVICTIONS, 1},
        {COUNTER_RENDER_FRAMES, 0.5},
        {COUNTER_NET_PACKETS_SENT, 2.3},
        {COUNTER_NET_PACKETS_RECEIVED, 70},
        {COUNTER_NET_BYTES_SENT, 158},
        {COUNTER_NET_BYTES_RECEIVED, 8000},
        {COUNTER_NET_MESSAGES_SENT, 2},
        {COUNTER_NET_MESSAGES_RECEIVED, 110},
    };
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        ledger_set(ledger, rates[i].counter, llround(rates[i].a_second * elapsed));
}

/* The ledger at its visit of that number, from 0. */
static struct visit made_up_visit(struct made_up_client *client, const struct made_up_soak *soak,
                                  int number, int visit, struct ledger *ledger)
{
    struct random *random = &client->random;
    int place = visit % MADE_UP_PLACES;
    double elapsed = (visit + 1) * MADE_UP_VISIT_SECONDS + number % MADE_UP_VISIT_SECONDS;
    double laps = (visit + 1) / (double)MADE_UP_PLACES;
    double leaky_laps = !soak->only_client || soak->only_client == number + 1 ? laps : 0;
    double players = players_in_view(client, soak, laps);
    double moving = 10 + passers_by(client, place, elapsed);
    double stale = floor(soak->objects_a_lap * leaky_laps);
    double objects = placed_objects[place] + moving + 2 * players + stale;
    client->most_players = fmax(client->most_players, players);
    if (random_unit(random) < 0.3 / (1 + laps * laps / 4)) /* an array doubles, ever more rarely */
        client->spare_heap += random_between(random, 2e3, 40e3);

    *ledger = (struct ledger){.heap.bytes = llround(200e3 + client->spare_heap + 900 * objects +
                                                    3000 * client->most_players)};
    ledger_set(ledger, COUNTER_CLIENTS_IN_WORLD, 1);
    ledger_set(ledger, COUNTER_OBJECTS_PLAYERS, llround(players));
    ledger_set(ledger, COUNTER_OBJECTS_LIVE, llround(objects));
    ledger_set(ledger, COUNTER_OBJECTS_DEADLINES, random_below(random, 3) + llround(players / 4));
    ledger_set(ledger, COUNTER_PHYSICS_BODIES, llround(objects));
    ledger_set(ledger, COUNTER_PHYSICS_LANDBLOCKS, 9);
    ledger_set(ledger, COUNTER_PHYSICS_SHADOWS,
               llround(1.3 * objects + sqrt(moving + players) * made_up_normal(random)));
    ledger_set(ledger, COUNTER_RENDER_INSTANCES, llround(objects + 9));
    ledger_set(ledger, COUNTER_RENDER_GL_OBJECTS, 4);
    ledger_set(ledger, COUNTER_TEXTURES_LIVE, llround(placed_objects[place] / 2 + players));
    ledger_set(ledger, COUNTER_TEXTURES_BYTES_CAPACITY,
               client->most_players > 12 ? 1 << 22 : 1 << 20);
    ledger_set(ledger, COUNTER_ANIMATIONS_LIVE, llround(moving + players + stale));
    ledger_set(ledger, COUNTER_EFFECTS_LIVE,
               llround(4 + random_below(random, 3) + floor(soak->effects_a_lap * leaky_laps)));
    fill_rendering(client, soak, laps, placed_objects[place] + moving, ledger);
    fill_totals(elapsed, ledger);
    return (struct visit){elapsed, number, visit / MADE_UP_PLACES + 1, places[place]};
}

struct run_description made_up_description(const char *scenario)
{
    return (struct run_description){.scenario = scenario,
                                    .scenario_json = "{\"bots\": {\"portal-runner\": 1}}",
                                    .started_at = time(NULL),
                                    .seed = 1,
                                    .clients = 1,
                                    .server_kind = "ace",
                                    .server_address = "127.0.0.1:9000",
                                    .scenario_fingerprint = "5ce0",
                                    .world_kind = "own",
                                    .world_fingerprint = "e0e1",
                                    .host_fingerprint = "4057",
                                    .binary_fingerprint = "b1a0",
                                    .host = "2 cores, 8 GB"};
}

static void check(bool succeeded, const struct error *error)
{
    if (!succeeded) {
        error_report(error);
        abort();
    }
}

struct fleet {
    const struct made_up_soak *soak;
    struct recorder *recorder;
    int stage;
    struct random random;
    struct made_up_client *clients;
    struct ledger *ledgers;
    int in_world;
    double client_seconds;
};

static double slowness(const struct fleet *fleet)
{
    double knee = fleet->soak->knee_clients;
    return knee > 0 && fleet->in_world > knee ? pow(fleet->in_world / knee, 8) : 1;
}

static void record_operation(struct fleet *fleet, int second, const char *operation, int count,
                             double factor)
{
    static struct timings timings;
    memset(&timings, 0, sizeof timings);
    double median = factor * (fleet->soak->ping_ms > 0 ? fleet->soak->ping_ms : 5) / 1000;
    for (int i = 0; i < count; i++) {
        bool lost = strcmp(operation, "teleport") == 0 &&
                    random_below(&fleet->random, LOST_TELEPORT_ODDS) < slowness(fleet);
        double seconds = median * slowness(fleet) * exp(0.5 * made_up_normal(&fleet->random));
        histogram_record(&timings.durations, lost ? 10 : seconds);
        histogram_record(&timings.own_shares, 0.001 * random_unit(&fleet->random));
        timings.failed += lost;
        timings.succeeded += !lost;
        if (lost)
            recorder_event(fleet->recorder, &(struct run_event){second, i, "teleport-timeout",
                                                                "no answer in 10 s", true});
    }
    recorder_timings(fleet->recorder, fleet->stage, operation, second - 1, second, &timings);
}

static void record_counters(struct fleet *fleet, int second)
{
    struct counter_sample sample = counter_sample_at(second);
    struct ledger totals = {0};
    fill_totals(fleet->client_seconds, &totals);
    for (enum counter counter = 0; counter_table[counter].scope == SCOPE_CLIENT; counter++) {
        int64_t sum = 0;
        int64_t most = 0;
        for (int i = 0; i < fleet->in_world; i++) {
            sum += ledger_get(&fleet->ledgers[i], counter);
            most = MAX(most, ledger_get(&fleet->ledgers[i], counter));
        }
        bool total = counter_table[counter].kind == KIND_TOTAL;
        sample.value[counter] = (double)(total ? totals.values[counter] : sum);
        sample.client_max[counter] = (double)most;
    }
    double laps = second / (double)(MADE_UP_PLACES * MADE_UP_VISIT_SECONDS);
    double heap = 40e6 + 6e6 * fleet->in_world + 1e6 * fleet->soak->process_mb_a_lap * laps +
                  sample.value[COUNTER_MESH_BYTES_CAPACITY];
    sample.value[COUNTER_CLIENTS_IN_WORLD] = fleet->in_world;
    sample.value[COUNTER_CLIENTS_AWAITED] = 0;
    sample.value[COUNTER_ASSETS_IDLE] = round(fleet->soak->idle_assets_a_lap * laps);
    sample.value[COUNTER_ASSETS_LIVE] =
        900 + round(fleet->soak->assets_a_lap * laps) + sample.value[COUNTER_ASSETS_IDLE];
    sample.value[COUNTER_ASSETS_BYTES] = 12e6;
    sample.value[COUNTER_PROCESS_HEAP_BYTES] = round(heap);
    sample.value[COUNTER_PROCESS_RSS_BYTES] =
        round(heap + 50e6 + 2e6 * random_unit(&fleet->random));
    sample.value[COUNTER_PROCESS_CPU_SECONDS] = 0.002 * fleet->client_seconds;
    if (second % 10 == 0) {
        sample.value[COUNTER_SERVER_TICK_MS] =
            slowness(fleet) * random_between(&fleet->random, 0.9, 1.1);
        sample.value[COUNTER_SERVER_CPU_SECONDS] = 30 + 0.003 * fleet->client_seconds;
        sample.value[COUNTER_SERVER_RSS_BYTES] = 280e6 + 4e5 * fleet->in_world;
    }
    recorder_counters(fleet->recorder, &sample);
}

static int record_visits(struct fleet *fleet, int second)
{
    int count = 0;
    for (int i = second % MADE_UP_VISIT_SECONDS;
         second >= MADE_UP_VISIT_SECONDS && i < fleet->in_world; i += MADE_UP_VISIT_SECONDS) {
        struct visit visit = made_up_visit(&fleet->clients[i], fleet->soak, i,
                                           second / MADE_UP_VISIT_SECONDS - 1, &fleet->ledgers[i]);
        recorder_checkpoint(fleet->recorder, &visit, &fleet->ledgers[i]);
        if (i < FRAMED_CLIENTS)
            recorder_frame(fleet->recorder, &visit, png, sizeof png - 1);
        count++;
    }
    return count;
}

void made_up_record(struct recorder *recorder, const struct made_up_soak *soak)
{
    struct fleet fleet = {
        .soak = soak,
        .recorder = recorder,
        .stage = recorder_stage(
            recorder,
            &(struct stage){.name = "soak", .end = soak->seconds, .clients = soak->clients}),
        .random = random_stream(soak->seed, UINT32_MAX),
        .clients = heap_allocate(NULL, (size_t)soak->clients, sizeof *fleet.clients),
        .ledgers = heap_allocate(NULL, (size_t)soak->clients, sizeof *fleet.ledgers),
    };
    for (int i = 0; i < soak->clients; i++)
        made_up_client_init(&fleet.clients[i], soak, i);
    struct error error;
    for (int second = 1; second <= soak->seconds; second++) {
        int before = fleet.in_world;
        fleet.in_world = (int)ceil(soak->clients * second / fmax(soak->ramp_seconds, second));
        fleet.client_seconds += fleet.in_world;
        record_operation(&fleet, second, "login", fleet.in_world - before, 30);
        record_operation(&fleet, second, "ping", fleet.in_world, 1);
        record_operation(&fleet, second, "move", fleet.in_world / 4, 3);
        record_operation(&fleet, second, "teleport", record_visits(&fleet, second), 8);
        record_counters(&fleet, second);
        if (second % COMMIT_SECONDS == 0 || second + 1 > soak->seconds)
            check(recorder_commit(recorder, second, time(NULL), &error), &error);
    }
    heap_free(fleet.clients);
    heap_free(fleet.ledgers);
}

int64_t made_up_run(struct store *store, const struct run_description *description,
                    const struct made_up_soak *soak)
{
    struct error error;
    struct run_description filled = *description;
    filled.clients = soak->clients;
    struct recorder *recorder = recorder_create(store, &filled, &error);
    check(recorder, &error);
    made_up_record(recorder, soak);
    int64_t id = recorder_run_id(recorder);
    check(recorder_finish(recorder, soak->seconds, RUN_FINISHED, NULL, &error) &&
              judge_run(store, id, &error),
          &error);
    recorder_destroy(recorder);
    return id;
}

void made_up_checkpoints(struct record *record, const struct made_up_soak *soak)
{
    record->run.duration = soak->seconds;
    for (int number = 0; number < soak->clients; number++) {
        struct made_up_client client;
        made_up_client_init(&client, soak, number);
        for (int i = 0;; i++) {
            struct ledger ledger;
            struct visit visit = made_up_visit(&client, soak, number, i, &ledger);
            if (visit.elapsed > soak->seconds)
                break;
            struct checkpoint checkpoint = {.elapsed = visit.elapsed,
                                            .client = number,
                                            .lap = visit.lap,
                                            .place = (uint32_t)i % MADE_UP_PLACES};
            for (enum counter counter = 0; counter < COUNTER_COUNT; counter++)
                checkpoint.value[counter] = (float)ledger_get(&ledger, counter);
            ARRAY_PUSH(NULL, &record->checkpoints, checkpoint);
        }
    }
}

int made_up_leak_failures(struct made_up_soak soak, int seeds, const char *word)
{
    int failures = 0;
    for (int i = 0; i < seeds; i++, soak.seed++) {
        struct record record = {0};
        struct leaks leaks = {0};
        made_up_checkpoints(&record, &soak);
        struct verdict verdict = client_leaks_judge(&record, &leaks);
        failures += verdict.outcome == OUTCOME_FAIL && strstr(verdict.detail, word);
        leaks_release(&leaks);
        record_release(&record);
    }
    return failures;
}
