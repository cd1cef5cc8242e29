/* Shows a debugger what analysis has folded away: constants, inline calls and errors' names. A
 * program must mean the same with debug information as without, so nothing is shown whose lowering
 * could fail or pull in more code. */
#include "lang/analysis/flow.h"

enum { MOST_TYPES_VISITED = 1000, LARGEST_SHOWN_LOCAL = 4096, LARGEST_SHOWN_GLOBAL = 1 << 20 };

static bool can_lower(Sema *s, Type *type, int *budget);

static bool can_lower_fields(Sema *s, Type *type, int *budget) {
    for (uint32_t i = 0; i < type->record->field_count; i++)
        if (!can_lower(s, field_type(s, type, i), budget)) return false;
    return type->record->layout != LAYOUT_PACKED || can_lower(s, record_tag(s, type), budget);
}

static bool can_lower(Sema *s, Type *type, int *budget) {
    if (--*budget < 0) return false;
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_ERROR_SET:
    case TYPE_POINTER: return true;
    case TYPE_INT: return type->bits <= WIDEST_RUNTIME_INTEGER;
    case TYPE_FLOAT: return type->bits == 32 || type->bits == 64;
    case TYPE_ENUM: return can_lower(s, record_tag(s, type), budget);
    case TYPE_ARRAY:
        return type->length <= LARGEST_SHOWN_GLOBAL && can_lower(s, type->child, budget);
    case TYPE_VECTOR: return type->length <= 64 && can_lower(s, type->child, budget);
    case TYPE_OPTIONAL:
    case TYPE_ERROR_UNION: return can_lower(s, type->child, budget);
    case TYPE_STRUCT:
    case TYPE_UNION: return can_lower_fields(s, type, budget);
    default: return false;
    }
}

static bool is_text(const Pointer *pointer) {
    const Pointer *root = pointer_root(pointer);
    return root->kind == POINTER_TO_CELL && !root->cell->is_mutable &&
           root->cell->value.kind == VALUE_BYTES;
}

static bool points_only_to_text(Value value) {
    switch (value.kind) {
    case VALUE_POINTER: return is_text(value.pointer);
    case VALUE_SLICE: return is_text(value.slice->pointer);
    case VALUE_VARIANT: return points_only_to_text(value.variant->payload);
    case VALUE_REPEATED: return points_only_to_text(value.items[0]);
    case VALUE_ITEMS:
        for (uint64_t i = 0; i < item_count(value.type); i++)
            if (!points_only_to_text(value.items[i])) return false;
        return true;
    default: return true;
    }
}

/* A number without a run-time type is given one. */
static bool make_showable(Sema *s, Value *value, uint64_t largest) {
    if (value->type->kind == TYPE_COMPTIME_INT && value->kind == VALUE_INTEGER)
        *value = value_retyped(*value, make_int_type(s, true, 64));
    if (value->type->kind == TYPE_COMPTIME_FLOAT)
        *value = coerce(s, *value, make_float_type(s, 64));
    int budget = MOST_TYPES_VISITED;
    return can_lower(s, value->type, &budget) && !type_is_comptime_only(s, value->type) &&
           type_size(s, value->type) <= largest && points_only_to_text(*value) &&
           !constant_is_sparse(s, *value);
}

void show_local(Sema *s, const Binding *binding, Value value) {
    if (s->now.comptime || binding->name == NAME_DISCARD) return;
    const char *name = text_of(s, binding->name);
    if (value.kind == VALUE_RUNTIME)
        tn_name_value(builder(s), value.runtime, name);
    else if (is_constant(value) && !source_at(&s->syntax, binding->at)->is_library &&
             make_showable(s, &value, LARGEST_SHOWN_LOCAL))
        tn_name_value(builder(s), tn_const_value(builder(s), lower_constant(s, value)), name);
}

/* One that code reads from memory has its global already. */
void show_global(Sema *s, const Declaration *constant) {
    const Binding *binding = &AS(const Variable, constant->node)->binding;
    tn_global global = constant->cell->lowered;
    if (!global.symbol.owner) {
        Value value = constant->cell->value;
        if (!make_showable(s, &value, LARGEST_SHOWN_GLOBAL)) return;
        global = tn_declare_global(s->module, NULL, lower_type(s, value.type), TN_GLOBAL_CONST);
        tn_define_global(s->module, global, lower_constant(s, value));
    }
    tn_set_source(s->module, global.symbol, text_of(s, binding->name),
                  location_of(s, constant->node->at));
    check_library(s);
}

void show_error_names(Sema *s) {
    tn_type errors = lower_type(s, s->types.anyerror);
    for (uint32_t code = s->error_names.count; code > 0; code--)
        tn_name_enum_value(s->cx, errors, (tn_wide){code, 0},
                           text_of(s, s->error_names.items[code - 1]));
}

/* The library's code stands at the line that calls it, so it needs no frame. */
void show_inlined_call(Sema *s, const FunctionNode *callee) {
    Position source = callee->node.at;
    if (s->now.comptime || source_at(&s->syntax, source)->is_library) {
        open_scope(s);
        return;
    }
    tn_scope_begin_inlined(builder(s), text_of(s, callee->binding.name), location_of(s, source));
    s->now.open_scopes++;
    s->at = source;
}
