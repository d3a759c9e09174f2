#include "metrics/histogram.h"

enum {
    STEP_BITS = 6,
    STEPS = 1 << STEP_BITS
};

#define LONGEST_SECONDS 1e9
#define MOST_SAMPLES    (UINT64_C(1) << 46) /* a hundred times it is exact in a double */

static size_t bucket_of(uint64_t us)
{
    if (us < STEPS)
        return us;
    int shift = 63 - __builtin_clzll(us) - STEP_BITS;
    return MIN((size_t)shift * STEPS + (us >> shift), HISTOGRAM_BUCKETS - 1);
}

static double bucket_middle_us(size_t bucket)
{
    size_t shift = bucket < STEPS ? 0 : bucket / STEPS - 1;
    uint64_t low = (bucket - shift * STEPS) << shift;
    return (double)low + (double)((UINT64_C(1) << shift) - 1) / 2;
}

static uint64_t microseconds_of(double seconds)
{
    return seconds > 0 ? (uint64_t)llround(MIN(seconds, LONGEST_SECONDS) * 1e6) : 0;
}

void histogram_record(struct histogram *histogram, double seconds)
{
    uint64_t us = microseconds_of(seconds);
    histogram->buckets[bucket_of(us)]++;
    histogram->count++;
    histogram->max_us = MAX(histogram->max_us, us);
}

void histogram_merge(struct histogram *into, const struct histogram *from)
{
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
        into->buckets[i] += from->buckets[i];
    into->count += from->count;
    into->max_us = MAX(into->max_us, from->max_us);
}

double histogram_percentile_ms(const struct histogram *histogram, double percent)
{
    if (histogram->count == 0)
        return NAN;
    double max_us = (double)histogram->max_us;
    double rank = MAX(1, ceil(percent * (double)histogram->count / 100));
    if (rank >= (double)histogram->count)
        return max_us / 1000;
    uint64_t seen = 0;
    for (size_t i = 0; i + 1 < HISTOGRAM_BUCKETS; i++) {
        seen += histogram->buckets[i];
        if ((double)seen >= rank)
            return MIN(bucket_middle_us(i), max_us) / 1000;
    }
    return max_us / 1000;
}

uint64_t histogram_count_up_to(const struct histogram *histogram, double seconds)
{
    uint64_t us = microseconds_of(seconds);
    size_t end = bucket_of(us) + (bucket_middle_us(bucket_of(us)) <= (double)us);
    uint64_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += histogram->buckets[i];
    return count;
}

double histogram_sum_seconds(const struct histogram *histogram)
{
    double us = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
        us += (double)histogram->buckets[i] * bucket_middle_us(i);
    return us / 1e6;
}

double histogram_longer_than(const struct histogram *histogram, double seconds, double share)
{
    uint64_t longer = 0;
    for (size_t i = bucket_of(microseconds_of(seconds)) + 1; i < HISTOGRAM_BUCKETS; i++)
        longer += histogram->buckets[i];
    if (longer == 0)
        return seconds;
    double percent = 100 - 100 * (1 - share) * (double)longer / (double)histogram->count;
    return fmax(histogram_percentile_ms(histogram, percent) / 1000, seconds);
}

static void write_leb128(struct writer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        writer_u8(out, (uint8_t)(value | 0x80));
    writer_u8(out, (uint8_t)value);
}

void histogram_encode(const struct histogram *histogram, struct writer *out)
{
    write_leb128(out, histogram->max_us);
    size_t next = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        if (histogram->buckets[i] == 0)
            continue;
        write_leb128(out, i - next);
        write_leb128(out, histogram->buckets[i]);
        next = i + 1;
    }
}

bool histogram_merge_encoded(struct histogram *into, const void *bytes, size_t size)
{
    enum {
        BITS = 56 /* so that no sum overflows */
    };
    struct reader in = reader_of(bytes, size);
    uint64_t max_us = reader_leb128(&in, BITS);
    into->max_us = MAX(into->max_us, max_us);
    uint64_t next = 0;
    while (reader_remaining(&in) > 0) {
        uint64_t bucket = next + reader_leb128(&in, BITS);
        uint64_t count = reader_leb128(&in, BITS);
        if (bucket >= HISTOGRAM_BUCKETS || count == 0 || into->count + count > MOST_SAMPLES)
            return false;
        into->buckets[bucket] += count;
        into->count += count;
        next = bucket + 1;
    }
    /* The longest sample lies in the last bucket in use, so bytes that were cut short show. */
    return !in.failed && (next == 0 ? max_us == 0 : bucket_of(max_us) == next - 1);
}
