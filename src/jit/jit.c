/* The JIT's public calls: making one, adding a module, and looking up. */
#include "jit/jit.h"

#include "builder/stand_in.h"
#include "compile/backends.h"
#include "compile/settings.h"
#include "host/program.h"

static bool jit_enter(tn_jit *jit, const char *call) {
    return jit && context_enter(jit->cx, call);
}

tn_jit *tn_jit_new(tn_context *cx, const tn_compile_options *options) {
    if (!context_enter(cx, __func__)) return NULL;
    if (cx->target != target_host()) {
        context_fail(cx, TN_ERROR_TARGET, "code for %s cannot run in this process, which is %s",
                     cx->target->facts.triple, target_host()->facts.triple);
        return NULL;
    }
    if (!backend_isa(cx->target)) {
        context_fail(cx, TN_ERROR_TARGET, "there is no JIT for %s", cx->target->facts.triple);
        return NULL;
    }
    tn_compile_options settled;
    if (!settle_options(cx, options, TN_FORMAT_OBJECT, &settled)) return NULL;
    tn_jit *jit = heap_allocate_zeroed(&cx->heap, 1, sizeof *jit);
    if (!jit) return NULL;
    context_retain(cx);
    jit->cx = cx;
    jit->options = settled;
    jit->arena.heap = &cx->heap;
    jit->loader.memory = (Memory){.heap = heap_without_hook(cx), .isa = backend_isa(cx->target)};
    const char *folder = settled.debug_folder;
    if (!folder || (jit->options.debug_folder = arena_string(&jit->arena, folder, strlen(folder))))
        return jit;
    tn_jit_release(jit);
    return NULL;
}

static bool check_kind(tn_context *cx, const char *name, const Type *type, bool wants_function) {
    return (type->kind == TN_KIND_FUNCTION) == wants_function ||
           context_fail(cx, TN_ERROR_TYPE, "'%s' is %s", name,
                        wants_function ? "a global, not a function" : "a function, not a global");
}

/* ---- The host's definitions ---- */

static bool define(tn_jit *jit, const char *name, tn_type type, void *address, bool is_function) {
    tn_context *cx = jit->cx;
    Type *known_type = type_from_handle(cx, type);
    if (!known_type) return false;
    if (!name || !address)
        return context_fail(cx, TN_ERROR_ARGUMENT, "the %s is null", name ? "address" : "name");
    if (!check_kind(cx, name, known_type, is_function)) return false;
    if (names_find(&jit->names, name))
        return context_fail(cx, TN_ERROR_SYMBOL, "duplicate symbol '%s': the JIT has it already",
                            name);

    Export *export = ARENA_NEW(&jit->arena, Export);
    char *copy = arena_string(&jit->arena, name, strlen(name));
    if (!export || !copy) return false;
    *export = (Export){.name = copy, .type = known_type, .address = address};
    return names_add(&cx->heap, &jit->names, export, false);
}

bool tn_jit_define_function(tn_jit *jit, const char *name, tn_type signature,
                            tn_function_pointer function) {
    return jit_enter(jit, __func__) && define(jit, name, signature, (void *)function, true);
}

bool tn_jit_define_global(tn_jit *jit, const char *name, tn_type type, void *address) {
    return jit_enter(jit, __func__) && define(jit, name, type, address, false);
}

/* ---- Adding a module ---- */

/* Its arrays last until the next module is added. */
static bool start_binding(tn_jit *jit, uint32_t count, Binding *binding) {
    size_t words = 2 * (size_t)count + count / sizeof(void *) + 1;
    if (!vector_resize(&jit->cx->heap, &jit->binding_space, words)) return false;
    void **space = memset((void *)jit->binding_space.items, 0, words * sizeof(void *));
    *binding = (Binding){space, space + count, (uint8_t *)(space + 2 * (size_t)count)};
    return true;
}

/* Destructors are its first exit handler, and so run after any that it adds by itself. */
static bool await_destructors(tn_code *code) {
    if (code->startup.destructors.count == 0) return true;
    code->has_exit_handlers = true;
    return program_at_exit(startup_destruct, &code->startup, code) ||
           heap_refuse(&code->jit->cx->heap);
}

