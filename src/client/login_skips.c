/* What a login cannot understand costs only itself. Each is counted, and put into words. */
#include "client/login_local.h"

#include "base/text.h"

enum {
    DETAIL_BYTES = 256
};

static void skip(struct login *login, enum counter counter, const char *detail)
{
    ledger_add(login->options.ledger, counter, 1);
    if (login->options.skipped)
        login->options.skipped(login->options.context,
                               counter == COUNTER_NET_MALFORMED ? "malformed" : "unknown-message",
                               detail);
}

void login_skip_datagram(struct login *login)
{
    char detail[DETAIL_BYTES] = "";
    text_append(detail, sizeof detail,
                "skipped a datagram from the server that is no packet of the game, or is over the "
                "limit of %d bytes",
                MAX_DATAGRAM_BYTES);
    skip(login, COUNTER_NET_MALFORMED, detail);
}

void login_skip_pieces(struct login *login)
{
    char detail[DETAIL_BYTES] = "";
    text_append(detail, sizeof detail,
                "skipped a message from the server whose pieces do not fit together, or are more "
                "than the limit of %d",
                INBOX_MOST_PIECES);
    skip(login, COUNTER_NET_MALFORMED, detail);
}

void login_skip_message(struct login *login, const struct message *message)
{
    char detail[DETAIL_BYTES] = "skipped the server's ";
    if (message->type != MESSAGE_UNKNOWN)
        text_append(detail, sizeof detail, "%s", message_name(message->type));
    else if (message->subtype)
        text_append(detail, sizeof detail, "event 0x%04X", message->subtype);
    else
        text_append(detail, sizeof detail, "message 0x%04X", message->opcode);
    text_append(detail, sizeof detail, ", since %s; `portalstorm decode` shows it in a capture",
                message->flaw ? message->flaw : "it is unknown here");
    skip(login, message->flaw ? COUNTER_NET_MALFORMED : COUNTER_NET_UNKNOWN_MESSAGES, detail);
}
