/* The Tenon type of a host's C type. A header that derives a type gives each C file a descriptor of
 * its own, so named types are remembered by what they describe and not by address. */
#include "metadata/host.h"

enum { MAX_NESTING = 512 };

typedef struct Deriver {
    OuterCall outer;
    tn_context *cx;
    uint32_t depth;
} Deriver;

static tn_type derive(Deriver *d, const tn_descriptor *type);

static tn_type refuse(Deriver *d, const tn_descriptor *type, const char *reason) {
    context_fail(outer_call_resume(&d->outer, true), TN_ERROR_ARGUMENT, "the descriptor of %s %s",
                 type && type->name ? type->name : "a type", reason);
    return (tn_type){0};
}

/* ---- Named types ---- */

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_mix(hash, text ? hash_bytes(text, strlen(text)) : 0);
}

/* The types within a struct count by name and size; each has a fingerprint of its own. */
static uint64_t hash_outline(uint64_t hash, const tn_descriptor *type) {
    for (int depth = 0; type && depth < MAX_NESTING; type = type->child, depth++) {
        hash = hash_mix(hash_text(hash, type->name), type->size);
        hash =
            hash_mix(hash, (uint64_t)type->flags << 32 | (uint32_t)type->kind << 16 | type->bits);
    }
    return hash;
}

static uint64_t fingerprint(const tn_descriptor *type) {
    uint64_t hash = hash_outline(0, type);
    for (size_t i = 0; i < type->fields.len; i++)
        hash = hash_outline(hash_text(hash, type->fields.ptr[i].name), type->fields.ptr[i].type);
    return hash;
}

static bool remember(Deriver *d, uint64_t key, tn_type type) {
    return type.owner && map_put(&d->cx->heap, &d->cx->host_types, key, type.index);
}

/* It is remembered before its fields are derived, since they may point to it. */
static tn_type derive_struct(Deriver *d, const tn_descriptor *type, uint64_t key) {
    tn_record_options options = {.size = sizeof options, .layout = TN_LAYOUT_C};
    tn_type record = tn_record(d->cx, TN_KIND_STRUCT, type->name, &options);
    if (!remember(d, key, record)) return (tn_type){0};
    for (size_t i = 0; i < type->fields.len; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        if (field->host_size) return refuse(d, type, "has a bit-field; convert it by hand");
        tn_type field_type = derive(d, field->type);
        if (!tn_add_field(d->cx, record, field->name, field_type, NULL)) return (tn_type){0};
    }
    return tn_finish_record(d->cx, record) ? record : (tn_type){0};
}

static tn_type derive_by_hand(Deriver *d, const tn_descriptor *type, uint64_t key) {
    const tn_conversion *conversion = type->conversion;
    if (!conversion->type || !conversion->convert) return refuse(d, type, "lacks a function");
    tn_type made = conversion->type(d->cx);
    bool is_made = type_from_handle(outer_call_resume(&d->outer, false), made);
    return is_made && remember(d, key, made) ? made : (tn_type){0};
}

static tn_type derive_named(Deriver *d, const tn_descriptor *type) {
    uint64_t key = fingerprint(type);
    uint32_t known = (uint32_t)map_get(&d->cx->host_types, key);
    if (known) return (tn_type){d->cx->serial, known};
    return type->conversion ? derive_by_hand(d, type, key) : derive_struct(d, type, key);
}

/* ---- Other types ---- */

static tn_type derive_integer(tn_context *cx, const tn_descriptor *type) {
    bool is_signed = type->flags & TN_TRAIT_SIGNED;
    if (type->flags & TN_TRAIT_POINTER_SIZED) return is_signed ? tn_isize(cx) : tn_usize(cx);
    if (type->flags & TN_TRAIT_C_LONG) return tn_c(cx, is_signed ? TN_C_LONG : TN_C_ULONG);
    return is_signed ? tn_int(cx, type->bits) : tn_uint(cx, type->bits);
}

