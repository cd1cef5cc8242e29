/* Lists the instructions and constant expressions that compute, or that touch memory. */
#include "import/reader/reader.h"

/* ---- Those whose words are just their operands ---- */

static const Node plain_nodes[] = {
    [LLVMAdd] = {NODE_INTEGER, .detail = TN_ADD},
    [LLVMSub] = {NODE_INTEGER, .detail = TN_SUB},
    [LLVMMul] = {NODE_INTEGER, .detail = TN_MUL},
    [LLVMUDiv] = {NODE_INTEGER, .flags = NODE_UNSIGNED | NODE_EXACT, .detail = TN_DIV},
    [LLVMSDiv] = {NODE_INTEGER, .flags = NODE_SIGNED | NODE_EXACT, .detail = TN_DIV},
    [LLVMURem] = {NODE_INTEGER, .flags = NODE_UNSIGNED | NODE_EXACT, .detail = TN_REM},
    [LLVMSRem] = {NODE_INTEGER, .flags = NODE_SIGNED | NODE_EXACT, .detail = TN_REM},
    [LLVMShl] = {NODE_INTEGER, .detail = TN_SHL},
    [LLVMLShr] = {NODE_INTEGER, .flags = NODE_UNSIGNED, .detail = TN_SHR},
    [LLVMAShr] = {NODE_INTEGER, .flags = NODE_SIGNED, .detail = TN_SHR},
    [LLVMAnd] = {NODE_INTEGER, .detail = TN_AND},
    [LLVMOr] = {NODE_INTEGER, .detail = TN_OR},
    [LLVMXor] = {NODE_INTEGER, .detail = TN_XOR},
    [LLVMFAdd] = {NODE_FLOAT, .detail = TN_ADD},
    [LLVMFSub] = {NODE_FLOAT, .detail = TN_SUB},
    [LLVMFMul] = {NODE_FLOAT, .detail = TN_MUL},
    [LLVMFDiv] = {NODE_FLOAT, .detail = TN_DIV},
    [LLVMFRem] = {NODE_FLOAT, .detail = TN_REM},
    [LLVMFNeg] = {.op = NODE_NEGATE},
    [LLVMICmp] = {.op = NODE_COMPARE},
    [LLVMFCmp] = {.op = NODE_FLOAT_COMPARE},
    [LLVMSelect] = {.op = NODE_SELECT},
    [LLVMFreeze] = {.op = NODE_FREEZE},
    [LLVMTrunc] = {.op = NODE_CONVERT},
    [LLVMZExt] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [LLVMSExt] = {NODE_CONVERT, .flags = NODE_SIGNED},
    [LLVMFPToUI] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [LLVMFPToSI] = {NODE_CONVERT, .flags = NODE_SIGNED},
    [LLVMUIToFP] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [LLVMSIToFP] = {NODE_CONVERT, .flags = NODE_SIGNED},
    [LLVMFPTrunc] = {.op = NODE_CONVERT},
    [LLVMFPExt] = {.op = NODE_CONVERT},
    [LLVMPtrToInt] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [POINTER_TO_ADDRESS] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [LLVMIntToPtr] = {NODE_CONVERT, .flags = NODE_UNSIGNED},
    [LLVMBitCast] = {.op = NODE_BIT_CAST},
    [LLVMExtractValue] = {.op = NODE_EXTRACT},
    [LLVMInsertValue] = {.op = NODE_INSERT},
    [LLVMExtractElement] = {.op = NODE_EXTRACT_LANE},
    [LLVMInsertElement] = {.op = NODE_INSERT_LANE},
    [LLVMShuffleVector] = {.op = NODE_SHUFFLE},
    [LLVMLoad] = {.op = NODE_LOAD},
    [LLVMStore] = {.op = NODE_STORE},
    [LLVMAtomicRMW] = {NODE_UPDATE, .flags = NODE_ATOMIC},
    [LLVMAtomicCmpXchg] = {NODE_EXCHANGE, .flags = NODE_ATOMIC},
    [LLVMFence] = {NODE_FENCE, .flags = NODE_ATOMIC},
    [LLVMVAArg] = {.op = NODE_NEXT_ARGUMENT},
};

