/* Makes types again by the public calls, which check all that they are given.
 *
 * A type is made after its parts. What may lead in a circle, a record's fields or a late pointee,
 * comes from a callback, as it would from a front end. Every callback that has an answer has run
 * before the reading ends, and the rest then fail. */
#include "saved/reader.h"
#include "tenon/generic.h"
#include "types/alias.h"
#include "types/generic.h"

typedef struct TypeEntry {
    tn_type handle; /* zeroed until it is made */
    bool is_begun;
    bool has_answer; /* for its callback */
    uint8_t form;    /* StoredForm */
    uint32_t *parts, part_count;
    uint32_t fingerprint;
    Input rest;
} TypeEntry;

/* The parts of one type, as handles. Past them is a zeroed one. */
typedef struct Parts {
    const tn_type *items;
    uint32_t count;
} Parts;

static tn_type type_at(Reader *r, uint32_t number);

tn_type take_type_or_none(Reader *r) {
    uint32_t number = take_up_to(r, r->type_count);
    return number ? type_at(r, number) : (tn_type){0};
}

tn_type take_type(Reader *r) {
    tn_type type = take_type_or_none(r);
    expect(r, type.owner, "a type is missing");
    return type;
}

/* ---- Callbacks ---- */

typedef struct Question {
    Reader **link;
    TypeEntry *entry;
} Question;

static Question *new_question(Reader *r, TypeEntry *entry) {
    return arena_copy(&r->cx->arena, &(Question){r->link, entry}, sizeof(Question));
}

static bool fail_unknown(tn_context *cx) {
    return context_fail(cx, TN_ERROR_CALLBACK,
                        "a type is needed further than it was known when its module was saved");
}

static bool no_number(tn_context *cx, void *data, uint64_t *number) {
    (void)data, (void)number;
    return fail_unknown(cx);
}

static bool no_witnesses(tn_context *cx, void *data, tn_type record) {
    (void)data, (void)record;
    return fail_unknown(cx);
}

/* The reader, with the answer for its input; or NULL. The caller puts the `former` input back. */
static Reader *turn_to(tn_context *cx, const Question *question, Input *former) {
    Reader *r = *question->link;
    if (!r || !question->entry->has_answer) {
        fail_unknown(cx);
        return NULL;
    }
    *former = r->in;
    r->in = question->entry->rest;
    return r;
}

static tn_type give_pointee(tn_context *cx, void *question) {
    Input former;
    Reader *r = turn_to(cx, question, &former);
    if (!r) return (tn_type){0};
    tn_type pointee = take_type(r);
    r->in = former;
    return pointee;
}

static void read_field(Reader *r, tn_type record) {
    const char *name = take_text(r);
    tn_type type = take_type(r);
    uint32_t flags = take_up_to(r, 2 * STORED_UNKNOWN_ALIGNMENT - 1);
    tn_field_options options = {.size = sizeof options,
                                .is_bit_field = flags & STORED_BIT_FIELD,
                                .has_offset = flags & STORED_HAS_OFFSET,
                                .c_packed = flags & STORED_PACKED,
                                .lazy_alignment =
                                    flags & STORED_UNKNOWN_ALIGNMENT ? no_number : NULL};
    options.alignment = take_number(r);
    options.min_alignment = take_number(r);
    if (options.is_bit_field) options.bit_width = take_number(r);
    if (options.has_offset) options.offset = take_long(r, UINT64_MAX);
    options.location = take_location(r);
    if (!has_failed(r)) tn_add_field(r->cx, record, name, type, &options);
}

static bool give_fields(tn_context *cx, void *question, tn_type record) {
    Input former;
    Reader *r = turn_to(cx, question, &former);
    if (!r) return false;
    tn_type backing = take_type_or_none(r);
    if (backing.owner) tn_set_backing(cx, record, backing);
    for (uint32_t count = take_count(r); count > 0 && !has_failed(r); count--)
        read_field(r, record);
    r->in = former;
    return !has_failed(r);
}

/* ---- Each form ---- */

static tn_type make_pointer(Reader *r, TypeEntry *entry, Parts parts) {
    tn_pointer_options options = {.size = sizeof options, .flags = take_number(r)};
    options.lazy_alignment = take_bool(r) ? no_number : NULL;
    options.alignment = take_number(r);
    options.bits.host_size = (uint16_t)take_up_to(r, UINT16_MAX);
    options.bits.offset = (uint16_t)take_up_to(r, UINT16_MAX);
    options.bits.width = (uint16_t)take_up_to(r, UINT16_MAX);
    if (parts.count == 0) {
        entry->rest = r->in;
        entry->has_answer = take_number(r) != 0;
        options.lazy_pointee = give_pointee;
        if (!(options.data = new_question(r, entry))) return (tn_type){0};
    }
    return (entry->form == STORED_SLICE ? tn_slice_with : tn_pointer_with)(r->cx, parts.items[0],
                                                                           &options);
}

