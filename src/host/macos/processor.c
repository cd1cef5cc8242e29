#include "host/processor.h"

#include "base/heap.h"

#include <sys/sysctl.h>

/* Zero for a name that the machine lacks. */
static uint64_t number_named(const char *name) {
    uint64_t number = 0;
    sysctlbyname(name, &number, &(size_t){sizeof number}, NULL, 0);
    return number;
}

/* The kernel turns AVX-512 on at a thread's first use of it, so the processor would deny it. */
uint32_t processor_vector_width(void) {
    return number_named("hw.optional.avx512f") ? 64 : number_named("hw.optional.avx1_0") ? 32 : 16;
}

/* An Apple processor's family settles its features. */
ProcessorIdentity processor_identity(void) {
    static const char *const names[] = {"hw.cputype",
                                        "hw.cpusubtype",
                                        "hw.cpufamily",
                                        "hw.optional.avx1_0",
                                        "hw.optional.avx2_0",
                                        "hw.optional.avx512f",
                                        "machdep.cpu.signature",
                                        "machdep.cpu.feature_bits",
                                        "machdep.cpu.extfeature_bits",
                                        "machdep.cpu.leaf7_feature_bits"};
    ProcessorIdentity identity = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) identity.words[i] = number_named(names[i]);
    return identity;
}
