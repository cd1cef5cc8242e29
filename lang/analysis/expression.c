/* Analyses any expression: names and literals here, and each other form through its own function.
 */
#include "lang/analysis/flow.h"
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"
#include "lang/builtin/builtin.h"
#include "lang/generic/generic.h"

/* ---- Names ---- */

static inline Value visible_local(Sema *s, Value local) {
    if (UNLIKELY(s->dyn) && type_is_dyn_count(local.type)) return dyn_count_value(s, local.type);
    bool is_runtime = local.kind == VALUE_RUNTIME || local.kind == VALUE_PLACE;
    return UNLIKELY(s->now.types_only) && is_runtime ? local_stand_in(s, local) : local;
}

Value namespace_capture(const Sema *s, const Word *name) {
    const Namespace *space = s->now.frame->space;
    for (uint32_t level = name->node.detail; level > 0; level--) space = space->parent;
    return space->captures[name->index];
}

static Value analyze_captured(Sema *s, const Word *name) {
    Value value = namespace_capture(s, name);
    if (value.kind == VALUE_RUNTIME && !s->now.types_only)
        fail(s, "'%s' not accessible here: a type cannot capture a run-time value",
             text_of(s, name->name));
    return visible_local(s, value);
}

/* ---- Forms that are a line or two ---- */

static Value analyze_at_comptime(Sema *s, const Node *operand, Type *want) {
    bool was_comptime = s->now.comptime;
    s->now.comptime = true;
    Value value = load(s, analyze_any(s, operand, want));
    s->now.comptime = was_comptime;
    if (value.kind == VALUE_RUNTIME) fail_at(s, operand->at, "unable to resolve comptime value");
    return value;
}

static Value analyze_error_value(Sema *s, Name name) {
    uint32_t code = error_code(s, name);
    return value_integer(make_error_set_type(s, &code, 1), code);
}

static bool has_unfinished_field(const Type *type) {
    for (uint32_t i = 0; type_has_record(type) && i < type->record->field_count; i++)
        if (type->record->fields[i].type_progress == IN_PROGRESS) return true;
    return false;
}

/* Whether a record has any size can be asked while the type of one of its fields is worked out,
 * since that field is then taken to have some. */
static inline Value analyze_compared(Sema *s, const Node *node, const Node *other) {
    const BuiltinCall *call = AS(const BuiltinCall, node);
    if (!is_builtin(node, NAME_SIZE_OF) || call->arguments.count != 1 || !is_literal_zero(other))
        return analyze(s, node, NULL);
    Type *type = evaluate_type(s, call->arguments.items[0]);
    if (has_unfinished_field(type)) return value_integer(s->types.comptime_int, 1);
    return size_of(s, type, call->arguments.items[0]->at);
}

static Value analyze_comparison(Sema *s, const Binary *node) {
    Value left = analyze_compared(s, node->left, node->right);
    return compare(s, node->node.detail, left, analyze_compared(s, node->right, node->left));
}

static Value analyze_dereference(Sema *s, const Unary *node) {
    Value pointer = analyze(s, node->operand, NULL);
    if (pointer.type->kind != TYPE_POINTER)
        fail(s, "cannot dereference non-pointer type '%s'", type_text(s, pointer.type));
    if (pointer.type->pointer_size == POINTER_MANY || pointer.type->pointer_size == POINTER_SLICE)
        fail(s, "index syntax required for %s type '%s'",
             pointer.type->pointer_size == POINTER_SLICE ? "slice" : "unknown-length pointer",
             type_text(s, pointer.type));
    return dereference(s, pointer);
}

static Type *analyze_type_form(Sema *s, const Node *node) {
    switch (node->kind) {
    case NODE_OPTIONAL_TYPE:
        return make_optional_type(s, evaluate_type(s, AS(const Unary, node)->operand));
    case NODE_POINTER_TYPE: return analyze_pointer_type(s, AS(const PointerTypeNode, node));
    case NODE_ARRAY_TYPE: return analyze_array_type(s, AS(const ArrayTypeNode, node), 0);
    case NODE_ERROR_SET: return analyze_error_set(s, AS(const ErrorSetNode, node));
    case NODE_CONTAINER: return analyze_container(s, AS(const Container, node));
    case NODE_TUPLE_TYPE: return analyze_tuple_type(s, AS(const Container, node));
    case NODE_FUNCTION: return prototype_type(s, AS(const FunctionNode, node), NULL);
    default: return analyze_type_operator(s, AS(const Binary, node));
    }
}

