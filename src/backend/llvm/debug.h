/* Debug information, derived from the types and the side tables of names and locations. */
#pragma once

#include "backend/llvm/body.h"

struct Debug {
    LLVMMetadataRef compile_unit;
    LLVMMetadataRef file; /* the compile unit's, and that of what has no location */
    const char *folder;   /* that relative paths start from */
    uint32_t type_depth;
};

/* From the DWARF 5 standard, chapter 7. */
enum {
    DW_TAG_structure_type = 0x13,
    DW_TAG_const_type = 0x26,
    DW_TAG_variant_part = 0x33,
    DW_TAG_volatile_type = 0x35,
    DW_ATE_boolean = 2,
    DW_ATE_float = 4,
    DW_ATE_signed = 5,
    DW_ATE_unsigned = 7,
    DW_OP_deref = 6,
};

/* ---- debug.c ---- */

void llvm_debug_start(Emitter *e);
LLVMMetadataRef llvm_debug_file(Emitter *e, tn_file file);
void llvm_debug_global(Emitter *e, const Symbol *symbol, LLVMValueRef global);
/* Describes the function, its scopes and its variables, before any instruction is translated. */
void llvm_debug_function(Body *body, const Symbol *symbol);
/* Gives its location to all that is built for the instruction. Instructions come in order. */
void llvm_debug_locate(Body *body, IrRef ref);

/* ---- debug_type.c ---- */

/* NULL for void, as DWARF has it. */
LLVMMetadataRef llvm_debug_type(Emitter *e, const Type *type);
/* The same where there has to be a type: void is an empty struct. */
LLVMMetadataRef llvm_debug_value_type(Emitter *e, const Type *type);
/* Such as "?*const [4]u8". It lasts until the scratch arena is rewound. */
const char *llvm_debug_type_name(Emitter *e, const Type *type);
void llvm_debug_remember(Emitter *e, const Type *type, LLVMMetadataRef description);

/* ---- debug_record.c ---- */

/* Of a struct, slice, union, tagged union or optional that is laid out. */
LLVMMetadataRef llvm_debug_record(Emitter *e, const Type *type);
