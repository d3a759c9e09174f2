/*
 * One step's negotiation with the world: test the trial position in the cells that it reaches, and
 * then land, climb, step down or keep off the edge.
 */
#include "client/physics/bsp_local.h"
#include "client/physics/transition_local.h"

/* Stands in for both step heights while the mover touches ground too steep to walk on. */
#define STEEP_PROBE_METRES 0.04f

enum {
    PROBE_ATTEMPTS = 5,
    MOST_REMEMBERED_CELLS = 16, /* so that a long sweep neither slows nor fills the list */
};

/* ---- Cells ---- */

/* As on the server, a cell that was reached stays listed, though the mover slides back
 * out of it. */
void transition_list_cells(struct transition *transition)
{
    if (transition->buffers.cells->count > MOST_REMEMBERED_CELLS)
        transition->buffers.cells->count = 0;
    const struct place *trial = &transition->trial;
    vec3 corner = transition_corner(transition, trial->block->id);
    struct sphere spheres[MOVER_MAX_SPHERES];
    for (size_t i = 0; i < MOVER_MAX_SPHERES; i++) {
        spheres[i] = (struct sphere){vec3_subtract(trial_centre(transition, i), corner),
                                     transition->mover.spheres[i].radius};
    }
    cell_list_add_spheres(transition->buffers.cells, trial->block->shared, trial->cell, spheres,
                          transition->mover.sphere_count);
    transition->indoors = transition->buffers.cells->indoors;
}

/* Tests a copy of the list, since climbing in one of these cells will list others. */
static enum verdict scan_neighbours(struct transition *transition, struct place home)
{
    struct scan_stack *scans = transition->buffers.scans;
    if (scans->depth == SCAN_STACK_DEPTH)
        return COLLIDED;
    uint32_t *ids = scans->lists[scans->depth++].ids;
    size_t count = 0;
    for (size_t i = 0; i < transition->buffers.cells->count; i++) {
        ids[count] = transition->buffers.cells->ids[i];
        count += ids[count] != home.cell;
    }

    enum verdict verdict = CLEAR;
    for (size_t i = 0; i < count && verdict == CLEAR; i++) {
        struct loaded_block *block = graph_block_of(transition->buffers.graph, home.block, ids[i]);
        if (block)
            verdict = collide_cell(transition, block, ids[i]);
    }
    scans->depth--;
    return verdict;
}

static enum verdict test_other_cells(struct transition *transition)
{
    struct place home = transition->trial;
    if (!home.block)
        return COLLIDED;
    transition_list_cells(transition);
    const struct cell_list *cells = transition->buffers.cells;
    uint32_t owner = cells->owner;
    if (cells->count != 1 || cells->ids[0] != home.cell) {
        enum verdict verdict = scan_neighbours(transition, home);
        if (verdict == SLID)
            clear_contact(transition);
        if (verdict != CLEAR)
            return verdict;
    }

    struct place *trial = &transition->trial;
    trial->block = owner ? graph_block_of(transition->buffers.graph, home.block, owner) : NULL;
    if (owner)
        trial->cell = owner;
    bool off_the_map = !owner && !cell_is_interior(trial->cell);
    return off_the_map || (!trial->block && transition->mode == TEST_STEP_DOWN) ? COLLIDED : CLEAR;
}

enum verdict transition_test_cells(struct transition *transition, int attempts)
{
    struct place home = transition->trial;
    enum verdict verdict = COLLIDED;
    for (int i = 0; i < attempts && home.block; i++) {
        verdict = collide_cell(transition, home.block, home.cell);
        if (verdict == CLEAR)
            return test_other_cells(transition);
        if (verdict == COLLIDED)
            break;
        if (verdict == SLID)
            clear_contact(transition);
    }
    return verdict;
}

static enum verdict insert_as(struct transition *transition, enum test_mode mode, int attempts)
{
    enum test_mode before = transition->mode;
    transition->mode = mode;
    enum verdict verdict = transition_insert(transition, attempts);
    transition->mode = before;
    return verdict;
}

/* ---- Finding ground ---- */

/* A long probe would pass through thin ground: a lone sphere shortens it, and two halve it. */
static float probe_height(const struct transition *transition, float height)
{
    float radius = foot_radius(transition);
    if (height <= 2 * radius)
        return height;
    return (transition->mover.sphere_count == 1 ? radius : height) / 2;
}

static vec3 walkable_up(const struct walkable *walkable)
{
    const vec3 *axes = walkable->mesh->axes;
    return (vec3){axes[0].z, axes[1].z, axes[2].z};
}

