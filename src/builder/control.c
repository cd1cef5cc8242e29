/* Blocks, their parameters, and the terminators that go from one to another. */
#include "tenon/control.h"

#include "builder/scalar.h"
#include "builder/value.h"

#include <stdlib.h>

/* ---- Runs and blocks ---- */

/* Adds a run to the end of the current block. */
static void append_run(Builder *b) {
    Draft *draft = &b->draft;
    if (!vector_push(b->heap, &draft->runs,
                     {draft->code.count, 0, b->scope, b->lifetime, b->site.location}))
        return;
    DraftBlock *block = &draft->blocks.items[b->block];
    uint32_t run = draft->runs.count - 1;
    if (block->is_entered)
        draft->runs.items[block->last_run].next = run;
    else
        block->first_run = run;
    block->last_run = run;
}

void begin_run(Builder *b) {
    DraftRun *last = &vector_last(&b->draft.runs);
    if (last->first < b->draft.code.count) {
        append_run(b);
        return;
    }
    last->scope = b->scope;
    last->lifetime = b->lifetime;
    last->location = b->site.location;
}

uint32_t new_block(Builder *b) {
    return vector_push(b->heap, &b->draft.blocks, {0}) ? b->draft.blocks.count - 1 : 0;
}

/* A parameter is a slot that jumps write and its block reads at once. */
static void read_parameters(Builder *b, const DraftBlock *block) {
    for (uint32_t i = 0; i < block->parameter_count; i++) {
        BlockParameter *parameter = &b->block_parameters.items[block->first_parameter + i];
        parameter->value = publish(b, load_value(b, &parameter->place));
    }
}

void position_at(Builder *b, uint32_t index) {
    DraftBlock *block = &b->draft.blocks.items[index];
    b->block = index;
    b->fresh.slot = IR_NO_REF;
    b->code_limit = block->terminator ? 0 : b->draft.code.capacity;
    b->epoch++; /* control may arrive from anywhere */
    append_run(b);
    if (block->is_entered) return;
    block->is_entered = true;
    vector_push(b->heap, &b->draft.entered, index);
    read_parameters(b, block);
}

void terminate(Builder *b, IrOp op, uint32_t flags, uint32_t x, uint32_t y, uint32_t z) {
    IrRef terminator = emit_with(b, op, flags, MACHINE_NONE, x, y, z);
    if (terminator) b->draft.blocks.items[b->block].terminator = terminator;
    b->code_limit = 0;
}

static const DraftBlock *use_block(Builder *b, tn_block handle) {
    if (handle.owner == b->serial && handle.index < b->draft.blocks.count)
        return &b->draft.blocks.items[handle.index];
    context_fail_handle(b->cx, "block", handle.owner);
    return NULL;
}

bool use_target(Builder *b, tn_block handle, uint32_t argument_count) {
    const DraftBlock *block = use_block(b, handle);
    if (!block) return false;
    if (handle.index == 0) return builder_fail(b, TN_ERROR_FLOW, "cannot jump to the entry block");
    return block->parameter_count == argument_count ||
           builder_fail_count(b, context_phrase(b->cx, "block %u takes", handle.index),
                              block->parameter_count, "argument", argument_count);
}

static tn_block block_handle(const Builder *b, uint32_t index) {
    return b->site.failed ? (tn_block){0} : (tn_block){b->serial, index};
}

tn_block tn_block_new(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b ? block_handle(b, new_block(b)) : (tn_block){0};
}

tn_block tn_block_new_with(tn_builder *builder, const tn_type *params, size_t count) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_list(b, params, count)) return (tn_block){0};
    /* Callbacks run first, so that this block's parameters stay together. */
    for (size_t i = 0; i < count; i++)
        if (!use_type(b, params[i])) return (tn_block){0};
    DraftBlock block = {.first_parameter = b->block_parameters.count, .parameter_count = count};
    for (size_t i = 0; i < count; i++) {
        Type *type = use_type(b, params[i]);
        vector_push(b->heap, &b->block_parameters,
                    {.place = {.type = type, .address = slot_for(b, type, 0)}});
    }
    vector_push(b->heap, &b->draft.blocks, block);
    return block_handle(b, b->draft.blocks.count - 1);
}

tn_value tn_block_param(tn_builder *builder, tn_block block, uint32_t index) {
    Builder *b = ENTER(builder);
    const DraftBlock *found = b ? use_block(b, block) : NULL;
    if (!found) return (tn_value){0};
    if (index >= found->parameter_count)
        builder_fail(b, TN_ERROR_ARGUMENT, "block %u has no parameter %u", block.index, index);
    else if (!found->is_entered)
        builder_fail(b, TN_ERROR_STATE, "the builder has not yet been in block %u", block.index);
    else
        return b->block_parameters.items[found->first_parameter + index].value;
    return (tn_value){0};
}

void tn_position(tn_builder *builder, tn_block block) {
    Builder *b = ENTER(builder);
    if (b && use_block(b, block)) position_at(b, block.index);
}

tn_block tn_current_block(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b ? block_handle(b, b->block) : (tn_block){0};
}

