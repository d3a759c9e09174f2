/* What the makers of a landblock's parts share. */
#pragma once

#include "assets/cache_local.h"
#include "assets/landblock.h"

/* The model, held and counted. NULL if it is missing, or if the landblock has its limit of parts.
 */
const struct model *landblock_hold_model(struct preparation *preparation,
                                         struct landblock *landblock, uint32_t id);

/* Those whose models exist; `count` becomes how many do. */
const struct fixture *fixtures_prepare(struct preparation *preparation, struct landblock *landblock,
                                       const struct dat_static *statics, uint32_t *count);

/* Needs the landblock's terrain and buildings. */
void scenery_prepare(struct preparation *preparation, struct landblock *landblock);

/* Leaves a cell that is damaged without collision. */
void interior_prepare(struct preparation *preparation, struct landblock *landblock, uint32_t id,
                      struct interior *interior);
