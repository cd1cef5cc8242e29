#include "host/processor.h"

#include "base/heap.h"

#include <sys/sysctl.h>

/* An Apple processor's family settles its features. A name that a machine lacks leaves a zero. */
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
    for (size_t i = 0; i < COUNT_OF(names); i++)
        sysctlbyname(names[i], &identity.words[i], &(size_t){sizeof *identity.words}, NULL, 0);
    return identity;
}
