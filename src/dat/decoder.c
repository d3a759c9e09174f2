#include "dat/decoder_local.h"

/* The whole map is 49 km across, and a float can still hold the cube of this. */
#define MAX_METRES 1e9f

enum {
    MAX_ITEMS = 1 << 16, /* as many as 16-bit keys can name */
    MAX_SHORT_ITEMS = 4096,
};

void decoder_refuse(struct decoder *decoder, const char *problem)
{
    if (!decoder->reader.failed)
        decoder->refusal = problem;
    decoder->reader.failed = true;
}

void decoder_mend(struct decoder *decoder, const char *problem)
{
    if (decoder->mends++ > 0)
        return;
    decoder->first_mend = problem;
    decoder->first_mend_offset = decoder->reader.offset;
}

void decoder_align(struct decoder *decoder)
{
    if (reader_remaining(&decoder->reader) > 0)
        reader_align(&decoder->reader);
}

uint32_t decoder_bound(struct decoder *decoder, uint32_t count, size_t least_size)
{
    if (count > MAX_ITEMS)
        decoder_refuse(decoder, "a list is over the limit of 65,536 items");
    if ((uint64_t)count * least_size > reader_remaining(&decoder->reader))
        decoder_refuse(decoder, "a list is longer than the rest of the record");
    return decoder->reader.failed ? 0 : count;
}

uint32_t decoder_bound_short(struct decoder *decoder, uint32_t count)
{
    if (count > MAX_SHORT_ITEMS)
        decoder_refuse(decoder, "a list is over the limit of 4,096 items");
    return decoder->reader.failed ? 0 : count;
}

/* 0xxxxxxx  |  10xxxxxx, low byte  |  11xxxxxx, next byte, u16 low half */
uint32_t decode_cu(struct decoder *decoder)
{
    uint32_t first = decode_u8(decoder);
    if (first < 0x80)
        return first;
    uint32_t high = (first & 0x3F) << 8 | decode_u8(decoder);
    return first < 0xC0 ? high : high << 16 | decode_u16(decoder);
}

/* u16 below 0x8000  |  u16 0x8000 + high 14 bits, u16 low half */
uint32_t decode_pid(struct decoder *decoder, uint32_t base)
{
    uint32_t first = decode_u16(decoder);
    return base + (first < 0x8000 ? first : (first & 0x3FFF) << 16 | decode_u16(decoder));
}

float decode_float(struct decoder *decoder)
{
    float value = reader_f32(&decoder->reader);
    if (isfinite(value))
        return value;
    decoder_mend(decoder, "a number is not finite");
    return 0;
}

double decode_double(struct decoder *decoder)
{
    double value = reader_f64(&decoder->reader);
    if (isfinite(value))
        return value;
    decoder_mend(decoder, "a number is not finite");
    return 0;
}

float decode_metres(struct decoder *decoder)
{
    float value = decode_float(decoder);
    if (fabsf(value) <= MAX_METRES)
        return value;
    decoder_mend(decoder, "a length is over the limit of 1e9 m");
    return 0;
}

vec3 decode_vec(struct decoder *decoder)
{
    vec3 v;
    v.x = decode_metres(decoder);
    v.y = decode_metres(decoder);
    v.z = decode_metres(decoder);
    return v;
}

float decode_loose_float(struct decoder *decoder)
{
    float value = reader_f32(&decoder->reader);
    return fabsf(value) <= MAX_METRES ? value : 0;
}

vec3 decode_loose_vec(struct decoder *decoder)
{
    vec3 v;
    v.x = decode_loose_float(decoder);
    v.y = decode_loose_float(decoder);
    v.z = decode_loose_float(decoder);
    return v;
}

/* A rotation that is of unit length but for rounding keeps its bits. */
struct frame decode_frame(struct decoder *decoder)
{
    vec3 origin = decode_vec(decoder);
    float w = decode_loose_float(decoder);
    vec3 axis = decode_loose_vec(decoder);
    quat rotation = {w, axis.x, axis.y, axis.z};
    bool unit = fabsf(w * w + vec3_length_squared(axis) - 1) < 1e-5f;
    return (struct frame){origin, unit ? rotation : quat_normalize(rotation)};
}

struct sphere decode_sphere(struct decoder *decoder)
{
    vec3 centre = decode_vec(decoder);
    return (struct sphere){centre, decode_metres(decoder)};
}

const char *decode_text(struct decoder *decoder, uint32_t length)
{
    const uint8_t *bytes = reader_bytes(&decoder->reader, length);
    if (!bytes)
        return "";
    return memcpy(ARENA_NEW(decoder->arena, char, (size_t)length + 1), bytes, length);
}

/* The greatest length means that the real one follows, as a u32. */
const char *decode_str16(struct decoder *decoder)
{
    uint32_t length = decode_u16(decoder);
    const char *text = decode_text(decoder, length == UINT16_MAX ? decode_u32(decoder) : length);
    decoder_align(decoder);
    return text;
}

struct dat_id_list decode_ids(struct decoder *decoder, uint32_t count)
{
    struct dat_id_list list = {.count = count};
    DECODE_ITEMS(decoder, list.ids, list.count, U32_BYTES, decode_u32);
    return list;
}
