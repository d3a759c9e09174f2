/* Cuts a move into steps no longer than the foot's radius, and accepts or undoes each. */
#include "client/physics/transition_local.h"

/* Keeps the broad phase on the safe side of rounding. */
#define EXTENT_MARGIN_METRES 0.002f

enum {
    MOST_STEPS = 1000,
    STEP_ATTEMPTS = 3,
    CLIP_HALVINGS = 9, /* of a camera's last step: to within a millimetre */
};

static void turn_to(struct transition *transition, quat rotation)
{
    const struct mover *mover = &transition->mover;
    struct posture *posture = &transition->posture;
    bool upright = rotation.x == 0 && rotation.y == 0;
    float radius = 0;
    struct box centres = BOX_EMPTY;
    for (size_t i = 0; i < mover->sphere_count; i++) {
        vec3 arm = mover->spheres[i].centre;
        if (!upright || arm.x != 0 || arm.y != 0)
            arm = quat_rotate(rotation, arm);
        posture->arms[i] = arm;
        box_include(&centres, arm);
        radius = MAX(radius, mover->spheres[i].radius);
    }
    radius += EXTENT_MARGIN_METRES;
    vec3 reach = {radius, radius, radius};
    posture->extent =
        (struct box){vec3_subtract(centres.low, reach), vec3_add(centres.high, reach)};
    posture->rotation = rotation;
}

static quat blend_rotation(quat from, quat to, float share)
{
    float back = 1 - share;
    if (from.w * to.w + from.x * to.x + from.y * to.y + from.z * to.z < 0)
        share = -share;
    return quat_normalize((quat){back * from.w + share * to.w, back * from.x + share * to.x,
                                 back * from.y + share * to.y, back * from.z + share * to.z});
}

static void accept_trial(struct transition *transition)
{
    transition->accepted = transition->trial;
    transition->accepted_posture = transition->posture;
}

void transition_start(struct transition *transition, struct loaded_block *block,
                      const struct position *position)
{
    transition->landblock = block->id;
    transition->start_cell = position->cell;
    transition->trial = (struct place){position->frame.origin, position->cell, block};
    turn_to(transition, position->frame.rotation);
    accept_trial(transition);
}

struct position transition_position(const struct transition *transition)
{
    const struct place *place = &transition->accepted;
    vec3 corner = transition_corner(transition, cell_landblock(place->cell));
    return (struct position){
        place->cell, {vec3_subtract(place->origin, corner), transition->accepted_posture.rotation}};
}

struct contact transition_contact(const struct transition *transition)
{
    struct contact contact = transition->contact;
    vec3 corner = transition_corner(transition, cell_landblock(transition->accepted.cell));
    contact.plane.d = plane_distance(&contact.plane, corner);
    return contact;
}

static void lift_out_of_ground(struct transition *transition)
{
    const struct plane *plane = &transition->contact.plane;
    float radius = foot_radius(transition);
    float height = plane_distance(plane, trial_centre(transition, 0));
    if (height >= radius - COLLISION_EPSILON)
        return;
    float lift = (radius - height) / plane->normal.z;
    if (fabsf(lift) < radius)
        transition->trial.origin.z += lift;
}

vec3 transition_bend_step(struct transition *transition, vec3 step)
{
    float into_wall = vec3_dot(step, transition->sliding_normal);
    transition->has_sliding_normal &= into_wall < 0;
    if (!transition->contact.valid) {
        return transition->has_sliding_normal
                   ? vec3_add_scaled(step, transition->sliding_normal, -into_wall)
                   : step;
    }

    vec3 up = transition->contact.plane.normal;
    float rise = vec3_dot(step, up);
    if (transition->has_sliding_normal) {
        vec3 crease = vec3_cross(up, transition->sliding_normal);
        step = make_unit(&crease) ? vec3_scale(crease, vec3_dot(crease, step)) : (vec3){0};
    } else if (rise <= 0) {
        step = vec3_add_scaled(step, up, -rise);
    } else if (fabsf(up.z) > COLLISION_EPSILON) {
        step.z = -vec3_level_dot(step, up) / up.z;
    }
    if (!transition->contact.wading)
        lift_out_of_ground(transition);
    return step;
}

/* Returns whether the mover is left standing where it stood. */
static bool undo_step(struct transition *transition)
{
    bool standing = false;
    transition->obstructed = true;
    if (transition->last_contact.valid) {
        transition->stopped = true;
        float height =
            plane_distance(&transition->last_contact.plane, accepted_centre(transition, 0));
        if (fabsf(height) < foot_radius(transition) + COLLISION_EPSILON) {
            set_contact(transition, transition->last_contact.plane,
                        transition->last_contact.wading);
            standing = mover_is(transition, MOVER_ON_WALKABLE);
        }
    }
    if (!transition->has_collision_normal)
        set_collision_normal(transition, (vec3){0, 0, 1});
    transition->trial = transition->accepted;
    transition->posture = transition->accepted_posture;
    if (transition->trial.block)
        transition_list_cells(transition);
    return standing;
}

