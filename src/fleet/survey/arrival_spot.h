/* Where a visitor is set down in a landblock. */
#pragma once

#include "assets/landblock.h"

/* Checks the spot against the DAT files, or chooses one from them if its cell is 0. `landblock` can
 * be NULL, for one that the files lack. Returns NULL, or why nobody can be sent there. */
const char *arrival_spot_settle(const struct landblock *landblock, struct position *spot);
