/* The System V convention of x86-64, on Linux and macOS: section 3.2.3 of its psABI. */
#include "abi/planner.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9 };
enum { INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };

typedef enum Class { NO_CLASS, INTEGER, SSE, SSE_UP, X87, X87_UP, MEMORY } Class;

typedef struct Eightbyte {
    Class class;
    /* The scalar that begins it, where nothing else is in it. Moving that one as itself keeps a
     * pointer a pointer for the optimiser. */
    Machine only;
} Eightbyte;

/* Of a value of up to 16 bytes. It is in memory when either half is. */
typedef struct Classes {
    Eightbyte half[2];
} Classes;

static const Classes in_memory = {{{.class = MEMORY}, {.class = MEMORY}}};

static bool is_apple(const Planner *planner) {
    return planner->target->object_format == OBJECT_MACHO;
}

static Eightbyte merge_eightbytes(Eightbyte a, Eightbyte b) {
    if (a.class == NO_CLASS) return b;
    if (b.class == NO_CLASS) return a;
    if (a.class == b.class) return (Eightbyte){a.class, a.only == b.only ? a.only : MACHINE_NONE};
    if (a.class == MEMORY || b.class == MEMORY) return (Eightbyte){.class = MEMORY};
    if (a.class == INTEGER || b.class == INTEGER) return (Eightbyte){.class = INTEGER};
    if (a.class >= X87 || b.class >= X87) return (Eightbyte){.class = MEMORY};
    return (Eightbyte){.class = SSE};
}

static void merge(Classes *into, Classes other) {
    into->half[0] = merge_eightbytes(into->half[0], other.half[0]);
    into->half[1] = merge_eightbytes(into->half[1], other.half[1]);
}

/* The bytes from `offset` have one class. */
static Classes spanning(Class class, Machine machine, uint64_t offset, uint64_t size) {
    Classes classes = {0};
    Eightbyte eightbyte = {class, offset % 8 == 0 && size <= 8 ? machine : MACHINE_NONE};
    if (offset < 8) classes.half[0] = eightbyte;
    if (offset + size > 8) classes.half[1] = eightbyte;
    return classes;
}

static Classes classify_vector(const Planner *planner, const Type *type, uint64_t offset) {
    if (type->size <= 4) return spanning(INTEGER, MACHINE_NONE, offset, type->size);
    if (type->size == 16) return (Classes){{{SSE, filling_type(type)}, {.class = SSE_UP}}};
    if (type->machine == machine_vector(MACHINE_F64, 1)) return in_memory;
    bool is_integer = is_apple(planner) && type->length == 1;
    return spanning(is_integer ? INTEGER : SSE, MACHINE_NONE, offset, 8);
}

static Classes classify_scalar(const Planner *planner, const Type *type, uint64_t offset) {
    if (is_vector(type)) return classify_vector(planner, type, offset);
    if (type->machine == MACHINE_F80) return (Classes){{{X87, MACHINE_F80}, {.class = X87_UP}}};
    if (type->machine == MACHINE_F128) return (Classes){{{.class = SSE}, {.class = SSE_UP}}};
    Machine machine = stored_type(type);
    return spanning(machine_is_float(machine) ? SSE : INTEGER, machine, offset, type->size);
}

/* An unnamed one is a field like any other, as gcc has it. Apple's compiler takes it for padding.
 */
static Classes classify_bit_field(const Planner *planner, const Field *field,
                                  uint64_t record_offset) {
    if (is_zero_width(field) || (!field->name && is_apple(planner))) return (Classes){0};
    uint64_t first = (record_offset + field->offset) * 8 + field->bits.offset;
    uint64_t last = first + field->bits.width - 1;
    return spanning(INTEGER, MACHINE_NONE, first / 8, last / 8 - first / 8 + 1);
}

/* The "post merger cleanup". macOS keeps to a revision that had no rule for a lone X87_UP. */
static Classes clean_up(const Planner *planner, Classes classes) {
    Class low = classes.half[0].class, high = classes.half[1].class;
    if (low == MEMORY || high == MEMORY) return in_memory;
    if (high == X87_UP && low != X87 && !is_apple(planner)) return in_memory;
    if (high == SSE_UP && low != SSE) classes.half[1].class = SSE;
    return classes;
}

