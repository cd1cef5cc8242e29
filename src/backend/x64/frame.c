/* Prologues, epilogues, and the instructions that work on the stack itself. */
#include "backend/x64/frame.h"

#include "backend/x64/select.h"
#include "backend/x64/windows.h"
#include "runtime/root_table.h"

enum { SUB_RSP_LENGTH = 7 };

static RegisterSet pinned_registers(const Compiler *c) {
    RegisterSet set = 0;
    for (uint32_t index = 0; index < c->saved_count; index++)
        set |= REGISTER_BIT(c->machine.saved[index]);
    return set;
}

/* From rbp down to IR_FRAME_ADDRESS, which is what the system's unwinder knows the frame by. */
static int32_t base_distance(const Compiler *c) {
    return is_windows(c) ? (int32_t)windows_base_distance(pinned_registers(c)) : 0;
}

/* ---- Growing the stack ---- */

static void touch_stack(Assembler *a) {
    asm_test_byte(a, memory(RSP, 0), 0);
}

void frame_descend_to_scratch(Assembler *a) {
    Label next_page = {0};
    asm_place(a, &next_page);
    touch_stack(a);
    asm_immediate(a, SUB, 8, direct(RSP), GUARD_SIZE);
    asm_arithmetic(a, CMP, 8, RSP, direct(SCRATCH));
    asm_jump(a, IF_ABOVE, &next_page);
    asm_move(a, RSP, SCRATCH);
    touch_stack(a);
}

static void align_down(Assembler *a, Register reg, uint32_t alignment) {
    asm_immediate(a, AND, 8, direct(reg), (int32_t)-alignment);
}

/* A quarter of a guard page, for a frame and a call's arguments may each take so much. */
bool frame_needs_no_probe(uint32_t size) {
    return size <= GUARD_SIZE / 4;
}

void frame_grow(Compiler *c, uint32_t size, uint32_t alignment) {
    Assembler *a = &c->code;
    frame_check_size(c, size);
    if (frame_needs_no_probe(size) && alignment <= 16) {
        asm_immediate(a, SUB, 8, direct(RSP), (int32_t)size);
        return;
    }
    asm_lea(a, SCRATCH, memory(RSP, -(int32_t)size));
    if (alignment > 16) align_down(a, SCRATCH, alignment);
    frame_descend_to_scratch(a);
}

void select_allocate(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Register size = use_register(c, in->a), address = temporary(c, c->machine.general);
    int32_t shadow = (int32_t)shadow_size(c);
    asm_lea(a, address, memory(RSP, shadow));
    asm_arithmetic(a, SUB, 8, address, direct(size));
    align_down(a, address, (uint32_t)max_u64(in->b, 16));
    asm_lea(a, SCRATCH, memory(address, -shadow));
    frame_descend_to_scratch(a);
    define_register(c, result, address);
}

void select_stack_restore(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    asm_move(&c->code, RSP, use_register(c, in->a));
}

void select_stack_query(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = temporary(c, c->machine.general);
    if (in->op == IR_RETURN_ADDRESS)
        asm_load(&c->code, 8, reg, memory(RBP, 8));
    else if (in->op == IR_STACK_SAVE)
        asm_move(&c->code, reg, RSP);
    else
        asm_lea(&c->code, reg, memory(RBP, -base_distance(c)));
    define_register(c, result, reg);
}

/* The key is the record's place in the frame, under the mark. It ends an instruction. */
void write_root_key(Assembler *a, Register to, int32_t record) {
    uint32_t halves[2] = {(uint32_t)record};
    memcpy(&halves[1], ROOT_MARK_X86, ROOT_MARK_SIZE);
    asm_constant(a, to, halves[0] | (uint64_t)halves[1] << 32);
    asm_lea_label(a, to, &(Label){asm_offset(a) - sizeof halves, true});
}

void select_code_address(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    Register reg = temporary(c, c->machine.general);
    write_root_key(&c->code, reg, slot_in_frame(c, c->function->root_record) + base_distance(c));
    define_register(c, result, reg);
}

/* ---- Variadic functions: section 3.5.7 of the psABI ---- */

void save_variadic_registers(Assembler *a, const AbiPlan *plan, Operand area) {
    for (uint32_t index = plan->integer_registers; index < COUNT_OF(argument_registers); index++)
        asm_store(a, 8, displaced(area, 8 * index), argument_registers[index]);
    for (uint32_t index = plan->float_registers; index < XMM_ARGUMENTS; index++)
        asm_store(a, 16, displaced(area, VA_FLOATS + 16 * index), XMM0 + index);
}

