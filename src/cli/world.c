/* portalstorm world: writes the generated world or a derived one, for an ACE server to run on. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "worldgen/derived/derived.h"

static bool parse_variant(const char *name, enum world_variant *variant, struct error *error)
{
    *variant = name && strcmp(name, "academy") == 0 ? WORLD_ACADEMY : WORLD_STANDARD;
    return !name || *variant == WORLD_ACADEMY || strcmp(name, "standard") == 0 ||
           error_input(error, "--variant: there is no \"%s\"; choose standard or academy", name);
}

static void say_written(const char *what, const char *folder, const char *contents)
{
    char shown[sizeof(struct error)];
    text_copy(shown, sizeof shown, folder);
    text_make_printable(shown);
    printf("Wrote %s to %s: %s.\n", what, shown, contents);
}

static bool generate(const char *folder, const char *variant_name, struct error *error)
{
    enum world_variant variant;
    struct world *world =
        parse_variant(variant_name, &variant, error) ? world_create(variant, error) : NULL;
    if (!world)
        return false;
    struct writer sql = writer_growing(NULL);
    world_print_sql(world, &sql);
    bool saved =
        world_save(world, (struct world_image){"world.sql", sql.data, sql.size}, folder, error);
    char contents[64];
    snprintf(contents, sizeof contents, "%zu places, %zu placed objects", world->place_count,
             world->instance_count);
    if (saved)
        say_written("three DAT files and world.sql", folder, contents);
    writer_release(&sql);
    world_destroy(world);
    return saved;
}

/* With the files of `world`; or if that is NULL, only the gazetteer of those in `dat_dir`. */
static bool save_derived(const struct content *content, const struct world *world,
                         const char *dat_dir, const char *folder, struct error *error)
{
    struct dat_files files;
    if (!(world ? world_open(world, &files, error) : dat_files_open(&files, dat_dir, error)))
        return false;
    struct writer text = writer_growing(NULL);
    int landblocks = gazetteer_print(content, &files, &text, error);
    struct world_image gazetteer = {"gazetteer.json", text.data, text.size};
    bool saved = landblocks >= 0 && world_save(world, gazetteer, folder, error);
    char contents[64];
    snprintf(contents, sizeof contents, "%d landblocks with content", landblocks);
    if (saved)
        say_written(world ? "three DAT files and gazetteer.json" : gazetteer.name, folder,
                    contents);
    writer_release(&text);
    dat_files_close(&files);
    return saved;
}

static bool derive(const char *folder, const char *rows, const char *dat_dir, struct error *error)
{
    struct content *content = content_read(rows, error);
    struct world *world = content && !dat_dir ? world_derive(content, error) : NULL;
    bool saved =
        content && (world || dat_dir) && save_derived(content, world, dat_dir, folder, error);
    world_destroy(world);
    content_destroy(content);
    return saved;
}

static bool write_world(const struct arguments *arguments, struct error *error)
{
    const char *variant = arguments_text(arguments, "variant");
    const char *rows = arguments_text(arguments, "rows");
    const char *dat_dir = arguments_text(arguments, "dat-dir");
    if (arguments_text(arguments, "query")) {
        if (arguments->operand_count || variant || rows || dat_dir)
            return error_input(error, "--query only prints SQL; give it alone");
        fputs(content_query(), stdout);
        return true;
    }
    if (!arguments->operand_count)
        return error_input(error, "name the folder to write to: portalstorm world DIR");
    if (rows && variant)
        return error_input(error, "a derived world has no variants; leave out --variant or --rows");
    if (dat_dir && !rows)
        return error_input(error, "--dat-dir goes with --rows; see portalstorm world --help");
    return rows ? derive(arguments->operands[0], rows, dat_dir, error)
                : generate(arguments->operands[0], variant, error);
}

static int run(const struct arguments *arguments)
{
    struct error error;
    return write_world(arguments, &error) ? EXIT_PASSED : error_report(&error);
}

static const struct flag flags[] = {
    {"variant", "NAME",
     "standard (the default), or academy: a start with no way out, no ring, and one deadly monster",
     NULL},
    {"query", NULL, "Print the SQL that reads a world database into rows, and write nothing", NULL},
    {"rows", "FILE", "Derive the DAT files and gazetteer.json from those rows", NULL},
    {"dat-dir", "DIR", "With --rows: write only gazetteer.json, for these DAT files", NULL},
    {0},
};

const struct command command_world = {
    .name = "world",
    .operands = "[DIR]",
    .most_operands = 1,
    .summary = "Write the generated world, or derive one from a world database",
    .flags = flags,
    .run = run,
};
