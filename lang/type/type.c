/* Makes types, and keeps one of each. */
#include "lang/analysis/sema.h"
#include "lang/generic/generic.h"

static Type *new_type(Sema *s, Type model) {
    return arena_copy(&s->syntax.arena, &model, sizeof model);
}

/* ---- Interning by structure ---- */

typedef struct TypeKey {
    Sema *s;
    const Type *type;
} TypeKey;

static uint64_t access_bits(Access access) {
    return (uint64_t)access.is_const | (uint64_t)access.is_volatile << 1 |
           (uint64_t)access.allows_zero << 2 | (uint64_t)access.alignment << 8 |
           (uint64_t)access.bit_offset << 16 | (uint64_t)access.host_size << 32;
}

static uint64_t hash_record(Sema *s, const Record *record) {
    uint64_t hash = hash_mix(record->described_at, record->is_tuple);
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        hash = hash_mix(hash_mix(hash, field->name), (uintptr_t)field->type);
        if (field->value.type) hash = hash_mix(hash, value_hash(s, field->value));
    }
    return hash;
}

static uint64_t hash_signature(const Signature *signature) {
    uint64_t hash = signature->convention;
    for (uint32_t i = 0; i < signature->count; i++)
        hash = hash_mix(hash, (uintptr_t)signature->parameters[i].type);
    return hash;
}

static uint64_t hash_detail(Sema *s, const Type *type) {
    switch (type->kind) {
    case TYPE_POINTER: return access_bits(type->access) << 2 | type->pointer_size;
    case TYPE_STRUCT:
    case TYPE_UNION:
    case TYPE_ENUM:
    case TYPE_OPAQUE: return hash_record(s, type->record);
    case TYPE_FUNCTION: return hash_signature(type->signature);
    case TYPE_ERROR_UNION: return (uintptr_t)type->error_set;
    case TYPE_ERROR_SET:
        return hash_bytes(type->errors->codes, type->errors->count * sizeof(uint32_t));
    default: return type->length + 2 * type->bits + type->is_signed;
    }
}

static bool same_fields(Sema *s, const Field *a, const Field *b) {
    return a->name == b->name && a->type == b->type && a->alignment == b->alignment &&
           a->is_comptime == b->is_comptime && a->value.type == b->value.type &&
           (!a->value.type || value_same(s, a->value, b->value));
}

/* A packed record that was given no backing integer gains one when it is first used. */
static bool same_records(Sema *s, const Record *wanted, const Record *known) {
    if (wanted->field_count != known->field_count || wanted->is_tuple != known->is_tuple ||
        wanted->described_at != known->described_at || wanted->layout != known->layout ||
        wanted->is_tagged != known->is_tagged ||
        wanted->is_non_exhaustive != known->is_non_exhaustive ||
        (wanted->tag && wanted->tag != known->tag))
        return false;
    for (uint32_t i = 0; i < wanted->field_count; i++)
        if (!same_fields(s, &wanted->fields[i], &known->fields[i])) return false;
    return true;
}

static bool same_signatures(const Signature *a, const Signature *b) {
    if (a->count != b->count || a->convention != b->convention ||
        a->is_variadic != b->is_variadic || a->is_generic != b->is_generic)
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        const Parameter *x = &a->parameters[i], *y = &b->parameters[i];
        if (x->type != y->type || x->is_comptime != y->is_comptime ||
            x->is_noalias != y->is_noalias)
            return false;
    }
    return true;
}

static bool same_details(Sema *s, const Type *a, const Type *b) {
    switch (a->kind) {
    case TYPE_POINTER:
        return a->pointer_size == b->pointer_size &&
               access_bits(a->access) == access_bits(b->access);
    case TYPE_STRUCT:
    case TYPE_UNION:
    case TYPE_ENUM:
    case TYPE_OPAQUE: return same_records(s, a->record, b->record);
    case TYPE_FUNCTION: return same_signatures(a->signature, b->signature);
    case TYPE_ERROR_UNION: return a->error_set == b->error_set;
    case TYPE_ERROR_SET:
        return a->errors->count == b->errors->count &&
               memcmp(a->errors->codes, b->errors->codes, a->errors->count * sizeof(uint32_t)) == 0;
    default: return a->length == b->length && a->bits == b->bits && a->is_signed == b->is_signed;
    }
}

