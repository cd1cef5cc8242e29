/* Types without parts: void, bool, integers, floats, opaque types and the target's C types. */
#include "target/numbers.h"
#include "types/internal.h"

static Type *new_scalar(tn_context *cx, tn_kind kind, uint32_t bits, LayoutShape shape,
                        Machine machine) {
    Type *type = type_new(cx, kind);
    if (!type) return NULL;
    type->bits = (uint8_t)bits;
    type_settle(type, shape, machine);
    return type;
}

bool type_make_basics(tn_context *cx) {
    if (!type_new(cx, TN_KIND_NONE)) return false;
    cx->void_type = new_scalar(cx, TN_KIND_VOID, 0, (LayoutShape){.alignment = 1}, MACHINE_NONE);
    cx->bool_type = new_scalar(cx, TN_KIND_BOOL, 1, layout_flag(), MACHINE_BOOL);
    cx->byte_type = type_integer(cx, 8, false);
    cx->usize_type = type_integer(cx, 8 * cx->target->facts.pointer_size, false);
    return cx->void_type && cx->bool_type && cx->byte_type && cx->usize_type;
}

static LayoutShape integer_shape(const Target *target, uint32_t bits) {
    if (bits == 0) return (LayoutShape){.alignment = 1};
    uint32_t size = machine_integer_bits(machine_integer(bits)) / 8;
    uint32_t wide_alignment = size == 8 ? target->i64_alignment : target->i128_alignment;
    return (LayoutShape){.size = size, .alignment = size < 8 ? size : wide_alignment};
}

Type *type_integer(tn_context *cx, uint32_t bits, bool is_signed) {
    if (bits > 128) {
        context_fail(cx, TN_ERROR_LIMIT, "an integer has at most 128 bits, not %u", bits);
        return NULL;
    }
    Type **known = &cx->integers[is_signed][bits];
    if (*known) return *known;
    *known =
        new_scalar(cx, TN_KIND_INT, bits, integer_shape(cx->target, bits), machine_integer(bits));
    if (*known) (*known)->is_signed = is_signed;
    return *known;
}

static LayoutShape float_shape(const Target *target, Machine machine) {
    if (machine == MACHINE_F16) return (LayoutShape){.size = 2, .alignment = 2};
    if (machine == MACHINE_F32) return (LayoutShape){.size = 4, .alignment = 4};
    if (machine == MACHINE_F64) return (LayoutShape){.size = 8, .alignment = target->f64_alignment};
    if (machine != target->long_double) return (LayoutShape){.size = 16, .alignment = 16};
    return (LayoutShape){.size = target->long_double_size,
                         .alignment = target->long_double_alignment};
}

static uint32_t long_double_bits(const Target *target) {
    return 8 * machine_size(target->long_double, 0);
}

static Machine float_of_width(uint32_t bits) {
    for (int machine = 0; machine < MACHINE_SCALAR_COUNT; machine++)
        if (machine_is_float(machine) && machine_bits(machine) == bits) return machine;
    return MACHINE_NONE;
}

Type *type_float(tn_context *cx, uint32_t bits) {
    const Target *target = cx->target;
    Machine machine = float_of_width(bits);
    if (!machine || !target_has_float(target, machine)) {
        context_fail(cx, machine ? TN_ERROR_TARGET : TN_ERROR_ARGUMENT,
                     "%s has no float of %u bits", target->facts.triple, bits);
        return NULL;
    }
    Type **known = &cx->floats[machine];
    if (!*known)
        *known = new_scalar(cx, TN_KIND_FLOAT, bits, float_shape(target, machine), machine);
    return *known;
}

/* ---- The target's C types ---- */

/* A field of a va_list: an integer of that many bits, or at zero a pointer. */
typedef struct VaListField {
    const char *name;
    uint8_t bits;
    bool is_signed;
} VaListField;

