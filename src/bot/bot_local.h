/* The inside of a bot: a stack of the steps under way, and one pair of legs. */
#pragma once

#include "base/random.h"
#include "bot/actions.h"
#include "bot/bot.h"
#include "bot/navigation/navigator.h"

/* How often a step looks again at what no message or physics step will announce. */
#define GLANCE_SECONDS 0.1

/* One step under way. */
struct activity {
    const struct step *step;
    bool begun, sought_peace;
    double start, deadline;
    double resume; /* it is not run before this time */
    unsigned retries;

    /* The action's own: */
    int phase;
    size_t count, limit;
    double until, enough;
    uint32_t arrivals; /* how many there had been when it began */
    struct object_id target;
    const struct place *place;
    struct position spot;
    float distance;
};

struct walker {
    struct navigator *navigator; /* NULL unless a walk is under way */
    struct navigation_goal goal;
    enum pace pace;
    bool open_doors;
    bool searching;
    unsigned setbacks;
    size_t next;               /* waypoint */
    struct position leg_start; /* where it set out for that waypoint */
    int turning;
    bool on_the_spot;

    struct position mark; /* where it was when progress was last judged */
    double mark_time;

    struct object_id door; /* that it is opening */
    double door_time;
    unsigned door_tries;
};

struct bot {
    struct bot_options options;
    struct client *client;
    struct random random;
    double now, wake;

    struct step root; /* a sequence of the setup, or of the steps */
    struct activity stack[PROGRAM_MAX_DEPTH + 1];
    size_t depth;
    double resume; /* of the next round */
    bool set_up, stopped;
    bool stays_offline, connecting;
    bool died; /* since the last checkpoint */
    size_t journeys;
    double first_set_out; /* on a travel step; 0 if it never has */
    bool has_arrived, has_gone_astray;
    uint32_t carried;
    request_id request; /* the last that a step made */

    struct walker walker;
    const char *cause; /* of the failure at hand; NULL if the client has reported it */
    char reason[256];
    bool timed_out; /* whether that failure is for want of time */
};

/* bot.c */
enum progress bot_call(struct bot *bot, const struct step *step);
enum progress bot_wait_until(struct bot *bot, double time);
enum progress bot_fail(struct bot *bot, const char *cause, const char *format, ...) PRINTF_LIKE(3);
double bot_draw(struct bot *bot, struct range range);

/* Moves on to a phase, after a pause. */
enum progress activity_enter(struct bot *bot, struct activity *activity, int phase, double pause);

/* Sends the request as soon as the client can, and then enters the phase. */
enum progress activity_ask(struct bot *bot, struct activity *activity,
                           const struct request *request, int phase);

enum request_state bot_request_state(const struct bot *bot);

/* Waiting, failed, or done; a request that was forestalled is done. */
enum progress bot_await_answer(struct bot *bot);

/* targets.c */
const struct object *target_select(struct bot *bot, const struct selector *selector,
                                   enum object_kind kind);
bool condition_holds(struct bot *bot, const struct condition *condition);

/* Sets activity->target. It waits a while for one to come into sight, and then fails. */
enum progress target_acquire(struct bot *bot, struct activity *activity,
                             const struct selector *selector);

/* NULL once it is gone, dead, held or out of sight. */
const struct object *target_current(struct bot *bot, const struct activity *activity);

/* The distance between their centres at which the player's body touches the object's. */
float target_reach(struct bot *bot, const struct object *object);

/* walker.c. Call walker_go until it is done: it plans again when the goal has moved. It leaves the
 * keys down on arrival, so that a run can go on. */
enum progress walker_go(struct bot *bot, const struct step *step,
                        const struct navigation_goal *goal);
void walker_release(struct bot *bot);
void walker_stop(struct bot *bot); /* and lets go of the keys */

typedef enum progress action_function(struct bot *bot, struct activity *activity);

/* flow.c */
action_function run_sequence, run_repeat, run_choose, run_wait, run_checkpoint;
action_function run_log_off, run_vanish, run_log_in;

/* moving.c */
action_function run_go, run_wander, run_follow, run_jump;

/* journeys.c */
action_function run_portal, run_travel, run_recall;
void journeys_note(struct bot *bot, const struct step *step, bool succeeded);

/* handling.c */
action_function run_use, run_attack, run_identify, run_pick_up, run_drop, run_give;

#define USE_GAP (-1.0f) /* stands for the object's own use radius */

/* Walks to within `gap` metres of the object, faces it, and then enters the phase. */
enum progress target_stand_before(struct bot *bot, struct activity *activity,
                                  const struct object *object, float gap, int phase);

/* talking.c */
action_function run_say, run_tell, run_emote, run_command;
