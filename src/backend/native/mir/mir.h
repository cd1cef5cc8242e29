/* The machine IR: a function as a machine's instructions on values in SSA form. Selection makes it,
 * allocation gives each operand a place and adds moves, and emission turns it into bytes.
 *
 * A value is in a register, in its *home* in the frame, or in both. One that has a *recipe*, such
 * as a constant, has no definition and no home: it is made again wherever it is wanted. Values that
 * phis connect, and that are never live at once, form a *web* and share a home.
 *
 * The flags last from an instruction to the next, and only within a block. */
#pragma once

#include "backend/native/assembler.h"
#include "opt/graph.h"

typedef uint32_t ValueId; /* from 1 */

typedef enum ValueClass { CLASS_GENERAL, CLASS_FLOAT, CLASS_MEMORY } ValueClass;
#define REGISTER_CLASSES CLASS_MEMORY

/* Vector registers have 16 bytes. */
static inline ValueClass class_of(Machine type) {
    if (is_word(type) || type == MACHINE_F16) return CLASS_GENERAL;
    if (!machine_lanes(type))
        return type == MACHINE_I128 || type == MACHINE_F80 ? CLASS_MEMORY : CLASS_FLOAT;
    uint32_t size = type_size(type);
    return type_bits(type) <= 64 && (size == 4 || size == 8 || size == 16) ? CLASS_FLOAT
                                                                           : CLASS_MEMORY;
}

typedef enum RecipeKind {
    RECIPE_NONE,
    RECIPE_UNDEFINED,
    RECIPE_CONSTANT, /* `number` */
    RECIPE_LITERAL,  /* the contents of literal `target` */
    RECIPE_TABLE,    /* its address */
    RECIPE_SLOT,     /* the address of slot `target`, plus `number` */
    RECIPE_NEAR,     /* likewise of a symbol that is in the same object */
    RECIPE_FAR,      /* that of any symbol */
} RecipeKind;

/* A stretch of positions. Instruction i reads at 2i, and writes at 2i + 1. */
typedef struct Stretch {
    uint32_t start, end;
    struct Stretch *next;
} Stretch;

typedef struct MirValue {
    uint8_t class;  /* ValueClass */
    uint8_t recipe; /* RecipeKind */
    bool is_narrow; /* a word of which only the lower half counts, or else the upper is zero */
    uint32_t size;  /* of its home */
    uint32_t target;
    uint64_t number;
    Ref node;       /* that defines it, or zero */
    uint32_t block; /* likewise */

    /* From liveness. */
    uint32_t first_use, use_end;
    uint32_t start, end; /* around all of its life */
    Stretch *stretches;  /* rising; only if a phi has or takes it */
    bool is_merged;      /* by a phi */
    bool stays_home;     /* between blocks, for there was no time to find where it lives */
    uint8_t wanted;      /* the register that a use asks for */
    float calls_crossed; /* their frequencies together */
    ValueId successor;   /* whose register would save a move */
    ValueId web;         /* the member that stands for it */

    /* From allocation. Those of a web are in the member that stands for it. */
    uint8_t reg;  /* at the instruction at hand */
    uint8_t hint; /* of the web */
    uint32_t hint_holds_until;
    uint32_t next_use;
    float tally; /* scratch */
    float store_cost;
    bool is_stored_at_once; /* by its definition, so that no other store of it is made */
    bool has_home;          /* of the web */
    bool is_incoming;       /* its home is where the caller put it */
    int32_t home;           /* of the web: among the locals, or the incoming arguments */
} MirValue;

/* ---- Instructions ---- */

typedef enum Role {
    ROLE_USE,          /* in a register */
    ROLE_USE_ANY,      /* or in its home or literal */
    ROLE_USE_ANYWHERE, /* or by its recipe */
    ROLE_USE_FIXED,    /* in the register that the operand names */
    ROLE_USE_HOME,
    ROLE_USE_ASIDE, /* as FIXED, but only on the way to a check's failure */

    ROLE_DEFINE,       /* after all uses have been read */
    ROLE_DEFINE_EARLY, /* apart from them all */
    ROLE_DEFINE_OVER,  /* from the next operand, which is first moved there; apart from the rest */
    ROLE_DEFINE_FIXED,
    ROLE_DEFINE_HOME,
} Role;

typedef struct MirOperand {
    ValueId value;
    uint8_t role;
    uint8_t reg; /* after allocation, NO_REGISTER for a home or a recipe; the HOME roles leave it */
    bool is_last;   /* nothing after the instruction needs it */
    uint8_t detail; /* the machine's own, except aside */
} MirOperand;

/* In an aside operand's `detail`, with the size that it is extended from. */
enum { EXTENDS_SIGN = 16 };

static inline bool is_definition(const MirOperand *operand) {
    return operand->role >= ROLE_DEFINE;
}

typedef enum MirAddressKind {
    ADDRESS_NONE,
    ADDRESS_REGISTER, /* its base is an operand */
    ADDRESS_SLOT,
    ADDRESS_NEAR,
    ADDRESS_OUTGOING, /* among the arguments of the next call */
} MirAddressKind;

