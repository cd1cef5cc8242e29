/* Calls, returns and parameters: moving parts to and from the locations that a plan gives them. */
#include "backend/native/calls.h"
#include "backend/x64/frame.h"
#include "backend/x64/select.h"
#include "backend/x64/windows.h"

/* No plan uses it. */
#define CALLEE R10

static Register register_at(AbiLocation location) {
    return (Register)(location.bank == BANK_FLOAT ? XMM0 + location.number : location.number);
}

/* ---- Sending ---- */

static void extend_part(Assembler *a, const AbiPart *part, Register reg) {
    if (part->extension == EXTEND_NONE || size_of(part->type) >= 4) return;
    (part->extension == EXTEND_SIGN ? asm_load_signed : asm_load)(a, size_of(part->type), reg,
                                                                  direct(reg));
}

/* A wide constant is fetched a word at a time. */
static void complete_quad(Compiler *c, Register to, IrRef ref) {
    if (c->values[ref].kind != VALUE_WIDE_CONSTANT) return;
    fetch_into(c, scratch_xmm(c), ref, 8);
    asm_op(&c->code, PUNPCKLQDQ, to, direct(scratch_xmm(c)));
}

/* Of a part that is behind an address. The callee may change the copy. */
static void point_to_copy(Compiler *c, Register to, IrRef ref) {
    Operand copy = temporary_memory(c, 16);
    copy_bytes(c, copy, use_memory(c, ref), size_of(type_of(c, ref)));
    asm_lea(&c->code, to, copy);
}

static inline void complete_part(Compiler *c, const AbiPart *part, IrRef ref) {
    Register to = register_at(part->location);
    if (UNLIKELY(part->is_behind_address)) {
        point_to_copy(c, to, ref);
        return;
    }
    if (c->values[ref].reg == NO_REGISTER) fetch_into(c, to, ref, 0);
    if (UNLIKELY(part->type == MACHINE_F128)) complete_quad(c, to, ref);
    if (part->second.bank) fetch_into(c, register_at(part->second), ref, 8);
    extend_part(&c->code, part, to);
    note_read(c, ref);
}

static void send_part_on_stack(Compiler *c, const AbiPart *part, IrRef ref) {
    Operand to = memory(RSP, (int32_t)part->location.number);
    if (UNLIKELY(part->is_behind_address)) {
        point_to_copy(c, SCRATCH, ref);
    } else if (lives_in_memory(part->type)) {
        copy_bytes(c, to, use_memory(c, ref), size_of(part->type));
        return;
    } else {
        use_in(c, SCRATCH, ref);
        extend_part(&c->code, part, SCRATCH);
    }
    asm_store(&c->code, 8, to, SCRATCH);
}

/* Its register is unlocked afterwards, for there may be any number of these. */
static void send_copy_on_stack(Compiler *c, const AbiPart *part, IrRef pointer, uint64_t size) {
    Register from = temporary(c, c->machine.general);
    use_in(c, from, pointer);
    copy_bytes(c, memory(RSP, (int32_t)part->location.number), memory(from, 0), (uint32_t)size);
    c->locked = 0;
}

static void send_on_stack(Compiler *c, const AbiPlan *plan, const IrRef *refs) {
    for (uint32_t index = 0; index < plan->param_count; index++) {
        const AbiValue *param = &plan->params[index];
        for (uint32_t at = param->first_part; at < param->first_part + param->part_count; at++) {
            if (plan->parts[at].location.bank != BANK_STACK) continue;
            asm_reserve(&c->code);
            if (param->passing == PASS_ON_STACK)
                send_copy_on_stack(c, &plan->parts[at], refs[at], param->type->size);
            else
                send_part_on_stack(c, &plan->parts[at], refs[at]);
        }
    }
    asm_reserve(&c->code);
}

/* ---- Receiving ---- */

static void receive_from_address(Compiler *c, IrRef ref, Register address) {
    copy_bytes(c, define_memory(c, ref), memory(address, 0), size_of(type_of(c, ref)));
}

static void receive(Compiler *c, const AbiPart *part, IrRef ref) {
    Assembler *a = &c->code;
    bool is_needed = c->values[ref].last_use;
    if (part->location.bank == BANK_X87) {
        if (is_needed)
            asm_x87_store(a, 10, define_memory(c, ref));
        else
            asm_plain(a, FPOP);
        return;
    }
    if (!is_needed) return;
    Register reg = register_at(part->location);
    if (UNLIKELY(part->is_behind_address)) {
        receive_from_address(c, ref, reg);
        return;
    }
    if (stays_in_its_register(part)) {
        define_register(c, ref, reg);
        return;
    }
    Operand home = define_memory(c, ref);
    asm_store(a, is_xmm(reg) ? home_size(part->type) : 8, home, reg);
    if (part->second.bank) asm_store(a, 8, displaced(home, 8), register_at(part->second));
}

