/* An engine on the proving ground, with a clock and short ways to put things there
 * and move them. */
#pragma once

#include "assets/cache.h"
#include "base/array.h"
#include "client/physics/engine_local.h"
#include "support/proving_ground.h"

#define WALKER_STATE (STATE_EDGE_SLIDE | STATE_GRAVITY | STATE_REPORT_COLLISIONS)
#define ARROW_STATE                                                                                \
    (STATE_MISSILE | STATE_ALIGN_PATH | STATE_PATH_CLIPPED | STATE_REPORT_COLLISIONS)

/* Assets, which any number of rigs can share. */
struct ground {
    struct writer images[PROVING_FILES];
    struct dat_files files;
    struct ledger ledger;
    struct assets *assets;
    ARRAY(const void *) held;
};

struct ground *ground_create(void);
void ground_destroy(struct ground *ground);

/* The ground holds the reference. */
const struct landblock *ground_landblock(struct ground *ground, uint16_t id);

struct rig {
    struct ground *ground;
    struct ledger ledger;
    struct physics *physics;
    struct landblock_receipt field, dungeon;
    double now;
    uint32_t generation; /* of the newest body */
};

/* With the field, its neighbours and the dungeon loaded. It must not move afterwards. */
void rig_init(struct rig *rig, struct ground *ground);
void rig_release(struct rig *rig);

/* On the field's level ground, and in an interior. */
struct position in_field(float x, float y, float heading);
struct position in_cell(uint32_t cell, float x, float y, float z, float heading);

/* As a server would describe that model, under a new GUID. A human is a player. */
struct body_description rig_describe(struct rig *rig, uint32_t model, struct position position);
struct object_id rig_add(struct rig *rig, uint32_t model, struct position position);
struct object_id rig_add_player(struct rig *rig, struct position position);

/* Calls the engine whenever it asks, and leaves its events queued. */
void rig_run(struct rig *rig, double seconds);

/* Empties the queue, and counts the events of one kind. */
size_t rig_count_events(struct rig *rig, enum physics_event_kind kind);

/* The player holds the run key for so long, and lets go. */
void rig_run_forward(struct rig *rig, float heading, double seconds);

/* The server's order to keep up a motion, at a speed. */
void rig_order(struct rig *rig, struct object_id id, uint32_t motion, float speed);

struct body_snapshot rig_look(const struct rig *rig, struct object_id id);

/* One sweep and its commit. */
bool rig_sweep(struct rig *rig, struct object_id id, vec3 offset);

/* A digest of every bit that a sweep or a step can change. */
uint64_t rig_digest(const struct rig *rig, struct object_id id, uint64_t digest);
