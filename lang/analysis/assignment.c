/* The statements that assign: `=`, `+=` and the like, discarding and destructuring. */
#include "lang/analysis/forms.h"

/* A longer list is built apart and copied, which is less code when it is constant. */
enum { MOST_ITEMS_IN_PLACE = 16 };

/* ---- Building a literal where it is to be stored, field by field, as Zig does ---- */

static bool is_built_in_place(Value target, const Node *node) {
    const Type *type = target.type;
    if (node->kind != NODE_RECORD_LITERAL && node->kind != NODE_LIST_LITERAL) return false;
    const Literal *literal = AS(const Literal, node);
    if (literal->type || target.access.is_const || target.access.is_volatile) return false;
    if (node->kind == NODE_LIST_LITERAL)
        return type->kind == TYPE_ARRAY && !type->sentinel &&
               type->length == literal->items.count && type->length <= MOST_ITEMS_IN_PLACE;
    if (type->kind != TYPE_STRUCT || type->record->layout != LAYOUT_AUTO) return false;
    for (uint32_t i = 0; i < type->record->field_count; i++)
        if (type->record->fields[i].is_comptime) return false;
    return true;
}

static void store_fields(Sema *s, Value target, const Literal *literal) {
    Type *type = target.type;
    uint32_t count = type->record->field_count;
    bool *is_given = arena_allocate_zeroed(&s->scratch, count, sizeof(bool));
    for (uint32_t i = 0; i < literal->items.count; i++) {
        uint32_t index = literal_field(s, literal, i, type);
        is_given[index] = true;
        store_expression(s, field_of(s, target, index), literal->items.items[i]);
    }
    Position at = s->at;
    s->at = literal->node.at;
    for (uint32_t i = 0; literal->items.count < count && i < count; i++)
        if (!is_given[i]) store(s, field_of(s, target, i), omitted_field(s, type, i));
    s->at = at;
}

void store_expression(Sema *s, Value target, const Node *node) {
    const Literal *literal = AS(const Literal, node);
    if (!is_built_in_place(target, node)) {
        store(s, target, analyze_as(s, node, target.type));
    } else if (node->kind == NODE_RECORD_LITERAL) {
        store_fields(s, target, literal);
    } else {
        for (uint32_t i = 0; i < literal->items.count; i++)
            store_expression(s, element_within(s, target, value_integer(s->types.usize, i)),
                             literal->items.items[i]);
    }
}

/* ---- Assignments ---- */

static Value require_mutable(Sema *s, const Node *node, Value target) {
    if (!is_location(target) || target.access.is_const)
        fail_at(s, node->at, "cannot assign to constant");
    return target;
}

static Value analyze_target(Sema *s, const Node *node) {
    return require_mutable(s, node, analyze_location(s, node, NULL));
}

/* Whether it only reads and computes, and if so whether it does so from a run-time local. */
static bool is_inert(Sema *s, const Node *node, bool *is_runtime) {
    check_stack(&s->syntax, node->at);
    switch (node->kind) {
    case NODE_LOCAL: {
        ValueKind kind = s->now.frame->slots[AS(const Word, node)->index].kind;
        *is_runtime |= kind == VALUE_RUNTIME || kind == VALUE_PLACE;
        return true;
    }
    case NODE_ADDRESS: return is_inert(s, AS(const Unary, node)->operand, is_runtime);
    case NODE_MEMBER: return is_inert(s, AS(const Member, node)->object, is_runtime);
    case NODE_ARITHMETIC:
    case NODE_COMPARISON:
    case NODE_INDEX:
        return is_inert(s, AS(const Binary, node)->left, is_runtime) &&
               is_inert(s, AS(const Binary, node)->right, is_runtime);
    default: return node->kind == NODE_INTEGER || node->kind == NODE_DECLARED;
    }
}

/* At compile time a run-time value cannot be had, but nor is it needed: its type is enough. */
static Value analyze_discarded(Sema *s, const Node *node) {
    bool is_runtime = false;
    if (s->now.comptime && s->now.builder && is_inert(s, node, &is_runtime) && is_runtime)
        return value_stub(type_of_expressions(s, (NodeList){(Node **)&node, 1}));
    return analyze_location(s, node, s->types.discarded);
}

static void discard(Sema *s, const Node *node) {
    Value value = analyze_discarded(s, node);
    if (is_location(value) &&
        (value.access.is_volatile || value.type->kind == TYPE_OPAQUE || location_cell(value)))
        load(s, value);
    if (value.type->kind == TYPE_ERROR_UNION)
        fail_at(s, node->at, "error union is discarded: consider using 'try', 'catch', or 'if'");
    if (value.type->kind == TYPE_ERROR_SET) fail_at(s, node->at, "error set is discarded");
}

