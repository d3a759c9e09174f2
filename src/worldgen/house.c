/* The one design of house: its floor plan, and the shell that is seen and hit from outside. */
#include "worldgen/interiors_local.h"
#include "worldgen/pieces_local.h"

/* The floor is a little above the ground, which would otherwise show through it. */
static const struct room rooms[] = {
    {-1, -4, 1, -3.5f, 0.125f, 3, .exit = true},
    {-4.5f, -3.5f, 4.5f, 3.5f, 0.125f, .height = 3.75f},
};

const struct plan house_plan = {rooms, COUNT_OF(rooms), WOOD, PLASTER, BARK};

static const vec3 footprint[] = {{-5, -4, 0}, {5, -4, 0}, {5, 4, 0}, {-5, 4, 0}};
static const struct opening doorway = {4, 6, 0, 3.125f};
#define WALL_METRES 4

// clang-format off
static const struct piece trimmings[] = {
    GABLE(ROOF, 0, 0, 400, 1100, 940, 330),
    GABLE(PLASTER, 0, 0, 400, 1104, 800, 280),
    BOX(STONE, 300, 120, 500, 90, 90, 330),
    BOX(STONE, 0, -400, 0, 200, 4, 12),
    CARD(WINDOW, -300, -402, 165, 130, 130), CARD(WINDOW, 300, -402, 165, 130, 130),
    CARD(WINDOW, -502, 0, 165, 130, 130, .yaw = 90), CARD(WINDOW, 502, 0, 165, 130, 130, .yaw = 90),
    CARD(WINDOW, 0, 402, 165, 130, 130),
    {.shape = SHAPE_END},
};
// clang-format on

uint32_t house_shell_make(struct theme *theme)
{
    struct mesh mesh = {0};
    vec3 top[4], base[4];
    for (size_t i = 0; i < 4; i++) {
        vec3 left = footprint[i], right = footprint[(i + 1) % 4];
        const vec3 wall[] = {
            left, right, {right.x, right.y, WALL_METRES}, {left.x, left.y, WALL_METRES}};
        mesh_add_wall(&mesh, wall, i == 0 ? &doorway : NULL, PLASTER);
        top[i] = wall[3];
        base[3 - i] = left;
    }
    const struct face lids[] = {face_of(top, 4, NO_MATERIAL), face_of(base, 4, NO_MATERIAL)};
    for (size_t i = 0; i < COUNT_OF(lids); i++)
        mesh_add_barrier(&mesh, &lids[i]);
    mesh_add_pieces(&mesh, trimmings, GROUNDED);
    uint32_t shell = gfxobj_make(theme, &mesh, 0);
    mesh_release(&mesh);
    return shell;
}
