/* The analysis of expressions, and the operations on values that they are made of.
 *
 * `want` is the result type, or NULL. It guides literals and casts; it is the caller that coerces.
 * `s->types.discarded` tells control flow that its paths need not agree on a type.
 * An operation takes constants and run-time values alike, and no locations unless it says so. */
#pragma once

#include "lang/analysis/sema.h"

/* ---- expression.c ---- */

/* May give a location, or VALUE_NEVER. */
Value analyze_any(Sema *s, const Node *node, Type *want);
/* May give a location. Like all that follow, it does not return if the expression never does. */
Value analyze_location(Sema *s, const Node *node, Type *want);
Value analyze(Sema *s, const Node *node, Type *want);
Value analyze_as(Sema *s, const Node *node, Type *type);
/* Evaluates at compile time, and coerces unless `type` is NULL. The result may be undefined. */
Value evaluate(Sema *s, const Node *node, Type *type);
Type *evaluate_type(Sema *s, const Node *node);
/* `type` is an unsigned type of at most 64 bits. */
uint64_t evaluate_unsigned(Sema *s, const Node *node, Type *type);
uint32_t evaluate_alignment(Sema *s, const Node *node);
Name evaluate_text(Sema *s, const Node *node);
/* Fails unless the value is a constant other than undefined. */
Value require_known(Sema *s, Value value);
/* Fails if the value is undefined. */
Value require_defined(Sema *s, Value value);
/* What the container at hand, or one around it, took for that name. */
Value namespace_capture(const Sema *s, const Word *name);

/* ---- type_of.c ---- */

/* Within @TypeOf the function's own values are out of reach, and any of their type will do. */
Value local_stand_in(Sema *s, Value local);
/* The peer type of expressions that are not run. */
Type *type_of_expressions(Sema *s, NodeList expressions);
Value analyze_comptime_object(Sema *s, const Node *node);

/* What stands before a `.name` or an `[index]`. Compile-time code gets a stub for a run-time
 * object, whose type alone still tells its fixed length and its comptime fields. */
static inline Value analyze_object(Sema *s, const Node *node) {
    return s->now.comptime ? analyze_comptime_object(s, node) : analyze_location(s, node, NULL);
}

/* ---- type_expression.c ---- */

/* What the qualifiers of a pointer type say. */
Access written_access(const Node *pointer);
/* Fails for any address space but the ordinary one. `node` may be NULL. */
void check_address_space(Sema *s, const Node *node);

/* ---- variable.c ---- */

/* Gives a constant, a parameter or a capture its value, and an address if any use needs one. */
void bind_local(Sema *s, const Binding *binding, Value value);
/* The same, and a debugger shows it under its name. */
void bind_shown_local(Sema *s, const Binding *binding, Value value);

/* ---- debugger.c ---- */

void show_local(Sema *s, const Binding *binding, Value value);
/* A container's constant, once nothing else is left to analyse. */
void show_global(Sema *s, const Declaration *constant);
void show_error_names(Sema *s);
/* Opens the scope of an inline function's body, and moves to its location. */
void show_inlined_call(Sema *s, const FunctionNode *callee);

/* ---- coerce.c, coerce_pointer.c and peer.c ---- */

Value coerce_other(Sema *s, Value value, Type *type);

static inline Value coerce(Sema *s, Value value, Type *type) {
    return value.type == type ? value : coerce_other(s, value, type);
}

/* Whether memory that holds a `from` can be read as a `to`. */
bool coerces_in_memory(Sema *s, Type *to, Type *from);
Type *peer_type(Sema *s, const Value *values, size_t count);
/* The result type with the optionals and error unions around it taken off; NULL stays NULL. */
Type *result_payload(Type *want);

/* ---- location.c ---- */

Value load_location(Sema *s, Value location);

/* Takes any value, and gives one that is not a location. */
static inline Value load(Sema *s, Value value) {
    return is_location(value) ? load_location(s, value) : value;
}

