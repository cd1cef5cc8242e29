/* The start and the end of a function, and the pool that lends builders their memory. */
#include "base/serial.h"
#include "builder/handler.h"
#include "builder/roots.h"

/* A builder is idle when it has no handle. */
typedef struct BuilderPool {
    Heap *heap;
    VECTOR(Builder *) all;
    VECTOR(Builder *) idle;
    /* The handles of dropped functions, from the oldest on. */
    tn_builder *first_dropped, *last_dropped;
    uint32_t dropped_count;
} BuilderPool;

/* A front end may still hold a dropped function's handle, so its memory is never freed. It reports
 * that the function has ended until so many later ones have been dropped, and then serves again. */
enum { RESTING_HANDLES = 256 };

static void free_builder(void *state) {
    Builder *b = state;
    draft_free(&b->draft);
    handlers_free(b->heap, b->handlers);
    vector_free(b->heap, &b->values);
    vector_free(b->heap, &b->places);
    vector_free(b->heap, &b->snapshots);
    vector_free(b->heap, &b->block_parameters);
    heap_free(b->heap, b);
}

/* A JIT makes many small modules, and growing a builder's lists anew is much of each one's cost. So
 * the context keeps one builder, unless a large function has swollen it. */
static void spare_or_free(Builder *b) {
    enum { MOST_ITEMS = 4096 };
    size_t items = (size_t)b->draft.code.capacity + b->draft.leaves.capacity + b->values.capacity +
                   b->places.capacity + b->draft.blocks.capacity + b->draft.operands.capacity;
    if (b->cx->spare_builder.state || items > MOST_ITEMS)
        free_builder(b);
    else
        b->cx->spare_builder = (Attachment){b, free_builder};
}

static void release_pool(void *state) {
    BuilderPool *pool = state;
    VECTOR_EACH (each, &pool->all) spare_or_free(*each);
    vector_free(pool->heap, &pool->all);
    vector_free(pool->heap, &pool->idle);
}

static BuilderPool *pool_of(tn_module *m) {
    if (m->builders.state) return m->builders.state;
    BuilderPool *pool = ARENA_NEW(&m->arena, BuilderPool);
    if (!pool) return NULL;
    pool->heap = &m->cx->heap;
    m->builders = (Attachment){pool, release_pool};
    return pool;
}

static Builder *borrow_builder(tn_module *m) {
    BuilderPool *pool = pool_of(m);
    if (!pool) return NULL;
    if (pool->idle.count > 0) return vector_pop(&pool->idle);
    /* With room kept in `idle`, giving a builder back cannot fail. */
    if (!vector_reserve(pool->heap, &pool->idle, pool->all.count + 1) ||
        !vector_reserve(pool->heap, &pool->all, 1))
        return NULL;
    Builder *b = m->cx->spare_builder.state;
    if (!b && !(b = heap_allocate_zeroed(pool->heap, 1, sizeof *b))) return NULL;
    m->cx->spare_builder.state = NULL;
    pool->all.items[pool->all.count++] = b;
    b->cx = m->cx;
    b->m = m;
    b->heap = b->draft.scratch.heap = pool->heap;
    b->usize = m->cx->usize_type->machine;
    return b;
}

static tn_builder *new_handle(tn_module *m) {
    BuilderPool *pool = m->builders.state;
    if (LIKELY(!pool || pool->dropped_count <= RESTING_HANDLES))
        return ARENA_NEW(&m->arena, tn_builder);
    tn_builder *oldest = pool->first_dropped;
    pool->first_dropped = oldest->next;
    pool->dropped_count--;
    return oldest;
}

static void rest_handle(tn_module *m, Symbol *function) {
    BuilderPool *pool = m->builders.state;
    if (!function->builder) return;
    *(pool->dropped_count++ ? &pool->last_dropped->next : &pool->first_dropped) = function->builder;
    pool->last_dropped = function->builder;
    function->builder = NULL;
}

static void return_builder(Builder *b) {
    BuilderPool *pool = b->m->builders.state;
    b->handle->failed = b->site.failed;
    b->handle->state = NULL;
    b->handle = NULL;
    pool->idle.items[pool->idle.count++] = b;
}

static void reset_builder(Builder *b) {
    draft_reset(&b->draft);
    b->values.count = b->places.count = b->snapshots.count = 0;
    b->block_parameters.count = 0;
    b->scope = b->lifetime = b->float_flags = 0;
    b->frame_size = b->result_slot = 0;
    b->path = IR_NO_REF;
    b->generic = NULL;
    b->handler = 0;
    b->labels = (Labels){0};
    b->serial = serial_next();
}

/* ---- Beginning ---- */

