#include "cli/allocators.h"

#include <event2/event.h>
#include <jansson.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <sqlite3.h>
#include <unicode/uclean.h>

#include "base/heap.h"

static void *resize(void *block, size_t size)
{
    return heap_require(realloc(block, MAX(size, 1)));
}

static void *allocate(size_t size)
{
    return resize(NULL, size);
}

static void *resize_for_openssl(void *block, size_t size, const char *file, int line)
{
    (void)file;
    (void)line;
    return resize(block, size);
}

static void *allocate_for_openssl(size_t size, const char *file, int line)
{
    return resize_for_openssl(NULL, size, file, line);
}

static void *resize_for_sqlite(void *block, int size)
{
    return resize(block, (size_t)size);
}

static void *allocate_for_sqlite(int size)
{
    return allocate((size_t)size);
}

static int measure_for_sqlite(void *block)
{
    return (int)malloc_usable_size(block);
}

static void *resize_for_icu(const void *context, void *block, size_t size)
{
    (void)context;
    return resize(block, size);
}

static void *allocate_for_icu(const void *context, size_t size)
{
    return resize_for_icu(context, NULL, size);
}

static void free_for_icu(const void *context, void *block)
{
    (void)context;
    free(block);
}

static void on_crash(int number)
{
    heap_check(NULL);
    raise(number);
}

/* A sanitizer's own handler has more to say. */
static void explain_crash(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_RESETHAND},
                  NULL);
}

void allocators_install(void)
{
    json_set_alloc_funcs(allocate, free);
    event_set_mem_functions(allocate, resize, free);
    CRYPTO_set_mem_functions(allocate_for_openssl, resize_for_openssl, NULL);
    u_setMemoryFunctions(NULL, allocate_for_icu, resize_for_icu, free_for_icu, &(UErrorCode){0});

    sqlite3_mem_methods methods;
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &methods);
    methods.xMalloc = allocate_for_sqlite;
    methods.xRealloc = resize_for_sqlite;
    methods.xFree = free;
    methods.xSize = measure_for_sqlite;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);

    /* Mesa and LLVM take no allocator. They use the NULL, or abort, with errno still telling why.
     */
    explain_crash(SIGSEGV);
    explain_crash(SIGABRT);
}
