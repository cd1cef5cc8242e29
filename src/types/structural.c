/* Types that are nothing but their parts: pointers, slices, arrays, vectors, optionals, tuples and
 * signatures. Equal parts give one Type, unless a part is a callback. */
#include "types/internal.h"

enum {
    POINTER_FLAGS = TN_POINTER_CONST | TN_POINTER_VOLATILE | TN_POINTER_MANY |
                    TN_POINTER_ALLOW_ZERO | TN_POINTER_MANAGED,
    SIGNATURE_FLAGS = TN_SIGNATURE_VARIADIC | TN_SIGNATURE_TENON | TN_SIGNATURE_TAIL,
    LARGEST_HOST = 17,
};

/* ---- Interning ---- */

/* What tells one such type from another. Each member is as in Type. */
typedef struct Key {
    tn_context *cx;
    uint8_t kind, layout, flags;
    tn_bit_range pointer_bits;
    uint32_t stated_alignment;
    Type *child;
    uint64_t length;
    Type *const *params;
    uint32_t param_count;
} Key;

static uint32_t hash_key(const Key *key) {
    uint64_t hash = hash_mix(key->kind | key->flags << 8 | key->pointer_bits.offset << 16 |
                                 (uint64_t)key->stated_alignment << 32,
                             key->length);
    hash = hash_mix(hash, key->child ? key->child->index : 0);
    for (uint32_t i = 0; i < key->param_count; i++) hash = hash_mix(hash, key->params[i]->index);
    return (uint32_t)hash;
}

static bool key_matches(const void *opaque, uint32_t index) {
    const Key *key = opaque;
    const Type *type = table_at(&key->cx->types, index, sizeof(Type));
    /* A packed tuple gains a child when it is laid out. */
    return (!key->child || type->child == key->child) && type->kind == key->kind &&
           type->flags == key->flags && type->layout == key->layout &&
           type->length == key->length && type->stated_alignment == key->stated_alignment &&
           bit_range_same(type->pointer_bits, key->pointer_bits) &&
           type->param_count == key->param_count &&
           (!key->param_count ||
            memcmp(type->params, key->params, key->param_count * sizeof(Type *)) == 0);
}

static Type *new_from_key(const Key *key) {
    tn_context *cx = key->cx;
    Type *type = type_new(cx, key->kind);
    if (!type) return NULL;
    type->layout = key->layout;
    type->flags = key->flags;
    type->pointer_bits = key->pointer_bits;
    type->stated_alignment = key->stated_alignment;
    type->child = key->child;
    type->length = key->length;
    type->is_provisional = key->child && key->child->is_provisional;
    if (key->param_count == 0) return type;

    type->params = arena_copy(&cx->arena, key->params, key->param_count * sizeof(Type *));
    if (!type->params) return NULL;
    type->param_count = key->param_count;
    for (uint32_t i = 0; i < key->param_count; i++)
        type->is_provisional |= key->params[i]->is_provisional;
    return type;
}

/* A new type joins the index only once `complete` has made it whole. */
static Type *find_or_make(const Key *key, bool (*complete)(tn_context *, Type *)) {
    tn_context *cx = key->cx;
    uint32_t hash = hash_key(key);
    uint32_t known = index_find(&cx->structural_types, hash, key_matches, key);
    if (known) return table_at(&cx->types, known, sizeof(Type));
    Type *type = new_from_key(key);
    if (!type || (complete && !complete(cx, type))) return NULL;
    return index_add(&cx->heap, &cx->structural_types, hash, type->index) ? type : NULL;
}

/* ---- Pointers and slices ---- */

/* Roots are found by an unwinder that tells where each frame's function begins. */
static bool allow_managed(tn_context *cx) {
    const Target *target = cx->target;
    const char *lack = NULL;
    if (target->architecture == ARCH_WASM32)
        lack = "a program cannot walk its stack";
    else if (target->is_freestanding)
        lack = "is no unwinder";
    else if (target->architecture == ARCH_ARM)
        lack = "the linker merges the unwind tables of neighbouring functions";
    if (lack)
        return context_fail(cx, TN_ERROR_TARGET, "%s has no managed pointers, for there %s",
                            target->facts.triple, lack);
    return cx->has_managed = true;
}

