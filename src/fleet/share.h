/*
 * Some of a scenario's clients. They are dealt like cards, first among the shards and then among a
 * shard's workers, so that every ramp and stage is spread evenly. A client keeps its number, and
 * with that its account, bot and random streams, however a run is divided.
 */
#pragma once

#include "base/common.h"

/* The clients first, first + stride, and so on. */
struct share {
    int first, stride, count;
};

static inline struct share share_whole(int clients)
{
    return (struct share){0, 1, clients};
}

/* `part` counts from 0. */
static inline struct share share_divide(struct share share, int part, int parts)
{
    return (struct share){share.first + part * share.stride, share.stride * parts,
                          (share.count - part + parts - 1) / parts};
}

static inline int share_client(struct share share, int index)
{
    return share.first + index * share.stride;
}

/* The inverse, or -1 for a client that is not in it. */
static inline int share_index(struct share share, int client)
{
    int offset = client - share.first;
    bool within = offset >= 0 && offset % share.stride == 0 && offset / share.stride < share.count;
    return within ? offset / share.stride : -1;
}
