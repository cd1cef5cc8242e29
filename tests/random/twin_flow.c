/* Symbols, calls, blocks and jumps, for the builder and as C. */
#include "twin_text.h"

static tn_value received(Generator *g, tn_value value, uint32_t index) {
    define(g, value);
    write_c(g, "reference_move(v%u, arguments[%u], %u);", value.index, index, size_of(g, value));
    return value;
}

/* While an exception is on its way, typeSEED holds its type's number and thrownSEED its value. It
 * goes to the label hN of the current handler, or else to the caller. */
static void write_passing(Generator *g, uint32_t unless) {
    tn_block handler = tn_current_handler(g->b);
    write_c(g, "if (type%" PRIu64 " != %u)", g->seed, unless);
    if (handler.owner)
        write_c(g, "    goto h%u;", handler.index);
    else
        write_c(g, "    return;");
}

static void write_passing_on(Generator *g) {
    if (g->has_exceptions) write_passing(g, 0);
}

static void write_arguments(Generator *g, const tn_value *arguments, uint32_t count) {
    write_c(g, "    (Cell *[]){");
    for (uint32_t i = 0; i < count; i++) write_c(g, "        v%u,", arguments[i].index);
    write_c(g, "    });");
    write_passing_on(g);
}

void twin_define_zeroed(Generator *g, tn_global global) {
    tn_type type = tn_symbol_type(g->m, global.symbol);
    tn_define_global(g->m, global, tn_const_zero(g->m, type));
    write_c(g, "static Cell s%" PRIu64 "_%u[%u];", g->seed, global.symbol.index, cells_in(g, type));
}

void twin_begin(Generator *g, tn_func function) {
    g->b = tn_begin(g->m, function);
    write_c(g, "static void s%" PRIu64 "_%u(Cell *result, Cell **arguments) {", g->seed,
            function.symbol.index);
    write_c(g, "Cell faults[%d];", MAX_LANES);
}

void twin_end(Generator *g) {
    tn_end(g->b);
    write_c(g, "}");
    map_free(&g->twin.heap, &g->twin.values);
    map_free(&g->twin.heap, &g->twin.places);
    map_free(&g->twin.heap, &g->twin.parts);
}

void twin_publish(Generator *g, tn_func entry) {
    write_c(g, "const Twin " TWIN_NAME " = {s%" PRIu64 "_%u, s%" PRIu64 "_%u};", g->seed, g->seed,
            entry.symbol.index, g->seed, g->log.symbol.index);
}

tn_value twin_param(Generator *g, uint32_t index) {
    return received(g, tn_param(g->b, index), index);
}

tn_value twin_va_arg(Generator *g, tn_place list, tn_type type, uint32_t index) {
    return received(g, tn_va_arg(g->b, list, type), index);
}

tn_value twin_func_value(Generator *g, tn_func function) {
    tn_value result = define(g, tn_func_value(g->b, function));
    write_c(g, "v%u->bits = (uintptr_t)s%" PRIu64 "_%u;", result.index, g->seed,
            function.symbol.index);
    return result;
}

tn_value twin_call(Generator *g, tn_func callee, const tn_value *arguments, uint32_t count) {
    tn_value result = define(g, tn_call(g->b, callee, arguments, count));
    write_c(g, "s%" PRIu64 "_%u(v%u,", g->seed, callee.symbol.index, result.index);
    write_arguments(g, arguments, count);
    return result;
}

tn_value twin_call_indirect(Generator *g, tn_value pointer, const tn_value *arguments,
                            uint32_t count) {
    tn_value result = define(g, tn_call_indirect(g->b, pointer, arguments, count));
    write_c(g, "((TwinFunction *)(uintptr_t)v%u->bits)(v%u,", pointer.index, result.index);
    write_arguments(g, arguments, count);
    return result;
}

void twin_tail_call_indirect(Generator *g, tn_value pointer, const tn_value *arguments,
                             uint32_t count) {
    tn_tail_call_indirect(g->b, pointer, arguments, count);
    write_c(g, "((TwinFunction *)(uintptr_t)v%u->bits)(result,", pointer.index);
    write_arguments(g, arguments, count);
    write_c(g, "return;");
}

void twin_return(Generator *g, tn_value value) {
    tn_return(g->b, value);
    write_c(g, "reference_move(result, v%u, %u); return;", value.index, size_of(g, value));
}

tn_block twin_block_new_with(Generator *g, const tn_type *param, uint32_t count) {
    tn_block block = tn_block_new_with(g->b, param, count);
    if (count) write_c(g, "Cell a%u[%u];", block.index, cells_in(g, *param));
    return block;
}

