#include "support/physics_rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets/motion.h"

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "the proving ground: %s\n", what);
        abort();
    }
}

struct ground *ground_create(void)
{
    struct ground *ground = HEAP_NEW(NULL, struct ground);
    proving_ground_write(ground->images);
    struct dat_image images[PROVING_FILES];
    for (size_t i = 0; i < PROVING_FILES; i++)
        images[i] = (struct dat_image){ground->images[i].data, ground->images[i].size};

    struct error error;
    require(dat_files_open_memory(&ground->files, images, &error), error.message);
    ground->assets = assets_create(&ground->files, &ground->ledger, 0, &error);
    require(ground->assets, error.message);
    return ground;
}

void ground_destroy(struct ground *ground)
{
    for (size_t i = 0; i < ground->held.count; i++)
        asset_release(ground->held.items[i]);
    ARRAY_RELEASE(&ground->held);
    assets_destroy(ground->assets);
    dat_files_close(&ground->files);
    for (size_t i = 0; i < PROVING_FILES; i++)
        writer_release(&ground->images[i]);
    heap_free(ground);
}

static const void *hold(struct ground *ground, const void *asset)
{
    struct error problem;
    require(!assets_next_problem(ground->assets, &problem), problem.message);
    ARRAY_PUSH(NULL, &ground->held, asset);
    return asset;
}

const struct landblock *ground_landblock(struct ground *ground, uint16_t id)
{
    return hold(ground, landblock_acquire(ground->assets, id));
}

void rig_init(struct rig *rig, struct ground *ground)
{
    *rig = (struct rig){.ground = ground, .now = 100};
    rig->physics = physics_create(&rig->ledger);
    rig->dungeon =
        physics_offer_landblock(rig->physics, ground_landblock(ground, DUNGEON), rig->now);
    for (int i = 0; i < 9; i++) {
        uint16_t id = (uint16_t)(FIELD + (i / 3 - 1) * 256 + i % 3 - 1);
        struct landblock_receipt receipt =
            physics_offer_landblock(rig->physics, ground_landblock(ground, id), rig->now);
        if (id == FIELD)
            rig->field = receipt;
    }
}

void rig_release(struct rig *rig)
{
    physics_destroy(rig->physics);
    rig->physics = NULL;
}

struct position in_cell(uint32_t cell, float x, float y, float z, float heading)
{
    return (struct position){cell, {{x, y, z}, quat_from_heading(heading)}};
}

struct position in_field(float x, float y, float heading)
{
    struct position position = in_cell(FIELD << 16 | 1, x, y, FIELD_Z, heading);
    position_move_outdoors(&position);
    return position;
}

struct body_description rig_describe(struct rig *rig, uint32_t model, struct position position)
{
    struct ground *ground = rig->ground;
    rig->generation++;
    struct body_description description = {
        .id = {0x80000000U + rig->generation, rig->generation},
        .model = hold(ground, model_acquire(ground->assets, model)),
        .state = model == ARROW ? ARROW_STATE : WALKER_STATE,
        .creature = model == HUMAN || model == BEAST,
        .position = position,
        .friction = PHYSICS_DEFAULT_FRICTION,
        .elasticity = PHYSICS_DEFAULT_ELASTICITY,
    };
    if (description.creature || model == DOOR) {
        description.motion_table =
            hold(ground, motion_table_acquire(ground->assets,
                                              model == DOOR ? DOOR_MOTIONS : HUMAN_MOTIONS));
    }
    if (model == HUMAN)
        description.description = DESCRIPTION_PLAYER;
    if (model == DOOR) {
        description.description = DESCRIPTION_DOOR;
        description.state = STATE_HAS_PHYSICS_BSP | STATE_REPORT_COLLISIONS;
    }
    if (model == GATEWAY) {
        description.description = DESCRIPTION_PORTAL;
        description.state = STATE_ETHEREAL | STATE_REPORT_COLLISIONS;
    }
    return description;
}

struct object_id rig_add(struct rig *rig, uint32_t model, struct position position)
{
    struct body_description description = rig_describe(rig, model, position);
    physics_add_body(rig->physics, &description, rig->now);
    return description.id;
}

struct object_id rig_add_player(struct rig *rig, struct position position)
{
    struct body_description description = rig_describe(rig, HUMAN, position);
    description.local = true;
    physics_add_body(rig->physics, &description, rig->now);
    return description.id;
}

void rig_run(struct rig *rig, double seconds)
{
    double end = rig->now + seconds;
    while (physics_due(rig->physics) <= end) {
        rig->now = MAX(rig->now, physics_due(rig->physics));
        require(physics_update(rig->physics, rig->now) > rig->now,
                "the engine is due again at once");
    }
    rig->now = end;
}

size_t rig_count_events(struct rig *rig, enum physics_event_kind kind)
{
    size_t count = 0;
    for (struct physics_event event; physics_next_event(rig->physics, &event);)
        count += event.kind == kind;
    return count;
}

void rig_run_forward(struct rig *rig, float heading, double seconds)
{
    physics_set_heading(rig->physics, heading, rig->now);
    physics_set_keys(rig->physics,
                     &(struct motion_state){.run = true, .forward = {MOTION_WALK_FORWARD, 1}},
                     rig->now);
    rig_run(rig, seconds);
    physics_set_keys(rig->physics, &(struct motion_state){0}, rig->now);
}

void rig_order(struct rig *rig, struct object_id id, uint32_t motion, float speed)
{
    struct movement movement = {.stance = STANCE_NON_COMBAT,
                                .state = {.stance = STANCE_NON_COMBAT, .forward = {motion, speed}}};
    physics_set_movement(rig->physics, id, &movement, rig->now);
}

struct body_snapshot rig_look(const struct rig *rig, struct object_id id)
{
    struct body_snapshot snapshot;
    require(physics_snapshot(rig->physics, id, &snapshot), "there is no such body");
    return snapshot;
}

bool rig_sweep(struct rig *rig, struct object_id id, vec3 offset)
{
    struct body *body = physics_find_body(rig->physics, id);
    struct frame to = {vec3_add(body->obstacle.frame.origin, offset),
                       body->obstacle.frame.rotation};
    return body->block && body_sweep(rig->physics, body, &to, rig->now);
}

static uint64_t mix(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return digest;
}

#define MIX(field) (digest = mix(digest, &(field), sizeof(field)))

uint64_t rig_digest(const struct rig *rig, struct object_id id, uint64_t digest)
{
    const struct physics *physics = rig->physics;
    const struct body *body = physics_find_body(physics, id);
    MIX(body->obstacle.frame), MIX(body->cell), MIX(body->state);
    MIX(body->contact.plane), MIX(body->contact.valid), MIX(body->contact.wading);
    MIX(body->on_walkable), MIX(body->sliding), MIX(body->sliding_normal), MIX(body->stalls);
    MIX(body->velocity), MIX(body->observed_velocity), MIX(body->falling);
    MIX(body->hitting_world), MIX(body->touch_count), MIX(physics->events.count);
    for (size_t i = 0; i < physics->touch_count; i++)
        MIX(physics->touches[i].other), MIX(physics->touches[i].until);
    digest = mix(digest, physics->footing, physics->footing_count * sizeof physics->footing[0]);
    for (uint32_t i = body->first_shadow; i; i = physics->graph.shadows.items[i].sibling)
        MIX(physics->graph.shadows.items[i].cell);
    return digest;
}