/* A body that cannot fall and cannot stand is in the end given a floor. */
static void count_stall(struct transition *transition)
{
    transition->stalls = MIN(transition->stalls + 1, STALLS_WEDGED);
    if (transition->stalls < STALLS_WEDGED)
        return;
    vec3 up = {0, 0, 1};
    float sole = trial_centre(transition, 0).z - foot_radius(transition);
    set_contact(transition, (struct plane){up, -sole}, false);
    if (!mover_is(transition, MOVER_CONTACT)) {
        set_collision_normal(transition, up);
        transition->hit_environment = true;
    }
}

static bool trial_has_moved(const struct transition *transition)
{
    vec3 change = vec3_subtract(transition->trial.origin, transition->accepted.origin);
    return fabsf(change.x) > COLLISION_EPSILON || fabsf(change.y) > COLLISION_EPSILON ||
           fabsf(change.z) > COLLISION_EPSILON ||
           transition->trial.cell != transition->accepted.cell;
}

static void finish_step(struct transition *transition, enum verdict verdict)
{
    bool thriving = verdict == CLEAR ? trial_has_moved(transition) : undo_step(transition);
    accept_trial(transition);

    if (transition->has_collision_normal) {
        vec3 level = {transition->collision_normal.x, transition->collision_normal.y, 0};
        transition->sliding_normal = make_unit(&level) ? level : (vec3){0};
        transition->has_sliding_normal = true;
    }
    if (mover_is(transition, MOVER_GRAVITY)) {
        if (thriving)
            transition->stalls = 0;
        else
            count_stall(transition);
    }

    transition->mover.flags &= ~(uint32_t)(MOVER_CONTACT | MOVER_ON_WALKABLE);
    transition->last_contact.valid = false;
    if (transition->contact.valid) {
        transition->last_contact = transition->contact;
        bool walkable = transition->contact.plane.normal.z >= FLOOR_Z;
        transition->mover.flags |= MOVER_CONTACT | (walkable ? MOVER_ON_WALKABLE : 0);
    }
}

static enum verdict try_step(struct transition *transition, vec3 step)
{
    transition->has_sliding_normal = false;
    clear_contact(transition);
    trial_shift(transition, step);
    return transition_insert(transition, STEP_ATTEMPTS);
}

/* A viewer goes a whole radius at a time, and then closes in on the moment of touching. */
static bool sweep_viewer(struct transition *transition, vec3 direction, float distance)
{
    float stride = foot_radius(transition);
    for (int halvings = 0; distance > COLLISION_EPSILON && halvings <= CLIP_HALVINGS;) {
        stride = MIN(stride, distance);
        bool clear = try_step(transition, vec3_scale(direction, stride)) == CLEAR;
        if (clear) {
            accept_trial(transition);
            distance -= stride;
        } else {
            transition->trial = transition->accepted;
        }
        if (!clear || halvings) {
            stride /= 2;
            halvings++;
        }
    }
    return true;
}

bool transition_sweep(struct transition *transition, const struct frame *to)
{
    vec3 offset = vec3_subtract(to->origin, transition->accepted.origin);
    float distance = vec3_length(offset);
    float radii = distance / foot_radius(transition);
    if (!(radii <= MOST_STEPS))
        return false;
    if (mover_is(transition, MOVER_VIEWER))
        return sweep_viewer(transition, vec3_normalize(offset), distance);

    if (distance == 0 || mover_is(transition, MOVER_FREE_ROTATE)) {
        turn_to(transition, to->rotation);
        accept_trial(transition);
    }
    if (distance == 0) {
        transition_list_cells(transition);
        return true;
    }

    quat from = transition->posture.rotation;
    bool turning = from.w != to->rotation.w || from.x != to->rotation.x ||
                   from.y != to->rotation.y || from.z != to->rotation.z;
    int count = (int)radii + ((float)(int)radii < radii);
    vec3 stride = vec3_scale(offset, 1 / (float)count);
    for (int i = 1; i <= count; i++) {
        vec3 step = transition_bend_step(transition, stride);
        if (vec3_length_squared(step) < COLLISION_EPSILON * COLLISION_EPSILON)
            return i > 1;
        if (turning)
            turn_to(transition, i == count
                                    ? to->rotation
                                    : blend_rotation(from, to->rotation, (float)i / (float)count));
        finish_step(transition, try_step(transition, step));
        if (transition->stalls ||
            (transition->has_collision_normal && mover_is(transition, MOVER_PATH_CLIPPED)))
            break;
    }
    return true;
}
