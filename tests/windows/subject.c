/* windows_subject MODE KIND OUTPUT: writes an object of a kind that objects.py describes. A kind
 * may end in a digit, which tells its copies apart. */
#include "subject.h"
#include "tests/support/mode.h"

#include <stdio.h>
#include <stdlib.h>

enum { MANY = 70000 };

static tn_context *cx;
static tn_module *m;
static tn_type i32, gives_number;
static int copy;

static tn_builder *begin(const char *name) {
    return tn_begin(m, tn_declare(m, name, gives_number));
}

static tn_symbol end(tn_builder *b, const char *name, tn_value result) {
    tn_return(b, result);
    tn_end(b);
    return tn_find_func(m, name).symbol;
}

static tn_symbol constant_function(const char *name, int number) {
    tn_builder *b = begin(name);
    return end(b, name, tn_int_value(b, i32, number));
}

static tn_value call(tn_builder *b, const char *name) {
    return tn_call(b, tn_find_or_declare(m, name, gives_number), NULL, 0);
}

static tn_global variable(const char *name, int value, uint32_t flags) {
    tn_global global = tn_declare_global(m, name, i32, flags);
    tn_define_global(m, global, tn_const_int(m, i32, value));
    return global;
}

/* It adds what the guest's `one` gives, and so has a frame. */
static tn_symbol counter(const char *name, tn_global global) {
    tn_builder *b = begin(name);
    tn_place place = tn_global_place(b, global);
    tn_value step = call(b, "one");
    tn_store(b, place, tn_binary(b, TN_ADD, TN_WRAPPING, tn_load(b, place), step));
    return end(b, name, tn_load(b, place));
}

static tn_func printer(const char *text) {
    tn_func function = tn_declare(m, NULL, TN_SIGNATURE(cx, tn_void(cx)));
    tn_builder *b = tn_begin(m, function);
    tn_value string = tn_string_value(b, text, strlen(text));
    tn_call(b, tn_find_or_declare(m, "puts", TN_SIGNATURE(cx, i32, tn_value_type(b, string))),
            &string, 1);
    tn_return_void(b);
    tn_end(b);
    return function;
}

/* ---- What several objects have ---- */

static void build_weak_symbols(const char *name) {
    tn_set_linkage(m, constant_function("overridden", copy), TN_LINKAGE_WEAK);
    tn_set_linkage(m, constant_function("left_alone", 30 + copy), TN_LINKAGE_WEAK);
    tn_func absent = tn_declare(m, "absent", gives_number);
    tn_set_linkage(m, absent.symbol, TN_LINKAGE_WEAK);
    tn_builder *b = begin(name);
    tn_place holder = tn_volatile(b, tn_local(b, tn_usize(cx), NULL));
    tn_store(b, holder, tn_bit_cast(b, tn_usize(cx), tn_func_value(b, absent)));
    tn_block is_there = tn_block_new(b), is_not = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_NE, tn_load(b, holder), tn_uint_value(b, tn_usize(cx), 0)),
              is_there, is_not);
    tn_position(b, is_there);
    tn_return(b, call(b, "absent"));
    tn_position(b, is_not);
    tn_value first = call(b, "overridden");
    end(b, name, tn_binary(b, TN_ADD, TN_WRAPPING, first, call(b, "left_alone")));
}

static void build_group(const char *name) {
    tn_global calls = variable("shared_calls", 0, 0);
    tn_global own = variable("shared_thread_calls", 100, TN_GLOBAL_THREAD_LOCAL);
    const tn_symbol all[] = {own.symbol, counter("shared", calls),
                             counter("shared_by_thread", own)};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        tn_set_linkage(m, all[i], TN_LINKAGE_DISCARDABLE);
    tn_add_attributes(m, tn_find_func(m, "shared"), TN_FUNC_NOINLINE);
    tn_set_linkage(m, calls.symbol, TN_LINKAGE_INTERNAL);
    tn_set_group(m, calls.symbol, "shared");
    tn_func start = printer("once");
    tn_set_group(m, start.symbol, "shared");
    tn_add_constructor(m, start, 2000);
    tn_builder *b = begin(name);
    tn_value first = call(b, "shared");
    end(b, name, tn_binary(b, TN_ADD, TN_WRAPPING, first, call(b, "shared_by_thread")));
}

