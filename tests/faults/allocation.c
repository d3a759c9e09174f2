/*
 * A preload that fails one allocation, and makes the file "struck" when it does.
 *
 *   FAULT_PROCESS  0 for the program itself, or which of its children, in the order of forking
 *   FAULT_OWN      which of the allocations that the program's own code makes, from 1
 *   FAULT_LIBRARY  or, which of those that a library makes behind its back
 *
 * A whole run for each of the program's own would take hours. So with FAULT_EVERY_OWN=1 a process
 * forks at each of them; the copy fails it, and must end there and then with EXIT_RUN_FAILED.
 */
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "faults/preload.h"

static uintptr_t program_start, program_end;
static long process, children, victim;
static bool every_own, is_copy;

static struct tally {
    long doomed;
    atomic_long made;
} own, library;

static int find_program(struct dl_phdr_info *program, size_t size, void *context)
{
    (void)size;
    (void)context;
    program_start = program->dlpi_addr;
    for (const ElfW(Phdr) *part = program->dlpi_phdr;
         part < program->dlpi_phdr + program->dlpi_phnum; part++)
        program_end = MAX(program_end, program_start + part->p_vaddr + part->p_memsz);
    return 1; /* it is the first of the list */
}

static void count_child(void)
{
    children++;
}

static void become_child(void)
{
    process = children;
    own.made = library.made = 0;
}

/* What libraries allocate before this runs is out of any program's hands. */
__attribute__((constructor)) static void arm(void)
{
    pthread_atfork(count_child, NULL, become_child);
    dl_iterate_phdr(find_program, NULL);
    victim = setting("FAULT_PROCESS");
    every_own = setting("FAULT_EVERY_OWN");
    own.doomed = setting("FAULT_OWN");
    library.doomed = setting("FAULT_LIBRARY");
}

/* True in the copy. */
static bool fork_copy(void)
{
    pid_t copy = _Fork();
    int status = 0;
    is_copy = copy == 0;
    while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!is_copy && (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_RUN_FAILED))
        abort();
    return is_copy;
}

static bool strikes(const void *caller)
{
    if (is_copy)
        abort(); /* it went on */
    bool is_own = (uintptr_t)caller >= program_start && (uintptr_t)caller < program_end;
    if (is_own && every_own)
        return fork_copy();
    struct tally *tally = is_own ? &own : &library;
    if (!tally->doomed || process != victim || ++tally->made != tally->doomed)
        return false;
    close(creat("struck", 0644));
    errno = ENOMEM;
    return true;
}

#define STRIKES() strikes(__builtin_return_address(0))

void *malloc(size_t size)
{
    return STRIKES() ? NULL : REAL(malloc)(size);
}

void *calloc(size_t count, size_t size)
{
    return STRIKES() ? NULL : REAL(calloc)(count, size);
}

void *realloc(void *block, size_t size)
{
    return STRIKES() ? NULL : REAL(realloc)(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return STRIKES() ? NULL : REAL(aligned_alloc)(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    return STRIKES() ? ENOMEM : REAL(posix_memalign)(block, alignment, size);
}
