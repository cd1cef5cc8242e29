/* libSystem, as far as glibc can pass for it. Only what differs is here. */
#include "loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* ---- Thread-locals ---- */

static _Alignas(256) _Thread_local char variables[1 << 16];
static const void *first_values;
static size_t first_size;

intptr_t start_thread_locals(const void *values, size_t size, size_t whole_size) {
    if (whole_size > sizeof variables) refuse("there is no room for the", "thread-locals");
    memcpy(variables, first_values = values, first_size = size);
    return variables - (char *)__builtin_thread_pointer();
}

/* It changes only what Apple's may. */
__asm__(".globl find_thread_local\n"
        "find_thread_local:\n"
#ifdef __x86_64__
        "mov %fs:0, %rax; add 16(%rdi), %rax; xor %edi, %edi; ret"
#else
        "ldr x17, [x0, 16]; mrs x16, tpidr_el0; add x0, x16, x17; ret"
#endif
);

typedef struct Start {
    void *(*run)(void *data);
    void *data;
} Start;

static void *begin_thread(void *given) {
    Start start = *(Start *)given;
    free(given);
    memcpy(variables, first_values, first_size);
    return start.run(start.data);
}

static int create_thread(pthread_t *thread, const void *attributes, void *(*run)(void *),
                         void *data) {
    Start *start = attributes ? NULL : malloc(sizeof *start);
    if (!start) return EINVAL;
    *start = (Start){run, data};
    return pthread_create(thread, NULL, begin_thread, start);
}

/* ---- Where the conventions for arm64 differ ---- */

#ifdef __aarch64__
/* Apple passes the tail in words on the stack, as the standard does once the registers are used up.
 * A list of Apple's is the first word of the standard's, whose last counts the registers left. */
#define LIST(stack) (*(va_list *)(void *[]){stack, NULL, NULL, NULL})
#define TAIL(format)            \
    ({                          \
        va_list list;           \
        va_start(list, format); \
        *(void **)&list;        \
    })

static int apple_printf(const char *format, ...) {
    return vprintf(format, LIST(TAIL(format)));
}

static int apple_fprintf(FILE *stream, const char *format, ...) {
    return vfprintf(stream, format, LIST(TAIL(format)));
}

static int apple_scanf(const char *format, ...) {
    return vscanf(format, LIST(TAIL(format)));
}

static int apple_snprintf(char *text, size_t size, const char *format, ...) {
    return vsnprintf(text, size, format, LIST(TAIL(format)));
}

/* What the headers make of snprintf and vsnprintf. */
static int apple_checked_vsnprintf(char *text, size_t size, int flag, size_t room,
                                   const char *format, void *tail) {
    return flag || size > room ? -1 : vsnprintf(text, size, format, LIST(tail));
}

static int apple_checked_snprintf(char *text, size_t size, int flag, size_t room,
                                  const char *format, ...) {
    return apple_checked_vsnprintf(text, size, flag, room, format, TAIL(format));
}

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

static void *map_zeros(void *address, size_t size, int protection) {
    return mmap(address, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void fill_with_pattern(char *bytes, const char *pattern, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = pattern[i % 16];
}

static void *find_anywhere(void *library, const char *name) {
    (void)library;
    return system_address(name);
}

static uintptr_t canary = 0x5ca1ab1e;

void *system_address(const char *name) {
    const struct {
        const char *name;
        void *address;
    } own[] = {
        {"dyld_stub_binder", (void *)abort},
        {"__assert_rtn", (void *)abort},
        {"_tlv_bootstrap", (void *)find_thread_local},
        {"__stack_chk_guard", &canary},
        {"__stdinp", (void *)&stdin},
        {"__stdoutp", (void *)&stdout},
        {"__stderrp", (void *)&stderr},
        {"__error", (void *)__errno_location},
        {"__bzero", (void *)explicit_bzero},
        {"memset_pattern16", (void *)fill_with_pattern},
        {"mmap", (void *)map_zeros},
        {"dlsym", (void *)find_anywhere},
        {"pthread_create", (void *)create_thread},
#ifdef __aarch64__
        {"printf", (void *)apple_printf},
        {"fprintf", (void *)apple_fprintf},
        {"snprintf", (void *)apple_snprintf},
        {"__snprintf_chk", (void *)apple_checked_snprintf},
        {"__vsnprintf_chk", (void *)apple_checked_vsnprintf},
        {"crowded", (void *)apple_crowded},
        {"crowded_big", (void *)apple_crowded_big},
        {"scanf", (void *)apple_scanf},
#endif
    };
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(own[i].name, name) == 0) return own[i].address;
    return dlsym(RTLD_DEFAULT, name);
}
