/* Joins a dungeon's tiles by shortest paths: first those of each level, and then the levels. */
#include "worldgen/derived/tiles_local.h"

/* Something that stands this near to a tile's edge gets no wall there. */
#define ELBOW_ROOM_METRES 0.8f

enum {
    MARGIN_TILES = 3, /* room for a ramp and its landing beside the outermost tile */
    NO_SLOT = -1,
};

static const int steps_east[WALL_COUNT] = {[WEST] = -1, [EAST] = 1};
static const int steps_north[WALL_COUNT] = {[SOUTH] = -1, [NORTH] = 1};

/* One step of a path: to the next tile, or over a ramp to the landing beyond it. */
struct move {
    struct slot to;
    enum wall wall;
    int climb;    /* -1, 0 or 1 levels */
    int previous; /* in the search's list */
};

struct search {
    struct floor_plan *plan;
    ARRAY(struct move) moves;
    unsigned *visits; /* for each slot, the last search to reach it */
    unsigned number;
};

static struct slot slot_at(vec3 point)
{
    return (struct slot){(int)floorf(point.x / TILE_METRES + 0.5f),
                         (int)floorf(point.y / TILE_METRES + 0.5f),
                         (int)floorf((point.z + TILE_DEPTH_METRES) / LEVEL_METRES)};
}

static struct slot slot_beyond(struct slot slot, enum wall wall, int climb)
{
    return (struct slot){slot.x + steps_east[wall], slot.y + steps_north[wall], slot.level + climb};
}

static int slot_index(const struct floor_plan *plan, struct slot slot)
{
    int x = slot.x - plan->least.x, y = slot.y - plan->least.y;
    int level = slot.level - plan->least.level;
    if (x < 0 || x >= plan->size.x || y < 0 || y >= plan->size.y || level < 0 ||
        level >= plan->size.level)
        return NO_SLOT;
    return (level * plan->size.y + y) * plan->size.x + x;
}

static int tile_in(const struct floor_plan *plan, struct slot slot)
{
    int index = slot_index(plan, slot);
    return index == NO_SLOT ? NO_TILE : plan->grid[index] - 1;
}

static bool is_empty(const struct floor_plan *plan, struct slot slot)
{
    int index = slot_index(plan, slot);
    return index != NO_SLOT && !plan->grid[index];
}

static bool is_level_tile(const struct floor_plan *plan, int tile)
{
    return tile != NO_TILE && plan->tiles.items[tile].rises_to == WALL_COUNT;
}

static int group_of_tile(struct floor_plan *plan, int tile)
{
    struct tile *tiles = plan->tiles.items;
    while (tiles[tile].group != tile)
        tile = tiles[tile].group = tiles[tiles[tile].group].group;
    return tile;
}

static void open_wall(struct floor_plan *plan, int from, enum wall wall, int to)
{
    plan->tiles.items[from].neighbours[wall] = to;
    plan->tiles.items[to].neighbours[wall_opposite(wall)] = from;
    int group = group_of_tile(plan, to);
    plan->tiles.items[group_of_tile(plan, from)].group = group;
}

static int add_tile(struct floor_plan *plan, struct slot slot, enum wall rises_to)
{
    int tile = (int)plan->tiles.count;
    ARRAY_PUSH(NULL, &plan->tiles,
               (struct tile){slot, rises_to, {NO_TILE, NO_TILE, NO_TILE, NO_TILE}, tile});
    plan->grid[slot_index(plan, slot)] = tile + 1;
    return tile;
}

/* Returns the tile that is there afterwards. */
static int lay_level_tile(struct floor_plan *plan, struct slot slot)
{
    if (!is_empty(plan, slot))
        return tile_in(plan, slot);
    int tile = add_tile(plan, slot, WALL_COUNT);
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        int neighbour = tile_in(plan, slot_beyond(slot, wall, 0));
        if (is_level_tile(plan, neighbour))
            open_wall(plan, tile, wall, neighbour);
    }
    return tile;
}

static bool can_move(const struct floor_plan *plan, struct slot from, const struct move *move)
{
    if (move->climb && !(is_empty(plan, slot_beyond(from, move->wall, 0)) &&
                         is_empty(plan, slot_beyond(from, move->wall, move->climb))))
        return false;
    return is_empty(plan, move->to) || is_level_tile(plan, tile_in(plan, move->to));
}

static void lay_move(struct floor_plan *plan, struct slot from, const struct move *move)
{
    int landing = lay_level_tile(plan, move->to);
    if (!move->climb)
        return;
    struct slot low = slot_beyond(from, move->wall, MIN(move->climb, 0));
    int ramp = add_tile(plan, low, move->climb > 0 ? move->wall : wall_opposite(move->wall));
    plan->grid[slot_index(plan, (struct slot){low.x, low.y, low.level + 1})] = ramp + 1;
    open_wall(plan, tile_in(plan, from), move->wall, ramp);
    open_wall(plan, ramp, move->wall, landing);
}

