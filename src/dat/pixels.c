#include "dat/pixels.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include "base/reader.h"

enum {
    BLOCK_SIDE = 4,
    BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE,
    JPEG_MEMORY_BYTES = 128 << 20,
    MAX_JPEG_SCANS = 32, /* a progressive picture has about 10 */
};

#define OPAQUE 0xFF000000U
#define WHITE  0x00FFFFFFU

static bool allocate_pixels(struct dat_pixels *pixels, uint32_t width, uint32_t height,
                            struct arena *arena, struct dat_fault *fault)
{
    if (MIN(width, height) == 0 || MAX(width, height) > DAT_MAX_TEXTURE_SIDE)
        return dat_fail(fault, "a side is 0, or over the limit of 4,096 pixels", "%u by %u", width,
                        height);
    pixels->width = width;
    pixels->height = height;
    size_t count = (size_t)width * height;
    pixels->values = ARENA_NEW(arena, uint32_t, count);
    return true;
}

static uint32_t from_rgb(const uint8_t *bytes)
{
    return OPAQUE | (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

static uint32_t from_rgb565(uint32_t value)
{
    uint32_t red = value >> 11, green = value >> 5 & 0x3F, blue = value & 0x1F;
    return OPAQUE | (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 |
           (blue << 3 | blue >> 2);
}

static uint32_t from_argb4444(uint32_t value)
{
    return ((value & 0xF000) << 12 | (value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) *
           0x11;
}

/* 0 for a format that is not a run of whole pixels. */
static size_t pixel_bytes(uint32_t format)
{
    switch (format) {
    case DAT_PIXELS_ARGB:
    case DAT_PIXELS_XRGB:
        return 4;
    case DAT_PIXELS_BGR:
    case DAT_PIXELS_LAND_RGB:
        return 3;
    case DAT_PIXELS_RGB565:
    case DAT_PIXELS_ARGB4444:
    case DAT_PIXELS_INDEX16:
        return 2;
    case DAT_PIXELS_ALPHA:
    case DAT_PIXELS_LAND_ALPHA:
    case DAT_PIXELS_INDEX8:
        return 1;
    default:
        return 0;
    }
}

static uint32_t unpack_pixel(uint32_t format, const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    switch (format) {
    case DAT_PIXELS_BGR:
    case DAT_PIXELS_XRGB:
        return OPAQUE | value;
    case DAT_PIXELS_LAND_RGB:
        return from_rgb(bytes);
    case DAT_PIXELS_RGB565:
        return from_rgb565(value);
    case DAT_PIXELS_ARGB4444:
        return from_argb4444(value);
    case DAT_PIXELS_ALPHA:
    case DAT_PIXELS_LAND_ALPHA:
        return value << 24 | WHITE;
    default:
        return value;
    }
}

/* An opaque colour, `share` parts in `whole` of the way from one to the other. */
static uint32_t blend(uint32_t from, uint32_t to, uint32_t share, uint32_t whole)
{
    uint32_t mixed = OPAQUE;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 0xFF) * (whole - share) + (to >> shift & 0xFF) * share) / whole
                 << shift;
    return mixed;
}

/* RGB565 x 2 | 2 bits x 16. In DXT1 alone, colours in rising order make the last one clear. */
static void unpack_colour_block(struct reader *reader, uint32_t format,
                                uint32_t block[BLOCK_PIXELS])
{
    uint16_t first = reader_u16(reader), second = reader_u16(reader);
    uint32_t choices = reader_u32(reader);
    uint32_t colours[4] = {from_rgb565(first), from_rgb565(second)};
    if (format == DAT_PIXELS_DXT1 && first <= second) {
        colours[2] = blend(colours[0], colours[1], 1, 2);
    } else {
        colours[2] = blend(colours[0], colours[1], 1, 3);
        colours[3] = blend(colours[0], colours[1], 2, 3);
    }
    for (int i = 0; i < BLOCK_PIXELS; i++)
        block[i] = colours[choices >> 2 * i & 3];
}

/* DXT3: 4 bits x 16. DXT5: u8 x 2 | 3 bits x 16, choosing among steps between those two. */
static uint32_t block_alpha(uint32_t format, uint64_t bits, int pixel)
{
    if (format == DAT_PIXELS_DXT3)
        return (uint32_t)(bits >> 4 * pixel & 0xF) * 0x11;
    uint32_t first = bits & 0xFF, second = bits >> 8 & 0xFF;
    uint32_t choice = bits >> (16 + 3 * pixel) & 7;
    uint32_t steps = first > second ? 7 : 5;
    if (choice < 2)
        return choice == 0 ? first : second;
    if (choice > steps)
        return choice == 6 ? 0 : 0xFF;
    return (first * (steps + 1 - choice) + second * (choice - 1)) / steps;
}

static void unpack_blocks(struct reader *reader, uint32_t format, struct dat_pixels *pixels)
{
    for (uint32_t top = 0; top < pixels->height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < pixels->width; left += BLOCK_SIDE) {
            uint64_t alpha = format == DAT_PIXELS_DXT1 ? 0 : reader_u64(reader);
            uint32_t block[BLOCK_PIXELS];
            unpack_colour_block(reader, format, block);
            for (int i = 0; i < BLOCK_PIXELS; i++) {
                uint32_t x = left + i % BLOCK_SIDE, y = top + i / BLOCK_SIDE;
                if (format != DAT_PIXELS_DXT1)
                    block[i] = block_alpha(format, alpha, i) << 24 | (block[i] & WHITE);
                if (x < pixels->width && y < pixels->height)
                    pixels->values[(size_t)y * pixels->width + x] = block[i];
            }
        }
    }
}

struct jpeg_failure {
    struct jpeg_error_mgr manager;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    struct dat_fault *fault;
};

static void jpeg_fail(j_common_ptr jpeg)
{
    struct jpeg_failure *failure = (struct jpeg_failure *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    dat_fault_set(failure->fault, "its JPEG cannot be read", "%s", message);
    longjmp(failure->escape, 1);
}

/* The library would print its warnings. A picture that it can mend is good enough. */
static void jpeg_keep_quiet(j_common_ptr jpeg __attribute__((unused)))
{
}

/* A scan takes a few bytes to ask for, and a pass over the whole picture to carry out. */
static void jpeg_count_scans(j_common_ptr jpeg)
{
    struct jpeg_failure *failure = (struct jpeg_failure *)jpeg->err;
    if (((j_decompress_ptr)jpeg)->input_scan_number <= MAX_JPEG_SCANS)
        return;
    *failure->fault = (struct dat_fault){.problem = "its JPEG is over the limit of 32 scans"};
    longjmp(failure->escape, 1);
}

static bool read_jpeg(struct jpeg_decompress_struct *jpeg, const struct dat_texture *texture,
                      struct arena *arena, struct dat_pixels *pixels, struct dat_fault *fault)
{
    jpeg_create_decompress(jpeg);
    jpeg->progress = &((struct jpeg_failure *)jpeg->err)->progress;
    jpeg->mem->max_memory_to_use = JPEG_MEMORY_BYTES;
    jpeg_mem_src(jpeg, texture->bytes, texture->size);
    jpeg_read_header(jpeg, TRUE);
    if (!allocate_pixels(pixels, jpeg->image_width, jpeg->image_height, arena, fault))
        return false;
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    uint8_t *row = arena_allocate(arena, pixels->width, 3);
    for (size_t y = 0; y < pixels->height; y++) {
        jpeg_read_scanlines(jpeg, &row, 1);
        for (size_t x = 0; x < pixels->width; x++)
            pixels->values[y * pixels->width + x] = from_rgb(row + 3 * x);
    }
    return true;
}

static bool try_jpeg(struct jpeg_decompress_struct *jpeg, const struct dat_texture *texture,
                     struct arena *arena, struct dat_pixels *pixels)
{
    struct jpeg_failure *failure = (struct jpeg_failure *)jpeg->err;
    if (setjmp(failure->escape))
        return false;
    return read_jpeg(jpeg, texture, arena, pixels, failure->fault);
}

static bool unpack_jpeg(const struct dat_texture *texture, struct arena *arena,
                        struct dat_pixels *pixels, struct dat_fault *fault)
{
    struct jpeg_failure failure = {.fault = fault};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&failure.manager)};
    failure.progress.progress_monitor = jpeg_count_scans;
    failure.manager.error_exit = jpeg_fail;
    failure.manager.output_message = jpeg_keep_quiet;
    bool unpacked = try_jpeg(&jpeg, texture, arena, pixels);
    jpeg_destroy_decompress(&jpeg);
    return unpacked;
}

