/* Constants: as sums, as the bytes of a variable, and as nodes. Undefined ones become zeros. */
#include "import/reader/reader.h"

static bool is_zero(LLVMValueRef constant) {
    return reading.IsNull(constant) || reading.IsUndef(constant);
}

uint32_t label_of(Reader *r, LLVMBasicBlockRef block) {
    uint32_t label = recall(&r->labels, block);
    return label ? label : remember(r, &r->labels, block, r->labels.count + 1);
}

bool constant_index(LLVMValueRef index, int64_t *number) {
    LLVMTypeRef type = reading.TypeOf(index);
    if (reading.GetTypeKind(type) == LLVMVectorTypeKind) {
        LLVMValueRef first =
            reading.IsConstant(index) ? reading.GetAggregateElement(index, 0) : NULL;
        for (unsigned lane = 1; first && lane < reading.GetVectorSize(type); lane++)
            if (reading.GetAggregateElement(index, lane) != first) return false;
        return first && constant_index(first, number);
    }
    if (!reading.IsAConstantInt(index) || reading.GetIntTypeWidth(type) > 64) return false;
    *number = reading.ConstIntGetSExtValue(index);
    return true;
}

/* ---- Sums ---- */

static bool evaluate_step(Reader *r, LLVMValueRef step, Sum *sum) {
    if (!evaluate_sum(r, reading.GetOperand(step, 0), sum)) return false;
    uint32_t type = list_type(r, reading.GetGEPSourceElementType(step));
    for (int i = 1, count = reading.GetNumOperands(step); i < count; i++) {
        int64_t index;
        if (!constant_index(reading.GetOperand(step, i), &index)) return false;
        const ListedType *outer = listed_type(r, type);
        if (i > 1 && outer->kind == KIND_STRUCT) {
            const ListedMember *member = &r->listing.members.items[outer->first_member + index];
            sum->number += member->offset;
            type = member->type;
            continue;
        }
        if (i > 1) type = outer->element;
        sum->number += (uint64_t)index * listed_type(r, type)->size;
    }
    return true;
}

static bool evaluate_binary(Reader *r, LLVMValueRef expression, LLVMOpcode opcode, Sum *sum) {
    Sum x, y;
    if (!evaluate_sum(r, reading.GetOperand(expression, 0), &x) ||
        !evaluate_sum(r, reading.GetOperand(expression, 1), &y))
        return false;
    if (opcode == LLVMAdd) {
        *sum = (Sum){x.symbol | y.symbol, x.number + y.number};
        return !x.symbol || !y.symbol;
    }
    if (opcode == LLVMSub) {
        *sum = (Sum){y.symbol ? 0 : x.symbol, x.number - y.number};
        return !y.symbol || x.symbol == y.symbol;
    }
    *sum = (Sum){0, opcode == LLVMMul ? x.number * y.number : x.number ^ y.number};
    return !x.symbol && !y.symbol;
}

static bool evaluate_expression(Reader *r, LLVMValueRef expression, Sum *sum) {
    LLVMOpcode opcode = reading.GetConstOpcode(expression);
    switch ((int)opcode) {
    case LLVMGetElementPtr: return evaluate_step(r, expression, sum);
    case LLVMTrunc:
    case LLVMPtrToInt:
    case POINTER_TO_ADDRESS:
    case LLVMIntToPtr:
    case LLVMBitCast: return evaluate_sum(r, reading.GetOperand(expression, 0), sum);
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMXor: return evaluate_binary(r, expression, opcode, sum);
    default: return false;
    }
}

/* An alias stands for what it names, unless another definition may take the place of either. */
static bool evaluate_alias(Reader *r, LLVMValueRef alias, Sum *sum) {
    if (!evaluate_sum(r, reading.AliasGetAliasee(alias), sum)) return false;
    LLVMLinkage linkage = reading.GetLinkage(alias);
    if (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage) return true;
    if (linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage ||
        r->listing.symbols.items[sum->symbol].linkage == TN_LINKAGE_WEAK)
        *sum = (Sum){list_symbol(r, alias), 0};
    return true;
}

static bool evaluate_any_width(Reader *r, LLVMValueRef constant, Sum *sum) {
    *sum = (Sum){0};
    switch (reading.GetValueKind(constant)) {
    case LLVMConstantIntValueKind: sum->number = reading.ConstIntGetZExtValue(constant); break;
    case LLVMBlockAddressValueKind:
        sum->number = label_of(r, reading.GetBlockAddressBasicBlock(constant));
        break;
    case LLVMGlobalVariableValueKind:
    case LLVMGlobalIFuncValueKind:
    case LLVMFunctionValueKind:
        sum->symbol = list_symbol(r, constant);
        if (r->listing.symbols.items[sum->symbol].role <= ROLE_VARIABLE) break;
        refuse_construct(r, "this use of an intrinsic, or of a table of relative addresses,");
    case LLVMGlobalAliasValueKind: return evaluate_alias(r, constant, sum);
    case LLVMConstantExprValueKind: return evaluate_expression(r, constant, sum);
    default: return is_zero(constant);
    }
    return true;
}

