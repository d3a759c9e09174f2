/* Every way in which a login fails, in words that say what to do about it. */
#include "client/login_local.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

enum {
    RETRY = 1,       /* a new login may well succeed */
    SERVER_ENDS = 2, /* it is closing the session itself, and a Disconnect would prolong that */
};

static void fail(struct login *login, enum login_cause cause, unsigned traits, const char *format,
                 ...) PRINTF_LIKE(4);

static void fail(struct login *login, enum login_cause cause, unsigned traits, const char *format,
                 ...)
{
    struct login_failure failure = {
        cause, login->state, traits & RETRY, {.code = EXIT_RUN_FAILED}, login_heard_seconds(login)};
    char text[sizeof failure.error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    text_copy(failure.error.message, sizeof failure.error.message, text);

    if (login->state == LOGIN_IN_WORLD || login->state == LOGIN_LOGGING_OFF)
        ledger_add(login->options.ledger, COUNTER_NET_DISCONNECTS, 1);
    if (traits & SERVER_ENDS)
        login_set_state(login, LOGIN_CLOSED, INFINITY);
    else
        login_disconnect(login, login->now);
    login_report(login, (struct login_event){LOGIN_EVENT_FAILED, .failure = &failure});
}

static void fail_for_code(struct login *login, uint32_t code)
{
    const char *account = login->credentials.account;
    switch (code) {
    case CHARACTER_ERROR_ACCOUNT_IN_USE:
        fail(login, LOGIN_ACCOUNT_IN_USE, RETRY | SERVER_ENDS,
             "account \"%s\" is in use by another connection; stop any other run that uses it",
             account);
        break;
    case CHARACTER_ERROR_SERVER_DOWN:
        fail(login, LOGIN_SERVER_CLOSING, RETRY | SERVER_ENDS,
             "the server is shutting down; try again once it is back");
        break;
    case CHARACTER_ERROR_SERVER_FULL:
        fail(login, LOGIN_SERVER_FULL, RETRY,
             "the server is full, closed or still starting; raise MaximumAllowedSessions (and "
             "MaximumAllowedSessionsPerIPAddress) in its Config.js, or run fewer clients");
        break;
    case CHARACTER_ERROR_NO_ACCOUNT:
    case CHARACTER_ERROR_ACCOUNT_INVALID:
        fail(login, LOGIN_NO_ACCOUNT, SERVER_ENDS,
             "the server has no account \"%s\" and would not make one; keep the name within %d "
             "characters, and create it or set AllowAutoAccountCreation in the server's Config.js",
             account, LONGEST_ACCOUNT);
        break;
    case CHARACTER_ERROR_SAVE_FAILED:
        fail(login, LOGIN_BOOTED, RETRY | SERVER_ENDS,
             "the server could not save the character of \"%s\"; see its log and its database",
             account);
        break;
    default:
        fail(login, LOGIN_CHARACTER_REFUSED, 0,
             "the server would not %s the character of \"%s\" (CharacterError 0x%02X); see its log",
             login->state == LOGIN_DELETING ? "delete" : "play", account, code);
    }
}

static void fail_for_dats(struct login *login, const char *how)
{
    const struct login_data *data = login->options.data;
    fail(login, LOGIN_DAT_MISMATCH, 0,
         "our DAT files (iterations: portal %d, cell %d, language %d) are not the server's; point "
         "--dat-dir at a copy of the files that it uses. It%s",
         data->portal_iterations, data->cell_iterations, data->language_iterations, how);
}

/* A boot carries no code, only a sentence that starts " because". */
static void fail_for_boot(struct login *login, const char *reason)
{
    const char *account = login->credentials.account;
    bool connecting = login->state == LOGIN_CONNECTING;
    if (connecting && strstr(reason, "password")) {
        fail(login, LOGIN_WRONG_PASSWORD, SERVER_ENDS,
             "wrong password for account \"%s\"; give the password, or the PORTALSTORM_SECRET, "
             "that the account was made with",
             account);
    } else if (login->established && login->awaited & AWAITED_DDD_END) {
        char how[256] = "";
        text_append(how, sizeof how, " refused us%s", reason);
        fail_for_dats(login, how);
    } else {
        fail(login, LOGIN_BOOTED, SERVER_ENDS | (connecting ? 0 : RETRY),
             "the server booted account \"%s\"%.300s", account, reason);
    }
}

static void fail_for_creation(struct login *login, uint32_t result)
{
    if (result == CREATION_NAME_TAKEN || result == CREATION_NAME_BANNED)
        fail(login, LOGIN_CHARACTER_REFUSED, 0,
             "the server refused the name \"%s\" and %d others as taken or taboo; choose another",
             login->character, LOGIN_NAME_ATTEMPTS - 1);
    else if (result == CREATION_DATABASE_DOWN)
        fail(login, LOGIN_CHARACTER_REFUSED, RETRY,
             "the server could not store the new character \"%s\"; see its log and its database",
             login->character);
    else
        fail(login, LOGIN_CHARACTER_REFUSED, 0,
             "the server would not create \"%s\" (result %u); check that --dat-dir holds the files "
             "that it uses",
             login->character, result);
}

void login_fail_refused(struct login *login, const struct message *refusal)
{
    if (refusal->type == MESSAGE_CHARACTER_ERROR)
        fail_for_code(login, refusal->code);
    else if (refusal->type == MESSAGE_CHARACTER_CREATED)
        fail_for_creation(login, refusal->character_created.result);
    else if (refusal->type == MESSAGE_DDD_BEGIN)
        fail_for_dats(login, " offered to patch them");
    else if (refusal->type == MESSAGE_ACCOUNT_BOOT)
        fail_for_boot(login, refusal->boot.reason ? refusal->boot.reason : "");
    else
        fail(login, LOGIN_BANNED, SERVER_ENDS,
             "account \"%s\" is banned for %u s more; lift that with @unban",
             login->credentials.account, refusal->boot.seconds_left);
}

void login_fail_timed_out(struct login *login)
{
    static const char *const requests[] = {
        [LOGIN_CONNECTING] = "the login",
        [LOGIN_CREATING] = "a request for a new character",
        [LOGIN_DELETING] = "a request to delete a character",
        [LOGIN_ENTERING] = "a request to enter the world",
        [LOGIN_LOGGING_OFF] = "a request to log off",
    };
    if (!login->established && *login->stray_source)
        fail(login, LOGIN_OTHER_ADDRESS, 0,
             "the answers came from %s, which is not where the login was sent; give --server the "
             "address that the server answers from, or set Host in its Config.js to the one that "
             "you gave",
             login->stray_source);
    else if (!login->link)
        fail(login, LOGIN_SERVER_SILENT, RETRY,
             "no answer from the server in %g s; check that it is running, that the address and "
             "port are its own, and that no firewall drops UDP",
             LOGIN_FIRST_ANSWER_SECONDS);
    else if (!login->established)
        fail(login, LOGIN_SECOND_PORT_SILENT, RETRY,
             "the server answered on its first port but not on the next one up; open or forward "
             "that UDP port too, or, if the server is overloaded, lengthen the ramp");
    else if (login->state == LOGIN_ENTERING && login->still_in_world)
        fail(login, LOGIN_ACCOUNT_IN_USE, RETRY,
             "the character of \"%s\" has been leaving the world for %g s; see the server's log",
             login->credentials.account, LOGIN_REQUEST_SECONDS);
    else
        fail(login, LOGIN_TIMED_OUT, RETRY,
             "the server is there but left %s unanswered; it is overloaded, or its log will show "
             "an exception",
             requests[login->state]);
}

void login_fail_silent(struct login *login)
{
    fail(login, LOGIN_CONNECTION_LOST, RETRY,
         "nothing from the server for %g s; it has stopped, or has dropped this connection",
         LOGIN_SILENCE_SECONDS);
}

void login_fail_link(struct login *login, enum link_fault fault)
{
    double taken = link_observations(login->link)->last_taken;
    if (fault == LINK_STALLED && login->last_heard > taken + LOGIN_SILENCE_SECONDS) {
        fail(login, LOGIN_UNHEARD, RETRY,
             "the server is still sending, but has taken nothing from us since %.0f s after the "
             "login; see its log, and any proxy or NAT on the way",
             login_heard_seconds(login));
        return;
    }
    char reason[160] = "";
    if (fault == LINK_STALLED)
        text_append(reason, sizeof reason,
                    "lost packets were not made good, or a message not finished, in %g s",
                    LINK_STALL_SECONDS);
    else if (fault == LINK_DATA_LOST)
        text_append(reason, sizeof reason,
                    "the server no longer has packets that never reached us");
    else if (fault == LINK_OVERFLOWED)
        text_append(
            reason, sizeof reason,
            "what waits behind an unfinished message has passed the limit of %d messages or %d MB",
            INBOX_MOST_AHEAD, INBOX_MOST_BYTES >> 20);
    else
        text_append(reason, sizeof reason,
                    "what the server has yet to take from us has passed the limit of %d MB",
                    LINK_MOST_QUEUED_BYTES >> 20);
    fail(login, LOGIN_CONNECTION_LOST, RETRY,
         "the connection broke: %s; look for packet loss, and in the server's log", reason);
}
