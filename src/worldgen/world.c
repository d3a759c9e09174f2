/* Builds the world: what all places share, then each place, the land, and last the three files. */
#include "worldgen/world.h"

#include <stdlib.h>

#include "worldgen/motions_local.h"
#include "worldgen/play_local.h"
#include "worldgen/rules_local.h"
#include "worldgen/site_local.h"
#include "worldgen/terrain_local.h"

enum {
    PLAYER_HEALTH = 100
};

static void build_shared_records(struct shared_records *shared_records, const char *start_name)
{
    struct theme *theme = &shared_records->theme;
    struct builder *builder = theme->builder;
    builder->icon = icon_make(builder, 0x9440F0);
    struct motion_set armed = motion_set_for_arms(NULL, 0, &builder->world->arena);
    builder->combat_table = combat_table_make(builder, &armed);
    builder->script_table = effect_table_make(theme, ENTERS_AT_ONCE);
    probe_make(theme, APPLE);
    shared_records->person = body_setup_make(theme, skeleton_of(BODY_PERSON));
    for (enum body_kind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        struct gesture_clips clips = gestures_make(theme, skeleton_of(kind));
        shared_records->motion_tables[kind] =
            motion_table_make(builder, &clips, kind == BODY_PERSON ? &armed : &bare_handed);
    }
    shared_records->house_environment = plan_environment_make(builder, &house_plan);

    struct world *world = builder->world;
    world->player = weenie_add(
        builder, &(struct weenie){.class_id = PLAYER_CLASS,
                                  .kind = WEENIE_PLAYER,
                                  .name = "Human",
                                  .setup = shared_records->person,
                                  .motion_table = shared_records->motion_tables[BODY_PERSON],
                                  .health = PLAYER_HEALTH});
    world->corpse = weenie_add(builder, &(struct weenie){.class_id = CORPSE_CLASS,
                                                         .kind = WEENIE_CORPSE,
                                                         .name = "Corpse",
                                                         .setup = PROBE_SETUP_ID});
    rules_write(builder, QUICK_LEVELS);
    magic_write(builder);
    chargen_write(theme, world->player, &(struct chargen){start_name, .heritage_count = 1});
}

static bool build_places(struct shared_records *shared_records, size_t count, struct error *error)
{
    struct builder *builder = shared_records->theme.builder;
    struct site *sites = heap_allocate(NULL, count, sizeof *sites);
    struct theme *themes[PLACE_COUNT];
    bool built = true;
    for (enum place_name name = 0; name < count; name++) {
        sites[name] =
            (struct site){.builder = builder,
                          .shared_records = shared_records,
                          .name = name,
                          .place = place_of(name),
                          .theme = {.builder = builder, .paints = place_of(name)->paints}};
        themes[name] = &sites[name].theme;
        built = built && site_build(&sites[name], error);
    }
    region_write(&shared_records->theme, themes, count);
    terrain_write(builder, count);
    heap_free(sites);
    return built;
}

static int compare_weenies(const void *a, const void *b)
{
    const struct weenie *const *left = a, *const *right = b;
    return COMPARE((*left)->class_id, (*right)->class_id);
}

static int compare_instances(const void *a, const void *b)
{
    const struct world_instance *left = a, *right = b;
    return COMPARE(left->guid, right->guid);
}

/* The variants have iterations of their own, so that a login with the wrong files is refused. */
static void finish(struct builder *builder)
{
    struct world *world = builder->world;
    builder_finish(builder, builder->variant + 1);

    struct world_place *places = ARENA_NEW(&world->arena, struct world_place, ACADEMY);
    for (enum place_name name = 0; name < ACADEMY; name++)
        places[name] = (struct world_place){place_of(name)->name, place_arrival(name)};
    world->places = places;
    world->place_count = ACADEMY;

    world->weenie_count = builder->weenies.count;
    qsort(builder->weenies.items, world->weenie_count, sizeof(const struct weenie *),
          compare_weenies);
    world->weenies = arena_copy(&world->arena, builder->weenies.items, world->weenie_count,
                                sizeof(const struct weenie *));
    world->instance_count = builder->instances.count;
    qsort(builder->instances.items, world->instance_count, sizeof(struct world_instance),
          compare_instances);
    world->instances = arena_copy(&world->arena, builder->instances.items, world->instance_count,
                                  sizeof(struct world_instance));
    ARRAY_RELEASE(&builder->weenies);
    ARRAY_RELEASE(&builder->instances);
}

struct world *world_create(enum world_variant variant, struct error *error)
{
    struct builder builder;
    builder_init(&builder, DAT_GENERATED_MARK);
    builder.variant = variant;
    struct world *world = builder.world;

    bool has_academy = variant == WORLD_ACADEMY;
    enum place_name start = has_academy ? ACADEMY : TOWN;
    struct shared_records shared_records = {
        .theme = {.builder = &builder, .paints = place_of(TOWN)->paints}};
    world->start = place_arrival(start);
    build_shared_records(&shared_records, place_of(start)->name);
    bool built = build_places(&shared_records, has_academy ? PLACE_COUNT : ACADEMY, error);
    goods_add(&shared_records.theme);
    finish(&builder);
    if (built && world_check(world, error))
        return world;
    error_add_context(error, "the generated world is faulty, which is a bug in portalstorm");
    world_destroy(world);
    return NULL;
}

void world_destroy(struct world *world)
{
    if (!world)
        return;
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++)
        heap_free((void *)world->images[file].bytes);
    arena_release(&world->arena);
    heap_free(world);
}

bool world_open(const struct world *world, struct dat_files *files, struct error *error)
{
    struct dat_image images[DAT_REQUIRED_FILES];
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++)
        images[file] = (struct dat_image){world->images[file].bytes, world->images[file].size};
    return dat_files_open_memory(files, images, error);
}
