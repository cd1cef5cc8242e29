/* Resolves the names and jumps within expressions and statements. */
#include "lang/syntax/resolver.h"

/* `as_place` is whether the expression's address is wanted, which passes down to its operands. */
static void resolve_compound(Resolver *r, Node *node, bool as_place);

static inline void resolve_as(Resolver *r, Node *node, bool as_place) {
    while (node->kind == NODE_MEMBER) node = AS(Member, node)->object;
    if (node->kind == NODE_IDENTIFIER)
        resolve_identifier(r, AS(Word, node), as_place ? USE_PART : USE_VALUE);
    else if (node->kind >= NODE_DISCARD)
        resolve_compound(r, node, as_place);
}

void resolve(Resolver *r, Node *node) {
    if (node) resolve_as(r, node, false);
}

static void resolve_all(Resolver *r, NodeList nodes) {
    for (uint32_t i = 0; i < nodes.count; i++) resolve_as(r, nodes.items[i], false);
}

static void resolve_with_capture(Resolver *r, Binding *capture, Node *body, bool as_place) {
    if (!body) return;
    ScopeMark scope = scope_open(r);
    declare_local(r, capture, MEANING_CAPTURE);
    resolve_as(r, body, as_place);
    scope_close(r, scope);
}

/* ---- Jumps ---- */

static void enter_target(Resolver *r, JumpTarget *target, Node *node, Name label, bool as_place) {
    for (JumpTarget *outer = label ? r->activation.targets : NULL; outer; outer = outer->outer) {
        if (outer->label != label) continue;
        report_error(r->syntax, node->at, "redefinition of label '%s'",
                     name_text(r->syntax, label));
        report_note(r->syntax, outer->node->at, "previous definition here");
    }
    *target = (JumpTarget){r->activation.targets, node, label, .wants_place = as_place};
    r->activation.targets = target;
}

static void leave_target(Resolver *r, const JumpTarget *target, const char *what) {
    if (target->label && !target->is_label_used)
        report_error(r->syntax, target->node->at, "unused %s label", what);
    r->activation.targets = target->outer;
}

static bool is_defer(const Node *node) {
    return node->kind == NODE_DEFER || node->kind == NODE_ERRDEFER;
}

static JumpTarget *find_target(Resolver *r, const Jump *jump, const char *verb) {
    Name label = jump->label.name;
    for (JumpTarget *target = r->activation.targets; target; target = target->outer) {
        if (is_defer(target->node))
            syntax_fail(r->syntax, jump->node.at, "cannot %s out of defer expression", verb);
        bool is_loop = target->node->kind == NODE_WHILE || target->node->kind == NODE_FOR;
        if (label ? target->label == label : is_loop && !target->is_finished) return target;
    }
    if (label)
        syntax_fail(r->syntax, jump->label.at, "label not found: '%s'",
                    name_text(r->syntax, label));
    syntax_fail(r->syntax, jump->node.at, "%s expression outside loop", verb);
}

static void check_continue(Resolver *r, const Jump *jump, const JumpTarget *target) {
    bool is_switch = target->node->kind == NODE_SWITCH;
    if (target->node->kind == NODE_BLOCK || target->is_finished)
        report_error(r->syntax, jump->node.at, "continue expression outside loop");
    else if (is_switch != (jump->operand != NULL))
        report_error(r->syntax, jump->node.at,
                     is_switch ? "cannot continue switch without operand"
                               : "cannot continue loop with operand");
}

static void resolve_jump(Resolver *r, Jump *jump) {
    bool is_break = jump->node.kind == NODE_BREAK;
    JumpTarget *target = find_target(r, jump, is_break ? "break" : "continue");
    if (!is_break) check_continue(r, jump, target);
    target->is_label_used |= jump->label.name != NO_NAME;
    target->node->flags |= is_break ? NODE_IS_BROKEN_FROM : NODE_IS_CONTINUED;
    jump->target = target->node;
    /* A switch that captures by pointer takes the address of what it continues with. */
    if (jump->operand)
        resolve_as(r, jump->operand, is_break ? target->wants_place : target->captures_place);
}

/* `return` and `try`. */
static void check_function_exit(Resolver *r, const Node *node) {
    bool is_try = node->kind == NODE_TRY;
    if (!r->activation.in_function)
        report_error(r->syntax, node->at, "'%s' outside function scope", is_try ? "try" : "return");
    if (r->activation.in_defer)
        report_error(r->syntax, node->at,
                     is_try ? "'try' not allowed inside defer expression"
                            : "cannot return from defer expression");
}

/* ---- Statements ---- */

void resolve_variable_parts(Resolver *r, Variable *variable) {
    resolve(r, variable->type);
    resolve(r, variable->alignment);
    resolve(r, variable->address_space);
    resolve(r, variable->section);
    resolve(r, variable->value);
}

