/* Writing patterns. Each is first made as the runtime's own C struct, and reaches the module as any
 * other host value does. */
#include "metadata/pattern.h"

#include "metadata/descriptor.h"
#include "metadata/records.h"
#include "types/kind.h"

/* ---- The layout of metadata on the target ---- */

static Type *laid_out(tn_context *cx, const tn_descriptor *described) {
    Type *type = host_type(cx, described);
    return type && type_lay_out(cx, type) ? type : NULL;
}

static uint64_t offset_in(tn_context *cx, const tn_descriptor *described, const char *name) {
    Type *type = laid_out(cx, described);
    int32_t index = type ? type_find_field(cx, type, name) : -1;
    return index >= 0 ? type->fields[index].offset : 0;
}

uint64_t metadata_member_offset(tn_context *cx, const char *name) {
    return offset_in(cx, runtime_records.metadata, name);
}

uint64_t metadata_descriptor_offset(tn_context *cx, const char *name) {
    return offset_in(cx, runtime_records.descriptor, name);
}

uint64_t metadata_field_offset(tn_context *cx, uint32_t index) {
    const Type *metadata = laid_out(cx, runtime_records.metadata);
    return metadata ? metadata->size + index * cx->usize_type->size : 0;
}

/* ---- The module's state ---- */

static void release_state(void *opaque) {
    PatternState *state = opaque;
    map_free(state->heap, &state->patterns);
    map_free(state->heap, &state->name_uses);
    map_free(state->heap, &state->generated);
    vector_free(state->heap, &state->unfilled);
    vector_free(state->heap, &state->owed);
}

PatternState *pattern_state(tn_module *m) {
    if (m->patterns.state) return m->patterns.state;
    PatternState *state = ARENA_NEW(&m->arena, PatternState);
    if (!state) return NULL;
    state->heap = &m->cx->heap;
    m->patterns = (Attachment){state, release_state};
    return state;
}

static Type *generated_signature(tn_context *cx, Type *type, uint32_t operation) {
    Type *pointer = type_plain_pointer(cx, type, 0);
    Type *address = type_plain_pointer(cx, cx->void_type, TN_POINTER_CONST);
    Type *params[] = {pointer, operation == OPERATION_CALL ? address : pointer, address};
    return type_signature(cx, cx->void_type, params, COUNT_OF(params), 0);
}

Symbol *generated_function(tn_module *m, Type *type, uint32_t operation) {
    static const char *const verbs[] = {"copy",        "take",        "destroy",
                                        "assign_copy", "assign_take", "call"};
    PatternState *state = pattern_state(m);
    if (!state) return NULL;
    uint64_t key = (uint64_t)type->index << 8 | operation;
    Symbol *function = (Symbol *)map_get(&state->generated, key);
    if (function) return function;

    const char *name = context_phrase(m->cx, "%s.%s", type_name(m->cx, type), verbs[operation]);
    if (name) name = arena_string(&m->arena, name, strlen(name));
    Type *signature = name ? generated_signature(m->cx, type, operation) : NULL;
    if (!signature || !vector_reserve(state->heap, &state->owed, 1) ||
        !(function = module_add_symbol(m, SYMBOL_FUNCTION, NULL, signature)))
        return NULL;
    function->source_name = name;
    state->owed.items[state->owed.count++] = (Owed){function, type, operation};
    return map_put(state->heap, &state->generated, key, (uintptr_t)function) ? function : NULL;
}

/* ---- Keys. Separately built modules compare them, so they come from no hash that may vary. ----
 */

static uint64_t add_to_key(uint64_t key, uint64_t number) {
    key = (key ^ number) * 0xff51afd7ed558ccdU;
    return key ^ key >> 32;
}

static uint64_t structural_key(const Type *type) {
    tn_bit_range bits = type->pointer_bits;
    uint64_t key = add_to_key(0, type->kind | type->flags << 8 | type->layout << 16);
    key = add_to_key(key, type->stated_alignment);
    return add_to_key(key,
                      (uint64_t)bits.host_size << 32 | (uint64_t)bits.offset << 16 | bits.width);
}

/* The runtime adds the descriptor's identity. Types of one module that share a name stay apart. */
static bool named_key(PatternState *state, const Type *type, tn_rt_pattern *pattern) {
    uint64_t name = 0;
    for (const char *next = pattern->descriptor->name; *next; next++)
        name = add_to_key(name, (uint8_t)*next);
    uintptr_t earlier = map_get(&state->name_uses, name);
    pattern->key = add_to_key(add_to_key(earlier, type->location.line), pattern->own_demands);
    return map_put(state->heap, &state->name_uses, name, earlier + 1);
}

