/* Random functions: their signatures, their calls, and a flow graph with any edges at all. */
#include "twin.h"

#include <stdlib.h>

enum { MAX_BLOCKS = 10, MAX_EDGES = 2 * MAX_BLOCKS, MAX_CASES = 12, FUEL = 9 };

/* The types of a variadic function's further arguments follow those of its parameters. */
typedef struct Function {
    tn_func func;
    tn_type signature, result, arguments[MAX_PARAMS];
    uint32_t param_count, argument_count;
    uint32_t flags;
    bool takes_only_words; /* so that a tail call can pass anything */
} Function;

typedef struct Node {
    tn_block block;
    tn_type param; /* or zeroed */
    uint32_t edges[MAX_EDGES], edge_count;
    uint32_t dominators;
} Node;

typedef struct Program {
    Generator g; /* first, so that it leads back here */
    Function functions[FUNCTIONS_PER_PROGRAM];
    uint32_t current;
    Node nodes[MAX_BLOCKS];
    uint32_t node_count;
    tn_place fuel;
} Program;

OwnName own_name(const Generator *g, const char *stem) {
    OwnName name;
    snprintf(name.text, sizeof name.text, g->has_siblings ? "%s_%" PRIu64 : "%s", stem, g->seed);
    return name;
}

tn_type entry_signature(tn_context *cx) {
    return TN_SIGNATURE(cx, tn_uint(cx, 64), tn_uint(cx, 64), tn_uint(cx, 64));
}

tn_type log_type(tn_context *cx) {
    return tn_array(cx, tn_uint(cx, 64), LOG_LENGTH);
}

/* ---- Signatures and calls ---- */

tn_type passed_type(Generator *g) {
    if (one_in(g, 12)) return g->record;
    if (!one_in(g, 8)) return palette_type(g);
    tn_type first = palette_type(g), second = random_number_type(g);
    return tn_tuple(g->cx, TN_LAYOUT_C, TN_TYPES(first, second));
}

static tn_type promoted_type(Generator *g) {
    tn_type types[] = {tn_int(g->cx, 32), g->u64, tn_float(g->cx, 64), float_type(g, 80)};
    return types[below(g, 4)];
}

static bool is_word(Generator *g, tn_type type) {
    return kind_of(g, type) != TN_KIND_STRUCT && !lane_count(g, type) &&
           tn_size_of(g->cx, type) <= 8;
}

static bool is_tenon(const Function *f) {
    return f->flags & (TN_SIGNATURE_TENON | TN_SIGNATURE_TAIL);
}

/* The first parameter is the function's entropy. */
static void choose_signature(Generator *g, Function *f, const Function *before) {
    static const uint32_t conventions[] = {0,
                                           0,
                                           0,
                                           TN_SIGNATURE_VARIADIC,
                                           TN_SIGNATURE_TAIL,
                                           TN_SIGNATURE_TENON,
                                           TN_SIGNATURE_TENON,
                                           TN_SIGNATURE_TENON};
    bool follows = before && is_tenon(before) && one_in(g, 2);
    f->flags = follows ? before->flags : conventions[below(g, 8)];
    bool is_variadic = f->flags == TN_SIGNATURE_VARIADIC;
    f->result = follows ? before->result : passed_type(g);
    f->argument_count = 1 + below(g, one_in(g, 4) ? MAX_PARAMS : 3);
    f->param_count = is_variadic ? 1 + below(g, f->argument_count) : f->argument_count;
    f->takes_only_words = !is_variadic;
    f->arguments[0] = g->u64;
    for (uint32_t index = 1; index < f->argument_count; index++) {
        f->arguments[index] = index < f->param_count ? passed_type(g) : promoted_type(g);
        f->takes_only_words &= is_word(g, f->arguments[index]);
    }
    f->signature = tn_signature(g->cx, f->result, f->arguments, f->param_count, f->flags);
}

static void declare(Program *p, uint32_t index) {
    Generator *g = &p->g;
    Function *f = &p->functions[index];
    bool is_entry = index == FUNCTIONS_PER_PROGRAM - 1;
    if (is_entry)
        *f = (Function){.signature = entry_signature(g->cx),
                        .result = g->u64,
                        .arguments = {g->u64, g->u64},
                        .param_count = 2,
                        .argument_count = 2};
    else if (index > 0 && one_in(g, 3))
        *f = f[-1];
    else
        choose_signature(g, f, index > 0 ? f - 1 : NULL);
    f->func = tn_declare(
        g->m, own_name(g, is_entry ? ENTRY_NAME : (char[]){'f', (char)('0' + index), 0}).text,
        f->signature);
    if (!is_entry && one_in(g, 2)) tn_set_linkage(g->m, f->func.symbol, TN_LINKAGE_INTERNAL);
    if (!one_in(g, 4)) tn_add_attributes(g->m, f->func, TN_FUNC_NOINLINE);
}

