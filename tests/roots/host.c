/* roots_host LIBRARY: runs a library's cases under this program's collector. */
#include "collector.h"

#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **words) {
    void *library = count == 2 ? dlopen(words[1], RTLD_NOW) : NULL;
    if (!library) return fprintf(stderr, "%s\n", count == 2 ? dlerror() : "no library"), 2;
    ((void (*)(void))dlsym(library, "run_cases"))();
    return report();
}