static tn_type make_array(Reader *r, Parts parts) {
    if (parts.count == 2) return tn_array_counted(r->cx, parts.items[0], parts.items[1]);
    if (take_bool(r))
        return tn_array_lazy(r->cx, parts.items[0], no_number, NULL, (tn_location){0});
    return tn_array(r->cx, parts.items[0], take_long(r, UINT64_MAX));
}

static tn_type make_raw(Reader *r, Parts parts) {
    tn_context *cx = r->cx;
    uint32_t flags = take_bool(r) ? RAW_MOVES_AS_LIKE : 0, alignment = take_number(r);
    if (alignment && !type_check_alignment(cx, alignment, (tn_location){0})) return (tn_type){0};
    return type_handle(cx, type_raw(cx, type_from_handle(cx, parts.items[0]), flags, alignment));
}

/* They keep their order, which is the latest first. */
static void read_value_names(Reader *r, Type *enumeration) {
    const ValueName **end = &enumeration->value_names;
    for (const char *name; (name = take_text(r));) {
        ValueName *late = ARENA_NEW(&r->cx->arena, ValueName);
        if (!late || !(late->name = arena_string(&r->cx->arena, name, strlen(name)))) return;
        late->value = take_long(r, UINT64_MAX);
        *end = late;
        end = &late->next;
    }
}

static tn_type make_enum(Reader *r, Parts parts) {
    const char *name = take_text(r);
    tn_location location = take_location(r);
    bool is_exhaustive = take_bool(r);
    uint32_t count = take_count(r);
    tn_enumerator *enumerators = ARENA_ARRAY(&r->scratch, tn_enumerator, count);
    for (uint32_t i = 0; enumerators && i < count; i++) {
        enumerators[i].name = take_text(r);
        enumerators[i].value = to_wide(take_wide(r));
    }
    tn_type made = tn_enum(r->cx, name, parts.items[0], enumerators, count, is_exhaustive);
    Type *type = type_from_handle(r->cx, made);
    if (!type) return made;
    type->location = location;
    read_value_names(r, type);
    return made;
}

static tn_type make_record(Reader *r, TypeEntry *entry, Parts parts) {
    tn_kind kind = (tn_kind)take_up_to(r, TN_KIND_COUNT);
    const char *name = take_text(r);
    tn_record_options options = {.size = sizeof options, .location = take_location(r)};
    options.layout = (tn_layout)take_up_to(r, TN_LAYOUT_PACKED);
    options.alignment = take_number(r);
    options.max_alignment = take_number(r);
    options.c_packed = take_bool(r);
    options.lazy_witnesses = take_bool(r) ? no_witnesses : NULL;
    entry->has_answer = take_bool(r);
    entry->rest = r->in;
    options.lazy_fields = give_fields;
    if (!(options.data = new_question(r, entry))) return (tn_type){0};
    return parts.count ? tn_generic_record(r->cx, kind, name, parts.items, parts.count, &options)
                       : tn_record(r->cx, kind, name, &options);
}

/* Its name showed its arguments as far as they were known when it was made. */
static tn_type make_instance(Reader *r, Parts parts) {
    tn_type made = tn_instantiate(r->cx, parts.items[0], parts.items + 1, parts.count - 1);
    Type *instance = type_from_handle(r->cx, made);
    const char *name = take_text(r);
    if (instance && expect(r, name && type_is_instance(instance), "an instance is of no record") &&
        (name = context_format(r->cx, "%s", name)))
        instance->name = name;
    return made;
}

static tn_type make_count(Reader *r) {
    const char *name = take_text(r);
    return name ? tn_count_parameter(r->cx, name) : tn_count(r->cx, take_long(r, UINT64_MAX));
}

static tn_type make_typedef(Reader *r, Parts parts) {
    const char *name = take_text(r);
    tn_typedef_options options = {.size = sizeof options, .alignment = take_number(r)};
    options.location = take_location(r);
    return tn_typedef(r->cx, name, parts.items[0], &options);
}

static bool can_spell(tn_context *cx, const Type *type, Parts parts) {
    bool is_function = type->kind == TN_KIND_FUNCTION;
    if (!is_function && type->kind != TN_KIND_POINTER && type->kind != TN_KIND_ARRAY &&
        type->kind != TN_KIND_OPTIONAL)
        return false;
    if (parts.count != 2 + (is_function ? type->param_count : 0)) return false;
    for (uint32_t i = 1; i < parts.count; i++)
        if (type_from_handle(cx, parts.items[i]) != (i == 1 ? type->child : type->params[i - 2]))
            return false;
    return true;
}

