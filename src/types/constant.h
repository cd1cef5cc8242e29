/* A constant is its type's bytes on the target, and the addresses that a linker fills in. */
#pragma once

#include "types/type.h"

/* A pointer at `offset`, whose own bytes are zero. `symbol` is a SymbolId of the owning module. */
typedef struct Relocation {
    uint64_t offset;
    int64_t addend;
    uint32_t symbol;
} Relocation;

typedef struct Constant {
    Type *type;                    /* laid out */
    const uint8_t *bytes;          /* NULL when all are zero, so that a large one costs nothing */
    const Relocation *relocations; /* by rising offset */
    uint32_t relocation_count;
    bool is_undefined;
    uint32_t literal; /* the symbol that holds it in memory, once code has needed one */
} Constant;

/* `size` bytes at `offset`, at most 16, as an unsigned integer in the target's byte order. */
uint128 constant_read(const Target *target, const Constant *constant, uint64_t offset,
                      uint32_t size);
