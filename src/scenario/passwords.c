#include "scenario/passwords.h"

#include <string.h>
#include <strings.h>

#include "base/writer.h"

static size_t command_length(const char *text)
{
    static const char *const commands[] = {"passwd ", "accountcreate ", "set-accountpassword "};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strncasecmp(text, commands[i], strlen(commands[i])) == 0)
            return strlen(commands[i]);
    return 0;
}

json_t *passwords_hide(const char *text, const char *ends)
{
    struct writer out = writer_growing(NULL);
    while (*text) {
        size_t length = command_length(text);
        writer_bytes(&out, text, MAX(length, 1));
        text += MAX(length, 1);
        if (length > 0) {
            writer_bytes(&out, "...", strlen("..."));
            text += strcspn(text, ends);
        }
    }
    json_t *hidden = json_stringn(out.size ? (const char *)out.data : "", out.size);
    writer_release(&out);
    return hidden;
}