bool evaluate_sum(Reader *r, LLVMValueRef constant, Sum *sum) {
    uint32_t number = list_type(r, reading.TypeOf(constant));
    ListedType type = *listed_type(r, number);
    bool is_integral =
        type.kind == KIND_BOOL || type.kind == KIND_INTEGER || type.kind == KIND_POINTER;
    if (!is_integral || type.lanes || type.bits > 64 || !evaluate_any_width(r, constant, sum))
        return false;
    if (sum->symbol) return type.bits == listed_type(r, LISTED_POINTER)->bits;
    sum->number &= UINT64_MAX >> (64 - type.bits);
    return true;
}

/* Bits from `first` on, of an integer or a float. */
static uint64_t limb_of(Reader *r, LLVMValueRef constant, uint32_t bits, uint32_t first) {
    LLVMTypeRef type = reading.IntTypeInContext(r->context, bits);
    constant = reading.ConstBitCast(constant, type);
    if (first)
        constant = reading.BuildLShr(r->folder, constant, reading.ConstInt(type, first, 0), "");
    if (bits > LIMB_BITS)
        constant = reading.ConstTrunc(constant, reading.IntTypeInContext(r->context, LIMB_BITS));
    return reading.ConstIntGetZExtValue(constant);
}

static bool is_literal(LLVMValueRef constant) {
    LLVMValueKind kind = reading.GetValueKind(constant);
    return kind == LLVMConstantIntValueKind || kind == LLVMConstantFPValueKind;
}

static _Noreturn void refuse_constant(Reader *r, LLVMValueRef constant) {
    refuse_construct(r, "the constant %.300s", reading.PrintValueToString(constant));
}

/* ---- Variables ---- */

typedef struct Image {
    Reader *r;
    uint32_t first; /* in the listing's bytes */
} Image;

/* The image grows only as far as is written. */
static char *image_at(const Image *image, uint64_t offset, uint64_t size) {
    Listing *listing = &image->r->listing;
    uint64_t end = image->first + offset + size, known = listing->bytes.count;
    if (end > known) {
        vector_resize(&image->r->heap, &listing->bytes, end);
        memset(listing->bytes.items + known, 0, end - known);
    }
    return listing->bytes.items + image->first + offset;
}

static void put_in_order(const Image *image, char *bytes, uint64_t size) {
    for (uint64_t i = 0; image->r->request->target->facts.big_endian && i < size / 2; i++) {
        char low = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = low;
    }
}

static void write_scalar(const Image *image, LLVMValueRef constant, uint32_t bits,
                         uint64_t offset) {
    Reader *r = image->r;
    Sum sum;
    bool is_sum = evaluate_sum(r, constant, &sum);
    if (!is_sum && !is_literal(constant)) refuse_constant(r, constant);
    if (is_sum && sum.symbol) {
        (void)LIST(r, relocations, {offset, (int64_t)sum.number, sum.symbol});
        return;
    }
    uint32_t size = (bits + 7) / 8;
    char *bytes = image_at(image, offset, size);
    for (uint32_t i = 0; i < size; i++) {
        if (i % 8 == 0 && !is_sum) sum.number = limb_of(r, constant, bits, 8 * i);
        bytes[i] = (char)(sum.number >> 8 * (i % 8));
    }
    put_in_order(image, bytes, size);
}

/* LLVM keeps the elements in the host's order. */
static void write_data(const Image *image, LLVMValueRef constant, uint64_t step, uint64_t offset) {
    ByteRange data = reading.raw_data(constant);
    memcpy(image_at(image, offset, data.size), data.bytes, data.size);
    for (uint64_t at = 0; step > 1 && at < data.size; at += step)
        put_in_order(image, image_at(image, offset + at, step), step);
}

static void write_constant(const Image *image, LLVMValueRef constant, uint32_t number,
                           uint64_t offset) {
    Reader *r = image->r;
    if (is_zero(constant)) return;
    ListedType type = *listed_type(r, number);
    uint64_t step = listed_type(r, type.element)->size;
    if (type.kind == KIND_VOID || (type.lanes && 8 * step != type.bits))
        refuse_constant(r, constant);
    if (type.kind <= KIND_WIDE && !type.lanes) {
        write_scalar(image, constant, type.bits, offset);
    } else if (reading.IsAConstantDataSequential(constant) && HOST_IS_LITTLE_ENDIAN) {
        write_data(image, constant, step, offset);
    } else {
        for (uint64_t i = 0; i < type.count; i++) {
            ListedMember part = {type.element, .offset = i * step};
            if (type.kind == KIND_STRUCT) part = r->listing.members.items[type.first_member + i];
            LLVMValueRef element = reading.GetAggregateElement(constant, (unsigned)i);
            if (!element) refuse_constant(r, constant);
            write_constant(image, element, part.type, offset + part.offset);
        }
    }
}

