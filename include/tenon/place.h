/* Places and memory. A place is an address with its type, alignment, constness, volatility and, in
 * a packed record, its bit range. The places derived from it work all of that out. */
#ifndef TENON_PLACE_H
#define TENON_PLACE_H

#include "tenon/handle.h"

/* ---- Where places come from ---- */

/* A stack slot with undefined contents. The name is for a debugger, and may be NULL. */
TN_API tn_place tn_local(tn_builder *b, tn_type type, const char *name);
TN_API tn_place tn_local_aligned(tn_builder *b, tn_type type, const char *name, uint32_t alignment);
/* A local that starts as `value`. An aggregate that the last call made, such as a function's
 * result, becomes the local without a copy. So in a loop, making it may not use the last turn's
 * local. */
TN_API tn_place tn_local_from(tn_builder *b, tn_type type, const char *name, tn_value value);
TN_API tn_place tn_global_place(tn_builder *b, tn_global global);
/* What a pointer points to; for a many-item pointer, the first item. */
TN_API tn_place tn_deref(tn_builder *b, tn_value pointer);
/* A `type` that lies `offset` bytes from where any pointer points, for a front end whose memory has
 * no types. An alignment of zero is the type's own. It is const or volatile as the pointer is. */
TN_API tn_place tn_place_at(tn_builder *b, tn_value pointer, int64_t offset, tn_type type,
                            uint32_t alignment);
/* A const place that holds the value, until the function returns or makes the value again. */
TN_API tn_place tn_value_place(tn_builder *b, tn_value value);
/* Where the function's result can be built; returning a load of it then copies nothing. */
TN_API tn_place tn_result_place(tn_builder *b);

/* Stack memory for `count` items, as a many-item pointer. It lasts until the function returns, or
 * until tn_stack_restore is given a mark that tn_stack_save made earlier. */
TN_API tn_value tn_stack_allocate(tn_builder *b, tn_type element, tn_value count);
/* The alignment is a power of two. If it is above the element's own, the pointer's type says so. */
TN_API tn_value tn_stack_allocate_aligned(tn_builder *b, tn_type element, tn_value count,
                                          uint32_t alignment);
TN_API tn_value tn_stack_save(tn_builder *b);
TN_API void tn_stack_restore(tn_builder *b, tn_value mark);

/* ---- Places within places ---- */

/* A field of a struct, union or slice. A tagged union's tag is neither checked nor set. */
TN_API tn_place tn_field(tn_builder *b, tn_place aggregate, const char *name);
TN_API tn_place tn_field_at(tn_builder *b, tn_place aggregate, uint32_t index);
/* The payload of an optional. Its tag is neither checked nor set. */
TN_API tn_place tn_payload(tn_builder *b, tn_place optional);
/* An element of an array or vector, by an integer of any type. Only a constant index is checked,
 * and none into an array of no elements, which serves as C's flexible array member. */
TN_API tn_place tn_element(tn_builder *b, tn_place array, tn_value index);
/* An element behind a slice, a many-item pointer, or a pointer to an array or vector. */
TN_API tn_place tn_index(tn_builder *b, tn_value pointer, tn_value index);

/* The same place, volatile, as are the places within it and a pointer to it. A bit range is read
 * and written by way of all its host's bytes. */
TN_API tn_place tn_volatile(tn_builder *b, tn_place place);

TN_API tn_type tn_place_type(tn_builder *b, tn_place place);
/* A pointer whose type carries all that the place knows. */
TN_API tn_value tn_address(tn_builder *b, tn_place place);
/* A many-item pointer, or an optional one, moved by `count` items, which is signed or not as its
 * type is. Null is the address zero, before and after. */
TN_API tn_value tn_advance(tn_builder *b, tn_value pointer, tn_value count);
/* How many items `x` lies after `y`, as an isize: C's `x - y`. They are pointers to one type that
 * has a size, or optional ones, and a whole number of items apart. Null is the address zero. */
TN_API tn_value tn_pointer_difference(tn_builder *b, tn_value x, tn_value y);

/* ---- Reading and writing ---- */

/* A loaded aggregate is a snapshot; it is copied only if its source may change before its use. */
TN_API tn_value tn_load(tn_builder *b, tn_place place);
TN_API void tn_store(tn_builder *b, tn_place place, tn_value value);

/* As tn_tag, without reading the payload. */
TN_API tn_value tn_load_tag(tn_builder *b, tn_place place);
/* Makes field `index` of a tagged union the active one; for an optional, 0 is null and 1 is not.
 * The payload is undefined after this, so write it afterwards. */
TN_API void tn_set_tag(tn_builder *b, tn_place place, uint32_t index);

/* These work on `count` items, the first of which is the given place. The two ranges of a copy are
 * the same or apart; those of a move may overlap. */
TN_API void tn_memory_copy(tn_builder *b, tn_place to, tn_place from, tn_value count);
TN_API void tn_memory_move(tn_builder *b, tn_place to, tn_place from, tn_value count);
TN_API void tn_memory_fill(tn_builder *b, tn_place to, tn_value item, tn_value count);

/* ---- Atomics ----
 * On a bool, integer, enum, packed record, float or pointer, in a place aligned to its size. The
 * size is at most 8 bytes, or 16 on x86-64, AArch64 and s390x. */

typedef enum tn_ordering {
    TN_RELAXED,
    TN_ACQUIRE,
    TN_RELEASE,
    TN_ACQUIRE_RELEASE,
    TN_SEQUENTIAL,
} tn_ordering;

typedef enum tn_atomic_op {
    TN_ATOMIC_EXCHANGE,
    TN_ATOMIC_ADD, /* integers wrap */
    TN_ATOMIC_SUB,
    TN_ATOMIC_AND,
    TN_ATOMIC_NAND,
    TN_ATOMIC_OR,
    TN_ATOMIC_XOR,
    TN_ATOMIC_MIN,
    TN_ATOMIC_MAX,
} tn_atomic_op;

TN_API tn_value tn_atomic_load(tn_builder *b, tn_place place, tn_ordering ordering);
TN_API void tn_atomic_store(tn_builder *b, tn_place place, tn_value value, tn_ordering ordering);
/* Both return what the place held before. `exchanged` may be NULL. */
TN_API tn_value tn_atomic_update(tn_builder *b, tn_atomic_op op, tn_place place, tn_value operand,
                                 tn_ordering ordering);
TN_API tn_value tn_atomic_compare_exchange(tn_builder *b, tn_place place, tn_value expected,
                                           tn_value desired, tn_ordering on_success,
                                           tn_ordering on_failure, tn_value *exchanged);
TN_API void tn_atomic_fence(tn_builder *b, tn_ordering ordering);

#endif
