/* Placeholders: making them, finding those that something mentions, and refusing to look inside. */
#include "lang/generic/generic.h"

bool has_dyn_parameters(const FunctionNode *node) {
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (node->parameters[i].is_dyn) return true;
    return false;
}

static Generics *generics(Sema *s) {
    return s->dyn ? s->dyn : (s->dyn = NEW(s, Generics));
}

static void check_dyn_parameter(Sema *s, const ParameterNode *parameter, const Type *type) {
    if (type != s->types.type && type != s->types.usize)
        fail_at(s, parameter->binding.at, "a 'dyn' parameter must be of type 'type' or 'usize'");
}

void check_dyn_argument(Sema *s, const ParameterNode *parameter, Type *type, Value argument) {
    generics(s);
    check_dyn_parameter(s, parameter, type);
    if (require_defined(s, argument).kind != VALUE_TYPE) return;
    TypeKind kind = argument.as_type->kind;
    if (kind == TYPE_OPAQUE || kind == TYPE_FUNCTION || kind == TYPE_NORETURN ||
        kind == TYPE_COMPTIME_INT || kind == TYPE_COMPTIME_FLOAT || kind == TYPE_TYPE)
        fail(s, "'%s' has no size at run time, so it cannot be given for 'dyn %s'",
             type_text(s, argument.as_type), text_of(s, parameter->binding.name));
}

/* Parameters of one name share a placeholder where they can, and so share `List(T)` too. */
static Type *find_placeholder(Sema *s, Name name, Type *child, Mentions taken) {
    Generics *dyn = generics(s);
    for (uint32_t i = 0; i < dyn->count; i++) {
        Type *known = dyn->placeholders[i];
        if (known->primitive == name && known->child == child && !(taken >> i & 1)) return known;
    }
    if (dyn->count == LIMIT_PLACEHOLDERS)
        fail(s, "a program's 'dyn' parameters have at most %d different names", LIMIT_PLACEHOLDERS);
    Type *type = NEW(s, Type);
    *type = (Type){TYPE_DYN, .bits = dyn->count, .primitive = name, .child = child};
    return dyn->placeholders[dyn->count++] = type;
}

Value dyn_placeholder(Sema *s, const ParameterNode *parameter, Type *type, Mentions taken) {
    check_dyn_parameter(s, parameter, type);
    bool is_count = type == s->types.usize;
    Type *placeholder = find_placeholder(s, parameter->binding.name, is_count ? type : NULL, taken);
    return is_count ? value_integer(placeholder, 0) : value_type(s, placeholder);
}

/* ---- Mentions ---- */

static Mentions fields_mention(Sema *s, const Record *record) {
    Mentions mentions = 0;
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (field->type) mentions |= type_mentions(s, field->type);
        if (field->is_comptime) mentions |= value_mentions(s, field->value);
    }
    return mentions;
}

static Mentions parts_mention(Sema *s, Type *type) {
    if (type_has_record(type))
        return type->record->space ? namespace_mentions(s, type->record->space)
                                   : fields_mention(s, type->record);
    Mentions mentions = type->child ? type_mentions(s, type->child) : 0;
    if (type->kind == TYPE_DYN_ARRAY) mentions |= type_mentions(s, type->count);
    for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type->signature->count; i++)
        if (type->signature->parameters[i].type)
            mentions |= type_mentions(s, type->signature->parameters[i].type);
    return mentions;
}

Mentions type_mentions(Sema *s, Type *type) {
    if (!s->dyn || type->kind <= TYPE_FLOAT) return 0;
    if (type->kind == TYPE_DYN) return (Mentions)1 << type->bits;
    const Mentions *known = (const Mentions *)map_get(&s->mentions, (uintptr_t)type);
    if (known) return *known;
    check_stack(&s->syntax, s->at);
    Mentions mentions = parts_mention(s, type);
    map_set(&s->syntax.heap, &s->mentions, (uintptr_t)type,
            (uintptr_t)arena_copy(&s->syntax.arena, &mentions, sizeof mentions));
    return mentions;
}

static Mentions items_mention(Sema *s, Value aggregate) {
    if (type_is_sequence(aggregate.type) && type_is_number(aggregate.type->child)) return 0;
    Mentions mentions = 0;
    uint64_t count = aggregate.kind == VALUE_REPEATED ? 1 : item_count(aggregate.type);
    for (uint64_t i = 0; i < count; i++) mentions |= value_mentions(s, aggregate.items[i]);
    return mentions;
}

/* A constant without a name was complete when it was made, so the search ends. */
static Mentions pointee_mentions(Sema *s, const Pointer *pointer) {
    const Cell *cell = pointer_cell(pointer);
    if (pointer->kind == POINTER_TO_FUNCTION) return function_mentions(s, pointer->function);
    return cell && !cell->declaration && !cell->is_mutable ? value_mentions(s, cell->value) : 0;
}