/* It stays where the caller put it, which becomes its home or, for a copy, what it points to. */
static void receive_on_stack(Compiler *c, const AbiPart *part, IrRef ref, bool is_copy) {
    Value *value = &c->values[ref];
    Operand place = memory(RBP, INCOMING_ARGUMENTS + (int32_t)part->location.number);
    if (UNLIKELY(part->is_behind_address)) {
        asm_reserve(&c->code);
        asm_load(&c->code, 8, RAX, place);
        receive_from_address(c, ref, RAX);
        asm_reserve(&c->code);
        return;
    }
    if (value->reg != NO_REGISTER) {
        if (is_copy)
            asm_lea(&c->code, value->reg, place);
        else
            asm_load(&c->code, 8, value->reg, place);
        return;
    }
    adopt_home(value, place.displacement);
    if (is_copy) value->kind = VALUE_SLOT;
}

void accept_parameters(Compiler *c) {
    const AbiPlan *plan = c->function->plan;
    for (uint32_t at = 0; at < plan->part_count; at++)
        if (travels_in_register(&plan->parts[at])) receive(c, &plan->parts[at], 1 + at);
    for (uint32_t index = 0; plan->stack_size && index < plan->param_count; index++) {
        const AbiValue *param = &plan->params[index];
        for (uint32_t at = param->first_part; at < param->first_part + param->part_count; at++)
            if (plan->parts[at].location.bank == BANK_STACK)
                receive_on_stack(c, &plan->parts[at], 1 + at, param->passing == PASS_ON_STACK);
    }
}

/* ---- Calls ---- */

static const Passer passer = {CALLEE, register_at, complete_part, receive};

static void send_in_registers(Compiler *c, const AbiPart *parts, const IrRef *refs, uint32_t count,
                              IrRef callee) {
    send_parts(c, &passer, parts, refs, count, callee);
}

static bool needs_room(const Compiler *c, const AbiPlan *plan) {
    return plan->stack_size && plan->stack_size > shadow_size(c);
}

static void tell_variadic_callee(Compiler *c, const AbiPlan *plan) {
    if (!is_windows(c)) {
        asm_constant(&c->code, RAX, plan->float_registers);
        return;
    }
    for (uint32_t at = 0; at < plan->part_count; at++) {
        AbiLocation mirror = windows_mirror_of(plan, at);
        if (mirror.bank)
            asm_move(&c->code, register_at(mirror), register_at(plan->parts[at].location));
    }
}

static void send_arguments(Compiler *c, const IrCall *call) {
    const AbiPlan *plan = call->plan;
    const IrRef *refs = &c->function->operands[call->first_argument];
    if (needs_room(c, plan)) {
        frame_grow(c, arguments_size(plan), plan->stack_alignment);
        send_on_stack(c, plan, refs);
    }
    save_live_registers(c);
    send_in_registers(c, plan->parts, refs, plan->part_count,
                      is_direct(c, call) ? IR_NO_REF : call->callee);
    if (plan->is_variadic) tell_variadic_callee(c, plan);
    forget_registers(c);
}

static void transfer_control(Compiler *c, const IrCall *call, bool is_jump) {
    if (is_direct(c, call)) {
        asm_call_relative(&c->code, is_jump);
        add_fixup(c, FIXUP_CALL, c->instructions[call->callee].a);
    } else {
        asm_call_indirect(&c->code, is_jump, CALLEE);
    }
}

void release_arguments(Compiler *c, const MadeCall *call) {
    if (call->saved_stack)
        asm_load(&c->code, 8, RSP, memory(RBP, call->saved_stack));
    else if (needs_room(c, call->plan))
        asm_immediate(&c->code, ADD, 8, direct(RSP), (int32_t)arguments_size(call->plan));
}

void perform_call(Compiler *c, const IrCall *call) {
    const AbiPlan *plan = call->plan;
    bool realigns = plan->stack_size && plan->stack_alignment > 16;
    int32_t saved_stack = realigns ? temporary_in_frame(c, 8) : 0;
    if (realigns) asm_store(&c->code, 8, memory(RBP, saved_stack), RSP);
    send_arguments(c, call);
    transfer_control(c, call, false);
    c->made_call = (MadeCall){plan, asm_offset(&c->code), saved_stack};
    if (plan->stack_size) release_arguments(c, &c->made_call);
}

void select_call(Compiler *c, const IrInstruction *in, IrRef result) {
    const IrCall *call = &c->function->calls[in->a];
    perform_call(c, call);
    receive_results(c, &passer, call->plan, result);
}

/* Arguments on the stack are gathered below the frame, since they may be made from the parameters
 * that they then replace. */
