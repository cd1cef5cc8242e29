/* The way from a call to its handler: a landing, and then a test for each catch, from the innermost
 * outward. */
#include "builder/handler.h"
#include "tenon/control.h"

/* A generic function's prologue comes before any handler. The block that follows the call has no
 * other way in, so the snapshots that were good stay so. */
void cover_call(Builder *b, IrRef call) {
    if (b->site.failed || (b->generic && b->block == 0)) return;
    Handler *handler = handler_at(b, b->handler);
    if (!handler->landing) handler->landing = new_block(b);
    uint32_t next = new_block(b), epoch = b->epoch;
    if (b->site.failed) return;
    terminate(b, IR_RETURNED, 0, call, next, handler->landing);
    position_at(b, next);
    b->epoch = epoch;
}

static const BlockParameter *parameters_of(const Builder *b, uint32_t block) {
    return &b->block_parameters.items[b->draft.blocks.items[block].first_parameter];
}

static void give(Builder *b, uint32_t block, uint32_t index, IrRef ref) {
    emit_store(b, parameters_of(b, block)[index].place.address, ref, 0);
}

void pass_exception(Builder *b, uint32_t handler, IrRef exception, IrRef selector) {
    if (!handler) {
        terminate(b, IR_RESUME, 0, exception, selector, 0);
        return;
    }
    uint32_t arrival = handler_at(b, handler)->arrival;
    give(b, arrival, 0, exception);
    give(b, arrival, 1, selector);
    terminate(b, IR_JUMP, 0, arrival, 0, 0);
}

static void build_landing(Builder *b, uint32_t number) {
    const Handler *handler = handler_at(b, number);
    position_at(b, handler->landing);
    IrRef exception = emit_with(b, IR_LANDING, handler->cleans_up ? IR_CLEANS_UP : 0,
                                MACHINE_POINTER, handler->first_clause, handler->clause_count, 0);
    pass_exception(b, number, exception, emit_unary(b, IR_SELECTOR, MACHINE_I32, exception));
}

/* ---- Catches ---- */

/* Goes on in a new block for when `condition` is false, and returns the one for when it is true. */
static uint32_t begin_unless(Builder *b, IrRef condition) {
    uint32_t holds = new_block(b), fails = new_block(b);
    if (b->site.failed) return 0;
    terminate(b, IR_BRANCH, TN_HINT_NONE, condition, holds, fails);
    position_at(b, fails);
    return holds;
}

static void test_selector(Builder *b, const Handler *handler, IrRef exception, IrRef selector) {
    uint32_t type = b->handlers->clauses.items[handler->first_clause].type;
    IrRef own = emit_unary(b, IR_TYPE_SELECTOR, MACHINE_I32, type);
    uint32_t matched = begin_unless(b, emit_compare(b, IR_EQ, selector, own));
    pass_exception(b, handler->outer, exception, selector);
    if (!b->site.failed) position_at(b, matched);
}

/* The unwinder takes the exception for caught, so one of another type must be thrown again. */
static void test_type(Builder *b, const Handler *handler, IrRef exception) {
    uint32_t matched = begin_unless(b, emit_holds(b, exception, handler->caught));
    b->handler = handler->outer;
    emit_rethrow(b, exception);
    b->handler = 0;
    if (!b->site.failed) position_at(b, matched);
}

/* Tenon's personality lets no catch stop a panic or a thread's cancellation. Another's clause for
 * anything takes anything, and need not give a selector. */
static void build_catch(Builder *b, const Handler *handler) {
    position_at(b, handler->arrival);
    if (b->site.failed) return;
    const BlockParameter *arrived = parameters_of(b, handler->arrival);
    IrRef exception = b->values.items[arrived[0].value.index].ref;
    IrRef selector = b->values.items[arrived[1].value.index].ref;
    if (handler->kind == HANDLER_FOREIGN || !b->handlers->is_named)
        test_selector(b, handler, exception, selector);
    if (handler->needs_test) test_type(b, handler, exception);
    if (handler->kind == HANDLER_VALUE) {
        const IrRef operands[] = {exception, parameters_of(b, handler->body)->place.address.base};
        call_runtime(b, "tn_rt_catch", b->cx->void_type, operands, COUNT_OF(operands));
    } else {
        give(b, handler->body, 0, exception);
    }
    terminate(b, IR_JUMP, 0, handler->body, 0, 0);
}

/* ---- The function as a whole ---- */

static IrRef own_personality(Builder *b) {
    Type *signature = type_signature(b->cx, b->cx->void_type, NULL, 0, 0);
    if (!signature) return IR_NO_REF;
    return emit_symbol(b, module_support(b->m, SYMBOL_FUNCTION, "tn_rt_personality", signature));
}

#define KEEP(b, vector)                                                                         \
    ((vector).count                                                                             \
         ? arena_copy((b)->draft.kept, (vector).items, (vector).count * sizeof *(vector).items) \
         : NULL)

static void keep_exceptions(Builder *b) {
    const Handlers *handlers = b->handlers;
    IrExceptions kept = {
        .personality = handlers->is_named ? handlers->personality : own_personality(b),
        .types = KEEP(b, handlers->types),
        .clauses = KEEP(b, handlers->clauses),
        .type_count = handlers->types.count,
        .clause_count = handlers->clauses.count,
    };
    b->draft.exceptions = arena_copy(b->draft.kept, &kept, sizeof kept);
}

/* A handler's test may throw to one around it, which was made earlier. */
void build_landings(Builder *b) {
    tn_location location = b->site.location;
    b->handler = 0;
    for (uint32_t number = b->handlers->all.count; number > 0 && !b->site.failed; number--) {
        const Handler *handler = handler_at(b, number);
        b->scope = handler->scope;
        b->site.location = handler->location;
        if (handler->landing) build_landing(b, number);
        if (handler->arrival != handler->body && !b->site.failed) build_catch(b, handler);
    }
    b->scope = 0;
    b->site.location = location;
    if (!b->site.failed) keep_exceptions(b);
}
