#include "client/animation/sequence.h"

#include <string.h>

/* Frames a second. The fastest bounds the work of one advance, whatever a file or server says. */
#define SLOWEST_RATE 0.0002f
#define FASTEST_RATE 2000.0f

enum {
    LINKS_AT_A_TIME = 4
};

static float clip_rate(const struct clip *clip, float speed)
{
    float rate = clip->rate * speed;
    return fabsf(rate) > SLOWEST_RATE ? CLAMP(rate, -FASTEST_RATE, FASTEST_RATE) : 0;
}

static int32_t clip_length(const struct clip *clip)
{
    return clip->last_frame - clip->first_frame + 1;
}

/* The animation's frame that is shown after so many were played. */
static int32_t frame_after(const struct playback *playback, int32_t played)
{
    const struct clip *clip = playback->clip;
    return playback->rate < 0 ? clip->last_frame - played : clip->first_frame + played;
}

static struct pose pose_after(const struct playback *playback, int32_t played)
{
    const struct dat_animation *animation = playback->clip->animation;
    return (struct pose){animation->frames[frame_after(playback, played)].parts,
                         animation->part_count};
}

static bool is_turned(quat rotation)
{
    return !vec3_is_zero((vec3){rotation.x, rotation.y, rotation.z});
}

/* These clients are silent, so a sound is no reason to keep a body awake. */
static bool hook_matters(const struct dat_hook *hook)
{
    return hook->type != HOOK_NOTHING && hook->type != HOOK_SOUND &&
           hook->type != HOOK_SOUND_TABLE && hook->type != HOOK_TWEAKED_SOUND;
}

static bool clip_is_inert(const struct clip *clip)
{
    const struct dat_animation *animation = clip->animation;
    if (!animation->root_steps && animation->hook_count == 0)
        return true;
    for (int32_t frame = clip->first_frame; frame <= clip->last_frame; frame++) {
        const struct frame *root = animation->root_steps ? &animation->root_steps[frame] : NULL;
        if (root && (!vec3_is_zero(root->origin) || is_turned(root->rotation)))
            return false;
        for (uint32_t i = 0; i < animation->frames[frame].hook_count; i++)
            if (hook_matters(&animation->frames[frame].hooks[i]))
                return false;
    }
    return true;
}

static void drop_first_link(struct sequence *sequence)
{
    const struct playback *link = &sequence->links[0];
    sequence->held = pose_after(link, clip_length(link->clip) - 1);
    sequence->link_count--;
    sequence->action_ends >>= 1;
    memmove(sequence->links, sequence->links + 1, sequence->link_count * sizeof *link);
    sequence->progress = 0;
}

bool sequence_add_link(struct sequence *sequence, const struct clip *clip, float speed,
                       uint32_t command)
{
    float rate = clip_rate(clip, speed);
    if (rate == 0)
        return false;
    if (sequence->link_count == SEQUENCE_MAX_LINKS)
        drop_first_link(sequence);
    if (sequence->link_count == sequence->link_capacity) {
        sequence->link_capacity += LINKS_AT_A_TIME;
        sequence->links = heap_resize(sequence->heap, sequence->links, sequence->link_capacity,
                                      sizeof *sequence->links);
    }
    if (sequence->link_count == 0)
        sequence->progress = 0;
    sequence->links[sequence->link_count++] = (struct playback){clip, rate, command};
    return true;
}

void sequence_truncate(struct sequence *sequence, size_t count)
{
    if (count == 0 && sequence->link_count > 0) {
        const struct playback *last = &sequence->links[sequence->link_count - 1];
        sequence->held = pose_after(last, clip_length(last->clip) - 1);
        sequence->progress = 0;
    }
    sequence->link_count = (uint8_t)MIN(count, sequence->link_count);
    sequence->action_ends &= (1U << sequence->link_count) - 1;
    if (count == 0) {
        heap_free(sequence->links);
        sequence->links = NULL;
        sequence->link_capacity = 0;
    }
}

void sequence_set_loop(struct sequence *sequence, const struct clip *clip, float speed)
{
    sequence->loop = (struct playback){.clip = clip};
    sequence->loop_is_inert = !clip || clip_is_inert(clip);
    sequence_set_loop_speed(sequence, speed);
    if (sequence->link_count == 0)
        sequence->progress = 0;
}

void sequence_set_loop_speed(struct sequence *sequence, float speed)
{
    if (sequence->loop.clip)
        sequence->loop.rate = clip_rate(sequence->loop.clip, speed);
}

