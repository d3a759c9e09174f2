/* With hundreds of clients in turn, whatever one of them touches has left the cache. A loop that
 * asks for its next items early waits for them together, and not one by one. */
#pragma once

#include "base/common.h"

static inline void prefetch(const void *bytes, size_t size)
{
    enum {
        CACHE_LINE_BYTES = 64
    };
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)bytes + offset);
}
