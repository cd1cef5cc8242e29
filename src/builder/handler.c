/* Making handlers, each with the clauses that lead to it. */
#include "builder/handler.h"

#include "tenon/exception.h"
#include "tenon/type.h"

#include <stdlib.h>

bool check_has_exceptions(Builder *b) {
    const tn_target *target = &b->cx->target->facts;
    bool is_mingw =
        strcmp(target->system, "windows") == 0 && strcmp(target->environment, "gnu") == 0;
    return is_mingw || strcmp(target->system, "linux") == 0 ||
           strcmp(target->system, "macos") == 0 ||
           builder_fail(b, TN_ERROR_TARGET,
                        "%s has no exceptions: they need the unwinder of Linux, macOS or MinGW",
                        target->triple);
}

tn_type tn_exception_type(tn_context *cx) {
    if (!context_enter(cx, __func__)) return (tn_type){0};
    return type_handle(cx, type_plain_pointer(cx, cx->void_type, 0));
}

static Type *laid_out(Builder *b, Type *type) {
    return type && type_lay_out(b->cx, type) ? type : NULL;
}

Type *exception_type(Builder *b) {
    return laid_out(b, type_plain_pointer(b->cx, b->cx->void_type, 0));
}

Type *selector_type(Builder *b) {
    return laid_out(b, type_integer(b->cx, 32, true));
}

/* ---- What a function's handlers share ---- */

void handlers_free(Heap *heap, Handlers *handlers) {
    if (!handlers) return;
    vector_free(heap, &handlers->all);
    vector_free(heap, &handlers->clauses);
    vector_free(heap, &handlers->types);
    map_free(heap, &handlers->type_numbers);
    heap_free(heap, handlers);
}

static Handlers *handlers_of(Builder *b) {
    if (!b || !check_has_exceptions(b)) return NULL;
    if (has_handlers(b)) return b->handlers;
    handlers_free(b->heap, b->handlers);
    b->handlers = heap_allocate_zeroed(b->heap, 1, sizeof *b->handlers);
    if (b->handlers) b->handlers->serial = b->serial;
    return b->handlers;
}

void tn_set_personality(tn_builder *builder, tn_func personality) {
    Builder *b = ENTER(builder);
    Handlers *handlers = handlers_of(b);
    const Symbol *symbol = handlers ? module_function_from_handle(b->m, personality) : NULL;
    if (!symbol) return;
    if (handlers->is_named || handlers->all.count > 0) {
        builder_fail(b, TN_ERROR_STATE, "'%s' already has a %s", symbol_label(b->function),
                     handlers->is_named ? "personality" : "handler, under Tenon's personality");
        return;
    }
    handlers->personality = emit_symbol(b, symbol);
    handlers->is_named = true;
}

static Handlers *named_handlers_of(Builder *b) {
    Handlers *handlers = handlers_of(b);
    if (!handlers || handlers->is_named) return handlers;
    builder_fail(b, TN_ERROR_STATE, "'%s' needs tn_set_personality first",
                 symbol_label(b->function));
    return NULL;
}

/* Its position in `types`. A null symbol is the type that matches anything. */
static uint32_t number_type(Builder *b, const Symbol *symbol) {
    Handlers *handlers = b->handlers;
    SymbolId id = symbol ? symbol->id : 0;
    uint32_t known = (uint32_t)map_get(&handlers->type_numbers, id);
    if (known) return known - 1;
    IrRef leaf = symbol ? emit_symbol(b, symbol) : emit_constant(b, MACHINE_POINTER, 0);
    if (vector_push(b->heap, &handlers->types, leaf))
        map_put(b->heap, &handlers->type_numbers, id, handlers->types.count);
    return handlers->types.count - 1;
}

