/* Prologues and epilogues as "x64 prolog and epilog" has them, and variadic calls. */
#include "backend/x64/windows.h"

#include "backend/x64/frame.h"

enum { WORD = 8, VECTOR_SIZE = 16, POSITIONS = COUNT_OF(windows_arguments) };

/* ---- Saved registers. The general ones are pushed, and the others follow, aligned. ---- */

static RegisterSet general_among(RegisterSet saved) {
    return saved & (REGISTER_BIT(XMM0) - 1);
}

static uint32_t pushed_size(RegisterSet saved) {
    return WORD * (uint32_t)__builtin_popcountll(general_among(saved));
}

uint32_t windows_base_distance(RegisterSet saved) {
    return (uint32_t)align_up(pushed_size(saved), VECTOR_SIZE) +
           VECTOR_SIZE * (uint32_t)__builtin_popcountll(saved >> XMM0);
}

/* Each of these takes and gives a depth: the distance down from the frame's address. */

static uint32_t push_registers(Compiler *c, RegisterSet set, uint32_t depth) {
    for (; set; set &= set - 1) {
        asm_push(&c->code, first_register(set));
        frame_add_step(c, UNWIND_FRAME, dwarf_number(RSP), depth += WORD);
        frame_add_step(c, UNWIND_SAVE, dwarf_number(first_register(set)), depth);
    }
    return depth;
}

static uint32_t descend(Compiler *c, uint32_t size, uint32_t depth) {
    if (size == 0) return depth;
    windows_make_room(&c->code, size);
    frame_add_step(c, UNWIND_FRAME, dwarf_number(RSP), depth + size);
    return depth + size;
}

/* `top` is the frame's address, and `depth` that of the last register that was pushed. */
static void move_vectors(Compiler *c, RegisterSet saved, Operand top, uint32_t depth, bool saves) {
    depth = (uint32_t)align_up(depth, VECTOR_SIZE);
    for (RegisterSet set = saved ^ general_among(saved); set; set &= set - 1) {
        Operand place = displaced(top, -(depth += VECTOR_SIZE));
        if (saves) {
            asm_store(&c->code, VECTOR_SIZE, place, first_register(set));
            frame_add_step(c, UNWIND_SAVE, dwarf_number(first_register(set)), depth);
        } else {
            asm_load(&c->code, VECTOR_SIZE, first_register(set), place);
        }
    }
}

static void pop_registers(Assembler *a, RegisterSet set) {
    for (; set; set ^= REGISTER_BIT(floor_log2(set))) asm_pop(a, floor_log2(set));
}

/* ---- Frames ---- */

/* The stack grows only when its one guard page is touched. rsp stays until the end, since within a
 * prologue an unwinder knows of no step but the last. */
void windows_make_room(Assembler *a, uint32_t size) {
    if (size >= GUARD_SIZE) {
        Label next_page = {0};
        asm_constant(a, SCRATCH, 0);
        asm_place(a, &next_page);
        asm_immediate(a, SUB, 8, direct(SCRATCH), GUARD_SIZE);
        asm_test_byte(a, indexed(RSP, SCRATCH, 0, 0), 0);
        asm_immediate(a, CMP, 8, direct(SCRATCH), -(int32_t)(size - GUARD_SIZE));
        asm_jump(a, IF_GREATER_OR_EQUAL, &next_page);
    }
    asm_immediate(a, SUB, 8, direct(RSP), (int32_t)size);
}

void windows_link_frame(Compiler *c, RegisterSet saved, bool has_roots) {
    uint32_t distance = windows_base_distance(saved);
    if (UNLIKELY(has_roots)) frame_mark_roots(&c->code);
    uint32_t depth = push_registers(c, REGISTER_BIT(RBP), WORD);
    depth = push_registers(c, general_among(saved), depth);
    descend(c, distance - pushed_size(saved), depth);
    if (distance)
        asm_lea(&c->code, RBP, memory(RSP, (int32_t)distance));
    else
        asm_op(&c->code, REX_W | MOV_STORE, RSP, direct(RBP));
    frame_add_step(c, UNWIND_FRAME, dwarf_number(RBP), INCOMING_ARGUMENTS);
    move_vectors(c, saved, memory(RBP, INCOMING_ARGUMENTS), depth, true);
}

void windows_unlink_frame(Compiler *c, RegisterSet saved) {
    uint32_t pushed = pushed_size(saved);
    move_vectors(c, saved, memory(RBP, INCOMING_ARGUMENTS), INCOMING_ARGUMENTS + pushed, false);
    asm_lea(&c->code, RSP, memory(RBP, -(int32_t)pushed));
    pop_registers(&c->code, general_among(saved));
    asm_pop(&c->code, RBP);
}

void windows_enter_frame(Compiler *c, RegisterSet saved, uint32_t size) {
    uint32_t depth = push_registers(c, general_among(saved), WORD);
    move_vectors(c, saved, memory(RSP, (int32_t)descend(c, size, depth)), depth, true);
}

void windows_leave_frame(Compiler *c, RegisterSet saved, uint32_t size) {
    uint32_t depth = WORD + pushed_size(saved);
    move_vectors(c, saved, memory(RSP, (int32_t)(depth + size)), depth, false);
    if (size) asm_immediate(&c->code, ADD, 8, direct(RSP), (int32_t)size);
    pop_registers(&c->code, general_among(saved));
}

void windows_end_covered_call(Assembler *a) {
    asm_plain(a, NOP);
}

/* ---- Variadic functions ---- */

AbiLocation windows_mirror_of(const AbiPlan *plan, uint32_t position) {
    const AbiPart *part = &plan->parts[position];
    if (position >= POSITIONS || part->is_behind_address ||
        !machine_is_float(machine_lane(part->type)))
        return (AbiLocation){BANK_NONE, 0};
    return part->location.bank == BANK_FLOAT
               ? (AbiLocation){BANK_INTEGER, windows_arguments[position]}
               : (AbiLocation){BANK_FLOAT, position};
}

void windows_save_variadic_registers(Assembler *a, const AbiPlan *plan, Operand shadow) {
    for (uint32_t position = plan->part_count; position < POSITIONS; position++)
        asm_store(a, WORD, displaced(shadow, WORD * position), windows_arguments[position]);
}

uint32_t windows_variadic_offset(const AbiPlan *plan) {
    return WORD * plan->part_count;
}
