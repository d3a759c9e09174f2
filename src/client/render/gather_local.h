/* Chooses what a frame shows: by cell, by frustum, by size on the screen and by level of detail. */
#pragma once

#include "client/render/draw_list_local.h"
#include "client/render/scene_local.h"
#include "client/render/view_local.h"

/* False in a cell from which the sky cannot be seen. */
bool scene_sees_outdoors(const struct scene *scene, uint32_t cell);

/* Works out poses and particles too. `effects` may be NULL. */
void scene_gather(struct scene *scene, const struct view *view, const struct effects *effects,
                  double now, struct draw_list *list);
