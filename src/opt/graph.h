/* A function in SSA form, which passes change in place.
 *
 * Nodes keep their numbers, and a block links its own in order: phis first, and a terminator last.
 * Nothing lists a node's users. A node that is replaced forwards to its replacement, and whoever
 * next reads the reference follows that. A sweep leaves no such reference, and counts the uses.
 *
 * Adding a node or a block may move all the others, so no pointer to one outlives that.
 *
 * A landing has one predecessor, whose call it is for. Nothing but its results comes between that
 * call and the block's RETURNED. */
#pragma once

#include "base/vector.h"
#include "ir/exception.h"
#include "opt/node.h"

#include <string.h>

typedef struct Program Program;

/* One end of an edge. Two blocks may have several between them. */
typedef struct Edge {
    BlockId block;  /* at the other end */
    uint32_t index; /* of this edge in that block's opposite list */
    float share;    /* of a successor: how likely it is */
} Edge;

typedef struct Edges {
    Edge *items;
    uint32_t count, capacity;
} Edges;

typedef struct BasicBlock {
    Ref first, last;
    Edges predecessors, successors;
    /* From graph_order. The blocks that it dominates, itself first, follow one another there. */
    BlockId dominator;
    uint32_t position, dominated_count;
    /* From find_loops. */
    uint32_t loop, nested_position;
    /* From estimate_frequencies. */
    float frequency; /* for each call of the function */
    bool is_cold;
} BasicBlock;

/* Block 0 stands for where the leaves are, and dominates all. Nothing jumps to the entry. */
enum { ENTRY_BLOCK = 1 };

/* A natural loop. Loop 0 is the whole function, and any other comes before its parent. */
typedef struct Loop {
    BlockId header;
    uint32_t parent;
    uint32_t first, end; /* its blocks in `nested`, those of inner loops included */
    bool has_children;
} Loop;

typedef struct Source {
    uint32_t scope;
    tn_location location;
} Source;

/* Finds nodes by their forms. */
typedef struct NodeTable {
    Ref *slots;
    uint32_t count, mask;
} NodeTable;

/* An operation on each lane of a vector. `from` is the type of its first operand's; for a
 * comparison, that of the lanes that its outcome is wanted in. */
typedef struct LaneOperation {
    uint8_t op, flags;
    Machine lane, from;
} LaneOperation;

/* In instructions for 16 bytes, or zero if the machine has none for it. */
typedef uint32_t LaneCost(void *machine, LaneOperation operation);

typedef struct Graph {
    SureHeap *heap;
    LaneCost *lane_cost;
    void *machine;
    bool indexes_or_displaces; /* the machine's accesses cannot do both */
    Arena arena;               /* lasts as long as the function is worked on */
    Arena scratch;             /* as long as a pass */
    const Program *program;
    SymbolId symbol;
    const AbiPlan *plan; /* part i is the node 1 + i */

    VECTOR(Node) nodes;
    VECTOR(uint32_t) uses; /* by node: exact after a sweep, and then a guess */
    VECTOR(BasicBlock) blocks;
    NodeTable leaves;
    VECTOR(Ref) slots; /* some may be unused */

    /* What nodes refer to by position. */
    VECTOR(Ref) lists;
    VECTOR(const AbiPlan *) plans;
    VECTOR(IrCase) cases;
    VECTOR(uint128) wides;
    VECTOR(IrClause) clauses;
    SymbolId personality;
    uint32_t large_inlinings; /* the longest chain of them that has gone into it */
    bool has_wide_integers;   /* when it was lifted */
    bool merges_globals;      /* a phi may have the address of a global that is only ever named */

    /* Every block that can be reached, each after its dominator and its forward predecessors. */
    VECTOR(BlockId) order;
    VECTOR(BlockId) nested; /* likewise, with each loop's blocks together */
    VECTOR(Loop) loops;
    bool is_ordered, has_found_loops; /* a change to an edge clears both */

    /* Only with debug information. A variable's `slot` is unused, and source 0 is unknown. */
    bool is_debugged;
    VECTOR(uint32_t) source_of; /* by node */
    VECTOR(Source) sources;
    VECTOR(IrScope) scopes;
    VECTOR(IrVariable) variables;
    uint32_t source; /* of the nodes that are made from now on */

} Graph;

