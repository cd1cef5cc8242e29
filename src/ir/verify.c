/* The verifier. Each check names the invariant that it holds a sealed function to. */
#include "ir/dominance.h"
#include "ir/exception.h"
#include "ir/faults.h"
#include "ir/visit.h"

typedef struct Verifier {
    tn_module *m;
    const IrFunction *function;
    Dominance dominance;
    uint32_t *block_of; /* each instruction's; the entry block for a leaf */
    IrRef at;
    const char *broken; /* the first invariant that does not hold */
} Verifier;

static bool require(Verifier *verifier, bool holds, const char *invariant) {
    if (!holds && !verifier->broken) verifier->broken = invariant;
    return holds;
}

static bool require_no(Verifier *verifier, const char *fault) {
    return require(verifier, !fault, fault);
}

static Machine type_of(const Verifier *verifier, IrRef ref) {
    return verifier->function->instructions[ref].type;
}

static void require_type(Verifier *verifier, IrRef ref, Machine type) {
    require(verifier, type_of(verifier, ref) == type, "an operand has the type its use needs");
}

/* ---- References ---- */

static bool verify_ref(Verifier *verifier, IrRef ref) {
    const uint32_t *block_of = verifier->block_of;
    return require(verifier, ref > 0 && ref < verifier->at, "a definition precedes its uses") &&
           require(verifier, dominates(&verifier->dominance, block_of[ref], block_of[verifier->at]),
                   "a definition dominates its uses");
}

/* These name an instruction, where all others use its result. */
static bool names_instruction(IrOp op) {
    return op == IR_RESULT || op == IR_RETURNED || op == IR_ALIAS_CLASS;
}

static bool has_result(const IrInstruction *in) {
    return in->type != MACHINE_NONE && in->op != IR_STORE && in->op != IR_ATOMIC_STORE;
}

static void verify_operand(void *data, IrOperand kind, uint32_t *operand) {
    Verifier *verifier = data;
    const IrInstruction *user = &verifier->function->instructions[verifier->at];
    if (kind == OPERAND_BLOCK) {
        const IrFunction *function = verifier->function;
        bool lands = function->instructions[function->blocks[*operand].first].op == IR_LANDING;
        require(verifier, *operand != 0, "nothing jumps to the entry block");
        require(verifier, lands == (user->op == IR_RETURNED && operand == &user->c),
                "exceptions lead to landings, and nothing else does");
        return;
    }
    if ((kind == OPERAND_MAYBE && !*operand) || !verify_ref(verifier, *operand)) return;
    require(verifier,
            names_instruction(user->op) || has_result(&verifier->function->instructions[*operand]),
            "an operand is a value");
    if (kind == OPERAND_ADDRESS) require_type(verifier, *operand, MACHINE_POINTER);
    if (ir_operations[user->op].traits & IR_UNIFORM) require_type(verifier, *operand, user->type);
}

/* ---- Types ---- */

static void verify_parts(Verifier *verifier, uint32_t first, const AbiPart *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        require_type(verifier, verifier->function->operands[first + i], parts[i].type);
}

static void verify_arguments(Verifier *verifier, uint32_t index) {
    const IrCall *call = &verifier->function->calls[index];
    verify_parts(verifier, call->first_argument, call->plan->parts, call->plan->part_count);
}

static void verify_memory(Verifier *verifier, const IrInstruction *instruction) {
    Machine usize = verifier->m->cx->usize_type->machine;
    switch (instruction->op) {
    case IR_INDEX: require_type(verifier, instruction->b, usize); break;
    case IR_STORE: require_type(verifier, instruction->c, instruction->type); break;
    case IR_FILL: require_type(verifier, instruction->b, MACHINE_I8); /* fall through */
    case IR_COPY: require_type(verifier, instruction->c, usize); break;
    default: break;
    }
}

