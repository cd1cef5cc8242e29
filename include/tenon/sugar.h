/* Shorthand for callers in C and C++: each macro stands for a list and its length, or for options.
 * Nothing needs them. In C++ what they make lasts until the end of the statement, and options are
 * named in the order of their declaration. */
#ifndef TENON_SUGAR_H
#define TENON_SUGAR_H

#include "tenon/record.h"

#ifdef __cplusplus
#include "tenon/sugar_cxx.h"
#else
#define TN_LIST_(Item, ...) \
    (const Item[]){__VA_ARGS__}, (sizeof((const Item[]){__VA_ARGS__}) / sizeof(Item))
#define TN_OPTIONS_(Options, ...) (&(const Options){.size = sizeof(Options), __VA_ARGS__})
#endif

/* The items are evaluated once. */
#define TN_LIST(Item, ...) TN_LIST_(Item, __VA_ARGS__)

/* tn_struct(cx, "Vec2", TN_LAYOUT_C, TN_FIELDS({"x", f32}, {"y", f32})) */
#define TN_FIELDS(...) TN_LIST(tn_field_spec, __VA_ARGS__)
#define TN_TYPES(...) TN_LIST(tn_type, __VA_ARGS__)
#define TN_VALUES(...) TN_LIST(tn_value, __VA_ARGS__)
#define TN_CONSTS(...) TN_LIST(tn_const, __VA_ARGS__)

/* A C function type from its result and then its parameters: TN_SIGNATURE(cx, f32, vec2) */
#define TN_SIGNATURE(cx, ...) tn_signature_of_list_(cx, TN_TYPES(__VA_ARGS__))

static inline tn_type tn_signature_of_list_(tn_context *cx, const tn_type *types, size_t count) {
    return tn_signature(cx, types[0], types + 1, count - 1, 0);
}

/* A pointer to an options struct: TN_OPTIONS(tn_context_options, .target = "wasm32-wasi") */
#define TN_OPTIONS(Options, ...) TN_OPTIONS_(Options, __VA_ARGS__)

#endif
