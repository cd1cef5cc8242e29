/* Resolves statements and control flow, and ties each jump to its target. */
#include "lang/syntax/resolver.h"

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
    r->activation.open_jumps -= target->breaks + target->continues;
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

void resolve_jump(Resolver *r, Jump *jump) {
    bool is_break = jump->node.kind == NODE_BREAK;
    JumpTarget *target = find_target(r, jump, is_break ? "break" : "continue");
    if (!is_break) check_continue(r, jump, target);
    target->is_label_used |= jump->label.name != NO_NAME;
    if (!is_break) target->node->flags |= NODE_IS_CONTINUED;
    jump->target = target->node;
    ++*(is_break ? &target->breaks : &target->continues);
    r->activation.open_jumps++;
    if (!jump->operand) return;
    check_reachable(r, &jump->node, jump->operand);
    /* A switch that captures by pointer takes the address of what it continues with. */
    resolve_as(r, jump->operand, is_break ? target->wants_place : target->captures_place);
}

void check_function_exit(Resolver *r, const Node *node) {
    bool is_try = node->kind == NODE_TRY;
    r->activation.open_jumps++;
    if (!r->activation.in_function)
        report_error(r->syntax, node->at, "'%s' outside function scope", is_try ? "try" : "return");
    if (r->activation.in_defer)
        report_error(r->syntax, node->at,
                     is_try ? "'try' not allowed inside defer expression"
                            : "cannot return from defer expression");
}

/* ---- Statements ---- */

