/* The inside of a client, and what its files offer one another. */
#pragma once

#include "base/random.h"
#include "client/animation/ability.h"
#include "client/controls.h"
#include "client/effects/effects.h"
#include "client/observer_local.h"
#include "client/render/renderer.h"
#include "metrics/operations.h"

/* How long the answer to a ping, a position or an ordered teleport is waited for. */
#define ANSWER_TIMEOUT_SECONDS 10.0

/* An operation under way. */
struct stopwatch {
    bool running;
    enum operation operation;
    double start;
    double own_seconds;
};

enum {
    STREAMED_LANDBLOCKS = 25, /* 3 x 3 in full, and what is left of the ring round them */
    PENDING_MOVES = 64,
    PENDING_PINGS = 32,
};

struct streaming {
    bool complete;
    uint16_t centre;
    size_t count;
    struct streamed {
        uint16_t id;
        const struct landblock *landblock; /* NULL if the files lack it */
        struct landblock_receipt receipt;
        bool demoted;
    } blocks[STREAMED_LANDBLOCKS];
};

enum portal_phase {
    PORTAL_AWAITING_DESTINATION,
    PORTAL_LOADING,
    PORTAL_AWAITING_ARRIVAL,
    PORTAL_ARRIVED,
};

struct portal_space {
    enum portal_phase phase;
    double entered, loading_since, arrived;
    double next_complaint;              /* of having nowhere to stand */
    struct stopwatch watch;             /* of enter_world or teleport */
    char portal_name[OBJECT_NAME_SIZE]; /* empty unless it walked into one */
};

/* Since the last teleport began. */
struct landblock_loss {
    struct position destination;
    bool placed;     /* the server has followed the destination with the position that it took */
    bool ruled_out;  /* it has answered a report, or aged the player */
    double deadline; /* for that; 0 until it is set */
};

struct reports {
    struct keys keys;
    bool keys_changed, turned, held;
    double last_report, last_turn, last_shown;
    struct position last_position; /* of the last AutonomousPosition */
    struct plane last_plane;
    size_t pending_count;
    struct pending_move {
        struct position position;
        struct stopwatch watch;
    } pending[PENDING_MOVES];
};

struct pings {
    double next;
    uint64_t sent, settled; /* a ping is settled by its answer or its time-out */
    uint64_t answered;
    double last_seconds;  /* that an answer took */
    double last_answered; /* when that ping was sent */
    struct stopwatch watches[PENDING_PINGS];
};

/* The conditions in game/requests.def read this. */
struct pending_request {
    request_id id; /* 0: never used */
    enum request_kind kind;
    enum request_state state;
    uint32_t target, item, number;
    char text[128]; /* its beginning, to name it in a failure */
    char expect[REQUEST_TEXT_BYTES];

    struct stopwatch watch;
    double made, deadline;
    uint64_t marker;       /* what comes before this ping's response answers something earlier */
    uint64_t pings_before; /* how many had been sent; the next one's response ends its turn */

    /* What has come since it was sent: */
    uint32_t error;      /* the last WeenieError code */
    char reason[192];    /* the last transient or EXPLAINED text; in the end, why it failed */
    bool target_moved;   /* the server has given the target a motion */
    bool begun, seen;    /* a BEGUN or a SEEN rule has held */
    const char *luck;    /* the word of the UNLUCKY rule that has held, or NULL */
    bool turn_over;      /* a later ping has been answered */
    const char *partial; /* the reason of the PARTIAL rule that has held, or NULL */
    bool overdue;        /* the rest of that partial answer has not come in time */
};

struct requests {
    struct pending_request list[REQUESTS_REMEMBERED];
    size_t pending_count;
    uint64_t last_marker;
    bool answers_owed; /* the server may yet answer something that nothing waits for */
};

/* All that lives as long as one connection. */
struct connection {
    struct login *login;
    struct stopwatch watch; /* of create_character or logoff */
    bool leaving, vanished, logged_off;
    bool has_failed, failure_expected;
    struct login_failure failure;

    struct object_table *objects;
    struct physics *physics;
    struct effects *effects;
    struct player *model;
    uint32_t player;  /* GUID */
    bool embodied;    /* the player's own CreateObject has come */
    uint32_t ignored; /* the GUID of the settings' ignored character, once it has been seen */
    bool dead;
    uint32_t stance;
    double last_step, next_housekeeping;
    char last_line[160]; /* from the server, which may say why it logs the character off */
    double last_line_time;

    struct streaming streaming;
    struct portal_space portal;
    struct landblock_loss landblock_loss;
    struct reports reports;
    struct pings pings;
    struct requests requests;
    struct observer observer;

    struct ability ability;       /* as physics has it */
    bool ability_is_stale;        /* the model has had a message since */
    uint32_t run_skill_by_server; /* 0 until the server has echoed a run */
};

/* What the player had when it last logged off. */
struct recount {
    uint32_t player; /* GUID; 0 if there is nothing to compare */
    ARRAY(struct recounted_fact) facts;
};

struct client {
    struct client_settings settings;
    struct client_hooks hooks;
    struct ledger ledger;
    struct random random;
    struct renderer *renderer;     /* NULL without drawing */
    struct connection *connection; /* NULL while offline */
    double now, lateness;
    double remote_step;
    struct stopwatch login_watch; /* it runs on from one try to the next */
    bool evicted_old_session;     /* the last try was refused for an account in use */
    bool server_shows_placing;    /* as in struct landblock_loss */
    request_id last_request;
    struct arrival arrival;
    struct position corpse; /* where it last died; cell 0 for nowhere */
    struct recount recount;
    struct clock_reading clock;
};

