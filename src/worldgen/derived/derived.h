/*
 * A derived world: DAT files that are made to fit an ACE world database, so that a server and its
 * clients can play on that database without the game's own files. The same rows, in any order, give
 * the same bytes. docs/world.md says what is fitted and what is made up.
 */
#pragma once

#include "worldgen/world.h"

/* SQL for MariaDB, which prints the rows that content_read takes. */
const char *content_query(void);

/* NULL if the file is not all of those rows. The error names the line. */
struct content *content_read(const char *path, struct error *error);
void content_destroy(struct content *content); /* NULL is allowed */

/* A world that has only its images and its start. NULL if the content is past a limit. */
struct world *world_derive(const struct content *content, struct error *error);

/*
 * Lists the landblocks that have an instance, as JSON, each with a place to stand on the ground of
 * these files. Returns how many there are, or -1 if the files lack one.
 */
int gazetteer_print(const struct content *content, const struct dat_files *files,
                    struct writer *out, struct error *error);