/* From the far end, until it would run into a ramp of its own; the next search goes round that. */
static void lay_path(struct search *search, int last)
{
    const struct move *moves = search->moves.items;
    for (int i = last; i != 0; i = moves[i].previous) {
        struct move back = {moves[moves[i].previous].to, wall_opposite(moves[i].wall),
                            .climb = -moves[i].climb};
        if (!can_move(search->plan, moves[i].to, &back))
            return;
        lay_move(search->plan, moves[i].to, &back);
    }
}

static void add_moves(struct search *search, int previous, int climb)
{
    struct slot from = search->moves.items[previous].to;
    enum wall behind = previous ? wall_opposite(search->moves.items[previous].wall) : WALL_COUNT;
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        if (wall == behind) /* turning back would run over or under a ramp */
            continue;
        struct move move = {slot_beyond(from, wall, climb), wall, climb, previous};
        if (climb)
            move.to = slot_beyond(move.to, wall, 0);
        if (!can_move(search->plan, from, &move))
            continue;
        unsigned *visit = &search->visits[slot_index(search->plan, move.to)];
        if (*visit != search->number)
            ARRAY_PUSH(NULL, &search->moves, move);
        *visit = search->number;
    }
}

/* Lays a path between this tile's group and the nearest other. False if there is no way. */
static bool join_nearest(struct search *search, int start, bool may_climb)
{
    struct floor_plan *plan = search->plan;
    search->number++;
    search->moves.count = 0;
    ARRAY_PUSH(NULL, &search->moves, (struct move){.to = plan->tiles.items[start].slot});
    for (int i = 0; i < (int)search->moves.count; i++) {
        int tile = tile_in(plan, search->moves.items[i].to);
        if (tile != NO_TILE && group_of_tile(plan, tile) != group_of_tile(plan, start)) {
            lay_path(search, i);
            return true;
        }
        add_moves(search, i, 0);
        if (may_climb) {
            add_moves(search, i, 1);
            add_moves(search, i, -1);
        }
    }
    return false;
}

static void join(struct search *search, int tile, int other, bool may_climb)
{
    while (group_of_tile(search->plan, tile) != group_of_tile(search->plan, other) &&
           join_nearest(search, tile, may_climb))
        continue;
}

static size_t slot_count(const struct floor_plan *plan)
{
    return (size_t)plan->size.x * (size_t)plan->size.y * (size_t)plan->size.level;
}

static void join_all(struct floor_plan *plan)
{
    struct search search = {plan,
                            .visits = heap_allocate(NULL, slot_count(plan), sizeof(unsigned))};
    int *first_on_level = heap_allocate(NULL, (size_t)plan->size.level, sizeof(int));
    int count = (int)plan->tiles.count;
    for (int tile = count; tile-- > 0;)
        first_on_level[plan->tiles.items[tile].slot.level - plan->least.level] = tile;
    for (int tile = 0; tile < count; tile++)
        join(&search, tile, first_on_level[plan->tiles.items[tile].slot.level - plan->least.level],
             false);
    for (int tile = 0; tile < count; tile++)
        join(&search, tile, 0, true);
    heap_free(first_on_level);
    heap_free(search.visits);
    ARRAY_RELEASE(&search.moves);
}

static void lay_tiles_round(struct floor_plan *plan, vec3 point)
{
    for (int corner = 0; corner < 4; corner++) {
        vec3 elbow = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0};
        lay_level_tile(plan, slot_at(vec3_add_scaled(point, elbow, ELBOW_ROOM_METRES)));
    }
}

void floor_plan_init(struct floor_plan *plan, const struct district *district)
{
    *plan = (struct floor_plan){0};
    struct box bounds = BOX_EMPTY;
    for (size_t i = 0; i < district->anchor_count; i++)
        if (district->anchors[i].is_enclosed)
            box_include(&bounds, district->anchors[i].point);
    if (bounds.low.x > bounds.high.x)
        return;

    struct slot low = slot_at(bounds.low), high = slot_at(bounds.high);
    plan->least = (struct slot){low.x - MARGIN_TILES, low.y - MARGIN_TILES, low.level};
    plan->size = (struct slot){high.x - low.x + 1 + 2 * MARGIN_TILES,
                               high.y - low.y + 1 + 2 * MARGIN_TILES, high.level - low.level + 1};
    plan->grid = heap_allocate(NULL, slot_count(plan), sizeof *plan->grid);
    for (size_t i = 0; i < district->anchor_count; i++)
        if (district->anchors[i].is_enclosed)
            lay_tiles_round(plan, district->anchors[i].point);
    join_all(plan);
}

void floor_plan_release(struct floor_plan *plan)
{
    ARRAY_RELEASE(&plan->tiles);
    heap_free(plan->grid);
}

int floor_plan_tile_at(const struct floor_plan *plan, vec3 point)
{
    return tile_in(plan, slot_at(point));
}