typedef struct Refs {
    Ref *items;
    uint32_t count;
} Refs;

/* A graph starts zeroed, must not move, and serves one function after another. */
void graph_open(Graph *g, SureHeap *heap);
void graph_close(Graph *g);
/* It then has its parameters, and no block. */
void graph_start(Graph *g, const Program *program, SymbolId symbol);

#define SCRATCH_ARRAY(g, Type, count) ARENA_ARRAY(&(g)->scratch, Type, count)
/* Uninitialised. */
#define SCRATCH_ROOM(g, Type, count) \
    ((Type *)arena_allocate(&(g)->scratch, (size_t)(count) * sizeof(Type)))

/* Adds to a vector whose items are in an arena, and so need no freeing. */
#define arena_add(arena, vector, ...)                                                             \
    __extension__({                                                                               \
        __typeof__(*(vector)->items) added_ = __VA_ARGS__;                                        \
        if (UNLIKELY((vector)->count == (vector)->capacity))                                      \
            (vector)->items =                                                                     \
                arena_double(arena, (void *)(vector)->items, &(vector)->capacity, sizeof added_); \
        (vector)->items[(vector)->count++] = added_;                                              \
    })
#define scratch_add(g, vector, ...) arena_add(&(g)->scratch, vector, __VA_ARGS__)
void *arena_double(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);

/* ---- Reading ---- */

static inline Node *node_at(const Graph *g, Ref ref) {
    return &g->nodes.items[ref];
}

static inline NodeForm form_at(const Graph *g, Ref ref) {
    return g->nodes.items[ref].form;
}

static inline Machine type_at(const Graph *g, Ref ref) {
    return g->nodes.items[ref].type;
}

static inline uint32_t op_at(const Graph *g, Ref ref) {
    return g->nodes.items[ref].op;
}

static inline BasicBlock *block_at(const Graph *g, BlockId block) {
    return &g->blocks.items[block];
}

static inline Node *terminator_of(const Graph *g, BlockId block) {
    return node_at(g, block_at(g, block)->last);
}

static inline BlockId successor_of(const Graph *g, BlockId block, uint32_t index) {
    return block_at(g, block)->successors.items[index].block;
}

static inline BlockId predecessor_of(const Graph *g, BlockId block, uint32_t index) {
    return block_at(g, block)->predecessors.items[index].block;
}

static inline Ref *list_of(const Graph *g, Ref ref) {
    return &g->lists.items[node_at(g, ref)->a];
}

/* Some may be zero. */
static inline Refs operands_of(const Graph *g, Ref ref) {
    Node *n = node_at(g, ref);
    NodeKind kind = node_kinds[n->op];
    if (kind.properties & NODE_HAS_LIST) return (Refs){&g->lists.items[n->a], n->b};
    return (Refs){n->form.operands, kind.ref_count};
}

/* It halves the way that it takes. A kept graph has no replaced nodes, so none is written. */
static inline Ref resolved(const Graph *g, Ref ref) {
    while (UNLIKELY(op_at(g, ref) == OP_REPLACED)) {
        Node *n = node_at(g, ref);
        if (op_at(g, n->a) == OP_REPLACED) n->a = node_at(g, n->a)->a;
        ref = n->a;
    }
    return ref;
}

static inline void resolve_operands(const Graph *g, Ref ref) {
    Refs operands = operands_of(g, ref);
    for (uint32_t i = 0; i < operands.count; i++)
        if (UNLIKELY(op_at(g, operands.items[i]) == OP_REPLACED))
            operands.items[i] = resolved(g, operands.items[i]);
}

static inline bool is_constant(const Graph *g, Ref ref) {
    return op_at(g, ref) == IR_CONSTANT;
}

/* Of a constant or an offset. */
static inline uint64_t number_at(const Graph *g, Ref ref) {
    return ir_number(&node_at(g, ref)->form);
}

static inline bool is_number(const Graph *g, Ref ref, uint64_t number) {
    return is_constant(g, ref) && number_at(g, ref) == number;
}

static inline bool has_one_use(const Graph *g, Ref ref) {
    return g->uses.items[ref] == 1;
}

static inline bool block_dominates(const Graph *g, BlockId above, BlockId below) {
    const BasicBlock *dominator = block_at(g, above);
    return block_at(g, below)->position - dominator->position < dominator->dominated_count;
}