/* Whether a walker has ground under the middle of its foot, here or a step further down. */
static bool is_supported(struct transition *transition, float least_z)
{
    const struct walkable *walkable = &transition->walkable;
    if (!mover_is(transition, MOVER_ON_WALKABLE) || !walkable->polygon ||
        polygon_supports(walkable->polygon, walkable->centre,
                         foot_radius(transition) * walkable->mesh->inverse_scale / 2,
                         walkable_up(walkable)))
        return true;

    transition->backup = transition->trial;
    transition->least_ground_z = least_z;
    transition->trial.origin.z -= probe_height(transition, transition->mover.step_down);
    enum verdict verdict = insert_as(transition, TEST_SUPPORT, 1);
    transition->trial = transition->backup;
    return verdict != CLEAR;
}

/* Raises the trial position by up to `height`, to where it stands with room to spare. */
static bool rise_onto_ground(struct transition *transition, float height, float least_z)
{
    transition->graze = GRAZE_NONE;
    transition->probe_height = height;
    transition->probe_remaining = 1;
    return insert_as(transition, TEST_STEP_DOWN, PROBE_ATTEMPTS) == CLEAR &&
           transition->contact.valid && transition->contact.plane.normal.z >= least_z &&
           (!mover_is(transition, MOVER_EDGE_SLIDE) || transition->stepping_up ||
            is_supported(transition, least_z)) &&
           insert_as(transition, TEST_OVERLAP, 1) == CLEAR;
}

static bool step_down(struct transition *transition, float height, float least_z)
{
    transition->trial.origin.z -= height;
    return rise_onto_ground(transition, height, least_z);
}

bool transition_settle(struct transition *transition, float height, float least_z)
{
    transition->least_ground_z = least_z;
    transition->backup = transition->trial;
    float probe = probe_height(transition, height);
    bool twice = probe < height && transition->mover.sphere_count > 1;
    if (!step_down(transition, probe, least_z) && !(twice && step_down(transition, probe, least_z)))
        return false;
    transition->walkable.polygon = NULL;
    return true;
}

/* ---- Walls ---- */

enum verdict transition_slide(struct transition *transition, vec3 normal)
{
    vec3 movement = trial_movement(transition);
    transition->obstructed = true;
    set_collision_normal(transition, normal);

    const struct contact *ground =
        transition->contact.valid ? &transition->contact : &transition->last_contact;
    vec3 crease = vec3_cross(normal, ground->plane.normal);
    float crease_squared = vec3_length_squared(crease);
    if (crease_squared >= COLLISION_EPSILON) {
        vec3 kept = vec3_scale(crease, vec3_dot(crease, movement) / crease_squared);
        if (vec3_length_squared(kept) < COLLISION_EPSILON)
            return COLLIDED;
        trial_shift(transition, vec3_subtract(kept, movement));
        return SLID;
    }
    if (vec3_dot(normal, ground->plane.normal) >= 0) {
        trial_shift(transition, vec3_scale(normal, -vec3_dot(normal, movement)));
        return SLID;
    }

    /* A ceiling that is parallel to the ground. */
    vec3 back = vec3_scale(movement, -1);
    if (make_unit(&back))
        set_collision_normal(transition, back);
    return CLEAR;
}

static bool step_up(struct transition *transition)
{
    bool walking = mover_is(transition, MOVER_ON_WALKABLE);
    clear_contact(transition);
    transition->least_ground_z = walking ? FLOOR_Z : LANDING_Z;
    transition->backup = transition->trial;

    transition->stepping_up = true;
    bool risen =
        rise_onto_ground(transition, walking ? transition->mover.step_up : STEEP_PROBE_METRES,
                         transition->least_ground_z);
    transition->stepping_up = false;
    transition->walkable.polygon = NULL;
    if (!risen) {
        transition->trial = transition->backup;
        clear_contact(transition);
    }
    return risen;
}

enum verdict transition_climb(struct transition *transition, vec3 normal)
{
    return step_up(transition) ? CLEAR : transition_slide(transition, normal);
}

/* ---- Edges ---- */

/* Faces a level direction against the movement. */
static vec3 opposing(const struct transition *transition, vec3 normal)
{
    return vec3_dot(normal, trial_movement(transition)) > 0 ? vec3_scale(normal, -1) : normal;
}

/* The line where steep ground meets the ground that was left acts as a wall. */
static enum verdict avoid_cliff(struct transition *transition)
{
    vec3 brink =
        vec3_cross(transition->contact.plane.normal, transition->last_contact.plane.normal);
    vec3 normal = {-brink.y, brink.x, 0};
    if (!make_unit(&normal))
        return CLEAR;
    set_collision_normal(transition, opposing(transition, normal));
    return ADJUSTED;
}