static LLVMValueRef operand_of(LLVMValueRef constant, LLVMOpcode opcode, unsigned index) {
    bool matches =
        constant && reading.IsAConstantExpr(constant) && reading.GetConstOpcode(constant) == opcode;
    return matches ? reading.GetOperand(constant, index) : NULL;
}

LLVMValueRef relative_entry(LLVMValueRef variable, unsigned index) {
    LLVMValueRef table = reading.GetInitializer(variable);
    if (!table || !reading.IsAConstantArray(table)) return NULL;
    LLVMValueRef distance = operand_of(reading.GetAggregateElement(table, index), LLVMTrunc, 0);
    if (operand_of(operand_of(distance, LLVMSub, 1), LLVMPtrToInt, 0) != variable) return NULL;
    return operand_of(operand_of(distance, LLVMSub, 0), LLVMPtrToInt, 0);
}

/* Tenon's constants have no distances between symbols, so the table gets the addresses back. */
static void write_relative_table(const Image *image, LLVMValueRef variable, uint64_t count) {
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef entry = relative_entry(variable, i);
        if (!entry) refuse_construct(image->r, "a table with only some relative addresses");
        write_constant(image, entry, LISTED_POINTER,
                       i * listed_type(image->r, LISTED_POINTER)->size);
    }
}

void list_initial_value(Reader *r, LLVMValueRef variable, uint32_t symbol) {
    Image image = {r, r->listing.bytes.count};
    uint32_t first_relocation = r->listing.relocations.count;
    ListedSymbol listed = r->listing.symbols.items[symbol];
    if (listed.role == ROLE_RELATIVE_TABLE)
        write_relative_table(&image, variable, listed_type(r, listed.type)->count);
    else
        write_constant(&image, reading.GetInitializer(variable), listed.type, 0);
    (void)LIST(
        r, definitions,
        {DEFINES_VARIABLE, .symbol = symbol,
         .bytes = {image.first, r->listing.bytes.count - image.first},
         .relocations = {first_relocation, r->listing.relocations.count - first_relocation}});
}

/* ---- Nodes ---- */

/* Zero unless it is a scalar that needs no code, and so can be listed once. */
static uint32_t list_scalar(Reader *r, LLVMValueRef constant, uint32_t type) {
    uint32_t mark = r->pending.count, bits = listed_type(r, type)->bits;
    Sum sum;
    if (evaluate_sum(r, constant, &sum)) {
        if (type != LISTED_POINTER) return sum.symbol ? 0 : add_number(r, type, sum.number);
        push_two_words(r, sum.number);
        return add_node(r, (Node){NODE_ADDRESS, .type = type, .extra = sum.symbol}, mark);
    }
    bool is_zeros = is_zero(constant);
    if (!is_zeros && !is_literal(constant)) return 0;
    for (uint32_t first = 0; first < bits; first += LIMB_BITS)
        push_two_words(r, is_zeros ? 0 : limb_of(r, constant, bits, first));
    return add_node(r, (Node){NODE_NUMBER, .type = type}, mark);
}

/* Its address takes code, so it is listed at each use. */
static bool is_thread_local(const Reader *r, uint32_t node) {
    return r->listing.symbols.items[listed_node(r, node)->extra].flags & TN_GLOBAL_THREAD_LOCAL;
}

uint32_t list_constant(Reader *r, LLVMValueRef constant) {
    uint32_t type = list_value_type(r, reading.TypeOf(constant)), mark = r->pending.count;
    ListedType listed = *listed_type(r, type);
    if (!reading.IsConstant(constant)) refuse_constant(r, constant);
    bool is_scalar = listed.kind <= KIND_WIDE && !listed.lanes;
    uint32_t node = is_scalar ? list_scalar(r, constant, type) : 0;
    if (node && is_thread_local(r, node)) return node;
    if (node) return remember(r, &r->body.nodes, constant, node);
    if (reading.IsAConstantExpr(constant))
        return list_operation(r, constant, reading.GetConstOpcode(constant));
    if (is_scalar) refuse_constant(r, constant);
    if (is_zero(constant)) return add_node(r, (Node){NODE_ZERO, .type = type}, mark);
    for (unsigned i = 0; i < listed.count; i++)
        push_value(r, reading.GetAggregateElement(constant, i));
    return add_node(r, (Node){NODE_AGGREGATE, .type = type}, mark);
}