static void build_copies(void) {
    build_weak_symbols(copy ? "weak1" : "weak0");
    build_group(copy ? "group1" : "group0");
    tn_global common = variable("common_number", 0, 0);
    tn_set_linkage(m, common.symbol, TN_LINKAGE_COMMON);
    tn_set_alignment(m, common.symbol, 256);
    tn_add_constructor(m, printer(copy ? "first" : "second"), copy ? 101 : 1000);
    tn_add_destructor(m, printer(copy ? "last" : "later"), copy ? 101 : 1000);
    if (copy) return;
    tn_add_constructor(m, printer("third"), TN_DEFAULT_PRIORITY);
    tn_add_constructor(m, printer("fourth"), TN_DEFAULT_PRIORITY);
    tn_add_destructor(m, printer("soon"), TN_DEFAULT_PRIORITY);
    tn_add_destructor(m, printer("at once"), TN_DEFAULT_PRIORITY);
    tn_set_section(m, counter("in_named_section", common), ".a_section_with_a_long_name");
}

/* ---- A DLL, and what uses it ---- */

static void build_library(void) {
    constant_function("one", 1);
    counter("count_in_library", variable("library_number", 40, 0));
    tn_global own = variable("library_thread_number", 7, TN_GLOBAL_THREAD_LOCAL);
    tn_set_linkage(m, own.symbol, TN_LINKAGE_INTERNAL);
    counter("count_in_thread", own);
    tn_set_visibility(m, constant_function("hidden", 2), TN_VISIBILITY_HIDDEN);
    tn_add_constructor(m, printer("loaded"), TN_DEFAULT_PRIORITY);
}

static void build_user(void) {
    tn_global number = tn_declare_global(m, "library_number", i32, 0);
    counter("count_in_program", number);
    tn_const_global(m, "pointer_into_library", tn_const_address(m, number.symbol), 0);
    counter("count_in_own_thread", variable("own_thread_number", 0, TN_GLOBAL_THREAD_LOCAL));
}

/* ---- Limits ---- */

/* Each link is a relocation, and with separate sections a section too. */
static void build_chain(void) {
    tn_const previous = tn_const_string(m, "end", 3);
    for (int i = 0; i < MANY; i++)
        previous = tn_const_pointer_cast(m, tn_const_type(m, previous),
                                         tn_const_global(m, NULL, previous, 0), 0);
    tn_const_global(m, "chain", previous, 0);
}

static void build_overaligned(void) {
    tn_set_alignment(m, variable("aligned", 1, 0).symbol, 16384);
}

static void build_huge(void) {
    tn_type bytes = tn_array(cx, tn_uint(cx, 8), 1ULL << 32);
    tn_define_global(m, tn_declare_global(m, "huge", bytes, 0), tn_const_zero(m, bytes));
}

static void build_leaderless(void) {
    tn_set_group(m, constant_function("member", 1), "nobody");
}

static void build_own_logarithm(void) {
    tn_type f64 = tn_float(cx, 64);
    tn_builder *b = tn_begin(m, tn_declare(m, "log", TN_SIGNATURE(cx, f64, f64)));
    end(b, "log", tn_unary(b, TN_LOG, tn_param(b, 0)));
}

static void build_all_frames(void) {
    build_frames(m);
}

static const struct {
    const char *name;
    void (*build)(void);
    bool separates;
} kinds[] = {
    {"frames", build_all_frames, false},
    {"copies", build_copies, true},
    {"library", build_library, false},
    {"user", build_user, false},
    {"relocations", build_chain, false},
    {"sections", build_chain, true},
    {"overaligned", build_overaligned, false},
    {"leaderless", build_leaderless, false},
    {"huge", build_huge, false},
    {"logarithm", build_own_logarithm, false},
};

int main(int count, char **words) {
    if (count != 4) return 2;
    size_t kind = 0, length = strcspn(words[2], "01");
    while (strncmp(words[2], kinds[kind].name, length) != 0)
        if (++kind == sizeof kinds / sizeof *kinds) return 2;
    copy = words[2][length] == '1';
    cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-windows-gnu"));
    m = tn_module_new(cx, "subject");
    i32 = tn_int(cx, 32);
    gives_number = TN_SIGNATURE(cx, i32);
    kinds[kind].build();
    tn_compile_options options = options_for_mode(words[1]);
    options.separate_sections = kinds[kind].separates;
    bool is_written = tn_emit(m, TN_FORMAT_OBJECT, words[3], &options, NULL);
    if (!is_written) fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return !is_written;
}
