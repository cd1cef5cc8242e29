/* Peer type resolution: the type that several values can all be coerced to. */
#include "lang/analysis/coerce.h"

/* NULL when there is none. `is_known` is whether either value is a constant. */
static Type *peer(Sema *s, Type *a, Type *b, bool is_known);

static Type *number_peer(Type *a, Type *b, bool is_known) {
    if (a->kind == TYPE_COMPTIME_INT) return b;
    if (b->kind == TYPE_COMPTIME_INT) return a;
    if (a->kind == TYPE_COMPTIME_FLOAT) return b->kind == TYPE_FLOAT ? b : NULL;
    if (b->kind == TYPE_COMPTIME_FLOAT) return a->kind == TYPE_FLOAT ? a : NULL;
    if (a->kind != b->kind) return !is_known ? NULL : a->kind == TYPE_FLOAT ? a : b;
    if (a->is_signed == b->is_signed) return b->bits > a->bits ? b : a;
    Type *with_sign = a->is_signed ? a : b, *without = a->is_signed ? b : a;
    if (with_sign->bits > without->bits) return with_sign;
    return !is_known ? NULL : without->bits > with_sign->bits ? without : a;
}

static Type *error_peer(Sema *s, Type *a, Type *b, bool is_known) {
    Type *sets[2], *payloads[2], *sides[] = {a, b};
    for (int i = 0; i < 2; i++) {
        bool is_union = sides[i]->kind == TYPE_ERROR_UNION,
             is_set = sides[i]->kind == TYPE_ERROR_SET;
        sets[i] = is_union ? sides[i]->error_set : is_set ? sides[i] : NULL;
        payloads[i] = is_union ? sides[i]->child : is_set ? NULL : sides[i];
    }
    Type *set = !sets[0] ? sets[1] : !sets[1] ? sets[0] : error_set_merge(s, sets[0], sets[1]);
    if (!payloads[0] && !payloads[1]) return set;
    Type *payload = !payloads[0]   ? payloads[1]
                    : !payloads[1] ? payloads[0]
                                   : peer(s, payloads[0], payloads[1], is_known);
    return payload ? make_error_union_type(s, set, payload) : NULL;
}

static Type *optional_peer(Sema *s, Type *a, Type *b, bool is_known) {
    if (a->kind == TYPE_NULL)
        return b->kind == TYPE_OPTIONAL || type_is_pointer(b, POINTER_C) ? b
                                                                         : make_optional_type(s, b);
    if (b->kind == TYPE_NULL) return optional_peer(s, b, a, is_known);
    Type *child = peer(s, a->kind == TYPE_OPTIONAL ? a->child : a,
                       b->kind == TYPE_OPTIONAL ? b->child : b, is_known);
    return !child || type_is_pointer(child, POINTER_C) ? child : make_optional_type(s, child);
}

/* ---- Pointers ---- */

static Type *memory_peer(Sema *s, Type *a, Type *b) {
    return coerces_in_memory(s, a, b) ? a : coerces_in_memory(s, b, a) ? b : NULL;
}

static const Value *common_sentinel(Sema *s, const Value *a, const Value *b) {
    return same_sentinel(s, a, b) ? a : NULL;
}

/* A pointer seen as one to many elements, where it can be. */
typedef struct Spread {
    Type *element; /* NULL for a pointer to a tuple */
    const Value *sentinel;
    uint64_t length;
    bool is_array;
} Spread;

static Spread spread_of(const Type *pointer) {
    const Type *child = pointer->child;
    if (pointer->pointer_size == POINTER_ONE && (child->kind == TYPE_ARRAY || type_is_tuple(child)))
        return (Spread){child->child, child->sentinel, item_count(child), true};
    return (Spread){pointer->child, pointer->sentinel, 0, false};
}

static Access common_access(Sema *s, Type *a, Type *b) {
    Access access = a->access;
    access.is_const |= b->access.is_const;
    access.is_volatile |= b->access.is_volatile;
    access.allows_zero |= b->access.allows_zero;
    if (!a->access.alignment && !b->access.alignment) return access;
    return access_aligned(access, (uint32_t)min_u64(access_alignment(s, a->access, a->child),
                                                    access_alignment(s, b->access, b->child)));
}

static Type *pointer_peer(Sema *s, Type *a, Type *b) {
    Spread x = spread_of(a), y = spread_of(b);
    if (!x.element && y.element) return pointer_peer(s, b, a);
    if (!y.element && y.length == 0 && !x.is_array)
        return make_pointer_type(s, a->pointer_size, a->child, a->access, NULL);
    Access access = common_access(s, a, b);
    Type *element = x.element && y.element ? memory_peer(s, x.element, y.element) : x.element;
    const Value *sentinel = common_sentinel(s, x.sentinel, y.sentinel);
    PointerSize size = x.is_array ? b->pointer_size : a->pointer_size;
    if (x.is_array && y.is_array && element) {
        if (x.length != y.length)
            return make_pointer_type(s, POINTER_SLICE, element, access, sentinel);
        return make_pointer_type(s, POINTER_ONE, make_array_type(s, element, x.length, sentinel),
                                 access, NULL);
    }
    if (a->pointer_size == POINTER_C || b->pointer_size == POINTER_C) {
        if (a->pointer_size == POINTER_SLICE || b->pointer_size == POINTER_SLICE) return NULL;
        return element ? make_pointer_type(s, POINTER_C, element, access, NULL) : NULL;
    }
    bool sizes_agree =
        x.is_array != y.is_array ? size != POINTER_ONE : a->pointer_size == b->pointer_size;
    return element && sizes_agree ? make_pointer_type(s, size, element, access, sentinel) : NULL;
}

