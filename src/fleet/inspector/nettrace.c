/*
 * stream:  "Nettrace", text "!FastSerialization.1", objects, u8 1
 * object:  u8 5, u8 5, u8 1, i32 version, i32 least version, text name, u8 6, body, u8 6
 * text:    i32 length, bytes
 * Trace:   16 bytes of date, i64 ticks then, i64 ticks a second, i32 size of a pointer, 12 bytes
 * a block: i32 size, zeros to a multiple of 4 in the stream, and then
 *   StackBlock:                 i32 first id, i32 count; of each, i32 size and its addresses
 *   MetadataBlock, EventBlock:  u16 size of the header, u16 flags, the rest of that; events
 *   SPBlock:                    after which no earlier stack is named
 * event:   u8 flags, the fields that they name as changed (see read_header), payload
 *
 * This is version 4, from "EventPipeFormat.md" in Microsoft's PerfView.
 */
#include "fleet/inspector/nettrace.h"

#include "base/reader.h"

#define MAGIC "Nettrace\x14\0\0\0!FastSerialization.1"

/* The runtime samples each millisecond if it can. A longer gap than this was a pause. */
#define SAMPLE_SECONDS         0.001
#define LONGEST_SAMPLE_SECONDS 0.02

enum {
    TAG_END_OF_STREAM = 1,
    TRACE_BYTES = 48,
    LONGEST_NAME = 64,
    LARGEST_BLOCK_BYTES = 16 << 20,
    MOST_STACKS = 1 << 18,
    MOST_KINDS = 64,
    MOST_THREADS = 4096,
    ACTIVITY_BYTES = 16,
    IN_MANAGED_CODE = 2, /* a sample's payload; in other code, a thread may be asleep */
};

struct event {
    uint64_t metadata, thread, stack, ticks, size;
};

struct stack {
    size_t depth;
    uint64_t addresses[];
};

typedef void event_reader(struct nettrace *trace, const struct event *event, struct reader payload);

struct name {
    char text[LONGEST_NAME];
};

/* UTF-16, ended by a NUL. The names that matter are short, and ASCII. */
static struct name read_name(struct reader *reader)
{
    struct name name = {""};
    size_t length = 0;
    for (uint16_t unit; (unit = reader_u16(reader)) != 0;)
        if (length + 1 < sizeof name.text)
            name.text[length++] = (char)MIN(unit, 0x7F);
    return name;
}

/* Its name, so many other texts, and its value. */
static void read_counter(struct nettrace *trace, struct reader payload, int texts)
{
    struct name name = read_name(&payload);
    for (; texts > 0; texts--)
        read_name(&payload);
    double value = reader_f64(&payload);
    if (!payload.failed && isfinite(value) && value >= 0)
        trace->take_counter(trace->context, name.text, value);
}

static void read_level(struct nettrace *trace, const struct event *event, struct reader payload)
{
    (void)event;
    read_counter(trace, payload, 1);
}

static void read_rise(struct nettrace *trace, const struct event *event, struct reader payload)
{
    (void)event;
    read_counter(trace, payload, 2);
}

/* A sample stands for the time since that thread's last. */
static double seconds_since_last(struct nettrace *trace, uint64_t thread, double time)
{
    for (size_t i = 0; i < trace->threads.count; i++) {
        if (trace->threads.items[i].id == thread) {
            double gap = time - trace->threads.items[i].sampled;
            trace->threads.items[i].sampled = time;
            return CLAMP(gap, 0, LONGEST_SAMPLE_SECONDS);
        }
    }
    if (trace->threads.count == MOST_THREADS)
        trace->threads.count = 0;
    ARRAY_PUSH(NULL, &trace->threads, (struct nettrace_thread){thread, time});
    return SAMPLE_SECONDS;
}

static void read_sample(struct nettrace *trace, const struct event *event, struct reader payload)
{
    const struct stack *stack = id_map_find(&trace->stacks, event->stack);
    double time = (double)event->ticks / trace->ticks_a_second;
    double seconds = seconds_since_last(trace, event->thread, time);
    if (reader_u32(&payload) != IN_MANAGED_CODE || !stack)
        return;
    struct stack_sample sample = {time, seconds, (uint32_t)event->thread, .depth = stack->depth};
    memcpy(sample.addresses, stack->addresses, stack->depth * sizeof *stack->addresses);
    trace->take_sample(trace->context, &sample);
}

/* Both kinds of counter come in events of one name, so a field of their own tells them apart. */
static const struct event_kind {
    const char *provider, *field;
    event_reader *read;
} event_kinds[] = {
    {"Microsoft-DotNETCore-SampleProfiler", "", read_sample},
    {"System.Runtime", "Mean", read_level},
    {"System.Runtime", "Increment", read_rise},
};

static bool has_field(struct reader metadata, const char *field)
{
    uint8_t wide[2 * LONGEST_NAME] = {0};
    for (size_t i = 0; field[i]; i++)
        wide[2 * i] = (uint8_t)field[i];
    return memmem(metadata.data, metadata.size, wide, 2 * (strlen(field) + 1)) != NULL;
}

/* i32 id, its provider's name, and then its own name and its fields' among numbers. */
static void read_metadata(struct nettrace *trace, struct reader payload)
{
    uint32_t id = reader_u32(&payload);
    struct name provider = read_name(&payload);
    for (const struct event_kind *kind = event_kinds; kind < event_kinds + COUNT_OF(event_kinds);
         kind++)
        if (strcmp(provider.text, kind->provider) == 0 && has_field(payload, kind->field) &&
            trace->kinds.count < MOST_KINDS)
            id_map_put(&trace->kinds, id, (void *)kind);
}