/* What client/ keeps in an object's `user`. */
struct entity {
    const struct model *model; /* NULL if the files lack it: then it has no body */
    const struct motion_table *motion_table;
    uint32_t script_table, default_effect;
    float default_intensity;
    uint32_t placement;
    double last_motion; /* when the server last moved it; 0 if never */
    struct testimony testimony;
    bool dead;
};

/* client.c: ends the connection as a failure. */
void client_give_up(struct client *client, enum login_cause cause, const char *reason);

/* stopwatch.c. Stopping one that is not running does nothing. Failing also reports an event. */
struct stopwatch stopwatch_start(const struct client *client, enum operation operation);
void stopwatch_succeed(struct client *client, struct stopwatch *watch, double received);
void stopwatch_stop(struct client *client, struct stopwatch *watch, double time,
                    enum timing_outcome outcome);
void stopwatch_fail(struct client *client, struct stopwatch *watch, double time,
                    enum timing_outcome outcome, const char *format, ...) PRINTF_LIKE(5);

/* entities.c: an object's body, effects and meshes come and go with it. */
struct object *entities_create(struct client *client, const struct object_description *description);
void entities_play_effect(struct client *client, const struct object *object, uint32_t effect,
                          float intensity);
void entities_attach(struct client *client, const struct object *child);
void entities_tear_down_leaving(struct client *client);
void entities_tear_down_expired(struct client *client); /* after a liveness pass */
void entities_follow_physics(struct client *client);

/* updates.c: the server's news of objects. The second is false for a message of another sort. */
void updates_prefetch(const struct client *client, const struct message *message);
bool updates_handle(struct client *client, const struct message *message, double received);

/* streaming.c */
void streaming_centre(struct client *client, uint16_t landblock, bool jumped);
void streaming_load_next(struct client *client);
void streaming_clear(struct client *client);
size_t streaming_loaded(const struct client *client, const struct landblock **landblocks);

/* Below, an `_update` does what is due, and a `_due` says when that will next be. */

/* portal_space.c */
void portal_space_enter(struct client *client);
/* The watch runs on until the arrival. The portal can be NULL. */
void portal_space_take_portal(struct client *client, const struct object *entrance,
                              struct stopwatch watch);
void portal_space_destination(struct client *client, const struct position *position,
                              double received);
void portal_space_state(struct client *client, uint32_t state, double received);
void portal_space_update(struct client *client);
double portal_space_due(const struct client *client);

/* landblock_loss.c */
void landblock_loss_note_position(struct client *client); /* its own, other than a destination */
void landblock_loss_note_age(struct client *client, double received);
bool landblock_loss_check_arrival(struct client *client); /* false if it gave the connection up */
void landblock_loss_update(struct client *client);

/* reports.c */
struct own_stamps reports_stamps(const struct client *client);
void reports_send_position(struct client *client);
void reports_send_untimed(struct client *client, const struct position *position);
void reports_send_keys(struct client *client);
void reports_echoed(struct client *client, const struct position *position, double received);
void reports_forget_pending(struct client *client);
void reports_interrupt(struct client *client);
void reports_update(struct client *client);
double reports_due(const struct client *client);

/* pings.c */
void pings_start(struct client *client);
void pings_answered(struct client *client, double received);
void pings_update(struct client *client);
uint64_t pings_send_marker(struct client *client); /* an untimed one; returns the count sent */
void pings_stop_all(struct client *client, enum timing_outcome outcome);
bool pings_are_prompt(const struct client *client);
double pings_due(const struct client *client);

/* requests.c */
void requests_handle(struct client *client, const struct message *message, double received);
void requests_update(struct client *client);
double requests_due(const struct client *client);
void requests_stop_all(struct client *client, double time, enum timing_outcome outcome);

/* request_rules.c */
#define OPERATION_NONE OPERATION_COUNT

struct request_rule {
    const char *name;
    enum operation operation;
    double timeout_seconds;
    enum request_manner {
        MANNER_BODY,
        MANNER_WORDS,
        MANNER_FENCED,
    } manner;
};

struct answer {
    enum {
        ANSWER_NONE,
        ANSWER_CONFIRMED,
        ANSWER_REFUSED,
        ANSWER_FORESTALLED,
        ANSWER_DECLINED,
        ANSWER_BEGUN,
        ANSWER_PARTIAL,
        ANSWER_SEEN,
        ANSWER_EXPLAINED,
        ANSWER_UNLUCKY,
    } kind;
    const char *reason; /* where the rule gives one */
};

extern const struct request_rule request_rules[REQUEST_KIND_COUNT];
struct message request_message(const struct request *request, const struct player *model);
struct answer request_judge(const struct pending_request *request, const struct message *message,
                            const struct object *target, uint32_t player);

/* recount.c: compares the model that play has made with the one that the next login is given. */
void recount_note_logoff(struct client *client);
void recount_check_login(struct client *client);
void recount_release(struct client *client);

/* character.c */
void character_apply(struct client *client);
void character_update(struct client *client);
void character_learn_run_rate(struct client *client, float rate);
