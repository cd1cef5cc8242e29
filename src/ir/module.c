/* A module's life and its tables. */
#include "ir/module.h"

#include "base/serial.h"
#include "ir/view.h"

tn_module *tn_module_new(tn_context *cx, const char *name) {
    if (!context_enter(cx, __func__)) return NULL;
    tn_module *m = heap_allocate_zeroed(&cx->heap, 1, sizeof *m);
    if (!m) return NULL;
    context_retain(cx);
    m->cx = cx;
    m->serial = serial_next();
    m->arena.heap = &cx->heap;
    if (!name) name = "module";
    m->name = arena_string(&m->arena, name, strlen(name));
    if (m->name && table_append(&cx->heap, &m->symbols, sizeof(Symbol)) &&
        table_append(&cx->heap, &m->constants, sizeof(Constant)))
        return m;
    tn_module_release(m);
    return NULL;
}

/* ---- The storage of bodies ----
 * An arena for each would slow the many modules that never drop a function, so they share one. */

typedef struct BodyStorage {
    Arena arena;
    struct BodyStorage *next;
    atomic_uint sharer_count;
} BodyStorage;

enum { FIRST_BODY_CHUNK_SIZE = 1024, FEWEST_RETIRED = 64, FEW_SYMBOLS = 128 };

Arena *module_body_arena(tn_module *m, Symbol *function) {
    bool is_worth_reusing = m->discards_bodies && m->symbols.count > FEW_SYMBOLS;
    if (!m->has_dropped && !is_worth_reusing) return &m->arena;
    if (m->idle) {
        function->storage = m->idle;
        m->idle = m->idle->next;
        return &function->storage->arena;
    }
    function->storage = heap_allocate(&m->cx->heap, sizeof(BodyStorage));
    if (!function->storage) return NULL;
    *function->storage =
        (BodyStorage){.arena = {&m->cx->heap, .first_chunk_size = FIRST_BODY_CHUNK_SIZE}};
    return &function->storage->arena;
}

static void retire_storage(tn_module *m, Symbol *function) {
    if (!function->storage) return;
    function->storage->next = m->retired;
    m->retired = function->storage;
    m->retired_count++;
    function->storage = NULL;
}

/* Whether the caller was the last to hold it. Only its owner adds to the count. */
static bool let_go(atomic_uint *sharer_count) {
    return *sharer_count == 0 || atomic_fetch_sub(sharer_count, 1) == 0;
}

static void release_storage(const tn_module *m, BodyStorage *storage) {
    if (!let_go(&storage->sharer_count)) return;
    arena_free(&storage->arena);
    heap_free(&m->cx->heap, storage);
}

static void release_each(const tn_module *m, BodyStorage **list) {
    for (BodyStorage *next; *list; *list = next) {
        next = (*list)->next;
        release_storage(m, *list);
    }
}

static void free_retired(tn_module *m) {
    release_each(m, &m->retired);
    m->retired_count = 0;
}

/* The latest to be idle is the first to serve again, while it is still in the cache. */
static void reuse_storage(tn_module *m, Symbol *function) {
    if (!function->storage) return;
    arena_rewind(&function->storage->arena, (ArenaMark){0});
    function->storage->next = m->idle;
    m->idle = function->storage;
    function->storage = NULL;
}

/* The listener loses all its work, so it is asked only once as much has been dropped as is left. */
static void drop_storage(tn_module *m, Symbol *function) {
    m->has_dropped = true;
    if (m->discards_bodies) {
        reuse_storage(m, function); /* only a body that never ended can be dropped */
        return;
    }
    retire_storage(m, function);
    if (m->on_sealed && m->retired_count < max_u64(FEWEST_RETIRED, m->symbols.count)) return;
    if (m->on_sealed) m->forget_sealed(m->listener.state);
    free_retired(m);
}

/* ---- Release ---- */

static void release_attachment(Attachment attachment) {
    if (attachment.release) attachment.release(attachment.state);
}

static void release_memory(tn_module *m) {
    if (!let_go(&m->sharer_count)) return;
    tn_context *cx = m->cx;
    if (m->groups) interner_free(m->groups);
    table_free(&cx->heap, &m->constants);
    table_free(&cx->heap, &m->alias_classes);
    arena_free(&m->arena);
    heap_free(&cx->heap, m);
    tn_context_release(cx);
}

void module_share(tn_module *m, const tn_module *view) {
    m->sharer_count++;
    for (SymbolId id = 1; view->has_dropped && id < view->symbols.count; id++)
        if (module_symbol(view, id)->storage) module_symbol(view, id)->storage->sharer_count++;
}

void module_unshare(tn_module *m, const tn_module *view) {
    for (SymbolId id = 1; view->has_dropped && id < view->symbols.count; id++)
        if (module_symbol(view, id)->storage) release_storage(m, module_symbol(view, id)->storage);
    release_memory(m);
}

