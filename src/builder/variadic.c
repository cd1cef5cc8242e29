/* Inside a variadic function. Reading an argument is lowered here for every target, from the same
 * classifier that places it in a call, so that a back end only has to start the list. */
#include "tenon/call.h"

#include "builder/passing.h"
#include "builder/real.h"
#include "builder/roots.h"
#include "builder/scalar.h"
#include "builder/value.h"
#include "tenon/control.h"

/* One bank of the registers that a variadic function saves on entry, as its va_list tracks it. The
 * next register is at `base + origin + counter * scale`. */
typedef struct SaveArea {
    uint8_t counter, base; /* fields of the va_list */
    uint8_t origin, scale;
    uint8_t step;  /* of the counter, for each register */
    int16_t limit; /* the counter when none is left */
} SaveArea;

enum { INTEGERS, FLOATS, BANKS };

typedef struct ListRules {
    SaveArea areas[BANKS];
    uint8_t stack;       /* the field that points to the next argument on the stack */
    bool skips_the_rest; /* an argument that misses the registers ends their use */
} ListRules;

static const ListRules list_rules[] = {
    [VA_LIST_X86_64] = {{{0, 3, 0, 1, 8, 48}, {1, 3, 0, 1, 16, 176}}, .stack = 2},
    [VA_LIST_AAPCS64] = {{{3, 1, 0, 1, 8, 0}, {4, 2, 0, 1, 16, 0}}, .skips_the_rest = true},
    [VA_LIST_S390X] = {{{0, 3, 16, 8, 1, 5}, {1, 3, 128, 8, 1, 4}}, .stack = 2},
};

/* One argument being read. */
typedef struct Reading {
    Place list;
    const ListRules *rules;
    AbiNextArgument next;
    Place found; /* gets the argument, or its address */
    uint32_t needed[BANKS];
    IrRef counters[BANKS]; /* at the argument's first register */
} Reading;

static bool use_list(Builder *b, tn_place handle, Place *list) {
    Type *type = b ? type_c(b->cx, TN_C_VA_LIST) : NULL;
    if (!type || !use_writable_place(b, handle, list)) return false;
    return same_type(b, type, list->type) ||
           context_fail_types(b->cx, type, list->type, "the list must be a va_list, not %s",
                              name_of(b, list->type));
}

void tn_va_start(tn_builder *builder, tn_place list) {
    Builder *b = ENTER(builder);
    Place place;
    if (!use_list(b, list, &place)) return;
    if (!b->plan->is_variadic) {
        builder_fail(b, TN_ERROR_TYPE, "'%s' is not variadic", symbol_label(b->function));
        return;
    }
    emit_unary(b, IR_VA_START, MACHINE_NONE, address_ref(b, place.address));
}

static Address list_field(Builder *b, const Reading *reading, uint32_t index) {
    const Place *list = &reading->list;
    if (list->type->kind == TN_KIND_POINTER) return list->address;
    return address_at(b, list->address, list->type->fields[index].offset);
}

/* ---- From the stack ---- */

static IrRef align_pointer(Builder *b, IrRef pointer, uint32_t alignment) {
    if (alignment <= b->cx->target->facts.pointer_size) return pointer;
    IrRef negated =
        emit_binary(b, IR_SUB, b->usize, emit_constant(b, b->usize, 0), scalar_to_bits(b, pointer));
    IrRef padding = emit_immediate(b, IR_AND, negated, alignment - 1);
    return emit_with(b, IR_INDEX, 0, MACHINE_POINTER, pointer, padding, 1);
}

static void read_from_stack(Builder *b, const Reading *reading) {
    const AbiNextArgument *next = &reading->next;
    if (next->slot_size == 0) return;
    Address cursor = list_field(b, reading, reading->rules->stack);
    IrRef start = align_pointer(b, emit_load(b, MACHINE_POINTER, cursor, 0), next->slot_alignment);
    Address slot = {start, 0, next->slot_alignment};
    emit_store(b, cursor, address_ref(b, address_at(b, slot, next->slot_size)), 0);
    Place source = {reading->found.type, address_at(b, slot, next->slot_offset),
                    .flags = PLACE_FROZEN};
    Value value = load_value(b, &source);
    store_value(b, &reading->found, &value);
}

/* ---- From the saved registers ---- */

/* Whether the bank has the registers that are needed. A 16-byte integer takes an even pair where
 * the rest would be skipped too. */
static IrRef check_bank(Builder *b, Reading *reading, uint32_t bank) {
    const SaveArea *area = &reading->rules->areas[bank];
    Machine type = reading->list.type->fields[area->counter].type->machine;
    IrRef counter = emit_load(b, type, list_field(b, reading, area->counter), 0);
    if (reading->rules->skips_the_rest && reading->next.parts[0].type == MACHINE_I128)
        counter = emit_immediate(b, IR_AND, emit_immediate(b, IR_ADD, counter, 15), ~(uint128)15);
    reading->counters[bank] = counter;
    int128 highest = area->limit - (int128)(reading->needed[bank] * area->step);
    return emit_compare_immediate(b, IR_SIGNED_LE, counter, (uint128)highest);
}

static void set_counter(Builder *b, const Reading *reading, uint32_t bank, IrRef counter) {
    emit_store(b, list_field(b, reading, reading->rules->areas[bank].counter), counter, 0);
}

