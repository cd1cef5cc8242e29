/* Making calls: the arguments are checked, and then passed as the signature's plan says. */
#include "tenon/call.h"

#include "builder/generic.h"
#include "builder/passing.h"
#include "builder/scalar.h"

/* ---- Ordinary calls ---- */

static Address argument_address(Builder *b, const AbiValue *abi, const Value *value) {
    if (abi->passing == PASS_INDIRECT) return value_copy(b, value, abi->stack_alignment);
    if (abi->passing == PASS_BORROWED) return value_frozen(b, value, abi->type->alignment);
    Address source = value_source(b, value).address;
    return source.alignment >= abi->stack_alignment ? source
                                                    : value_copy(b, value, abi->stack_alignment);
}

static void push_argument(Builder *b, const AbiPlan *plan, uint32_t index, const Value *value) {
    const AbiValue *abi = &plan->params[index];
    if (abi->passing == PASS_DIRECT)
        push_direct(b, abi, plan->parts + abi->first_part, value);
    else if (abi->passing != PASS_NOTHING)
        push_operand(b, address_ref(b, argument_address(b, abi, value)));
}

static uint32_t add_call(Builder *b, const AbiPlan *plan, IrRef callee, uint32_t first_argument) {
    vector_push(b->heap, &b->draft.calls, {plan, callee, first_argument});
    return b->draft.calls.count - 1;
}

Value emit_call(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments) {
    const AbiValue *abi = &plan->result;
    uint32_t first = b->draft.operands.count;
    Place result = {0};
    if (abi->passing == PASS_INDIRECT) {
        result = fresh_place(b, abi->type);
        push_operand(b, result.address.base);
    }
    for (uint32_t i = 0; i < plan->param_count; i++) push_argument(b, plan, i, &arguments[i]);
    IrRef call = emit_unary(b, IR_CALL, MACHINE_NONE, add_call(b, plan, callee, first));

    if (abi->passing == PASS_INDIRECT) return finish_fresh(b, &result);
    if (abi->passing == PASS_NOTHING) return receive_nothing(b, abi->type);
    for (uint32_t i = 0; i < abi->part_count; i++)
        emit_binary(b, IR_RESULT, plan->result_parts[i].type, call, i);
    return receive_direct(b, plan, abi, plan->result_parts, call + 1);
}

bool is_promoted(const Type *type) {
    if (type->kind == TN_KIND_FLOAT) return type->machine == MACHINE_F32;
    return (type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT ||
            type->kind == TN_KIND_ENUM) &&
           type->size < sizeof(int32_t);
}

static bool promote(Builder *b, Value *value) {
    Type *from = value->type;
    if (from->kind == TN_KIND_VOID) return builder_fail_kind(b, "a value to pass", from);
    if (!is_promoted(from)) return true;
    bool is_narrow = from->kind != TN_KIND_FLOAT;
    value->type = is_narrow ? type_c(b->cx, TN_C_INT) : type_float(b->cx, 64);
    if (!value->type || !type_lay_out(b->cx, value->type)) return false;
    value->ref = is_narrow ? scalar_resize(b, value->ref, MACHINE_I32, from->is_signed)
                           : emit_unary(b, IR_FLOAT_RESIZE, MACHINE_F64, value->ref);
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

/* Checks the arguments against the signature, and gives them with the plan for this call. */
static const AbiPlan *use_arguments(Builder *b, Type *signature, const tn_value *args, size_t count,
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

/* The signature that the pointer points to. */
static Type *use_callee(Builder *b, tn_value handle, IrRef *callee) {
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

/* ---- Tail calls ---- */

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

/* IR_NO_REF after an error. */
static IrRef lasting_address(Builder *b, uint32_t index, tn_value handle, const Value *value) {
    const AbiPlan *plan = b->plan;
    if (handle.index < plan->param_count && plan->params[handle.index].passing == PASS_BORROWED)
        return own_address(b, handle.index);
    if (value->holding == HELD_AS_UNDEFINED) return own_address(b, index);
    IrRef address = address_ref(b, argument_address(b, &plan->params[index], value));
    if (outlives_frame(b, address, 0)) return address;
    builder_fail(b, TN_ERROR_ARGUMENT,
                 "argument %u, of type %s, would live in the frame that the tail call replaces",
                 index, name_of(b, value->type));
    return IR_NO_REF;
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
        if (plan->params[i].passing == PASS_INDIRECT && args[i].index != i)
            store_value(b, &(Place){type, .address = {own_address(b, i), 0, type->alignment}},
                        &arguments[i]);
    }
}

static bool push_tail_arguments(Builder *b, const tn_value *args, Value *arguments) {
    const AbiPlan *plan = b->plan;
    if (plan->result.passing == PASS_INDIRECT) push_operand(b, FIRST_PARAMETER);
    for (uint32_t i = 0; i < plan->param_count; i++) {
        switch (plan->params[i].passing) {
        case PASS_BORROWED: push_operand(b, lasting_address(b, i, args[i], &arguments[i])); break;
        case PASS_INDIRECT: push_operand(b, own_address(b, i)); break;
        default: push_argument(b, plan, i, &arguments[i]);
        }
    }
    overwrite_parameters(b, args, arguments);
    return !b->site.failed;
}

static void tail_call(Builder *b, Type *signature, IrRef callee, const tn_value *args,
                      size_t count) {
    Type *own = b->function->type;
    if (!same_type(b, own, signature)) {
        context_fail_types(b->cx, own, signature,
                           "a function of type %s cannot tail-call one of %s", name_of(b, own),
                           name_of(b, signature));
        return;
    }
    if (b->plan->is_variadic || b->generic) {
        builder_fail(b, TN_ERROR_TYPE, "a %s function cannot make a tail call",
                     b->generic ? "generic" : "variadic");
        return;
    }
    if (!abi_allows_tail_call(b->cx->target, b->plan)) {
        builder_fail(b, TN_ERROR_TARGET,
                     "%s has no tail call of %s, whose values do not all travel in free registers",
                     b->cx->target->facts.triple, name_of(b, own));
        return;
    }
    Value *arguments;
    if (!use_arguments(b, own, args, count, &arguments)) return;
    uint32_t first = b->draft.operands.count;
    if (push_tail_arguments(b, args, arguments))
        terminate(b, IR_TAIL_CALL, 0, add_call(b, b->plan, callee, first), 0, 0);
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
