/*
 * Weighted A*, with two twists. An edge is probed only when it comes off the frontier, which takes
 * under two probes a node instead of eight. And a node stands wherever its probe really ended, so
 * that sliding past a jamb finds doorways that the lattice does not line up with. A square of the
 * lattice has one node for each floor.
 */
#include "bot/navigation/search_local.h"

#define GREED               1.5f /* the weight of the distance left */
#define SCRAPING_PENALTY    0.5f /* metres added to an edge that slid */
#define BUMP_PENALTY        8.0f /* and to one that rises or drops unlike the one before it */
#define BUMP_METRES         0.3f
#define SAME_FLOOR_METRES   1.0f /* nodes of one square that are nearer in height are one */
#define SHORTEST_LEG_METRES 16.0f

enum {
    /* Together they hold a search to about 700 KB. */
    MAX_NODES = 16384,
    MAX_EDGES = 32768,

    TILE_BITS = 3,
    TILE_SIDE = 1 << TILE_BITS,
    STRIDES_PER_EDGE = 3,
};

struct node {
    uint32_t cell;
    vec3 origin;
    float cost;
    uint16_t parent;
    uint16_t next_floor; /* index + 1 of another node of its square, or 0 */
};

struct edge {
    float estimate;
    uint16_t from;
    int8_t dx, dy;
};

struct square {
    int32_t x, y;
};

/* Index + 1 of the first node of each square, or 0. */
struct tile {
    uint16_t first[TILE_SIDE][TILE_SIDE];
};

static struct position node_position(const struct node *node)
{
    return (struct position){node->cell, {node->origin, QUAT_IDENTITY}};
}

static struct square square_at(const struct search *search, vec3 point)
{
    return (struct square){(int32_t)lrintf(point.x / search->spacing),
                           (int32_t)lrintf(point.y / search->spacing)};
}

static vec3 square_centre(const struct search *search, struct square square, float z)
{
    return (vec3){(float)square.x * search->spacing, (float)square.y * search->spacing, z};
}

static uint16_t *first_floor(struct search *search, struct square square)
{
    uint32_t x = (uint32_t)square.x;
    uint32_t y = (uint32_t)square.y;
    uint64_t key = (uint64_t)(x >> TILE_BITS) << 32 | y >> TILE_BITS;
    struct tile *tile = id_map_find(&search->tiles, key);
    if (!tile) {
        tile = ARENA_NEW(&search->arena, struct tile, 1);
        id_map_put(&search->tiles, key, tile);
    }
    return &tile->first[x % TILE_SIDE][y % TILE_SIDE];
}

static bool is_visited(struct search *search, struct square square, float z)
{
    for (size_t i = *first_floor(search, square); i; i = search->nodes.items[i - 1].next_floor)
        if (fabsf(search->nodes.items[i - 1].origin.z - z) < SAME_FLOOR_METRES)
            return true;
    return false;
}

static void push_edge(struct search *search, struct edge edge)
{
    ARRAY_PUSH(search->heap, &search->frontier, edge);
    struct edge *edges = search->frontier.items;
    size_t i = search->frontier.count - 1;
    for (; i > 0 && edge.estimate < edges[(i - 1) / 2].estimate; i = (i - 1) / 2)
        edges[i] = edges[(i - 1) / 2];
    edges[i] = edge;
}

static struct edge pop_edge(struct search *search)
{
    struct edge *edges = search->frontier.items;
    struct edge least = edges[0];
    size_t count = --search->frontier.count;
    size_t i = 0;
    for (size_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && edges[child + 1].estimate < edges[child].estimate;
        if (!(edges[child].estimate < edges[count].estimate))
            break;
        edges[i] = edges[child];
    }
    edges[i] = edges[count];
    return least;
}

static float distance_left(const struct scout *scout, vec3 point)
{
    vec3 offset = vec3_subtract(scout_point(scout, &scout->goal.position), point);
    return cell_is_interior(scout->goal.position.cell) ? vec3_length(offset)
                                                       : vec3_level_length(offset);
}

static void add_node(struct search *search, const struct scout *scout, const struct position *at,
                     uint16_t parent, float cost)
{
    vec3 point = scout_point(scout, at);
    struct square square = square_at(search, point);
    uint16_t index = (uint16_t)search->nodes.count;
    uint16_t *first = first_floor(search, square);
    ARRAY_PUSH(search->heap, &search->nodes,
               (struct node){at->cell, at->frame.origin, cost, parent, *first});
    *first = (uint16_t)(index + 1);

    for (int8_t dx = -1; dx <= 1; dx++) {
        for (int8_t dy = -1; dy <= 1; dy++) {
            struct square next = {square.x + dx, square.y + dy};
            if (is_visited(search, next, point.z))
                continue;
            vec3 centre = square_centre(search, next, point.z);
            float estimate = cost + vec3_length(vec3_subtract(centre, point)) +
                             GREED * distance_left(scout, centre);
            push_edge(search, (struct edge){estimate, index, dx, dy});
        }
    }
}

