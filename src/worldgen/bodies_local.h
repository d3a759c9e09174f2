/* Jointed bodies. */
#pragma once

#include "worldgen/pieces_local.h"

enum body_kind {
    BODY_PERSON,
    BODY_BEAST,
    BODY_CRAWLER,
    BODY_GOLEM,
    BODY_KIND_COUNT,
};

enum {
    BODY_MAX_BONES = 17,
    PERSON_HEAD = 16, /* ACE changes this part's textures */
};

/* Gestures move joints by their role, so one set serves every kind of body. */
enum joint {
    RIGID,
    HIPS,
    TORSO,
    NECK,
    TAIL,
    LEFT_HIP,
    LEFT_KNEE,
    RIGHT_HIP,
    RIGHT_KNEE,
    LEFT_SHOULDER,
    LEFT_ELBOW,
    RIGHT_SHOULDER,
    RIGHT_ELBOW,
    JOINT_COUNT,
};

struct bone {
    int parent; /* an earlier bone; -1 for the first */
    enum joint joint;
    int x, y, z; /* centimetres from the parent's joint */
    const struct piece *pieces;
};

struct skeleton {
    const struct bone *bones;
    uint32_t bone_count;
    float height, radius;           /* it moves as two spheres, one above the other */
    uint32_t right_hand, left_hand; /* the bones that hold things */
};

/* Degrees about x, y and z. A positive x swings a hanging limb forward. */
struct posture {
    vec3 angles[JOINT_COUNT];
    float sink; /* how far the hips drop, as a share of their height */
};

const struct skeleton *skeleton_of(enum body_kind kind);

/* Fills in a frame for each bone. */
void skeleton_pose(const struct skeleton *skeleton, const struct posture *posture,
                   struct frame *frames);

/* Returns the id of a new Setup, in the theme's colours. */
uint32_t body_setup_make(struct theme *theme, const struct skeleton *skeleton);