bool same_sentinel(Sema *s, const Value *a, const Value *b) {
    return a && b ? value_same(s, *a, value_retyped(*b, a->type)) : a == b;
}

static bool matches_type(const void *key, const void *item) {
    const TypeKey *wanted = key;
    const Type *a = wanted->type, *b = item;
    return a->kind == b->kind && a->child == b->child && same_details(wanted->s, a, b) &&
           same_sentinel(wanted->s, a->sentinel, b->sentinel);
}

/* Moves to the arena what the model only borrowed. */
static void keep_details(Sema *s, Type *type) {
    Arena *arena = &s->syntax.arena;
    if (type->sentinel) type->sentinel = arena_copy(arena, type->sentinel, sizeof(Value));
    if (type_has_record(type)) {
        Record *record = type->record = arena_copy(arena, type->record, sizeof *record);
        record->fields = arena_copy(arena, record->fields, record->field_count * sizeof(Field));
    } else if (type->kind == TYPE_FUNCTION) {
        Signature *signature = arena_copy(arena, type->signature, sizeof *signature);
        signature->parameters =
            arena_copy(arena, signature->parameters, signature->count * sizeof(Parameter));
        type->signature = signature;
    } else if (type->kind == TYPE_ERROR_SET) {
        ErrorSet *set = type->errors = arena_copy(arena, type->errors, sizeof *set);
        set->codes = arena_copy(arena, set->codes, set->count * sizeof(uint32_t));
    }
}

Type *type_interned(Sema *s, const Type *model) {
    uint64_t hash = hash_mix(hash_mix(model->kind, (uintptr_t)model->child), hash_detail(s, model));
    if (model->sentinel) hash = hash_mix(hash, value_hash(s, *model->sentinel));
    Type *type = pool_find(&s->structural_types, hash, matches_type, &(TypeKey){s, model});
    if (type) return type;
    type = new_type(s, *model);
    keep_details(s, type);
    pool_add(s, &s->structural_types, hash, type);
    return type;
}

/* ---- The kinds of type ---- */

Type *make_int_type(Sema *s, bool is_signed, uint32_t bits) {
    Type **cached =
        bits < COUNT_OF(s->narrow_integers[0]) ? &s->narrow_integers[is_signed][bits] : NULL;
    if (cached && *cached) return *cached;
    Type *type = type_interned(s, &(Type){TYPE_INT, .is_signed = is_signed, .bits = bits});
    return cached ? *cached = type : type;
}

Type *make_float_type(Sema *s, uint32_t bits) {
    return type_interned(s, &(Type){TYPE_FLOAT, .is_signed = true, .bits = bits});
}

Type *type_holding(Sema *s, uint64_t largest) {
    return make_int_type(s, false, largest ? floor_log2(largest) + 1 : 0);
}

Type *make_pointer_type(Sema *s, PointerSize size, Type *child, Access access,
                        const Value *sentinel) {
    if (size == POINTER_C) access.allows_zero = true;
    if (access.host_size && !access.bit_offset &&
        type_bit_size(s, child) == 8 * (uint64_t)access.host_size &&
        (child->kind != TYPE_VECTOR || type_size(s, child) == access.host_size))
        access.host_size = 0;
    if (access.alignment && !access.host_size && !type_is_dynamic(s, child) &&
        access_alignment(s, access, child) == type_alignment(s, child))
        access.alignment = 0;
    return type_interned(s, &(Type){TYPE_POINTER, (uint8_t)size, .child = child,
                                    .sentinel = sentinel, .access = access});
}

