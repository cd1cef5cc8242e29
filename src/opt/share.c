/* Short blocks that lead nowhere, and do the same, become one. Inlining and unrolling make many
 * copies of a call that reports an error. */
#include "base/hash.h"
#include "opt/calls.h"
#include "opt/passes.h"

enum { MOST_WORDS = 48, INNER_NODE = 1U << 31 };

/* All that a block does, with its own nodes named by where their words begin. */
typedef struct Signature {
    uint64_t words[MOST_WORDS];
    uint32_t count; /* past the most if the block is not to be shared */
    Ref nodes[MOST_WORDS];
} Signature;

static void add_word(Signature *s, uint64_t word, Ref node) {
    if (s->count < MOST_WORDS) s->words[s->count] = word, s->nodes[s->count] = node;
    s->count++;
}

static uint32_t name_of(const Graph *g, const Signature *s, BlockId block, Ref ref) {
    if (node_at(g, ref)->block != block) return ref;
    uint32_t at = 0;
    while (at < s->count && at < MOST_WORDS && s->nodes[at] != ref) at++;
    return INNER_NODE | at;
}

static void add_node(const Graph *g, Signature *s, Ref ref) {
    const Node *n = node_at(g, ref);
    Refs operands = operands_of(g, ref);
    add_word(s, n->op | n->flags << 8 | (uint32_t)n->type << 16 | (uint64_t)operands.count << 32,
             ref);
    for (uint32_t i = 0; i < operands.count; i++)
        add_word(s, name_of(g, s, n->block, resolved(g, operands.items[i])), 0);
    if (n->op == IR_CALL || n->op == IR_CHECK) add_word(s, (uintptr_t)plan_of(g, ref), 0);
    for (uint32_t i = operands.count; i < 3 && !op_is(n->op, NODE_HAS_LIST); i++)
        add_word(s, n->form.operands[i], 0);
}

static bool sign_block(const Graph *g, BlockId block, Signature *s) {
    if (terminator_of(g, block)->op != IR_UNREACHABLE ||
        first_ordinary(g, block) != block_at(g, block)->first)
        return false;
    s->count = 0;
    for (Ref ref = block_at(g, block)->first; ref && s->count <= MOST_WORDS;
         ref = node_at(g, ref)->next)
        add_node(g, s, ref);
    return s->count <= MOST_WORDS;
}

typedef struct Shared {
    const uint64_t *words;
    uint32_t count;
    BlockId block;
} Shared;

/* The first block that had that signature. */
static BlockId first_with(Graph *g, Shared *table, uint32_t mask, const Signature *s,
                          BlockId block) {
    size_t size = s->count * sizeof *s->words;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < s->count; i++) hash = hash_mix(hash, s->words[i]);
    for (;; hash++) {
        Shared *slot = &table[hash & mask];
        if (!slot->block)
            *slot = (Shared){arena_copy(&g->scratch, s->words, size), s->count, block};
        if (slot->count == s->count && memcmp(slot->words, s->words, size) == 0) return slot->block;
    }
}

/* A debugger is to name the very call that failed. */
bool pass_share(Graph *g) {
    graph_order(g);
    uint32_t count = 0;
    EACH_BLOCK (block, g) count += terminator_of(g, block)->op == IR_UNREACHABLE;
    if (count < 2 || g->is_debugged) return false;
    uint32_t capacity = 4U << floor_log2(count);
    Shared *table = SCRATCH_ARRAY(g, Shared, capacity);
    Signature signature;
    EACH_BLOCK (block, g) {
        BlockId first = sign_block(g, block, &signature)
                            ? first_with(g, table, capacity - 1, &signature, block)
                            : block;
        while (first != block && block_at(g, block)->predecessors.count) {
            Edge edge = vector_last(&block_at(g, block)->predecessors);
            graph_redirect(g, edge.block, edge.index, first);
        }
    }
    return !g->is_ordered;
}