/* A zeroed handle matches anything, where that is allowed. */
static uint32_t use_type_info(Builder *b, tn_global handle, bool may_be_any) {
    if (may_be_any && !handle.symbol.owner) return number_type(b, NULL);
    const Symbol *symbol = module_global_from_handle(b->m, handle);
    if (symbol && symbol->is_thread_local)
        builder_fail(b, TN_ERROR_ARGUMENT, "the type information '%s' is thread-local",
                     symbol_label(symbol));
    return b->site.failed ? 0 : number_type(b, symbol);
}

tn_value tn_selector_value(tn_builder *builder, tn_global type_info) {
    Builder *b = ENTER(builder);
    if (!named_handlers_of(b)) return (tn_value){0};
    IrRef selector =
        emit_unary(b, IR_TYPE_SELECTOR, MACHINE_I32, use_type_info(b, type_info, true));
    return publish_scalar(b, selector_type(b), selector);
}

/* ---- Handlers ---- */

static uint32_t block_taking(Builder *b, Type *const *types, uint32_t count) {
    DraftBlock block = {.first_parameter = b->block_parameters.count, .parameter_count = count};
    for (uint32_t i = 0; i < count && !b->site.failed; i++)
        vector_push(b->heap, &b->block_parameters,
                    {.place = {.type = types[i], .address = slot_for(b, types[i], 0)}});
    vector_push(b->heap, &b->draft.blocks, block);
    return b->draft.blocks.count - 1;
}

/* `parameter` is a catch's, or NULL for a body that takes the exception and its selector. */
static tn_block add_handler(Builder *b, Handler handler, Type *parameter) {
    Type *const arriving[] = {exception_type(b), selector_type(b)};
    if (b->site.failed) return (tn_block){0};
    handler.arrival = block_taking(b, arriving, COUNT_OF(arriving));
    handler.body = parameter ? block_taking(b, &parameter, 1) : handler.arrival;
    handler.scope = b->scope;
    handler.location = b->site.location;
    if (b->site.failed || !vector_push(b->heap, &b->handlers->all, handler)) return (tn_block){0};
    return (tn_block){b->serial, handler.body};
}

/* With the clauses of the current handler, within which it lies. */
static Handler nested_handler(const Builder *b, HandlerKind kind) {
    const Handler *outer = handler_at(b, b->handler);
    return (Handler){.kind = kind,
                     .outer = b->handler,
                     .first_clause = outer ? outer->first_clause : 0,
                     .clause_count = outer ? outer->clause_count : 0,
                     .cleans_up = outer && outer->cleans_up};
}

/* Puts its own clause before those that it inherits, and drops the ones that this hides. */
static Handler catching(Builder *b, HandlerKind kind, uint32_t type) {
    Handlers *handlers = b->handlers;
    Handler handler = nested_handler(b, kind);
    uint32_t first = handlers->clauses.count;
    if (b->site.failed || !vector_push(b->heap, &handlers->clauses, {IR_CLAUSE_CATCH, type}))
        return handler;
    bool hides_all = instruction_of(b, handlers->types.items[type])->op != IR_SYMBOL;
    for (uint32_t i = 0; i < handler.clause_count && !hides_all; i++) {
        IrClause inherited = handlers->clauses.items[handler.first_clause + i];
        if (inherited.kind != IR_CLAUSE_CATCH || inherited.type != type)
            vector_push(b->heap, &handlers->clauses, inherited);
    }
    handler.first_clause = first;
    handler.clause_count = handlers->clauses.count - first;
    return handler;
}

tn_block tn_cleanup_new(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (!handlers_of(b)) return (tn_block){0};
    Handler handler = nested_handler(b, HANDLER_CLEANUP);
    handler.cleans_up = true;
    return add_handler(b, handler, NULL);
}

