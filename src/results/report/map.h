/* A survey's landblocks as a map. */
#pragma once

#include <stdio.h>

#include "results/store/record.h"

/* Inline SVG with north at the top, and buttons that choose the figure which colours it. The record
 * must have a landblock. */
void map_write_html(const struct record *record, FILE *out);
