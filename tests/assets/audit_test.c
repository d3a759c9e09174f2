#include "support/test.h"

#include "assets/audit.h"
#include "support/dat_builder.h"

static void assert_group(const struct audit_group *group, size_t count, enum dat_kind kind,
                         uint32_t first, bool lost, const char *words)
{
    assert_int_equal(group->count, count);
    assert_int_equal(group->examples[0].kind, kind);
    assert_int_equal(group->examples[0].id, first);
    assert_int_equal(group->examples[0].lost, lost);
    assert_non_null(strstr(group->examples[0].fault.problem, words));
}

TEST(each_bad_record_counts_once_in_the_group_of_its_cause)
{
    struct dat_set set;
    dat_set_init(&set);
    for (uint32_t i = 0; i < 5; i++) {
        dat_set_add_square(&set, 0x01000001 + i, 0x08000099, 0);
        dat_builder_pack(set.portal, 0x04000001 + i, "0u", i);
    }
    for (uint32_t i = 0; i < 2; i++) {
        dat_builder_pack(set.portal, 0x05000001 + i, "0b uu", 2, 1, 0x06000001 + i);
        dat_builder_pack(set.portal, 0x06000001 + i, "0 uuu 0 0", 1, 1, 77 + i);
    }
    dat_builder_pack(set.portal, 0x0A000001, "u", 1); /* a sound, which no client reads */
    dat_builder_add(set.cell, 0x1233FFFF);
    dat_set_add_plain(&set, 0x1234, 0, 0, true);
    dat_set_open(&set);

    struct audit audit;
    audit_init(&audit, &set.files);
    assert_true(audit.files[DAT_PORTAL].records == 17 && audit.files[DAT_PORTAL].read == 15);
    assert_true(audit.files[DAT_CELL].records == 3 && audit.files[DAT_CELL].read == 1);
    assert_true(audit.lost == 4 && audit.used_in_part == 5 && audit.groups.count == 4);
    const struct audit_group *groups = audit.groups.items;
    assert_group(&groups[0], 2, DAT_TEXTURE, 0x06000001, true, "format is unknown");
    assert_string_equal(groups[0].examples[1].fault.detail, "format 78");
    assert_group(&groups[1], 1, DAT_SURFACE, 0x08000099, true, "absent");
    assert_group(&groups[2], 1, DAT_LANDBLOCK_INFO, 0x1234FFFE, true, "absent");
    assert_group(&groups[3], 5, DAT_PALETTE, 0x04000001, false, "left over");
    audit_release(&audit);
    dat_set_release(&set);
}

TEST(a_damaged_directory_and_a_lost_region_still_give_a_report_without_a_path)
{
    struct dat_set set;
    dat_set_init(&set);
    set.portal->drafts.items[1]->bytes.size = 100;
    for (uint16_t landblock = 1; landblock <= 4; landblock++)
        dat_set_add_plain(&set, landblock, 0, 0, true);
    dat_set_open(&set);
    struct dat_container *cell = &set.files.containers[DAT_CELL];
    writer_patch_u32(&set.cell->image, cell->root + 4, cell->root);
    heap_free(cell->name);
    cell->name = heap_copy_text(NULL, "private/client_cell_1.dat");

    struct audit audit;
    audit_init(&audit, &set.files);
    assert_int_equal(audit.groups.count, 1);
    assert_group(&audit.groups.items[0], 1, DAT_REGION, DAT_REGION_ID, true, "ends too soon");
    assert_int_equal(audit.files[DAT_PORTAL].interrupted.code, 0);
    const char *message = audit.files[DAT_CELL].interrupted.message;
    assert_ptr_equal(strstr(message, "client_cell_1.dat is damaged"), message);
    audit_release(&audit);
    dat_set_release(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bad_record_counts_once_in_the_group_of_its_cause),
        cmocka_unit_test(a_damaged_directory_and_a_lost_region_still_give_a_report_without_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
