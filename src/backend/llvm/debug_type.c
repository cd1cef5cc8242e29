/* Encodes the description of a type as LLVM's metadata.
 *
 * A record is made without its members and remembered, so that they can refer to it. The C API has
 * no call for that, nor for variants, so three operands of LLVM's nodes are set by their numbers.
 */
#include "backend/llvm/debug.h"

#include <stdio.h>

/* From DIDerivedType and DICompositeType, in llvm/IR/DebugInfoMetadata.h. */
enum {
    BASE_TYPE_OPERAND = TENON_LLVM_MAJOR >= 21 ? 5 : 3,
    MEMBERS_OPERAND = BASE_TYPE_OPERAND + 1,
    DISCRIMINANT_VALUE_OPERAND = BASE_TYPE_OPERAND + 1,
    DISCRIMINANT_OPERAND = BASE_TYPE_OPERAND + 5,
};

/* From the DWARF 5 standard, section 7.5.3. */
enum {
    DW_TAG_structure_type = 0x13,
    DW_TAG_const_type = 0x26,
    DW_TAG_variant_part = 0x33,
    DW_TAG_volatile_type = 0x35,
};

static LLVMMetadataRef encode(Emitter *e, DebugType *type);

static LLVMMetadataRef file_of(Emitter *e, const DebugType *type) {
    return type->location.line ? llvm_debug_file(e, type->location.file) : NULL;
}

static LLVMMetadataRef encode_enum(Emitter *e, const DebugType *type) {
    LLVMMetadataRef *names = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const DebugMember *member = &type->members[i];
        names[i] =
            llvm.DIBuilderCreateEnumerator(e->debug_builder, member->name, strlen(member->name),
                                           (int64_t)member->value, type->encoding != DEBUG_SIGNED);
    }
    return llvm.DIBuilderCreateEnumerationType(
        e->debug_builder, NULL, type->name, strlen(type->name), file_of(e, type),
        type->location.line, 8 * type->size, 0, names, type->member_count, encode(e, type->child));
}

static LLVMMetadataRef encode_sequence(Emitter *e, const DebugType *type) {
    LLVMMetadataRef range =
        llvm.DIBuilderGetOrCreateSubrange(e->debug_builder, 0, (int64_t)type->length);
    return (type->kind == DEBUG_VECTOR ? llvm.DIBuilderCreateVectorType
                                       : llvm.DIBuilderCreateArrayType)(
        e->debug_builder, 8 * type->size, 0, encode(e, type->child), &range, 1);
}

/* The result comes first, and a last entry without a type stands for a variadic tail. */
static LLVMMetadataRef encode_function(Emitter *e, const DebugType *type) {
    uint32_t count = 1 + type->member_count + type->is_variadic;
    LLVMMetadataRef *parts = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, count);
    parts[0] = encode(e, type->child);
    for (uint32_t i = 0; i < type->member_count; i++)
        parts[1 + i] = encode(e, type->members[i].type);
    return llvm.DIBuilderCreateSubroutineType(e->debug_builder, NULL, parts, count, LLVMDIFlagZero);
}

/* ---- Records ---- */

static void set_operand(Emitter *e, LLVMMetadataRef node, unsigned index, LLVMMetadataRef value) {
    llvm.ReplaceMDNodeOperandWith(llvm.MetadataAsValue(e->context, node), index, value);
}

static void set_members(Emitter *e, LLVMMetadataRef node, LLVMMetadataRef *members, size_t count) {
    set_operand(e, node, MEMBERS_OPERAND, llvm.MDNodeInContext2(e->context, members, count));
}

static LLVMMetadataRef encode_member(Emitter *e, LLVMMetadataRef parent,
                                     const DebugMember *member) {
    LLVMMetadataRef type = encode(e, member->type);
    size_t length = strlen(member->name);
    if (member->bit_width)
        return llvm.DIBuilderCreateBitFieldMemberType(
            e->debug_builder, parent, member->name, length, NULL, 0, member->bit_width,
            8 * member->offset + member->bit_offset, 8 * member->offset, LLVMDIFlagZero, type);
    return llvm.DIBuilderCreateMemberType(e->debug_builder, parent, member->name, length, NULL, 0,
                                          8 * member->type->size, 0, 8 * member->offset,
                                          LLVMDIFlagZero, type);
}

