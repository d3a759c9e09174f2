/*
 * Fits the terrain in three steps. The vertices round each anchor are moved until the ground passes
 * through it. The sea and the dungeons are laid at 0. Every other vertex is then filled in from a
 * pyramid of ever coarser means of those, with a little noise at each scale.
 */
#include "worldgen/derived/relief_local.h"

#include "assets/terrain.h"
#include "base/random.h"

/* What lies further than this above the ground may be on a roof or a shelf, and counts for less. */
#define SHELF_METRES   0.5f
#define ARRIVAL_WEIGHT 5.0f
#define INDOOR_WEIGHT  0.2f
#define HILL_METRES    2.5f /* of the noise between neighbouring vertices; it grows with the scale */

#define NEIGHBOUR_METRES    100.0f
#define LEVEL_WITHIN_METRES 3.0f
#define STEEP_SLOPE         0.6f

enum {
    FITTING_ROUNDS = 80,
    COAST_LANDBLOCKS = 2, /* between content and the sea */
    NOISY_SCALES = 4,
    VERTEX_COUNT = MAP_VERTICES * MAP_VERTICES,
};

/* An anchor, as a weighted mean of the three vertices of the triangle under it. */
struct sample {
    int vertices[3];
    float shares[3];
    float height, weight;
};

struct field {
    int side;
    float *heights, *weights; /* by x * side + y; a weight of 0 is an unknown height */
};

static struct field field_create(int side)
{
    size_t count = (size_t)side * (size_t)side;
    return (struct field){side, heap_allocate(NULL, count, sizeof(float)),
                          heap_allocate(NULL, count, sizeof(float))};
}

static void field_destroy(struct field field)
{
    heap_free(field.heights);
    heap_free(field.weights);
}

static bool sample_of(const struct anchor *anchor, struct sample *sample)
{
    struct position position = {(anchor->cell & 0xFFFF0000) | 1, {anchor->point, QUAT_IDENTITY}};
    if (anchor->is_enclosed || !position_move_outdoors(&position))
        return false;
    uint16_t landblock = cell_landblock(position.cell);
    vec3 point = position.frame.origin;
    int x = terrain_cell_index(point.x), y = terrain_cell_index(point.y);
    float east = point.x / LAND_CELL_METRES - (float)x,
          north = point.y / LAND_CELL_METRES - (float)y;
    int south_west = (landblock_x(landblock) * LANDBLOCK_CELLS + x) * MAP_VERTICES +
                     landblock_y(landblock) * LANDBLOCK_CELLS + y;
    int north_west = south_west + 1, south_east = south_west + MAP_VERTICES;
    int north_east = south_east + 1;

    if (terrain_cut_from_south_west(landblock, x, y))
        *sample = (struct sample){{south_west, north_east, east > north ? south_east : north_west},
                                  .shares = {1 - MAX(east, north), MIN(east, north)}};
    else if (east + north < 1)
        *sample = (struct sample){{south_east, north_west, south_west}, .shares = {east, north}};
    else
        *sample =
            (struct sample){{south_east, north_west, north_east}, .shares = {1 - north, 1 - east}};
    sample->shares[2] = 1 - sample->shares[0] - sample->shares[1];
    for (size_t i = 0; i < 3; i++)
        sample->shares[i] = MAX(sample->shares[i], 1e-3f);
    sample->height = point.z;
    sample->weight = anchor->role == ANCHOR_ARRIVAL   ? ARRIVAL_WEIGHT
                     : cell_is_interior(anchor->cell) ? INDOOR_WEIGHT
                                                      : 1;
    return true;
}

/* Moves each vertex by the mean of its samples' errors. The first round starts from nothing. */
static void fit_round(struct field *field, struct field *errors, const struct sample *samples,
                      size_t count, bool is_first)
{
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        float above = sample->height;
        for (size_t i = 0; i < 3; i++)
            above -= sample->shares[i] * field->heights[sample->vertices[i]];
        float shelves = is_first ? 0 : MAX(above, 0) / SHELF_METRES;
        float weight = sample->weight / (1 + shelves * shelves);
        for (size_t i = 0; i < 3; i++) {
            errors->heights[sample->vertices[i]] += weight * sample->shares[i] * above;
            errors->weights[sample->vertices[i]] += weight * sample->shares[i];
        }
    }
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        for (const int *vertex = sample->vertices; vertex < sample->vertices + 3; vertex++) {
            if (errors->weights[*vertex] > 0)
                field->heights[*vertex] += errors->heights[*vertex] / errors->weights[*vertex];
            errors->heights[*vertex] = errors->weights[*vertex] = 0;
            field->weights[*vertex] = 1;
        }
    }
}

