/* Reads a sealed function. Its lists and blocks are sound by the way that they are stored, and the
 * verifier sees to all the rest. */
#include "ir/exception.h"
#include "ir/statement.h"
#include "saved/reader.h"
#include "types/alias.h"

#define KEPT_ARRAY(r, Item, count) ((count) ? ARENA_ARRAY((r)->kept, Item, count) : NULL)

/* ---- Instructions ---- */

/* Gives the position of the first. */
static uint32_t take_operands(Reader *r, uint32_t count) {
    uint32_t first = r->operands.count;
    for (; count > 0 && !has_failed(r); count--)
        vector_push(&r->cx->heap, &r->operands, take_number(r));
    return first;
}

static uint32_t take_call(Reader *r) {
    IrCall call = {.plan = take_plan(r)};
    call.callee = take_number(r);
    call.first_argument = take_operands(r, call.plan ? call.plan->part_count : 0);
    vector_push(&r->cx->heap, &r->calls, call);
    return r->calls.count - 1;
}

static void take_cases(Reader *r, const IrFunction *function, IrInstruction *in) {
    in->b = r->cases.count;
    in->c = take_count(r);
    for (uint32_t i = 0; i <= in->c && !has_failed(r); i++) {
        IrCase range = {0};
        if (i > 0) range.first = take_wide(r);
        if (i > 0) range.last = range.first + take_wide(r);
        range.block = take_up_to(r, function->block_count - 1);
        vector_push(&r->cx->heap, &r->cases, range);
    }
}

static void take_statement_texts(Reader *r) {
    const char *text = take_text(r), *constraints = take_text(r);
    if (!text || !constraints) {
        reader_fail(r, "a statement has no text");
        return;
    }
    size_t first_size = strlen(text) + 1, second_size = strlen(constraints) + 1;
    size_t count = align_up(first_size + second_size, sizeof(uint32_t)) / sizeof(uint32_t);
    if (!vector_reserve(&r->cx->heap, &r->operands, count)) return;
    char *bytes = memset(r->operands.items + r->operands.count, 0, count * sizeof(uint32_t));
    memcpy(bytes, text, first_size);
    memcpy(bytes + first_size, constraints, second_size);
    r->operands.count += (uint32_t)count;
}

static void take_statement(Reader *r, IrInstruction *in) {
    in->b = take_count(r);
    in->c = take_count(r);
    in->a = take_operands(r, 2 * in->b);
    for (uint32_t i = 0; i < in->c; i++)
        vector_push(&r->cx->heap, &r->operands, known_word(r, machine_meant(take_number(r))));
    take_statement_texts(r);
    r->m->has_machine_code = true;
}

static void take_field(Reader *r, const IrFunction *function, IrInstruction *in, int field) {
    uint32_t *operand = &in->operands[field];
    switch ((IrOperand)ir_operations[in->op].operands[field]) {
    case OPERAND_NUMBER: *operand = number_meant(in->op, field, take_number(r)); break;
    case OPERAND_LONG: {
        uint64_t number = (uint64_t)take_signed(r);
        in->b = (uint32_t)number;
        in->c = (uint32_t)(number >> 32);
        break;
    }
    case OPERAND_SYMBOL:
    case OPERAND_CAUGHT:
    case OPERAND_CLAUSE:
    case OPERAND_REF:
    case OPERAND_ADDRESS:
    case OPERAND_MAYBE: *operand = take_number(r); break;
    case OPERAND_BLOCK: *operand = take_up_to(r, function->block_count - 1); break;
    case OPERAND_LANES: *operand = take_operands(r, machine_lanes(in->type)); break;
    case OPERAND_CASES: take_cases(r, function, in); break;
    case OPERAND_CALL: *operand = take_call(r); break;
    case OPERAND_RESULTS: *operand = take_operands(r, ir_result_count(function->plan)); break;
    case OPERAND_LIST: /* only statements have one */
    case OPERAND_NONE:
    case OPERAND_IS_REF:
    case OPERAND_LEADS_ON: break;
    }
}

static IrInstruction take_instruction(Reader *r, const IrFunction *function) {
    IrInstruction in = {.op = (uint8_t)known_word(r, operation_meant(take_number(r)))};
    in.type = (Machine)known_word(r, machine_meant(take_number(r)));
    in.flags = (uint8_t)known_word(r, flags_meant(in.op, take_number(r)));
    if (in.op == IR_WIDE) {
        in.a = r->wides.count;
        vector_push(&r->cx->heap, &r->wides, take_wide(r));
    } else if (ir_is_statement(&in)) {
        take_statement(r, &in);
    } else {
        for (int field = 0; field < 3; field++) take_field(r, function, &in, field);
    }
    return in;
}