/* So does the edge of the walkable polygon that the foot has crossed. */
static enum verdict avoid_precipice(struct transition *transition)
{
    struct walkable *walkable = &transition->walkable;
    const struct collision_edge *edge =
        polygon_crossed_edge(walkable->polygon, walkable->centre, walkable_up(walkable));
    walkable->polygon = NULL;
    if (!edge)
        return COLLIDED;
    vec3 normal = placed_direction_to_outer(walkable->mesh, vec3_normalize(edge->inward));
    return transition_slide(transition, opposing(transition, normal));
}

static void abandon_probe(struct transition *transition)
{
    transition->trial = transition->backup;
    clear_contact(transition);
}

/* Looks for the polygon under the accepted position, and slides along its edge. */
static enum verdict retrace_to_edge(struct transition *transition, float height, float least_z)
{
    trial_shift(transition, vec3_scale(trial_movement(transition), -1));
    step_down(transition, height, least_z);
    abandon_probe(transition);

    struct walkable *walkable = &transition->walkable;
    if (!walkable->polygon)
        return COLLIDED;
    walkable->centre = placed_point_to_local(
        walkable->mesh, vec3_subtract(trial_centre(transition, 0), walkable->corner));
    return avoid_precipice(transition);
}

/*
 * A mover that had contact has lost it. True if the verdict is final. Where a probe has already
 * shown the cliff or the edge, this step is given up, and its normal turns the next one.
 */
static bool keep_to_ground(struct transition *transition, enum verdict *verdict)
{
    bool walking = mover_is(transition, MOVER_ON_WALKABLE);
    float height = walking ? transition->mover.step_down : STEEP_PROBE_METRES;
    float least_z = walking ? FLOOR_Z : LANDING_Z;
    if (transition_settle(transition, height, least_z))
        return true;

    bool careful = walking && mover_is(transition, MOVER_EDGE_SLIDE);
    bool final = true;
    if (careful && transition->contact.valid && transition->contact.plane.normal.z < least_z) {
        *verdict = avoid_cliff(transition);
        final = false;
    } else if (careful && transition->walkable.polygon) {
        *verdict = avoid_precipice(transition);
        final = *verdict == COLLIDED;
    } else if (careful && !transition->contact.valid) {
        *verdict = retrace_to_edge(transition, probe_height(transition, height), least_z);
        return *verdict == COLLIDED;
    }
    transition->walkable.polygon = NULL;
    abandon_probe(transition);
    return final;
}

/* ---- Landing ---- */

enum verdict transition_begin_landing(struct transition *transition, vec3 normal)
{
    transition->landing = true;
    transition->backup = transition->trial;
    transition->obstacle_normal = normal;
    transition->least_ground_z = LANDING_Z;
    transition->probe_remaining = 1;
    return ADJUSTED;
}

static enum verdict finish_landing(struct transition *transition, int attempts)
{
    transition->landing = false;
    bool landed = transition->contact.valid && is_supported(transition, LANDING_Z) &&
                  insert_as(transition, TEST_OVERLAP, attempts) == CLEAR;
    transition->walkable.polygon = NULL;
    if (landed)
        return CLEAR;

    abandon_probe(transition);
    if (transition->last_contact.valid) {
        transition->last_contact.valid = false;
        transition->stopped = true;
    } else {
        set_collision_normal(transition, transition->obstacle_normal);
    }
    return COLLIDED;
}

/* ---- The whole step ---- */

static bool has_lost_ground(const struct transition *transition)
{
    return !transition->contact.valid && mover_is(transition, MOVER_CONTACT) &&
           !mover_is(transition, MOVER_MISSILE) && transition->trial.block &&
           transition->mode == TEST_MOVE;
}

enum verdict transition_insert(struct transition *transition, int attempts)
{
    if (!transition->trial.block)
        return CLEAR;

    enum verdict verdict = COLLIDED;
    for (int i = 0; i < attempts; i++) {
        verdict = transition_test_cells(transition, attempts);
        enum graze graze = transition->graze;
        transition->graze = GRAZE_NONE;
        if (verdict == COLLIDED)
            break;
        if (verdict != CLEAR)
            continue;

        if (transition->landing)
            return finish_landing(transition, attempts);
        if (graze == GRAZE_FOOT)
            verdict = transition_climb(transition, transition->graze_normal);
        else if (graze == GRAZE_HEAD)
            verdict = transition_slide(transition, transition->graze_normal);
        else if (!has_lost_ground(transition) || keep_to_ground(transition, &verdict))
            break;
    }
    return verdict;
}