/* ---- Aggregates ---- */

static Type *tuple_peer(Sema *s, Type *a, Type *b) {
    uint32_t count = a->record->field_count;
    Field *fields = SCRATCH_ARRAY(s, Field, count);
    for (uint32_t i = 0; i < count; i++) {
        const Field *x = &a->record->fields[i], *y = &b->record->fields[i];
        Type *type = peer(s, x->type, y->type, x->is_comptime || y->is_comptime);
        if (!type || x->name != y->name) return NULL;
        fields[i] = (Field){x->name, .type = type};
        if (!x->is_comptime || !y->is_comptime) continue;
        fields[i].value = coerce(s, x->value, type);
        fields[i].is_comptime = value_same(s, fields[i].value, coerce(s, y->value, type));
    }
    return make_tuple_type(s, fields, count);
}

static Type *aggregate_peer(Sema *s, Type *a, Type *b, bool is_known) {
    if (item_count(a) != item_count(b)) return NULL;
    if (a->kind == TYPE_STRUCT) return b->kind == TYPE_STRUCT ? tuple_peer(s, a, b) : b;
    if (b->kind == TYPE_STRUCT) return a;
    Type *element = peer(s, a->child, b->child, is_known);
    if (!element) return NULL;
    if (a->kind == TYPE_VECTOR || b->kind == TYPE_VECTOR)
        return make_vector_type(s, element, a->length);
    return make_array_type(s, element, a->length,
                           a->child == b->child ? common_sentinel(s, a->sentinel, b->sentinel)
                                                : NULL);
}

/* ---- Any two types ---- */

/* The peer, if `a` is what decides it. */
static Type *ordered_peer(Sema *s, Type *a, Type *b, bool is_known) {
    if (b->kind == TYPE_NORETURN) return a;
    if (b->kind == TYPE_UNDEFINED && a->kind != TYPE_NORETURN) return a;
    if (a->kind == TYPE_ENUM && b->kind == TYPE_ENUM_LITERAL) return a;
    if (a->kind == TYPE_UNION && a->record->is_tagged &&
        (b->kind == TYPE_ENUM_LITERAL || b == record_tag(s, a)))
        return a;
    if (type_is_pointer(a, POINTER_C) && type_is_integer(b)) return a;
    if (a->kind == TYPE_POINTER && b->kind == TYPE_FUNCTION)
        return peer(s, a, make_pointer_type(s, POINTER_ONE, b, (Access){.is_const = true}, NULL),
                    is_known);
    return NULL;
}

static bool is_nullable(const Type *type) {
    return type->kind == TYPE_NULL || type->kind == TYPE_OPTIONAL;
}

static bool is_list(const Type *type) {
    return type_is_sequence(type) || type_is_tuple(type);
}

static Type *peer(Sema *s, Type *a, Type *b, bool is_known) {
    if (a == b) return a;
    if (type_is_number(a) && type_is_number(b)) return number_peer(a, b, is_known);
    check_stack(&s->syntax, s->at);
    Type *decided = ordered_peer(s, a, b, is_known);
    if (decided || (decided = ordered_peer(s, b, a, is_known))) return decided;
    bool is_optional_error = (a->kind == TYPE_OPTIONAL && a->child->kind == TYPE_ERROR_SET) ||
                             (b->kind == TYPE_OPTIONAL && b->child->kind == TYPE_ERROR_SET);
    if ((type_is_error(a) || type_is_error(b)) && !is_optional_error)
        return error_peer(s, a, b, is_known);
    if (is_nullable(a) || is_nullable(b)) return optional_peer(s, a, b, is_known);
    if (a->kind == TYPE_POINTER && b->kind == TYPE_POINTER) return pointer_peer(s, a, b);
    if (is_list(a) && is_list(b)) return aggregate_peer(s, a, b, is_known);
    return memory_peer(s, a, b);
}

/* Folds the values into the type of `first`. Gives the index of one that conflicts, or `count`. */
static size_t fold_peers(Sema *s, const Value *values, size_t count, size_t first, Type **type) {
    bool is_known = is_constant(values[first]);
    *type = values[first].type;
    for (size_t i = 0; i < count; i++) {
        Type *next = peer(s, *type, values[i].type, is_known || is_constant(values[i]));
        if (!next) return i;
        *type = next;
        is_known &= is_constant(values[i]);
    }
    return count;
}

/* NULL unless all the values are errors. */
static Type *errors_peer(Sema *s, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i].type->kind != TYPE_ERROR_SET) return NULL;
    Type **sets = SCRATCH_ARRAY(s, Type *, count);
    for (size_t i = 0; i < count; i++) sets[i] = values[i].type;
    return error_set_merge_all(s, sets, count);
}

/* The first few may have settled on a type that a later one would have ruled out. */
Type *peer_type(Sema *s, const Value *values, size_t count) {
    Type *errors = count > 2 ? errors_peer(s, values, count) : NULL;
    if (errors) return errors;
    Type *type = s->types.noreturn, *retried;
    size_t conflict = count ? fold_peers(s, values, count, 0, &type) : 0;
    if (conflict == count) return type;
    if (fold_peers(s, values, count, conflict, &retried) == count) return retried;
    Type *other = values[conflict].type;
    const char *text = syntax_format(&s->syntax, "incompatible types: '%s' and '%s'",
                                     type_text(s, type), type_text(s, other));
    fail_mismatch(s, text, type, other, NULL);
}
