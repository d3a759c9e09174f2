#include "client/render/look_local.h"

static const struct appearance as_made = {0};

static bool changes_anything(const struct appearance *appearance)
{
    return appearance->base_palette || appearance->palette_count || appearance->texture_count ||
           appearance->part_count;
}

static uint64_t look_key(uint32_t model, const struct appearance *appearance)
{
    uint64_t key = key_with_dyes(model, appearance);
    for (size_t i = 0; i < appearance->texture_count; i++) {
        const struct texture_change *change = &appearance->textures[i];
        key = key_with(key_with(key, change->part), (uint64_t)change->from << 32 | change->to);
    }
    for (size_t i = 0; i < appearance->part_count; i++)
        key = key_with(key, (uint64_t)appearance->parts[i].part << 32 | appearance->parts[i].model);
    return key;
}

/* Here and below, the last change wins: clothes are listed from the skin outward. */
static uint32_t worn_gfxobj(const struct appearance *appearance, uint32_t part, uint32_t gfxobj)
{
    for (size_t i = 0; i < appearance->part_count; i++)
        if (appearance->parts[i].part == part)
            gfxobj = appearance->parts[i].model;
    return gfxobj;
}

static uint32_t worn_picture(const struct appearance *appearance, uint32_t part, uint32_t picture)
{
    uint32_t worn = picture;
    for (size_t i = 0; i < appearance->texture_count; i++)
        if (appearance->textures[i].part == part && appearance->textures[i].from == picture)
            worn = appearance->textures[i].to;
    return worn;
}

/* NULL where the mesh's own tile will do, or must. */
static struct tile *hold_worn_tile(struct look_cache *cache, const struct material *own,
                                   const struct appearance *appearance, uint32_t part)
{
    if (!own->picture)
        return NULL;
    struct material worn = *own;
    worn.picture = picture_acquire(cache->assets, worn_picture(appearance, part, own->picture->id));
    if (!worn.picture)
        return NULL;
    struct tile *tile = NULL;
    if (worn.picture->palette && (appearance->base_palette || appearance->palette_count))
        tile = atlas_hold(&cache->meshes->atlas, &worn, appearance);
    if (!tile && worn.picture != own->picture)
        tile = atlas_hold(&cache->meshes->atlas, &worn, NULL);
    asset_release(worn.picture);
    return tile;
}

static struct look_part hold_part(struct look_cache *cache, struct look *look,
                                  const struct appearance *appearance, uint32_t index)
{
    uint32_t gfxobj = worn_gfxobj(appearance, index, look->model->parts[index].shape->id);
    const struct mesh_levels *source = mesh_levels_acquire(cache->assets, gfxobj);
    struct look_part part = {.level_count = source ? source->count : 0};
    part.levels = ARENA_NEW(&look->arena, struct look_level, part.level_count);
    for (uint32_t i = 0; i < part.level_count; i++) {
        const struct detail_level *detail = &source->levels[i];
        struct look_level *level = &part.levels[i];
        *level = (struct look_level){.mesh = mesh_cache_hold(cache->meshes, detail->mesh),
                                     .reach = detail->reach,
                                     .facing = detail->facing};
        if (!level->mesh || !look->has_appearance)
            continue;
        level->tiles = arena_allocate(&look->arena, level->mesh->batch_count, sizeof(void *));
        for (uint32_t batch = 0; batch < level->mesh->batch_count; batch++)
            level->tiles[batch] =
                hold_worn_tile(cache, &detail->mesh->batches[batch].material, appearance, index);
    }
    asset_release(source);
    return part;
}

struct look *look_hold(struct look_cache *cache, uint32_t model_id,
                       const struct appearance *appearance)
{
    if (!appearance)
        appearance = &as_made;
    uint64_t key = look_key(model_id, appearance);
    struct look *look = id_map_find(&cache->looks, key);
    if (look) {
        look->holds++;
        return look;
    }
    bool has_appearance = changes_anything(appearance);
    if (has_appearance && cache->appearance_count >= LOOK_BUDGET_APPEARANCES)
        return look_hold(cache, model_id, NULL);
    const struct model *model = model_acquire(cache->assets, model_id);
    if (!model)
        return NULL;

    look = HEAP_NEW(cache->looks.heap, struct look);
    *look = (struct look){.key = key,
                          .holds = 1,
                          .has_appearance = has_appearance,
                          .model = model,
                          .arena = {.heap = cache->looks.heap}};
    look->parts = ARENA_NEW(&look->arena, struct look_part, model->part_count);
    for (uint32_t i = 0; i < model->part_count; i++)
        look->parts[i] = hold_part(cache, look, appearance, i);
    id_map_put(&cache->looks, key, look);
    cache->appearance_count += has_appearance;
    return look;
}

static void let_go_level(struct look_cache *cache, const struct look_level *level)
{
    for (uint32_t batch = 0; level->tiles && batch < level->mesh->batch_count; batch++)
        atlas_let_go(&cache->meshes->atlas, level->tiles[batch]);
    mesh_cache_let_go(cache->meshes, level->mesh);
}

void look_let_go(struct look_cache *cache, struct look *look)
{
    if (!look || --look->holds > 0)
        return;
    for (uint32_t i = 0; i < look->model->part_count; i++)
        for (uint32_t level = 0; level < look->parts[i].level_count; level++)
            let_go_level(cache, &look->parts[i].levels[level]);
    id_map_remove(&cache->looks, look->key);
    cache->appearance_count -= look->has_appearance;
    asset_release(look->model);
    arena_release(&look->arena);
    heap_free(look);
}
