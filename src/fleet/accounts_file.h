/* A user's file of existing accounts, as typed or as a spreadsheet saves it. */
#pragma once

#include "fleet/accounts.h"

/* Replaces `count` derived accounts by those of an owner-only file: an account and its password on
 * each line. The characters stay our own. No error quotes a password. */
bool accounts_file_read(const char *path, struct credentials *credentials, size_t count,
                        struct error *error);
