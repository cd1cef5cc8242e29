/* Local constants and variables, and what parameters and captures are bound to. */
#include "lang/analysis/forms.h"

static bool has_parts(const Type *type) {
    return type_is_sequence(type) || type->kind == TYPE_STRUCT || type->kind == TYPE_UNION ||
           type->kind == TYPE_OPTIONAL || type->kind == TYPE_ERROR_UNION;
}

void bind_local(Sema *s, const Binding *binding, Value value) {
    bool needs_address = binding->use == USE_ADDRESS
                             ? value.kind != VALUE_FUNCTION
                             : binding->use == USE_PART && has_parts(value.type);
    if (needs_address && (is_constant(value) || !s->now.comptime)) value = locate(s, value);
    s->now.frame->slots[binding->slot] = value;
}

void bind_shown_local(Sema *s, const Binding *binding, Value value) {
    if (s->options.debug_information) show_local(s, binding, value);
    bind_local(s, binding, value);
}

/* ---- Declarations ---- */

/* A cell to which nothing can point goes with its block, so a loop's variables do not pile up. */
static Value new_cell(Sema *s, const Variable *node, Value value, uint32_t alignment) {
    Arena *arena = node->binding.use < USE_PART && !(node->node.flags & NODE_IS_CONST)
                       ? &s->scratch
                       : &s->syntax.arena;
    Cell *cell = arena_allocate(arena, sizeof *cell);
    *cell = (Cell){value, .is_mutable = !(node->node.flags & NODE_IS_CONST), .alignment = alignment,
                   .runtime_depth = s->now.runtime_depth, .number = ++s->variable_count};
    cell->value.is_owned = false;
    Pointer *pointer = arena_allocate(arena, sizeof *pointer);
    *pointer = (Pointer){POINTER_TO_CELL, value.type, .cell = cell};
    return value_reference(value.type, pointer,
                           access_aligned((Access){.is_const = !cell->is_mutable}, alignment));
}

static void check_slot_type(Sema *s, const Variable *node, Type *type) {
    if (type_is_comptime_only(s, type))
        fail_at(s, node->type ? node->type->at : node->binding.at,
                "variable of type '%s' must be const or comptime", type_text(s, type));
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_NORETURN)
        fail_at(s, node->type ? node->type->at : node->binding.at,
                "a variable cannot be of type '%s'", type_text(s, type));
}

static const char *shown_name(Sema *s, const Variable *node) {
    return s->options.debug_information ? text_of(s, node->binding.name) : NULL;
}

static Value new_slot(Sema *s, const Variable *node, Type *type, uint32_t alignment) {
    check_slot_type(s, node, type);
    const char *name = shown_name(s, node);
    tn_builder *b = builder(s);
    tn_place place = alignment ? tn_local_aligned(b, lower_type(s, type), name, alignment)
                               : tn_local(b, lower_type(s, type), name);
    check_library(s);
    return value_place(type, place, access_aligned((Access){0}, alignment));
}

/* A call's result is made in its slot, so that a large one takes the stack only once. */
static bool is_made_in_slot(const Variable *node, const Type *type) {
    return node->value->kind == NODE_CALL && !node->alignment &&
           (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY || type->kind == TYPE_UNION ||
            type->kind == TYPE_OPTIONAL || type->kind == TYPE_ERROR_UNION);
}

static Value slot_holding(Sema *s, const Variable *node, Type *type, uint32_t alignment,
                          Value value) {
    if (value.kind != VALUE_RUNTIME || !node->value || !is_made_in_slot(node, value.type)) {
        Value slot = new_slot(s, node, type, alignment);
        store(s, slot, value);
        return slot;
    }
    check_slot_type(s, node, type);
    tn_place place =
        tn_local_from(builder(s), lower_type(s, type), shown_name(s, node), value.runtime);
    check_library(s);
    return value_place(type, place, (Access){0});
}

static uint32_t stated_alignment(Sema *s, const Variable *node) {
    return node->alignment ? evaluate_alignment(s, node->alignment) : 0;
}

void declare_variable(Sema *s, const Variable *node, Value value) {
    bool is_const = node->node.flags & NODE_IS_CONST;
    uint32_t alignment = stated_alignment(s, node);
    if (s->now.comptime && !is_const) {
        if (!is_constant(value)) require_known(s, value);
        value = new_cell(s, node, value, alignment);
    } else if (is_const && !alignment) {
        bind_shown_local(s, &node->binding, value);
        return;
    } else if (is_const && is_constant(value)) {
        value = new_cell(s, node, value, alignment);
    } else {
        value = slot_holding(s, node, value.type, alignment, value);
        value.access.is_const = is_const;
    }
    s->now.frame->slots[node->binding.slot] = value;
}

void analyze_variable(Sema *s, const Variable *node) {
    bool was_comptime = s->now.comptime;
    s->now.comptime |= (node->node.flags & NODE_IS_COMPTIME) != 0;
    Type *type = node->type ? evaluate_type(s, node->type) : NULL;
    bool has_typed_slot = type && !s->now.comptime && !(node->node.flags & NODE_IS_CONST);
    if (has_typed_slot && is_made_in_slot(node, type)) {
        check_slot_type(s, node, type);
        Value slot = slot_holding(s, node, type, 0, analyze_as(s, node->value, type));
        s->now.frame->slots[node->binding.slot] = slot;
    } else if (has_typed_slot) {
        Value slot = new_slot(s, node, type, stated_alignment(s, node));
        store_expression(s, slot, node->value);
        s->now.frame->slots[node->binding.slot] = slot;
    } else {
        declare_variable(s, node,
                         type ? analyze_as(s, node->value, type) : analyze(s, node->value, NULL));
    }
    s->now.comptime = was_comptime;
}
