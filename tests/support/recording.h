/* Writes a capture file, in memory. */
#pragma once

#include <pcap/dlt.h>

#include "base/writer.h"

enum {
    LINKTYPE_RAW = 101 /* what a file says for DLT_RAW */
};

struct recording {
    struct writer file;
    uint16_t link_type;
    size_t link_bytes;
    bool pcapng, ipv6;
};

/* Starts `file`, which needs writer_release, in the format that the other fields give. */
void recording_begin(struct recording *recording);

/* A UDP datagram between two ports of the loopback address. */
void recording_add(struct recording *recording, size_t from, size_t to, const void *bytes,
                   size_t size);
