/* Moves between registers, homes and recipes. They may use the scratch registers, and never change
 * the flags. */
#include "backend/a64/mir/instruction.h"

/* ---- The data after the code ---- */

/* In a large function the distance is a number of two halves. */
void a64_data_address(Emission *e, Register to, bool is_table, uint32_t index) {
    if (!e->is_large) {
        a64_word(e->code, ADR | to);
        refer_to_data(e, is_table, index, 0);
        return;
    }
    a64_word(e->code, ADR | SPARE);
    a64_wide_move(e->code, MOVZ, 4, SCRATCH, 0, 0);
    refer_to_data(e, is_table, index, INSTRUCTION_SIZE);
    a64_wide_move(e->code, MOVK, 4, SCRATCH, 0, 16);
    a64_binary(e->code, ADD, 8, to, SPARE, SCRATCH);
}

void a64_settle_data(uint8_t *field, int64_t distance) {
    if (word_at(field) != (MOVZ | SCRATCH)) {
        put_word(field, a64_aimed(word_at(field), distance));
        return;
    }
    Assembler again = {.next = field};
    a64_wide_move(&again, MOVZ, 4, SCRATCH, (uint16_t)distance, 0);
    a64_wide_move(&again, MOVK, 4, SCRATCH, (uint32_t)(distance >> 16), 16);
}

static void fetch_literal(Emission *e, Register to, uint32_t index) {
    uint32_t size = e->mir->literals.items[index].size;
    if (e->is_large) {
        a64_data_address(e, SPARE, false, index);
        a64_load(e->code, size, to, memory(SPARE, 0));
        return;
    }
    a64_word(e->code, load_literal(size, to));
    refer_to_data(e, false, index, 0);
}

/* ---- Recipes ---- */

/* One that takes three instructions or more is loaded instead. */
static void make_number(Emission *e, Register to, uint64_t number) {
    uint8_t *start = e->code->next;
    a64_constant(e->code, to, number);
    if (e->code->next - start <= 2 * INSTRUCTION_SIZE || e->is_large) return;
    e->code->next = start;
    fetch_literal(e, to, mir_literal(e->mir, number, 8));
}

static void make_literal(Emission *e, Register to, uint32_t index) {
    Literal literal = e->mir->literals.items[index];
    uint32_t word =
        literal.size < 16 ? a64_float_immediate(literal.size, (uint64_t)literal.bits) : 0;
    if (word)
        a64_word(e->code, word | operands(to, 0, 0));
    else if (literal.bits == in_each_lane((uint8_t)literal.bits, 1))
        a64_repeat_byte(e->code, to, (uint8_t)literal.bits);
    else
        fetch_literal(e, to, index);
}

/* Mach-O's relocations hold only so much of an offset. */
static void make_near(Emission *e, Register to, SymbolId symbol, int64_t offset) {
    enum { FARTHEST = 1 << 23 };
    int64_t held = offset >= 0 && offset < FARTHEST ? offset : 0;
    add_fixup(e->quick, FIXUP_PAGED_ADDRESS, symbol);
    vector_last(&e->quick->fixups).addend = held;
    a64_word(e->code, ADRP | to);
    a64_immediate(e->code, ADD, 8, to, to, 0);
    a64_address(e->code, to, memory(to, (int32_t)(offset - held)));
}

static void make_in(Emission *e, Register to, const MirValue *value) {
    switch (value->recipe) {
    case RECIPE_CONSTANT: make_number(e, to, value->number); break;
    case RECIPE_LITERAL: make_literal(e, to, value->target); break;
    case RECIPE_TABLE: a64_data_address(e, to, false, value->target); break;
    case RECIPE_SLOT:
        a64_address(e->code, to, slot_address(e, value->target, (int32_t)value->number));
        break;
    case RECIPE_NEAR: make_near(e, to, value->target, (int64_t)value->number); break;
    case RECIPE_FAR: write_symbol_address(e->quick, to, value->target); break;
    default: break;
    }
}

static void make_at(Emission *e, Address to, uint32_t size, const MirValue *value) {
    if (value->recipe == RECIPE_UNDEFINED) return;
    bool is_general = value->class == CLASS_GENERAL;
    Register carrier = !is_general                                          ? SCRATCH_VECTOR
                       : value->recipe == RECIPE_CONSTANT && !value->number ? ZR
                                                                            : SCRATCH;
    if (carrier != ZR) make_in(e, carrier, value);
    a64_store(e->code, is_general || size <= 8 ? 8 : 16, to, carrier);
}

/* ---- Values ---- */

void a64_copy_home(Emission *e, Address to, Address from, uint32_t size) {
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, 16));
        asm_reserve(e->code);
        a64_load(e->code, piece, SCRATCH_VECTOR, displaced(from, done));
        a64_store(e->code, piece, displaced(to, done), SCRATCH_VECTOR);
    }
}

static uint32_t size_in(Register reg, const MirValue *value) {
    return is_vector_register(reg) && value->size > 8 ? 16 : 8;
}

void a64_move_value(Emission *e, Location to, Location from) {
    const MirValue *source = mir_value(e->mir, from.value), *target = mir_value(e->mir, to.value);
    if (to.reg != NO_REGISTER) {
        if (from.reg != NO_REGISTER)
            a64_move(e->code, to.reg, from.reg);
        else if (source->recipe)
            make_in(e, to.reg, source);
        else
            a64_load(e->code, size_in(to.reg, source), to.reg, home_address(e, from.value));
    } else if (from.reg != NO_REGISTER) {
        a64_store(e->code, size_in(from.reg, target), home_address(e, to.value), from.reg);
    } else if (source->recipe) {
        make_at(e, home_address(e, to.value), target->size, source);
    } else {
        a64_copy_home(e, home_address(e, to.value), home_address(e, from.value),
                      (uint32_t)min_u64(source->size, target->size));
    }
}

void a64_swap_registers(Emission *e, Register a, Register b) {
    Register spare = is_vector_register(a) ? SCRATCH_VECTOR : SCRATCH;
    a64_move(e->code, spare, a);
    a64_move(e->code, a, b);
    a64_move(e->code, b, spare);
}
