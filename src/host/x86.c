#include "host/processor.h"

#include <stddef.h>

#if defined(__x86_64__) && !defined(__APPLE__)
#include <cpuid.h>

uint32_t processor_vector_width(void) {
    return __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx") ? 32 : 16;
}

/* The vendor, the model and the features; and whether the kernel saves the wider registers. */
void processor_identify_x86(uint64_t *next) {
    static const uint32_t leaves[][2] = {{0, 0},    {1, 0},    {7, 0},          {7, 1},
                                         {0x14, 0}, {0x24, 0}, {0x80000001, 0}, {0x80000008, 0}};
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        uint32_t a = 0, b = 0, c = 0, d = 0;
        __get_cpuid_count(leaves[i][0], leaves[i][1], &a, &b, &c, &d);
        if (leaves[i][0] == 1) b = 0; /* it tells the cores apart */
        *next++ = (uint64_t)a << 32 | b;
        *next++ = (uint64_t)c << 32 | d;
    }
    next[0] = __builtin_cpu_supports("avx");
    next[1] = __builtin_cpu_supports("avx512f");
}
#endif
