/*
 * A transition is the working state of one sweep or placement. It moves a trial position a step at
 * a time, lets each cell that the step reaches object to it, and accepts what is left.
 *
 * Its points and planes all count from the landblock that it starts in, wherever it goes from
 * there; transition_position and transition_contact give them in the terms of where it ended.
 */
#pragma once

#include "base/id_map.h"
#include "client/physics/graph_local.h"

/* The least z of a normal that can be walked on, and that a falling body can come down on. */
#define FLOOR_Z   0.66417414f
#define LANDING_Z 0.0871557f

/* Ground may lie above the start of a probe by this share of it. */
#define PROBE_OVERSHOOT 0.1f

enum {
    TRANSITION_MAX_TOUCHES = 32, /* further bodies block as usual, but are not reported */
    TRANSITION_CLEARANCES = 2,
    SCAN_STACK_DEPTH = 4,
    STALLS_WEDGED = 3,
};

enum mover_flag {
    MOVER_CONTACT = 1 << 0,
    MOVER_ON_WALKABLE = 1 << 1,
    MOVER_GRAVITY = 1 << 2,
    MOVER_EDGE_SLIDE = 1 << 3,
    MOVER_FREE_ROTATE = 1 << 4,
    MOVER_ETHEREAL = 1 << 5,
    MOVER_PATH_CLIPPED = 1 << 6,
    MOVER_MISSILE = 1 << 7,
    MOVER_VIEWER = 1 << 8,
    MOVER_LOCAL = 1 << 9, /* the one mover whose right to enter a house is known */
    MOVER_THROUGH_DOORS = 1 << 10,
    MOVER_THROUGH_CREATURES = 1 << 11,
    MOVER_THROUGH_BODIES = 1 << 12,
};

struct mover {
    const struct body *body; /* which it never hits */
    uint32_t flags, description;
    uint32_t sphere_count;
    struct sphere spheres[MOVER_MAX_SPHERES]; /* scaled: the foot, then the head */
    float step_up, step_down;
};

/* What a cell or an obstacle says of the trial position. */
enum verdict {
    CLEAR,
    COLLIDED,
    ADJUSTED, /* it was moved; test again */
    SLID,     /* it was moved along a surface; test again without the contact plane */
};

/* What is being asked of the obstacles. */
enum test_mode {
    TEST_MOVE,
    TEST_LAND,      /* an airborne move hit something: back up to where it touched */
    TEST_STEP_DOWN, /* rest on top of whatever is overlapped */
    TEST_SUPPORT,   /* is there ground here? COLLIDED means yes */
    TEST_OVERLAP,   /* any overlap is COLLIDED */
    TEST_PUSH_OUT,  /* get out of the walls, ignoring objects */
};

struct place {
    vec3 origin;
    uint32_t cell;
    struct loaded_block *block; /* NULL if no loaded cell holds it */
};

struct posture {
    quat rotation;
    vec3 arms[MOVER_MAX_SPHERES]; /* from the origin to each sphere's centre */
    struct box extent;            /* of the spheres about the origin, and a little more */
};

struct contact {
    struct plane plane;
    bool valid;
    bool wading; /* on water or a round obstacle, where the foot may sink below the plane */
};

/* A polygon that the foot rests on. It is shared and immutable, so no size needs a copy. */
struct walkable {
    const struct collision_polygon *polygon; /* or NULL */
    const struct placed_mesh *mesh;
    vec3 corner; /* of the mesh's landblock */
    vec3 centre; /* of the foot, in the mesh's space */
};

/* Lists for scans of neighbouring cells: a collision can start a scan inside another. */
struct scan_stack {
    size_t depth;
    struct cell_list lists[SCAN_STACK_DEPTH];
};

/* Room that a mover was found to have among a cell's bodies, so that its next tests can skip them.
 */
struct clearance {
    uint32_t first; /* shadow of the cell's list; 0 for none */
    struct box box; /* in the space of that cell's landblock */
};

/* What a reset leaves alone. */
struct transition_buffers {
    const struct graph *graph;
    const struct id_map *bodies; /* by GUID */
    struct scan_stack *scans;
    struct cell_list *cells; /* that the tested positions have reached */
    struct body **touches;   /* room for TRANSITION_MAX_TOUCHES */
};

struct transition {
    struct transition_buffers buffers;
    struct mover mover;
    uint16_t landblock; /* that its coordinates count from */
    uint32_t start_cell;

    struct place accepted, trial, backup;
    struct posture accepted_posture, posture;
    struct contact contact, last_contact;
    struct walkable walkable; /* the one being tried */
    struct walkable footing;  /* the one that gave the contact plane, if any did */
    vec3 collision_normal, sliding_normal;
    bool has_collision_normal, has_sliding_normal;

    enum test_mode mode; /* never TEST_LAND: see `landing` */
    bool landing;        /* turns TEST_MOVE into TEST_LAND, until the landing is judged */
    bool stepping_up, in_building, indoors;
    vec3 obstacle_normal; /* of what is being landed on */
    float least_ground_z, probe_height, probe_remaining;

    /* A polygon that was overlapped while moving away from it. */
    enum graze {
        GRAZE_NONE,
        GRAZE_FOOT,
        GRAZE_HEAD,
    } graze;
    vec3 graze_normal;