/*
 * Some portals drop a player from the sky, and some things hang there. Such an anchor lies steeply
 * above more of its district's anchors than it is level with.
 */
static bool is_in_the_air(const struct anchor *anchor, const struct district *district)
{
    int balance = 0;
    for (size_t i = 0; i < district->anchor_count; i++) {
        const struct anchor *other = &district->anchors[i];
        vec3 offset = vec3_subtract(anchor->point, other->point);
        float distance = vec3_level_length(offset);
        if (other->is_enclosed || distance > NEIGHBOUR_METRES)
            continue;
        if (offset.z > LEVEL_WITHIN_METRES + STEEP_SLOPE * distance)
            balance++;
        else if (fabsf(offset.z) < LEVEL_WITHIN_METRES && other->is_instance)
            balance--;
    }
    return balance > 0;
}

static void fit_anchors(struct field *field, const struct content *content)
{
    struct sample *samples = heap_allocate(NULL, content->anchors.count, sizeof *samples);
    size_t count = 0;
    for (size_t i = 0; i < content->districts.count; i++) {
        const struct district *district = &content->districts.items[i];
        for (size_t k = 0; k < district->anchor_count; k++)
            count += sample_of(&district->anchors[k], &samples[count]) &&
                     !is_in_the_air(&district->anchors[k], district);
    }
    struct field errors = field_create(MAP_VERTICES);
    for (int round = 0; round < FITTING_ROUNDS; round++)
        fit_round(field, &errors, samples, count, round == 0);
    field_destroy(errors);
    heap_free(samples);
}

/* Of a landblock and those within `reach` of it, edges included. */
static void mark_landblocks(struct relief *relief, uint16_t landblock, int reach,
                            enum vertex_kind kind)
{
    int west = (landblock_x(landblock) - reach) * LANDBLOCK_CELLS;
    int south = (landblock_y(landblock) - reach) * LANDBLOCK_CELLS;
    int side = (2 * reach + 1) * LANDBLOCK_CELLS + 1;
    for (int x = MAX(west, 0); x < MIN(west + side, MAP_VERTICES); x++)
        for (int y = MAX(south, 0); y < MIN(south + side, MAP_VERTICES); y++)
            relief->kinds[x][y] = (uint8_t)kind;
}

static void mark_kinds(struct relief *relief, struct field *field, const struct content *content)
{
    memset(relief->kinds, VERTEX_SEA, sizeof relief->kinds);
    for (size_t i = 0; i < content->encounters.count; i++)
        mark_landblocks(relief, (uint16_t)content->encounters.items[i], COAST_LANDBLOCKS,
                        VERTEX_WILD);
    const struct district *districts = content->districts.items;
    for (size_t i = 0; i < content->districts.count; i++)
        if (!districts[i].is_dungeon)
            mark_landblocks(relief, districts[i].landblock, COAST_LANDBLOCKS, VERTEX_WILD);
    for (int i = 0; i < VERTEX_COUNT; i++)
        if (field->weights[i] > 0)
            relief->kinds[i / MAP_VERTICES][i % MAP_VERTICES] = VERTEX_FITTED;
    for (size_t i = 0; i < content->districts.count; i++)
        if (districts[i].is_dungeon)
            mark_landblocks(relief, districts[i].landblock, 0, VERTEX_BEDROCK);

    for (int i = 0; i < VERTEX_COUNT; i++) {
        if (relief->kinds[i / MAP_VERTICES][i % MAP_VERTICES] >= VERTEX_SEA) {
            field->heights[i] = 0;
            field->weights[i] = 1;
        }
    }
}

