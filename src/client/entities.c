/* Where a CreateObject becomes an object, a body, effects and meshes; and the one way back. */

#include "assets/model.h"
#include "assets/motion.h"
#include "base/text.h"
#include "client/client_local.h"
#include "dat/animation.h"

enum {
    MOST_CHILDREN = 32
};

/* Expiry, DeleteObject, replacement and logoff all end here, and nothing else removes an object. */
static void tear_down(struct client *client, struct object *object)
{
    struct connection *connection = client->connection;
    struct entity *entity = object->user;
    if (client->renderer)
        renderer_remove_object(client->renderer, object->id);
    effects_remove_object(connection->effects, object->id);
    physics_remove_body(connection->physics, object->id);
    asset_release(entity->motion_table);
    asset_release(entity->model);
    object_table_remove(connection->objects, object->id);
}

void entities_tear_down_leaving(struct client *client)
{
    struct object *object;
    while ((object = object_table_next_leaving(client->connection->objects)))
        tear_down(client, object);
}

void entities_tear_down_expired(struct client *client)
{
    struct object *object;
    while ((object = object_table_next_leaving(client->connection->objects))) {
        observer_note_dropped(client, object);
        tear_down(client, object);
    }
}

static struct effect_source effect_source_of(const struct object *object)
{
    const struct entity *entity = object->user;
    return (struct effect_source){entity->model, entity->script_table, entity->default_effect,
                                  entity->default_intensity};
}

void entities_play_effect(struct client *client, const struct object *object, uint32_t effect,
                          float intensity)
{
    struct effect_source source = effect_source_of(object);
    effects_play(client->connection->effects, object->id, &source, effect, intensity, client->now);
}

void entities_attach(struct client *client, const struct object *child)
{
    struct connection *connection = client->connection;
    const struct object *parent = object_table_find(connection->objects, child->parent);
    const struct entity *entity = child->user;
    if (parent)
        physics_set_parent(connection->physics, child->id, parent->id, child->attach_point,
                           entity->placement, client->now);
}

static void add_body(struct client *client, const struct object *object,
                     const struct physics_description *physics)
{
    const struct entity *entity = object->user;
    bool local = object->id.guid == client->connection->player;
    struct body_description body = {
        .id = object->id,
        .model = entity->model,
        .motion_table = entity->motion_table,
        .scale = physics->scale,
        .state = physics->state,
        .description = object->description,
        .creature = object->item_type & ITEM_CREATURE,
        .local = local,
        /* The server reports another player every second, which is enough for the table. */
        .moves_quietly = guid_is_player(object->id.guid) && !local,
        .position = physics->parent.guid ? (struct position){0} : physics->position,
        .velocity = physics->velocity,
        .spin = physics->spin,
        .friction =
            physics->fields & PHYSICS_HAS_FRICTION ? physics->friction : PHYSICS_DEFAULT_FRICTION,
        .elasticity = physics->fields & PHYSICS_HAS_ELASTICITY ? physics->elasticity
                                                               : PHYSICS_DEFAULT_ELASTICITY,
        .placement = physics->placement,
        .movement = physics->moving ? &physics->movement : NULL,
    };
    physics_add_body(client->connection->physics, &body, client->now);
}

static void embody(struct client *client, struct object *object,
                   const struct object_description *description)
{
    struct connection *connection = client->connection;
    const struct physics_description *physics = &description->physics;
    struct entity *entity = object->user;
    entity->script_table = physics->effect_table;
    entity->default_effect = physics->script;
    entity->default_intensity = physics->script_intensity;
    entity->placement = physics->placement;
    entity->dead = physics->moving && physics->movement.state.forward.command == MOTION_DEAD;
    entity->model = model_acquire(client->settings.assets, physics->setup);
    if (!entity->model)
        return;
    entity->motion_table = motion_table_acquire(
        client->settings.assets,
        physics->motion_table ? physics->motion_table : entity->model->setup->default_motion_table);

    add_body(client, object, physics);
    struct effect_source source = effect_source_of(object);
    effects_add_object(connection->effects, object->id, &source, client->now);
    if (client->renderer) {
        renderer_add_object(client->renderer, object->id, physics->setup, &description->appearance);
        renderer_set_translucency(client->renderer, object->id, physics->translucency);
    }

    entities_attach(client, object);
    const struct object *held = NULL;
    while ((held = object_table_next_held(connection->objects, object->id.guid, held)))
        entities_attach(client, held);
}