    struct clearance clearances[TRANSITION_CLEARANCES]; /* by `first`, modulo their number */
    uint32_t touch_count;
    int stalls;   /* steps in a row that got a falling body nowhere, up to STALLS_WEDGED */
    bool stopped; /* the body's velocity is to be zeroed, even if the sweep fails */
    bool hit_environment;
    bool obstructed; /* some step was undone or slid aside */
};

/* ---- sweep.c ---- */

/* Puts a leased transition's mover at a position whose cell is in `block`. */
void transition_start(struct transition *transition, struct loaded_block *block,
                      const struct position *position);

/* False if it got nowhere. `to` counts from the same landblock as the start. */
bool transition_sweep(struct transition *transition, const struct frame *to);

struct position transition_position(const struct transition *transition);
struct contact transition_contact(const struct transition *transition);

/* Bends a step along the contact plane and the sliding normal. */
vec3 transition_bend_step(struct transition *transition, vec3 step);

/* ---- placement.c ---- */

/* The loaded block whose cell holds a point given in the body's own space, or NULL. It corrects the
 * position's cell, and its origin if it moves to another landblock. */
struct loaded_block *placement_resolve(const struct graph *graph, struct position *position,
                                       vec3 point);

/* Finds room at the start or, if it may `slide`, near it, and then ground. False if
 * there is none. */
bool transition_place(struct transition *transition, bool slide);

/* ---- insert.c ---- */

/* Tests the trial position until it is clear, then keeps a walking mover on the ground. */
enum verdict transition_insert(struct transition *transition, int attempts);

/* Tests it against every cell that it reaches, and does no more. */
enum verdict transition_test_cells(struct transition *transition, int attempts);

/* Adds the cells that the trial position reaches to buffers.cells. */
void transition_list_cells(struct transition *transition);

/* Lowers the trial position onto ground within a step. If there is none it is left too low, and the
 * backup has where it was. */
bool transition_settle(struct transition *transition, float height, float least_z);

/* Lifts the trial position onto what it hit, or else slides along that. */
enum verdict transition_climb(struct transition *transition, vec3 normal);

/* Keeps only the part of the step that runs along both the surface and the ground. */
enum verdict transition_slide(struct transition *transition, vec3 normal);

/* An airborne foot hit something; the next tests look for where it touched. */
enum verdict transition_begin_landing(struct transition *transition, vec3 normal);

/* ---- collide_*.c. `corner` is that of the landblock which the thing counts from. ---- */

enum verdict collide_cell(struct transition *transition, struct loaded_block *block, uint32_t cell);
enum verdict collide_body(struct transition *transition, struct body *body);
enum verdict collide_mesh(struct transition *transition, const struct placed_mesh *mesh,
                          vec3 corner, enum test_mode mode);

/* By the obstacle's cylinders, or else its spheres. Nothing stands on a creature's spheres. */
enum verdict collide_rounds(struct transition *transition, const struct obstacle *obstacle,
                            vec3 corner, enum test_mode mode, bool creature);

/* ---- Small things that all of these need ---- */

static inline bool mover_is(const struct transition *transition, enum mover_flag flag)
{
    return transition->mover.flags & flag;
}

static inline enum test_mode transition_mode(const struct transition *transition)
{
    return transition->mode == TEST_MOVE && transition->landing ? TEST_LAND : transition->mode;
}

static inline vec3 trial_centre(const struct transition *transition, size_t sphere)
{
    return vec3_add(transition->trial.origin, transition->posture.arms[sphere]);
}

static inline vec3 accepted_centre(const struct transition *transition, size_t sphere)
{
    return vec3_add(transition->accepted.origin, transition->accepted_posture.arms[sphere]);
}

static inline vec3 trial_movement(const struct transition *transition)
{
    return vec3_subtract(trial_centre(transition, 0), accepted_centre(transition, 0));
}

static inline float foot_radius(const struct transition *transition)
{
    return transition->mover.spheres[0].radius;
}

static inline void trial_shift(struct transition *transition, vec3 offset)
{
    transition->trial.origin = vec3_add(transition->trial.origin, offset);
}

static inline vec3 transition_corner(const struct transition *transition, uint16_t landblock)
{
    return landblock == transition->landblock ? (vec3){0}
                                              : landblock_offset(transition->landblock, landblock);
}

/* False, and nothing changed, if it is too short to have a direction. */
static inline bool make_unit(vec3 *v)
{
    float length = vec3_length(*v);
    if (!(length >= COLLISION_EPSILON))
        return false;
    *v = vec3_scale(*v, 1 / length);
    return true;
}

static inline void set_collision_normal(struct transition *transition, vec3 normal)
{
    transition->has_collision_normal = true;
    transition->collision_normal = make_unit(&normal) ? normal : (vec3){0};
}

static inline void set_contact(struct transition *transition, struct plane plane, bool wading)
{
    transition->contact = (struct contact){plane, true, wading};
    transition->footing.polygon = NULL;
}

static inline void clear_contact(struct transition *transition)
{
    transition->contact.valid = transition->contact.wading = false;
}

/* Uses up a share of what is left of a probe. False if that would be none of it, or too much. */
static inline bool consume_probe(struct transition *transition, float share)
{
    float remaining = (1 - share) * transition->probe_remaining;
    if (!(remaining < transition->probe_remaining && remaining >= -PROBE_OVERSHOOT))
        return false;
    transition->probe_remaining = remaining;
    return true;
}
