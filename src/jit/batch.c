/* Compiles some functions of a tiered module again, and puts them to use.
 *
 * They are compiled from a view of the module in which nearly all else is an import, at the address
 * that it has already. The view has a context of its own, for the module's may be in use. */
#include "compile/settings.h"
#include "ir/addressed.h"
#include "ir/symbol.h"
#include "ir/view.h"
#include "jit/jit.h"

typedef enum Part {
    PART_IMPORT,
    PART_MEMBER,
    PART_COPY,   /* a callee, of which the members get their own, to inline or to call */
    PART_LOADED, /* a constant or a borrowed body: the optimiser sees it, and emits nothing */
} Part;

/* In instructions: callees that are copied even if they have never run, those that are if they
 * have, those that also have no other caller, and all the copies together. */
enum { TINY_CALLEE = 48, SMALL_CALLEE = 500, SINGLE_CALLEE = 4000, MOST_COPIED = 12000 };

enum { FIRST_CHUNK_SIZE = 896 };

/* ---- Choosing ---- */

typedef struct Choice {
    const Promotion *p;
    uint8_t *parts;   /* by SymbolId */
    SymbolId *bodies; /* in the order that they were chosen */
    uint32_t body_count;
    uint64_t budget;
    bool is_blind; /* the host has asked before anything ran */
} Choice;

static bool has_run(const Promotion *p, const Tiered *function) {
    return function->gauge.left < p->jit->tiers->hot_count;
}

static bool is_worth_copying(const Choice *c, const Symbol *callee, const Tiered *tiered) {
    if (!tiered->tiering || tiered->exposure == EXPOSURE_REPLACED || callee->is_stand_in ||
        callee->attributes & (TN_FUNC_NOINLINE | TN_FUNC_COLD))
        return false;
    if (callee->attributes & TN_FUNC_INLINE) return true;
    uint64_t limit = !c->is_blind && !has_run(c->p, tiered) ? TINY_CALLEE
                     : callee->use_count == 1               ? SINGLE_CALLEE
                                                            : SMALL_CALLEE;
    return callee->body->instruction_count <= min_u64(limit, c->budget);
}

static void choose(Choice *c, const Symbol *symbol, Part part) {
    c->parts[symbol->id] = part;
    if (symbol->body) c->bodies[c->body_count++] = symbol->id;
}

static void consider(Choice *c, const Symbol *symbol) {
    const Tiered *tiered = &c->p->tiering->symbols[symbol->id];
    if (c->parts[symbol->id] || symbol->state != SYMBOL_DEFINED) return;
    if (!symbol->body) {
        if (symbol->is_const && !symbol->is_thread_local && tiered->exposure != EXPOSURE_REPLACED)
            choose(c, symbol, PART_LOADED);
    } else if (tiered->exposure == EXPOSURE_LOADED) {
        choose(c, symbol, PART_LOADED);
    } else if (is_worth_copying(c, symbol, tiered)) {
        c->budget -= min_u64(c->budget, symbol->body->instruction_count);
        choose(c, symbol, PART_COPY);
    }
}

/* Breadth first, so that the budget goes to the nearest callees. NULL when memory runs out. */
static const uint8_t *choose_parts(Promotion *p) {
    const tn_module *m = &p->view;
    Choice c = {p, ARENA_ARRAY(&p->scratch, uint8_t, m->symbols.count),
                ARENA_ARRAY(&p->scratch, SymbolId, m->symbols.count), .budget = MOST_COPIED};
    if (!c.parts || !c.bodies) return NULL;
    VECTOR_EACH (member, &p->functions) {
        choose(&c, module_symbol(m, (SymbolId)(*member - p->tiering->symbols)), PART_MEMBER);
        c.is_blind |= !has_run(p, *member);
    }
    for (uint32_t i = 0; i < c.body_count; i++) {
        const IrFunction *body = module_symbol(m, c.bodies[i])->body;
        for (const IrInstruction *leaf = body->instructions;
             leaf < body->instructions + body->leaf_count; leaf++)
            if (leaf->op == IR_SYMBOL) consider(&c, symbol_merged(m, module_symbol(m, leaf->a)));
    }
    return c.parts;
}

/* ---- The view ---- */

/* To describe a type is to read all that it points to, which its context may be resolving. So a
 * debugger is told of lines, and of no variable or signature. */
static bool hide_types(Promotion *p, Symbol *symbol) {
    symbol->spelling = NULL;
    if (!symbol->body) return symbol->is_literal = true;
    const Type *plain = type_signature(p->cx, p->cx->void_type, NULL, 0, 0);
    Type *type = plain ? arena_copy(&p->scratch, plain, sizeof *plain) : NULL;
    IrFunction *body = arena_copy(&p->scratch, symbol->body, sizeof *body);
    if (!type || !body) return false;
    type->plan = symbol->type->plan;
    type->params = symbol->type->params;
    body->variable_count = 0;
    symbol->type = type;
    symbol->body = body;
    return true;
}

static void make_import(const tn_module *m, Symbol *symbol) {
    if (symbol_is_import(symbol)) return;
    symbol->attributes |= symbol_definition(m, symbol)->attributes;
    symbol->use_count++;
    symbol->state = SYMBOL_DECLARED;
    symbol->body = NULL;
    symbol->value = NULL;
}

static bool shape_symbol(Promotion *p, Symbol *symbol, Part part) {
    const Tiered *tiered = &p->tiering->symbols[symbol->id];
    symbol->section = NULL;
    symbol->group = symbol->public_alias = 0;
    symbol->is_kept = symbol->is_startup = false;
    p->binding.bound[symbol->id] = tiered->address;
    if (part == PART_IMPORT) {
        make_import(&p->view, symbol);
        return true;
    }
    p->binding.exposures[symbol->id] = part == PART_LOADED                     ? EXPOSURE_LOADED
                                       : tiered->exposure == EXPOSURE_REPLACED ? EXPOSURE_REPLACED
                                                                               : EXPOSURE_OPEN;
    return !p->jit->options.debug_info || hide_types(p, symbol);
}

