/* What the builtins share: the list of them, and the reading of their arguments. */
#pragma once

#include "lang/builtin/builtin.h"

/* One use of a builtin. Its arguments are not analysed yet, but there is the right number. */
typedef struct Invocation {
    const char *name;
    Node **arguments;
    uint32_t count;
    int variant; /* tells apart the builtins that one function serves */
    Type *want;
    Position at;
} Invocation;

enum { MANY = UINT16_MAX };

/* std.builtin.Type follows the order of TypeKind, with two kinds for async before vectors. */
enum { FRAME_KINDS = 2 };

typedef enum PointerCast {
    CASTS_POINTEE = 1,
    CASTS_ALIGNMENT = 2,
    CASTS_CONST = 4,
    CASTS_VOLATILE = 8,
    CASTS_ADDRESS_SPACE = 16,
    CASTS_TO_PARENT = 32,
} PointerCast;

/* Each row is the name, the fewest and the most arguments, the function and its variant. */
/* clang-format off */
#define BUILTINS(X)                                                                                \
    /* cast.c */                                                                                   \
    X(as, 2, 2, as, 0)                                                                             \
    X(intCast, 1, 1, int_cast, 0)                                                                  \
    X(truncate, 1, 1, truncate, 0)                                                                 \
    X(floatCast, 1, 1, float_cast, 0)                                                              \
    X(floatFromInt, 1, 1, float_from_int, 0)                                                       \
    X(intFromFloat, 1, 1, int_from_float, 0)                                                       \
    X(intFromBool, 1, 1, int_from_bool, 0)                                                         \
    X(bitCast, 1, 1, bit_cast, 0)                                                                  \
    /* enum.c */                                                                                   \
    X(intFromEnum, 1, 1, int_from_enum, 0)                                                         \
    X(enumFromInt, 1, 1, enum_from_int, 0)                                                         \
    X(tagName, 1, 1, tag_name, 0)                                                                  \
    /* pointer_cast.c */                                                                           \
    X(ptrCast, 1, 1, pointer_cast, CASTS_POINTEE)                                                  \
    X(alignCast, 1, 1, pointer_cast, CASTS_ALIGNMENT)                                              \
    X(constCast, 1, 1, pointer_cast, CASTS_CONST)                                                  \
    X(volatileCast, 1, 1, pointer_cast, CASTS_VOLATILE)                                            \
    X(addrSpaceCast, 1, 1, pointer_cast, CASTS_ADDRESS_SPACE)                                      \
    X(fieldParentPtr, 2, 2, pointer_cast, CASTS_TO_PARENT)                                         \
    X(intFromPtr, 1, 1, int_from_pointer, 0)                                                       \
    X(ptrFromInt, 1, 1, pointer_from_int, 0)                                                       \
    /* math.c */                                                                                   \
    X(divTrunc, 2, 2, operator, OPERATOR_DIV_TRUNC)                                                \
    X(divFloor, 2, 2, operator, OPERATOR_DIV_FLOOR)                                                \
    X(divExact, 2, 2, operator, OPERATOR_DIV_EXACT)                                                \
    X(rem, 2, 2, operator, OPERATOR_REM)                                                           \
    X(mod, 2, 2, operator, OPERATOR_MOD)                                                           \
    X(shlExact, 2, 2, operator, OPERATOR_SHL_EXACT)                                                \
    X(shrExact, 2, 2, operator, OPERATOR_SHR_EXACT)                                                \
    X(min, 2, MANY, extreme, OPERATOR_MIN)                                                         \
    X(max, 2, MANY, extreme, OPERATOR_MAX)                                                         \
    X(addWithOverflow, 2, 2, with_overflow, OPERATOR_ADD)                                          \
    X(subWithOverflow, 2, 2, with_overflow, OPERATOR_SUB)                                          \
    X(mulWithOverflow, 2, 2, with_overflow, OPERATOR_MUL)                                          \
    X(shlWithOverflow, 2, 2, with_overflow, OPERATOR_SHL)                                          \
    X(mulAdd, 4, 4, multiply_add, 0)                                                               \
    X(abs, 1, 1, abs, TN_ABS)                                                                      \
    X(clz, 1, 1, count_bits, TN_LEADING_ZEROS)                                                     \
    X(ctz, 1, 1, count_bits, TN_TRAILING_ZEROS)                                                    \
    X(popCount, 1, 1, count_bits, TN_POPULATION)                                                   \
    X(byteSwap, 1, 1, reverse, TN_BYTE_SWAP)                                                       \
    X(bitReverse, 1, 1, reverse, TN_BIT_REVERSE)                                                   \
    X(sqrt, 1, 1, float_function, TN_SQRT)                                                         \
    X(floor, 1, 1, float_function, TN_FLOOR)                                                       \
    X(ceil, 1, 1, float_function, TN_CEIL)                                                         \
    X(trunc, 1, 1, float_function, TN_TRUNC)                                                       \
    X(round, 1, 1, float_function, TN_ROUND)                                                       \
    X(sin, 1, 1, float_function, TN_SIN)                                                           \
    X(cos, 1, 1, float_function, TN_COS)                                                           \
    X(tan, 1, 1, float_function, TN_TAN)                                                           \
    X(exp, 1, 1, float_function, TN_EXP)                                                           \
    X(exp2, 1, 1, float_function, TN_EXP2)                                                         \
    X(log, 1, 1, float_function, TN_LOG)                                                           \
    X(log2, 1, 1, float_function, TN_LOG2)                                                         \
    X(log10, 1, 1, float_function, TN_LOG10)                                                       \
    /* vector.c */                                                                                 \
    X(Vector, 2, 2, vector_type, 0)                                                                \
    X(splat, 1, 1, splat, 0)                                                                       \
    X(shuffle, 4, 4, shuffle, 0)                                                                   \
    X(select, 4, 4, select, 0)                                                                     \
    X(reduce, 2, 2, reduce, 0)                                                                     \
    /* memory.c */                                                                                 \
    X(memcpy, 2, 2, copy_memory, false)                                                            \
    X(memmove, 2, 2, copy_memory, true)                                                            \
    X(memset, 2, 2, fill_memory, 0)                                                                \
    X(prefetch, 2, 2, prefetch, 0)                                                                 \
    /* atomic.c */                                                                                 \
    X(atomicLoad, 3, 3, atomic_load, 0)                                                            \
    X(atomicStore, 4, 4, atomic_store, 0)                                                          \
    X(atomicRmw, 5, 5, atomic_update, 0)                                                           \
    X(cmpxchgStrong, 6, 6, compare_exchange, 0)                                                    \
    X(cmpxchgWeak, 6, 6, compare_exchange, 0)                                                      \
    /* query.c */                                                                                  \
    X(TypeOf, 1, MANY, type_of, 0)                                                                 \
    X(This, 0, 0, this, 0)                                                                         \
    X(sizeOf, 1, 1, size_of, 8)                                                                    \
    X(bitSizeOf, 1, 1, size_of, 1)                                                                 \
    X(alignOf, 1, 1, align_of, 0)                                                                  \
    X(offsetOf, 2, 2, offset_of, 8)                                                                \
    X(bitOffsetOf, 2, 2, offset_of, 1)                                                             \
    X(field, 2, 2, field, 0)                                                                       \
    X(FieldType, 2, 2, field_type, 0)                                                              \
    X(hasField, 2, 2, has_field, 0)                                                                \
    X(hasDecl, 2, 2, has_declaration, 0)                                                           \
    X(unionInit, 3, 3, union_init, 0)                                                              \
    X(typeName, 1, 1, type_name, 0)                                                                \
    /* type_info.c and reify.c */                                                                  \
    X(typeInfo, 1, 1, type_info, 0)                                                                \
    X(Type, 1, 1, reify, 0)                                                                        \
    /* symbol.c */                                                                                 \
    X(export, 2, 2, export, 0)                                                                     \
    X(extern, 2, 2, extern, 0)                                                                     \
    X(typeDescriptor, 1, 1, type_descriptor, 0)                                                    \
    /* generic.c */                                                                                \
    X(RawLayout, 1, 1, raw_layout, 0)                                                              \
    X(rawPtr, 1, 1, raw_pointer, 0)                                                                \
    X(copy, 2, 2, transfer, false)                                                                 \
    X(take, 2, 2, transfer, true)                                                                  \
    X(destroy, 1, 1, destroy, 0)                                                                   \
    /* error.c */                                                                                  \
    X(errorName, 1, 1, error_name, 0)                                                              \
    X(errorCast, 1, 1, error_cast, 0)                                                              \
    X(intFromError, 1, 1, int_from_error, 0)                                                       \
    X(errorFromInt, 1, 1, error_from_int, 0)                                                       \
    X(errorReturnTrace, 0, 0, error_return_trace, 0)                                               \
    /* call.c */                                                                                   \
    X(call, 3, 3, call, 0)                                                                         \
    X(returnAddress, 0, 0, stack_address, true)                                                    \
    X(frameAddress, 0, 0, stack_address, false)                                                    \
    X(panic, 1, 1, panic, 0)                                                                       \
    X(trap, 0, 0, trap, 0)                                                                         \
    X(breakpoint, 0, 0, breakpoint, 0)                                                             \
    X(VaList, 0, 0, va_list_type, 0)                                                               \
    X(cVaStart, 0, 0, va_start, 0)                                                                 \
    X(cVaArg, 2, 2, va_arg, 0)                                                                     \
    X(cVaCopy, 1, 1, va_copy, 0)                                                                   \
    X(cVaEnd, 1, 1, va_end, 0)                                                                     \
    /* directive.c */                                                                              \
    X(import, 1, 1, import, 0)                                                                     \
    X(embedFile, 1, 1, embed_file, 0)                                                              \
    X(compileError, 1, 1, compile_error, 0)                                                        \
    X(compileLog, 0, MANY, compile_log, 0)                                                         \
    X(setEvalBranchQuota, 1, 1, set_quota, 0)                                                      \
    X(setRuntimeSafety, 1, 1, set_safety, 0)                                                       \
    X(setFloatMode, 1, 1, set_float_mode, 0)                                                       \
    X(branchHint, 1, 1, branch_hint, 0)                                                            \
    X(inComptime, 0, 0, in_comptime, 0)                                                            \
    X(src, 0, 0, source_location, 0)                                                               \
    X(testFunctions, 0, 0, test_functions, 0)                                                      \
    X(disableInstrumentation, 0, 0, disable, 0)                                                    \
    X(disableIntrinsics, 0, 0, disable, 0)                                                         \
    /* table.c */                                                                                  \
    X(frame, 0, MANY, unsupported, 0)                                                              \
    X(Frame, 0, MANY, unsupported, 0)                                                              \
    X(cImport, 0, MANY, unsupported, 0)                                                            \
    X(cInclude, 0, MANY, unsupported, 0)                                                           \
    X(cDefine, 0, MANY, unsupported, 0)                                                            \
    X(cUndef, 0, MANY, unsupported, 0)                                                             \
    X(wasmMemorySize, 0, MANY, unsupported, 0)                                                     \
    X(wasmMemoryGrow, 0, MANY, unsupported, 0)                                                     \
    X(workItemId, 0, MANY, unsupported, 0)                                                         \
    X(workGroupId, 0, MANY, unsupported, 0)                                                        \
    X(workGroupSize, 0, MANY, unsupported, 0)

