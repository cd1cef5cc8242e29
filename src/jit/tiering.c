/* A tiered piece of code from its first compiling to its end, and the host's calls about it. */
#include "ir/symbol.h"
#include "ir/view.h"
#include "jit/jit.h"

/* Enough for the record and a few symbols. */
enum { FIRST_CHUNK_SIZE = 3072 };

/* ---- The quick tier ---- */

static Tiering *tiering_new(tn_code *code, tn_module *m) {
    Arena arena = {.heap = &code->cx->heap, .first_chunk_size = FIRST_CHUNK_SIZE};
    Tiering *tiering = code->tiering = ARENA_NEW(&arena, Tiering);
    if (!tiering) return NULL;
    tiering->arena = arena;
    context_retain(tiering->cx = code->cx);
    tiering->code = code;
    tiering->files = m->cx->files.entries;
    if (!(tiering->symbols = ARENA_ARRAY(&tiering->arena, Tiered, m->symbols.count)) ||
        !module_view(&tiering->view, m, &tiering->arena)) {
        tiering->view.symbols.count = 0;
        return NULL;
    }
    module_share(m, &tiering->view);
    tiering->origin = m;
    return tiering;
}

/* A function that has a stub needs no other jump. */
static void note_stubs(const Binder *binder, const Tiering *tiering) {
    const tn_code *code = binder->code;
    const tn_module *m = &tiering->view;
    for (SymbolId id = 1; id < code->lasting_count; id++)
        tiering->symbols[id].stub = code->lasting[id].stub;
    for (uint32_t i = 0; i < code->export_count; i++) {
        Stub *stub = code->exports[i].stub;
        SymbolId id = symbol_definition(m, module_symbol(m, code->exports[i].symbol))->id;
        if (stub && binder->binding.bound[id] == stub->entry) tiering->symbols[id].stub = stub;
    }
}

/* Every call goes through the jump, and later tiers must be able to find every global. */
static void expose(const Binder *binder, Tiering *tiering, const Symbol *symbol) {
    Tiered *tiered = &tiering->symbols[symbol->id];
    uint8_t *exposure = &binder->binding.exposures[symbol->id];
    tiered->exposure = *exposure;
    if (symbol->state != SYMBOL_DEFINED || *exposure == EXPOSURE_LOADED) return;
    if (!symbol->body) {
        if (*exposure == EXPOSURE_USUAL) *exposure = EXPOSURE_OPEN;
    } else if (tiered->stub || !binder->binding.bound[symbol->id]) {
        *exposure = EXPOSURE_REPLACED;
        tiered->tiering = tiering;
        tiering->code->image.jump_count += !tiered->stub;
    }
}

static bool add_counting(const Binder *binder, Tiered *function, Symbol *symbol) {
    function->self = function;
    function->gauge.members = &function->self;
    function->gauge.member_count = 1;
    Counter counter = gauge_start(&function->gauge, binder->jit->tiers, LANE_OPTIMIZER);
    symbol->body = ir_add_counting(symbol->body, counter, &binder->workspace->scratch);
#ifdef TENON_VERIFY
    if (symbol->body && !ir_verify(&function->tiering->view, symbol->body)) return false;
#endif
    return symbol->body;
}

static bool make_countable(const Binder *binder, Tiering *tiering) {
    const tn_module *m = &tiering->view;
    note_stubs(binder, tiering);
    for (SymbolId id = 1; id < m->symbols.count; id++)
        expose(binder, tiering, module_symbol(m, id));
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        Symbol *symbol = module_symbol(m, id);
        if (symbol->state == SYMBOL_ALIAS && !binder->binding.bound[id])
            binder->binding.exposures[id] = binder->binding.exposures[symbol->aliased];
        if (tiering->symbols[id].tiering && !add_counting(binder, &tiering->symbols[id], symbol))
            return false;
    }
    return true;
}

/* The view has the counting bodies only while it is compiled. */
bool tiering_compile(const Binder *binder, tn_module *m) {
    OutputState *output = output_state(m);
    Tiering *tiering = output ? tiering_new(binder->code, m) : NULL;
    if (!tiering) return false;
    tn_module *view = &tiering->view;
    tiering->output = (OutputState){.module = view, .report = output->report};
    view->listener.state = &tiering->output;
    binder->job->module = view;
    bool is_compiled =
        make_countable(binder, tiering) && compile_to_object(&binder->workspace->compilation, view);
    output->report = tiering->output.report;
    for (SymbolId id = 1; id < view->symbols.count; id++)
        module_symbol(view, id)->body = module_symbol(m, id)->body;
    return is_compiled;
}

