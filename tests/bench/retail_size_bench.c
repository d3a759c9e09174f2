/*
 * The generated world, swollen to the record counts of the retail files: what it costs to open
 * them, to check them and to play on them. It needs 1.3 GB in TMPDIR for a minute.
 */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dat/record.h"
#include "fleet/machine.h"
#include "support/dat_builder.h"
#include "support/dat_copy.h"
#include "worldgen/world.h"

enum {
    PORTAL_RECORDS = 79694,
    CELL_RECORDS = 805348,
    LANGUAGE_RECORDS = 118,
    HIGHRES_RECORDS = 2295,

    /* No source gives the files' sizes. Large pictures bring two of them to 900 and 150 MB. */
    PORTAL_PICTURES = 2900,
    PORTAL_PICTURE_SIDE = 256,
    HIGHRES_PICTURE_SIDE = 128,
    FIRST_PICTURE = 0x10000,
    FIRST_COPY = 0x20000,

    /* Dungeons fill a band of the map that is far from every place. */
    DUNGEON = 0x01D9,
    FIRST_DUNGEON_X = 0x40,
    DUNGEON_COUNT = 20 * MAP_LANDBLOCKS,

    POLL_MICROSECONDS = 5000,
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        exit(EXIT_RUN_FAILED);
    }
}

struct path {
    char text[PATH_MAX];
};

static struct path path_of(const char *folder, const char *name)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

/* ---- Making the files ---- */

struct original {
    uint32_t id;
    struct reader bytes;
};

struct maker {
    enum dat_file file;
    struct container container;
    struct arena arena;
    ARRAY(struct original) originals; /* the records that are copied */
    struct writer record;
};

static bool is_made_a_dungeon(uint16_t landblock)
{
    int number = (landblock_x(landblock) - FIRST_DUNGEON_X) * MAP_LANDBLOCKS;
    return number >= 0 && number < DUNGEON_COUNT;
}

static void keep_original(void *context, uint32_t id, struct writer *record)
{
    struct maker *maker = context;
    enum dat_kind kind = dat_kind_of(maker->file, id);
    bool copied = maker->file == DAT_CELL
                      ? kind == DAT_ENV_CELL && cell_landblock(id) == DUNGEON
                      : kind != DAT_KIND_COUNT && dat_kind_of(DAT_PORTAL, id + FIRST_COPY) == kind;
    if (copied) {
        const void *bytes = arena_copy(&maker->arena, record->data, record->size, 1);
        ARRAY_PUSH(NULL, &maker->originals, (struct original){id, reader_of(bytes, record->size)});
    }
    if (kind == DAT_TERRAIN && is_made_a_dungeon(cell_landblock(id))) {
        memset(record->data + sizeof id, 0, record->size - sizeof id);
        writer_patch_u32(record, sizeof id, 1);
    }
}

static void add_record(struct maker *maker, uint32_t id)
{
    container_add(&maker->container, id, maker->record.data, maker->record.size);
    maker->record.size = 0;
}

/* The iteration record is yet to come. */
static uint32_t records_lacking(const struct maker *maker, uint32_t wanted)
{
    return wanted - 1 - (uint32_t)maker->container.entries.count;
}

static void add_texture(struct maker *maker, uint32_t number, uint32_t side)
{
    pack(&maker->record, "u0 uuu u", 0x06000000 + number, side, side, DAT_PIXELS_ARGB,
         4 * side * side);
    for (uint32_t i = 0; i < side * side; i++)
        writer_u32(&maker->record, number * i);
    add_record(maker, 0x06000000 + number);
}

static void swell_portal(struct maker *maker)
{
    for (uint32_t number = FIRST_PICTURE; number < FIRST_PICTURE + PORTAL_PICTURES; number++) {
        add_texture(maker, number, PORTAL_PICTURE_SIDE);
        pack(&maker->record, "u0b uu", 0x05000000 + number, 2, 1, 0x06000000 + number);
        add_record(maker, 0x05000000 + number);
    }
    for (uint32_t i = 0; records_lacking(maker, PORTAL_RECORDS) > 0; i++) {
        const struct original *original = &maker->originals.items[i % maker->originals.count];
        container_add(&maker->container, (original->id & 0xFF000000) + FIRST_COPY + i,
                      original->bytes.data, original->bytes.size);
    }
}

static void swell_cells(struct maker *maker)
{
    for (uint32_t i = 0; i < DUNGEON_COUNT; i++) {
        uint16_t landblock =
            (uint16_t)((FIRST_DUNGEON_X + i / MAP_LANDBLOCKS) << 8 | i % MAP_LANDBLOCKS);
        uint32_t count = records_lacking(maker, CELL_RECORDS) / (DUNGEON_COUNT - i) - 1;
        pack(&maker->record, "uu00", dat_landblock_info_id(landblock), count);
        add_record(maker, dat_landblock_info_id(landblock));
        for (uint32_t cell = 0; cell < count; cell++) {
            struct reader bytes = maker->originals.items[cell % maker->originals.count].bytes;
            container_add(&maker->container,
                          ((uint32_t)landblock << 16) + FIRST_INTERIOR_CELL + cell, bytes.data,
                          bytes.size);
        }
    }
}

