/* Linux's side of doorway.h, for LD_PRELOAD. */
#include "doorway.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <sys/mman.h>

static void *find(const char *name) {
    return dlsym(dlopen(getenv("LINUX_LLVM"), RTLD_LAZY), name);
}

__attribute__((constructor)) static void open_doorway(void) {
    Doorway *place = mmap((void *)DOORWAY_ADDRESS, sizeof *place, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (place != MAP_FAILED) *place = find;
}