/* False for an unknown format. */
static bool packed_size(const struct dat_texture *texture, double *bytes)
{
    double blocks =
        ceil((double)texture->width / BLOCK_SIDE) * ceil((double)texture->height / BLOCK_SIDE);
    if (texture->format == DAT_PIXELS_DXT1)
        *bytes = blocks * 8;
    else if (texture->format == DAT_PIXELS_DXT3 || texture->format == DAT_PIXELS_DXT5)
        *bytes = blocks * 16;
    else if (pixel_bytes(texture->format))
        *bytes = (double)texture->width * texture->height * (double)pixel_bytes(texture->format);
    else
        return false;
    return true;
}

bool dat_unpack_pixels(const struct dat_texture *texture, struct arena *arena,
                       struct dat_pixels *pixels, struct dat_fault *fault)
{
    uint32_t format = texture->format;
    pixels->indexed = format == DAT_PIXELS_INDEX8 || format == DAT_PIXELS_INDEX16;
    if (format == DAT_PIXELS_JPEG)
        return unpack_jpeg(texture, arena, pixels, fault);

    double needed;
    if (!packed_size(texture, &needed))
        return dat_fail(fault, "its pixel format is unknown", "format %u", format);
    if (texture->size < needed)
        return dat_fail(fault, "it has too few bytes for its pixels", "%u for %u by %u",
                        texture->size, texture->width, texture->height);
    if (!allocate_pixels(pixels, texture->width, texture->height, arena, fault))
        return false;

    size_t size = pixel_bytes(format);
    if (size == 0) {
        struct reader reader = reader_of(texture->bytes, texture->size);
        unpack_blocks(&reader, format, pixels);
        return true;
    }
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++)
        pixels->values[i] = unpack_pixel(format, texture->bytes + i * size, size);
    return true;
}
