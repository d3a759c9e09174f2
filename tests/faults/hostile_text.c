/* Linked in with --wrap=codec_text, it makes the stand-in end every text with terminal commands. */
#include <string.h>

#include "base/text.h"
#include "protocol/codec_local.h"

void honest_text(struct codec *codec, const char *name,
                 const char **text) __asm__("__real_codec_text");
void hostile_text(struct codec *codec, const char *name,
                  const char **text) __asm__("__wrap_codec_text");

/* On the wire, which is Windows-1252: CSI and OSC by ESC; CSI as a byte, and in UTF-8; and the
 * right-to-left override in UTF-8. */
#define COMMANDS "\033[2J\033]0;title\a\b \u203A2J \u00C2\u203A2J \u00E2\u20AC\u00AE"

void hostile_text(struct codec *codec, const char *name, const char **text)
{
    char tainted[8192] = "";
    const char *replacement = tainted;
    /* A client must still know its own account and character. */
    bool is_spared = !*text || strcmp(name, "account") == 0 || strstr(*text, "Storm ");
    if (codec->mode == CODEC_WRITE && codec->sender == FROM_SERVER && !is_spared) {
        text_append(tainted, sizeof tainted, "%s" COMMANDS, *text);
        text = &replacement;
    }
    honest_text(codec, name, text);
}
