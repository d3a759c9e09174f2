/*
 * The body of a LoginRequest.
 *
 *   text version | u32 size of the rest | u32 kind | u32 flags | u32 timestamp | text account |
 *   text "" | u32 n + 1 | u8 n | n characters of password
 */
#pragma once

#include "base/reader.h"
#include "base/writer.h"

#define CLIENT_VERSION "1802"

enum {
    CREDENTIALS_BY_PASSWORD = 2,
    LONGEST_ACCOUNT = 50,
    LONGEST_PASSWORD = 127,
};

/* The text is as it was sent, cut to fit. */
struct login_request {
    char version[16];
    uint32_t kind;
    char account[2 * LONGEST_ACCOUNT];
    char password[LONGEST_PASSWORD + 1]; /* empty for any other kind */
};

/* False if the body is cut short. */
bool login_request_read(struct login_request *request, struct reader body);
void login_request_write(const struct login_request *request, struct writer *body);
