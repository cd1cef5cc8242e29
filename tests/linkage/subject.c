/* subject MODE TARGET KIND OUTPUT [INPUT...]: writes an object, of one of the kinds that end this
 * file. The kind "program" is an executable, and "link" makes one of the inputs alone. */
#include "subject.h"
#include "tests/support/mode.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHARED_COUNT = 200, STEPS = 60 };

tn_context *cx;
tn_module *m;
tn_type i32;
int copy;

tn_builder *begin_function(const char *name) {
    return tn_begin(m, tn_declare(m, name, TN_SIGNATURE(cx, i32, i32)));
}

tn_func end_function(tn_builder *b, const char *name, tn_value result) {
    tn_return(b, result);
    tn_end(b);
    return tn_find_func(m, name);
}

tn_global variable(const char *name, int value, uint32_t flags) {
    tn_global global = tn_declare_global(m, name, i32, flags);
    tn_define_global(m, global, tn_const_int(m, i32, value));
    return global;
}

tn_func bumper(const char *name, tn_global global) {
    tn_builder *b = begin_function(name);
    tn_place place = tn_global_place(b, global);
    tn_store(b, place, tn_binary(b, TN_ADD, TN_WRAPPING, tn_load(b, place), tn_param(b, 0)));
    return end_function(b, name, tn_load(b, place));
}

tn_func printer(const char *text) {
    tn_func function = tn_declare(m, NULL, TN_SIGNATURE(cx, tn_void(cx)));
    tn_builder *b = tn_begin(m, function);
    tn_value string = tn_string_value(b, text, strlen(text));
    tn_call(b, tn_find_or_declare(m, "puts", TN_SIGNATURE(cx, i32, tn_value_type(b, string))),
            &string, 1);
    tn_return_void(b);
    tn_end(b);
    return function;
}

/* Each step is x * 3 + the number. There are enough of them for LLVM to make several units. */
static tn_func shared_function(int number) {
    char name[32];
    snprintf(name, sizeof name, "shared%d", number);
    tn_builder *b = begin_function(name);
    tn_value x = tn_param(b, 0);
    for (int step = 0; step < STEPS; step++) {
        x = tn_binary(b, TN_MUL, TN_WRAPPING, x, tn_int_value(b, i32, 3));
        x = tn_binary(b, TN_ADD, TN_WRAPPING, x, tn_int_value(b, i32, number));
    }
    tn_func function = end_function(b, name, x);
    tn_set_linkage(m, function.symbol, TN_LINKAGE_DISCARDABLE);
    tn_add_attributes(m, function, TN_FUNC_NOINLINE);
    return function;
}

