#include "fleet/operator/operator.h"

struct operator_desk {
    struct member member;
};

struct operator_desk *operator_create(struct worker *worker, struct error *error)
{
    struct operator_desk *desk = HEAP_NEW(NULL, struct operator_desk);
    if (member_init(&desk->member, worker, EVENT_NO_CLIENT, error))
        return desk;
    heap_free(desk);
    return NULL;
}

void operator_destroy(struct operator_desk *desk)
{
    if (desk)
        member_release(&desk->member);
    heap_free(desk);
}

struct member *operator_member(struct operator_desk *desk)
{
    return &desk->member;
}

double operator_update(struct operator_desk *desk, double now)
{
    (void)desk;
    (void)now;
    return INFINITY;
}

bool operator_is_ready(const struct operator_desk *desk)
{
    return client_state(desk->member.client) == CLIENT_IN_WORLD;
}

void operator_hear(struct operator_desk *desk, const char *text)
{
    (void)desk;
    (void)text;
}
void operator_summon(struct operator_desk *desk, const struct summons *summons)
{
    (void)desk;
    (void)summons;
}
void operator_take_figures(struct operator_desk *desk, struct counter_sample *sample)
{
    (void)desk;
    (void)sample;
}
