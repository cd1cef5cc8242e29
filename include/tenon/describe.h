/* Descriptors of a host's own C types, made by the C compiler from field lists. The runtime checks
 * a library's signatures against them, and prints, compares and encodes host values by them.
 *
 * The macros serve C and C++, stand outside any function or class, and need no library.
 * tenon/derive.h has a
 * TN_DERIVE form of each, which adds Tenon types and constants. */
#ifndef TENON_DESCRIBE_H
#define TENON_DESCRIBE_H

#include "tenon/descriptor.h"

#include <float.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators */

/* The `const tn_descriptor *` of a described type. */
#define TN_DESCRIPTOR(Type) (&TN_JOIN_(tn_described_, Type))

/* Names a struct that is described later, so that a field may point to it. */
#define TN_DECLARE(Name) \
    typedef struct Name Name; \
    TN_NAMED_(Name)

/* Declares a struct and describes it. A field may point to the struct itself. */
#define TN_DESCRIBE(Name, ...) \
    TN_STRUCT(Name, __VA_ARGS__); \
    TN_DESCRIBE_FIELDS_(Name, 0, __VA_ARGS__)

/* Describes a struct that is declared elsewhere, and whose type is the one word `Name`. A wrong,
 * missing or misplaced field does not compile. */
#define TN_DESCRIBE_EXISTING(Name, ...) \
    TN_CHECK_FIELDS_(Name, __VA_ARGS__) \
    TN_DESCRIBE_FIELDS_(Name, 0, __VA_ARGS__)

