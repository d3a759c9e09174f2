/* Talk, blows and questions: messages that leave nothing behind but an event. */

#include "client/player/player_local.h"

void news_handle(struct player *player, const struct message *message)
{
    const struct chat *chat = &message->chat;
    const struct blow *blow = &message->blow;
    const struct confirmation *question = &message->confirmation;
    switch (message->type) {
    case MESSAGE_TOLD:
        player_note(player, PLAYER_EVENT_TOLD, chat->sender_guid, 0, chat->sender, chat->text);
        break;
    case MESSAGE_SPEECH:
    case MESSAGE_RANGED_SPEECH:
    case MESSAGE_EMOTE:
    case MESSAGE_SOUL_EMOTE:
        if (chat->sender_guid != player->guid)
            player_note(player, PLAYER_EVENT_HEARD, chat->sender_guid, 0, chat->sender, chat->text);
        break;
    case MESSAGE_SYSTEM_CHAT:
    case MESSAGE_TRANSIENT_TEXT:
    case MESSAGE_POPUP:
        player_note(player, PLAYER_EVENT_NOTICE, 0, 0, NULL, chat->text);
        break;
    case MESSAGE_YOU_WERE_HIT:
        player_note(player, PLAYER_EVENT_HIT, 0, blow->damage, blow->name, NULL);
        break;
    case MESSAGE_YOU_HIT:
        player_note(player, PLAYER_EVENT_STRUCK, 0, blow->damage, blow->name, NULL);
        break;
    case MESSAGE_YOU_KILLED:
        player_note(player, PLAYER_EVENT_KILLED, 0, 0, NULL, chat->text);
        break;
    case MESSAGE_YOU_DIED:
        player_note(player, PLAYER_EVENT_DIED, 0, 0, NULL, chat->text);
        break;
    case MESSAGE_CONFIRMATION_REQUEST:
        player_note(player, PLAYER_EVENT_ASKED, question->context, question->type, NULL,
                    question->text);
        break;
    default:
        break;
    }
}