static tn_type make_spelling(Reader *r, Parts parts) {
    Type *type = type_from_handle(r->cx, parts.items[0]);
    if (!type || !expect(r, can_spell(r->cx, type, parts), "a spelling does not fit its type"))
        return (tn_type){0};
    return type_handle_spelled(r->cx, type, parts.items[1],
                               type->kind == TN_KIND_FUNCTION ? parts.items + 2 : NULL);
}

static tn_type make_integer(Reader *r) {
    uint32_t bits = take_number(r);
    return (take_bool(r) ? tn_int : tn_uint)(r->cx, bits);
}

/* A form that lacks a part gets a zeroed handle, which its call refuses first. */
static tn_type make(Reader *r, TypeEntry *entry, Parts parts) {
    tn_context *cx = r->cx;
    tn_type first = parts.items[0];
    Parts others = {parts.items + 1, parts.count ? parts.count - 1 : 0};
    switch ((StoredForm)entry->form) {
    case STORED_VOID: return tn_void(cx);
    case STORED_BOOL: return tn_bool(cx);
    case STORED_INT: return make_integer(r);
    case STORED_FLOAT: return tn_float(cx, take_number(r));
    case STORED_COMPLEX: return tn_complex(cx, first);
    case STORED_VA_LIST: return tn_c(cx, TN_C_VA_LIST);
    case STORED_OPAQUE: return tn_opaque(cx, take_text(r));
    case STORED_POINTER:
    case STORED_SLICE: return make_pointer(r, entry, parts);
    case STORED_ARRAY: return make_array(r, parts);
    case STORED_VECTOR: return tn_vector(cx, first, take_number(r));
    case STORED_OPTIONAL: return tn_optional(cx, first);
    case STORED_TUPLE:
        return tn_tuple(cx, (tn_layout)take_up_to(r, TN_LAYOUT_PACKED), parts.items, parts.count);
    case STORED_RAW: return make_raw(r, parts);
    case STORED_SIGNATURE:
        return tn_signature(cx, first, others.items, others.count, take_number(r));
    case STORED_ENUM: return make_enum(r, parts);
    case STORED_RECORD: return make_record(r, entry, parts);
    case STORED_PARAMETER: return tn_type_parameter(cx, take_text(r));
    case STORED_COUNT: return make_count(r);
    case STORED_INSTANCE: return make_instance(r, parts);
    case STORED_GENERIC_SIGNATURE:
        return tn_generic_signature(cx, others.items, others.count, first);
    case STORED_TYPEDEF: return make_typedef(r, parts);
    case STORED_SPELLING: return make_spelling(r, parts);
    case STORED_SHARED: break;
    }
    expect(r, r->is_trusted, "a type has an unknown form");
    return r->is_trusted ? (tn_type){cx->serial, take_number(r)} : (tn_type){0};
}

/* ---- In the order of need, without recursion, for parts may nest to any depth ---- */

static void make_entry(Reader *r, TypeEntry *entry) {
    tn_type *handles = ARENA_ARRAY(&r->scratch, tn_type, entry->part_count + 1);
    if (!handles) return;
    for (uint32_t i = 0; i < entry->part_count; i++) {
        handles[i] = r->types[entry->parts[i]].handle;
        if (!expect(r, handles[i].owner, "a type is a part of itself")) return;
    }
    Input former = r->in;
    r->in = entry->rest;
    entry->handle = make(r, entry, (Parts){handles, entry->part_count});
    r->in = former;
    if (!entry->handle.owner || entry->form == STORED_SHARED) return;
    r->cx->has_loaded_types = true;
    Type *type = type_pointer_within(type_from_handle(r->cx, entry->handle));
    const Callbacks *lazy =
        entry->form == STORED_TYPEDEF || entry->form == STORED_SPELLING ? NULL : type->callbacks;
    if (lazy) type->is_unknown = lazy->number || !entry->has_answer;
}

static tn_type type_at(Reader *r, uint32_t number) {
    if (LIKELY(r->types[number].handle.owner)) return r->types[number].handle;
    Heap *heap = &r->cx->heap;
    uint32_t floor = r->awaited.count;
    if (expect(r, !r->types[number].is_begun, "a type is needed to make itself"))
        vector_push(heap, &r->awaited, number);
    while (r->awaited.count > floor && !has_failed(r)) {
        TypeEntry *entry = &r->types[vector_last(&r->awaited)];
        if (entry->is_begun) {
            r->awaited.count--;
            if (!entry->handle.owner) make_entry(r, entry);
            continue;
        }
        entry->is_begun = true;
        for (uint32_t i = 0; i < entry->part_count; i++)
            if (!r->types[entry->parts[i]].is_begun)
                vector_push(heap, &r->awaited, entry->parts[i]);
    }
    r->awaited.count = floor;
    return r->types[number].handle;
}