/* Whether an edge between them closes a cycle. */
static inline bool is_retreat(const Graph *g, BlockId from, BlockId to) {
    return block_at(g, from)->position >= block_at(g, to)->position;
}

static inline bool is_in_loop(const Graph *g, BlockId block, const Loop *loop) {
    return block && block_at(g, block)->nested_position - loop->first < loop->end - loop->first;
}

/* The OVERFLOWED of an operation that tells of that, or zero. */
static inline Ref overflow_flag_of(const Graph *g, Ref ref) {
    Ref next = node_at(g, ref)->next;
    return op_at(g, next) == IR_OVERFLOWED ? next : 0;
}

static inline bool is_reached(const Graph *g, BlockId block) {
    uint32_t index = block_at(g, block)->position - 1;
    return index < g->order.count && g->order.items[index] == block;
}

/* Whether a cycle closes at it. */
bool is_header(const Graph *g, BlockId block);
/* The first node that is no phi, and no part of a landing. */
Ref first_ordinary(const Graph *g, BlockId block);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is being declared */
/* The body may add nodes, and remove or replace the one at hand. */
#define EACH_NODE(ref, g, block) \
    for (Ref ref = block_at(g, block)->first; ref; ref = node_at(g, ref)->next)
#define EACH_NODE_BACKWARDS(ref, g, block) \
    for (Ref ref = block_at(g, block)->last; ref; ref = node_at(g, ref)->previous)
#define EACH_PHI(ref, g, block) \
    for (Ref ref = block_at(g, block)->first; op_at(g, ref) == OP_PHI; ref = node_at(g, ref)->next)
