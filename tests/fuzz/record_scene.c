#include "fuzz/record_scene.h"

#include "support/test.h"

#include "assets/mesh.h"
#include "assets/motion.h"
#include "base/array.h"
#include "client/effects/effects.h"
#include "client/physics/physics.h"
#include "client/render/renderer.h"
#include "support/find_ground.h"

#define PLACE        "Foundry Door" /* the house of the place with the fewest models */
#define STEP_SECONDS 0.15
#define WALKER_STATE (STATE_GRAVITY | STATE_EDGE_SLIDE | STATE_REPORT_COLLISIONS)

enum {
    STEPS = 6,
    PLAY_CREATE = 0x58,
    MOST_PARTICLES = 64,
};

enum role {
    PLAYER = 1,
    OBSTACLE,
    WALKER,
    ROLES_END,
};

struct play {
    const struct record_scene *scene;
    struct ledger ledger, worker;
    struct assets *assets;
    ARRAY(const void *) held;
    struct physics *physics;
    struct effects *effects;
    struct effect_source source; /* the obstacle's, which alone has effects */
    struct renderer *renderer;   /* or NULL */
    double now;
};

void record_scene_init(struct record_scene *scene, const struct world *world,
                       const struct dat_files *files)
{
    *scene = (struct record_scene){.player = world->player};
    for (size_t i = 0; i < world->instance_count; i++) {
        if (strcmp(world->instances[i].weenie->name, PLACE) == 0) {
            scene->door = world->instances[i].weenie;
            scene->doorway = world->instances[i].position;
        }
    }
    assert_non_null(scene->door);
    scene->landblock = cell_landblock(scene->doorway.cell);
    struct error error;
    scene->sound = assets_create(files, &scene->ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    const struct model *model = model_acquire(scene->sound, scene->door->setup);
    scene->door_part = model->parts[0].shape->id;
    asset_release(model);
}

static const void *hold(struct play *play, const void *asset)
{
    ARRAY_PUSH(NULL, &play->held, asset);
    return asset;
}

/* What the renderer hands to GL unchecked. */
static void check_mesh(const struct mesh *mesh)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < mesh->batch_count; i++) {
        assert_true(mesh->batches[i].first_index == end && mesh->batches[i].index_count > 0);
        end += mesh->batches[i].index_count;
    }
    assert_int_equal(end, mesh->index_count);
    uint32_t highest = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        highest = MAX(highest, mesh->indices[i]);
    assert_true(end == 0 || highest < mesh->vertex_count);
    assert_true(isfinite(mesh->bounds.radius));
}

static void check_looks(struct play *play, uint32_t gfxobj)
{
    const struct mesh_levels *levels = hold(play, mesh_levels_acquire(play->assets, gfxobj));
    for (uint32_t i = 0; levels && i < levels->count; i++)
        if (levels->levels[i].mesh)
            check_mesh(levels->levels[i].mesh);
}

static void enter_place(struct play *play, struct assets *assets)
{
    uint16_t id = play->scene->landblock;
    const struct landblock *landblock = hold(play, landblock_acquire(assets, id));
    if (!landblock)
        return;
    physics_offer_landblock(play->physics, landblock, play->now);
    if (play->renderer)
        renderer_add_landblock(play->renderer, id);
    if (assets != play->assets)
        return;
    effects_add_landblock(play->effects, landblock, play->now);
    const struct landblock_meshes *meshes = hold(play, landblock_meshes_acquire(assets, id));
    check_mesh(&meshes->ground);
    for (uint32_t i = 0; i < meshes->room_count; i++)
        check_mesh(&meshes->rooms[i]);
}

/* Each stands on the line through the doorway, facing along it. */
static void cast(struct play *play, enum role role, struct assets *assets,
                 const struct weenie *weenie, float metres)
{
    const struct model *model = hold(play, model_acquire(assets, weenie->setup));
    if (!model)
        return;
    struct position position = play->scene->doorway;
    position.frame.origin = frame_to_outer(&position.frame, (vec3){0, metres, 0});
    uint32_t motion = role == WALKER ? MOTION_RUN_FORWARD : MOTION_ON;
    struct movement movement = {.stance = STANCE_NON_COMBAT, .state.forward = {motion, 1}};
    struct body_description body = {
        .id = {role, 1},
        .model = model,
        .motion_table = hold(play, motion_table_acquire(assets, weenie->motion_table)),
        .state = role == OBSTACLE ? weenie->physics_state : WALKER_STATE,
        .creature = role != OBSTACLE,
        .local = role == PLAYER,
        .position = position,
        .friction = PHYSICS_DEFAULT_FRICTION,
        .elasticity = PHYSICS_DEFAULT_ELASTICITY};
    physics_add_body(play->physics, &body, play->now);
    if (role != PLAYER)
        physics_set_movement(play->physics, body.id, &movement, play->now);
    if (play->renderer)
        renderer_add_object(play->renderer, body.id, weenie->setup, &weenie->appearance);
    if (role != OBSTACLE)
        return;
    play->source = (struct effect_source){model, play->scene->player->script_table, PLAY_CREATE, 1};
    effects_add_object(play->effects, body.id, &play->source, play->now);
    effects_play(play->effects, body.id, &play->source, PLAY_CREATE, 1, play->now);
    check_looks(play, model->parts[0].shape->id);
}