static struct field field_halve(const struct field *fine)
{
    struct field coarse = field_create((fine->side + 1) / 2);
    for (int x = 0; x < fine->side; x++) {
        for (int y = 0; y < fine->side; y++) {
            int from = x * fine->side + y, to = x / 2 * coarse.side + y / 2;
            coarse.heights[to] += fine->weights[from] * fine->heights[from];
            coarse.weights[to] += fine->weights[from];
        }
    }
    for (int i = 0; i < coarse.side * coarse.side; i++) {
        coarse.heights[i] /= coarse.weights[i] > 0 ? coarse.weights[i] : 1;
        coarse.weights[i] = coarse.weights[i] > 0;
    }
    return coarse;
}

/* Between the coarse vertex that holds (x, y) and the three others that are nearest. */
static float field_between(const struct field *coarse, int x, int y)
{
    int other_x = CLAMP(x / 2 + (x % 2 ? 1 : -1), 0, coarse->side - 1);
    int other_y = CLAMP(y / 2 + (y % 2 ? 1 : -1), 0, coarse->side - 1);
    const float *near = coarse->heights + (size_t)(x / 2) * (size_t)coarse->side;
    const float *far = coarse->heights + (size_t)other_x * (size_t)coarse->side;
    return (9 * near[y / 2] + 3 * near[other_y] + 3 * far[y / 2] + far[other_y]) / 16;
}

static void field_fill(struct field *field, int scale)
{
    if (field->side == 1)
        return;
    struct field coarse = field_halve(field);
    field_fill(&coarse, scale + 1);
    float noise = scale < NOISY_SCALES ? HILL_METRES * (float)(scale + 1) : 0;
    struct random random = random_stream(0, (uint64_t)scale);
    for (int x = 0; x < field->side; x++) {
        for (int y = 0; y < field->side; y++) {
            float bump = noise * (float)(random_unit(&random) - 0.5);
            if (field->weights[x * field->side + y] == 0)
                field->heights[x * field->side + y] = field_between(&coarse, x, y) + bump;
        }
    }
    field_destroy(coarse);
}

static uint8_t nearest_index(float metres)
{
    float even = terrain_index_height(LAST_EVEN_INDEX);
    float index = metres <= even ? metres / METRES_PER_HEIGHT_INDEX
                                 : LAST_EVEN_INDEX + (metres - even) / METRES_PER_MOUNTAIN_INDEX;
    return (uint8_t)CLAMP(index + 0.5f, 0, DAT_HEIGHT_COUNT - 1);
}

/* ACE would take a landblock that has cells, and only heights of 0, for a dungeon. */
static void keep_from_looking_like_a_dungeon(struct relief *relief, uint16_t landblock)
{
    struct dat_terrain terrain = relief_landblock(relief, landblock), flat = {0};
    if (memcmp(terrain.height_indices, flat.height_indices, sizeof flat.height_indices) == 0)
        relief->indices[landblock_x(landblock) * LANDBLOCK_CELLS + 1]
                       [landblock_y(landblock) * LANDBLOCK_CELLS + 1] = 1;
}

struct relief *relief_fit(const struct content *content)
{
    struct relief *relief = HEAP_NEW(NULL, struct relief);
    struct field field = field_create(MAP_VERTICES);
    fit_anchors(&field, content);
    mark_kinds(relief, &field, content);
    field_fill(&field, 0);
    for (int x = 0; x < MAP_VERTICES; x++)
        for (int y = 0; y < MAP_VERTICES; y++)
            relief->indices[x][y] = nearest_index(field.heights[x * MAP_VERTICES + y]);
    field_destroy(field);
    for (size_t i = 0; i < content->districts.count; i++)
        if (!content->districts.items[i].is_dungeon)
            keep_from_looking_like_a_dungeon(relief, content->districts.items[i].landblock);
    return relief;
}

struct dat_terrain relief_landblock(const struct relief *relief, uint16_t landblock)
{
    struct dat_terrain terrain = {0};
    int west = landblock_x(landblock) * LANDBLOCK_CELLS;
    int south = landblock_y(landblock) * LANDBLOCK_CELLS;
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++)
        memcpy(terrain.height_indices[x], &relief->indices[west + x][south], DAT_TERRAIN_SIDE);
    return terrain;
}