/* Returns the address of the first. */
static Address take_registers(Builder *b, const Reading *reading, uint32_t bank) {
    const SaveArea *area = &reading->rules->areas[bank];
    IrRef counter = reading->counters[bank];
    set_counter(b, reading, bank,
                emit_immediate(b, IR_ADD, counter, reading->needed[bank] * area->step));
    IrRef base = emit_load(b, MACHINE_POINTER, list_field(b, reading, area->base), 0);
    IrRef index = scalar_resize(b, counter, b->usize, true);
    return (Address){emit_with(b, IR_INDEX, 0, MACHINE_POINTER, base, index, area->scale),
                     area->origin, 8};
}

static void read_from_registers(Builder *b, const Reading *reading) {
    Address registers[BANKS] = {0};
    for (uint32_t bank = 0; bank < BANKS; bank++)
        if (reading->needed[bank]) registers[bank] = take_registers(b, reading, bank);
    for (uint32_t index = 0; index < reading->next.part_count; index++) {
        const AbiPart *part = &reading->next.parts[index];
        uint32_t bank = part->location.bank == BANK_FLOAT ? FLOATS : INTEGERS;
        const SaveArea *area = &reading->rules->areas[bank];
        /* An integer is where it would be in a stack slot; a float is first in its register. */
        uint32_t within = bank == INTEGERS ? reading->next.slot_offset : 0;
        IrRef bits = emit_load(b, part->type, address_at(b, registers[bank], within), 0);
        emit_store(b, address_at(b, reading->found.address, part->offset), bits, 0);
        registers[bank] = address_at(b, registers[bank], area->step * area->scale);
    }
}

static void skip_registers(Builder *b, const Reading *reading) {
    for (uint32_t bank = 0; bank < BANKS; bank++) {
        if (!reading->needed[bank]) continue;
        Machine type = machine_of(b, reading->counters[bank]);
        set_counter(b, reading, bank, emit_constant(b, type, reading->rules->areas[bank].limit));
    }
}

static void read_from_either(Builder *b, Reading *reading) {
    IrRef fits = IR_NO_REF;
    for (uint32_t bank = 0; bank < BANKS; bank++) {
        if (!reading->needed[bank]) continue;
        IrRef has_room = check_bank(b, reading, bank);
        fits = fits ? emit_binary(b, IR_AND, MACHINE_BOOL, fits, has_room) : has_room;
    }
    uint32_t in_registers = new_block(b), on_stack = new_block(b), done = new_block(b);
    terminate(b, IR_BRANCH, TN_HINT_NONE, fits, in_registers, on_stack);
    if (b->site.failed) return;
    position_at(b, in_registers);
    read_from_registers(b, reading);
    terminate(b, IR_JUMP, 0, done, 0, 0);
    position_at(b, on_stack);
    if (reading->rules->skips_the_rest) skip_registers(b, reading);
    read_from_stack(b, reading);
    terminate(b, IR_JUMP, 0, done, 0, 0);
    position_at(b, done);
}

/* ---- Either way ---- */

static Value read_argument(Builder *b, Reading *reading, Type *type) {
    enum { WIDEST_PART = 16 }; /* a part may reach past the value's end */
    Type *carried = reading->next.by_address ? type_plain_pointer(b->cx, type, 0) : type;
    if (!carried || !type_lay_out(b->cx, carried)) return (Value){.type = type};
    Address slot = new_slot(b, align_up(carried->size, WIDEST_PART), carried->alignment);
    reading->found = (Place){carried, slot, .flags = PLACE_FRESH};
    if (reading->rules->areas[INTEGERS].step) {
        reading->needed[INTEGERS] = reading->next.integers;
        reading->needed[FLOATS] = reading->next.floats;
    }
    if (reading->needed[INTEGERS] || reading->needed[FLOATS])
        read_from_either(b, reading);
    else
        read_from_stack(b, reading);
    Value value = finish_fresh(b, &reading->found);
    if (!reading->next.by_address) return value;
    return load_value(b, &(Place){type, {value.ref, 0, type->alignment}, .flags = PLACE_FROZEN});
}

tn_value tn_va_arg(tn_builder *builder, tn_place list, tn_type type) {
    Builder *b = ENTER(builder);
    Reading reading = {0};
    Type *wanted = use_list(b, list, &reading.list) ? use_type(b, type) : NULL;
    if (!wanted || !check_no_roots(b, wanted, "among variadic arguments")) return (tn_value){0};
    if (is_promoted(wanted) || wanted->kind == TN_KIND_VOID) {
        builder_fail_kind(b, "a type that C's promotions leave alone", wanted);
        return (tn_value){0};
    }
    Type *carried = is_widened_in_tail(b, wanted) ? type_float(b->cx, 64) : wanted;
    if (!carried || !abi_next_argument(b->cx, carried, &reading.next)) return (tn_value){0};
    if (reading.next.part_count == 0) return publish(b, receive_nothing(b, wanted));
    reading.rules = &list_rules[b->cx->target->va_list];
    Value value = read_argument(b, &reading, carried);
    if (carried != wanted) value.ref = resize_real(b, value.ref, MACHINE_F16);
    value.type = wanted;
    return publish(b, value);
}