static bool check_definable(tn_module *m, const Symbol *function) {
    const char *complaint = NULL;
    switch (function->state) {
    case SYMBOL_DECLARED: break;
    case SYMBOL_DROPPED:
        if (function->is_superseded) complaint = "was dropped and declared afresh";
        break;
    case SYMBOL_BUILDING: complaint = "is already being built"; break;
    case SYMBOL_FAILED: complaint = "failed to build, and was not dropped"; break;
    default: complaint = "is already defined";
    }
    return !complaint ||
           context_fail(m->cx, TN_ERROR_STATE, "'%s' %s", symbol_label(function), complaint);
}

static void open_entry_block(Builder *b) {
    emit_leaf(b, IR_NOTHING, MACHINE_NONE, 0, 0);
    vector_push(b->heap, &b->draft.scopes, {0, b->site.location, NULL});
    new_block(b);
    if (b->site.failed) return;
    position_at(b, 0);
    if (!b->site.failed) receive_parameters(b);
    if (!b->site.failed && b->function->type->generic) generic_receive(b);
}

tn_builder *tn_begin(tn_module *m, tn_func function) {
    Symbol *symbol = module_enter(m, __func__) ? module_function_from_handle(m, function) : NULL;
    if (!symbol) return NULL;
    m->cx->site->location = symbol->location;
    if (!check_definable(m, symbol)) return NULL;
    symbol->state = SYMBOL_FAILED;
    const AbiPlan *plan = abi_plan(m->cx, symbol->type);
    Arena *kept = plan ? module_body_arena(m, symbol) : NULL;
    tn_builder *handle = kept ? new_handle(m) : NULL;
    Builder *b = handle ? borrow_builder(m) : NULL;
    if (!b) return NULL;

    reset_builder(b);
    *handle = (tn_builder){.state = b, .m = m};
    b->handle = symbol->builder = handle;
    b->draft.kept = kept;
    b->function = symbol;
    b->plan = plan;
    b->site = (CallSite){.name = __func__, .location = symbol->location};
    m->cx->site = &b->site;
    symbol->state = SYMBOL_BUILDING;
    open_entry_block(b);
    return handle;
}

/* ---- Ending ---- */

static const IrFunction *seal(Builder *b) {
    if (b->labels.dispatch) close_dispatch(b);
    if (has_handlers(b)) build_landings(b);
    if (b->generic) generic_close(b);
    if (b->site.failed) return NULL;
    const IrFunction *body = UNLIKELY(b->cx->has_managed)
                                 ? seal_with_roots(b)
                                 : draft_seal(&b->draft, b->m, b->function->id, b->plan);
#ifdef TENON_VERIFY
    if (body && !ir_verify(b->m, body)) return NULL;
#endif
    return body;
}

/* The call that ran the callback goes on afterwards, and needs its builder. */
static bool check_not_waiting(Builder *b) {
    return !b->site.is_waiting ||
           builder_fail(b, TN_ERROR_STATE, "a call that builds '%s' is waiting for this callback",
                        symbol_label(b->function));
}

bool tn_end(tn_builder *builder) {
    bool is_sound = ENTER(builder);
    Builder *b = builder ? builder->state : NULL;
    if (!b || !check_not_waiting(b)) return false;
    const IrFunction *body = is_sound ? seal(b) : NULL;
    return_builder(b);
    if (body)
        module_define_function(b->m, b->function, body);
    else
        b->function->state = SYMBOL_FAILED;
    return body;
}

static bool abandon(tn_module *m, const Symbol *function) {
    BuilderPool *pool = m->builders.state;
    VECTOR_EACH (each, &pool->all) {
        if (!(*each)->handle || (*each)->function != function) continue;
        if (!check_not_waiting(*each)) return false;
        (*each)->site.failed = true;
        return_builder(*each);
    }
    return true;
}

void tn_drop(tn_module *m, tn_func function) {
    Symbol *symbol = module_enter(m, __func__) ? module_function_from_handle(m, function) : NULL;
    if (!symbol) return;
    if (symbol->body && !module_require_bodies(m, "dropping a function that has ended")) return;
    if (symbol->state == SYMBOL_BUILDING && !abandon(m, symbol)) return;
    if (symbol->state == SYMBOL_ALIAS) module_symbol(m, symbol->aliased)->use_count--;
    rest_handle(m, symbol);
    module_drop_body(m, symbol);
}

bool tn_builder_failed(const tn_builder *builder) {
    return !builder || (builder->state ? builder->state->site.failed : builder->failed);
}

tn_module *tn_builder_module(const tn_builder *builder) {
    return builder ? builder->m : NULL;
}

void tn_set_location(tn_builder *builder, tn_location location) {
    Builder *b = ENTER(builder);
    if (!b) return;
    if (location.file != b->site.location.file && !context_check_file(b->cx, location.file)) return;
    b->site.location = location;
    begin_run(b);
}
