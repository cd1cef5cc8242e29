/* The register allocator. A value that has a home is in it, so evicting it again costs nothing. */
#include "backend/native/allocator.h"

/* ---- The frame ---- */

void frame_check_size(Compiler *c, uint64_t size) {
    if (LIKELY(size < FRAME_LIMIT)) return;
    const Symbol *symbol = module_symbol(c->job->module, c->function->symbol);
    job_fail(c->job, TN_ERROR_LIMIT, "%s needs a stack frame of 1 GiB or more",
             symbol->name ? symbol->name : "a function");
    longjmp(c->escape, 1);
}

int32_t frame_allocate(Compiler *c, uint32_t size, uint32_t alignment) {
    uint64_t end = align_up(c->frame_size + max_u64(size, 1), alignment);
    frame_check_size(c, end);
    c->frame_size = (uint32_t)end;
    return -(int32_t)end;
}

/* ---- Homes ---- */

static uint32_t size_class(uint32_t size) {
    return size <= 8 ? 0 : floor_log2(size - 1) - 2;
}

static int32_t new_home(Compiler *c, uint32_t size) {
    uint32_t class = size_class(size);
    if (c->free_homes[class].count) return vector_pop(&c->free_homes[class]);
    return frame_allocate(c, 8U << class, class ? 16 : 8);
}

static void release_home(Compiler *c, int32_t offset, uint32_t size) {
    vector_add(&c->heap, &c->dying_homes, (Home){offset, size_class(size)});
}

void recycle_homes(Compiler *c) {
    while (c->dying_homes.count) {
        Home home = vector_pop(&c->dying_homes);
        vector_add(&c->heap, &c->free_homes[home.size_class], home.offset);
    }
}

void forget_free_homes(Compiler *c) {
    for (int index = 0; index < HOME_CLASSES; index++) c->free_homes[index].count = 0;
}

int32_t temporary_in_frame(Compiler *c, uint32_t size) {
    int32_t offset = new_home(c, size);
    release_home(c, offset, size);
    return offset;
}

int32_t slot_in_frame(Compiler *c, IrRef slot) {
    Value *value = &c->values[slot];
    const IrInstruction *in = &c->instructions[slot];
    if (!value->home)
        value->home = frame_allocate(c, in->b, (uint32_t)min_u64(in->a, FRAME_ALIGNMENT));
    return value->home;
}

static void store_in_home(Compiler *c, Value *value, Register from) {
    uint32_t size = size_of(value->type);
    if (!value->home) value->home = new_home(c, size);
    c->machine.store(&c->code, size, value->home, from);
}

/* ---- Registers ---- */

static void occupy(Compiler *c, Register reg, IrRef ref) {
    c->values[ref].reg = (uint8_t)reg;
    c->holder[reg] = ref;
    c->occupied |= REGISTER_BIT(reg);
}

static void evict(Compiler *c, Register reg) {
    Value *value = &c->values[c->holder[reg]];
    if (!value->home) store_in_home(c, value, reg);
    value->reg = NO_REGISTER;
    c->occupied &= ~REGISTER_BIT(reg);
    c->dying &= ~REGISTER_BIT(reg);
}

