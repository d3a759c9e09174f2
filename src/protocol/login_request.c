#include "protocol/login_request.h"

static void read_characters(struct reader *body, size_t length, char *out, size_t size)
{
    const uint8_t *characters = reader_bytes(body, length);
    if (characters)
        memcpy(out, characters, MIN(length, size - 1));
}

static void read_text(struct reader *body, char *out, size_t size)
{
    read_characters(body, reader_u16(body), out, size);
    reader_align(body);
}

bool login_request_read(struct login_request *request, struct reader body)
{
    *request = (struct login_request){0};
    read_text(&body, request->version, sizeof request->version);
    reader_u32(&body);
    request->kind = reader_u32(&body);
    reader_bytes(&body, 8);
    read_text(&body, request->account, sizeof request->account);
    read_text(&body, (char[1]){0}, 1);
    if (request->kind == CREDENTIALS_BY_PASSWORD && reader_u32(&body) > 0)
        read_characters(&body, reader_u8(&body), request->password, sizeof request->password);
    return !body.failed;
}

void login_request_write(const struct login_request *request, struct writer *body)
{
    size_t length = strlen(request->password);
    writer_padded_text(body, request->version);
    size_t size_offset = body->size;
    writer_u32(body, 0);
    writer_u32(body, request->kind);
    writer_zeros(body, 8);
    writer_padded_text(body, request->account);
    writer_padded_text(body, "");
    writer_u32(body, (uint32_t)length + 1);
    writer_u8(body, (uint8_t)length);
    writer_bytes(body, request->password, length);
    writer_patch_u32(body, size_offset, (uint32_t)(body->size - size_offset - 4));
}