/* What the sequence's own velocity and spin add in that time. */
static struct frame drift_of(const struct sequence *sequence, float seconds)
{
    return (struct frame){vec3_scale(sequence->velocity, seconds),
                          vec3_is_zero(sequence->spin)
                              ? QUAT_IDENTITY
                              : quat_from_spin(vec3_scale(sequence->spin, seconds))};
}

static inline struct frame add_drift(struct frame offset, const struct frame *drift)
{
    offset.origin = vec3_add(offset.origin, drift->origin);
    if (is_turned(drift->rotation))
        offset.rotation = quat_multiply(offset.rotation, drift->rotation);
    return offset;
}

/* Most root steps go straight on, and most bodies have not turned in this advance. */
static inline struct frame add_root_step(struct frame offset, struct frame root, bool backward)
{
    if (backward) {
        root.rotation = quat_inverse(root.rotation);
        root.origin = quat_rotate(root.rotation, vec3_scale(root.origin, -1));
    }
    if (is_turned(offset.rotation))
        root.origin = quat_rotate(offset.rotation, root.origin);
    offset.origin = vec3_add(offset.origin, root.origin);
    if (is_turned(root.rotation))
        offset.rotation = quat_multiply(offset.rotation, root.rotation);
    return offset;
}

static void collect_hooks(const struct dat_pose *pose, bool backward, struct animation_step *step)
{
    for (uint32_t i = 0; i < pose->hook_count && step->hook_count < COUNT_OF(step->hooks); i++) {
        const struct dat_hook *hook = &pose->hooks[i];
        if (hook_matters(hook) && (hook->direction == 0 || (hook->direction < 0) == backward))
            step->hooks[step->hook_count++] = hook;
    }
}

/* Plays on in one clip. Returns the seconds left over at its end, or -1 if it has not ended. */
static float play(struct sequence *sequence, const struct playback *playback, float seconds,
                  struct animation_step *step)
{
    const struct dat_animation *animation = playback->clip->animation;
    bool backward = playback->rate < 0;
    float pace = fabsf(playback->rate);
    float length = (float)clip_length(playback->clip);
    float reached = sequence->progress + pace * seconds;
    int32_t end = (int32_t)MIN(reached, length);
    struct frame offset = step->offset;
    struct frame drift = drift_of(sequence, 1 / pace);
    for (int32_t played = (int32_t)sequence->progress; played < end; played++) {
        int32_t frame = frame_after(playback, played);
        if (animation->root_steps)
            offset = add_root_step(offset, animation->root_steps[frame], backward);
        if (animation->hook_count > 0)
            collect_hooks(&animation->frames[frame], backward, step);
        offset = add_drift(offset, &drift);
    }
    step->offset = offset;
    sequence->progress = reached < length ? reached : 0;
    return reached < length ? -1 : (reached - length) / pace;
}

void sequence_advance(struct sequence *sequence, float seconds, struct animation_step *step)
{
    while (sequence->link_count > 0 && seconds >= 0) {
        seconds = play(sequence, &sequence->links[0], seconds, step);
        if (seconds >= 0) {
            step->action_ended |= sequence->action_ends & 1;
            drop_first_link(sequence);
        }
    }
    if (sequence->loop.rate != 0) {
        while (seconds > 0)
            seconds = play(sequence, &sequence->loop, seconds, step);
    } else if (seconds > 0) {
        struct frame drift = drift_of(sequence, seconds);
        step->offset = add_drift(step->offset, &drift);
    }
    if (is_turned(step->offset.rotation))
        step->offset.rotation = quat_normalize(step->offset.rotation);
}

bool sequence_at_rest(const struct sequence *sequence)
{
    return sequence->link_count == 0 && (sequence->loop.rate == 0 || sequence->loop_is_inert) &&
           vec3_is_zero(sequence->velocity) && vec3_is_zero(sequence->spin);
}

struct pose sequence_pose(const struct sequence *sequence, double ahead)
{
    if (sequence->link_count > 0)
        return pose_after(&sequence->links[0], (int32_t)sequence->progress);
    const struct playback *loop = &sequence->loop;
    if (!loop->clip)
        return sequence->held;
    double played = sequence->progress + fmax(ahead, 0) * fabsf(loop->rate);
    return pose_after(loop, isfinite(played) ? (int32_t)fmod(played, clip_length(loop->clip)) : 0);
}
