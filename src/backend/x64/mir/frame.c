/* The optimising tier's frame. From the top it holds the saved registers, what borrowed code needs,
 * the locals, and the arguments of calls. It has a frame pointer only where something needs one. */
#include "backend/x64/frame.h"

#include "backend/x64/mir/instruction.h"
#include "backend/x64/windows.h"

enum { WORD = 8, STACK_ALIGNMENT = 16 };

/* Without the frame pointer, if that is one. */
static RegisterSet saved_registers(const Emission *e) {
    return e->mir->touched & e->machine->saved;
}

static RegisterSet pushed_registers(const Emission *e) {
    return saved_registers(e) & (REGISTER_BIT(XMM0) - 1);
}

static uint32_t pushed_size(const Emission *e) {
    return WORD * (uint32_t)__builtin_popcountll(pushed_registers(e));
}

static uint32_t outgoing_size(const Emission *e) {
    return (uint32_t)align_up(e->mir->outgoing_size, STACK_ALIGNMENT);
}

/* From the frame's address down to the first pushed register. */
static uint32_t linkage_size(const Emission *e) {
    return e->mir->needs_frame_pointer ? 2 * WORD : WORD;
}

static uint32_t whole_size(const Emission *e) {
    return linkage_size(e) + pushed_size(e) + e->frame_size;
}

/* The prologue comes first, and no check's failure may move rsp by itself. */
static void plan_windows_frame(Emission *e) {
    Mir *mir = e->mir;
    if (mir->has_calls || mir->failures.count)
        mir->outgoing_size = (uint32_t)max_u64(mir->outgoing_size, SHADOW_SIZE);
    uint32_t above = linkage_size(e) + pushed_size(e);
    uint64_t size = align_up((uint64_t)outgoing_size(e) + mir->locals_size + e->borrowed_size,
                             STACK_ALIGNMENT) +
                    windows_base_distance(saved_registers(e) ^ pushed_registers(e));
    bool is_aligned = size || mir->needs_frame_pointer;
    e->frame_size = is_aligned ? (uint32_t)align_up(above + size, STACK_ALIGNMENT) - above : 0;
}

bool plan_frame(Emission *e) {
    if (is_windows(e->quick)) {
        plan_windows_frame(e);
        return false;
    }
    uint32_t above = linkage_size(e) + pushed_size(e);
    uint64_t size = (uint64_t)outgoing_size(e) + e->mir->locals_size + e->borrowed_size;
    bool is_aligned = size || e->mir->has_calls || e->mir->moves_stack_pointer;
    e->frame_size = is_aligned ? (uint32_t)align_up(above + size, STACK_ALIGNMENT) - above : 0;
    return !e->mir->needs_frame_pointer && frame_needs_no_probe(e->frame_size);
}

int32_t base_distance(const Emission *e) {
    return is_windows(e->quick) ? (int32_t)windows_base_distance(saved_registers(e)) : 0;
}

int32_t frame_distance(const Emission *e, bool is_incoming, int32_t offset) {
    return is_incoming ? offset : offset + (int32_t)(outgoing_size(e) - whole_size(e));
}

Operand frame_operand(const Emission *e, bool is_incoming, int32_t offset) {
    int32_t distance = frame_distance(e, is_incoming, offset);
    if (e->mir->needs_frame_pointer) return memory(RBP, distance + 2 * WORD);
    return memory(RSP, distance + (int32_t)whole_size(e));
}

/* ---- Entering and leaving ---- */

static void add_step(Emission *e, UnwindKind kind, Register reg, uint32_t distance) {
    frame_add_step(e->quick, kind, e->machine->debugger_register(reg), distance);
}

/* The frame's address is that far above rsp. */
static void note_depth(Emission *e, uint32_t depth) {
    if (!e->mir->needs_frame_pointer) add_step(e, UNWIND_FRAME, RSP, depth);
}

/* While rsp goes down page by page, an unwinder goes by where it will end. */
static void make_room(Emission *e) {
    if (e->frame_size == 0) return;
    if (e->frame_size == WORD) {
        asm_push(e->code, RAX);
    } else if (frame_needs_no_probe(e->frame_size)) {
        asm_immediate(e->code, SUB, 8, direct(RSP), (int32_t)e->frame_size);
    } else {
        asm_lea(e->code, SCRATCH, memory(RSP, -(int32_t)e->frame_size));
        if (!e->mir->needs_frame_pointer) add_step(e, UNWIND_FRAME, SCRATCH, whole_size(e));
        frame_descend_to_scratch(e->code);
    }
    note_depth(e, whole_size(e));
}

