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
    bool is_raw;      /* its padding matters, and an address may be anywhere in it */
    uint32_t literal; /* the symbol that holds it in memory, once code has needed one */
} Constant;

/* `size` bytes at `offset`, at most 16, as an unsigned integer in the target's byte order. */
uint128 constant_read(const Target *target, const Constant *constant, uint64_t offset,
                      uint32_t size);

bool constant_is_zeros(const Constant *constant);

/* As type_holds, with an error that shows the number. */
bool constant_check_integer(tn_context *cx, const Type *type, uint128 number, bool is_negative);

/* The bits of `value` as a float of `width` bits: 32, 64, 80 or 128. */
uint128 constant_float_bits(double value, uint32_t width);

/* ---- Making one ----
 * The caller has checked the types. Each function completes `result`, which holds a laid-out type
 * and nothing else, from `arena`; it is false after recording an error. */

/* A constant with any byte that is not zero is at most this large. */
#define CONSTANT_MAX_SIZE ((uint64_t)1 << 31)

typedef struct ConstantDraft {
    tn_context *cx;
    Arena *arena;
    Constant result;
} ConstantDraft;

/* `bits` are extended as the type's sign says. */
bool constant_scalar(ConstantDraft *draft, uint128 bits);
bool constant_address(ConstantDraft *draft, uint32_t symbol, int64_t addend);
bool constant_undefined(ConstantDraft *draft);
/* One item for each field of a struct or slice, or each element of an array or vector. */
bool constant_aggregate(ConstantDraft *draft, const Constant *const *items);
bool constant_repeat(ConstantDraft *draft, const Constant *element);
/* From a host array of integers, bools or floats. */
bool constant_scalars(ConstantDraft *draft, const void *elements);
/* The first `size` bytes, and room for that many relocations. */
bool constant_bytes(ConstantDraft *draft, const void *bytes, size_t size,
                    uint64_t relocation_count);
/* Then, by rising offset: a constant in place of some of them. */
bool constant_overlay(ConstantDraft *draft, uint64_t offset, const Constant *item);
/* Of a union, a tagged union or an optional. A NULL payload is all zeros. */
bool constant_variant(ConstantDraft *draft, uint32_t index, const Constant *payload);
