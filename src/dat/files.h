/* The set of DAT files that makes up one world. */
#pragma once

#include "dat/container.h"

enum dat_file {
    DAT_PORTAL,
    DAT_CELL,
    DAT_LANGUAGE,
    DAT_HIGHRES, /* optional */
    DAT_FILE_COUNT,
    DAT_REQUIRED_FILES = DAT_HIGHRES,
};

#define DAT_ITERATION_ID 0xFFFF0001U

struct dat_files {
    struct dat_container containers[DAT_FILE_COUNT];
    uint32_t iterations[DAT_FILE_COUNT]; /* the totals to report at login; 0 for an absent file */
};

struct dat_image {
    const void *bytes;
    size_t size;
};

/* As the retail client spells it, such as "client_portal.dat". */
const char *dat_file_name(enum dat_file file);

/* Finds the files in any letter case. False, with nothing left open, if one is missing or bad. */
bool dat_files_open(struct dat_files *files, const char *directory, struct error *error);

/* The same for the three required files in memory, which must outlive the set. */
bool dat_files_open_memory(struct dat_files *files,
                           const struct dat_image images[DAT_REQUIRED_FILES], struct error *error);

void dat_files_close(struct dat_files *files);

enum {
    DAT_FINGERPRINT_SIZE = 17
};

/* Sixteen hex digits that tell worlds apart. A large file is sampled, not read whole. */
void dat_files_fingerprint(const struct dat_files *files, char text[DAT_FINGERPRINT_SIZE]);
