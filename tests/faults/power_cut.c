/*
 * A preload that keeps, in the folder "synced", what a disk has promised to keep: each file as it
 * was when last synced. With FAULT_WRITE=N the program is killed in place of SQLite's Nth write.
 */
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/preload.h"

static const char *name_copy(const char *path, char copy[PATH_MAX])
{
    snprintf(copy, PATH_MAX, "synced/%s", basename(path));
    return copy;
}

/* It reads by the descriptor, since to open and close the file would drop SQLite's locks. */
int fdatasync(int descriptor)
{
    struct stat file;
    char link[PATH_MAX];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode) ||
        readlink(link, path, sizeof path - 1) < 0)
        return 0;
    int draft = creat("draft", 0644);
    if (draft < 0 || sendfile(draft, descriptor, &(off_t){0}, file.st_size) != file.st_size)
        abort();
    close(draft);
    return rename("draft", name_copy(path, link));
}

int fsync(int descriptor)
{
    return fdatasync(descriptor);
}

int unlink(const char *path)
{
    char copy[PATH_MAX];
    REAL(unlink)(name_copy(path, copy));
    return REAL(unlink)(path);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    static long writes;
    if (++writes == setting("FAULT_WRITE"))
        raise(SIGKILL);
    return REAL(pwrite64)(descriptor, bytes, size, offset);
}
