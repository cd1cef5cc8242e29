/* host LIBRARY: loads a shared library, and runs its main function. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **words) {
    if (count != 2) return 2;
    void *library = dlopen(words[1], RTLD_NOW);
    int (*its_main)(int, char **) = library ? (int (*)(int, char **))dlsym(library, "main") : NULL;
    if (its_main) return its_main(1, words + 1);
    fprintf(stderr, "%s\n", dlerror());
    return 2;
}
