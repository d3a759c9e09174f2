#include "fleet/accounts_file.h"

#include <stdio.h>
#include <strings.h>

#include "base/text.h"
#include "base/units.h"
#include "scenario/text_file.h"

enum {
    LARGEST_FILE_MIB = 32, /* for the most clients, with the longest names and passwords */
    FIELD_BYTES = 256,     /* more than either may have */
};

struct row {
    char account[FIELD_BYTES], password[FIELD_BYTES];
};

/* Returns what follows the field, or NULL if its quotes are never closed. Without quotes it ends at
 * a space of any kind, or at one of `ends`. */
static const char *read_field(const char *at, const char *ends, char field[FIELD_BYTES])
{
    bool quoted = *at == '"';
    size_t length = 0;
    for (at += quoted; *at; at++) {
        if (quoted ? *at == '"' && *++at != '"' : strchr(ends, *at) || spaces_skip(at) != at) {
            field[length] = '\0';
            return at;
        }
        if (length < FIELD_BYTES - 1)
            field[length++] = *at;
    }
    field[length] = '\0';
    return quoted ? NULL : at;
}

static const char *skip_empty_columns(const char *at)
{
    for (at = spaces_skip(at); *at == ',' || *at == ';';)
        at = spaces_skip(at + 1);
    return at;
}

static bool read_row(const char *line, struct row *row, struct error *error)
{
    const char *end = read_field(line, ",;", row->account);
    if (end) {
        const char *at = spaces_skip(end);
        char separator[2] = "";
        if (*at == ',' || *at == ';') {
            if (at > end && spaces_skip(at + 1) == at + 1)
                return error_input(error,
                                   "its \"%c\" may be a separator or the password's first "
                                   "character; put the password in double quotes",
                                   *at);
            separator[0] = *at++;
        }
        at = spaces_skip(at);
        if (!*row->account || !*at || *at == ',' || *at == ';')
            return error_input(error, "it needs an account in its first column, and a password in "
                                      "its second");
        end = read_field(at, separator, row->password);
    }
    if (!end)
        return error_input(error, "a double quote is not closed; write one within quotes as \"\"");
    return !*skip_empty_columns(end) ||
           error_input(error, "it has more than an account and a password; remove the rest, or put "
                              "what holds a space or a separator in double quotes");
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcasecmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

static bool is_heading(const char *account, const char *password)
{
    static const char *const accounts[] = {
        "account",  "accounts",  "accountname", "account_name", "account name", "user",
        "username", "user_name", "user name",   "login",        "name",         NULL};
    static const char *const passwords[] = {"password", "passwords", "passwd", "pass",
                                            "pwd",      "pw",        NULL};
    return is_among(account, accounts) && is_among(password, passwords);
}

static bool take_account(const struct row *row, struct credentials *all, size_t index,
                         struct error *error)
{
    if (!accounts_set(&all[index], row->account, row->password, error))
        return false;
    for (size_t i = 0; i < index; i++)
        if (strcasecmp(all[i].account, row->account) == 0)
            return error_input(error, "%s is listed twice; each client needs its own account",
                               row->account);
    return true;
}

/* Rows past those that are needed are read too, so that a title above a heading is always seen. */
static bool take_line(const char *line, struct credentials *all, size_t count, size_t *found,
                      struct error *error)
{
    line = spaces_skip(line);
    if (*line == '#' || !*skip_empty_columns(line))
        return true;
    struct row row = {0};
    if (!read_row(line, &row, error))
        return false;
    if (is_heading(row.password, row.account))
        return error_input(error, "the passwords come first; put the accounts in the first column");
    if (is_heading(row.account, row.password))
        return *found == 0 || error_input(error, "this heading is not the first row; remove it, "
                                                 "and start any title above it with #");
    size_t index = (*found)++;
    return index >= count || take_account(&row, all, index, error);
}

bool accounts_file_read(const char *path, struct credentials *credentials, size_t count,
                        struct error *error)
{
    if (!secret_check_private(path, error))
        return false;
    char *text = text_file_load(path, LARGEST_FILE_MIB, error);
    if (!text)
        return error_within(error, "%s", path);
    bool good = true;
    size_t found = 0;
    char *rest = text;
    for (int number = 1; good && rest; number++) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        good = take_line(line, credentials, count, &found, error) ||
               error_within(error, "%s: line %d", path, number);
    }
    heap_free(text);
    return good &&
           (found >= count ||
            error_input(error, "%s has %zu accounts, and the run needs %zu", path, found, count));
}
