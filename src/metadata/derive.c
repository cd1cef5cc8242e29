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

tn_const tn_const_as(tn_module *m, tn_type type, tn_const constant) {
    Type *wanted = module_enter(m, __func__) ? type_from_handle(m->cx, type) : NULL;
    return wanted ? host_coerce(m, wanted, constant) : (tn_const){0};
}
