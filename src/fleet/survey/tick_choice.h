/*
 * Which landblocks are worth a long visit that times their tick. While a survey races through the
 * world, the server's ticks are full of loading, and its list of the busiest says little.
 */
#pragma once

#include "fleet/survey/landblock_list.h"

/* Makes the timing of at most so many entered landblocks due. In turn it takes the one with the
 * most creatures in sight, with the highest rough tick, and with the most objects. */
void tick_choice_make(struct landblock_list *list, size_t most);
