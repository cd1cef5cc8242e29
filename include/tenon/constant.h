/* Typed constants. They belong to a module, and are laid out for its target with zeroed padding. */
#ifndef TENON_CONSTANT_H
#define TENON_CONSTANT_H

#include "tenon/handle.h"

/* Of an integer, an enum or a packed record. A value that the type cannot hold is an error. */
TN_API tn_const tn_const_int(tn_module *m, tn_type type, int64_t value);
TN_API tn_const tn_const_uint(tn_module *m, tn_type type, uint64_t value);
TN_API tn_const tn_const_wide(tn_module *m, tn_type type, tn_wide value);
TN_API tn_const tn_const_bool(tn_module *m, bool value);
TN_API tn_const tn_const_float(tn_module *m, tn_type type, double value);
/* From the bits of the float's own format, so that a long double loses nothing. */
TN_API tn_const tn_const_float_bits(tn_module *m, tn_type type, tn_wide bits);

/* Every byte zero. */
TN_API tn_const tn_const_zero(tn_module *m, tn_type type);
/* Any value; an optional that wraps it is still not null. */
TN_API tn_const tn_const_undefined(tn_module *m, tn_type type);

/* A struct from its fields in order, an array or vector from its elements, or a slice from a
 * many-item pointer and a usize. Unnamed bit-fields take a value too, which is ignored. */
TN_API tn_const tn_const_aggregate(tn_module *m, tn_type type, const tn_const *items, size_t count);
/* A tuple in C's layout. */
TN_API tn_const tn_const_tuple(tn_module *m, const tn_const *items, size_t count);
/* An array or vector with every element the same. */
TN_API tn_const tn_const_repeat(tn_module *m, tn_type type, tn_const element);
/* An array or vector of integers, bools or floats, from a host array of scalars of that size. */
TN_API tn_const tn_const_scalars(tn_module *m, tn_type type, const void *elements, size_t count);
/* A union or tagged union whose active field is `index`. */
TN_API tn_const tn_const_variant(tn_module *m, tn_type type, uint32_t index, tn_const payload);
TN_API tn_const tn_const_null(tn_module *m, tn_type optional);
TN_API tn_const tn_const_some(tn_module *m, tn_type optional, tn_const payload);

/* ---- Pointers ---- */

/* The address of a function or a global, as a pointer to its type; a function's is const. */
TN_API tn_const tn_const_address(tn_module *m, tn_symbol symbol);
/* Defines a global that holds `value`, and returns a pointer to it. The name may be NULL. */
TN_API tn_const tn_const_global(tn_module *m, const char *name, tn_const value, uint32_t flags);
/* A `[*]const u8` to a copy of the bytes with a zero after them. */
TN_API tn_const tn_const_string(tn_module *m, const char *bytes, size_t length);
/* A pointer with a fixed address, such as that of a host's function in a JIT. */
TN_API tn_const tn_const_pointer(tn_module *m, tn_type type, uint64_t address);
/* `pointer` moved by `offset` bytes, as another pointer type. */
TN_API tn_const tn_const_pointer_cast(tn_module *m, tn_type type, tn_const pointer, int64_t offset);

/* ---- Bytes ---- */

/* The target's pointer-sized bytes at `offset` are those of a pointer, or of an integer as wide. */
typedef struct tn_relocation {
    uint64_t offset;
    tn_const value;
} tn_relocation;

/* A value of any type from the bytes that it has on the target, padding included; they must be a
 * valid one. `size` is at most the type's, and the rest is zeros. The relocations come by rising
 * offset, do not overlap, and need no alignment. */
TN_API tn_const tn_const_bytes(tn_module *m, tn_type type, const void *bytes, size_t size,
                               const tn_relocation *relocations, size_t relocation_count);
/* The same bytes as another type of their size, such as an address as a usize. */
TN_API tn_const tn_const_bit_cast(tn_module *m, tn_type type, tn_const value);

TN_API tn_type tn_const_type(tn_module *m, tn_const constant);

#endif
