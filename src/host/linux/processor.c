#include "host/processor.h"

#include <sys/auxv.h>

ProcessorIdentity processor_identity(void) {
    ProcessorIdentity identity = {{getauxval(AT_HWCAP), getauxval(AT_HWCAP2)}};
#ifdef __x86_64__
    processor_identify_x86(identity.words + 2);
#endif
    return identity;
}

#ifdef __aarch64__
bool processor_has_large_system_atomics(void) {
    return getauxval(AT_HWCAP) & HWCAP_ATOMICS;
}
#endif
