/* Random functions that hold cells in values, places and locals, across branches, loops and
 * handlers. Built with plain pointers and no collector, the same function is its own reference. */
#include "tests/support/random.h"

#include "collector.h"
#include "program.h"
#include "tenon/exception.h"

enum { MOST_HELD = 512, LOCALS = 3, DEEPEST = 3 };

/* A value of each kind, and a place within a cell, that were made together. */
typedef struct Held {
    tn_value cell, pair, variant;
    tn_place item;
} Held;

typedef struct Generator {
    Program *p;
    tn_builder *b;
    uint64_t seed;
    tn_type pair, variant;
    tn_func maybe_throw;
    tn_place sum, cells[LOCALS], pairs[LOCALS], variants[LOCALS];
    Held held[MOST_HELD]; /* those that dominate the current block */
    uint32_t held_count;
} Generator;

static uint32_t below(Generator *g, uint32_t limit) {
    return (uint32_t)(next_random(&g->seed) % limit);
}

static Held any_held(Generator *g) {
    return g->held[below(g, g->held_count)];
}

static void mix(Generator *g, tn_value x) {
    tn_value sum = tn_binary(g->b, TN_MUL, TN_WRAPPING, tn_load(g->b, g->sum), number(g->p, 31));
    tn_store(g->b, g->sum, tn_binary(g->b, TN_ADD, TN_WRAPPING, sum, x));
}

static tn_value sum_modulo(Generator *g, uint64_t modulus) {
    return tn_rem(g->b, tn_load(g->b, g->sum), number(g->p, modulus));
}

static tn_value coin(Generator *g) {
    return tn_compare(g->b, TN_LT, sum_modulo(g, 7), number(g->p, 1 + below(g, 6)));
}

static tn_value any_cell(Generator *g) {
    switch (below(g, 6)) {
    case 0: return tn_load(g->b, g->cells[below(g, LOCALS)]);
    case 1: return tn_member_at(g->b, any_held(g).pair, below(g, 2));
    case 2: {
        tn_place pair = g->pairs[below(g, LOCALS)];
        return tn_load(g->b, tn_field_at(g->b, pair, below(g, 2)));
    }
    case 3: return make_cell(g->p, below(g, 1000));
    default: return any_held(g).cell;
    }
}

static tn_value any_pair(Generator *g) {
    if (below(g, 3) == 0) return tn_load(g->b, g->pairs[below(g, LOCALS)]);
    tn_value first = any_cell(g), second = any_cell(g);
    return tn_make_aggregate(g->b, g->pair, TN_VALUES(first, second));
}

static tn_value any_variant(Generator *g) {
    switch (below(g, 3)) {
    case 0: return tn_load(g->b, g->variants[below(g, LOCALS)]);
    case 1: return tn_make_variant(g->b, g->variant, 0, tn_load(g->b, g->sum));
    default: return tn_make_variant(g->b, g->variant, 1, any_cell(g));
    }
}

static void hold(Generator *g) {
    Held held = {.cell = any_cell(g)};
    held.pair = any_pair(g);
    held.variant = any_variant(g);
    tn_place items = cell_field(g->p, any_cell(g), "items");
    held.item = tn_element(g->b, items, sum_modulo(g, CELL_ITEMS));
    if (g->held_count < MOST_HELD) g->held[g->held_count++] = held;
}

static void mix_variant(Generator *g, tn_value variant) {
    tn_builder *b = g->b;
    tn_block has_cell = tn_block_new(b), done = tn_block_new(b);
    tn_value tag = tn_cast(b, TN_CHECKED, g->p->usize, tn_tag(b, variant));
    tn_branch(b, tn_compare(b, TN_EQ, tag, number(g->p, 1)), has_cell, done);
    tn_position(b, has_cell);
    mix(g, id_of(g->p, tn_member_at(b, variant, 1)));
    tn_jump(b, done);
    tn_position(b, done);
}

static void store_somewhere(Generator *g) {
    uint32_t local = below(g, LOCALS), kind = below(g, 5);
    tn_place places[] = {g->cells[local], tn_field_at(g->b, g->pairs[local], below(g, 2)),
                         g->pairs[local], g->variants[local], any_held(g).item};
    tn_value value = kind < 2    ? any_cell(g)
                     : kind == 2 ? any_pair(g)
                     : kind == 3 ? any_variant(g)
                                 : tn_load(g->b, g->sum);
    tn_store(g->b, places[kind], value);
}

static void statements(Generator *g, uint32_t depth);

/* Ends in a jump to `next` with a cell. */
static void arm(Generator *g, tn_block block, tn_block next, uint32_t depth) {
    uint32_t held_count = g->held_count;
    tn_position(g->b, block);
    statements(g, depth + 1);
    tn_jump_with(g->b, next, TN_VALUES(any_cell(g)));
    g->held_count = held_count;
}