Type *make_array_type(Sema *s, Type *child, uint64_t length, const Value *sentinel) {
    if (child->kind == TYPE_OPAQUE)
        fail(s, "array of opaque type '%s' not allowed", type_text(s, child));
    if (child->kind == TYPE_NORETURN) fail(s, "array of 'noreturn' not allowed");
    if (sentinel && length == UINT64_MAX) fail(s, "array is too long to have a sentinel");
    return type_interned(
        s, &(Type){TYPE_ARRAY, .child = child, .sentinel = sentinel, .length = length});
}

Type *make_vector_type(Sema *s, Type *child, uint64_t length) {
    if (child->kind != TYPE_INT && child->kind != TYPE_FLOAT && child->kind != TYPE_BOOL &&
        !type_is_address(child))
        fail(s, "expected integer, float, bool, or pointer for the vector element type; found '%s'",
             type_text(s, child));
    if (length > LIMIT_CONSTANT_ITEMS)
        fail(s, "a vector is limited to %d lanes", LIMIT_CONSTANT_ITEMS);
    return type_interned(s, &(Type){TYPE_VECTOR, .child = child, .length = length});
}

Type *type_shaped(Sema *s, Type *scalar, const Type *like) {
    return like->kind == TYPE_VECTOR ? make_vector_type(s, scalar, like->length) : scalar;
}

Type *make_optional_type(Sema *s, Type *child) {
    if (child->kind == TYPE_OPAQUE)
        fail(s, "opaque type '%s' cannot be optional", type_text(s, child));
    if (child->kind == TYPE_NULL) fail(s, "type '%s' cannot be optional", type_text(s, child));
    return type_interned(s, &(Type){TYPE_OPTIONAL, .child = child});
}

Type *make_error_union_type(Sema *s, Type *error_set, Type *payload) {
    if (error_set->kind != TYPE_ERROR_SET) fail_expected(s, "error set type", error_set);
    if (payload->kind == TYPE_OPAQUE || payload->kind == TYPE_ERROR_SET)
        fail(s, "error union with payload of %s type '%s' not allowed",
             payload->kind == TYPE_OPAQUE ? "opaque" : "error set", type_text(s, payload));
    return type_interned(s, &(Type){TYPE_ERROR_UNION, .child = payload, .error_set = error_set});
}

Type *make_function_type(Sema *s, Type *result, Signature signature) {
    return type_interned(s, &(Type){TYPE_FUNCTION, .child = result, .signature = &signature});
}

static Name position_name(Sema *s, uint32_t index) {
    while (s->position_names.count <= index) {
        const char *digits = syntax_format(&s->syntax, "%u", s->position_names.count);
        vector_add(&s->syntax.heap, &s->position_names, name_of(s, digits));
    }
    return s->position_names.items[index];
}

static Type *structural_record(Sema *s, const Field *fields, uint32_t count, bool is_tuple) {
    ArenaMark mark = arena_mark(&s->scratch);
    Field *own = SCRATCH_ARRAY(s, Field, count);
    for (uint32_t i = 0; i < count; i++) {
        own[i] = (Field){is_tuple ? position_name(s, i) : fields[i].name, .type = fields[i].type,
                         .is_comptime = fields[i].is_comptime, FINISHED, FINISHED};
        if (fields[i].is_comptime) own[i].value = fields[i].value;
    }
    Record record = {.fields = own,
                     .field_count = count,
                     .is_tuple = is_tuple,
                     .is_literal = !is_tuple,
                     .tag_progress = FINISHED};
    Type *type = type_interned(s, &(Type){TYPE_STRUCT, .record = &record});
    arena_rewind(&s->scratch, mark);
    return type;
}

Type *make_tuple_type(Sema *s, const Field *fields, uint32_t count) {
    return structural_record(s, fields, count, true);
}

Type *make_literal_type(Sema *s, const Field *fields, uint32_t count) {
    return structural_record(s, fields, count, false);
}

Type *make_pattern_type(Sema *s, const Field *fields, uint32_t count) {
    Record *record = NEW(s, Record);
    *record = (Record){.name = "a list to destructure",
                       .is_pattern = true,
                       .field_count = count,
                       .fields = arena_copy(&s->syntax.arena, fields, count * sizeof *fields)};
    return new_type(s, (Type){TYPE_STRUCT, .record = record});
}

