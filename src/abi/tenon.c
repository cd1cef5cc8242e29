/* Tenon's own convention: a signature rewritten into plain scalars, which then follow the target's
 * C convention. Those are what LLVM's fast instruction selector and the direct back end move best,
 * and an aggregate is lent to the callee instead of being copied. */
#include "abi/planner.h"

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
