/* The machinery of tenon/describe.h in C++11. Each descriptor that C writes as a compound literal
 * has a name here, and all are constants, so they need no code to run before main. */
#if defined(__cplusplus) && !defined(TENON_DESCRIBE_CXX_H)
#define TENON_DESCRIBE_CXX_H

#include "tenon/descriptor.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators */

extern "C++" {
#include <type_traits>

template <typename Type>
constexpr tn_descriptor tn_shape_(tn_kind kind, const char *name, uint32_t traits, size_t bits = 0,
                                  const tn_descriptor *child = nullptr, size_t length = 0,
                                  const tn_field_descriptor *fields = nullptr, size_t count = 0,
                                  const void *conversion = nullptr) {
    return {0, TN_TRAIT_HOST | traits, static_cast<uint16_t>(kind), static_cast<uint16_t>(bits),
            name, kind == TN_KIND_VOID || kind == TN_KIND_FUNCTION ? 0 : sizeof(Type),
            alignof(Type), length, child, {fields, count}, conversion,
            kind == TN_KIND_OPTIONAL ? tn_tag_descriptor{0, 0, 1, sizeof(void *), true}
                                     : tn_tag_descriptor{}, {}};
}

constexpr tn_field_descriptor tn_field_(const char *name, const tn_descriptor *type,
                                        size_t offset = 0, uint64_t value = 0) {
    return {value, 0, name, type, offset, 0, 0, 0};
}
}