/* NOLINTBEGIN(readability-redundant-declaration): a function may serve several rows */
#define X(name, fewest, most, function, variant) Value builtin_##function(Sema *s, const Invocation *call);
BUILTINS(X)
#undef X
/* NOLINTEND(readability-redundant-declaration) */
/* clang-format on */

/* What is kept in `s->generated`, under the address of a type or zero, plus one of these. */
typedef enum Generated {
    GENERATED_TYPE_INFO = 1,
    GENERATED_TAG_NAMES,
    GENERATED_VA_LIST,
    GENERATED_DESCRIPTOR,
} Generated;

/* ---- table.c ---- */

/* Fills in the invocation of a call, or fails. */
Invocation invocation_of(Sema *s, const BuiltinCall *call, Type *want);
/* The PointerCast that a node asks for, or zero. */
int pointer_cast_of(Sema *s, const Node *node);

/* ---- invocation.c ---- */

/* The result type without optionals and error unions. It is an error to have none. */
Type *result_type(Sema *s, const Invocation *call);
/* A type of std.builtin. */
Type *builtin_type(Sema *s, const char *name);
/* The index of an argument's value in the enum of that name in std.builtin. */
uint32_t evaluate_choice(Sema *s, const Node *node, const char *enumeration);
/* The index of the field that an argument names. */
uint32_t evaluate_field(Sema *s, Type *type, const Node *name);
/* A field of a constant struct, such as a builtin's options. It is an error to be undefined. */
Value named_field(Sema *s, Value constant, const char *name);
/* A comptime_int, and a usize. */
Value literal_value(Sema *s, uint64_t number);
Value usize_value(Sema *s, uint64_t number);
/* `[:0]const u8`, and a constant of it. */
Type *name_type(Sema *s);
Value name_slice(Sema *s, Name name);
/* A constant slice of those. */
Type *names_type(Sema *s);
/* A constant of a struct or array type from items that coerce to its own. */
Value constant_of(Sema *s, Type *type, const Value *items);
/* A constant slice of `items`, which lie in the arena. */
Value slice_over(Sema *s, Type *slice, Value *items, uint64_t count);

/* NULL when nothing has been kept yet. */
const Value *generated_find(Sema *s, const Type *type, Generated what);
Value generated_keep(Sema *s, const Type *type, Generated what, Value value);

typedef Value (*LaneFunction)(Sema *s, Type *result, Value lane, int variant);
/* Applies a function to a constant scalar, or to each lane of a vector. Undefined stays so. */
Value map_lanes(Sema *s, Type *result, Value constant, LaneFunction function, int variant);
/* Fails unless both are scalars, or vectors of one length: an array will not do. */
void check_same_shape(Sema *s, Type *a, Type *b);

/* ---- cast.c ---- */

/* As @intCast. With TN_UNCHECKED the caller knows that the value fits. */
Value integer_cast(Sema *s, Type *type, Value integer, tn_mode mode);

/* ---- search.c: `type` is an enum or a resolved error set, and `number` its integer or code ----
 */

/* Up to this many members, comparing with each is cheaper than a call. */
enum { FEW_MEMBERS = 8 };

/* A usize: the index of the member that has the number, or else how many members there are. */
Value emit_member_index(Sema *s, Type *type, Value number);
Value emit_is_member(Sema *s, Type *type, Value number);
