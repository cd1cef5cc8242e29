/* A module's explainer, and the own types that it has been told of. */
#include "metadata/explain.h"

static const void *own_type(const tn_module *m, Subject subject) {
    const HostState *state = m->host.state;
    if (!state || !state->explainer.explain) return NULL;
    return subject.own ? subject.own : (void *)map_get(&state->own_types, subject.type->index);
}

bool subject_is_special(const tn_module *m, Subject subject) {
    return own_type(m, subject) != own_type(m, (Subject){subject.type, NULL});
}

uint64_t subject_key(tn_module *m, Subject subject) {
    if (!subject_is_special(m, subject)) return subject.type->index;
    HostState *state = m->host.state;
    uint64_t number = map_get(&state->own_numbers, (uintptr_t)subject.own);
    if (!number) {
        number = state->own_numbers.count + 1;
        if (!map_put(state->heap, &state->own_numbers, (uintptr_t)subject.own, number)) return 0;
    }
    return number << 32 | subject.type->index;
}

Subject subject_of_symbol(const tn_module *m, const Symbol *symbol) {
    const HostState *state = m->host.state;
    SymbolId id = symbol->state == SYMBOL_ALIAS ? symbol->aliased : symbol->id;
    return (Subject){symbol->type, state ? (void *)map_get(&state->own_symbols, id) : NULL};
}

/* ---- Asking ---- */

static bool check_answered(OuterCall *outer, const Type *type, bool has_answered) {
    tn_context *cx = outer_call_resume(outer, false);
    return has_answered ||
           context_fail(cx, TN_ERROR_CALLBACK, "the explanation of %s failed", type_name(cx, type));
}

bool subject_part(tn_module *m, Subject whole, uint32_t index, Type *type, Subject *part) {
    *part = (Subject){type, NULL};
    const void *own = type ? own_type(m, whole) : NULL;
    if (!own) return true;
    const tn_explainer *explainer = &((HostState *)m->host.state)->explainer;
    OuterCall outer = outer_call(m->cx);
    return check_answered(&outer, whole.type,
                          explainer->part(explainer->data, own, index, &part->own));
}

static bool is_bare_enum(const Type *type) {
    return type->kind == TN_KIND_ENUM && !type->is_exhaustive && type->field_count == 0;
}

static bool errors_suit(const Type *type, const tn_explanation *said) {
    for (size_t i = 0; i < said->error_count; i++) {
        if (!said->errors || !said->errors[i].name) return false;
        uint128 code = from_wide(said->errors[i].value);
        if (code == 0 || !type_holds(type, code, false)) return false;
    }
    return true;
}

static bool suits(const Type *type, const tn_explanation *said) {
    switch (said->trait) {
    case 0: return true;
    case TN_TRAIT_ERROR_SET: return is_bare_enum(type) && errors_suit(type, said);
    case TN_TRAIT_ERROR_UNION:
        return type->kind == TN_KIND_STRUCT && type->field_count == 2 &&
               is_bare_enum(type->fields[1].type) && type->layout != TN_LAYOUT_PACKED &&
               !type->fields[0].is_bit_field && !type->fields[1].is_bit_field;
    case TN_TRAIT_SENTINEL:
        return type->kind == TN_KIND_SLICE || (type->kind == TN_KIND_ARRAY && type->length > 0);
    case TN_TRAIT_FLOAT_BITS:
        return type->kind == TN_KIND_INT && !type->is_signed &&
               (type->bits == 16 || type->bits == 80 || type->bits == 128);
    default: return false;
    }
}

bool subject_explain(tn_module *m, Subject subject, tn_explanation *explanation) {
    *explanation = (tn_explanation){0};
    const void *own = own_type(m, subject);
    if (!own) return true;
    const tn_explainer *explainer = &((HostState *)m->host.state)->explainer;
    OuterCall outer = outer_call(m->cx);
    return check_answered(&outer, subject.type,
                          explainer->explain(explainer->data, own, explanation)) &&
           (suits(subject.type, explanation) ||
            context_fail_types(m->cx, NULL, subject.type, "the explanation of %s does not suit it",
                               type_name(m->cx, subject.type)));
}

/* ---- Telling ---- */

void tn_set_explainer(tn_module *m, const tn_explainer *explainer) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    tn_explainer given;
    if (!state || !context_read_options(m->cx, &given, sizeof given, explainer, "tn_explainer"))
        return;
    if (!given.explain || !given.part)
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the explainer lacks a function");
    else if (state->descriptors.count)
        context_fail(m->cx, TN_ERROR_STATE, "the module has made a descriptor already");
    else
        state->explainer = given;
}

static HostState *enter_explained(tn_module *m, const char *call) {
    if (!module_enter(m, call)) return NULL;
    HostState *state = m->host.state;
    if (state && state->explainer.explain) return state;
    context_fail(m->cx, TN_ERROR_STATE, "the module has no explainer");
    return NULL;
}

void tn_explain_type(tn_module *m, tn_type type, const void *own) {
    HostState *state = enter_explained(m, __func__);
    const Type *explained = state ? type_from_handle(m->cx, type) : NULL;
    if (explained && own) map_put(state->heap, &state->own_types, explained->index, (uintptr_t)own);
}

void tn_explain_function(tn_module *m, tn_func function, const void *own) {
    HostState *state = enter_explained(m, __func__);
    const Symbol *symbol = state ? module_function_from_handle(m, function) : NULL;
    if (symbol && own) map_put(state->heap, &state->own_symbols, symbol->id, (uintptr_t)own);
}

void tn_explain_global(tn_module *m, tn_global global, const void *own) {
    HostState *state = enter_explained(m, __func__);
    const Symbol *symbol = state ? module_global_from_handle(m, global) : NULL;
    if (symbol && own) map_put(state->heap, &state->own_symbols, symbol->id, (uintptr_t)own);
}