static Classes classify(const Planner *planner, const Type *type, uint64_t offset) {
    if (type->size > 16 || offset % type->alignment != 0) return in_memory;
    if (!is_aggregate(type)) return classify_scalar(planner, type, offset);
    Classes classes = {0};
    if (type->kind == TN_KIND_ARRAY)
        for (uint64_t at = 0; at < type->size; at += type->child->size)
            merge(&classes, classify(planner, type->child, offset + at));
    for (uint32_t index = 0; index < member_count(type); index++) {
        const Field *field = &type->fields[index];
        merge(&classes, field->is_bit_field
                            ? classify_bit_field(planner, field, offset)
                            : classify(planner, field->type, offset + field->offset));
    }
    if (has_separate_tag(type))
        merge(&classes, spanning(INTEGER, MACHINE_NONE, offset + type->tag.offset, type->tag.size));
    return clean_up(planner, classes);
}

static Machine eightbyte_type(const Classes *classes, uint32_t index, uint64_t size) {
    Eightbyte eightbyte = classes->half[index];
    if (classes->half[1].class == SSE_UP)
        return machine_lanes(eightbyte.only) ? eightbyte.only : machine_vector(MACHINE_F64, 2);
    if (eightbyte.only && !machine_lanes(eightbyte.only)) return eightbyte.only;
    uint64_t left = min_u64(size - index * 8, 8);
    if (eightbyte.class == INTEGER) return covering_integer(left);
    return left <= 4 ? MACHINE_F32 : MACHINE_F64;
}

/* The registers that a value takes from, and how many of each are taken. */
typedef struct Registers {
    const uint8_t *integer_order;
    uint32_t *integers, *floats;
} Registers;

static AbiLocation take_register(Registers registers, bool is_integer) {
    return is_integer ? in_register(BANK_INTEGER, registers.integer_order[(*registers.integers)++])
                      : in_register(BANK_FLOAT, (*registers.floats)++);
}

static void add_in_registers(Planner *planner, AbiValue *value, const Classes *classes,
                             Registers registers) {
    if (is_plain_scalar(value->type)) {
        AbiPart *part = add_scalar(planner, value, 4);
        part->location = take_register(registers, classes->half[0].class == INTEGER);
        if (part->type == MACHINE_I128) part->second = take_register(registers, true);
        return;
    }
    for (uint32_t index = 0; index < 2; index++) {
        Class class = classes->half[index].class;
        if (class == NO_CLASS || class == SSE_UP) continue;
        Machine type = eightbyte_type(classes, index, value->type->size);
        add_part(planner, value, type, index * 8)->location =
            take_register(registers, class == INTEGER);
    }
}

/* Whether all of the type, lying at the start of a vector register, is of the class SSE and then
 * SSE_UP. */
static bool suits_vector_register(const Planner *planner, const Type *type) {
    if (type->size <= 16) {
        Classes classes = classify(planner, type, 0);
        Class low = classes.half[0].class, high = classes.half[1].class;
        return (low == NO_CLASS || low == SSE) && (high == NO_CLASS || high == SSE_UP);
    }
    if (!is_aggregate(type)) return true;
    if (type->kind == TN_KIND_ARRAY)
        return type->length == 1 && suits_vector_register(planner, type->child);
    bool is_filled = false;
    for (uint32_t index = 0; index < type->field_count; index++) {
        const Field *field = &type->fields[index];
        if (is_zero_width(field) || field->type->size == 0) continue;
        if (field->offset > 0 || !suits_vector_register(planner, field->type)) return false;
        is_filled |= field->type->size == type->size;
    }
    return is_filled && type->tag.size == 0;
}

/* With AVX a vector of more than 16 bytes takes one register. So does a record that it fills. */
static bool add_wide_vector(Planner *planner, AbiValue *value, uint32_t *floats) {
    const Type *type = value->type;
    if (type->size <= 16 || *floats >= FLOAT_REGISTERS ||
        type->size > target_vector_width(planner->target, planner->cpu, planner->features) ||
        !suits_vector_register(planner, type))
        return false;
    Machine machine = is_vector(type) ? filling_type(type)
                                      : machine_vector(MACHINE_F64, (uint32_t)type->size / 8);
    add_part(planner, value, machine, 0)->location = in_register(BANK_FLOAT, (*floats)++);
    return true;
}

