/* Which of the less usual numbers a target has, as its C compilers and libraries have them. */
#pragma once

#include "target/target.h"

#include <string.h>

static inline bool target_has_float(const Target *target, Machine real) {
    Architecture architecture = target->architecture;
    bool is_x86 = architecture == ARCH_X86_64 || architecture == ARCH_I686;
    if (real == MACHINE_F16) return architecture != ARCH_S390X && architecture != ARCH_WASM32;
    if (real == MACHINE_F128 && is_x86)
        return !target->is_msvc && target->object_format != OBJECT_MACHO;
    return real == MACHINE_F32 || real == MACHINE_F64 || real == target->long_double;
}

/* Whether it has `sqrtf128` and the like, as only glibc does. */
static inline bool target_has_quad_math(const Target *target) {
    return strstr(target->facts.triple, "-linux-gnu");
}

/* Whether it can compare and exchange 16 bytes without a lock. */
static inline bool target_has_wide_atomics(const Target *target) {
    return target->architecture == ARCH_X86_64 || target->architecture == ARCH_AARCH64 ||
           target->architecture == ARCH_S390X;
}
