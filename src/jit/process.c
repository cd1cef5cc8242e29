/* Looks for a name in Tenon's runtime, in the process, and in the libraries that C programs get. */
#include "jit/process.h"

#include "link/runtime.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The last two have what compilers call for wide division, soft floats and large atomics. */
static const char *const system_libraries[SYSTEM_LIBRARY_COUNT] = {"libm.so.6", "libgcc_s.so.1",
                                                                   "libatomic.so.1"};

/* glibc links these into each program, so its shared library does not export them. */
static void *find_unshared(const char *name) {
    if (strcmp(name, "atexit") == 0) return (void *)atexit;
    if (strcmp(name, "at_quick_exit") == 0) return (void *)at_quick_exit;
    if (strcmp(name, "pthread_atfork") == 0) return (void *)pthread_atfork;
    return NULL;
}

void *process_find(Process *process, const char *name) {
    void *address = runtime_find(name);
    if (!address) address = dlsym(RTLD_DEFAULT, name);
    if (!address) address = find_unshared(name);
    for (int i = 0; !address && i < SYSTEM_LIBRARY_COUNT; i++) {
        if (!process->libraries[i]) process->libraries[i] = dlopen(system_libraries[i], RTLD_LAZY);
        if (process->libraries[i]) address = dlsym(process->libraries[i], name);
    }
    return address;
}

void process_close(Process *process) {
    for (int i = 0; i < SYSTEM_LIBRARY_COUNT; i++)
        if (process->libraries[i]) dlclose(process->libraries[i]);
}
