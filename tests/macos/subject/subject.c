/* subject MODE TARGET OUTPUT [SECTION]: writes an object with each kind of symbol that twin.c has,
 * or with one variable in that section. */
#include "tests/support/mode.h"

#include <stdio.h>

static tn_context *cx;
static tn_module *m;
static tn_type i32;

static tn_global variable(const char *name, int value, uint32_t flags, tn_linkage linkage) {
    tn_global global = tn_declare_global(m, name, i32, flags);
    tn_define_global(m, global, tn_const_int(m, i32, value));
    tn_set_linkage(m, global.symbol, linkage);
    return global;
}

static tn_global import(const char *name, uint32_t flags) {
    return tn_declare_global(m, name, i32, flags);
}

static void define_sum(const tn_global *globals, size_t count) {
    tn_builder *b = tn_begin(m, tn_declare(m, "sum", TN_SIGNATURE(cx, i32)));
    tn_value sum = tn_int_value(b, i32, 0);
    for (size_t i = 0; i < count; i++)
        sum = tn_binary(b, TN_ADD, TN_WRAPPING, sum, tn_load(b, tn_global_place(b, globals[i])));
    tn_return(b, sum);
    tn_end(b);
}

static void define_symbols(void) {
    const tn_linkage usual = TN_LINKAGE_EXTERNAL;
    tn_global hidden = variable("hidden", 1, 0, usual), named = variable("named", 2, 0, usual);
    tn_global kept = variable("kept", 4, 0, TN_LINKAGE_INTERNAL);
    tn_global own = variable("per_thread", 8, TN_GLOBAL_THREAD_LOCAL, usual);
    tn_set_visibility(m, hidden.symbol, TN_VISIBILITY_HIDDEN);
    tn_set_section(m, named.symbol, "__DATA,__mine");
    tn_keep(m, kept.symbol);
    tn_export(m, own.symbol, "per_thread_too");
    tn_set_linkage(m, import("optional", 0).symbol, TN_LINKAGE_WEAK);
    tn_const_global(m, "pointer", tn_const_address(m, tn_find_global(m, "optional").symbol),
                    TN_GLOBAL_CONST);
    const tn_global all[] = {hidden,
                             named,
                             kept,
                             own,
                             variable("constant", 16, TN_GLOBAL_CONST, usual),
                             variable("weak", 32, 0, TN_LINKAGE_WEAK),
                             variable("weak_zero", 0, 0, TN_LINKAGE_WEAK),
                             variable("common", 0, 0, TN_LINKAGE_COMMON),
                             variable("per_thread_zero", 0, TN_GLOBAL_THREAD_LOCAL, usual),
                             import("outside", 0),
                             import("per_thread_outside", TN_GLOBAL_THREAD_LOCAL)};
    define_sum(all, sizeof all / sizeof *all);
}

int main(int count, char **words) {
    if (count < 4) return 2;
    cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[2]));
    m = tn_module_new(cx, "subject");
    i32 = tn_int(cx, 32);
    if (count > 4)
        tn_set_section(m, variable("lone", 1, 0, TN_LINKAGE_EXTERNAL).symbol, words[4]);
    else
        define_symbols();
    tn_compile_options options = options_for_mode(words[1]);
    bool is_written = tn_emit(m, TN_FORMAT_OBJECT, words[3], &options, NULL);
    if (!is_written) puts(tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return 0;
}
