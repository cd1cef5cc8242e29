/* Tail calls. Their arguments go where the caller's own came, to the area of abi/tail.h, or else to
 * the trampoline. */
#include "abi/tail.h"
#include "builder/call.h"
#include "builder/passing.h"
#include "tenon/call.h"
#include "tenon/control.h"

/* ---- Within one signature ---- */

/* Whether the address of a value is within what the function has borrowed, or a constant. */
static bool outlives_frame(const Builder *b, IrRef address, uint32_t depth) {
    enum { DEEPEST = 12 };
    const IrInstruction *in = instruction_of(b, address);
    if (depth == DEEPEST) return false;
    if (in->op == IR_OFFSET || in->op == IR_INDEX) return outlives_frame(b, in->a, depth + 1);
    if (in->op == IR_SELECT)
        return outlives_frame(b, in->b, depth + 1) && outlives_frame(b, in->c, depth + 1);
    return in->op == IR_PARAM || in->op == IR_SYMBOL;
}

static IrRef own_address(const Builder *b, uint32_t index) {
    return FIRST_PARAMETER + b->plan->params[index].first_part;
}

/* IR_NO_REF if it lives in the frame. */
static IrRef lasting_address(Builder *b, uint32_t index, tn_value handle, const Value *value) {
    const AbiPlan *plan = b->plan;
    bool is_current = !value->type->has_roots; /* a collector changes only the function's copy */
    if (is_current && handle.index < plan->param_count &&
        plan->params[handle.index].passing == PASS_BORROWED)
        return own_address(b, handle.index);
    if (is_current && value->holding == HELD_AS_UNDEFINED) return own_address(b, index);
    IrRef address = address_ref(b, argument_address(b, &plan->params[index], value));
    return outlives_frame(b, address, 0) ? address : IR_NO_REF;
}

/* The copy that the function was given is its own to change, so it serves the callee too. Any
 * argument may be made from any parameter, so all are set aside before one is overwritten. */
static void overwrite_parameters(Builder *b, const tn_value *args, Value *arguments) {
    const AbiPlan *plan = b->plan;
    for (uint32_t i = 0; i < plan->param_count; i++)
        if (plan->params[i].passing == PASS_INDIRECT && args[i].index != i &&
            arguments[i].type->form == FORM_MEMORY)
            arguments[i] = memory_value(arguments[i].type, value_copy(b, &arguments[i], 0));
    for (uint32_t i = 0; i < plan->param_count; i++) {
        Type *type = plan->params[i].type;
        if (plan->params[i].passing == PASS_INDIRECT && (args[i].index != i || type->has_roots))
            store_value(b, &(Place){type, .address = {own_address(b, i), 0, type->alignment}},
                        &arguments[i]);
    }
}

static bool push_tail_argument(Builder *b, uint32_t index, tn_value handle, const Value *value) {
    Passing passing = b->plan->params[index].passing;
    if (passing != PASS_BORROWED && passing != PASS_INDIRECT) {
        push_argument(b, b->plan, index, value);
        return true;
    }
    IrRef address =
        passing == PASS_BORROWED ? lasting_address(b, index, handle, value) : own_address(b, index);
    push_operand(b, address);
    return address != IR_NO_REF;
}

/* False if an argument needs the frame, which under the C convention none does. */
static bool jump_in_place(Builder *b, IrRef callee, const tn_value *args, Value *arguments) {
    uint32_t first = b->draft.operands.count;
    if (b->plan->result.passing == PASS_INDIRECT) push_operand(b, FIRST_PARAMETER);
    for (uint32_t i = 0; i < b->plan->param_count; i++) {
        if (push_tail_argument(b, i, args[i], &arguments[i])) continue;
        b->draft.operands.count = first;
        return false;
    }
    overwrite_parameters(b, args, arguments);
    if (!b->site.failed) terminate(b, IR_TAIL_CALL, 0, add_call(b, b->plan, callee, first), 0, 0);
    return true;
}

static bool check_same_signature(Builder *b, Type *signature) {
    Type *own = b->function->type;
    if (!same_type(b, own, signature))
        return context_fail_types(b->cx, own, signature,
                                  "a function of type %s cannot tail-call one of %s, unless both "
                                  "have TN_SIGNATURE_TENON or both TN_SIGNATURE_TAIL",
                                  name_of(b, own), name_of(b, signature));
    if (b->plan->is_variadic)
        return builder_fail(b, TN_ERROR_TYPE, "a variadic function cannot make a tail call");
    return abi_allows_tail_call(b->cx->target, b->plan) ||
           builder_fail(
               b, TN_ERROR_TARGET,
               "%s has no tail call of %s, whose values do not all travel in free registers",
               b->cx->target->facts.triple, name_of(b, own));
}

/* ---- Between signatures, through an area ---- */

enum { SMALLEST_GROWN_AREA = 64 };

static IrRef own_area(const Builder *b) {
    return FIRST_PARAMETER + tail_area_part(b->plan);
}

static Address area_start(const Builder *b, IrRef area) {
    return (Address){area, 0, b->cx->target->facts.pointer_size};
}

static Place area_place(Builder *b, IrRef area, const AbiValue *abi, uint8_t flags) {
    return (Place){abi->type, address_at(b, area_start(b, area), abi->area_offset), .flags = flags};
}

Value receive_from_area(Builder *b, const AbiValue *abi) {
    Place place = area_place(b, own_area(b), abi, PLACE_FROZEN);
    Value value = load_value(b, &place);
    return abi->type->form == FORM_MEMORY ? memory_value(abi->type, value_copy(b, &value, 0))
                                          : value;
}

