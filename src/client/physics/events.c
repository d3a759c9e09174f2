/*
 * What the engine hands out. A queued event holds only ids, and its snapshot is taken on delivery,
 * so whatever a handler does in between, nothing stale can reach the next one.
 */
#include "client/physics/engine_local.h"

#include "base/prefetch.h"

void event_push(struct physics *physics, const struct body *body, struct queued_event event)
{
    event.body = body->id;
    ARRAY_PUSH(&physics->ledger->heap, &physics->events, event);
}

void event_moved(struct physics *physics, struct body *body)
{
    if (!body->move_queued && !body->moves_quietly)
        event_push(physics, body, (struct queued_event){.kind = PHYSICS_MOVED});
    body->move_queued = true;
}

void event_cell(struct physics *physics, const struct body *body)
{
    if (!body->moves_quietly)
        event_push(physics, body, (struct queued_event){.kind = PHYSICS_CELL});
    for (const struct body *child = body->first_child; child; child = child->next_sibling)
        event_push(physics, child, (struct queued_event){.kind = PHYSICS_CELL});
}

static struct body_snapshot take_snapshot(const struct body *body)
{
    const struct body *carrier = body->parent ? body->parent : body;
    bool concealed = body->parent && (body->parent->state & STATE_HIDDEN);
    struct steering_body cylinder = body_cylinder(body);
    return (struct body_snapshot){
        .id = body->id,
        .position = body_position(carrier),
        .velocity = carrier->observed_velocity,
        .state = body->state | (concealed ? STATE_NO_DRAW : 0),
        .scale = body->obstacle.scale,
        .radius = cylinder.radius,
        .height = cylinder.height,
        .resident = carrier->block,
        .contact = body->contact.valid,
        .on_walkable = body->on_walkable,
        .parent = body->parent ? body->parent->id : (struct object_id){0},
        .location = body->location,
        .animator = &body->animator,
    };
}

void physics_prefetch(const struct physics *physics, uint32_t guid)
{
    const struct body *body = id_map_find(&physics->bodies, guid);
    if (body)
        prefetch(body, sizeof *body);
}

bool physics_snapshot(const struct physics *physics, struct object_id id,
                      struct body_snapshot *snapshot)
{
    const struct body *body = physics_find_body(physics, id);
    if (body)
        *snapshot = take_snapshot(body);
    return body;
}

bool physics_next_snapshot(const struct physics *physics, size_t *cursor,
                           struct body_snapshot *snapshot)
{
    if (*cursor == 0)
        id_map_prefetch(&physics->bodies, sizeof(struct body));
    const struct body *body = id_map_next(&physics->bodies, cursor);
    if (body)
        *snapshot = take_snapshot(body);
    return body;
}

bool physics_next_event(struct physics *physics, struct physics_event *event)
{
    while (physics->next_event < physics->events.count) {
        const struct queued_event *queued = &physics->events.items[physics->next_event++];
        struct body *body = physics_find_body(physics, queued->body);
        if (!body)
            continue;
        body->move_queued &= queued->kind != PHYSICS_MOVED;
        *event = (struct physics_event){queued->kind, take_snapshot(body), queued->hook,
                                        queued->other, queued->arrived};
        return true;
    }
    physics->events.count = physics->next_event = 0;
    return false;
}
