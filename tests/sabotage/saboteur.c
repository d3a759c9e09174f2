#include "sabotage/saboteur.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "fleet/digest.h"
#include "fleet/plan.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(world_create);
WRAPPED(world_destroy);
WRAPPED(fingerprint_file);
WRAPPED(dat_files_fingerprint);
WRAPPED(plan_init);

static struct sabotage *orders;
static struct world *world;
static struct fingerprint binary;
static char world_fingerprint[DAT_FINGERPRINT_SIZE];

struct sabotage *saboteur_orders(void)
{
    return orders;
}

void saboteur_prepare(void)
{
    struct error error;
    orders = mmap(NULL, sizeof *orders, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    world = __real_world_create(WORLD_STANDARD, &error);
    binary = __real_fingerprint_file("/proc/self/exe");
    struct dat_files files;
    if (orders == MAP_FAILED || !world || !world_open(world, &files, &error))
        abort();
    __real_dat_files_fingerprint(&files, world_fingerprint);
    dat_files_close(&files);
}

struct world *__wrap_world_create(enum world_variant variant, struct error *error)
{
    return variant == WORLD_STANDARD ? world : __real_world_create(variant, error);
}

void __wrap_world_destroy(struct world *destroyed)
{
    if (destroyed != world)
        __real_world_destroy(destroyed);
}

struct fingerprint __wrap_fingerprint_file(const char *path)
{
    return strcmp(path, "/proc/self/exe") == 0 ? binary : __real_fingerprint_file(path);
}

void __wrap_dat_files_fingerprint(const struct dat_files *files, char text[DAT_FINGERPRINT_SIZE])
{
    (void)files;
    memcpy(text, world_fingerprint, sizeof world_fingerprint);
}

bool __wrap_plan_init(struct plan *plan, struct scenario *scenario,
                      const struct plan_request *request, struct error *error)
{
    bool made = __real_plan_init(plan, scenario, request, error);
    plan->has_operator &= !orders->without_operator;
    return made;
}

bool saboteur_is_at(enum harm harm, double now)
{
    return orders->harm == harm && now >= orders->moment;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
