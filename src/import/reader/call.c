/* Lists calls: of functions, of intrinsics, and of assembly. */
#include "import/reader/reader.h"

static uint32_t result_type(Reader *r, LLVMValueRef call) {
    return list_value_type(r, reading.TypeOf(call));
}

static void push_arguments(Reader *r, LLVMValueRef call) {
    for (unsigned i = 0, count = reading.GetNumArgOperands(call); i < count; i++)
        push_value(r, reading.GetOperand(call, i));
}

/* ---- Intrinsics ---- */

/* A marker on anything but a slot may stand for any slot, so then the function keeps none. */
static uint32_t list_lifetime(Reader *r, LLVMValueRef call, bool begins) {
    uint32_t local = list_value(r, reading.GetOperand(call, reading.GetNumArgOperands(call) - 1));
    const Node *node = listed_node(r, local);
    r->body.has_loose_lifetimes |= node->op != NODE_LOCAL && node->op != NODE_ALLOCATE;
    if (node->op != NODE_LOCAL || !node->detail) return 0;
    push_word(r, local);
    return add_node(r, (Node){NODE_LIFETIME, .detail = begins}, r->pending.count - 1);
}

/* The table has been given whole addresses, so its entries lie twice as far apart. */
static uint32_t list_relative_load(Reader *r, LLVMValueRef call) {
    LLVMValueRef table = reading.GetOperand(call, 0);
    uint32_t symbol = reading.IsAGlobalVariable(table) ? list_symbol(r, table) : 0;
    if (r->listing.symbols.items[symbol].role != ROLE_RELATIVE_TABLE ||
        r->request->target->facts.pointer_size != sizeof(uint64_t))
        refuse_construct(r, "llvm.load.relative of anything but a table of this module");
    uint32_t mark = r->pending.count;
    push_two_words(r, 0);
    push_word(r, add_node(r, (Node){NODE_ADDRESS, .type = LISTED_POINTER, .extra = symbol}, mark));
    push_two_words(r, 0);
    push_value(r, reading.GetOperand(call, 1));
    push_word(r, LISTED_I16);
    push_word(r, add_node(r, (Node){NODE_STEP, .type = LISTED_POINTER}, mark));
    return add_node(r, (Node){NODE_LOAD, .type = LISTED_POINTER}, mark);
}

static void check_no_metadata(Reader *r, LLVMValueRef call, uint32_t symbol) {
    for (unsigned i = 0, count = reading.GetNumArgOperands(call); i < count; i++)
        if (reading.GetValueKind(reading.GetOperand(call, i)) == LLVMMetadataAsValueValueKind)
            refuse_construct(r, "the intrinsic %.200s",
                             listed_text(&r->listing, r->listing.symbols.items[symbol].name));
}

static uint32_t list_intrinsic(Reader *r, LLVMValueRef call, uint32_t symbol) {
    ListedRole role = r->listing.symbols.items[symbol].role;
    uint32_t mark = r->pending.count;
    switch (role) {
    case ROLE_IGNORED: return 0;
    case ROLE_LIFETIME_START:
    case ROLE_LIFETIME_END: return list_lifetime(r, call, role == ROLE_LIFETIME_START);
    case ROLE_IS_CONSTANT:
        return add_number(r, LISTED_BOOL,
                          reading.IsAConstantInt(reading.GetOperand(call, 0)) != NULL);
    case ROLE_LOAD_RELATIVE: return list_relative_load(r, call);
    default:
        check_no_metadata(r, call, symbol);
        push_arguments(r, call);
        return add_node(r, (Node){NODE_INTRINSIC, .type = result_type(r, call), .extra = symbol},
                        mark);
    }
}

/* ---- Assembly ---- */

static uint32_t list_assembly(Reader *r, LLVMValueRef call, LLVMValueRef assembly) {
    if (reading.GetInlineAsmCanUnwind(assembly)) refuse_construct(r, "assembly that may unwind");
    uint32_t mark = r->pending.count;
    size_t length;
    const char *text = reading.GetInlineAsmAsmString(assembly, &length);
    push_word(r, list_lasting_text(r, text, length));
    text = reading.GetInlineAsmConstraintString(assembly, &length);
    push_word(r, list_lasting_text(r, text, length));
    for (unsigned i = 0; i < reading.GetNumArgOperands(call); i++) {
        push_value(r, reading.GetOperand(call, i));
        push_word(r, list_pointee(r, call, i));
    }
    uint8_t flags =
        (reading.GetInlineAsmHasSideEffects(assembly) ? TN_ASM_VOLATILE : 0) |
        (reading.GetInlineAsmDialect(assembly) == LLVMInlineAsmDialectIntel ? TN_ASM_INTEL : 0) |
        (reading.GetInlineAsmNeedsAlignedStack(assembly) ? TN_ASM_ALIGN_STACK : 0);
    return add_node(r, (Node){NODE_ASSEMBLY, .detail = flags, .type = result_type(r, call)}, mark);
}

/* ---- Functions ---- */

/* Only the few that the importer knows are this short. */
static bool may_be_builtin(Reader *r, LLVMValueRef call, const ListedSymbol *callee) {
    return r->has_promises && callee->is_builtin &&
           strlen(listed_text(&r->listing, callee->name)) <= strlen("memmove") &&
           !call_forbids_builtin(r, call);
}

/* A direct call of the function's own type takes its signature from that. */
static uint32_t list_function_call(Reader *r, LLVMValueRef call, LLVMValueRef callee,
                                   uint32_t symbol, uint32_t handler) {
    LLVMTypeRef type = reading.GetCalledFunctionType(call);
    if (reading.GetNumOperandBundles(call)) refuse_construct(r, "a call with an operand bundle");
    Node node = {NODE_CALL, .type = result_type(r, call), .extra = symbol};
    bool is_own = symbol && reading.GlobalGetValueType(callee) == type;
    if (is_own && may_be_builtin(r, call, &r->listing.symbols.items[symbol]))
        node.flags = NODE_BUILTIN;
    if (!handler && reading.GetTailCallKind(call) == LLVMTailCallKindMustTail)
        node.flags = NODE_TAIL;
    uint32_t mark = r->pending.count;
    push_word(r, is_own && !reading.IsFunctionVarArg(type) ? r->listing.symbols.items[symbol].type
                                                           : list_signature(r, call, type));
    push_word(r, handler);
    push_word(r, symbol ? 0 : list_value(r, callee));
    push_arguments(r, call);
    return add_node(r, node, mark);
}

uint32_t list_call(Reader *r, LLVMValueRef call, uint32_t handler) {
    LLVMValueRef callee = reading.GetCalledValue(call);
    LLVMValueKind kind = reading.GetValueKind(callee);
    if (kind == LLVMInlineAsmValueKind) return list_assembly(r, call, callee);
    uint32_t symbol = kind == LLVMFunctionValueKind ? list_symbol(r, callee) : 0;
    if (r->listing.symbols.items[symbol].role != ROLE_FUNCTION)
        return list_intrinsic(r, call, symbol);
    return list_function_call(r, call, callee, symbol, handler);
}