static bool load_object(Binder *binder, Object *object) {
    tn_code *code = binder->code;
    Loader *loader = &binder->jit->loader;
    uint64_t spare_size = (uint64_t)binder->provided_count * ISA_ADAPTER_SIZE;
    double start = clock_seconds();
    bool is_loaded =
        image_place(&code->image, loader, object, spare_size, &binder->binding, &code->arena) &&
        (!binder->provided_count || bind_provided(binder, object)) &&
        image_fill(&code->image, loader, object, &binder->binding, &code->arena) &&
        startup_read(&code->startup, object, &code->arena) && await_destructors(code);
    Report *report = &output_state(binder->module)->report;
    timing_add_span(&report->timings[TN_PHASE_LINK], start, clock_seconds());
    return is_loaded;
}

static bool load(tn_code *code, tn_module *m, const tn_compile_options *options) {
    Compilation *compilation = &code->jit->compilation;
    Binder binder = {.code = code, .jit = code->jit, .cx = m->cx, .module = m};
    if (!start_binding(code->jit, m->symbols.count, &binder.binding)) return false;
    job_start(&compilation->job, m, options);
    compilation->job.exposures = binder.binding.exposures;
    bool is_loaded = bind_module(&binder) && compile_to_object(compilation, m) &&
                     load_object(&binder, &compilation->object);
    compilation_end(compilation, m->cx);
    return job_report(&compilation->job) && is_loaded && publish_module(&binder);
}

static bool has_name(const void *jit, const char *name) {
    return names_find(&((const tn_jit *)jit)->names, name);
}

static tn_code *add_module(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    if (!m || m->cx != jit->cx) {
        context_fail(jit->cx, TN_ERROR_HANDLE, "the module %s",
                     m ? "belongs to another context than the JIT" : "is null");
        return NULL;
    }
    tn_code *code = module_prepare(m, (Neighbours){has_name, jit}) ? code_new(jit) : NULL;
    if (!code) return NULL;
    if (!load(code, m, options)) {
        code_discard(code);
        return NULL;
    }
    code_hold(code);
    startup_construct(&code->startup);
    return code;
}

tn_code *tn_jit_add(tn_jit *jit, tn_module *m) {
    return jit_enter(jit, __func__) ? add_module(jit, m, &jit->options) : NULL;
}

tn_code *tn_jit_add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    tn_compile_options settled;
    if (!jit_enter(jit, __func__) || !settle_options(jit->cx, options, TN_FORMAT_OBJECT, &settled))
        return NULL;
    return add_module(jit, m, &settled);
}

/* ---- Looking up ---- */

/* With a null `code`, the one that counts. */
static const Export *find_export(tn_jit *jit, const tn_code *code, const char *name) {
    const Export *first = name ? names_find(&jit->names, name) : NULL, *export = first;
    if (first && !first->type) first = export = NULL; /* it stands for a module */
    while (export && code && export->code != code)
        export = export->next == first ? NULL : export->next;
    if (!export)
        context_fail(jit->cx, TN_ERROR_SYMBOL, "the %s has no export named '%s'",
                     code ? "code" : "JIT", name ? name : "");
    return export;
}

static void *look_up(tn_jit *jit, const tn_code *code, const char *name, tn_type handle,
                     bool wants_function) {
    Type *type = type_from_handle(jit->cx, handle);
    const Export *export = type ? find_export(jit, code, name) : NULL;
    if (!export) return NULL;
    if (!check_kind(jit->cx, name, export->type, wants_function) ||
        !check_export_type(jit->cx, export, type, "asked for"))
        return NULL;
    if (!export->is_thread_local) return export->address;
    void *copy = thread_local_address(export->address);
    return copy ? copy : heap_refuse(&jit->cx->heap);
}

tn_function_pointer tn_code_function(tn_code *code, const char *name, tn_type signature) {
    if (!code || !jit_enter(code->jit, __func__)) return NULL;
    return (tn_function_pointer)look_up(code->jit, code, name, signature, true);
}

void *tn_code_global(tn_code *code, const char *name, tn_type type) {
    if (!code || !jit_enter(code->jit, __func__)) return NULL;
    return look_up(code->jit, code, name, type, false);
}

tn_function_pointer tn_jit_function(tn_jit *jit, const char *name, tn_type signature) {
    if (!jit_enter(jit, __func__)) return NULL;
    return (tn_function_pointer)look_up(jit, NULL, name, signature, true);
}

void *tn_jit_global(tn_jit *jit, const char *name, tn_type type) {
    return jit_enter(jit, __func__) ? look_up(jit, NULL, name, type, false) : NULL;
}