static void enter_windows_frame(Emission *e) {
    if (!e->mir->needs_frame_pointer) {
        windows_enter_frame(e->quick, saved_registers(e), e->frame_size);
        return;
    }
    windows_link_frame(e->quick, saved_registers(e), e->mir->has_roots);
    uint32_t rest = pushed_size(e) + e->frame_size - (uint32_t)base_distance(e);
    if (rest) windows_make_room(e->code, rest);
}

void enter_frame(Emission *e) {
    if (is_windows(e->quick)) {
        enter_windows_frame(e);
        return;
    }
    if (e->mir->needs_frame_pointer) frame_link(e->quick, e->mir->has_roots);
    uint32_t depth = linkage_size(e);
    for (RegisterSet left = pushed_registers(e); left; left &= left - 1) {
        asm_push(e->code, first_register(left));
        note_depth(e, depth += WORD);
        add_step(e, UNWIND_SAVE, first_register(left), depth);
    }
    make_room(e);
}

/* Only a function without a frame pointer has code outside its frame. */
void describe_frame(Emission *e, bool is_within) {
    add_step(e, UNWIND_FRAME, RSP, is_within ? whole_size(e) : WORD);
    uint32_t depth = WORD;
    for (RegisterSet left = pushed_registers(e); left; left &= left - 1)
        add_step(e, is_within ? UNWIND_SAVE : UNWIND_FORGET, first_register(left), depth += WORD);
}

static bool has_anything_to_leave(const Emission *e) {
    return e->has_frame && whole_size(e) > WORD;
}

static void note_shrinking(Emission *e, uint32_t depth, bool *is_first) {
    if (!e->mir->needs_frame_pointer)
        add_step(e, *is_first ? UNWIND_LEAVE : UNWIND_FRAME, RSP, depth);
    *is_first = false;
}

/* An unwinder can still read the saved registers where they were. */
void leave_frame(Emission *e, bool may_change_rcx) {
    if (!has_anything_to_leave(e)) return;
    if (is_windows(e->quick)) {
        e->mir->needs_frame_pointer
            ? windows_unlink_frame(e->quick, saved_registers(e))
            : windows_leave_frame(e->quick, saved_registers(e), e->frame_size);
        return;
    }
    uint32_t depth = linkage_size(e) + pushed_size(e);
    bool is_first = true;
    if (e->mir->moves_stack_pointer)
        asm_lea(e->code, RSP, memory(RBP, -(int32_t)pushed_size(e)));
    else if (e->frame_size == WORD && may_change_rcx)
        asm_pop(e->code, RCX);
    else if (e->frame_size)
        asm_immediate(e->code, ADD, 8, direct(RSP), (int32_t)e->frame_size);
    if (e->frame_size) note_shrinking(e, depth, &is_first);
    for (RegisterSet left = pushed_registers(e); left; left ^= REGISTER_BIT(floor_log2(left))) {
        asm_pop(e->code, floor_log2(left));
        note_shrinking(e, depth -= WORD, &is_first);
    }
    if (!e->mir->needs_frame_pointer) return;
    asm_pop(e->code, RBP);
    add_step(e, UNWIND_LEAVE, RSP, WORD);
}

void left_frame(Emission *e) {
    if (has_anything_to_leave(e)) add_step(e, UNWIND_RESUME, RAX, 0);
}

void call_from_failure(Emission *e, SymbolId callee) {
    uint32_t depth = e->has_frame ? whole_size(e) : WORD;
    bool is_misaligned = depth % STACK_ALIGNMENT,
         moves_frame = is_misaligned && !e->mir->needs_frame_pointer;
    if (is_misaligned) asm_push(e->code, RAX);
    if (moves_frame) add_step(e, UNWIND_LEAVE, RSP, depth + WORD);
    asm_call_relative(e->code, false);
    add_fixup(e->quick, FIXUP_CALL, callee);

    if (moves_frame) add_step(e, UNWIND_RESUME, RAX, 0);
}
