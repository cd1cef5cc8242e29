/* The plain functions of tenon/derive.h. */
#include "metadata/host.h"

tn_type tn_host_type(tn_context *cx, const tn_descriptor *type) {
    return context_enter(cx, __func__) ? type_handle(cx, host_type(cx, type)) : (tn_type){0};
}

tn_const tn_host_const(tn_module *m, const tn_descriptor *type, const void *value) {
    if (!module_enter(m, __func__)) return (tn_const){0};
    return host_constant(m, type, value, HOST_ONE_VALUE, false);
}

tn_const tn_host_array(tn_module *m, const tn_descriptor *element, const void *values,
                       size_t count) {
    if (!module_enter(m, __func__)) return (tn_const){0};
    if (count <= PTRDIFF_MAX) return host_constant(m, element, values, count, false);
    context_fail(m->cx, TN_ERROR_LIMIT, "no array has %zu elements", count);
    return (tn_const){0};
}

void tn_host_bind(tn_module *m, uintptr_t address, tn_const pointer) {
    if (module_enter(m, __func__)) host_bind(m, address, pointer);
}

tn_const tn_const_global(tn_module *m, const char *name, tn_const value, uint32_t flags) {
    if (!module_enter(m, __func__) || !module_constant_from_handle(m, value)) return (tn_const){0};
    tn_global global = tn_declare_global(m, name, tn_const_type(m, value), flags);
    tn_define_global(m, global, value);
    return tn_const_address(m, global.symbol);
}

tn_const tn_const_tuple(tn_module *m, const tn_const *items, size_t count) {
    if (!module_enter(m, __func__)) return (tn_const){0};
    if (!items && count) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the list of items is null");
        return (tn_const){0};
    }
    tn_type *types = heap_allocate_zeroed(&m->cx->heap, count ? count : 1, sizeof *types);
    if (!types) return (tn_const){0};
    for (size_t i = 0; i < count; i++) types[i] = tn_const_type(m, items[i]);
    tn_type tuple = tn_tuple(m->cx, TN_LAYOUT_C, types, count);
    heap_free(&m->cx->heap, types);
    return tn_const_aggregate(m, tuple, items, count);
}

tn_const tn_const_as(tn_module *m, tn_type type, tn_const constant) {
    Type *wanted = module_enter(m, __func__) ? type_from_handle(m->cx, type) : NULL;
    return wanted ? host_coerce(m, wanted, constant) : (tn_const){0};
}
