#include "support/recording.h"

static void put_big_u16(struct writer *writer, size_t value)
{
    writer_u16(writer, __builtin_bswap16((uint16_t)value));
}

static void put_block(struct writer *file, uint32_t type, const void *body, size_t size)
{
    uint32_t whole = 12 + (uint32_t)(size + 3) / 4 * 4;
    writer_u32(file, type);
    writer_u32(file, whole);
    writer_bytes(file, body, size);
    writer_align(file);
    writer_u32(file, whole);
}

void recording_begin(struct recording *recording)
{
    recording->file = writer_growing(NULL);
    if (recording->pcapng) {
        put_block(&recording->file, 0x0A0D0D0A, (uint32_t[]){0x1A2B3C4D, 1, ~0U, ~0U}, 16);
        put_block(&recording->file, 1, (uint32_t[]){recording->link_type, 65535}, 8);
    } else {
        writer_bytes(&recording->file,
                     (uint32_t[]){0xA1B2C3D4, 0x40002, 0, 0, 65535, recording->link_type}, 24);
    }
}

void recording_add(struct recording *recording, size_t from, size_t to, const void *bytes,
                   size_t size)
{
    struct writer frame = writer_growing(NULL);
    uint32_t length = (uint32_t)(recording->link_bytes + (recording->ipv6 ? 48 : 28) + size);
    writer_zeros(&frame, recording->pcapng ? 12 : 8);
    writer_u32(&frame, length);
    writer_u32(&frame, length);
    if (recording->link_bytes) {
        writer_zeros(&frame, recording->link_bytes - 2);
        put_big_u16(&frame, 0x0800);
    }
    if (recording->ipv6)
        writer_bytes(&frame, (uint8_t[40]){0x60, [6] = 17, [23] = 1, [39] = 1}, 40);
    else
        writer_bytes(&frame, (uint8_t[20]){0x45, [9] = 17, [12] = 127, 0, 0, 1, 127, 0, 0, 1}, 20);
    put_big_u16(&frame, from);
    put_big_u16(&frame, to);
    put_big_u16(&frame, 8 + size);
    writer_u16(&frame, 0);
    writer_bytes(&frame, bytes, size);
    if (recording->pcapng)
        put_block(&recording->file, 6, frame.data, frame.size);
    else
        writer_bytes(&recording->file, frame.data, frame.size);
    writer_release(&frame);
}