Type *make_reified_type(Sema *s, TypeKind kind, const Record *model) {
    Record record = *model;
    for (uint32_t i = 0; i < record.field_count; i++)
        record.fields[i].type_progress = record.fields[i].value_progress = FINISHED;
    record.tag_progress = record.tag ? FINISHED : NOT_STARTED;
    Type type = {(uint8_t)kind, .record = &record};
    if (record.described_at) return type_interned(s, &type);
    keep_details(s, &type);
    return new_type(s, type);
}

/* ---- The primitives ---- */

static Type *define(Sema *s, Name name, Type *type) {
    s->primitives[name] = value_type(s, type);
    return type;
}

/* A number type that is distinct from the plain one of its width. */
static Type *define_number(Sema *s, Name name, tn_type lowered) {
    bool is_float = tn_kind_of(s->cx, lowered) == TN_KIND_FLOAT;
    return define(s, name,
                  new_type(s, (Type){is_float ? TYPE_FLOAT : TYPE_INT,
                                     .is_signed = is_float || tn_is_signed(s->cx, lowered),
                                     .bits = (uint32_t)tn_bit_size_of(s->cx, lowered),
                                     .primitive = name, .lowered = lowered}));
}

static void define_numbers(Sema *s) {
    static const uint32_t float_widths[] = {16, 32, 64, 80, 128};
    for (uint32_t i = 0; i < COUNT_OF(float_widths); i++)
        define(s, NAME_F16 + i, make_float_type(s, float_widths[i]));
    for (tn_c_type which = TN_C_CHAR; which <= TN_C_LONG_DOUBLE; which++)
        define_number(s, NAME_C_CHAR + which, tn_c(s->cx, which));
    s->types.usize = define_number(s, NAME_USIZE, tn_usize(s->cx));
    s->types.isize = define_number(s, NAME_ISIZE, tn_isize(s->cx));
    s->types.u8 = make_int_type(s, false, 8);
}

static Type *simple_type(Sema *s, TypeKind kind) {
    return new_type(s, (Type){.kind = (uint8_t)kind});
}

void types_start(Sema *s) {
    CommonTypes *types = &s->types;
    explanations_start(s);
    types->type = simple_type(s, TYPE_TYPE);
    define(s, NAME_TYPE, types->type);
    types->void_type = define(s, NAME_VOID, simple_type(s, TYPE_VOID));
    types->bool_type = define(s, NAME_BOOL, simple_type(s, TYPE_BOOL));
    types->noreturn = define(s, NAME_NORETURN, simple_type(s, TYPE_NORETURN));
    types->comptime_int = define(s, NAME_COMPTIME_INT, simple_type(s, TYPE_COMPTIME_INT));
    types->comptime_float = define(s, NAME_COMPTIME_FLOAT, simple_type(s, TYPE_COMPTIME_FLOAT));
    types->undefined = simple_type(s, TYPE_UNDEFINED);
    types->discarded = simple_type(s, TYPE_VOID);
    types->null = simple_type(s, TYPE_NULL);
    types->enum_literal = simple_type(s, TYPE_ENUM_LITERAL);
    types->anyerror = define(s, NAME_ANYERROR, simple_type(s, TYPE_ERROR_SET));
    types->anyerror->primitive = NAME_ANYERROR;
    types->anyerror->errors = NEW(s, ErrorSet);
    types->anyerror->errors->is_any = true;
    types->anyopaque = define(s, NAME_ANYOPAQUE,
                              make_reified_type(s, TYPE_OPAQUE, &(Record){.name = "anyopaque"}));
    types->anyopaque->primitive = NAME_ANYOPAQUE;
    define_numbers(s);
    types->string =
        make_pointer_type(s, POINTER_SLICE, types->u8, (Access){.is_const = true}, NULL);
    s->primitives[NAME_TRUE] = value_bool(s, true);
    s->primitives[NAME_FALSE] = value_bool(s, false);
    s->primitives[NAME_NULL] = value_null(types->null);
    s->primitives[NAME_UNDEFINED] = value_undefined(types->undefined);
}
