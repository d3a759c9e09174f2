/* Retail's position manager. */
#include "client/physics/correction_local.h"

#include <string.h>

#define ARRIVAL_METRES      0.05f
#define CLOSE_ENOUGH_METRES 0.2f
#define LEAST_PROGRESS      0.3f /* as a share of the catch-up speed */
#define CATCH_UP_FACTOR     2.0f
#define BLIND_CATCH_UP      7.5f /* m/s */
#define STICKY_FACTOR       5.0f
#define BLIND_STICKY_SPEED  15.0f /* m/s */
#define STICKY_GAP_METRES   0.3f
#define TAUT_SHARE          0.9f

enum {
    MOST_NODES = 20,
    NODES_AT_A_TIME = 2,
    MOST_FAILURES = 3,
    QUANTA_PER_JUDGEMENT = 5,
};

/* ---- Interpolation ---- */

static float snap_distance(const struct position *body, bool is_player)
{
    if (!cell_is_interior(body->cell))
        return 100;
    return is_player ? 25 : 20;
}

static void restart_judgement(struct interpolation *interpolation, float distance)
{
    interpolation->quanta = 0;
    interpolation->seconds = 0;
    interpolation->distance = distance;
}

static void drop_first_node(struct interpolation *interpolation)
{
    struct position *nodes = interpolation->nodes;
    memmove(nodes, nodes + 1, --interpolation->count * sizeof *nodes);
}

void interpolation_stop(struct interpolation *interpolation)
{
    interpolation->count = 0;
    interpolation->failures = 0;
}

void interpolation_shrink(struct interpolation *interpolation)
{
    if (interpolation->count || interpolation->failures)
        return;
    heap_free(interpolation->nodes);
    *interpolation = (struct interpolation){0};
}

bool interpolation_add(struct interpolation *interpolation, struct heap *heap,
                       const struct position *body, const struct position *target, bool is_player)
{
    const struct position *nodes = interpolation->nodes;
    uint8_t *count = &interpolation->count;
    if (position_distance(*count ? &nodes[*count - 1] : body, target) >
        snap_distance(body, is_player)) {
        interpolation->failures = MOST_FAILURES + 1;
    } else if (position_distance(body, target) <= ARRIVAL_METRES) {
        interpolation_stop(interpolation);
        return false;
    }

    /* The first stretch is not judged, since nothing says where it began. */
    if (*count == 0)
        restart_judgement(interpolation, INFINITY);
    while (*count && position_distance(&nodes[*count - 1], target) < ARRIVAL_METRES)
        --*count;
    if (*count == MOST_NODES)
        drop_first_node(interpolation);
    if (*count == interpolation->capacity) {
        interpolation->capacity += NODES_AT_A_TIME;
        interpolation->nodes =
            heap_resize(heap, interpolation->nodes, interpolation->capacity, sizeof *target);
    }
    interpolation->nodes[(*count)++] = *target;
    return true;
}

static void finish_node(struct interpolation *interpolation, const struct position *body,
                        bool reached)
{
    drop_first_node(interpolation);
    if (!reached && interpolation->failures <= MOST_FAILURES)
        interpolation->failures++;
    if (interpolation->count)
        restart_judgement(interpolation, position_distance(body, interpolation->nodes));
    else if (reached)
        interpolation_stop(interpolation);
}

void interpolation_steer(struct interpolation *interpolation, const struct position *body,
                         float top_speed, bool sticking, float seconds, struct frame *offset)
{
    if (interpolation->count == 0)
        return;
    const struct position *node = interpolation->nodes;
    vec3 way = position_offset(body, node);
    float distance = vec3_length(way);
    if (distance < ARRIVAL_METRES) {
        finish_node(interpolation, body, true);
        return;
    }

    float speed = top_speed > 0 ? CATCH_UP_FACTOR * top_speed : BLIND_CATCH_UP;
    interpolation->seconds += seconds;
    if (++interpolation->quanta == QUANTA_PER_JUDGEMENT) {
        float closed = interpolation->distance - distance;
        if (!sticking && closed < LEAST_PROGRESS * speed * interpolation->seconds) {
            finish_node(interpolation, body, distance < CLOSE_ENOUGH_METRES);
            return;
        }
        restart_judgement(interpolation, distance);
    }

    quat inward = quat_inverse(body->frame.rotation);
    offset->origin = quat_rotate(inward, vec3_scale(way, MIN(1, speed * seconds / distance)));
    offset->rotation =
        interpolation->keep_heading ? QUAT_IDENTITY : quat_multiply(inward, node->frame.rotation);
}

bool interpolation_has_failed(const struct interpolation *interpolation)
{
    return interpolation->failures > (interpolation->count ? MOST_FAILURES : 0);
}

/* When the last node is dropped, nothing moves into its place. */
const struct position *interpolation_newest(const struct interpolation *interpolation)
{
    return &interpolation->nodes[MAX(interpolation->count, 1) - 1];
}

/* ---- Sticking ---- */

void sticky_steer(const struct position *body, const struct position *target, float radii,
                  float top_speed, float seconds, struct frame *offset)
{
    vec3 way = position_offset(body, target);
    float excess = vec3_length(way) - radii - STICKY_GAP_METRES;
    float most = (top_speed > 0 ? STICKY_FACTOR * top_speed : BLIND_STICKY_SPEED) * seconds;

    vec3 ahead = quat_rotate(quat_inverse(body->frame.rotation), way);
    ahead.z = 0;
    offset->origin = vec3_scale(vec3_normalize(ahead), CLAMP(excess, -most, most));
    offset->rotation = quat_from_heading(vec3_heading(ahead));
}

/* ---- The leash ---- */

void leash_arm(struct leash *leash, const struct position *anchor, const struct position *body)
{
    bool indoors = cell_is_interior(body->cell);
    *leash = (struct leash){.armed = true,
                            .travelled = position_distance(anchor, body),
                            .start = indoors ? 5 : 10,
                            .limit = indoors ? 20 : 50};
}

bool leash_restrain(struct leash *leash, bool contact, struct frame *offset)
{
    float length = leash->armed ? vec3_length(offset->origin) : 0;
    bool slowed = contact && length > 0 && leash->travelled > (float)leash->start;
    if (slowed) {
        float limit = leash->limit;
        float share = MAX(0, (limit - leash->travelled) / (limit - (float)leash->start));
        offset->origin = vec3_scale(offset->origin, share);
        length *= share;
    }
    if (isfinite(length))
        leash->travelled += length;
    return slowed;
}

bool leash_is_taut(const struct leash *leash)
{
    return leash->armed && leash->travelled > TAUT_SHARE * (float)leash->limit;
}
