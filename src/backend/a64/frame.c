/* Prologues, epilogues, and the instructions that work on the stack itself. */
#include "backend/a64/frame.h"

#include "backend/a64/select.h"
#include "runtime/root_table.h"

/* ---- Growing the stack ---- */

static void touch_stack(Assembler *a) {
    a64_load(a, 8, ZR, memory(SP, 0));
}

void a64_descend_to_scratch(Assembler *a) {
    Label next_page = {0};
    a64_place(a, &next_page);
    touch_stack(a);
    a64_immediate(a, SUB, 8, SP, SP, GUARD_SIZE);
    a64_extended(a, SUBS, 8, ZR, SP, SCRATCH, UXTX, 0);
    a64_jump(a, IF_ABOVE, &next_page);
    a64_address(a, SP, memory(SCRATCH, 0));
    touch_stack(a);
}

void a64_frame_grow(Compiler *c, uint32_t size) {
    frame_check_size(c, size);
    a64_immediate(&c->code, SUB, 8, needs_no_probe(size) ? SP : SCRATCH, SP, size);
    if (!needs_no_probe(size)) a64_descend_to_scratch(&c->code);
}

void a64_select_allocate(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Register size = use_register(c, in->a), address = destination(c);
    a64_extended(a, SUB, 8, SCRATCH, SP, size, UXTX, 0);
    a64_immediate(a, AND, 8, SCRATCH, SCRATCH, -max_u64(in->b, 16));
    a64_descend_to_scratch(a);
    a64_move(a, address, SCRATCH);
    define_register(c, result, address);
}

void a64_select_stack_restore(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    a64_address(&c->code, SP, memory(use_register(c, in->a), 0));
}

void a64_select_stack_query(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = temporary(c, GENERAL_REGISTERS);
    if (in->op == IR_RETURN_ADDRESS)
        a64_load(&c->code, 8, reg, memory(FP, 8));
    else
        a64_address(&c->code, reg, memory(in->op == IR_STACK_SAVE ? SP : FP, 0));
    define_register(c, result, reg);
}

/* The key is two instructions that do nothing, and hold the record's place in the frame. */
void a64_write_root_key(Assembler *a, Register to, int32_t record) {
    a64_wide_move(a, MOVZ, 4, ZR, (uint16_t)record, 0);
    a64_wide_move(a, MOVK, 4, ZR, (uint32_t)record >> 16, 16);
    a64_word(a, a64_aimed(ADR | to, -2 * INSTRUCTION_SIZE));
}

void a64_select_code_address(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    Register reg = temporary(c, GENERAL_REGISTERS);
    a64_write_root_key(&c->code, reg, slot_in_frame(c, c->function->root_record));
    define_register(c, result, reg);
}

/* ---- Variadic functions: the AAPCS64's appendix on variable argument lists ---- */

void a64_save_variadic_registers(Assembler *a, const AbiPlan *plan, Address area) {
    a64_address(a, SCRATCH, area);
    for (uint32_t index = plan->integer_registers & ~1U; index < ARGUMENT_REGISTERS; index += 2)
        a64_pair(a, STORE, 8, X0 + index, X1 + index, SCRATCH, 8 * (int32_t)index, NO_INDEX);
    for (uint32_t index = plan->float_registers & ~1U; index < ARGUMENT_REGISTERS; index += 2)
        a64_pair(a, STORE, 16, V0 + index, V0 + index + 1, SCRATCH, VA_FLOATS + 16 * (int32_t)index,
                 NO_INDEX);
}

static void store_address(Assembler *a, Address to, Address address) {
    a64_address(a, SCRATCH, address);
    a64_store(a, 8, to, SCRATCH);
}

/* After the stack's pointer come the end of each kind of register, and then how far before those
 * ends the next ones are. */
void a64_start_list(Compiler *c, const AbiPlan *plan, Register list, Address incoming,
                    Address area) {
    Assembler *a = &c->code;
    store_address(a, memory(list, 0), displaced(incoming, (uint32_t)align_up(plan->stack_size, 8)));
    if (!saves_variadic_registers(c, plan)) return;
    store_address(a, memory(list, 8), displaced(area, VA_FLOATS));
    store_address(a, memory(list, 16), displaced(area, VA_SIZE));
    uint32_t integers = 8 * (plan->integer_registers - (uint32_t)ARGUMENT_REGISTERS);
    uint32_t floats = 16 * (plan->float_registers - (uint32_t)ARGUMENT_REGISTERS);
    a64_constant(a, SCRATCH, integers | (uint64_t)floats << 32);
    a64_store(a, 8, memory(list, 24), SCRATCH);
}