/* What it leaves out is as in the event before. */
static void read_header(struct reader *block, struct event *event)
{
    uint8_t changed = reader_u8(block);
    if (changed & 0x01)
        event->metadata = reader_leb128(block, 64);
    for (int i = 0; changed & 0x02 && i < 3; i++)
        reader_leb128(block, 64); /* who wrote it, on which processor, and after how many others */
    if (changed & 0x04)
        event->thread = reader_leb128(block, 64);
    if (changed & 0x08)
        event->stack = reader_leb128(block, 64);
    event->ticks += reader_leb128(block, 64);
    reader_bytes(block, changed & 0x10 ? ACTIVITY_BYTES : 0);
    reader_bytes(block, changed & 0x20 ? ACTIVITY_BYTES : 0);
    if (changed & 0x80)
        event->size = reader_leb128(block, 64);
}

static void read_events(struct nettrace *trace, struct reader *block, bool are_metadata)
{
    size_t header_bytes = reader_u16(block);
    bool is_compressed = reader_u16(block) & 1;
    reader_bytes(block, header_bytes - block->offset);
    block->failed |= !is_compressed || !(trace->ticks_a_second > 0);
    struct event event = {0};
    while (reader_remaining(block) > 0) {
        read_header(block, &event);
        const uint8_t *payload = reader_bytes(block, event.size);
        const struct event_kind *kind = id_map_find(&trace->kinds, event.metadata);
        if (payload && are_metadata)
            read_metadata(trace, reader_of(payload, event.size));
        else if (payload && kind)
            kind->read(trace, &event, reader_of(payload, event.size));
    }
}

static void forget_stacks(struct nettrace *trace)
{
    id_map_release(&trace->stacks);
    arena_release(&trace->stack_arena);
}

static void read_stacks(struct nettrace *trace, struct reader *block)
{
    uint32_t id = reader_u32(block);
    for (uint32_t left = reader_u32(block); left > 0 && !block->failed; left--, id++) {
        size_t size = reader_bound(block, reader_u32(block), 1);
        struct reader frames = reader_of(reader_bytes(block, size), size);
        size_t depth = MIN(size / sizeof(uint64_t), MOST_STACK_DEPTH);
        struct stack *stack =
            arena_allocate(&trace->stack_arena, 1, sizeof *stack + depth * sizeof(uint64_t));
        for (; stack->depth < depth; stack->depth++)
            stack->addresses[stack->depth] = reader_u64(&frames);
        id_map_put(&trace->stacks, id, stack);
        block->failed |= id > MOST_STACKS;
    }
}

static void read_body(struct nettrace *trace, const char *name, struct reader body)
{
    if (strcmp(name, "Trace") == 0) {
        reader_bytes(&body, 24);
        trace->ticks_a_second = (double)reader_u64(&body);
        body.failed |= reader_u32(&body) != sizeof(uint64_t);
    } else if (strcmp(name, "StackBlock") == 0) {
        read_stacks(trace, &body);
    } else if (strcmp(name, "SPBlock") == 0) {
        forget_stacks(trace);
    } else if (strcmp(name, "MetadataBlock") == 0 || strcmp(name, "EventBlock") == 0) {
        read_events(trace, &body, *name == 'M');
    }
    trace->damaged = body.failed;
}

/* Returns its size, or 0 if it has not all come. */
static size_t read_object(struct nettrace *trace, struct reader reader)
{
    if (reader_u8(&reader) == TAG_END_OF_STREAM)
        return reader.offset;
    reader_bytes(&reader, 10);
    struct name name = {""};
    size_t length = reader_u32(&reader);
    trace->damaged = length >= sizeof name.text;
    for (size_t i = 0; i < length && !trace->damaged; i++)
        name.text[i] = (char)reader_u8(&reader);
    reader_u8(&reader);
    size_t size = TRACE_BYTES;
    if (strcmp(name.text, "Trace") != 0) {
        size = reader_u32(&reader);
        reader_bytes(&reader, -(trace->offset + reader.offset) & 3);
    }
    trace->damaged |= size > LARGEST_BLOCK_BYTES;
    const uint8_t *body = reader_bytes(&reader, size);
    reader_u8(&reader);
    if (reader.failed || trace->damaged)
        return 0;
    read_body(trace, name.text, reader_of(body, size));
    return reader.offset;
}

size_t nettrace_read(struct nettrace *trace, const uint8_t *bytes, size_t size)
{
    size_t taken = 0;
    if (trace->offset == 0 && size >= sizeof MAGIC - 1) {
        trace->offset = taken = sizeof MAGIC - 1;
        trace->damaged = memcmp(bytes, MAGIC, taken) != 0;
    }
    for (size_t length = 1; trace->offset > 0 && !trace->damaged && length > 0;) {
        length = read_object(trace, reader_of(bytes + taken, size - taken));
        trace->offset += length;
        taken += length;
    }
    return trace->damaged ? size : taken;
}

void nettrace_release(struct nettrace *trace)
{
    forget_stacks(trace);
    id_map_release(&trace->kinds);
    ARRAY_RELEASE(&trace->threads);
}
