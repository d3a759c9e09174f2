/* Flattens decoded polygons and BSP trees, working out once what every test would otherwise. */
#include "assets/collision_shape.h"
#include "dat/geometry.h"

/* One without an area gets no edges. */
static struct collision_polygon prepare_polygon(struct arena *arena,
                                                const struct dat_geometry *geometry,
                                                const struct dat_polygon *source)
{
    struct collision_polygon polygon = {0};
    vec3 corners[COLLISION_MAX_CORNERS];
    size_t count = source->corner_count;
    for (size_t i = 0; i < count; i++)
        corners[i] = geometry->vertices[source->corners[i]].position;
    if (!plane_fit(corners, count, &polygon.plane))
        return polygon;

    struct collision_edge *edges = ARENA_NEW(arena, struct collision_edge, count);
    for (size_t i = 0; i < count; i++) {
        struct collision_edge *edge = &edges[i];
        edge->start = corners[(i + count - 1) % count];
        edge->along = vec3_subtract(corners[i], edge->start);
        edge->inward = vec3_cross(polygon.plane.normal, edge->along);
        edge->length_squared = vec3_length_squared(edge->along);
        edge->inward_squared = vec3_length_squared(edge->inward);
    }
    polygon.edges = edges;
    polygon.edge_count = (uint32_t)count;
    return polygon;
}

static void fill_leaf(struct arena *arena, struct collision_node *leaf,
                      const struct dat_bsp_node *source, const struct collision_polygon *all)
{
    if (source->polygon_count == 0)
        return;
    struct collision_polygon *own =
        ARENA_NEW(arena, struct collision_polygon, source->polygon_count);
    for (size_t i = 0; i < source->polygon_count; i++) {
        if (all[source->polygons[i]].edge_count)
            own[leaf->polygon_count++] = all[source->polygons[i]];
    }
    leaf->polygons = own;
    leaf->solid = source->solid;
}

static const struct collision_node *unless_empty(const struct collision_node *nodes, int32_t index)
{
    if (index == DAT_BSP_NONE)
        return NULL;
    const struct collision_node *node = &nodes[index];
    return node->polygon_count || node->positive || node->negative ? node : NULL;
}

static struct collision_mesh prepare_mesh(struct arena *arena, const struct dat_geometry *geometry)
{
    struct collision_mesh mesh = {.bounds = BOX_EMPTY};
    const struct dat_bsp *tree = &geometry->physics_bsp;
    if (tree->node_count == 0)
        return mesh;

    struct collision_polygon *polygons =
        heap_allocate(NULL, geometry->physics_polygon_count, sizeof *polygons);
    for (size_t i = 0; i < geometry->physics_polygon_count; i++) {
        polygons[i] = prepare_polygon(arena, geometry, &geometry->physics_polygons[i]);
        for (size_t j = 0; j < polygons[i].edge_count; j++)
            box_include(&mesh.bounds, polygons[i].edges[j].start);
    }

    /* Backward, so that children are done before their parents. */
    struct collision_node *nodes = ARENA_NEW(arena, struct collision_node, tree->node_count);
    for (size_t i = tree->node_count; i-- > 0;) {
        const struct dat_bsp_node *source = &tree->nodes[i];
        nodes[i].bounds = source->bounds;
        if (source->leaf) {
            fill_leaf(arena, &nodes[i], source, polygons);
        } else {
            nodes[i].plane = source->plane;
            nodes[i].positive = unless_empty(nodes, source->positive);
            nodes[i].negative = unless_empty(nodes, source->negative);
        }
    }
    heap_free(polygons);
    mesh.root = unless_empty(nodes, 0);
    return mesh;
}

const struct collision_mesh *collision_mesh_prepare(struct arena *arena,
                                                    const struct dat_gfxobj *gfxobj)
{
    struct collision_mesh mesh = prepare_mesh(arena, &gfxobj->geometry);
    return arena_copy(arena, &mesh, 1, sizeof mesh);
}

const struct collision_room *collision_room_prepare(struct arena *arena,
                                                    const struct dat_cell_struct *cell)
{
    struct collision_room *room = ARENA_NEW(arena, struct collision_room, 1);
    room->walls = prepare_mesh(arena, &cell->geometry);

    /* A cell is convex: only the chain of positive children counts. */
    const struct dat_bsp *tree = &cell->cell_bsp;
    struct plane *planes = ARENA_NEW(arena, struct plane, tree->node_count);
    int32_t index = tree->node_count ? 0 : DAT_BSP_NONE;
    for (; index != DAT_BSP_NONE && !tree->nodes[index].leaf; index = tree->nodes[index].positive)
        planes[room->plane_count++] = tree->nodes[index].plane;
    room->planes = planes;
    return room;
}

struct placed_mesh collision_mesh_place(const struct collision_mesh *mesh,
                                        const struct frame *frame, float scale)
{
    quat turn = frame->rotation;
    return (struct placed_mesh){
        .mesh = mesh,
        .origin = frame->origin,
        .axes = {quat_rotate(turn, (vec3){1, 0, 0}), quat_rotate(turn, (vec3){0, 1, 0}),
                 quat_rotate(turn, (vec3){0, 0, 1})},
        .scale = scale,
        .inverse_scale = 1 / scale,
    };
}
