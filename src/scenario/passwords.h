/* Keeps passwords out of the bots that are stored with every run. */
#pragma once

#include <jansson.h>

/* The text, with "..." for the arguments of each of ACE's commands that take a password. They run
 * to the first character that is among `ends`, or to the text's end. */
json_t *passwords_hide(const char *text, const char *ends);
