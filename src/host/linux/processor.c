#include "host/processor.h"

#include <sys/auxv.h>

ProcessorIdentity processor_identity(void) {
    ProcessorIdentity identity = {{getauxval(AT_HWCAP), getauxval(AT_HWCAP2)}};
#ifdef __x86_64__
    processor_identify_x86(identity.words + 2);
#endif
    return identity;
}
