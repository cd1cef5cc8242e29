/* What the importer's reader adds to llvm.c, whose definition counts where both have one. */
#include "forward.h"
#include "import/reader/library.h"

READING_FUNCTIONS(FORWARD_C)

#ifndef ONLY_C

FORWARD(materialize, "_ZN4llvm11GlobalValue11materializeEv")
FORWARD(delete_body, "_ZN4llvm8Function14deleteBodyImplEb")

/* Linux returns it in two registers. */
#define FORWARD_RANGE(function, name)                          \
    EXPORT ByteRange function(void *self) __asm__(name);       \
    ByteRange function(void *self) {                           \
        return ((ByteRange(LINUX *)(void *))find(name))(self); \
    }

FORWARD_RANGE(raw_data, "_ZNK4llvm22ConstantDataSequential16getRawDataValuesEv")
FORWARD_RANGE(comdat_name, "_ZNK4llvm6Comdat7getNameEv")

#endif