static bool complete_pointer(tn_context *cx, Type *pointer) {
    pointer->has_roots = pointer->flags & TN_POINTER_MANAGED;
    if (pointer->has_roots && !allow_managed(cx)) return false;
    uint32_t size = cx->target->facts.pointer_size;
    LayoutShape shape = {.size = size, .alignment = size};
    if (!(pointer->flags & TN_POINTER_ALLOW_ZERO))
        shape.niche = (Niche){.size = size, .first = 0, .count = 1, .valid = 1};
    pointer->bits = (uint8_t)(8 * size);
    type_settle(pointer, shape, MACHINE_POINTER);
    /* The stated alignment may turn out to be the pointee's own. */
    if (pointer->stated_alignment && pointer->child && pointer->child->stage < STAGE_ALIGNED)
        pointer->is_provisional = true;
    return true;
}

/* The pointee's own alignment is never stated, so that `*align(4) u32` is `*u32`. */
static uint32_t alignment_to_state(const Type *pointee, uint32_t alignment) {
    bool is_known = pointee->stage >= STAGE_ALIGNED && !pointee->has_dynamic_alignment;
    return is_known && alignment == pointee->alignment ? 0 : alignment;
}

Type *type_pointer(tn_context *cx, Type *pointee, uint32_t flags, uint32_t alignment,
                   tn_bit_range bits) {
    if (!pointee) return NULL;
    Key key = {cx, TN_KIND_POINTER, .flags = (uint8_t)flags, .child = pointee,
               .stated_alignment = alignment_to_state(pointee, alignment)};
    if (bits.host_size) key.pointer_bits = bits;
    return find_or_make(&key, complete_pointer);
}

static bool give_slice_fields(tn_context *cx, Type *slice, Type *pointer) {
    if (!pointer || !fields_reserve(cx, slice, 2)) return false;
    fields_add(cx, slice, "ptr", pointer)->alignment = pointer->alignment;
    fields_add(cx, slice, "len", cx->usize_type)->alignment = pointer->alignment;
    slice->fields[1].offset = pointer->size;
    slice->is_provisional = pointer->is_provisional;
    slice->depth = 1;
    slice->has_roots = pointer->has_roots;
    type_settle(slice, (LayoutShape){2 * pointer->size, pointer->alignment, pointer->niche},
                MACHINE_NONE);
    slice->form = FORM_PAIR;
    return true;
}

static bool complete_slice(tn_context *cx, Type *slice) {
    Type *pointer = type_pointer(cx, slice->child, slice->flags | TN_POINTER_MANY,
                                 slice->stated_alignment, (tn_bit_range){0});
    return give_slice_fields(cx, slice, pointer);
}

Type *type_slice(tn_context *cx, Type *element, uint32_t flags, uint32_t alignment) {
    if (!type_check_sized(cx, element)) return NULL;
    Key key = {cx, TN_KIND_SLICE, .flags = (uint8_t)(flags & ~TN_POINTER_MANY), .child = element,
               .stated_alignment = alignment_to_state(element, alignment)};
    return find_or_make(&key, complete_slice);
}

static bool check_pointer_options(tn_context *cx, const tn_pointer_options *options) {
    tn_bit_range bits = options->bits;
    if (options->flags & ~POINTER_FLAGS)
        return context_fail(cx, TN_ERROR_ARGUMENT, "0x%x are no pointer flags", options->flags);
    if (bits.host_size > LARGEST_HOST || bits.offset + bits.width > 8 * bits.host_size)
        return context_fail(cx, TN_ERROR_ARGUMENT,
                            "%u bits at bit %u do not lie in a host of %u bytes, of at most %d",
                            bits.width, bits.offset, bits.host_size, LARGEST_HOST);
    if (bits.host_size && options->flags & TN_POINTER_MANY)
        return context_fail(cx, TN_ERROR_ARGUMENT, "only a pointer to one item has a bit range");
    return !options->alignment || type_check_alignment(cx, options->alignment, options->location);
}