/* Coerces the value to the location's type. */
void store(Sema *s, Value location, Value value);
/* Takes any value: one that is not a location is put in a const one. */
Value locate(Sema *s, Value value);
/* Turns a reference to run-time memory into a place, and leaves any other value alone. */
Value runtime_location(Sema *s, Value value);
Value address_of(Sema *s, Value value);
/* The location that a pointer other than a slice points to. */
Value dereference(Sema *s, Value pointer);
/* The same address under another type; either may be optional. */
Value recast_address(Sema *s, Value pointer, Type *type);
/* A packed field that is whole bytes, as those bytes alone. Any other location stays as it is. */
Value outside_host(Sema *s, Value location);
/* At compile time, a part of a run-time value is still known if its type has just one value. */
bool is_known_by_type(Sema *s, Value whole, Type *part, Value *value);

/* ---- sparse.c: constants of which much is undefined ---- */

bool composite_is_sparse(Sema *s, Value constant);

/* Takes any value. */
static inline bool constant_is_sparse(Sema *s, Value value) {
    bool has_parts = value.kind == VALUE_ITEMS || value.kind == VALUE_REPEATED ||
                     value.kind == VALUE_VARIANT || value.kind == VALUE_NULL;
    return has_parts && !value.type->is_small && composite_is_sparse(s, value);
}

void write_sparse(Sema *s, tn_place place, Value constant);
/* The result is zeroed if the value is not returned, and too large for the stack. */
tn_value emit_sparse(Sema *s, Value constant, bool is_returned);
/* Whether, as a variable's first value, it would put many undefined bytes in the file. */
bool is_worth_writing_at_startup(Sema *s, Value constant);

/* ---- wrapper.c: optionals, error unions and unions. Those that read one take a location too, and
 * then give the payload's. ---- */

Value optional_wrap(Sema *s, Type *optional, Value payload);
Value optional_has_value(Sema *s, Value optional); /* also of a C pointer */
Value optional_payload(Sema *s, Value optional);   /* unchecked at run time */
/* Whether it is the address of a weak import, which only the running program can tell from null. */
bool is_weak_address(Value value);
Value error_union_wrap(Sema *s, Type *type, uint32_t variant, Value payload_or_error);
Value error_union_is_payload(Sema *s, Value error_union);
Value error_union_payload(Sema *s, Value error_union);
Value error_union_error(Sema *s, Value error_union);
Value union_wrap(Sema *s, Type *type, uint32_t index, Value payload);
Value union_tag(Sema *s, Value tagged_union);
/* The safety check that the field is the active one. */
void union_check_field(Sema *s, Value value, uint32_t index);

/* ---- member.c and element.c: these take a location too, and then give one ---- */

/* As `object.name`. */
Value member_of(Sema *s, Value object, Name name);
/* Field `index` of a struct, or of a union whose tag is not checked at run time. */
Value field_of(Sema *s, Value record, uint32_t index);
/* As `object[index]` with no check, where the index is a usize. */
Value element_within(Sema *s, Value object, Value index);
/* As `object.len`; its type is NULL when the object has no length. */
Value length_of(Sema *s, Value object);
/* A many-item pointer to the first element behind a slice, or behind a pointer of any size. */
Value first_pointer(Sema *s, Value pointer);

typedef enum SlicePart { SLICE_POINTER, SLICE_LENGTH } SlicePart;

Value slice_part(Sema *s, Value slice, SlicePart part);
/* The type of a slice's pointer. */
Type *many_pointer_type(Sema *s, const Type *slice);
/* What is left of an array's `access` at an index. */
Access element_access(Sema *s, Access access, Type *element, Value index);

/* ---- slice.c ---- */

/* From a many-item pointer and a usize. */
Value slice_of(Sema *s, Type *type, Value pointer, Value length);
/* A many-item or C pointer, moved by a usize. */
Value advance_pointer(Sema *s, Value pointer, Value count, bool is_backward);

/* ---- literal.c ---- */

/* A struct, array or vector from items that have their types; an array's sentinel is added. */
Value aggregate_of(Sema *s, Type *type, const Value *items, uint64_t count);
/* As `.{ items... }` with no result type. */
Value tuple_of(Sema *s, const Value *items, uint32_t count);

