#include "sabotage/campaign.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/command.h"
#include "results/analysis/assessment.h"
#include "sabotage/draw.h"

#define HISTORY "history.db"
#define TRIAL   "trial.db"

enum {
    /* A server that was asked less often has refused no more than bad luck would. */
    LEAST_REFUSALS = 3,
    MOST_REDRAWS = 3,
    MOST_WORDS = 40,
};

const char *const harm_names[] = {"nothing",           "server killed",  "server frozen",
                                  "server slowed",     "logins refused", "one action refused",
                                  "generator starved", "leak planted",   "run cut short"};

extern const struct command command_run, command_report, command_compare, command_trend,
    command_prune;

static void require(bool holds, const char *what)
{
    if (!holds) {
        perror(what);
        abort();
    }
}

/* In a process of its own. Returns its exit code; one that is killed has not passed. */
static int call(const struct command *command, const char **words)
{
    fflush(NULL);
    pid_t process = fork();
    require(process >= 0, "fork");
    if (process == 0) {
        int count = 0;
        while (words[count])
            count++;
        int output = open("output", O_WRONLY | O_CREAT | O_APPEND, 0600);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        int code = command_main(command, count, (char **)words);
        fflush(NULL);
        _exit(code);
    }
    int status;
    require(waitpid(process, &status, 0) == process, "waitpid");
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_RUN_FAILED;
}

#define CALL(name, ...) call(&command_##name, (const char *[]){#name, __VA_ARGS__, NULL})

struct trial_run {
    const struct setting *setting;
    struct sabotage sabotage;
    const char *leak; /* or NULL */
    uint32_t seed;
};

static int run(struct trial_run *trial, const char *database)
{
    const struct setting *setting = trial->setting;
    char path[PATH_MAX], seed[16], clients[16];
    snprintf(path, sizeof path, "%s/scenarios/%s.json", getenv("SOURCE_DIR"), setting->scenario);
    snprintf(seed, sizeof seed, "%" PRIu32, trial->seed);
    snprintf(clients, sizeof clients, "%d", setting->clients);
    const char *words[MOST_WORDS] = {"run",
                                     path,
                                     "--virtual-time",
                                     "--db",
                                     database,
                                     "--seed",
                                     seed,
                                     "--clients",
                                     clients,
                                     "--duration",
                                     setting->duration,
                                     "--set",
                                     "render.enabled=false",
                                     "--set",
                                     "simulation.remote_step=0.2s"};
    size_t count = 0;
    while (words[count])
        count++;
    for (size_t i = 0; i < COUNT_OF(setting->flags); i++) {
        if (*setting->flags[i]) {
            words[count++] = "--set";
            words[count++] = setting->flags[i];
        }
    }
    if (trial->leak) {
        words[count++] = "--plant-leak";
        words[count] = trial->leak;
    }
    remove("output");
    *saboteur_orders() = trial->sabotage;
    int code = call(&command_run, words);
    trial->sabotage = *saboteur_orders();
    return code;
}

static void show(const struct trial_run *trial, uint64_t history, const char *complaint)
{
    const struct setting *setting = trial->setting;
    const struct sabotage *sabotage = &trial->sabotage;
    printf("# %s: history %" PRIu64 ", %s, %d clients, %s %s%s; seed %" PRIu32
           "; %s at %.1f s, for %.1f s%s, %d refusals\n",
           complaint, history, setting->scenario, setting->clients, setting->flags[3],
           setting->flags[2], setting->without_operator ? " no operator" : "", trial->seed,
           harm_names[sabotage->harm], sabotage->moment, sabotage->seconds,
           sabotage->repeats ? " over and over" : "", sabotage->refusals);
    FILE *output = fopen("output", "r");
    require(output, "output");
    for (char line[256]; fgets(line, sizeof line, output);)
        printf("#   %s", line);
    fclose(output);
}

/* The verdict that must fail, or NULL; and the exit code that goes with it. */
static const char *culprit_of(const struct trial_run *trial, enum exit_code *code)
{
    *code = EXIT_VERDICT_FAILED;
    switch (trial->sabotage.harm) {
    case HARM_KILL_SERVER:
    case HARM_FREEZE_SERVER:
        return VERDICT_SERVER_ALIVE;
    case HARM_SLOW_SERVER:
        return "ping.p95 < 250ms";
    case HARM_PLANT_LEAK:
        return strcmp(trial->leak, PLANTED_SERVER_LEAK) == 0 ? VERDICT_SERVER_LEAKS
                                                             : VERDICT_CLIENT_LEAKS;
    default:
        *code = EXIT_RUN_FAILED;
        if (trial->sabotage.harm == HARM_CUT_SHORT)
            return NULL;
        return trial->sabotage.harm == HARM_STARVE_GENERATOR ? VERDICT_GENERATOR : VERDICT_WORKLOAD;
    }
}

