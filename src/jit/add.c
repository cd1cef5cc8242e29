/* Adding a module, in three steps: bind its names, compile it, and load and publish it. The JIT is
 * locked for the first and the last. If another thread has published one of its names in between,
 * the binding no longer holds, and it all starts again. */
#include "builder/stand_in.h"
#include "compile/settings.h"
#include "host/program.h"
#include "jit/cache.h"
#include "jit/lend.h"
#include "jit/object_file.h"
#include "types/processor.h"

/* ---- Workspaces ---- */

/* An open compiler remembers the processor, so only those for the JIT's own are kept. */
static bool has_usual_processor(const Binder *binder) {
    return context_has_same_processor(binder->cx, binder->jit->cx);
}

static bool take_workspace(Binder *binder, const tn_compile_options *options) {
    tn_jit *jit = binder->jit;
    Workspace *space = jit->idle_workspaces;
    if (space)
        jit->idle_workspaces = space->next;
    else if (!(space = heap_allocate_zeroed(&jit->heap, 1, sizeof *space)))
        return heap_refuse(&binder->cx->heap);
    if (!has_usual_processor(binder)) compilation_free(&space->compilation);
    binder->workspace = space;
    space->loans.count = 0;
    space->scratch.heap = &space->compilation.job.heap;
    binder->job = &space->compilation.job;
    jit_start_job(jit, binder->job, binder->module, options);

    size_t count = binder->module->symbols.count, words = 2 * count + count / sizeof(void *) + 1;
    if (!vector_resize(&binder->job->heap, &space->binding_space, words)) return false;
    void **all = memset((void *)space->binding_space.items, 0, words * sizeof(void *));
    binder->binding = (Binding){all, all + count, (uint8_t *)(all + 2 * count)};
    binder->job->exposures = binder->binding.exposures;
    return true;
}

/* False if its job has failed. */
static bool return_workspace(const Binder *binder) {
    Workspace *space = binder->workspace;
    if (!space) return false;
    compilation_end(&space->compilation, binder->cx);
    if (!has_usual_processor(binder)) compilation_free(&space->compilation);
    if (space->scratch.chunk) arena_rewind(&space->scratch, (ArenaMark){0});
    space->next = binder->jit->idle_workspaces;
    binder->jit->idle_workspaces = space;
    return job_report(binder->job);
}

void workspaces_free(tn_jit *jit) {
    for (Workspace *space; (space = jit->idle_workspaces);) {
        jit->idle_workspaces = space->next;
        compilation_free(&space->compilation);
        vector_free(&jit->heap, &space->binding_space);
        vector_free(&jit->heap, &space->agreements);
        vector_free(&jit->heap, &space->loans);
        arena_free(&space->scratch);
        heap_free(&jit->heap, space);
    }
}

/* ---- Loading ---- */

static bool check_startup(const tn_code *code) {
    const Startup *startup = &code->startup;
    return !code->jit->refuses_constructors ||
           startup->constructors.count + startup->destructors.count == 0 ||
           context_fail(code->cx, TN_ERROR_STATE,
                        "the code has a constructor or a destructor, and this JIT runs none");
}

/* The process's unwinder reads such a table, and so trusts it, though the host calls nothing. */
static bool check_unwind_tables(const Binder *binder) {
    const tn_module *m = binder->module;
    for (SymbolId id = 1; binder->jit->refuses_constructors && id < m->symbols.count; id++) {
        const char *section = module_symbol(m, id)->section;
        if (section && strcmp(section, ".eh_frame") == 0)
            return context_fail(binder->cx, TN_ERROR_STATE,
                                "the code has unwind tables of its own, and this JIT takes none");
    }
    return true;
}

/* Destructors are its first exit handler, and so run after any that it adds by itself. */
static bool await_destructors(tn_code *code) {
    if (code->startup.destructors.count == 0) return true;
    code->has_exit_handlers = true;
    return program_at_exit(startup_destruct, &code->startup, code) || heap_refuse(&code->cx->heap);
}

static bool load_object(Binder *binder, Object *object) {
    tn_code *code = binder->code;
    Loader *loader = &binder->jit->loader;
    uint64_t spare_size = (uint64_t)binder->provided_count * ISA_ADAPTER_SIZE;
    double start = clock_seconds();
    bool is_loaded =
        image_place(&code->image, loader, object, spare_size, &binder->binding, &code->arena) &&
        (!binder->provided_count || bind_provided(binder, object));
    if (is_loaded && code->tiering) tiering_bind(binder);
    is_loaded = is_loaded &&
                image_fill(&code->image, loader, object, &binder->binding, &code->arena) &&
                startup_read(&code->startup, object, &code->arena) && check_startup(code) &&
                await_destructors(code);
    Report *report = &output_state(binder->module)->report;
    timing_add_span(&report->timings[TN_PHASE_LINK], start, clock_seconds());
    return is_loaded;
}

/* The quick tier's options are what marks a module as tiered. */
static bool is_tiered(const Binder *binder) {
    const Tiers *tiers = binder->jit->tiers;
    return tiers && binder->request->options == &tiers->quick;
}

/* Tiered code holds addresses of this process, so it is never cached. */
static bool compile(const Binder *binder, tn_module *m) {
    Compilation *compilation = &binder->workspace->compilation;
    const Store *cache = &binder->jit->cache;
    if (is_tiered(binder)) return tiering_compile(binder, m);
    return cache->folder ? cache_compile(cache, compilation, m, &binder->code->was_cached)
                         : compile_to_object(compilation, m);
}

static bool compile_copy(Binder *binder) {
    OutputState *own = output_state(binder->module);
    if (!own || !borrow_bodies(binder) || (binder->request->lends && !lend_begin(binder)))
        return false;
    OutputState *state = output_state(binder->copy);
    if (!state) return false;
    state->report = own->report;
    bool is_compiled = compile(binder, binder->copy);
    own->report = state->report;
    return is_compiled;
}

