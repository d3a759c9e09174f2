#include "assets/collision.h"
#include "assets/landblock_local.h"

enum {
    MAX_PARTS = 1 << 18
};

const struct model *landblock_hold_model(struct preparation *preparation,
                                         struct landblock *landblock, uint32_t id)
{
    if (landblock->part_count >= MAX_PARTS) {
        struct dat_fault fault = {.problem = "its models are over the limit of 262,144 parts"};
        preparation_report(preparation, DAT_TERRAIN, dat_terrain_id(landblock->id), false, fault);
        return NULL;
    }
    const struct model *model = model_acquire(preparation->assets, id);
    landblock->part_count += model ? model->part_count : 0;
    return preparation_hold(preparation, model);
}

const struct fixture *fixtures_prepare(struct preparation *preparation, struct landblock *landblock,
                                       const struct dat_static *statics, uint32_t *count)
{
    struct fixture *fixtures = ARENA_NEW(preparation->arena, struct fixture, *count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        const struct model *model = landblock_hold_model(preparation, landblock, statics[i].model);
        if (model)
            fixtures[kept++] = (struct fixture){model, statics[i].frame, 1};
    }
    *count = kept;
    return fixtures;
}

uint32_t landblock_cell_under(const struct landblock *landblock, const struct frame *frame)
{
    struct position position = {(uint32_t)landblock->id << 16 | 1, *frame};
    bool on_map = position_move_outdoors(&position);
    return on_map && cell_landblock(position.cell) == landblock->id ? position.cell : 0;
}

static void prepare_buildings(struct preparation *preparation,
                              const struct dat_landblock_info *info, struct landblock *landblock)
{
    struct building *buildings =
        ARENA_NEW(preparation->arena, struct building, info->building_count);
    for (uint32_t i = 0; i < info->building_count; i++) {
        const struct dat_building *record = &info->buildings[i];
        const struct model *model = landblock_hold_model(preparation, landblock, record->model);
        if (model)
            buildings[landblock->building_count++] =
                (struct building){.model = model,
                                  .frame = record->frame,
                                  .land_cell = landblock_cell_under(landblock, &record->frame),
                                  .portal_count = record->portal_count,
                                  .portals = record->portals};
    }
    landblock->buildings = buildings;
}

/* ACE's rule. The map's north-west corner has flat islands that would otherwise fit it. */
static bool is_dungeon(uint16_t id, const struct dat_terrain *terrain,
                       const struct dat_landblock_info *info)
{
    if (landblock_x(id) < 0x08 && landblock_y(id) > 0xF7)
        return false;
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++)
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++)
            if (terrain->height_indices[x][y] != 0)
                return false;
    return info->cell_count > 0 && info->building_count == 0;
}

static void prepare_contents(struct preparation *preparation, const struct dat_landblock_info *info,
                             struct landblock *landblock)
{
    landblock->static_count = info->static_count;
    landblock->statics =
        fixtures_prepare(preparation, landblock, info->statics, &landblock->static_count);
    prepare_buildings(preparation, info, landblock);
    for (uint32_t i = 0; i < info->restriction_count; i++) {
        uint32_t index = (info->restrictions[i].cell & 0xFFFF) - 1;
        if (index < COUNT_OF(landblock->restrictions))
            landblock->restrictions[index] = info->restrictions[i].guid;
    }

    struct interior *interiors = ARENA_NEW(preparation->arena, struct interior, info->cell_count);
    uint32_t first_cell = (uint32_t)landblock->id << 16 | FIRST_INTERIOR_CELL;
    for (uint32_t i = 0; i < info->cell_count; i++)
        interior_prepare(preparation, landblock, first_cell + i, &interiors[i]);
    landblock->interior_count = info->cell_count;
    landblock->interiors = interiors;
}

static bool prepare_landblock(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_terrain *terrain = preparation_read(preparation, DAT_TERRAIN, id);
    if (!terrain)
        return false;
    struct landblock *landblock = asset;
    landblock->id = cell_landblock(id);
    terrain_init(&landblock->terrain, landblock->id, terrain,
                 assets_region(preparation->assets)->heights);

    const struct dat_landblock_info *info = NULL;
    if (terrain->has_info)
        info =
            preparation_keep(preparation, DAT_LANDBLOCK_INFO, dat_landblock_info_id(landblock->id));
    if (info) {
        landblock->is_dungeon = is_dungeon(landblock->id, terrain, info);
        prepare_contents(preparation, info, landblock);
    }
    if (!landblock->is_dungeon)
        scenery_prepare(preparation, landblock);
    landblock->collision = collision_block_prepare(preparation->arena, landblock);
    return true;
}

const struct landblock *landblock_acquire(struct assets *assets, uint16_t id)
{
    return asset_acquire(assets, ASSET_LANDBLOCK, dat_terrain_id(id), sizeof(struct landblock),
                         prepare_landblock);
}
