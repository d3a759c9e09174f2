/* A body's life, and what the server tells it. */
#include "client/physics/engine_local.h"

#define MAX_ELASTICITY 0.1f

/* Beyond one for each body that tells of its moves, so that an ordinary pass never grows the queue.
 */
enum {
    SPARE_EVENTS = 16
};

/* Whatever it was doing, or others were doing about it, no longer makes sense. */
static void break_continuity(struct physics *physics, struct body *body)
{
    body_cancel_orders(body);
    interpolation_stop(&body->interpolation);
    body->leash.armed = false;
    body_forget_touches(physics, body, INFINITY);
    body->observed_velocity = (vec3){0};
    body->epoch++;
}

static void leave_parent(struct body *body)
{
    if (!body->parent)
        return;
    struct body **link = &body->parent->first_child;
    while (*link != body)
        link = &(*link)->next_sibling;
    *link = body->next_sibling;
    body->parent = body->next_sibling = NULL;
    body->location = 0;
}

static void leave_world(struct physics *physics, struct body *body)
{
    leave_parent(body);
    break_continuity(physics, body);
    animator_drop_links(&body->animator);
    body->contact.valid = body->on_walkable = body->sliding = false;
    body->velocity = (vec3){0};
    body_enter_cell(physics, body, NULL, 0);
}

static void drop_children(struct physics *physics, struct body *body)
{
    while (body->first_child)
        leave_world(physics, body->first_child);
}

/* ---- State ---- */

static void set_hidden(struct physics *physics, struct body *body, bool hidden)
{
    body->state &= ~(uint32_t)(STATE_REPORT_COLLISIONS | STATE_IGNORE_COLLISIONS);
    body->state |= hidden ? STATE_IGNORE_COLLISIONS : STATE_REPORT_COLLISIONS;
    body_forget_touches(physics, body, INFINITY);
    animator_drop_links(&body->animator);
    event_push(physics, body,
               (struct queued_event){.kind = hidden ? PHYSICS_HIDDEN : PHYSICS_UNHIDDEN});
    for (struct body *child = body->first_child; child; child = child->next_sibling)
        event_moved(physics, child);
}

void physics_set_state(struct physics *physics, struct object_id id, uint32_t state, double now)
{
    struct body *body = physics_find_body(physics, id);
    if (!body)
        return;
    uint32_t changed = body->state ^ state;
    body->state = state ^ (changed & STATE_ETHEREAL);
    if (changed & STATE_HIDDEN)
        set_hidden(physics, body, state & STATE_HIDDEN);
    if (body->block && (changed & (STATE_HAS_PHYSICS_BSP | STATE_PARTICLE_EMITTER)))
        body_cast_shadows(physics, body, NULL, now);
    body_set_ethereal(physics, body, state & STATE_ETHEREAL);
    event_moved(physics, body);
    body_wake(physics, body, now);
}

void physics_set_vector(struct physics *physics, struct object_id id, vec3 velocity, vec3 spin,
                        double now)
{
    struct body *body = physics_find_body(physics, id);
    if (!body)
        return;
    body->velocity = sane_velocity(velocity);
    body->spin = sane_spin(spin);
    body_wake(physics, body, now);
}

void physics_set_movement(struct physics *physics, struct object_id id,
                          const struct movement *movement, double now)
{
    struct body *body = physics_find_body(physics, id);
    if (!body)
        return;
    body_obey(physics, body, movement, now);
    body_wake(physics, body, now);
}

/* ---- Positions ---- */

static void teleport(struct physics *physics, struct body *body, const struct position *position,
                     double now)
{
    break_continuity(physics, body);
    if (!body->cell)
        animator_drop_links(&body->animator);
    body_place(physics, body, position, true, now);
}

static void move_player(struct physics *physics, struct body *body,
                        const struct server_position *update, double now)
{
    struct position position = update->position;
    if (update->teleported || !body->block) {
        teleport(physics, body, &position, now);
        body->velocity = (vec3){0};
    } else if (update->forced) {
        ledger_add(physics->ledger, COUNTER_PHYSICS_FORCED_POSITIONS, 1);
        position.frame.rotation = body->obstacle.frame.rotation;
        body_place(physics, body, &position, true, now);
        body->velocity = (vec3){0}; /* or a jump would carry the body away again */
    }
    struct position own = body_position(body);
    leash_arm(&body->leash, &position, &own);
}

static void interpolate(struct physics *physics, struct body *body, struct position target,
                        double now)
{
    struct position own = body_position(body);
    bool keep_heading = body_is_steered(body);
    if (keep_heading)
        target.frame.rotation = own.frame.rotation;
    body->interpolation.keep_heading = keep_heading;
    if (!interpolation_add(&body->interpolation, &physics->ledger->heap, &own, &target,
                           body->description & DESCRIPTION_PLAYER))
        body_turn(physics, body, target.frame.rotation, now);
}

static void move_remote(struct physics *physics, struct body *body,
                        const struct server_position *update, double now)
{
    if (update->teleported || !body->cell) {
        teleport(physics, body, &update->position, now);
    } else if (!body->block) {
        interpolation_stop(&body->interpolation);
        body_place(physics, body, &update->position, true, now);
    } else if (!update->contact) {
        return; /* it is in the air, and its own flight goes on */
    } else if (body_range(physics, body) < ACTIVITY_METRES) {
        interpolate(physics, body, update->position, now);
    } else {
        interpolation_stop(&body->interpolation);
        body_place(physics, body, &update->position, false, now);
    }
    struct position own = body_position(body);
    leash_arm(&body->leash, &own, &own);
}

