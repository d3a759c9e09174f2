/* The shape of a run's load. Every scenario comes to a list of stages. */

#include <stdio.h>

#include "base/units.h"
#include "scenario/scenario_local.h"

#define STAGE(member) offsetof(struct scenario_stage, member)

#define DEFAULT_DURATION_SECONDS 60.0
#define DEFAULT_LOGINS_A_SECOND  5.0
#define LONGEST_RAMP_SHARE       0.25

enum {
    DEFAULT_CLIENTS = 10,
    DEFAULT_SEARCH_CLIENTS = 1000,
};

static json_t *key_stage(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key keys[] = {
        {"name", key_text, STAGE(name), .most = 60},
        {"clients", key_integer, STAGE(clients), .most = MOST_CLIENTS},
        {"ramp", key_duration, STAGE(ramp), .most = LONGEST_RUN_SECONDS},
        {"rate", key_number, STAGE(rate), 0.001, 1e4, NULL},
        {"hold", key_duration, STAGE(hold), .most = LONGEST_RUN_SECONDS},
        {"warm_up", key_boolean, .offset = STAGE(warm_up)},
        {"drain", key_boolean, .offset = STAGE(drain)},
        {NULL},
    };
    struct scenario_stage *stage = out;
    stage->clients = -1;
    json_t *normal = parser_read_object(parser, keys, value, stage);
    const char *problem = NULL;
    if (stage->drain && stage->clients > 0)
        problem = "a drain has no clients";
    else if (!stage->drain && stage->clients < 0)
        problem = "a stage needs \"clients\"";
    else if (stage->rate > 0 && json_object_get(value, "ramp"))
        problem = "give \"ramp\" or \"rate\", not both";
    else if (stage->ramp + stage->hold + stage->rate == 0)
        problem = "a stage needs a \"ramp\", a \"rate\" or a \"hold\"";
    stage->clients = MAX(stage->clients, 0);
    if (!normal || !problem)
        return normal;
    json_decref(normal);
    return parser_fail(parser, "%s", problem);
}

json_t *key_stages(struct parser *parser, const struct key *key, json_t *value, void *out)
{
    (void)key;
    static const struct key item = {.read = key_stage};
    struct scenario *scenario = out;
    void *stages = NULL;
    json_t *normal = parser_read_list(parser, &item, value, sizeof(struct scenario_stage), &stages,
                                      &scenario->stage_count);
    scenario->stages = stages;
    return normal;
}

static void add_up(struct scenario *scenario)
{
    scenario->clients = 0;
    scenario->duration = 0;
    for (size_t i = 0; i < scenario->stage_count; i++) {
        scenario->clients = MAX(scenario->clients, scenario->stages[i].clients);
        scenario->duration += scenario->stages[i].ramp + scenario->stages[i].hold;
    }
}

static void fit_stages(struct scenario *scenario, const struct scenario_overrides *overrides)
{
    add_up(scenario);
    int before = 0;
    for (size_t i = 0; i < scenario->stage_count; i++) {
        struct scenario_stage *stage = &scenario->stages[i];
        if (overrides->clients > 0 && stage->clients > 0)
            stage->clients =
                (int)ceil((double)stage->clients * overrides->clients / scenario->clients);
        if (stage->rate > 0)
            stage->ramp = abs(stage->clients - before) / stage->rate;
        before = stage->clients;
        if (!stage->name) {
            char name[32];
            snprintf(name, sizeof name, "stage-%zu", i + 1);
            stage->name = arena_copy_text(&scenario->arena, name);
        }
    }
    add_up(scenario);
    if (overrides->duration == 0 || scenario->duration == 0)
        return;
    for (size_t i = 0; i < scenario->stage_count; i++) {
        scenario->stages[i].ramp *= overrides->duration / scenario->duration;
        scenario->stages[i].hold *= overrides->duration / scenario->duration;
    }
    scenario->duration = overrides->duration;
}

static bool make_one_stage(struct parser *parser, struct scenario *scenario,
                           struct simple_shape shape, const struct scenario_overrides *overrides)
{
    int clients = overrides->clients ? overrides->clients : shape.clients;
    scenario->clients = clients ? clients : DEFAULT_CLIENTS;
    double duration = overrides->duration > 0 ? overrides->duration : shape.duration;
    scenario->duration = duration > 0 ? duration : DEFAULT_DURATION_SECONDS;

