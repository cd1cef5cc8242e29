/* Where the arguments and the result of a signature travel on the context's target. These are
 * questions about types alone: they need no module and no back end. */
#ifndef TENON_ABI_H
#define TENON_ABI_H

#include "tenon/handle.h"

typedef enum tn_passing {
    TN_PASS_NOTHING,  /* it has no size, or the convention leaves it out */
    TN_PASS_DIRECT,   /* its pieces are its own bytes */
    TN_PASS_INDIRECT, /* its one piece is the address of a copy, or of the space for a result */
    TN_PASS_BORROWED, /* its one piece is the address of memory that the callee only reads */
} tn_passing;

typedef enum tn_piece_kind {
    TN_PIECE_INTEGER_REGISTER, /* on WebAssembly, any parameter or the result */
    TN_PIECE_FLOAT_REGISTER,   /* a floating-point, vector or x87 register */
    TN_PIECE_STACK,            /* on WebAssembly, the buffer of a variadic tail */
} tn_piece_kind;

/* What the sender does to the rest of a narrow integer's register or stack slot. */
typedef enum tn_extension { TN_EXTEND_NONE, TN_EXTEND_ZERO, TN_EXTEND_SIGN } tn_extension;

typedef struct tn_piece {
    uint64_t offset, size; /* the bytes of the value, or of its address, that are here */
    tn_piece_kind kind;
    const char *name;      /* "rdi", "xmm0", "stack+8" */
    uint32_t stack_offset; /* from the stack pointer at the call */
    tn_extension extension;
} tn_piece;

/* Padding may be in no piece. Of a bare vector that takes several vector registers, only the first
 * is given. */
typedef struct tn_route {
    tn_type type;
    tn_passing passing;
    const tn_piece *pieces; /* by rising offset */
    uint32_t piece_count;
} tn_route;

typedef struct tn_call_routes {
    const char *convention; /* "x86-64 System V", "Tenon" */
    tn_route result;
    const tn_route *params;
    uint32_t param_count;
    uint32_t stack_size; /* the bytes from the stack pointer to the last argument's end */
} tn_call_routes;

/* The answer lives as long as the context; it is NULL after an error. `tail` may give the promoted
 * types of a variadic call's further arguments, which then follow the signature's own.
 * A signature with TN_SIGNATURE_TAIL is an error, since its routes may change in any release. */
TN_API const tn_call_routes *tn_routes_of(tn_context *cx, tn_type signature, const tn_type *tail,
                                          size_t tail_count);

#endif