/* Its registers are the operands from some position on: a base, and then an index. */
typedef struct MirAddress {
    uint8_t kind; /* MirAddressKind */
    bool has_index;
    uint8_t scale_log2;
    uint8_t extension; /* of the index: the machine's own number */
    int32_t displacement;
    uint32_t target;
} MirAddress;

/* An address, or else one operand, before it is added to an instruction. */
typedef struct MirPlace {
    MirAddress address;
    ValueId first, second; /* the address's registers, or else the one operand */
    Role role;             /* of that one */
} MirPlace;

typedef enum MirKind {
    MIR_COPY,
    MIR_BORROWED, /* the node `immediate`, as the quick tier does it */
    MIR_LANDING,  /* makes no code */
    MIR_ARRIVAL,  /* nor does this, which defines a parameter where the caller has put it */
    MIR_BIND,     /* nor does this: the OP_BIND `immediate`, whose value is `opcode` or none */
    MIR_CHECK,    /* calls the symbol `address.target` if the condition `detail` holds */
    MIR_JUMP,     /* to the first successor */
    MIR_BRANCH,   /* there if its jump_condition holds, and else to the second */
    MIR_DEAD_END, /* makes no code, and is never reached */

    /* The machine encodes the rest. */
    MIR_ENTRY, /* its address, if it has one, is the slot that keeps the argument registers */
    /* `detail` is a Callee. A tail call has `immediate` bytes of arguments on the stack, and one
     * that returns twice keeps the homes in slot `opcode` - 1. */
    MIR_CALL,
    MIR_RETURN,
    MIR_TRAP,
    MIR_TABLE_JUMP,    /* two temporaries and the index, for the switch `immediate` */
    MIR_PAIR,          /* a home, and its two halves */
    MIR_ALLOCATE,      /* the result and the size, aligned to `immediate` */
    MIR_ALIGN_STACK,   /* to `immediate` */
    MIR_STACK_POINTER, /* these two define their operand */
    MIR_FRAME_POINTER,
    MIR_SET_STACK,
    MIR_CODE_ADDRESS, /* for the record in slot `immediate` */
    MIR_FIRST_OWN,
} MirKind;
#define MIR_FIRST_ENCODED MIR_ENTRY

/* The first two are `address.target`. */
typedef enum Callee { CALLEE_SYMBOL, CALLEE_HELPER, CALLEE_REGISTER } Callee;

typedef enum MirTrait {
    MIR_READS_FLAGS = 1,
    MIR_COMMUTES = 2, /* operands 1 and 2 may change places, if a condition's lowest bit flips */
    MIR_CALLS = 4,
    MIR_IS_COVERED = 8,      /* its exceptions go to the block's second successor */
    MIR_IS_CONSTRAINED = 16, /* it has clobbers, or fixed operands */
    MIR_LEAVES = 32,         /* the function */
    MIR_MAY_BE_ADDRESS = 64, /* a sum whose flags nothing reads */
} MirTrait;

typedef struct MirInstruction {
    uint8_t kind;   /* a MirKind, or one of the machine's own */
    uint8_t traits; /* MirTrait */
    uint8_t detail, size, immediate_size;
    uint16_t operand_count;
    uint32_t first_operand;
    uint32_t opcode;
    int32_t immediate;
    uint32_t source;
    uint32_t first_move; /* of those before it, which end where the next instruction's begin */
    MirAddress address;
    RegisterSet clobbers;
} MirInstruction;

/* A register, or else the value's home or recipe. */
typedef struct Location {
    ValueId value;
    uint8_t reg;
} Location;

static inline Location operand_location(const MirOperand *operand) {
    bool is_at_home = operand->role == ROLE_USE_HOME || operand->role == ROLE_DEFINE_HOME;
    return (Location){operand->value, is_at_home ? NO_REGISTER : operand->reg};
}

typedef enum MoveKind {
    MOVE_PLAIN,
    MOVE_SWAP,  /* of two registers */
    MOVE_SPILL, /* a store that is left out if the value is stored at once */
} MoveKind;

typedef struct Move {
    Location to, from;
    uint8_t kind; /* MoveKind */
} Move;

typedef struct Span {
    uint32_t first, end;
} Span;

/* ---- Blocks ---- */

typedef struct MirPhi {
    ValueId value;
    uint8_t reg;
    ValueId *arguments; /* by predecessor */
} MirPhi;

typedef struct Holding {
    ValueId value;
    uint8_t reg;
    bool is_unsaved; /* its home may not have it */
} Holding;

typedef struct Holdings {
    Holding *items;
    uint32_t count;
} Holdings;

/* What a block asks of the registers. */
typedef struct MirDemand {
    uint32_t values[REGISTER_CLASSES]; /* the most that are live at once */
    uint32_t across_calls;             /* of the general ones */
    float calls;
    RegisterSet constrained; /* by instructions that are no calls */
} MirDemand;