/* A copy that is only called is nobody else's business, and goes if it is inlined. */
static bool hide_copies(Promotion *p, const uint8_t *parts) {
    bool *is_addressed = module_find_addressed(&p->view, &p->cx->heap);
    for (SymbolId id = 1; is_addressed && id < p->view.symbols.count; id++) {
        if (parts[id] != PART_COPY || is_addressed[id]) continue;
        module_symbol(&p->view, id)->linkage = TN_LINKAGE_INTERNAL;
        module_symbol(&p->view, id)->visibility = TN_VISIBILITY_DEFAULT;
        p->binding.bound[id] = NULL;
        p->binding.exposures[id] = EXPOSURE_USUAL;
    }
    heap_free(&p->cx->heap, is_addressed);
    return is_addressed;
}

/* They all share a gauge, for each may hold the others inlined. */
static bool add_counting(Promotion *p, const uint8_t *parts) {
    Counter counter = gauge_start(&p->batch->gauge, p->jit->tiers, LANE_LLVM);
    for (SymbolId id = 1; id < p->view.symbols.count; id++) {
        Symbol *symbol = module_symbol(&p->view, id);
        if (parts[id] != PART_MEMBER && parts[id] != PART_COPY) continue;
        counter.counts_calls = parts[id] == PART_MEMBER;
        if (!(symbol->body = ir_add_counting(symbol->body, counter, &p->scratch))) return false;
    }
    return true;
}

static bool make_view(Promotion *p) {
    uint32_t count = p->tiering->view.symbols.count;
    p->binding =
        (Binding){ARENA_ARRAY(&p->scratch, void *, count), ARENA_ARRAY(&p->scratch, void *, count),
                  ARENA_ARRAY(&p->scratch, uint8_t, count)};
    if (!module_view(&p->view, &p->tiering->view, &p->scratch) || p->cx->error.code) return false;
    p->view.cx = p->cx;
    p->view.listener.state = &p->output;
    p->output.module = &p->view;
    const uint8_t *parts = choose_parts(p);
    for (SymbolId id = 1; parts && id < count; id++)
        if (!shape_symbol(p, module_symbol(&p->view, id), parts[id])) return false;
    return parts && hide_copies(p, parts) && (!p->counts || add_counting(p, parts));
}

/* ---- The three steps ---- */

static bool make_context(Promotion *p) {
    const tn_context *origin = p->tiering->view.cx;
    p->cx = tn_context_new(&(tn_context_options){.size = sizeof(tn_context_options),
                                                 .cpu = origin->cpu,
                                                 .features = origin->features,
                                                 .allocator = p->jit->heap.reallocate,
                                                 .allocator_data = p->jit->heap.data});
    if (!p->cx) return false;
    p->cx->files.entries = p->tiering->files;
    p->scratch.heap = &p->cx->heap;
    return true;
}

static bool make_batch(Promotion *p) {
    Arena arena = {.heap = &p->jit->heap, .first_chunk_size = FIRST_CHUNK_SIZE};
    Batch *batch = p->batch = ARENA_NEW(&arena, Batch);
    if (!batch) return false;
    batch->arena = arena;
    batch->gauge.member_count = p->functions.count;
    return (batch->gauge.members = (Tiered **)arena_copy(&batch->arena, (void *)p->functions.items,
                                                         p->functions.count * sizeof(Tiered *)));
}

bool promotion_compile(Promotion *p) {
    tn_compile_options given = p->jit->tiers->given, options;
    given.optimization = p->level;
    given.threads = 1;
    given.progress = NULL;
    if (!make_context(p) || !settle_options(p->cx, &given, TN_FORMAT_OBJECT, &options) ||
        !make_batch(p) || !make_view(p))
        return false;
    job_start(&p->compilation.job, &p->view, &options);
    p->compilation.job.exposures = p->binding.exposures;
    return compile_to_object(&p->compilation, &p->view);
}

/* The other lane, or a later module, may have got there first. */
static void redirect(const Promotion *p, Tiered *function) {
    void *body = p->binding.defined[function - p->tiering->symbols];
    if (!is_higher_tier(p->level, function->level) ||
        (function->stub && function->stub->owner != p->tiering->code))
        return;
    function->level = p->level;
    *function->target = body;
}

bool promotion_install(Promotion *p) {
    Batch *batch = p->batch;
    Loader *loader = &p->jit->loader;
    Object *object = &p->compilation.object;
    if (!image_place(&batch->image, loader, object, 0, &p->binding, &batch->arena) ||
        !image_fill(&batch->image, loader, object, &p->binding, &batch->arena)) {
        image_free(&batch->image, loader);
        job_report(object->job);
        return false;
    }
    batch->next = p->tiering->batches;
    p->tiering->batches = batch;
    p->batch = NULL;
    VECTOR_EACH (function, &p->functions) redirect(p, *function);
    return true;
}

static void free_record(const Batch *batch) {
    Arena arena = batch->arena;
    arena_free(&arena);
}

void promotion_end(Promotion *p) {
    vector_free(&p->jit->heap, &p->functions);
    if (p->batch) free_record(p->batch);
    if (!p->cx) return;
    compilation_end(&p->compilation, p->cx);
    compilation_free(&p->compilation);
    arena_free(&p->scratch);
    p->cx->files.entries = (Table){0};
    tn_context_release(p->cx);
}

void batch_free(Batch *batch, Loader *loader) {
    image_free(&batch->image, loader);
    free_record(batch);
}
