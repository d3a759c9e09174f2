/* For libraries that LD_PRELOAD puts between the program and libc, so that it needs no hooks. */
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>

/* The function that ours of the same name hides. */
#define REAL(function)                                                                             \
    __extension__({                                                                                \
        static __typeof__(function) *real;                                                         \
        real ? real : (real = (__typeof__(function) *)dlsym(RTLD_NEXT, #function));                \
    })

/* A number from the environment, or 0. */
static inline long setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}
