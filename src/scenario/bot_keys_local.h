/* The table of steps' keys, for JSON steps, scripts' calls and the editor's types alike. */
#pragma once

#include "scenario/scenario_local.h"

struct range {
    double least, most;
};

/* What the keys' readers fill in. Most keys are used only in their normal form. */
struct step_values {
    struct step step;
    union {
        struct range range;
        struct text_list texts;
    } unused;
};

struct step_key {
    const char *id;       /* NULL if every step takes it */
    const char *lua_type; /* "" for its choices; NULL if it is of no use to a script */
    struct key key;
};

enum {
    MOST_KEYS_OF_A_STEP = 24
};

/* Ends with one whose key has no name. */
extern const struct step_key step_keys[];

bool step_key_is_among(const struct step_key *key, const struct text_list *ids);
bool step_key_is_taken(const struct step_key *key, const struct action *action);

/* The key that a method's first argument stands for, or NULL. */
const struct step_key *step_key_main(const struct action *action);
