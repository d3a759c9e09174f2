#include "support/test.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/id_map.h"
#include "base/random.h"
#include "base/timer_heap.h"

TEST(a_heap_counts_what_is_held_and_returns_to_zero)
{
    struct heap heap = {0};
    char *block = heap_resize(&heap, heap_allocate(&heap, 10, 1), 1000, 1);
    assert_int_equal(heap.bytes, 1000);
    assert_int_equal(block[999], 0);

    struct arena arena = {.heap = &heap};
    ARRAY(const char *) texts = {0};
    for (int i = 0; i < 500; i++)
        ARRAY_PUSH(&heap, &texts, arena_copy_text(&arena, i ? "later" : "first"));
    assert_string_equal(texts.items[0], "first");
    assert_string_equal(texts.items[499], "later");

    ARRAY_RELEASE(&texts);
    arena_release(&arena);
    heap_free(block);
    assert_int_equal(heap.bytes, 0);
}

TEST(an_id_map_agrees_with_a_plain_array)
{
    char values[200];
    void *model[COUNT_OF(values)] = {0};
    struct id_map map = {0};
    struct random random = random_stream(1, 0);
    for (int step = 0; step < 20000; step++) {
        uint32_t id = random_below(&random, COUNT_OF(values));
        if (step % 5000 == 10)
            id_map_reserve(&map, (size_t)step);
        assert_ptr_equal(id_map_find(&map, id), model[id]);
        if (random_below(&random, 2)) {
            id_map_put(&map, id, model[id] = &values[id]);
        } else {
            assert_ptr_equal(id_map_remove(&map, id), model[id]);
            model[id] = NULL;
        }
    }
    size_t seen = 0;
    for (size_t cursor = 0; id_map_next(&map, &cursor);)
        seen++;
    assert_int_equal(seen, map.count);
    id_map_release(&map);
}

TEST(the_timer_heap_gives_the_soonest_and_keeps_ties_in_order)
{
    static struct timer all[64];
    struct timer_heap timers = {0};
    struct random random = random_stream(3, 0);
    for (int i = 0; i < 5000; i++) {
        uint32_t time = random_below(&random, 12);
        timer_heap_schedule(&timers, &all[random_below(&random, COUNT_OF(all))],
                            time ? (double)time : INFINITY);
    }
    size_t scheduled = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        scheduled += !isinf(all[i].time);
    assert_null(timer_heap_take_due(&timers, 0.5));
    struct timer last = {0};
    for (struct timer *next; (next = timer_heap_take_due(&timers, 100)); scheduled--) {
        assert_true(next->time > last.time ||
                    (next->time == last.time && next->order > last.order));
        last = *next;
    }
    assert_int_equal(scheduled, 0);
    timer_heap_release(&timers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_counts_what_is_held_and_returns_to_zero),
        cmocka_unit_test(an_id_map_agrees_with_a_plain_array),
        cmocka_unit_test(the_timer_heap_gives_the_soonest_and_keeps_ties_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
