/* A host that does as its arguments say, for loading_test.py. Each library has `int run(void)`.
 *   open PATH    opens a library, calls it and prints the result or the problem
 *   race PATH    opens it on two threads at once, and then calls each
 *   call N       calls the Nth that was opened again; close N closes it
 *   dlopen PATH  and dlclose PATH do the like with the system's loader
 *   cd FOLDER, shell COMMAND
 *   cycle PATH   opens, calls and closes it many times, and prints what that left behind */
#include "tenon/runtime.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TN_DESCRIBE_FUNCTION(Run, int, void);

static tn_library *libraries[32];
static size_t library_count;

static int run(const tn_library *library) {
    return TN_LOOKUP(tn_library_table(library), "run", Run, NULL)();
}

static void open_library(const char *path) {
    tn_problem problem;
    tn_library *library = libraries[library_count++] = tn_library_open(path, &problem);
    if (library)
        printf("%d ", run(library));
    else
        printf("%s ", problem.message);
}

static void *open_quietly(void *path) {
    return tn_library_open(path, NULL);
}

static void race(const char *path) {
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, open_quietly, (void *)path);
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], (void **)&libraries[library_count]);
        printf("%d ", run(libraries[library_count++]));
    }
}

static long held_resources(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps) abort();
    long count = fileno(maps);
    for (int next; (next = fgetc(maps)) != EOF;) count += next == '\n';
    fclose(maps);
    return count + (long)mallinfo2().uordblks / 16;
}

static void cycle(const char *path) {
    enum { ROUNDS = 300 };
    long before = 0, sum = 0;
    for (int round = -50; round < ROUNDS; round++) {
        if (round == 0) before = held_resources(), sum = 0;
        tn_library *library = tn_library_open(path, NULL);
        sum += run(library);
        tn_library_close(library);
    }
    printf("%ld %s ", sum / ROUNDS, held_resources() - before < ROUNDS ? "flat" : "growing");
}

int main(int count, char **words) {
    void *handle = NULL;
    for (int i = 1; i + 1 < count; i += 2) {
        const char *verb = words[i], *word = words[i + 1];
        if (!strcmp(verb, "open")) open_library(word);
        if (!strcmp(verb, "race")) race(word);
        if (!strcmp(verb, "call")) printf("%d ", run(libraries[*word - '0']));
        if (!strcmp(verb, "close")) tn_library_close(libraries[*word - '0']);
        if (!strcmp(verb, "cycle")) cycle(word);
        if (!strcmp(verb, "dlopen")) handle = dlopen(word, RTLD_NOW);
        if (!strcmp(verb, "dlopen")) printf("%d ", ((Run)dlsym(handle, "run"))());
        if (!strcmp(verb, "dlclose") && handle) dlclose(handle);
        if (!strcmp(verb, "cd") && chdir(word) != 0) return 1;
        if (!strcmp(verb, "shell") && system(word) != 0) return 1;
    }
    return 0;
}
