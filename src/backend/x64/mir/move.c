/* Moves between registers, homes and recipes. They may use the scratch XMM register alone. */
#include "backend/x64/mir/instruction.h"

enum { MOVUPS_LOAD = ESCAPE_0F | 0x10, LEA = REX_W | 0x8d };

void op_with_literal(Emission *e, Opcode opcode, Register reg, uint32_t literal, uint32_t tail) {
    asm_op_relative(e->code, opcode, reg);
    refer_to_data(e, false, literal, -4 - (int32_t)tail);
}

void op_with_near(Emission *e, Opcode opcode, Register reg, SymbolId symbol, int64_t offset,
                  uint32_t tail) {
    asm_op_relative(e->code, opcode, reg);
    add_fixup(e->quick, FIXUP_DISTANCE_32, symbol);
    vector_last(&e->quick->fixups).addend += offset - tail;
}

static void make_in(Emission *e, Register to, const MirValue *value) {
    Assembler *a = e->code;
    uint32_t size =
        value->recipe == RECIPE_LITERAL ? e->mir->literals.items[value->target].size : 0;
    switch (value->recipe) {
    case RECIPE_CONSTANT:
        if (is_xmm(to))
            asm_op(a, XORPS, to, direct(to));
        else if (value->number == 0 && !e->keeps_flags)
            asm_arithmetic(a, XOR, 4, to, direct(to));
        else
            asm_constant(a, to, value->number);
        break;
    case RECIPE_LITERAL:
        op_with_literal(e, size == 16 ? (Opcode)MOVUPS_LOAD : scalar(MOVUPS_LOAD, size), to,
                        value->target, 0);
        break;
    case RECIPE_TABLE: op_with_literal(e, (Opcode)LEA, to, value->target, 0); break;
    case RECIPE_SLOT: {
        Operand place = slot_operand(e, value->target, (int32_t)value->number);
        place.displacement ? asm_lea(a, to, place) : asm_move(a, to, place.base);
        break;
    }
    case RECIPE_NEAR:
        op_with_near(e, (Opcode)LEA, to, value->target, (int64_t)value->number, 0);
        break;
    case RECIPE_FAR:
        asm_load_relative(a, to);
        add_fixup(e->quick, FIXUP_ADDRESS, value->target);
        break;
    default: break;
    }
}

/* An address is made in rax, whose own value waits in the scratch register. */
static void make_at(Emission *e, Operand to, uint32_t size, const MirValue *value) {
    Assembler *a = e->code;
    if (value->recipe == RECIPE_UNDEFINED) return;
    if (value->class != CLASS_GENERAL) {
        make_in(e, scratch_xmm(e->quick), value);
        asm_store(a, (uint32_t)min_u64(size, 16), to, scratch_xmm(e->quick));
    } else if (value->recipe != RECIPE_CONSTANT) {
        asm_move(a, scratch_xmm(e->quick), RAX);
        make_in(e, RAX, value);
        asm_store(a, 8, to, RAX);
        asm_move(a, RAX, scratch_xmm(e->quick));
    } else if (fits_int32((int64_t)value->number)) {
        asm_store_immediate(a, 8, to, (int32_t)value->number);
    } else {
        asm_store_immediate(a, 4, to, (int32_t)value->number);
        asm_store_immediate(a, 4, displaced(to, 4), (int32_t)(value->number >> 32));
    }
}

void copy_home(Emission *e, Operand to, Operand from, uint32_t size) {
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = size - done >= 16 ? 16 : 8;
        asm_reserve(e->code);
        asm_load(e->code, piece, scratch_xmm(e->quick), displaced(from, done));
        asm_store(e->code, piece, displaced(to, done), scratch_xmm(e->quick));
    }
}

static uint32_t size_in(Register reg, const MirValue *value) {
    return is_xmm(reg) && value->size > 8 ? 16 : 8;
}

void move_value(Emission *e, Location to, Location from) {
    const MirValue *source = mir_value(e->mir, from.value), *target = mir_value(e->mir, to.value);
    if (to.reg != NO_REGISTER) {
        bool is_narrow = (source->is_narrow || target->is_narrow) && !is_xmm(to.reg);
        if (is_narrow && from.reg < XMM0 && from.reg != to.reg)
            asm_load(e->code, 4, to.reg, direct(from.reg));
        else if (from.reg != NO_REGISTER)
            asm_move(e->code, to.reg, from.reg);
        else if (source->recipe)
            make_in(e, to.reg, source);
        else
            asm_load(e->code, is_narrow ? 4 : size_in(to.reg, source), to.reg,
                     home_operand(e, from.value));
    } else if (from.reg != NO_REGISTER) {
        asm_store(e->code, size_in(from.reg, target), home_operand(e, to.value), from.reg);
    } else if (source->recipe) {
        make_at(e, home_operand(e, to.value), target->size, source);
    } else {
        copy_home(e, home_operand(e, to.value), home_operand(e, from.value),
                  (uint32_t)min_u64(source->size, target->size));
    }
}

void swap_registers(Emission *e, Register a, Register b) {
    if (!is_xmm(a)) {
        asm_op(e->code, sized(XCHG, 8), a, direct(b));
        return;
    }
    asm_move(e->code, scratch_xmm(e->quick), a);
    asm_move(e->code, a, b);
    asm_move(e->code, b, scratch_xmm(e->quick));
}