void resolve_variable_parts(Resolver *r, Variable *variable) {
    if (variable->type) resolve_comptime(r, variable->type);
    if (variable->alignment) resolve_comptime(r, variable->alignment);
    if (variable->address_space) resolve_comptime(r, variable->address_space);
    if (variable->section) resolve_comptime(r, variable->section);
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

void resolve_local(Resolver *r, Variable *variable) {
    if (r->activation.in_comptime && (variable->node.flags & NODE_IS_COMPTIME))
        report_error(r->syntax, variable->node.at, "'comptime var' is redundant in comptime scope");
    check_reachable(r, &variable->node, variable->value);
    bool was_in_comptime = r->activation.in_comptime;
    r->activation.in_comptime |= (variable->node.flags & NODE_IS_COMPTIME) != 0;
    resolve_variable_parts(r, variable);
    r->activation.in_comptime = was_in_comptime;
    declare_variable(r, variable);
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

void resolve_assignment(Resolver *r, Binary *assignment) {
    bool discards = assignment->node.kind == NODE_ASSIGN && assignment->left->kind == NODE_DISCARD;
    if (!discards) resolve_assigned(r, assignment->left);
    if (discards && assignment->right->kind == NODE_IDENTIFIER)
        resolve_discarded(r, AS(Word, assignment->right));
    else
        resolve(r, assignment->right);
}

void resolve_destructure(Resolver *r, Destructure *destructure) {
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

void check_not_discarded(Resolver *r, const Binding *capture, const char *what) {
    if (capture->name == NAME_DISCARD && !capture->is_quoted)
        report_error(r->syntax, capture->at, "discard of %s capture; omit it instead", what);
}

void resolve_defer(Resolver *r, Defer *defer) {
    JumpTarget barrier;
    bool was_in_defer = r->activation.in_defer;
    enter_target(r, &barrier, &defer->node, NO_NAME, false);
    r->activation.in_defer = true;
    check_not_discarded(r, &defer->error, "error");
    resolve_with_capture(r, &defer->error, defer->body, false);
    r->activation.in_defer = was_in_defer;
    leave_target(r, &barrier, "defer");
}

void report_unreachable(Resolver *r, const Node *user, const Node *node) {
    report_error(r->syntax, user->at, "unreachable code");
    report_note(r->syntax, node->at, "control flow is diverted here");
}

static void check_later_statement(Resolver *r, const Node *statement, const Node *previous) {
    check_reachable(r, statement, previous);
    if (is_builtin(statement, NAME_BRANCH_HINT))
        report_error(r->syntax, statement->at,
                     "'@branchHint' must appear as the first statement in a function or "
                     "conditional branch");
}

void resolve_block(Resolver *r, Block *block, bool as_place) {
    JumpTarget target;
    ScopeMark scope = scope_open(r);
    if (block->label) enter_target(r, &target, &block->node, block->label, as_place);
    Node **statements = block->statements.items;
    for (uint32_t i = 0; i < block->statements.count; i++) {
        if (i > 0) check_later_statement(r, statements[i], statements[i - 1]);
        resolve_as(r, statements[i], false);
    }
    if (block->label) leave_target(r, &target, "block");
    scope_close(r, scope);
}

/* ---- Control flow ---- */

void resolve_if(Resolver *r, If *node, bool as_place) {
    resolve_as(r, node->condition, node->payload.by_pointer);
    resolve_with_capture(r, &node->payload, node->then, as_place);
    resolve_with_capture(r, &node->error, node->otherwise, as_place);
}

static void enter_loop(Resolver *r, JumpTarget *target, Node *loop, Name label, bool as_place) {
    if (r->activation.in_comptime && (loop->flags & NODE_IS_INLINE))
        report_error(r->syntax, loop->at, "redundant inline keyword in comptime scope");
    enter_target(r, target, loop, label, as_place);
}

/* `earlier` counts the jumps that were open before the loop. */
static bool has_no_exit(const Resolver *r, const JumpTarget *loop, uint32_t earlier) {
    return r->activation.open_jumps - loop->continues == earlier;
}

/* An outer loop could come round again with a pointer to the variable, taken further on. */
static bool is_steady_variable(const Meaning *variable, const JumpTarget *loop) {
    if (variable->mutated_at >= loop->node->at || variable->binding->use >= USE_PART) return false;
    while ((loop = loop->outer))
        if (loop->node->kind != NODE_BLOCK) return false;
    return true;
}

/* Whether it is sure to have one value in every turn of the loop, which has been resolved. */
static bool is_steady(Resolver *r, const Node *node, const JumpTarget *loop) {
    check_stack(r->syntax, node->at);
    switch (node->kind) {
    case NODE_LOCAL: {
        const Meaning *local = r->syntax->meanings.items[AS(const Word, node)->name];
        return local->kind != MEANING_VARIABLE || is_steady_variable(local, loop);
    }
    case NODE_NOT: return is_steady(r, AS(const Unary, node)->operand, loop);
    case NODE_ARITHMETIC:
    case NODE_COMPARISON:
    case NODE_AND:
    case NODE_OR:
        return is_steady(r, AS(const Binary, node)->left, loop) &&
               is_steady(r, AS(const Binary, node)->right, loop);
    default:
        return node->kind == NODE_PRIMITIVE || node->kind == NODE_INTEGER ||
               node->kind == NODE_FLOAT || node->kind == NODE_DECLARED;
    }
}

void resolve_while(Resolver *r, While *loop, bool as_place) {
    JumpTarget target;
    resolve_as(r, loop->condition, loop->payload.by_pointer);
    enter_loop(r, &target, &loop->node, loop->label, as_place);
    ScopeMark scope = scope_open(r);
    uint32_t jumps = r->activation.open_jumps;
    declare_local(r, &loop->payload, MEANING_CAPTURE);
    resolve(r, loop->step);
    resolve(r, loop->body);
    scope_close(r, scope);
    loop->is_closed = has_no_exit(r, &target, jumps) && is_steady(r, loop->condition, &target);
    target.is_finished = true;
    resolve_with_capture(r, &loop->error, loop->otherwise, as_place);
    leave_target(r, &target, "while loop");
}

void resolve_for(Resolver *r, For *loop, bool as_place) {
    JumpTarget target;
    resolve_all(r, loop->inputs);
    enter_loop(r, &target, &loop->node, loop->label, as_place);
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
    uint32_t jumps = r->activation.open_jumps;
    resolve(r, loop->body);
    loop->is_closed = has_no_exit(r, &target, jumps);
    scope_close(r, scope);
    target.is_finished = true;
    if (loop->otherwise) resolve_as(r, loop->otherwise, as_place);
    leave_target(r, &target, "for loop");
}

static void resolve_prong(Resolver *r, Prong *prong, bool as_place) {
    for (uint32_t i = 0; i < prong->items.count; i++) {
        Node *item = prong->items.items[i];
        if (is_bare_string(item)) report_error(r->syntax, item->at, "cannot switch on strings");
        resolve_as(r, item, false);
    }
    check_not_discarded(r, &prong->tag, "tag");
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

void resolve_switch(Resolver *r, Switch *node, bool as_place) {
    bool by_pointer = false, has_else = false, has_unnamed = false;
    for (uint32_t i = 0; i < node->count; i++) {
        const Prong *prong = &node->prongs[i];
        if (prong->is_else && has_else)
            report_error(r->syntax, prong->at, "multiple else prongs in switch expression");
        if (prong->takes_unnamed && has_unnamed)
            report_error(r->syntax, prong->at, "multiple '_' prongs in switch expression");
        has_else |= prong->is_else;
        has_unnamed |= prong->takes_unnamed;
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
