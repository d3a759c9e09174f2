/*
 * Reads a script without running it. What a run must know beforehand is taken from its words: the
 * modules that it requires, the actions that it calls, and the places, operations and routes that
 * it names in quotes. Whatever it computes is checked when it is used.
 */

#include <stdio.h>

#include "bot/script/sandbox.h"
#include "scenario/bot_keys_local.h"
#include "scenario/lua_tokens.h"
#include "scenario/passwords.h"
#include "scenario/text_file.h"

enum {
    LARGEST_SCRIPT_MIB = 1
};

struct script {
    struct parser *parser;
    struct tokens tokens;
    char me[64]; /* what `steps` calls its parameter */
    ARRAY(struct required_module) modules;
};

static struct loading *loading_of(const struct script *script)
{
    return script->parser->context;
}

static const char *text_at(struct script *script, size_t index)
{
    const struct token *token = tokens_at(&script->tokens, index);
    return memcpy(ARENA_NEW(script->parser->arena, char, token->length + 1), token->text,
                  token->length);
}

/* The index of the string that is the whole first argument of the call at `index`, or 0. */
static size_t quoted_argument(const struct script *script, size_t index)
{
    const struct tokens *tokens = &script->tokens;
    if (tokens_match(tokens, index, "( STRING )") || tokens_match(tokens, index, "( STRING ,"))
        return index + 1;
    return tokens_match(tokens, index, "STRING") ? index : 0;
}

static bool read_require(struct script *script, size_t argument)
{
    const char *name = text_at(script, argument);
    char *path = arena_copy_text(script->parser->arena, name);
    for (char *dot = path; (dot = strchr(dot, '.'));)
        *dot = '/';
    if (!*name || *path == '/' || strstr(path, "//") || strchr(name, '/')) {
        parser_fail(
            script->parser,
            "require takes a module's name, such as \"combat\" or \"lib.combat\", and no path");
        return false;
    }
    struct required_module module = {name, bot_file_load(script->parser, path)};
    if (module.program)
        ARRAY_PUSH(NULL, &script->modules, module);
    return module.program != NULL;
}

static bool read_value(struct script *script, const struct key *key, size_t index)
{
    struct step_values values;
    json_t *value = json_string(text_at(script, index));
    json_t *normal = key->read(script->parser, key, value, &values);
    json_decref(value);
    json_decref(normal);
    return normal != NULL;
}

/* With no action, only one that every step takes. NULL if there is none. */
static const struct key *find_key(const struct action *action, const char *name)
{
    for (const struct step_key *key = step_keys; key->key.name; key++)
        if (strcmp(key->key.name, name) == 0 &&
            (action ? step_key_is_taken(key, action) : !key->id))
            return &key->key;
    return NULL;
}

/* `key = "text"` within the brackets that open at `index`, up to any further call of a method. */
static bool read_quoted_keys(struct script *script, const struct action *action, size_t index)
{
    static const struct key near = {"near", key_place, .offset = 0};
    const struct tokens *tokens = &script->tokens;
    int depth = 0;
    do {
        depth += tokens_match(tokens, index, "(") + tokens_match(tokens, index, "{") -
                 tokens_match(tokens, index, ")") - tokens_match(tokens, index, "}");
        if (!tokens_match(tokens, index, "NAME = STRING ,") &&
            !tokens_match(tokens, index, "NAME = STRING }"))
            continue;
        const char *name = text_at(script, index);
        const struct key *key = strcmp(name, near.name) == 0 ? &near : find_key(action, name);
        if (key && !read_value(script, key, index + 2))
            return false;
    } while (depth > 0 && ++index < tokens->count && !tokens_match(tokens, index, ":"));
    return true;
}

static bool is_me(const struct script *script, size_t index)
{
    const struct tokens *tokens = &script->tokens;
    return (tokens_match(tokens, index, "me") || tokens_match(tokens, index, script->me)) &&
           !tokens_match(tokens, index - 1, ".");
}