static void declare_variable(Resolver *r, Variable *variable) {
    bool is_const = variable->node.flags & NODE_IS_CONST;
    if (variable->section || variable->address_space)
        report_error(r->syntax, variable->node.at, "cannot set %s of local variable '%s'",
                     variable->section ? "section" : "address space",
                     name_text(r->syntax, variable->binding.name));
    if (is_const && (variable->node.flags & NODE_IS_COMPTIME))
        report_error(r->syntax, variable->node.at,
                     "'comptime const' is redundant; instead wrap the initialization expression "
                     "with 'comptime'");
    declare_local(r, &variable->binding, is_const ? MEANING_CONSTANT : MEANING_VARIABLE);
}

static void resolve_assigned(Resolver *r, Node *target) {
    switch (target->kind) {
    case NODE_IDENTIFIER: resolve_identifier(r, AS(Word, target), USE_ASSIGNED); break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_DEREFERENCE:
    case NODE_UNWRAP:
    case NODE_ORELSE:
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_DISCARD:
    case NODE_BUILTIN: resolve_as(r, target, true); break;
    default: syntax_fail(r->syntax, target->at, "invalid left-hand side to assignment");
    }
}

static void resolve_assignment(Resolver *r, Binary *assignment) {
    bool discards = assignment->node.kind == NODE_ASSIGN && assignment->left->kind == NODE_DISCARD;
    if (!discards) resolve_assigned(r, assignment->left);
    if (discards && assignment->right->kind == NODE_IDENTIFIER)
        resolve_discarded(r, AS(Word, assignment->right));
    else
        resolve(r, assignment->right);
}

static void resolve_destructure(Resolver *r, Destructure *destructure) {
    NodeList targets = destructure->targets;
    for (uint32_t i = 0; i < targets.count; i++) {
        if (targets.items[i]->kind == NODE_VARIABLE)
            resolve_variable_parts(r, AS(Variable, targets.items[i]));
        else if (targets.items[i]->kind != NODE_DISCARD)
            resolve_assigned(r, targets.items[i]);
    }
    resolve(r, destructure->value);
    for (uint32_t i = 0; i < targets.count; i++)
        if (targets.items[i]->kind == NODE_VARIABLE)
            declare_variable(r, AS(Variable, targets.items[i]));
}

static void resolve_defer(Resolver *r, Defer *defer) {
    JumpTarget barrier;
    bool was_in_defer = r->activation.in_defer;
    enter_target(r, &barrier, &defer->node, NO_NAME, false);
    r->activation.in_defer = true;
    resolve_with_capture(r, &defer->error, defer->body, false);
    r->activation.in_defer = was_in_defer;
    leave_target(r, &barrier, "defer");
}

static bool always_diverts(const Node *node) {
    return node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE ||
           node->kind == NODE_UNREACHABLE;
}

static void resolve_block(Resolver *r, Block *block, bool as_place) {
    JumpTarget target;
    ScopeMark scope = scope_open(r);
    if (block->label) enter_target(r, &target, &block->node, block->label, as_place);
    Node **statements = block->statements.items;
    for (uint32_t i = 0; i < block->statements.count; i++) {
        if (i > 0 && always_diverts(statements[i - 1])) {
            report_error(r->syntax, statements[i]->at, "unreachable code");
            report_note(r->syntax, statements[i - 1]->at, "control flow is diverted here");
        }
        resolve_as(r, statements[i], false);
    }
    if (block->label) leave_target(r, &target, "block");
    scope_close(r, scope);
}

/* ---- Control flow ---- */

static void resolve_if(Resolver *r, If *node, bool as_place) {
    resolve_as(r, node->condition, node->payload.by_pointer);
    resolve_with_capture(r, &node->payload, node->then, as_place);
    resolve_with_capture(r, &node->error, node->otherwise, as_place);
}

static void resolve_while(Resolver *r, While *loop, bool as_place) {
    JumpTarget target;
    resolve_as(r, loop->condition, loop->payload.by_pointer);
    enter_target(r, &target, &loop->node, loop->label, as_place);
    ScopeMark scope = scope_open(r);
    declare_local(r, &loop->payload, MEANING_CAPTURE);
    resolve(r, loop->step);
    resolve(r, loop->body);
    scope_close(r, scope);
    target.is_finished = true;
    resolve_with_capture(r, &loop->error, loop->otherwise, as_place);
    leave_target(r, &target, "while loop");
}