/* ---- Filling patterns in ---- */

typedef struct Writer {
    tn_module *m;
    tn_context *cx;
    PatternState *state;
} Writer;

/* It may be empty as yet. */
static tn_rt_pattern *reach_subject(Writer *w, Subject subject) {
    PatternState *state = w->state;
    if (subject.type) subject.type = type_substitute(w->cx, subject.type, (TypeList){0}, NULL);
    uint64_t key = subject.type ? subject_key(w->m, subject) : 0;
    if (!key) return NULL;
    tn_rt_pattern *pattern = (tn_rt_pattern *)map_get(&state->patterns, key);
    if (pattern) return pattern;
    pattern = ARENA_NEW(&w->m->arena, tn_rt_pattern);
    if (!pattern || !vector_reserve(state->heap, &state->unfilled, 1) ||
        !map_put(state->heap, &state->patterns, key, (uintptr_t)pattern))
        return NULL;
    state->unfilled.items[state->unfilled.count++] = subject;
    return pattern;
}

static tn_rt_pattern *reach(Writer *w, Type *type) {
    return reach_subject(w, (Subject){type, NULL});
}

static tn_rt_pattern *reach_part(Writer *w, Subject whole, uint32_t index, Type *type) {
    Subject part;
    return subject_part(w->m, whole, index, type, &part) ? reach_subject(w, part) : NULL;
}

static const tn_rt_part *parts_from_list(Writer *w, TypeList list) {
    tn_rt_part *parts = ARENA_ARRAY(&w->m->arena, tn_rt_part, list.count);
    for (uint32_t i = 0; parts && i < list.count; i++)
        if (!(parts[i].pattern = reach(w, list.items[i]))) return NULL;
    return parts;
}

static bool give_list(Writer *w, tn_rt_pattern *pattern, TypeList list) {
    pattern->parts.len = list.count;
    return (pattern->parts.ptr = parts_from_list(w, list));
}

static bool give_fields(Writer *w, tn_rt_pattern *pattern, Subject subject) {
    Type *type = subject.type;
    pattern->parts.len = pattern->descriptor->fields.len;
    tn_rt_part *parts = ARENA_ARRAY(&w->m->arena, tn_rt_part, pattern->parts.len);
    for (uint32_t i = 0; parts && i < pattern->parts.len; i++) {
        const Field *field = &type->fields[i];
        if (type->generic && !type_check_mentions(w->cx, field->type, type)) return false;
        parts[i] = (tn_rt_part){reach_part(w, subject, i, field->type), field->stated_alignment};
        if (!parts[i].pattern) return false;
    }
    return (pattern->parts.ptr = parts);
}

/* The host's side of a function is its Symbol's address, which is bound to the function. */
static bool give_function(Writer *w, tn_function_pointer *member, const Symbol *function) {
    Type *type = function ? host_type(w->cx, runtime_records.function_pointer) : NULL;
    if (!type) return false;
    ConstantDraft draft = {w->cx, &w->m->arena, {.type = type}};
    *member = (tn_function_pointer)(uintptr_t)function;
    return constant_address(&draft, function->id, 0) &&
           host_bind(w->m, (uintptr_t)function, module_add_constant(w->m, &draft.result));
}

static bool give_witnesses(Writer *w, tn_rt_pattern *pattern, Type *type) {
    tn_function_pointer *members[] = {&pattern->copy, &pattern->take, &pattern->destroy};
    uint32_t wanted = pattern->own_demands;
    if (wanted & FORBIDS_COPY) wanted &= ~DEMANDS_COPY;
    for (uint32_t i = 0; i < COUNT_OF(members); i++)
        if (wanted & 1U << i && !give_function(w, members[i], generated_function(w->m, type, i)))
            return false;
    return true;
}

static bool fill_structural(Writer *w, tn_rt_pattern *pattern, Subject subject) {
    Type *type = subject.type;
    pattern->key = structural_key(type);
    pattern->states_alignment = type->stated_alignment;
    if (type_is_record(type)) return give_fields(w, pattern, subject);
    if (!(pattern->child = reach_part(w, subject, TN_PART_CHILD, type->child))) return false;
    if (type_is_sequence(type)) return (pattern->count = reach(w, type_count_of(w->cx, type)));
    if (type->kind == TN_KIND_FUNCTION)
        return give_list(w, pattern, (TypeList){type->params, type->param_count});
    return give_fields(w, pattern, subject);
}

