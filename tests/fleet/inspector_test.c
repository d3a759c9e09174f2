/* The readers of what the server and its tools write, on input that is made up here. */
#include "support/scratch_store.h"

#include <linux/perf_event.h>
#include <stdio.h>
#include <unistd.h>

#include "base/random.h"
#include "fleet/inspector/heap_census.h"
#include "fleet/inspector/heap_dump.h"
#include "fleet/inspector/nettrace.h"
#include "fleet/inspector/perf_stream.h"
#include "fleet/inspector/sample_queue.h"
#include "fleet/supervisor/error_tally.h"
#include "fleet/supervisor/spikes.h"
#include "support/made_up_run.h"

/* What a reader gave, as text. */
struct heard {
    char text[4096];
};

#define HEAR(context, ...)                                                                         \
    text_append(((struct heard *)(context))->text, sizeof(struct heard), __VA_ARGS__)

TEST(a_method_has_one_name_in_every_build_and_in_a_trace)
{
    static const char *const cases[][3] = {
        {"instance void [ACE.Server] ACE.A.Player::Move(float64)[OptimizedTier1]",
         "ACE.A.Player.Move(Double by) in /src/Player.cs:line 7", "ACE.A.Player.Move"},
        {"instance void [ACE.Server] ACE.A.Player+<>c__DisplayClass12_0::<Move>b__0()[QuickJitted]",
         "ACE.A.Player.<>c__DisplayClass99_1.<Move>b__3()", "ACE.A.Player.Move"},
        {"instance bool [ACE.Server] ACE.A.Player+<Move>d__5::MoveNext()[Optimized]",
         "ACE.A.Player.<Move>g__Step|8_1(Int32 n)", "ACE.A.Player.Move"},
        {"instance class [X]A.B`1<!0> [ACE.Server] ACE.A.Pool`1+Slot[ACE.A.B[], "
         "C]::Take(!0&)[Tier0]",
         "ACE.A.Pool`1.Slot.Take[T](T& item)", "ACE.A.Pool.Slot.Take"},
        {"instance void [ACE.Server] ACE.A.Player::.ctor(int32)[Optimized]",
         "ACE.A.Player..ctor(Int32 id)", "ACE.A.Player.ctor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(method_name_of_symbol(cases[i][0]).text, cases[i][2]);
        assert_string_equal(method_name_of_frame(cases[i][1]).text, cases[i][2]);
    }
    assert_string_equal(method_name_of_symbol("stub Link<InstantiatingStub>").text, "[stub]");
    assert_string_equal(method_name_of_symbol("void [A] A.B::\x1b]0;x()").text, "A.B.?]0;x");
}

/* ---- The log ---- */

static void hear_exception(void *context, const struct logged_exception *exception)
{
    HEAR(context, "%s|%s|%s|%s\n", exception->type, exception->frame.text, exception->message,
         exception->context);
}

static struct heard exceptions_in(const char *const *lines)
{
    struct heard heard = {""};
    struct exception_log log = {.take = hear_exception, .context = &heard};
    for (; *lines; lines++)
        exception_log_read(&log, *lines);
    exception_log_flush(&log);
    return heard;
}

#define EXCEPTIONS_IN(...) (exceptions_in((const char *const[]){__VA_ARGS__, NULL}).text)
#define DATE               "2026-01-02 03:04:05,678 "

TEST(an_exception_is_known_by_its_innermost_type_and_the_first_frame_that_is_aces)
{
    assert_string_equal(EXCEPTIONS_IN(DATE "ERROR A packet threw an exception, opcode: Use",
                                      DATE "ERROR System.AggregateException: several",
                                      "on two lines", " ---> System.IO.IOException: no room",
                                      "   at System.IO.File.Open()",
                                      "   at ACE.A.Chest.Open() in Chest.cs:line 3",
                                      "   at ACE.A.Player.Use()", DATE "INFO  Next"),
                        "System.IO.IOException|ACE.A.Chest.Open|no room|A packet threw an "
                        "exception, opcode: Use\n");
    assert_string_equal(EXCEPTIONS_IN(DATE "[World Manager] ERROR (ACE.A.Talk) Command failed",
                                      "A.BException: why", "   at ACE.A.Talk.Handle()",
                                      DATE "ERROR: Saving failed with exception: locked"),
                        "A.BException|ACE.A.Talk.Handle|why|(ACE.A.Talk) Command failed\n"
                        "Exception||locked|Saving failed \n");
}

TEST(chat_is_no_exception_and_a_crash_is_one)
{
    assert_string_equal(EXCEPTIONS_IN(DATE "INFO  [CHAT] Bo says, ERROR System.BadException: ha",
                                      DATE "ERROR No exception here", DATE "INFO  Next"),
                        "");
    /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma) */
    assert_string_equal(EXCEPTIONS_IN(DATE "ERROR A.BException: end", "   at ACE.A.B.C()",
                                      "Unhandled exception. A.BException: end",
                                      "   at ACE.A.B.C()"),
                        "A.BException|ACE.A.B.C|end|\n");
}

