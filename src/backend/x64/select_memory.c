/* Addresses, loads and stores, copies and fills. */
#include "backend/native/fold.h"
#include "backend/x64/select.h"
#include "backend/x64/windows.h"

/* ---- Addresses ---- */

static inline Operand use_pointer(Compiler *c, IrRef pointer) {
    if (c->values[pointer].kind == VALUE_SLOT) return slot_memory(c, pointer);
    return memory(use_register(c, pointer), 0);
}

static inline Operand use_address(Compiler *c, IrRef pointer, uint32_t offset) {
    FoldedAddress folded = fold_address(c, pointer, offset);
    Operand address = displaced(use_pointer(c, folded.base), (uint32_t)folded.displacement);
    if (folded.index) {
        address.index = (uint8_t)use_register(c, folded.index);
        address.scale_log2 = (uint8_t)folded.scale_log2;
    }
    return address;
}

void load_folded_address(Compiler *c, Register to, IrRef pointer) {
    asm_lea(&c->code, to, use_address(c, pointer, 0));
}

static void define_address(Compiler *c, IrRef result, Operand address) {
    Register reg = result_register(c, c->machine.general);
    asm_lea(&c->code, reg, address);
    define_register(c, result, reg);
}

void select_offset(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand address = use_pointer(c, in->a);
    uint64_t offset = ir_number(in), sum = offset + (uint64_t)address.displacement;
    if (fits_int32((int64_t)sum)) {
        address.displacement = (int32_t)sum;
    } else {
        asm_constant(&c->code, SCRATCH, offset);
        address.index = SCRATCH;
    }
    define_address(c, result, address);
}

void select_index(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand address = use_pointer(c, in->a);
    Register index = use_register(c, in->b);
    address.index = SCRATCH;
    if (is_index_scale(c, in->c)) {
        address.index = (uint8_t)index;
        address.scale_log2 = (uint8_t)floor_log2(in->c);
    } else if (in->c <= INT32_MAX) {
        asm_multiply(&c->code, 8, SCRATCH, direct(index), (int32_t)in->c);
    } else {
        asm_constant(&c->code, SCRATCH, in->c);
        asm_op(&c->code, sized(IMUL_BY, 8), SCRATCH, direct(index));
    }
    define_address(c, result, address);
}

static void write_windows_thread_local_call(Compiler *c, SymbolId symbol) {
    enum { LOAD_SIZE = 7, CALL_SIZE = 5 };
    Assembler *a = &c->code;
    uint8_t *start = memcpy(a->next, windows_thread_local_call, WINDOWS_THREAD_LOCAL_SIZE);
    a->next += LOAD_SIZE;
    add_fixup(c, FIXUP_THREAD_LOCAL, symbol);
    a->next += CALL_SIZE;
    add_fixup(c, FIXUP_HELPER_CALL, HELPER_THREAD_LOCAL);
    a->next = start + WINDOWS_THREAD_LOCAL_SIZE;
}

/* A linker recognises these very bytes, with their idle prefixes, and puts something quicker in
 * their place where it can. See "ELF Handling For Thread-Local Storage", section 4.1.6. */
void write_thread_local_call(Compiler *c, SymbolId symbol) {
    Assembler *a = &c->code;
    if (is_windows(c)) {
        write_windows_thread_local_call(c, symbol);
        return;
    }
    asm_bytes(a, 0x66, 1);
    asm_lea_relative(a, RDI);
    add_fixup(c, FIXUP_THREAD_LOCAL, symbol);
    asm_bytes(a, 0x486666, 3);
    asm_call_relative(a, false);
    add_fixup(c, FIXUP_HELPER_CALL, HELPER_THREAD_LOCAL);
}

void select_thread_local(Compiler *c, const IrInstruction *in, IrRef result) {
    save_live_registers(c);
    forget_registers(c);
    write_thread_local_call(c, in->a);
    define_register(c, result, RAX);
}

/* ---- Loads and stores ---- */

void select_load(Compiler *c, const IrInstruction *in, IrRef result) {
    if (c->values[in->a].kind == VALUE_VARIABLE) {
        read_variable(c, result, in->a);
        return;
    }
    Operand address = use_address(c, in->a, in->b);
    Register reg = result_register(c, bank_for(c, in->type));
    asm_load(&c->code, size_of(in->type), reg, address);
    c->values[result].is_zero_extended = true;
    define_register(c, result, reg);
}

