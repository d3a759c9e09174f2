#include "base/writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"

/* Room for `size` more bytes, or NULL. */
static uint8_t *extend(struct writer *writer, size_t size)
{
    if (writer->grows)
        writer->data =
            array_reserve(writer->heap, writer->data, &writer->capacity, writer->size + size, 1);
    if (writer->failed || size > writer->capacity - writer->size) {
        writer->failed = true;
        return NULL;
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

static void store(uint8_t *out, uint64_t value, size_t size)
{
    for (size_t i = 0; out && i < size; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

void writer_release(struct writer *writer)
{
    heap_free(writer->data);
    *writer = writer_growing(writer->heap);
}

void writer_bytes(struct writer *writer, const void *bytes, size_t size)
{
    uint8_t *out = extend(writer, size);
    if (out && size)
        memcpy(out, bytes, size);
}

void writer_zeros(struct writer *writer, size_t size)
{
    uint8_t *out = extend(writer, size);
    if (out)
        memset(out, 0, size);
}

void writer_align(struct writer *writer)
{
    writer_zeros(writer, -writer->size & 3);
}

void writer_u8(struct writer *writer, uint8_t value)
{
    store(extend(writer, 1), value, 1);
}

void writer_u16(struct writer *writer, uint16_t value)
{
    store(extend(writer, 2), value, 2);
}

void writer_u32(struct writer *writer, uint32_t value)
{
    store(extend(writer, 4), value, 4);
}

void writer_i32(struct writer *writer, int32_t value)
{
    writer_u32(writer, (uint32_t)value);
}

void writer_u64(struct writer *writer, uint64_t value)
{
    store(extend(writer, 8), value, 8);
}

void writer_f32(struct writer *writer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    writer_u32(writer, bits);
}

void writer_f64(struct writer *writer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    writer_u64(writer, bits);
}

void writer_u32s(struct writer *writer, const uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        writer_u32(writer, values[i]);
}

void writer_f32s(struct writer *writer, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        writer_f32(writer, values[i]);
}

void writer_padded_text(struct writer *writer, const char *text)
{
    writer_u16(writer, (uint16_t)strlen(text));
    writer_bytes(writer, text, strlen(text));
    writer_align(writer);
}

void writer_patch_u32(struct writer *writer, size_t offset, uint32_t value)
{
    if (offset + 4 <= writer->size)
        store(writer->data + offset, value, 4);
}

void writer_print(struct writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *out = (char *)extend(writer, size);
    if (!out)
        return;
    va_start(arguments, format);
    vsnprintf(out, size, format, arguments);
    va_end(arguments);
    writer->size--;
}
