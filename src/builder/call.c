/* Making calls: the arguments are checked, and then passed as the signature's plan says. */
#include "tenon/call.h"

#include "builder/call.h"
#include "builder/generic.h"
#include "builder/passing.h"
#include "builder/real.h"
#include "builder/scalar.h"

Address argument_address(Builder *b, const AbiValue *abi, const Value *value) {
    if (abi->passing == PASS_INDIRECT) return value_copy(b, value, abi->stack_alignment);
    if (abi->passing == PASS_BORROWED) return value_frozen(b, value, abi->type->alignment);
    Address source = value_source(b, value).address;
    return source.alignment >= abi->stack_alignment ? source
                                                    : value_copy(b, value, abi->stack_alignment);
}

void push_argument(Builder *b, const AbiPlan *plan, uint32_t index, const Value *value) {
    const AbiValue *abi = &plan->params[index];
    if (abi->passing == PASS_DIRECT)
        push_direct(b, abi, plan->parts + abi->first_part, value);
    else if (abi->part_count > 0)
        push_operand(b, address_ref(b, argument_address(b, abi, value)));
}

uint32_t add_call(Builder *b, const AbiPlan *plan, IrRef callee, uint32_t first_argument) {
    vector_push(b->heap, &b->draft.calls, {plan, callee, first_argument});
    return b->draft.calls.count - 1;
}

/* `space` is the address for an indirect result. */
static IrRef emit_call_with(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments,
                            IrRef space) {
    uint32_t first = b->draft.operands.count;
    if (plan->result.passing == PASS_INDIRECT) push_operand(b, space);
    if (UNLIKELY(plan->has_area)) push_operand(b, new_area(b, plan, arguments, plan->area_size));
    for (uint32_t i = 0; i < plan->param_count; i++) push_argument(b, plan, i, &arguments[i]);
    IrRef call = emit_unary(b, IR_CALL, MACHINE_NONE, add_call(b, plan, callee, first));
    for (uint32_t i = 0; i < ir_result_count(plan); i++)
        emit_binary(b, IR_RESULT, plan->result_parts[i].type, call, i);
    cover(b, call);
    return call;
}

Value emit_call(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments) {
    const AbiValue *abi = &plan->result;
    Place result = abi->passing == PASS_INDIRECT ? fresh_place(b, abi->type) : (Place){0};
    IrRef call = emit_call_with(b, plan, callee, arguments, result.address.base);
    if (abi->passing == PASS_INDIRECT) return finish_fresh(b, &result);
    if (abi->passing == PASS_NOTHING) return receive_nothing(b, abi->type);
    return receive_direct(b, plan, abi, plan->result_parts, call + 1);
}

bool is_promoted(const Type *type) {
    if (type->kind == TN_KIND_FLOAT) return type->machine == MACHINE_F32;
    return (type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT ||
            type->kind == TN_KIND_ENUM) &&
           type->size < sizeof(int32_t);
}

bool is_widened_in_tail(const Builder *b, const Type *type) {
    return type->kind == TN_KIND_FLOAT && type->machine == MACHINE_F16 &&
           b->cx->target->convention == CONVENTION_APPLE_ARM64;
}

static bool promote(Builder *b, Value *value) {
    Type *from = value->type;
    if (from->kind == TN_KIND_VOID) return builder_fail_kind(b, "a value to pass", from);
    if (!is_promoted(from) && !is_widened_in_tail(b, from)) return true;
    bool is_narrow = from->kind != TN_KIND_FLOAT;
    value->type = is_narrow ? type_c(b->cx, TN_C_INT) : type_float(b->cx, 64);
    if (!value->type || !type_lay_out(b->cx, value->type)) return false;
    value->ref = is_narrow ? scalar_resize(b, value->ref, MACHINE_I32, from->is_signed)
                           : resize_real(b, value->ref, MACHINE_F64);
    return true;
}

static const AbiPlan *plan_with_tail(Builder *b, Type *signature, const tn_value *args,
                                     Value *arguments, uint32_t count) {
    uint32_t fixed = signature->param_count;
    Type **tail = arena_allocate(&b->draft.scratch, (count - fixed) * sizeof(Type *));
    for (uint32_t i = fixed; tail && i < count; i++) {
        if (!use_value(b, args[i], &arguments[i]) || !promote(b, &arguments[i])) return NULL;
        tail[i - fixed] = arguments[i].type;
    }
    return tail ? abi_plan_variadic(b->cx, signature, tail, count - fixed) : NULL;
}