/* A tuple or a signature. */
static tn_type derive_list(Deriver *d, const tn_descriptor *type) {
    size_t count = type->fields.len;
    tn_type *parts = heap_allocate_zeroed(&d->cx->heap, count + 1, sizeof *parts);
    if (!parts) return (tn_type){0};
    size_t done = 0;
    while (done < count && (parts[done] = derive(d, type->fields.ptr[done].type)).owner) done++;
    tn_type made = type->kind == TN_KIND_STRUCT ? tn_tuple(d->cx, TN_LAYOUT_C, parts, count)
                                                : tn_signature(d->cx, derive(d, type->child), parts,
                                                               count, type->flags & 0xff);
    heap_free(&d->cx->heap, parts);
    return made;
}

static tn_type derive_pointer(Deriver *d, const tn_descriptor *type) {
    tn_type pointee = derive(d, type->child);
    uint32_t flags = type->flags & 0xff;
    if (type->kind == TN_KIND_SLICE) return tn_slice(d->cx, pointee, flags & ~TN_POINTER_MANY);
    return tn_pointer(d->cx, pointee, flags);
}

static tn_type derive_by_kind(Deriver *d, const tn_descriptor *type) {
    tn_context *cx = d->cx;
    switch (type->kind) {
    case TN_KIND_VOID: return tn_void(cx);
    case TN_KIND_BOOL: return tn_bool(cx);
    case TN_KIND_INT: return derive_integer(cx, type);
    case TN_KIND_FLOAT:
        return type->flags & TN_TRAIT_C_LONG ? tn_c(cx, TN_C_LONG_DOUBLE)
                                             : tn_float(cx, type->bits);
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return derive_pointer(d, type);
    case TN_KIND_ARRAY: return tn_array(cx, derive(d, type->child), type->length);
    case TN_KIND_OPTIONAL: return tn_optional(cx, derive(d, type->child));
    case TN_KIND_FUNCTION: return derive_list(d, type);
    case TN_KIND_STRUCT:
        return type->flags & TN_TRAIT_TUPLE ? derive_list(d, type) : derive_named(d, type);
    default: return refuse(d, type, "has a kind that can only be converted by hand");
    }
}

/* Whether reading a value by this descriptor stays within the size that it states. */
static bool is_consistent(const tn_descriptor *type) {
    for (size_t i = 0; type->kind == TN_KIND_STRUCT && i < type->fields.len; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        if (field->type &&
            (field->offset > type->size || field->type->size > type->size - field->offset))
            return false;
    }
    switch (type->kind) {
    case TN_KIND_BOOL: return type->size == 1;
    case TN_KIND_INT:
    case TN_KIND_FLOAT: return type->size <= 16 && type->bits <= 8 * type->size;
    case TN_KIND_POINTER: return type->size == sizeof(void *);
    case TN_KIND_SLICE: return type->size == 2 * sizeof(void *);
    case TN_KIND_ARRAY: return !type->child || type->size == type->length * type->child->size;
    case TN_KIND_OPTIONAL:
        return type->fields.len == 2 && type->tag.offset + type->tag.size <= type->size;
    default: return true;
    }
}

static tn_type derive(Deriver *d, const tn_descriptor *type) {
    if (!type) return refuse(d, type, "is null");
    if (type->fields.len && !type->fields.ptr) return refuse(d, type, "has null fields");
    if (!is_consistent(type)) return refuse(d, type, "has parts that do not fit its size");
    if (d->depth == MAX_NESTING) return refuse(d, type, "nests too deeply");
    if (stack_is_low()) return refuse(d, type, "nests too deeply for this thread's stack");
    d->depth++;
    tn_type made = type->conversion ? derive_named(d, type) : derive_by_kind(d, type);
    d->depth--;
    return made;
}

Type *host_type(tn_context *cx, const tn_descriptor *type) {
    Deriver deriver = {.outer = outer_call(cx), .cx = cx};
    tn_type made = derive(&deriver, type);
    outer_call_resume(&deriver.outer, !made.owner);
    return made.owner ? type_from_handle(cx, made) : NULL;
}