void select_va_start(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Assembler *a = &c->code;
    const AbiPlan *plan = c->function->plan;
    Register list = use_register(c, in->a);
    if (is_windows(c)) {
        asm_lea(a, SCRATCH,
                displaced(memory(RBP, INCOMING_ARGUMENTS), windows_variadic_offset(plan)));
        asm_store(a, 8, memory(list, 0), SCRATCH);
        return;
    }
    asm_store_immediate(a, 4, memory(list, 0), 8 * plan->integer_registers);
    asm_store_immediate(a, 4, memory(list, 4), VA_FLOATS + 16 * plan->float_registers);
    asm_lea(a, SCRATCH, displaced(memory(RBP, INCOMING_ARGUMENTS), plan->stack_size));
    asm_store(a, 8, memory(list, 8), SCRATCH);
    asm_lea(a, SCRATCH, memory(RBP, x64_of(c)->va_registers));
    asm_store(a, 8, memory(list, 16), SCRATCH);
}

/* ---- Entering and leaving ---- */

/* DWARF numbers rbx and r8 to r15 as instructions do. */
void frame_add_step(Compiler *c, UnwindKind kind, uint8_t reg, uint32_t distance) {
    vector_add(&c->heap, &c->steps, {asm_offset(&c->code), kind, reg, distance});
}

void frame_mark_roots(Assembler *a) {
    uint64_t marks;
    memcpy(&marks, ROOT_MARK_X86 ROOT_MARK_X86, sizeof marks);
    asm_bytes(a, marks, sizeof marks);
}

void frame_link(Compiler *c, bool has_roots) {
    Assembler *a = &c->code;
    if (UNLIKELY(has_roots)) frame_mark_roots(a);
    asm_push(a, RBP);
    frame_add_step(c, UNWIND_FRAME, x64_isa.stack_pointer, INCOMING_ARGUMENTS);
    frame_add_step(c, UNWIND_SAVE, x64_isa.frame_pointer, INCOMING_ARGUMENTS);
    asm_op(a, REX_W | MOV_STORE, RSP, direct(RBP)); /* in the encoding that debuggers look for */
    frame_add_step(c, UNWIND_FRAME, x64_isa.frame_pointer, INCOMING_ARGUMENTS);
}

static void link_and_save(Compiler *c) {
    frame_link(c, c->function->root_record);
    for (uint32_t index = 0; index < c->saved_count; index++) {
        asm_push(&c->code, c->machine.saved[index]);
        frame_add_step(c, UNWIND_SAVE, c->machine.saved[index],
                       INCOMING_ARGUMENTS + 8 * (index + 1));
    }
}

static void keep_variadic_registers(Compiler *c) {
    const AbiPlan *plan = c->function->plan;
    if (is_windows(c)) {
        windows_save_variadic_registers(&c->code, plan, memory(RBP, INCOMING_ARGUMENTS));
        return;
    }
    x64_of(c)->va_registers = frame_allocate(c, VA_SIZE, 16);
    save_variadic_registers(&c->code, plan, memory(RBP, x64_of(c)->va_registers));
}

void frame_enter(Compiler *c) {
    if (is_windows(c))
        windows_link_frame(c, pinned_registers(c), c->function->root_record);
    else
        link_and_save(c);
    c->frame_size = 8 * c->saved_count;
    x64_of(c)->frame_patch = asm_offset(&c->code);
    asm_immediate(&c->code, SUB, 8, direct(RSP), INT32_MAX);
    if (c->function->plan->is_variadic) keep_variadic_registers(c);
}

void frame_align_slots(Compiler *c) {
    align_slots(c, align_down);
}

/* An unwinder can still read the saved registers where they were: that is now the red zone. */
void frame_leave(Compiler *c) {
    if (is_windows(c)) {
        windows_unlink_frame(c, pinned_registers(c));
        return;
    }
    for (uint32_t index = 0; index < c->saved_count; index++)
        asm_load(&c->code, 8, c->machine.saved[index], memory(RBP, -8 * (int32_t)(index + 1)));
    asm_plain(&c->code, LEAVE);
    frame_add_step(c, UNWIND_LEAVE, x64_isa.stack_pointer, x64_isa.pushed_by_call);
}

void frame_left(Compiler *c) {
    frame_add_step(c, UNWIND_RESUME, 0, 0);
}

/* A large frame is made by a detour to the end of the function. */
void frame_finish(Compiler *c) {
    Assembler *a = &c->code;
    uint32_t made = is_windows(c) ? (uint32_t)base_distance(c) : 8 * c->saved_count;
    uint32_t size = (uint32_t)align_up(c->frame_size, 16) + shadow_size(c) - made;
    if (frame_needs_no_probe(size)) {
        memcpy(a->start + x64_of(c)->frame_patch + SUB_RSP_LENGTH - 4, &size, 4);
        return;
    }
    asm_reserve(a);
    uint8_t detour[SUB_RSP_LENGTH] = {0xe9, 0, 0, 0, 0, INT3, INT3};
    uint32_t distance = asm_offset(a) - (x64_of(c)->frame_patch + 5);
    memcpy(detour + 1, &distance, 4);
    memcpy(a->start + x64_of(c)->frame_patch, detour, sizeof detour);
    frame_grow(c, size, 16);
    asm_jump(a, ALWAYS, &(Label){x64_of(c)->frame_patch + SUB_RSP_LENGTH, true});
}
