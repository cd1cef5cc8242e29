/* Field lists. One list declares a C struct (here), describes it (tenon/describe.h), and gives its
 * Tenon type and constants (tenon/derive.h). A list has at most 64 fields.
 *
 * A field's type is one word: void, bool, char, short, int, unsigned, long, float, double,
 * int8_t to uint64_t, size_t, ptrdiff_t, intptr_t, uintptr_t, or a type described earlier. */
#ifndef TENON_FIELDS_H
#define TENON_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators */

#define TN_FIELD(Type, name)                       (VALUE, Type, name, 0, 0)    /* T */
#define TN_ARRAY_FIELD(Type, name, length)         (ARRAY, Type, name, length, 0) /* [length]T */
#define TN_MATRIX_FIELD(Type, name, rows, columns) (MATRIX, Type, name, rows, columns)
#define TN_POINTER_FIELD(Type, name)               (POINTER, Type, name, 0, 0)  /* ?*const T */
#define TN_MUTABLE_POINTER_FIELD(Type, name)       (MUTABLE, Type, name, 0, 0)  /* ?*T */
#define TN_STRING_FIELD(name)                      (STRING, char, name, 0, 0)   /* ?[*]const u8 */
/* []const T, which in C is a struct of `ptr` and `len`. */
#define TN_SLICE_FIELD(Type, name)                 (SLICE, Type, name, 0, 0)

/* TN_STRUCT(Vec2, TN_FIELD(float, x), TN_FIELD(float, y)); */
#define TN_STRUCT(Name, ...) \
    typedef struct Name Name; \
    struct Name { TN_EACH_FIELD_(TN_MEMBER_, Name, __VA_ARGS__) }

/* ---- The machinery. Names that end in an underscore are not for users. ---- */

#define TN_MEMBER_VALUE(Owner, Type, name, n, m)   Type name;
#define TN_MEMBER_ARRAY(Owner, Type, name, n, m)   Type name[n];
#define TN_MEMBER_MATRIX(Owner, Type, name, n, m)  Type name[n][m];
#define TN_MEMBER_POINTER(Owner, Type, name, n, m) const Type *name;
#define TN_MEMBER_MUTABLE(Owner, Type, name, n, m) Type *name;
#define TN_MEMBER_STRING(Owner, Type, name, n, m)  const char *name;
#define TN_MEMBER_SLICE(Owner, Type, name, n, m)   struct { const Type *ptr; size_t len; } name;

/* Expands PREFIX##FORM(Owner, Type, name, n, m) for each field. */
#define TN_EACH_FIELD_(PREFIX, Owner, ...) TN_EACH_(TN_ONE_FIELD_, (PREFIX, Owner), __VA_ARGS__)
#define TN_ONE_FIELD_(context, field) TN_APPLY_(TN_PICK_FORM_, TN_OPEN_ context, TN_OPEN_ field)
#define TN_PICK_FORM_(PREFIX, Owner, FORM, ...) PREFIX##FORM(Owner, __VA_ARGS__)
#define TN_APPLY_(F, ...) F(__VA_ARGS__)
#define TN_OPEN_(...) __VA_ARGS__
#define TN_JOIN_(a, b) TN_JOIN_NOW_(a, b)
#define TN_JOIN_NOW_(a, b) a##b

/* Expands F(c, item) for each item. */
#define TN_EACH_(F, c, ...) TN_JOIN_(TN_EACH_, TN_COUNT_(__VA_ARGS__))(F, c, __VA_ARGS__)
#define TN_COUNT_(...) TN_65TH_(__VA_ARGS__, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, \
    52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, \
    29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, \
    5, 4, 3, 2, 1, 0)
#define TN_65TH_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, \
    a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, \
    a36, a37, a38, a39, a40, a41, a42, a43, a44, a45, a46, a47, a48, a49, a50, a51, a52, a53, \
    a54, a55, a56, a57, a58, a59, a60, a61, a62, a63, a64, n, ...) n