static void verify_conversion(Verifier *verifier, const IrInstruction *instruction) {
    Machine from = machine_lane(type_of(verifier, instruction->a));
    Machine to = machine_lane(instruction->type);
    require_type(verifier, instruction->a, machine_like(instruction->type, from));
    bool holds;
    switch (instruction->op) {
    case IR_TRUNCATE:
        holds = machine_is_integer(to) && machine_is_integer(from) && machine_is_narrower(to, from);
        break;
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND: holds = machine_is_integer(to) && machine_is_narrower(from, to); break;
    case IR_FLOAT_RESIZE:
        holds = machine_is_float(to) && machine_is_float(from) && to != from;
        break;
    case IR_UNSIGNED_TO_FLOAT:
    case IR_SIGNED_TO_FLOAT: holds = machine_is_float(to) && machine_is_integer(from); break;
    case IR_BIT_CAST: holds = machine_is_integer(to) != machine_is_integer(from); break;
    default: holds = machine_is_integer(to) && machine_is_float(from);
    }
    require(verifier, holds, "a conversion is between the types it is meant for");
}

static void verify_promise(Verifier *verifier, const IrInstruction *promise) {
    const IrInstruction *all = verifier->function->instructions, *subject = &all[promise->a];
    if (promise->op == IR_ASSUME) {
        require_type(verifier, promise->a, MACHINE_BOOL);
    } else if (promise->op == IR_RANGE) {
        for (int field = 1; field < 3; field++) {
            const IrInstruction *limit = &all[promise->operands[field]];
            require(verifier,
                    machine_is_integer(limit->type) && limit->type == subject->type &&
                        (limit->op == IR_CONSTANT || limit->op == IR_WIDE),
                    "a range has constant limits of its integer's type");
        }
    } else {
        require(verifier,
                (subject->op == IR_LOAD || subject->op == IR_STORE) &&
                    verifier->block_of[promise->a] == verifier->block_of[verifier->at] &&
                    promise->b - 1 < verifier->m->alias_classes.count,
                "a class of the module's is given to an access in the same block");
    }
}

static void verify_exception(Verifier *verifier, const IrInstruction *in) {
    const IrFunction *function = verifier->function;
    const IrExceptions *exceptions = function->exceptions;
    if (!require(verifier, exceptions, "a function that lands has a personality")) return;
    if (in->op == IR_RESUME) require_type(verifier, in->b, MACHINE_I32);
    if (in->op == IR_TYPE_SELECTOR)
        require(verifier, in->a < exceptions->type_count, "a selector is of a listed type");
    if (in->op == IR_LANDING)
        require(verifier,
                verifier->at == function->blocks[verifier->block_of[verifier->at]].first &&
                    in[1].op == IR_SELECTOR && (in->b > 0 || in->flags & IR_CLEANS_UP),
                "a landing begins its block, has a selector, and has a clause or cleans up");
    if (in->op != IR_RETURNED) return;
    const IrInstruction *call = in - 1;
    while (call->op == IR_RESULT) call--;
    require(verifier,
            call == &function->instructions[in->a] && (call->op == IR_CALL || call->op == IR_CHECK),
            "the way to a landing follows its call directly");
}

static void verify_reduction(Verifier *verifier, const IrInstruction *instruction) {
    bool chooses = instruction->op == IR_FIRST_WHERE;
    Machine vector = type_of(verifier, chooses ? instruction->b : instruction->a);
    if (chooses) require_type(verifier, instruction->a, machine_like(vector, MACHINE_BOOL));
    require(verifier,
            machine_lanes(vector) > 1 && machine_lane(vector) == instruction->type &&
                machine_bits(vector) <= 64,
            "a reduction gives a lane of a vector of several short ones");
}

