/* Entry points. Each function gets a thunk that calls it with the fields of a tuple; the entry
 * point hands a sorted list of thunks and descriptors to the runtime, which does the rest. */
#include "metadata/descriptor.h"
#include "metadata/records.h"
#include "reflect/exports.h"
#include "runtime/dispatch.h"
#include "tenon/reflect.h"
#include "tenon/tenon.h"

static tn_type pointed_signature(tn_module *m, const tn_descriptor *pointer) {
    return tn_host_type(m->cx, pointer->child->child);
}

/* ---- Choosing and checking the functions ---- */

/* A program's start is no function to offer, and neither is another entry point. */
static bool is_callee(const HostState *state, const Symbol *function) {
    return strcmp(function->name, "main") != 0 && !map_get(&state->generated, function->id);
}

static bool choose_exports(tn_module *m, const HostState *state, Exports *chosen) {
    if (!exports_collect(m, SYMBOL_FUNCTION, chosen)) return false;
    uint32_t kept = 0;
    VECTOR_EACH (function, chosen)
        if (is_callee(state, *function)) chosen->items[kept++] = *function;
    chosen->count = kept;
    return true;
}

static bool choose_given(tn_module *m, const tn_func *functions, size_t count, Exports *chosen) {
    for (size_t i = 0; i < count; i++) {
        Symbol *function = module_function_from_handle(m, functions[i]);
        if (!function) return false;
        if (!function->name)
            return context_fail(m->cx, TN_ERROR_SYMBOL, "function %zu has no name to be called by",
                                i);
        if (!vector_push(&m->cx->heap, chosen, function)) return false;
    }
    return true;
}

/* `parameter` counts from 1, and is zero for the result. */
static bool check_part(tn_module *m, const Symbol *function, uint32_t parameter) {
    const tn_descriptor *descriptor =
        function_part_descriptor(m, function, parameter ? parameter - 1 : TN_PART_CHILD);
    tn_problem problem;
    if (!descriptor) return false;
    tn_status status = tn_check_encodable(descriptor, &problem);
    if (status == TN_STATUS_OK) return true;
    if (status == TN_STATUS_NO_MEMORY) return heap_refuse(&m->cx->heap);
    if (parameter == 0)
        return context_fail_at(m->cx, function->location, TN_ERROR_TYPE, "the result of '%s': %s",
                               function->name, problem.message);
    return context_fail_at(m->cx, function->location, TN_ERROR_TYPE, "parameter %u of '%s': %s",
                           parameter, function->name, problem.message);
}

static bool check_function(tn_module *m, const Symbol *function) {
    const Type *signature = function->type;
    if (signature->flags & TN_SIGNATURE_VARIADIC)
        return context_fail_at(m->cx, function->location, TN_ERROR_TYPE,
                               "'%s' is variadic, so its arguments have no Borsh encoding",
                               function->name);
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (!check_part(m, function, i + 1)) return false;
    return check_part(m, function, 0);
}

/* ---- Thunks ---- */

static tn_type argument_tuple(tn_module *m, const Type *signature) {
    tn_type *types = ARENA_ARRAY(&m->arena, tn_type, signature->param_count);
    if (!types) return (tn_type){0};
    for (uint32_t i = 0; i < signature->param_count; i++)
        types[i] = type_handle(m->cx, signature->params[i]);
    return tn_tuple(m->cx, TN_LAYOUT_AUTO, types, signature->param_count);
}

static tn_place pointee_as(tn_module *m, tn_builder *b, uint32_t parameter, tn_type type) {
    return tn_deref(b, tn_bit_cast(b, tn_pointer(m->cx, type, 0), tn_param(b, parameter)));
}

static tn_func build_thunk(tn_module *m, const Symbol *function, tn_type tuple) {
    const Type *signature = function->type;
    tn_value *arguments = ARENA_ARRAY(&m->arena, tn_value, signature->param_count);
    if (!arguments) return (tn_func){0};
    tn_func thunk = tn_declare(m, NULL, pointed_signature(m, runtime_records.thunk));
    tn_builder *b = tn_begin(m, thunk);
    tn_place fields = pointee_as(m, b, 0, tuple);
    for (uint32_t i = 0; i < signature->param_count; i++)
        arguments[i] = tn_load(b, tn_field_at(b, fields, i));
    tn_func callee = {symbol_handle(m, function)};
    tn_value result = tn_call(b, callee, arguments, signature->param_count);
    if (!tn_is_terminated(b)) {
        tn_store(b, pointee_as(m, b, 1, type_handle(m->cx, signature->child)), result);
        tn_return_void(b);
    }
    return tn_end(b) ? thunk : (tn_func){0};
}