void search_init(struct search *search, struct heap *heap, const struct scout *scout,
                 const struct position *from, float spacing)
{
    *search = (struct search){.heap = heap,
                              .spacing = spacing,
                              .start_distance = scout_distance_to_goal(scout, from),
                              .tiles = {.heap = heap},
                              .arena = {.heap = heap}};
    add_node(search, scout, from, 0, 0);
}

void search_release(struct search *search)
{
    ARRAY_RELEASE(&search->nodes);
    ARRAY_RELEASE(&search->frontier);
    id_map_release(&search->tiles);
    arena_release(&search->arena);
}

/* Walks an edge, and adds a node if it ends somewhere new. */
static bool follow(struct search *search, struct scout *scout, struct edge edge)
{
    const struct node from = search->nodes.items[edge.from];
    struct position at = node_position(&from);
    vec3 start = scout_point(scout, &at);
    struct square square = square_at(search, start);
    square = (struct square){square.x + edge.dx, square.y + edge.dy};
    if (is_visited(search, square, start.z))
        return false;

    /* A climb shortens a stride, and a slide turns it aside. */
    vec3 aim = square_centre(search, square, 0);
    vec3 point = start;
    float penalty = 0;
    for (int i = 0; i < STRIDES_PER_EDGE && penalty == 0; i++) {
        if (scout_stride(scout, &at, level_offset(point, aim)) != STRIDE_CLEAN)
            penalty = SCRAPING_PENALTY;
        point = scout_point(scout, &at);
        if (vec3_length(level_offset(point, aim)) < search->spacing / 3)
            break;
    }
    if (is_visited(search, square_at(search, point), point.z))
        return false;

    /* Whether a body gets over a crate depends on the phase of its steps, so prefer a way round. */
    float rise_before = from.origin.z - search->nodes.items[from.parent].origin.z;
    if (fabsf(point.z - start.z - rise_before) > BUMP_METRES)
        penalty += BUMP_PENALTY;
    add_node(search, scout, &at, edge.from,
             from.cost + vec3_length(vec3_subtract(point, start)) + penalty);
    return true;
}

/* How much nearer to the goal the best node is than the start. */
static float best_gain(const struct search *search, const struct scout *scout)
{
    struct position best = node_position(&search->nodes.items[search->best]);
    return search->start_distance - scout_distance_to_goal(scout, &best);
}

/* Every leg ends outdoors and nearer to the goal, so legs cannot go round in circles. */
static bool ends_leg(struct search *search, const struct scout *scout, float least_gain)
{
    search->end = node_position(&search->nodes.items[search->best]);
    return search->start_distance > FAR_GOAL_METRES && best_gain(search, scout) >= least_gain;
}

enum search_status search_advance(struct search *search, struct scout *scout)
{
    if (search->frontier.count == 0 || search->nodes.count == MAX_NODES ||
        search->frontier.count > MAX_EDGES - 8)
        return ends_leg(search, scout, SHORTEST_LEG_METRES) ? SEARCH_REACHED_LEG_END
                                                            : SEARCH_FAILED;
    if (!follow(search, scout, pop_edge(search)))
        return SEARCH_UNDER_WAY;

    size_t newest = search->nodes.count - 1;
    struct position at = node_position(&search->nodes.items[newest]);
    if (scout_finish(scout, &at, &search->end)) {
        search->best = newest;
        return SEARCH_REACHED_GOAL;
    }
    if (!cell_is_interior(at.cell) &&
        search->start_distance - scout_distance_to_goal(scout, &at) > best_gain(search, scout))
        search->best = newest;
    return ends_leg(search, scout, LEG_METRES) ? SEARCH_REACHED_LEG_END : SEARCH_UNDER_WAY;
}

void search_trace(const struct search *search, position_list *way)
{
    const struct node *nodes = search->nodes.items;
    size_t count = 1;
    for (size_t i = search->best; i != 0; i = nodes[i].parent)
        count++;
    ARRAY_RESERVE(search->heap, way, count + 1);
    way->count = count;
    for (size_t i = search->best; count > 0; i = nodes[i].parent)
        way->items[--count] = node_position(&nodes[i]);
    if (position_distance(&way->items[way->count - 1], &search->end) > 0)
        way->items[way->count++] = search->end;
}
