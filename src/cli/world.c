/* portalstorm world: writes the generated world, for an ACE server to run on. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "worldgen/world.h"

static bool parse_variant(const char *name, enum world_variant *variant, struct error *error)
{
    *variant = name && strcmp(name, "academy") == 0 ? WORLD_ACADEMY : WORLD_STANDARD;
    return !name || *variant == WORLD_ACADEMY || strcmp(name, "standard") == 0 ||
           error_input(error, "--variant: there is no \"%s\"; choose standard or academy", name);
}

static int run(const struct arguments *arguments)
{
    struct error error;
    enum world_variant variant;
    if (!parse_variant(arguments_text(arguments, "variant"), &variant, &error))
        return error_report(&error);

    struct world *world = world_create(variant, &error);
    bool saved = world && world_save(world, arguments->operands[0], &error);
    if (saved) {
        char directory[sizeof error.message];
        text_copy(directory, sizeof directory, arguments->operands[0]);
        text_make_printable(directory);
        printf("Wrote three DAT files and world.sql to %s: %zu places, %zu placed objects.\n",
               directory, world->place_count, world->instance_count);
    }
    world_destroy(world);
    return saved ? EXIT_PASSED : error_report(&error);
}

const struct command command_world = {
    .name = "world",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write the generated world: the three DAT files and world.sql",
    .flags = (const struct flag[]){{"variant", "NAME",
                                    "standard (the default), or academy: a start with no way out, "
                                    "no ring, and one deadly monster",
                                    NULL},
                                   {0}},
    .run = run,
};