static inline Value analyze_form(Sema *s, const Node *node, Type *want) {
    const Word *word = AS(const Word, node);
    const Unary *unary = AS(const Unary, node);
    const Binary *binary = AS(const Binary, node);
    switch ((NodeKind)node->kind) {
    case NODE_INTEGER:
        return integer_from_u64(s, s->types.comptime_int, AS(const IntegerNode, node)->value);
    case NODE_BIG_INTEGER: return integer_from_digits(s, text_of(s, word->name), word->index);
    case NODE_FLOAT: return analyze_float(s, word->name);
    case NODE_STRING: return value_string(s, word->name);
    case NODE_ENUM_LITERAL: return analyze_enum_literal(s, word->name, want);
    case NODE_ERROR_VALUE: return analyze_error_value(s, word->name);
    case NODE_PRIMITIVE: return s->primitives[word->name];
    case NODE_INTEGER_TYPE: return value_type(s, make_int_type(s, node->detail, word->index));
    case NODE_UNREACHABLE: return analyze_unreachable(s);
    case NODE_LOCAL: return visible_local(s, s->now.frame->slots[word->index]);
    case NODE_CAPTURED: return analyze_captured(s, word);
    case NODE_DECLARED:
        return declaration_location(s, declaration_named(s->now.frame->space, word));
    case NODE_NOT:
    case NODE_COMPLEMENT: return analyze_complement(s, unary);
    case NODE_NEGATE: return analyze_negation(s, unary);
    case NODE_ADDRESS: return analyze_address(s, unary, want);
    case NODE_DEREFERENCE: return analyze_dereference(s, unary);
    case NODE_UNWRAP: return analyze_unwrap(s, unary);
    case NODE_TRY: return analyze_try(s, unary, want);
    case NODE_COMPTIME: return analyze_at_comptime(s, unary->operand, want);
    case NODE_RETURN: return analyze_return(s, unary);
    case NODE_ARITHMETIC: return analyze_arithmetic(s, binary);
    case NODE_COMPARISON: return analyze_comparison(s, binary);
    case NODE_UPDATE: analyze_update(s, binary); return value_void(s);
    case NODE_ASSIGN: analyze_assignment(s, binary); return value_void(s);
    case NODE_AND:
    case NODE_OR: return analyze_logical(s, binary);
    case NODE_CONCATENATE: return analyze_concatenation(s, binary, want);
    case NODE_REPEAT: return analyze_repetition(s, binary, want);
    case NODE_INDEX: return analyze_index(s, binary);
    case NODE_ORELSE:
    case NODE_CATCH: return analyze_fallback(s, AS(const Fallback, node), want);
    case NODE_MEMBER: return analyze_member(s, AS(const Member, node));
    case NODE_SLICE: return analyze_slice(s, AS(const SliceNode, node));
    case NODE_CALL: return analyze_call(s, AS(const Call, node), want);
    case NODE_BUILTIN: return analyze_builtin(s, AS(const BuiltinCall, node), want);
    case NODE_UNSUPPORTED: fail_unsupported(s, text_of(s, AS(const BuiltinCall, node)->name));
    case NODE_LIST_LITERAL:
    case NODE_RECORD_LITERAL: return analyze_literal(s, AS(const Literal, node), want);
    case NODE_BLOCK: return analyze_block(s, AS(const Block, node), want);
    case NODE_IF: return analyze_if(s, AS(const If, node), want);
    case NODE_WHILE: return analyze_while(s, AS(const While, node), want);
    case NODE_FOR: return analyze_for(s, AS(const For, node), want);
    case NODE_SWITCH: return analyze_switch(s, AS(const Switch, node), want);
    case NODE_BREAK:
    case NODE_CONTINUE: return analyze_jump(s, AS(const Jump, node));
    case NODE_VARIABLE: analyze_variable(s, AS(const Variable, node)); return value_void(s);
    case NODE_DESTRUCTURE:
        analyze_destructure(s, AS(const Destructure, node));
        return value_void(s);
    default: return value_type(s, analyze_type_form(s, node));
    }
}

Value analyze_any(Sema *s, const Node *node, Type *want) {
    Position outer = enter_node(s, node);
    if (want == s->types.discarded && !is_control_flow(node)) want = NULL;
    Value value = analyze_form(s, node, want);
    s->at = outer;
    return value;
}

/* ---- What callers ask of an operand ---- */

static inline bool is_small_integer(const Node *node) {
    return node->kind == NODE_INTEGER && AS(const IntegerNode, node)->value <= INT64_MAX;
}