static bool names_part(const Node *node) {
    if (node->kind == NODE_BUILTIN) return AS(const BuiltinCall, node)->name == NAME_FIELD;
    return node->kind == NODE_MEMBER || node->kind == NODE_INDEX;
}

void analyze_assignment(Sema *s, const Binary *node) {
    if (node->left->kind == NODE_DISCARD) {
        discard(s, node->right);
        return;
    }
    Value target = analyze_location(s, node->left, NULL);
    if (!is_constant(target) || !names_part(node->left)) {
        store_expression(s, require_mutable(s, node->left, target), node->right);
        return;
    }
    Value value = analyze_as(s, node->right, target.type);
    if (!is_constant(value) || !value_same(s, value, target))
        fail_at(s, node->left->at,
                "cannot assign to constant: a comptime field keeps its default value");
}

void analyze_update(Sema *s, const Binary *node) {
    Operator op = node->node.detail;
    Value target = analyze_target(s, node->left), left = load(s, target);
    Type *want = op >= OPERATOR_SHL                ? shift_operand_type(s, op, left.type)
                 : left.type->kind == TYPE_POINTER ? s->types.usize
                                                   : left.type;
    bool is_coerced = op < OPERATOR_SHL && left.type->kind != TYPE_POINTER;
    store(s, target,
          arithmetic(s, op, left, (is_coerced ? analyze_as : analyze)(s, node->right, want)));
}

/* ---- Destructuring ---- */

/* Its type is NULL for `_`, and for a variable that states none. */
static Value analyze_destination(Sema *s, const Node *target) {
    if (target->kind == NODE_DISCARD) return (Value){0};
    if (target->kind != NODE_VARIABLE) return analyze_target(s, target);
    const Node *type = AS(const Variable, target)->type;
    return (Value){.type = type ? evaluate_type(s, type) : NULL};
}

static void deliver(Sema *s, const Node *target, Value destination, Value item) {
    if (destination.type) item = coerce(s, item, destination.type);
    if (target->kind == NODE_VARIABLE)
        declare_variable(s, AS(const Variable, target), item);
    else if (target->kind != NODE_DISCARD)
        store(s, destination, item);
}

/* Carries the destinations' types to the literals that control flow chooses among. */
static Type *destructured_type(Sema *s, const Destructure *node, const Value *destinations) {
    if (!is_control_flow(node->value)) return NULL;
    Field *fields = SCRATCH_ARRAY(s, Field, node->targets.count);
    for (uint32_t i = 0; i < node->targets.count; i++)
        fields[i] = (Field){.type = destinations[i].type};
    return make_pattern_type(s, fields, node->targets.count);
}

static void destructure_value(Sema *s, const Destructure *node, const Value *destinations) {
    Value whole = analyze(s, node->value, destructured_type(s, node, destinations));
    s->at = node->value->at;
    if (!type_is_tuple(whole.type) && !type_is_sequence(whole.type))
        fail(s, "type '%s' cannot be destructured", type_text(s, whole.type));
    Value length = length_of(s, whole);
    if (integer_bits(length) != node->targets.count)
        fail(s, "expected %u elements for destructure, found %s", node->targets.count,
             value_name(s, length));
    for (uint32_t i = 0; i < node->targets.count; i++)
        deliver(s, node->targets.items[i], destinations[i],
                load(s, element_within(s, whole, value_integer(s->types.usize, i))));
}

void analyze_destructure(Sema *s, const Destructure *node) {
    bool was_comptime = s->now.comptime;
    s->now.comptime |= (node->node.flags & NODE_IS_COMPTIME) != 0;
    NodeList targets = node->targets;
    Value *destinations = SCRATCH_ARRAY(s, Value, targets.count);
    for (uint32_t i = 0; i < targets.count; i++)
        destinations[i] = analyze_destination(s, targets.items[i]);
    const Literal *list = AS(const Literal, node->value);
    if (is_untyped_list(node->value) && list->items.count == targets.count) {
        for (uint32_t i = 0; i < targets.count; i++)
            deliver(s, targets.items[i], destinations[i],
                    analyze(s, list->items.items[i], destinations[i].type));
    } else {
        destructure_value(s, node, destinations);
    }
    s->now.comptime = was_comptime;
}
