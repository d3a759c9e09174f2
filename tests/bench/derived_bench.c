/* How well a derived world fits the database whose rows are in the file that WORLD_ROWS names. */
#include <stdio.h>
#include <stdlib.h>

#include "assets/landblock.h"
#include "dat/record.h"
#include "worldgen/derived/tiles_local.h"

#define WALKABLE_NORMAL_Z 0.664f

struct tally {
    size_t outdoors, within_a_metre, buried, cells, steep;
    size_t dungeons, joined, tiles;
};

static void tally_ground(struct tally *tally, const struct content *content, struct assets *assets,
                         const struct district *district)
{
    const struct landblock *landblock = landblock_acquire(assets, district->landblock);
    for (size_t i = 0; landblock && i < district->anchor_count; i++) {
        const struct anchor *anchor = &district->anchors[i];
        const struct object_class *class = content_class(content, anchor->class_id);
        if (!class || class->type == CLASS_HOOK || cell_is_interior(anchor->cell))
            continue;
        vec3 point = anchor->point;
        float above = point.z - terrain_height(&landblock->terrain, point.x, point.y);
        tally->outdoors++;
        tally->within_a_metre += fabsf(above) <= 1;
        tally->buried += above < -1;
    }
    for (int x = 0; landblock && x < LANDBLOCK_CELLS; x++) {
        for (int y = 0; y < LANDBLOCK_CELLS; y++) {
            const struct plane *planes = landblock->terrain.cells[x][y].planes;
            tally->cells++;
            tally->steep += MIN(planes[0].normal.z, planes[1].normal.z) < WALKABLE_NORMAL_Z;
        }
    }
    asset_release(landblock);
}

static void tally_tiles(struct tally *tally, const struct district *district)
{
    struct floor_plan plan;
    floor_plan_init(&plan, district);
    size_t groups = 0;
    for (size_t i = 0; i < plan.tiles.count; i++)
        groups += plan.tiles.items[i].group == (int)i;
    tally->dungeons += groups > 0;
    tally->joined += groups == 1;
    tally->tiles += plan.tiles.count;
    floor_plan_release(&plan);
}

static size_t count_triangles(const struct dat_files *files, const struct dat_setup *setup,
                              struct arena *arena)
{
    size_t triangles = 0;
    struct error error;
    for (uint32_t part = 0; part < setup->part_count; part++) {
        const struct dat_gfxobj *gfxobj = dat_load_gfxobj(files, setup->parts[part], arena, &error);
        for (uint32_t i = 0; gfxobj && i < gfxobj->geometry.polygon_count; i++)
            triangles += gfxobj->geometry.polygons[i].corner_count - 2U;
    }
    return triangles;
}

static void print_models(const struct content *content, const struct dat_files *files)
{
    static const char *const kinds[] = {"things", "creatures", "people and bipeds"};
    size_t setups[COUNT_OF(kinds)] = {0}, triangles[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < content->records.count; i++) {
        struct arena arena = {0};
        struct error error;
        const struct dat_setup *setup =
            dat_load_setup(files, content->records.items[i], &arena, &error);
        if (setup) {
            size_t kind = (size_t)(setup->part_count > 2) + (setup->part_count > 8);
            setups[kind]++;
            triangles[kind] += count_triangles(files, setup, &arena);
        }
        arena_release(&arena);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        printf("  %zu Setups of %s, of %zu triangles on average\n", setups[i], kinds[i],
               triangles[i] / MAX(setups[i], 1));
}

int main(void)
{
    const char *rows = getenv("WORLD_ROWS");
    if (!rows) {
        puts("derived world: skipped, since WORLD_ROWS names no file");
        return 0;
    }
    struct error error;
    struct dat_files files;
    struct ledger ledger = {0};
    struct content *content = content_read(rows, &error);
    struct world *world = content ? world_derive(content, &error) : NULL;
    struct assets *assets = world && world_open(world, &files, &error)
                                ? assets_create(&files, &ledger, 0, &error)
                                : NULL;
    if (!assets)
        return error_report(&error);

    struct tally tally = {0};
    for (size_t i = 0; i < content->districts.count; i++) {
        if (!content->districts.items[i].is_dungeon)
            tally_ground(&tally, content, assets, &content->districts.items[i]);
        tally_tiles(&tally, &content->districts.items[i]);
    }
    puts("derived world");
    printf("  %zu instances outdoors, house hooks aside: %zu within 1 m of the ground, %zu deeper "
           "below it\n",
           tally.outdoors, tally.within_a_metre, tally.buried);
    printf("  %zu land cells round them: %zu too steep to walk\n", tally.cells, tally.steep);
    printf("  %zu landblocks with %zu tiles: %zu are joined into one\n", tally.dungeons,
           tally.tiles, tally.joined);
    print_models(content, &files);

    assets_destroy(assets);
    dat_files_close(&files);
    world_destroy(world);
    content_destroy(content);
    return 0;
}