static PatternForm form_of(const Type *type) {
    if (type_is_parameter(type)) return PATTERN_PARAMETER;
    if (type->kind == TN_KIND_COUNT) return PATTERN_COUNT;
    if (type_is_instance(type)) return PATTERN_INSTANCE;
    if (type->generic) return type_is_record(type) ? PATTERN_RECORD : PATTERN_LEAF;
    return type->name || kind_is_in(type->kind, PRIMITIVE_KINDS) ? PATTERN_LEAF
                                                                 : PATTERN_STRUCTURAL;
}

static bool fill_form(Writer *w, tn_rt_pattern *pattern, Subject subject) {
    Type *type = subject.type;
    uint32_t demands = 0;
    if (type_has_size(type) && !type_demands(w->cx, type, &demands)) return false;
    pattern->is_dynamic = type->is_dynamic;
    pattern->own_demands = pattern->form == PATTERN_LEAF ? demands : own_demands(type);
    pattern->inherited_demands = inherited_demands(type);
    if (pattern->form == PATTERN_STRUCTURAL) return fill_structural(w, pattern, subject);
    return named_key(w->state, type, pattern) && give_witnesses(w, pattern, type) &&
           (pattern->form == PATTERN_LEAF || give_fields(w, pattern, subject));
}

/* What a front end says of a type is in its descriptor, which only a leaf keeps whole. */
static bool fill(Writer *w, Subject subject) {
    Type *type = subject.type;
    tn_rt_pattern *pattern =
        (tn_rt_pattern *)map_get(&w->state->patterns, subject_key(w->m, subject));
    const TypeList *parameters = type_parameters(w->cx, type);
    const tn_rt_part *listed = parameters ? parts_from_list(w, *parameters) : NULL;
    if (!pattern || !listed) return false;
    pattern->parameters.ptr = listed;
    pattern->parameters.len = parameters->count;
    bool is_explained = parameters->count == 0 && subject_is_special(w->m, subject);
    pattern->form = is_explained ? PATTERN_LEAF : form_of(type);
    pattern->origin = &w->state->origin;
    if (pattern->form == PATTERN_COUNT) {
        pattern->key = type->length;
        return true;
    }
    const Generic *generic = type->generic;
    if (generic && pattern->form == PATTERN_INSTANCE)
        return (pattern->child = reach(w, generic->origin)) &&
               give_list(w, pattern, (TypeList){generic->arguments, generic->parameters.count});
    if (!(pattern->descriptor = subject_descriptor(w->m, subject))) return false;
    return pattern->form == PATTERN_PARAMETER || fill_form(w, pattern, subject);
}

/* A type's callbacks run while it is still waiting. If one of them asks for a pattern, it finds
 * none half filled, and fills in all that wait. */
static bool fill_next(Writer *w) {
    PatternState *state = w->state;
    Subject subject = vector_last(&state->unfilled);
    Type *type = subject.type;
    uint32_t demands;
    if (!subject_descriptor(w->m, subject) ||
        (type_has_size(type) && !type_demands(w->cx, type, &demands)))
        return false;
    return state->unfilled.count == 0 || fill(w, vector_pop(&state->unfilled));
}

static bool fill_all(Writer *w) {
    PatternState *state = w->state;
    while (state->unfilled.count) {
        if (fill_next(w)) continue;
        state->unfilled.count = 0;
        map_free(state->heap, &state->patterns);
        return false;
    }
    return true;
}

Symbol *pattern_symbol(tn_module *m, Subject subject, const Symbol *panic_handler) {
    Writer w = {m, m->cx, pattern_state(m)};
    if (!w.state ||
        (!w.state->origin.panic && !give_function(&w, &w.state->origin.panic, panic_handler)))
        return NULL;
    tn_rt_pattern *pattern = reach_subject(&w, subject);
    if (!pattern || !fill_all(&w)) return NULL;
    tn_const address =
        host_constant(m, runtime_records.pattern_pointer->child, &pattern, HOST_ONE_VALUE, true);
    if (!address.owner) return NULL;
    return module_symbol(m, module_constant_from_handle(m, address)->relocations->symbol);
}
