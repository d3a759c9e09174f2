/* A transcript as text or as JSON. Neither a password nor a control code is ever printed. */
#pragma once

#include <stdio.h>

#include "protocol/transcript.h"

/* Listeners, whose context is the FILE to print to. Text has a line for each packet and each
 * message, and JSON one for each message. */
transcript_listener listing_print_text, listing_print_json;

/* One JSON object. */
void listing_print_summary(FILE *out, const struct transcript_totals *totals);
