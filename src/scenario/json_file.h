/* JSON files as people save them: with a byte-order mark, in UTF-16, with comments or trailing
 * commas. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* Both return NULL on failure, with the line in the message. A repeated key is a failure. */
json_t *json_file_load(const char *path, struct error *error);
json_t *json_file_parse(const char *bytes, size_t size, struct error *error);
