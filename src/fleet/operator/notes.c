#include "fleet/operator/notes.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>

#include "fleet/digest.h"

#define GREETING "portalstorm"

enum {
    SIGNATURE_BYTES = 12,
    SIGNATURE_LETTERS = 2 * SIGNATURE_BYTES,
};

uint32_t note_place_code(const struct place *place)
{
    struct fingerprint fingerprint = fingerprint_text(
        place_is_named(place) ? place->name : position_text(&place->position).text);
    return (uint32_t)strtoull(fingerprint.text, NULL, 16) | 1;
}

struct secret note_key(const struct secret *secret, const char *resolved_scenario, double start_at)
{
    char run[80];
    snprintf(run, sizeof run, "notes %s %.3f", fingerprint_text(resolved_scenario).text, start_at);
    uint8_t digest[DIGEST_BYTES];
    digest_keyed(secret->text, run, digest);
    struct secret key;
    digest_to_hex(digest, sizeof digest, key.text);
    return key;
}

/* The server marks staff with a "+" in some places and not in others. */
static void sign(const struct secret *key, const char *sender, const char *body, size_t length,
                 char signature[SIGNATURE_LETTERS + 1])
{
    char both[NOTE_TEXT_BYTES + LOGIN_NAME_BYTES + 1];
    snprintf(both, sizeof both, "%.*s\n%s", (int)length, body, sender + (*sender == '+'));
    uint8_t digest[DIGEST_BYTES];
    digest_keyed(key->text, both, digest);
    digest_to_hex(digest, SIGNATURE_BYTES, signature);
}

void note_write(const struct secret *key, const char *sender, const struct note *note,
                char text[NOTE_TEXT_BYTES])
{
    int length =
        snprintf(text, NOTE_TEXT_BYTES - SIGNATURE_LETTERS,
                 GREETING " %d %d %" PRIu32 " %" PRIu32 " %" PRIu32 " %lld ", (int)note->kind,
                 note->client, note->serial, note->guid, note->place, llround(note->time * 1e6));
    sign(key, sender, text, (size_t)length, text + length);
}

bool note_read(const struct secret *key, const char *sender, const char *text, struct note *note)
{
    size_t length = strlen(text);
    if (length < strlen(GREETING) + SIGNATURE_LETTERS || length >= NOTE_TEXT_BYTES)
        return false;
    length -= SIGNATURE_LETTERS;
    char signature[SIGNATURE_LETTERS + 1];
    sign(key, sender, text, length, signature);
    if (CRYPTO_memcmp(signature, text + length, SIGNATURE_LETTERS) != 0)
        return false;

    char *next;
    long long kind = strtoll(text + strlen(GREETING), &next, 10);
    note->client = (int)strtol(next, &next, 10);
    note->serial = (uint32_t)strtoul(next, &next, 10);
    note->guid = (uint32_t)strtoul(next, &next, 10);
    note->place = (uint32_t)strtoul(next, &next, 10);
    note->time = (double)strtoll(next, &next, 10) / 1e6;
    note->kind = (enum note_kind)CLAMP(kind, 0, NOTE_KIND_COUNT);
    return note->kind == kind && kind < NOTE_KIND_COUNT;
}