    double ramp = shape.rate > 0 ? scenario->clients / shape.rate : shape.ramp;
    bool outgrown = shape.rate == 0 && overrides->duration > 0 && ramp >= overrides->duration;
    if (ramp < 0 || outgrown)
        ramp = MIN(scenario->clients / DEFAULT_LOGINS_A_SECOND,
                   scenario->duration * LONGEST_RAMP_SHARE);
    if (ramp > scenario->duration) {
        parser_fail(parser, "the ramp of %s is longer than the duration of %s, which includes it",
                    duration_text(ramp).text, duration_text(scenario->duration).text);
        return false;
    }
    scenario->stage_count = 1;
    scenario->stages = ARENA_NEW(&scenario->arena, struct scenario_stage, 1);
    *scenario->stages = (struct scenario_stage){.name = "main",
                                                .clients = scenario->clients,
                                                .ramp = ramp,
                                                .hold = scenario->duration - ramp,
                                                .rate = shape.rate};
    return true;
}

/* Only the first step is known. `clients` and `duration` are as far as it may go. */
static void make_first_step(struct scenario *scenario, struct simple_shape shape,
                            const struct scenario_overrides *overrides)
{
    struct capacity_search *search = &scenario->search;
    int clients = overrides->clients ? overrides->clients : shape.clients;
    scenario->clients = clients ? clients : DEFAULT_SEARCH_CLIENTS;
    double duration = overrides->duration > 0 ? overrides->duration : shape.duration;
    scenario->duration = duration > 0 ? duration : LONGEST_RUN_SECONDS;
    search->start = MIN(search->start ? search->start : search->step, scenario->clients);
    scenario->stage_count = 1;
    scenario->stages = ARENA_NEW(&scenario->arena, struct scenario_stage, 1);

    /* The first clients pay for a cold server, so they are judged only in the step after this. */
    *scenario->stages = (struct scenario_stage){
        .name = "warm-up",
        .clients = search->start,
        .warm_up = true,
        .ramp = search->ramp * MAX(1, (double)search->start / search->step)};
}

bool stages_resolve(struct parser *parser, struct simple_shape shape,
                    const struct scenario_overrides *overrides)
{
    struct scenario *scenario = ((struct loading *)parser->context)->scenario;
    const char *problem = NULL;
    if (shape.ramp >= 0 && shape.rate > 0) {
        problem = "give \"ramp\" or \"rate\", not both";
    } else if (scenario->search.step > 0) {
        if (scenario->stage_count > 0 || shape.ramp >= 0 || shape.rate > 0)
            problem =
                "a \"search\" makes its own stages; leave out \"stages\", \"ramp\" and \"rate\"";
        else
            make_first_step(scenario, shape, overrides);
    } else if (scenario->stage_count == 0) {
        return make_one_stage(parser, scenario, shape, overrides);
    } else if (shape.clients || shape.ramp >= 0 || shape.rate > 0 || shape.duration > 0) {
        problem = "\"stages\" stands in place of \"clients\", \"ramp\", \"rate\" and \"duration\"";
    } else {
        fit_stages(scenario, overrides);
        if (scenario->clients == 0)
            problem = "no stage has any clients";
        else if (scenario->duration == 0 || scenario->duration > LONGEST_RUN_SECONDS)
            problem = "the stages must add up to some time, and to no more than 30 days";
    }
    if (problem)
        parser_fail(parser, "%s", problem);
    return !problem;
}

json_t *stages_normal_form(const struct scenario *scenario)
{
    json_t *list = json_array();
    for (size_t i = 0; i < scenario->stage_count; i++) {
        const struct scenario_stage *stage = &scenario->stages[i];
        json_array_append_new(list,
                              json_pack("{ss si sf sf sb sb}", "name", stage->name, "clients",
                                        stage->clients, "ramp", stage->ramp, "hold", stage->hold,
                                        "warm_up", stage->warm_up, "drain", stage->drain));
    }
    return list;
}
