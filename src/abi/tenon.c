/* Tenon's own convention: a signature rewritten into plain scalars, which then follow the target's
 * C convention. Those are what LLVM's fast instruction selector and the direct back end move best,
 * and an aggregate is lent to the callee instead of being copied. */
#include "abi/planner.h"
#include "abi/tail.h"

/* The scalar that carries a value of the type, or MACHINE_NONE when it must stay in memory. */
static Machine carrier(const Type *type) {
    if (type->form != FORM_SCALAR) return MACHINE_NONE;
    switch (type->machine) {
    case MACHINE_BOOL:
    case MACHINE_I8:
    case MACHINE_I16: return MACHINE_I32;
    case MACHINE_I32:
    case MACHINE_I64:
    case MACHINE_POINTER:
    case MACHINE_F32:
    case MACHINE_F64: return type->machine;
    default: return MACHINE_NONE;
    }
}

/* Adds the one part that `classify` makes of a C scalar of that machine type. */
static AbiPart *add_as_scalar(void (*classify)(Planner *, AbiValue *), Planner *planner,
                              AbiValue *value, Machine machine, Passing passing) {
    uint32_t size = machine_size(machine, planner->target->facts.pointer_size);
    Type scalar = {.kind = machine_is_float(machine) ? TN_KIND_FLOAT : TN_KIND_INT,
                   .alignment = size,
                   .size = size,
                   .form = FORM_SCALAR,
                   .machine = machine,
                   .is_signed = value->type->is_signed};
    AbiValue stand_in = {.type = &scalar};
    classify(planner, &stand_in);
    value->passing = passing;
    value->part_count++;
    return &planner->parts[stand_in.first_part];
}

void tenon_result(const Classifier *c, Planner *planner, AbiValue *value) {
    if (value->type->size == 0) return;
    Machine machine = carrier(value->type);
    if (machine)
        add_as_scalar(c->result, planner, value, machine, PASS_DIRECT);
    else
        add_as_scalar(c->argument, planner, value, MACHINE_POINTER, PASS_INDIRECT);
}

void tenon_argument(const Classifier *c, Planner *planner, AbiValue *value) {
    if (value->type->size == 0) return;
    Machine machine = carrier(value->type);
    if (machine) {
        add_as_scalar(c->argument, planner, value, machine, PASS_DIRECT);
    } else if (value->type->form == FORM_PAIR) {
        uint32_t word = planner->target->facts.pointer_size;
        add_as_scalar(c->argument, planner, value, MACHINE_POINTER, PASS_DIRECT);
        add_as_scalar(c->argument, planner, value, covering_integer(word), PASS_DIRECT)->offset =
            word;
    } else {
        add_as_scalar(c->argument, planner, value, MACHINE_POINTER, PASS_BORROWED);
    }
}

/* ---- The form for tail calls ---- */

TailCapacity tail_capacity(const Target *target) {
    switch (target->convention) {
    case CONVENTION_X86_64_SYSV: return (TailCapacity){6, 8};
    case CONVENTION_AAPCS64:
    case CONVENTION_APPLE_ARM64:
    case CONVENTION_RISCV_LP64D: return (TailCapacity){8, 8};
    case CONVENTION_S390X: return (TailCapacity){4, 4};
    case CONVENTION_WIN64:
    case CONVENTION_I386_SYSV:
    case CONVENTION_WASM: return (TailCapacity){6, 0};
    default: return (TailCapacity){4, 0};
    }
}

static bool has_room(const Planner *planner, Machine machine, uint32_t count) {
    TailCapacity capacity = tail_capacity(planner->target);
    bool is_float = machine_is_float(machine);
    uint32_t word = planner->target->facts.pointer_size;
    for (uint32_t index = 0; index < planner->part_count; index++)
        count += machine_is_float(planner->parts[index].type) == is_float;
    return is_float ? count <= capacity.floats
                    : count <= capacity.words && machine_size(machine, word) <= word;
}

/* It has the location of a whole word or f64. */
static AbiPart *add_widened(const Classifier *c, Planner *planner, AbiValue *value,
                            Machine machine) {
    Machine whole = machine_is_float(machine) ? MACHINE_F64 : MACHINE_POINTER;
    AbiPart *part = add_as_scalar(c->argument, planner, value, whole, PASS_DIRECT);
    part->type = machine;
    part->extension = EXTEND_NONE;
    return part;
}

void tail_begin(const Classifier *c, Planner *planner) {
    add_widened(c, planner, &(AbiValue){.type = &(Type){0}}, MACHINE_POINTER);
}

void tail_argument(const Classifier *c, Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (type->size == 0) return;
    uint32_t word = planner->target->facts.pointer_size;
    Machine machine = carrier(type);
    if (machine && has_room(planner, machine, 1)) {
        add_widened(c, planner, value, machine);
    } else if (type->form == FORM_PAIR && has_room(planner, MACHINE_POINTER, 2)) {
        add_widened(c, planner, value, MACHINE_POINTER);
        add_widened(c, planner, value, covering_integer(word))->offset = word;
    } else {
        uint64_t offset = max_u64(planner->area, word);
        value->passing = PASS_IN_AREA;
        value->area_offset = (uint32_t)offset;
        planner->area = offset + align_up(min_u64(type->size, UINT32_MAX), word);
    }
}

/* The call takes the stack that all the words would, since its callee may jump to any other. */
void tail_end(const Classifier *c, Planner *planner) {
    Planner full = *planner;
    for (uint32_t words = planner->part_count; words < tail_capacity(planner->target).words;
         words++) {
        full.parts = &(AbiPart){0};
        full.part_count = 0;
        tail_begin(c, &full);
    }
    planner->stack = full.stack;
}
