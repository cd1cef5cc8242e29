/* A stand-in for dyld and libSystem, just large enough to run the tests' programs on Linux. */
#pragma once

#include <stddef.h>
#include <stdint.h>

_Noreturn void refuse(const char *what, const char *name);

/* system.c: what a name without its underscore stands for, or NULL. */
void *system_address(const char *name);

/* The program's thread-locals start as those bytes, and then zeros. Gives where they are from the
 * thread's pointer. */
intptr_t start_thread_locals(const void *first_values, size_t size, size_t whole_size);
/* A descriptor's function. Its third word holds the variable's distance from the thread's pointer.
 */
void find_thread_local(void);

/* unwind.c: has libgcc find a function's unwind table as Apple's unwinder does, by the index. */
void use_unwind_index(const uint8_t *loaded, const uint32_t *index, const uint8_t *tables);
