#include "fleet/plan.h"

#include <stdio.h>

#include "base/moment.h"
#include "dat/origin.h"
#include "fleet/network/address.h"
#include "fleet/operator/need.h"
#include "fleet/operator/signed_tell.h"
#include "fleet/places.h"

static bool find_server(struct plan *plan, const struct plan_request *request, struct error *error)
{
    plan->standin = !request->server;
    const struct need_of_ace *need = &plan->scenario->needs_ace;
    if (plan->standin && need->what)
        return error_input(
            error,
            "the bot %s uses \"%s\", which the stand-in lacks; give --server, or run it on "
            "ACE with: portalstorm-lab ACE_DIR portalstorm run %s",
            need->bot, need->what, plan->scenario->name);
    if (plan->standin)
        return true;
    struct server_address address;
    if (!address_parse(request->server, &address, error) ||
        !address_check_allowed(&address, request->operates_server, error))
        return false;
    snprintf(plan->server_text, sizeof plan->server_text, "%s:%u", address.host, address.port);
    return address_resolve(&address, &plan->server, error);
}

static bool open_world(struct plan *plan, const char *directory, struct error *error)
{
    if (directory && !dat_files_open(&plan->files, directory, error))
        return false;
    if (directory && !plan->standin)
        return true;
    bool academy = dat_origin_of(&plan->files) == ORIGIN_ACADEMY;
    plan->world = world_create(academy ? WORLD_ACADEMY : WORLD_STANDARD, error);
    return plan->world && (directory || world_open(plan->world, &plan->files, error));
}

/* The stand-in of one run keeps nothing, so it needs no real secret; and it always has an Admin. */
static bool name_accounts(struct plan *plan, const struct plan_request *request,
                          struct error *error)
{
    const struct scenario *scenario = plan->scenario;
    const char *prefix = scenario->accounts.prefix;
    struct secret secret = {"stand-in"};
    if (!plan->standin && !secret_load(&secret, error))
        return false;
    plan->accounts = accounts_list(&secret, scenario, error);
    if (!plan->accounts)
        return false;

    const char *account = plan->standin ? "operator" : request->operator_account;
    const char *password = plan->standin ? secret.text : request->operator_password;
    bool is_first = plan->shard <= 1 || plan->standin;
    plan->has_operator = account && is_first;
    plan->operator_elsewhere = !is_first && (account || operator_need_of(scenario).level > 0);
    plan->tell_key = signed_tell_key(&secret, scenario->resolved, plan->start_at);
    accounts_name_operator(&secret, prefix, &plan->operator_login);
    return !plan->has_operator ||
           accounts_set_operator(&plan->operator_login, account, password ? password : "", error);
}

static bool price_levels(struct plan *plan, struct error *error)
{
    const struct dat_xp_table *table = &plan->rules.player.experience;
    for (int i = 0; i < plan->scenario->clients; i++) {
        struct character_spec *spec = &plan->accounts[i].spec;
        if (spec->level <= 1)
            continue;
        if ((uint32_t)spec->level >= table->level_count)
            return error_input(error,
                               "%s asks for level %d, and the experience table of %s does not "
                               "reach that; ask for less, or copy the file from the server again",
                               plan->scenario->path, spec->level, dat_file_name(DAT_PORTAL));
        spec->experience = (int64_t)table->levels[spec->level];
    }
    return true;
}

static bool take_share(struct plan *plan, struct error *error)
{
    const struct scenario *scenario = plan->scenario;
    plan->share = share_whole(scenario->clients);
    if (!plan->shard_count)
        return true;
    if (scenario->search.step)
        return error_input(error,
                           "%s searches for a limit, and shards cannot agree on its next step; "
                           "search on one machine, or give the shards a scenario with \"stages\"",
                           scenario->name);
    if (scenario->survey.enabled)
        return error_input(error,
                           "%s is a survey, which the server paces and one machine can make; leave "
                           "out --shard",
                           scenario->name);
    if (plan->shard_count > scenario->clients)
        return error_input(error, "%s has %d client%s, too few for %d shards; raise --clients",
                           scenario->name, scenario->clients, scenario->clients == 1 ? "" : "s",
                           plan->shard_count);
    plan->share = share_divide(plan->share, plan->shard - 1, plan->shard_count);
    return true;
}

bool plan_init(struct plan *plan, struct scenario *scenario, const struct plan_request *request,
               struct error *error)
{
    *plan = (struct plan){.scenario = scenario,
                          .shard = request->shard,
                          .shard_count = request->shard_count,
                          .start_at = request->start_at,
                          .workers = 1};
    plan->programs = heap_allocate(NULL, (size_t)scenario->clients, sizeof(const struct program *));
    scenario_deal_bots(scenario, plan->programs);
    return take_share(plan, error) && find_server(plan, request, error) &&
           open_world(plan, request->dat_directory, error) &&
           client_rules_read(&plan->rules, &plan->files, error) &&
           places_settle(plan, scenario, error) && name_accounts(plan, request, error) &&
           price_levels(plan, error) &&
           (!scenario->survey.enabled ||
            landblock_list_init(&plan->landblocks, &scenario->survey, request->gazetteer,
                                &plan->files, error));
}

void plan_release_world(struct plan *plan)
{
    dat_files_close(&plan->files);
    world_destroy(plan->world);
    plan->world = NULL;
}

void plan_release(struct plan *plan)
{
    heap_free(plan->accounts);
    heap_free(plan->programs);
    landblock_list_release(&plan->landblocks);
    client_rules_release(&plan->rules);
    plan_release_world(plan);
}

int plan_players_elsewhere(const struct plan *plan, int clients)
{
    if (plan->standin || !plan->shard_count)
        return 0;
    clients = MAX(clients, plan->shard_count); /* each one's first logs in before the start */
    return clients - share_divide(share_whole(clients), plan->shard - 1, plan->shard_count).count +
           plan->operator_elsewhere;
}

bool plan_check_start(const struct plan *plan, double now, struct error *error)
{
    return !plan->shard_count || plan->start_at == 0 ||
           now < plan->start_at + plan->scenario->duration ||
           error_input(error,
                       "--start-at %s was %s ago, and the run takes %s, so this shard has nothing "
                       "to join; give every shard a later start, or set this machine's clock",
                       moment_text(plan->start_at).text, duration_text(now - plan->start_at).text,
                       duration_text(plan->scenario->duration).text);
}

struct standin_options plan_standin_options(const struct plan *plan)
{
    return (struct standin_options){.world = plan->world,
                                    .seed = plan->seed,
                                    .leak_objects = plan->leaky_standin,
                                    .admin_account = plan->operator_login.account,
                                    .admin_password = plan->operator_login.password};
}

/* A survey's visitors are alone and stay for a moment, and it has its own verdict on teleports. */
bool plan_is_checked(const struct plan *plan)
{
    return !plan->scenario->survey.enabled && !plan->rehearsal;
}
