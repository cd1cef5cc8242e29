/* LLVM's intrinsics. Each family has a table, which ends with a row that has no name. */
#pragma once

#include "import/importer.h"

/* A call of one, with its row. */
typedef struct Use {
    Importer *im;
    const Node *node;
    const struct Intrinsic *row;
    uint32_t type; /* of the result */
    const Held *arguments[4];
} Use;

typedef struct Intrinsic {
    const char *name; /* without "llvm." and the endings that spell its types */
    Held (*build)(const Use *use);
    uint8_t op; /* what these two mean is up to `build` */
    bool is_signed;
} Intrinsic;

extern const Intrinsic integer_intrinsics[], real_intrinsics[], vector_intrinsics[],
    x86_intrinsics[];
