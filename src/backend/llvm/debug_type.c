/* Describes a type to a debugger, at first need. Those with fields are in debug_record.c.
 *
 * No callback runs here, so a pointee that the program never laid out is an incomplete type. */
#include "backend/llvm/debug.h"

/* LLVM follows a description by recursion. Past this depth a pointee is named and no more, and the
 * debugger looks for its fields elsewhere. */
enum { DEEPEST_DESCRIPTION = 200 };

const char *llvm_debug_type_name(Emitter *e, const Type *type) {
    if (type->name) return type->name;
    e->text.length = 0;
    type_print(type, &e->text);
    return arena_string(&e->scratch, e->text.bytes, e->text.length);
}

void llvm_debug_remember(Emitter *e, const Type *type, LLVMMetadataRef description) {
    map_put(&e->heap, &e->debug_types, type->index, (uintptr_t)description);
}

static LLVMMetadataRef describe_basic(Emitter *e, const Type *type, unsigned encoding) {
    const char *name = llvm_debug_type_name(e, type);
    /* By this name a debugger tells an x87 number from another of its size. */
    if (type->machine == MACHINE_F80) name = "long double";
    return llvm.DIBuilderCreateBasicType(e->debug_builder, name, strlen(name), 8 * type->size,
                                         encoding, LLVMDIFlagZero);
}

static LLVMMetadataRef describe_incomplete(Emitter *e, const Type *type) {
    const char *name = llvm_debug_type_name(e, type);
    return llvm.DIBuilderCreateForwardDecl(e->debug_builder, DW_TAG_structure_type, name,
                                           strlen(name), NULL, NULL, 0, 0, 0, 0, "", 0);
}

static LLVMMetadataRef describe_empty(Emitter *e, const Type *type) {
    const char *name = llvm_debug_type_name(e, type);
    return llvm.DIBuilderCreateStructType(e->debug_builder, NULL, name, strlen(name), NULL, 0, 0, 0,
                                          LLVMDIFlagZero, NULL, NULL, 0, 0, NULL, "", 0);
}

/* DWARF cannot point to a range of bits, so such a pointer has no pointee. */
static LLVMMetadataRef describe_pointee(Emitter *e, const Type *pointer) {
    const Type *pointee = pointer->child;
    if (!pointee || pointer->pointer_bits.host_size) return NULL;
    if (e->debug->type_depth > DEEPEST_DESCRIPTION && pointee->kind > TN_KIND_FLOAT &&
        !map_get(&e->debug_types, pointee->index))
        return describe_incomplete(e, pointee);
    return llvm_debug_type(e, pointee);
}

static LLVMMetadataRef describe_pointer(Emitter *e, const Type *type) {
    LLVMDIBuilderRef builder = e->debug_builder;
    LLVMMetadataRef pointee = describe_pointee(e, type);
    bool is_data = !type->child || type->child->kind != TN_KIND_FUNCTION;
    if (is_data && type->flags & TN_POINTER_CONST)
        pointee = llvm.DIBuilderCreateQualifiedType(builder, DW_TAG_const_type, pointee);
    if (is_data && type->flags & TN_POINTER_VOLATILE)
        pointee = llvm.DIBuilderCreateQualifiedType(builder, DW_TAG_volatile_type, pointee);
    return llvm.DIBuilderCreatePointerType(builder, pointee, 8 * e->target->facts.pointer_size, 0,
                                           0, "", 0);
}

static LLVMMetadataRef describe_function(Emitter *e, const Type *type) {
    /* The result comes first, and a last entry without a type stands for a variadic tail. */
    uint32_t count = 1 + type->param_count + ((type->flags & TN_SIGNATURE_VARIADIC) != 0);
    LLVMMetadataRef *types = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, count);
    types[0] = llvm_debug_type(e, type->child);
    for (uint32_t i = 0; i < type->param_count; i++)
        types[1 + i] = llvm_debug_value_type(e, type->params[i]);
    return llvm.DIBuilderCreateSubroutineType(e->debug_builder, NULL, types, count, LLVMDIFlagZero);
}

static LLVMMetadataRef describe_array(Emitter *e, const Type *type) {
    LLVMMetadataRef element = llvm_debug_value_type(e, type->child);
    LLVMMetadataRef range = llvm.DIBuilderGetOrCreateSubrange(
        e->debug_builder, 0, (int64_t)min_u64(type->length, INT64_MAX));
    if (type->kind == TN_KIND_VECTOR)
        return llvm.DIBuilderCreateVectorType(e->debug_builder, 8 * type->size, 0, element, &range,
                                              1);
    return llvm.DIBuilderCreateArrayType(e->debug_builder, 8 * type->size, 0, element, &range, 1);
}

/* Debuggers hold an enumerator in 64 bits, so a wider enum shows as its integer. */
static LLVMMetadataRef describe_enum(Emitter *e, const Type *type) {
    LLVMMetadataRef integer = llvm_debug_type(e, type->child);
    if (type->size > sizeof(int64_t)) return integer;
    LLVMMetadataRef *enumerators = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        enumerators[i] =
            llvm.DIBuilderCreateEnumerator(e->debug_builder, field->name, strlen(field->name),
                                           (int64_t)field->value, !type->is_signed);
    }
    const char *name = llvm_debug_type_name(e, type);
    return llvm.DIBuilderCreateEnumerationType(
        e->debug_builder, NULL, name, strlen(name), llvm_debug_file(e, type->location.file),
        type->location.line, 8 * type->size, 0, enumerators, type->field_count, integer);
}

static bool is_nullable_pointer(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL && type->child->kind == TN_KIND_POINTER &&
           !(type->child->flags & TN_POINTER_ALLOW_ZERO);
}

static LLVMMetadataRef describe(Emitter *e, const Type *type) {
    if (type->kind == TN_KIND_FUNCTION) return describe_function(e, type);
    if (type->kind == TN_KIND_POINTER) return describe_pointer(e, type);
    if (is_nullable_pointer(type)) return describe_pointer(e, type->child);
    if (type->stage != STAGE_LAID_OUT) return describe_incomplete(e, type);
    if (type->size == 0 && type->kind != TN_KIND_ARRAY) return describe_empty(e, type);
    switch (type->kind) {
    case TN_KIND_BOOL: return describe_basic(e, type, DW_ATE_boolean);
    case TN_KIND_INT:
        return describe_basic(e, type, type->is_signed ? DW_ATE_signed : DW_ATE_unsigned);
    case TN_KIND_FLOAT: return describe_basic(e, type, DW_ATE_float);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return describe_array(e, type);
    case TN_KIND_ENUM: return describe_enum(e, type);
    default: return llvm_debug_record(e, type);
    }
}

LLVMMetadataRef llvm_debug_value_type(Emitter *e, const Type *type) {
    LLVMMetadataRef description = (LLVMMetadataRef)map_get(&e->debug_types, type->index);
    if (description) return description;
    e->debug->type_depth++;
    description = describe(e, type);
    e->debug->type_depth--;
    llvm_debug_remember(e, type, description);
    return description;
}

LLVMMetadataRef llvm_debug_type(Emitter *e, const Type *type) {
    return type->kind == TN_KIND_VOID ? NULL : llvm_debug_value_type(e, type);
}
