/* What the readers of a scenario's parts share, as their document's context. */
#pragma once

#include "scenario/keys.h"
#include "scenario/scenario.h"

struct known_bot {
    const char *path;
    const struct program *program; /* NULL while it is being read */
    size_t depth;                  /* of its deepest step */
};

struct loading {
    struct scenario *scenario;
    const char *file, *bot; /* being read; no bot while it is the scenario */
    size_t depth, deepest;  /* of steps */
    ARRAY(struct known_bot) bots;
    json_t *normal_bots; /* by name */
};

/* places.c */
key_reader key_places, key_routes;
key_reader key_place; /* const struct place *, from a name or a pasted place */
key_reader key_route; /* const struct itinerary * */

/* bot_file.c */
key_reader key_selector; /* const struct selector * */

/* Reads each file once. NULL, with the document's error set, if it is missing or wrong. */
const struct program *bot_file_load(struct document *document, const char *name);

/* overrides.c */
bool overrides_set(json_t *root, const char *setting, struct error *error);

/* stages.c. Turns clients, ramp and duration into a stage, or fits the stages to the overrides. */
struct simple_shape {
    int clients;
    double ramp, rate, duration; /* a negative ramp was not given */
};

bool stages_resolve(struct document *document, struct simple_shape shape,
                    const struct scenario_overrides *overrides);
json_t *stages_normal_form(const struct scenario *scenario);
key_reader key_stages; /* of the whole scenario */