bool tn_is_terminated(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b && is_terminated(b);
}

/* ---- Jumps and branches ---- */

void tn_jump(tn_builder *builder, tn_block target) {
    Builder *b = ENTER(builder);
    if (b && use_target(b, target, 0)) terminate(b, IR_JUMP, 0, target.index, 0, 0);
}

void tn_jump_with(tn_builder *builder, tn_block target, const tn_value *args, size_t count) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_list(b, args, count) || !use_target(b, target, count)) return;
    uint32_t first = b->draft.blocks.items[target.index].first_parameter;
    for (uint32_t i = 0; i < count; i++) {
        Place place = b->block_parameters.items[first + i].place;
        Value argument;
        if (!use_value_as(b, args[i], place.type, "argument", i, &argument)) return;
        store_value(b, &place, &argument);
    }
    terminate(b, IR_JUMP, 0, target.index, 0, 0);
}

static void branch(Builder *b, tn_value condition, tn_block if_true, tn_block if_false,
                   tn_hint hint) {
    IrRef ref;
    if (b && use_bool(b, condition, &ref) && use_target(b, if_true, 0) &&
        use_target(b, if_false, 0))
        terminate(b, IR_BRANCH, hint, ref, if_true.index, if_false.index);
}

void tn_branch(tn_builder *builder, tn_value condition, tn_block if_true, tn_block if_false) {
    branch(ENTER(builder), condition, if_true, if_false, TN_HINT_NONE);
}

void tn_branch_hinted(tn_builder *builder, tn_value condition, tn_block if_true, tn_block if_false,
                      tn_hint hint) {
    Builder *b = ENTER(builder);
    if (b && builder_check_choice(b, "hint", hint, TN_HINT_UNLIKELY))
        branch(b, condition, if_true, if_false, hint);
}

void tn_unreachable(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (b) terminate(b, IR_UNREACHABLE, 0, 0, 0, 0);
}

void tn_trap(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (b) terminate(b, IR_TRAP, 0, 0, 0, 0);
}

/* ---- Switches ---- */

static bool use_bound(Builder *b, tn_value handle, Type *type, uint32_t number, uint128 *bits) {
    Value bound;
    if (!use_value_as(b, handle, type, "case", number, &bound)) return false;
    return constant_bits(b, bound.ref, bits) ||
           builder_fail(b, TN_ERROR_ARGUMENT, "case %u is not a constant", number);
}

/* The IR's cases are unsigned, so a signed range across zero becomes two. */
static bool add_case(Builder *b, Type *type, const tn_case *given, uint32_t number) {
    uint128 first = 0, last = 0;
    if (!use_bound(b, given->first, type, number, &first) ||
        !use_bound(b, given->last.owner ? given->last : given->first, type, number, &last) ||
        !use_target(b, given->target, 0))
        return false;
    uint32_t target = given->target.index;
    uint32_t width = type->is_signed ? machine_integer_bits(scalar_of(type).machine) : 0;
    uint128 sign = width ? (uint128)1 << (width - 1) : 0;
    if ((first ^ sign) > (last ^ sign))
        return builder_fail(b, TN_ERROR_ARGUMENT, "case %u ends before it begins", number);
    if (first <= last) return vector_push(b->heap, &b->draft.cases, {first, last, target});
    return vector_push(b->heap, &b->draft.cases, {first, low_bits(width), target}) &&
           vector_push(b->heap, &b->draft.cases, {0, last, target});
}

int compare_cases(const void *left, const void *right) {
    const IrCase *x = left, *y = right;
    return (x->first > y->first) - (x->first < y->first);
}

static bool sort_cases(Builder *b, IrCase *cases, uint32_t count) {
    qsort(cases, count, sizeof *cases, compare_cases);
    for (uint32_t i = 1; i < count; i++)
        if (cases[i].first <= cases[i - 1].last)
            return builder_fail(b, TN_ERROR_ARGUMENT, "the cases for blocks %u and %u overlap",
                                cases[i - 1].block, cases[i].block);
    return true;
}

void tn_switch(tn_builder *builder, tn_value value, const tn_case *cases, size_t count,
               tn_block otherwise) {
    Builder *b = ENTER(builder);
    Value chosen;
    if (!b || !use_value(b, value, &chosen) || !builder_check_list(b, cases, count) ||
        !use_target(b, otherwise, 0))
        return;
    Type *type = chosen.type;
    if (type->kind != TN_KIND_INT && type->kind != TN_KIND_ENUM && type->kind != TN_KIND_BOOL) {
        builder_fail_kind(b, "an integer, an enum or a bool", type);
        return;
    }
    uint32_t first = b->draft.cases.count;
    if (!vector_push(b->heap, &b->draft.cases, {.block = otherwise.index})) return;
    for (uint32_t i = 0; i < count; i++)
        if (!add_case(b, type, &cases[i], i)) return;
    uint32_t added = b->draft.cases.count - first - 1;
    if (sort_cases(b, b->draft.cases.items + first + 1, added))
        terminate(b, IR_SWITCH, 0, scalar_to_bits(b, chosen.ref), first, added);
}
