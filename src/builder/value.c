/* Values that come from constants, and the checks on values that many calls share. */
#include "builder/value.h"

#include "builder/scalar.h"

#include <inttypes.h>

bool use_value_as(Builder *b, tn_value handle, Type *type, const char *role, int64_t number,
                  Value *value) {
    if (!use_value(b, handle, value)) return false;
    if (accepts(b, type, value->type)) return true;
    const char *wanted = name_of(b, type), *found = name_of(b, value->type);
    if (number == UNNUMBERED)
        return context_fail_types(b->cx, type, value->type, "%s must be %s, not %s", role, wanted,
                                  found);
    return context_fail_types(b->cx, type, value->type, "%s %" PRId64 " must be %s, not %s", role,
                              number, wanted, found);
}

bool use_bool(Builder *b, tn_value handle, IrRef *ref) {
    Value value;
    if (!use_value_as(b, handle, b->cx->bool_type, "the condition", UNNUMBERED, &value))
        return false;
    *ref = value.ref;
    return true;
}

bool use_count(Builder *b, tn_value handle, IrRef *ref) {
    Value value;
    if (!use_value(b, handle, &value)) return false;
    if (value.type->kind != TN_KIND_INT) {
        builder_fail_kind(b, "an integer", value.type);
        return false;
    }
    *ref = scalar_resize(b, value.ref, b->usize, value.type->is_signed);
    return true;
}

tn_value tn_param(tn_builder *builder, uint32_t index) {
    Builder *b = ENTER(builder);
    if (!b || !module_check_param(b->m, b->function, index)) return (tn_value){0};
    return (tn_value){b->serial, index};
}

tn_type tn_value_type(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    if (!b) return (tn_type){0};
    if (value.owner == b->serial && value.index < b->values.count)
        return type_handle(b->cx, b->values.items[value.index].type);
    context_fail_handle(b->cx, "value", value.owner);
    return (tn_type){0};
}

/* ---- Module constants ---- */

static const Relocation *relocation_at(const Constant *constant, uint64_t offset) {
    for (uint32_t i = 0; i < constant->relocation_count; i++)
        if (constant->relocations[i].offset == offset) return &constant->relocations[i];
    return NULL;
}

static IrRef constant_part(Builder *b, const Constant *constant, Machine type, uint64_t offset) {
    const Relocation *relocation = relocation_at(constant, offset);
    if (relocation) {
        Address address = {emit_leaf(b, IR_SYMBOL, MACHINE_POINTER, relocation->symbol, 0), 0, 1};
        return address_ref(b, address_at(b, address, (uint64_t)relocation->addend));
    }
    const Target *target = b->cx->target;
    uint32_t size = machine_size(type, target->facts.pointer_size);
    return emit_constant(b, type, constant_read(target, constant, offset, size));
}

/* Whether it holds an address anywhere but in a pointer. */
static bool has_loose_address(const Constant *constant) {
    const Type *type = constant->type;
    if (constant->relocation_count == 0 || type->machine == MACHINE_POINTER) return false;
    return type->form != FORM_PAIR || constant->relocation_count > 1 ||
           !relocation_at(constant, type->fields[0].offset);
}

static Value constant_in_registers(Builder *b, Constant *constant) {
    Type *type = constant->type;
    if (type->form == FORM_EMPTY) return empty_value(b, type);
    bool is_plain = !has_loose_address(constant);
    if (is_plain && type->form == FORM_PAIR)
        return (Value){.type = type,
                       .ref = constant_part(b, constant, MACHINE_POINTER, type->fields[0].offset),
                       .length = constant_part(b, constant, b->usize, type->fields[1].offset)};
    if (is_plain && !machine_lanes(type->machine)) {
        IrRef ref = constant_part(b, constant, type->machine, 0);
        return scalar_value(type, scalar_normalize(b, scalar_of(type), ref));
    }
    Value held = {.type = type, .constant = constant, .holding = HELD_AS_CONSTANT};
    Place source = value_source(b, &held);
    return load_value(b, &source);
}

/* What an optional around the value would take for a payload. */
static Value undefined_in_registers(Builder *b, Type *type) {
    if (type->form == FORM_EMPTY) return empty_value(b, type);
    uint64_t valid = type->niche.size ? type->niche.valid : 0;
    if (type->form == FORM_SCALAR)
        return scalar_value(type, emit_constant(b, type->machine, valid));
    return (Value){.type = type,
                   .ref = emit_constant(b, MACHINE_POINTER, valid),
                   .length = emit_constant(b, b->usize, 0)};
}

