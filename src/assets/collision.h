/*
 * Prepared collision: flat, immutable, and shared by every client. Each function allocates from the
 * arena and cannot fail. The result points into the prepared assets that it was given, which must
 * outlive it, but not into decoded records. The two other collision headers have the insides.
 */
#pragma once

#include "base/arena.h"
#include "base/geometry.h"

struct dat_cell_struct;
struct dat_gfxobj;
struct landblock;
struct model;

/* A GfxObj's physics BSP, which may be empty. */
const struct collision_mesh *collision_mesh_prepare(struct arena *arena,
                                                    const struct dat_gfxobj *gfxobj);

/* A CellStruct's walls, and the space that it encloses. */
const struct collision_room *collision_room_prepare(struct arena *arena,
                                                    const struct dat_cell_struct *cell);

/* What a model collides by. Call it last, when the rest of the model is complete. */
const struct collision_shape *collision_shape_prepare(struct arena *arena,
                                                      const struct model *model);

/* Terrain, the graph of cells, and the statics that reach each cell. Likewise, call it last. */
const struct collision_block *collision_block_prepare(struct arena *arena,
                                                      const struct landblock *landblock);

/* Whether a model, unscaled and put at `frame`, stays inside its landblock: scenery must. */
bool collision_shape_within_landblock(const struct collision_shape *shape,
                                      const struct frame *frame);