static void write_file(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void start_run(struct scratch *scratch)
{
    struct run_description description = made_up_description("test");
    scratch_start(scratch, &description);
    recorder_stage(scratch->recorder, &(struct stage){"play", 0, 60, .clients = 1});
}

STORE_TEST(a_log_is_followed_from_its_end_through_half_lines_and_rotation)
{
    static const char old[] = DATE "ERROR A.OldException: x\n   at ACE.A.B.Old()\n";
    char path[400], moved[410];
    snprintf(path, sizeof path, "%s/log", scratch->folder);
    snprintf(moved, sizeof moved, "%s.1", path);
    write_file(path, "w", old);
    start_run(scratch);
    struct activity activity = {0};
    activity_add(&activity, "ping", 4, 5, 9);
    activity_add(&activity, "use", 1, 2, 7);
    activity_add(&activity, "identify", 4, 5, 3);
    struct error_tally tally;
    error_tally_init(&tally, path, (struct text_list){(const char *[]){"*at ACE.A.B.Kno?n"}, 1});

    write_file(path, "a", DATE "ERROR A.NewException: x\r\n   at ACE.A.B.Ne");
    error_tally_update(&tally, scratch->recorder, &activity, 5, false);
    write_file(path, "a", "w()\n");
    assert_int_equal(rename(path, moved), 0);
    write_file(path, "w",
               DATE "ERROR A.NewException: y\n   at ACE.A.B.New()\n" DATE
                    "ERROR A.NewException: z\n   at ACE.A.B.Known()\n");
    error_tally_update(&tally, scratch->recorder, &activity, 6, true);
    scratch_finish(scratch, 60, RUN_FINISHED);
    assert_string_equal(
        scratch_sql(scratch, "SELECT frame, count, known, message FROM server_errors ORDER BY 1"),
        "ACE.A.B.Known|1|1|z\nACE.A.B.New|2|0|x");
    assert_string_equal(
        scratch_sql(scratch, "SELECT first_seconds, doing FROM server_errors WHERE NOT known"),
        "5.0|3 identify");
    error_tally_release(&tally);
    activity_release(&activity);
    unlink(path);
    unlink(moved);
}

/* ---- The profilers' streams ---- */

static void hear_sample(void *context, const struct stack_sample *sample)
{
    HEAR(context, "%.3f %.3f %u%s", sample->time, sample->seconds, sample->thread,
         sample->in_kernel ? " kernel" : "");
    for (size_t i = 0; i < sample->depth; i++)
        HEAR(context, " %x", (unsigned)sample->addresses[i]);
    HEAR(context, "\n");
}

static void hear_counter(void *context, const char *name, double value)
{
    HEAR(context, "%s %g\n", name, value);
}

static void put_record(struct writer *out, uint32_t type, const uint64_t *words, size_t count)
{
    writer_u32(out, type);
    writer_u16(out, 0);
    writer_u16(out, (uint16_t)(8 + 8 * count));
    writer_bytes(out, words, 8 * count);
}

#define PUT_RECORD(out, type, ...)                                                                 \
    put_record(out, type, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

static struct writer perf_bytes(void)
{
    struct writer out = writer_growing(NULL);
    writer_bytes(&out, "PERFILE2", 8);
    writer_u64(&out, 16);
    PUT_RECORD(&out, 64, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, 5000000,
               PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID |
                   PERF_SAMPLE_CALLCHAIN);
    PUT_RECORD(&out, PERF_RECORD_COMM, 1, 2);
    PUT_RECORD(&out, PERF_RECORD_SAMPLE, 0xA1, UINT64_C(8) << 32 | 7, 2500000000, 99, 5,
               PERF_CONTEXT_KERNEL, 0xFFFFFFFF81000000, PERF_CONTEXT_USER, 0xA1, 0xB2);
    PUT_RECORD(&out, PERF_RECORD_LOST, 99, 3);
    return out;
}

static void put_wide(struct writer *out, const char *text)
{
    do
        writer_u16(out, (uint8_t)*text);
    while (*text++);
}

static void put_text(struct writer *out, const char *text)
{
    writer_u32(out, (uint32_t)strlen(text));
    writer_bytes(out, text, strlen(text));
}

/* Empties the body. */
static void put_object(struct writer *out, const char *name, struct writer *body)
{
    writer_bytes(out, "\5\5\1\2\0\0\0\2\0\0\0", 11);
    put_text(out, name);
    writer_u8(out, 6);
    if (strcmp(name, "Trace") != 0) {
        writer_u32(out, (uint32_t)body->size);
        writer_align(out);
    }
    writer_bytes(out, body->data, body->size);
    writer_u8(out, 6);
    body->size = 0;
}

/* Of thread 8, with stack 1, two ticks after the last. Empties the payload. */
static void put_event(struct writer *block, uint8_t metadata, struct writer *payload)
{
    if (block->size == 0)
        writer_bytes(block, "\4\0\1\0", 4);
    writer_bytes(block, (uint8_t[]){0x8D, metadata, 8, 1, 2, (uint8_t)payload->size}, 6);
    writer_bytes(block, payload->data, payload->size);
    payload->size = 0;
}

static struct writer nettrace_bytes(void)
{
    static const char *const kinds[][2] = {{"Microsoft-DotNETCore-SampleProfiler", ""},
                                           {"System.Runtime", "Mean"},
                                           {"System.Runtime", "Increment"}};
    struct writer out = writer_growing(NULL), body = out, payload = out;
    writer_bytes(&out, "Nettrace", 8);
    put_text(&out, "!FastSerialization.1");
    writer_bytes(&body, (uint64_t[]){0, 0, 0, 1000, 8, 0}, 48);
    put_object(&out, "Trace", &body);
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        writer_u32(&payload, i + 1);
        put_wide(&payload, kinds[i][0]);
        put_wide(&payload, kinds[i][1]);
        put_event(&body, 0, &payload);
    }
    put_object(&out, "MetadataBlock", &body);
    writer_bytes(&body, (uint32_t[]){1, 1, 16, 0xA1, 0, 0xB2, 0}, 28);
    put_object(&out, "StackBlock", &body);
    for (uint32_t in_managed_code = 1; in_managed_code <= 2; in_managed_code++) {
        writer_u32(&payload, in_managed_code);
        put_event(&body, 1, &payload);
    }
    for (uint8_t kind = 2; kind <= 3; kind++) {
        put_wide(&payload, kind == 2 ? "queue" : "pause");
        for (int texts = 1; texts < kind; texts++)
            put_wide(&payload, ""); /* as the runtime leaves the time scale of its pauses */
        writer_f64(&payload, kind + 0.5);
        put_event(&body, kind, &payload);
    }
    put_object(&out, "EventBlock", &body);
    writer_release(&body);
    writer_release(&payload);
    return out;
}

/* Gives the bytes in pieces of that size, as a pipe might. */
static struct heard read_stream(const struct writer *in, bool is_perf, size_t piece)
{
    struct heard heard = {""};
    struct perf_stream perf = {.take = hear_sample, .context = &heard};
    struct nettrace trace = {hear_sample, hear_counter, .context = &heard};
    for (size_t taken = 0, come = 0; come < in->size;) {
        come = MIN(come + piece, in->size);
        taken += is_perf ? perf_stream_read(&perf, in->data + taken, come - taken)
                         : nettrace_read(&trace, in->data + taken, come - taken);
        assert_true(taken <= come);
    }
    HEAR(&heard, "%d lost%s", (int)perf.lost, perf.damaged || trace.damaged ? ", damaged" : "");
    nettrace_release(&trace);
    return heard;
}

TEST(a_stream_reads_the_same_however_it_is_cut)
{
    struct writer perf = perf_bytes(), trace = nettrace_bytes();
    for (size_t piece = 1; piece < 1000; piece *= 3) {
        assert_string_equal(read_stream(&perf, true, piece).text,
                            "2.500 0.005 8 kernel a1 b2\n3 lost");
        assert_string_equal(read_stream(&trace, false, piece).text,
                            "0.004 0.002 8 a1 b2\nqueue 2.5\npause 3.5\n0 lost");
    }
    assert_string_equal(read_stream(&perf, false, 64).text, "0 lost, damaged");
    assert_string_equal(read_stream(&trace, true, 64).text, "0 lost, damaged");
    writer_release(&perf);
    writer_release(&trace);
}

/* ---- The heap ---- */

/* A registry in a static field has two sessions, each with a text. A stack has one of them too. */
static struct writer dump_bytes(const char *name_of_text)
{
    const char *const types[] = {
        "[.NET Roots]", "[local vars]",  "[static vars]", "[static var ACE.Registry.Instance]",
        "ACE.Registry", "ACE.Session[]", "ACE.Session",   name_of_text};
    /* Type, size, children. The last has a size of 200. */
    static const uint8_t nodes[][6] = {
        {0, 2, 1, 2},  {2, 1, 5},          {4, 1, 1},      {6, 1, 1},
        {9, 24, 1, 1}, {11, 40, 2, 1, 2},  {13, 50, 1, 2}, {13, 50, 2, 2, 0x7D},
        {15, 30, 0},   {15, 0x81, 0x48, 0}};
    struct writer out = writer_growing(NULL);
    put_text(&out, "!FastSerialization.1");
    for (int i = 0; i < 2; i++) {
        writer_zeros(&out, 11);
        put_text(&out, i ? "Graphs.MemoryGraph" : "GCHeapDump");
        writer_u8(&out, 6);
    }
    writer_zeros(&out, 12);
    writer_u32(&out, COUNT_OF(types));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        put_text(&out, types[i]);
        writer_u32(&out, 0);
        writer_i32(&out, -1);
    }
    writer_u32(&out, COUNT_OF(nodes));
    for (uint32_t i = 0; i < COUNT_OF(nodes); i++)
        writer_u32(&out, i * sizeof *nodes);
    writer_u32(&out, sizeof nodes);
    writer_bytes(&out, nodes, sizeof nodes);
    return out;
}

