/*
 * Reads JSON into structs by tables of keys. Every reader also returns its value in normal form
 * (durations as seconds, numbers out of their quotes), so that two spellings of one file have one
 * fingerprint. On failure it returns NULL, and the error names the key.
 */
#pragma once

#include <jansson.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"

enum {
    FORMAT_VERSION = 1, /* of scenarios and bots */
    MOST_ITEMS = 10000, /* in a list or a map */
};

struct parser {
    struct arena *arena; /* owns all that is read */
    struct error *error;
    void *context;
    char where[256]; /* such as "steps[2].target" */
};

struct key;
typedef json_t *key_reader(struct parser *parser, const struct key *key, json_t *value, void *out);

struct key {
    const char *name; /* NULL ends a table */
    key_reader *read;
    size_t offset;
    double least, most;
    const void *detail; /* key_choice: its words, then NULL. key_object: its table. */
};

key_reader key_boolean;  /* bool */
key_reader key_integer;  /* int */
key_reader key_number;   /* double; "5%" is 0.05 */
key_reader key_duration; /* double, in seconds */
key_reader key_text;     /* const char *, of at most `most` bytes */
key_reader key_choice;   /* an enum */
key_reader key_object;   /* a struct */
key_reader key_remark;   /* stores nothing, and is left out of the normal form */

key_reader key_text_list; /* struct text_list, from one string or a list of them */

/* False, with the nearest spelling in the error, if the table has no such key. */
bool parser_check_known(struct parser *parser, const struct key *keys, const char *name);

/* Reads in the table's order. An unknown key is a failure. */
json_t *parser_read_object(struct parser *parser, const struct key *keys, json_t *object,
                           void *out);

/* Reads an object whose keys are the user's own names. The reader finds each in key->name. */
json_t *parser_read_map(struct parser *parser, key_reader *read, json_t *object, void *out);

/* Reads a list of at least one item into the arena. NULL on failure, as ever. */
json_t *parser_read_list(struct parser *parser, const struct key *item, json_t *list,
                         size_t item_size, void **items, size_t *count);

/* Refuses a newer format before any of its keys can be called unknown, then removes the key. */
bool parser_take_version(struct parser *parser, json_t *root);

/* Where the word stands among the names, in any letter case; or `count`. */
size_t name_find(const char *word, const char *const *names, size_t count);

/* Both set the error and return NULL. The second gives the nearest of the names, or lists them. */
json_t *parser_fail(struct parser *parser, const char *format, ...) PRINTF_LIKE(2);
json_t *parser_fail_unknown(struct parser *parser, const char *kind, const char *word,
                            const char *const *names, size_t count);
