#include "support/test.h"

#include "base/reader.h"
#include "base/writer.h"

TEST(values_are_little_endian_and_read_back)
{
    struct writer writer = writer_growing(NULL);
    writer_u16(&writer, 0x0201);
    writer_align(&writer);
    writer_u64(&writer, 0x1122334455667788);
    writer_f32(&writer, 1.5f);
    assert_memory_equal(writer.data, "\x01\x02\0\0\x88\x77", 6);

    struct reader reader = reader_of(writer.data, writer.size);
    assert_int_equal(reader_u16(&reader), 0x0201);
    reader_align(&reader);
    assert_int_equal(reader_u64(&reader), 0x1122334455667788);
    assert_near(reader_finite(&reader), 1.5, 0);
    assert_false(reader.failed);
    writer_release(&writer);
}

TEST(a_read_past_the_end_fails_for_good)
{
    struct reader reader = reader_of("abc", 3);
    assert_int_equal(reader_u32(&reader), 0);
    assert_int_equal(reader_u8(&reader), 0);
    assert_true(reader.failed);
}

TEST(a_count_that_cannot_fit_is_refused)
{
    struct reader reader = reader_of("12345678", 8);
    assert_int_equal(reader_bound(&reader, 2, 4), 2);
    assert_int_equal(reader_bound(&reader, 0x40000000, 4), 0);
    assert_true(reader.failed);
}

TEST(nan_is_no_finite_value)
{
    struct reader reader = reader_of("\0\0\xC0\x7F", 4);
    assert_near(reader_finite(&reader), 0, 0);
    assert_true(reader.failed);
}

TEST(a_fixed_buffer_never_overflows)
{
    uint8_t buffer[6] = {0};
    struct writer writer = writer_into(buffer, 5);
    writer_u32(&writer, 1);
    writer_u16(&writer, 0xFFFF);
    writer_u8(&writer, 0xFF);
    assert_true(writer.failed);
    assert_memory_equal(buffer, "\x01\0\0\0\0\0", 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_little_endian_and_read_back),
        cmocka_unit_test(a_read_past_the_end_fails_for_good),
        cmocka_unit_test(a_count_that_cannot_fit_is_refused),
        cmocka_unit_test(nan_is_no_finite_value),
        cmocka_unit_test(a_fixed_buffer_never_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
