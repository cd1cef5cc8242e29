/* A host's C values as typed constants, laid out for the target.
 *
 * The plain functions come first, and do all the work. The macros serve C and C++. */
#ifndef TENON_DERIVE_H
#define TENON_DERIVE_H

#include "tenon/constant.h"
#include "tenon/describe.h"
#include "tenon/module.h"
#include "tenon/sugar.h"

/* The Tenon type that matches a descriptor of a host's type. Equal descriptions give one type. */
TN_API tn_type tn_host_type(tn_context *cx, const tn_descriptor *type);

/* The value at `value`, as a constant of that type. What its pointers reach is copied into unnamed
 * globals, each address once, so lists, shared nodes and cycles keep their shape. */
TN_API tn_const tn_host_const(tn_module *m, const tn_descriptor *type, const void *value);
/* An array of `count` such values. */
TN_API tn_const tn_host_array(tn_module *m, const tn_descriptor *element, const void *values,
                              size_t count);

/* From now on a host pointer with this address converts to the constant `pointer`, whose type must
 * fit. Pointers to functions and to void have no other conversion. */
TN_API void tn_host_bind(tn_module *m, uintptr_t address, tn_const pointer);

/* Gives `constant` back if it can stand for a `type`, and is an error otherwise. A pointer is
 * wrapped where the type is an optional of it. */
TN_API tn_const tn_const_as(tn_module *m, tn_type type, tn_const constant);

/* A descriptor whose `conversion` points to one of these is converted by hand. */
typedef struct tn_conversion {
    /* It is called once for each context. */
    tn_type (*type)(tn_context *cx);
    tn_const (*convert)(tn_module *m, tn_type type, const void *value);
} tn_conversion;

#include <string.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators */

/* ---- One call for a value ---- */

/* A scalar, a string, the address of a tn_global or tn_func, or a tn_const as it is. An integer
 * keeps the width that it has on the host. */
#define TN_CONST(m, value) TN_CONST_(m, value)

/* A C array of scalars or of strings; a pointer does not compile. */
#define TN_CONST_ARRAY(m, array) \
    tn_host_array(m, TN_ELEMENT_(array), array, sizeof(array) / sizeof((array)[0]))

/* A C array of a described type. */
#define TN_CONST_ARRAY_OF(m, Type, array) \
    tn_host_array(m, TN_ELEMENT_AS_(Type, array), array, sizeof(array) / sizeof((array)[0]))

/* A tuple of anything that TN_CONST takes. It evaluates `m` for each item. */
#define TN_CONST_TUPLE(m, ...) \
    tn_const_tuple(m, TN_LIST(tn_const, TN_EACH_(TN_TUPLE_ITEM_, m, __VA_ARGS__)))

/* ---- A user's types ----
 * Each of these macros gives a type `Foo` two handles and four functions:
 *
 *   Foo_const      holds, as `.constant`, a constant of Foo's Tenon type
 *   Foo_pointer    holds a pointer to one
 *   tn_type      Foo_type(tn_context *cx)
 *   Foo_const    Foo_to_const(tn_module *m, Foo value)
 *   Foo_pointer  Foo_global(tn_module *m, const char *name, Foo_const value, uint32_t flags)
 *   void         Foo_bind(tn_module *m, const Foo *host, Foo_pointer pointer) */

/* Derived: the arguments are those of the TN_DESCRIBE form. */
#define TN_DERIVE(Name, ...) TN_DESCRIBE(Name, __VA_ARGS__); TN_HANDLES_(Name)
#define TN_DERIVE_EXISTING(Name, ...) TN_DESCRIBE_EXISTING(Name, __VA_ARGS__); TN_HANDLES_(Name)
#define TN_DERIVE_POINTER(Name, Pointee) TN_DESCRIBE_POINTER(Name, Pointee); TN_HANDLES_(Name)
#define TN_DERIVE_MUTABLE_POINTER(Name, Pointee) \
    TN_DESCRIBE_MUTABLE_POINTER(Name, Pointee); TN_HANDLES_(Name)

/* A function pointer also gets these, which check the function's signature:
 *
 *   tn_type    Foo_signature(tn_context *cx)
 *   Foo_const  Foo_from_func(tn_module *m, tn_func function)
 *   void       Foo_bind_func(tn_module *m, Foo host, tn_func function) */