static void fill_area(Builder *b, const AbiPlan *plan, const Value *arguments, IrRef area) {
    for (uint32_t i = 0; i < plan->param_count; i++) {
        if (plan->params[i].passing != PASS_IN_AREA) continue;
        Place place = area_place(b, area, &plan->params[i], PLACE_FRESH);
        store_value(b, &place, &arguments[i]);
    }
}

IrRef new_area(Builder *b, const AbiPlan *plan, const Value *arguments, uint64_t size) {
    if (size == 0) return emit_constant(b, MACHINE_POINTER, 0);
    Address area = new_slot(b, size, b->cx->target->facts.pointer_size);
    emit_store(b, area, emit_constant(b, b->usize, size), PLACE_FRESH);
    fill_area(b, plan, arguments, area.base);
    return area.base;
}

/* The callee is to give its result straight to this function's caller. */
static uint32_t add_last_call(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments,
                              IrRef area) {
    uint32_t first = b->draft.operands.count;
    if (plan->result.passing == PASS_INDIRECT) push_operand(b, FIRST_PARAMETER);
    push_operand(b, area);
    for (uint32_t i = 0; i < plan->param_count; i++) push_argument(b, plan, i, &arguments[i]);
    return add_call(b, plan, callee, first);
}

static void call_with_larger_area(Builder *b, const AbiPlan *plan, IrRef callee,
                                  const Value *arguments) {
    uint64_t size = SMALLEST_GROWN_AREA;
    while (size < plan->area_size) size *= 2;
    IrRef area = new_area(b, plan, arguments, size);
    IrRef call =
        emit_unary(b, IR_CALL, MACHINE_NONE, add_last_call(b, plan, callee, arguments, area));
    uint32_t first = b->draft.operands.count;
    if (ir_result_count(plan))
        push_operand(b, emit_binary(b, IR_RESULT, plan->result_parts->type, call, 0));
    terminate(b, IR_RETURN, 0, first, 0, 0);
}

static void go_on_unless(Builder *b, IrRef condition, uint32_t otherwise) {
    uint32_t next = new_block(b);
    terminate(b, IR_BRANCH, TN_HINT_UNLIKELY, condition, otherwise, next);
    if (!b->site.failed) position_at(b, next);
}

static void jump_with_own_area(Builder *b, const AbiPlan *plan, IrRef callee,
                               const Value *arguments) {
    fill_area(b, plan, arguments, own_area(b));
    terminate(b, IR_TAIL_CALL, 0, add_last_call(b, plan, callee, arguments, own_area(b)), 0, 0);
}

static void call_through_area(Builder *b, const AbiPlan *plan, IrRef callee,
                              const Value *arguments) {
    if (plan->area_size <= b->plan->area_size) {
        jump_with_own_area(b, plan, callee, arguments);
        return;
    }
    uint32_t cramped = new_block(b);
    if (b->plan->area_size == 0)
        go_on_unless(b, emit_compare_immediate(b, IR_EQ, own_area(b), 0), cramped);
    IrRef size = emit_load(b, b->usize, area_start(b, own_area(b)), 0);
    go_on_unless(b, emit_compare_immediate(b, IR_UNSIGNED_LT, size, plan->area_size), cramped);
    jump_with_own_area(b, plan, callee, arguments);
    if (b->site.failed) return;
    position_at(b, cramped);
    call_with_larger_area(b, plan, callee, arguments);
}

static bool check_same_result(Builder *b, Type *signature) {
    Type *own = b->function->type->child;
    if (signature->generic)
        return builder_fail(b, TN_ERROR_TYPE, "a generic function cannot be tail-called");
    return accepts(b, own, signature->child) ||
           context_fail_types(b->cx, own, signature->child,
                              "a function that returns %s cannot tail-call one that returns %s",
                              name_of(b, own), name_of(b, signature->child));
}

/* ---- The public calls ---- */

static void tail_call(Builder *b, Type *signature, IrRef callee, const tn_value *args,
                      size_t count) {
    if (b->handler) {
        builder_fail(b, TN_ERROR_STATE, "a tail call would leave the current handler's frame");
        return;
    }
    if (b->generic) {
        builder_fail(b, TN_ERROR_TYPE, "a generic function cannot make a tail call");
        return;
    }
    Type *own = b->function->type;
    bool is_free = b->plan->is_tenon && signature->flags == own->flags;
    if (!(is_free ? check_same_result : check_same_signature)(b, signature)) return;
    Value *arguments;
    const AbiPlan *plan = use_arguments(b, signature, args, count, &arguments);
    if (!plan) return;
    bool may_jump = same_type(b, own, signature) && abi_allows_tail_call(b->cx->target, plan);
    if (plan->has_area)
        call_through_area(b, plan, callee, arguments);
    else if (!(may_jump && jump_in_place(b, callee, args, arguments)) && !b->site.failed)
        call_by_trampoline(b, plan, callee, arguments);
}

void tn_tail_call(tn_builder *builder, tn_func callee, const tn_value *args, size_t count) {
    Builder *b = ENTER(builder);
    Symbol *symbol = b ? module_function_from_handle(b->m, callee) : NULL;
    if (symbol) tail_call(b, symbol->type, emit_symbol(b, symbol), args, count);
}

void tn_tail_call_indirect(tn_builder *builder, tn_value pointer, const tn_value *args,
                           size_t count) {
    Builder *b = ENTER(builder);
    IrRef callee;
    Type *signature = use_callee(b, pointer, &callee);
    if (signature) tail_call(b, signature, callee, args, count);
}
