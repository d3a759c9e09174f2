#include "dat/files.h"

#include <dirent.h>
#include <errno.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <strings.h>

#include "base/writer.h"

enum {
    WHOLLY_HASHED_BYTES = 32 << 20,
    HASH_SAMPLES = 256,
    HASH_SAMPLE_BYTES = 4096,
};

static const struct {
    const char *name;
    uint32_t data_set;
} file_table[DAT_FILE_COUNT] = {
    [DAT_PORTAL] = {"client_portal.dat", 1},
    [DAT_CELL] = {"client_cell_1.dat", 2},
    [DAT_LANGUAGE] = {"client_local_English.dat", 3},
    [DAT_HIGHRES] = {"client_highres.dat", 1},
};

const char *dat_file_name(enum dat_file file)
{
    return file_table[file].name;
}

/* The iteration record opens with its total. The runs that follow are of use only for patching. */
static bool read_iteration(const struct dat_container *container, uint32_t *total,
                           struct error *error)
{
    struct dat_entry entry;
    struct dat_fault fault;
    struct arena scratch = {0};
    struct reader record = {0};
    enum dat_search search = dat_container_find(container, DAT_ITERATION_ID, &entry, &fault);
    bool sound = search == DAT_FOUND
                     ? dat_container_read(container, &entry, &scratch, &record, &fault)
                     : search == DAT_ABSENT;
    *total = sound ? reader_u32(&record) : 0;
    arena_release(&scratch);
    if (sound && record.failed)
        sound = dat_fail(&fault, "it has no iteration", "record 0x%08X", DAT_ITERATION_ID);
    return sound || dat_container_damaged(container, &fault, error);
}

static bool identify(struct dat_files *files, enum dat_file file, struct error *error)
{
    const struct dat_container *container = &files->containers[file];
    if (container->data_set != file_table[file].data_set)
        return error_input(error,
                           "%s holds data set %u, not %u; it may be another DAT file renamed",
                           container->name, container->data_set, file_table[file].data_set);
    return read_iteration(container, &files->iterations[file], error);
}

/* Of several spellings the retail one wins, and otherwise the first in byte order. */
static bool find_name(DIR *directory, const char *wanted, char *name, size_t size)
{
    name[0] = '\0';
    rewinddir(directory);
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcasecmp(entry->d_name, wanted) != 0)
            continue;
        bool exact = strcmp(entry->d_name, wanted) == 0;
        if (exact || !name[0] || strcmp(entry->d_name, name) < 0)
            snprintf(name, size, "%s", entry->d_name);
        if (exact)
            break;
    }
    return name[0] != '\0';
}

static bool open_file(struct dat_files *files, enum dat_file file, DIR *listing,
                      const char *directory, struct error *error)
{
    char name[64];
    if (!find_name(listing, dat_file_name(file), name, sizeof name))
        return file == DAT_HIGHRES ||
               error_input(error, "%s has no %s; give the folder that holds the server's DAT files",
                           directory, dat_file_name(file));
    struct writer path = writer_growing(NULL);
    writer_print(&path, "%s/%s", directory, name);
    bool opened = dat_container_open(&files->containers[file], (const char *)path.data, error);
    writer_release(&path);
    return opened && identify(files, file, error);
}

bool dat_files_open(struct dat_files *files, const char *directory, struct error *error)
{
    *files = (struct dat_files){0};
    DIR *listing = opendir(directory);
    if (!listing)
        return error_input(error,
                           "cannot open %s: %s; give the folder that holds the server's DAT files",
                           directory, strerror(errno));
    bool opened = true;
    for (enum dat_file file = 0; opened && file < DAT_FILE_COUNT; file++)
        opened = open_file(files, file, listing, directory, error);
    closedir(listing);
    if (!opened)
        dat_files_close(files);
    return opened;
}

bool dat_files_open_memory(struct dat_files *files,
                           const struct dat_image images[DAT_REQUIRED_FILES], struct error *error)
{
    *files = (struct dat_files){0};
    for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++) {
        if (!dat_container_open_memory(&files->containers[file], dat_file_name(file),
                                       images[file].bytes, images[file].size, error) ||
            !identify(files, file, error)) {
            dat_files_close(files);
            return false;
        }
    }
    return true;
}

void dat_files_close(struct dat_files *files)
{
    for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++)
        dat_container_close(&files->containers[file]);
}

static void hash_container(EVP_MD_CTX *hash, const struct dat_container *container)
{
    if (container->size <= WHOLLY_HASHED_BYTES) {
        EVP_DigestUpdate(hash, container->bytes, container->size);
        return;
    }
    size_t stride = container->size / HASH_SAMPLES;
    for (size_t i = 0; i < HASH_SAMPLES; i++)
        EVP_DigestUpdate(hash, container->bytes + i * stride, HASH_SAMPLE_BYTES);
}

/* The highres file is left out: it changes nothing that a server sees. */
void dat_files_fingerprint(const struct dat_files *files, char text[DAT_FINGERPRINT_SIZE])
{
    unsigned char digest[EVP_MAX_MD_SIZE] = {0};
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    if (hash && EVP_DigestInit_ex(hash, EVP_sha256(), NULL)) {
        for (enum dat_file file = 0; file < DAT_REQUIRED_FILES; file++) {
            char iteration[16];
            int length = snprintf(iteration, sizeof iteration, "%u;", files->iterations[file]);
            EVP_DigestUpdate(hash, iteration, (size_t)length);
            hash_container(hash, &files->containers[file]);
        }
        EVP_DigestFinal_ex(hash, digest, NULL);
    }
    EVP_MD_CTX_free(hash);
    for (size_t i = 0; i < DAT_FINGERPRINT_SIZE / 2; i++)
        snprintf(text + 2 * i, 3, "%02x", digest[i]);
}
