/* The way from values to the builder: constants, places, checks and source locations. */
#include "lang/analysis/analysis.h"
#include "lang/generic/generic.h"

tn_location location_of(Sema *s, Position at) {
    if (!at) return (tn_location){0};
    Coordinates where = source_coordinates(&s->syntax, at);
    Source *source = where.source;
    if (!source->library_file) source->library_file = tn_source_file(s->cx, source->path);
    return (tn_location){source->library_file, where.line, where.column};
}

tn_location layout_location(Sema *s, Position at) {
    return s->options.debug_information ? location_of(s, at) : (tn_location){.line = at};
}

Position user_position(Sema *s) {
    Position at = s->at;
    for (const Frame *frame = s->now.frame; frame->caller && source_at(&s->syntax, at)->is_library;
         frame = frame->caller)
        at = frame->called_at;
    return at;
}

tn_builder *located_builder(Sema *s) {
    if (s->now.comptime || !s->now.builder) fail(s, "unable to evaluate comptime expression");
    tn_set_location(s->now.builder, location_of(s, user_position(s)));
    return s->now.builder;
}

void require_runtime_type(Sema *s, Type *type) {
    if (type_is_comptime_only(s, type))
        fail(s, "values of type '%s' must be comptime-known, but this one is needed at run time",
             type_text(s, type));
}

tn_value emit_part(Sema *s, Value value, bool is_packed) {
    if (is_packed && value.type->kind == TYPE_VECTOR)
        value = emit_bit_cast(s, packed_form(s, value.type), emit(s, value));
    return emit(s, value);
}

Value emit_unpacked(Sema *s, Type *type, tn_value part) {
    return type->kind == TYPE_VECTOR ? emit_bit_cast(s, type, part) : value_runtime(type, part);
}

tn_value emit_aggregate(Sema *s, Type *type, const Value *items, uint64_t count) {
    require_runtime_type(s, type);
    tn_builder *b = builder(s);
    tn_value *parts = SCRATCH_ARRAY(s, tn_value, count + 1);
    for (uint64_t i = 0; i < count; i++) {
        bool is_comptime = type->kind == TYPE_STRUCT && type->record->fields[i].is_comptime;
        parts[i] = is_comptime ? tn_void_value(b) : emit_part(s, items[i], type_is_packed(type));
    }
    if (type->sentinel) parts[count++] = emit(s, *type->sentinel);
    return tn_make_aggregate(b, lower_type(s, type), parts, count);
}

tn_value emit_union(Sema *s, Type *type, uint32_t index, Value payload) {
    require_runtime_type(s, type);
    return tn_make_variant(builder(s), lower_type(s, type), index,
                           emit_part(s, payload, type_is_packed(type)));
}

static tn_value emit_wrapper(Sema *s, Type *type, uint32_t variant, Value payload) {
    if (type->kind == TYPE_UNION) return emit_union(s, type, variant, payload);
    Value built = {.type = payload.type, .kind = VALUE_RUNTIME, .runtime = emit(s, payload)};
    return type->kind == TYPE_OPTIONAL ? optional_wrap(s, type, built).runtime
                                       : error_union_wrap(s, type, variant, built).runtime;
}

tn_value emit_by_parts(Sema *s, Value constant) {
    if (constant.kind == VALUE_VARIANT)
        return emit_wrapper(s, constant.type, constant.variant->index, constant.variant->payload);
    uint64_t count = item_count(constant.type);
    Value *items = SCRATCH_ARRAY(s, Value, count);
    for (uint64_t i = 0; i < count; i++) items[i] = value_item(s, constant, i);
    return emit_aggregate(s, constant.type, items, count);
}

typedef struct LoweredConstant {
    const Type *type;
    tn_const constant;
} LoweredConstant;

/* A large constant is lowered once, however often it is used. */
static tn_value emit_composite(Sema *s, Value constant) {
    enum { LARGE_CONSTANT_SIZE = 256 };
    tn_value written =
        constant_is_sparse(s, constant) ? emit_sparse(s, constant, false) : (tn_value){0};
    if (written.owner) return written;
    bool is_kept = (constant.kind == VALUE_ITEMS || constant.kind == VALUE_BYTES) &&
                   !s->now.types_only && type_size(s, constant.type) >= LARGE_CONSTANT_SIZE;
    uint64_t key = (uintptr_t)constant.items;
    const LoweredConstant *known =
        is_kept ? (const LoweredConstant *)map_get(&s->lowered_constants, key) : NULL;
    if (known && known->type == constant.type) return tn_const_value(builder(s), known->constant);
    if (constant_packs_address(s, constant)) return emit_by_parts(s, constant);
    LoweredConstant lowered = {constant.type, lower_constant(s, constant)};
    if (is_kept)
        map_set(&s->syntax.heap, &s->lowered_constants, key,
                (uintptr_t)arena_copy(&s->syntax.arena, &lowered, sizeof lowered));
    return tn_const_value(builder(s), lowered.constant);
}

