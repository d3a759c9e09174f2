/* The skeletons of people and monsters, and their Setups. */
#include "worldgen/bodies_local.h"

#include "worldgen/encode_local.h"
#include "worldgen/exact_local.h"

#define STEP_UP_METRES   0.6f
#define STEP_DOWN_METRES 1.5f

/* Where a server may put a held thing: from 1, the right hand, to 9. */
enum {
    LOCATION_COUNT = 9
};

// clang-format off
#define THIGH     PIECES(BOX(TROUSERS, 0, 0, -45, 13, 14, 47, NARROW(-28)))
#define SHIN      PIECES(BOX(BOOTS, 0, 0, -40, 10, 11, 40, NARROW(-30)))
#define FOOT      PIECES(BOX(BOOTS, 0, 1, -8, 12, 15, 9))
#define TOE       PIECES(PYRAMID(BOOTS, 0, 0, 0, 12, 8, 14, .pitch = -98))
#define UPPER_ARM PIECES(BOX(SHIRT, 0, 0, -29, 10, 11, 33, NARROW(-30)))
#define FOREARM   PIECES(BOX(SKIN, 0, 0, -25, 7, 7, 26, NARROW(-30)))
#define HAND      PIECES(GEM(SKIN, 3, 0, 0, -12, 13, 16))

/* In the retail order of parts. */
static const struct bone person[] = {
    {-1, HIPS,             0,  0,  95, PIECES(BOX(TROUSERS, 0, 0, -8, 35, 22, 21, NARROW(10)))},
    { 0, LEFT_HIP,        -9,  0,  -5, THIGH},
    { 1, LEFT_KNEE,        0,  0, -43, SHIN},
    { 2, RIGID,            0,  0, -39, FOOT},
    { 3, RIGID,            0,  8,  -4, TOE},
    { 0, RIGHT_HIP,        9,  0,  -5, THIGH},
    { 5, RIGHT_KNEE,       0,  0, -43, SHIN},
    { 6, RIGID,            0,  0, -39, FOOT},
    { 7, RIGID,            0,  8,  -4, TOE},
    { 0, TORSO,            0,  0,  12, PIECES(BOX(SHIRT, 0, 0, 0, 32, 21, 46, .narrow_x = -28))},
    { 9, LEFT_SHOULDER,  -26,  0,  41, UPPER_ARM},
    {10, LEFT_ELBOW,       0,  0, -28, FOREARM},
    {11, RIGID,            0,  0, -25, HAND},
    { 9, RIGHT_SHOULDER,  26,  0,  41, UPPER_ARM},
    {13, RIGHT_ELBOW,      0,  0, -28, FOREARM},
    {14, RIGID,            0,  0, -25, HAND},
    { 9, NECK,             0,  0,  46, PIECES(BOX(SKIN, 0, 1, 1, 20, 20, 25, .front = FACE),
                                              BOX(HAIR, 0, -3, 10, 24, 21, 20, NARROW(12)))},
};

#define PAW PIECES(PYRAMID(HIDE, 0, 0, 8, 18, 20, 56, .pitch = 180))

static const struct bone beast[] = {
    {-1, HIPS,        0,   0, 62, PIECES(CASK(HIDE, 5, 0, 50, 0, 58, 100, .pitch = 90))},
    { 0, TORSO,       0,  44,  8, PIECES(BOX(HIDE, 0, 0, 0, 34, 34, 46, NARROW(50), .pitch = -100),
                                         CONE(GLOW, 3, -12, 12, 10, 12, 26, .roll = -20),
                                         CONE(GLOW, 3, 12, 12, 10, 12, 26, .roll = 20))},
    { 0, TAIL,        0, -48, 10, PIECES(CONE(HIDE, 3, 0, 0, 0, 14, 50, .pitch = 55))},
    { 0, LEFT_HIP,  -17, -32, -14, PAW},
    { 0, RIGHT_HIP,  17, -32, -14, PAW},
    { 0, RIGHT_HIP, -17,  30, -14, PAW},
    { 0, LEFT_HIP,   17,  30, -14, PAW},
};

#define LEFT_LEG  PIECES(CONE(IRON, 3, 0, 0, 0, 12, 58, .roll = -128))
#define RIGHT_LEG PIECES(CONE(IRON, 3, 0, 0, 0, 12, 58, .roll = 128))

