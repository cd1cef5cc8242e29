/* Addresses, loads and stores, copies and fills. */
#include "backend/a64/select.h"
#include "backend/native/fold.h"

/* ---- Addresses ---- */

static inline Address use_pointer(Compiler *c, IrRef pointer) {
    if (c->values[pointer].kind == VALUE_SLOT) return memory(FP, slot_in_frame(c, pointer));
    return memory(use_register(c, pointer), 0);
}

static inline Address use_address(Compiler *c, IrRef pointer, uint32_t offset) {
    FoldedAddress folded = fold_address(c, pointer, offset);
    Address address = displaced(use_pointer(c, folded.base), (uint32_t)folded.displacement);
    if (folded.index) {
        address.index = (uint8_t)use_register(c, folded.index);
        address.scale_log2 = (uint8_t)folded.scale_log2;
    }
    return address;
}

void a64_load_folded_address(Compiler *c, Register to, IrRef pointer) {
    a64_address(&c->code, to, use_address(c, pointer, 0));
}

void a64_select_offset(Compiler *c, const IrInstruction *in, IrRef result) {
    Address address = use_pointer(c, in->a);
    Register reg = destination(c);
    a64_immediate(&c->code, ADD, 8, reg, address.base,
                  ir_number(in) + (uint64_t)address.displacement);
    define_register(c, result, reg);
}

void a64_select_index(Compiler *c, const IrInstruction *in, IrRef result) {
    Register base = use_register(c, in->a), index = use_register(c, in->b), reg = destination(c);
    if (is_power_of_two(in->c)) {
        a64_shifted(&c->code, ADD, 8, reg, base, index, LSL, floor_log2(in->c));
    } else {
        a64_constant(&c->code, SCRATCH, in->c);
        a64_ternary(&c->code, MADD, 8, reg, index, SCRATCH, base);
    }
    define_register(c, result, reg);
}

/* On a Mac the table has the descriptor's address, and the descriptor gives the variable's. */
static void write_apple_thread_local(Compiler *c, SymbolId symbol) {
    Assembler *a = &c->code;
    add_fixup(c, FIXUP_TABLE_ENTRY, symbol);
    a64_word(a, ADRP | X0);
    a64_load(a, 8, X0, memory(X0, 0));
    a64_load(a, 8, X1, memory(X0, 0));
    a64_call_indirect(a, false, X1);
}

/* A descriptor gives the distance from the thread's pointer. A linker recognises the four
 * instructions that call it, and puts something quicker in their place where it can. */
void a64_write_thread_local(Compiler *c, SymbolId symbol) {
    Assembler *a = &c->code;
    if (c->job->module->cx->target->object_format == OBJECT_MACHO) {
        write_apple_thread_local(c, symbol);
        return;
    }
    add_fixup(c, FIXUP_THREAD_LOCAL, symbol);
    a64_word(a, ADRP | X0);
    a64_load(a, 8, X1, memory(X0, 0));
    a64_immediate(a, ADD, 8, X0, X0, 0);
    a64_call_indirect(a, false, X1);
    a64_thread_pointer(a, X1);
    a64_binary(a, ADD, 8, X0, X1, X0);
}

void a64_select_thread_local(Compiler *c, const IrInstruction *in, IrRef result) {
    save_live_registers(c);
    forget_registers(c);
    a64_write_thread_local(c, in->a);
    define_register(c, result, X0);
}

/* ---- Copying in pieces ---- */

enum { MOST_UNROLLED_PIECES = 16 };

static uint32_t widest_piece(Compiler *c, uint32_t alignment) {
    return a64_of(c)->features.needs_alignment ? (uint32_t)min_u64(alignment, 16) : 16;
}

static Address in_register(Compiler *c, Address address) {
    Register reg = temporary(c, GENERAL_REGISTERS);
    a64_address(&c->code, reg, address);
    return memory(reg, 0);
}

/* So that no piece of a longer run needs an instruction more for its address. */
static Address within_reach(Compiler *c, Address address, uint32_t size) {
    bool is_near = address.index == NO_REGISTER && a64_reaches(address, 16) &&
                   a64_reaches(displaced(address, (size - 1) & -16U), 16);
    return size <= 16 || is_near ? address : in_register(c, address);
}