/* ---- arithmetic.c and comparison.c: with peer types, on vectors too ---- */

Value arithmetic(Sema *s, Operator op, Value left, Value right);
Value compare(Sema *s, Operator op, Value left, Value right);
/* As `!` and `~`. */
Value invert(Sema *s, Value operand);
/* Fails if one operand is a vector and the other is not as long a one. */
void check_shapes(Sema *s, Type *left, Type *right);
bool type_has_equality(const Type *type);
/* The type of the count in a shift of `type`. */
Type *shift_count_type(Sema *s, Type *type);

/* ---- soft_float.c ---- */

/* Calls a function of std/soft_float.zig, for each lane if `result` is a vector. */
Value soft_float_call(Sema *s, const char *name, Type *result, const Value *operands,
                      uint32_t count);
/* Arithmetic or a comparison, on operands of one type. */
Value soft_float_operation(Sema *s, Operator op, Value left, Value right);
/* As tn_cast, on a run-time number of any type. */
Value emit_conversion(Sema *s, Type *type, Value number, tn_mode mode);

/* A C function would look for such a float where the library does not put an integer. */
void refuse_soft_floats_in_c(Sema *s, Type *type);

/* ---- call.c and function.c ---- */

typedef enum CallMode {
    CALL_AUTO,
    CALL_COMPTIME,
    CALL_INLINE,
    CALL_NEVER_INLINE,
    CALL_TAIL
} CallMode;

/* May give VALUE_NEVER. */
Value call_with_values(Sema *s, Value callee, const Value *arguments, uint32_t count,
                       CallMode mode);
/* Declares the function, and sees to it that its body is built. */
tn_func function_handle(Sema *s, Function *function);

/* ---- declaration.c ---- */

/* NULL when the type declares no such name. */
Declaration *declaration_find(Sema *s, Type *type, Name name);
/* What a NODE_DECLARED means, when it stands in `space`. */
static inline Declaration *declaration_named(const Namespace *space, const Word *name) {
    for (uint32_t level = name->node.detail; level > 0; level--) space = space->parent;
    return &space->declarations[name->index];
}

/* Whether the member has an effect even if nothing names it. */
static inline bool acts_unasked(const Node *member) {
    return member->kind == NODE_COMPTIME || member->kind == NODE_TEST ||
           (member->detail & MODIFIER_EXPORT);
}

/* Whether code at the current position may name it. */
bool declaration_is_visible(Sema *s, const Declaration *declaration);
/* A reference to a constant or variable, or the function. */
Value declaration_location(Sema *s, Declaration *declaration);
/* Works out a constant's value, if that is still to do. */
void declaration_finish(Sema *s, Declaration *declaration);
tn_global declaration_global(Sema *s, Declaration *variable);
/* Gives a variable's global its first value, or a constant a global. */
void declaration_define(Sema *s, Declaration *variable);
/* The operand of a `linksection`. */
const char *evaluate_section(Sema *s, const Node *node);

/* ---- import.c ---- */

Type *load_file(Sema *s, const char *path);
/* As @import, from the file at the current position. */
Type *import_file(Sema *s, const char *path);
/* As @embedFile. */
Name embed_file(Sema *s, const char *path);
/* A declaration of the standard library, such as ("builtin.zig", "Type"). */
Value library_value(Sema *s, const char *file, const char *name);

/* ---- export.c ---- */

/* Fails if something else is exported under that name. */
void claim_symbol(Sema *s, Name name, Position at);
void apply_export(Sema *s, Export export);
/* One that is marked `export`, at the current position. */
void export_declaration(Sema *s, Declaration *declaration);
/* Settles what must not depend on the order of analysis: an export's section prevails over the
 * declaration's, and a definition over what @extern says of its name. */
void finish_symbols(Sema *s);

/* ---- entry.c ---- */

/* Analyses all that the root file's exports, main function or tests reach. */
void analyze_program(Sema *s);
/* A slice of std.builtin.TestFn, for the test runner. */
Value test_functions(Sema *s);
