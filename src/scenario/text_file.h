/* Text files as editors save them. */
#pragma once

#include "base/error.h"

/*
 * From UTF-8, UTF-16 or UTF-32 and any system's line ends, to UTF-8 with an LF to each line and
 * no byte-order mark. Free it with heap_free. NULL if the file cannot be read, is
 * larger than the limit or is no Unicode text; the error then lacks the path.
 */
char *text_file_load(const char *path, size_t largest_mib, struct error *error);
