/* Finding a number among the members of an enum or an error set, at run time. Each type has one
 * function for that, so that the code grows with its members or with its uses, not with both. */
#include "lang/builtin/invocation.h"

static uint32_t member_count(const Type *type) {
    return type->kind == TYPE_ENUM ? type->record->field_count : type->errors->count;
}

static tn_const member_number(Sema *s, Type *type, Type *integer, uint32_t index) {
    return lower_constant(s, type->kind == TYPE_ENUM
                                 ? value_retyped(enum_value(s, type, index), integer)
                                 : value_integer(integer, type->errors->codes[index]));
}

static tn_func define_search(Sema *s, Type *type, Type *integer) {
    tn_type parameter = lower_type(s, integer), usize = lower_type(s, s->types.usize);
    tn_func search =
        tn_declare(s->module, NULL, tn_signature(s->cx, usize, &parameter, 1, TN_SIGNATURE_TENON));
    tn_builder *b = tn_begin(s->module, search);
    uint32_t count = member_count(type);
    tn_case *cases = SCRATCH_ARRAY(s, tn_case, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = (tn_case){.first = tn_const_value(b, member_number(s, type, integer, i)),
                             .target = tn_block_new(b)};
    tn_block absent = tn_block_new(b);
    tn_switch(b, tn_param(b, 0), cases, count, absent);
    for (uint32_t i = 0; i <= count; i++) {
        tn_position(b, i < count ? cases[i].target : absent);
        tn_return(b, tn_uint_value(b, usize, i));
    }
    tn_end(b);
    check_library(s);
    return search;
}

static tn_func search_of(Sema *s, Type *type, Type *integer) {
    const tn_func *known = (const tn_func *)map_get(&s->searches, (uintptr_t)type);
    if (known) return *known;
    tn_func *search = NEW(s, tn_func);
    *search = define_search(s, type, integer);
    map_set(&s->syntax.heap, &s->searches, (uintptr_t)type, (uintptr_t)search);
    return *search;
}

Value emit_member_index(Sema *s, Type *type, Value number) {
    Type *usize = s->types.usize;
    if (s->now.types_only) return value_runtime(usize, emit(s, value_undefined(usize)));
    tn_func search = search_of(s, type, number.type);
    tn_value argument = emit(s, number);
    return value_runtime(usize, tn_call(builder(s), search, &argument, 1));
}

Value emit_is_member(Sema *s, Type *type, Value number) {
    return compare(s, OPERATOR_LT, emit_member_index(s, type, number),
                   usize_value(s, member_count(type)));
}
