/* The operands and clobbers of an assembly statement. Where a constraint offers a choice, it is
 * made here: an immediate if the value is one, then a register, and then memory. */
#include "builder/assembly.h"

#include <stdlib.h>

typedef struct Reading {
    Builder *b;
    const Target *target;
    AsmOperand *operand;
    uint32_t index;
    const char *text; /* the whole constraint */
    int rank;         /* of the best choice so far; zero for none */
    bool offers_immediate, offers_memory;
} Reading;

static bool refuse(const Reading *r, tn_error_code code, const char *complaint) {
    return complaint &&
           builder_fail(r->b, code, "operand %u (\"%.40s\") %s", r->index, r->text, complaint);
}

/* ---- One operand ---- */

static bool use_subject(Reading *r, const tn_asm_operand *given) {
    AsmOperand *operand = r->operand;
    operand->has_place = given->place.owner;
    if (given->value.owner && operand->has_place)
        return refuse(r, TN_ERROR_ARGUMENT, "has both a value and a place");
    if (operand->is_written && !operand->has_place)
        return refuse(r, TN_ERROR_ARGUMENT, "is an output, and so needs a place");
    bool is_usable = operand->is_written  ? use_writable_place(r->b, given->place, &operand->place)
                     : operand->has_place ? use_sized_place(r->b, given->place, &operand->place)
                                          : use_value(r->b, given->value, &operand->value);
    if (!is_usable) return false;
    operand->type = operand->has_place ? operand->place.type : operand->value.type;
    Machine machine = operand->type->form == FORM_SCALAR ? operand->type->machine : MACHINE_NONE;
    operand->carrier = machine == MACHINE_BOOL ? MACHINE_I8 : machine;
    return true;
}

static bool is_immediate(const Reading *r, const Constraint *choice) {
    const AsmOperand *operand = r->operand;
    if (operand->has_place || operand->type->form != FORM_SCALAR) return false;
    IrOp op = instruction_of(r->b, operand->value.ref)->op;
    char letter = choice->spelling[0];
    bool takes_only_symbols = letter == 's' || letter == 'S';
    if (op == IR_SYMBOL) return takes_only_symbols || letter == 'i';
    return op == IR_CONSTANT && !takes_only_symbols && !machine_is_float(operand->carrier);
}

/* Only LLVM knows whether a number is in a letter's range, so a register comes before that. */
static int rank_of(const Reading *r, Constraint *choice) {
    enum { UNFIT, IN_MEMORY, IN_RANGE, IN_REGISTER, ANY_IMMEDIATE };
    const AsmOperand *operand = r->operand;
    if (choice->site == SITE_MEMORY)
        return operand->has_place && operand->place.bits.width ? UNFIT : IN_MEMORY;
    if (choice->site != SITE_IMMEDIATE)
        return constraint_fit(r->target, choice, operand->carrier) ? IN_REGISTER : UNFIT;
    if (!is_immediate(r, choice)) return UNFIT;
    return strchr("ins", choice->spelling[0]) ? ANY_IMMEDIATE : IN_RANGE;
}

static bool consider(Reading *r, Constraint choice) {
    if (choice.site == SITE_RESERVED)
        return refuse(r, TN_ERROR_TARGET, "names a register that the compiler keeps for itself");
    if (choice.site == SITE_FLAG && r->operand->is_read)
        return refuse(r, TN_ERROR_ARGUMENT, "is a condition, which can only be an output");
    r->offers_immediate |= choice.site == SITE_IMMEDIATE;
    r->offers_memory |= choice.site == SITE_MEMORY;
    int rank = rank_of(r, &choice);
    if (rank > r->rank) {
        r->rank = rank;
        r->operand->constraint = choice;
    }
    return true;
}

static bool read_tie(Reading *r, const char **at) {
    char *end;
    unsigned long number = strtoul(*at, &end, 10);
    *at = end;
    r->operand->tied_to = (int)min_u64(number, MOST_OPERANDS);
    return !r->operand->is_written ||
           refuse(r, TN_ERROR_ARGUMENT, "is an output, and only an input can share a register");
}

/* Marks that part alternatives or guide a compiler's choice say nothing here. */
static bool read_choices(Reading *r, const char *at) {
    while (*at) {
        Constraint choice;
        bool is_read = true;
        if (strchr("&%*^,|?! ", *at)) {
            r->operand->is_early |= *at++ == '&';
        } else if (*at >= '0' && *at <= '9') {
            is_read = read_tie(r, &at);
        } else if (*at == 'g' || *at == 'X' || *at == 'p') {
            bool has_memory = *at != 'p' && r->target->architecture != ARCH_WASM32;
            is_read = read_choices(r, has_memory ? "irm" : *at == 'p' ? "r" : "ir");
            at++;
        } else if (constraint_read(r->target, &at, &choice)) {
            is_read = consider(r, choice);
        } else {
            is_read = refuse(r, TN_ERROR_TARGET,
                             context_phrase(r->b->cx, "has a constraint that %s does not know",
                                            r->target->facts.triple));
        }
        if (!is_read) return false;
    }
    return true;
}

static bool refuse_unfit(const Reading *r) {
    if (r->offers_memory) return refuse(r, TN_ERROR_TYPE, "is a bit-field, which has no address");
    if (r->offers_immediate)
        return refuse(r, TN_ERROR_ARGUMENT, "needs a constant integer, or the address of a symbol");
    return refuse(r, TN_ERROR_TYPE,
                  context_phrase(r->b->cx, "cannot hold %s", name_of(r->b, r->operand->type)));
}

