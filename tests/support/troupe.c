#include "support/troupe.h"

#include "support/test.h"

#include <event2/event.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fleet/machine.h"

#define LONGEST_PLAY_SECONDS 300.0

static void on_send(void *context, enum server_port port, const uint8_t *datagram, size_t size)
{
    struct actor *actor = context;
    actor->troupe->network->send(actor->troupe->network, actor->endpoint, port, datagram, size);
}

static void on_datagram(void *context, const struct datagram *datagram, double now)
{
    struct actor *actor = context;
    client_receive(actor->client, datagram->port, datagram->bytes, datagram->size,
                   datagram->received, now);
    actor->due = now;
}

static void on_timed(void *context, const struct timing *timing)
{
    struct actor *actor = context;
    actor->finished |= strcmp(timing->operation, "script") == 0;
}

static void on_failed(void *context, const char *cause, const char *detail)
{
    const struct actor *actor = context;
    if (!actor->may_fail)
        fail_msg("%s: %s: %s", actor->credentials.account, cause, detail);
}

static void on_crashed(void *context, const char *error)
{
    struct actor *actor = context;
    actor->finished = true;
    text_copy(actor->script_error, sizeof actor->script_error, error);
    on_failed(actor, "script-error", error);
}

static void on_checkpoint(void *context, const char *place)
{
    (void)context;
    assert_true(*place);
}

static bool on_admit(void *context, const struct login_roster *roster)
{
    (void)context;
    (void)roster;
    return true;
}

static void on_closed(void *context, const struct login_failure *failure, bool expected)
{
    struct actor *actor = context;
    if (failure && !expected)
        on_failed(actor, "closed", failure->error.message);
    actor->closed_at = actor->troupe->now;
}