void a64_select_va_start(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    a64_start_list(c, c->function->plan, use_register(c, in->a), memory(FP, INCOMING_ARGUMENTS),
                   memory(FP, a64_of(c)->va_registers));
}

/* ---- Entering and leaving. Registers are saved in whole pairs. ---- */

static uint32_t saved_size(const Compiler *c) {
    return (uint32_t)align_up(8 * c->saved_count, 16);
}

void a64_frame_link(Compiler *c, bool has_roots) {
    Assembler *a = &c->code;
    for (int mark = 0; UNLIKELY(has_roots) && mark < 2; mark++)
        a64_word(a, word_at((const uint8_t *)ROOT_MARK_AARCH64));
    a64_pair(a, STORE, 8, FP, LR, SP, -INCOMING_ARGUMENTS, PRE_INDEX);
    add_step(c, UNWIND_FRAME, SP, INCOMING_ARGUMENTS);
    add_step(c, UNWIND_SAVE, FP, INCOMING_ARGUMENTS);
    add_step(c, UNWIND_SAVE, LR, INCOMING_ARGUMENTS - 8);
    a64_address(a, FP, memory(SP, 0));
    add_step(c, UNWIND_FRAME, FP, INCOMING_ARGUMENTS);
}

void a64_frame_enter(Compiler *c) {
    Assembler *a = &c->code;
    a64_frame_link(c, c->function->root_record);
    for (uint32_t index = 0; index < c->saved_count; index += 2) {
        a64_pair(a, STORE, 8, X20 + index, X19 + index, SP, -16, PRE_INDEX);
        add_step(c, UNWIND_SAVE, X19 + index, INCOMING_ARGUMENTS + 8 * (index + 1));
        add_step(c, UNWIND_SAVE, X20 + index, INCOMING_ARGUMENTS + 8 * (index + 2));
    }
    c->frame_size = saved_size(c);
    a64_of(c)->frame_patch = asm_offset(a);
    a64_word(a, NOP);
    if (LIKELY(!saves_variadic_registers(c, c->function->plan))) return;
    a64_of(c)->va_registers = frame_allocate(c, VA_SIZE, 16);
    a64_save_variadic_registers(a, c->function->plan, memory(FP, a64_of(c)->va_registers));
}

/* There is no red zone, so an unwinder must not look for a register below the stack pointer. */
void a64_frame_leave(Compiler *c) {
    Assembler *a = &c->code;
    for (uint32_t index = 0; index < c->saved_count; index += 2)
        a64_pair(a, LOAD, 8, X20 + index, X19 + index, FP, -8 * (int32_t)(index + 2), NO_INDEX);
    a64_address(a, SP, memory(FP, 0));
    add_step(c, UNWIND_LEAVE, SP, INCOMING_ARGUMENTS);
    for (uint32_t index = 0; index < saved_size(c) / 8; index++)
        add_step(c, UNWIND_FORGET, X19 + index, 0);
    a64_pair(a, LOAD, 8, FP, LR, SP, INCOMING_ARGUMENTS, POST_INDEX);
    add_step(c, UNWIND_FRAME, SP, 0);
    add_step(c, UNWIND_FORGET, FP, 0);
    add_step(c, UNWIND_FORGET, LR, 0);
}

void a64_frame_left(Compiler *c) {
    add_step(c, UNWIND_RESUME, 0, 0);
}

/* A large frame is made by a detour to the end of the function. */
void a64_frame_finish(Compiler *c) {
    Assembler *a = &c->code;
    uint32_t size = (uint32_t)align_up(c->frame_size, 16) - saved_size(c);
    uint32_t patch = a64_of(c)->frame_patch;
    if (needs_no_probe(size)) {
        put_word(a->start + patch, a64_with_immediate(SUB, 8, size) | operands(SP, SP, 0));
        return;
    }
    asm_reserve(a);
    put_word(a->start + patch, a64_aimed(B, asm_offset(a) - patch));
    a64_frame_grow(c, size);
    a64_jump_always(a, &(Label){patch + INSTRUCTION_SIZE, true});
}
