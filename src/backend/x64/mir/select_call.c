/* What is particular to x86-64 in calls. native/mir/passing.c does the rest. */
#include "backend/x64/mir/select.h"
#include "backend/x64/select.h"
#include "backend/x64/windows.h"

Register register_of(AbiLocation location) {
    if (location.bank == BANK_X87) return X87_STACK;
    return (Register)(location.bank == BANK_FLOAT ? XMM0 + location.number : location.number);
}

/* The callee is told how many float registers hold arguments. */
void pass_variadic(Selection *s, Passage *p, const AbiPlan *plan, const Ref *parts) {
    (void)parts;
    pass(p, ROLE_USE_FIXED, number_value(s, plan->float_registers), RAX);
}

void pass_variadic_on_windows(Selection *s, Passage *p, const AbiPlan *plan, const Ref *parts) {
    for (uint32_t at = 0; at < plan->part_count; at++) {
        AbiPart mirror = {.type = plan->parts[at].type, .location = windows_mirror_of(plan, at)};
        if (mirror.location.bank) send_in_register(s, p, &mirror, parts[at]);
    }
}

/* The registers are kept in the shadow space. */
static void start_list_on_windows(Selection *s, Ref list) {
    if (!s->variadic_area) s->variadic_area = 1 + add_slot(s, (MirSlot){.is_incoming = true});
    ValueId first = incoming_address(s, windows_variadic_offset(s->g->plan));
    add_store(s, address_operand(s, list, 0), 8, first);
}

/* Section 3.5.7 of the psABI. */
void choose_va_start(Selection *s, Ref ref) {
    if (is_windows(s->quick)) {
        start_list_on_windows(s, node_at(s->g, ref)->a);
        return;
    }
    const AbiPlan *plan = s->g->plan;
    if (!s->variadic_area)
        s->variadic_area = 1 + add_slot(s, (MirSlot){.size = VA_SIZE, .alignment = 16});
    uint64_t offsets =
        8U * plan->integer_registers | (uint64_t)(VA_FLOATS + 16 * plan->float_registers) << 32;
    ValueId words[] = {number_value(s, offsets), incoming_address(s, plan->stack_size),
                       recipe_value(s, CLASS_GENERAL, RECIPE_SLOT, s->variadic_area - 1, 0)};
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        add_store(s, address_operand(s, node_at(s->g, ref)->a, 8 * (int32_t)i), 8, words[i]);
}
