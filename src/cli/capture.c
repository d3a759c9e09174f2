#include "cli/capture.h"

#include <errno.h>
#include <pcap/pcap.h>

enum {
    ETHERNET_ADDRESS_BYTES = 12,
    ETHER_IPV4 = 0x0800,
    ETHER_IPV6 = 0x86DD,
    ETHER_VLAN = 0x8100,
    ETHER_OUTER_VLAN = 0x88A8,
    PROTOCOL_UDP = 17,
    IPV4_HEADER_BYTES = 20,
    IPV4_FRAGMENT_BITS = 0x3FFF,
    UDP_HEADER_BYTES = 8,
};

static uint16_t read_big_u16(struct reader *frame)
{
    return __builtin_bswap16(reader_u16(frame));
}

/* What comes before the IP header, or -1 for a link type that is not known here. */
static int link_header_bytes(int link_type)
{
    switch (link_type) {
    case DLT_RAW:
    case DLT_IPV4:
    case DLT_IPV6:
        return 0;
    case DLT_NULL:
    case DLT_LOOP:
        return 4;
    case DLT_EN10MB:
        return ETHERNET_ADDRESS_BYTES + 2;
    case DLT_LINUX_SLL:
        return 16;
    case DLT_LINUX_SLL2:
        return 20;
    default:
        return -1;
    }
}

static bool skip_link_header(struct reader *frame, int link_type)
{
    if (link_type != DLT_EN10MB)
        return reader_bytes(frame, (size_t)link_header_bytes(link_type)) != NULL;
    reader_bytes(frame, ETHERNET_ADDRESS_BYTES);
    uint16_t type = read_big_u16(frame);
    while (type == ETHER_VLAN || type == ETHER_OUTER_VLAN) {
        reader_u16(frame);
        type = read_big_u16(frame);
    }
    return type == ETHER_IPV4 || type == ETHER_IPV6;
}

static void read_address(struct reader *frame, size_t size, struct seen_address *endpoint)
{
    const uint8_t *bytes = reader_bytes(frame, size);
    endpoint->address[10] = endpoint->address[11] = 0xFF;
    if (bytes)
        memcpy(endpoint->address + sizeof endpoint->address - size, bytes, size);
}

/* IP's own length is not used: a network card that cuts packets up itself leaves it at 0. */
static bool read_ip_header(struct reader *frame, struct seen_datagram *datagram)
{
    uint8_t first = reader_u8(frame);
    reader_bytes(frame, 5);
    if (first >> 4 == 6) {
        bool udp = read_big_u16(frame) >> 8 == PROTOCOL_UDP;
        read_address(frame, 16, &datagram->source);
        read_address(frame, 16, &datagram->destination);
        return udp;
    }
    bool whole = (read_big_u16(frame) & IPV4_FRAGMENT_BITS) == 0;
    bool udp = (read_big_u16(frame) & 0xFF) == PROTOCOL_UDP;
    reader_u16(frame);
    read_address(frame, 4, &datagram->source);
    read_address(frame, 4, &datagram->destination);
    reader_bytes(frame, (size_t)(first & 0xF) * 4 - IPV4_HEADER_BYTES);
    return first >> 4 == 4 && whole && udp;
}

static bool read_datagram(struct reader frame, int link_type, struct seen_datagram *datagram)
{
    if (!skip_link_header(&frame, link_type) || !read_ip_header(&frame, datagram))
        return false;
    datagram->source.port = read_big_u16(&frame);
    datagram->destination.port = read_big_u16(&frame);
    size_t size = (size_t)read_big_u16(&frame) - UDP_HEADER_BYTES;
    reader_u16(&frame);
    datagram->size = MIN(size, reader_remaining(&frame));
    datagram->bytes = reader_bytes(&frame, datagram->size);
    return !frame.failed;
}

static bool read_frames(pcap_t *capture, const char *path, struct transcript *transcript,
                        struct error *error)
{
    int link_type = pcap_datalink(capture);
    if (link_header_bytes(link_type) < 0)
        return error_input(error,
                           "%s: its link type is %s; capture on an Ethernet or loopback interface, "
                           "or on \"any\"",
                           path, pcap_datalink_val_to_description_or_dlt(link_type));
    double start = 0;
    for (size_t number = 1;; number++) {
        struct pcap_pkthdr *header;
        const uint8_t *bytes;
        int status = pcap_next_ex(capture, &header, &bytes);
        if (status == PCAP_ERROR_BREAK)
            return true;
        if (status < 0)
            return error_input(error,
                               "%s: frame %zu: %s; the file is cut short or damaged, so capture or "
                               "copy it again",
                               path, number, pcap_geterr(capture));
        double time = (double)header->ts.tv_sec + (double)header->ts.tv_usec / 1e6;
        start = number == 1 ? time : start;
        struct seen_datagram datagram = {.time = time - start};
        if (read_datagram(reader_of(bytes, header->caplen), link_type, &datagram) &&
            !transcript_add(transcript, &datagram))
            return error_input(error,
                               "%s: frame %zu: what its open connections need has passed the "
                               "limit of %d MB; filter the capture down to fewer connections",
                               path, number, TRANSCRIPT_MOST_HELD_BYTES >> 20);
    }
}

bool capture_read_stream(FILE *file, const char *path, struct transcript *transcript,
                         struct error *error)
{
    char reason[PCAP_ERRBUF_SIZE];
    pcap_t *capture = pcap_fopen_offline(file, reason);
    if (!capture) {
        fclose(file);
        return error_input(error, "%s: %s; name a pcap or pcapng file, as tcpdump -w writes", path,
                           reason);
    }
    bool read = read_frames(capture, path, transcript, error);
    pcap_close(capture);
    return read;
}

bool capture_read(const char *path, struct transcript *transcript, struct error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return error_input(error, "%s: %s; name a pcap or pcapng file", path, strerror(errno));
    /* NOLINTNEXTLINE(clang-analyzer-unix.Stream): libpcap closes it */
    return capture_read_stream(file, path, transcript, error);
}
