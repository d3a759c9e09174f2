/* What a mover meets in one cell, in order: its guard, terrain, walls, bodies, and statics. */
#include "client/physics/body_local.h"
#include "client/physics/transition_local.h"

static void note_environment(struct transition *transition)
{
    transition->hit_environment |= !mover_is(transition, MOVER_CONTACT);
}

/* A house keeps the player out until the server has sent the object that guards it. */
static bool is_barred(const struct transition *transition, const struct collision_cell *cell)
{
    if (!mover_is(transition, MOVER_LOCAL) || cell->id == transition->start_cell)
        return false;
    return !id_map_find(transition->buffers.bodies, cell->restriction);
}

/* ---- Terrain ---- */

/* A camera that starts indoors may be under the ground, and hits it only from above. */
static enum verdict clip_viewer(struct transition *transition, const struct plane *ground)
{
    float lowest = foot_radius(transition) - COLLISION_EPSILON;
    if (plane_distance(ground, trial_centre(transition, 0)) > lowest ||
        (cell_is_interior(transition->start_cell) &&
         plane_distance(ground, accepted_centre(transition, 0)) <= lowest))
        return CLEAR;
    set_collision_normal(transition, ground->normal);
    return COLLIDED;
}

/* `clearance` is that of the foot's lowest point. */
static enum verdict meet_ground(struct transition *transition, const struct plane *ground,
                                float clearance, bool water)
{
    bool sunk = clearance < -COLLISION_EPSILON;
    bool probing = transition->mode == TEST_STEP_DOWN;
    if (sunk && transition->mode == TEST_SUPPORT)
        return COLLIDED;

    if (probing || !mover_is(transition, MOVER_ON_WALKABLE) || ground->normal.z >= FLOOR_Z) {
        set_contact(transition, *ground, water);
        if (sunk) {
            float lift = -clearance / ground->normal.z;
            if (probing && !consume_probe(transition, lift / (transition->probe_height *
                                                              transition->probe_remaining)))
                return COLLIDED;
            transition->trial.origin.z += lift;
        }
    }
    if (!probing && !mover_is(transition, MOVER_CONTACT)) {
        set_collision_normal(transition, ground->normal);
        transition->hit_environment = true;
    }
    return sunk ? ADJUSTED : CLEAR;
}

static enum verdict collide_terrain(struct transition *transition, const struct terrain *terrain,
                                    uint32_t index, vec3 corner)
{
    uint32_t column = index / LANDBLOCK_CELLS;
    uint32_t row = index % LANDBLOCK_CELLS;
    vec3 sole = vec3_subtract(trial_centre(transition, 0), corner);
    float x = sole.x - (float)column * LAND_CELL_METRES;
    float y = sole.y - (float)row * LAND_CELL_METRES;
    if (!(x >= 0 && x <= LAND_CELL_METRES && y >= 0 && y <= LAND_CELL_METRES))
        return CLEAR;

    const struct land_cell *land = &terrain->cells[column][row];
    bool north = land->cut_from_south_west ? y > x : x + y > LAND_CELL_METRES;
    struct plane ground = land->planes[north];
    sole.z -= foot_radius(transition);
    float clearance = plane_distance(&ground, sole);
    ground.d -= vec3_dot(ground.normal, corner);

    if (mover_is(transition, MOVER_VIEWER))
        return clip_viewer(transition, &ground);
    if (land->water != WATER_NONE) {
        if (terrain->water == WATER_ENTIRELY && !mover_is(transition, MOVER_MISSILE))
            return COLLIDED;
        clearance += terrain_water_depth(terrain, sole.x, sole.y);
    }
    if (clearance > COLLISION_EPSILON)
        return CLEAR;
    return meet_ground(transition, &ground, clearance, land->water != WATER_NONE);
}

/* ---- Objects ---- */

