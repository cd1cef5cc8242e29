/* All that the optimising tier knows of a machine: a machine's own folder fills in one of these. */
#pragma once

#include "backend/native/compiler.h"
#include "backend/native/mir/mir.h"

typedef struct Selection Selection;
typedef struct Emission Emission;

/* A jump's condition is the machine's own number. Flipping its lowest bit negates it. */
enum { CONDITION_ALWAYS = 0xfe };

struct MirMachine {
    /* By ValueClass. The frame pointer is among them, and a register for the machine's own use in
     * moves is not. */
    RegisterSet registers[REGISTER_CLASSES];
    RegisterSet saved;
    Register frame_pointer;
    Register exception_registers[2];

    const Isa *isa;
    /* Opens the quick tier's compiler, which holds the code and does what is borrowed. */
    void *(*open_quick)(Job *job);

    /* ---- Selection ---- */

    ValueClass (*class_of)(Machine type);
    /* Whether the node's instructions leave zeros above an integer, in all of its register. */
    bool (*extends_with_zeros)(const Graph *g, Ref ref);
    LaneCost *lane_cost; /* which is given the quick tier's compiler */
    /* Adds the instructions for a node, or gives false to have the quick tier's. */
    bool (*select)(Selection *s, Ref ref);
    /* Adds one that defines the parameters. */
    void (*select_entry)(Selection *s);

    /* ---- Emission ---- */

    void (*encode)(Emission *e, const MirInstruction *in);
    /* These two change nothing but their targets, and the flags unless those are to be kept. */
    void (*move)(Emission *e, Location to, Location from);
    void (*swap)(Emission *e, Register a, Register b);
    /* What follows the moves of a check's failure. */
    void (*fail)(Emission *e, const MirInstruction *check);

    /* Settles the frame's size. It is false if the prologue must come first in the function. */
    bool (*plan_frame)(Emission *e);
    void (*enter_frame)(Emission *e);
    /* Tells an unwinder that the code from here on is within the frame, or is not. */
    void (*describe_frame)(Emission *e, bool is_within);
    /* From the frame pointer, in a function that has one. */
    int32_t (*home_offset)(const Emission *e, ValueId value);
    /* From the frame's address as an unwinder has it, to a place among the locals or arguments. */
    int32_t (*frame_distance)(const Emission *e, bool is_incoming, int32_t offset);
    /* As DWARF numbers it. */
    uint8_t (*debugger_register)(Register reg);

    /* A jump is short if it goes less far than this, from its start. */
    uint32_t short_jump_size, short_jump_reach, loop_alignment;
    uint32_t (*long_jump_size)(uint8_t condition);
    void (*write_jump)(uint8_t *bytes, uint32_t size, uint8_t condition, int64_t distance);
    void (*write_padding)(uint8_t *bytes, uint32_t size);
};
