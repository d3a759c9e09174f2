/* For a cmocka test that wants a rig, and fails if the engine leaves anything on its ledger. */
#pragma once

#include "support/test.h"

#include "support/physics_rig.h"

#define RIG_TEST(name)                                                                             \
    static void name##_in(struct rig *rig);                                                        \
    TEST(name)                                                                                     \
    {                                                                                              \
        with_rig(name##_in);                                                                       \
    }                                                                                              \
    static void name##_in(struct rig *rig)

static inline void with_rig(void (*test)(struct rig *rig))
{
    struct ground *ground = ground_create();
    struct rig rig;
    rig_init(&rig, ground);
    test(&rig);
    rig_release(&rig);
    assert_int_equal(ledger_residue(&rig.ledger), COUNTER_COUNT);
    assert_int_equal(rig.ledger.heap.bytes, 0);
    ground_destroy(ground);
}

static inline vec3 origin_of(const struct rig *rig, struct object_id id)
{
    return rig_look(rig, id).position.frame.origin;
}

static inline float heading_of(const struct rig *rig, struct object_id id)
{
    return quat_heading(rig_look(rig, id).position.frame.rotation);
}

static inline int64_t counted(const struct rig *rig, enum counter counter)
{
    return ledger_get(&rig->ledger, counter);
}

#define assert_at(point, x_, y_, z_, tolerance)                                                    \
    do {                                                                                           \
        vec3 point_ = (point);                                                                     \
        assert_near(point_.x, x_, tolerance);                                                      \
        assert_near(point_.y, y_, tolerance);                                                      \
        assert_near(point_.z, z_, tolerance);                                                      \
    } while (0)