/* These name and describe `const Pointee *` and `Pointee *`, for parameters and elements. */
#define TN_DESCRIBE_POINTER(Name, Pointee) \
    typedef const Pointee *Name; \
    TN_DEFINE_NULLABLE_(Name, "*const " #Pointee, TN_POINTER_CONST, TN_DESCRIPTOR(Pointee))
#define TN_DESCRIBE_MUTABLE_POINTER(Name, Pointee) \
    typedef Pointee *Name; \
    TN_DEFINE_NULLABLE_(Name, "*" #Pointee, 0, TN_DESCRIPTOR(Pointee))

/* Names and describes a function pointer, from its result and then its parameters, or void:
 * TN_DESCRIBE_FUNCTION(Scale, Vec2, Vec2, float); */
#define TN_DESCRIBE_FUNCTION(Name, Result, ...) \
    typedef Result (*Name)(__VA_ARGS__); \
    TN_DEFINE_FUNCTION_(Name, Result, __VA_ARGS__)

/* ---- The machinery: descriptors ---- */

#if defined(__GNUC__) || defined(__clang__)
#define TN_MAYBE_UNUSED_ __attribute__((unused))
#else
#define TN_MAYBE_UNUSED_
#endif

#ifdef __cplusplus
#include "tenon/describe_cxx.h"
#else

#define TN_NAMED_(Name) static const tn_descriptor tn_described_##Name
#define TN_DEFINE_(Name) static const tn_descriptor tn_described_##Name TN_MAYBE_UNUSED_
#define TN_SHAPE_(KIND, Type, text, traits) \
    .kind = TN_KIND_##KIND, .name = text, .flags = TN_TRAIT_HOST | (uint32_t)(traits), \
    .size = sizeof(Type), .alignment = _Alignof(Type)

#define TN_DEFINE_VOID_() \
    TN_DEFINE_(void) = {.kind = TN_KIND_VOID, .name = "void", .flags = TN_TRAIT_HOST, .alignment = 1}
#define TN_DEFINE_SCALAR_(Name, KIND, text, traits, width) \
    TN_DEFINE_(Name) = {TN_SHAPE_(KIND, Name, text, traits), .bits = width}
#define TN_DEFINE_OPAQUE_(Name, by_hand) \
    TN_DEFINE_(Name) = {TN_SHAPE_(OPAQUE, Name, #Name, 0), .conversion = by_hand}
#define TN_DEFINE_NULLABLE_(Name, text, traits, pointee) \
    TN_DEFINE_(Name) = TN_NULLABLE_(text, traits, pointee)
#define TN_DEFINE_FUNCTION_(Name, Result, ...) \
    TN_DEFINE_(Name) = TN_NULLABLE_(#Name, TN_POINTER_CONST, (&(const tn_descriptor){ \
        .kind = TN_KIND_FUNCTION, .flags = TN_TRAIT_HOST, .child = TN_DESCRIPTOR(Result), \
        .name = "fn (" #__VA_ARGS__ ") " #Result, .alignment = 1, \
        .fields = {(const tn_field_descriptor[]){TN_EACH_(TN_PARAMETER_, 0, __VA_ARGS__)}, \
                   _Generic((Name)0, Result (*)(void): 0, default: TN_COUNT_(__VA_ARGS__))}}))

#define TN_DESCRIBE_FIELDS_(Name, traits, ...) \
    TN_DEFINE_(Name) = { \
        TN_SHAPE_(STRUCT, Name, #Name, TN_TRAIT_C_LAYOUT | (traits)), \
        .fields = {(const tn_field_descriptor[]){TN_EACH_FIELD_(TN_ENTRY_, Name, __VA_ARGS__)}, \
                   TN_COUNT_(__VA_ARGS__)}}

#define TN_PARAMETER_(context, Type) {.type = TN_DESCRIPTOR(Type)},

#define TN_ENTRY_AT_(Owner, field, descriptor) \
    {.name = #field, .offset = offsetof(Owner, field), .type = descriptor},
#define TN_ENTRY_VALUE_(Owner, Type, name, n, m) TN_ENTRY_AT_(Owner, name, TN_DESCRIPTOR(Type))
#define TN_ENTRY_ARRAY_(Owner, Type, name, n, m) \
    TN_ENTRY_AT_(Owner, name, TN_ARRAY_(Type[n], TN_DESCRIPTOR(Type), n))
#define TN_ENTRY_MATRIX_(Owner, Type, name, n, m) \
    TN_ENTRY_AT_(Owner, name, TN_ARRAY_(Type[n][m], TN_ARRAY_(Type[m], TN_DESCRIPTOR(Type), m), n))
#define TN_ENTRY_POINTER_(Owner, Type, name, n, m) \
    TN_ENTRY_AT_(Owner, name, &(const tn_descriptor)TN_CONST_POINTER_(Type))
#define TN_ENTRY_MUTABLE_(Owner, Type, name, n, m) \
    TN_ENTRY_AT_(Owner, name, &(const tn_descriptor)TN_MUTABLE_POINTER_(Type))
#define TN_ENTRY_STRING_(Owner, Type, name, n, m) \
    TN_ENTRY_AT_(Owner, name, TN_DESCRIPTOR(tn_string))
#define TN_ENTRY_SLICE_(Owner, Type, field, n, m) \
    TN_ENTRY_AT_(Owner, field, (&(const tn_descriptor){ \
        TN_SHAPE_(SLICE, void *[2], "[]const " #Type, TN_POINTER_CONST | TN_POINTER_MANY), \
        .child = TN_DESCRIPTOR(Type)}))

#define TN_ARRAY_(Type, element, count) \
    (&(const tn_descriptor){TN_SHAPE_(ARRAY, Type, #Type, 0), .child = element, .length = count})

#define TN_CONST_POINTER_(Type) TN_NULLABLE_("*const " #Type, TN_POINTER_CONST, TN_DESCRIPTOR(Type))
#define TN_MUTABLE_POINTER_(Type) TN_NULLABLE_("*" #Type, 0, TN_DESCRIPTOR(Type))
#define TN_NULLABLE_(text, traits, pointee) \
    TN_OPTIONAL_(text, (&(const tn_descriptor){TN_SHAPE_(POINTER, void *, text, traits), \
                                               .child = pointee}))
#define TN_OPTIONAL_(text, pointer) \
    {TN_SHAPE_(OPTIONAL, void *, text, 0), .child = pointer, \
     .tag = {.size = sizeof(void *), .in_niche = true, .untagged = 1}, \
     .fields = {(const tn_field_descriptor[]){ \
         {.name = "null", .type = TN_DESCRIPTOR(void)}, \
         {.name = "some", .type = pointer, .value_low = 1}}, 2}}

#define TN_ASSERT_ _Static_assert
#define TN_HAS_TYPE_(value, Type, Other) _Generic(value, Type: 1, Other: 1, default: 0)

#endif

/* ---- The machinery: checking a list against a struct ---- */

/* A field that hides in padding shows in no offset or size. An initialiser that gives the listed
 * fields by position then leaves one out, which gcc and clang can be made to reject. */
#define TN_CHECK_FIELDS_(Name, ...) \
    struct tn_listed_##Name { TN_EACH_FIELD_(TN_MEMBER_, Name, __VA_ARGS__) }; \
    TN_EACH_FIELD_(TN_CHECK_, Name, __VA_ARGS__) \
    TN_ASSERT_(sizeof(Name) == sizeof(struct tn_listed_##Name), \
               #Name ": the list lacks a field, or the struct is packed or over-aligned"); \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic error \"-Wmissing-field-initializers\"") \
    TN_MAYBE_UNUSED_ static inline Name tn_every_field_of_##Name(const Name *from) { \
        Name copy = {TN_EACH_FIELD_(TN_COPY_, Name, __VA_ARGS__)}; \
        return copy; \
    } \
    _Pragma("GCC diagnostic pop")

#define TN_CHECK_AT_(Owner, name, member, Address, OtherAddress) \
    TN_ASSERT_(TN_HAS_TYPE_(&((Owner *)0)->member, Address, OtherAddress), \
               #Owner "." #name ": the field has another type"); \
    TN_ASSERT_(offsetof(Owner, name) == offsetof(struct tn_listed_##Owner, name), \
               #Owner "." #name ": the field is misplaced, or one before it is missing");
#define TN_CHECK_VALUE_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, Type *, const Type *)
#define TN_CHECK_ARRAY_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, Type (*)[n], const Type (*)[n])
#define TN_CHECK_MATRIX_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, Type (*)[n][m], const Type (*)[n][m])
#define TN_CHECK_POINTER_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, const Type **, const Type *const *)
#define TN_CHECK_MUTABLE_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, Type **, Type *const *)
#define TN_CHECK_STRING_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name, const char **, char **)
#define TN_CHECK_SLICE_(Owner, Type, name, n, m) \
    TN_CHECK_AT_(Owner, name, name.ptr, const Type **, Type **)

#define TN_COPY_VALUE_(Owner, Type, name, n, m)   from->name,
#define TN_COPY_ARRAY_(Owner, Type, name, n, m)   {from->name[0]},
#define TN_COPY_MATRIX_(Owner, Type, name, n, m)  {{from->name[0][0]}},
#define TN_COPY_POINTER_(Owner, Type, name, n, m) from->name,
#define TN_COPY_MUTABLE_(Owner, Type, name, n, m) from->name,
#define TN_COPY_STRING_(Owner, Type, name, n, m)  from->name,
#define TN_COPY_SLICE_(Owner, Type, name, n, m)   from->name,

/* ---- The scalars ---- */

#define TN_INTEGER_(Type, text, traits) TN_DEFINE_SCALAR_(Type, INT, text, traits, 8 * sizeof(Type))

/* One-word names for the C types that have none. */
typedef const char *tn_string;
typedef unsigned long tn_ulong;
typedef long long tn_long_long;
typedef unsigned long long tn_ulong_long;
typedef long double tn_long_double;

TN_DEFINE_VOID_();
/* Before C23 `bool` is a macro, and the descriptor is named after what it stands for. */
TN_DEFINE_SCALAR_(bool, BOOL, "bool", 0, 1);
TN_INTEGER_(char, "u8", 0);
TN_INTEGER_(short, "i16", TN_TRAIT_SIGNED);
TN_INTEGER_(int, "i32", TN_TRAIT_SIGNED);
TN_INTEGER_(unsigned, "u32", 0);
TN_INTEGER_(long, "c_long", TN_TRAIT_SIGNED | TN_TRAIT_C_LONG);
TN_INTEGER_(tn_ulong, "c_ulong", TN_TRAIT_C_LONG);
TN_INTEGER_(tn_long_long, "i64", TN_TRAIT_SIGNED);
TN_INTEGER_(tn_ulong_long, "u64", 0);
TN_INTEGER_(int8_t, "i8", TN_TRAIT_SIGNED);
TN_INTEGER_(int16_t, "i16", TN_TRAIT_SIGNED);
TN_INTEGER_(int32_t, "i32", TN_TRAIT_SIGNED);
TN_INTEGER_(int64_t, "i64", TN_TRAIT_SIGNED);
TN_INTEGER_(uint8_t, "u8", 0);
TN_INTEGER_(uint16_t, "u16", 0);
TN_INTEGER_(uint32_t, "u32", 0);
TN_INTEGER_(uint64_t, "u64", 0);
TN_INTEGER_(size_t, "usize", TN_TRAIT_POINTER_SIZED);
TN_INTEGER_(uintptr_t, "usize", TN_TRAIT_POINTER_SIZED);
TN_INTEGER_(ptrdiff_t, "isize", TN_TRAIT_SIGNED | TN_TRAIT_POINTER_SIZED);
TN_INTEGER_(intptr_t, "isize", TN_TRAIT_SIGNED | TN_TRAIT_POINTER_SIZED);
#ifdef __SIZEOF_INT128__
TN_INTEGER_(__int128_t, "i128", TN_TRAIT_SIGNED);
TN_INTEGER_(__uint128_t, "u128", 0);
#endif
TN_DEFINE_SCALAR_(float, FLOAT, "f32", 0, 32);
TN_DEFINE_SCALAR_(double, FLOAT, "f64", 0, 64);
TN_DEFINE_SCALAR_(tn_long_double, FLOAT, "c_longdouble", TN_TRAIT_C_LONG,
                  LDBL_MANT_DIG == 64 ? 80 : 8 * sizeof(long double));
TN_DEFINE_NULLABLE_(tn_string, "[*]const u8",
                    TN_POINTER_CONST | TN_POINTER_MANY | (int)TN_TRAIT_STRING, TN_DESCRIPTOR(char));

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
