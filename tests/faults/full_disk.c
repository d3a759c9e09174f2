/* A preload that lets none of SQLite's files grow while there is a file named "full". */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/preload.h"

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    struct stat file;
    if (access("full", F_OK) != 0 || fstat(descriptor, &file) != 0 ||
        offset + (off64_t)size <= file.st_size)
        return REAL(pwrite64)(descriptor, bytes, size, offset);
    errno = ENOSPC;
    return -1;
}