static void join_at(Generator *g, tn_block join) {
    tn_position(g->b, join);
    Held held = any_held(g);
    held.cell = tn_block_param(g->b, join, 0);
    if (g->held_count < MOST_HELD) g->held[g->held_count++] = held;
}

static void choice(Generator *g, uint32_t depth) {
    tn_block first = tn_block_new(g->b), second = tn_block_new(g->b);
    tn_block join = tn_block_new_with(g->b, &g->p->pointer, 1);
    tn_branch(g->b, coin(g), first, second);
    arm(g, second, join, depth);
    arm(g, first, join, depth);
    join_at(g, join);
}

static void loop(Generator *g, uint32_t depth) {
    tn_builder *b = g->b;
    tn_place turns = local_with(g->p, number(g->p, 1 + below(g, 4)));
    tn_block test = tn_block_new_with(b, &g->p->pointer, 1);
    tn_block body = tn_block_new(b), done = tn_block_new(b);
    tn_jump_with(b, test, TN_VALUES(any_cell(g)));
    join_at(g, test);
    tn_store(b, turns, tn_sub(b, tn_load(b, turns), number(g->p, 1)));
    tn_branch(b, tn_compare(b, TN_EQ, tn_load(b, turns), number(g->p, 0)), done, body);
    arm(g, body, test, depth);
    tn_position(b, done);
}

static void attempt(Generator *g, uint32_t depth) {
    tn_builder *b = g->b;
    tn_block outer = tn_current_handler(b), caught = tn_catch_new(b, g->p->usize);
    tn_block body = tn_block_new(b), join = tn_block_new_with(b, &g->p->pointer, 1);
    tn_jump(b, body);
    tn_set_handler(b, caught);
    arm(g, body, join, depth);
    tn_set_handler(b, outer);
    arm(g, caught, join, depth);
    join_at(g, join);
}

static void statements(Generator *g, uint32_t depth) {
    for (uint32_t left = 2 + below(g, depth ? 6 : 20); left > 0; left--) {
        switch (below(g, depth < DEEPEST ? 12 : 9)) {
        case 0: hold(g); break;
        case 1: run_collector(g->p); break;
        case 2: mix(g, tn_load(g->b, any_held(g).item)); break;
        case 3: mix_variant(g, any_held(g).variant); break;
        case 4:
        case 5: mix(g, id_of(g->p, any_cell(g))); break;
        case 6:
            if (tn_current_handler(g->b).owner) tn_call(g->b, g->maybe_throw, TN_VALUES(coin(g)));
            break;
        case 7:
        case 8: store_somewhere(g); break;
        case 9: choice(g, depth); break;
        case 10: loop(g, depth); break;
        default: attempt(g, depth); break;
        }
    }
}

static tn_func define_maybe_throw(Program *p) {
    tn_func function = tn_declare(p->m, NULL, TN_SIGNATURE(p->cx, p->none, tn_bool(p->cx)));
    tn_builder *b = p->b = tn_begin(p->m, function);
    tn_block throws = tn_block_new(b), returns = tn_block_new(b);
    run_collector(p);
    tn_branch(b, tn_param(b, 0), throws, returns);
    tn_position(b, throws);
    tn_throw(b, number(p, 0));
    tn_position(b, returns);
    tn_return_void(b);
    tn_end(b);
    return function;
}

static void start_locals(Generator *g) {
    Program *p = g->p;
    g->sum = local_with(p, number(p, 1));
    for (uint32_t i = 0; i < LOCALS; i++) {
        tn_value cell = make_cell(p, i);
        g->held[i] = (Held){cell, tn_make_aggregate(g->b, g->pair, TN_VALUES(cell, cell)),
                            tn_make_variant(g->b, g->variant, 1, cell),
                            tn_element(g->b, cell_field(p, cell, "items"), number(p, i))};
        g->cells[i] = local_with(p, cell);
        g->pairs[i] = local_with(p, g->held[i].pair);
        g->variants[i] = local_with(p, g->held[i].variant);
    }
    g->held_count = LOCALS;
}

void build_random(Program *p, const char *name, uint64_t seed) {
    Generator g = {.p = p, .seed = seed, .maybe_throw = define_maybe_throw(p)};
    g.pair = tn_tuple(p->cx, TN_LAYOUT_AUTO, TN_TYPES(p->pointer, p->pointer));
    g.variant =
        tn_tagged_union(p->cx, "Variant", TN_FIELDS({"number", p->usize}, {"cell", p->pointer}));
    g.b = p->b = tn_begin(p->m, tn_declare(p->m, name, TN_SIGNATURE(p->cx, p->usize)));
    start_locals(&g);
    statements(&g, 0);
    tn_return(g.b, tn_load(g.b, g.sum));
    tn_end(g.b);
}