static void resolve_for(Resolver *r, For *loop, bool as_place) {
    JumpTarget target;
    resolve_all(r, loop->inputs);
    enter_target(r, &target, &loop->node, loop->label, as_place);
    ScopeMark scope = scope_open(r);
    for (uint32_t i = 0; i < loop->inputs.count; i++) {
        if (loop->captures[i].by_pointer && loop->inputs.items[i]->kind == NODE_RANGE)
            report_error(r->syntax, loop->captures[i].at, "cannot capture reference to range");
        const Node *input = loop->inputs.items[i];
        if (loop->captures[i].name == NAME_DISCARD && input->kind == NODE_RANGE &&
            !AS(const Binary, input)->right)
            report_error(r->syntax, loop->captures[i].at, "discard of unbounded counter");
        declare_local(r, &loop->captures[i], MEANING_CAPTURE);
    }
    resolve(r, loop->body);
    scope_close(r, scope);
    target.is_finished = true;
    if (loop->otherwise) resolve_as(r, loop->otherwise, as_place);
    leave_target(r, &target, "for loop");
}

static void resolve_prong(Resolver *r, Prong *prong, bool as_place) {
    resolve_all(r, prong->items);
    ScopeMark scope = scope_open(r);
    declare_local(r, &prong->payload, MEANING_CAPTURE);
    declare_local(r, &prong->tag, MEANING_CAPTURE);
    if (prong->is_inline && prong->takes_unnamed)
        report_error(r->syntax, prong->at, "cannot inline '_' prong");
    if (prong->tag.name && !prong->is_inline)
        report_error(r->syntax, prong->tag.at, "tag capture on non-inline prong");
    resolve_as(r, prong->body, as_place);
    scope_close(r, scope);
}

static void resolve_switch(Resolver *r, Switch *node, bool as_place) {
    bool by_pointer = false, has_else = false;
    for (const Prong *prong = node->prongs; prong && prong < node->prongs + node->count; prong++) {
        if (prong->is_else && has_else)
            report_error(r->syntax, prong->at, "multiple else prongs in switch expression");
        has_else |= prong->is_else;
        by_pointer |= prong->payload.by_pointer;
    }
    node->captures_by_pointer = by_pointer;
    resolve_as(r, node->operand, by_pointer);
    JumpTarget target;
    enter_target(r, &target, &node->node, node->label, as_place);
    target.captures_place = by_pointer;
    for (uint32_t i = 0; i < node->count; i++) resolve_prong(r, &node->prongs[i], as_place);
    leave_target(r, &target, "switch");
}

/* ---- Expressions ---- */

/* A method may take its object's address. */
static void resolve_call(Resolver *r, Call *call) {
    resolve_as(r, call->callee, call->callee->kind == NODE_MEMBER);
    resolve_all(r, call->arguments);
}

static void resolve_builtin(Resolver *r, BuiltinCall *call, bool as_place) {
    for (uint32_t i = 0; i < call->arguments.count; i++)
        resolve_as(r, call->arguments.items[i], as_place && i == 0 && call->name == NAME_FIELD);
}

/* The length may be `_` only where a literal's items give it. */
static void resolve_array_type(Resolver *r, ArrayTypeNode *array, bool is_of_literal) {
    if (array->length->kind != NODE_DISCARD)
        resolve(r, array->length);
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

static void resolve_unary(Resolver *r, Unary *unary, bool as_place) {
    NodeKind kind = unary->node.kind;
    if (kind == NODE_TRY || kind == NODE_RETURN) check_function_exit(r, &unary->node);
    bool passes_place = kind == NODE_UNWRAP || kind == NODE_TRY || kind == NODE_COMPTIME;
    if (kind == NODE_ADDRESS && unary->operand->kind == NODE_IDENTIFIER)
        resolve_identifier(r, AS(Word, unary->operand), USE_ADDRESS);
    else if (unary->operand)
        resolve_as(r, unary->operand, kind == NODE_ADDRESS || (as_place && passes_place));
}

static void resolve_compound(Resolver *r, Node *node, bool as_place) {
    check_stack(r->syntax, node->at);
    if (as_place && is_control_flow(node)) node->detail = NODE_AS_PLACE;
    switch (node->kind) {
    case NODE_DISCARD:
        syntax_fail(r->syntax, node->at, "'_' used as an identifier without @\"_\" syntax");
    case NODE_ASSIGN:
    case NODE_UPDATE: resolve_assignment(r, AS(Binary, node)); break;
    case NODE_ORELSE:
    case NODE_CATCH:
        resolve_as(r, AS(Fallback, node)->left, as_place);
        resolve_with_capture(r, &AS(Fallback, node)->error, AS(Fallback, node)->right, as_place);
        break;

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
    case NODE_VARIABLE:
        resolve_variable_parts(r, AS(Variable, node));
        declare_variable(r, AS(Variable, node));
        break;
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
