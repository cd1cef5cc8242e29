/* Resolves the names within expressions. */
#include "lang/syntax/resolver.h"

void resolve(Resolver *r, Node *node) {
    if (node) resolve_as(r, node, false);
}

void resolve_comptime(Resolver *r, Node *node) {
    bool was_in_comptime = r->activation.in_comptime;
    r->activation.in_comptime = true;
    resolve(r, node);
    r->activation.in_comptime = was_in_comptime;
}

void resolve_all(Resolver *r, NodeList nodes) {
    for (uint32_t i = 0; i < nodes.count; i++) resolve_as(r, nodes.items[i], false);
}

void resolve_with_capture(Resolver *r, Binding *capture, Node *body, bool as_place) {
    if (!body) return;
    ScopeMark scope = scope_open(r);
    declare_local(r, capture, MEANING_CAPTURE);
    resolve_as(r, body, as_place);
    scope_close(r, scope);
}

/* A method may take its object's address. */
static void resolve_call(Resolver *r, Call *call) {
    resolve_as(r, call->callee, call->callee->kind == NODE_MEMBER);
    resolve_all(r, call->arguments);
}

static void resolve_builtin(Resolver *r, BuiltinCall *call, bool as_place) {
    bool was_in_comptime = r->activation.in_comptime;
    if (call->node.kind == NODE_BUILTIN)
        vector_add(&r->syntax->heap, &r->syntax->builtin_calls, call);
    if (call->name == NAME_IN_COMPTIME && was_in_comptime)
        report_error(r->syntax, call->node.at, "redundant '@inComptime' in comptime scope");
    if (call->name == NAME_BRANCH_HINT && !r->activation.in_function)
        report_error(r->syntax, call->node.at, "'@branchHint' outside function scope");
    if (call->name == NAME_TYPE_OF) r->activation.in_comptime = false;
    for (uint32_t i = 0; i < call->arguments.count; i++)
        resolve_as(r, call->arguments.items[i], as_place && i == 0 && call->name == NAME_FIELD);
    r->activation.in_comptime = was_in_comptime;
}

/* The length may be `_` only where a literal's items give it. */
static void resolve_array_type(Resolver *r, ArrayTypeNode *array, bool is_of_literal) {
    if (array->length->kind != NODE_DISCARD)
        resolve_comptime(r, array->length);
    else if (!is_of_literal)
        report_error(r->syntax, array->length->at, "unable to infer array size");
    resolve(r, array->sentinel);
    resolve(r, array->child);
}

static void resolve_literal(Resolver *r, Literal *literal) {
    if (literal->type && literal->type->kind == NODE_ARRAY_TYPE)
        resolve_array_type(r, AS(ArrayTypeNode, literal->type), true);
    else
        resolve(r, literal->type);
    if (literal->names)
        check_distinct(r, literal->names, literal->items.count, sizeof(Label), "struct field name");
    resolve_all(r, literal->items);
}

static void resolve_pointer_type(Resolver *r, PointerTypeNode *pointer) {
    if (pointer->node.detail == POINTER_C && (pointer->node.flags & NODE_ALLOWS_ZERO))
        report_error(r->syntax, pointer->node.at, "C pointers always allow address zero");
    resolve(r, pointer->sentinel);
    resolve(r, pointer->alignment);
    resolve(r, pointer->bit_offset);
    resolve(r, pointer->host_size);
    resolve(r, pointer->address_space);
    resolve(r, pointer->child);
}

static void resolve_slice(Resolver *r, SliceNode *slice) {
    resolve_as(r, slice->object, true);
    resolve(r, slice->start);
    resolve(r, slice->end);
    resolve(r, slice->sentinel);
}

static void resolve_comptime_operand(Resolver *r, Unary *unary, bool as_place) {
    if (r->activation.in_comptime)
        syntax_fail(r->syntax, unary->node.at,
                    "redundant comptime keyword in already comptime scope");
    r->activation.in_comptime = true;
    resolve_as(r, unary->operand, as_place);
    r->activation.in_comptime = false;
}

static bool is_bare_zero(Resolver *r, const Node *node) {
    return is_literal_zero(node) && !(node->flags & NODE_IS_GROUPED) &&
           source_byte(r->syntax, node->at) == '0';
}

