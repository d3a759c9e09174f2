/* Writes a file so that its name never holds a part of it. */
#pragma once

#include "base/common.h"

/*
 * Replaces the file, or the one that it links to, and keeps its permissions. A device or a pipe is
 * written to instead. False, with errno set, if that failed; any old file is then as it was.
 */
bool whole_file_write(const char *path, const void *bytes, size_t size);
