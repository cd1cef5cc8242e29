/* Run-time generics in the language: `dyn` parameters, raw layouts and value witnesses.
 *
 * A `dyn` parameter is bound to a placeholder, a type of which nothing is known, and analysis goes
 * on as for any `comptime` one. Whatever mentions a placeholder becomes a generic record or
 * function of the library. The caller checks a call against its own types, as if the parameter were
 * `comptime`, and then calls the one instance that has the placeholder.
 *
 * `s->dyn` is NULL until a `dyn` parameter has been met, which the hooks elsewhere test first. */
#pragma once

#include "lang/analysis/function.h"

/* A bit for each placeholder. */
typedef uint64_t Mentions;

enum { LIMIT_PLACEHOLDERS = 64 };

typedef struct Generics {
    Type *placeholders[LIMIT_PLACEHOLDERS];
    uint32_t count;
    struct ScratchFunction *scratch; /* the newest of those that take @TypeOf's work */
} Generics;

/* A count's placeholder is the type of the one constant that stands for it. */
static inline bool type_is_dyn_count(const Type *type) {
    return type->kind == TYPE_DYN && type->child;
}

/* ---- parameter.c ---- */

bool has_dyn_parameters(const FunctionNode *node);
/* What a `dyn` parameter of that type is bound to: one of its name that is not among `taken`. */
Value dyn_placeholder(Sema *s, const ParameterNode *parameter, Type *type, Mentions taken);
/* Fails unless `argument` can be given for a `dyn` parameter. */
void check_dyn_argument(Sema *s, const ParameterNode *parameter, Type *type, Value argument);

Mentions type_mentions(Sema *s, Type *type);
Mentions value_mentions(Sema *s, Value value);
Mentions namespace_mentions(Sema *s, const Namespace *space);
Mentions function_mentions(Sema *s, const Function *function);
/* In an order that is the same in every program. Returns how many there are. */
uint32_t list_placeholders(Sema *s, Mentions mentions, Type *list[LIMIT_PLACEHOLDERS]);

/* "cannot `action` 'T' at compile time", and why. */
_Noreturn void fail_inspecting(Sema *s, const char *action, Type *type);
/* Fails for a type whose very kind or length is a placeholder's. */
void check_inspectable(Sema *s, const char *action, Type *type);
/* Fails if two constants are types that differ now but may be one at run time. */
void check_comparable(Sema *s, Value a, Value b);

/* The count that `node` merely names, as a constant; its type is NULL for any other node. */
Value named_dyn_count(Sema *s, const Node *node);
/* A count as a run-time usize. */
Value dyn_count_value(Sema *s, Type *count);

/* ---- share.c ---- */

/* Calls a function with `dyn` parameters. `given` has every argument, and `bound` those that are
 * known now, with stubs for the rest. */
Value call_dyn_function(Sema *s, Function *function, const Value *given, const Value *bound,
                        Type *result);
/* Calls a method of a type that was made with `dyn` arguments through the copy that all such types
 * share. The result's type is NULL for any other function. */
Value call_shared_method(Sema *s, Function *method, const Value *arguments, uint32_t count);
/* The one instance of a function whose only generic parameters are `dyn`. */
Function *dyn_instance(Sema *s, Function *function);
/* The function's type for the library: `signature`, generic over what the function mentions. */
tn_type generic_signature(Sema *s, const Function *function, tn_type signature);

/* ---- dynamic.c: types whose layout is known only at run time ---- */

bool is_dynamic(Sema *s, Type *type);

static inline bool type_is_dynamic(Sema *s, Type *type) {
    return UNLIKELY(s->dyn) && is_dynamic(s, type);
}

/* A usize: a constant, unless the type is dynamic. */
Value size_value(Sema *s, Type *type);
Value alignment_value(Sema *s, Type *type);
Value offset_value(Sema *s, Type *record, uint32_t index);

/* A constant of a dynamic type is put together at run time. */
tn_value emit_dynamic_constant(Sema *s, Value constant);
/* An array without a sentinel, whose elements are all the same. */
tn_value emit_repeated(Sema *s, Type *type, Value element);
/* The address of a constant of a dynamic type, which must be an empty array. */
uint64_t dynamic_constant_address(Sema *s, Type *type);

Type *make_dyn_array_type(Sema *s, Type *element, Type *count);
/* A slice of an array whose count is `dyn`, or of one behind a pointer. Any other value, which may
 * be a location, is given back. */
Value slice_of_dyn_array(Sema *s, Value object);

static inline Value decay_dyn_array(Sema *s, Value object) {
    return UNLIKELY(s->dyn) ? slice_of_dyn_array(s, object) : object;
}

/* As scratch_builder, and generic over the placeholders. */
tn_builder *generic_scratch_builder(Sema *s);
void drop_generic_scratch(Sema *s);

/* ---- lower.c ---- */

/* Of a placeholder, an array with a `dyn` count, or a raw layout. */
tn_type lower_extension(Sema *s, Type *type);
/* As tn_record, and generic over what the type mentions. */
tn_type declare_record(Sema *s, Type *type, tn_kind kind, const tn_record_options *options);
/* Whether a struct, a union or an error union may have witnesses of its own. */
bool may_have_witnesses(Sema *s, Type *type);
void supply_witnesses(Sema *s, Type *type);