/* An overflow is only poison to LLVM, which may compute a value before it knows that it is wanted.
 * To Tenon it is undefined at once. So a promise is kept only if the value's own block goes on to
 * store it, pass it, branch on it or access memory through it. `steps` bounds the search. */
static bool is_surely_used(LLVMValueRef in, int *steps) {
    LLVMBasicBlockRef block = reading.GetInstructionParent(in);
    for (LLVMUseRef use = reading.GetFirstUse(in); use && --*steps > 0;
         use = reading.GetNextUse(use)) {
        LLVMValueRef user = reading.GetUser(use);
        if (reading.GetInstructionParent(user) != block) continue;
        LLVMOpcode opcode = reading.GetInstructionOpcode(user);
        NodeOp op = opcode < COUNT_OF(plain_nodes) ? plain_nodes[opcode].op : NODE_NOTHING;
        if (op == NODE_LOAD || op == NODE_STORE || opcode == LLVMBr || opcode == LLVMSwitch ||
            opcode == LLVMRet || opcode == LLVMInvoke ||
            (opcode == LLVMCall && !reading.IsAIntrinsicInst(user)))
            return true;
        bool passes_on = op == NODE_INTEGER || op == NODE_COMPARE || op == NODE_CONVERT ||
                         opcode == LLVMGetElementPtr;
        if (passes_on && is_surely_used(user, steps)) return true;
    }
    return false;
}

/* A vector may have lanes that nothing wants. */
static bool keeps_promise(const Reader *r, LLVMValueRef in, const Node *node) {
    int steps = 12;
    return !listed_type(r, node->type)->lanes && is_surely_used(in, &steps);
}

static void describe_wrapping(const Reader *r, LLVMValueRef in, Node *node) {
    bool is_signed = reading.GetNSW(in);
    if ((is_signed || reading.GetNUW(in)) && keeps_promise(r, in, node))
        node->flags = NODE_EXACT | (is_signed ? NODE_SIGNED : NODE_UNSIGNED);
}

static void describe_comparison(LLVMValueRef in, Node *node) {
    static const uint8_t orders[] = {TN_GT, TN_GE, TN_LT, TN_LE};
    LLVMIntPredicate predicate = reading.GetICmpPredicate(in);
    node->detail = predicate == LLVMIntEQ ? TN_EQ : TN_NE;
    if (predicate < LLVMIntUGT) return;
    node->detail = orders[(predicate - LLVMIntUGT) % COUNT_OF(orders)];
    node->flags = predicate >= LLVMIntSGT ? NODE_SIGNED : NODE_UNSIGNED;
}

static void describe_part(Reader *r, LLVMValueRef in, Node *node) {
    LLVMValueRef whole = reading.GetOperand(in, 0);
    uint32_t type = list_type(r, reading.TypeOf(whole));
    const unsigned *indices = reading.GetIndices(in);
    for (unsigned i = 0; i < reading.GetNumIndices(in); i++) {
        const ListedType *outer = listed_type(r, type);
        ListedMember part = {outer->element,
                             .first_leaf = indices[i] * listed_type(r, outer->element)->leaf_count};
        if (outer->kind == KIND_STRUCT)
            part = r->listing.members.items[outer->first_member + indices[i]];
        node->extra += part.first_leaf;
        type = part.type;
    }
    if (reading.IsAInsertValueInst(whole) && !reading.GetNextUse(reading.GetFirstUse(whole)))
        node->flags = NODE_IN_PLACE;
}

static void push_lanes(Reader *r, LLVMValueRef shuffle) {
    if (!reading.IsAInstruction(shuffle)) refuse_construct(r, "a shuffle in a constant");
    for (unsigned i = 0; i < reading.GetNumMaskElements(shuffle); i++) {
        int lane = reading.GetMaskValue(shuffle, i);
        push_word(r, lane < 0 ? 0 : (uint32_t)lane);
    }
}

/* ---- Memory ---- */

