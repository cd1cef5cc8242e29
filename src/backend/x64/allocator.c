/* The register allocator. A value that has a home is in it, so evicting it again costs nothing. */
#include "backend/x64/allocator.h"

#include "backend/x64/frame.h"

/* ---- Homes ---- */

static uint32_t size_class(uint32_t size) {
    return size <= 8 ? 0 : floor_log2(size - 1) - 2;
}

static int32_t new_home(X64Compiler *c, uint32_t size) {
    uint32_t class = size_class(size);
    if (c->free_homes[class].count) return vector_pop(&c->free_homes[class]);
    return frame_allocate(c, 8U << class, class ? 16 : 8);
}

static void release_home(X64Compiler *c, int32_t offset, uint32_t size) {
    vector_push(&c->heap, &c->dying_homes, (Home){offset, size_class(size)});
}

void recycle_homes(X64Compiler *c) {
    while (c->dying_homes.count) {
        Home home = vector_pop(&c->dying_homes);
        vector_push(&c->heap, &c->free_homes[home.size_class], home.offset);
    }
}

Operand temporary_memory(X64Compiler *c, uint32_t size) {
    int32_t offset = new_home(c, size);
    release_home(c, offset, size);
    return memory(RBP, offset);
}

Operand slot_memory(X64Compiler *c, IrRef slot) {
    Value *value = &c->values[slot];
    const IrInstruction *in = &c->instructions[slot];
    if (!value->home) value->home = frame_allocate(c, in->b, (uint32_t)min_u64(in->a, 16));
    return memory(RBP, value->home);
}

static void store_in_home(X64Compiler *c, Value *value, Register from) {
    uint32_t size = size_of(value->type);
    if (!value->home) value->home = new_home(c, size);
    asm_store(&c->code, size, memory(RBP, value->home), from);
}

/* ---- Registers ---- */

static void occupy(X64Compiler *c, Register reg, IrRef ref) {
    c->values[ref].reg = (uint8_t)reg;
    c->holder[reg] = ref;
    c->occupied |= REGISTER_BIT(reg);
}

static void evict(X64Compiler *c, Register reg) {
    Value *value = &c->values[c->holder[reg]];
    if (!value->home) store_in_home(c, value, reg);
    value->reg = NO_REGISTER;
    c->occupied &= ~REGISTER_BIT(reg);
    c->dying &= ~REGISTER_BIT(reg);
}

Register evict_one(X64Compiler *c, RegisterSet bank) {
    RegisterSet candidates = bank & ~c->locked;
    Register victim = first_register(candidates);
    for (; candidates; candidates &= candidates - 1) {
        Register reg = first_register(candidates);
        if (c->values[c->holder[reg]].last_use > c->values[c->holder[victim]].last_use)
            victim = reg;
    }
    evict(c, victim);
    return victim;
}

void claim_registers(X64Compiler *c, RegisterSet set) {
    c->locked |= set;
    for (set &= c->occupied; set; set &= set - 1) {
        Register reg = first_register(set);
        RegisterSet free = GENERAL_REGISTERS & ~(c->occupied | c->locked);
        if (free) {
            asm_move(&c->code, first_register(free), reg);
            occupy(c, first_register(free), c->holder[reg]);
            c->occupied &= ~REGISTER_BIT(reg);
        } else {
            evict(c, reg);
        }
    }
}

void save_live_registers(X64Compiler *c) {
    for (RegisterSet set = c->occupied; set; set &= set - 1) {
        Value *value = &c->values[c->holder[first_register(set)]];
        if (!value->home && value->last_use > c->position) store_in_home(c, value, value->reg);
    }
}

void forget_registers(X64Compiler *c) {
    for (RegisterSet set = c->occupied; set; set &= set - 1)
        c->values[c->holder[first_register(set)]].reg = NO_REGISTER;
    c->occupied = c->locked = c->dying = 0;
}

/* ---- Operands ---- */

static void load_constant(X64Compiler *c, Register to, uint64_t bits) {
    if (!is_xmm(to)) {
        asm_constant(&c->code, to, bits);
    } else if (bits == 0) {
        asm_op(&c->code, XORPS, to, direct(to));
    } else {
        asm_constant(&c->code, SCRATCH, bits);
        asm_move(&c->code, to, SCRATCH);
    }
}

static void load_from_home(X64Compiler *c, Register to, const Value *value, uint32_t offset) {
    uint32_t size = size_of(value->type);
    if (lives_in_memory(value->type)) size = is_xmm(to) ? home_size(value->type) : 8;
    asm_load(&c->code, size, to, displaced(memory(RBP, value->home), offset));
}

void fetch_into(X64Compiler *c, Register to, IrRef ref, uint32_t offset) {
    const Value *value = &c->values[ref];
    if (value->reg != NO_REGISTER) {
        asm_move(&c->code, to, value->reg);
        return;
    }
    switch (value->kind) {
    case VALUE_COMPUTED: load_from_home(c, to, value, offset); break;
    case VALUE_CONSTANT: load_constant(c, to, ir_number(&c->instructions[ref])); break;
    case VALUE_WIDE_CONSTANT:
        load_constant(c, to, (uint64_t)(c->function->wides[c->instructions[ref].a] >> 8 * offset));
        break;
    case VALUE_SYMBOL:
        asm_load_relative(&c->code, to);
        add_fixup(c, FIXUP_ADDRESS, c->instructions[ref].a);
        break;
    default: asm_lea(&c->code, to, slot_memory(c, ref)); break;
    }
}

