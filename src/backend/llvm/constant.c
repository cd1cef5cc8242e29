/* Rebuilds a typed LLVM constant from a Constant's bytes, by walking its type's shape.
 *
 * An address among plain bytes, as in a union, does not fit the shape. That value, and each around
 * it, then becomes a packed struct of its own. */
#include "backend/llvm/shape.h"

typedef struct Reader {
    Emitter *emitter;
    const Constant *constant;
    const Relocation *next, *end; /* the walk meets them in order */
    bool wants_only_type;         /* then an address is left null */
} Reader;

static LLVMValueRef read_value(Reader *reader, const Type *type, uint64_t offset);

static LLVMValueRef wide_integer(LLVMTypeRef type, uint128 bits) {
    uint64_t words[] = {(uint64_t)bits, (uint64_t)(bits >> 64)};
    return llvm.ConstIntOfArbitraryPrecision(type, COUNT_OF(words), words);
}

LLVMValueRef llvm_scalar(Emitter *e, Machine type, uint128 bits) {
    LLVMTypeRef wanted = llvm_type(e, type);
    if (bits == 0) return llvm.ConstNull(wanted);
    if (machine_is_in(type, MACHINE_SMALL_INTEGERS | MACHINE_BIT(BOOL)))
        return llvm.ConstInt(wanted, (uint64_t)bits, false);
    if (type == MACHINE_I128) return wide_integer(wanted, bits);
    if (type == MACHINE_POINTER) return llvm.ConstIntToPtr(llvm_word(e, (uint64_t)bits), wanted);
    LLVMTypeRef same_width = llvm.IntTypeInContext(e->context, 8 * machine_size(type, 0));
    return llvm.ConstBitCast(wide_integer(same_width, bits), wanted);
}

static bool has_address_before(const Reader *reader, uint64_t end) {
    return reader->next != reader->end && reader->next->offset < end;
}

static LLVMValueRef read_address(Reader *reader) {
    Emitter *e = reader->emitter;
    const Relocation *relocation = reader->next++;
    if (reader->wants_only_type) return llvm.ConstNull(e->scalars[MACHINE_POINTER]);
    LLVMValueRef address = llvm_reference(e, relocation->symbol);
    if (relocation->addend == 0) return address;
    LLVMValueRef addend = llvm_word(e, (uint64_t)relocation->addend);
    return llvm.ConstGEP2(e->scalars[MACHINE_I8], address, &addend, 1);
}

static LLVMValueRef read_run(const Reader *reader, uint64_t offset, uint64_t size) {
    const char *bytes = (const char *)reader->constant->bytes;
    if (!bytes) return llvm.ConstNull(llvm_bytes_type(reader->emitter, size));
    return llvm.ConstStringInContext2(reader->emitter->context, bytes + offset, size, true);
}

static LLVMValueRef read_bytes(Reader *reader, uint64_t offset, uint64_t size) {
    Emitter *e = reader->emitter;
    uint64_t end = offset + size;
    uint32_t addresses = 0, count = 0;
    for (const Relocation *at = reader->next; at != reader->end && at->offset < end; at++)
        addresses++;
    if (addresses == 0) return read_run(reader, offset, size);

    LLVMValueRef *pieces = ARENA_ARRAY(&e->scratch, LLVMValueRef, 2 * (size_t)addresses + 1);
    while (addresses-- > 0) {
        uint64_t at = reader->next->offset;
        if (at > offset) pieces[count++] = read_run(reader, offset, at - offset);
        pieces[count++] = read_address(reader);
        offset = at + e->target->facts.pointer_size;
    }
    if (offset < end) pieces[count++] = read_run(reader, offset, end - offset);
    return llvm.ConstStructInContext(e->context, pieces, count, true);
}

