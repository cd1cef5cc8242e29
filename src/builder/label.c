/* Addresses of blocks, and jumps through them.
 *
 * A block's address is its number among those of its function that have one, and a jump is a switch
 * on that. So it means the same in every copy of the function: one that is inlined, one that a unit
 * borrows, and each version in a JIT. */
#include "builder/scalar.h"
#include "builder/value.h"
#include "tenon/control.h"

#include <stdlib.h>

static uint32_t label_of(Builder *b, uint32_t block) {
    uint32_t *label = &b->draft.blocks.items[block].label;
    if (!*label) *label = ++b->labels.count;
    return *label;
}

tn_const tn_block_address(tn_builder *builder, tn_block block) {
    Builder *b = ENTER(builder);
    if (!b || !use_target(b, block, 0)) return (tn_const){0};
    Type *type = type_plain_pointer(b->cx, b->cx->byte_type, TN_POINTER_CONST | TN_POINTER_MANY);
    ConstantDraft draft = {.cx = b->cx, .arena = &b->m->arena, .result.type = type};
    if (!type || !type_lay_out(b->cx, type) || !constant_scalar(&draft, label_of(b, block.index)))
        return (tn_const){0};
    b->draft.blocks.items[block.index].is_addressed = true;
    return module_add_constant(b->m, &draft.result);
}

/* ---- The switch ---- */

/* Gives the position of the default case. */
static uint32_t begin_cases(Builder *b) {
    vector_push(b->heap, &b->draft.cases, {.block = new_block(b)});
    return b->draft.cases.count - 1;
}

static void add_label_case(Builder *b, uint32_t block) {
    uint32_t label = label_of(b, block);
    vector_push(b->heap, &b->draft.cases, {label, label, block});
}

/* A block may have been listed more than once. */
static void switch_on_label(Builder *b, IrRef label, uint32_t first) {
    if (b->site.failed) return;
    IrCase *cases = b->draft.cases.items + first + 1;
    uint32_t listed = b->draft.cases.count - first - 1, count = 0, here = b->block;
    qsort(cases, listed, sizeof *cases, compare_cases);
    for (uint32_t i = 0; i < listed; i++)
        if (count == 0 || cases[i].first != cases[count - 1].first) cases[count++] = cases[i];
    terminate(b, IR_SWITCH, 0, label, first, count);
    position_at(b, b->draft.cases.items[first].block);
    terminate(b, IR_UNREACHABLE, 0, 0, 0, 0);
    position_at(b, here);
}

/* The jumps that list no targets share one switch, which waits until all addresses are taken. */
static void jump_anywhere(Builder *b, IrRef label) {
    if (!b->labels.dispatch) {
        b->labels.dispatch = new_block(b);
        b->labels.chosen = slot_for(b, b->cx->usize_type, 0);
    }
    emit_store(b, b->labels.chosen, label, 0);
    terminate(b, IR_JUMP, 0, b->labels.dispatch, 0, 0);
}

void close_dispatch(Builder *b) {
    tn_location last = b->site.location;
    b->site.location.line = b->site.location.column = 0;
    position_at(b, b->labels.dispatch);
    uint32_t first = begin_cases(b);
    for (uint32_t block = 1; block < b->draft.blocks.count; block++)
        if (b->draft.blocks.items[block].is_addressed) add_label_case(b, block);
    switch_on_label(b, emit_load(b, b->usize, b->labels.chosen, 0), first);
    b->site.location = last;
}

void tn_jump_indirect(tn_builder *builder, tn_value address, const tn_block *targets,
                      size_t count) {
    Builder *b = ENTER(builder);
    Value pointer;
    if (!b || !use_value(b, address, &pointer) || !builder_check_list(b, targets, count)) return;
    if (!type_is_address(pointer.type)) {
        builder_fail_kind(b, "a pointer", pointer.type);
        return;
    }
    IrRef label = scalar_to_bits(b, pointer.ref);
    if (count == 0) {
        jump_anywhere(b, label);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!use_target(b, targets[i], 0)) return;
    uint32_t first = begin_cases(b);
    for (size_t i = 0; i < count; i++) add_label_case(b, targets[i].index);
    switch_on_label(b, label, first);
}
