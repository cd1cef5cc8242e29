/* Lists types, with the layout that the module gives them. */
#include "base/number.h"
#include "import/reader/reader.h"
#include "target/numbers.h"

enum { DEEPEST = 200, WIDEST_SCALAR = 128, WIDEST_INTEGER = 1 << 12, MOST_LANES = 2048 };

static ListedType scalar(ListedKind kind, uint32_t bits) {
    return (ListedType){kind, .is_usable = true, .bits = bits, .leaf_count = 1};
}

static ListedType integer(uint32_t bits) {
    if (bits <= WIDEST_SCALAR) return scalar(bits == 1 ? KIND_BOOL : KIND_INTEGER, bits);
    return (ListedType){KIND_WIDE, .is_usable = bits <= WIDEST_INTEGER, .bits = bits,
                        .leaf_count = (bits + LIMB_BITS - 1) / LIMB_BITS};
}

static ListedType real(const Reader *r, uint32_t bits, Machine machine) {
    ListedType type = scalar(KIND_FLOAT, bits);
    type.is_usable = target_has_float(r->request->target, machine);
    return type;
}

static ListedType vector(Reader *r, LLVMTypeRef type) {
    uint32_t element = list_type(r, reading.GetElementType(type));
    ListedType listed = *listed_type(r, element);
    listed.element = element;
    listed.count = listed.lanes = reading.GetVectorSize(type);
    listed.is_usable &= listed.kind != KIND_WIDE && listed.lanes <= MOST_LANES;
    return listed;
}

static void add_parts(ListedType *whole, const ListedType *part, uint64_t count) {
    uint64_t leaves = whole->leaf_count + part->leaf_count * min_u64(count, MOST_LEAVES + 1);
    whole->leaf_count = (uint32_t)min_u64(leaves, MOST_LEAVES + 1);
    whole->depth = (uint8_t)min_u64(max_u64(whole->depth, part->depth + 1), DEEPEST);
    whole->is_usable &= part->is_usable && leaves <= MOST_LEAVES && whole->depth < DEEPEST;
}

static ListedType array(Reader *r, LLVMTypeRef type) {
    ListedType listed = {KIND_ARRAY, .is_usable = true, .count = reading.GetArrayLength2(type),
                         .element = list_type(r, reading.GetElementType(type))};
    add_parts(&listed, listed_type(r, listed.element), listed.count);
    return listed;
}

static ListedType record(Reader *r, LLVMTypeRef type) {
    unsigned count = reading.CountStructElementTypes(type);
    for (unsigned i = 0; i < count; i++) list_type(r, reading.StructGetTypeAtIndex(type, i));
    ListedType listed = {KIND_STRUCT, .is_usable = true, .count = count,
                         .first_member = r->listing.members.count};
    for (unsigned i = 0; i < count; i++) {
        uint32_t member = list_type(r, reading.StructGetTypeAtIndex(type, i));
        uint64_t offset = reading.OffsetOfElement(r->layout, type, i);
        (void)LIST(r, members, {member, listed.leaf_count, offset});
        add_parts(&listed, listed_type(r, member), 1);
    }
    return listed;
}

static ListedType describe_sized(Reader *r, LLVMTypeRef type) {
    switch (reading.GetTypeKind(type)) {
    case LLVMIntegerTypeKind: return integer(reading.GetIntTypeWidth(type));
    case LLVMHalfTypeKind: return real(r, 16, MACHINE_F16);
    case LLVMFloatTypeKind: return scalar(KIND_FLOAT, 32);
    case LLVMDoubleTypeKind: return scalar(KIND_FLOAT, 64);
    case LLVMX86_FP80TypeKind: return real(r, 80, MACHINE_F80);
    case LLVMFP128TypeKind: return real(r, 128, MACHINE_F128);
    case LLVMPointerTypeKind:
        if (reading.GetPointerAddressSpace(type)) return (ListedType){0};
        return scalar(KIND_POINTER, 8 * r->request->target->facts.pointer_size);
    case LLVMVectorTypeKind: return vector(r, type);
    case LLVMArrayTypeKind: return array(r, type);
    case LLVMStructTypeKind: return record(r, type);
    case LLVMScalableVectorTypeKind:
        refuse_construct(r, "the type %.200s", reading.PrintTypeToString(type));
    default: return (ListedType){0};
    }
}

uint32_t list_type(Reader *r, LLVMTypeRef type) {
    uint32_t known = recall(&r->types, type);
    if (known) return known - 1;
    ListedType listed = {.is_usable = reading.GetTypeKind(type) == LLVMVoidTypeKind};
    if (reading.TypeIsSized(type)) {
        listed = describe_sized(r, type);
        listed.size = reading.ABISizeOfType(r->layout, type);
    }
    return remember(r, &r->types, type, LIST(r, types, listed) + 1) - 1;
}

uint32_t list_value_type(Reader *r, LLVMTypeRef type) {
    uint32_t number = list_type(r, type);
    if (LIKELY(listed_type(r, number)->is_usable)) return number;
    refuse_construct(r, "a value of type %.200s", reading.PrintTypeToString(type));
}

void list_basic_types(Reader *r) {
    static const unsigned widths[] = {1, 8, 16, 32, LIMB_BITS};
    list_type(r, reading.VoidTypeInContext(r->context));
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        list_type(r, reading.IntTypeInContext(r->context, widths[i]));
    list_type(r, reading.PointerTypeInContext(r->context, 0));
}