static const struct bone crawler[] = {
    {-1, HIPS,        0,   0, 36, PIECES(PIECE(SHAPE_BALL, HIDE, 5, 0, -8, -12, 84, 108, 52))},
    { 0, TORSO,       0,  38,  4, PIECES(GEM(HIDE, 4, 0, 0, 0, 30, 36, .pitch = -90),
                                         CONE(GLOW, 3, 0, 18, 8, 14, 42, .pitch = -25))},
    { 0, LEFT_HIP,  -28,  24,  0, LEFT_LEG},
    { 0, RIGHT_HIP, -32,  -4,  0, LEFT_LEG},
    { 0, LEFT_HIP,  -28, -32,  0, LEFT_LEG},
    { 0, RIGHT_HIP,  28,  24,  0, RIGHT_LEG},
    { 0, LEFT_HIP,   32,  -4,  0, RIGHT_LEG},
    { 0, RIGHT_HIP,  28, -32,  0, RIGHT_LEG},
};

#define PILLAR_LEG PIECES(BOX(ROCK, 0, 0, -58, 28, 32, 60, NARROW(30)))
#define CLUB_ARM   PIECES(GEM(HIDE, 4, 0, 0, -90, 28, 104))

static const struct bone golem[] = {
    {-1, HIPS,             0, 0, 62, PIECES(GEM(ROCK, 4, 0, 0, -20, 46, 50))},
    { 0, LEFT_HIP,       -19, 0, -4, PILLAR_LEG},
    { 0, RIGHT_HIP,       19, 0, -4, PILLAR_LEG},
    { 0, TORSO,            0, 0,  8, PIECES(BOX(HIDE, 0, 0, 0, 40, 32, 58, NARROW(-60)))},
    { 3, LEFT_SHOULDER,  -44, 0, 48, CLUB_ARM},
    { 3, RIGHT_SHOULDER,  44, 0, 48, CLUB_ARM},
    { 3, NECK,             0, 8, 56, PIECES(BOX(ROCK, 0, 0, 0, 28, 28, 26, NARROW(25),
                                                 .front = GLOW))},
};
// clang-format on

static const struct skeleton skeletons[BODY_KIND_COUNT] = {
    [BODY_PERSON] = {person, COUNT_OF(person), 1.83f, 0.48f, 15, 12},
    [BODY_BEAST] = {beast, COUNT_OF(beast), 1.2f, 0.45f, 1, 1},
    [BODY_CRAWLER] = {crawler, COUNT_OF(crawler), 1.1f, 0.45f, 1, 1},
    [BODY_GOLEM] = {golem, COUNT_OF(golem), 1.5f, 0.45f, 5, 4},
};

const struct skeleton *skeleton_of(enum body_kind kind)
{
    return &skeletons[kind];
}

void skeleton_pose(const struct skeleton *skeleton, const struct posture *posture,
                   struct frame *frames)
{
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        const struct bone *bone = &skeleton->bones[i];
        frames[i] = (struct frame){centimetres(bone->x, bone->y, bone->z),
                                   exact_angles(posture->angles[bone->joint])};
        if (bone->parent < 0)
            frames[i].origin.z *= 1 - posture->sink;
        else
            frames[i] = frame_compose(&frames[bone->parent], &frames[i]);
    }
}

uint32_t body_setup_make(struct theme *theme, const struct skeleton *skeleton)
{
    uint32_t parts[BODY_MAX_BONES], parents[BODY_MAX_BONES];
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        parts[i] = pieces_make(theme, skeleton->bones[i].pieces, FLOATING);
        parents[i] = (uint32_t)skeleton->bones[i].parent;
    }

    struct frame rest[BODY_MAX_BONES];
    skeleton_pose(skeleton, &(struct posture){0}, rest);
    float height = skeleton->height, radius = skeleton->radius;
    const struct dat_placement placements[] = {{DAT_PLACEMENT_DEFAULT, {.parts = rest}},
                                               {DAT_PLACEMENT_RESTING, {.parts = rest}}};
    const struct sphere spheres[] = {{{0, 0, radius}, radius}, {{0, 0, height - radius}, radius}};
    const struct sphere whole = {{0, 0, height / 2}, MAX(height / 2, 0.9f)};
    struct dat_location hands[LOCATION_COUNT];
    for (uint32_t i = 0; i < LOCATION_COUNT; i++)
        hands[i] = (struct dat_location){i + 1,
                                         i == 0 ? skeleton->right_hand : skeleton->left_hand,
                                         {{0.02f, 0.03f, -0.05f}, exact_rotation(AXIS_X, -35)}};
    return setup_encode(theme->builder, record_reserve(theme->builder, RECORD_SETUP),
                        &(struct dat_setup){.part_count = skeleton->bone_count,
                                            .parts = parts,
                                            .parents = parents,
                                            .holding_count = LOCATION_COUNT,
                                            .holding = hands,
                                            .placement_count = COUNT_OF(placements),
                                            .placements = placements,
                                            .sphere_count = COUNT_OF(spheres),
                                            .spheres = spheres,
                                            .height = height,
                                            .radius = radius,
                                            .step_up = STEP_UP_METRES,
                                            .step_down = STEP_DOWN_METRES,
                                            .sorting_sphere = whole,
                                            .selection_sphere = whole});
}
