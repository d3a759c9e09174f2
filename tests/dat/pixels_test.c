#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "dat/pixels.h"

static void assert_unpacks(uint32_t format, uint32_t width, const char *bytes, uint32_t size,
                           const uint32_t *expected)
{
    struct dat_texture texture = {width, 1, format, size, (const uint8_t *)bytes, 0};
    struct arena arena = {0};
    struct dat_pixels pixels;
    struct error error;
    assert_true(dat_unpack_pixels(&texture, &arena, &pixels, &error));
    for (uint32_t i = 0; i < width; i++)
        assert_int_equal(pixels.values[i], expected[i]);
    assert_int_equal(pixels.indexed, format == DAT_PIXELS_INDEX8 || format == DAT_PIXELS_INDEX16);
    texture.size--;
    assert_false(dat_unpack_pixels(&texture, &arena, &pixels, &error));
    arena_release(&arena);
}

#define ASSERT_ROW(format, bytes, ...)                                                             \
    assert_unpacks(format, COUNT_OF(((uint32_t[]){__VA_ARGS__})), bytes, sizeof(bytes) - 1,        \
                   (uint32_t[]){__VA_ARGS__})

TEST(plain_formats_keep_their_channels_apart)
{
    ASSERT_ROW(DAT_PIXELS_BGR, "\1\2\3\4\5\6", 0xFF030201, 0xFF060504);
    ASSERT_ROW(DAT_PIXELS_LAND_RGB, "\1\2\3", 0xFF010203);
    ASSERT_ROW(DAT_PIXELS_ARGB, "\1\2\3\4", 0x04030201);
    ASSERT_ROW(DAT_PIXELS_XRGB, "\1\2\3\4", 0xFF030201);
    ASSERT_ROW(DAT_PIXELS_RGB565, "\x00\xF8\xE0\x07\x1F\x00", 0xFFFF0000, 0xFF00FF00, 0xFF0000FF);
    ASSERT_ROW(DAT_PIXELS_ARGB4444, "\x34\x12", 0x11223344);
    ASSERT_ROW(DAT_PIXELS_ALPHA, "\x80", 0x80FFFFFF);
    ASSERT_ROW(DAT_PIXELS_LAND_ALPHA, "\x80", 0x80FFFFFF);
    ASSERT_ROW(DAT_PIXELS_INDEX8, "\xFE", 0xFE);
    ASSERT_ROW(DAT_PIXELS_INDEX16, "\xFF\x07", 0x7FF);
}

#define RED_TO_BLUE "\x00\xF8\x1F\x00\xE4\0\0\0"
#define BLUE_TO_RED "\x1F\x00\x00\xF8\xE4\0\0\0"

TEST(block_formats_blend_their_colours_and_alphas)
{
    ASSERT_ROW(DAT_PIXELS_DXT1, RED_TO_BLUE, 0xFFFF0000, 0xFF0000FF, 0xFFAA0055, 0xFF5500AA);
    ASSERT_ROW(DAT_PIXELS_DXT1, BLUE_TO_RED RED_TO_BLUE, 0xFF0000FF, 0xFFFF0000, 0xFF7F007F, 0,
               0xFFFF0000);
    ASSERT_ROW(DAT_PIXELS_DXT3, "\xF0\x21\0\0\0\0\0\0" BLUE_TO_RED, 0x000000FF, 0xFFFF0000,
               0x115500AA, 0x22AA0055);
    /* The choices are 0, 1, 2 and 7. */
    ASSERT_ROW(DAT_PIXELS_DXT5, "\x8C\x00\x88\x0E\0\0\0\0" RED_TO_BLUE, 0x8CFF0000, 0x000000FF,
               0x78AA0055, 0x145500AA);
    ASSERT_ROW(DAT_PIXELS_DXT5, "\x00\x64\x88\x0E\0\0\0\0" RED_TO_BLUE, 0x00FF0000, 0x640000FF,
               0x14AA0055, 0xFF5500AA);
}

static uint8_t *make_jpeg(unsigned long *size)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    uint8_t *file = NULL, pixels[] = {200, 100, 20, 200, 100, 20}, *row = pixels;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, size);
    jpeg.image_width = 2;
    jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return file;
}

TEST(a_jpeg_gives_its_own_size_and_a_damaged_one_an_error)
{
    unsigned long size;
    uint8_t *file = make_jpeg(&size);
    struct dat_texture texture = {.format = DAT_PIXELS_JPEG, .size = (uint32_t)size, .bytes = file};
    struct arena arena = {0};
    struct dat_pixels pixels;
    struct error error;
    assert_true(dat_unpack_pixels(&texture, &arena, &pixels, &error));
    assert_int_equal(pixels.width, 2);
    assert_near(pixels.values[1] >> 16 & 0xFF, 200, 4);
    assert_near(pixels.values[1] & 0xFF, 20, 4);

    texture.size = 30;
    assert_false(dat_unpack_pixels(&texture, &arena, &pixels, &error));
    assert_non_null(strstr(error.message, "JPEG"));
    arena_release(&arena);
    free(file);
}

TEST(unknown_formats_and_absurd_sizes_are_refused)
{
    static const uint8_t bytes[5000];
    const struct {
        struct dat_texture texture;
        const char *words;
    } cases[] = {
        {{1, 1, 77, sizeof bytes, bytes, 0}, "format, 77, is unknown"},
        {{0, 1, DAT_PIXELS_ALPHA, sizeof bytes, bytes, 0}, "from 1 to 4096"},
        {{4097, 1, DAT_PIXELS_ALPHA, sizeof bytes, bytes, 0}, "from 1 to 4096"},
        {{1U << 31, 1U << 31, DAT_PIXELS_ARGB, sizeof bytes, bytes, 0}, "too few"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = {0};
        struct dat_pixels pixels;
        struct error error;
        assert_false(dat_unpack_pixels(&cases[i].texture, &arena, &pixels, &error));
        assert_non_null(strstr(error.message, cases[i].words));
        assert_int_equal(arena.bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_formats_keep_their_channels_apart),
        cmocka_unit_test(block_formats_blend_their_colours_and_alphas),
        cmocka_unit_test(a_jpeg_gives_its_own_size_and_a_damaged_one_an_error),
        cmocka_unit_test(unknown_formats_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