static void hear_share(void *context, const struct heap_share *share)
{
    HEAR(context, "<%s|%s|%s|%g|%g>", share->type, share->owner, share->root, share->count,
         share->bytes);
}

TEST(a_dump_is_counted_by_type_and_by_the_static_field_that_holds_it)
{
    struct writer dump = dump_bytes("System.String (Bytes > 1K)");
    struct heard heard = {""};
    struct error error;
    assert_true(heap_dump_count(dump.data, dump.size, hear_share, &heard, &error));
    assert_contains(heard.text, "<ACE.Session|ACE.Registry|static Instance|2|100>");
    assert_contains(heard.text, "<System.String|ACE.Session|static Instance|2|230>");
    assert_contains(heard.text, "<ACE.Registry||static Instance|1|24>");
    writer_release(&dump);
}

TEST(a_dump_that_lacks_a_part_gives_no_count)
{
    struct writer lossy = dump_bytes("UNDEFINED"), whole = dump_bytes("System.String");
    struct heard heard = {""};
    struct error error;
    assert_false(heap_dump_count(lossy.data, lossy.size, hear_share, &heard, &error));
    assert_contains(error.message, "lacks a part");
    for (size_t size = 0; size < whole.size; size++)
        assert_false(heap_dump_count(whole.data, size, hear_share, &heard, &error));
    assert_string_equal(heard.text, "");
    writer_release(&lossy);
    writer_release(&whole);
}