static void verify_types(Verifier *verifier, const IrInstruction *instruction) {
    Machine truth = machine_vector(MACHINE_BOOL, machine_lanes(instruction->type));
    IrOp op = instruction->op;
    const AbiPlan *plan = verifier->function->plan;
    if (ir_operations[op].family == FAMILY_MEMORY) verify_memory(verifier, instruction);
    if (ir_operations[op].family == FAMILY_PROMISE) verify_promise(verifier, instruction);
    if (ir_operations[op].family == FAMILY_CONVERSION) verify_conversion(verifier, instruction);
    if (op == IR_CALL || op == IR_TAIL_CALL) verify_arguments(verifier, instruction->a);
    if (op == IR_CHECK) verify_arguments(verifier, instruction->b);
    if (op == IR_RETURN)
        verify_parts(verifier, instruction->a, plan->result_parts, ir_result_count(plan));
    if (op == IR_BRANCH || op == IR_CHECK || op == IR_SELECT)
        require_type(verifier, instruction->a, truth);
    if (op == IR_REDUCE || op == IR_FIRST_WHERE) verify_reduction(verifier, instruction);
    if (op == IR_COMPARE) require_type(verifier, instruction->b, type_of(verifier, instruction->a));
    if (op == IR_SELECT) require_type(verifier, instruction->b, instruction->type);
    if (op == IR_SELECT) require_type(verifier, instruction->c, instruction->type);
    if (ir_operations[op].family == FAMILY_EXCEPTION || op == IR_RETURNED || op == IR_RESUME)
        verify_exception(verifier, instruction);
    if (op == IR_OVERFLOWED || op == IR_RESULT || op == IR_SELECTOR)
        require(verifier, instruction->a + 1 + instruction->b == verifier->at,
                "a further result follows its instruction directly");
}

/* ---- Blocks ---- */

static void verify_instruction(Verifier *verifier, const IrBlock *block) {
    const IrInstruction *instruction = &verifier->function->instructions[verifier->at];
    uint32_t traits = ir_operations[instruction->op].traits;
    require(verifier, ir_operations[instruction->op].family != FAMILY_LEAF,
            "leaves belong to no block");
    require(verifier, !(traits & IR_TERMINATOR) == (verifier->at + 1 < block->end),
            "a block has one terminator, at its end");
    ir_visit_operands(verifier->function, instruction, verify_operand, verifier);
    if (!verifier->broken &&
        require_no(verifier, ir_operation_fault(verifier->m, verifier->function, verifier->at)))
        verify_types(verifier, instruction);
}

static void verify_blocks(Verifier *verifier) {
    const IrFunction *function = verifier->function;
    for (uint32_t index = 0; index < function->block_count; index++) {
        const IrBlock *block = &function->blocks[index];
        for (verifier->at = block->first; verifier->at < block->end; verifier->at++) {
            verifier->block_of[verifier->at] = index;
            verify_instruction(verifier, block);
            if (verifier->broken) return;
        }
    }
}

bool ir_verify(tn_module *m, const IrFunction *function) {
    Arena scratch = {.heap = &m->cx->heap};
    Verifier verifier = {.m = m, .function = function};
    verifier.block_of = ARENA_ARRAY(&scratch, uint32_t, function->instruction_count);
    bool *is_reached = ARENA_ARRAY(&scratch, bool, function->block_count);
    bool is_ready = verifier.block_of && is_reached &&
                    require_no(&verifier, ir_outline_fault(m, function, is_reached)) &&
                    dominance_compute(&scratch, function, &verifier.dominance);
    if (is_ready) verify_blocks(&verifier);
    arena_free(&scratch);
    if (!verifier.broken) return is_ready;
    if (!is_ready)
        return context_fail(m->cx, TN_ERROR_BACKEND, "'%s' breaks an invariant: %s",
                            symbol_label(module_symbol(m, function->symbol)), verifier.broken);
    return context_fail(m->cx, TN_ERROR_BACKEND, "%s %%%u in '%s' breaks an invariant: %s",
                        ir_operation_name(function->instructions[verifier.at].op), verifier.at,
                        symbol_label(module_symbol(m, function->symbol)), verifier.broken);
}
