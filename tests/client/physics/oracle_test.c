/* Sweeps on the proving ground, against the answers that ACE's physics gave for them. */
#include "support/test.h"

#include <stdlib.h>

#include "support/proving_scene.h"
#include "support/recorded_sweep.h"

enum {
    RECORDED_SWEEPS = 480
};

static void set_scene(struct rig *rig)
{
    for (size_t i = 0; i < COUNT_OF(proving_scene); i++) {
        const struct scene_body *body = &proving_scene[i];
        struct body_description description = rig_describe(rig, body->model, body->position);
        description.state = body->state;
        description.creature = body->creature;
        description.scale = body->scale;
        /* A corpse is put exactly where it is said to be. */
        description.description = body->description | DESCRIPTION_CORPSE;
        physics_add_body(rig->physics, &description, rig->now);
    }
}

static FILE *open_answers(void)
{
    const char *root = getenv("SOURCE_DIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/client/physics/ace_sweeps.txt", root ? root : "../..");
    FILE *file = fopen(path, "r");
    if (!file)
        fail_msg("cannot read %s; set SOURCE_DIR", path);
    return file;
}

TEST(every_recorded_sweep_ends_as_it_did_in_ace)
{
    struct ground *ground = ground_create();
    struct rig rig;
    rig_init(&rig, ground);
    set_scene(&rig);

    FILE *file = open_answers();
    size_t count = 0;
    for (struct recorded_sweep ace; recorded_sweep_read(file, &ace); count++) {
        const struct model *model = rig_describe(&rig, ace.model, ace.before.position).model;
        struct recorded_sweep ours = recorded_sweep_repeat(rig.physics, model, &ace);
        if (!recorded_sweeps_agree(&ace, &ours))
            fail_msg("sweep %zu (%s) ends in %08X, %g m from ACE's end in %08X", count + 1,
                     ace.kind, ours.after.position.cell,
                     position_distance(&ace.after.position, &ours.after.position),
                     ace.after.position.cell);
        assert_int_equal(ours.after.flags, ace.after.flags);
        assert_int_equal(ours.after.stalls, ace.after.stalls);
        assert_near(vec3_length(vec3_subtract(ours.after.velocity, ace.after.velocity)), 0, 0.01);
    }
    assert_int_equal(count, RECORDED_SWEEPS);
    fclose(file);
    rig_release(&rig);
    ground_destroy(ground);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recorded_sweep_ends_as_it_did_in_ace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
