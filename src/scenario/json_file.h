/* JSON as people write it: with comments, trailing commas, and spaces pasted from a web page. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* NULL on failure, with the path and the line in the message. A repeated key is a failure. */
json_t *json_file_load(const char *path, struct error *error);
