/* Lists a function's blocks so that each definition comes before its uses. A phi becomes a variable
 * that each edge writes, and that its block reads at once. */
#include "import/reader/reader.h"

uint32_t add_node(Reader *r, Node node, uint32_t mark) {
    Listing *listing = &r->listing;
    node.location = r->body.location;
    node.words = (Span){listing->words.count, r->pending.count - mark};
    (void)vector_reserve(&r->heap, &listing->words, node.words.count);
    for (uint32_t i = mark; i < r->pending.count; i++)
        listing->words.items[listing->words.count++] = r->pending.items[i];
    r->pending.count = mark;
    return LIST(r, nodes, node) - r->body.first_node;
}

uint32_t add_number(Reader *r, uint32_t type, uint64_t number) {
    push_two_words(r, number);
    return add_node(r, (Node){NODE_NUMBER, .type = type}, r->pending.count - 2);
}

static uint32_t add_bare(Reader *r, NodeOp op, uint32_t extra) {
    return add_node(r, (Node){op, .extra = extra}, r->pending.count);
}

static void give_result(Reader *r, LLVMValueRef instruction, uint32_t node) {
    if (listed_node(r, node)->type != LISTED_VOID) remember(r, &r->body.nodes, instruction, node);
}

/* ---- Edges ---- */

static uint32_t add_block(Reader *r, LLVMBasicBlockRef block) {
    vector_push(&r->heap, &r->body.blocks, {.block = block});
    return r->body.blocks.count - 1;
}

static uint32_t number_of(Reader *r, LLVMBasicBlockRef block) {
    uint32_t known = recall(&r->body.nodes, block);
    return (known ? known : remember(r, &r->body.nodes, block, add_block(r, block) + 1)) - 1;
}

static uint64_t edge_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static LLVMValueRef as_phi(LLVMValueRef instruction) {
    return reading.IsAPHINode(instruction);
}

static void prepare_phis(Reader *r, uint32_t number, LLVMValueRef first) {
    BodyReader *body = &r->body;
    body->blocks.items[number].has_phis = true;
    body->blocks.items[number].first_phi = body->phi_types.count;
    for (LLVMValueRef phi = first; phi; phi = as_phi(reading.GetNextInstruction(phi)))
        vector_push(&r->heap, &body->phi_types, list_value_type(r, reading.TypeOf(phi)));
    for (unsigned i = 0, count = reading.CountIncoming(first); i < count; i++) {
        uint32_t from = number_of(r, reading.GetIncomingBlock(first, i));
        map_put(&r->heap, &body->incoming, edge_key(from, number), i + 1);
    }
}

/* Notes that control goes there, and gives the block's number. */
static uint32_t want(Reader *r, LLVMBasicBlockRef block) {
    uint32_t number = number_of(r, block);
    BlockFacts *facts = &r->body.blocks.items[number];
    if (facts->state == BLOCK_WANTED || facts->state == BLOCK_LISTED) return number;
    if (facts->state == BLOCK_PASSED) vector_push(&r->heap, &r->body.overdue, number);
    facts->state = BLOCK_WANTED;
    LLVMValueRef phi = as_phi(reading.GetFirstInstruction(block));
    if (phi) prepare_phis(r, number, phi);
    return number;
}

/* A block's phis nearly always have their edges in one order. */
static void write_phis(Reader *r, uint32_t from, uint32_t to) {
    BlockFacts target = r->body.blocks.items[to];
    if (!target.has_phis) return;
    LLVMBasicBlockRef source = r->body.blocks.items[from].block;
    unsigned position = (unsigned)map_get(&r->body.incoming, edge_key(from, to)) - 1;
    uint32_t number = target.first_phi;
    for (LLVMValueRef phi = reading.GetFirstInstruction(target.block); phi;
         phi = as_phi(reading.GetNextInstruction(phi))) {
        while (reading.GetIncomingBlock(phi, position) != source)
            position = (position + 1) % reading.CountIncoming(phi);
        push_value(r, reading.GetIncomingValue(phi, position));
        add_node(r, (Node){NODE_MOVE, .extra = number++}, r->pending.count - 1);
    }
}

