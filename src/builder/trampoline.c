/* A tail call by way of the dispatcher of runtime/trampoline.h. */
#include "runtime/trampoline.h"

#include "builder/call.h"
#include "builder/generic.h"
#include "builder/passing.h"
#include "builder/tail_gate.h"

static bool check_has_trampoline(Builder *b) {
    const Target *target = b->cx->target;
    return (target->architecture != ARCH_WASM32 && !target->is_freestanding) ||
           builder_fail(b, TN_ERROR_TARGET,
                        "on %s a tail call to another signature, or with a new aggregate, needs "
                        "TN_SIGNATURE_TAIL, since the target has no %s",
                        target->facts.triple,
                        target->architecture == ARCH_WASM32 ? "return addresses" : "runtime");
}

static void write_argument(Builder *b, const TailLayout *layout, Address call, uint32_t index,
                           const Value *value) {
    const AbiValue *abi = &layout->plan->params[index];
    if (abi->passing == PASS_BORROWED) {
        Address copy = address_at(b, call, layout->lent[abi->first_part]);
        store_value(b, &(Place){abi->type, copy, .flags = PLACE_FRESH}, value);
        return;
    }
    uint32_t first = b->draft.operands.count;
    push_argument(b, layout->plan, index, value);
    for (uint32_t i = 0; first + i < b->draft.operands.count; i++)
        emit_store(b, address_at(b, call, tail_cell_offset(abi->first_part + i)),
                   b->draft.operands.items[first + i], PLACE_FRESH);
    b->draft.operands.count = first;
}

static IrRef write_call(Builder *b, const TailLayout *layout, IrRef callee,
                        const Value *arguments) {
    const AbiPlan *plan = layout->plan;
    uint64_t size = max_u64(layout->size, tail_cell_offset(b->plan->part_count));
    Address call = new_slot(b, size, layout->alignment);
    emit_store(b, call, emit_symbol(b, tail_gate(b, layout)), PLACE_FRESH);
    emit_store(b, address_at(b, call, b->cx->target->facts.pointer_size), callee, PLACE_FRESH);
    if (plan->result.passing == PASS_INDIRECT)
        emit_store(b, address_at(b, call, tail_cell_offset(0)), FIRST_PARAMETER, PLACE_FRESH);
    for (uint32_t i = 0; i < plan->param_count && !b->site.failed; i++)
        write_argument(b, layout, call, i, &arguments[i]);
    return call.base;
}

void call_by_trampoline(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments) {
    TailLayout own, called;
    if (!check_has_trampoline(b) || !lay_out_tail_call(b, b->plan, &own) ||
        !lay_out_tail_call(b, plan, &called))
        return;
    b->function->uses_trampoline = true;
    IrRef call = write_call(b, &called, callee, arguments),
          gate = emit_symbol(b, tail_gate(b, &own));
    Address outcome = new_slot(b, (uint64_t)2 * TAIL_CELL_SIZE, TAIL_CELL_SIZE);
    const IrRef operands[] = {call, outcome.base, gate,
                              emit_unary(b, IR_RETURN_ADDRESS, MACHINE_POINTER, 0)};
    call_runtime(b, "tn_rt_tail_call", b->cx->void_type, operands, COUNT_OF(operands));
    uint32_t first = b->draft.operands.count;
    if (ir_result_count(plan)) push_operand(b, emit_load(b, plan->result_parts->type, outcome, 0));
    terminate(b, IR_RETURN, 0, first, 0, 0);
}
