#include "support/test.h"

#include <string.h>

#include "dat/pixels.h"
#include "support/jpeg_maker.h"

static void assert_unpacks(uint32_t format, uint32_t width, const char *bytes, uint32_t size,
                           const uint32_t *expected)
{
    struct dat_texture texture = {width, 1, format, size, (const uint8_t *)bytes, 0};
    struct arena arena = {0};
    struct dat_pixels pixels;
    struct dat_fault fault;
    assert_true(dat_unpack_pixels(&texture, &arena, &pixels, &fault));
    for (uint32_t i = 0; i < width; i++)
        assert_int_equal(pixels.values[i], expected[i]);
    assert_int_equal(pixels.indexed, format == DAT_PIXELS_INDEX8 || format == DAT_PIXELS_INDEX16);
    texture.size--;
    assert_false(dat_unpack_pixels(&texture, &arena, &pixels, &fault));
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

static bool unpack_jpeg(enum jpeg_form form, uint32_t most_bytes, uint32_t *colour,
                        struct dat_fault *fault)
{
    struct writer file = writer_growing(NULL);
    jpeg_make(&file, form);
    struct dat_texture texture = {.format = DAT_PIXELS_JPEG,
                                  .size = MIN((uint32_t)file.size, most_bytes),
                                  .bytes = file.data};
    struct arena arena = {0};
    struct dat_pixels pixels;
    bool unpacked = dat_unpack_pixels(&texture, &arena, &pixels, fault);
    *colour = unpacked && pixels.width == 2 && pixels.height == 1 ? pixels.values[1] : 0;
    arena_release(&arena);
    writer_release(&file);
    return unpacked;
}

TEST(a_jpeg_gives_its_own_size_and_may_be_grey_or_progressive)
{
    for (enum jpeg_form form = JPEG_PLAIN; form <= JPEG_PROGRESSIVE; form++) {
        uint32_t colour;
        struct dat_fault fault;
        assert_true(unpack_jpeg(form, UINT32_MAX, &colour, &fault));
        assert_near(colour >> 16 & 0xFF, form == JPEG_GREY ? 121 : 200, 4);
        assert_near(colour & 0xFF, form == JPEG_GREY ? 121 : 20, 4);
    }
}

TEST(a_jpeg_that_is_cut_or_has_too_many_scans_is_refused)
{
    uint32_t colour;
    struct dat_fault fault;
    assert_false(unpack_jpeg(JPEG_PLAIN, 30, &colour, &fault));
    assert_string_equal(fault.problem, "its JPEG cannot be read");
    assert_false(unpack_jpeg(JPEG_SCAN_FOR_EACH_COEFFICIENT, UINT32_MAX, &colour, &fault));
    assert_non_null(strstr(fault.problem, "limit of 32 scans"));
}

TEST(unknown_formats_and_absurd_sizes_are_refused)
{
    static const uint8_t bytes[5000];
    const struct {
        struct dat_texture texture;
        const char *words;
    } cases[] = {
        {{1, 1, 77, sizeof bytes, bytes, 0}, "format is unknown"},
        {{0, 1, DAT_PIXELS_ALPHA, sizeof bytes, bytes, 0}, "limit of 4,096"},
        {{4097, 1, DAT_PIXELS_ALPHA, sizeof bytes, bytes, 0}, "limit of 4,096"},
        {{1U << 31, 1U << 31, DAT_PIXELS_ARGB, sizeof bytes, bytes, 0}, "too few"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = {0};
        struct dat_pixels pixels;
        struct dat_fault fault;
        assert_false(dat_unpack_pixels(&cases[i].texture, &arena, &pixels, &fault));
        assert_non_null(strstr(fault.problem, cases[i].words));
        assert_int_equal(arena.bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_formats_keep_their_channels_apart),
        cmocka_unit_test(block_formats_blend_their_colours_and_alphas),
        cmocka_unit_test(a_jpeg_gives_its_own_size_and_may_be_grey_or_progressive),
        cmocka_unit_test(a_jpeg_that_is_cut_or_has_too_many_scans_is_refused),
        cmocka_unit_test(unknown_formats_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