#define TN_DERIVE_FUNCTION(Name, ...) \
    TN_DESCRIBE_FUNCTION(Name, __VA_ARGS__); \
    TN_HANDLES_(Name); \
    TN_INLINE_ tn_type Name##_signature(tn_context *cx) { \
        return tn_host_type(cx, TN_DESCRIPTOR(Name)->child->child); \
    } \
    TN_INLINE_ Name##_const Name##_from_func(tn_module *m, tn_func function) { \
        tn_type type = Name##_type(tn_module_context(m)); \
        return TN_MAKE_(Name##_const){tn_const_as(m, type, tn_const_address(m, function.symbol))}; \
    } \
    TN_INLINE_ void Name##_bind_func(tn_module *m, Name host, tn_func function) { \
        tn_host_bind(m, (uintptr_t)host, Name##_from_func(m, function).constant); \
    } \
    struct Name##_const

/* Transparent: a struct whose Tenon type is the anonymous tuple of its fields. */
#define TN_DERIVE_TUPLE(Name, ...) \
    TN_STRUCT(Name, __VA_ARGS__); \
    TN_DESCRIBE_FIELDS_(Name, TN_TRAIT_TUPLE, __VA_ARGS__); \
    TN_HANDLES_(Name)

/* Transparent: `Name` has the Tenon type of `Like`, through `Like convert(Name value)`. */
#define TN_TRANSPARENT(Name, Like, convert) \
    static tn_type Name##_like_type_(tn_context *cx) { \
        return tn_host_type(cx, TN_DESCRIPTOR(Like)); \
    } \
    static tn_const Name##_like_const_(tn_module *m, tn_type type, const void *value) { \
        Like like = TN_EXACTLY_(Like (*)(Name), &convert)(*(const Name *)value); \
        return tn_const_as(m, type, tn_host_const(m, TN_DESCRIPTOR(Like), &like)); \
    } \
    TN_BY_HAND(Name, Name##_like_type_, Name##_like_const_)

/* By hand: the two functions are those of a tn_conversion. */
#define TN_BY_HAND(Name, make_type, convert) \
    static const tn_conversion tn_conversion_of_##Name = {make_type, convert}; \
    TN_DEFINE_OPAQUE_(Name, &tn_conversion_of_##Name); \
    TN_HANDLES_(Name)

/* ---- The machinery ---- */

#define TN_INLINE_ TN_MAYBE_UNUSED_ static inline

/* Values pass whole, because C only warns of a pointer of the wrong type. */
#define TN_HANDLES_(Name) \
    typedef struct Name##_const { tn_const constant; } Name##_const; \
    typedef struct Name##_pointer { tn_const constant; } Name##_pointer; \
    TN_INLINE_ tn_type Name##_type(tn_context *cx) { \
        return tn_host_type(cx, TN_DESCRIPTOR(Name)); \
    } \
    TN_INLINE_ Name##_const Name##_to_const(tn_module *m, Name value) { \
        return TN_MAKE_(Name##_const){tn_host_const(m, TN_DESCRIPTOR(Name), &value)}; \
    } \
    TN_INLINE_ Name##_pointer Name##_global(tn_module *m, const char *name, Name##_const value, \
                                            uint32_t flags) { \
        return TN_MAKE_(Name##_pointer){tn_const_global(m, name, value.constant, flags)}; \
    } \
    TN_INLINE_ void Name##_bind(tn_module *m, const Name *host, Name##_pointer pointer) { \
        tn_host_bind(m, (uintptr_t)host, pointer.constant); \
    } \
    struct Name##_const

#if __SIZEOF_LONG__ == 8
#define TN_LONGS_(X) X(long, long, int64_t) X(unsigned long, ulong, uint64_t)
#else
#define TN_LONGS_(X) X(long, long, int32_t) X(unsigned long, ulong, uint32_t)
#endif
#ifdef __SIZEOF_INT128__
#define TN_WIDE_INTEGERS_(X) X(__int128_t, i128, __int128_t) X(__uint128_t, u128, __uint128_t)
#else
#define TN_WIDE_INTEGERS_(X)
#endif