static bool make_object(Binder *binder) {
    const Request *request = binder->request;
    if (request->file) return object_file_read(binder);
    bool may_inline = request->options->optimization != TN_O0 || is_tiered(binder);
    return request->lends || (may_inline && binder->workspace->loans.count > 0)
               ? compile_copy(binder)
               : compile(binder, binder->module);
}

/* Its context has had the errors of compiling it. */
static void release_copy(const Binder *binder) {
    const tn_context *cx = binder->copy->cx;
    tn_location at = cx->error.location;
    const char *path = tn_source_path(cx, at.file);
    at.file = path ? intern(&binder->cx->files, path, strlen(path)) : 0;
    if (cx->error.code) context_fail_at(binder->cx, at, cx->error.code, "%s", cx->error.text);
    const Lender *lender = binder->code->lender;
    if (!lender || !lender->module) tn_module_release(binder->copy);
}

typedef enum Attempt { ATTEMPT_FAILED, ATTEMPT_OUTRUN, ATTEMPT_DONE } Attempt;

static Attempt attempt(tn_code *code, tn_module *m, const Request *request) {
    tn_jit *jit = code->jit;
    Binder binder = {.request = request, .code = code, .jit = jit, .cx = m->cx, .module = m};
    jit_lock(jit);
    code_hold(code);
    bool is_well = take_workspace(&binder, request->options) && bind_module(&binder);
    uint64_t published_count = jit->published_count;
    jit_unlock(jit);

    is_well =
        check_agreements(&binder, is_well) && check_unwind_tables(&binder) && make_object(&binder);

    jit_lock(jit);
    bool is_outrun = is_well && published_count != jit->published_count && is_bound_stale(&binder);
    is_well = is_well && !is_outrun && load_object(&binder, &binder.workspace->compilation.object);
    if (is_well && code->lender) lend_record(&binder);
    is_well = is_well && publish_module(&binder);
    is_well &= return_workspace(&binder);
    jit_unlock(jit);
    if (binder.copy) release_copy(&binder);
    return is_well ? ATTEMPT_DONE : is_outrun ? ATTEMPT_OUTRUN : ATTEMPT_FAILED;
}

/* ---- The public calls ---- */

static bool has_name(const void *state, const char *name) {
    tn_jit *jit = (tn_jit *)state;
    jit_lock(jit);
    bool is_known = names_find(&jit->names, name);
    jit_unlock(jit);
    return is_known;
}

static tn_code *add_module(tn_jit *jit, tn_module *m, Request request) {
    for (Attempt outcome = ATTEMPT_OUTRUN; outcome == ATTEMPT_OUTRUN;) {
        bool is_ready = request.file || module_prepare(m, (Neighbours){has_name, jit});
        tn_code *code = is_ready ? code_new(jit, m->cx) : NULL;
        if (!code) return NULL;
        code->is_private = request.is_private;
        outcome = attempt(code, m, &request);
        if (outcome == ATTEMPT_DONE) {
            if (code_construct(code)) return code;
            tn_code_release(code);
            return NULL;
        }
        code_discard(code);
    }
    return NULL;
}

/* Only a null module leaves the error to the JIT's own context. */
static bool enter_adding(const tn_jit *jit, tn_module *m, const char *call) {
    if (!jit) return false;
    if (module_enter(m, call)) return jit_check_target(m->cx);
    return context_enter(jit->cx, call) &&
           context_fail(jit->cx, TN_ERROR_HANDLE, "the module is null");
}

static tn_code *add_as_usual(tn_jit *jit, tn_module *m, const char *call, bool is_private) {
    if (!enter_adding(jit, m, call) || (m->cx != jit->cx && !context_check_processor(m->cx)))
        return NULL;
    const tn_compile_options *options = jit->tiers ? &jit->tiers->quick : &jit->options;
    return add_module(jit, m, (Request){options, .is_private = is_private});
}

tn_code *tn_jit_add(tn_jit *jit, tn_module *m) {
    return add_as_usual(jit, m, __func__, false);
}

tn_code *jit_add_privately(tn_jit *jit, tn_module *m, const char *call) {
    return add_as_usual(jit, m, call, true);
}

static tn_code *add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options, bool lends) {
    tn_compile_options settled;
    if (!settle_options(m->cx, options, TN_FORMAT_OBJECT, &settled)) return NULL;
    settled.debug_info |= jit->loader.writes_jitdump;
    return add_module(jit, m, (Request){&settled, .lends = lends});
}

tn_code *tn_jit_add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    return enter_adding(jit, m, __func__) ? add_with(jit, m, options, false) : NULL;
}

tn_code *tn_jit_add_helpers(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    return enter_adding(jit, m, __func__)
               ? add_with(jit, m, options ? options : &jit->options, true)
               : NULL;
}

tn_code *tn_jit_add_object(tn_jit *jit, tn_context *cx, const void *bytes, size_t size) {
    if (!jit || !context_enter(cx, __func__) || cx->error.code || !jit_check_target(cx))
        return NULL;
    Buffer file = {.heap = &cx->heap};
    buffer_append(&file, bytes, bytes ? size : 0);
    tn_module *m = file.failed ? NULL : object_file_module(cx, &file);
    tn_compile_options options = jit->options;
    options.debug_info = m && object_file_has_debug_info(cx, &file);
    tn_code *code = m ? add_module(jit, m, (Request){&options, .file = &file}) : NULL;
    tn_module_release(m);
    buffer_free(&file);
    return code;
}

bool tn_code_was_cached(const tn_code *code) {
    return code && code->was_cached;
}
