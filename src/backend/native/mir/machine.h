/* All that the optimising tier knows of a machine: a machine's own folder fills in one of these. */
#pragma once

#include "backend/native/compiler.h"
#include "backend/native/mir/mir.h"

typedef struct Selection Selection;
typedef struct Emission Emission;
typedef struct Passage Passage;

/* A condition is the machine's own number. Flipping its lowest bit negates it. */
enum { CONDITION_ALWAYS = 0xfe };

/* What a jump depends on. A machine may test a register, or one of its bits, instead of the flags.
 */
typedef struct JumpCondition {
    uint8_t condition;
    uint8_t reg, bit;
} JumpCondition;

struct MirMachine {
    /* By ValueClass. The frame pointer is among them, and a register for the machine's own use in
     * moves is not. */
    RegisterSet registers[REGISTER_CLASSES];
    RegisterSet saved;
    RegisterSet half_saved; /* those of them of which only 8 bytes outlast a call */
    Register frame_pointer;
    Register exception_registers[2];
    /* By ValueClass: where a helper takes its arguments. It gives a float where it takes the first.
     */
    uint8_t helper_registers[REGISTER_CLASSES][3];
    Register callee_holder;      /* for a call through a pointer */
    Register result_address;     /* where a C function gives back that of its result, or none */
    RegisterSet probe_registers; /* that allocating on the stack overwrites */
    uint32_t least_stack_store;  /* how many bytes an argument on the stack may always take */
    uint32_t shadow_size; /* of the stack that every call takes, and that holds no argument */

    const Isa *isa;
    /* Opens the quick tier's compiler, which holds the code and does what is borrowed. */
    void *(*open_quick)(Job *job);

    /* ---- Selection ---- */

    /* Whether the node's instructions leave zeros above an integer, in all of its register. */
    bool (*extends_with_zeros)(const Graph *g, Ref ref);
    LaneCost *lane_cost;       /* which is given the quick tier's compiler */
    bool indexes_or_displaces; /* an access cannot do both */
    Register (*register_of)(AbiLocation location);

    /* Adds the instructions for a node that common.c has not, or gives false to have the quick
     * tier's. */
    bool (*select)(Selection *s, Ref ref);
    /* Sets the flags by a bool, and tells what then means true. The next instruction reads them. */
    uint8_t (*test)(Selection *s, Ref ref);
    /* An integer, extended to at least 4 or 8 bytes. */
    ValueId (*extended)(Selection *s, Ref ref, bool is_signed, uint32_t to);
    /* Any access of up to 16 bytes can go there, and to a short distance on. */
    MirPlace (*place_of)(Selection *s, Ref pointer, int32_t displacement);
    ValueId (*address_of)(Selection *s, MirPlace place);
    /* `size` is 1, 2, 4, 8 or 16. */
    void (*load)(Selection *s, ValueId result, uint32_t size, MirPlace from);
    void (*store)(Selection *s, MirPlace to, uint32_t size, ValueId value);
    /* False if it is no constant that an instruction can store. It may be NULL. */
    bool (*store_number)(Selection *s, MirPlace to, uint32_t size, Ref ref);
    /* Passes whatever a variadic call needs besides its parts. It may be NULL. */
    void (*pass_variadic)(Selection *s, Passage *p, const AbiPlan *plan, const Ref *parts);
    /* Goes over all that has been selected. It may be NULL. */
    void (*combine)(Mir *mir);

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

    /* Any jump is short if it goes less far than this, from its start. Loops need no alignment if
     * that is zero. */
    uint32_t short_jump_size, short_jump_reach, loop_alignment;
    uint32_t trap_size; /* of the shortest instruction */
    /* For a jump that goes further. */
    uint32_t (*jump_size)(JumpCondition condition, int64_t distance);
    void (*write_jump)(uint8_t *bytes, uint32_t size, JumpCondition condition, int64_t distance);
    void (*write_padding)(uint8_t *bytes, uint32_t size);
    /* A function of more bytes than the first is written again as `is_large`. */
    uint32_t data_reach, longest_function;
    /* Completes a DataReference whose data is that far from its offset. */
    void (*settle_data)(uint8_t *field, int64_t distance);
};