static void read_instructions(Reader *r, IrFunction *function) {
    uint32_t count = function->instruction_count = take_count(r), ended = 0;
    IrRef first = function->leaf_count = take_up_to(r, count);
    function->block_count = take_count(r);
    IrInstruction *all = arena_allocate(r->kept, count * sizeof *all);
    IrBlock *blocks = ARENA_ARRAY(r->kept, IrBlock, function->block_count);
    expect(r, function->block_count > 0, "a function has no blocks");
    for (IrRef ref = 0; ref < count && !has_failed(r); ref++) {
        all[ref] = take_instruction(r, function);
        uint32_t traits = ir_operations[all[ref].op].traits;
        if (traits & IR_LOWERS)
            function->lowerable =
                (IrBlock){function->lowerable.end ? function->lowerable.first : ref, ref + 1};
        if (!(traits & IR_TERMINATOR) ||
            !expect(r, ended < function->block_count && ref >= first, "a block ends out of turn"))
            continue;
        blocks[ended++] = (IrBlock){first, ref + 1};
        first = ref + 1;
    }
    expect(r, ended == function->block_count && first == count, "a block has no end");
    function->instructions = all;
    function->blocks = blocks;
}

#define KEEP(r, list)                                                                        \
    ((r)->list.count                                                                         \
         ? arena_copy((r)->kept, (r)->list.items, (r)->list.count * sizeof *(r)->list.items) \
         : NULL)

static void keep_lists(Reader *r, IrFunction *function) {
    function->operands = KEEP(r, operands);
    function->calls = KEEP(r, calls);
    function->cases = KEEP(r, cases);
    function->wides = KEEP(r, wides);
    function->operand_count = r->operands.count;
    function->call_count = r->calls.count;
    r->operands.count = r->calls.count = r->cases.count = r->wides.count = 0;
}

/* ---- What lies beside them ---- */

static const IrExceptions *take_exceptions(Reader *r) {
    IrExceptions exceptions = {.personality = take_number(r)};
    if (!exceptions.personality) return NULL;
    exceptions.type_count = take_count(r);
    IrRef *types = ARENA_ARRAY(r->kept, IrRef, exceptions.type_count);
    for (uint32_t i = 0; types && i < exceptions.type_count; i++) types[i] = take_number(r);
    exceptions.clause_count = take_count(r);
    IrClause *clauses = ARENA_ARRAY(r->kept, IrClause, exceptions.clause_count);
    for (uint32_t i = 0; clauses && i < exceptions.clause_count; i++) {
        clauses[i].kind = known_word(r, clause_meant(take_number(r)));
        clauses[i].type = take_number(r);
    }
    exceptions.types = types;
    exceptions.clauses = clauses;
    return arena_copy(r->kept, &exceptions, sizeof exceptions);
}

static void read_scopes(Reader *r, IrFunction *function) {
    uint32_t count = function->scope_count = take_count(r);
    IrScope *scopes = KEPT_ARRAY(r, IrScope, count);
    function->scopes = scopes;
    for (uint32_t i = 0; scopes && i < count; i++) {
        scopes[i].parent = take_number(r);
        scopes[i].location = take_location(r);
        IrInlined inlined = {.name = take_kept_text(r)};
        if (!inlined.name) continue;
        inlined.source = take_location(r);
        scopes[i].inlined = arena_copy(r->kept, &inlined, sizeof inlined);
    }
}

static IrVariable take_variable(Reader *r) {
    IrVariable variable = {.name = take_kept_text(r)};
    tn_type type = take_type(r);
    variable.type = type_from_handle(r->cx, type);
    variable.spelling = alias_from_handle(r->cx, type);
    variable.slot = take_number(r);
    variable.scope = take_number(r);
    variable.parameter = take_number(r);
    variable.location = take_location(r);
    return variable;
}

static void read_variables(Reader *r, IrFunction *function) {
    uint32_t count = function->variable_count = take_count(r);
    IrVariable *variables = KEPT_ARRAY(r, IrVariable, count);
    function->variables = variables;
    for (uint32_t i = 0; variables && i < count; i++) variables[i] = take_variable(r);
}

static void read_locations(Reader *r, IrFunction *function) {
    uint32_t count = function->location_count = take_count(r);
    IrLocation *locations = KEPT_ARRAY(r, IrLocation, count);
    function->locations = locations;
    for (uint32_t i = 0; locations && i < count; i++) {
        locations[i].first = take_number(r);
        locations[i].scope = take_number(r);
        locations[i].location = take_location(r);
    }
}

void read_body(Reader *r, Symbol *function) {
    const AbiPlan *plan = abi_plan(r->cx, function->type);
    IrFunction *body = ARENA_NEW(r->kept, IrFunction);
    if (!plan || !body ||
        !check_fingerprint(r, take_number(r), plan_fingerprint(plan), function->type))
        return;
    body->symbol = function->id;
    body->plan = plan;
    read_instructions(r, body);
    keep_lists(r, body);
    body->root_record = take_number(r);
    body->exceptions = take_exceptions(r);
    read_scopes(r, body);
    read_variables(r, body);
    read_locations(r, body);
    if (!has_failed(r) && (r->is_trusted || ir_verify(r->m, body)))
        module_define_function(r->m, function, body);
}
