/* Calls, parameters and returns: values are taken apart and put together as their plan says. */
#include "tenon/call.h"

#include "builder/generic.h"
#include "builder/scalar.h"
#include "tenon/control.h"
#include "tenon/place.h"

/* Part n of the function's own plan is the leaf FIRST_PARAMETER + n. */
enum { FIRST_PARAMETER = 1 };

/* ---- Direct values ---- */

static bool is_integer_like(Machine type) {
    return type == MACHINE_BOOL || machine_is_integer(type);
}

/* Whether the parts are the very registers that the builder holds the value in, or wider ones. */
static bool travels_as_held(const Builder *b, const AbiValue *abi, const AbiPart *parts) {
    const Type *type = abi->type;
    if (type->form == FORM_PAIR)
        return abi->part_count == 2 && parts[0].type == MACHINE_POINTER &&
               parts[1].type == b->usize;
    if (type->form != FORM_SCALAR || abi->part_count != 1) return false;
    return parts[0].type == type->machine ||
           (is_integer_like(type->machine) && machine_is_integer(parts[0].type));
}

/* Where the last part ends, which may be past the value's own end. */
static uint64_t extent_of(const Builder *b, const AbiValue *abi, const AbiPart *parts) {
    uint64_t extent = abi->type->size;
    uint32_t pointer_size = b->cx->target->facts.pointer_size;
    for (uint32_t i = 0; i < abi->part_count; i++)
        extent = max_u64(extent, parts[i].offset + machine_size(parts[i].type, pointer_size));
    return extent;
}

static Place padded_place(Builder *b, const AbiValue *abi, const AbiPart *parts) {
    Address slot = new_slot(b, extent_of(b, abi, parts), abi->type->alignment);
    return (Place){abi->type, slot, .flags = PLACE_FRESH};
}

static void push_operand(Builder *b, IrRef ref) {
    vector_push(b->heap, &b->draft.operands, ref);
}

/* A value whose parts overhang it is read from a padded copy, never past its own end. */
static void push_direct(Builder *b, const AbiValue *abi, const AbiPart *parts, const Value *value) {
    if (travels_as_held(b, abi, parts)) {
        push_operand(b, scalar_resize(b, value->ref, parts[0].type, value->type->is_signed));
        if (abi->part_count == 2) push_operand(b, value->length);
        return;
    }
    bool overhangs = extent_of(b, abi, parts) > abi->type->size;
    Place source = overhangs ? padded_place(b, abi, parts) : value_source(b, value);
    if (overhangs) store_value(b, &source, value);
    for (uint32_t i = 0; i < abi->part_count; i++)
        push_operand(
            b, emit_load(b, parts[i].type, address_at(b, source.address, parts[i].offset), 0));
}

static IrRef narrow_part(Builder *b, const AbiPlan *plan, const Type *type, IrRef part) {
    Scalar scalar = {type->machine, type->bits, type->is_signed};
    if (machine_of(b, part) != type->machine) {
        if (type->machine == MACHINE_BOOL) return scalar_from_bits(b, scalar, part);
        part = scalar_resize(b, part, type->machine, false);
    }
    return plan->is_tenon ? part : scalar_normalize(b, scalar, part);
}

/* The parts are the references from `first` on. */
static Value receive_direct(Builder *b, const AbiPlan *plan, const AbiValue *abi,
                            const AbiPart *parts, IrRef first) {
    Type *type = abi->type;
    if (b->site.failed) return scalar_value(type, IR_NO_REF);
    if (travels_as_held(b, abi, parts))
        return type->form == FORM_PAIR ? (Value){type, .ref = first, .length = first + 1}
                                       : scalar_value(type, narrow_part(b, plan, type, first));
    Place place = padded_place(b, abi, parts);
    for (uint32_t i = 0; i < abi->part_count; i++)
        emit_store(b, address_at(b, place.address, parts[i].offset), first + i, 0);
    return finish_fresh(b, &place);
}

Value receive_nothing(Builder *b, Type *type) {
    return type->form == FORM_EMPTY ? empty_value(b, type)
                                    : (Value){type, .holding = HELD_AS_UNDEFINED};
}

/* ---- The callee's side ---- */