static Type *new_lazy_pointer(tn_context *cx, Type *pointee, const tn_pointer_options *options) {
    Key key = {cx,
               TN_KIND_POINTER,
               .flags = (uint8_t)options->flags,
               .child = pointee,
               .pointer_bits = options->bits,
               .stated_alignment = options->lazy_alignment ? 0 : options->alignment};
    Type *pointer = new_from_key(&key);
    if (!pointer) return NULL;
    pointer->callbacks = callbacks_keep(cx, (Callbacks){.pointee = options->lazy_pointee,
                                                        .number = options->lazy_alignment,
                                                        .data = options->data});
    pointer->location = options->location;
    pointer->is_provisional = true;
    return pointer->callbacks && complete_pointer(cx, pointer) ? pointer : NULL;
}

static Type *pointer_from_options(tn_context *cx, tn_type handle,
                                  const tn_pointer_options *options) {
    if (!check_pointer_options(cx, options)) return NULL;
    if (options->lazy_pointee) return new_lazy_pointer(cx, NULL, options);
    Type *pointee = type_from_handle(cx, handle);
    if (!pointee || !type_check_bit_range(cx, pointee, options->bits)) return NULL;
    if (options->lazy_alignment) return new_lazy_pointer(cx, pointee, options);
    uint32_t alignment =
        options->alignment ? options->alignment : alias_alignment(alias_from_handle(cx, handle));
    return type_pointer(cx, pointee, options->flags, alignment, options->bits);
}

static Type *slice_from_options(tn_context *cx, tn_type handle, tn_pointer_options options) {
    options.flags |= TN_POINTER_MANY;
    Type *pointer = pointer_from_options(cx, handle, &options);
    if (!pointer) return NULL;
    if (!pointer->callbacks)
        return type_slice(cx, pointer->child, pointer->flags, pointer->stated_alignment);
    /* The callbacks stay with the pointer, which answers for the slice. */
    Type *slice = new_from_key(&(Key){cx, TN_KIND_SLICE, .flags = pointer->flags & ~TN_POINTER_MANY,
                                      .child = pointer->child,
                                      .stated_alignment = pointer->stated_alignment});
    return slice && give_slice_fields(cx, slice, pointer) ? slice : NULL;
}

tn_type tn_pointer(tn_context *cx, tn_type pointee, uint32_t flags) {
    if (!context_enter(cx, "tn_pointer")) return (tn_type){0};
    return type_handle_spelled(
        cx, pointer_from_options(cx, pointee, &(tn_pointer_options){.flags = flags}), pointee,
        NULL);
}

tn_type tn_pointer_with(tn_context *cx, tn_type pointee, const tn_pointer_options *options) {
    tn_pointer_options chosen;
    if (!context_enter(cx, "tn_pointer_with") ||
        !context_read_options(cx, &chosen, sizeof chosen, options, "tn_pointer_options"))
        return (tn_type){0};
    return type_handle_spelled(cx, pointer_from_options(cx, pointee, &chosen),
                               chosen.lazy_pointee ? (tn_type){0} : pointee, NULL);
}

tn_type tn_slice(tn_context *cx, tn_type element, uint32_t flags) {
    if (!context_enter(cx, "tn_slice")) return (tn_type){0};
    return type_handle(cx, slice_from_options(cx, element, (tn_pointer_options){.flags = flags}));
}

tn_type tn_slice_with(tn_context *cx, tn_type element, const tn_pointer_options *options) {
    tn_pointer_options chosen;
    if (!context_enter(cx, "tn_slice_with") ||
        !context_read_options(cx, &chosen, sizeof chosen, options, "tn_pointer_options"))
        return (tn_type){0};
    return type_handle(cx, slice_from_options(cx, element, chosen));
}

/* ---- Arrays and vectors ---- */

