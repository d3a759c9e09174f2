#include "fleet/places.h"

#include "assets/landblock.h"

static bool ground_place(struct assets *assets, struct place *place, struct error *error)
{
    struct position *position = &place->position;
    vec3 *origin = &position->frame.origin;
    const struct landblock *landblock = landblock_acquire(assets, cell_landblock(position->cell));
    const char *problem = NULL;
    if (!landblock)
        problem = "the DAT files have no such landblock";
    else if (cell_is_interior(position->cell) && !landblock_interior(landblock, position->cell))
        problem = "the DAT files have no such interior cell";
    else if (!cell_is_interior(position->cell) && landblock->terrain.water == WATER_ENTIRELY)
        problem = "that landblock is open sea, where nobody can stand";
    else if (place->on_terrain)
        origin->z = terrain_height(&landblock->terrain, origin->x, origin->y) + ABOVE_GROUND_METRES;
    asset_release(landblock);
    return !problem || error_input(error, "the place \"%s\" is at %s, and %s", place->name,
                                   position_text(position).text, problem);
}

/* Only the operator's own machine learns where the name leads. */
static bool check_named(const struct plan *plan, const struct place *place, struct error *error)
{
    return plan->shard_count < 2 || !place->needs_position ||
           error_input(error,
                       "with shards, only a travel step can go to a place by name; for \"%s\", "
                       "paste the position that \"portalstorm check\" prints",
                       place->lookup_name);
}

bool places_settle(const struct plan *plan, struct scenario *scenario, struct error *error)
{
    struct ledger ledger = {0};
    struct assets *assets = assets_create(&plan->files, &ledger, 0, error);
    bool good = assets != NULL;
    for (size_t i = 0; good && i < scenario->places.count; i++) {
        struct place *place = scenario->places.items[i];
        if (place->kind == PLACE_START)
            place->position = plan->rules.login.start;
        good = (place_is_named(place) ? check_named(plan, place, error)
                                      : ground_place(assets, place, error)) ||
               error_within(error, "%s", scenario->path);
    }
    if (assets)
        assets_destroy(assets);
    return good;
}