static void pick_arguments(Generator *g, const Function *callee, tn_value *arguments) {
    arguments[0] = twin_binary(g, TN_XOR, TN_WRAPPING, g->entropy, twin_load(g, g->hash));
    for (uint32_t index = 1; index < callee->argument_count; index++)
        arguments[index] = pick(g, callee->arguments[index]);
}

/* To `callee`, or to the one before it if that has the same type. */
static tn_value function_pointer(Program *p, const Function *callee) {
    Generator *g = &p->g;
    tn_value pointer = twin_func_value(g, callee->func);
    if (callee == p->functions || callee[-1].signature.index != callee->signature.index ||
        callee->param_count != callee->argument_count ||
        callee[-1].argument_count != callee->argument_count)
        return pointer;
    return twin_select(g, pick(g, tn_bool(g->cx)), pointer, twin_func_value(g, callee[-1].func));
}

static void add_call(Program *p, const Function *callee) {
    Generator *g = &p->g;
    tn_value arguments[MAX_PARAMS];
    pick_arguments(g, callee, arguments);
    keep(g, one_in(g, 2) ? twin_call(g, callee->func, arguments, callee->argument_count)
                         : twin_call_indirect(g, function_pointer(p, callee), arguments,
                                              callee->argument_count));
}

bool add_large_call(Generator *g) {
    Program *p = (Program *)g;
    if (p->current > 0) add_call(p, &p->functions[below(g, p->current)]);
    return p->current > 0;
}

static bool can_tail_call(Generator *g, const Function *f, const Function *callee) {
    if (is_tenon(f) && callee->flags == f->flags)
        return tn_same_type(g->cx, f->result, callee->result);
    return f->takes_only_words && callee->signature.index == f->signature.index;
}

/* The first entries of the log are for the functions' hashes. */
static void leave(Program *p) {
    Generator *g = &p->g;
    const Function *f = &p->functions[p->current];
    tn_place last = twin_element(g, twin_global_place(g, g->log), word(g, p->current));
    twin_store(g, last, twin_load(g, g->hash));
    if (p->current > 0 && can_tail_call(g, f, f - 1) && one_in(g, 2)) {
        tn_value arguments[MAX_PARAMS];
        pick_arguments(g, f - 1, arguments);
        twin_tail_call_indirect(g, function_pointer(p, f - 1), arguments, f[-1].param_count);
    } else {
        twin_return(g, pick(g, f->result));
    }
}

/* ---- The flow graph ---- */

static void add_edge(Program *p, uint32_t from, uint32_t to) {
    Node *node = &p->nodes[from];
    node->edges[node->edge_count++] = to;
}

static void find_dominators(Program *p) {
    for (uint32_t index = 0; index < p->node_count; index++)
        p->nodes[index].dominators = index ? UINT32_MAX : 1;
    for (uint32_t round = 0; round < p->node_count; round++)
        for (const Node *from = p->nodes; from < p->nodes + p->node_count; from++)
            for (const uint32_t *to = from->edges; to < from->edges + from->edge_count; to++)
                p->nodes[*to].dominators &= from->dominators | 1U << *to;
}

/* Each node is reached from an earlier one, so its dominators are built before it. */
static void choose_graph(Program *p) {
    Generator *g = &p->g;
    p->node_count = 1 + below(g, one_in(g, 4) ? MAX_BLOCKS : 3);
    p->nodes[0] = (Node){.block = tn_current_block(g->b)};
    for (uint32_t index = 1; index < p->node_count; index++) {
        Node *node = &p->nodes[index];
        *node = (Node){.param = one_in(g, 4) ? palette_type(g) : (tn_type){0}};
        node->block = twin_block_new_with(g, &node->param, node->param.owner != 0);
        add_edge(p, one_in(g, 2) ? index - 1 : below(g, index), index);
    }
    for (uint32_t count = 2 * (p->node_count - 1) * below(g, 3) / 4; count > 0; count--) {
        uint32_t from = one_in(g, 2) ? p->node_count - 1 : below(g, p->node_count);
        add_edge(p, from, 1 + below(g, p->node_count - 1));
    }
    find_dominators(p);
}

/* A block that leads to the node: its own, unless it has a parameter to be given. */
static tn_block way_to(Generator *g, const Node *node) {
    if (!node->param.owner) return node->block;
    tn_value argument = pick(g, node->param);
    tn_block here = tn_current_block(g->b), way = tn_block_new(g->b);
    twin_position(g, way);
    twin_jump_with(g, node->block, argument);
    twin_position(g, here);
    return way;
}

