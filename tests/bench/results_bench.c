/* The size and speed of the database and its reports, on made-up runs. Fails past a target. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <unistd.h>

#include "fleet/machine.h"
#include "results/analysis/judge.h"
#include "support/made_up_run.h"

enum {
    NIGHT_SECONDS = 8 * 3600,
    WRITER_SECONDS = 1200,
    HISTORY_RUNS = 1000,
};

static double megabytes_of(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (double)file.st_size / 1e6 : NAN;
}

static bool show(const char *what, double value, double target, const char *unit)
{
    printf("  %-52s %7.2f %-2s (under %g)%s\n", what, value, unit, target,
           value < target ? "" : "  MISSED");
    return value < target;
}

static double cpu_seconds_of_commands(void)
{
    struct tms spent;
    times(&spent);
    return (double)(spent.tms_cutime + spent.tms_cstime) / (double)sysconf(_SC_CLK_TCK);
}

/* Times a command as a user would run it. Its CPU time tells a busy machine from slow code. */
static bool show_command(const char *what, const char *command)
{
    double start = machine_now();
    double cpu_before = cpu_seconds_of_commands();
    int status = system(command);
    char line[80];
    snprintf(line, sizeof line, "%s (%.2f s of CPU)", what, cpu_seconds_of_commands() - cpu_before);
    return show(line, status == 0 ? machine_now() - start : NAN, 5, "s");
}

static struct store *create(const char *path)
{
    struct error error;
    struct store *store = store_open(path, STORE_CREATE, &error);
    if (!store)
        exit(error_report(&error));
    return store;
}

/* Beside a bare program that appends as many bytes to a file, and syncs it each second. */
static void bench_writer(void)
{
    struct error error;
    struct store *store = create("portalstorm.db");
    struct run_description description = made_up_description("soak");
    struct recorder *recorder = recorder_create(store, &description, &error);
    if (!recorder)
        exit(error_report(&error));
    double start = machine_now();
    made_up_record(recorder, &(struct made_up_soak){.clients = 500, .seconds = WRITER_SECONDS});
    recorder_destroy(recorder);
    store_close(store);
    double ours = machine_now() - start;

    size_t size = (size_t)(megabytes_of("portalstorm.db") * 1e6 / WRITER_SECONDS);
    char *bytes = heap_allocate(NULL, size, 1);
    FILE *file = heap_require(fopen("portalstorm.db", "w"));
    start = machine_now();
    for (int second = 0; second < WRITER_SECONDS; second++) {
        fwrite(bytes, size, 1, file);
        fflush(file);
        fdatasync(fileno(file));
    }
    double bare = machine_now() - start;
    fclose(file);
    heap_free(bytes);
    printf(
        "  a second of 500 clients, %zu bytes, is written in %.2f ms; to a bare file in %.2f ms\n",
        size, ours / WRITER_SECONDS * 1e3, bare / WRITER_SECONDS * 1e3);
}

static bool bench_night(int clients, const char *what)
{
    struct store *store = create("portalstorm.db");
    struct run_description description = made_up_description("soak");
    double start = machine_now();
    made_up_run(store, &description,
                &(struct made_up_soak){.clients = clients, .seconds = NIGHT_SECONDS});
    store_close(store);
    return show(what, machine_now() - start, 120, "s");
}

static bool bench_reports(void)
{
    static const char *const formats[] = {"text", "markdown", "json", "junit", "html"};
    bool met = show("its database", megabytes_of("portalstorm.db"), 200, "MB");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        char what[32];
        char command[80];
        snprintf(what, sizeof what, "its report as %s", formats[i]);
        snprintf(command, sizeof command, "portalstorm report --format %s --output out",
                 formats[i]);
        met &= show_command(what, command);
    }
    return show("its page", megabytes_of("out"), 5, "MB") && met;
}

/* One real judgement gives the names of the figures, and each night scatters their values. */
static bool bench_trend(void)
{
    struct store *store = create("portalstorm.db");
    struct run_description description = made_up_description("nightly");
    description.clients = 4;
    int64_t first =
        made_up_run(store, &description, &(struct made_up_soak){.clients = 4, .seconds = 2400});
    struct random random = random_stream(1, 0);
    struct error error;
    bool stored = true;
    for (int i = 1; stored && i < HISTORY_RUNS; i++) {
        struct findings findings = {0};
        struct recorder *recorder = recorder_create(store, &description, &error);
        stored = recorder && findings_load(&findings, store, first, &error);
        for (size_t j = 0; j < findings.figures.count; j++)
            findings.figures.items[j].value *= exp(0.03 * made_up_normal(&random));
        stored = stored && recorder_finish(recorder, 2400, RUN_FINISHED, NULL, &error) &&
                 findings_save(&findings, store, recorder_run_id(recorder), &error);
        findings_release(&findings);
        recorder_destroy(recorder);
    }
    store_close(store);
    if (!stored)
        exit(error_report(&error));
    return show_command("trend over 1,000 runs, as html",
                        "portalstorm trend nightly --format html --output out");
}

int main(void)
{
    char folder[] = "results-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror(folder);
        return 1;
    }
    puts("The database and its reports:");
    bench_writer();
    unlink("portalstorm.db");
    bool met = bench_night(10, "make up, write and judge 8 h of 10 clients");
    unlink("portalstorm.db");
    met &= bench_night(500, "make up, write and judge 8 h of 500 clients");
    met &= bench_reports();
    unlink("portalstorm.db");
    met &= bench_trend();
    unlink("portalstorm.db");
    unlink("out");
    return chdir("..") != 0 || rmdir(folder) != 0 || !met;
}
