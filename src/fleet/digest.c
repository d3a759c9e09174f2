#include "fleet/digest.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdio.h>
#include <string.h>

#include "base/heap.h"

void digest_to_hex(const uint8_t *bytes, size_t count, char *text)
{
    for (size_t i = 0; i < count; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}

static struct fingerprint shorten(const uint8_t digest[DIGEST_BYTES])
{
    struct fingerprint fingerprint;
    digest_to_hex(digest, sizeof fingerprint.text / 2, fingerprint.text);
    return fingerprint;
}

struct fingerprint fingerprint_text(const char *text)
{
    uint8_t digest[DIGEST_BYTES] = {0};
    EVP_Digest(text, strlen(text), digest, NULL, EVP_sha256(), NULL);
    return shorten(digest);
}

struct fingerprint fingerprint_file(const char *path)
{
    FILE *file = heap_check(fopen(path, "rbe"));
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool good = file && context && EVP_DigestInit(context, EVP_sha256());
    uint8_t chunk[16384];
    for (size_t size; good && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        good = EVP_DigestUpdate(context, chunk, size);
    uint8_t digest[DIGEST_BYTES];
    good = good && EVP_DigestFinal(context, digest, NULL);
    EVP_MD_CTX_free(context);
    if (file)
        fclose(file);
    return good ? shorten(digest) : (struct fingerprint){""};
}

void digest_keyed(const char *key, const char *text, uint8_t digest[DIGEST_BYTES])
{
    HMAC(EVP_sha256(), key, (int)strlen(key), (const uint8_t *)text, strlen(text), digest, NULL);
}
