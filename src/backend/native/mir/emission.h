/* What a machine's encoder works with. Code is first written with every jump short. Relaxing then
 * widens those that need it, and moves all that has an offset along. */
#pragma once

#include "backend/native/mir/machine.h"

/* A jump, or the padding before a loop, which at first takes one byte. */
typedef struct Elastic {
    uint32_t offset;
    uint32_t label; /* a block, or after those a failure */
    JumpCondition condition;
    uint8_t size : 7;
    bool is_padding : 1;
    uint32_t growth_before; /* of all the earlier ones */
} Elastic;

/* A field that is to hold the distance to what follows the function's code. */
typedef struct DataReference {
    uint32_t offset;
    int32_t addend;
    bool is_table;
    uint32_t index; /* of a literal, or the block that jumps through the table */
} DataReference;

typedef struct CoveredSite {
    uint32_t returns_at;
    uint32_t landing; /* its block */
    bool follows_uncovered;
} CoveredSite;

struct Emission {
    Mir *mir;
    const MirMachine *machine;
    Compiler *quick; /* it has the code, its fixups, its unwind steps and its lines */
    Assembler *code;

    uint32_t block;         /* the one at hand */
    bool has_frame;         /* there */
    bool is_large;          /* its data may be beyond the machine's `data_reach` */
    bool keeps_flags;       /* for the instruction at hand */
    uint32_t frame_size;    /* the machine's own reckoning */
    uint32_t borrowed_size; /* of what borrowed code needs at the top of the frame */

    const uint32_t *destinations; /* by block: where a jump to it may go instead */
    uint32_t *label_offsets;
    VECTOR(Elastic) elastics;
    VECTOR(DataReference) references;
    VECTOR(CoveredSite) call_sites;
    bool has_uncovered_call; /* since the last of those */
    struct Locator *locator; /* NULL without debug information */
};

/* ---- emit.c ---- */

/* In the arena. */
const Code *mir_emit(Mir *mir, Compiler *quick, Arena *arena);

/* For the call that has just ended. */
void note_call(Emission *e, const MirInstruction *in);
/* For the four bytes that have just been written. */
void refer_to_data(Emission *e, bool is_table, uint32_t index, int32_t addend);

/* ---- layout.c ---- */

typedef struct BlockLayout {
    uint32_t *blocks; /* in the order of their code */
    uint32_t count;
    uint32_t *destinations;
} BlockLayout;

BlockLayout lay_out_blocks(const Mir *mir);

/* ---- relax.c ---- */

void relax_jumps(Emission *e);
/* Where an offset of the first writing has gone. */
uint32_t relaxed_offset(const Emission *e, uint32_t offset);
/* Gives the code all its bytes, and their sizes. */
void write_relaxed(const Emission *e, Arena *arena, Code *code);

/* ---- borrow.c ---- */

void emit_borrowed(Emission *e, const MirInstruction *in);

/* ---- exceptions.c ---- */

const ExceptionTable *describe_exceptions(const Emission *e, Arena *arena, uint32_t code_size);
