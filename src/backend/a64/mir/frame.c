/* The optimising tier's frame. From the top it holds the frame pointer's record, the saved
 * registers, what borrowed code needs, the locals, and the arguments of calls. It has a frame
 * pointer only where something needs one. A small frame without that has its saved registers at the
 * bottom instead, where the first store makes room for all of it. */
#include "backend/a64/mir/instruction.h"

enum { WORD = 8, STACK_ALIGNMENT = 16, RECORD_SIZE = 16, LONGEST_PUSH = 240 };

/* ---- Sizes ---- */

/* Without those of the record. They lie in the order of their numbers. */
static RegisterSet pushed_registers(const Emission *e) {
    bool pushes_link = e->mir->has_calls && !e->mir->needs_frame_pointer;
    return (e->mir->touched & e->machine->saved) | (pushes_link ? REGISTER_BIT(LR) : 0);
}

static uint32_t record_size(const Emission *e) {
    return e->mir->needs_frame_pointer ? RECORD_SIZE : 0;
}

static uint32_t outgoing_size(const Emission *e) {
    return (uint32_t)align_up(e->mir->outgoing_size, STACK_ALIGNMENT);
}

static uint32_t pushed_size(const Emission *e) {
    return (uint32_t)align_up(WORD * (uint64_t)__builtin_popcountll(pushed_registers(e)),
                              STACK_ALIGNMENT);
}

/* `frame_size` is all that lies below the record. */
static bool is_compact(const Emission *e) {
    return e->frame_size <= LONGEST_PUSH && !e->mir->needs_frame_pointer && !e->mir->outgoing_size;
}

/* How far the first store takes the stack pointer. */
static uint32_t push_depth(const Emission *e) {
    return is_compact(e) && pushed_registers(e) ? e->frame_size : pushed_size(e);
}

static uint32_t whole_size(const Emission *e) {
    return record_size(e) + e->frame_size;
}

bool a64_plan_frame(Emission *e) {
    uint64_t size = (uint64_t)outgoing_size(e) + e->mir->locals_size + e->borrowed_size;
    e->frame_size = pushed_size(e) + (uint32_t)align_up(size, STACK_ALIGNMENT);
    return !e->mir->needs_frame_pointer && needs_no_probe(e->frame_size);
}

int32_t a64_frame_distance(const Emission *e, bool is_incoming, int32_t offset) {
    if (is_incoming) return offset;
    return offset + (int32_t)((is_compact(e) ? pushed_size(e) : outgoing_size(e)) - whole_size(e));
}

/* Offsets reach further upwards, so the stack pointer serves wherever it stays put. */
Address a64_frame_address(const Emission *e, bool is_incoming, int32_t offset) {
    int32_t distance = a64_frame_distance(e, is_incoming, offset);
    if (e->mir->moves_stack_pointer) return memory(FP, distance + RECORD_SIZE);
    return memory(SP, distance + (int32_t)whole_size(e));
}

/* ---- The saved registers ---- */

/* Takes the first one or two from the set. */
static void move_next(Emission *e, Access access, RegisterSet *left, int32_t offset,
                      Indexing indexing) {
    Register first = first_register(*left);
    *left &= *left - 1;
    if (*left && is_vector_register(first_register(*left)) == is_vector_register(first)) {
        a64_pair(e->code, access, WORD, first, first_register(*left), SP, offset, indexing);
        *left &= *left - 1;
    } else if (indexing == NO_INDEX) {
        a64_access(e->code, access, WORD, first, memory(SP, offset));
    } else {
        a64_access_and_step(e->code, access, WORD, first, SP, offset, indexing);
    }
}

/* All that are left, where the stack pointer is at the first of the whole set. */
static void move_rest(Emission *e, Access access, RegisterSet left) {
    while (left)
        move_next(e, access, &left, WORD * __builtin_popcountll(pushed_registers(e) & ~left),
                  NO_INDEX);
}

static RegisterSet after_first(RegisterSet set) {
    RegisterSet rest = set & (set - 1);
    bool is_pair =
        rest && is_vector_register(first_register(rest)) == is_vector_register(first_register(set));
    return is_pair ? rest & (rest - 1) : rest;
}