static uint32_t follow(Reader *r, uint32_t from, LLVMValueRef terminator, unsigned successor) {
    uint32_t to = want(r, reading.GetSuccessor(terminator, successor));
    write_phis(r, from, to);
    return to;
}

/* ---- Terminators ---- */

/* What a false llvm.is.constant guards may name functions that exist nowhere. */
static void list_branch(Reader *r, uint32_t from, LLVMValueRef branch) {
    uint32_t condition = 0, mark = r->pending.count;
    if (reading.IsConditional(branch)) condition = list_value(r, reading.GetCondition(branch));
    const Node *known = listed_node(r, condition);
    if (!condition || known->op == NODE_NUMBER) {
        bool is_false = condition && !r->listing.words.items[known->words.first];
        add_bare(r, NODE_JUMP, follow(r, from, branch, is_false));
        return;
    }
    push_word(r, condition);
    push_word(r, follow(r, from, branch, 0));
    push_word(r, follow(r, from, branch, 1));
    add_node(r, (Node){NODE_BRANCH, .detail = branch_hint(r, branch)}, mark);
}

/* An edge of a switch gets a block in which to write its phis, so that it pays for no other. */
static uint32_t case_target(Reader *r, Map *edges, LLVMBasicBlockRef block) {
    uint32_t to = want(r, block), known = recall(edges, block);
    if (!r->body.blocks.items[to].has_phis) return to;
    return known ? known : remember(r, edges, block, add_block(r, NULL));
}

static void list_edges(Reader *r, uint32_t from, LLVMValueRef terminator, Map *edges) {
    for (unsigned i = 0; edges->count && i < reading.GetNumSuccessors(terminator); i++) {
        uint32_t edge = recall(edges, reading.GetSuccessor(terminator, i));
        if (!edge || r->body.blocks.items[edge].state == BLOCK_LISTED) continue;
        r->body.blocks.items[edge].state = BLOCK_LISTED;
        add_bare(r, NODE_BLOCK, edge);
        add_bare(r, NODE_JUMP, follow(r, from, terminator, i));
    }
    map_free(&r->heap, edges);
}

static LLVMValueRef case_value(LLVMValueRef choice, unsigned successor) {
#if TENON_LLVM_MAJOR >= 22
    return reading.GetSwitchCaseValue(choice, successor);
#else
    return reading.GetOperand(choice, 2 * successor);
#endif
}

static void list_switch(Reader *r, uint32_t from, LLVMValueRef choice) {
    Map edges = {0};
    uint32_t mark = r->pending.count;
    push_value(r, reading.GetOperand(choice, 0));
    for (unsigned i = 1, count = reading.GetNumSuccessors(choice); i < count; i++) {
        push_value(r, case_value(choice, i));
        push_word(r, case_target(r, &edges, reading.GetSuccessor(choice, i)));
    }
    uint32_t otherwise = case_target(r, &edges, reading.GetSuccessor(choice, 0));
    add_node(r, (Node){NODE_SWITCH, .extra = otherwise}, mark);
    list_edges(r, from, choice, &edges);
}

static void list_indirect_jump(Reader *r, uint32_t from, LLVMValueRef jump) {
    Map edges = {0}, seen = {0};
    uint32_t mark = r->pending.count, nowhere = add_block(r, NULL);
    push_value(r, reading.GetOperand(jump, 0));
    push_word(r, add_node(r, (Node){NODE_CONVERT, NODE_UNSIGNED, .type = LISTED_I32}, mark));
    for (unsigned i = 0, count = reading.GetNumSuccessors(jump); i < count; i++) {
        LLVMBasicBlockRef block = reading.GetSuccessor(jump, i);
        if (recall(&seen, block)) continue;
        remember(r, &seen, block, true);
        push_word(r, add_number(r, LISTED_I32, label_of(r, block)));
        push_word(r, case_target(r, &edges, block));
    }
    add_node(r, (Node){NODE_SWITCH, .extra = nowhere}, mark);
    add_bare(r, NODE_BLOCK, nowhere);
    add_bare(r, NODE_UNREACHABLE, 0);
    list_edges(r, from, jump, &edges);
    map_free(&r->heap, &seen);
    r->body.has_labels = true;
}