/* As each target's ABI document declares it. */
static const VaListField va_list_fields[][6] = {
    [VA_LIST_X86_64] = {{"gp_offset", 32, false},
                        {"fp_offset", 32, false},
                        {.name = "overflow_arg_area"},
                        {.name = "reg_save_area"}},
    [VA_LIST_AAPCS64] = {{.name = "stack"},
                         {.name = "gr_top"},
                         {.name = "vr_top"},
                         {"gr_offs", 32, true},
                         {"vr_offs", 32, true}},
    [VA_LIST_ARM] = {{.name = "ap"}},
    [VA_LIST_S390X] = {{"gpr", 64, true},
                       {"fpr", 64, true},
                       {.name = "overflow_arg_area"},
                       {.name = "reg_save_area"}},
};

static Type *new_va_list(tn_context *cx) {
    Type *pointer = type_plain_pointer(cx, cx->byte_type, TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO);
    if (!pointer || cx->target->va_list == VA_LIST_POINTER) return pointer;
    Type *list = type_new(cx, TN_KIND_STRUCT);
    if (!list) return NULL;
    list->name = "va_list";
    list->layout = TN_LAYOUT_C;
    for (const VaListField *field = va_list_fields[cx->target->va_list]; field->name; field++) {
        Type *type = field->bits ? type_integer(cx, field->bits, field->is_signed) : pointer;
        if (!type || !fields_add(cx, list, field->name, type)) return NULL;
    }
    return record_finish(cx, list) && type_lay_out(cx, list) ? list : NULL;
}

Type *type_c(tn_context *cx, tn_c_type which) {
    const Target *target = cx->target;
    switch (which) {
    case TN_C_CHAR: return type_integer(cx, 8, target->char_is_signed);
    case TN_C_SHORT:
    case TN_C_USHORT: return type_integer(cx, 16, which == TN_C_SHORT);
    case TN_C_INT:
    case TN_C_UINT: return type_integer(cx, 32, which == TN_C_INT);
    case TN_C_LONG:
    case TN_C_ULONG: return type_integer(cx, 8 * target->long_size, which == TN_C_LONG);
    case TN_C_LONG_LONG:
    case TN_C_ULONG_LONG: return type_integer(cx, 64, which == TN_C_LONG_LONG);
    case TN_C_LONG_DOUBLE: return type_float(cx, long_double_bits(target));
    case TN_C_VA_LIST:
        if (!cx->va_list_type) cx->va_list_type = new_va_list(cx);
        return cx->va_list_type;
    }
    context_fail(cx, TN_ERROR_ARGUMENT, "%d is no tn_c_type", (int)which);
    return NULL;
}

/* ---- Public calls ---- */

tn_type tn_void(tn_context *cx) {
    return type_handle(cx, cx ? cx->void_type : NULL);
}

tn_type tn_bool(tn_context *cx) {
    return type_handle(cx, cx ? cx->bool_type : NULL);
}

tn_type tn_usize(tn_context *cx) {
    return type_handle(cx, cx ? cx->usize_type : NULL);
}

tn_type tn_isize(tn_context *cx) {
    if (!context_enter(cx, "tn_isize")) return (tn_type){0};
    return type_handle(cx, type_integer(cx, cx->usize_type->bits, true));
}

tn_type tn_int(tn_context *cx, uint32_t bits) {
    return type_handle(cx, context_enter(cx, "tn_int") ? type_integer(cx, bits, true) : NULL);
}

tn_type tn_uint(tn_context *cx, uint32_t bits) {
    return type_handle(cx, context_enter(cx, "tn_uint") ? type_integer(cx, bits, false) : NULL);
}

tn_type tn_float(tn_context *cx, uint32_t bits) {
    return type_handle(cx, context_enter(cx, "tn_float") ? type_float(cx, bits) : NULL);
}

tn_type tn_c(tn_context *cx, tn_c_type which) {
    return type_handle(cx, context_enter(cx, "tn_c") ? type_c(cx, which) : NULL);
}

tn_type tn_opaque(tn_context *cx, const char *name) {
    if (!context_enter(cx, "tn_opaque")) return (tn_type){0};
    return type_handle(cx, type_new_named(cx, TN_KIND_OPAQUE, name));
}