Type *type_array(tn_context *cx, Type *element, uint64_t length) {
    if (!type_check_sized(cx, element)) return NULL;
    return find_or_make(&(Key){cx, TN_KIND_ARRAY, .child = element, .length = length}, NULL);
}

Type *type_count(tn_context *cx, uint64_t count) {
    return find_or_make(&(Key){cx, TN_KIND_COUNT, .length = count}, NULL);
}

Type *type_array_of(tn_context *cx, Type *element, Type *count) {
    if (!count || !type_check_sized(cx, element)) return NULL;
    if (count->kind != TN_KIND_COUNT) {
        context_fail_types(cx, NULL, count, "%s is not a count", type_name(cx, count));
        return NULL;
    }
    if (!type_is_parameter(count)) return type_array(cx, element, count->length);
    return find_or_make(
        &(Key){cx, TN_KIND_ARRAY, .child = element, .params = &count, .param_count = 1}, NULL);
}

tn_type tn_array(tn_context *cx, tn_type element, uint64_t length) {
    return type_handle_spelled(cx, type_array(cx, type_enter(cx, "tn_array", element), length),
                               element, NULL);
}

tn_type tn_array_lazy(tn_context *cx, tn_type element, tn_number_callback length, void *data,
                      tn_location location) {
    Type *child = type_enter(cx, "tn_array_lazy", element);
    if (!type_check_sized(cx, child)) return (tn_type){0};
    if (!length) {
        context_fail(cx, TN_ERROR_ARGUMENT, "the callback is null");
        return (tn_type){0};
    }
    Type *array = new_from_key(&(Key){cx, TN_KIND_ARRAY, .child = child});
    if (!array) return (tn_type){0};
    array->callbacks = callbacks_keep(cx, (Callbacks){.number = length, .data = data});
    array->location = location;
    array->is_provisional = true;
    return type_handle_spelled(cx, array->callbacks ? array : NULL, element, NULL);
}

/* As clang has it: the size is rounded up to a power of two, and is the alignment too. */
static bool complete_vector(tn_context *cx, Type *vector) {
    const Type *lane = vector->child;
    uint64_t size = lane->size * vector->length;
    if (size > 1) size = (uint64_t)2 << floor_log2(size - 1);
    uint64_t alignment = max_u64(size, 1), cap = cx->target->max_vector_alignment;
    if (cap) alignment = min_u64(alignment, cap);
    vector->bits = lane->bits;
    vector->is_signed = lane->is_signed;
    type_settle(vector, (LayoutShape){.size = size, .alignment = (uint32_t)alignment},
                machine_vector(lane->machine, (uint32_t)vector->length));
    return true;
}

Type *type_vector(tn_context *cx, Type *element, uint32_t lanes) {
    if (!element) return NULL;
    if (element->kind != TN_KIND_BOOL && element->kind != TN_KIND_INT &&
        element->kind != TN_KIND_FLOAT && !type_is_address(element)) {
        context_fail_types(cx, NULL, element, "a vector's lanes cannot be of type %s",
                           type_name(cx, element));
        return NULL;
    }
    if (element->has_roots) {
        context_fail_types(cx, NULL, element, "a vector's lanes cannot be managed pointers");
        return NULL;
    }
    if (lanes > MACHINE_MAX_LANES) {
        context_fail(cx, TN_ERROR_LIMIT, "a vector has at most %d lanes, not %u", MACHINE_MAX_LANES,
                     lanes);
        return NULL;
    }
    return find_or_make(&(Key){cx, TN_KIND_VECTOR, .child = element, .length = lanes},
                        complete_vector);
}

tn_type tn_vector(tn_context *cx, tn_type element, uint32_t lanes) {
    return type_handle(cx, type_vector(cx, type_enter(cx, "tn_vector", element), lanes));
}

/* ---- Optionals, tuples and raw layouts ---- */