static LLVMValueRef read_scalar(Reader *reader, const Type *type, uint64_t offset) {
    Emitter *e = reader->emitter;
    if (has_address_before(reader, offset + type->size))
        return type->machine == MACHINE_POINTER ? read_address(reader)
                                                : read_bytes(reader, offset, type->size);
    uint32_t size = machine_size(type->machine, e->target->facts.pointer_size);
    uint128 bits = constant_read(e->target, reader->constant, offset, size);
    return llvm_scalar(e, llvm_stored(type->machine), bits);
}

static LLVMValueRef read_array(Reader *reader, const Type *type, uint64_t offset) {
    Emitter *e = reader->emitter;
    LLVMTypeRef element = llvm_shape(e, type->child)->type;
    LLVMValueRef *items = ARENA_ARRAY(&e->scratch, LLVMValueRef, type->length);
    bool fits = true;
    for (uint64_t i = 0; i < type->length; i++) {
        items[i] = read_value(reader, type->child, offset + i * type->child->size);
        fits &= llvm.TypeOf(items[i]) == element;
    }
    if (fits) return llvm.ConstArray2(element, items, type->length);
    return llvm.ConstStructInContext(e->context, items, (unsigned)type->length, true);
}

static LLVMValueRef pack_members(Emitter *e, const Shape *shape, uint64_t size,
                                 const LLVMValueRef *values) {
    LLVMValueRef *pieces = ARENA_ARRAY(&e->scratch, LLVMValueRef, 2 * shape->member_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->member_count; i++) {
        const Member *member = &shape->members[i];
        uint64_t next = i + 1 < shape->member_count ? member[1].offset : size;
        uint64_t padding = next - member->offset - member->size;
        pieces[count++] = values[i];
        if (padding) pieces[count++] = llvm.ConstNull(llvm_bytes_type(e, padding));
    }
    return llvm.ConstStructInContext(e->context, pieces, count, true);
}

static LLVMValueRef read_struct(Reader *reader, const Type *type, const Shape *shape,
                                uint64_t offset) {
    Emitter *e = reader->emitter;
    LLVMValueRef *values = ARENA_ARRAY(&e->scratch, LLVMValueRef, shape->member_count);
    bool fits = true;
    for (uint32_t i = 0; i < shape->member_count; i++) {
        const Member *member = &shape->members[i];
        values[i] = member->type ? read_value(reader, member->type, offset + member->offset)
                                 : read_bytes(reader, offset + member->offset, member->size);
        fits &= llvm.TypeOf(values[i]) == llvm.StructGetTypeAtIndex(shape->type, i);
    }
    if (fits) return llvm.ConstNamedStruct(shape->type, values, shape->member_count);
    return pack_members(e, shape, type->size, values);
}

static LLVMValueRef read_value(Reader *reader, const Type *type, uint64_t offset) {
    const Shape *shape = llvm_shape(reader->emitter, type);
    if (!reader->constant->bytes && !has_address_before(reader, offset + type->size))
        return llvm.ConstNull(shape->type);
    switch (shape->kind) {
    case SHAPE_SCALAR: return read_scalar(reader, type, offset);
    case SHAPE_ARRAY: return read_array(reader, type, offset);
    case SHAPE_STRUCT: return read_struct(reader, type, shape, offset);
    case SHAPE_BYTES: return read_bytes(reader, offset, type->size);
    }
    __builtin_unreachable();
}

static LLVMValueRef read_constant(Emitter *e, const Constant *constant, bool wants_only_type) {
    Reader reader = {.emitter = e, .constant = constant, .wants_only_type = wants_only_type};
    if (constant->relocation_count) {
        reader.next = constant->relocations;
        reader.end = reader.next + constant->relocation_count;
    }
    if (constant->is_raw) return read_bytes(&reader, 0, constant->type->size);
    return read_value(&reader, constant->type, 0);
}

LLVMValueRef llvm_constant(Emitter *e, const Constant *constant) {
    return read_constant(e, constant, false);
}

LLVMTypeRef llvm_constant_type(Emitter *e, const Constant *constant) {
    return llvm.TypeOf(read_constant(e, constant, true));
}
