/* The analysis of each form of expression that is not control flow; expression.c chooses among
 * them. */
#pragma once

#include "lang/analysis/analysis.h"

/* Makes the node's position the current one, and gives the one to restore. */
static inline Position enter_node(Sema *s, const Node *node) {
    check_stack(&s->syntax, node->at);
    Position outer = s->at;
    s->at = node->at;
    return outer;
}

/* ---- type_expression.c and container.c ---- */

Type *analyze_pointer_type(Sema *s, const PointerTypeNode *node);
/* `length` stands for a length that is written `_`. */
Type *analyze_array_type(Sema *s, const ArrayTypeNode *node, uint64_t length);
Type *analyze_error_set(Sema *s, const ErrorSetNode *node);
Type *analyze_tuple_type(Sema *s, const Container *node);
Type *analyze_type_operator(Sema *s, const Binary *node);
Type *analyze_container(Sema *s, const Container *node);
/* The type that a file is. */
Type *file_type(Sema *s, const Container *node);

/* ---- variable.c ---- */

void analyze_variable(Sema *s, const Variable *node);
/* `value` has the variable's type already. */
void declare_variable(Sema *s, const Variable *node, Value value);

/* ---- assignment.c ---- */

void store_expression(Sema *s, Value target, const Node *node);
void analyze_destructure(Sema *s, const Destructure *node);
void analyze_assignment(Sema *s, const Binary *node);
void analyze_update(Sema *s, const Binary *node);

/* ---- literal.c ---- */

Value analyze_float(Sema *s, Name text);
Value analyze_literal(Sema *s, const Literal *node, Type *want);
Value analyze_address(Sema *s, const Unary *node, Type *want);
/* The field that item `index` of a record literal names. */
uint32_t literal_field(Sema *s, const Literal *node, uint32_t index, Type *type);
/* The value of a field that a literal leaves out. */
Value omitted_field(Sema *s, Type *type, uint32_t index);

/* Fails if the field is comptime, and the value is not its own. */
Value checked_field(Sema *s, Type *type, uint32_t index, Value value);

/* ---- member.c ---- */

Value analyze_member(Sema *s, const Member *node);
/* `.name`, which may be a declaration of the result type. */
Value analyze_enum_literal(Sema *s, Name name, Type *want);
/* NULL when the type declares no such name. One that is private to another file is an error. */
Declaration *visible_declaration(Sema *s, Type *type, Name name);
_Noreturn void fail_for_field(Sema *s, Type *type, Name name);
/* Fails if the type is the standard library's, whose missing parts are unsupported, not mistaken.
 */
void fail_if_in_library(Sema *s, Type *type, Name name);

/* ---- arithmetic.c ---- */

Value analyze_arithmetic(Sema *s, const Binary *node);
/* The result type of the right operand of `op`, whose left one is a `left`. */
Type *shift_operand_type(Sema *s, Operator op, Type *left);
Value analyze_negation(Sema *s, const Unary *node);
Value analyze_complement(Sema *s, const Unary *node);

/* ---- call.c, slice.c, element.c, wrapper.c and concatenate.c ---- */

Value analyze_call(Sema *s, const Call *node, Type *want);
Value analyze_slice(Sema *s, const SliceNode *node);
Value analyze_index(Sema *s, const Binary *node);
Value analyze_unwrap(Sema *s, const Unary *node);
Value analyze_concatenation(Sema *s, const Binary *node, Type *want);
Value analyze_repetition(Sema *s, const Binary *node, Type *want);
