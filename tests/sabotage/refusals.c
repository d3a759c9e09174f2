/* The harms in which the server refuses something. */
#include "sabotage/saboteur.h"
#include "standin/standin_local.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(account_create);
WRAPPED(avatar_handle);

struct account *__wrap_account_create(struct standin *server, const char *name,
                                      const char *password)
{
    bool refuses = saboteur_orders()->harm == HARM_REFUSE_LOGINS &&
                   (int)server->accounts.count > saboteur_orders()->accounts;
    return __real_account_create(server, name, refuses ? "another password" : password);
}

void __wrap_avatar_handle(struct standin *server, struct avatar *avatar,
                          const struct message *message)
{
    /* Either message moves a player. */
    enum message_type action =
        message->type == MESSAGE_MOVE_TO_STATE ? MESSAGE_AUTONOMOUS_POSITION : message->type;
    if (saboteur_is_at(HARM_REFUSE_ACTION, server->now) && action == saboteur_orders()->action &&
        !avatar->session->account->admin)
        saboteur_orders()->refusals++;
    else
        __real_avatar_handle(server, avatar, message);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
