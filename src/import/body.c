/* Builds a function from its nodes, in their order; and the nodes that lead from block to block. */
#include "import/importer.h"

#include <string.h>

static tn_block block_at(Importer *im, uint32_t number) {
    if (!im->blocks[number].owner) im->blocks[number] = tn_block_new(im->b);
    return im->blocks[number];
}

static Held import_block(Importer *im, const Node *node) {
    tn_position(im->b, block_at(im, node->extra));
    return NO_VALUE;
}

/* ---- Phis ---- */

static void make_phis(Importer *im, Span types) {
    im->phis = SCRATCH(im, tn_place *, types.count);
    for (uint32_t i = 0; i < types.count; i++) {
        uint32_t type = im->listing.words.items[types.first + i],
                 count = type_at(im, type)->leaf_count;
        const Leaf *leaves = import_leaves(im, type);
        im->phis[i] = SCRATCH(im, tn_place, count);
        for (uint32_t leaf = 0; leaf < count; leaf++)
            im->phis[i][leaf] = tn_local(im->b, shape_at(im, leaves[leaf].type)->plain, NULL);
    }
}

static Held import_phi(Importer *im, const Node *node) {
    uint32_t count = type_at(im, node->type)->leaf_count;
    const Leaf *leaves = import_leaves(im, node->type);
    Held *values = SCRATCH(im, Held, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = held_plain(leaves[i].type, tn_load(im->b, im->phis[node->extra][i]));
    return held_leaves(im, node->type, values);
}

static Held import_move(Importer *im, const Node *node) {
    const Held *value = operand(im, node, 0);
    for (uint32_t i = 0; i < type_at(im, value->type)->leaf_count; i++)
        tn_store(im->b, im->phis[node->extra][i], as_plain(im, &leaves_in(value)[i]));
    return NO_VALUE;
}

/* ---- Terminators ---- */

static Held import_jump(Importer *im, const Node *node) {
    tn_jump(im->b, block_at(im, node->extra));
    return NO_VALUE;
}

static Held import_branch(Importer *im, const Node *node) {
    const uint32_t *words = words_of(im, node);
    const Held *condition = operand(im, node, 0);
    tn_block if_true = block_at(im, words[1]), if_false = block_at(im, words[2]);
    tn_branch_hinted(im->b, as_plain(im, condition), if_true, if_false,
                     node->detail ? node->detail : condition->hint);
    return NO_VALUE;
}

static void switch_on_wide(Importer *im, const Node *node) {
    const uint32_t *words = words_of(im, node);
    for (uint32_t at = 1; at < node->words.count; at += 2) {
        tn_value matches =
            wide_compare(im, TN_EQ, false, operand(im, node, 0), operand(im, node, at));
        tn_block next = tn_block_new(im->b);
        tn_branch(im->b, matches, block_at(im, words[at + 1]), next);
        tn_position(im->b, next);
    }
    import_jump(im, node);
}

static Held import_switch(Importer *im, const Node *node) {
    const Held *value = operand(im, node, 0);
    if (value->as == AS_LEAVES) {
        switch_on_wide(im, node);
        return NO_VALUE;
    }
    uint32_t count = node->words.count / 2;
    tn_case *cases = SCRATCH(im, tn_case, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = (tn_case){as_integer(im, operand(im, node, 2 * i + 1), false),
                             .target = block_at(im, words_of(im, node)[2 * i + 2])};
    tn_value chosen = as_integer(im, value, false);
    tn_switch(im->b, chosen, cases, count, block_at(im, node->extra));
    return NO_VALUE;
}

static Held import_unreachable(Importer *im, const Node *node) {
    (void)node;
    tn_unreachable(im->b);
    return NO_VALUE;
}

/* ---- Exceptions ---- */

static Held import_handler(Importer *im, const Node *node) {
    const uint32_t *next = words_of(im, node), *end = next + node->words.count;
    tn_clause *clauses = SCRATCH(im, tn_clause, node->words.count);
    size_t count = 0;
    for (; next < end; next += 2 + next[1]) {
        tn_global *types = ARENA_ARRAY(&im->scratch, tn_global, next[1] + 1);
        for (uint32_t i = 0; i < next[1]; i++)
            types[i].symbol = im->symbols.items[next[2 + i]].symbol;
        clauses[count++] = (tn_clause){next[0], *types, types, next[1]};
    }
    im->blocks[node->extra] = tn_landing_new(im->b, clauses, count);
    return NO_VALUE;
}

static void check_exception(Importer *im, uint32_t type) {
    const Leaf *leaves = import_leaves(im, type);
    if (type_at(im, type)->leaf_count != 2 || leaves[0].type != LISTED_POINTER ||
        leaves[1].type != LISTED_I32)
        import_refuse(im, "an exception that is not { ptr, i32 }");
}

static Held import_landing(Importer *im, const Node *node) {
    check_exception(im, node->type);
    tn_block block = im->blocks[node->extra];
    Held *parts = SCRATCH(im, Held, 2);
    parts[0] = (Held){tn_block_param(im->b, block, 0), .type = LISTED_POINTER, .as = AS_POINTER};
    parts[1] = held_plain(LISTED_I32, tn_block_param(im->b, block, 1));
    return held_leaves(im, node->type, parts);
}

static Held import_resume(Importer *im, const Node *node) {
    const Held *thrown = operand(im, node, 0);
    check_exception(im, thrown->type);
    tn_value exception =
        tn_bit_cast(im->b, tn_exception_type(im->cx), as_plain(im, &thrown->leaves[0]));
    tn_resume_with(im->b, exception, as_plain(im, &thrown->leaves[1]));
    return NO_VALUE;
}

/* ---- The function ---- */

static Translation *const translations[NODE_OP_COUNT] = {
    [NODE_NUMBER] = import_number,
    [NODE_ADDRESS] = import_address,
    [NODE_ZERO] = import_zero,
    [NODE_AGGREGATE] = import_aggregate,
    [NODE_BLOCK] = import_block,
    [NODE_PHI] = import_phi,
    [NODE_MOVE] = import_move,
    [NODE_JUMP] = import_jump,
    [NODE_BRANCH] = import_branch,
    [NODE_SWITCH] = import_switch,
    [NODE_RETURN] = import_return,
    [NODE_UNREACHABLE] = import_unreachable,
    [NODE_HANDLER] = import_handler,
    [NODE_LANDING] = import_landing,
    [NODE_RESUME] = import_resume,
    [NODE_INTEGER] = import_integer,
    [NODE_FLOAT] = import_float,
    [NODE_NEGATE] = import_negate,
    [NODE_COMPARE] = import_compare,
    [NODE_FLOAT_COMPARE] = import_float_compare,
    [NODE_SELECT] = import_select,
    [NODE_FREEZE] = import_freeze,
    [NODE_CONVERT] = import_convert,
    [NODE_BIT_CAST] = import_bit_cast,
    [NODE_EXTRACT] = import_extract,
    [NODE_INSERT] = import_insert,
    [NODE_EXTRACT_LANE] = import_extract_lane,
    [NODE_INSERT_LANE] = import_insert_lane,
    [NODE_SHUFFLE] = import_shuffle,
    [NODE_LOCAL] = import_local,
    [NODE_ALLOCATE] = import_allocate,
    [NODE_LIFETIME] = import_lifetime,
    [NODE_STEP] = import_step,
    [NODE_LOAD] = import_load,
    [NODE_STORE] = import_store,
    [NODE_RANGE] = import_range,
    [NODE_UPDATE] = import_update,
    [NODE_EXCHANGE] = import_exchange,
    [NODE_FENCE] = import_fence,
    [NODE_NEXT_ARGUMENT] = import_next_argument,
    [NODE_CALL] = import_call,
    [NODE_INTRINSIC] = import_intrinsic,
    [NODE_ASSEMBLY] = import_assembly,
};

static tn_func own_function(const Importer *im) {
    const Bound *bound = &im->symbols.items[im->definition->symbol];
    return (tn_func){bound->copy.owner ? bound->copy : bound->symbol};
}

/* What the function does without makes no difference to its meaning. Nor does calling for atomics
 * on AArch64, whose helpers a JIT could not find, for they are only in an archive. */
static bool is_needed_feature(const char *feature) {
    return *feature == '+' && strncmp(feature, "+outline-atomics", strlen("+outline-atomics")) != 0;
}

void use_machine(Importer *im) {
    if (im->has_features || !im->definition->features) return;
    im->has_features = true;
    const char *next = listed_text(&im->listing, im->definition->features);
    char *added = ARENA_ARRAY(&im->scratch, char, strlen(next) + 1), *end = added;
    for (size_t length; *next; next += length) {
        length = strcspn(next, ",");
        length += next[length] == ',';
        if (is_needed_feature(next)) end = (char *)memcpy(end, next, length) + length;
    }
    tn_set_features(im->m, own_function(im), added);
}

static void begin_function(Importer *im, const Definition *definition) {
    const ListedSymbol *listed = &im->listing.symbols.items[definition->symbol];
    im->definition = definition;
    im->has_features = false;
    if (definition->location)
        tn_set_source(im->m, own_function(im).symbol,
                      listed->name ? listed_text(&im->listing, listed->name) : NULL,
                      import_location(im, definition->location));
    im->b = tn_begin(im->m, own_function(im));
    import_check(im);
    im->held = SCRATCH(im, Held, definition->nodes.count);
    im->held[0] = NO_VALUE;
    im->blocks = ARENA_ARRAY(&im->scratch, tn_block, definition->block_count);
    if (definition->personality)
        tn_set_personality(im->b, (tn_func){im->symbols.items[definition->personality].symbol});
    receive_arguments(im);
    make_phis(im, definition->phis);
}

void import_body(Importer *im, const Definition *definition) {
    const Bound *bound = &im->symbols.items[definition->symbol];
    if (bound->is_redundant && !bound->copy.owner) return;
    begin_function(im, definition);
    const Node *nodes = im->listing.nodes.items + definition->nodes.first;
    for (uint32_t i = 1; i < definition->nodes.count; i++) {
        const Node *node = &nodes[i];
        if (node->op == NODE_NOTHING) continue;
        if (UNLIKELY(node->location != im->location) && node->op != NODE_BLOCK)
            move_to_location(im, node->location);
        im->held[i] = translations[node->op](im, node);
    }
    leave_frames(im);
    tn_end(im->b);
}
