/* Writes the world's files into a folder, and never over files that are somebody else's. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "worldgen/builder_local.h"

enum {
    MOST_FILES = DAT_REQUIRED_FILES + 1,
    MARK_WITHIN_BYTES = 64,
    DRAFT_NAME_SIZE = 96,
};

struct folder {
    const char *path;
    DIR *listing;
    int descriptor; /* the listing's */
};

static bool make_folders(const char *path)
{
    char partial[PATH_MAX];
    for (size_t end = 1; end <= strlen(path) && end < sizeof partial; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

static bool is_ours(const struct folder *folder, const char *name)
{
    char start[MARK_WITHIN_BYTES + 1] = {0};
    int file = openat(folder->descriptor, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool marked = read(file, start, MARK_WITHIN_BYTES) > 0 &&
                  (strstr(start, DAT_GENERATED_MARK) || strstr(start, DAT_DERIVED_MARK));
    close(file);
    return marked;
}

/* Readers take these names in any letter case, so ours would hide such a file or mix with it. */
static bool check_folder(const struct folder *folder, const struct world_image *files, size_t count,
                         struct error *error)
{
    for (const struct dirent *entry; (entry = readdir(folder->listing));)
        for (size_t i = 0; i < count; i++)
            if (strcasecmp(entry->d_name, files[i].name) == 0 && !is_ours(folder, entry->d_name))
                return error_input(error,
                                   "%s/%s is not from a generated world, so nothing was written; "
                                   "name an empty or a new folder",
                                   folder->path, entry->d_name);
    return true;
}

static bool write_draft(const struct folder *folder, const char *draft,
                        const struct world_image *image)
{
    int descriptor =
        openat(folder->descriptor, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return false;
    bool written = fwrite(image->bytes, 1, image->size, file) == image->size;
    return fclose(file) == 0 && written;
}

/* All are written in full before any takes its name, so a full disk leaves the old world whole. */
static bool write_files(const struct folder *folder, const struct world_image *files, size_t count,
                        struct error *error)
{
    char drafts[MOST_FILES][DRAFT_NAME_SIZE];
    int at = folder->descriptor;
    const char *failed = NULL;
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        snprintf(drafts[i], sizeof drafts[i], ".%s.%ld", files[i].name, (long)getpid());
        bytes += files[i].size;
        if (!failed && !write_draft(folder, drafts[i], &files[i]))
            failed = files[i].name;
    }
    for (size_t i = 0; i < count && !failed; i++)
        if (renameat(at, drafts[i], at, files[i].name) != 0)
            failed = files[i].name;
    if (!failed)
        return true;

    error_set(error, EXIT_BAD_INPUT,
              "cannot write %s/%s: %s; name a writable folder with %zu MB free", folder->path,
              failed, strerror(errno), bytes / 1000000 + 1);
    for (size_t i = 0; i < count; i++)
        unlinkat(at, drafts[i], 0);
    return false;
}

bool world_save(const struct world *world, struct world_image companion, const char *directory,
                struct error *error)
{
    DIR *listing = make_folders(directory) ? opendir(directory) : NULL;
    struct folder folder = {directory, listing, listing ? dirfd(listing) : -1};
    if (folder.descriptor < 0)
        return error_input(error,
                           "cannot use \"%s\" as a folder: %s; name one that you can write to",
                           directory, strerror(errno));

    struct world_image files[MOST_FILES];
    files[0] = companion;
    size_t count = world ? MOST_FILES : 1;
    for (size_t i = 1; i < count; i++)
        files[i] = world->images[i - 1];
    bool saved =
        check_folder(&folder, files, count, error) && write_files(&folder, files, count, error);
    closedir(listing);
    return saved;
}
