/* What an optimiser works on: counted loops, handlers, and calls of small functions. */
#include "twin.h"

enum { DEEPEST_NESTING = 2 };

static void next_line(Generator *g) {
    tn_set_location(g->b, (tn_location){g->file, ++g->line, 1});
}

static void add_statements(Generator *g, uint32_t most) {
    for (uint32_t count = 1 + below(g, most); count > 0; count--) add_statement(g);
}

/* The values from `first` on go out of reach. */
static void observe_and_forget(Generator *g, uint32_t first) {
    for (uint32_t index = g->pool_count; index-- > first;)
        if (one_in(g, 2)) observe(g, g->pool[index].value);
    g->pool_count = first;
}

static void observe_a_place(Generator *g) {
    observe(g, twin_load(g, g->places[below(g, g->place_count)]));
}

/* ---- Small functions ---- */

static tn_place some_record(Generator *g) {
    for (uint32_t index = below(g, g->place_count); index < g->place_count; index++)
        if (tn_same_type(g->cx, tn_place_type(g->b, g->places[index]), g->record))
            return g->places[index];
    return initialised(g, twin_local(g, g->record, NULL));
}

static void call_small_function(Generator *g) {
    const SmallFunction *callee = &g->small_functions[below(g, g->small_count)];
    tn_place record = some_record(g);
    tn_value entropy = twin_binary(g, TN_XOR, TN_WRAPPING, g->entropy, pick(g, g->u64));
    tn_value pointer = twin_address(g, record), argument = pick(g, callee->argument);
    keep(g, twin_call(g, callee->func, TN_VALUES(entropy, pointer, argument)));
    keep(g, twin_load(g, twin_field_at(g, record, below(g, PALETTE_SIZE))));
}

static tn_func declare_small_function(Generator *g, tn_type result, tn_type argument) {
    tn_type signature =
        tn_signature(g->cx, result, TN_TYPES(g->u64, tn_pointer(g->cx, g->record, 0), argument),
                     one_in(g, 3) ? 0 : TN_SIGNATURE_TENON);
    tn_func function = tn_declare(
        g->m, own_name(g, (char[]){'s', (char)('0' + g->small_count), 0}).text, signature);
    static const tn_linkage linkages[] = {TN_LINKAGE_INTERNAL, TN_LINKAGE_INTERNAL,
                                          TN_LINKAGE_EXTERNAL, TN_LINKAGE_DISCARDABLE};
    tn_set_linkage(g->m, function.symbol, linkages[below(g, 4)]);
    if (one_in(g, 3)) tn_add_attributes(g->m, function, TN_FUNC_INLINE);
    if (one_in(g, 8)) tn_keep(g->m, function.symbol);
    return function;
}

static void maybe_throw(Generator *g);

/* Its places are the caller's record, and the global one, which may be the same. */
void add_small_function(Generator *g) {
    tn_type result = passed_type(g), argument = passed_type(g);
    tn_func function = declare_small_function(g, result, argument);
    begin_function(g, function);
    keep(g, g->entropy);
    keep(g, twin_param(g, 2));
    uint32_t certain_count = g->pool_count;
    g->places[0] = twin_deref(g, twin_param(g, 1));
    g->places[1] = twin_global_place(g, g->global);
    g->place_count = 1 + one_in(g, 3);
    g->buffer = g->array = (tn_place){0};
    keep(g, twin_load(g, twin_field_at(g, g->places[0], below(g, PALETTE_SIZE))));
    add_statements(g, 3);
    initialised(g, twin_field_at(g, g->places[0], below(g, PALETTE_SIZE)));
    if (g->has_exceptions && one_in(g, 2)) maybe_throw(g);
    twin_return(g, pick(g, result));
    twin_position(g, g->exit);
    g->pool_count = certain_count;
    twin_return(g, pick(g, result));
    twin_end(g);
    g->small_functions[g->small_count++] = (SmallFunction){function, argument};
}

/* ---- Counted loops ---- */