struct object *entities_create(struct client *client, const struct object_description *description)
{
    const struct physics_description *physics = &description->physics;
    const struct weenie_description *weenie = &description->weenie;
    char name[OBJECT_NAME_SIZE];
    text_copy(name, sizeof name, weenie->name);
    struct object created = {
        .id.guid = description->guid,
        .name = name,
        .class_id = weenie->class_id,
        .item_type = weenie->item_type,
        .description = weenie->flags,
        .state = physics->state,
        .setup = physics->setup,
        .use_radius = weenie->use_radius,
        .position = physics->position,
        .parent = physics->parent.guid,
        .attach_point = physics->parent.point,
        .container = weenie->container,
        .wielder = weenie->wielder,
        .locations = weenie->valid_locations,
        .wielded_location = weenie->wielded_location,
        .value = weenie->value,
        .coverage = weenie->priority,
        .unit_burden = (float)weenie->burden / (float)MAX(weenie->stack_size, 1),
        .stack_size = MAX(weenie->stack_size, 1),
        .most_stack_size = MAX(weenie->most_stack_size, 1),
        .ammunition_type = weenie->ammunition_type,
        .item_slots = weenie->item_capacity,
        .pack_slots = weenie->container_capacity,
        .uses = weenie->structure,
    };
    memcpy(created.stamps, physics->stamps, sizeof created.stamps);
    struct object_child children[MOST_CHILDREN];
    size_t child_count = MIN(physics->child_count, MOST_CHILDREN);
    for (size_t i = 0; i < child_count; i++)
        children[i] = (struct object_child){physics->children[i].guid, physics->children[i].point};

    struct object_table *table = client->connection->objects;
    if (!object_table_admit(table, &created, children, child_count, client->now))
        return NULL;
    entities_tear_down_leaving(client);
    struct object *object = object_table_add(table, &created, children, child_count);
    embody(client, object, description);
    return object;
}

static void follow_body(struct client *client, struct object *object,
                        const struct body_snapshot *body)
{
    if (!body->position.cell || body->parent.guid)
        return;
    object->position = body->position;
    if (object->id.guid == client->connection->player)
        streaming_centre(client, cell_landblock(body->position.cell), false);
}

static void run_hook(struct client *client, const struct object *object,
                     const struct dat_hook *hook)
{
    struct effect_source source = effect_source_of(object);
    effects_run_hook(client->connection->effects, object->id, &source, hook, client->now);
}

static void follow_scripts(struct client *client)
{
    struct connection *connection = client->connection;
    struct object_id id;
    struct dat_hook hook;
    while (effects_next_body_hook(connection->effects, client->now, &id, &hook))
        physics_run_hook(connection->physics, id, &hook, client->now);
}

/* A bolt bursts where this client sees it hit, without waiting for the server. */
static void collide(struct client *client, const struct object *object)
{
    const struct entity *entity = object->user;
    if (object->state & STATE_SCRIPTED_COLLISION)
        entities_play_effect(client, object, entity->default_effect, entity->default_intensity);
}

void entities_follow_physics(struct client *client)
{
    follow_scripts(client);
    struct connection *connection = client->connection;
    struct physics_event event;
    while (physics_next_event(connection->physics, &event)) {
        struct object *object = object_table_get(connection->objects, event.body.id);
        switch (event.kind) {
        case PHYSICS_HIDDEN:
            entities_play_effect(client, object, EFFECT_HIDE, 1);
            break;
        case PHYSICS_UNHIDDEN:
            entities_play_effect(client, object, EFFECT_UNHIDE, 1);
            break;
        case PHYSICS_MOVED:
        case PHYSICS_CELL:
            follow_body(client, object, &event.body);
            break;
        case PHYSICS_TOUCHED:
        case PHYSICS_HIT_WORLD:
            collide(client, object);
            break;
        case PHYSICS_HOOK:
            run_hook(client, object, event.hook);
            break;
        default:
            break;
        }
    }
}
