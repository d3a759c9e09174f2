/* Reads and prepares every record that a client could need, and sorts what goes wrong by cause. */
#pragma once

#include "base/array.h"
#include "dat/record.h"

enum {
    AUDIT_EXAMPLES = 3
};

/* The records of one file and kind that have one problem. */
struct audit_group {
    size_t count;
    struct dat_report examples[AUDIT_EXAMPLES]; /* the first that were met */
};

struct audit {
    struct audit_file {
        size_t records;           /* in its directory */
        size_t read;              /* of a kind that a client uses, and not empty */
        struct error interrupted; /* why not all of the directory was seen; code 0 if it was */
    } files[DAT_FILE_COUNT];
    size_t lost, used_in_part;
    ARRAY(struct audit_group) groups; /* the lost first, and then the largest */
};

/* Cannot fail. Nothing in the result tells where the files lie, or what their records hold. */
void audit_init(struct audit *audit, const struct dat_files *files);
void audit_release(struct audit *audit);
