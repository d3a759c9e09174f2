#include "support/test.h"

#include <string.h>

#include "base/random.h"
#include "client/render/mesh_cache_local.h"

enum {
    MODEL_SIZE = 512,
    MESH_COUNT = 48,
};

/* The plainest allocator: a flag for each item. */
struct flags {
    bool used[MODEL_SIZE];
    uint32_t capacity;
};

static bool flags_best_fit(const struct flags *model, uint32_t size, uint32_t *offset)
{
    uint32_t best = UINT32_MAX;
    for (uint32_t start = 0, end; start < model->capacity; start = end + 1) {
        for (end = start; end < model->capacity && !model->used[end];)
            end++;
        if (end - start >= size && end - start < best) {
            best = end - start;
            *offset = start;
        }
    }
    return size > 0 && best != UINT32_MAX;
}

static bool flags_all_used(const struct flags *model, struct range range)
{
    for (uint32_t i = range.offset; i < range.offset + range.size; i++)
        if (i >= model->capacity || !model->used[i])
            return false;
    return range.size > 0;
}

static void assert_agree(const struct range_allocator *allocator, const struct flags *model)
{
    uint32_t used = 0, high_water = 0, gaps = 0;
    for (uint32_t i = 0; i < model->capacity; i++) {
        used += model->used[i];
        high_water = model->used[i] ? i + 1 : high_water;
        gaps += !model->used[i] && (i == 0 || model->used[i - 1]);
    }
    assert_int_equal(allocator->used, used);
    assert_int_equal(range_allocator_high_water(allocator), high_water);
    assert_int_equal(allocator->free.count, gaps);
}

static void take_one_step(struct range_allocator *allocator, struct flags *model,
                          struct random *random)
{
    struct range range = {random_below(random, model->capacity + 4), random_below(random, 16)};
    uint32_t choice = random_below(random, 40), offset = 0;
    if (choice == 0 && model->capacity + range.size <= MODEL_SIZE) {
        model->capacity += range.size;
        range_allocator_extend(allocator, model->capacity);
    } else if (choice < 12) {
        bool fits = flags_best_fit(model, range.size, &offset);
        assert_int_equal(range_take(allocator, range.size, &range), fits);
        assert_true(!fits || range.offset == offset);
        memset(model->used + offset, true, fits ? range.size : 0);
    } else {
        bool valid = flags_all_used(model, range);
        assert_int_equal(range_return(allocator, range), valid);
        if (valid)
            memset(model->used + range.offset, false, range.size);
    }
}

TEST(the_allocator_agrees_with_a_flag_for_each_item)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct heap heap = {0};
        struct random random = random_stream(seed, 0);
        struct range_allocator allocator = {.heap = &heap};
        struct flags model = {0};
        for (int step = 0; step < 2000; step++) {
            take_one_step(&allocator, &model, &random);
            assert_agree(&allocator, &model);
        }
        assert_false(range_return(&allocator, (struct range){UINT32_MAX, 2}));
        range_allocator_release(&allocator);
        assert_int_equal(heap.bytes, 0);
    }
}

struct bench {
    struct gl_context *context;
    struct arena arena;
    struct ledger ledger;
    struct mesh_cache cache;
    struct picture pictures[MESH_COUNT][2];
    struct mesh meshes[MESH_COUNT];
    struct resident_mesh *held[MESH_COUNT];
};

/* Random bytes, in two batches whose pictures are each of one colour. */
static void make_mesh(struct bench *bench, uint32_t number, struct random *random)
{
    uint32_t count = 3 * (2 + random_below(random, 600));
    struct mesh_vertex *vertices = ARENA_NEW(&bench->arena, struct mesh_vertex, count);
    uint16_t *indices = ARENA_NEW(&bench->arena, uint16_t, (size_t)3 * count);
    struct mesh_batch *batches = ARENA_NEW(&bench->arena, struct mesh_batch, 2);
    for (uint32_t i = 0; i < 3 * count; i++) {
        vertices[i / 3].u = (float)random_unit(random);
        indices[i] = (uint16_t)random_below(random, count);
    }
    for (uint32_t i = 0; i < 2; i++) {
        struct picture *picture = &bench->pictures[number][i];
        picture->id = 2 * number + i + 1;
        for (size_t pixel = 0; pixel < PICTURE_PIXELS; pixel++)
            picture->values[pixel] = 0xFF000000 | picture->id;
        batches[i] = (struct mesh_batch){{.picture = picture}, i * count, (i + 1) * count};
    }
    bench->meshes[number] = (struct mesh){.key = number,
                                          .vertex_count = count,
                                          .index_count = 3 * count,
                                          .batch_count = 2,
                                          .vertices = vertices,
                                          .indices = indices,
                                          .batches = batches};
}

static int set_up(void **state)
{
    struct bench *bench = HEAP_NEW(NULL, struct bench);
    struct error error;
    struct random random = {7};
    bench->context = gl_context_create(&error);
    for (uint32_t i = 0; i < MESH_COUNT; i++)
        make_mesh(bench, i, &random);
    mesh_cache_init(&bench->cache, NULL, &bench->ledger, PICTURE_SIDE / 2, false);
    *state = bench;
    return bench->context ? 0 : -1;
}

static void set_held(struct bench *bench, uint32_t number, bool held)
{
    struct resident_mesh *old = bench->held[number];
    bench->held[number] = held ? mesh_cache_hold(&bench->cache, &bench->meshes[number]) : NULL;
    mesh_cache_let_go(&bench->cache, old);
}

