/* Exports that call the function of the same name in Linux's LLVM. */
#pragma once

#include "doorway.h"

#include <stdbool.h>
#include <stdint.h>

#define LINUX __attribute__((sysv_abi))
#define EXPORT __declspec(dllexport)

typedef uint64_t Word;

static inline void *find(const char *name) {
    return (*(Doorway *)DOORWAY_ADDRESS)(name);
}

/* No function takes a float, or more than twenty words; spare ones do no harm. */
/* clang-format off */
#define WORDS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, \
                 T k, T l, T m, T n, T o, T p, T q, T r, T s, T t
/* clang-format on */

typedef LINUX Word (*Function)(WORDS(Word));

#define FORWARD(function, name)                      \
    EXPORT Word function(WORDS(Word)) __asm__(name); \
    Word function(WORDS(Word)) {                     \
        static Function real;                        \
        if (!real) real = (Function)find(name);      \
        return real(WORDS());                        \
    }
#define FORWARD_C(name) FORWARD(forward_##name, "LLVM" #name)