tn_block tn_catch_new(tn_builder *builder, tn_type type) {
    Builder *b = ENTER(builder);
    Type *caught = handlers_of(b) ? use_type(b, type) : NULL;
    if (!caught) return (tn_block){0};
    bool depends = is_dependent(b, caught), needs_test = depends || b->handlers->is_named;
    /* What the test needs is asked for now, so that an error is this call's. */
    const Symbol *tag = depends ? NULL : type_tag(b, caught);
    if (depends) emit_generic_argument(b, caught);
    Handler handler = catching(b, HANDLER_VALUE, number_type(b, needs_test ? NULL : tag));
    handler.needs_test = needs_test;
    handler.caught = caught;
    return add_handler(b, handler, caught);
}

tn_block tn_catch_all_new(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (!handlers_of(b)) return (tn_block){0};
    return add_handler(b, catching(b, HANDLER_ALL, number_type(b, NULL)), exception_type(b));
}

tn_block tn_catch_foreign_new(tn_builder *builder, tn_global type_info) {
    Builder *b = ENTER(builder);
    if (!named_handlers_of(b)) return (tn_block){0};
    Handler handler = catching(b, HANDLER_FOREIGN, use_type_info(b, type_info, false));
    return add_handler(b, handler, exception_type(b));
}

static void add_clause(Builder *b, IrClauseKind kind, uint32_t type) {
    vector_push(b->heap, &b->handlers->clauses, {kind, type});
}

static void use_clause(Builder *b, const tn_clause *clause, Handler *handler) {
    if (!builder_check_choice(b, "kind of clause", clause->kind, TN_CLAUSE_FILTER)) return;
    if (clause->kind == TN_CLAUSE_CLEANUP) {
        handler->cleans_up = true;
    } else if (clause->kind == TN_CLAUSE_CATCH) {
        add_clause(b, IR_CLAUSE_CATCH, use_type_info(b, clause->type_info, true));
    } else if (builder_check_list(b, clause->allowed, clause->allowed_count)) {
        add_clause(b, IR_CLAUSE_FILTER, 0);
        for (size_t i = 0; i < clause->allowed_count && !b->site.failed; i++)
            add_clause(b, IR_CLAUSE_ALLOWED, use_type_info(b, clause->allowed[i], true));
    }
}

tn_block tn_landing_new(tn_builder *builder, const tn_clause *clauses, size_t count) {
    Builder *b = ENTER(builder);
    Handlers *handlers = named_handlers_of(b);
    if (!handlers || !builder_check_list(b, clauses, count)) return (tn_block){0};
    if (count == 0) builder_fail(b, TN_ERROR_ARGUMENT, "a landing needs a clause");
    Handler handler = {.kind = HANDLER_LANDING, .first_clause = handlers->clauses.count};
    for (size_t i = 0; i < count && !b->site.failed; i++) use_clause(b, &clauses[i], &handler);
    handler.clause_count = handlers->clauses.count - handler.first_clause;
    return add_handler(b, handler, NULL);
}

/* ---- The current handler ---- */

static int compare_body(const void *block, const void *handler) {
    uint32_t wanted = *(const uint32_t *)block, body = ((const Handler *)handler)->body;
    return (wanted > body) - (wanted < body);
}

uint32_t use_handler(Builder *b, tn_block handle) {
    if (handle.owner != b->serial || handle.index >= b->draft.blocks.count) {
        context_fail_handle(b->cx, "block", handle.owner);
        return 0;
    }
    const Handler *found = NULL;
    if (has_handlers(b) && b->handlers->all.count > 0)
        found = bsearch(&handle.index, b->handlers->all.items, b->handlers->all.count,
                        sizeof *found, compare_body);
    if (found) return (uint32_t)(found - b->handlers->all.items) + 1;
    builder_fail(b, TN_ERROR_ARGUMENT, "block %u is no handler", handle.index);
    return 0;
}

void tn_set_handler(tn_builder *builder, tn_block handler) {
    Builder *b = ENTER(builder);
    if (b) b->handler = handler.owner ? use_handler(b, handler) : 0;
}

tn_block tn_current_handler(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b && b->handler ? (tn_block){b->serial, handler_at(b, b->handler)->body} : (tn_block){0};
}
