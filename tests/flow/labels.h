/* A little interpreter that dispatches through a constant table of blocks' addresses. */
#pragma once

#include "tenon/tenon.h"

enum { OP_STOP, OP_INCREMENT, OP_DOUBLE, OP_SQUARE, OP_COUNT };

/* It gives ((5 + 1) * 2)^2 + 1, for a start of 5. */
static const char labels_program[] = {OP_INCREMENT, OP_DOUBLE, OP_SQUARE, OP_INCREMENT, OP_STOP};
enum { LABELS_START = 5, LABELS_RESULT = 145 };

static inline tn_type labels_text(tn_context *cx) {
    return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_CONST | TN_POINTER_MANY);
}

static inline void labels_dispatch(tn_builder *b, tn_global table, tn_place next,
                                   const tn_block *targets, size_t count) {
    tn_context *cx = tn_module_context(tn_builder_module(b));
    tn_value at = tn_load(b, next);
    tn_store(b, next, tn_advance(b, at, tn_uint_value(b, tn_usize(cx), 1)));
    tn_place entry = tn_element(b, tn_global_place(b, table), tn_load(b, tn_deref(b, at)));
    tn_jump_indirect(b, tn_load(b, entry), targets, count);
}

/* u32 (program, u32 start). The addresses are taken after the jumps, and in another order. */
static inline tn_func labels_interpreter(tn_module *m, const char *name, bool lists_targets) {
    tn_context *cx = tn_module_context(m);
    tn_type u32 = tn_uint(cx, 32), text = labels_text(cx), entries = tn_array(cx, text, OP_COUNT);
    tn_func function = tn_declare(m, name, TN_SIGNATURE(cx, u32, text, u32));
    tn_global table = tn_declare_global(m, NULL, entries, TN_GLOBAL_CONST);
    tn_builder *b = tn_begin(m, function);
    tn_place next = tn_local(b, text, NULL), number = tn_local(b, u32, NULL);
    tn_block blocks[OP_COUNT + 1];
    for (int op = 0; op < OP_COUNT; op++) blocks[op] = tn_block_new(b);
    blocks[OP_COUNT] = blocks[OP_DOUBLE];
    size_t listed = lists_targets ? OP_COUNT + 1 : 0;
    tn_store(b, next, tn_param(b, 0));
    tn_store(b, number, tn_param(b, 1));
    labels_dispatch(b, table, next, blocks, listed);
    for (int op = OP_INCREMENT; op < OP_COUNT; op++) {
        tn_position(b, blocks[op]);
        tn_value x = tn_load(b, number), y = op == OP_INCREMENT ? tn_uint_value(b, u32, 1) : x;
        tn_store(b, number, tn_binary(b, op == OP_SQUARE ? TN_MUL : TN_ADD, TN_WRAPPING, x, y));
        labels_dispatch(b, table, next, blocks, listed);
    }
    tn_position(b, blocks[OP_STOP]);
    tn_return(b, tn_load(b, number));
    tn_const addresses[OP_COUNT];
    for (int op = OP_COUNT; op-- > 0;) addresses[op] = tn_block_address(b, blocks[op]);
    tn_end(b);
    tn_define_global(m, table, tn_const_aggregate(m, entries, addresses, OP_COUNT));
    return function;
}
