/* Builds the small modules that the tests of the output share. */
#include "support.h"

#include <stdio.h>

enum { STEPS_PER_LINK = 40, MULTIPLIER = 1103515245 };

const tn_compile_options ways[3] = {
    {.size = sizeof ways[0], .backend = TN_BACKEND_DIRECT},
    {.size = sizeof ways[0], .backend = TN_BACKEND_LLVM},
    {.size = sizeof ways[0], .backend = TN_BACKEND_LLVM, .optimization = TN_O2},
};

tn_type i64_type(tn_context *cx) {
    return tn_int(cx, 64);
}

tn_type unary_type(tn_context *cx) {
    return TN_SIGNATURE(cx, i64_type(cx), i64_type(cx));
}

static tn_func find_or_declare(tn_module *m, const char *name) {
    tn_func found = tn_find_func(m, name);
    return found.symbol.index ? found : tn_declare(m, name, unary_type(tn_module_context(m)));
}

tn_func define_adder(tn_module *m, const char *name, const char *callee, int64_t addend) {
    tn_func function = find_or_declare(m, name);
    tn_builder *b = tn_begin(m, function);
    tn_value x = tn_param(b, 0);
    if (callee) x = tn_call(b, find_or_declare(m, callee), &x, 1);
    tn_return(b, tn_add(b, x, tn_int_value(b, i64_type(tn_module_context(m)), addend)));
    tn_end(b);
    return function;
}

tn_func define_bumper(tn_module *m, const char *name, tn_global global) {
    tn_func function = find_or_declare(m, name);
    tn_builder *b = tn_begin(m, function);
    tn_place place = tn_global_place(b, global);
    tn_value sum = tn_add(b, tn_load(b, place), tn_param(b, 0));
    tn_store(b, place, sum);
    tn_return(b, sum);
    tn_end(b);
    return function;
}

tn_global define_counter(tn_module *m, const char *name, uint32_t flags, int64_t value) {
    tn_type i64 = i64_type(tn_module_context(m));
    tn_global global = tn_declare_global(m, name, i64, flags);
    tn_define_global(m, global, tn_const_int(m, i64, value));
    return global;
}

static tn_func define_link(tn_module *m, uint32_t number, tn_func previous) {
    tn_context *cx = tn_module_context(m);
    char name[32];
    snprintf(name, sizeof name, "link%u", number);
    tn_func link = tn_declare(m, name, unary_type(cx));
    tn_set_linkage(m, link.symbol, TN_LINKAGE_INTERNAL);
    tn_add_attributes(m, link, number % 4 ? 0 : TN_FUNC_NOINLINE);
    tn_global key = define_counter(m, NULL, number % 2 ? TN_GLOBAL_CONST : 0, number);

    tn_builder *b = tn_begin(m, link);
    tn_value x = tn_param(b, 0);
    if (number > 0) x = tn_call(b, previous, &x, 1);
    for (int step = 0; step < STEPS_PER_LINK; step++) {
        x = tn_binary(b, TN_MUL, TN_WRAPPING, x, tn_int_value(b, i64_type(cx), MULTIPLIER));
        x = tn_binary(b, TN_ADD, TN_WRAPPING, x, tn_load(b, tn_global_place(b, key)));
    }
    tn_return(b, x);
    tn_end(b);
    return link;
}

void define_chain(tn_module *m, uint32_t length) {
    tn_func link = {{0}};
    for (uint32_t number = 0; number < length; number++) link = define_link(m, number, link);
    tn_export(m, link.symbol, "chain");
}

int64_t expected_chain(int64_t x, uint32_t length) {
    uint64_t value = (uint64_t)x;
    for (uint32_t number = 0; number < length; number++)
        for (int step = 0; step < STEPS_PER_LINK; step++) value = value * MULTIPLIER + number;
    return (int64_t)value;
}

tn_code *add_and_release(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    tn_code *code = tn_jit_add_with(jit, m, options);
    assert_no_error(tn_module_context(m));
    assert_non_null(code);
    tn_module_release(m);
    return code;
}

Unary find_unary(tn_context *cx, tn_code *code, const char *name) {
    Unary function = (Unary)tn_code_function(code, name, unary_type(cx));
    assert_no_error(cx);
    return function;
}
