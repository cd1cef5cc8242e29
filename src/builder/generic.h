/* What the rest of the builder does differently for a dynamic type, and in a generic function.
 *
 * A generic function's entry block is a prologue that stays open until the function ends. Metadata,
 * sizes, offsets and dynamic slots are made there, once each, so they can be used anywhere. */
#pragma once

#include "builder/value.h"
#include "metadata/pattern.h"

/* Something that the function knows of a type. */
typedef struct Fact {
    struct Fact *next;
    Type *type;
    uint64_t what;
    IrRef ref;
} Fact;

typedef struct GenericFrame {
    Fact *facts;
    uint32_t body; /* the block that follows the prologue */
    IrRef result;  /* the address for a dynamic result */
} GenericFrame;

/* ---- dependent.c ---- */

/* Makes the function one that can use metadata. It is in its entry block, and goes on in another.
 */
void generic_open(Builder *b);
void generic_close(Builder *b);
/* Says where a parameter's metadata or count is, or a dynamic function type's thunk. */
void generic_provide(Builder *b, Type *type, IrRef source);
/* IR_NO_REF, with no error, when nothing was provided. */
IrRef generic_source(Builder *b, Type *type);

/* The address of a type's metadata, or for a count the usize. */
IrRef emit_generic_argument(Builder *b, Type *type);
/* The same with an own type of tenon/explain.h, which may be NULL, as may a call's list of them. */
IrRef emit_explained_argument(Builder *b, Type *type, const void *own);
IrRef load_metadata_member(Builder *b, IrRef metadata, Machine type, uint64_t offset);

IrRef dynamic_size(Builder *b, Type *type);
/* Stack memory for `count` items from here on; a slot for one, which lasts the whole function. */
IrRef dynamic_allocate(Builder *b, Type *type, IrRef count, uint32_t alignment);
Address dynamic_slot(Builder *b, Type *type, uint32_t alignment);
Address dynamic_field(Builder *b, const Place *place, const Field *field);

/* These are as load_tag and store_tag; the first gives a u64. */
IrRef dynamic_load_tag(Builder *b, const Place *place);
void dynamic_store_tag(Builder *b, const Place *place, uint32_t variant, bool is_final);
void dynamic_store_undefined(Builder *b, const Place *place);
void dynamic_mend_niche(Builder *b, const Place *place);

enum { MOST_RUNTIME_OPERANDS = 9 };
/* Calls a function of runtime/, whose operands are each an address or a usize. */
IrRef call_runtime(Builder *b, const char *name, Type *result, const IrRef *operands,
                   uint32_t count);
/* Calls a C function of three addresses that returns nothing: a witness or a thunk. */
void call_with_addresses(Builder *b, IrRef callee, IrRef first, IrRef second, IrRef third);

static inline IrRef emit_size(Builder *b, Type *type) {
    return UNLIKELY(type->is_dynamic) ? dynamic_size(b, type)
                                      : emit_constant(b, b->usize, type->size);
}

/* ---- generic_call.c ---- */

/* Turns the erased parameters, which have been received, into the function's own. */
void generic_receive(Builder *b);
/* Whether a call of this signature must go through call_dependent. */
bool is_dependent_call(Builder *b, Type *signature);
tn_value call_dependent(Builder *b, Type *signature, IrRef callee, const tn_value *args,
                        size_t count);
/* The values are of the parameters' types, with `arguments` in place. */
Value emit_generic_call(Builder *b, Type *signature, IrRef callee, Type *const *arguments,
                        const void *const *own, const Value *values, Type *result);
/* The body of the thunk for a function type. */
void build_thunk(Builder *b, Type *signature);

/* ---- witness.c ---- */

/* As generated_function, which is defined by the time that the outermost of these returns. */
IrRef emit_generated(Builder *b, Type *type, uint32_t operation);
void define_owed_functions(Builder *b);
/* The same outside any function. False after recording an error. */
bool module_define_owed_functions(tn_module *m);