#define TN_EACH_1(F, c, a) F(c, a)
#define TN_EACH_2(F, c, a, ...) F(c, a) TN_EACH_1(F, c, __VA_ARGS__)
#define TN_EACH_3(F, c, a, ...) F(c, a) TN_EACH_2(F, c, __VA_ARGS__)
#define TN_EACH_4(F, c, a, ...) F(c, a) TN_EACH_3(F, c, __VA_ARGS__)
#define TN_EACH_5(F, c, a, ...) F(c, a) TN_EACH_4(F, c, __VA_ARGS__)
#define TN_EACH_6(F, c, a, ...) F(c, a) TN_EACH_5(F, c, __VA_ARGS__)
#define TN_EACH_7(F, c, a, ...) F(c, a) TN_EACH_6(F, c, __VA_ARGS__)
#define TN_EACH_8(F, c, a, ...) F(c, a) TN_EACH_7(F, c, __VA_ARGS__)
#define TN_EACH_9(F, c, a, ...) F(c, a) TN_EACH_8(F, c, __VA_ARGS__)
#define TN_EACH_10(F, c, a, ...) F(c, a) TN_EACH_9(F, c, __VA_ARGS__)
#define TN_EACH_11(F, c, a, ...) F(c, a) TN_EACH_10(F, c, __VA_ARGS__)
#define TN_EACH_12(F, c, a, ...) F(c, a) TN_EACH_11(F, c, __VA_ARGS__)
#define TN_EACH_13(F, c, a, ...) F(c, a) TN_EACH_12(F, c, __VA_ARGS__)
#define TN_EACH_14(F, c, a, ...) F(c, a) TN_EACH_13(F, c, __VA_ARGS__)
#define TN_EACH_15(F, c, a, ...) F(c, a) TN_EACH_14(F, c, __VA_ARGS__)
#define TN_EACH_16(F, c, a, ...) F(c, a) TN_EACH_15(F, c, __VA_ARGS__)
#define TN_EACH_17(F, c, a, ...) F(c, a) TN_EACH_16(F, c, __VA_ARGS__)
#define TN_EACH_18(F, c, a, ...) F(c, a) TN_EACH_17(F, c, __VA_ARGS__)
#define TN_EACH_19(F, c, a, ...) F(c, a) TN_EACH_18(F, c, __VA_ARGS__)
#define TN_EACH_20(F, c, a, ...) F(c, a) TN_EACH_19(F, c, __VA_ARGS__)
#define TN_EACH_21(F, c, a, ...) F(c, a) TN_EACH_20(F, c, __VA_ARGS__)
#define TN_EACH_22(F, c, a, ...) F(c, a) TN_EACH_21(F, c, __VA_ARGS__)
#define TN_EACH_23(F, c, a, ...) F(c, a) TN_EACH_22(F, c, __VA_ARGS__)
#define TN_EACH_24(F, c, a, ...) F(c, a) TN_EACH_23(F, c, __VA_ARGS__)
#define TN_EACH_25(F, c, a, ...) F(c, a) TN_EACH_24(F, c, __VA_ARGS__)
#define TN_EACH_26(F, c, a, ...) F(c, a) TN_EACH_25(F, c, __VA_ARGS__)
#define TN_EACH_27(F, c, a, ...) F(c, a) TN_EACH_26(F, c, __VA_ARGS__)
#define TN_EACH_28(F, c, a, ...) F(c, a) TN_EACH_27(F, c, __VA_ARGS__)
#define TN_EACH_29(F, c, a, ...) F(c, a) TN_EACH_28(F, c, __VA_ARGS__)
#define TN_EACH_30(F, c, a, ...) F(c, a) TN_EACH_29(F, c, __VA_ARGS__)
#define TN_EACH_31(F, c, a, ...) F(c, a) TN_EACH_30(F, c, __VA_ARGS__)
#define TN_EACH_32(F, c, a, ...) F(c, a) TN_EACH_31(F, c, __VA_ARGS__)
#define TN_EACH_33(F, c, a, ...) F(c, a) TN_EACH_32(F, c, __VA_ARGS__)
#define TN_EACH_34(F, c, a, ...) F(c, a) TN_EACH_33(F, c, __VA_ARGS__)
#define TN_EACH_35(F, c, a, ...) F(c, a) TN_EACH_34(F, c, __VA_ARGS__)
#define TN_EACH_36(F, c, a, ...) F(c, a) TN_EACH_35(F, c, __VA_ARGS__)
#define TN_EACH_37(F, c, a, ...) F(c, a) TN_EACH_36(F, c, __VA_ARGS__)
#define TN_EACH_38(F, c, a, ...) F(c, a) TN_EACH_37(F, c, __VA_ARGS__)
#define TN_EACH_39(F, c, a, ...) F(c, a) TN_EACH_38(F, c, __VA_ARGS__)
#define TN_EACH_40(F, c, a, ...) F(c, a) TN_EACH_39(F, c, __VA_ARGS__)
#define TN_EACH_41(F, c, a, ...) F(c, a) TN_EACH_40(F, c, __VA_ARGS__)
#define TN_EACH_42(F, c, a, ...) F(c, a) TN_EACH_41(F, c, __VA_ARGS__)
#define TN_EACH_43(F, c, a, ...) F(c, a) TN_EACH_42(F, c, __VA_ARGS__)
#define TN_EACH_44(F, c, a, ...) F(c, a) TN_EACH_43(F, c, __VA_ARGS__)
#define TN_EACH_45(F, c, a, ...) F(c, a) TN_EACH_44(F, c, __VA_ARGS__)
#define TN_EACH_46(F, c, a, ...) F(c, a) TN_EACH_45(F, c, __VA_ARGS__)
#define TN_EACH_47(F, c, a, ...) F(c, a) TN_EACH_46(F, c, __VA_ARGS__)
#define TN_EACH_48(F, c, a, ...) F(c, a) TN_EACH_47(F, c, __VA_ARGS__)
#define TN_EACH_49(F, c, a, ...) F(c, a) TN_EACH_48(F, c, __VA_ARGS__)
#define TN_EACH_50(F, c, a, ...) F(c, a) TN_EACH_49(F, c, __VA_ARGS__)
#define TN_EACH_51(F, c, a, ...) F(c, a) TN_EACH_50(F, c, __VA_ARGS__)
#define TN_EACH_52(F, c, a, ...) F(c, a) TN_EACH_51(F, c, __VA_ARGS__)
#define TN_EACH_53(F, c, a, ...) F(c, a) TN_EACH_52(F, c, __VA_ARGS__)
#define TN_EACH_54(F, c, a, ...) F(c, a) TN_EACH_53(F, c, __VA_ARGS__)
#define TN_EACH_55(F, c, a, ...) F(c, a) TN_EACH_54(F, c, __VA_ARGS__)
#define TN_EACH_56(F, c, a, ...) F(c, a) TN_EACH_55(F, c, __VA_ARGS__)
#define TN_EACH_57(F, c, a, ...) F(c, a) TN_EACH_56(F, c, __VA_ARGS__)
#define TN_EACH_58(F, c, a, ...) F(c, a) TN_EACH_57(F, c, __VA_ARGS__)
#define TN_EACH_59(F, c, a, ...) F(c, a) TN_EACH_58(F, c, __VA_ARGS__)
#define TN_EACH_60(F, c, a, ...) F(c, a) TN_EACH_59(F, c, __VA_ARGS__)
#define TN_EACH_61(F, c, a, ...) F(c, a) TN_EACH_60(F, c, __VA_ARGS__)
#define TN_EACH_62(F, c, a, ...) F(c, a) TN_EACH_61(F, c, __VA_ARGS__)
#define TN_EACH_63(F, c, a, ...) F(c, a) TN_EACH_62(F, c, __VA_ARGS__)
#define TN_EACH_64(F, c, a, ...) F(c, a) TN_EACH_63(F, c, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