/* ---- All of them ---- */

static void find_entry(Reader *r, TypeEntry *entry) {
    uint32_t size = take_count(r);
    Input after = {r->in.next + size, r->in.end};
    r->in.end = after.next;
    entry->form = (uint8_t)take_up_to(r, STORED_SHARED);
    entry->part_count = take_count(r);
    entry->parts = ARENA_ARRAY(&r->scratch, uint32_t, entry->part_count);
    for (uint32_t i = 0; entry->parts && i < entry->part_count; i++) {
        entry->parts[i] = take_up_to(r, r->type_count);
        expect(r, entry->parts[i], "a type is missing");
    }
    entry->fingerprint = take_number(r);
    entry->rest = r->in;
    r->in = after;
}

static void ask(tn_context *cx, Type *type) {
    if (type_is_record(type)) {
        type_resolve(cx, type, STAGE_FIELDS);
        return;
    }
    const Type *pointee = type_child(cx, type_pointer_within(type));
    if (pointee && type_has_size(pointee)) type_child(cx, type);
}

bool check_fingerprint(Reader *r, uint32_t stored, uint32_t found, const Type *type) {
    return stored == found || context_fail(r->cx, TN_ERROR_TARGET,
                                           "%s was %s in another way when the module was saved",
                                           type_name(r->cx, type),
                                           type->kind == TN_KIND_FUNCTION ? "called" : "laid out");
}

static void settle(Reader *r, Type *type, uint32_t fingerprint) {
    if (type->kind == TN_KIND_FUNCTION ? abi_plan(r->cx, type) != NULL : type_lay_out(r->cx, type))
        check_fingerprint(r, fingerprint, type_fingerprint(type), type);
}

void read_types(Reader *r) {
    tn_context *cx = r->cx;
    uint32_t count = take_count(r);
    r->types = ARENA_ARRAY(&r->scratch, TypeEntry, count + 1);
    if (!r->types || !(r->link = arena_copy(&cx->arena, &r, sizeof(Reader *)))) return;
    r->type_count = count;
    for (uint32_t i = 1; i <= count && !has_failed(r); i++) find_entry(r, &r->types[i]);
    for (uint32_t i = 1; i <= count && !has_failed(r); i++) type_at(r, i);
    for (uint32_t i = 1; i <= count && !has_failed(r); i++)
        if (r->types[i].has_answer) ask(cx, type_from_handle(cx, r->types[i].handle));
    /* Parts mostly come after their wholes, so from the end few layouts wait for others. */
    for (uint32_t i = count; i > 0 && !has_failed(r); i--)
        if (r->types[i].fingerprint)
            settle(r, type_from_handle(cx, r->types[i].handle), r->types[i].fingerprint);
}

/* ---- Plans ---- */

static const AbiPlan *read_plan(Reader *r) {
    tn_context *cx = r->cx;
    uint32_t flags = take_number(r);
    tn_type result = take_type(r);
    uint32_t count = take_count(r);
    tn_type *handles = ARENA_ARRAY(&r->scratch, tn_type, count);
    Type **params = ARENA_ARRAY(&r->scratch, Type *, count);
    for (uint32_t i = 0; handles && params && i < count; i++)
        params[i] = type_from_handle(cx, handles[i] = take_type(r));
    uint32_t fixed = take_up_to(r, count);
    expect(r, fixed == count || flags & TN_SIGNATURE_VARIADIC, "a call has too many arguments");
    if (has_failed(r)) return NULL;
    Type *signature = type_from_handle(cx, tn_signature(cx, result, handles, fixed, flags));
    const AbiPlan *plan =
        signature ? abi_plan_variadic(cx, signature, params + fixed, count - fixed) : NULL;
    return plan && check_fingerprint(r, take_number(r), plan_fingerprint(plan), signature) ? plan
                                                                                           : NULL;
}

void read_plans(Reader *r) {
    uint32_t count = take_count(r);
    if (!(r->plans = ARENA_ARRAY(&r->scratch, const AbiPlan *, count + 1))) return;
    r->plan_count = count;
    for (uint32_t i = 1; i <= count && !has_failed(r); i++) r->plans[i] = read_plan(r);
}

const AbiPlan *take_plan(Reader *r) {
    const AbiPlan *plan = r->plans[take_up_to(r, r->plan_count)];
    expect(r, plan, "a call has no plan");
    return plan;
}