/* Fails unless the ledger is back to zero. */
static int tear_down(void **state)
{
    struct bench *bench = *state;
    for (uint32_t i = 0; i < MESH_COUNT; i++)
        set_held(bench, i, false);
    mesh_cache_release(&bench->cache);
    bool clean = ledger_residue(&bench->ledger) == COUNTER_COUNT && glGetError() == GL_NO_ERROR;
    gl_context_destroy(bench->context);
    arena_release(&bench->arena);
    heap_free(bench);
    return clean ? 0 : -1;
}

static void assert_buffer_has(const struct shared_buffer *buffer, size_t first, const void *items,
                              size_t count)
{
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    const void *stored =
        glMapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)(first * buffer->item_size),
                         (GLsizeiptr)(count * buffer->item_size), GL_MAP_READ_BIT);
    assert_int_equal(memcmp(stored, items, count * buffer->item_size), 0);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

static uint32_t last_texel(const struct shared_buffer *buffer, const struct tile *tile)
{
    uint32_t texel;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER,
                       (GLintptr)((tile->number + 1) * buffer->item_size - sizeof texel),
                       sizeof texel, &texel);
    return texel;
}

static void assert_intact(struct bench *bench)
{
    for (uint32_t number = 0; number < MESH_COUNT; number++) {
        const struct mesh *mesh = &bench->meshes[number];
        for (uint32_t i = 0; bench->held[number] && i < mesh->batch_count; i++) {
            const struct resident_batch *batch = &bench->held[number]->batches[i];
            assert_buffer_has(&bench->cache.vertices, batch->base_vertex, mesh->vertices,
                              mesh->vertex_count);
            assert_buffer_has(&bench->cache.indices, batch->first_index,
                              mesh->indices + mesh->batches[i].first_index, batch->index_count);
            assert_int_equal(last_texel(&bench->cache.atlas.buffer, batch->tile),
                             bench->pictures[number][i].values[0]);
        }
    }
}

static int64_t counted(const struct bench *bench, enum counter counter)
{
    return ledger_get(&bench->ledger, counter);
}

static void meshes_and_textures_survive_growth_and_reuse(void **state)
{
    struct bench *bench = *state;
    struct random random = {3};
    for (int second = 0; second < 600; second++) {
        set_held(bench, random_below(&random, MESH_COUNT), random_below(&random, 5) < 3);
        mesh_cache_sweep(&bench->cache, second);
        if (second % 20 == 19)
            assert_intact(bench);
    }
    assert_true(counted(bench, COUNTER_MESH_EVICTIONS) > 100);
    assert_true(counted(bench, COUNTER_MESH_BYTES_CAPACITY) > 1 << 20);
    assert_true(bench->cache.atlas.buffer.ranges.capacity >
                bench->cache.atlas.buffer.first_capacity);
}

static void vertices_are_sent_once_and_leave_with_their_textures(void **state)
{
    struct bench *bench = *state;
    const struct mesh *mesh = &bench->meshes[0];
    mesh_cache_sweep(&bench->cache, 100);
    set_held(bench, 0, true);
    set_held(bench, 0, false);
    mesh_cache_sweep(&bench->cache, 100 + MESH_LINGER_SECONDS - 1);
    set_held(bench, 0, true);
    mesh_cache_sweep(&bench->cache, 200);
    assert_int_equal(counted(bench, COUNTER_MESH_UPLOADS), 1);
    assert_int_equal(counted(bench, COUNTER_MESH_BYTES_USED),
                     mesh->vertex_count * sizeof *mesh->vertices + (size_t)mesh->index_count * 2);
    assert_int_equal(counted(bench, COUNTER_TEXTURES_LIVE), 2);

    set_held(bench, 0, false);
    mesh_cache_sweep(&bench->cache, 200 + MESH_LINGER_SECONDS);
    assert_int_equal(counted(bench, COUNTER_MESH_BYTES_USED), 0);
    assert_int_equal(counted(bench, COUNTER_TEXTURES_LIVE), 0);
}

static void unused_meshes_keep_to_their_budget(void **state)
{
    struct bench *bench = *state;
    for (uint32_t i = 0; i < 2 * MESH_COUNT; i++)
        set_held(bench, i % MESH_COUNT, i < MESH_COUNT);
    assert_true(counted(bench, COUNTER_MESH_EVICTIONS) > 0);
    assert_in_range(counted(bench, COUNTER_MESH_BYTES_USED), 1, MESH_IDLE_BUDGET_BYTES);
}

static void the_planted_leak_never_returns_a_range(void **state)
{
    struct bench *bench = *state;
    bench->cache.append_only = true;
    int64_t first_lap = 0;
    for (int lap = 1; lap <= 3; lap++) {
        set_held(bench, 0, true);
        set_held(bench, 0, false);
        mesh_cache_sweep(&bench->cache, 100 * lap);
        first_lap = lap == 1 ? counted(bench, COUNTER_MESH_BYTES_USED) : first_lap;
    }
    assert_true(first_lap > 0);
    assert_int_equal(counted(bench, COUNTER_MESH_BYTES_USED), 3 * first_lap);
    assert_int_equal(counted(bench, COUNTER_MESH_LIVE), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allocator_agrees_with_a_flag_for_each_item),
        cmocka_unit_test_setup_teardown(meshes_and_textures_survive_growth_and_reuse, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(vertices_are_sent_once_and_leave_with_their_textures,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(unused_meshes_keep_to_their_budget, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_planted_leak_never_returns_a_range, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
