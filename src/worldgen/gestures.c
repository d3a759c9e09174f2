/* How bodies move: gestures as swings of joints, and the animations that are made of them. */
#include "worldgen/effects_local.h"
#include "worldgen/encode_local.h"
#include "worldgen/exact_local.h"
#include "worldgen/motions_local.h"

enum {
    MAX_FRAMES = 60,
    STRIKE_FRAME = 10,
};

enum curve {
    CURVE_END,
    HOLD,    /* all of the angle, throughout */
    SWING,   /* one period of a sine */
    FLUTTER, /* three periods */
    REACH,   /* out and back */
    SETTLE,  /* out */
};

enum axis {
    PITCH,
    ROLL,
    YAW,
    SINK, /* of the hips, in percent */
};

struct swing {
    enum curve curve;
    enum joint joint;
    enum axis axis;
    int amount, phase; /* degrees */
};

struct gesture {
    uint32_t frames;
    const struct swing *swings;
    vec3 velocity;
    bool strikes, glows;
};

// clang-format off
#define SWINGS(...) .swings = (const struct swing[]){__VA_ARGS__, {.curve = CURVE_END}}

#define BOTH(curve, joint, axis, left, right)                                                      \
    {curve, LEFT_##joint, axis, left, 0}, {curve, RIGHT_##joint, axis, right, 0}

#define EASE(curve) BOTH(curve, SHOULDER, ROLL, 5, -5), BOTH(curve, ELBOW, PITCH, 12, 12)

#define GUARD(curve)                                                                               \
    BOTH(curve, SHOULDER, PITCH, 40, 20), BOTH(curve, ELBOW, PITCH, 75, 90),                       \
    BOTH(curve, HIP, PITCH, 24, -6), BOTH(curve, KNEE, PITCH, -24, -16), {curve, HIPS, SINK, 4, 0}

#define STRIDE(degrees)                                                                            \
    BOTH(SWING, HIP, PITCH, degrees, -(degrees)),                                                  \
    BOTH(SWING, SHOULDER, PITCH, -(degrees), degrees),                                             \
    BOTH(HOLD, KNEE, PITCH, -(degrees), -(degrees)),                                               \
    {SWING, LEFT_KNEE, PITCH, degrees, -70}, {SWING, RIGHT_KNEE, PITCH, degrees, 110},             \
    {SWING, TORSO, YAW, -6, 0}, {SWING, TAIL, YAW, 25, 0}

#define PUNCH(degrees)                                                                             \
    {REACH, RIGHT_SHOULDER, PITCH, degrees, 0}, {REACH, RIGHT_ELBOW, PITCH, -95, 0},               \
    {REACH, TORSO, YAW, 25, 0}, {REACH, TORSO, PITCH, -20, 0}

static const struct gesture gestures[GESTURE_COUNT] = {
    [IDLE] = {60, SWINGS(EASE(HOLD), {SWING, TORSO, PITCH, 2, 0}, {SWING, NECK, YAW, 10, 40},
                         {SWING, TAIL, YAW, 30, 0}, BOTH(SWING, SHOULDER, PITCH, 3, 3))},
    [ON_GUARD] = {30, SWINGS(EASE(HOLD), GUARD(HOLD), {SWING, TORSO, PITCH, 4, 0})},
    [WALK] = {24, SWINGS(EASE(HOLD), STRIDE(26)), .velocity = {0, WALK_SPEED, 0}},
    [RUN] = {24, SWINGS(STRIDE(42), BOTH(HOLD, ELBOW, PITCH, 75, 75), {HOLD, TORSO, PITCH, -10, 0},
                        BOTH(HOLD, HIP, PITCH, 12, 12), {HOLD, HIPS, SINK, 4, 0}),
             .velocity = {0, RUN_SPEED, 0}},
    [SIDESTEP] = {24, SWINGS(EASE(HOLD), BOTH(HOLD, HIP, ROLL, 9, -9),
                             BOTH(SWING, HIP, ROLL, 9, -9)),
                  .velocity = {SIDESTEP_SPEED, 0, 0}},
    [TURN] = {24, SWINGS(EASE(HOLD), STRIDE(9))},
    [FALL] = {20, SWINGS(BOTH(HOLD, SHOULDER, ROLL, 60, -60), BOTH(SWING, SHOULDER, ROLL, 10, -10),
                         BOTH(HOLD, HIP, PITCH, 35, 5), BOTH(HOLD, KNEE, PITCH, -60, -35))},
    [RAISE_GUARD] = {15, SWINGS(EASE(HOLD), GUARD(SETTLE))},
    [STRIKE_HIGH] = {24, SWINGS(EASE(HOLD), GUARD(HOLD), PUNCH(110)), .strikes = true},
    [STRIKE_MEDIUM] = {24, SWINGS(EASE(HOLD), GUARD(HOLD), PUNCH(80)), .strikes = true},
    [STRIKE_LOW] = {24, SWINGS(EASE(HOLD), GUARD(HOLD), {REACH, RIGHT_HIP, PITCH, 75, 0},
                               {REACH, TORSO, PITCH, 15, 0}), .strikes = true},
    [DIE] = {30, SWINGS({SETTLE, HIPS, ROLL, 88, 0}, {SETTLE, HIPS, SINK, 70, 0},
                        BOTH(SETTLE, HIP, PITCH, 35, 10), BOTH(SETTLE, KNEE, PITCH, -50, -20),
                        BOTH(SETTLE, SHOULDER, PITCH, 40, 110))},
    [STOOP] = {15, SWINGS(EASE(HOLD), {SETTLE, HIPS, SINK, 32, 0}, {SETTLE, TORSO, PITCH, -60, 0},
                          BOTH(SETTLE, HIP, PITCH, 60, 50), BOTH(SETTLE, KNEE, PITCH, -100, -95),
                          BOTH(SETTLE, SHOULDER, PITCH, 20, 70))},
    [WAVE] = {45, SWINGS(EASE(HOLD), {REACH, RIGHT_SHOULDER, ROLL, -145, 0},
                         {FLUTTER, RIGHT_ELBOW, ROLL, 25, 0})},
    [INVOKE] = {60, SWINGS(EASE(HOLD), BOTH(REACH, SHOULDER, ROLL, 140, -140),
                           {REACH, NECK, PITCH, 25, 0}), .glows = true},
};
// clang-format on

static float swing_share(const struct swing *swing, uint32_t frame, uint32_t frames)
{
    float looped = (float)frame / (float)frames, progress = (float)frame / (float)(frames - 1);
    switch (swing->curve) {
    case SWING:
        return exact_sine(360 * looped + (float)swing->phase);
    case FLUTTER:
        return exact_sine(3 * 360 * progress);
    case REACH:
        return exact_sine(180 * progress);
    case SETTLE:
        return progress * progress * (3 - 2 * progress);
    default:
        return 1;
    }
}

static struct posture posture_at(const struct gesture *gesture, uint32_t frame)
{
    static const vec3 axes[] = {[PITCH] = {1, 0, 0}, [ROLL] = {0, 1, 0}, [YAW] = {0, 0, 1}};
    struct posture posture = {0};
    for (const struct swing *swing = gesture->swings; swing->curve != CURVE_END; swing++) {
        float amount = (float)swing->amount * swing_share(swing, frame, gesture->frames);
        vec3 *angles = &posture.angles[swing->joint];
        if (swing->axis == SINK)
            posture.sink += amount / 100;
        else
            *angles = vec3_add_scaled(*angles, axes[swing->axis], amount);
    }
    return posture;
}

static uint32_t animation_make(struct theme *theme, const struct skeleton *skeleton,
                               const struct gesture *gesture)
{
    struct frame parts[MAX_FRAMES][BODY_MAX_BONES], steps[MAX_FRAMES];
    struct dat_pose poses[MAX_FRAMES];
    for (uint32_t i = 0; i < gesture->frames; i++) {
        struct posture posture = posture_at(gesture, i);
        skeleton_pose(skeleton, &posture, parts[i]);
        poses[i] = (struct dat_pose){.parts = parts[i]};
        steps[i] =
            (struct frame){vec3_scale(gesture->velocity, 1 / FRAMES_PER_SECOND), QUAT_IDENTITY};
    }

    struct dat_hook hook = {.type = HOOK_ATTACK, .attack = {-0.5f, 0.87f, 0.5f, 0.87f, 1, 1}};
    if (gesture->glows)
        hook = effect_hook_make(theme, EFFECT_HALO, (vec3){0, 0, 0.1f});
    poses[STRIKE_FRAME] =
        (struct dat_pose){parts[STRIKE_FRAME], gesture->strikes || gesture->glows, &hook};

    bool travels = vec3_length_squared(gesture->velocity) > 0;
    return animation_encode(theme->builder,
                            &(struct dat_animation){.part_count = skeleton->bone_count,
                                                    .frame_count = gesture->frames,
                                                    .root_steps = travels ? steps : NULL,
                                                    .frames = poses});
}

struct gesture_clips gestures_make(struct theme *theme, const struct skeleton *skeleton)
{
    struct gesture_clips clips;
    for (size_t i = 0; i < GESTURE_COUNT; i++) {
        uint32_t animation = animation_make(theme, skeleton, &gestures[i]);
        int32_t last = (int32_t)gestures[i].frames - 1;
        clips.of[i][FORWARD] = (struct dat_clip){animation, 0, -1, FRAMES_PER_SECOND};
        clips.of[i][BACKWARD] = (struct dat_clip){animation, 0, -1, -FRAMES_PER_SECOND};
        clips.of[i][LAST_FRAME] = (struct dat_clip){animation, last, last, 0};
    }
    return clips;
}
