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

#define TN_MEMBER_VALUE_(Owner, Type, name, n, m)   Type name;
#define TN_MEMBER_ARRAY_(Owner, Type, name, n, m)   Type name[n];
#define TN_MEMBER_MATRIX_(Owner, Type, name, n, m)  Type name[n][m];
#define TN_MEMBER_POINTER_(Owner, Type, name, n, m) const Type *name;
#define TN_MEMBER_MUTABLE_(Owner, Type, name, n, m) Type *name;
#define TN_MEMBER_STRING_(Owner, Type, name, n, m)  const char *name;
#define TN_MEMBER_SLICE_(Owner, Type, name, n, m)   struct { const Type *ptr; size_t len; } name;

/* Expands PREFIX##FORM##_(Owner, Type, name, n, m) for each field. */
#define TN_EACH_FIELD_(PREFIX, Owner, ...) TN_EACH_(TN_ONE_FIELD_, (PREFIX, Owner), __VA_ARGS__)
#define TN_ONE_FIELD_(context, field) TN_APPLY_(TN_PICK_FORM_, TN_OPEN_ context, TN_OPEN_ field)
#define TN_PICK_FORM_(PREFIX, Owner, FORM, ...) PREFIX##FORM##_(Owner, __VA_ARGS__)
#define TN_APPLY_(F, ...) F(__VA_ARGS__)
#define TN_OPEN_(...) __VA_ARGS__
#define TN_JOIN_(a, b) TN_JOIN_NOW_(a, b)
#define TN_JOIN_NOW_(a, b) a##b

/* Expands F(c, item) for each item. */
#define TN_EACH_(F, c, ...) \
    TN_JOIN_(TN_JOIN_(TN_EACH_, TN_COUNT_(__VA_ARGS__)), _)(F, c, __VA_ARGS__)
#define TN_COUNT_(...) TN_65TH_(__VA_ARGS__, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, \
    52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, \
    29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, \
    5, 4, 3, 2, 1, 0)
#define TN_65TH_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, \
    a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, \
    a36, a37, a38, a39, a40, a41, a42, a43, a44, a45, a46, a47, a48, a49, a50, a51, a52, a53, \
    a54, a55, a56, a57, a58, a59, a60, a61, a62, a63, a64, n, ...) n
