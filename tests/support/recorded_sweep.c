#include "support/recorded_sweep.h"

#include <stdlib.h>
#include <string.h>

#define AGREEMENT_METRES 0.001f

struct line {
    char *next;
    bool failed;
};

static uint32_t read_word(struct line *line)
{
    char *start = line->next;
    uint32_t value = (uint32_t)strtoul(start, &line->next, 16);
    line->failed |= line->next == start;
    return value;
}

static float read_float(struct line *line)
{
    char *start = line->next;
    float value = strtof(start, &line->next);
    line->failed |= line->next == start;
    return value;
}

static vec3 read_vector(struct line *line)
{
    vec3 v;
    v.x = read_float(line);
    v.y = read_float(line);
    v.z = read_float(line);
    return v;
}

static struct recorded_state read_state(struct line *line)
{
    struct recorded_state state;
    state.position.cell = read_word(line);
    state.position.frame.origin = read_vector(line);
    float w = read_float(line);
    vec3 axis = read_vector(line);
    state.position.frame.rotation = (quat){w, axis.x, axis.y, axis.z};
    state.flags = read_word(line);
    state.plane.normal = read_vector(line);
    state.plane.d = read_float(line);
    state.sliding_normal = read_vector(line);
    state.stalls = read_word(line);
    state.velocity = read_vector(line);
    return state;
}

bool recorded_sweep_read(FILE *file, struct recorded_sweep *sweep)
{
    char text[1024];
    do {
        if (!fgets(text, sizeof text, file))
            return false;
    } while (text[0] == '#');

    int length = (int)strcspn(text, " ");
    snprintf(sweep->kind, sizeof sweep->kind, "%.*s", length, text);
    struct line line = {.next = text + length};
    sweep->model = read_word(&line);
    sweep->state = read_word(&line);
    sweep->description = read_word(&line);
    sweep->before = read_state(&line);
    sweep->offset = read_vector(&line);
    sweep->moved = read_word(&line);
    sweep->after = read_state(&line);
    return !line.failed;
}

static struct recorded_state recorded_state_of(const struct body *body)
{
    return (struct recorded_state){
        .position = body_position(body),
        .flags = (body->contact.valid ? RECORDED_CONTACT : 0) |
                 (body->on_walkable ? RECORDED_ON_WALKABLE : 0) |
                 (body->sliding ? RECORDED_SLIDING : 0) |
                 (body->contact.wading ? RECORDED_WADING : 0),
        .plane = body->contact.valid ? body->contact.plane : (struct plane){0},
        .sliding_normal = body->sliding ? body->sliding_normal : (vec3){0},
        .stalls = body->stalls,
        .velocity = body->velocity,
    };
}

struct recorded_sweep recorded_sweep_repeat(struct physics *physics, const struct model *model,
                                            const struct recorded_sweep *sweep)
{
    const struct recorded_state *before = &sweep->before;
    struct body_description description = {.id = {UINT32_MAX, 1},
                                           .model = model,
                                           .state = sweep->state,
                                           .description = sweep->description,
                                           .elasticity = PHYSICS_DEFAULT_ELASTICITY};
    physics_add_body(physics, &description, 0);
    struct body *body = physics_find_body(physics, description.id);
    body->cell = before->position.cell;
    body->block = graph_block(&physics->graph, cell_landblock(body->cell));
    body->obstacle.frame = before->position.frame;
    body->contact = (struct contact){before->plane, before->flags & RECORDED_CONTACT,
                                     before->flags & RECORDED_WADING};
    body->on_walkable = before->flags & RECORDED_ON_WALKABLE;
    body->sliding = before->flags & RECORDED_SLIDING;
    body->sliding_normal = before->sliding_normal;
    body->stalls = (uint8_t)before->stalls;
    body->velocity = before->velocity;

    struct frame to = before->position.frame;
    to.origin = vec3_add(to.origin, sweep->offset);
    struct recorded_sweep repeat = *sweep;
    repeat.moved = body_sweep(physics, body, &to, 0);
    repeat.after = recorded_state_of(body);
    physics_remove_body(physics, description.id);
    return repeat;
}

bool recorded_sweeps_agree(const struct recorded_sweep *a, const struct recorded_sweep *b)
{
    uint32_t contact = RECORDED_CONTACT | RECORDED_ON_WALKABLE;
    return a->moved == b->moved && a->after.position.cell == b->after.position.cell &&
           (a->after.flags & contact) == (b->after.flags & contact) &&
           position_distance(&a->after.position, &b->after.position) <= AGREEMENT_METRES;
}