typedef struct Loop {
    tn_type type;
    tn_place array, counter, total; /* without a counter, the index is a block's parameter */
    tn_block head;
} Loop;

static tn_place checked_element(Generator *g, const Loop *loop, tn_value index) {
    next_line(g);
    if (tn_is_signed(g->cx, loop->type))
        twin_check(g, twin_compare(g, TN_GE, index, small_number(g, loop->type, 0)));
    twin_check(g, twin_compare(g, TN_LT, index, small_number(g, loop->type, ARRAY_LENGTH)));
    return twin_element(g, loop->array, index);
}

static void go_to_head(Generator *g, const Loop *loop, tn_value index) {
    if (!loop->counter.owner) return twin_jump_with(g, loop->head, index);
    twin_store(g, loop->counter, index);
    twin_jump(g, loop->head);
}

/* An iteration may read what the one before wrote, or write what it read. */
static void fill_loop(Generator *g, const Loop *loop, tn_value index) {
    uint32_t first = g->pool_count;
    tn_scope_begin(g->b);
    keep(g, twin_cast(g, TN_WRAPPING, g->u64, index));
    tn_value item = keep(g, twin_load(g, checked_element(g, loop, index)));
    tn_op op =
        kind_of(g, lane_type(g, tn_value_type(g->b, item))) == TN_KIND_BOOL ? TN_XOR : TN_ADD;
    tn_value total = keep(g, twin_binary(g, op, TN_WRAPPING, twin_load(g, loop->total), item));
    twin_store(g, loop->total, total);
    if (!one_in(g, 4)) add_statements(g, 3);
    if (one_in(g, 2)) {
        index = twin_binary(g, TN_ADD, TN_CHECKED, index, small_number(g, loop->type, 1));
        index =
            twin_binary(g, TN_REM, TN_CHECKED, index, small_number(g, loop->type, ARRAY_LENGTH));
    }
    if (!one_in(g, 4)) initialised(g, checked_element(g, loop, index));
    if (one_in(g, 2)) observe_and_forget(g, first);
    g->pool_count = first;
    tn_scope_end(g->b);
}

/* Now and then it is one too many, and a check fails. */
static tn_value pick_limit(Generator *g, tn_type type) {
    tn_value least = word(g, one_in(g, 24) ? 2 : below(g, 2));
    tn_value limit = twin_binary(g, TN_ADD, TN_CHECKED, pick_masked(g, ARRAY_LENGTH - 1), least);
    return twin_cast(g, TN_CHECKED, type, limit);
}

static Loop prepare_loop(Generator *g) {
    uint32_t bits = 8U << below(g, 4);
    Loop loop = {one_in(g, 2) ? tn_int(g->cx, bits) : tn_uint(g->cx, bits), .array = g->array};
    if (!loop.array.owner) loop.array = filled(g, palette_type(g), ARRAY_LENGTH);
    tn_type item = tn_child_type(g->cx, tn_place_type(g->b, loop.array));
    loop.total = initialised(g, twin_local(g, item, NULL));
    if (!one_in(g, 3)) loop.counter = twin_local(g, loop.type, NULL);
    loop.head = twin_block_new_with(g, &loop.type, !loop.counter.owner);
    return loop;
}

