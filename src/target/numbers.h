/* Which of the less usual numbers a target has, as its C compilers and libraries have them. */
#pragma once

#include "target/target.h"

#include <string.h>

static inline bool target_has_float(const Target *target, Machine real) {
    Architecture architecture = target->architecture;
    bool is_x86 = architecture == ARCH_X86_64 || architecture == ARCH_I686;
    if (real == MACHINE_F16) return architecture != ARCH_S390X && architecture != ARCH_WASM32;
    if (real == MACHINE_F128 && is_x86)
        return !target->is_msvc && !target->is_freestanding &&
               target->object_format != OBJECT_MACHO;
    return real == MACHINE_F32 || real == MACHINE_F64 || real == target->long_double;
}

/* Whether it has `sqrtf128` and the like, as only glibc does. */
static inline bool target_has_quad_math(const Target *target) {
    return strstr(target->facts.triple, "-linux-gnu");
}

/* The most bytes that it can compare and exchange without a lock. */
static inline uint32_t target_atomic_size(const Target *target) {
    if (target->is_thumb) return target->is_thumb_1 ? 0 : 4;
    Architecture architecture = target->architecture;
    return architecture == ARCH_X86_64 || architecture == ARCH_AARCH64 || architecture == ARCH_S390X
               ? 16
               : 8;
}
