/* The machinery of tenon/sugar.h in C++11, which has no compound literals. */
#if defined(__cplusplus) && !defined(TENON_SUGAR_CXX_H)
#define TENON_SUGAR_CXX_H

/* Options leave most members out on purpose, and each compiler is told so in its own way. */
#ifdef __clang__
#define TN_PARTIAL_(...)                                                                       \
    _Pragma("clang diagnostic push") _Pragma(                                                  \
        "clang diagnostic ignored \"-Wmissing-field-initializers\"") __extension__ __VA_ARGS__ \
        _Pragma("clang diagnostic pop")
#elif defined(__GNUC__)
#pragma GCC system_header
#define TN_PARTIAL_(...) __extension__ __VA_ARGS__
#else
#define TN_PARTIAL_(...) __VA_ARGS__
#endif

extern "C++" {
#include <initializer_list>

template <typename Item> using tn_items_ = Item[];

template <typename Options> inline const Options *tn_address_of_(const Options &options) {
    return &options;
}
}

#define TN_LIST_(Item, ...)                             \
    std::initializer_list<Item>({__VA_ARGS__}).begin(), \
        (sizeof(tn_items_<Item>{{}, __VA_ARGS__}) / sizeof(Item) - 1)
#define TN_OPTIONS_(Options, ...) \
    tn_address_of_(TN_PARTIAL_(Options{.size = sizeof(Options), __VA_ARGS__}))

#endif
