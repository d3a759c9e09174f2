/* Fingerprints, and the keyed hash that derives names and passwords. */
#pragma once

#include "base/common.h"

enum {
    DIGEST_BYTES = 32
};

/* Sixteen hexadecimal digits of SHA-256. */
struct fingerprint {
    char text[17];
};

struct fingerprint fingerprint_text(const char *text);
struct fingerprint fingerprint_file(const char *path); /* empty if it cannot be read */

/* HMAC-SHA-256. */
void digest_keyed(const char *key, const char *text, uint8_t digest[DIGEST_BYTES]);

/* `text` takes two characters a byte, and a NUL. */
void digest_to_hex(const uint8_t *bytes, size_t count, char *text);