#define TN_EACH_1_(F, c, a) F(c, a)
#define TN_EACH_2_(F, c, a, ...) F(c, a) TN_EACH_1_(F, c, __VA_ARGS__)
#define TN_EACH_3_(F, c, a, ...) F(c, a) TN_EACH_2_(F, c, __VA_ARGS__)
#define TN_EACH_4_(F, c, a, ...) F(c, a) TN_EACH_3_(F, c, __VA_ARGS__)
#define TN_EACH_5_(F, c, a, ...) F(c, a) TN_EACH_4_(F, c, __VA_ARGS__)
#define TN_EACH_6_(F, c, a, ...) F(c, a) TN_EACH_5_(F, c, __VA_ARGS__)
#define TN_EACH_7_(F, c, a, ...) F(c, a) TN_EACH_6_(F, c, __VA_ARGS__)
#define TN_EACH_8_(F, c, a, ...) F(c, a) TN_EACH_7_(F, c, __VA_ARGS__)
#define TN_EACH_9_(F, c, a, ...) F(c, a) TN_EACH_8_(F, c, __VA_ARGS__)
#define TN_EACH_10_(F, c, a, ...) F(c, a) TN_EACH_9_(F, c, __VA_ARGS__)
#define TN_EACH_11_(F, c, a, ...) F(c, a) TN_EACH_10_(F, c, __VA_ARGS__)
#define TN_EACH_12_(F, c, a, ...) F(c, a) TN_EACH_11_(F, c, __VA_ARGS__)
#define TN_EACH_13_(F, c, a, ...) F(c, a) TN_EACH_12_(F, c, __VA_ARGS__)
#define TN_EACH_14_(F, c, a, ...) F(c, a) TN_EACH_13_(F, c, __VA_ARGS__)
#define TN_EACH_15_(F, c, a, ...) F(c, a) TN_EACH_14_(F, c, __VA_ARGS__)
#define TN_EACH_16_(F, c, a, ...) F(c, a) TN_EACH_15_(F, c, __VA_ARGS__)
#define TN_EACH_17_(F, c, a, ...) F(c, a) TN_EACH_16_(F, c, __VA_ARGS__)
#define TN_EACH_18_(F, c, a, ...) F(c, a) TN_EACH_17_(F, c, __VA_ARGS__)
#define TN_EACH_19_(F, c, a, ...) F(c, a) TN_EACH_18_(F, c, __VA_ARGS__)
#define TN_EACH_20_(F, c, a, ...) F(c, a) TN_EACH_19_(F, c, __VA_ARGS__)
#define TN_EACH_21_(F, c, a, ...) F(c, a) TN_EACH_20_(F, c, __VA_ARGS__)
#define TN_EACH_22_(F, c, a, ...) F(c, a) TN_EACH_21_(F, c, __VA_ARGS__)
#define TN_EACH_23_(F, c, a, ...) F(c, a) TN_EACH_22_(F, c, __VA_ARGS__)
#define TN_EACH_24_(F, c, a, ...) F(c, a) TN_EACH_23_(F, c, __VA_ARGS__)
#define TN_EACH_25_(F, c, a, ...) F(c, a) TN_EACH_24_(F, c, __VA_ARGS__)
#define TN_EACH_26_(F, c, a, ...) F(c, a) TN_EACH_25_(F, c, __VA_ARGS__)
#define TN_EACH_27_(F, c, a, ...) F(c, a) TN_EACH_26_(F, c, __VA_ARGS__)
#define TN_EACH_28_(F, c, a, ...) F(c, a) TN_EACH_27_(F, c, __VA_ARGS__)
#define TN_EACH_29_(F, c, a, ...) F(c, a) TN_EACH_28_(F, c, __VA_ARGS__)
#define TN_EACH_30_(F, c, a, ...) F(c, a) TN_EACH_29_(F, c, __VA_ARGS__)
#define TN_EACH_31_(F, c, a, ...) F(c, a) TN_EACH_30_(F, c, __VA_ARGS__)
#define TN_EACH_32_(F, c, a, ...) F(c, a) TN_EACH_31_(F, c, __VA_ARGS__)
#define TN_EACH_33_(F, c, a, ...) F(c, a) TN_EACH_32_(F, c, __VA_ARGS__)
#define TN_EACH_34_(F, c, a, ...) F(c, a) TN_EACH_33_(F, c, __VA_ARGS__)
#define TN_EACH_35_(F, c, a, ...) F(c, a) TN_EACH_34_(F, c, __VA_ARGS__)
#define TN_EACH_36_(F, c, a, ...) F(c, a) TN_EACH_35_(F, c, __VA_ARGS__)
#define TN_EACH_37_(F, c, a, ...) F(c, a) TN_EACH_36_(F, c, __VA_ARGS__)
#define TN_EACH_38_(F, c, a, ...) F(c, a) TN_EACH_37_(F, c, __VA_ARGS__)
#define TN_EACH_39_(F, c, a, ...) F(c, a) TN_EACH_38_(F, c, __VA_ARGS__)
#define TN_EACH_40_(F, c, a, ...) F(c, a) TN_EACH_39_(F, c, __VA_ARGS__)
#define TN_EACH_41_(F, c, a, ...) F(c, a) TN_EACH_40_(F, c, __VA_ARGS__)
#define TN_EACH_42_(F, c, a, ...) F(c, a) TN_EACH_41_(F, c, __VA_ARGS__)
#define TN_EACH_43_(F, c, a, ...) F(c, a) TN_EACH_42_(F, c, __VA_ARGS__)
#define TN_EACH_44_(F, c, a, ...) F(c, a) TN_EACH_43_(F, c, __VA_ARGS__)
#define TN_EACH_45_(F, c, a, ...) F(c, a) TN_EACH_44_(F, c, __VA_ARGS__)
#define TN_EACH_46_(F, c, a, ...) F(c, a) TN_EACH_45_(F, c, __VA_ARGS__)
#define TN_EACH_47_(F, c, a, ...) F(c, a) TN_EACH_46_(F, c, __VA_ARGS__)
#define TN_EACH_48_(F, c, a, ...) F(c, a) TN_EACH_47_(F, c, __VA_ARGS__)
#define TN_EACH_49_(F, c, a, ...) F(c, a) TN_EACH_48_(F, c, __VA_ARGS__)
#define TN_EACH_50_(F, c, a, ...) F(c, a) TN_EACH_49_(F, c, __VA_ARGS__)
#define TN_EACH_51_(F, c, a, ...) F(c, a) TN_EACH_50_(F, c, __VA_ARGS__)
#define TN_EACH_52_(F, c, a, ...) F(c, a) TN_EACH_51_(F, c, __VA_ARGS__)
#define TN_EACH_53_(F, c, a, ...) F(c, a) TN_EACH_52_(F, c, __VA_ARGS__)
#define TN_EACH_54_(F, c, a, ...) F(c, a) TN_EACH_53_(F, c, __VA_ARGS__)
#define TN_EACH_55_(F, c, a, ...) F(c, a) TN_EACH_54_(F, c, __VA_ARGS__)
#define TN_EACH_56_(F, c, a, ...) F(c, a) TN_EACH_55_(F, c, __VA_ARGS__)
#define TN_EACH_57_(F, c, a, ...) F(c, a) TN_EACH_56_(F, c, __VA_ARGS__)
#define TN_EACH_58_(F, c, a, ...) F(c, a) TN_EACH_57_(F, c, __VA_ARGS__)
#define TN_EACH_59_(F, c, a, ...) F(c, a) TN_EACH_58_(F, c, __VA_ARGS__)
#define TN_EACH_60_(F, c, a, ...) F(c, a) TN_EACH_59_(F, c, __VA_ARGS__)
#define TN_EACH_61_(F, c, a, ...) F(c, a) TN_EACH_60_(F, c, __VA_ARGS__)
#define TN_EACH_62_(F, c, a, ...) F(c, a) TN_EACH_61_(F, c, __VA_ARGS__)
#define TN_EACH_63_(F, c, a, ...) F(c, a) TN_EACH_62_(F, c, __VA_ARGS__)
#define TN_EACH_64_(F, c, a, ...) F(c, a) TN_EACH_63_(F, c, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
