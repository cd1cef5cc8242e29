#include "host/processor.h"

ProcessorIdentity processor_identity(void) {
    ProcessorIdentity identity = {{0}};
    processor_identify_x86(identity.words);
    return identity;
}