void value_make_lazy(Builder *b, Value *value) {
    if (value->type->form == FORM_MEMORY) return;
    *value = value->holding == HELD_AS_CONSTANT ? constant_in_registers(b, value->constant)
                                                : undefined_in_registers(b, value->type);
}

tn_value tn_const_value(tn_builder *builder, tn_const constant) {
    Builder *b = ENTER(builder);
    Constant *found = b ? module_constant_from_handle(b->m, constant) : NULL;
    if (!found) return (tn_value){0};
    Holding holding = found->is_undefined ? HELD_AS_UNDEFINED : HELD_AS_CONSTANT;
    return publish_in(b, (Value){.type = found->type, .constant = found, .holding = holding}, 0);
}

tn_value tn_undefined_value(tn_builder *builder, tn_type type) {
    Builder *b = ENTER(builder);
    Type *found = b ? use_type(b, type) : NULL;
    if (!found) return (tn_value){0};
    return publish_in(b, (Value){.type = found, .holding = HELD_AS_UNDEFINED}, 0);
}

static tn_value address_value(Builder *b, const Symbol *symbol, Type *pointee, uint32_t flags) {
    Type *pointer = type_plain_pointer(b->cx, pointee, TN_POINTER_CONST | flags);
    if (!pointer || !type_lay_out(b->cx, pointer)) return (tn_value){0};
    IrRef ref = emit_symbol(b, symbol);
    return publish_in(b, scalar_value(pointer, ref), 0);
}

tn_value tn_func_value(tn_builder *builder, tn_func function) {
    Builder *b = ENTER(builder);
    Symbol *symbol = b ? module_function_from_handle(b->m, function) : NULL;
    return symbol ? address_value(b, symbol, symbol->type, 0) : (tn_value){0};
}

tn_value tn_string_value(tn_builder *builder, const char *bytes, size_t length) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_list(b, bytes, length)) return (tn_value){0};
    const Symbol *literal = module_string(b->m, bytes ? bytes : "", length);
    return literal ? address_value(b, literal, b->cx->byte_type, TN_POINTER_MANY) : (tn_value){0};
}

/* ---- Numbers ---- */

/* Nearly all constants are such, and they need no closer look. */
static bool surely_holds(const Type *type, uint128 number) {
    return type->kind == TN_KIND_INT && type->bits >= 8 && number >> 64 == 0 &&
           (uint64_t)number >> (min_u64(type->bits, 64) - 1) == 0;
}

static bool check_holds(Builder *b, const Type *type, uint128 number, bool is_negative) {
    if (type_is_integral(type)) return constant_check_integer(b->cx, type, number, is_negative);
    return builder_fail_kind(b, "an integer, enum or packed record", type);
}

static tn_value integer_value(Builder *b, Type *type, uint128 number, bool is_negative) {
    if (!type) return (tn_value){0};
    Scalar scalar = scalar_of(type);
    if (!surely_holds(type, number) && !check_holds(b, type, number, is_negative))
        return (tn_value){0};
    return publish_in(b, scalar_value(type, emit_constant(b, scalar.machine, number)), 0);
}

tn_value tn_int_value(tn_builder *builder, tn_type type, int64_t value) {
    Builder *b = ENTER(builder);
    return b ? integer_value(b, use_type(b, type), (uint128)value, value < 0) : (tn_value){0};
}

tn_value tn_uint_value(tn_builder *builder, tn_type type, uint64_t value) {
    Builder *b = ENTER(builder);
    return b ? integer_value(b, use_type(b, type), value, false) : (tn_value){0};
}

tn_value tn_wide_value(tn_builder *builder, tn_type type, tn_wide value) {
    Builder *b = ENTER(builder);
    Type *found = b ? use_type(b, type) : NULL;
    if (!found) return (tn_value){0};
    return integer_value(b, found, from_wide(value), found->is_signed && value.high >> 63);
}

tn_value tn_float_value(tn_builder *builder, tn_type type, double value) {
    Builder *b = ENTER(builder);
    Type *found = b ? use_type(b, type) : NULL;
    if (!found) return (tn_value){0};
    if (found->kind == TN_KIND_FLOAT)
        return publish_in(b, scalar_value(found, scalar_float(b, found->machine, value)), 0);
    builder_fail_kind(b, "a float type", found);
    return (tn_value){0};
}

tn_value tn_bool_value(tn_builder *builder, bool value) {
    Builder *b = ENTER(builder);
    if (!b) return (tn_value){0};
    return publish_in(b, scalar_value(b->cx->bool_type, emit_constant(b, MACHINE_BOOL, value)), 0);
}

tn_value tn_void_value(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b ? publish_in(b, empty_value(b, b->cx->void_type), 0) : (tn_value){0};
}
