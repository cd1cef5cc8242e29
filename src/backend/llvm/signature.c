/* Turns a call plan into a function type and the attributes that go with it. */
#include "backend/llvm/signature.h"

#include "abi/tail.h"

enum { MOST_ATTRIBUTES_OF_AN_ARGUMENT = 2 };

static Argument single(Emitter *e, const AbiValue *value, const AbiPart *parts, uint32_t index) {
    return (Argument){.type = llvm_exact_type(e, llvm_passed(parts[index].type)),
                      .value = value,
                      .first_part = index,
                      .part_count = 1};
}

static Argument group(Emitter *e, const AbiValue *value, const AbiPart *parts, uint32_t first) {
    Argument argument = {
        .value = value, .first_part = first, .part_count = value->part_count, .is_group = true};
    LLVMTypeRef *types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, value->part_count);
    for (uint32_t i = 0; i < value->part_count; i++)
        types[i] = llvm_exact_type(e, llvm_passed(parts[first + i].type));
    argument.type = value->grouping == GROUP_ARRAY
                        ? llvm.ArrayType2(types[0], value->part_count)
                        : llvm.StructTypeInContext(e->context, types, value->part_count, false);
    return argument;
}

static void attach(Signature *signature, LLVMAttributeIndex index, LLVMAttributeRef attribute) {
    signature->attributes[signature->attribute_count++] = (PlacedAttribute){index, attribute};
}

static void attach_extension(Emitter *e, Signature *signature, LLVMAttributeIndex index,
                             const AbiPart *part) {
    static const char *const names[] = {
        [EXTEND_NONE] = "noext", [EXTEND_ZERO] = "zeroext", [EXTEND_SIGN] = "signext"};
    /* On s390x later versions want to be told that a narrow integer is meant to be left alone. */
    bool must_be_told = TENON_LLVM_MAJOR >= 20 && e->target->architecture == ARCH_S390X &&
                        machine_is_integer_or_bool(part->type) &&
                        machine_is_narrower(part->type, MACHINE_I64);
    if (part->extension != EXTEND_NONE || must_be_told)
        attach(signature, index, llvm_attribute(e, names[part->extension], 0));
}

static void attach_memory(Emitter *e, Signature *signature, LLVMAttributeIndex index,
                          const char *name, const AbiValue *value) {
    unsigned kind = llvm.GetEnumAttributeKindForName(name, strlen(name));
    LLVMTypeRef bytes = llvm_bytes_type(e, value->type->size);
    attach(signature, index, llvm.CreateTypeAttribute(e->context, kind, bytes));
}

/* On RISC-V and ARM the address is an ordinary first argument, and marking it forbids tail calls.
 */
static bool needs_sret(const Emitter *e, const AbiPlan *plan) {
    Architecture architecture = e->target->architecture;
    return !plan->is_tenon && architecture != ARCH_RISCV64 && architecture != ARCH_ARM;
}

static void add_argument(Emitter *e, Signature *signature, Argument argument) {
    const AbiPlan *plan = signature->plan;
    const AbiValue *value = argument.value;
    signature->arguments[signature->argument_count++] = argument;
    LLVMAttributeIndex index = signature->argument_count;
    if (!argument.is_group)
        attach_extension(e, signature, index, &plan->parts[argument.first_part]);
    if (!value) return;

    uint32_t alignment = value->stack_alignment;
    if (value == &plan->result) {
        if (needs_sret(e, plan)) attach_memory(e, signature, index, "sret", value);
    } else if (value->passing == PASS_ON_STACK) {
        attach_memory(e, signature, index, "byval", value);
        if (alignment) attach(signature, index, llvm_attribute(e, "align", alignment));
    } else if (argument.is_group && alignment) {
        attach(signature, index, llvm_attribute(e, "alignstack", alignment));
    }
}

/* Adds the parts up to `end` that are still to be added, one by one. */
static void add_singles(Emitter *e, Signature *signature, const AbiValue *value, uint32_t end) {
    uint32_t count = signature->argument_count;
    const Argument *last = count ? &signature->arguments[count - 1] : NULL;
    for (uint32_t part = last ? last->first_part + last->part_count : 0; part < end; part++)
        add_argument(e, signature, single(e, value, signature->plan->parts, part));
}