void tn_module_release(tn_module *m) {
    if (!module_enter(m, __func__)) return;
    tn_context *cx = m->cx;
    release_attachment(m->listener);
    release_attachment(m->builders);
    release_attachment(m->host);
    release_attachment(m->patterns);
    index_free(&cx->heap, &m->names);
    index_free(&cx->heap, &m->support_names);
    index_free(&cx->heap, &m->strings);
    for (SymbolId id = 1; (m->has_dropped || m->discards_bodies) && id < m->symbols.count; id++)
        retire_storage(m, module_symbol(m, id));
    free_retired(m);
    release_each(m, &m->idle);
    table_free(&cx->heap, &m->symbols);
    release_memory(m);
}

tn_context *tn_module_context(const tn_module *m) {
    return m ? m->cx : NULL;
}

/* ---- Handles ---- */

Symbol *module_symbol_from_handle(tn_module *m, tn_symbol handle) {
    if (handle.owner == m->serial && handle.index - 1 < m->symbols.count - 1)
        return module_symbol(m, handle.index);
    context_fail_handle(m->cx, "symbol", handle.owner);
    return NULL;
}

static Symbol *symbol_of_kind(tn_module *m, tn_symbol handle, SymbolKind kind, const char *what) {
    if (handle.owner == m->serial && handle.index - 1 < m->symbols.count - 1) {
        Symbol *symbol = module_symbol(m, handle.index);
        if (symbol->kind == kind) return symbol;
        context_fail(m->cx, TN_ERROR_HANDLE, "'%s' is not a %s", symbol_label(symbol), what);
    } else {
        context_fail_handle(m->cx, what, handle.owner);
    }
    return NULL;
}

Symbol *module_function_from_handle(tn_module *m, tn_func handle) {
    return symbol_of_kind(m, handle.symbol, SYMBOL_FUNCTION, "function");
}

Symbol *module_global_from_handle(tn_module *m, tn_global handle) {
    return symbol_of_kind(m, handle.symbol, SYMBOL_GLOBAL, "global");
}

Constant *module_constant_from_handle(tn_module *m, tn_const handle) {
    if (handle.owner == m->serial && handle.index - 1 < m->constants.count - 1)
        return table_at(&m->constants, handle.index, sizeof(Constant));
    context_fail_handle(m->cx, "constant", handle.owner);
    return NULL;
}

/* ---- Symbols ---- */

typedef struct TextKey {
    const tn_module *m;
    const char *text;
    size_t length;
} TextKey;

static uint32_t hash_name(const char *name) {
    return (uint32_t)hash_bytes(name, strlen(name));
}

static bool has_name(const void *opaque, uint32_t id) {
    const TextKey *key = opaque;
    return strcmp(module_symbol(key->m, id)->name, key->text) == 0;
}

static Symbol *find_in(const tn_module *m, const Index *names, const char *name) {
    SymbolId id = index_find(names, hash_name(name), has_name, &(TextKey){.m = m, .text = name});
    return id ? module_symbol(m, id) : NULL;
}

Symbol *module_find_symbol(const tn_module *m, const char *name) {
    return find_in(m, &m->names, name);
}

Symbol *module_find_support(const tn_module *m, const char *name) {
    return find_in(m, &m->support_names, name);
}

/* It stays dropped, and so out of every output, until nothing more can fail. */
static Symbol *append_symbol(tn_module *m, Index *names, SymbolKind kind, const char *name,
                             Type *type) {
    Heap *heap = &m->cx->heap;
    if (name && !(name = arena_string(&m->arena, name, strlen(name)))) return NULL;
    Symbol *symbol = table_append(heap, &m->symbols, sizeof *symbol);
    if (!symbol) return NULL;
    *symbol = (Symbol){.id = m->symbols.count - 1,
                       .kind = kind,
                       .name = name,
                       .type = type,
                       .state = SYMBOL_DROPPED,
                       .linkage = name ? TN_LINKAGE_EXTERNAL : TN_LINKAGE_INTERNAL};
    if (name && !index_add(heap, names, hash_name(name), symbol->id)) return NULL;
    symbol->state = SYMBOL_DECLARED;
    return symbol;
}

static bool free_name(tn_module *m, const char *name) {
    if (!*name) return context_fail(m->cx, TN_ERROR_ARGUMENT, "a symbol's name is empty");
    Symbol *holder = module_find_symbol(m, name);
    if (!holder) return true;
    if (holder->state != SYMBOL_DROPPED || holder->use_count > 0)
        return context_fail(m->cx, TN_ERROR_SYMBOL, "duplicate symbol '%s'", name);
    index_remove(&m->names, hash_name(name), holder->id);
    holder->is_superseded = true;
    return true;
}

void module_take_name(tn_module *m, Symbol *internal) {
    index_remove(&m->names, hash_name(internal->name), internal->id);
    if (!internal->source_name) internal->source_name = internal->name;
    internal->name = NULL;
}