/* The culprit's verdict fails, and no other that blames a side does. */
static bool blames_rightly(const struct trial_run *trial, int code)
{
    static const char *const blaming[] = {VERDICT_GENERATOR, VERDICT_SERVER_ALIVE,
                                          VERDICT_CLIENT_LEAKS, VERDICT_SERVER_LEAKS};
    enum exit_code right_code;
    const char *culprit = culprit_of(trial, &right_code);
    struct error error;
    struct findings findings = {0};
    struct store *store = store_open(TRIAL, STORE_EXISTING, &error);
    require(store && assessment_load_findings(&findings, store, CAMPAIGN_HARMLESS_RUNS + 1, &error),
            TRIAL);
    const struct verdict *verdict = culprit ? findings_verdict(&findings, culprit) : NULL;
    bool right =
        code == (int)right_code && (!culprit || (verdict && verdict->outcome == OUTCOME_FAIL));
    for (size_t i = 0; i < COUNT_OF(blaming); i++) {
        const struct verdict *other = findings_verdict(&findings, blaming[i]);
        right &= !other || other == verdict || other->outcome != OUTCOME_FAIL;
    }
    findings_release(&findings);
    store_close(store);
    return right;
}

static void remove_database(const char *name)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char path[64];
        snprintf(path, sizeof path, "%s%s", name, suffixes[i]);
        remove(path);
    }
}

static void copy_history(void)
{
    remove_database(TRIAL);
    sqlite3 *history;
    require(sqlite3_open(HISTORY, &history) == SQLITE_OK &&
                sqlite3_exec(history, "VACUUM INTO '" TRIAL "'", NULL, NULL, NULL) == SQLITE_OK,
            HISTORY);
    sqlite3_close(history);
}

static int call_trend(const struct setting *setting, const char *database)
{
    return CALL(trend, setting->scenario, "--db", database);
}

static void play_harmless(const struct setting *setting, uint64_t history, int number,
                          struct random *random, struct campaign_score *score)
{
    struct trial_run trial = {setting, sabotage_draw(setting, HARM_NONE, random), NULL,
                              (uint32_t)random_next(random)};
    bool passed = run(&trial, HISTORY) == EXIT_PASSED &&
                  CALL(report, "--db", HISTORY, "--output", "/dev/null") == EXIT_PASSED &&
                  (number == 1 || CALL(compare, "previous", "latest", "--db", HISTORY) == 0) &&
                  (number < CAMPAIGN_HARMLESS_RUNS || call_trend(setting, HISTORY) == EXIT_PASSED);
    score->runs[HARM_NONE]++;
    score->alarms += !passed;
    if (!passed)
        show(&trial, history, "an alarm");
}

/* False if the harm did not come about, so that the run does not count. */
static bool play_sabotaged(const struct setting *setting, uint64_t history, enum harm harm,
                           struct random *random, struct campaign_score *score)
{
    struct trial_run trial = {setting, sabotage_draw(setting, harm, random), NULL,
                              (uint32_t)random_next(random)};
    if (harm == HARM_PLANT_LEAK)
        trial.leak = leak_draw(setting, random);
    copy_history();
    int code = run(&trial, TRIAL);
    if (harm == HARM_REFUSE_ACTION && trial.sabotage.refusals < LEAST_REFUSALS)
        return false;
    int reported = CALL(report, "--db", TRIAL, "--output", "/dev/null");
    bool passed = code == EXIT_PASSED || reported == EXIT_PASSED ||
                  CALL(compare, "previous", "latest", "--db", TRIAL, "--output", "/dev/null") ==
                      EXIT_PASSED ||
                  call_trend(setting, TRIAL) == EXIT_PASSED;
    bool wrong = !passed && (reported != code || !blames_rightly(&trial, code));
    score->runs[harm]++;
    score->passes[harm] += passed;
    score->wrong_blames[harm] += wrong;
    if (passed || wrong)
        show(&trial, history, passed ? "a pass" : "a wrong blame");
    return true;
}

void campaign_play_history(uint64_t seed, int sabotaged_runs, struct campaign_score *score)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/sabotage-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int before = open(".", O_RDONLY);
    require(getenv("SOURCE_DIR"), "SOURCE_DIR");
    require(before >= 0 && mkdtemp(folder) && chdir(folder) == 0, folder);

    struct random random = random_stream(seed, 0);
    struct setting setting = setting_draw(&random);
    for (int number = 1; number <= CAMPAIGN_HARMLESS_RUNS; number++)
        play_harmless(&setting, seed, number, &random, score);
    require(CALL(prune, "--keep", "0", "--db", HISTORY) == EXIT_PASSED, "prune");
    /* A soak costs ten other runs, and is the only place for a leak. */
    bool is_soak = setting_can_suffer(&setting, HARM_PLANT_LEAK);
    int wanted = is_soak ? MAX(sabotaged_runs / 3, 2) : sabotaged_runs;
    for (int played = 0, turn = 0; played < wanted; turn++) {
        enum harm harm = (enum harm)(HARM_NONE + 1 + turn % (HARM_COUNT - 1));
        if (is_soak)
            harm =
                turn % 2 ? (enum harm)(1 + random_below(&random, HARM_COUNT - 1)) : HARM_PLANT_LEAK;
        bool counted = !setting_can_suffer(&setting, harm);
        for (int draws = 0; !counted && draws < MOST_REDRAWS; draws++)
            played += counted = play_sabotaged(&setting, seed, harm, &random, score);
    }

    remove_database(HISTORY);
    remove_database(TRIAL);
    remove("output");
    require(fchdir(before) == 0 && close(before) == 0 && rmdir(folder) == 0, folder);
}
