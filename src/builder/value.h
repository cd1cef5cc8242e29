/* Values and places inside the builder: taking them from handles, giving out handles, and moving
 * values between registers and memory. */
#pragma once

#include "builder/builder.h"

/* ---- Handles ---- */

/* Makes what a HELD_AS_CONSTANT or HELD_AS_UNDEFINED value stands for, if it fits in registers. */
void value_make_lazy(Builder *b, Value *value);

/* As it is held, so an undefined value is still known to be. */
static inline bool peek_value(Builder *b, tn_value handle, Value *value) {
    if (UNLIKELY(handle.owner != b->serial || handle.index >= b->values.count)) {
        context_fail_handle(b->cx, "value", handle.owner);
        return false;
    }
    *value = b->values.items[handle.index];
    note_use(b, value->block);
    return true;
}

/* Afterwards the value is in registers unless its form is FORM_MEMORY. */
static inline bool use_value(Builder *b, tn_value handle, Value *value) {
    if (!peek_value(b, handle, value)) return false;
    if (UNLIKELY(value->holding == HELD_AS_CONSTANT || value->holding == HELD_AS_UNDEFINED))
        value_make_lazy(b, value);
    return true;
}

/* A value that `type` accepts. `role` and `number` name it in the error, as in "argument 2". */
bool use_value_as(Builder *b, tn_value handle, Type *type, const char *role, int64_t number,
                  Value *value);
enum { UNNUMBERED = -1 };

bool use_bool(Builder *b, tn_value handle, IrRef *ref);
/* An integer of any type, as a usize. */
bool use_count(Builder *b, tn_value handle, IrRef *ref);

static inline bool use_place(Builder *b, tn_place handle, Place *place) {
    /* Places are numbered downward, so that a value's bits never pass for one. */
    if (UNLIKELY(handle.owner != b->serial || ~handle.index >= b->places.count)) {
        context_fail_handle(b->cx, "place", handle.owner);
        return false;
    }
    *place = b->places.items[~handle.index];
    note_use(b, place->block);
    return true;
}

/* A place whose type is laid out, and one that can be written too. */
bool use_sized_place(Builder *b, tn_place handle, Place *place);
bool use_writable_place(Builder *b, tn_place handle, Place *place);

static inline tn_value publish_in(Builder *b, Value value, uint32_t block) {
    if (b->site.failed || !vector_reserve(b->heap, &b->values, 1)) return (tn_value){0};
    value.block = block;
    b->values.items[b->values.count] = value;
    return (tn_value){b->serial, b->values.count++};
}

static inline tn_value publish(Builder *b, Value value) {
    return publish_in(b, value, b->block);
}

/* A value without a size still has a reference, the zero byte that arithmetic on it works with. */
static inline Value scalar_value(Type *type, IrRef ref) {
    return (Value){.type = type, .ref = ref};
}

static inline Value memory_value(Type *type, Address memory) {
    return (Value){.type = type, .memory = memory, .holding = HELD_IN_MEMORY};
}

static inline Value empty_value(Builder *b, Type *type) {
    return scalar_value(type,
                        type->kind == TN_KIND_VOID ? IR_NO_REF : emit_constant(b, MACHINE_I8, 0));
}

static inline tn_value publish_scalar(Builder *b, Type *type, IrRef ref) {
    return publish(b, scalar_value(type, ref));
}

static inline tn_place publish_place_in(Builder *b, Place place, uint32_t block) {
    if (b->site.failed || !vector_reserve(b->heap, &b->places, 1)) return (tn_place){0};
    place.block = block;
    b->places.items[b->places.count] = place;
    return (tn_place){b->serial, ~b->places.count++};
}

static inline tn_place publish_place(Builder *b, Place place) {
    return publish_place_in(b, place, b->block);
}

/* ---- Memory. `flags` are those of a place. ---- */

static inline uint32_t access_flags(uint32_t alignment, uint32_t flags) {
    return (uint32_t)__builtin_ctz(alignment) | (flags & PLACE_VOLATILE ? IR_VOLATILE : 0) |
           (flags & PLACE_FRESH ? IR_INITIALIZES : 0);
}

static inline IrRef emit_load(Builder *b, Machine type, Address from, uint32_t flags) {
    return emit_with(b, IR_LOAD, access_flags(from.alignment, flags), type, from.base, from.offset,
                     0);
}

static inline void emit_store(Builder *b, Address to, IrRef x, uint32_t flags) {
    emit_with(b, IR_STORE, access_flags(to.alignment, flags), machine_of(b, x), to.base, to.offset,
              x);
}

/* `size` bytes, from 1 to 16, as one integer in the target's byte order. No other byte is touched.
 */
IrRef load_bytes(Builder *b, Address from, uint32_t size, uint32_t flags);
void store_bytes(Builder *b, Address to, IrRef bits, uint32_t size, uint32_t flags);

/* The place's type is laid out, and accepts the value's. */
Value load_value(Builder *b, const Place *place);
void store_value(Builder *b, const Place *place, const Value *value);
/* The rest of tn_store, once it has its place. */
void store_checked(Builder *b, const Place *to, tn_value value);

/* Space for a value that is about to be made. */
static inline Place fresh_place(Builder *b, Type *type) {
    Address address = slot_for(b, type, 0);
    b->fresh = (Fresh){address.base, b->draft.code.count, b->draft.variables.count, b->values.count,
                       b->places.count};
    return (Place){.type = type, .address = address, .flags = PLACE_FRESH};
}

/* The value that was made there. */
Value finish_fresh(Builder *b, const Place *place);

/* Where any value can be read right now. */
Place value_source(Builder *b, const Value *value);
/* Where it stays for as long as it can be used, at no less than `alignment`. */
Address value_frozen(Builder *b, const Value *value, uint32_t alignment);
/* A copy of its own. */
Address value_copy(Builder *b, const Value *value, uint32_t alignment);

/* ---- Parts of places ---- */

Place place_field(Builder *b, const Place *place, const Field *field);
Place place_element(Builder *b, const Place *array, IrRef index);

/* The field of a struct, union or slice that is laid out, or NULL after an error. */
const Field *field_named(Builder *b, Type *type, const char *name);
const Field *field_numbered(Builder *b, Type *type, uint32_t index);
/* An index into an array or vector, as a usize. */
bool use_index(Builder *b, Type *array, tn_value handle, IrRef *index);

/* ---- Tags, of optionals and tagged unions ---- */

bool check_has_tag(Builder *b, const Type *type);
Value load_tag(Builder *b, const Place *place);
/* The payload is written after it, unless `is_final`, when the payload is already there. */
void store_tag(Builder *b, const Place *place, uint32_t variant, bool is_final);

/* A payload that was never written may hold any bytes, and they must not read as another variant.
 * These put a valid value in its niche if it has a spare one: in memory, and in `x`, which is a
 * scalar of the type or the pointer of a slice. */
void mend_niche(Builder *b, const Place *place);
IrRef mended_scalar(Builder *b, const Type *type, IrRef x);

/* ---- Calls ---- */

/* Publishes the function's parameters as its first values. */
void receive_parameters(Builder *b);
/* Whether C's default promotions change the type. */
bool is_promoted(const Type *type);
/* Whether the target has it travel there as an f64 all the same, as Apple's arm64 has an f16. */
bool is_widened_in_tail(const Builder *b, const Type *type);
/* The values are of the plan's types. */
Value emit_call(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments);
