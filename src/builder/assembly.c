/* Inline assembly: values go to registers and come back, around one statement. */
#include "builder/assembly.h"

#include "builder/scalar.h"

typedef struct Assembly {
    Builder *b;
    AsmOperand operands[MOST_OPERANDS];
    uint32_t count;
    bool has_outputs, touches_memory;
    Buffer text, constraints;
    /* An operand that is read and written in memory is two inputs. */
    IrRef inputs[2 * MOST_OPERANDS];
    uint32_t pointee_sizes[2 * MOST_OPERANDS], results[MOST_OPERANDS];
    uint32_t input_count, result_count;
} Assembly;

static bool is_in_memory(const AsmOperand *operand) {
    return operand->constraint.site == SITE_MEMORY;
}

static void assign_positions(Assembly *a) {
    uint32_t position = 0;
    for (AsmOperand *operand = a->operands; operand < a->operands + a->count; operand++)
        if (operand->is_written) operand->position = position++;
    a->has_outputs = position > 0;
    for (AsmOperand *operand = a->operands; operand < a->operands + a->count; operand++)
        if (!operand->is_written) operand->position = position++;
}

/* ---- On the way in ---- */

static void add_address(Assembly *a, const AsmOperand *operand, const char *role) {
    Builder *b = a->b;
    Address address = operand->has_place
                          ? operand->place.address
                          : value_frozen(b, &operand->value, operand->type->alignment);
    a->pointee_sizes[a->input_count] =
        (uint32_t)min_u64(max_u64(operand->type->size, 1), INT32_MAX);
    a->inputs[a->input_count++] = address_ref(b, address);
    a->touches_memory = true;
    buffer_format(&a->constraints, "%s*%s,", role, operand->constraint.spelling);
}

static void add_output(Assembly *a, const AsmOperand *operand) {
    if (is_in_memory(operand)) {
        add_address(a, operand, "=");
        return;
    }
    a->results[a->result_count++] = operand->carrier;
    buffer_format(&a->constraints, "=%s%s,", operand->is_early ? "&" : "",
                  operand->constraint.spelling);
}

static IrRef to_carrier(Builder *b, const AsmOperand *operand) {
    IrRef ref = operand->has_place ? load_value(b, &operand->place).ref : operand->value.ref;
    if (b->site.failed || machine_of(b, ref) == operand->carrier) return ref;
    return scalar_resize(b, scalar_to_bits(b, ref), operand->carrier, operand->type->is_signed);
}

static void add_input(Assembly *a, const AsmOperand *operand) {
    if (is_in_memory(operand)) {
        add_address(a, operand, "");
        return;
    }
    a->inputs[a->input_count++] = to_carrier(a->b, operand);
    const AsmOperand *output =
        operand->tied_to == NOT_TIED ? operand : &a->operands[operand->tied_to];
    if (output->is_written)
        buffer_format(&a->constraints, "%u,", output->position);
    else
        buffer_format(&a->constraints, "%s,", operand->constraint.spelling);
}

static void add_operands(Assembly *a) {
    const AsmOperand *end = a->operands + a->count;
    for (const AsmOperand *operand = a->operands; operand < end; operand++)
        if (operand->is_written) add_output(a, operand);
    for (const AsmOperand *operand = a->operands; operand < end; operand++)
        if (!operand->is_written) add_input(a, operand);
    for (const AsmOperand *operand = a->operands; operand < end; operand++)
        if (operand->is_written && operand->is_read) add_input(a, operand);
}

/* ---- On the way out ---- */

static IrRef from_carrier(Builder *b, const AsmOperand *operand, IrRef ref) {
    const Type *type = operand->type;
    if (type->machine == MACHINE_BOOL)
        return emit_compare_immediate(b, IR_NE, scalar_resize(b, ref, MACHINE_I8, false), 0);
    bool is_as_held = type->machine == operand->carrier && !machine_is_integer(type->machine);
    return is_as_held ? ref : scalar_from_bits(b, scalar_of(type), ref);
}

static void store_outputs(Assembly *a, IrRef result) {
    Builder *b = a->b;
    for (const AsmOperand *operand = a->operands; operand < a->operands + a->count; operand++) {
        if (!operand->is_written || is_in_memory(operand) || b->site.failed) continue;
        Value value = scalar_value(operand->type, from_carrier(b, operand, result++));
        store_value(b, &operand->place, &value);
    }
}

/* ---- The statement ---- */

static void emit_assembly(Assembly *a, const char *text, const char *clobbers, uint32_t flags) {
    Builder *b = a->b;
    assign_positions(a);
    if (!use_template(b, text, a->operands, a->count, &a->text)) return;
    add_operands(a);
    if (!use_clobbers(b, clobbers, a->operands, a->count, &a->constraints, &a->touches_memory))
        return;
    buffer_add(&a->constraints, constraint_usual_clobbers(b->cx->target));
    if (b->site.failed) return;
    if (a->constraints.length && a->constraints.bytes[a->constraints.length - 1] == ',')
        a->constraints.bytes[--a->constraints.length] = '\0';

    if (!a->has_outputs) flags |= TN_ASM_VOLATILE;
    if (a->touches_memory) flags |= IR_ASSEMBLY_TOUCHES_MEMORY;
    IrStatement statement = {a->inputs,
                             a->pointee_sizes,
                             a->results,
                             a->input_count,
                             a->result_count,
                             buffer_text(&a->text),
                             buffer_text(&a->constraints)};
    store_outputs(a, emit_statement(b, IR_ASSEMBLY, flags, &statement) + 1);
}

static bool check_flags(Builder *b, uint32_t flags) {
    const Target *target = b->cx->target;
    if (flags & ~IR_ASSEMBLY_GIVEN)
        return builder_fail(b, TN_ERROR_ARGUMENT, "unknown flags %#x", flags & ~IR_ASSEMBLY_GIVEN);
    return !(flags & TN_ASM_INTEL) || target->architecture == ARCH_X86_64 ||
           target->architecture == ARCH_I686 ||
           builder_fail(b, TN_ERROR_TARGET, "Intel's syntax is not for %s", target->facts.triple);
}

void tn_asm(tn_builder *builder, const char *text, const tn_asm_operand *operands, size_t count,
            const char *clobbers, uint32_t flags) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_list(b, operands, count) || !check_flags(b, flags)) return;
    if (count > MOST_OPERANDS) {
        builder_fail(b, TN_ERROR_LIMIT, "%zu operands are over the limit of %d", count,
                     MOST_OPERANDS);
        return;
    }
    Assembly a = {b, .count = (uint32_t)count, .text.heap = b->heap, .constraints.heap = b->heap};
    if (use_asm_operands(b, operands, a.count, a.operands))
        emit_assembly(&a, text, clobbers, flags);
    buffer_free(&a.text);
    buffer_free(&a.constraints);
}
