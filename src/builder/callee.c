/* A function's own side of a call: its parameters, its result and its frame. */
#include "builder/call.h"
#include "builder/generic.h"
#include "builder/passing.h"
#include "builder/scalar.h"
#include "ir/visit.h"
#include "tenon/call.h"
#include "tenon/control.h"
#include "tenon/place.h"

/* ---- Parameters ---- */

static Value receive_parameter(Builder *b, const AbiValue *abi) {
    IrRef first = FIRST_PARAMETER + abi->first_part;
    if (abi->passing == PASS_NOTHING) return receive_nothing(b, abi->type);
    if (abi->passing == PASS_DIRECT)
        return receive_direct(b, b->plan, abi, b->plan->parts + abi->first_part, first);
    if (abi->passing == PASS_IN_AREA) return receive_from_area(b, abi);
    uint32_t alignment = abi->type->alignment;
    if (abi->passing == PASS_ON_STACK) alignment = min_u64(alignment, abi->stack_alignment);
    Value value = finish_fresh(b, &(Place){.type = abi->type, .address = {first, 0, alignment}});
    /* A collector changes only what is in the function's own frame. */
    bool needs_copy = abi->type->has_roots && abi->type->form == FORM_MEMORY;
    return UNLIKELY(needs_copy) ? memory_value(abi->type, value_copy(b, &value, 0)) : value;
}

void receive_parameters(Builder *b) {
    const AbiPlan *plan = b->plan;
    for (uint32_t i = 0; i < plan->part_count; i++)
        emit_leaf(b, IR_PARAM, plan->parts[i].type, i, 0);
    for (uint32_t i = 0; i < plan->param_count && !b->site.failed; i++)
        publish(b, receive_parameter(b, &plan->params[i]));
}

/* ---- The result ---- */

static bool has_dynamic_result(const Builder *b) {
    return UNLIKELY(b->generic) && b->generic->result;
}

static Place result_place(Builder *b) {
    if (has_dynamic_result(b)) {
        Type *dynamic = b->function->type->child;
        return (Place){dynamic, .address = {b->generic->result, 0, dynamic->alignment}};
    }
    Type *type = b->plan->result.type;
    bool is_callers = b->plan->result.passing == PASS_INDIRECT && !type->has_roots;
    if (!b->result_slot) b->result_slot = is_callers ? FIRST_PARAMETER : slot_for(b, type, 0).base;
    return (Place){.type = type, .address = {b->result_slot, 0, type->alignment}};
}

tn_place tn_result_place(tn_builder *builder) {
    Builder *b = ENTER(builder);
    return b ? publish_place_in(b, result_place(b), 0) : (tn_place){0};
}

/* Whether the value has had its slot to itself, in one stretch of code that ends here. */
static bool was_just_made(const Builder *b, const Value *value) {
    const Fresh *fresh = &b->fresh;
    if (value->holding != HELD_IN_MEMORY || !fresh->slot || value->memory.base != fresh->slot)
        return false;
    const IrInstruction *slot = instruction_of(b, fresh->slot);
    return slot->op == IR_SLOT && slot->b == value->type->size &&
           slot->a <= b->plan->result.type->alignment &&
           fresh->variable_count == b->draft.variables.count;
}

static void redirect_to_result(void *slot, IrOperand kind, uint32_t *operand) {
    if (kind != OPERAND_BLOCK && *operand == *(IrRef *)slot) *operand = FIRST_PARAMETER;
}

/* Has the code that made the latest value make it in the caller's space, which spares a copy. */
static void make_in_result(Builder *b) {
    Draft *draft = &b->draft;
    IrFunction lists = draft_lists(draft, b->plan);
    for (uint32_t i = b->fresh.code_count; i < draft->code.count; i++)
        ir_visit_operands(&lists, &draft->code.items[i], redirect_to_result, &b->fresh.slot);
    draft_instruction(draft, b->fresh.slot)->b = 0;
}

static void return_indirectly(Builder *b, const Value *value) {
    Type *type = b->plan->result.type;
    /* The caller's space is apart from all else, unless the function has a place in it. */
    bool is_unseen = !b->result_slot;
    if (is_unseen && !type->has_roots && was_just_made(b, value)) {
        make_in_result(b);
        return;
    }
    Place place = {
        type, {FIRST_PARAMETER, 0, type->alignment}, .flags = is_unseen ? PLACE_FRESH : 0};
    store_value(b, &place, value);
}

static void return_value(Builder *b, const Value *value) {
    const AbiValue *abi = &b->plan->result;
    Type *type = b->function->type->child;
    if (!accepts(b, type, value->type)) {
        context_fail_types(b->cx, type, value->type, "'%s' returns %s, not %s",
                           symbol_label(b->function), name_of(b, type), name_of(b, value->type));
        return;
    }
    uint32_t first = b->draft.operands.count;
    if (has_dynamic_result(b)) {
        Place place = result_place(b);
        store_value(b, &place, value);
    }
    if (abi->passing == PASS_DIRECT) push_direct(b, abi, b->plan->result_parts, value);
    if (abi->passing == PASS_INDIRECT) return_indirectly(b, value);
    terminate(b, IR_RETURN, 0, first, 0, 0);
}

void tn_return(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    Value result;
    if (b && use_value(b, value, &result)) return_value(b, &result);
}

void tn_return_void(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (b) return_value(b, &(Value){.type = b->cx->void_type});
}

/* ---- The machine's stack ---- */

static tn_value stack_address(Builder *b, IrOp op) {
    if (!b) return (tn_value){0};
    bool is_hidden = b->cx->target->architecture == ARCH_WASM32;
    IrRef ref = is_hidden ? emit_constant(b, b->usize, 0)
                          : scalar_to_bits(b, emit_unary(b, op, MACHINE_POINTER, 0));
    return publish_scalar(b, b->cx->usize_type, ref);
}

tn_value tn_return_address(tn_builder *builder) {
    return stack_address(ENTER(builder), IR_RETURN_ADDRESS);
}

tn_value tn_frame_address(tn_builder *builder) {
    return stack_address(ENTER(builder), IR_FRAME_ADDRESS);
}
