#include "support/test_fleet.h"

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
    struct test_client *member = context;
    member->fleet->network->send(member->fleet->network, member->endpoint, port, datagram, size);
}

static void on_datagram(void *context, const struct datagram *datagram, double now)
{
    struct test_client *member = context;
    client_receive(member->client, datagram->port, datagram->bytes, datagram->size,
                   datagram->received, now);
    member->due = now;
}

static void on_timed(void *context, const struct timing *timing)
{
    struct test_client *member = context;
    member->timings++;
    member->finished |= strcmp(timing->operation, "script") == 0;
}

static void on_failed(void *context, const char *cause, const char *detail)
{
    const struct test_client *member = context;
    if (!member->may_fail)
        fail_msg("%s: %s: %s", member->credentials.account, cause, detail);
    else if (strstr("model-mismatch malformed unknown-message", cause)) /* no step tells of these */
        print_message("# %s: %s: %s\n", member->credentials.account, cause, detail);
}

static void on_crashed(void *context, const char *error)
{
    struct test_client *member = context;
    member->finished = true;
    text_copy(member->script_error, sizeof member->script_error, error);
    on_failed(member, "script-error", error);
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
    struct test_client *member = context;
    if (failure && !expected)
        on_failed(member, "closed", failure->error.message);
    member->closed_at = member->fleet->now;
}

struct test_fleet *test_fleet_create(const char *prefix)
{
    struct test_fleet *fleet = HEAP_NEW(NULL, struct test_fleet);
    char setting[64];
    snprintf(setting, sizeof setting, "accounts.prefix=%s", prefix);
    struct scenario_overrides overrides = {TEST_FLEET_MOST_CLIENTS,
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
    fleet->scenario = scenario_load(path, &overrides, &error);
    if (!fleet->scenario || !plan_init(&fleet->plan, fleet->scenario, &request, &error))
        fail_msg("%s", error.message);
    fleet->assets =
        assets_create(&fleet->plan.files, &fleet->ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    fleet->events = event_loop_create();
    fleet->network =
        request.server
            ? udp_network_create(fleet->events, fleet->plan.server, machine_now())
            : memory_network_create(fleet->events, plan_standin_options(&fleet->plan), &error);
    assert_true(fleet->assets && fleet->network);
    return fleet;
}

void test_fleet_destroy(struct test_fleet *fleet)
{
    for (size_t i = 0; i < fleet->count; i++)
        test_client_play(&fleet->members[i], "{\"do\": \"log_off\"}");
    test_fleet_finish(fleet);
    for (size_t i = 0; i < fleet->count; i++) {
        struct test_client *member = &fleet->members[i];
        bot_destroy(member->bot);
        assert_int_equal(ledger_residue(client_ledger(member->client)), COUNTER_COUNT);
        client_destroy(member->client);
        bot_fleet_release(&member->bot_fleet);
        scenario_destroy(member->script);
        fleet->network->close(fleet->network, member->endpoint);
    }
    fleet->network->destroy(fleet->network);
    event_base_free(fleet->events);
    assets_destroy(fleet->assets);
    assert_int_equal(ledger_residue(&fleet->ledger), COUNTER_COUNT);
    plan_release(&fleet->plan);
    scenario_destroy(fleet->scenario);
    heap_free(fleet);
}

struct test_client *test_fleet_add(struct test_fleet *fleet, enum liveness_rule liveness)
{
    struct test_client *member = &fleet->members[fleet->count];
    *member = (struct test_client){fleet, fleet->plan.accounts[fleet->count],
                                   .closed_at = fleet->now + (double)fleet->count / 2 -
                                                LOGIN_LINGER_SECONDS};
    struct client_settings settings = {fleet->assets, &fleet->plan.rules, .liveness = liveness};
    struct client_hooks hooks = {
        member, on_send, on_timed, on_failed, on_admit, on_closed, .skipped = on_failed};
    struct error error;
    member->client = client_create(&settings, &hooks, fleet->count++, &error);
    return member;
}

static void write_file(char *path, const char *before, const char *text, const char *after)
{
    FILE *file = fdopen(mkstemps(path, (int)strlen(strrchr(path, '.'))), "w");
    assert_non_null(file);
    fprintf(file, "%s%s%s", before, text, after);
    fclose(file);
}

/* Takes the bot's file away. False if it is wrong. */
static bool play_file(struct test_client *member, const char *bot, struct error *error)
{
    char scenario[] = "/tmp/portalstorm-scenario.XXXXXX.json";
    write_file(scenario, "{\"bots\": \"", bot, "\"}");
    struct scenario *script = scenario_load(scenario, &(struct scenario_overrides){0}, error);
    unlink(bot);
    unlink(scenario);
    if (!script)
        return false;
    bot_destroy(member->bot);
    bot_fleet_release(&member->bot_fleet);
    scenario_destroy(member->script);
    member->script = script;
    member->program = member->script->bots.items[0].program;
    member->bot_fleet = scenario_bot_fleet(member->script, &member->program, &member->credentials);
    member->bot_fleet.clients = 1;
    member->bot = bot_create(&(struct bot_options){member->program, .client = member->client,
                                                   &member->bot_fleet, .context = member, on_timed,
                                                   on_failed, on_crashed, on_checkpoint});
    member->finished = false;
    *member->script_error = '\0';
    member->due = member->fleet->now;
    return true;
}

void test_client_play(struct test_client *member, const char *steps)
{
    char bot[] = "/tmp/portalstorm-bot.XXXXXX.json";
    struct error error;
    write_file(bot, "{\"setup\": [{\"do\": \"sequence\", \"time_as\": \"script\", \"steps\": [",
               steps, "]}], \"steps\": [{\"do\": \"wait\", \"for\": \"1h\"}]}");
    if (!play_file(member, bot, &error))
        fail_msg("%s", error.message);
}

bool test_client_play_script(struct test_client *member, const char *source)
{
    char bot[] = "/tmp/portalstorm-bot.XXXXXX.lua";
    struct error error;
    write_file(bot, "", source, "");
    return play_file(member, bot, &error);
}

static void wake(struct test_client *member, double now)
{
    struct network *network = member->fleet->network;
    client_step(member->client, now, now);
    double due = now < member->start_time ? member->start_time : bot_update(member->bot, now);
    if (client_state(member->client) == CLIENT_OFFLINE && !bot_stays_offline(member->bot)) {
        due = fmax(member->closed_at + LOGIN_LINGER_SECONDS, member->start_time);
        if (now >= due) {
            struct error error;
            if (member->endpoint)
                network->close(network, member->endpoint);
            member->endpoint =
                network->open(network, (struct receiver){member, on_datagram, NULL}, &error);
            client_connect(member->client, &member->credentials);
        }
    }
    member->due = fmin(due, client_flush(member->client));
    if (member->closed_at == now)
        member->due = now + 0.01;
}

void test_fleet_run_until(struct test_fleet *fleet, double time)
{
    while ((fleet->now = fleet->network->now(fleet->network)) < time) {
        double due = time;
        for (size_t i = 0; i < fleet->count; i++) {
            struct test_client *member = &fleet->members[i];
            if (member->due <= fleet->now)
                wake(member, fleet->now);
            due = fmin(due, member->due);
        }
        fleet->network->wait(fleet->network, due);
    }
}

void test_fleet_finish(struct test_fleet *fleet)
{
    double deadline = fleet->now + LONGEST_PLAY_SECONDS;
    for (size_t i = 0; i < fleet->count; i++) {
        while (!fleet->members[i].finished) {
            assert_true(fleet->now < deadline);
            test_fleet_run_until(fleet, fleet->now + 0.1);
        }
    }
}