static void add_value(Emitter *e, Signature *signature, const AbiValue *value) {
    if (value->part_count == 0) return;
    add_singles(e, signature, NULL, value->first_part);
    if (value->passing == PASS_DIRECT && value->grouping != GROUP_SEPARATE)
        add_argument(e, signature, group(e, value, signature->plan->parts, value->first_part));
    else
        add_singles(e, signature, value, value->first_part + value->part_count);
}

static void add_result(Emitter *e, Signature *signature) {
    const AbiPlan *plan = signature->plan;
    const AbiValue *result = &plan->result;
    if (ir_result_count(plan) == 0) {
        signature->result.type = e->scalars[MACHINE_NONE];
        if (result->passing == PASS_INDIRECT) add_singles(e, signature, result, 1);
    } else if (result->part_count == 1 && result->grouping == GROUP_SEPARATE) {
        signature->result = single(e, result, plan->result_parts, 0);
        attach_extension(e, signature, LLVMAttributeReturnIndex, plan->result_parts);
    } else {
        signature->result = group(e, result, plan->result_parts, 0);
    }
}

static void add_arguments(Emitter *e, Signature *signature, uint32_t *fixed) {
    const AbiPlan *plan = signature->plan;
    uint32_t fixed_params = plan->is_variadic ? plan->fixed_count : plan->param_count;
    for (uint32_t i = 0; i < fixed_params; i++) add_value(e, signature, &plan->params[i]);
    *fixed = signature->argument_count;
    for (uint32_t i = fixed_params; i < plan->param_count; i++)
        add_value(e, signature, &plan->params[i]);
    add_singles(e, signature, NULL, plan->part_count);
}

/* LLVM guarantees a tail call only between functions of one type. So each has all the words and
 * floats that the convention allows, and those that it has no parts for stay poison. */
static void add_uniform_arguments(Emitter *e, Signature *signature, TailCapacity capacity) {
    const AbiPlan *plan = signature->plan;
    uint32_t word = signature->argument_count, next_float = capacity.words;
    signature->argument_count = capacity.words + capacity.floats;
    for (uint32_t i = word; i < signature->argument_count; i++)
        signature->arguments[i].type = e->scalars[i < next_float ? MACHINE_POINTER : MACHINE_F64];
    const AbiValue *value = plan->params;
    for (uint32_t part = word; part < plan->part_count; part++) {
        Machine type = plan->parts[part].type;
        Argument *argument = &signature->arguments[machine_is_float(type) ? next_float++ : word++];
        argument->first_part = part;
        argument->part_count = 1;
        argument->is_widened = e->scalars[type] != argument->type;
        if (part == tail_area_part(plan)) continue;
        while (value->first_part + value->part_count <= part) value++;
        if (!argument->is_widened) argument->value = value;
    }
}

static Signature *make_signature(Emitter *e, const AbiPlan *plan) {
    Signature *signature = ARENA_NEW(&e->arena, Signature);
    signature->plan = plan;
    TailCapacity capacity = plan->has_area ? tail_capacity(e->target) : (TailCapacity){0};
    uint32_t most = (uint32_t)max_u64(plan->part_count, capacity.words + capacity.floats),
             fixed = 0;
    signature->arguments = ARENA_ARRAY(&e->arena, Argument, most);
    signature->attributes = ARENA_ARRAY(&e->arena, PlacedAttribute,
                                        MOST_ATTRIBUTES_OF_AN_ARGUMENT * plan->part_count + 1);
    add_result(e, signature);
    if (plan->has_area)
        add_uniform_arguments(e, signature, capacity);
    else
        add_arguments(e, signature, &fixed);
    if (!plan->is_variadic) fixed = signature->argument_count;

    LLVMTypeRef *types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, fixed);
    for (uint32_t i = 0; i < fixed; i++) types[i] = signature->arguments[i].type;
    signature->type = llvm.FunctionType(signature->result.type, types, fixed, plan->is_variadic);
    return signature;
}

const Signature *llvm_signature(Emitter *e, const AbiPlan *plan) {
    const Signature *signature = (const Signature *)map_get(&e->signatures, (uintptr_t)plan);
    if (signature) return signature;
    signature = make_signature(e, plan);
    map_put(&e->heap, &e->signatures, (uintptr_t)plan, (uintptr_t)signature);
    return signature;
}
