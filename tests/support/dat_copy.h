/* Copies a DAT file record by record, so that a test can change some on the way. */
#pragma once

#include "dat/container.h"
#include "worldgen/container_local.h"

/* Changes a record in place. One that is left empty is left out. */
typedef void dat_editor(void *context, uint32_t id, struct writer *record);

/* Adds all but the iteration record, which container_finish writes. */
void dat_copy_records(struct container *copy, const struct dat_container *source, dat_editor *edit,
                      void *context);

/* A whole new file, at the same iteration as the standard world. The caller releases it. */
struct writer dat_copy(const struct dat_container *source, dat_editor *edit, void *context);