/* Two bare vectors of the memory class come back in registers all the same: one lone double, and on
 * macOS one that fits four of them. */
static bool is_returned_whole(const Planner *planner, const Type *type) {
    if (!is_vector(type)) return false;
    return type->machine == machine_vector(MACHINE_F64, 1) ||
           (is_apple(planner) && type->size > 16 &&
            type->size <=
                4 * target_vector_width(planner->target, planner->cpu, planner->features));
}

static void add_whole_result(Planner *planner, AbiValue *value) {
    uint32_t size = (uint32_t)value->type->size;
    uint32_t width = target_vector_width(planner->target, planner->cpu, planner->features);
    uint32_t count = size > width ? size / width : 1;
    Machine whole = filling_type(value->type);
    add_run(planner, value,
            size == 8 ? MACHINE_F64
                      : machine_vector(machine_lane(whole), machine_lanes(whole) / count),
            count);
    for (uint32_t index = 0; index < count; index++)
        part_at(planner, value, index)->location = in_register(BANK_FLOAT, index);
}

/* For gcc a record of nothing but unnamed bit-fields takes registers, but never memory. */
static bool needs_memory(const Planner *planner, const Type *type) {
    return is_apple(planner) || !is_empty(type);
}

static void classify_result(Planner *planner, AbiValue *value) {
    static const uint8_t order[] = {RAX, RDX};
    uint32_t integers = 0, floats = 0;
    if (add_wide_vector(planner, value, &floats)) return;
    Classes classes = classify(planner, value->type, 0);
    if (value->type->is_complex && value->type->fields->type->machine == MACHINE_F80) {
        for (uint32_t index = 0; index < 2; index++)
            add_part(planner, value, MACHINE_F80, 16 * index)->location =
                in_register(BANK_X87, index);
    } else if (is_returned_whole(planner, value->type)) {
        add_whole_result(planner, value);
    } else if (classes.half[0].class == MEMORY) {
        if (!needs_memory(planner, value->type)) return;
        add_address(planner, value, PASS_INDIRECT)->location = in_register(BANK_INTEGER, RDI);
        planner->integers++;
    } else if (classes.half[0].class == X87) {
        add_part(planner, value, MACHINE_F80, 0)->location = in_register(BANK_X87, 0);
    } else {
        add_in_registers(planner, value, &classes, (Registers){order, &integers, &floats});
    }
}

/* An argument gets all the registers it needs, or none. */
static bool fits_registers(const Planner *planner, const Classes *classes) {
    uint32_t integers = planner->integers, floats = planner->floats;
    for (uint32_t index = 0; index < 2; index++) {
        Class class = classes->half[index].class;
        if (class == MEMORY || class == X87) return false;
        integers += class == INTEGER;
        floats += class == SSE || class == X87_UP;
    }
    return integers <= INTEGER_REGISTERS && floats <= FLOAT_REGISTERS;
}

/* An i128 is copied like a struct, since LLVM would split it between a register and the stack. */
static void add_on_stack(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    uint32_t alignment = (uint32_t)max_u64(type->alignment, 8);
    AbiPart *part;
    if (is_plain_scalar(type) && type->machine != MACHINE_I128) {
        part = add_scalar(planner, value, 4);
    } else {
        part = add_address(planner, value, PASS_ON_STACK);
        value->stack_alignment = alignment;
    }
    part->location = take_stack(planner, align_up(type->size, 8), alignment);
}

/* The psABI keeps only a tail's wide vectors out of registers, but LLVM puts all those of a
 * variadic call on the stack. */
static void classify_argument(Planner *planner, AbiValue *value) {
    static const uint8_t order[] = {RDI, RSI, RDX, RCX, R8, R9};
    if (!planner->is_variadic && add_wide_vector(planner, value, &planner->floats)) return;
    Classes classes = classify(planner, value->type, 0);
    if (fits_registers(planner, &classes))
        add_in_registers(planner, value, &classes,
                         (Registers){order, &planner->integers, &planner->floats});
    else if (needs_memory(planner, value->type))
        add_on_stack(planner, value);
}

const Classifier x86_64_sysv_classifier = {classify_result, classify_argument, .max_parts = 4};
