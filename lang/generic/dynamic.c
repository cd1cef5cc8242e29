/* Sizes, constants and arrays of types whose layout is known only at run time. */
#include "lang/generic/generic.h"

bool is_dynamic(Sema *s, Type *type) {
    if (type->kind == TYPE_POINTER || !type_mentions(s, type) || type_is_dyn_count(type))
        return false;
    bool answer = tn_is_dynamic(s->cx, lower_type(s, type));
    check_library(s);
    return answer;
}

/* ---- Layout ---- */

static tn_builder *builder_to(Sema *s, const char *action, Type *type) {
    if (s->now.comptime) fail_inspecting(s, action, type);
    return builder(s);
}

Value size_value(Sema *s, Type *type) {
    Type *usize = s->types.usize;
    if (!type_is_dynamic(s, type)) return integer_from_u64(s, usize, type_size(s, type));
    return value_runtime(
        usize, tn_size_value(builder_to(s, "take the size of", type), lower_type(s, type)));
}

Value alignment_value(Sema *s, Type *type) {
    Type *usize = s->types.usize;
    if (!type_is_dynamic(s, type)) return integer_from_u64(s, usize, type_alignment(s, type));
    return value_runtime(
        usize, tn_align_value(builder_to(s, "take the alignment of", type), lower_type(s, type)));
}

Value offset_value(Sema *s, Type *record, uint32_t index) {
    Type *usize = s->types.usize;
    if (!type_is_dynamic(s, record))
        return integer_from_u64(s, usize, field_offset_in_bits(s, record, index) / 8);
    tn_builder *b = builder_to(s, "take an offset in", record);
    return value_runtime(usize, tn_offset_value(b, lower_type(s, record), index));
}

/* ---- Constants ---- */

tn_value emit_repeated(Sema *s, Type *type, Value element) {
    Value array = emit_temporary(s, type);
    Value items = decay_dyn_array(s, address_of(s, array));
    tn_place first = tn_deref(builder(s), emit(s, first_pointer(s, items)));
    tn_value item = emit(s, element);
    tn_memory_fill(builder(s), first, item, emit(s, length_of(s, items)));
    return tn_load(builder(s), array.place);
}

tn_value emit_dynamic_constant(Sema *s, Value constant) {
    check_stack(&s->syntax, s->at);
    if (constant.kind == VALUE_NULL) return tn_make_null(builder(s), lower_type(s, constant.type));

    if (constant.kind == VALUE_REPEATED && !constant.type->sentinel)
        return emit_repeated(s, constant.type, constant.items[0]);
    return emit_by_parts(s, constant);
}

uint64_t dynamic_constant_address(Sema *s, Type *type) {
    enum { ALIGNED_FOR_ANY_TYPE = 1 << 28 };
    if (type->kind != TYPE_ARRAY || type->length || type->sentinel)
        fail_inspecting(s, "lay out a constant of", type);
    return ALIGNED_FOR_ANY_TYPE;
}

/* ---- Arrays with a `dyn` count ---- */

Type *make_dyn_array_type(Sema *s, Type *element, Type *count) {
    /* An ordinary array's checks of the element hold here too. */
    make_array_type(s, element, 0, NULL);
    require_runtime_type(s, element);
    return type_interned(s, &(Type){TYPE_DYN_ARRAY, .child = element, .count = count});
}

Value slice_of_dyn_array(Sema *s, Value object) {
    bool is_pointer = type_is_pointer(object.type, POINTER_ONE);
    Type *array = is_pointer ? object.type->child : object.type;
    if (array->kind != TYPE_DYN_ARRAY) return object;
    Value length = dyn_count_value(s, array->count);
    Value pointer = is_pointer ? load(s, object) : address_of(s, object);
    Type *slice = make_pointer_type(s, POINTER_SLICE, array->child, pointer.type->access, NULL);
    return slice_of(s, slice, pointer, length);
}

/* ---- Within @TypeOf ---- */

typedef struct ScratchFunction {
    struct ScratchFunction *earlier;
    uint32_t placeholder_count;
    tn_func function;
    tn_builder *builder;
} ScratchFunction;

/* It is never called, so it may as well list the newest placeholders, as many as it can. */
tn_builder *generic_scratch_builder(Sema *s) {
    Generics *dyn = s->dyn;
    if (dyn->scratch && dyn->scratch->placeholder_count == dyn->count) return dyn->scratch->builder;
    tn_type parameters[TN_MAX_PARAMETERS];
    uint32_t count = (uint32_t)min_u64(dyn->count, TN_MAX_PARAMETERS);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = lower_type(s, dyn->placeholders[dyn->count - 1 - i]);
    tn_type plain = tn_signature(s->cx, tn_void(s->cx), NULL, 0, TN_SIGNATURE_TENON);
    tn_func function =
        tn_declare(s->module, NULL, tn_generic_signature(s->cx, parameters, count, plain));
    ScratchFunction scratch = {dyn->scratch, dyn->count, function, tn_begin(s->module, function)};
    dyn->scratch = arena_copy(&s->syntax.arena, &scratch, sizeof scratch);
    return scratch.builder;
}

void drop_generic_scratch(Sema *s) {
    for (const ScratchFunction *each = s->dyn->scratch; each; each = each->earlier)
        tn_drop(s->module, each->function);
}