static void encode_members(Emitter *e, LLVMMetadataRef parent, const DebugType *type) {
    LLVMMetadataRef *members = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++) {
        members[i] = encode_member(e, parent, &type->members[i]);
        if (type->kind != DEBUG_VARIANTS || type->members[i].is_default) continue;
        LLVMValueRef value = llvm_integer(e, MACHINE_I64, type->members[i].value);
        set_operand(e, members[i], DISCRIMINANT_VALUE_OPERAND, llvm.ValueAsMetadata(value));
    }
    set_members(e, parent, members, type->member_count);
}

static void encode_variant_part(Emitter *e, LLVMMetadataRef record, const DebugType *type) {
    LLVMMetadataRef part = llvm.DIBuilderCreateForwardDecl(e->debug_builder, DW_TAG_variant_part,
                                                           "", 0, record, NULL, 0, 0, 0, 0, "", 0);
    set_operand(e, part, DISCRIMINANT_OPERAND, encode_member(e, part, &type->discriminant));
    encode_members(e, part, type);
    set_members(e, record, &part, 1);
}

/* LLVM makes equal nodes one, and so would two records while they are still empty. An identifier
 * keeps them apart. */
static LLVMMetadataRef begin_record(Emitter *e, const DebugType *type) {
    char identifier[16];
    size_t length = (size_t)snprintf(identifier, sizeof identifier, "%u", type->identity);
    if (type->kind == DEBUG_UNION)
        return llvm.DIBuilderCreateUnionType(e->debug_builder, NULL, type->name, strlen(type->name),
                                             file_of(e, type), type->location.line, 8 * type->size,
                                             0, LLVMDIFlagZero, NULL, 0, 0, identifier, length);
    return llvm.DIBuilderCreateStructType(e->debug_builder, NULL, type->name, strlen(type->name),
                                          file_of(e, type), type->location.line, 8 * type->size, 0,
                                          LLVMDIFlagZero, NULL, NULL, 0, 0, NULL, identifier,
                                          length);
}

static LLVMMetadataRef encode_record(Emitter *e, DebugType *type) {
    LLVMMetadataRef record = begin_record(e, type);
    type->encoded = (uintptr_t)record;
    (type->kind == DEBUG_VARIANTS ? encode_variant_part : encode_members)(e, record, type);
    return record;
}

/* ---- Any type ---- */

static LLVMMetadataRef encode_by_kind(Emitter *e, DebugType *type) {
    LLVMDIBuilderRef builder = e->debug_builder;
    switch (type->kind) {
    case DEBUG_NUMBER:
        return llvm.DIBuilderCreateBasicType(builder, type->name, strlen(type->name),
                                             8 * type->size, type->encoding, LLVMDIFlagZero);
    case DEBUG_ENUM: return encode_enum(e, type);
    case DEBUG_POINTER:
        return llvm.DIBuilderCreatePointerType(builder, encode(e, type->child), 8 * type->size, 0,
                                               0, "", 0);
    case DEBUG_CONST:
        return llvm.DIBuilderCreateQualifiedType(builder, DW_TAG_const_type,
                                                 encode(e, type->child));
    case DEBUG_VOLATILE:
        return llvm.DIBuilderCreateQualifiedType(builder, DW_TAG_volatile_type,
                                                 encode(e, type->child));
    case DEBUG_TYPEDEF:
        return llvm.DIBuilderCreateTypedef(builder, encode(e, type->child), type->name,
                                           strlen(type->name), file_of(e, type),
                                           type->location.line, NULL, 0);
    case DEBUG_ARRAY:
    case DEBUG_VECTOR: return encode_sequence(e, type);
    case DEBUG_FUNCTION: return encode_function(e, type);
    case DEBUG_INCOMPLETE:
        return llvm.DIBuilderCreateForwardDecl(builder, DW_TAG_structure_type, type->name,
                                               strlen(type->name), NULL, NULL, 0, 0, 0, 0, "", 0);
    default: return encode_record(e, type);
    }
}

static LLVMMetadataRef encode(Emitter *e, DebugType *type) {
    if (!type) return NULL;
    if (!type->encoded) type->encoded = (uintptr_t)encode_by_kind(e, type);
    return (LLVMMetadataRef)type->encoded;
}

LLVMMetadataRef llvm_debug_type(Emitter *e, const Type *type, const Alias *alias) {
    return encode(e, debug_spelled(&e->debug_types, type, alias));
}
