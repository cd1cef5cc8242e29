/* Describes the types that have fields. An optional or a tagged union gets a variant part, from
 * which a debugger learns which field is active, wherever the tag is kept.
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

static void set_operand(Emitter *e, LLVMMetadataRef node, unsigned index, LLVMMetadataRef value) {
    llvm.ReplaceMDNodeOperandWith(llvm.MetadataAsValue(e->context, node), index, value);
}

static void set_members(Emitter *e, LLVMMetadataRef node, LLVMMetadataRef *members, size_t count) {
    set_operand(e, node, MEMBERS_OPERAND, llvm.MDNodeInContext2(e->context, members, count));
}

/* LLVM makes equal nodes one, and so would two records while they are still empty. An identifier
 * keeps them apart. */
static LLVMMetadataRef begin_record(Emitter *e, const Type *type) {
    char identifier[32];
    size_t length = (size_t)snprintf(identifier, sizeof identifier, "%u", type->index);
    const char *name = llvm_debug_type_name(e, type);
    LLVMMetadataRef file = type->location.line ? llvm_debug_file(e, type->location.file) : NULL;
    if (type->kind == TN_KIND_UNION)
        return llvm.DIBuilderCreateUnionType(e->debug_builder, NULL, name, strlen(name), file,
                                             type->location.line, 8 * type->size, 0, LLVMDIFlagZero,
                                             NULL, 0, 0, identifier, length);
    return llvm.DIBuilderCreateStructType(e->debug_builder, NULL, name, strlen(name), file,
                                          type->location.line, 8 * type->size, 0, LLVMDIFlagZero,
                                          NULL, NULL, 0, 0, NULL, identifier, length);
}

static LLVMMetadataRef make_member(Emitter *e, LLVMMetadataRef parent, const char *name,
                                   LLVMMetadataRef type, uint64_t offset, uint64_t size) {
    return llvm.DIBuilderCreateMemberType(e->debug_builder, parent, name, strlen(name), NULL, 0,
                                          8 * size, 0, 8 * offset, LLVMDIFlagZero, type);
}

/* DWARF counts bits in memory's order, which on a big-endian target is from the host's top. */
static LLVMMetadataRef describe_field(Emitter *e, LLVMMetadataRef parent, const Field *field) {
    LLVMMetadataRef type = llvm_debug_value_type(e, field->type);
    tn_bit_range bits = field->bits;
    if (!bits.host_size || !bits.width)
        return make_member(e, parent, field->name, type, field->offset, field->type->size);
    uint32_t within =
        e->target->facts.big_endian ? 8U * bits.host_size - bits.offset - bits.width : bits.offset;
    return llvm.DIBuilderCreateBitFieldMemberType(
        e->debug_builder, parent, field->name, strlen(field->name), NULL, 0, bits.width,
        8 * field->offset + within, 8 * field->offset, LLVMDIFlagZero, type);
}

static void describe_fields(Emitter *e, LLVMMetadataRef record, const Type *type) {
    LLVMMetadataRef *members = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        Field field = type->fields[i];
        if (!field.name) continue;
        /* No expression could name a tuple's field by its bare number. */
        char numbered[16];
        if (field.name[0] >= '0' && field.name[0] <= '9' &&
            snprintf(numbered, sizeof numbered, "_%s", field.name) < (int)sizeof numbered)
            field.name = numbered;
        members[count++] = describe_field(e, record, &field);
    }
    set_members(e, record, members, count);
}

/* ---- Variants ---- */

static const char *variant_name(const Type *type, uint32_t index) {
    if (type->kind == TN_KIND_OPTIONAL) return index ? "some" : "null";
    return type->fields[index].name;
}

static bool is_untagged(const Type *type, uint32_t index) {
    return type->tag.in_niche && index == type->tag.untagged;
}

static uint64_t stored_tag(const Type *type, uint32_t index) {
    return (uint64_t)(type_tag_value(type, index) & low_bits(8 * type->tag.size));
}