/* A local may be a `dyn` count, once the program has any such parameter. */
static inline const Value *plain_local(const Sema *s, const Node *node) {
    return node->kind == NODE_LOCAL && !s->now.types_only && !s->dyn
               ? &s->now.frame->slots[AS(const Word, node)->index]
               : NULL;
}

static Value analyze_returning(Sema *s, const Node *node, Type *want) {
    Value value = analyze_any(s, node, want);
    if (UNLIKELY(value.kind == VALUE_NEVER)) diverge(s);
    return value;
}

Value analyze_location(Sema *s, const Node *node, Type *want) {
    const Value *local = plain_local(s, node);
    if (local) return *local;
    if (node->kind == NODE_MEMBER) return analyze_member(s, AS(const Member, node));
    return analyze_returning(s, node, want);
}

static Value load_at(Sema *s, const Value *location, Position at) {
    Position outer = s->at;
    s->at = at;
    Value value = load_location(s, *location);
    s->at = outer;
    return value;
}

/* The commonest operands skip the general dispatch, and each way out hands its result on as it
 * comes, since copying one that was just written stalls the processor. */
Value analyze(Sema *s, const Node *node, Type *want) {
    if (node->kind == NODE_ARITHMETIC) return analyze_arithmetic(s, AS(const Binary, node));
    if (is_small_integer(node))
        return value_integer(s->types.comptime_int, (int64_t)AS(const IntegerNode, node)->value);
    const Value *local = plain_local(s, node);
    if (local && !is_location(*local)) return *local;
    if (local && local->kind == VALUE_PLACE && is_building_plainly(s))
        return value_runtime(local->type, tn_load(s->now.builder, local->place));
    if (local) return load_at(s, local, node->at);
    Value value = node->kind == NODE_MEMBER ? analyze_member(s, AS(const Member, node))
                                            : analyze_any(s, node, want);
    if (UNLIKELY(value.kind == VALUE_NEVER)) diverge(s);
    if (value.kind == VALUE_RUNTIME)
        return (Value){.type = value.type, .kind = VALUE_RUNTIME, .runtime = value.runtime};
    if (is_location(value)) return load_at(s, &value, node->at);
    return value;
}

Value analyze_as(Sema *s, const Node *node, Type *type) {
    Value value = analyze(s, node, type);
    if (value.type == type) return value;
    Position outer = s->at;
    s->at = node->at;
    value = coerce_other(s, value, type);
    s->at = outer;
    return value;
}

Value evaluate(Sema *s, const Node *node, Type *type) {
    bool was_comptime = s->now.comptime;
    s->now.comptime = true;
    Value value = type ? analyze_as(s, node, type) : analyze(s, node, NULL);
    s->now.comptime = was_comptime;
    if (!is_constant(value) && !type_only_value(s, value.type, &value))
        fail_at(s, node->at, "unable to resolve comptime value");
    return value;
}

Value require_defined(Sema *s, Value value) {
    if (value.kind == VALUE_UNDEFINED)
        fail(s, "use of undefined value here causes illegal behavior");
    return value;
}

Value require_known(Sema *s, Value value) {
    if (!is_constant(value)) fail(s, "unable to resolve comptime value");
    return require_defined(s, value);
}

static Value evaluate_defined(Sema *s, const Node *node, Type *type) {
    Value value = evaluate(s, node, type);
    if (value.kind == VALUE_UNDEFINED) s->at = node->at;
    return require_defined(s, value);
}

Type *evaluate_type(Sema *s, const Node *node) {
    if (node->kind == NODE_INTEGER_TYPE)
        return make_int_type(s, node->detail, AS(const Word, node)->index);
    return evaluate_defined(s, node, s->types.type).as_type;
}

uint64_t evaluate_unsigned(Sema *s, const Node *node, Type *type) {
    return (uint64_t)integer_bits(evaluate_defined(s, node, type));
}

uint32_t evaluate_alignment(Sema *s, const Node *node) {
    uint32_t alignment = (uint32_t)evaluate_unsigned(s, node, make_int_type(s, false, 29));
    if (alignment == 0) fail_at(s, node->at, "alignment must be >= 1");
    if (!is_power_of_two(alignment))
        fail_at(s, node->at, "alignment value '%u' is not a power of two", alignment);
    return alignment;
}

Name evaluate_text(Sema *s, const Node *node) {
    return value_text(s, evaluate_defined(s, node, s->types.string));
}
