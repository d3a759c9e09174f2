/* The search for a way, over a square lattice that is laid out only as it is walked. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/id_map.h"
#include "bot/navigation/scout_local.h"

/* A goal is approached in legs of this length, so that no search leaves the loaded landblocks. */
#define LEG_METRES      64.0f
#define FAR_GOAL_METRES (1.5f * LEG_METRES)

typedef ARRAY(struct position) position_list;

struct search {
    struct heap *heap;
    float spacing;        /* of the lattice, in metres */
    float start_distance; /* from the goal */
    ARRAY(struct node) nodes;
    ARRAY(struct edge) frontier; /* a binary heap, least estimate first */
    struct id_map tiles;
    struct arena arena; /* holds the tiles */
    size_t best; /* the node that the way ends by; so far, the outdoor one nearest the goal */
    struct position end;
};

enum search_status {
    SEARCH_UNDER_WAY,
    SEARCH_REACHED_GOAL,
    SEARCH_REACHED_LEG_END,
    SEARCH_FAILED,
};

void search_init(struct search *search, struct heap *heap, const struct scout *scout,
                 const struct position *from, float spacing);

/* A search of all zeroes is allowed. */
void search_release(struct search *search);

/* Tries one edge. */
enum search_status search_advance(struct search *search, struct scout *scout);

/* Fills an empty path with the way that was found, from the start on. */
void search_trace(const struct search *search, position_list *way);