/* The sanitizers judge it. */
TEST(damaged_bytes_harm_no_reader)
{
    struct random random = random_stream(1, 0);
    size_t refused = 0;
    for (int trial = 0; trial < 1500; trial++) {
        int kind = trial % 3;
        struct writer in = kind == 0   ? perf_bytes()
                           : kind == 1 ? nettrace_bytes()
                                       : dump_bytes("A");
        for (int i = 0; i < 3; i++)
            in.data[random_below(&random, (uint32_t)in.size)] = (uint8_t)random_below(&random, 256);
        struct heard heard = {""};
        struct error error;
        refused += kind == 2 ? !heap_dump_count(in.data, in.size, hear_share, &heard, &error)
                             : strstr(read_stream(&in, kind == 0, 100).text, "damaged") != NULL;
        writer_release(&in);
    }
    assert_in_range(refused, 300, 1400);
}

/* ---- From samples to a profile ---- */

static void add_sample(struct sample_queue *queue, struct symbols *symbols, double time,
                       double seconds, const uint64_t addresses[4])
{
    struct stack_sample sample = {time, seconds, .thread = 1 << 30, .depth = 4};
    memcpy(sample.addresses, addresses, 4 * sizeof *addresses);
    sample_queue_add(queue, symbols, &sample);
}