static enum verdict collide_obstacle(struct transition *transition, const struct obstacle *obstacle,
                                     vec3 corner, enum test_mode mode, bool creature)
{
    if (obstacle->mesh_count == 0)
        return collide_rounds(transition, obstacle, corner, mode, creature);
    enum verdict verdict = CLEAR;
    for (size_t i = 0; i < obstacle->mesh_count && verdict == CLEAR; i++)
        verdict = collide_mesh(transition, &obstacle->meshes[i], corner, mode);
    return verdict;
}

static bool players_pass(uint32_t a, uint32_t b)
{
    return (a & b & DESCRIPTION_PLAYER) && !((a | b) & DESCRIPTION_IMPENETRABLE) &&
           !(a & b & (DESCRIPTION_PLAYER_KILLER | DESCRIPTION_PLAYER_KILLER_LITE));
}

static bool ignores(const struct transition *transition, const struct body *body)
{
    bool ethereal = body->state & STATE_ETHEREAL;
    return body == transition->mover.body || (body->state & STATE_MISSILE) ||
           (ethereal && (body->state & STATE_IGNORE_COLLISIONS)) ||
           (ethereal && mover_is(transition, MOVER_MISSILE)) ||
           (body->creature && mover_is(transition, MOVER_THROUGH_CREATURES)) ||
           players_pass(transition->mover.description, body->description);
}

static void note_touch(struct transition *transition, struct body *body)
{
    for (size_t i = 0; i < transition->touch_count; i++) {
        if (transition->buffers.touches[i] == body)
            return;
    }
    if (transition->touch_count < TRANSITION_MAX_TOUCHES)
        transition->buffers.touches[transition->touch_count++] = body;
}

enum verdict collide_body(struct transition *transition, struct body *body)
{
    if (ignores(transition, body))
        return CLEAR;
    bool is_static = body->state & STATE_STATIC;
    bool passes =
        (body->state & STATE_ETHEREAL) || (!is_static && mover_is(transition, MOVER_ETHEREAL)) ||
        ((body->description & DESCRIPTION_DOOR) && mover_is(transition, MOVER_THROUGH_DOORS));
    enum test_mode mode = transition_mode(transition);
    if (passes && mode == TEST_STEP_DOWN)
        return CLEAR;

    enum verdict verdict = collide_obstacle(transition, &body->obstacle,
                                            transition_corner(transition, body->block->id),
                                            passes ? TEST_OVERLAP : mode, body->creature);
    if (verdict == CLEAR || mode == TEST_STEP_DOWN)
        return verdict;
    if (is_static) {
        note_environment(transition);
        return passes && mode == TEST_OVERLAP ? CLEAR : verdict;
    }
    note_touch(transition, body);
    if (!passes)
        return verdict;
    transition->has_collision_normal = false;
    return CLEAR;
}

/* Round the trial spheres, in the space of the landblock at `corner`. */
static inline struct box trial_box(const struct transition *transition, vec3 corner)
{
    vec3 origin = vec3_subtract(transition->trial.origin, corner);
    return (struct box){vec3_add(origin, transition->posture.extent.low),
                        vec3_add(origin, transition->posture.extent.high)};
}

static inline bool is_within_level(const struct box *inner, const struct box *outer)
{
    return (inner->low.x > outer->low.x) & (inner->high.x < outer->high.x) &
           (inner->low.y > outer->low.y) & (inner->high.y < outer->high.y);
}

/* One sweep tests a cell several times, at nearly the same place. */
static enum verdict collide_bodies(struct transition *transition, uint32_t first, vec3 corner)
{
    struct box box = trial_box(transition, corner);
    struct clearance *clearance = &transition->clearances[first % TRANSITION_CLEARANCES];
    if (clearance->first == first && is_within_level(&box, &clearance->box))
        return CLEAR;

