/* What a machine's selector works with. Nodes are taken from last to first, so one that has become
 * part of its only user is never asked for, and makes no instruction. */
#pragma once

#include "backend/native/mir/machine.h"
#include "code/helper.h"
#include "opt/calls.h"
#include "opt/program.h"

struct Selection {
    Mir *mir;
    Graph *g;
    Compiler *quick;
    Ref at;

    /* By node. */
    ValueId *value_of;       /* zero while nothing has asked for it */
    uint32_t *writes_before; /* in its block */
    uint32_t *slot_of;       /* of a slot: its MirSlot */
    bool *has_dirty_top;     /* of a phi: it may not be extended with zeros */

    ValueId numbers[31];    /* recent ones that are no nodes, by their remainders */
    ValueId zeros;          /* of the float class, once it has been asked for */
    uint32_t variadic_area; /* the slot that keeps the argument registers, from 1; or zero */
};

static inline bool is_small_float(Machine type) {
    return machine_is_in(type, MACHINE_SMALL_FLOATS);
}

static inline bool is_packed(Machine type) {
    return machine_lanes(type) && class_of(type) == CLASS_FLOAT;
}

/* ---- selection.c ---- */

ValueId new_value_for(Selection *s, Ref ref);

/* Asks for the node. */
static inline ValueId value_of(Selection *s, Ref ref) {
    return s->value_of[ref] ? s->value_of[ref] : new_value_for(s, ref);
}

static inline bool is_needed(const Selection *s, Ref ref) {
    return s->value_of[ref];
}

ValueId temporary_of(Selection *s, Machine type);
ValueId recipe_value(Selection *s, ValueClass class, RecipeKind recipe, uint32_t target,
                     uint64_t number);
ValueId constant_value(Selection *s, Machine type, uint128 bits);

ValueId number_value(Selection *s, uint64_t number);
/* Of a slot or a symbol, that far on. Zero if it has no recipe. */
ValueId address_value(Selection *s, Ref base, int64_t offset);

/* 16 bytes with those bits in each lane of that size. */
static inline ValueId splat_value(Selection *s, uint32_t lane_size, uint64_t bits) {
    return constant_value(s, MACHINE_F128, in_each_lane(bits, lane_size));
}

/* One that has a home to be read from, which a recipe gets by a copy. */
ValueId value_with_home(Selection *s, Ref ref);
/* The value, or a copy of it, in that class of registers. */
ValueId value_in_class(Selection *s, ValueId value, ValueClass class);

/* Of a node whose users have all been seen. */
bool makes_instructions(const Selection *s, Ref ref);
bool is_zero_extended(const Selection *s, Ref ref);

/* Whether the load may be done as part of the node at hand. */
static inline bool can_fold_load(const Selection *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    return n->op == IR_LOAD && !is_volatile(n) && has_one_use(s->g, ref) && !is_needed(s, ref) &&
           n->block == node_at(s->g, s->at)->block &&
           s->writes_before[ref] == s->writes_before[s->at];
}

/* Whether doing the node's work here, in its stead, does none of it more often. */
static inline bool is_at_hand(const Selection *s, Ref ref) {
    BlockId home = node_at(s->g, ref)->block, here = node_at(s->g, s->at)->block;
    return home == here || (home && block_at(s->g, home)->loop == block_at(s->g, here)->loop);
}

static inline bool can_fold(const Selection *s, Ref ref, uint32_t op) {
    return op_at(s->g, ref) == op && has_one_use(s->g, ref) && !is_needed(s, ref) &&
           is_at_hand(s, ref);
}

/* An instruction is added, and then its operands. */
MirInstruction *add_instruction(Selection *s, MirInstruction in);

static inline MirInstruction *latest_instruction(const Selection *s) {
    return &vector_last(&s->mir->instructions);
}

void add_fixed(Selection *s, Role role, ValueId value, Register reg);

static inline void add_operand(Selection *s, Role role, ValueId value) {
    add_fixed(s, role, value, NO_REGISTER);
}

/* Gives the instruction its address and that one's operands. */
void add_place(Selection *s, MirPlace place);
void add_copy(Selection *s, ValueId to, ValueId from);
uint32_t add_slot(Selection *s, MirSlot slot);
/* What a landing gives for a clause that catches the type. */
uint32_t selector_of(Mir *mir, SymbolId type);

static inline RegisterSet caller_saved(const MirMachine *machine) {
    return (machine->registers[CLASS_GENERAL] | machine->registers[CLASS_FLOAT]) & ~machine->saved;
}

/* ---- common.c ---- */

/* False if the node is for the machine. */
bool select_common(Selection *s, Ref ref);
/* For a machine that reads only the lowest five bits of a shift's count, or six at a size of 8. */
Ref plain_count(const Selection *s, Ref count, uint32_t size);
/* Whether no instruction comes between an OVERFLOWED and the node at hand. */
bool flags_reach(const Selection *s, Ref flag);

/* Whether it compares words, f32s or f64s. */
static inline bool is_plain_comparison(const Graph *g, NodeForm f) {
    Machine type = f.op == IR_COMPARE ? type_at(g, f.a) : MACHINE_NONE;
    return is_word(type) || is_small_float(type);
}

ValueId half_of(Selection *s, Ref wide, uint32_t half);
void add_pair(Selection *s, ValueId result, ValueId low, ValueId high);

/* ---- passing.c ---- */

/* More than there are registers for any instruction to name. */
enum { MOST_IN_REGISTERS = 40 };

/* The operands of an instruction that is not added yet, as others may have to come before it. */
struct Passage {
    MirOperand operands[MOST_IN_REGISTERS];
    uint32_t count;
};

static inline void pass(Passage *p, Role role, ValueId value, Register reg) {
    p->operands[p->count++] = (MirOperand){value, (uint8_t)role, (uint8_t)reg, false, 0};
}

void send_in_register(Selection *s, Passage *p, const AbiPart *part, Ref ref);
void pass_parameters(Selection *s);
void pass_call(Selection *s, Ref ref);
void pass_results(Selection *s, Ref ref);
void pass_to_failure(Selection *s, Ref ref);
/* Passes values that are in registers' classes by the C convention. `result` may be zero. */
void add_helper_call(Selection *s, Helper helper, ValueId result, const ValueId *arguments,
                     uint32_t count);
/* Of the function's arguments on the stack. */
ValueId incoming_address(Selection *s, uint32_t offset);

/* ---- slots.c ---- */

/* Gives each of the graph's slots a MirSlot, which those that are never in use at once share. */
void share_slots(Selection *s);

/* ---- borrow.c ---- */

void select_borrowed(Selection *s, Ref ref);
