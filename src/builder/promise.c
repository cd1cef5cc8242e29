/* Assumptions, ranges and alias classes. Each is a hint in the IR, after what it speaks of. */
#include "tenon/promise.h"

#include "builder/scalar.h"
#include "builder/value.h"
#include "ir/alias.h"

void tn_assume(tn_builder *builder, tn_value condition) {
    Builder *b = ENTER(builder);
    IrRef ref;
    if (b && use_bool(b, condition, &ref)) emit_unary(b, IR_ASSUME, MACHINE_NONE, ref);
}

static bool use_limit(Builder *b, tn_value handle, Type *type, const char *role, IrRef *ref) {
    Value limit;
    uint128 bits;
    if (!use_value_as(b, handle, type, role, UNNUMBERED, &limit)) return false;
    *ref = limit.ref;
    return constant_bits(b, limit.ref, &bits) ||
           builder_fail(b, TN_ERROR_ARGUMENT, "%s is not a constant", role);
}

/* A value is kept extended in its container, so a range that wraps there holds the type's own. */
void tn_assume_range(tn_builder *builder, tn_value value, tn_value first, tn_value last) {
    Builder *b = ENTER(builder);
    Value number;
    IrRef from, to;
    if (!b || !use_value(b, value, &number)) return;
    Type *type = number.type;
    if (type->kind != TN_KIND_INT && type->kind != TN_KIND_ENUM)
        builder_fail_kind(b, "an integer or an enum", type);
    else if (use_limit(b, first, type, "the first value", &from) &&
             use_limit(b, last, type, "the last value", &to))
        emit_with(b, IR_RANGE, 0, MACHINE_NONE, number.ref, from, to);
}

/* ---- Lifetimes ---- */

static void mark_lifetime(Builder *b, IrOp op, tn_place local) {
    Place place;
    if (!b || !use_writable_place(b, local, &place)) return;
    const IrInstruction *slot = instruction_of(b, place.address.base);
    if (slot->op == IR_SLOT && place.address.offset == 0 && place.type->size == slot->b)
        emit_unary(b, op, MACHINE_NONE, place.address.base);
    else
        builder_fail(b, TN_ERROR_ARGUMENT, "the place is not a whole local");
}

void tn_begin_lifetime(tn_builder *builder, tn_place local) {
    mark_lifetime(ENTER(builder), IR_SLOT_BEGIN, local);
}

void tn_end_lifetime(tn_builder *builder, tn_place local) {
    mark_lifetime(ENTER(builder), IR_SLOT_END, local);
}

/* ---- Alias classes ---- */

static bool check_class(tn_module *m, tn_alias_class handle) {
    bool is_known = handle.owner == m->serial && handle.index - 1 < m->alias_classes.count;
    if (is_known || (handle.owner == 0 && handle.index == 0)) return true;
    return context_fail(m->cx, TN_ERROR_HANDLE, "the alias class is not one of this module's");
}

tn_alias_class tn_alias_class_new(tn_module *m, tn_alias_class parent) {
    if (!module_enter(m, __func__) || !check_class(m, parent)) return (tn_alias_class){0};
    uint32_t depth = 1 + (parent.index ? module_alias_class(m, parent.index)->depth : 0);
    if (depth > DEEPEST_ALIAS_CLASS) {
        context_fail(m->cx, TN_ERROR_LIMIT, "alias classes nest at most %d deep",
                     DEEPEST_ALIAS_CLASS);
        return (tn_alias_class){0};
    }
    AliasClass *added = table_append(&m->cx->heap, &m->alias_classes, sizeof *added);
    if (!added) return (tn_alias_class){0};
    *added = (AliasClass){parent.index, depth};
    return (tn_alias_class){m->serial, m->alias_classes.count};
}

/* Puts the place's own loads and stores, from position `first` of the code on, in the class. */
static void classify(Builder *b, const Place *place, uint32_t first, AliasId id) {
    if (id == 0 || place->bits.host_size || place->type->form == FORM_MEMORY) return;
    for (uint32_t at = first, end = b->draft.code.count; at < end; at++) {
        const IrInstruction *in = &b->draft.code.items[at];
        if ((in->op == IR_LOAD || in->op == IR_STORE) && in->a == place->address.base)
            emit_binary(b, IR_ALIAS_CLASS, MACHINE_NONE, DRAFT_PLACED | at, id);
    }
}

tn_value tn_load_in_class(tn_builder *builder, tn_place place, tn_alias_class alias_class) {
    Builder *b = ENTER(builder);
    Place from;
    if (!b || !use_sized_place(b, place, &from) || !check_class(b->m, alias_class))
        return (tn_value){0};
    uint32_t first = b->draft.code.count;
    Value value = load_value(b, &from);
    classify(b, &from, first, alias_class.index);
    return publish(b, value);
}

void tn_store_in_class(tn_builder *builder, tn_place place, tn_value value,
                       tn_alias_class alias_class) {
    Builder *b = ENTER(builder);
    Place to;
    if (!b || !use_writable_place(b, place, &to) || !check_class(b->m, alias_class)) return;
    uint32_t first = b->draft.code.count;
    store_checked(b, &to, value);
    classify(b, &to, first, alias_class.index);
}
