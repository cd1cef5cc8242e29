/* WebAssembly's Basic C ABI. There are no registers: the "integer" bank numbers a function's
 * parameters, and the "stack" is the buffer that holds a variadic tail. */
#include "abi/planner.h"

/* The one scalar that fills an aggregate, however deep it lies, or NULL. */
static const Type *find_singleton(const Type *type) {
    while (type->kind == TN_KIND_ARRAY && type->length == 1) type = type->child;
    if (!is_aggregate(type)) return type;
    if (type->kind == TN_KIND_ARRAY || type->tag.size > 0) return NULL;
    const Type *found = NULL;
    for (uint32_t index = 0; index < member_count(type); index++) {
        if (is_empty_field(&type->fields[index])) continue;
        if (found) return NULL;
        found = find_singleton(type->fields[index].type);
        if (!found) return NULL;
    }
    return found && found->size == type->size ? found : NULL;
}

static AbiPart *add_value(Planner *planner, AbiValue *value) {
    if (!is_aggregate(value->type)) return add_scalar(planner, value, 4);
    const Type *singleton = find_singleton(value->type);
    return singleton ? add_part(planner, value, travelling_type(singleton), 0)
                     : add_address(planner, value, PASS_INDIRECT);
}

/* A 128-bit scalar is two parameters, and without SIMD a vector is one for each lane. */
static uint32_t parameter_count(Machine type) {
    return machine_lanes(type) ? machine_lanes(type) : machine_size(type, 4) > 8 ? 2 : 1;
}

static void classify_argument(Planner *planner, AbiValue *value) {
    if (is_empty(value->type)) return;
    AbiPart *part = add_value(planner, value);
    if (planner->in_tail) {
        uint32_t size = value->passing == PASS_DIRECT ? (uint32_t)max_u64(value->type->size, 4) : 4;
        part->location = take_stack(planner, size, size);
        return;
    }
    part->location = in_register(BANK_INTEGER, planner->integers);
    if (parameter_count(part->type) > 1)
        part->second = in_register(BANK_INTEGER, planner->integers + 1);
    planner->integers += parameter_count(part->type);
}

/* A function has one result. For a part that would need more, LLVM adds an address by itself. */
static void classify_result(Planner *planner, AbiValue *value) {
    if (is_empty(value->type)) return;
    AbiPart *part = add_value(planner, value);
    part->location = in_register(BANK_INTEGER, 0);
    part->is_behind_address = parameter_count(part->type) > 1;
    planner->integers = value->passing == PASS_INDIRECT || part->is_behind_address;
}

const Classifier wasm_classifier = {classify_result, classify_argument, .max_parts = 2};