/* All but what another thread may be reading. */
static Symbol *start_again(Symbol *symbol) {
    size_t kept = offsetof(Symbol, is_stand_in);
    memset((char *)symbol + kept, 0, sizeof *symbol - kept);
    symbol->state = SYMBOL_DECLARED;
    symbol->linkage = TN_LINKAGE_EXTERNAL;
    return symbol;
}

Symbol *module_add_symbol(tn_module *m, SymbolKind kind, const char *name, Type *type) {
    Symbol *former = name && m->has_dropped ? module_find_symbol(m, name) : NULL;
    if (former && former->state == SYMBOL_DROPPED && former->use_count == 0 &&
        former->kind == kind && former->type == type)
        return start_again(former);
    return !name || free_name(m, name) ? append_symbol(m, &m->names, kind, name, type) : NULL;
}

Symbol *module_support(tn_module *m, SymbolKind kind, const char *name, Type *type) {
    Symbol *symbol = module_find_support(m, name);
    if (!symbol && (symbol = append_symbol(m, &m->support_names, kind, name, type)))
        symbol->is_support = true;
    return symbol;
}

const char *symbol_label(const Symbol *symbol) {
    if (symbol->name) return symbol->name;
    return symbol->source_name ? symbol->source_name : "(unnamed)";
}

/* ---- Definitions ---- */

static void count_uses(tn_module *m, const IrFunction *body, int change) {
    for (IrRef ref = 1; ref < body->leaf_count; ref++) {
        const IrInstruction *leaf = &body->instructions[ref];
        if (leaf->op == IR_SYMBOL) module_symbol(m, leaf->a)->use_count += change;
    }
    for (IrRef ref = body->leaf_count; m->has_thread_locals && ref < body->instruction_count;
         ref++) {
        const IrInstruction *instruction = &body->instructions[ref];
        if (instruction->op == IR_THREAD_LOCAL)
            module_symbol(m, instruction->a)->use_count += change;
    }
}

void module_define_function(tn_module *m, Symbol *function, const IrFunction *body) {
    function->state = SYMBOL_DEFINED;
    function->body = body;
    count_uses(m, body, 1);
    if (m->on_sealed) m->on_sealed(m->listener.state, body);
}

void module_drop_body(tn_module *m, Symbol *function) {
    if (function->body) count_uses(m, function->body, -1);
    function->state = SYMBOL_DROPPED;
    function->body = NULL;
    drop_storage(m, function);
}

const IrFunction discarded_body = {0};

void module_discard_body(tn_module *m, Symbol *function) {
    function->body = &discarded_body;
    reuse_storage(m, function);
}

bool module_require_bodies(const tn_module *m, const char *what) {
    return !m->discards_bodies ||
           context_fail(m->cx, TN_ERROR_STATE,
                        "%s needs the IR of '%s', which tn_compile_once does not keep", what,
                        m->name);
}

void module_define_global(tn_module *m, Symbol *global, const Constant *value) {
    global->state = SYMBOL_DEFINED;
    global->value = value;
    for (uint32_t i = 0; i < value->relocation_count; i++)
        module_symbol(m, value->relocations[i].symbol)->use_count++;
}

/* ---- Constants ---- */

tn_const module_add_constant(tn_module *m, const Constant *constant) {
    Constant *kept = table_append(&m->cx->heap, &m->constants, sizeof *kept);
    if (!kept) return (tn_const){0};
    *kept = *constant;
    return (tn_const){m->serial, m->constants.count - 1};
}

Symbol *module_literal(tn_module *m, Constant *constant) {
    if (constant->literal) return module_symbol(m, constant->literal);
    Symbol *literal = module_add_symbol(m, SYMBOL_GLOBAL, NULL, constant->type);
    if (!literal) return NULL;
    literal->is_const = literal->is_literal = true;
    module_define_global(m, literal, constant);
    constant->literal = literal->id;
    return literal;
}

static bool holds_text(const void *opaque, uint32_t id) {
    const TextKey *key = opaque;
    const Constant *value = module_symbol(key->m, id)->value;
    return value->type->size == key->length + 1 &&
           (key->length == 0 || memcmp(value->bytes, key->text, key->length) == 0);
}

Symbol *module_string(tn_module *m, const char *bytes, size_t length) {
    tn_context *cx = m->cx;
    uint32_t hash = (uint32_t)hash_bytes(bytes, length);
    SymbolId known = index_find(&m->strings, hash, holds_text, &(TextKey){m, bytes, length});
    if (known) return module_symbol(m, known);

    Type *type = type_array(cx, cx->byte_type, (uint64_t)length + 1);
    if (!type || !type_lay_out(cx, type)) return NULL;
    Constant *constant = ARENA_NEW(&m->arena, Constant);
    const char *copy = arena_string(&m->arena, bytes, length);
    if (!constant || !copy) return NULL;
    *constant = (Constant){.type = type, .bytes = (const uint8_t *)copy};
    Symbol *literal = module_literal(m, constant);
    return literal && index_add(&cx->heap, &m->strings, hash, literal->id) ? literal : NULL;
}