/* An unnamed namespace is C++'s way to name a static constant before its definition. */
#define TN_LOCAL_(...) extern "C++" { namespace { __VA_ARGS__; } }
#define TN_NAMED_(Name) TN_LOCAL_(extern const tn_descriptor tn_described_##Name TN_MAYBE_UNUSED_)
#define TN_DEFINE_(Name, ...) \
    TN_NAMED_(Name) TN_LOCAL_(const tn_descriptor tn_described_##Name = __VA_ARGS__)
#define TN_ENTRIES_(Name, ...) \
    TN_LOCAL_(const tn_field_descriptor tn_fields_of_##Name[] = {__VA_ARGS__})

#define TN_DEFINE_VOID_() TN_DEFINE_(void, tn_shape_<char>(TN_KIND_VOID, "void", 0))
#define TN_DEFINE_SCALAR_(Name, KIND, text, traits, bits) \
    TN_DEFINE_(Name, tn_shape_<Name>(TN_KIND_##KIND, text, traits, bits))
#define TN_DEFINE_OPAQUE_(Name, conversion) \
    TN_DEFINE_(Name, tn_shape_<Name>(TN_KIND_OPAQUE, #Name, 0, 0, nullptr, 0, nullptr, 0, conversion))

#define TN_DEFINE_NULLABLE_(Name, text, traits, pointee) \
    TN_DEFINE_(Name##_0, tn_shape_<void *>(TN_KIND_POINTER, text, traits, 0, pointee)) \
    TN_ENTRIES_(Name, tn_field_("null", TN_DESCRIPTOR(void)), \
                tn_field_("some", TN_DESCRIPTOR(Name##_0), 0, 1)) \
    TN_DEFINE_(Name, tn_shape_<void *>(TN_KIND_OPTIONAL, text, 0, 0, TN_DESCRIPTOR(Name##_0), 0, \
                                       tn_fields_of_##Name, 2))

#define TN_DEFINE_FUNCTION_(Name, Result, ...) \
    TN_ENTRIES_(Name##_1, TN_EACH_(TN_PARAMETER_, 0, __VA_ARGS__)) \
    TN_DEFINE_(Name##_1, tn_shape_<char>( \
        TN_KIND_FUNCTION, "fn (" #__VA_ARGS__ ") " #Result, 0, 0, TN_DESCRIPTOR(Result), 0, \
        tn_fields_of_##Name##_1, \
        std::is_same<Name, Result (*)()>::value ? 0 : TN_COUNT_(__VA_ARGS__))) \
    TN_DEFINE_NULLABLE_(Name, #Name, TN_POINTER_CONST, TN_DESCRIPTOR(Name##_1))
#define TN_PARAMETER_(context, Type) tn_field_(nullptr, TN_DESCRIPTOR(Type)),

#define TN_DESCRIBE_FIELDS_(Name, traits, ...) \
    TN_NAMED_(Name) \
    TN_EACH_FIELD_(TN_PART_, Name, __VA_ARGS__) \
    TN_ENTRIES_(Name, TN_EACH_FIELD_(TN_ENTRY_, Name, __VA_ARGS__)) \
    TN_DEFINE_(Name, tn_shape_<Name>(TN_KIND_STRUCT, #Name, TN_TRAIT_C_LAYOUT | (traits), 0, \
                                     nullptr, 0, tn_fields_of_##Name, TN_COUNT_(__VA_ARGS__)))

/* The type of a field, where it has no descriptor yet. */
#define TN_DEFINE_ARRAY_(Name, Type, element, count) \
    TN_DEFINE_(Name, tn_shape_<Type>(TN_KIND_ARRAY, #Type, 0, 0, element, count))
#define TN_PART_VALUE_(Owner, Type, name, n, m)
#define TN_PART_STRING_(Owner, Type, name, n, m)
#define TN_PART_ARRAY_(Owner, Type, name, n, m) \
    TN_DEFINE_ARRAY_(Owner##_9##name, Type[n], TN_DESCRIPTOR(Type), n)
#define TN_PART_MATRIX_(Owner, Type, name, n, m) \
    TN_DEFINE_ARRAY_(Owner##_8##name, Type[m], TN_DESCRIPTOR(Type), m) \
    TN_DEFINE_ARRAY_(Owner##_9##name, Type[n][m], TN_DESCRIPTOR(Owner##_8##name), n)
#define TN_PART_POINTER_(Owner, Type, name, n, m) \
    TN_DEFINE_NULLABLE_(Owner##_9##name, "*const " #Type, TN_POINTER_CONST, TN_DESCRIPTOR(Type))
#define TN_PART_MUTABLE_(Owner, Type, name, n, m) \
    TN_DEFINE_NULLABLE_(Owner##_9##name, "*" #Type, 0, TN_DESCRIPTOR(Type))
#define TN_PART_SLICE_(Owner, Type, name, n, m) \
    TN_DEFINE_(Owner##_9##name, tn_shape_<void *[2]>( \
        TN_KIND_SLICE, "[]const " #Type, TN_POINTER_CONST | TN_POINTER_MANY, 0, TN_DESCRIPTOR(Type)))

#define TN_ENTRY_AT_(Owner, name, Type) tn_field_(#name, TN_DESCRIPTOR(Type), offsetof(Owner, name)),
#define TN_ENTRY_VALUE_(Owner, Type, name, n, m)   TN_ENTRY_AT_(Owner, name, Type)
#define TN_ENTRY_STRING_(Owner, Type, name, n, m)  TN_ENTRY_AT_(Owner, name, tn_string)
#define TN_ENTRY_ARRAY_(Owner, Type, name, n, m)   TN_ENTRY_AT_(Owner, name, Owner##_9##name)
#define TN_ENTRY_MATRIX_(Owner, Type, name, n, m)  TN_ENTRY_AT_(Owner, name, Owner##_9##name)
#define TN_ENTRY_POINTER_(Owner, Type, name, n, m) TN_ENTRY_AT_(Owner, name, Owner##_9##name)
#define TN_ENTRY_MUTABLE_(Owner, Type, name, n, m) TN_ENTRY_AT_(Owner, name, Owner##_9##name)
#define TN_ENTRY_SLICE_(Owner, Type, name, n, m)   TN_ENTRY_AT_(Owner, name, Owner##_9##name)

#define TN_ASSERT_ static_assert
#define TN_HAS_TYPE_(item, Type, Other) \
    (std::is_same<decltype(item), Type>::value || std::is_same<decltype(item), Other>::value)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