static uint8_t ordering_of(LLVMAtomicOrdering ordering) {
    switch (ordering) {
    case LLVMAtomicOrderingAcquire: return TN_ACQUIRE;
    case LLVMAtomicOrderingRelease: return TN_RELEASE;
    case LLVMAtomicOrderingAcquireRelease: return TN_ACQUIRE_RELEASE;
    case LLVMAtomicOrderingSequentiallyConsistent: return TN_SEQUENTIAL;
    default: return TN_RELAXED;
    }
}

static uint8_t alignment_log2(LLVMValueRef in) {
    return (uint8_t)__builtin_ctz(reading.GetAlignment(in) | 1U << 31);
}

static void describe_access(LLVMValueRef in, Node *node, LLVMAtomicOrdering ordering) {
    node->alignment_log2 = alignment_log2(in);
    if (reading.GetVolatile(in)) node->flags |= NODE_VOLATILE;
    if (ordering == LLVMAtomicOrderingNotAtomic) return;
    node->flags |= NODE_ATOMIC;
    node->detail = ordering_of(ordering);
}

static _Noreturn void refuse_instruction(Reader *r, LLVMValueRef in) {
    const char *text = reading.PrintValueToString(in);
    text += strspn(text, " ");
    refuse_construct(r, "'%.*s'", (int)strcspn(text, "\n"), text);
}

static void describe_update(Reader *r, LLVMValueRef in, Node *node) {
    static const struct {
        uint8_t op, flags;
    } updates[] = {
        [LLVMAtomicRMWBinOpXchg] = {TN_ATOMIC_EXCHANGE, 0},
        [LLVMAtomicRMWBinOpAdd] = {TN_ATOMIC_ADD, 0},
        [LLVMAtomicRMWBinOpSub] = {TN_ATOMIC_SUB, 0},
        [LLVMAtomicRMWBinOpAnd] = {TN_ATOMIC_AND, 0},
        [LLVMAtomicRMWBinOpNand] = {TN_ATOMIC_NAND, 0},
        [LLVMAtomicRMWBinOpOr] = {TN_ATOMIC_OR, 0},
        [LLVMAtomicRMWBinOpXor] = {TN_ATOMIC_XOR, 0},
        [LLVMAtomicRMWBinOpMax] = {TN_ATOMIC_MAX, NODE_SIGNED},
        [LLVMAtomicRMWBinOpMin] = {TN_ATOMIC_MIN, NODE_SIGNED},
        [LLVMAtomicRMWBinOpUMax] = {TN_ATOMIC_MAX, NODE_UNSIGNED},
        [LLVMAtomicRMWBinOpUMin] = {TN_ATOMIC_MIN, NODE_UNSIGNED},
        [LLVMAtomicRMWBinOpFAdd] = {TN_ATOMIC_ADD, 0},
        [LLVMAtomicRMWBinOpFSub] = {TN_ATOMIC_SUB, 0},
        [LLVMAtomicRMWBinOpFMax] = {TN_ATOMIC_MAX, 0},
        [LLVMAtomicRMWBinOpFMin] = {TN_ATOMIC_MIN, 0},
    };
    LLVMAtomicRMWBinOp op = reading.GetAtomicRMWBinOp(in);
    if (op >= COUNT_OF(updates)) refuse_instruction(r, in);
    node->extra = updates[op].op;
    node->flags |= updates[op].flags;
    describe_access(in, node, reading.GetOrdering(in));
}

/* One in the entry block whose size is known is a slot of the frame. `detail` tells whether its
 * lifetime is worth keeping, as a scalar's is not. */
static uint32_t list_allocation(Reader *r, LLVMValueRef in) {
    LLVMValueRef count = reading.GetOperand(in, 0);
    uint32_t mark = r->pending.count, type = list_type(r, reading.GetAllocatedType(in));
    Node node = {NODE_ALLOCATE, .alignment_log2 = alignment_log2(in), .extra = type,
                 .type = list_value_type(r, reading.TypeOf(in))};
    Sum known;
    uint64_t size;
    if (r->body.is_in_entry && reading.IsAConstantInt(count) && evaluate_sum(r, count, &known) &&
        !__builtin_mul_overflow(known.number, listed_type(r, type)->size, &size)) {
        node.op = NODE_LOCAL;
        node.detail = listed_type(r, type)->kind >= KIND_ARRAY || known.number > 1;
        push_two_words(r, size);
    } else {
        push_value(r, count);
    }
    return add_node(r, node, mark);
}

