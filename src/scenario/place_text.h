/* Places as people paste them: from @loc, @teleloc, a row of SQL, or the map's coordinates. */
#pragma once

#include "base/error.h"
#include "bot/program.h"

/* Fills in all but the place's name. False if the text is incomplete, ambiguous or off the map. */
bool place_parse(const char *text, struct place *place, struct error *error);

/* Whether it looks like "26,5 -77,0", which place_parse takes for four numbers. */
bool place_has_decimal_commas(const char *text);
