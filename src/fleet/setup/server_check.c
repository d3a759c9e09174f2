#include "fleet/setup/server_check.h"

#include <stdarg.h>

#include "fleet/guards.h"
#include "fleet/operator/need.h"
#include "fleet/operator/replies.h"

struct check {
    const struct plan *plan;
    struct login_pool *pool;
    FILE *out;
    enum exit_code code;
    bool roster_judged;
};

PRINTF_LIKE(3) static void say(struct check *check, const char *label, const char *format, ...)
{
    char line[sizeof(struct error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    fprintf(check->out, "%-9s %s\n", label, line);
    fflush(check->out);
}

static void demand(struct check *check, const struct error *error)
{
    say(check, "change", "%s", error->message);
    check->code = MAX(check->code, error->code);
}

static void judge_roster(struct check *check, const struct bare_login *bare)
{
    const struct login_roster *roster = bare_login_roster(bare);
    struct error error;
    say(check, "ok", "\"%s\" answers on both ports, and has our DAT files", roster->world);
    if (guard_session_limit(check->plan, roster, &error))
        say(check, "ok", "it allows %d sessions", roster->session_limit);
    else
        demand(check, &error);
    if (check->plan->scenario->search.step && roster->session_limit > 0 &&
        roster->session_limit <= check->plan->scenario->clients)
        say(check, "note",
            "the search cannot go beyond them; raise MaximumAllowedSessions in its "
            "Config.js, or that may be the limit that it finds");
    if (guard_other_players(check->plan, bare_login_strangers(bare), &error))
        say(check, "ok", "other players online: %d", bare_login_strangers(bare));
    else
        demand(check, &error);
    check->roster_judged = true;
}

static struct bare_login *log_in(struct check *check, const struct credentials *credentials,
                                 const char *who, struct login_failure *failure)
{
    struct bare_login *bare = bare_login_open(check->pool, credentials, failure);
    if (bare && !check->roster_judged)
        judge_roster(check, bare);
    if (bare)
        return bare;
    error_add_context(&failure->error, "%s could not log in", who);
    if (failure->cause == LOGIN_NO_ACCOUNT && credentials != &check->plan->operator_login)
        text_append(failure->error.message, sizeof failure->error.message,
                    "; \"portalstorm accounts create\" can make the bots' accounts");
    demand(check, &failure->error);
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

static void judge_level(struct check *check, struct bare_login *bare)
{
    const char *account = check->plan->operator_login.account;
    struct error error;
    int level = find_level(bare, &error);
    if (level < 0 || !operator_level_suffices(check->plan->scenario, account, level, &error))
        demand(check, &error);
    else if (level == LEVEL_TO_MOVE)
        say(check, "ok", "the operator can read the server's figures, and move and prepare bots");
    else
        say(check, "note",
            "the operator cannot %s; for that, type \"set-accountaccess %s %d\" on "
            "the server's console",
            level ? "move bots or run @forcegc" : "read the server's figures", account,
            LEVEL_TO_MOVE);
}

/* False if a bot's login would only fail in the same way. */
static bool try_operator(struct check *check)
{
    const struct plan *plan = check->plan;
    struct login_failure failure;
    if (!plan->has_operator) {
        if (operator_can_be_spared(plan->scenario, &failure.error))
            say(check, "note",
                "without PORTALSTORM_OPERATOR and PORTALSTORM_OPERATOR_PASSWORD, a "
                "run has none of the server's own figures");
        else
            demand(check, &failure.error);
        return true;
    }
    struct bare_login *bare = log_in(check, &plan->operator_login, "the operator", &failure);
    if (!bare)
        return failure.cause == LOGIN_WRONG_PASSWORD || failure.cause == LOGIN_NO_ACCOUNT ||
               failure.cause == LOGIN_BANNED;
    judge_level(check, bare);
    bare_login_close(bare);
    return true;
}

static void try_bot(struct check *check)
{
    const struct credentials *bot = &check->plan->accounts[0];
    struct login_failure failure;
    struct bare_login *bare = log_in(check, bot, "the first bot", &failure);
    if (!bare)
        return;
    struct error error;
    enum bare_login_answer answer =
        bare_login_ask(bare, GUARD_STAFF_QUESTION, GUARD_STAFF_MARK, &error);
    if (answer == COMMAND_GRANTED)
        guard_refuse_staff(bot->account, &error);
    if (answer == COMMAND_REFUSED)
        say(check, "ok", "%s enters the world as an ordinary player", bot->account);
    else
        demand(check, &error);
}

enum exit_code server_check(const struct plan *plan, struct network *network, FILE *out)
{
    struct check check = {plan, login_pool_create(plan, network), out, EXIT_PASSED, false};
    if (try_operator(&check))
        try_bot(&check);
    login_pool_destroy(check.pool);
    return check.code;
}
