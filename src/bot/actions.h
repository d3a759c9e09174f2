/* Everything that a step can do. Validation and help follow from this table. */
#pragma once

#include "bot/program.h"

/* The keys of a step that belong to its action. */
enum step_key {
    KEY_STEPS = 1 << 0,
    KEY_BOT = 1 << 1,
    KEY_TIMES = 1 << 2,
    KEY_FOR = 1 << 3,
    KEY_TARGET = 1 << 4,
    KEY_PLACE = 1 << 5,
    KEY_ROUTE = 1 << 6,
    KEY_WITHIN = 1 << 7,
    KEY_PACE = 1 << 8,
    KEY_OPEN_DOORS = 1 << 9,
    KEY_POWER = 1 << 10,
    KEY_TEXT = 1 << 11,
    KEY_TO = 1 << 12,
    KEY_EXPECT = 1 << 13,
    KEY_NAME = 1 << 14,
    KEY_DESTINATION = 1 << 15, /* a "place" that need have no position */
    KEY_STOP = 1 << 16,
    KEY_ITEM = 1 << 17,
};

enum progress {
    PROGRESS_WAITING,
    PROGRESS_AGAIN, /* it can go on at once */
    PROGRESS_DONE,
    PROGRESS_FAILED,
};

enum action_need {
    NEEDS_NOTHING,
    NEEDS_WORLD,
    NEEDS_PEACE, /* the world, and to be out of combat */
};

struct activity;
struct bot;

struct action {
    const char *name; /* NULL ends the table */
    const char *help;
    unsigned required; /* exactly one of these keys must be given */
    unsigned optional;
    enum action_need need;
    enum object_kind target_kind; /* where the step's target names none */
    double timeout;               /* where the step gives none; 0 is none */
    enum progress (*run)(struct bot *bot, struct activity *activity);
};

extern const struct action action_table[];

/* In any letter case. NULL if there is no such action. */
const struct action *action_find(const char *name);