static void resolve_unary(Resolver *r, Unary *unary, bool as_place) {
    NodeKind kind = unary->node.kind;
    Node *operand = unary->operand;
    if (kind == NODE_TRY || kind == NODE_RETURN) check_function_exit(r, &unary->node);
    if (!operand) return;
    if (kind == NODE_TRY || kind == NODE_RETURN) check_reachable(r, &unary->node, operand);
    if (kind == NODE_NEGATE && unary->node.detail == OPERATOR_SUB && is_bare_zero(r, operand))
        report_error(r->syntax, operand->at, "integer literal '-0' is ambiguous: write 0 or -0.0");
    bool passes_place = kind == NODE_UNWRAP || kind == NODE_TRY;
    if (kind == NODE_ADDRESS && operand->kind == NODE_IDENTIFIER)
        resolve_identifier(r, AS(Word, operand), USE_ADDRESS);
    else
        resolve_as(r, operand, kind == NODE_ADDRESS || (as_place && passes_place));
}

void resolve_arithmetic(Resolver *r, Binary *node) {
    check_stack(r->syntax, node->node.at);
    resolve_as(r, node->left, false);
    resolve_as(r, node->right, false);
}

static void resolve_comparison(Resolver *r, Binary *node) {
    Operator op = node->node.detail;
    if (op <= OPERATOR_NE && (is_bare_string(node->left) || is_bare_string(node->right)))
        report_error(r->syntax, node->node.at, "cannot compare strings with %s",
                     op == OPERATOR_EQ ? "==" : "!=");
    resolve_as(r, node->left, false);
    resolve_as(r, node->right, false);
}

static void resolve_fallback(Resolver *r, Fallback *node, bool as_place) {
    resolve_as(r, node->left, as_place);
    check_not_discarded(r, &node->error, "error");
    resolve_with_capture(r, &node->error, node->right, as_place);
}

void resolve_compound(Resolver *r, Node *node, bool as_place) {
    check_stack(r->syntax, node->at);
    if (as_place && is_control_flow(node)) node->detail = NODE_AS_PLACE;
    switch (node->kind) {
    case NODE_DISCARD:
        syntax_fail(r->syntax, node->at, "'_' used as an identifier without @\"_\" syntax");
    case NODE_ASSIGN:
    case NODE_UPDATE: resolve_assignment(r, AS(Binary, node)); break;
    case NODE_ORELSE:
    case NODE_CATCH: resolve_fallback(r, AS(Fallback, node), as_place); break;
    case NODE_COMPARISON: resolve_comparison(r, AS(Binary, node)); break;
    case NODE_COMPTIME: resolve_comptime_operand(r, AS(Unary, node), as_place); break;
    case NODE_SLICE: resolve_slice(r, AS(SliceNode, node)); break;
    case NODE_CALL: resolve_call(r, AS(Call, node)); break;
    case NODE_BUILTIN:
    case NODE_UNSUPPORTED: resolve_builtin(r, AS(BuiltinCall, node), as_place); break;
    case NODE_LIST_LITERAL:
    case NODE_RECORD_LITERAL: resolve_literal(r, AS(Literal, node)); break;
    case NODE_POINTER_TYPE: resolve_pointer_type(r, AS(PointerTypeNode, node)); break;
    case NODE_ARRAY_TYPE: resolve_array_type(r, AS(ArrayTypeNode, node), false); break;
    case NODE_ERROR_SET:
        check_distinct(r, AS(ErrorSetNode, node)->names, AS(ErrorSetNode, node)->count,
                       sizeof(Label), "error set field");
        break;
    case NODE_CONTAINER: resolve_container(r, AS(Container, node)); break;
    case NODE_TUPLE_TYPE: resolve_tuple_type(r, AS(Container, node)); break;
    case NODE_FUNCTION: resolve_function_type(r, AS(FunctionNode, node)); break;
    case NODE_BLOCK: resolve_block(r, AS(Block, node), as_place); break;
    case NODE_IF: resolve_if(r, AS(If, node), as_place); break;
    case NODE_WHILE: resolve_while(r, AS(While, node), as_place); break;
    case NODE_FOR: resolve_for(r, AS(For, node), as_place); break;
    case NODE_SWITCH: resolve_switch(r, AS(Switch, node), as_place); break;
    case NODE_BREAK:
    case NODE_CONTINUE: resolve_jump(r, AS(Jump, node)); break;
    case NODE_VARIABLE: resolve_local(r, AS(Variable, node)); break;
    case NODE_DESTRUCTURE: resolve_destructure(r, AS(Destructure, node)); break;
    case NODE_DEFER:
    case NODE_ERRDEFER: resolve_defer(r, AS(Defer, node)); break;
    default:
        if (node->kind < NODE_ARITHMETIC) {
            resolve_unary(r, AS(Unary, node), as_place);
        } else {
            resolve_as(r, AS(Binary, node)->left, as_place && node->kind == NODE_INDEX);
            resolve(r, AS(Binary, node)->right);
        }
    }
}