const AbiPlan *use_arguments(Builder *b, Type *signature, const tn_value *args, size_t count,
                             Value **arguments) {
    uint32_t fixed = signature->param_count;
    bool is_variadic = signature->flags & TN_SIGNATURE_VARIADIC;
    if (!builder_check_list(b, args, count)) return NULL;
    if (is_variadic ? count < fixed : count != fixed) {
        const char *subject = context_phrase(b->cx, "%s takes%s", name_of(b, signature),
                                             is_variadic ? " at least" : "");
        builder_fail_count(b, subject, fixed, "argument", count);
        return NULL;
    }
    const AbiPlan *plan = signature->plan ? signature->plan : abi_plan(b->cx, signature);
    Value *values = *arguments = arena_allocate(&b->draft.scratch, count * sizeof(Value));
    if (!plan || !values) return NULL;
    for (uint32_t i = 0; i < fixed; i++)
        if (!use_value_as(b, args[i], signature->params[i], "argument", i, &values[i])) return NULL;
    return count > fixed ? plan_with_tail(b, signature, args, values, count) : plan;
}

static tn_value call(Builder *b, Type *signature, IrRef callee, const tn_value *args,
                     size_t count) {
    if (UNLIKELY(b->cx->has_parameters) && is_dependent_call(b, signature))
        return call_dependent(b, signature, callee, args, count);
    Value *arguments;
    const AbiPlan *plan = use_arguments(b, signature, args, count, &arguments);
    return plan ? publish(b, emit_call(b, plan, callee, arguments)) : (tn_value){0};
}

tn_value tn_call(tn_builder *builder, tn_func callee, const tn_value *args, size_t count) {
    Builder *b = ENTER(builder);
    Symbol *symbol = b ? module_function_from_handle(b->m, callee) : NULL;
    if (!symbol) return (tn_value){0};
    return call(b, symbol->type, emit_symbol(b, symbol), args, count);
}

Type *use_callee(Builder *b, tn_value handle, IrRef *callee) {
    Value pointer;
    if (!b || !use_value(b, handle, &pointer)) return NULL;
    Type *pointee = pointer.type->kind == TN_KIND_POINTER ? type_child(b->cx, pointer.type) : NULL;
    *callee = pointer.ref;
    if (pointee && pointee->kind == TN_KIND_FUNCTION) return pointee;
    builder_fail_kind(b, "a pointer to a function", pointer.type);
    return NULL;
}

tn_value tn_call_indirect(tn_builder *builder, tn_value pointer, const tn_value *args,
                          size_t count) {
    Builder *b = ENTER(builder);
    IrRef callee;
    Type *signature = use_callee(b, pointer, &callee);
    return signature ? call(b, signature, callee, args, count) : (tn_value){0};
}

static bool can_receive_in_place(Builder *b, const Place *place, Type *signature) {
    if (UNLIKELY(b->cx->has_parameters) && is_dependent_call(b, signature)) return false;
    const AbiPlan *plan = abi_plan(b->cx, signature);
    return plan && plan->result.passing == PASS_INDIRECT &&
           accepts(b, place->type, plan->result.type) && !may_be_misaligned(place) &&
           !place->bits.host_size && !(place->flags & (PLACE_VOLATILE | PLACE_HOLDS_TAG));
}

void tn_call_into(tn_builder *builder, tn_place result, tn_value pointer, const tn_value *args,
                  size_t count) {
    Builder *b = ENTER(builder);
    IrRef callee;
    Place place;
    Type *signature = use_callee(b, pointer, &callee);
    if (!signature || !use_writable_place(b, result, &place)) return;
    if (!can_receive_in_place(b, &place, signature)) {
        store_checked(b, &place, call(b, signature, callee, args, count));
        return;
    }
    Value *arguments;
    const AbiPlan *plan = use_arguments(b, signature, args, count, &arguments);
    if (plan) emit_call_with(b, plan, callee, arguments, address_ref(b, place.address));
}