Mentions value_mentions(Sema *s, Value value) {
    check_stack(&s->syntax, s->at);
    Mentions mentions = type_mentions(s, value.type);
    switch (value.kind) {
    case VALUE_TYPE: return type_mentions(s, value.as_type);
    case VALUE_FUNCTION: return function_mentions(s, value.function);
    case VALUE_VARIANT: return mentions | value_mentions(s, value.variant->payload);
    case VALUE_POINTER: return mentions | pointee_mentions(s, value.pointer);
    case VALUE_SLICE: return mentions | pointee_mentions(s, value.slice->pointer);
    case VALUE_ITEMS:
    case VALUE_REPEATED: return mentions | items_mention(s, value);
    default: return mentions;
    }
}

Mentions namespace_mentions(Sema *s, const Namespace *space) {
    if (!s->dyn || !space->parent) return 0;
    Mentions mentions = type_mentions(s, space->parent->type);
    for (uint32_t i = 0; i < space->node->capture_count; i++)
        mentions |= value_mentions(s, space->captures[i]);
    return mentions;
}

/* A function of C's has no hidden arguments, wherever it is declared. */
Mentions function_mentions(Sema *s, const Function *function) {
    if (!s->dyn) return 0;
    Mentions mentions = function->node->body ? type_mentions(s, function->space->type) : 0;
    for (uint32_t i = 0; function->arguments && i < function->node->parameter_count; i++)
        mentions |= value_mentions(s, function->arguments[i]);
    return mentions;
}

uint32_t list_placeholders(Sema *s, Mentions mentions, Type *list[LIMIT_PLACEHOLDERS]) {
    uint32_t count = 0;
    for (; mentions; mentions &= mentions - 1) {
        Type *next = s->dyn->placeholders[__builtin_ctzll(mentions)];
        uint32_t at = count++;
        for (; at && strcmp(text_of(s, list[at - 1]->primitive), text_of(s, next->primitive)) > 0;
             at--)
            list[at] = list[at - 1];
        list[at] = next;
    }
    return count;
}

/* ---- What cannot be known now ---- */

void fail_inspecting(Sema *s, const char *action, Type *type) {
    Type *list[LIMIT_PLACEHOLDERS] = {type};
    list_placeholders(s, type_mentions(s, type), list);
    fail(
        s,
        "cannot %s '%s' at compile time: '%s' is a 'dyn' parameter, known only at run time because "
        "this code is compiled once for all its values",
        action, type_text(s, type), type_text(s, list[0]));
}

void check_inspectable(Sema *s, const char *action, Type *type) {
    if (type->kind == TYPE_DYN || type->kind == TYPE_DYN_ARRAY) fail_inspecting(s, action, type);
}

static bool may_become_one(Sema *s, Type *a, Type *b) {
    if (a->kind == TYPE_DYN || b->kind == TYPE_DYN) return true;
    if (a->kind == TYPE_DYN_ARRAY || b->kind == TYPE_DYN_ARRAY)
        return a->kind == TYPE_ARRAY || b->kind == TYPE_ARRAY || a->kind == b->kind;
    if (a->kind != b->kind || !(type_mentions(s, a) | type_mentions(s, b))) return false;
    const Namespace *left = type_has_record(a) ? a->record->space : NULL;
    const Namespace *right = type_has_record(b) ? b->record->space : NULL;
    return left && right ? left->node == right->node : left == right;
}

void check_comparable(Sema *s, Value a, Value b) {
    if (a.kind != VALUE_TYPE || b.kind != VALUE_TYPE || a.as_type == b.as_type) return;
    if (may_become_one(s, a.as_type, b.as_type))
        fail_inspecting(s, "compare", type_mentions(s, a.as_type) ? a.as_type : b.as_type);
}

/* ---- Counts ---- */

static Type *type_of_named(Sema *s, const Node *node) {
    if (node->kind == NODE_LOCAL) return s->now.frame->slots[AS(const Word, node)->index].type;
    if (node->kind == NODE_CAPTURED) return namespace_capture(s, AS(const Word, node)).type;
    bool was_comptime = s->now.comptime;
    s->now.comptime = true;
    Type *type = analyze_location(s, node, NULL).type;
    s->now.comptime = was_comptime;
    return type;
}

Value named_dyn_count(Sema *s, const Node *node) {
    const Node *root = node;
    while (root->kind == NODE_MEMBER) root = AS(const Member, root)->object;
    if (root->kind != NODE_LOCAL && root->kind != NODE_CAPTURED && root->kind != NODE_DECLARED)
        return (Value){0};
    if (root != node && type_of_named(s, root) != s->types.type) return (Value){0};
    Type *type = type_of_named(s, node);
    return type_is_dyn_count(type) ? value_integer(type, 0) : (Value){0};
}

Value dyn_count_value(Sema *s, Type *count) {
    if (s->now.comptime) fail_inspecting(s, "use the value of", count);
    return value_runtime(s->types.usize, tn_count_value(builder(s), lower_type(s, count)));
}