Register evict_one(Compiler *c, RegisterSet bank) {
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

void claim_registers(Compiler *c, RegisterSet set) {
    c->locked |= set;
    for (set &= c->occupied; set; set &= set - 1) {
        Register reg = first_register(set);
        RegisterSet free = c->machine.general & ~(c->occupied | c->locked);
        if (free) {
            c->machine.move(&c->code, first_register(free), reg);
            occupy(c, first_register(free), c->holder[reg]);
            c->occupied &= ~REGISTER_BIT(reg);
        } else {
            evict(c, reg);
        }
    }
}

void save_live_registers(Compiler *c) {
    for (RegisterSet set = c->occupied; set; set &= set - 1) {
        Value *value = &c->values[c->holder[first_register(set)]];
        if (!value->home && value->last_use > c->position) store_in_home(c, value, value->reg);
    }
}

void forget_registers(Compiler *c) {
    for (RegisterSet set = c->occupied; set; set &= set - 1)
        c->values[c->holder[first_register(set)]].reg = NO_REGISTER;
    c->occupied = c->locked = c->dying = 0;
}

/* ---- Operands ---- */

void fetch_into(Compiler *c, Register to, IrRef ref, uint32_t offset) {
    const Value *value = &c->values[ref];
    if (value->reg != NO_REGISTER) {
        c->machine.move(&c->code, to, value->reg);
        return;
    }
    switch (value->kind) {
    case VALUE_COMPUTED:
        c->machine.load(&c->code, value->type, to, value->home + (int32_t)offset);
        break;
    case VALUE_CONSTANT:
        c->machine.load_constant(&c->code, to, ir_number(&c->instructions[ref]));
        break;
    case VALUE_WIDE_CONSTANT:
        c->machine.load_constant(
            &c->code, to, (uint64_t)(c->function->wides[c->instructions[ref].a] >> 8 * offset));
        break;
    case VALUE_SYMBOL: c->machine.load_symbol(c, to, c->instructions[ref].a); break;
    default: c->machine.load_frame_address(&c->code, to, slot_in_frame(c, ref)); break;
    }
}

/* Whether its home may serve another value now. One that has lived across a call keeps its home,
 * since that call may be a setjmp, and return again. */
static bool is_done_with_home(const Compiler *c, const Value *value) {
    return value->last_use == c->position && !value->is_shared && value->kind == VALUE_COMPUTED &&
           value > &c->values[c->latest_call];
}

/* A dead value keeps its `reg` and `home`, for the rest of this instruction to find it by. Calling
 * it shared keeps the home from being released twice. */
static inline void read_value(Compiler *c, Value *value) {
    if (value->last_use != c->position) return;
    if (value->reg != NO_REGISTER) c->dying |= REGISTER_BIT(value->reg);
    if (LIKELY(!value->home) || !is_done_with_home(c, value)) return;
    release_home(c, value->home, home_size(value->type));
    value->is_shared = true;
}

void note_read(Compiler *c, IrRef ref) {
    read_value(c, &c->values[ref]);
}

Register use_register(Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    Register reg = value->reg;
    if (reg == NO_REGISTER) {
        reg = temporary(c, bank_for(c, value->type));
        fetch_into(c, reg, ref, 0);
        if (value->kind != VALUE_COMPUTED) return reg;
        occupy(c, reg, ref);
    }
    c->locked |= REGISTER_BIT(reg);
    read_value(c, value);
    return reg;
}

int32_t use_in_frame(Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    if (value->kind == VALUE_COMPUTED && value->home) {
        read_value(c, value);
        return value->home;
    }
    uint32_t size = size_of(value->type);
    int32_t copy = temporary_in_frame(c, size);
    for (uint32_t offset = 0; offset < size; offset += 8) {
        fetch_into(c, c->machine.scratch, ref, offset);
        c->machine.store(&c->code, 8, copy + (int32_t)offset, c->machine.scratch);
    }
    read_value(c, value);
    return copy;
}

void use_in(Compiler *c, Register to, IrRef ref) {
    fetch_into(c, to, ref, 0);
    note_read(c, ref);
}

Register take_register(Compiler *c, IrRef ref) {
    if (can_overwrite(c, ref)) return use_register(c, ref);
    Register copy = temporary(c, bank_for(c, type_of(c, ref)));
    use_in(c, copy, ref);
    return copy;
}

/* ---- Results ---- */

void define_register(Compiler *c, IrRef ref, Register reg) {
    Value *value = &c->values[ref];
    if (UNLIKELY(value->is_shared)) {
        bool is_pinned = value->reg != NO_REGISTER;
        if (is_pinned) {
            c->machine.move(&c->code, value->reg, reg);
            return;
        }
        store_in_home(c, value, reg);
    }
    if (value->last_use <= c->position) return;
    c->dying &= ~REGISTER_BIT(reg);
    occupy(c, reg, ref);
}

int32_t define_in_frame(Compiler *c, IrRef ref) {
    Value *value = &c->values[ref];
    if (!value->home) value->home = new_home(c, home_size(value->type));
    return value->home;
}

bool inherit_home(Compiler *c, IrRef ref, IrRef operand) {
    if (!is_done_with_home(c, &c->values[operand])) return false;
    c->values[ref].home = c->values[operand].home;
    return true;
}

IrRef stand_in(Compiler *c, uint32_t index, Machine type, int32_t home) {
    IrRef ref = c->function->instruction_count + index;
    c->values[ref] = (Value){
        .last_use = c->position, .home = home, .type = type, .reg = NO_REGISTER, .is_shared = true};
    return ref;
}

/* ---- Pinned variables. One value that was read from a variable may stay in its register, as the
 * `holder`, until the variable is written. ---- */

static bool is_lent(const Compiler *c, Register pinned) {
    return c->holder[pinned] && c->values[c->holder[pinned]].last_use > c->position;
}

static Register copy_of(Compiler *c, Register reg) {
    Register copy = temporary(c, c->machine.general);
    c->machine.move(&c->code, copy, reg);
    return copy;
}

void read_variable(Compiler *c, IrRef result, IrRef variable) {
    Register pinned = c->values[variable].reg;
    if (c->values[result].is_shared || is_lent(c, pinned)) {
        define_register(c, result, copy_of(c, pinned));
    } else {
        c->values[result].reg = (uint8_t)pinned;
        c->holder[pinned] = result;
    }
}

void write_variable(Compiler *c, IrRef variable, IrRef ref) {
    Register pinned = c->values[variable].reg;
    if (is_lent(c, pinned)) occupy(c, copy_of(c, pinned), c->holder[pinned]);
    c->holder[pinned] = IR_NO_REF;
    use_in(c, pinned, ref);
}