void physics_set_position(struct physics *physics, struct object_id id,
                          const struct server_position *update, double now)
{
    struct body *body = physics_find_body(physics, id);
    struct server_position sane = *update;
    sane.position = sane_position(&update->position);
    if (!body || !sane.position.cell)
        return;

    leave_parent(body);
    animator_set_placement(&body->animator, update->placement);
    if (body == physics->player)
        move_player(physics, body, &sane, now);
    else
        move_remote(physics, body, &sane, now);
    body_wake(physics, body, now);
}

bool physics_set_parent(struct physics *physics, struct object_id child, struct object_id parent,
                        uint32_t location, uint32_t placement, double now)
{
    struct body *body = physics_find_body(physics, child);
    struct body *holder = physics_find_body(physics, parent);
    if (!body || !holder || body == holder || holder->parent)
        return false;
    drop_children(physics, body);
    leave_world(physics, body);
    body->parent = holder;
    body->location = location;
    body->next_sibling = holder->first_child;
    holder->first_child = body;
    animator_set_placement(&body->animator, placement);
    body_wake(physics, body, now);
    return true;
}

void physics_leave_world(struct physics *physics, struct object_id id)
{
    struct body *body = physics_find_body(physics, id);
    if (body)
        leave_world(physics, body);
}

/* ---- Life ---- */

static struct body *create_body(struct physics *physics, const struct body_description *description)
{
    const struct collision_shape *shape = description->model->collision;
    struct body *body = heap_allocate(&physics->ledger->heap, 1,
                                      sizeof *body + shape->mesh_count * sizeof body->meshes[0]);
    body->id = description->id;
    body->obstacle = (struct obstacle){
        .shape = shape, .frame = FRAME_IDENTITY, .scale = sane_scale(description->scale)};
    body->state = description->state;
    body->description = description->description;
    body->creature = description->creature;
    body->moves_quietly = description->moves_quietly;
    body->velocity = sane_velocity(description->velocity);
    body->spin = sane_spin(description->spin);
    bool usable = description->friction >= 0 && description->friction <= 1;
    body->friction = usable ? description->friction : PHYSICS_DEFAULT_FRICTION;
    body->elasticity = fminf(fmaxf(description->elasticity, 0), MAX_ELASTICITY);
    body->workset = WORKSET_NONE;
    animator_init(&body->animator, physics->ledger, description->model, description->motion_table,
                  description->creature);
    animator_set_placement(&body->animator, description->placement);
    return body;
}

static void make_room(struct physics *physics)
{
    struct heap *heap = &physics->ledger->heap;
    size_t count = physics->bodies.count;
    graph_reserve_shadows(&physics->graph);
    ARRAY_RESERVE(heap, &physics->events, count - physics->quiet_count + SPARE_EVENTS);
    for (size_t i = 0; i < WORKSET_COUNT; i++)
        ARRAY_RESERVE(heap, &physics->worksets[i], count);
}

void physics_add_body(struct physics *physics, const struct body_description *description,
                      double now)
{
    const struct body *namesake = id_map_find(&physics->bodies, description->id.guid);
    if (namesake)
        physics_remove_body(physics, namesake->id);
    if (description->local && physics->player)
        physics_remove_body(physics, physics->player->id);

    struct body *body = create_body(physics, description);
    id_map_put(&physics->bodies, body->id.guid, body);
    physics->quiet_count += body->moves_quietly;
    ledger_add(physics->ledger, COUNTER_PHYSICS_BODIES, 1);
    make_room(physics);
    if (description->local) {
        physics->player = body;
        animator_set_run_rate(&body->animator, ability_run_rate(&physics->ability));
    }
    if (body->state & STATE_HIDDEN)
        set_hidden(physics, body, true);

    /* It arrives in the middle of its motion: a door that is open does not swing open. */
    struct position position = sane_position(&description->position);
    body->cell = position.cell;
    body->obstacle.frame = position.frame;
    if (description->movement) {
        body_obey(physics, body, description->movement, now);
        animator_drop_links(&body->animator);
    }
    if (position.cell)
        body_place(physics, body, &position, true, now);
    body_wake(physics, body, now);
}

void physics_remove_body(struct physics *physics, struct object_id id)
{
    struct body *body = physics_find_body(physics, id);
    if (!body)
        return;
    drop_children(physics, body);
    leave_parent(body);
    graph_remove_shadows(&physics->graph, &body->first_shadow);
    body_sleep(physics, body);
    if (body == physics->player)
        physics->player = NULL;

    id_map_remove(&physics->bodies, id.guid);
    physics->quiet_count -= body->moves_quietly;
    ledger_add(physics->ledger, COUNTER_PHYSICS_BODIES, -1);
    body_forget_touches(physics, body, INFINITY);
    heap_free(body->interpolation.nodes);
    heap_free(body->orders);
    animator_release(&body->animator, physics->ledger);
    heap_free(body);
}