/* Each thread has its own, so the address is no constant to the library. */
static tn_value emit_thread_local_address(Sema *s, Value pointer) {
    tn_builder *b = builder(s);
    tn_global global = declaration_global(s, pointer_root(pointer.pointer)->global);
    tn_value address = tn_address(b, tn_global_place(b, global));
    int64_t offset = pointer_offset(s, pointer.pointer);
    if (offset) {
        Type *bytes = make_pointer_type(s, POINTER_MANY, s->types.u8, (Access){0}, NULL);
        address = advance_pointer(s, emit_bit_cast(s, bytes, address),
                                  value_integer(s->types.usize, offset), false)
                      .runtime;
    }
    return emit_bit_cast(s, pointer.type, address).runtime;
}

tn_value emit_known(Sema *s, Value constant) {
    tn_builder *b = builder(s);
    Type *type = constant.type;
    if (constant.kind == VALUE_INTEGER && type->kind == TYPE_INT)
        return tn_int_value(b, lower_type(s, type), constant.integer);
    if (type->kind == TYPE_VOID) return tn_void_value(b);
    require_runtime_type(s, type);
    if (constant.kind == VALUE_UNDEFINED) return tn_undefined_value(b, lower_type(s, type));
    if (type->kind == TYPE_BOOL) return tn_bool_value(b, constant.integer);
    if (type_is_dynamic(s, type)) return emit_dynamic_constant(s, constant);
    if (constant.kind == VALUE_INTEGER)
        return tn_int_value(b, lower_type(s, type), constant.integer);
    if (constant.kind == VALUE_FLOAT && (type->bits == 32 || type->bits == 64) &&
        !__builtin_isnan(*constant.real))
        return tn_float_value(b, lower_type(s, type), (double)*constant.real);
    if (constant.kind == VALUE_POINTER &&
        (root_modifiers(pointer_root(constant.pointer)) & MODIFIER_THREADLOCAL))
        return emit_thread_local_address(s, constant);
    return emit_composite(s, constant);
}

tn_place emit_place(Sema *s, Value location) {
    if (location.kind == VALUE_PLACE) return location.place;
    tn_builder *b = builder(s);
    const Pointer *pointer = location.pointer;
    if (pointer->kind == POINTER_TO_GLOBAL && pointer->type == location.type &&
        !location.access.is_volatile && !location.access.alignment) {
        tn_global global = declaration_global(s, pointer->global);
        if (!pointer->global->shares_global) return tn_global_place(b, global);
    }
    return tn_deref(b, emit_known(s, address_of(s, location)));
}

Value emit_temporary(Sema *s, Type *type) {
    return value_place(type, tn_local(builder(s), lower_type(s, type), NULL), (Access){0});
}

Value emit_bit_cast(Sema *s, Type *type, tn_value runtime) {
    tn_builder *b = builder(s);
    tn_type wanted = lower_type(s, type);
    if (tn_value_type(b, runtime).index != wanted.index) runtime = tn_bit_cast(b, wanted, runtime);
    return value_runtime(type, runtime);
}

void emit_check(Sema *s, tn_value condition, const char *cause) {
    tn_check(located_builder(s), condition, cause);
}

Value emit_fault(Sema *s, const char *cause) {
    if (s->now.safety)
        tn_panic(located_builder(s), cause);
    else
        tn_unreachable(builder(s));
    return value_never(s);
}

Value position_text(Sema *s, Position at) {
    Coordinates where = source_coordinates(&s->syntax, at);
    return value_string(s, name_of(s, syntax_format(&s->syntax, "%s:%u:%u", where.source->path,
                                                    where.line, where.column)));
}

Value emit_report(Sema *s, const char *file, const char *name, Value argument) {
    Value arguments[] = {argument, position_text(s, user_position(s))};
    return call_with_values(s, library_value(s, file, name), arguments, COUNT_OF(arguments),
                            CALL_AUTO);
}
