/* Making a JIT, ending it, and the host's definitions. */
#include "jit/jit.h"

#include "compile/backends.h"
#include "compile/settings.h"
#include "jit/cache.h"
#include "jit/profile.h"

bool jit_check_target(tn_context *cx) {
    if (cx->target != target_host())
        return context_fail(cx, TN_ERROR_TARGET,
                            "code for %s cannot run in this process, which is %s",
                            cx->target->facts.triple, target_host()->facts.triple);
    return true;
}

void jit_start_job(const tn_jit *jit, Job *job, const tn_module *m,
                   const tn_compile_options *options) {
    job_start(job, m, options);
    job->heap.reallocate = jit->heap.reallocate;
    job->heap.data = jit->heap.data;
}

static bool keep_text(tn_jit *jit, const char **text) {
    return !*text || (*text = arena_string(&jit->arena, *text, strlen(*text)));
}

static bool configure(tn_jit *jit, const tn_compile_options *compile_options,
                      const tn_jit_options *jit_options) {
    tn_jit_options chosen;
    if (!context_read_options(jit->cx, &chosen, sizeof chosen, jit_options, "tn_jit_options") ||
        !settle_options(jit->cx, compile_options, TN_FORMAT_OBJECT, &jit->options) ||
        !cache_open(jit->cx, &chosen, &jit->arena, &jit->cache) ||
        !profile_open(jit->cx, &chosen, &jit->loader))
        return false;
    jit->refuses_constructors = chosen.refuses_constructors;
    jit->guards_constructors = chosen.guards_constructors;
    jit->has_loose_host_types = chosen.loose_host_types;
    jit->options.debug_info |= jit->loader.writes_jitdump;
    if (!keep_text(jit, &jit->options.debug_folder) ||
        !keep_text(jit, &jit->options.skipped_passes))
        return false;
    return !chosen.tiered || tiers_open(jit, compile_options, chosen.hot_count);
}

static tn_jit *new_jit(tn_context *cx, const char *call, const tn_compile_options *compile_options,
                       const tn_jit_options *jit_options) {
    if (!context_enter(cx, call) || !jit_check_target(cx)) return NULL;
    if (!backend_isa(cx->target)) {
        context_fail(cx, TN_ERROR_TARGET, "there is no JIT for %s", cx->target->facts.triple);
        return NULL;
    }
    tn_jit *jit = heap_allocate_zeroed(&cx->heap, 1, sizeof *jit);
    if (!jit) return NULL;
    context_retain(cx);
    jit->cx = cx;
    jit->heap = heap_without_hook(cx);
    jit->arena.heap = &cx->heap;
    jit->loader.memory = (Memory){.heap = jit->heap, .isa = backend_isa(cx->target)};
    if (configure(jit, compile_options, jit_options)) return jit;
    tn_jit_release(jit);
    return NULL;
}

tn_jit *tn_jit_new(tn_context *cx, const tn_compile_options *options) {
    return new_jit(cx, __func__, options, NULL);
}

tn_jit *tn_jit_new_with(tn_context *cx, const tn_compile_options *compile_options,
                        const tn_jit_options *jit_options) {
    return new_jit(cx, __func__, compile_options, jit_options);
}

void jit_free(tn_jit *jit) {
    tn_context *cx = jit->cx;
    workspaces_free(jit);
    stubs_free(&jit->stubs, &jit->loader.memory);
    memory_free(&jit->loader.memory);
    debugger_close(&jit->loader.debugger);
    system_close(&jit->loader.system);
    names_free(&jit->heap, &jit->names);
    arena_free(&jit->arena);
    heap_free(&cx->heap, jit);
    tn_context_release(cx);
}

/* ---- The host's definitions ---- */

static bool add_definition(tn_jit *jit, const char *name, Type *type, void *address) {
    tn_context *cx = jit->cx;
    if (names_find(&jit->names, name))
        return context_fail(cx, TN_ERROR_SYMBOL, "duplicate symbol '%s': the JIT has it already",
                            name);
    Export *export = ARENA_NEW(&jit->arena, Export);
    char *copy = arena_string(&jit->arena, name, strlen(name));
    if (!export || !copy) return false;
    *export = (Export){.name = copy, .cx = cx, .type = type, .address = address};
    jit->published_count++;
    return names_add(&cx->heap, &jit->names, export, false);
}

static bool define(tn_jit *jit, const char *call, const char *name, tn_type handle, void *address,
                   bool is_function) {
    Type *type = jit ? type_enter(jit->cx, call, handle) : NULL;
    if (!type) return false;
    if (!name || !address)
        return context_fail(jit->cx, TN_ERROR_ARGUMENT, "the %s is null",
                            name ? "address" : "name");
    if (!check_kind(jit->cx, name, type, is_function)) return false;
    jit_lock(jit);
    bool is_defined = add_definition(jit, name, type, address);
    jit_unlock(jit);
    return is_defined;
}

bool tn_jit_define_function(tn_jit *jit, const char *name, tn_type signature,
                            tn_function_pointer function) {
    return define(jit, __func__, name, signature, (void *)function, true);
}

bool tn_jit_define_global(tn_jit *jit, const char *name, tn_type type, void *address) {
    return define(jit, __func__, name, type, address, false);
}