static bool use_operand(Builder *b, const tn_asm_operand *given, uint32_t index,
                        AsmOperand *operand) {
    Reading r = {b, b->cx->target, operand, index,
                 .text = given->constraint ? given->constraint : ""};
    bool is_written = *r.text == '=' || *r.text == '+';
    *operand =
        (AsmOperand){.is_read = *r.text != '=', .is_written = is_written, .tied_to = NOT_TIED};
    if (!r.text[strspn(r.text, "=+&")]) return refuse(&r, TN_ERROR_ARGUMENT, "has no constraint");
    if (!use_subject(&r, given) || !read_choices(&r, r.text + is_written)) return false;
    if (operand->is_early && !is_written)
        return refuse(&r, TN_ERROR_ARGUMENT, "is an input, and only an output can have '&'");
    return r.rank || operand->tied_to != NOT_TIED || refuse_unfit(&r);
}

/* ---- All together ---- */

static bool is_integral(Machine type) {
    return machine_is_integer(type) || type == MACHINE_POINTER;
}

/* Integers and pointers of different widths share the register of the wider. */
static bool share_carrier(Builder *b, AsmOperand *input, AsmOperand *output) {
    if (input->carrier == output->carrier) return true;
    if (!is_integral(input->carrier) || !is_integral(output->carrier)) return false;
    uint32_t word = b->cx->target->facts.pointer_size;
    uint64_t size =
        max_u64(machine_size(input->carrier, word), machine_size(output->carrier, word));
    input->carrier = output->carrier = machine_integer(8 * (uint32_t)size);
    return constraint_fit(b->cx->target, &output->constraint, output->carrier);
}

static bool tie(Builder *b, AsmOperand *operands, uint32_t count, uint32_t index) {
    AsmOperand *input = &operands[index];
    uint32_t number = (uint32_t)input->tied_to;
    AsmOperand *output = number < count ? &operands[number] : NULL;
    bool is_free = output && !output->is_read && output->constraint.site < SITE_FLAG;
    for (uint32_t i = 0; i < index; i++) is_free &= operands[i].tied_to != input->tied_to;
    if (!is_free)
        return builder_fail(b, TN_ERROR_ARGUMENT,
                            "operand %u can share only the register of an output that has no "
                            "other input",
                            index);
    if (!share_carrier(b, input, output))
        return context_fail_types(b->cx, output->type, input->type,
                                  "operand %u is %s, and cannot share a register with %s", index,
                                  name_of(b, input->type), name_of(b, output->type));
    input->constraint = output->constraint;
    return true;
}

static bool is_same_register(const Constraint *x, const Constraint *y) {
    return x->site == y->site && x->number == y->number && x->number >= 0;
}

static bool clash(const AsmOperand *operands, uint32_t first, uint32_t second) {
    const AsmOperand *x = &operands[first], *y = &operands[second];
    if (!is_same_register(&x->constraint, &y->constraint) || x->tied_to == (int)second ||
        y->tied_to == (int)first)
        return false;
    return (x->is_read && y->is_read) || (x->is_written && y->is_written) || x->is_early ||
           y->is_early;
}

bool use_asm_operands(Builder *b, const tn_asm_operand *given, uint32_t count,
                      AsmOperand *operands) {
    for (uint32_t i = 0; i < count; i++)
        if (!use_operand(b, &given[i], i, &operands[i])) return false;
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].tied_to != NOT_TIED && !tie(b, operands, count, i)) return false;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (clash(operands, i, j))
                return builder_fail(b, TN_ERROR_ARGUMENT, "operands %u and %u both need %s", j, i,
                                    operands[i].constraint.spelling);
    return true;
}

/* ---- Clobbers ---- */

/* An x87 input that the statement pops is listed among its clobbers too. */
static bool use_clobber(Builder *b, const char *name, int length, const AsmOperand *operands,
                        uint32_t count, Constraint *clobber) {
    const Target *target = b->cx->target;
    if (!constraint_of_register(target, name, (size_t)length, clobber))
        return builder_fail(b, TN_ERROR_TARGET, "the clobber '%.*s' is no register of %s", length,
                            name, target->facts.triple);
    if (clobber->site == SITE_RESERVED)
        return builder_fail(b, TN_ERROR_TARGET,
                            "the clobber '%.*s' is a register that the compiler keeps for itself",
                            length, name);
    for (uint32_t i = 0; i < count; i++)
        if (is_same_register(&operands[i].constraint, clobber) &&
            (clobber->site != SITE_X87 || operands[i].is_written))
            return builder_fail(b, TN_ERROR_ARGUMENT, "the clobber '%.*s' holds operand %u", length,
                                name, i);
    return true;
}

bool use_clobbers(Builder *b, const char *list, const AsmOperand *operands, uint32_t count,
                  Buffer *constraints, bool *has_memory) {
    static const char marks[] = ", ~{}%";
    for (size_t length; list && *(list += strspn(list, marks)); list += length) {
        length = strcspn(list, marks);
        Constraint clobber = {.spelling = "{cc}"};
        if (length == strlen("memory") && memcmp(list, "memory", length) == 0) {
            clobber = (Constraint){.spelling = "{memory}"};
            *has_memory = true;
        } else if ((length != 2 || memcmp(list, "cc", 2) != 0) &&
                   !use_clobber(b, list, (int)min_u64(length, 40), operands, count, &clobber)) {
            return false;
        }
        buffer_format(constraints, "~%s,", clobber.spelling);
    }
    return true;
}
