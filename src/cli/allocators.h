/*
 * Makes the libraries keep the rule of base/heap.h: a process that runs out
 * of memory says so and ends. Left to themselves they report it through results that look like a
 * bad file, a missing key or an empty column, or by crashing.
 */
#pragma once

/* Call it before any other function of theirs. */
void allocators_install(void);