void select_tail_call(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    const IrCall *call = &c->function->calls[in->a];
    send_arguments(c, call);
    uint32_t shadow = shadow_size(c);
    copy_bytes(c, displaced(memory(RBP, INCOMING_ARGUMENTS), shadow),
               displaced(memory(RSP, 0), shadow), call->plan->stack_size - shadow);
    frame_leave(c);
    transfer_control(c, call, true);
    frame_left(c);
}

void select_return(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    const AbiPlan *plan = c->function->plan;
    if (plan->result.passing == PASS_INDIRECT && !plan->is_tenon) use_in(c, RAX, 1);
    if (ir_result_count(plan)) {
        const IrRef *refs = c->function->operands + in->a;
        for (uint32_t index = plan->result.part_count; index-- > 0;)
            if (plan->result_parts[index].location.bank == BANK_X87)
                asm_x87_load(&c->code, 10, use_memory(c, refs[index]));
        send_in_registers(c, plan->result_parts, refs, plan->result.part_count, IR_NO_REF);
    }
    frame_leave(c);
    asm_plain(&c->code, RET);
    frame_left(c);
}

/* ---- Helpers. They take at most three scalars, so registers never run out. ---- */

typedef struct Places {
    const uint8_t *integers; /* the registers still free */
    uint32_t floats, stack_size;
} Places;

static AbiPart place_scalar(Places *places, Machine type) {
    AbiPart part = {.type = type, .extension = EXTEND_ZERO};
    if (type == MACHINE_F80) {
        part.location = (AbiLocation){BANK_STACK, places->stack_size};
        places->stack_size += 16;
    } else if (machine_is_float(type)) {
        part.location = (AbiLocation){BANK_FLOAT, places->floats++};
    } else {
        part.location = (AbiLocation){BANK_INTEGER, *places->integers++};
        if (type == MACHINE_I128) part.second = (AbiLocation){BANK_INTEGER, *places->integers++};
    }
    return part;
}

static void receive_helper_result(Compiler *c, IrRef result) {
    Places places = {.integers = (const uint8_t[]){RAX, RDX}};
    AbiPart part = place_scalar(&places, type_of(c, result));
    if (part.type == MACHINE_F80) part.location.bank = BANK_X87;
    receive(c, &part, result);
}

static void enter_helper(Compiler *c, Helper helper) {
    forget_registers(c);
    asm_call_relative(&c->code, false);
    add_fixup(c, FIXUP_HELPER_CALL, helper);
}

static AbiPart place_on_windows(Machine type, uint32_t position) {
    AbiLocation location = lives_in_float_register(type)
                               ? (AbiLocation){BANK_FLOAT, position}
                               : (AbiLocation){BANK_INTEGER, windows_arguments[position]};
    return (AbiPart){.type = type,
                     .extension = EXTEND_ZERO,
                     .is_behind_address = lives_in_memory(type),
                     .location = location};
}

/* An f80 is returned through a hidden first argument. An integer has 128 bits, and is in xmm0. */
static void call_windows_helper(Compiler *c, Helper helper, IrRef result, const IrRef *arguments,
                                uint32_t count) {
    AbiPart parts[3] = {0}, returned = {.type = result ? type_of(c, result) : MACHINE_NONE};
    bool is_hidden = returned.type == MACHINE_F80;
    for (uint32_t index = 0; index < count; index++)
        parts[index] = place_on_windows(type_of(c, arguments[index]), is_hidden + index);
    save_live_registers(c);
    send_in_registers(c, parts, arguments, count, IR_NO_REF);
    if (is_hidden) asm_lea(&c->code, *windows_arguments, define_memory(c, result));
    enter_helper(c, helper);
    if (!result || is_hidden) return;
    bool is_word = !lives_in_float_register(returned.type) && !lives_in_memory(returned.type);
    if (is_word) asm_move(&c->code, RAX, XMM0);
    returned.location = is_word ? (AbiLocation){BANK_INTEGER, RAX} : (AbiLocation){BANK_FLOAT, 0};
    receive(c, &returned, result);
}

void call_helper(Compiler *c, Helper helper, IrRef result, const IrRef *arguments, uint32_t count) {
    if (is_windows(c)) {
        call_windows_helper(c, helper, result, arguments, count);
        return;
    }
    AbiPart parts[3];
    Places places = {.integers = argument_registers};
    for (uint32_t index = 0; index < count; index++)
        parts[index] = place_scalar(&places, type_of(c, arguments[index]));
    if (places.stack_size) frame_grow(c, places.stack_size, 16);
    for (uint32_t index = 0; index < count; index++)
        if (!travels_in_register(&parts[index]))
            send_part_on_stack(c, &parts[index], arguments[index]);
    save_live_registers(c);
    send_in_registers(c, parts, arguments, count, IR_NO_REF);
    enter_helper(c, helper);
    if (places.stack_size) asm_immediate(&c->code, ADD, 8, direct(RSP), (int32_t)places.stack_size);
    if (result) receive_helper_result(c, result);
}