/* Leaves both addresses at what is left. */
static void copy_in_loop(Compiler *c, Address *to, Address *from, uint32_t count, uint32_t piece) {
    Assembler *a = &c->code;
    *to = in_register(c, *to);
    *from = in_register(c, *from);
    Label again = {0};
    a64_constant(a, SCRATCH, count);
    a64_place(a, &again);
    a64_access_and_step(a, LOAD, piece, SCRATCH_VECTOR, from->base, (int32_t)piece, POST_INDEX);
    a64_access_and_step(a, STORE, piece, SCRATCH_VECTOR, to->base, (int32_t)piece, POST_INDEX);
    a64_immediate(a, SUB, 4, SCRATCH, SCRATCH, 1);
    a64_branch(a, branch_if_zero(4, SCRATCH, false), &again);
}

void a64_copy_bytes(Compiler *c, Address to, Address from, uint32_t size, uint32_t alignment) {
    uint32_t widest = widest_piece(c, alignment);
    if (size > MOST_UNROLLED_PIECES * widest) {
        copy_in_loop(c, &to, &from, size / widest, widest);
        size %= widest;
    }
    to = within_reach(c, to, size);
    from = within_reach(c, from, size);
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, widest));
        Register carrier = piece == 16 ? SCRATCH_VECTOR : SCRATCH;
        a64_load(&c->code, piece, carrier, displaced(from, done));
        a64_store(&c->code, piece, displaced(to, done), carrier);
    }
}

/* ---- Loads and stores ---- */

static bool would_fault(Compiler *c, const IrInstruction *access) {
    return a64_of(c)->features.needs_alignment && ir_alignment(access) < size_of(access->type);
}

void a64_select_load(Compiler *c, const IrInstruction *in, IrRef result) {
    if (c->values[in->a].kind == VALUE_VARIABLE) {
        read_variable(c, result, in->a);
        return;
    }
    Address address = use_address(c, in->a, in->b);
    if (UNLIKELY(would_fault(c, in))) {
        Address aligned = memory(FP, temporary_in_frame(c, 8));
        a64_copy_bytes(c, aligned, address, size_of(in->type), ir_alignment(in));
        address = aligned;
    }
    Register reg = result_register(c, bank_for(c, in->type));
    a64_load(&c->code, size_of(in->type), reg, address);
    c->values[result].is_zero_extended = true;
    define_register(c, result, reg);
}

void a64_select_store(Compiler *c, const IrInstruction *in, IrRef result) {
    if (c->values[in->a].kind == VALUE_VARIABLE) {
        write_variable(c, in->a, in->c);
    } else if (UNLIKELY(would_fault(c, in))) {
        a64_select_store_from_memory(c, in, result);
    } else {
        Address address = use_address(c, in->a, in->b);
        a64_store(&c->code, size_of(in->type), address, use_or_zero(c, in->c));
    }
}

void a64_select_load_to_memory(Compiler *c, const IrInstruction *in, IrRef result) {
    Address address = use_address(c, in->a, in->b);
    a64_copy_bytes(c, define_memory(c, result), address, size_of(in->type), ir_alignment(in));
}

void a64_select_store_from_memory(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Address address = use_address(c, in->a, in->b);
    a64_copy_bytes(c, address, use_memory(c, in->c), size_of(in->type), ir_alignment(in));
}

/* ---- Copies and fills ---- */

static bool is_short(Compiler *c, const IrInstruction *in, uint32_t *size) {
    if (!is_constant_value(c, in->c)) return false;
    uint64_t length = constant_bits(c, in->c, false);
    *size = (uint32_t)length;
    return length <= (uint64_t)MOST_UNROLLED_PIECES * widest_piece(c, ir_alignment(in));
}

void a64_select_copy(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size;
    if (in->flags & IR_MAY_OVERLAP || !is_short(c, in, &size)) {
        copy_by_helper(c, in, result);
        return;
    }
    Address to = use_address(c, in->a, 0), from = use_address(c, in->b, 0);
    a64_copy_bytes(c, to, from, size, ir_alignment(in));
}

static void fill_unrolled(Compiler *c, const IrInstruction *in, uint32_t size) {
    Address to = within_reach(c, use_address(c, in->a, 0), size);
    a64_repeat_byte(&c->code, SCRATCH_VECTOR, (uint8_t)constant_bits(c, in->b, false));
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, widest_piece(c, ir_alignment(in))));
        a64_store(&c->code, piece, displaced(to, done), SCRATCH_VECTOR);
    }
}

void a64_select_fill(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size;
    if (is_short(c, in, &size) && is_constant_value(c, in->b))
        fill_unrolled(c, in, size);
    else
        fill_by_helper(c, in, result);
}