/* Of a wider tag a debugger reads only the low 64 bits. */
static uint32_t tag_size(const Type *type) {
    return (uint32_t)min_u64(type->tag.size, sizeof(uint64_t));
}

static uint64_t tag_offset(const Emitter *e, const Type *type) {
    return type->tag.offset + (e->target->facts.big_endian ? type->tag.size - tag_size(type) : 0);
}

static LLVMMetadataRef describe_tag_integer(Emitter *e, const Type *type) {
    char name[8];
    size_t length = (size_t)snprintf(name, sizeof name, "u%u", 8 * tag_size(type));
    return llvm.DIBuilderCreateBasicType(e->debug_builder, name, length, 8 * tag_size(type),
                                         DW_ATE_unsigned, LLVMDIFlagZero);
}

/* The values that the tag's bytes really hold, by their variants' names. */
static LLVMMetadataRef describe_tag_names(Emitter *e, const Type *type) {
    LLVMMetadataRef *names = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const char *name = variant_name(type, i);
        if (!is_untagged(type, i))
            names[count++] = llvm.DIBuilderCreateEnumerator(e->debug_builder, name, strlen(name),
                                                            (int64_t)stored_tag(type, i), true);
    }
    return llvm.DIBuilderCreateEnumerationType(e->debug_builder, NULL, "", 0, NULL, 0,
                                               8 * tag_size(type), 0, names, count,
                                               describe_tag_integer(e, type));
}

static LLVMMetadataRef describe_tag(Emitter *e, LLVMMetadataRef part, const Type *type,
                                    const char *name, LLVMMetadataRef tag_type) {
    return make_member(e, part, name, tag_type, tag_offset(e, type), tag_size(type));
}

/* A debugger shows the discriminant and the active variant. A niche's bytes name no variant while
 * they hold a payload, so there the variants without one show the tag. NULL for nothing to show. */
static LLVMMetadataRef describe_variant(Emitter *e, LLVMMetadataRef part, const Type *type,
                                        uint32_t index, LLVMMetadataRef tag_names) {
    Field field = type->fields[index];
    if (type->kind == TN_KIND_OPTIONAL) field.name = "value";
    if (is_untagged(type, index)) return describe_field(e, part, &field);
    if (!field.type->size && !type->tag.in_niche) return NULL;
    LLVMMetadataRef member = field.type->size ? describe_field(e, part, &field)
                                              : describe_tag(e, part, type, "tag", tag_names);
    LLVMValueRef value = llvm_integer(e, MACHINE_I64, stored_tag(type, index));
    set_operand(e, member, DISCRIMINANT_VALUE_OPERAND, llvm.ValueAsMetadata(value));
    return member;
}

static void describe_variants(Emitter *e, LLVMMetadataRef record, const Type *type) {
    LLVMMetadataRef part = llvm.DIBuilderCreateForwardDecl(e->debug_builder, DW_TAG_variant_part,
                                                           "", 0, record, NULL, 0, 0, 0, 0, "", 0);
    LLVMMetadataRef tag_names = describe_tag_names(e, type);
    LLVMMetadataRef discriminant =
        type->tag.in_niche ? describe_tag(e, part, type, "niche", describe_tag_integer(e, type))
                           : describe_tag(e, part, type, "tag", tag_names);
    LLVMMetadataRef *variants = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        LLVMMetadataRef variant = describe_variant(e, part, type, i, tag_names);
        if (variant) variants[count++] = variant;
    }
    set_operand(e, part, DISCRIMINANT_OPERAND, discriminant);
    set_members(e, part, variants, count);
    set_members(e, record, &part, 1);
}

LLVMMetadataRef llvm_debug_record(Emitter *e, const Type *type) {
    LLVMMetadataRef record = begin_record(e, type);
    llvm_debug_remember(e, type, record);
    bool has_variants = type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION;
    if (has_variants && type->tag.size)
        describe_variants(e, record, type);
    else
        describe_fields(e, record, type);
    return record;
}