/* ---- Exceptions ---- */

static void push_type_info(Reader *r, LLVMValueRef type_info) {
    Sum sum;
    if (!evaluate_sum(r, type_info, &sum) || sum.number)
        refuse_construct(r, "a clause that is not of a symbol");
    push_word(r, sum.symbol);
}

static void push_clause(Reader *r, LLVMValueRef clause) {
    LLVMTypeRef type = reading.TypeOf(clause);
    bool is_filter = reading.GetTypeKind(type) == LLVMArrayTypeKind;
    unsigned count = is_filter ? (unsigned)reading.GetArrayLength2(type) : 1;
    push_word(r, is_filter ? TN_CLAUSE_FILTER : TN_CLAUSE_CATCH);
    push_word(r, count);
    for (unsigned i = 0; i < count; i++)
        push_type_info(r, is_filter ? reading.GetAggregateElement(clause, i) : clause);
}

static void list_handler(Reader *r, uint32_t number) {
    BlockFacts *facts = &r->body.blocks.items[number];
    if (facts->is_handler) return;
    facts->is_handler = true;
    LLVMValueRef pad = reading.GetFirstInstruction(facts->block);
    while (as_phi(pad)) pad = reading.GetNextInstruction(pad);
    if (reading.GetInstructionOpcode(pad) != LLVMLandingPad)
        refuse_construct(r, "exception handling by funclets");
    uint32_t mark = r->pending.count;
    for (unsigned i = 0; i < reading.GetNumClauses(pad); i++)
        push_clause(r, reading.GetClause(pad, i));
    if (reading.IsCleanup(pad)) push_two_words(r, TN_CLAUSE_CLEANUP);
    add_node(r, (Node){NODE_HANDLER, .extra = number}, mark);
}

static void list_invoke(Reader *r, uint32_t from, LLVMValueRef invoke) {
    uint32_t handler = follow(r, from, invoke, 1);
    list_handler(r, handler);
    give_result(r, invoke, list_call(r, invoke, handler));
    add_bare(r, NODE_JUMP, follow(r, from, invoke, 0));
}

/* ---- Blocks ---- */

static void list_exit(Reader *r, NodeOp op, LLVMValueRef exit) {
    uint32_t mark = r->pending.count;
    if (reading.GetNumOperands(exit)) push_value(r, reading.GetOperand(exit, 0));
    add_node(r, (Node){.op = op}, mark);
}

static void list_arrival(Reader *r, NodeOp op, LLVMValueRef instruction, uint32_t extra) {
    Node node = {op, .type = list_value_type(r, reading.TypeOf(instruction)), .extra = extra};
    give_result(r, instruction, add_node(r, node, r->pending.count));
}

static void list_block(Reader *r, uint32_t number) {
    BlockFacts facts = r->body.blocks.items[number];
    r->body.blocks.items[number].state = BLOCK_LISTED;
    r->body.is_in_entry = number == 0;
    if (number) add_bare(r, NODE_BLOCK, number);
    for (LLVMValueRef in = reading.GetFirstInstruction(facts.block); in;
         in = reading.GetNextInstruction(in)) {
        if (r->has_lines) r->body.location = list_location(r, reading.InstructionGetDebugLoc(in));
        LLVMOpcode opcode = reading.GetInstructionOpcode(in);
        switch (opcode) {
        case LLVMPHI: list_arrival(r, NODE_PHI, in, facts.first_phi++); break;
        case LLVMLandingPad: list_arrival(r, NODE_LANDING, in, number); break;
        case LLVMBr: list_branch(r, number, in); break;
        case LLVMSwitch: list_switch(r, number, in); break;
        case LLVMIndirectBr: list_indirect_jump(r, number, in); break;
        case LLVMInvoke: list_invoke(r, number, in); break;
        case LLVMRet: list_exit(r, NODE_RETURN, in); break;
        case LLVMResume: list_exit(r, NODE_RESUME, in); break;
        case LLVMUnreachable: list_exit(r, NODE_UNREACHABLE, in); break;
        case LLVMCall: give_result(r, in, list_call(r, in, 0)); break;
        default: give_result(r, in, list_operation(r, in, opcode));
        }
    }
}

