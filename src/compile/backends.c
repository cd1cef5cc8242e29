/* The one place that names a back end. */
#include "compile/backends.h"

#include "backend/a64/backend.h"
#include "backend/llvm/backend.h"
#include "backend/x64/backend.h"

static const Backend *const backends[] = {
#ifdef TENON_X64
    &x64_backend,
    &x64_windows_backend,
#endif
#ifdef TENON_A64
    &a64_backend,
#endif
#if TENON_LLVM
    &llvm_backend,
#endif
};

const Backend *backend_find(tn_backend kind, const Target *target) {
    if (kind == TN_BACKEND_DEFAULT) kind = TN_BACKEND_DIRECT;
    for (size_t i = 0; i < COUNT_OF(backends); i++)
        if (backends[i]->kind == kind && backends[i]->serves(target)) return backends[i];
    return NULL;
}

const Backend *backend_optimizing(const Backend *backend, const tn_context *cx) {
    return backend && (!backend->can_optimize || backend->can_optimize(cx)) ? backend->optimizing
                                                                            : NULL;
}

const Backend *backend_choose(const tn_compile_options *options, const tn_context *cx) {
    const Backend *backend = backend_find(options->backend, cx->target);
    const Backend *optimizing =
        options->optimization != TN_O0 ? backend_optimizing(backend, cx) : NULL;
    return optimizing ? optimizing : backend;
}

const Isa *backend_isa(const Target *target) {
    const Backend *direct = backend_find(TN_BACKEND_DIRECT, target);
    return direct ? direct->isa : NULL;
}