static Value receive_parameter(Builder *b, const AbiValue *abi) {
    IrRef first = FIRST_PARAMETER + abi->first_part;
    if (abi->passing == PASS_NOTHING) return receive_nothing(b, abi->type);
    if (abi->passing == PASS_DIRECT)
        return receive_direct(b, b->plan, abi, b->plan->parts + abi->first_part, first);
    uint32_t alignment = abi->type->alignment;
    if (abi->passing == PASS_ON_STACK) alignment = min_u64(alignment, abi->stack_alignment);
    return finish_fresh(b, &(Place){.type = abi->type, .address = {first, 0, alignment}});
}

void receive_parameters(Builder *b) {
    const AbiPlan *plan = b->plan;
    for (uint32_t i = 0; i < plan->part_count; i++)
        emit_leaf(b, IR_PARAM, plan->parts[i].type, i, 0);
    for (uint32_t i = 0; i < plan->param_count && !b->site.failed; i++)
        publish(b, receive_parameter(b, &plan->params[i]));
}

static bool has_dynamic_result(const Builder *b) {
    return UNLIKELY(b->generic) && b->generic->result;
}

static Place result_place(Builder *b) {
    if (has_dynamic_result(b)) {
        Type *dynamic = b->function->type->child;
        return (Place){dynamic, .address = {b->generic->result, 0, dynamic->alignment}};
    }
    Type *type = b->plan->result.type;
    if (!b->result_slot)
        b->result_slot =
            b->plan->result.passing == PASS_INDIRECT ? FIRST_PARAMETER : slot_for(b, type, 0).base;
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

static void redirect_arguments(Draft *draft, uint32_t index, IrRef slot) {
    const IrCall *call = &draft->calls.items[index];
    IrRef *arguments = draft->operands.items + call->first_argument;
    for (uint32_t i = 0; i < call->plan->part_count; i++)
        if (arguments[i] == slot) arguments[i] = FIRST_PARAMETER;
}

/* Has the code that made the latest value make it in the caller's space, which spares a copy. */
static void make_in_result(Builder *b) {
    Draft *draft = &b->draft;
    IrRef slot = b->fresh.slot;
    for (uint32_t i = b->fresh.code_count; i < draft->code.count; i++) {
        IrInstruction *instruction = &draft->code.items[i];
        for (size_t j = 0; j < COUNT_OF(instruction->operands); j++)
            if (ir_operations[instruction->op].operands[j] == OPERAND_REF &&
                instruction->operands[j] == slot)
                instruction->operands[j] = FIRST_PARAMETER;
        if (instruction->op == IR_CALL) redirect_arguments(draft, instruction->a, slot);
    }
    draft_instruction(draft, slot)->b = 0;
}

static void return_indirectly(Builder *b, const Value *value) {
    Type *type = b->plan->result.type;
    /* The caller's space is apart from all else, unless the function has a place in it. */
    bool is_unseen = !b->result_slot;
    if (is_unseen && was_just_made(b, value)) {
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

/* ---- The caller's side ---- */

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
    memory_changed(b);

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
        const char *subject = context_format(b->cx, "%s takes%s", name_of(b, signature),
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

/* The address that the function was given for one of its own parameters of this type. */
static IrRef forwarded_address(const Builder *b, tn_value argument, const AbiValue *abi) {
    if (argument.index >= b->plan->param_count || abi->passing == PASS_ON_STACK) return IR_NO_REF;
    const AbiValue *own = &b->plan->params[argument.index];
    return own->passing == abi->passing ? FIRST_PARAMETER + own->first_part : IR_NO_REF;
}

static bool push_tail_arguments(Builder *b, const tn_value *args, const Value *arguments) {
    const AbiPlan *plan = b->plan;
    if (plan->result.passing == PASS_INDIRECT) push_operand(b, FIRST_PARAMETER);
    for (uint32_t i = 0; i < plan->param_count; i++) {
        const AbiValue *abi = &plan->params[i];
        if (abi->passing == PASS_DIRECT || abi->passing == PASS_NOTHING) {
            push_argument(b, plan, i, &arguments[i]);
            continue;
        }
        IrRef address = forwarded_address(b, args[i], abi);
        if (!address)
            return builder_fail(b, TN_ERROR_ARGUMENT,
                                "argument %u, of type %s, would live in the frame that the tail "
                                "call replaces",
                                i, name_of(b, abi->type));
        push_operand(b, address);
    }
    return true;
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