tn_value twin_block_param(Generator *g, tn_block block) {
    tn_value result = define(g, tn_block_param(g->b, block, 0));
    write_c(g, "reference_move(v%u, a%u, %u);", result.index, block.index, size_of(g, result));
    return result;
}

void twin_position(Generator *g, tn_block block) {
    Map *parts = &g->twin.parts;
    uint32_t left = tn_current_block(g->b).index;
    if (!tn_is_terminated(g->b)) write_c(g, "goto b%u_%u;", left, count_up(g, parts, left));
    tn_position(g->b, block);
    write_c(g, "b%u_%u:;", block.index, (uint32_t)map_get(parts, block.index));
}

void twin_jump(Generator *g, tn_block target) {
    tn_jump(g->b, target);
    write_c(g, "goto b%u_0;", target.index);
}

void twin_jump_with(Generator *g, tn_block target, tn_value argument) {
    tn_jump_with(g->b, target, &argument, 1);
    write_c(g, "reference_move(a%u, v%u, %u); goto b%u_0;", target.index, argument.index,
            size_of(g, argument), target.index);
}

void twin_branch_hinted(Generator *g, tn_value condition, tn_block if_true, tn_block if_false,
                        tn_hint hint) {
    tn_branch_hinted(g->b, condition, if_true, if_false, hint);
    write_c(g, "if (v%u->bits) goto b%u_0; else goto b%u_0;", condition.index, if_true.index,
            if_false.index);
}

void twin_switch(Generator *g, tn_value value, const tn_case *cases, uint32_t count,
                 tn_block otherwise) {
    tn_switch(g->b, value, cases, count, otherwise);
    for (const tn_case *at = cases; at < cases + count; at++)
        write_c(g, "if (reference_within(%#x, v%u, v%u, v%u)) goto b%u_0;", shape_of(g, value),
                value.index, at->first.index, at->last.index, at->target.index);
    write_c(g, "goto b%u_0;", otherwise.index);
}

void twin_jump_indirect(Generator *g, tn_value index, const tn_block *targets, uint32_t count) {
    tn_const addresses[count];
    for (uint32_t i = 0; i < count; i++) {
        addresses[i] = tn_block_address(g->b, targets[i]);
        write_c(g, "if (v%u->bits == %u) goto b%u_0;", index.index, i, targets[i].index);
    }
    tn_type type = tn_array(g->cx, tn_const_type(g->m, addresses[0]), count);
    tn_value table = tn_const_value(g->b, tn_const_aggregate(g->m, type, addresses, count));
    tn_jump_indirect(g->b, tn_item(g->b, table, index), targets, count);
}

void twin_check(Generator *g, tn_value condition) {
    tn_check(g->b, condition, "check");
    write_c(g, "if (!v%u->bits) reference_panic(%u);", condition.index, g->line);
}

/* ---- Exceptions ---- */

void twin_define_thrown(Generator *g) {
    write_c(g, "static uint32_t type%" PRIu64 "; static Cell thrown%" PRIu64 "[%u];", g->seed,
            g->seed, cells_in(g, g->thrown[0]) + cells_in(g, g->thrown[1]));
}

void twin_throw(Generator *g, tn_value value) {
    write_c(g, "type%" PRIu64 " = %u; reference_move(thrown%" PRIu64 ", v%u, %u);", g->seed,
            tn_value_type(g->b, value).index + 1, g->seed, value.index, size_of(g, value));
    write_passing_on(g);
    tn_throw(g->b, value);
}

void twin_enter_cleanup(Generator *g, tn_block handler) {
    twin_position(g, handler);
    write_c(g, "h%u:;", handler.index);
}

tn_value twin_enter_catch(Generator *g, tn_block handler, tn_type type) {
    twin_enter_cleanup(g, handler);
    write_passing(g, type.index + 1);
    tn_value caught = define(g, tn_block_param(g->b, handler, 0));
    write_c(g, "type%" PRIu64 " = 0; reference_move(v%u, thrown%" PRIu64 ", %u);", g->seed,
            caught.index, g->seed, size_of(g, caught));
    return caught;
}

void twin_enter_catch_all(Generator *g, tn_block handler) {
    twin_enter_cleanup(g, handler);
    tn_release_exception(g->b, tn_block_param(g->b, handler, 0));
    write_c(g, "type%" PRIu64 " = 0;", g->seed);
}

void twin_resume(Generator *g, tn_block cleanup) {
    tn_resume(g->b, cleanup);
    write_passing_on(g);
}