/* An optional pointer is laid out at once, so that it is known for a scalar from the start. */
static bool complete_optional(tn_context *cx, Type *optional) {
    if (!fields_reserve(cx, optional, 2)) return false;
    fields_add(cx, optional, "null", cx->void_type);
    fields_add(cx, optional, "some", optional->child)->value = 1;
    optional->stage = STAGE_FIELDS;
    return optional->child->kind != TN_KIND_POINTER || type_lay_out(cx, optional);
}

Type *type_optional(tn_context *cx, Type *payload) {
    if (!type_check_sized(cx, payload)) return NULL;
    return find_or_make(&(Key){cx, TN_KIND_OPTIONAL, .child = payload}, complete_optional);
}

tn_type tn_optional(tn_context *cx, tn_type payload) {
    return type_handle_spelled(cx, type_optional(cx, type_enter(cx, "tn_optional", payload)),
                               payload, NULL);
}

static const char *position_name(tn_context *cx, uint32_t position) {
    static const char digits[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return position < COUNT_OF(digits) ? digits[position] : context_format(cx, "%u", position);
}

static bool complete_tuple(tn_context *cx, Type *tuple) {
    if (!fields_reserve(cx, tuple, tuple->param_count)) return false;
    for (uint32_t i = 0; i < tuple->param_count; i++) {
        const char *name = position_name(cx, i);
        if (!name || !type_check_sized(cx, tuple->params[i])) return false;
        fields_add(cx, tuple, name, tuple->params[i]);
    }
    return record_finish(cx, tuple);
}

Type *type_tuple(tn_context *cx, tn_layout layout, Type *const *types, uint32_t count) {
    Key key = {cx, TN_KIND_STRUCT, .layout = layout, .params = types, .param_count = count};
    return find_or_make(&key, complete_tuple);
}

tn_type tn_tuple(tn_context *cx, tn_layout layout, const tn_type *types, size_t count) {
    if (!context_enter(cx, "tn_tuple") || !type_check_layout(cx, layout) ||
        !type_gather(cx, types, count))
        return (tn_type){0};
    return type_handle(cx, type_tuple(cx, layout, cx->parts.items, (uint32_t)count));
}

static bool complete_raw(tn_context *cx, Type *raw) {
    return fields_reserve(cx, raw, 1) && fields_add(cx, raw, "contents", raw->params[0]) &&
           record_finish(cx, raw);
}

Type *type_raw(tn_context *cx, Type *contents, uint32_t flags, uint32_t alignment) {
    if (!type_check_sized(cx, contents)) return NULL;
    Key key = {cx,
               TN_KIND_UNION,
               .flags = (uint8_t)(flags | RAW_LAYOUT),
               .stated_alignment = alignment,
               .params = &contents,
               .param_count = 1};
    return find_or_make(&key, complete_raw);
}

/* ---- Signatures ---- */

Type *type_signature(tn_context *cx, Type *result, Type *const *params, uint32_t count,
                     uint32_t flags) {
    if (!result) return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!params[i]) return NULL;
    return find_or_make(&(Key){cx, TN_KIND_FUNCTION, .flags = (uint8_t)flags, .child = result,
                               .params = params, .param_count = count},
                        NULL);
}

static bool check_signature_flags(tn_context *cx, uint32_t flags) {
    if (flags & ~SIGNATURE_FLAGS)
        return context_fail(cx, TN_ERROR_ARGUMENT, "0x%x are no signature flags", flags);
    return !(flags & TN_SIGNATURE_VARIADIC) || flags == TN_SIGNATURE_VARIADIC ||
           context_fail(cx, TN_ERROR_ARGUMENT, "only the C convention has variadic functions");
}

tn_type tn_signature(tn_context *cx, tn_type result, const tn_type *params, size_t count,
                     uint32_t flags) {
    Type *child = type_enter(cx, "tn_signature", result);
    if (!child || !check_signature_flags(cx, flags) || !type_gather(cx, params, count))
        return (tn_type){0};
    if (flags & TN_SIGNATURE_TAIL) flags |= TN_SIGNATURE_TENON;
    return type_handle_spelled(
        cx, type_signature(cx, child, cx->parts.items, (uint32_t)count, flags), result, params);
}