/* The value is `origin` plus a little. The cases lie around that, close together or far apart. */
static void add_switch(Generator *g, const tn_block *targets, uint32_t target_count) {
    static const uint32_t widths[] = {8, 16, 32, 41, 64, 128};
    uint32_t bits = widths[below(g, 6)], count = target_count - 1 + below(g, MAX_CASES);
    tn_type type = one_in(g, 2) ? tn_int(g->cx, bits) : tn_uint(g->cx, bits);
    int64_t stride = bits > 8 && one_in(g, 2) ? 100 : 1, next = 0;
    int64_t origin = one_in(g, 2) ? 0 : (int64_t)1 << (bits > 64 ? 62 : bits - 5);
    if (tn_is_signed(g->cx, type)) origin = one_in(g, 2) ? -origin : -5 * stride;
    tn_case cases[MAX_EDGES + MAX_CASES];
    for (uint32_t index = 0; index < count; index++) {
        int64_t first = next + one_in(g, 3), last = first + one_in(g, 4);
        cases[index] = (tn_case){twin_int_value(g, type, origin + first * stride),
                                 twin_int_value(g, type, origin + last * stride),
                                 targets[(index + 1) % target_count]};
        next = last + 1;
    }
    tn_value value = twin_cast(g, TN_WRAPPING, type, pick_masked(g, 15));
    value = twin_binary(g, TN_MUL, TN_WRAPPING, value, twin_int_value(g, type, stride));
    value = twin_binary(g, TN_ADD, TN_WRAPPING, value, twin_int_value(g, type, origin));
    twin_switch(g, value, cases, count, targets[0]);
}

static void burn_fuel(Program *p) {
    Generator *g = &p->g;
    tn_value one = small_number(g, g->u8, 1);
    twin_store(g, p->fuel, twin_binary_or_jump(g, TN_SUB, twin_load(g, p->fuel), one, g->exit));
}

static void add_terminator(Program *p, const Node *node) {
    Generator *g = &p->g;
    tn_block targets[MAX_EDGES];
    bool loops = false;
    for (uint32_t index = 0; index < node->edge_count; index++) {
        targets[index] = way_to(g, &p->nodes[node->edges[index]]);
        loops |= node->edges[index] <= g->block;
    }
    if (loops) burn_fuel(p);
    if (node->edge_count == 0)
        one_in(g, 2) ? leave(p) : twin_jump(g, g->exit);
    else if (node->edge_count == 1)
        twin_jump(g, targets[0]);
    else if (node->edge_count == 2 && !one_in(g, 4))
        twin_branch_hinted(g, pick(g, tn_bool(g->cx)), targets[0], targets[1], below(g, 3));
    else if (one_in(g, 4))
        twin_jump_indirect(
            g, twin_binary(g, TN_REM, TN_CHECKED, pick(g, g->u64), word(g, node->edge_count)),
            targets, node->edge_count);
    else
        add_switch(g, targets, node->edge_count);
}

/* ---- Bodies ---- */

/* What it made is observed only at its end, which keeps the registers full. */
static void fill_block(Program *p, const Node *node, uint32_t first_new) {
    Generator *g = &p->g;
    if (node->param.owner) keep(g, twin_block_param(g, node->block));
    for (uint32_t count = below(g, one_in(g, 12) ? 24 : 5); count > 0; count--) add_statement(g);
    for (uint32_t index = g->pool_count; index-- > first_new;)
        if (!one_in(g, 3)) observe(g, g->pool[index].value);
    observe(g, pick_any(g));
    add_terminator(p, node);
}

static void receive_arguments(Generator *g, const Function *f) {
    for (uint32_t index = 0; index < f->param_count; index++) keep(g, twin_param(g, index));
    if (f->argument_count == f->param_count) return;
    tn_place list = twin_local(g, tn_c(g->cx, TN_C_VA_LIST), NULL);
    tn_va_start(g->b, list);
    for (uint32_t index = f->param_count; index < f->argument_count; index++)
        keep(g, twin_va_arg(g, list, f->arguments[index], index));
}

void begin_function(Generator *g, tn_func function) {
    twin_begin(g, function);
    g->pool_count = g->block = 0;
    g->dominators = 1;
    g->exit = tn_block_new(g->b);
    g->entropy = twin_param(g, 0);
    g->hash = twin_local(g, g->u64, "hash");
    twin_store(g, g->hash, g->entropy);
}

