/* Character select: the DAT check, the list, and creating, deleting and choosing a character. */
#include "standin/standin_local.h"

#include <stdio.h>

#define DELETION_SECONDS 3600.0 /* for which a deleted character stays listed */
#define LOG_OFF_SECONDS  6.0

enum {
    CHARACTER_SLOTS = 11,
    UNLIMITED_SESSIONS = 65534,
};

static void send_error(struct session *session, enum character_error error)
{
    session_send(session, MESSAGE_OF(MESSAGE_CHARACTER_ERROR, .code = error));
}

static void drop_long_deleted(struct account *account, double now)
{
    size_t kept = 0;
    for (size_t i = 0; i < account->characters.count; i++) {
        struct character *character = account->characters.items[i];
        if (now < character->deleted_at + DELETION_SECONDS)
            account->characters.items[kept++] = character;
        else
            ARRAY_RELEASE(&character->pack);
    }
    account->characters.count = kept;
}

static void send_list(struct session *session)
{
    struct account *account = session->account;
    drop_long_deleted(account, session->server->now);
    struct arena arena = {.heap = session->server->heap};
    size_t count = account->characters.count;
    struct listed_character *listed = ARENA_NEW(&arena, struct listed_character, count);
    for (size_t i = 0; i < count; i++) {
        const struct character *character = account->characters.items[i];
        char *name = ARENA_NEW(&arena, char, NAME_BYTES + 1);
        snprintf(name, NAME_BYTES + 1, "%s%s", account->admin ? "+" : "", character->name);
        listed[i] =
            (struct listed_character){character->guid, name, isfinite(character->deleted_at)};
    }
    session_send(session, MESSAGE_OF(MESSAGE_CHARACTER_LIST,
                                     .character_list = {(uint32_t)count, listed, CHARACTER_SLOTS,
                                                        account->name, true}));
    arena_release(&arena);
}

static void show(struct session *session)
{
    const struct standin *server = session->server;
    uint32_t limit = server->options.session_limit;
    send_list(session);
    session_send(session, MESSAGE_OF(MESSAGE_SERVER_NAME,
                                     .server_name = {(int32_t)server->players_online,
                                                     limit ? (int32_t)limit : UNLIMITED_SESSIONS,
                                                     STANDIN_WORLD_NAME}));
}

void character_select_welcome(struct session *session)
{
    static const uint32_t languages[] = {0, 1};
    show(session);
    session_send(session,
                 MESSAGE_OF(MESSAGE_DDD_INTERROGATION,
                            .ddd_interrogation = {1, 1, 1, COUNT_OF(languages), languages}));
}

static void check_dats(struct session *session, const struct ddd_response *response)
{
    static const enum dat_file files[] = {
        [DDD_PORTAL] = DAT_PORTAL, [DDD_CELL] = DAT_CELL, [DDD_LANGUAGE] = DAT_LANGUAGE};
    for (size_t i = 0; i < response->file_count; i++) {
        const struct ddd_file *file = &response->files[i];
        if (file->type > 1 || file->id < DDD_PORTAL || file->id > DDD_LANGUAGE)
            continue;
        int64_t ours = session->server->files.iterations[files[file->id]];
        if (file->iterations == ours)
            continue;
        session_end(session, MESSAGE_OF(MESSAGE_ACCOUNT_BOOT,
                                        .boot.reason = file->iterations > ours
                                                           ? " because your DAT files are newer"
                                                           : " because your DAT files are older"));
        return;
    }
    session_send(session, MESSAGE_OF(MESSAGE_DDD_END));
}

static void create_character(struct session *session, const struct character_request *request)
{
    struct account *account = session->account;
    if (strcmp(request->account, account->name) != 0)
        return;
    if (request->skill_count != SKILL_ID_COUNT) {
        session_end(session, MESSAGE_OF(MESSAGE_ACCOUNT_BOOT,
                                        .boot.reason = " because the client's version is wrong"));
        return;
    }
    struct character_created created = {character_create(session->server, account, request), 0,
                                        request->name};
    if (created.result == CREATION_DONE)
        created.guid = account->characters.items[account->characters.count - 1]->guid;
    int copies = created.result == CREATION_NAME_TAKEN ? 2 : created.result != 0;
    for (; copies > 0; copies--)
        session_send(session, MESSAGE_OF(MESSAGE_CHARACTER_CREATED, .character_created = created));
}

static void delete_character(struct session *session, const struct character_choice *choice)
{
    struct account *account = session->account;
    struct character *character =
        choice->slot < account->characters.count ? account->characters.items[choice->slot] : NULL;
    if (!character || character->avatar || isfinite(character->deleted_at) ||
        strcmp(choice->account, account->name) != 0) {
        send_error(session, CHARACTER_ERROR_DELETE_REFUSED);
        return;
    }
    character->deleted_at = session->server->now;
    session_send(session, MESSAGE_OF(MESSAGE_CHARACTER_DELETED));
    send_list(session);
}

static void enter_world(struct session *session, const struct character_choice *choice)
{
    struct account *account = session->account;
    struct character **characters = account->characters.items;
    size_t slot = 0;
    while (slot < account->characters.count && characters[slot]->guid != choice->guid)
        slot++;
    if (slot == account->characters.count || isfinite(characters[slot]->deleted_at) ||
        strcmp(choice->account, account->name) != 0) {
        send_error(session, CHARACTER_ERROR_NOT_OWNED);
    } else if (characters[slot]->avatar) {
        send_error(session, CHARACTER_ERROR_STILL_IN_WORLD);
    } else {
        struct character *chosen = characters[slot];
        memmove(characters + 1, characters, slot * sizeof(struct character *));
        characters[0] = chosen;
        avatar_enter(session, chosen);
    }
}

static void finish_log_off(struct standin *server, void *owner)
{
    struct session *session = owner;
    if (session->avatar) {
        alarm_set(&server->session_timers, &session->step, server->now + POLL_SECONDS,
                  finish_log_off, session);
        return;
    }
    session->logging_off = false;
    session_send(session, MESSAGE_OF(MESSAGE_LOGGED_OFF));
    show(session);
}

void character_select_log_off(struct session *session)
{
    struct standin *server = session->server;
    if (!session->avatar || session->logging_off)
        return;
    session->logging_off = true;
    alarm_set(&server->session_timers, &session->step, server->now + LOG_OFF_SECONDS,
              finish_log_off, session);
    avatar_leave(server, session->avatar);
}

/* A message in the wrong state is dropped without a word. */
void character_select_handle(struct session *session, const struct message *message)
{
    if (message->type == MESSAGE_LOG_OFF)
        character_select_log_off(session);
    else if (session->avatar || session->logging_off)
        return;
    else if (message->type == MESSAGE_DDD_RESPONSE)
        check_dats(session, &message->ddd_response);
    else if (message->type == MESSAGE_CREATE_CHARACTER)
        create_character(session, &message->create_character);
    else if (message->type == MESSAGE_DELETE_CHARACTER)
        delete_character(session, &message->choice);
    else if (message->type == MESSAGE_ENTER_WORLD_REQUEST)
        session_send(session, MESSAGE_OF(MESSAGE_SERVER_READY));
    else if (message->type == MESSAGE_ENTER_WORLD)
        enter_world(session, &message->choice);
}
