#include "base/whole_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool synced)
{
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                   (!synced || fsync(fileno(file)) == 0);
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

/* `old` is NULL for a new file. */
static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    const char *slash = strrchr(path, '/');
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%.*s.portalstorm.%ld", slash ? (int)(slash + 1 - path) : 0, path,
             (long)getpid());
    unlink(draft); /* of a killed process that had this id */
    FILE *file = fopen(draft, "wxe");
    if (!file)
        return false;
    if (old)
        fchmod(fileno(file), old->st_mode & ACCESSPERMS);
    if (write_and_close(file, bytes, size, old != NULL) && rename(draft, path) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool whole_file_write(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    if (lstat(path, &old) != 0)
        return errno == ENOENT && replace(path, NULL, bytes, size);
    if (stat(path, &old) == 0 && S_ISREG(old.st_mode)) {
        char real[PATH_MAX];
        return access(path, W_OK) == 0 && realpath(path, real) && replace(real, &old, bytes, size);
    }
    FILE *file = fopen(path, "we");
    return file && write_and_close(file, bytes, size, false);
}
