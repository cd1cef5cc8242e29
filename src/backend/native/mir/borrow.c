/* What a machine's selector has no rule for, such as long doubles, the quick tier's does. Its
 * operands and result are in their homes, and it may change any register that a call may. So each
 * operation means the same in both tiers, and is written once. */
#include "backend/native/allocator.h"
#include "backend/native/mir/emission.h"
#include "backend/native/mir/selection.h"

/* The quick tier sees a function with the operands as parameters. */
enum { FIRST_OPERAND = 1, OPERATION = 4, FLAG, INSTRUCTION_COUNT };

static bool has_result(const Node *n) {
    return n->type && n->op != IR_STORE && n->op != IR_ATOMIC_STORE;
}

void select_borrowed(Selection *s, Ref ref) {
    Node n = *node_at(s->g, ref);
    ValueId operands[3];
    uint32_t count = 0;
    for (; count < node_kinds[n.op].ref_count && n.form.operands[count]; count++)
        operands[count] = value_with_home(s, n.form.operands[count]);
    s->mir->needs_frame_pointer = true;
    add_instruction(s, (MirInstruction){.kind = MIR_BORROWED,
                                        .traits = MIR_CALLS,
                                        .immediate = (int32_t)ref,
                                        .clobbers = caller_saved(s->mir->machine)});
    for (uint32_t i = 0; i < count; i++) add_operand(s, ROLE_USE_HOME, operands[i]);
    if (has_result(&n)) add_operand(s, ROLE_DEFINE_HOME, value_of(s, ref));
    Ref flag = is_overflow_op(n.op) ? overflow_flag_of(s->g, ref) : 0;
    if (flag) add_operand(s, ROLE_DEFINE_HOME, value_of(s, flag));
}

/* See opt/node.h for how the two forms differ. */
static IrInstruction as_sealed(NodeForm form) {
    for (uint32_t i = 0; i < node_kinds[form.op].ref_count && form.operands[i]; i++)
        form.operands[i] = FIRST_OPERAND + i;
    if (form.op != IR_LOAD && form.op != IR_STORE && form.op != IR_INSERT) return form;
    uint32_t value = form.b;
    form.b = form.c;
    return with_c(form, value);
}

static void describe_operands(const Emission *e, const MirInstruction *in, NodeForm form,
                              IrInstruction *instructions) {
    IrRef next_use = FIRST_OPERAND, next_result = OPERATION;
    EACH_OPERAND (operand, e->mir, in) {
        IrRef ref = is_definition(operand) ? next_result++ : next_use++;
        if (ref < OPERATION)
            instructions[ref] =
                form_of(IR_PARAM, type_at(e->mir->g, form.operands[ref - FIRST_OPERAND]), 0, 0);
        e->quick->values[ref] = (Value){.last_use = ref == FLAG ? FLAG : OPERATION,
                                        .home = e->machine->home_offset(e, operand->value),
                                        .type = instructions[ref].type,
                                        .reg = NO_REGISTER,
                                        .is_shared = true};
    }
}

/* Of the registers that are kept right below the frame pointer. */
static uint32_t saved_size(const Emission *e) {
    RegisterSet saved = e->mir->touched & e->machine->saved;
    RegisterSet wide = saved & e->machine->registers[CLASS_FLOAT] & ~e->machine->half_saved;
    return (uint32_t)align_up(
        8 * (uint64_t)(__builtin_popcountll(saved) + __builtin_popcountll(wide)), 16);
}

void emit_borrowed(Emission *e, const MirInstruction *in) {
    const Graph *g = e->mir->g;
    Compiler *c = e->quick;
    NodeForm form = form_at(g, (Ref)in->immediate);
    IrInstruction instructions[INSTRUCTION_COUNT] = {
        [OPERATION] = as_sealed(form), [FLAG] = form_of(IR_OVERFLOWED, MACHINE_BOOL, OPERATION, 0)};
    Value values[INSTRUCTION_COUNT + STAND_IN_COUNT] = {0};
    IrFunction function = {.symbol = g->symbol,
                           .plan = g->plan,
                           .instructions = instructions,
                           .operands = g->lists.items,
                           .instruction_count = INSTRUCTION_COUNT};
    c->function = &function, c->instructions = instructions, c->values = values;
    c->trace_first = OPERATION, c->latest_call = IR_NO_REF;
    c->occupied = c->locked = c->dying = 0;
    uint32_t top = c->frame_size = saved_size(e);
    forget_free_homes(c);
    describe_operands(e, in, form, instructions);
    for (c->position = OPERATION; c->position == OPERATION || values[c->position].last_use;
         c->position++) {
        select_instruction(c, &instructions[c->position], c->position);
        finish_instruction(c);
        if (c->position == FLAG) break;
    }
    if (c->frame_size > top) e->borrowed_size = (uint32_t)max_u64(e->borrowed_size, c->frame_size);
    e->has_uncovered_call = true;
    c->function = NULL, c->instructions = NULL, c->values = NULL;
}
