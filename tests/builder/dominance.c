/* On random graphs, the builder refuses a use exactly when some path reaches it without passing the
 * definition. The expected answer comes from that definition of dominance, by search. */
#include "tests/support/random.h"
#include "tests/support/running.h"

enum { BLOCKS = 9, GRAPHS = 4000 };

typedef struct Graph {
    uint32_t next[BLOCKS][2]; /* a block whose first successor is 0 returns */
    uint32_t order[BLOCKS];   /* in which the blocks are built */
} Graph;

static Graph random_graph(uint64_t *seed) {
    Graph graph;
    for (uint32_t i = 0; i < BLOCKS; i++) {
        graph.next[i][0] = next_random(seed) % BLOCKS;
        graph.next[i][1] = 1 + next_random(seed) % (BLOCKS - 1);
        uint32_t other = next_random(seed) % (i + 1);
        graph.order[i] = i;
        graph.order[i] = graph.order[other];
        graph.order[other] = i;
    }
    return graph;
}

static bool reaches(const Graph *graph, uint32_t from, uint32_t to, uint32_t avoided) {
    if (avoided >> from & 1) return false;
    if (from == to) return true;
    const uint32_t *next = graph->next[from];
    avoided |= 1U << from;
    return next[0] &&
           (reaches(graph, next[0], to, avoided) || reaches(graph, next[1], to, avoided));
}

static bool builds(Fixture *f, const Graph *graph, uint32_t definition, uint32_t use) {
    tn_func function = tn_declare(f->m, NULL, TN_SIGNATURE(f->cx, f->none, f->boolean));
    tn_builder *b = tn_begin(f->m, function);
    tn_block blocks[BLOCKS] = {tn_current_block(b)};
    for (uint32_t i = 1; i < BLOCKS; i++) blocks[i] = tn_block_new(b);
    tn_position(b, blocks[definition]);
    tn_value made = tn_unary(b, TN_NOT, tn_param(b, 0));
    for (uint32_t i = 0; i < BLOCKS; i++) {
        uint32_t block = graph->order[i];
        const uint32_t *next = graph->next[block];
        tn_position(b, blocks[block]);
        tn_value condition = tn_unary(b, TN_NOT, block == use ? made : tn_param(b, 0));
        if (next[0])
            tn_branch(b, condition, blocks[next[0]], blocks[next[1]]);
        else
            tn_return_void(b);
    }
    return tn_end(b);
}

static void uses_are_refused_exactly_when_undominated(void **state) {
    Fixture *f = *state;
    uint64_t seed = 1;
    int refused = 0;
    for (int i = 0; i < GRAPHS; i++) {
        Graph graph = random_graph(&seed);
        uint32_t definition = next_random(&seed) % BLOCKS, use = next_random(&seed) % BLOCKS;
        bool is_dominated = !reaches(&graph, 0, use, 1U << definition);
        assert_int_equal(builds(f, &graph, definition, use), is_dominated);
        if (!is_dominated) assert_int_equal(tn_context_error(f->cx)->code, TN_ERROR_FLOW);
        tn_clear_error(f->cx);
        refused += !is_dominated;
    }
    assert_in_range(refused, GRAPHS / 5, 4 * GRAPHS / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(uses_are_refused_exactly_when_undominated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