/* Blocks keep their order, but each waits until a listed one leads to it. */
static void list_blocks(Reader *r) {
    BodyReader *body = &r->body;
    LLVMBasicBlockRef block = reading.GetFirstBasicBlock(body->function);
    for (want(r, block); block; block = reading.GetNextBasicBlock(block)) {
        uint32_t number = number_of(r, block);
        if (body->blocks.items[number].state == BLOCK_WANTED)
            list_block(r, number);
        else
            body->blocks.items[number].state = BLOCK_PASSED;
        while (body->overdue.count) list_block(r, vector_pop(&body->overdue));
        if (r->labels.count) body->has_labels |= recall(&r->labels, block) != 0;
    }
}

/* ---- The function ---- */

/* It keeps its room, unless a far larger function made that. */
static void empty_map(Reader *r, Map *map) {
    if (map->capacity > 8 * map->count + 512) map_free(&r->heap, map);
    if (map->count) memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

static LLVMAttributeRef text_attribute(LLVMValueRef function, const char *key) {
    return reading.GetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key,
                                             (unsigned)strlen(key));
}

static void begin_body(Reader *r, LLVMValueRef function) {
    BodyReader *body = &r->body;
    if (reading.GetGC(function)) refuse_construct(r, "a garbage collector's strategy");
    if (reading.HasPrefixData(function) || reading.HasPrologueData(function))
        refuse_construct(r, "data before a function's code");
    Map *maps[] = {&body->nodes, &body->incoming, &body->locations, &body->frames};
    for (size_t i = 0; i < COUNT_OF(maps); i++) empty_map(r, maps[i]);
    body->function = function;
    body->first_node = r->listing.nodes.count;
    body->location = body->blocks.count = body->phi_types.count = 0;
    body->has_loose_lifetimes = body->has_labels = false;
    add_bare(r, NODE_NOTHING, 0);
    for (LLVMValueRef parameter = reading.GetFirstParam(function); parameter;
         parameter = reading.GetNextParam(parameter))
        list_arrival(r, NODE_NOTHING, parameter, 0);
}

static Text list_features(Reader *r, LLVMValueRef function) {
    LLVMAttributeRef features = text_attribute(function, "target-features");
    unsigned length = 0;
    const char *text = features ? reading.GetStringAttributeValue(features, &length) : NULL;
    return list_lasting_text(r, text, length);
}

static uint32_t list_personality(Reader *r, LLVMValueRef function) {
    Sum sum = {0};
    if (reading.HasPersonalityFn(function))
        evaluate_sum(r, reading.GetPersonalityFn(function), &sum);
    return sum.symbol;
}

void list_body(Reader *r, LLVMValueRef function) {
    BodyReader *body = &r->body;
    Definition definition = {DEFINES_FUNCTION, .symbol = list_symbol(r, function),
                             .personality = list_personality(r, function),
                             .features = list_features(r, function)};
    begin_body(r, function);
    if (r->has_lines) definition.location = list_source(r, reading.GetSubprogram(function));
    list_blocks(r);
    definition.nodes = (Span){body->first_node, r->listing.nodes.count - body->first_node};
    definition.phis = (Span){r->listing.words.count, body->phi_types.count};
    VECTOR_EACH (type, &body->phi_types) (void)LIST(r, words, *type);
    definition.block_count = body->blocks.count;
    definition.has_lifetimes = !body->has_loose_lifetimes;
    (void)LIST(r, definitions, definition);
}