/* The entry gives the shared variable after adding one, plus what each function makes of x. */
static void build_duplicates(int count) {
    char entry[32];
    snprintf(entry, sizeof entry, "entry%d", copy);
    tn_global calls = variable("calls", 0, 0);
    tn_func bump = bumper("bump", calls), start = printer("once");
    tn_set_linkage(m, calls.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_linkage(m, bump.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_group(m, start.symbol, "calls");
    tn_add_constructor(m, start, TN_DEFAULT_PRIORITY);
    tn_builder *b = begin_function(entry);
    tn_value sum = tn_call(b, bump, TN_VALUES(tn_int_value(b, i32, 1)));
    for (int number = 0; number < count; number++)
        sum = tn_binary(b, TN_ADD, TN_WRAPPING, sum,
                        tn_call(b, shared_function(number), TN_VALUES(tn_param(b, 0))));
    end_function(b, entry, sum);
}

static void build_many_duplicates(void) {
    build_duplicates(SHARED_COUNT);
}

static void build_few_duplicates(void) {
    build_duplicates(2);
}

static void build_collected(void) {
    bumper("used", variable("used_data", 1, 0));
    bumper("unused", variable("unused_data", 1, 0));
    tn_func kept = bumper("kept", variable("kept_data", 0, 0));
    tn_set_linkage(m, kept.symbol, TN_LINKAGE_INTERNAL);
    tn_keep(m, kept.symbol);
}

static void build_variables(void) {
    static const char *const names[] = {"general", "local", "initial", "exec"};
    for (tn_thread_model model = 0; model <= TN_THREAD_LOCAL_EXEC; model++) {
        char name[32];
        snprintf(name, sizeof name, "%s_data", names[model]);
        tn_global global = variable(name, 10 * (int)model, TN_GLOBAL_THREAD_LOCAL);
        tn_set_thread_model(m, global, model);
        bumper(names[model], global);
    }
    tn_global common = variable("common_data", 0, 0);
    tn_set_linkage(m, common.symbol, TN_LINKAGE_COMMON);
    bumper("common", common);
}

static void build_program(void) {
    tn_add_constructor(m, printer("second"), 1000);
    tn_add_constructor(m, printer("first"), 101);
    tn_add_destructor(m, printer("last"), 101);
    tn_add_destructor(m, printer("later"), 1000);
    tn_func before = printer("before"), between = printer("between"), after = printer("after");
    tn_add_constructor(m, before, TN_DEFAULT_PRIORITY);
    build_few_duplicates();
    tn_add_constructor(m, after, TN_DEFAULT_PRIORITY);
    tn_set_group(m, between.symbol, "calls");
    tn_func ends[] = {printer("earliest"), before, between, after};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++)
        tn_add_destructor(m, ends[i], TN_DEFAULT_PRIORITY);
    build_collected();
    tn_builder *b = tn_begin(m, tn_declare(m, "main", TN_SIGNATURE(cx, i32)));
    tn_call(b, tn_find_func(m, "entry0"), TN_VALUES(tn_int_value(b, i32, 1)));
    end_function(b, "main", tn_int_value(b, i32, 0));
}

/* ---- A shared library, and what uses it ---- */

static void build_library(void) {
    tn_global number = variable("library_number", 40, 0);
    tn_global own = variable("library_thread_number", 7, TN_GLOBAL_THREAD_LOCAL);
    tn_set_linkage(m, own.symbol, TN_LINKAGE_INTERNAL);
    bumper("count_in_library", number);
    bumper("count_in_thread", own);
    tn_set_visibility(m, bumper("hidden", number).symbol, TN_VISIBILITY_HIDDEN);
    tn_func weak = bumper("weak", number), copied = bumper("copied", number);
    tn_set_linkage(m, weak.symbol, TN_LINKAGE_WEAK);
    tn_set_linkage(m, tn_export(m, weak.symbol, "weak, too"), TN_LINKAGE_WEAK);
    tn_set_linkage(m, copied.symbol, TN_LINKAGE_DISCARDABLE);
    tn_keep(m, copied.symbol);
    tn_set_linkage(m, tn_export(m, copied.symbol, "copied_too"), TN_LINKAGE_WEAK);
    tn_add_constructor(m, printer("loaded"), TN_DEFAULT_PRIORITY);
}

static void build_user(void) {
    tn_global number = tn_declare_global(m, "library_number", i32, 0);
    bumper("count_in_program", number);
    tn_const_global(m, "pointer_into_library", tn_const_address(m, number.symbol), 0);
    bumper("count_in_own_thread", variable("own_thread_number", 0, TN_GLOBAL_THREAD_LOCAL));
}

/* ---- What Windows' linkers and loaders would get wrong ---- */

static void give_address(const char *name, tn_global global) {
    tn_builder *b = tn_begin(m, tn_declare(m, name, TN_SIGNATURE(cx, tn_usize(cx))));
    end_function(b, name, tn_bit_cast(b, tn_usize(cx), tn_address(b, tn_global_place(b, global))));
}

/* Its alignment is raised only after its use. */
static tn_global aligned_thread_local(const char *name, tn_const value, uint32_t alignment) {
    tn_global global = tn_declare_global(m, NULL, tn_const_type(m, value), TN_GLOBAL_THREAD_LOCAL);
    tn_define_global(m, global, value);
    give_address(name, global);
    tn_set_alignment(m, global.symbol, alignment);
    return global;
}

static void build_realigned(void) {
    tn_const numbers[100];
    for (int i = 0; i < 100; i++) numbers[i] = tn_const_int(m, i32, i);
    aligned_thread_local("find_numbers",
                         tn_const_aggregate(m, tn_array(cx, i32, 100), numbers, 100), 256);
    aligned_thread_local("find_text", tn_const_string(m, "text", 4), 4096);
    aligned_thread_local("find_zero", numbers[0], 32);
    tn_global exported = aligned_thread_local("find_exported", numbers[7], 64);
    tn_set_visibility(m, tn_export(m, exported.symbol, "exported"), TN_VISIBILITY_HIDDEN);
    tn_global weak = tn_declare_global(m, "weak_number", i32, 0);
    tn_set_linkage(m, weak.symbol, TN_LINKAGE_WEAK);
    give_address("find_weak", weak);
}

static void build_weak(void) {
    tn_set_linkage(m, variable("weak_number", 5, 0).symbol, TN_LINKAGE_WEAK);
}

/* It exits with the value of an exported thread-local, or with 1 if that is misaligned. */
static void build_alone(void) {
    tn_global global = variable("exported", 40, TN_GLOBAL_THREAD_LOCAL);
    tn_set_alignment(m, global.symbol, 4096);
    tn_builder *b = tn_begin(m, tn_declare(m, "main", TN_SIGNATURE(cx, i32)));
    tn_type word = tn_usize(cx);
    tn_place holder = tn_volatile(b, tn_local(b, word, NULL));
    tn_store(b, holder, tn_bit_cast(b, word, tn_address(b, tn_global_place(b, global))));
    tn_value low =
        tn_binary(b, TN_AND, TN_WRAPPING, tn_load(b, holder), tn_uint_value(b, word, 4095));
    end_function(b, "main",
                 tn_select(b, tn_compare(b, TN_EQ, low, tn_uint_value(b, word, 0)),
                           tn_load(b, tn_global_place(b, global)), tn_int_value(b, i32, 1)));
}

/* ---- Limits ---- */

/* Each link is a relocation, and with separate sections a section too. */
static void build_chain(void) {
    tn_const previous = tn_const_string(m, "end", 3);
    for (int i = 0; i < 70000; i++)
        previous = tn_const_pointer_cast(m, tn_const_type(m, previous),
                                         tn_const_global(m, NULL, previous, 0), 0);
    tn_const_global(m, "chain", previous, 0);
}

static void build_overaligned(void) {
    tn_set_alignment(m, variable("aligned", 1, 0).symbol, 8192);
}

static void build_huge(void) {
    tn_type bytes = tn_array(cx, tn_uint(cx, 8), 1ULL << 32);
    tn_define_global(m, tn_declare_global(m, "huge", bytes, 0), tn_const_zero(m, bytes));
}

static void build_leaderless(void) {
    tn_set_group(m, variable("member", 1, 0).symbol, "nobody");
}

static void build_own_logarithm(void) {
    tn_type f64 = tn_float(cx, 64);
    tn_builder *b = tn_begin(m, tn_declare(m, "log", TN_SIGNATURE(cx, f64, f64)));
    end_function(b, "log", tn_unary(b, TN_LOG, tn_param(b, 0)));
}

/* ---- The kinds ---- */

enum { SEPARATE = 1, DEBUGGED = 2, LINKED = 4 };

typedef struct Kind {
    const char *name;
    void (*build)(void);
    uint32_t traits;
} Kind;

static const Kind kinds[] = {
    {"entry", build_many_duplicates, DEBUGGED},
    {"few", build_few_duplicates, SEPARATE},
    {"copies", build_copies, SEPARATE},
    {"collected", build_collected, SEPARATE},
    {"variables", build_variables, SEPARATE},
    {"program", build_program, SEPARATE | LINKED},
    {"link", NULL, SEPARATE | LINKED},
    {"library", build_library, 0},
    {"user", build_user, 0},
    {"realigned", build_realigned, SEPARATE},
    {"weak", build_weak, 0},
    {"alone", build_alone, LINKED},
    {"relocations", build_chain, 0},
    {"sections", build_chain, SEPARATE},
    {"overaligned", build_overaligned, 0},
    {"huge", build_huge, 0},
    {"leaderless", build_leaderless, 0},
    {"logarithm", build_own_logarithm, 0},
    {"frames", build_frames, 0},
};

int main(int count, char **words) {
    if (count < 5) return 2;
    const Kind *kind = kinds;
    while (strncmp(words[3], kind->name, strlen(kind->name)) != 0)
        if (++kind == kinds + sizeof kinds / sizeof *kinds) return 2;
    copy = (int)strtol(words[3] + strlen(kind->name), NULL, 10);
    cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[2]));
    m = tn_module_new(cx, "subject");
    i32 = tn_int(cx, 32);
    if (kind->build) kind->build();
    tn_compile_options options = options_for_mode(words[1]);
    options.debug_info = kind->traits & DEBUGGED;
    options.separate_sections = kind->traits & SEPARATE;
    bool is_written = tn_emit(m, kind->traits & LINKED ? TN_FORMAT_EXECUTABLE : TN_FORMAT_OBJECT,
                              words[4], &options,
                              TN_OPTIONS(tn_link_options, .inputs = (const char *const *)words + 5,
                                         .input_count = (size_t)count - 5));
    if (!is_written) fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return !is_written;
}
