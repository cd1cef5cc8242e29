/* WebAssembly's Basic C ABI. There are no registers: the "integer" bank numbers a function's
 * parameters, and the "stack" is the buffer that holds a variadic tail. */
#include "abi/planner.h"

/* The one scalar that fills an aggregate, however deep it lies, or MACHINE_NONE. A bit-field brings
 * its whole unit, in which it need not come first. */
static Machine find_singleton(const Type *type) {
    while (type->kind == TN_KIND_ARRAY && type->length == 1) type = type->child;
    if (!is_aggregate(type)) return travelling_type(type);
    if (type->kind == TN_KIND_ARRAY || type->tag.size > 0) return MACHINE_NONE;
    Machine found = MACHINE_NONE;
    for (uint32_t index = 0; index < member_count(type); index++) {
        const Field *field = &type->fields[index];
        if (is_empty_field(field)) continue;
        if (found || field->type->size != type->size) return MACHINE_NONE;
        found = field->is_bit_field ? stored_type(field->type) : find_singleton(field->type);
        if (!found) return MACHINE_NONE;
    }
    return found;
}

static AbiPart *add_value(Planner *planner, AbiValue *value) {
    if (!is_aggregate(value->type)) return add_scalar(planner, value, 4);
    Machine singleton = find_singleton(value->type);
    return singleton ? add_part(planner, value, singleton, 0)
                     : add_address(planner, value, PASS_INDIRECT);
}

/* The buffer holds a value as memory does, which is how va_arg reads it. Left to itself LLVM would
 * widen each narrow lane to a word, and before version 20 align an i128 to 8 bytes. It aligns the
 * buffer to no more than 16, so a longer vector goes by address. */
static void add_to_buffer(Planner *planner, AbiValue *value) {
    uint64_t size = value->type->size;
    AbiPart *part =
        size > 16 ? add_address(planner, value, PASS_INDIRECT) : add_value(planner, value);
    if (value->passing == PASS_INDIRECT)
        size = 4;
    else if (size == 16)
        part->type = machine_vector(MACHINE_I64, 2);
    else if (machine_lanes(part->type))
        part->type = covering_integer(size);
    part->location = take_stack(planner, max_u64(size, 4), (uint32_t)max_u64(size, 4));
}

/* A 128-bit scalar is two parameters, and without SIMD a vector is one for each lane. */
static uint32_t parameter_count(Machine type) {
    return machine_lanes(type) ? machine_lanes(type) : machine_size(type, 4) > 8 ? 2 : 1;
}

static void classify_argument(Planner *planner, AbiValue *value) {
    if (is_empty(value->type)) return;
    if (planner->in_tail) {
        add_to_buffer(planner, value);
        return;
    }
    AbiPart *part = add_value(planner, value);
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