void tiering_bind(const Binder *binder) {
    const Tiering *tiering = binder->code->tiering;
    const tn_module *m = &tiering->view;
    const Binding *binding = &binder->binding;
    const Image *image = &binder->code->image;
    for (SymbolId id = 1, jump = 0; id < m->symbols.count; id++) {
        Tiered *function = &tiering->symbols[id];
        if (!function->tiering) continue;
        if (function->stub) {
            function->target = function->stub->target;
            continue;
        }
        function->target = &image->jump_targets[jump];
        *function->target = binding->defined[id];
        binding->bound[id] = image->jumps + (size_t)ISA_JUMP_SIZE * jump++;
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state == SYMBOL_ALIAS && !binding->bound[id])
            binding->bound[id] = binding->bound[symbol->aliased];
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        SymbolId meant = symbol_merged(m, module_symbol(m, id))->id;
        void *bound = binding->bound[meant];
        tiering->symbols[id].address = bound ? bound : binding->defined[meant];
    }
    tiers_run(binder->jit, false);
}

/* ---- The end ---- */

/* Once a context has gone its allocator may too, unless that is the JIT's own. */
bool tiering_stop(Tiering *tiering) {
    const tn_code *code = tiering->code;
    const Heap *own = &code->cx->heap, *lasting = &code->jit->heap;
    tiers_cancel(code->jit->tiers, tiering);
    return tiering->busy_count == 0 ||
           (own->reallocate == lasting->reallocate && own->data == lasting->data);
}

bool tiering_unload(Tiering *tiering) {
    tn_jit *jit = tiering->code->jit;
    for (Batch *batch; (batch = tiering->batches);) {
        tiering->batches = batch->next;
        batch_free(batch, &jit->loader);
    }
    heap_free(&jit->heap, tiering->message);
    tiering->code = NULL;
    return tiering->busy_count == 0;
}

void tiering_free(Tiering *tiering) {
    Arena arena = tiering->arena;
    tn_context *cx = tiering->cx;
    if (tiering->origin) module_unshare(tiering->origin, &tiering->view);
    arena_free(&arena);
    tn_context_release(cx);
}

/* ---- The host's calls ---- */

static bool enter_tiered(const tn_code *code, const char *call) {
    return code && context_enter(code->cx, call) &&
           (code->tiering || context_fail(code->cx, TN_ERROR_STATE,
                                          "the code was not added by tn_jit_add to a tiered JIT"));
}

static bool fail_stopped(tn_context *cx) {
    return context_fail(cx, TN_ERROR_STATE,
                        "no thread compiles for the JIT, as after it is released");
}

bool tn_code_request_tier(tn_code *code, const char *name, tn_optimization level) {
    if (!enter_tiered(code, __func__)) return false;
    if ((uint32_t)level > TN_OS)
        return context_fail(code->cx, TN_ERROR_ARGUMENT, "%d is not an optimisation level",
                            (int)level);
    const tn_module *m = &code->tiering->view;
    SymbolId first = 1, end = m->symbols.count;
    if (name) {
        const Export *export = code_export(code, name);
        if (!export || !check_kind(code->cx, name, export->type, true)) return false;
        first = symbol_definition(m, module_symbol(m, export->symbol))->id;
        end = first + 1;
    }
    jit_lock(code->jit);
    bool is_running = tiers_run(code->jit, is_higher_tier(level, TN_O1));
    for (SymbolId id = first; is_running && id < end; id++)
        if (code->tiering->symbols[id].tiering)
            tiers_want(code->jit->tiers, &code->tiering->symbols[id], level);
    jit_unlock(code->jit);
    return is_running || fail_stopped(code->cx);
}

static bool await_lanes(const tn_code *code) {
    Tiers *tiers = code->jit->tiers;
    for (tiers_collect(tiers); code->tiering->waiting_count || code->tiering->busy_count;) {
        if (!tiers_run(code->jit, tiers->lanes[LANE_LLVM].first)) return fail_stopped(code->cx);
        tiers_await(code->jit);
    }
    return true;
}

bool tn_code_await_tiers(tn_code *code) {
    if (!enter_tiered(code, __func__)) return false;
    Tiering *tiering = code->tiering;
    jit_lock(code->jit);
    bool is_well =
        await_lanes(code) &&
        (!tiering->failure || context_fail(code->cx, tiering->failure, "%s",
                                           tiering->message ? tiering->message : "out of memory"));
    heap_free(&code->jit->heap, tiering->message);
    tiering->message = NULL;
    tiering->failure = TN_OK;
    jit_unlock(code->jit);
    return is_well;
}

void tn_code_cancel_tiers(tn_code *code) {
    if (!code || !code->tiering) return;
    jit_lock(code->jit);
    tiers_cancel(code->jit->tiers, code->tiering);
    tiers_wake(code->jit->tiers);
    jit_unlock(code->jit);
}