static void swell(struct maker *maker)
{
    if (maker->file == DAT_PORTAL)
        swell_portal(maker);
    if (maker->file == DAT_CELL)
        swell_cells(maker);
    for (uint32_t i = 1; maker->file == DAT_LANGUAGE && i < LANGUAGE_RECORDS; i++) {
        pack(&maker->record, "u0", 0x23000000 + i);
        add_record(maker, 0x23000000 + i);
    }
    for (uint32_t i = 1; maker->file == DAT_HIGHRES && i < HIGHRES_RECORDS; i++)
        add_texture(maker, FIRST_PICTURE + i, HIGHRES_PICTURE_SIDE);
}

static void make_file(const char *folder, const struct dat_files *world, enum dat_file file)
{
    const struct dat_container *like = &world->containers[file == DAT_HIGHRES ? DAT_PORTAL : file];
    struct container_format format = {like->block_size, .data_set = like->data_set};
    struct maker maker = {file, .record = writer_growing(NULL)};
    container_init(&maker.container, &format, DAT_GENERATED_MARK);
    dat_copy_records(&maker.container, &world->containers[file], keep_original, &maker);
    swell(&maker);
    struct writer image = container_finish(&maker.container, world->iterations[DAT_PORTAL]);

    struct path path = path_of(folder, dat_file_name(file));
    FILE *out = fopen(path.text, "wb");
    require(out && fwrite(image.data, 1, image.size, out) == image.size && fflush(out) == 0 &&
                fsync(fileno(out)) == 0 && fclose(out) == 0,
            path.text);
    writer_release(&image);
    writer_release(&maker.record);
    ARRAY_RELEASE(&maker.originals);
    arena_release(&maker.arena);
}

/* In a child, since a process passes its peak of memory on to those that it starts. */
static bool make_files(const char *folder)
{
    pid_t child = fork();
    if (child == 0) {
        struct error error;
        struct dat_files files;
        struct world *world = world_create(WORLD_STANDARD, &error);
        require(world && world_open(world, &files, &error), error.message);
        for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++)
            make_file(folder, &files, file);
        dat_files_close(&files);
        world_destroy(world);
        exit(EXIT_PASSED);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* ---- Measuring ---- */

static void drop_from_cache(const char *folder)
{
    for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++) {
        int descriptor = open(path_of(folder, dat_file_name(file)).text, O_RDONLY);
        posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
        close(descriptor);
    }
}

static bool measure_opening(const char *what, const char *folder)
{
    struct dat_files files;
    struct error error;
    double start = machine_now();
    if (!dat_files_open(&files, folder, &error))
        return !error_report(&error);
    printf("%-30s %9.4f\n", what, machine_now() - start);
    dat_files_close(&files);
    return true;
}

/* What is resident and is no page of a file. */
static double private_megabytes(pid_t process)
{
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/%ld/status", (long)process);
    FILE *status = fopen(path, "r");
    double kilobytes = 0;
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "RssAnon:", strlen("RssAnon:")) == 0)
            kilobytes = strtod(line + strlen("RssAnon:"), NULL);
    if (status)
        fclose(status);
    return kilobytes * 1024 / 1e6;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The command runs in the folder. */
static bool measure(const char *what, const char *folder, const char *command)
{
    fflush(stdout);
    double start = machine_now(), private = 0;
    pid_t child = fork();
    if (child == 0) {
        require(chdir(folder) == 0, folder);
        execlp("sh", "sh", "-c", command, (char *)NULL);
        require(false, "sh");
    }
    int status = -1;
    struct rusage usage = {0};
    while (child > 0 && wait4(child, &status, WNOHANG, &usage) == 0) {
        private = fmax(private, private_megabytes(child));
        usleep(POLL_MICROSECONDS);
    }
    printf("%-30s %9.1f %7.1f %12.0f %11.0f\n", what, machine_now() - start,
           seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
           (double)usage.ru_maxrss * 1024 / 1e6, private);
    return status == 0;
}

#define CHECK "exec portalstorm check demo --dat-dir . >output"
#define RUN   "exec portalstorm run demo --virtual-time --seed 1 --db run.db >/dev/null 2>&1"

static bool measure_all(const char *folder)
{
    printf("%-30s %9s %7s %12s %11s\n", "", "seconds", "CPU s", "resident MB", "private MB");
    drop_from_cache(folder);
    bool good = measure_opening("open, from disk", folder);
    good = good && measure_opening("open, from the page cache", folder);
    good = good && measure("run, generated world", folder, RUN);
    drop_from_cache(folder);
    good = good && measure("run, from disk", folder, RUN " --dat-dir .");
    drop_from_cache(folder);
    good = good && measure("check, from disk", folder, CHECK);
    good = good && measure("check, from the page cache", folder, CHECK);

    FILE *output = fopen(path_of(folder, "output").text, "r");
    bool shown = false, sound = false;
    for (char line[256]; output && fgets(line, sizeof line, output);) {
        shown |= strncmp(line, "files", strlen("files")) == 0;
        sound |= strstr(line, "all that a client could need") != NULL;
        if (shown)
            fputs(line, stdout);
    }
    if (output)
        fclose(output);
    return good && sound;
}

int main(void)
{
    const char *scratch = getenv("TMPDIR");
    struct path folder = path_of(scratch ? scratch : "/tmp", "portalstorm-retail-size.XXXXXX");
    require(mkdtemp(folder.text), folder.text);
    bool good = make_files(folder.text) && measure_all(folder.text);

    static const char *const others[] = {"output", "run.db", "run.db-wal", "run.db-shm"};
    for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++)
        unlink(path_of(folder.text, dat_file_name(file)).text);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        unlink(path_of(folder.text, others[i]).text);
    require(rmdir(folder.text) == 0, folder.text);
    return good ? EXIT_PASSED : EXIT_RUN_FAILED;
}