/* The C type, a word for it, and the described type that it converts as. */
#define TN_SCALARS_(X) \
    X(bool, boolean, bool) X(char, char, char) X(signed char, i8, int8_t) \
    X(unsigned char, u8, uint8_t) X(short, i16, int16_t) X(unsigned short, u16, uint16_t) \
    X(int, i32, int32_t) X(unsigned, u32, uint32_t) X(long long, i64, int64_t) \
    X(unsigned long long, u64, uint64_t) X(float, f32, float) X(double, f64, double) \
    X(long double, long_double, tn_long_double) TN_LONGS_(X) TN_WIDE_INTEGERS_(X)

#define TN_TUPLE_ITEM_(m, value) TN_CONST(m, value),

#define TN_SCALAR_FUNCTION_(Type, word, As) \
    TN_INLINE_ tn_const tn_const_of_##word##_(tn_module *m, Type value) { \
        return tn_host_const(m, TN_DESCRIPTOR(As), &value); \
    }
TN_SCALARS_(TN_SCALAR_FUNCTION_)

TN_INLINE_ tn_const tn_const_of_string_(tn_module *m, const char *text) {
    if (!text) return tn_host_const(m, TN_DESCRIPTOR(tn_string), &text);
    return tn_const_string(m, text, strlen(text));
}

TN_INLINE_ tn_const tn_const_of_global_(tn_module *m, tn_global global) {
    return tn_const_address(m, global.symbol);
}

TN_INLINE_ tn_const tn_const_of_func_(tn_module *m, tn_func function) {
    return tn_const_address(m, function.symbol);
}

TN_INLINE_ tn_const tn_const_of_const_(tn_module *m, tn_const constant) {
    (void)m;
    return constant;
}

/* ---- Choosing by type: overloads in C++, and _Generic in C ---- */

#ifdef __cplusplus

#define TN_MAKE_(Type) Type
#define TN_EXACTLY_(Type, function) static_cast<Type>(function)
#define TN_CONST_(m, value) tn_const_of_(m, value)
#define TN_ELEMENT_(array) tn_element_of_(array)
#define TN_ELEMENT_AS_(Type, array) tn_element_as_<Type>(array, TN_DESCRIPTOR(Type))

#define TN_CONST_OVERLOAD_(Type, word) \
    TN_INLINE_ tn_const tn_const_of_(tn_module *m, Type value) { \
        return tn_const_of_##word##_(m, value); \
    }
#define TN_ELEMENT_OVERLOAD_(Type, As) \
    template <size_t length> static const tn_descriptor *tn_element_of_(Type const (&)[length]) { \
        return TN_DESCRIPTOR(As); \
    }
#define TN_OVERLOADS_(Type, word, As) TN_CONST_OVERLOAD_(Type, word) TN_ELEMENT_OVERLOAD_(Type, As)

extern "C++" {
TN_SCALARS_(TN_OVERLOADS_)
TN_OVERLOADS_(const char *, string, tn_string)
TN_CONST_OVERLOAD_(tn_global, global)
TN_CONST_OVERLOAD_(tn_func, func)
TN_CONST_OVERLOAD_(tn_const, const)
/* Any other pointer would pass for a bool. */
tn_const tn_const_of_(tn_module *m, const volatile void *value) = delete;

template <typename Type, size_t length>
const tn_descriptor *tn_element_as_(const Type (&)[length], const tn_descriptor *type) {
    return type;
}
}

#else

#define TN_MAKE_(Type) (Type)
#define TN_EXACTLY_(Type, function) _Generic(function, Type: function)
#define TN_CONST_(m, value) \
    _Generic((value), TN_SCALARS_(TN_PICK_SCALAR_) \
             char *: tn_const_of_string_, const char *: tn_const_of_string_, \
             tn_global: tn_const_of_global_, tn_func: tn_const_of_func_, \
             tn_const: tn_const_of_const_)(m, value)
#define TN_ELEMENT_(array) \
    _Generic(&(array), TN_SCALARS_(TN_PICK_ELEMENT_) const char *(*)[]: TN_DESCRIPTOR(tn_string), \
             const char *const (*)[]: TN_DESCRIPTOR(tn_string))
#define TN_ELEMENT_AS_(Type, array) \
    _Generic(&(array), Type (*)[]: TN_DESCRIPTOR(Type), const Type (*)[]: TN_DESCRIPTOR(Type))

#define TN_PICK_SCALAR_(Type, word, As) Type: tn_const_of_##word##_,
#define TN_PICK_ELEMENT_(Type, word, As) \
    Type (*)[]: TN_DESCRIPTOR(As), const Type (*)[]: TN_DESCRIPTOR(As),

#endif

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
