/* Reads a bot's file into a program, and those of the bots that it uses, each of them once. */

#include <stdlib.h>

#include "scenario/json_file.h"
#include "scenario/library.h"
#include "scenario/scenario_local.h"

enum {
    MOST_BOTS = 200,
    MOST_STEPS = 1000000, /* of one bot, with the bots that it uses written out */
};

bool bot_file_extend(struct parser *parser, struct extent added)
{
    struct loading *loading = parser->context;
    struct reading *reading = &loading->reading;
    if (!reading->bot)
        return true;
    size_t depth = loading->depth + added.depth;
    reading->extent.depth = MAX(reading->extent.depth, depth - reading->outer_depth);
    reading->extent.steps += added.steps;
    if (depth > PROGRAM_MAX_DEPTH)
        parser_fail(parser, "steps are nested beyond the limit of %d", PROGRAM_MAX_DEPTH);
    else if (reading->extent.steps > MOST_STEPS)
        parser_fail(parser,
                    "with the bots that it uses written out, it has more steps than the limit of "
                    "%d; use \"repeat\"",
                    MOST_STEPS);
    else
        return true;
    return false;
}

static json_t *read_steps(struct parser *parser, json_t *root, struct program *program)
{
    static const struct key keys[] = {
        {"name", key_remark, .offset = 0},
        {"description", key_remark, .offset = 0},
        {"setup", key_steps, .offset = offsetof(struct program, setup)},
        {"steps", key_steps, .offset = offsetof(struct program, steps)},
        {NULL},
    };
    if (!parser_take_version(parser, root))
        return NULL;
    json_t *normal = parser_read_object(parser, keys, root, program);
    if (!normal || program->steps.count > 0)
        return normal;
    json_decref(normal);
    return parser_fail(parser, "a bot needs \"steps\"");
}

static json_t *read_json(struct parser *parser, const char *path, struct program *program)
{
    json_t *root = json_file_load(path, parser->error);
    json_t *normal = root ? read_steps(parser, root, program) : NULL;
    if (root && !normal)
        error_add_context(parser->error, "%s", path);
    json_decref(root);
    return normal;
}

/* The normal form has one place for each name. */
static void keep_normal_form(struct parser *parser, const char *name, json_t *normal)
{
    struct loading *loading = parser->context;
    json_t *namesake = json_object_get(loading->normal_bots, name);
    if (namesake && !json_equal(namesake, normal))
        loading_warn(parser,
                     "two different bots are called \"%s\", and trend will see changes to only "
                     "one of them; rename your own",
                     name);
    json_object_set_new(loading->normal_bots, name, normal);
}

/* Fills in all of `bot` but its path. */
static bool read_file(struct parser *outer, const char *name, const char *path,
                      struct known_bot *bot)
{
    struct loading *loading = outer->context;
    struct program *program = ARENA_NEW(outer->arena, struct program, 1);
    program->name = arena_copy_text(outer->arena, name);
    const struct reading before = loading->reading;
    loading->reading = (struct reading){path, program->name, .outer_depth = loading->depth};
    struct parser parser = {outer->arena, outer->error, loading, ""};
    json_t *normal = library_is_script(path) ? bot_script_read(&parser, path, program)
                                             : read_json(&parser, path, program);
    bot->program = program;
    bot->extent = loading->reading.extent;
    loading->reading = before;
    if (normal)
        keep_normal_form(outer, name, normal);
    return normal != NULL;
}

/* NULL on failure. The result lasts until the next call. */
static const struct known_bot *know(struct parser *parser, const char *name, const char *path)
{
    struct loading *loading = parser->context;
    char real[PATH_MAX];
    if (!realpath(path, real))
        text_copy(real, sizeof real, path);
    for (size_t i = 0; i < loading->bots.count; i++) {
        const struct known_bot *known = &loading->bots.items[i];
        if (strcmp(known->path, real) != 0)
            continue;
        if (!known->program)
            parser_fail(parser, "\"%s\" uses itself, directly or through another bot", name);
        return known->program ? known : NULL;
    }
    if (loading->bots.count == MOST_BOTS) {
        parser_fail(parser, "more bots than the limit of %d", MOST_BOTS);
        return NULL;
    }
    size_t index = loading->bots.count;
    struct known_bot bot = {.path = arena_copy_text(parser->arena, real)};
    ARRAY_PUSH(NULL, &loading->bots, bot);
    if (!read_file(parser, name, path, &bot))
        return NULL;
    loading->bots.items[index] = bot;
    return &loading->bots.items[index];
}

const struct program *bot_file_load(struct parser *parser, const char *name)
{
    const struct loading *loading = parser->context;
    char path[PATH_MAX];
    struct error problem;
    if (!library_find_bot(name, loading->reading.file, path, &problem)) {
        parser_fail(parser, "%s", problem.message);
        return NULL;
    }
    const struct known_bot *bot = know(parser, name, path);
    return bot && bot_file_extend(parser, bot->extent) ? bot->program : NULL;
}