struct troupe *troupe_create(const char *prefix)
{
    struct troupe *troupe = HEAP_NEW(NULL, struct troupe);
    char setting[64];
    snprintf(setting, sizeof setting, "accounts.prefix=%s", prefix);
    struct scenario_overrides overrides = {TROUPE_MOST_ACTORS,
                                           .settings = {(const char *[]){setting}, 1}};
    struct plan_request request = {
        .server = getenv("PORTALSTORM_SERVER"),
        .dat_directory = getenv("PORTALSTORM_DAT_DIR"),
        .operator_account = getenv("PORTALSTORM_OPERATOR"),
        .operator_password = getenv("PORTALSTORM_OPERATOR_PASSWORD"),
    };
    struct error error;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/scenarios/demo.json", getenv("SOURCE_DIR"));
    troupe->scenario = scenario_load(path, &overrides, &error);
    if (!troupe->scenario || !plan_init(&troupe->plan, troupe->scenario, &request, &error))
        fail_msg("%s", error.message);
    troupe->assets =
        assets_create(&troupe->plan.files, &troupe->ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    troupe->events = event_loop_create();
    troupe->network =
        request.server
            ? udp_network_create(troupe->events, troupe->plan.server, machine_now())
            : memory_network_create(troupe->events, plan_standin_options(&troupe->plan), &error);
    assert_true(troupe->assets && troupe->network);
    return troupe;
}

void troupe_destroy(struct troupe *troupe)
{
    for (size_t i = 0; i < troupe->count; i++)
        actor_play(&troupe->actors[i], "{\"do\": \"log_off\"}");
    troupe_finish(troupe);
    for (size_t i = 0; i < troupe->count; i++) {
        struct actor *actor = &troupe->actors[i];
        bot_destroy(actor->bot);
        assert_int_equal(ledger_residue(client_ledger(actor->client)), COUNTER_COUNT);
        client_destroy(actor->client);
        bot_fleet_release(&actor->fleet);
        scenario_destroy(actor->script);
        troupe->network->close(troupe->network, actor->endpoint);
    }
    troupe->network->destroy(troupe->network);
    event_base_free(troupe->events);
    assets_destroy(troupe->assets);
    assert_int_equal(ledger_residue(&troupe->ledger), COUNTER_COUNT);
    plan_release(&troupe->plan);
    scenario_destroy(troupe->scenario);
    heap_free(troupe);
}

struct actor *troupe_add(struct troupe *troupe, enum liveness_rule liveness)
{
    struct actor *actor = &troupe->actors[troupe->count];
    *actor =
        (struct actor){troupe, troupe->plan.accounts[troupe->count],
                       .closed_at = troupe->now + (double)troupe->count / 2 - LOGIN_LINGER_SECONDS};
    struct client_settings settings = {troupe->assets, &troupe->plan.rules, .liveness = liveness};
    struct client_hooks hooks = {
        actor, on_send, on_timed, on_failed, on_admit, on_closed, .skipped = on_failed};
    struct error error;
    actor->client = client_create(&settings, &hooks, troupe->count++, &error);
    return actor;
}

static void write_file(char *path, const char *before, const char *text, const char *after)
{
    FILE *file = fdopen(mkstemps(path, (int)strlen(strrchr(path, '.'))), "w");
    assert_non_null(file);
    fprintf(file, "%s%s%s", before, text, after);
    fclose(file);
}

/* Takes the bot's file away. False if it is wrong. */
static bool play_file(struct actor *actor, const char *bot, struct error *error)
{
    char scenario[] = "/tmp/portalstorm-scenario.XXXXXX.json";
    write_file(scenario, "{\"bots\": \"", bot, "\"}");
    struct scenario *script = scenario_load(scenario, &(struct scenario_overrides){0}, error);
    unlink(bot);
    unlink(scenario);
    if (!script)
        return false;
    bot_destroy(actor->bot);
    bot_fleet_release(&actor->fleet);
    scenario_destroy(actor->script);
    actor->script = script;
    actor->program = actor->script->bots.items[0].program;
    actor->fleet = scenario_bot_fleet(actor->script, &actor->program, &actor->credentials);
    actor->bot = bot_create(&(struct bot_options){actor->program, .client = actor->client,
                                                  &actor->fleet, .context = actor, on_timed,
                                                  on_failed, on_crashed, on_checkpoint});
    actor->finished = false;
    *actor->script_error = '\0';
    actor->due = actor->troupe->now;
    return true;
}

void actor_play(struct actor *actor, const char *steps)
{
    char bot[] = "/tmp/portalstorm-bot.XXXXXX.json";
    struct error error;
    write_file(bot, "{\"setup\": [{\"do\": \"sequence\", \"time_as\": \"script\", \"steps\": [",
               steps, "]}], \"steps\": [{\"do\": \"wait\", \"for\": \"1h\"}]}");
    if (!play_file(actor, bot, &error))
        fail_msg("%s", error.message);
}

bool actor_play_script(struct actor *actor, const char *source)
{
    char bot[] = "/tmp/portalstorm-bot.XXXXXX.lua";
    struct error error;
    write_file(bot, "", source, "");
    return play_file(actor, bot, &error);
}

static void wake(struct actor *actor, double now)
{
    struct network *network = actor->troupe->network;
    client_step(actor->client, now, now);
    double due = now < actor->cue ? actor->cue : bot_update(actor->bot, now);
    if (client_state(actor->client) == CLIENT_OFFLINE && !bot_stays_offline(actor->bot)) {
        due = fmax(actor->closed_at + LOGIN_LINGER_SECONDS, actor->cue);
        if (now >= due) {
            struct error error;
            if (actor->endpoint)
                network->close(network, actor->endpoint);
            actor->endpoint =
                network->open(network, (struct receiver){actor, on_datagram, NULL}, &error);
            client_connect(actor->client, &actor->credentials);
        }
    }
    actor->due = fmin(due, client_flush(actor->client));
    if (actor->closed_at == now)
        actor->due = now + 0.01;
}

void troupe_run_until(struct troupe *troupe, double time)
{
    while ((troupe->now = troupe->network->now(troupe->network)) < time) {
        double due = time;
        for (size_t i = 0; i < troupe->count; i++) {
            struct actor *actor = &troupe->actors[i];
            if (actor->due <= troupe->now)
                wake(actor, troupe->now);
            due = fmin(due, actor->due);
        }
        troupe->network->wait(troupe->network, due);
    }
}

void troupe_finish(struct troupe *troupe)
{
    double deadline = troupe->now + LONGEST_PLAY_SECONDS;
    for (size_t i = 0; i < troupe->count; i++) {
        while (!troupe->actors[i].finished) {
            assert_true(troupe->now < deadline);
            troupe_run_until(troupe, troupe->now + 0.1);
        }
    }
}