    const struct shadow *pool = transition->buffers.graph->shadows.items;
    float room = LAND_CELL_METRES;
    for (uint32_t i = first; i; i = pool[i].next) {
        const struct shadow *shadow = &pool[i];
        float gap_x = MAX(box.low.x - shadow->x, shadow->x - box.high.x);
        float gap_y = MAX(box.low.y - shadow->y, shadow->y - box.high.y);
        float gap = MAX(gap_x, gap_y) - shadow->reach;
        if (shadow->body == transition->mover.body)
            continue;
        room = MIN(room, gap);
        if (gap > 0)
            continue;
        enum verdict verdict = collide_body(transition, shadow->body);
        if (verdict != CLEAR)
            return verdict;
        box = trial_box(transition, corner); /* it may have climbed */
    }
    if (room > 0) {
        vec3 margin = {room, room, 0};
        *clearance =
            (struct clearance){first, {vec3_subtract(box.low, margin), vec3_add(box.high, margin)}};
    }
    return CLEAR;
}

static inline bool boxes_meet(const struct box *a, const struct box *b)
{
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

static enum verdict collide_statics(struct transition *transition,
                                    const struct static_shadow *statics, size_t count, vec3 corner)
{
    enum test_mode mode = transition_mode(transition);
    struct box box = trial_box(transition, corner);
    for (size_t i = 0; i < count; i++) {
        if (!boxes_meet(&box, mode == TEST_OVERLAP ? &statics[i].volume : &statics[i].surface))
            continue;
        enum verdict verdict =
            collide_obstacle(transition, statics[i].obstacle, corner, mode, false);
        if (verdict != CLEAR) {
            if (mode != TEST_STEP_DOWN)
                note_environment(transition);
            return verdict;
        }
        box = trial_box(transition, corner);
    }
    return CLEAR;
}

static enum verdict collide_overhangs(struct transition *transition,
                                      const struct loaded_block *block, uint32_t cell)
{
    enum verdict verdict = CLEAR;
    for (size_t i = 0; i < block->overhangs.count && verdict == CLEAR; i++) {
        const struct overhang *overhang = block->overhangs.items[i];
        if (overhang->cell == cell)
            verdict = collide_statics(transition, &overhang->shadow, 1,
                                      transition_corner(transition, overhang->landblock));
    }
    return verdict;
}

static enum verdict collide_objects(struct transition *transition, const struct loaded_block *block,
                                    uint32_t index, vec3 corner)
{
    const struct collision_cell *cell = &block->shared->cells[index];
    const uint32_t *heads = block->heads[index];
    enum verdict verdict = CLEAR;
    if (!mover_is(transition, MOVER_THROUGH_BODIES)) {
        if (heads[LAYER_SOLID])
            verdict = collide_bodies(transition, heads[LAYER_SOLID], corner);
        if (verdict == CLEAR && heads[LAYER_CROWD] &&
            !players_pass(transition->mover.description, DESCRIPTION_PLAYER))
            verdict = collide_bodies(transition, heads[LAYER_CROWD], corner);
    }
    if (verdict == CLEAR && cell->static_count)
        verdict = collide_statics(transition, cell->statics, cell->static_count, corner);
    if (verdict == CLEAR && block->overhangs.count)
        verdict = collide_overhangs(transition, block, cell->id);
    return verdict;
}

enum verdict collide_cell(struct transition *transition, struct loaded_block *block, uint32_t cell)
{
    uint32_t index = collision_cell_index(cell);
    const struct collision_cell *shared = &block->shared->cells[index];
    if (shared->restriction && is_barred(transition, shared))
        return COLLIDED;

    bool outdoors = index < LAND_CELL_COUNT;
    vec3 corner = transition_corner(transition, block->id);
    enum verdict verdict = CLEAR;
    if (outdoors)
        verdict = collide_terrain(transition, &block->shared->landblock->terrain, index, corner);
    if (verdict == CLEAR && shared->walls) {
        transition->in_building |= outdoors;
        verdict = collide_mesh(transition, shared->walls, corner, transition_mode(transition));
        transition->in_building &= !outdoors;
        if (verdict != CLEAR)
            note_environment(transition);
    }
    if (verdict == CLEAR && transition->mode != TEST_PUSH_OUT)
        verdict = collide_objects(transition, block, index, corner);
    return verdict;
}