/* So that no exception leaves the program. */
static void catch_everything(Generator *g) {
    tn_block body = tn_current_block(g->b), handler = tn_catch_all_new(g->b);
    twin_enter_catch_all(g, handler);
    twin_return(g, twin_load(g, g->hash));
    twin_position(g, body);
    tn_set_handler(g->b, handler);
}

static void begin_body(Program *p) {
    Generator *g = &p->g;
    begin_function(g, p->functions[p->current].func);
    p->fuel = twin_local(g, g->u8, "fuel");
    twin_store(g, p->fuel, small_number(g, g->u8, FUEL));
    receive_arguments(g, &p->functions[p->current]);
    add_places(g);
    if (p->current < FUNCTIONS_PER_PROGRAM - 1) return;
    if (g->has_exceptions) catch_everything(g);
    for (uint32_t index = 0; index < p->current; index++) add_call(p, &p->functions[index]);
}

/* The exit can be reached from anywhere, so it uses only what the first statement could. */
static void define(Program *p) {
    Generator *g = &p->g;
    begin_body(p);
    uint32_t certain_count = g->pool_count;
    choose_graph(p);
    for (g->block = 0; g->block < p->node_count; g->block++) {
        const Node *node = &p->nodes[g->block];
        if (g->block > 0) twin_position(g, node->block);
        g->dominators = node->dominators;
        fill_block(p, node, g->block ? g->pool_count : 0);
    }
    twin_position(g, g->exit);
    g->pool_count = certain_count;
    g->block = 0;
    observe(g, twin_load(g, g->places[below(g, g->place_count)]));
    leave(p);
    twin_end(g);
}

static tn_global zeroed_global(Generator *g, const char *name, tn_type type, uint32_t flags) {
    tn_global global = tn_declare_global(g->m, own_name(g, name).text, type, flags);
    twin_define_zeroed(g, global);
    return global;
}

static void begin_program(Generator *g) {
    g->file = tn_source_file(g->cx, "random.src");
    g->u64 = tn_uint(g->cx, 64);
    g->u8 = tn_uint(g->cx, 8);
    for (int index = 0; index < PALETTE_SIZE; index++) g->palette[index] = random_type(g);
    g->record = tn_tuple(g->cx, TN_LAYOUT_C, g->palette, PALETTE_SIZE);
    g->global = zeroed_global(g, "shared", g->record, 0);
    g->thread_local = zeroed_global(g, "own", palette_type(g), TN_GLOBAL_THREAD_LOCAL);
    g->log = zeroed_global(g, LOG_NAME, log_type(g->cx), 0);
    g->has_exceptions = one_in(g, 2);
    g->thrown[0] = palette_type(g);
    g->thrown[1] = passed_type(g);
    twin_define_thrown(g);
    tn_set_thread_model(g->m, g->thread_local, below(g, TN_THREAD_LOCAL_EXEC + 1));
    g->log_count = FUNCTIONS_PER_PROGRAM;
    for (uint32_t i = one_in(g, 3) ? 0 : ALIAS_CLASSES; i < ALIAS_CLASSES; i++)
        g->alias_classes[i] = tn_alias_class_new(g->m, g->alias_classes[below(g, ALIAS_CLASSES)]);
}

static Sibling generate(tn_module *m, uint64_t seed, FILE *c_text, bool has_siblings) {
    Program *p = calloc(1, sizeof *p);
    if (!p) abort();
    p->g.state = p->g.seed = seed;
    p->g.has_siblings = has_siblings;
    p->g.twin.text = c_text;
    p->g.cx = tn_module_context(m);
    p->g.m = m;
    begin_program(&p->g);
    while (p->g.small_count < SMALL_FUNCTIONS) add_small_function(&p->g);
    for (p->current = 0; p->current < FUNCTIONS_PER_PROGRAM; p->current++) {
        declare(p, p->current);
        define(p);
    }
    Sibling made = {p->functions[FUNCTIONS_PER_PROGRAM - 1].func, p->g.log};
    twin_publish(&p->g, made.entry);
    free(p);
    return made;
}

tn_module *new_random_module(tn_context *cx) {
    tn_module *m = tn_module_new(cx, "random");
    tn_set_panic_handler(m, tn_declare(m, PANIC_NAME, tn_panic_signature(cx)));
    return m;
}

Sibling generate_sibling(tn_module *m, uint64_t seed) {
    return generate(m, seed, NULL, true);
}

tn_module *generate_twins(tn_context *cx, uint64_t seed, FILE *c_text) {
    tn_module *m = new_random_module(cx);
    if (m) generate(m, seed, c_text, false);
    return m;
}

tn_module *generate_program(tn_context *cx, uint64_t seed) {
    return generate_twins(cx, seed, NULL);
}
