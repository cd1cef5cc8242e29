/* libSystem, as far as glibc can pass for it. Only what differs is here. */
#include "loader.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Where the conventions for arm64 differ ---- */

#define WITH_LIST(name, call, ...)                                                \
    static int apple_##name(__VA_ARGS__ __VA_OPT__(, ) const char *format, ...) { \
        START_LIST(list, format);                                                 \
        int result = call;                                                        \
        va_end(list);                                                             \
        return result;                                                            \
    }

/* Those that end in _chk are what the headers make of the plain ones. */
WITH_LIST(printf, vprintf(format, list))
WITH_LIST(scanf, vscanf(format, list))
WITH_LIST(sscanf, vsscanf(text, format, list), const char *text)
WITH_LIST(fprintf, vfprintf(stream, format, list), FILE *stream)
WITH_LIST(snprintf, vsnprintf(text, size, format, list), char *text, size_t size)
WITH_LIST(sprintf_chk, flag ? -1 : vsnprintf(text, room < 4096 ? room : 4096, format, list),
          char *text, int flag, size_t room)
WITH_LIST(snprintf_chk, flag || size > room ? -1 : vsnprintf(text, size, format, list), char *text,
          size_t size, int flag, size_t room)

static int apple_vsnprintf_chk(char *text, size_t size, int flag, size_t room, const char *format,
                               AppleList list) {
    return flag || size > room ? -1 : vsnprintf(text, size, format, LIST(list));
}

static int apple_vsnprintf(char *text, size_t size, const char *format, AppleList list) {
    return vsnprintf(text, size, format, LIST(list));
}

static int apple_vfprintf(FILE *stream, const char *format, AppleList list) {
    return vfprintf(stream, format, LIST(list));
}

#ifdef __aarch64__
/* tests/exceptions/host.cpp has these, which begin with ten ints. Apple packs the last two. */
#define CROWDED(name)                                                                              \
    static void apple_##name(int a, int b, int c, int d, int e, int f, int g, int h, int64_t last, \
                             void *more) {                                                         \
        ((void (*)(int, ...))dlsym(RTLD_DEFAULT, #name))(a, b, c, d, e, f, g, h, (int)last,        \
                                                         (int)(last >> 32), more);                 \
    }
CROWDED(crowded)
CROWDED(crowded_big)
#endif

/* ---- The rest ---- */

static void fill_with_pattern(char *bytes, const char *pattern, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = pattern[i % 16];
}

static void fail_assertion(const char *function, const char *file, int line, const char *text) {
    fprintf(stderr, "%s:%d: in %s: it is not so that %s\n", file, line, function, text);
    abort();
}

static char ***environment_address(void) {
    return &environ;
}

static int answer_no(void) {
    return false;
}

static int decline(void) {
    errno = ENOSYS;
    return -1;
}

static void give_up(void) {
    refuse("the program has called what the stand-in", "lacks");
}

static uintptr_t canary = 0x5ca1ab1e;
static int restarts_getopt;

/* BSD's takes an index of zero as any other, and stops at the first operand. */
static int next_option(int count, char **words, const char *options) {
    if (optind >= count || words[optind][0] != '-') return -1;
    if (restarts_getopt && optind == 1) optind = restarts_getopt = 0;
    return getopt(count, words, options);
}

static const Export system_exports[] = {
    {"printf", (void *)apple_printf},
    {"scanf", (void *)apple_scanf},
    {"sscanf", (void *)apple_sscanf},
    {"fprintf", (void *)apple_fprintf},
    {"snprintf", (void *)apple_snprintf},
    {"vfprintf", (void *)apple_vfprintf},
    {"vsnprintf", (void *)apple_vsnprintf},
    {"__sprintf_chk", (void *)apple_sprintf_chk},
    {"__snprintf_chk", (void *)apple_snprintf_chk},
    {"__vsnprintf_chk", (void *)apple_vsnprintf_chk},
#ifdef __aarch64__
    {"crowded", (void *)apple_crowded},
    {"crowded_big", (void *)apple_crowded_big},
#endif
    {"__assert_rtn", (void *)fail_assertion},
    {"__stack_chk_guard", &canary},
    {"getopt", (void *)next_option},
    {"optreset", &restarts_getopt},
    {"__stdinp", (void *)&stdin},
    {"__stdoutp", (void *)&stdout},
    {"__stderrp", (void *)&stderr},
    {"__error", (void *)__errno_location},
    {"__tolower", (void *)tolower},
    {"__bzero", (void *)explicit_bzero},
    {"memset_pattern16", (void *)fill_with_pattern},
    {"atexit", (void *)atexit},
    {"at_quick_exit", (void *)at_quick_exit},
    {"_NSGetEnviron", (void *)environment_address},
    {"issetugid", (void *)answer_no},
    {"kqueue", (void *)decline},
    {"kevent", (void *)decline},
    {"sysctlbyname", (void *)decline},
    {"semaphore_create", (void *)decline},
    {0},
};

/* The library imports these, and no test gets as far as to call them. */
static const char lacked[] =
    " dyld_stub_binder confstr fdopendir fdopendir$INODE64 fstatat fstatat$INODE64 glob"
    " glob$INODE64 nftw nftw$INODE64 openat posix_spawn_file_actions_init proc_pidinfo"
    " pthread_threadid_np readdir readdir$INODE64 semaphore_destroy semaphore_signal"
    " semaphore_wait sigaction ";

static bool is_among(const char *name, const char *names) {
    for (const char *at = names; (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[strlen(name)] == ' ') return true;
    return false;
}

void *system_address(const char *name) {
    static const Export *const lists[] = {system_exports, dyld_exports,   file_exports,
                                          memory_exports, thread_exports, NULL};
    if (macos_version() < 14 &&
        is_among(name, " __unw_add_find_dynamic_unwind_sections at_quick_exit "))
        return NULL;
    for (const Export *const *list = lists; *list; list++)
        for (const Export *each = *list; each->name; each++)
            if (strcmp(each->name, name) == 0) return each->address;
    return is_among(name, lacked) ? (void *)give_up : dlsym(RTLD_DEFAULT, name);
}