/* The thunk has no address on the host, so the callee's own stands in until the conversion. */
static bool list_callee(tn_module *m, const Symbol *function, tn_rt_callee *callee) {
    tn_type tuple = argument_tuple(m, function->type);
    tn_func thunk = build_thunk(m, function, tuple);
    if (!thunk.symbol.owner) return false;
    /* The tuple's fields have the indices, and so the own types, of the signature's parameters. */
    Subject arguments = {type_from_handle(m->cx, tuple), subject_of_symbol(m, function).own};
    *callee = (tn_rt_callee){.name = function->name,
                             .arguments = subject_descriptor(m, arguments),
                             .result = function_part_descriptor(m, function, TN_PART_CHILD),
                             .call = (tn_rt_thunk)(uintptr_t)callee};
    return callee->arguments && host_bind(m, (uintptr_t)callee, tn_const_address(m, thunk.symbol));
}

static tn_const list_callees(tn_module *m, const Exports *functions) {
    tn_rt_callee *callees = ARENA_ARRAY(&m->arena, tn_rt_callee, functions->count);
    if (!callees) return (tn_const){0};
    for (uint32_t i = 0; i < functions->count; i++)
        if (!list_callee(m, functions->items[i], &callees[i])) return (tn_const){0};
    tn_const list = host_constant(m, runtime_records.callee, callees, functions->count, true);
    return tn_const_pointer_cast(m, tn_host_type(m->cx, runtime_records.callees),
                                 tn_const_global(m, NULL, list, TN_GLOBAL_CONST), 0);
}

/* ---- The exported functions ---- */

static tn_func import(tn_module *m, const char *name, tn_type signature) {
    Type *type = type_from_handle(m->cx, signature);
    return (tn_func){
        symbol_handle(m, type ? module_support(m, SYMBOL_FUNCTION, name, type) : NULL)};
}

static bool mark_generated(HostState *state, tn_func function) {
    return function.symbol.owner &&
           map_put(state->heap, &state->generated, function.symbol.index, 1);
}

/* Exports NAME_SUFFIX, which passes its one argument on to a function of the C library. */
static bool export_wrapper(tn_module *m, const char *name, const char *suffix, const char *wrapped,
                           tn_type signature) {
    const char *full_name = context_format(m->cx, "%s_%s", name, suffix);
    tn_func wrapper = full_name ? tn_declare(m, full_name, signature) : (tn_func){0};
    tn_builder *b = tn_begin(m, wrapper);
    tn_return(b, tn_call(b, import(m, wrapped, signature), TN_VALUES(tn_param(b, 0))));
    return tn_end(b) && mark_generated(host_state(m), wrapper);
}

static bool build_entry(tn_module *m, tn_func entry, const Exports *functions) {
    tn_const callees = list_callees(m, functions);
    tn_func dispatch = import(m, "tn_rt_dispatch", pointed_signature(m, runtime_records.dispatch));
    tn_builder *b = tn_begin(m, entry);
    tn_value count = tn_uint_value(b, tn_usize(m->cx), functions->count);
    tn_value arguments[] = {tn_const_value(b, callees), count, tn_param(b, 0), tn_param(b, 1)};
    tn_return(b, tn_call(b, dispatch, arguments, COUNT_OF(arguments)));
    return tn_end(b);
}

static tn_func add_entry(tn_module *m, const char *name, Exports *functions) {
    exports_sort(functions);
    VECTOR_EACH (function, functions)
        if (!check_function(m, *function)) return (tn_func){0};
    Type *signature = host_type(m->cx, runtime_records.entry_point->child->child);
    Symbol *symbol = signature ? module_add_symbol(m, SYMBOL_FUNCTION, name, signature) : NULL;
    tn_func entry = {symbol_handle(m, symbol)};
    bool done = mark_generated(host_state(m), entry) && build_entry(m, entry, functions);
    if (done && m->cx->target->architecture == ARCH_WASM32)
        done = export_wrapper(m, name, "allocate", "malloc",
                              pointed_signature(m, runtime_records.allocate)) &&
               export_wrapper(m, name, "free", "free", pointed_signature(m, runtime_records.free));
    return done ? entry : (tn_func){0};
}

tn_func tn_add_entry_point(tn_module *m, const char *name, const tn_func *functions, size_t count) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    if (!state) return (tn_func){0};
    Exports chosen = {0};
    bool is_chosen =
        functions ? choose_given(m, functions, count, &chosen) : choose_exports(m, state, &chosen);
    tn_func entry = is_chosen ? add_entry(m, name ? name : "", &chosen) : (tn_func){0};
    vector_free(state->heap, &chosen);
    return entry;
}