static void add_loop(Generator *g) {
    Loop loop = prepare_loop(g);
    bool descends = one_in(g, 4), was_in_loop = g->is_in_loop;
    tn_value limit = pick_limit(g, loop.type), zero = small_number(g, loop.type, 0);
    tn_value step = small_number(g, loop.type, descends || !one_in(g, 4) ? 1 : 3);
    tn_block body = tn_block_new(g->b), done = tn_block_new(g->b);
    go_to_head(g, &loop, descends ? limit : zero);
    twin_position(g, loop.head);
    tn_value index =
        loop.counter.owner ? twin_load(g, loop.counter) : twin_block_param(g, loop.head);
    tn_value goes_on =
        descends ? twin_compare(g, TN_NE, index, zero) : twin_compare(g, TN_LT, index, limit);
    twin_branch_hinted(g, goes_on, body, done, TN_HINT_NONE);

    twin_position(g, body);
    tn_value next = descends ? twin_binary(g, TN_SUB, TN_CHECKED, index, step) : index;
    g->is_in_loop = true;
    fill_loop(g, &loop, next);
    g->is_in_loop = was_in_loop;
    go_to_head(g, &loop, descends ? next : twin_binary(g, TN_ADD, below(g, 3), index, step));

    twin_position(g, done);
    keep(g, index);
    observe(g, twin_load(g, loop.total));
    observe(g, twin_load(g, twin_element(g, loop.array, pick_masked(g, ARRAY_LENGTH - 1))));
}

/* ---- Exceptions ---- */

static void maybe_throw(Generator *g) {
    tn_value bits = twin_binary(g, TN_AND, TN_WRAPPING, g->entropy,
                                word(g, (uint64_t)(g->nesting ? 1 : 7) << below(g, 60)));
    tn_block thrower = tn_block_new(g->b), after = tn_block_new(g->b);
    twin_branch_hinted(g, twin_compare(g, TN_EQ, bits, word(g, 0)), thrower, after, below(g, 3));
    twin_position(g, thrower);
    uint32_t first = g->pool_count;
    twin_throw(g, pick(g, g->thrown[below(g, 2)]));
    g->pool_count = first;
    twin_position(g, after);
}

/* Between the ways to the handler, the places change. */
static void add_protected(Generator *g) {
    uint32_t first = g->pool_count;
    tn_scope_begin(g->b);
    for (uint32_t count = 1 + below(g, 2); count > 0; count--) {
        add_memory_operation(g);
        add_statements(g, 2);
        if (one_in(g, 3) || g->small_count == 0)
            maybe_throw(g);
        else if (g->is_in_loop || one_in(g, 2) || !add_large_call(g))
            call_small_function(g);
    }
    observe_and_forget(g, first);
    tn_scope_end(g->b);
}

/* A handler uses values from before the calls that lead to it. A cleanup does nothing that could
 * leave it early, which would lose its exception. */
static void add_handler(Generator *g) {
    uint32_t roll = below(g, 4), first = g->pool_count;
    bool cleans_up = roll == 0, catches_all = roll == 1;
    tn_block outer = tn_current_handler(g->b), after = tn_block_new(g->b);
    tn_block handler = cleans_up     ? tn_cleanup_new(g->b)
                       : catches_all ? tn_catch_all_new(g->b)
                                     : tn_catch_new(g->b, g->thrown[roll % 2]);
    tn_set_handler(g->b, handler);
    add_protected(g);
    tn_set_handler(g->b, outer);
    twin_jump(g, after);

    if (cleans_up || catches_all)
        (cleans_up ? twin_enter_cleanup : twin_enter_catch_all)(g, handler);
    else
        observe(g, keep(g, twin_enter_catch(g, handler, g->thrown[roll % 2])));
    observe_a_place(g);
    for (uint32_t count = below(g, 4); count > 0; count--) observe(g, pick_any(g));
    if (!cleans_up) add_statements(g, 2);
    observe_and_forget(g, first);
    (cleans_up ? twin_resume : twin_jump)(g, cleans_up ? handler : after);
    twin_position(g, after);
}

static void add_nested(Generator *g) {
    g->nesting++;
    (g->has_exceptions && one_in(g, 2) ? add_handler : add_loop)(g);
    g->nesting--;
}

void add_statement(Generator *g) {
    next_line(g);
    if (!g->is_in_loop && one_in(g, 16) && add_large_call(g)) return;
    if (g->nesting < DEEPEST_NESTING && one_in(g, 14))
        add_nested(g);
    else if (g->small_count > 0 && one_in(g, 12))
        call_small_function(g);
    else if (one_in(g, 4))
        add_memory_operation(g);
    else
        add_operation(g);
}
