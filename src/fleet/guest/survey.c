#include "fleet/guest/survey.h"

#include <stdarg.h>

#include "fleet/guards.h"
#include "fleet/operator/need.h"
#include "fleet/operator/replies.h"

struct survey {
    const struct plan *plan;
    struct party *party;
    FILE *out;
    enum exit_code code;
    bool roster_judged;
};

PRINTF_LIKE(3) static void say(struct survey *survey, const char *label, const char *format, ...)
{
    char line[sizeof(struct error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    fprintf(survey->out, "%-9s %s\n", label, line);
    fflush(survey->out);
}

static void demand(struct survey *survey, const struct error *error)
{
    say(survey, "change", "%s", error->message);
    survey->code = MAX(survey->code, error->code);
}

static void judge_roster(struct survey *survey, const struct guest *guest)
{
    const struct login_roster *roster = guest_roster(guest);
    struct error error;
    say(survey, "ok", "\"%s\" answers on both ports, and has our DAT files", roster->world);
    if (guard_session_limit(survey->plan, roster, &error))
        say(survey, "ok", "it allows %d sessions", roster->session_limit);
    else
        demand(survey, &error);
    if (survey->plan->scenario->search.step && roster->session_limit > 0 &&
        roster->session_limit <= survey->plan->scenario->clients)
        say(survey, "note",
            "the search cannot go beyond them; raise MaximumAllowedSessions in its "
            "Config.js, or that may be the limit that it finds");
    if (guard_other_players(survey->plan, guest_strangers(guest), &error))
        say(survey, "ok", "other players online: %d", guest_strangers(guest));
    else
        demand(survey, &error);
    survey->roster_judged = true;
}

static struct guest *log_in(struct survey *survey, const struct credentials *credentials,
                            const char *who, struct login_failure *failure)
{
    struct guest *guest = guest_arrive(survey->party, credentials, failure);
    if (guest && !survey->roster_judged)
        judge_roster(survey, guest);
    if (guest)
        return guest;
    error_add_context(&failure->error, "%s could not log in", who);
    if (failure->cause == LOGIN_NO_ACCOUNT && credentials != &survey->plan->operator_login)
        text_append(failure->error.message, sizeof failure->error.message,
                    "; \"portalstorm accounts create\" can make the bots' accounts");
    demand(survey, &failure->error);
    return NULL;
}

/* The higher of the two levels that matter which the account has, 0 for neither, or -1. A command
 * without its arguments shows the right and does nothing. */
static int find_level(struct guest *guest, struct error *error)
{
    enum guest_answer answer = guest_ask(guest, REPLY_SUDO "teleloc", "Invalid", error);
    if (answer == GUEST_GRANTED)
        return LEVEL_TO_MOVE;
    if (answer == GUEST_REFUSED)
        answer = guest_ask(guest, GUARD_STAFF_QUESTION, GUARD_STAFF_MARK, error);
    return answer == GUEST_GRANTED ? LEVEL_TO_WATCH : answer == GUEST_REFUSED ? 0 : -1;
}

static void judge_level(struct survey *survey, struct guest *guest)
{
    const char *account = survey->plan->operator_login.account;
    struct error error;
    int level = find_level(guest, &error);
    if (level < 0 || !operator_level_suffices(survey->plan->scenario, account, level, &error))
        demand(survey, &error);
    else if (level == LEVEL_TO_MOVE)
        say(survey, "ok", "the operator can read the server's figures, and move and prepare bots");
    else
        say(survey, "note",
            "the operator cannot %s; for that, type \"set-accountaccess %s %d\" on "
            "the server's console",
            level ? "move bots or run @forcegc" : "read the server's figures", account,
            LEVEL_TO_MOVE);
}

/* False if a bot's login would only fail in the same way. */
static bool try_operator(struct survey *survey)
{
    const struct plan *plan = survey->plan;
    struct login_failure failure;
    if (!plan->has_operator) {
        if (operator_can_be_spared(plan->scenario, &failure.error))
            say(survey, "note",
                "without PORTALSTORM_OPERATOR and PORTALSTORM_OPERATOR_PASSWORD, a "
                "run has none of the server's own figures");
        else
            demand(survey, &failure.error);
        return true;
    }
    struct guest *guest = log_in(survey, &plan->operator_login, "the operator", &failure);
    if (!guest)
        return failure.cause == LOGIN_WRONG_PASSWORD || failure.cause == LOGIN_NO_ACCOUNT ||
               failure.cause == LOGIN_BANNED;
    judge_level(survey, guest);
    guest_leave(guest);
    return true;
}

static void try_bot(struct survey *survey)
{
    const struct credentials *bot = &survey->plan->accounts[0];
    struct login_failure failure;
    struct guest *guest = log_in(survey, bot, "the first bot", &failure);
    if (!guest)
        return;
    struct error error;
    enum guest_answer answer = guest_ask(guest, GUARD_STAFF_QUESTION, GUARD_STAFF_MARK, &error);
    if (answer == GUEST_GRANTED)
        guard_refuse_staff(bot->account, &error);
    if (answer == GUEST_REFUSED)
        say(survey, "ok", "%s enters the world as an ordinary player", bot->account);
    else
        demand(survey, &error);
}

enum exit_code survey_server(const struct plan *plan, struct network *network, FILE *out)
{
    struct survey survey = {plan, party_create(plan, network), out, EXIT_PASSED, false};
    if (try_operator(&survey))
        try_bot(&survey);
    party_destroy(survey.party);
    return survey.code;
}