/* What follows a colon or a dot. Helpers may have `me` under any name. */
static bool read_member(struct script *script, size_t index)
{
    const struct actions *actions = &loading_of(script)->scenario->actions;
    const struct text_list *members = &actions->members;
    const struct token *token = tokens_at(&script->tokens, index);
    char name[BOT_LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)token->length, token->text);
    size_t known = name_find(name, members->items, members->count);
    bool of_me = is_me(script, index - 2);
    if (known == members->count || strcmp(members->items[known], name) != 0) {
        if (of_me)
            parser_fail_unknown(script->parser, "action or field", name, members->items,
                                members->count);
        return !of_me;
    }
    bool is_method = tokens_match(&script->tokens, index - 1, ":");
    if (of_me || is_method)
        loading_note_action(loading_of(script), name);
    size_t argument = is_method ? quoted_argument(script, index + 1) : 0;
    if (strcmp(name, "timed") == 0 || strcmp(name, "check") == 0) {
        bool could_be_ours = argument && (of_me || !bot_check_operation(text_at(script, argument)));
        return !could_be_ours || read_value(script, find_key(NULL, "time_as"), argument);
    }
    const struct action *action =
        actions_find(actions, strcmp(name, "distance_to") == 0 ? "go" : name);
    if (!of_me || !is_method || !action)
        return true;
    const struct step_key *main = step_key_main(action);
    return (!argument || !main || read_value(script, &main->key, argument)) &&
           read_quoted_keys(script, action, index + 1);
}

static bool read_word(struct script *script, size_t index)
{
    const struct tokens *tokens = &script->tokens;
    if (tokens_match(tokens, index, "function NAME : steps ( me") ||
        tokens_match(tokens, index, "function NAME : setup ( me")) {
        parser_fail(script->parser, "define it with a dot, as in \"function bot.steps(me)\"");
        return false;
    }
    if (tokens_match(tokens, index - 1, ": NAME") || tokens_match(tokens, index - 1, ". NAME"))
        return read_member(script, index);
    size_t argument =
        tokens_match(tokens, index, "require") ? quoted_argument(script, index + 1) : 0;
    return !argument || read_require(script, argument);
}

static void find_name_of_me(struct script *script)
{
    const struct tokens *tokens = &script->tokens;
    text_copy(script->me, sizeof script->me, "me");
    for (size_t i = 0; i < tokens->count; i++) {
        size_t parameter = tokens_match(tokens, i, "function NAME . steps ( NAME )") ? i + 5
                           : tokens_match(tokens, i, "steps = function ( NAME )")    ? i + 4
                                                                                     : 0;
        if (parameter && !tokens_match(tokens, parameter, "self"))
            text_copy(script->me, sizeof script->me, text_at(script, parameter));
    }
}

static bool read_words(struct parser *parser, struct program *program)
{
    struct script script = {parser, .tokens = tokens_read(program->source)};
    bool good = true;
    find_name_of_me(&script);
    for (size_t i = 0; good && i < script.tokens.count; i++) {
        enum token_kind kind = script.tokens.items[i].kind;
        if (kind != TOKEN_NAME && kind != TOKEN_STRING)
            continue;
        snprintf(parser->where, sizeof parser->where, "%s:%d", program->file,
                 script.tokens.items[i].line);
        good = kind == TOKEN_NAME ? read_word(&script, i)
                                  : route_file_consider(parser, text_at(&script, i));
    }
    program->module_count = script.modules.count;
    program->modules = arena_copy(parser->arena, script.modules.items, script.modules.count,
                                  sizeof(struct required_module));
    ARRAY_RELEASE(&script.modules);
    ARRAY_RELEASE(&script.tokens);
    return good;
}

json_t *bot_script_read(struct parser *parser, const char *path, struct program *program)
{
    char *text = text_file_load(path, LARGEST_SCRIPT_MIB, parser->error);
    if (!text) {
        error_add_context(parser->error, "%s", path);
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    program->file = arena_copy_text(parser->arena, slash ? slash + 1 : path);
    program->source = arena_copy_text(parser->arena, text);
    heap_free(text);
    ((struct loading *)parser->context)->scenario->has_scripts = true;
    if (sandbox_check_syntax(program->file, program->source, parser->error) &&
        read_words(parser, program))
        return json_pack("{so}", "lua", passwords_hide(program->source, "\"'\n"));

    /* The message begins with the file's name, which this makes a path. */
    struct error within = *parser->error;
    error_set(parser->error, within.code, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path,
              within.message);
    return NULL;
}
