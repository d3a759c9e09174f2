#include "fleet/setup/server_check.h"

#include <stdarg.h>

#include "fleet/guards.h"
#include "fleet/operator/need.h"
#include "fleet/operator/replies.h"

struct survey {
    const struct plan *plan;
    struct login_pool *pool;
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

static void judge_roster(struct survey *survey, const struct bare_login *bare)
{
    const struct login_roster *roster = bare_login_roster(bare);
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
    if (guard_other_players(survey->plan, bare_login_strangers(bare), &error))
        say(survey, "ok", "other players online: %d", bare_login_strangers(bare));
    else
        demand(survey, &error);
    survey->roster_judged = true;
}

static struct bare_login *log_in(struct survey *survey, const struct credentials *credentials,
                                 const char *who, struct login_failure *failure)
{
    struct bare_login *bare = bare_login_open(survey->pool, credentials, failure);
    if (bare && !survey->roster_judged)
        judge_roster(survey, bare);
    if (bare)
        return bare;
    error_add_context(&failure->error, "%s could not log in", who);
    if (failure->cause == LOGIN_NO_ACCOUNT && credentials != &survey->plan->operator_login)
        text_append(failure->error.message, sizeof failure->error.message,
                    "; \"portalstorm accounts create\" can make the bots' accounts");
    demand(survey, &failure->error);
    return NULL;
}

/* The higher of the two levels that matter which the account has, 0 for neither, or -1. A command
 * without its arguments shows the right and does nothing. */
static int find_level(struct bare_login *bare, struct error *error)
{
    enum bare_login_answer answer = bare_login_ask(bare, REPLY_SUDO "teleloc", "Invalid", error);
    if (answer == COMMAND_GRANTED)
        return LEVEL_TO_MOVE;
    if (answer == COMMAND_REFUSED)
        answer = bare_login_ask(bare, GUARD_STAFF_QUESTION, GUARD_STAFF_MARK, error);
    return answer == COMMAND_GRANTED ? LEVEL_TO_WATCH : answer == COMMAND_REFUSED ? 0 : -1;
}

static void judge_level(struct survey *survey, struct bare_login *bare)
{
    const char *account = survey->plan->operator_login.account;
    struct error error;
    int level = find_level(bare, &error);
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
    struct bare_login *bare = log_in(survey, &plan->operator_login, "the operator", &failure);
    if (!bare)
        return failure.cause == LOGIN_WRONG_PASSWORD || failure.cause == LOGIN_NO_ACCOUNT ||
               failure.cause == LOGIN_BANNED;
    judge_level(survey, bare);
    bare_login_close(bare);
    return true;
}

static void try_bot(struct survey *survey)
{
    const struct credentials *bot = &survey->plan->accounts[0];
    struct login_failure failure;
    struct bare_login *bare = log_in(survey, bot, "the first bot", &failure);
    if (!bare)
        return;
    struct error error;
    enum bare_login_answer answer =
        bare_login_ask(bare, GUARD_STAFF_QUESTION, GUARD_STAFF_MARK, &error);
    if (answer == COMMAND_GRANTED)
        guard_refuse_staff(bot->account, &error);
    if (answer == COMMAND_REFUSED)
        say(survey, "ok", "%s enters the world as an ordinary player", bot->account);
    else
        demand(survey, &error);
}

enum exit_code server_check(const struct plan *plan, struct network *network, FILE *out)
{
    struct survey survey = {plan, login_pool_create(plan, network), out, EXIT_PASSED, false};
    if (try_operator(&survey))
        try_bot(&survey);
    login_pool_destroy(survey.pool);
    return survey.code;
}