STORE_TEST(a_librarys_time_is_its_callers_and_a_function_that_recurs_counts_once)
{
    char path[400];
    snprintf(path, sizeof path, "%s/perf-1.map", scratch->folder);
    assert_null(symbols_create(getpid(), &scratch->error));
    assert_contains(scratch->error.message, "DOTNET_PerfMapEnabled=3");
    FILE *map = fopen(path, "w");
    assert_non_null(map);
    struct symbols *symbols = symbols_create(getpid(), &scratch->error);
    assert_non_null(symbols);
    fputs("0x100 10 void [A] ACE.World::Loop()\n0x110 10 void [A] ACE.Gone::Dropped()\n"
          "0x110 10 void [A] ACE.Monster::Tick()\n0x120 10 void [S] System.Linq::Sort()\n",
          map);
    fflush(map);

    struct sample_queue queue = {0};
    add_sample(&queue, symbols, 1, 0.5, (uint64_t[]){0x125, 0x120, 0x105, 0});
    add_sample(&queue, symbols, 2, 0.25, (uint64_t[]){0x105, 0x115, 0x105, 0});
    add_sample(&queue, symbols, 3, 0.25, (uint64_t[]){0x125, 0, 0, 0});
    add_sample(&queue, symbols, 70, 9, (uint64_t[]){0x105, 0, 0, 0});
    sample_queue_name(&queue, symbols);
    struct spike spike = {0.5, 1.5, .ping_ms = 400};
    sample_queue_mark_spike(&queue, &spike);
    assert_string_equal(spike.function, "ACE.Monster.Tick");
    assert_near(spike.function_ms, 500, 0);

    start_run(scratch);
    sample_queue_record(&queue, scratch->recorder, 0, 1.5);
    sample_queue_record(&queue, scratch->recorder, 0, 60);
    scratch_finish(scratch, 60, RUN_FINISHED);
    assert_string_equal(scratch_sql(scratch, "SELECT stage, function, self_share, total_share, "
                                             "slow_seconds FROM server_profile ORDER BY 2"),
                        "play|ACE.Monster.Tick|0.5|0.75|0.5\nplay|ACE.World.Loop|0.25|0.75|0.0\n"
                        "play|[a thread]|0.25|0.25|0.0");
    sample_queue_release(&queue);
    symbols_destroy(symbols);
    fclose(map);
    unlink(path);
}

static void add_pings(struct spike_finder *finder, int second, double usual, double longest,
                      double own)
{
    struct timings pings = {.succeeded = 3};
    histogram_record(&pings.durations, usual);
    histogram_record(&pings.durations, usual);
    histogram_record(&pings.durations, longest);
    histogram_record(&pings.own_shares, own);
    spikes_add_pings(finder, second, second + 1, &pings);
}

TEST(a_spike_is_far_above_the_usual_and_is_not_our_own_lateness)
{
    struct spike_finder finder = {0};
    add_pings(&finder, 1, 0.002, 0.09, 0);
    add_pings(&finder, 2, 0.002, 0.5, 0.45);
    add_pings(&finder, 10, 0.002, 0.5, 0);
    add_pings(&finder, 11, 0.002, 0.2, 0);
    for (int second = 20; second < 100; second++)
        add_pings(&finder, second, 0.09, second < 60 ? 0.09 : 0.3, 0);
    struct spike spike;
    assert_false(spikes_take(&finder, 11.5, &spike));
    assert_true(spikes_take(&finder, 12, &spike));
    assert_near(spike.start, 9.5, 0);
    assert_near(spike.ping_ms, 500, 0);
    assert_false(spikes_take(&finder, INFINITY, &spike));
    ARRAY_RELEASE(&finder.found);
}

TEST(a_census_waits_until_idle_landblocks_are_unloaded)
{
    assert_near(heap_census_lead(420), 30, 0);
    assert_near(heap_census_lead(345), 15, 0);
    assert_near(heap_census_lead(325), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_census_waits_until_idle_landblocks_are_unloaded),
        cmocka_unit_test(a_method_has_one_name_in_every_build_and_in_a_trace),
        cmocka_unit_test(
            an_exception_is_known_by_its_innermost_type_and_the_first_frame_that_is_aces),
        cmocka_unit_test(chat_is_no_exception_and_a_crash_is_one),
        STORE_CASE(a_log_is_followed_from_its_end_through_half_lines_and_rotation),
        cmocka_unit_test(a_stream_reads_the_same_however_it_is_cut),
        cmocka_unit_test(a_dump_is_counted_by_type_and_by_the_static_field_that_holds_it),
        cmocka_unit_test(a_dump_that_lacks_a_part_gives_no_count),
        cmocka_unit_test(damaged_bytes_harm_no_reader),
        STORE_CASE(a_librarys_time_is_its_callers_and_a_function_that_recurs_counts_once),
        cmocka_unit_test(a_spike_is_far_above_the_usual_and_is_not_our_own_lateness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