#define EACH_BLOCK(block, g)                                                              \
    for (BlockId block, block##_at_ = 0;                                                  \
         block##_at_ < (g)->order.count && (block = (g)->order.items[block##_at_], true); \
         block##_at_++)
#define EACH_BLOCK_BACKWARDS(block, g)                  \
    for (BlockId block, block##_at_ = (g)->order.count; \
         block##_at_ > 0 && (block = (g)->order.items[block##_at_ - 1], true); block##_at_--)
#define EACH_BLOCK_OF(block, g, loop)                                                 \
    for (BlockId block, block##_at_ = (loop)->first;                                  \
         block##_at_ < (loop)->end && (block = (g)->nested.items[block##_at_], true); \
         block##_at_++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- graph.c: nodes ---- */

void graph_grow_nodes(Graph *g);

/* In no block yet. */
static inline Ref graph_node(Graph *g, NodeForm form) {
    if (UNLIKELY(g->nodes.count == g->nodes.capacity)) graph_grow_nodes(g);
    Ref ref = g->nodes.count++;
    g->nodes.items[ref] = (Node){.form = form};
    g->uses.items[ref] = 0;
    if (UNLIKELY(g->is_debugged)) g->source_of.items[ref] = g->source;
    return ref;
}

/* Puts it before `next` in the block, or last if that is zero. */
static inline Ref graph_link(Graph *g, Ref ref, BlockId block, Ref next) {
    Node *n = node_at(g, ref);
    Ref *back = next ? &node_at(g, next)->previous : &block_at(g, block)->last;
    n->block = block;
    n->next = next;
    n->previous = *back;
    *(*back ? &node_at(g, *back)->next : &block_at(g, block)->first) = ref;
    *back = ref;
    return ref;
}

/* The node keeps its own links, so that a walk can go on from it. */
static inline void graph_unlink(Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    *(n->previous ? &node_at(g, n->previous)->next : &block_at(g, n->block)->first) = n->next;
    *(n->next ? &node_at(g, n->next)->previous : &block_at(g, n->block)->last) = n->previous;
}

static inline void graph_follow_source(Graph *g, Ref ref) {
    if (UNLIKELY(g->is_debugged)) g->source = g->source_of.items[ref];
}

Ref graph_append(Graph *g, BlockId block, NodeForm form);

/* Before `next`, and from the same place in the source. */
Ref graph_insert(Graph *g, Ref next, NodeForm form);

static inline void graph_remove(Graph *g, Ref ref) {
    graph_unlink(g, ref);
    node_at(g, ref)->op = IR_NOTHING;
}

static inline void graph_replace(Graph *g, Ref ref, Ref replacement) {
    graph_unlink(g, ref);
    node_at(g, ref)->op = OP_REPLACED;
    node_at(g, ref)->a = replacement;
    g->uses.items[replacement] += g->uses.items[ref];
}

/* To before `next`, where it belongs to no line of the source. */
void graph_move(Graph *g, Ref ref, Ref next);

/* The position of a new list, whose items are for the caller to fill in. */
uint32_t graph_list(Graph *g, uint32_t count);
/* At the start of the block, with room for a value from each predecessor, and none yet. */
Ref graph_phi(Graph *g, BlockId block, Machine type);
void phi_add(Graph *g, Ref phi, Ref value);

/* Equal leaves are one node, except for slots and wide constants. */
Ref graph_leaf(Graph *g, NodeForm form);
Ref graph_slot(Graph *g, uint32_t size, uint32_t alignment);
Ref graph_wide(Graph *g, Machine type, uint128 bits);

/* The bits are cut to the type's width. */
Ref graph_constant(Graph *g, Machine type, uint64_t bits);

/* A constant of the scalar's type. */
static inline Ref number_like(Graph *g, Ref scalar, uint128 bits) {
    Machine type = type_at(g, scalar);
    return type == MACHINE_I128 ? graph_wide(g, type, bits)
                                : graph_constant(g, type, (uint64_t)bits);
}

static inline NodeForm form_with_number(Graph *g, uint32_t op, Ref a, uint128 number) {
    Ref b = number_like(g, a, number);
    return form_of(op, type_at(g, a), a, b);
}

static inline Ref append_with_number(Graph *g, BlockId block, uint32_t op, Ref a, uint128 number) {
    return graph_append(g, block, form_with_number(g, op, a, number));
}

static inline Ref graph_undefined(Graph *g, Machine type) {
    return graph_leaf(g, form_of(OP_UNDEFINED, type, 0, 0));
}

/* It has room for about that many before it grows. */
void node_table_start(NodeTable *table, Arena *arena, uint32_t expected);
/* The slot of the node with that form, promises apart, or the empty one where it belongs. */
Ref *node_table_slot(const Graph *g, const NodeTable *table, NodeForm form);
void node_table_put(const Graph *g, NodeTable *table, Arena *arena, Ref *slot, Ref ref);

/* ---- edges.c: blocks and edges. Whoever adds an edge gives each phi its value. ---- */

BlockId graph_block(Graph *g);
void graph_add_edge(Graph *g, BlockId from, BlockId to);
/* Ends a block that has no terminator. */
void graph_jump(Graph *g, BlockId from, BlockId to);
/* The edge then leads to `to`, as its last predecessor. */
void graph_redirect(Graph *g, BlockId from, uint32_t index, BlockId to);
void graph_drop_successors(Graph *g, BlockId block);
/* The terminator becomes a jump along that edge, and the others go. */
void graph_keep_successor(Graph *g, BlockId block, uint32_t index);
void graph_swap_successors(Graph *g, BlockId block);
/* `to` has none, and `from` is left with none. */
void graph_take_successors(Graph *g, BlockId to, BlockId from);
/* Whether it jumps to a block that has no other way in, whose nodes can then become its own. */
bool can_join_successor(const Graph *g, BlockId id);
void join_successor(Graph *g, BlockId id);
/* Whether two successors are one block, and give its phis the same values. */
bool are_edges_alike(const Graph *g, Edge left, Edge right);
/* A new block on the edge. */
BlockId graph_split_edge(Graph *g, BlockId from, uint32_t index);
/* A new block takes the nodes from `first` on, and the successors. */
BlockId graph_split_block(Graph *g, Ref first);

/* ---- Analyses. Each does nothing if its results still hold, and runs those before it. ---- */

/* It also cuts off the blocks that nothing reaches. */
void graph_order(Graph *g);
void find_loops(Graph *g);
/* This one always runs. */
void estimate_frequencies(Graph *g);

/* ---- lift.c, print.c and verify.c ---- */

/* Fills in a started graph. */
void graph_lift(Graph *g, const IrFunction *function);
void graph_print(Graph *g, Buffer *text);
/* The first invariant that does not hold, and where; or NULL. */
const char *graph_verify(Graph *g, Ref *culprit);