void select_store(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (c->values[in->a].kind == VALUE_VARIABLE) {
        write_variable(c, in->a, in->c);
        return;
    }
    Operand address = use_address(c, in->a, in->b);
    uint32_t size = size_of(in->type);
    int32_t number;
    if (is_immediate(c, in->c, &number)) {
        asm_store_immediate(&c->code, size, address, number);
    } else if (c->values[in->c].kind == VALUE_CONSTANT) {
        fetch_into(c, SCRATCH, in->c, 0);
        asm_store(&c->code, size, address, SCRATCH);
    } else {
        asm_store(&c->code, size, address, use_register(c, in->c));
    }
}

void select_load_to_memory(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand address = use_address(c, in->a, in->b);
    if (in->type == MACHINE_F80) {
        /* The x87 cannot take a value that was stored in pieces from the store buffer. */
        asm_x87_load(&c->code, 10, address);
        asm_x87_store(&c->code, 10, define_memory(c, result));
    } else {
        copy_bytes(c, define_memory(c, result), address, size_of(in->type));
    }
}

void select_store_from_memory(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Operand address = use_address(c, in->a, in->b), value = use_memory(c, in->c);
    if (in->type == MACHINE_F80) {
        asm_x87_load(&c->code, 10, value);
        asm_x87_store(&c->code, 10, address);
    } else if (in->type == MACHINE_I128) {
        copy_bytes(c, address, value, 8);
        copy_bytes(c, displaced(address, 8), displaced(value, 8), 8);
    } else {
        copy_bytes(c, address, value, size_of(in->type));
    }
}

/* ---- Copies and fills ---- */

enum { MAX_UNROLLED = 256, MAX_SMALL_RECORD = 48 };

static void copy_piece(Compiler *c, Operand to, Operand from, uint32_t size) {
    Register carrier = size == 16 ? scratch_xmm(c) : SCRATCH;
    asm_load(&c->code, size, carrier, from);
    asm_store(&c->code, size, to, carrier);
}

static void copy_unrolled(Compiler *c, Operand to, Operand from, uint32_t size, uint32_t widest) {
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, widest));
        copy_piece(c, displaced(to, done), displaced(from, done), piece);
    }
}

static Operand indexed_by_scratch(Compiler *c, Operand address) {
    if (address.index != NO_REGISTER) {
        Register base = temporary(c, c->machine.general);
        asm_lea(&c->code, base, address);
        address = memory(base, 0);
    }
    return indexed(address.base, SCRATCH, 0, address.displacement);
}

void copy_bytes(Compiler *c, Operand to, Operand from, uint32_t size) {
    Assembler *a = &c->code;
    uint32_t looped = size > MAX_UNROLLED ? size & -16U : 0;
    if (looped) {
        Operand next_to = indexed_by_scratch(c, to), next_from = indexed_by_scratch(c, from);
        Label again = {0};
        asm_constant(a, SCRATCH, looped - 16);
        asm_place(a, &again);
        copy_piece(c, next_to, next_from, 16);
        asm_immediate(a, SUB, 8, direct(SCRATCH), 16);
        asm_jump(a, IF_ABOVE_OR_EQUAL, &again);
    }
    copy_unrolled(c, displaced(to, looped), displaced(from, looped), size - looped, 16);
}

/* A small record has likely just been written field by field, and a load that spans two pending
 * stores must wait for both. Its alignment tells how wide its fields are. */
static uint32_t widest_piece(uint32_t size, uint32_t alignment) {
    return size > MAX_SMALL_RECORD ? 16 : alignment == 4 ? 4 : 8;
}

static bool is_short_length(const Compiler *c, IrRef length, uint32_t *size) {
    int32_t number;
    if (!is_immediate(c, length, &number)) return false;
    *size = (uint32_t)number;
    return *size <= MAX_UNROLLED;
}

void select_copy(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size;
    if (in->flags & IR_MAY_OVERLAP || !is_short_length(c, in->c, &size)) {
        copy_by_helper(c, in, result);
        return;
    }
    Operand to = use_address(c, in->a, 0), from = use_address(c, in->b, 0);
    copy_unrolled(c, to, from, size, widest_piece(size, ir_alignment(in)));
}

static void fill_unrolled(Compiler *c, Operand to, uint8_t byte, uint32_t size) {
    Assembler *a = &c->code;
    asm_constant(a, SCRATCH, byte * 0x0101010101010101U);
    if (size >= 16) {
        asm_move(a, scratch_xmm(c), SCRATCH);
        asm_op(a, PUNPCKLQDQ, scratch_xmm(c), direct(scratch_xmm(c)));
    }
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, 16));
        asm_store(a, piece, displaced(to, done), piece == 16 ? scratch_xmm(c) : SCRATCH);
    }
}

void select_fill(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size;
    int32_t byte;
    if (is_short_length(c, in->c, &size) && is_immediate(c, in->b, &byte))
        fill_unrolled(c, use_address(c, in->a, 0), (uint8_t)byte, size);
    else
        fill_by_helper(c, in, result);
}