static uint32_t list_step(Reader *r, LLVMValueRef in) {
    uint32_t mark = r->pending.count, type = list_type(r, reading.GetGEPSourceElementType(in));
    uint64_t offset = 0;
    push_value(r, reading.GetOperand(in, 0));
    push_two_words(r, 0);
    for (int i = 1, count = reading.GetNumOperands(in); i < count; i++) {
        LLVMValueRef index = reading.GetOperand(in, i);
        int64_t known = 0;
        bool is_known = constant_index(index, &known);
        const ListedType *outer = listed_type(r, type);
        if (i > 1 && outer->kind == KIND_STRUCT) {
            const ListedMember *member = &r->listing.members.items[outer->first_member + known];
            offset += member->offset;
            type = member->type;
            continue;
        }
        if (i > 1) type = outer->element;
        offset += (uint64_t)known * listed_type(r, type)->size;
        if (is_known) continue;
        push_value(r, index);
        push_word(r, type);
    }
    r->pending.items[mark + 1] = (uint32_t)offset;
    r->pending.items[mark + 2] = (uint32_t)(offset >> 32);
    return add_node(r, (Node){NODE_STEP, .type = list_value_type(r, reading.TypeOf(in))}, mark);
}

/* ---- Any of them ---- */

static void describe(Reader *r, LLVMValueRef in, LLVMOpcode opcode, Node *node) {
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMTrunc:
        if (r->has_promises && reading.IsAInstruction(in)) describe_wrapping(r, in, node);
        break;
    case LLVMUDiv:
    case LLVMSDiv:
        if (reading.GetExact(in) && keeps_promise(r, in, node)) node->detail = TN_DIV_EXACT;
        break;
    case LLVMICmp: describe_comparison(in, node); break;
    case LLVMFCmp: node->detail = (uint8_t)reading.GetFCmpPredicate(in); break;
    case LLVMExtractValue:
    case LLVMInsertValue: describe_part(r, in, node); break;
    case LLVMShuffleVector: push_lanes(r, in); break;
    case LLVMLoad:
    case LLVMStore:
        describe_access(in, node, reading.GetOrdering(in));
        if (r->request->options.alias_classes) node->extra = list_alias_class(r, in);
        break;
    case LLVMAtomicRMW: describe_update(r, in, node); break;
    case LLVMAtomicCmpXchg:
        describe_access(in, node, reading.GetCmpXchgSuccessOrdering(in));
        node->extra = ordering_of(reading.GetCmpXchgFailureOrdering(in));
        break;
    case LLVMFence:
        node->detail = reading.IsAtomicSingleThread(in) ? TN_ACQUIRE_RELEASE
                                                        : ordering_of(reading.GetOrdering(in));
        break;
    default: break;
    }
}

uint32_t list_operation(Reader *r, LLVMValueRef operation, LLVMOpcode opcode) {
    if (opcode == LLVMAlloca) return list_allocation(r, operation);
    if (opcode == LLVMGetElementPtr) return list_step(r, operation);
    if (opcode >= COUNT_OF(plain_nodes) || !plain_nodes[opcode].op)
        refuse_instruction(r, operation);
    Node node = plain_nodes[opcode];
    if (opcode != LLVMStore) node.type = list_value_type(r, reading.TypeOf(operation));
    uint32_t mark = r->pending.count;
    for (int i = 0, count = reading.GetNumOperands(operation); i < count; i++)
        push_value(r, reading.GetOperand(operation, i));
    describe(r, operation, opcode, &node);
    uint32_t result = add_node(r, node, mark);
    if (opcode == LLVMLoad && r->has_promises) list_range(r, operation, result);
    return result;
}