static void describe_pushed(Emission *e, UnwindKind kind) {
    uint32_t depth = record_size(e) + push_depth(e);
    for (RegisterSet left = pushed_registers(e); left; left &= left - 1, depth -= WORD)
        add_step(e->quick, kind, first_register(left), depth);
}

/* ---- Entering ---- */

static void note_depth(Emission *e, Register base, uint32_t depth) {
    if (!e->mir->needs_frame_pointer) add_step(e->quick, UNWIND_FRAME, base, depth);
}

/* While the stack pointer goes down page by page, an unwinder goes by where it will end. */
static void make_room(Emission *e, uint32_t size) {
    if (size == 0) return;
    a64_immediate(e->code, SUB, 8, needs_no_probe(size) ? SP : SCRATCH, SP, size);
    if (!needs_no_probe(size)) {
        note_depth(e, SCRATCH, whole_size(e));
        a64_descend_to_scratch(e->code);
    }
    note_depth(e, SP, whole_size(e));
}

void a64_enter_frame(Emission *e) {
    RegisterSet left = pushed_registers(e);
    if (e->mir->needs_frame_pointer) a64_frame_link(e->quick, e->mir->has_roots);
    if (left) {
        move_next(e, STORE, &left, -(int32_t)push_depth(e), PRE_INDEX);
        note_depth(e, SP, push_depth(e));
        move_rest(e, STORE, left);
        describe_pushed(e, UNWIND_SAVE);
    }
    make_room(e, e->frame_size - push_depth(e));
}

/* Only a function without a frame pointer has code outside its frame. */
void a64_describe_frame(Emission *e, bool is_within) {
    add_step(e->quick, UNWIND_FRAME, SP, is_within ? whole_size(e) : 0);
    describe_pushed(e, is_within ? UNWIND_SAVE : UNWIND_FORGET);
}

/* ---- Leaving. A signal's handler may overwrite whatever is below the stack pointer. ---- */

static bool has_anything_to_leave(const Emission *e) {
    return e->has_frame && whole_size(e) > 0;
}

static void note_shrinking(Emission *e, Register base, uint32_t depth, bool *is_first) {
    add_step(e->quick, *is_first ? UNWIND_LEAVE : UNWIND_FRAME, base, depth);
    *is_first = false;
}

void a64_leave_frame(Emission *e) {
    if (!has_anything_to_leave(e)) return;
    RegisterSet left = pushed_registers(e);
    uint32_t depth = push_depth(e);
    bool is_first = true, has_record = e->mir->needs_frame_pointer;
    if (e->mir->moves_stack_pointer)
        a64_address(e->code, SP, memory(FP, -(int32_t)depth));
    else
        a64_address(e->code, SP, memory(SP, (int32_t)(e->frame_size - depth)));
    if (e->frame_size > depth && !has_record) note_shrinking(e, SP, depth, &is_first);
    if (left) {
        move_rest(e, LOAD, after_first(left));
        move_next(e, LOAD, &left, (int32_t)depth, POST_INDEX);
        note_shrinking(e, SP, record_size(e), &is_first);
        describe_pushed(e, UNWIND_FORGET);
    }
    if (!has_record) return;
    a64_pair(e->code, LOAD, WORD, FP, LR, SP, RECORD_SIZE, POST_INDEX);
    note_shrinking(e, SP, 0, &is_first);
    add_step(e->quick, UNWIND_FORGET, FP, 0);
    add_step(e->quick, UNWIND_FORGET, LR, 0);
}

void a64_left_frame(Emission *e) {
    if (has_anything_to_leave(e)) add_step(e->quick, UNWIND_RESUME, X0, 0);
}

void a64_call_from_failure(Emission *e, SymbolId callee) {
    bool pushes_link = !e->has_frame || !(e->mir->has_calls || e->mir->needs_frame_pointer);
    if (pushes_link) {
        uint32_t depth = (e->has_frame ? whole_size(e) : 0) + STACK_ALIGNMENT;
        a64_access_and_step(e->code, STORE, WORD, LR, SP, -STACK_ALIGNMENT, PRE_INDEX);
        add_step(e->quick, UNWIND_LEAVE, SP, depth);
        add_step(e->quick, UNWIND_SAVE, LR, depth);
    }
    write_call(e->quick, FIXUP_CALL, callee, false);
    if (pushes_link) add_step(e->quick, UNWIND_RESUME, X0, 0);
}
