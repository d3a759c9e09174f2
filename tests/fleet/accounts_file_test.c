#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fleet/accounts_file.h"

static bool read_two(const char *text, struct credentials accounts[2], struct error *error)
{
    char path[] = P_tmpdir "/portalstorm-accounts.XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    bool read = accounts_file_read(path, accounts, 2, error);
    unlink(path);
    return read;
}

TEST(a_list_is_read_as_people_and_spreadsheets_save_it)
{
    const char *forms[] = {
        "alice Secret1\nbob Secret2",
        "# ours\n\n  alice \t Secret1 \nbob Secret2\u00A0\ncarol Secret3\n",
        "alice Secret1\rbob Secret2\r",
        "\uFEFFAccount,Password\r\nalice,Secret1\r\n,\r\nbob,Secret2\r\n",
        "account password\nalice, Secret1\nbob , Secret2\n",
        "\"User name\";\"Password\";\n\"alice\";\"Secret1\";\nbob;Secret2;;\n",
        "alice\tSecret1\t\t\nbob\u00A0Secret2\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct credentials accounts[2] = {0};
        struct error error;
        if (!read_two(forms[i], accounts, &error))
            fail_msg("%s: %s", forms[i], error.message);
        assert_string_equal(accounts[0].account, "alice");
        assert_string_equal(accounts[0].password, "Secret1");
        assert_string_equal(accounts[1].account, "bob");
        assert_string_equal(accounts[1].password, "Secret2");
    }
}

TEST(a_password_can_hold_any_ascii)
{
    struct credentials accounts[2] = {0};
    struct error error;
    assert_true(read_two("alice a,b;\"#\nbob,\" c, \"\"d\"\" \"\n", accounts, &error));
    assert_string_equal(accounts[0].password, "a,b;\"#");
    assert_string_equal(accounts[1].password, " c, \"d\" ");
}

TEST(what_can_be_read_two_ways_is_refused_with_its_line_and_without_its_password)
{
    const char *refused[][2] = {
        {"alice Secret1\nbob Secret2 main tank\n", "line 2: it has more than"},
        {"alice,Secret1,Secret2\n", "line 1: it has more than"},
        {"alice,,Secret1\n", "line 1: it needs an account in its first column"},
        {"alice ,Secret1\n", "line 1: its \",\" may be a separator"},
        {"alice \"Secret1\n", "line 1: a double quote is not closed"},
        {"password,account\nSecret1,alice\n", "line 1: the passwords come first"},
        {"Bot accounts\nMarch 2027\naccount,password\n", "line 3: this heading is not the first"},
        {"account,password\nalice,Secret1\n", "has 1 accounts, and the run needs 2"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct credentials accounts[2] = {0};
        struct error error = {0};
        if (read_two(refused[i][0], accounts, &error) || !strstr(error.message, refused[i][1]))
            fail_msg("%s: %s", refused[i][0], error.message);
        assert_null(strstr(error.message, "Secret"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_read_as_people_and_spreadsheets_save_it),
        cmocka_unit_test(a_password_can_hold_any_ascii),
        cmocka_unit_test(
            what_can_be_read_two_ways_is_refused_with_its_line_and_without_its_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
