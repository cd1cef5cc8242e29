/* The LLVM type that a constant of a Tenon type has. Code never needs one: it sees only scalars and
 * byte offsets. A shape is exactly as large as its type, and is made at first need. */
#pragma once

#include "backend/llvm/emitter.h"

typedef enum ShapeKind {
    SHAPE_BYTES, /* where LLVM has no like type, such as a union, and for a very large array */
    SHAPE_SCALAR,
    SHAPE_ARRAY,
    SHAPE_STRUCT,
} ShapeKind;

/* A field, or without a type the bytes between fields. */
typedef struct Member {
    const Type *type;
    uint64_t offset, size;
} Member;

typedef struct Shape {
    ShapeKind kind;
    LLVMTypeRef type;
    Member *members; /* one for each element of a struct's LLVM type */
    uint32_t member_count;
} Shape;

const Shape *llvm_shape(Emitter *e, const Type *type);
