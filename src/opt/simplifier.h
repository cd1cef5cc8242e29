/* What the files of the simplifier share. It walks the blocks in order, so all that it has learnt
 * on the way to a node is true there: of each value a range, and some relations to others. */
#pragma once

#include "opt/program.h"

/* What a word may be. */
typedef struct Range {
    uint64_t low, high;  /* without a sign */
    int64_t least, most; /* with one */
    uint64_t bits;       /* that may be set */
} Range;

/* A comparison of `subject` with `other` has one of these outcomes, wherever `block` dominates. */
typedef struct Fact {
    Ref subject, other;
    Relation relation;
    BlockId block;
    uint32_t previous; /* about the same subject, or zero */
} Fact;

typedef struct Simplifier {
    Graph *g;
    BlockId block;
    Ref at; /* new nodes go before it */
    uint32_t depth;
    bool has_changed, is_at_header;
    NodeTable numbers;
    VECTOR(Ref) loop_phis;

    uint32_t capacity;     /* of the next two, which are by node */
    Range *ranges;         /* where it is made; set once the walk has passed it */
    uint32_t *latest_fact; /* or zero */
    VECTOR(Fact) facts;    /* from 1 */

    struct Memory *memory; /* NULL unless loads are forwarded */
} Simplifier;

/* ---- simplify.c ---- */

/* A node with the value of that pure form: a simpler one, an earlier one, or a new one. */
Ref make(Simplifier *s, NodeForm form);
/* A load or a store, which is simplified as if the walk had met it. Gives a load's value. */
Ref make_access(Simplifier *s, NodeForm form, AliasId class);
/* For one that the caller has added by itself. */
void note_new_node(Simplifier *s, Ref ref);
void replace_node(Simplifier *s, Ref ref, Ref replacement);
void remove_node(Simplifier *s, Ref ref);
/* The constant that it is known to be here, or else itself. */
Ref settled(Simplifier *s, Ref ref);

static inline Ref constant(Simplifier *s, Machine type, uint64_t bits) {
    return graph_constant(s->g, type, bits);
}

/* With the type of a. */
static inline Ref apply(Simplifier *s, uint32_t op, Ref a, Ref b) {
    return make(s, form_of(op, type_at(s->g, a), a, b));
}

static inline Ref apply_number(Simplifier *s, uint32_t op, Ref a, uint64_t number) {
    return apply(s, op, a, constant(s, type_at(s->g, a), number));
}

static inline Ref convert(Simplifier *s, uint32_t op, Ref a, Machine to) {
    return type_at(s->g, a) == to ? a : make(s, form_of(op, to, a, 0));
}

/* An integer, cut short or extended with zeros. */
static inline Ref resize(Simplifier *s, Ref a, Machine to) {
    return convert(s, type_bits(to) < type_bits(type_at(s->g, a)) ? IR_TRUNCATE : IR_ZERO_EXTEND, a,
                   to);
}

/* Whether the form is that operation with a constant, which then goes to `number`. */
static inline bool is_with_number(const Graph *g, NodeForm form, uint32_t op, uint64_t *number) {
    if (form.op != op || !is_constant(g, form.b)) return false;
    *number = number_at(g, form.b);
    return true;
}

/* Whether the walk has passed a phi's value. It comes from that predecessor, if there is one. */
static inline bool is_made_before(const Simplifier *s, Ref value, uint32_t index) {
    Edges predecessors = block_at(s->g, s->block)->predecessors;
    BlockId home = node_at(s->g, value)->block;
    return (home != s->block && block_dominates(s->g, home, s->block)) ||
           (index < predecessors.count &&
            !is_retreat(s->g, predecessors.items[index].block, s->block));
}

/* ---- range.c ---- */

/* Where it is made. */
Range range_of_node(const Simplifier *s, Ref ref);
/* Notes that of a word that has just been reached, and any promise that its operands allow. */
void find_range(Simplifier *s, Ref ref);
Range range_tightened(Range range, Machine type);
/* Whether adding, subtracting or multiplying can wrap, as `op` is one of those. */
bool may_wrap(const Simplifier *s, IrOp op, Ref a, Ref b, bool is_signed);

static inline uint64_t possible_bits(const Simplifier *s, Ref ref) {
    return range_of_node(s, ref).bits;
}

/* ---- facts.c ---- */

/* Here, with all that has been learnt. */
Range range_at(const Simplifier *s, Ref ref);
/* The Outcomes that comparing two words can have here. */
uint32_t possible_outcomes(const Simplifier *s, Ref a, Ref b, bool is_signed);

static inline bool is_natural(const Simplifier *s, Ref ref) {
    return range_at(s, ref).least >= 0;
}

void learn(Simplifier *s, Ref subject, Relation relation, Ref other);
void learn_condition(Simplifier *s, Ref condition, bool is_true);
/* On entering a block: forgets what does not hold there, and learns from a lone way in. */
void learn_at_entry(Simplifier *s);

/* ---- fold_*.c. Each gives a simpler node for the form, or zero. A constant comes second. ---- */

typedef Ref Folder(Simplifier *s, NodeForm form);

Folder fold_add, fold_subtract, fold_multiply, fold_divide, fold_offset, fold_index;
/* One that gives a node has shown that nothing overflows. */
Folder fold_overflow;
Folder fold_and, fold_or, fold_bytes, fold_xor, fold_shift_left, fold_shift_right;
Folder fold_compare, fold_select;
Folder fold_truncate, fold_extend, fold_lanes, fold_other;

bool can_be_vector_constant(Machine type);
Ref vector_constant(Simplifier *s, Machine type, uint128 bits);

/* A node that agrees with it in the bits of the mask. */
Ref under_mask(const Simplifier *s, Ref ref, uint64_t mask);
/* The bytes of a short scalar from `offset` on, as another. */
Ref part_of(Simplifier *s, Ref value, uint32_t offset, Machine type);

/* These change or remove the node themselves. */
void fold_access(Simplifier *s, Ref ref);
void fold_transfer(Simplifier *s, Ref ref);
void fold_control(Simplifier *s, Ref ref);

/* ---- forward.c ---- */

void memory_start(Simplifier *s);
void memory_enter_block(Simplifier *s);
/* For a node that reads or writes. It may remove or replace it. */
void memory_pass_node(Simplifier *s, Ref ref);
void memory_leave_block(Simplifier *s);