typedef struct MirBlock {
    Span instructions;
    Edges predecessors, successors;
    MirPhi *phis;
    uint32_t phi_count;
    float frequency;
    bool is_cold;
    uint32_t loop;     /* the header of the innermost that it lies within, or zero */
    uint32_t loop_end; /* of a header: the block after the loop's last */
    uint32_t outer_loop;
    bool has_inner_loops;

    const ValueId *live_in; /* rising, and without its phis */
    uint32_t live_in_count;
    MirDemand demand;
    MirDemand loop_demand, nest_demand; /* of a header: without the inner loops, and with them */

    Holdings at_start, at_end;
    RegisterSet reserved; /* of a header: those that it begins with */
    Span last_moves;      /* before its jump */

    bool has_frame, enters_frame;
} MirBlock;

/* ---- The function ---- */

typedef struct MirSlot {
    uint32_t size, alignment;
    bool is_incoming;
    bool keeps_homes; /* a copy of them all, so it gets their size */
    int32_t offset;   /* among the locals, or the incoming arguments */
} MirSlot;

typedef struct Literal {
    uint128 bits;
    uint32_t size;
    const uint128 *table; /* in place of the bits, or NULL */
} Literal;

typedef struct Use {
    uint32_t instruction, block;
    float weight_before; /* the frequencies of the value's earlier uses together */
} Use;

typedef struct MirFailure {
    uint32_t instruction;
    const Move *moves;
    uint32_t move_count;
    bool has_frame;
} MirFailure;

typedef struct MirMachine MirMachine;

/* The blocks from the graph come first: each after a predecessor, a loop's together, and the cold
 * ones last. Later ones hold the moves of an edge, or share another's instructions. */
typedef struct Mir {
    const MirMachine *machine;
    Graph *g; /* whose arena serves here too */
    SureHeap *heap;

    VECTOR(MirValue) values;
    VECTOR(MirInstruction) instructions; /* and one more, to end the last one's moves */
    VECTOR(MirOperand) operands;
    VECTOR(MirBlock) blocks;
    VECTOR(MirSlot) slots;
    VECTOR(Literal) literals;
    VECTOR(SymbolId) caught_types;
    VECTOR(Use) uses;
    VECTOR(Move) moves;
    VECTOR(MirFailure) failures;
    uint32_t graph_block_count;
    const uint32_t *slot_of; /* by the node of a slot */

    bool needs_frame_pointer, moves_stack_pointer, has_calls, has_roots, returns_twice;
    uint32_t outgoing_size, homes_size, locals_size;
    RegisterSet allocatable, touched;
} Mir;

#define MIR_ARRAY(mir, Type, count) ARENA_ARRAY(&(mir)->g->arena, Type, count)

static inline MirValue *mir_value(const Mir *mir, ValueId id) {
    return &mir->values.items[id];
}

static inline MirValue *web_of(const Mir *mir, ValueId id) {
    return mir_value(mir, mir_value(mir, id)->web);
}

static inline MirBlock *mir_block(const Mir *mir, uint32_t index) {
    return &mir->blocks.items[index];
}

static inline MirOperand *mir_operands(const Mir *mir, const MirInstruction *in) {
    return &mir->operands.items[in->first_operand];
}

static inline MirInstruction *last_instruction(const Mir *mir, const MirBlock *block) {
    return &mir->instructions.items[block->instructions.end - 1];
}

static inline bool is_made(const Mir *mir, const Move *move) {
    return move->kind != MOVE_SPILL || !mir_value(mir, move->to.value)->is_stored_at_once;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is being declared */
#define EACH_OPERAND(operand, mir, in)                                                       \
    for (MirOperand *operand = mir_operands(mir, in), *end_ = operand + (in)->operand_count; \
         operand < end_; operand++)
#define EACH_MIR_PHI(phi, block) \
    for (MirPhi *phi = (block)->phis; phi && phi < (block)->phis + (block)->phi_count; phi++)
#define EACH_HOLDING(holding, holdings)                                                            \
    for (const Holding *holding = (holdings).items; holding < (holdings).items + (holdings).count; \
         holding++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- mir.c ---- */

void mir_start(Mir *mir, Graph *g);
void mir_free(Mir *mir);
ValueId mir_new_value(Mir *mir, ValueClass class, uint32_t size);
uint32_t mir_literal(Mir *mir, uint128 bits, uint32_t size);
/* A block that only jumps, on the edge that is the successor `index` of `from`. */
uint32_t mir_split_edge(Mir *mir, uint32_t from, uint32_t index);

/* ---- The steps, in order ---- */

struct Compiler;
void mir_select(Mir *mir, struct Compiler *quick);
void mir_find_lives(Mir *mir);
void mir_form_webs(Mir *mir);
void mir_allocate(Mir *mir);
void mir_join_edges(Mir *mir);
void mir_lay_out_frame(Mir *mir);
/* Runs the function on symbols, to see that each operand finds its value. Gives what is wrong. */
const char *mir_check(const Mir *mir);
/* Decides which blocks run within the frame. */
void mir_place_prologues(Mir *mir, bool may_be_late);
