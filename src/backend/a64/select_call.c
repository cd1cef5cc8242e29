/* Calls, returns and parameters: moving parts to and from the locations that a plan gives them. */
#include "backend/a64/frame.h"
#include "backend/a64/select.h"
#include "backend/native/calls.h"

/* No plan uses it. */
#define CALLEE X9

/* ---- Sending ---- */

/* A wide constant is fetched a word at a time. */
static inline void complete_part(Compiler *c, const AbiPart *part, IrRef ref) {
    Register to = register_at(part->location);
    if (c->values[ref].reg == NO_REGISTER) fetch_into(c, to, ref, 0);
    if (UNLIKELY(part->second.bank)) {
        fetch_into(c, register_at(part->second), ref, 8);
    } else if (UNLIKELY(c->values[ref].kind == VALUE_WIDE_CONSTANT)) {
        fetch_into(c, SCRATCH, ref, 8);
        a64_insert_lane(&c->code, 8, to, 1, SCRATCH, 0);
    } else if (part->extension != EXTEND_NONE && size_of(part->type) < 4) {
        a64_extend(&c->code, size_of(part->type), part->extension == EXTEND_SIGN, to, to);
    }
    note_read(c, ref);
}

/* It takes just its own bytes, for Apple's convention packs them. */
static void send_on_stack(Compiler *c, const AbiPart *part, IrRef ref) {
    Address to = memory(SP, (int32_t)part->location.number);
    asm_reserve(&c->code);
    if (lives_in_memory(part->type)) {
        a64_copy_bytes(c, to, use_memory(c, ref), size_of(part->type), 8);
        return;
    }
    Register from = c->values[ref].reg == NO_REGISTER ? SCRATCH : c->values[ref].reg;
    use_in(c, from, ref);
    a64_store(&c->code, size_of(part->type), to, from);
}

/* ---- Receiving ---- */

static void receive(Compiler *c, const AbiPart *part, IrRef ref) {
    if (!c->values[ref].last_use) return;
    Register reg = register_at(part->location);
    if (LIKELY(stays_in_its_register(part)))
        define_register(c, ref, reg);
    else if (part->second.bank)
        a64_define_pair(c, ref, (Pair){reg, register_at(part->second)});
    else
        a64_store(&c->code, home_size(part->type), define_memory(c, ref), reg);
}

/* It stays where the caller put it, which becomes its home if it is aligned as one. */
static void receive_on_stack(Compiler *c, const AbiPart *part, IrRef ref) {
    Value *value = &c->values[ref];
    Address place = memory(FP, INCOMING_ARGUMENTS + (int32_t)part->location.number);
    asm_reserve(&c->code);
    if (value->reg != NO_REGISTER) {
        a64_load(&c->code, size_of(part->type), value->reg, place);
    } else if (lives_in_memory(part->type) && place.displacement % FRAME_ALIGNMENT) {
        a64_copy_bytes(c, define_memory(c, ref), place, size_of(part->type), 8);
    } else {
        adopt_home(value, place.displacement);
    }
}

void a64_accept_parameters(Compiler *c) {
    const AbiPlan *plan = c->function->plan;
    for (uint32_t at = 0; at < plan->part_count; at++) {
        const AbiPart *part = &plan->parts[at];
        (travels_in_register(part) ? receive : receive_on_stack)(c, part, 1 + at);
    }
}

/* ---- Calls ---- */

static const Passer passer = {CALLEE, register_at, complete_part, receive};

static void send_in_registers(Compiler *c, const AbiPart *parts, const IrRef *refs, uint32_t count,
                              IrRef callee) {
    send_parts(c, &passer, parts, refs, count, callee);
}

static void send_arguments(Compiler *c, const IrCall *call) {
    const AbiPlan *plan = call->plan;
    const IrRef *refs = &c->function->operands[call->first_argument];
    if (UNLIKELY(plan->stack_size)) {
        a64_frame_grow(c, arguments_size(plan));
        for (uint32_t at = 0; at < plan->part_count; at++)
            if (!travels_in_register(&plan->parts[at]))
                send_on_stack(c, &plan->parts[at], refs[at]);
    }
    save_live_registers(c);
    asm_reserve(&c->code);
    send_in_registers(c, plan->parts, refs, plan->part_count,
                      is_direct(c, call) ? IR_NO_REF : call->callee);
    forget_registers(c);
}

static void transfer_control(Compiler *c, const IrCall *call, bool is_jump) {
    if (is_direct(c, call))
        write_call(c, FIXUP_CALL, c->instructions[call->callee].a, is_jump);
    else
        a64_call_indirect(&c->code, is_jump, CALLEE);
}

void a64_release_arguments(Compiler *c, const MadeCall *call) {
    a64_immediate(&c->code, ADD, 8, SP, SP, arguments_size(call->plan));
}

void a64_perform_call(Compiler *c, const IrCall *call) {
    send_arguments(c, call);
    transfer_control(c, call, false);
    c->made_call = (MadeCall){call->plan, asm_offset(&c->code), 0};
    if (call->plan->stack_size) a64_release_arguments(c, &c->made_call);
}

void a64_select_call(Compiler *c, const IrInstruction *in, IrRef result) {
    const IrCall *call = &c->function->calls[in->a];
    a64_perform_call(c, call);
    receive_results(c, &passer, call->plan, result);
}

/* Arguments on the stack are gathered below the frame, since they may be made from the parameters
 * that they then replace. */
void a64_select_tail_call(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    const IrCall *call = &c->function->calls[in->a];
    send_arguments(c, call);
    c->locked = 2 * REGISTER_BIT(CALLEE) - 1;
    a64_copy_bytes(c, memory(FP, INCOMING_ARGUMENTS), memory(SP, 0), call->plan->stack_size, 16);
    a64_frame_leave(c);
    transfer_control(c, call, true);
    a64_frame_left(c);
}

void a64_select_return(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    const AbiPlan *plan = c->function->plan;
    if (ir_result_count(plan))
        send_in_registers(c, plan->result_parts, c->function->operands + in->a,
                          plan->result.part_count, IR_NO_REF);
    a64_frame_leave(c);
    a64_word(&c->code, RET);
    a64_frame_left(c);
}

/* ---- Helpers. They take at most three scalars, so registers never run out. ---- */

typedef struct Places {
    uint32_t integers, floats; /* the first that are free */
} Places;

static AbiPart place_scalar(Places *places, Machine type) {
    if (machine_is_float(type)) return (AbiPart){type, .location = {BANK_FLOAT, places->floats++}};
    AbiPart part = {type, EXTEND_ZERO, .location = {BANK_INTEGER, places->integers++}};
    if (type == MACHINE_I128) part.second = (AbiLocation){BANK_INTEGER, places->integers++};
    return part;
}

void a64_call_helper(Compiler *c, Helper helper, IrRef result, const IrRef *arguments,
                     uint32_t count) {
    AbiPart parts[3];
    Places places = {0};
    for (uint32_t index = 0; index < count; index++)
        parts[index] = place_scalar(&places, type_of(c, arguments[index]));
    save_live_registers(c);
    send_in_registers(c, parts, arguments, count, IR_NO_REF);
    forget_registers(c);
    write_call(c, FIXUP_HELPER_CALL, helper, false);
    if (!result) return;
    AbiPart returned = place_scalar(&(Places){0}, type_of(c, result));
    receive(c, &returned, result);
}
