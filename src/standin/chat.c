/* Speech, emotes and tells. */
#include "standin/standin_local.h"

static void tell(const struct standin *server, const struct avatar *avatar, const struct chat *chat)
{
    const struct avatar *listener = avatar_find(server, chat->recipient);
    if (!listener) {
        notify_error(avatar, WEENIE_ERROR_NOT_ONLINE);
        return;
    }
    if (listener != avatar)
        notify_text(avatar, CHAT_OWN_TELL, "You tell %s, \"%s\"", listener->body->name, chat->text);
    notify(listener,
           MESSAGE_OF(MESSAGE_TOLD,
                      .chat = {chat->text, avatar->body->name, .sender_guid = avatar->body->guid,
                               .target_guid = listener->body->guid, .type = CHAT_TELL}));
}

void chat_handle(struct standin *server, struct avatar *avatar, const struct message *message)
{
    const struct entity *body = avatar->body;
    const char *text = message->chat.text;
    enum message_type heard = message->type == MESSAGE_TALK         ? MESSAGE_SPEECH
                              : message->type == MESSAGE_SEND_EMOTE ? MESSAGE_EMOTE
                                                                    : MESSAGE_SOUL_EMOTE;
    if (message->type == MESSAGE_TELL)
        tell(server, avatar, &message->chat);
    else if (message->type == MESSAGE_TALK && text[0] == '@')
        commands_run(server, avatar, text + 1);
    else
        broadcast(server, body, HEARING_METRES,
                  MESSAGE_OF(heard, .chat = {text, body->name, .sender_guid = body->guid,
                                             .type = CHAT_SPEECH}));
}
