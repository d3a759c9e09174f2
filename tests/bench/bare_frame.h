/*
 * The baseline for a frame: a bare GL program that draws the same triangles in as many calls. They
 * are placed beforehand and lie in one static buffer, under one texture, with no light or fog, and
 * nothing is culled, posed or sorted.
 *
 * It learns them by listening to the renderer's draw calls, for which the linker wraps one
 * function.
 */
#pragma once

#include "base/error.h"

struct bare_frame;

/* Forgets what it has heard, and listens until bare_frame_stop_listening. */
void bare_frame_listen(void);
void bare_frame_stop_listening(void);

/* A context of its own, holding what was last heard. NULL if Mesa refuses. */
struct bare_frame *bare_frame_create(int width, int height, struct error *error);
void bare_frame_destroy(struct bare_frame *frame);

/* It has finished when it returns. */
void bare_frame_draw(struct bare_frame *frame);
