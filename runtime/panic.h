/* What the default panic handler calls, where the runtime is linked. */
#pragma once

#include "tenon/runtime.h"

/* panic/copy.c chooses otherwise. */
#ifndef TN_RT_PANIC_API
#define TN_RT_PANIC_API TN_API
#define TN_RT_PANIC_INNER
#endif

/* A failed check passes its values as 64-bit words. The text of its cause is then followed by a
 * second one, in which PANIC_VALUE, a PanicValue and a width in bits stand for each in turn. */
enum { PANIC_VALUE = 1, MOST_PANIC_VALUES = 4 };

typedef enum PanicValue {
    PANIC_UNSIGNED = 'u', /* these two take a second word, the high one, above 64 bits */
    PANIC_SIGNED = 'i',
    PANIC_FLOAT = 'f',
    PANIC_BOOL = 'b',
    PANIC_ADDRESS = 'p',
    PANIC_TEXT = 't', /* an address and a length */
    /* An addition overwrites an operand, and keeping a copy would slow the path that does not fail.
     * So one of a pair of integers may come as the wrapped result. One of these, before its
     * PanicValue, says how the other gives it back. */
    PANIC_LESS_OTHER = '-',
    PANIC_PLUS_OTHER = '+',
} PanicValue;

typedef struct PanicSite {
    const char *cause, *file;
    uint32_t line, column;
    const uint64_t *words; /* NULL when there are no values, and no second text */
} PanicSite;

/* What is known of an address in code that no file holds. One serves a whole trace. */
typedef struct NamedCode {
    const char *function;
    const void *module;  /* stands for the debug information, if there is any */
    char debug_path[32]; /* of a file that has it, or empty */
} NamedCode;

/* False for an address that it does not know. */
typedef bool (*CodeNamer)(const void *address, NamedCode *code);

/* Leaves through the innermost guard, or prints the message and a trace and aborts. The trace
 * begins with what called `handler`, an address in the default handler. `namer` may be NULL. */
TN_RT_PANIC_INNER _Noreturn void tn_rt_raise_panic(const PanicSite *site, const void *handler,
                                                   CodeNamer namer);
TN_RT_PANIC_INNER void tn_rt_print_trace(const void *handler, CodeNamer namer);

TN_RT_PANIC_API _Noreturn void tn_rt_panic(const char *cause, const char *file, uint32_t line,
                                           uint32_t column, const uint64_t *words);
