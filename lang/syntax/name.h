/* The words that the language knows. They are interned first, so each one's Name is a constant. */
#pragma once

#include "base/intern.h"

/* clang-format off */
#define KEYWORDS(X)                                                                                \
    X(ADDRSPACE, addrspace) X(ALIGN, align) X(ALLOWZERO, allowzero) X(AND, and)                    \
    X(ANYFRAME, anyframe) X(ANYTYPE, anytype) X(ASM, asm) X(BREAK, break) X(CALLCONV, callconv)    \
    X(CATCH, catch) X(COMPTIME, comptime) X(CONST, const) X(CONTINUE, continue) X(DEFER, defer)    \
    X(ELSE, else) X(ENUM, enum) X(ERRDEFER, errdefer) X(ERROR, error) X(EXPORT, export)            \
    X(EXTERN, extern) X(FN, fn) X(FOR, for) X(IF, if) X(INLINE, inline) X(LINKSECTION, linksection)\
    X(NOALIAS, noalias) X(NOINLINE, noinline) X(NOSUSPEND, nosuspend) X(OPAQUE, opaque) X(OR, or)  \
    X(ORELSE, orelse) X(PACKED, packed) X(PUB, pub) X(RESUME, resume) X(RETURN, return)            \
    X(STRUCT, struct) X(SUSPEND, suspend) X(SWITCH, switch) X(TEST, test)                          \
    X(THREADLOCAL, threadlocal) X(TRY, try) X(UNION, union) X(UNREACHABLE, unreachable)            \
    X(VAR, var) X(VOLATILE, volatile) X(WHILE, while)

/* All but the integer types that are spelled with their width. */
#define PRIMITIVES(X)                                                                              \
    X(ANYERROR, anyerror) X(ANYOPAQUE, anyopaque) X(BOOL, bool) X(C_CHAR, c_char)                  \
    X(C_SHORT, c_short) X(C_USHORT, c_ushort) X(C_INT, c_int) X(C_UINT, c_uint) X(C_LONG, c_long)  \
    X(C_ULONG, c_ulong) X(C_LONGLONG, c_longlong) X(C_ULONGLONG, c_ulonglong)                      \
    X(C_LONGDOUBLE, c_longdouble) X(COMPTIME_FLOAT, comptime_float) X(COMPTIME_INT, comptime_int)  \
    X(F16, f16) X(F32, f32) X(F64, f64) X(F80, f80) X(F128, f128) X(FALSE, false) X(ISIZE, isize)  \
    X(NORETURN, noreturn) X(NULL, null) X(TRUE, true) X(TYPE, type) X(UNDEFINED, undefined)        \
    X(USIZE, usize) X(VOID, void)

#define COMMON_WORDS(X)                                                                            \
    X(DISCARD, _) X(BITS, bits) X(BRANCH_HINT, branchHint) X(C, c) X(COMPILE_ERROR, compileError)  \
    X(DYN, dyn) X(FIELD, field) X(IN_COMPTIME, inComptime) X(LEN, len) X(MAIN, main)               \
    X(PANIC, panic) X(PTR, ptr) X(SIZE_OF, sizeOf) X(TRAP, trap) X(TYPE_OF, TypeOf)

enum {
    NO_NAME,
#define X(constant, text) NAME_##constant,
    KEYWORDS(X) PRIMITIVES(X) COMMON_WORDS(X)
#undef X
    LAST_KEYWORD = NAME_WHILE,
    FIRST_PRIMITIVE = NAME_ANYERROR,
    LAST_PRIMITIVE = NAME_VOID,
};
/* clang-format on */