/* Whether its home may serve another value now. One that has lived across a call keeps its home,
 * since that call may be a setjmp, and return again. */
static bool is_done_with_home(const X64Compiler *c, const Value *value) {
    return value->last_use == c->position && !value->is_shared && value->kind == VALUE_COMPUTED &&
           value > &c->values[c->latest_call];
}

/* A dead value keeps its `reg` and `home`, for the rest of this instruction to find it by. Calling
 * it shared keeps the home from being released twice. */
static inline void read_value(X64Compiler *c, Value *value) {
    if (value->last_use != c->position) return;
    if (value->reg != NO_REGISTER) c->dying |= REGISTER_BIT(value->reg);
    if (LIKELY(!value->home) || !is_done_with_home(c, value)) return;
    release_home(c, value->home, home_size(value->type));
    value->is_shared = true;
}

void note_read(X64Compiler *c, IrRef ref) {
    read_value(c, &c->values[ref]);
}

Register use_register(X64Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    Register reg = value->reg;
    if (reg == NO_REGISTER) {
        reg = temporary(c, bank_of(value->type));
        fetch_into(c, reg, ref, 0);
        if (value->kind != VALUE_COMPUTED) return reg;
        occupy(c, reg, ref);
    }
    c->locked |= REGISTER_BIT(reg);
    read_value(c, value);
    return reg;
}

Operand use_operand(X64Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    if (value->reg != NO_REGISTER || value->kind != VALUE_COMPUTED || size_of(value->type) < 4)
        return direct(use_register(c, ref));
    read_value(c, value);
    return memory(RBP, value->home);
}

Operand use_memory(X64Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    if (value->kind == VALUE_COMPUTED && value->home) {
        read_value(c, value);
        return memory(RBP, value->home);
    }
    uint32_t size = size_of(value->type);
    Operand copy = temporary_memory(c, size);
    for (uint32_t offset = 0; offset < size; offset += 8) {
        fetch_into(c, SCRATCH, ref, offset);
        asm_store(&c->code, 8, displaced(copy, offset), SCRATCH);
    }
    read_value(c, value);
    return copy;
}

void use_in(X64Compiler *c, Register to, IrRef ref) {
    fetch_into(c, to, ref, 0);
    note_read(c, ref);
}

Register take_register(X64Compiler *c, IrRef ref) {
    if (can_overwrite(c, ref)) return use_register(c, ref);
    Register copy = temporary(c, bank_of(type_of(c, ref)));
    use_in(c, copy, ref);
    return copy;
}

Register take_extended(X64Compiler *c, IrRef ref, bool is_signed) {
    uint32_t size = size_of(type_of(c, ref));
    if (size == 8 || (!is_signed && c->values[ref].is_zero_extended)) return take_register(c, ref);
    bool in_place = can_overwrite(c, ref);
    Operand from = use_operand(c, ref);
    Register to = in_place ? from.base : temporary(c, GENERAL_REGISTERS);
    (is_signed ? asm_load_signed : asm_load)(&c->code, size, to, from);
    return to;
}

/* ---- Results ---- */

void define_register(X64Compiler *c, IrRef ref, Register reg) {
    Value *value = &c->values[ref];
    if (UNLIKELY(value->is_shared)) {
        bool is_pinned = value->reg != NO_REGISTER;
        if (is_pinned) {
            asm_move(&c->code, value->reg, reg);
            return;
        }
        store_in_home(c, value, reg);
    }
    if (value->last_use <= c->position) return;
    c->dying &= ~REGISTER_BIT(reg);
    occupy(c, reg, ref);
}

Operand define_memory(X64Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    if (!value->home) value->home = new_home(c, home_size(value->type));
    return memory(RBP, value->home);
}

bool inherit_home(X64Compiler *c, IrRef ref, IrRef operand) {
    if (!is_done_with_home(c, &c->values[operand])) return false;
    c->values[ref].home = c->values[operand].home;
    return true;
}

IrRef stand_in(X64Compiler *c, uint32_t index, Machine type, Operand home) {
    IrRef ref = c->function->instruction_count + index;
    c->values[ref] = (Value){.last_use = c->position,
                             .home = home.displacement,
                             .type = type,
                             .reg = NO_REGISTER,
                             .is_shared = true};
    return ref;
}

/* ---- Pinned variables. One value that was read from a variable may stay in its register, as the
 * `holder`, until the variable is written. ---- */

static bool is_lent(const X64Compiler *c, Register pinned) {
    return c->holder[pinned] && c->values[c->holder[pinned]].last_use > c->position;
}

static Register copy_of(X64Compiler *c, Register reg) {
    Register copy = temporary(c, GENERAL_REGISTERS);
    asm_move(&c->code, copy, reg);
    return copy;
}

void read_variable(X64Compiler *c, IrRef result, IrRef variable) {
    Register pinned = c->values[variable].reg;
    if (c->values[result].is_shared || is_lent(c, pinned)) {
        define_register(c, result, copy_of(c, pinned));
    } else {
        c->values[result].reg = (uint8_t)pinned;
        c->holder[pinned] = result;
    }
}

void write_variable(X64Compiler *c, IrRef variable, IrRef ref) {
    Register pinned = c->values[variable].reg;
    if (is_lent(c, pinned)) occupy(c, copy_of(c, pinned), c->holder[pinned]);
    c->holder[pinned] = IR_NO_REF;
    use_in(c, pinned, ref);
}