static void step(struct play *play)
{
    play->now += STEP_SECONDS;
    physics_update(play->physics, play->now);
    for (struct physics_event event; physics_next_event(play->physics, &event);) {
        /* It would be sent to the server. */
        vec3 origin = event.body.position.frame.origin;
        assert_true(isfinite(origin.x) && isfinite(origin.y) && isfinite(origin.z));
        if (event.kind == PHYSICS_HOOK && event.body.id.guid == OBSTACLE)
            effects_run_hook(play->effects, event.body.id, &play->source, event.hook, play->now);
    }
    effects_update(play->effects, play->now);
    struct particle particles[MOST_PARTICLES];
    struct effect_anchor anchor = {FRAME_IDENTITY, .scale = 1};
    effects_object_particles(play->effects, (struct object_id){OBSTACLE, 1}, &anchor, play->now,
                             particles, COUNT_OF(particles));
}

static void look_round(struct play *play)
{
    size_t count;
    const uint32_t *gfxobjs = effects_gfxobjs(play->effects, &count);
    for (size_t i = 0; i < count; i++)
        check_looks(play, gfxobjs[i]);

    struct player_status status;
    struct camera camera = {0};
    if (!physics_player_status(play->physics, &status))
        return;
    camera.player = status.position;
    physics_sweep_camera(play->physics, renderer_wanted_eye(&camera.player), &camera.eye);
    struct position ground;
    struct probe_result probe;
    if (find_ground(play->physics, &play->scene->doorway, &ground))
        physics_probe(play->physics, &ground, (vec3){1, -2, 0}, 0, &probe);
    if (!play->renderer)
        return;
    struct body_snapshot body;
    for (enum role role = PLAYER; role < ROLES_END; role++)
        if (physics_snapshot(play->physics, (struct object_id){role, 1}, &body))
            renderer_move_object(play->renderer, &body);
    renderer_maintain(play->renderer, play->effects, play->now);
    renderer_draw(play->renderer, &camera, play->effects, play->now);
}

void record_scene_play(const struct record_scene *scene, const struct dat_files *files, bool visits,
                       bool draws)
{
    struct play play = {.scene = scene, .now = 1};
    struct error error;
    play.assets = assets_create(files, &play.worker, ASSETS_IDLE_BUDGET_BYTES, &error);
    assert_non_null(play.assets);
    play.physics = physics_create(&play.ledger);
    play.effects = effects_create(&play.ledger, play.assets, 1, false);
    if (draws) {
        struct render_options options = {.width = 32, .height = 24};
        play.renderer = renderer_create(play.assets, &play.ledger, &options, &error);
        assert_non_null(play.renderer);
    }

    enter_place(&play, visits ? play.assets : scene->sound);
    cast(&play, PLAYER, scene->sound, scene->player, -1.2f);
    if (!visits) {
        cast(&play, OBSTACLE, play.assets, scene->door, 0);
        cast(&play, WALKER, play.assets, scene->door, 1.2f);
    }
    struct motion_state keys = {.run = true, .forward = {MOTION_WALK_FORWARD, 1}};
    physics_set_keys(play.physics, &keys, play.now);
    for (int i = 0; i < STEPS; i++)
        step(&play);
    look_round(&play);

    renderer_destroy(play.renderer);
    effects_destroy(play.effects);
    physics_destroy(play.physics);
    for (size_t i = 0; i < play.held.count; i++)
        asset_release(play.held.items[i]);
    ARRAY_RELEASE(&play.held);
    assets_destroy(play.assets);
    assert_int_equal(ledger_residue(&play.ledger), COUNTER_COUNT);
    assert_int_equal(ledger_residue(&play.worker), COUNTER_COUNT);
}
