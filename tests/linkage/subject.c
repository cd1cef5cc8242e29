/* subject MODE TARGET KIND OUTPUT [INPUT...]: writes an object, of a kind that objects.py
 * describes. The kind "program" is an executable, and "link" makes one of the inputs alone. */
#include "tests/support/mode.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHARED_COUNT = 200, STEPS = 60 };

static tn_context *cx;
static tn_module *m;
static tn_type i32;

static tn_builder *begin(const char *name) {
    return tn_begin(m, tn_declare(m, name, TN_SIGNATURE(cx, i32, i32)));
}

static tn_func end(tn_builder *b, const char *name, tn_value result) {
    tn_return(b, result);
    tn_end(b);
    return tn_find_func(m, name);
}

static tn_global variable(const char *name, int value, uint32_t flags) {
    tn_global global = tn_declare_global(m, name, i32, flags);
    tn_define_global(m, global, tn_const_int(m, i32, value));
    return global;
}

static tn_func bumper(const char *name, tn_global global) {
    tn_builder *b = begin(name);
    tn_place place = tn_global_place(b, global);
    tn_store(b, place, tn_binary(b, TN_ADD, TN_WRAPPING, tn_load(b, place), tn_param(b, 0)));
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

/* Each step is x * 3 + the number. There are enough of them for LLVM to make several units. */
static tn_func shared_function(int number) {
    char name[32];
    snprintf(name, sizeof name, "shared%d", number);
    tn_builder *b = begin(name);
    tn_value x = tn_param(b, 0);
    for (int step = 0; step < STEPS; step++) {
        x = tn_binary(b, TN_MUL, TN_WRAPPING, x, tn_int_value(b, i32, 3));
        x = tn_binary(b, TN_ADD, TN_WRAPPING, x, tn_int_value(b, i32, number));
    }
    tn_func function = end(b, name, x);
    tn_set_linkage(m, function.symbol, TN_LINKAGE_DISCARDABLE);
    tn_add_attributes(m, function, TN_FUNC_NOINLINE);
    return function;
}

/* The entry gives the shared variable after adding one, plus what each function makes of x. */
static void build_duplicates(const char *entry, int count) {
    tn_global calls = variable("calls", 0, 0);
    tn_func bump = bumper("bump", calls), start = printer("once");
    tn_set_linkage(m, calls.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_linkage(m, bump.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_group(m, start.symbol, "calls");
    tn_add_constructor(m, start, TN_DEFAULT_PRIORITY);
    tn_builder *b = begin(entry);
    tn_value sum = tn_call(b, bump, TN_VALUES(tn_int_value(b, i32, 1)));
    for (int number = 0; number < count; number++)
        sum = tn_binary(b, TN_ADD, TN_WRAPPING, sum,
                        tn_call(b, shared_function(number), TN_VALUES(tn_param(b, 0))));
    end(b, entry, sum);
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
    build_duplicates("entry", 2);
    build_collected();
    tn_builder *b = tn_begin(m, tn_declare(m, "main", TN_SIGNATURE(cx, i32)));
    tn_call(b, tn_find_func(m, "entry"), TN_VALUES(tn_int_value(b, i32, 1)));
    end(b, "main", tn_int_value(b, i32, 0));
}

/* Each has a section, and a relocation's section too. */
static void build_many_sections(void) {
    tn_const previous = tn_const_string(m, "end", 3);
    for (int i = 0; i < 70000; i++)
        previous = tn_const_pointer_cast(m, tn_const_type(m, previous),
                                         tn_const_global(m, NULL, previous, 0), 0);
    tn_const_global(m, "chain", previous, 0);
}

int main(int count, char **words) {
    if (count < 5) return 2;
    const char *kind = words[3];
    cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[2]));
    m = tn_module_new(cx, "subject");
    i32 = tn_int(cx, 32);
    tn_compile_options options = options_for_mode(words[1]);
    bool is_program = strcmp(kind, "program") == 0, is_entry = strncmp(kind, "entry", 5) == 0;
    options.debug_info = is_entry;
    options.separate_sections = !is_entry;
    if (is_entry) build_duplicates(kind, SHARED_COUNT);
    if (strncmp(kind, "few", 3) == 0) build_duplicates(kind[3] == '0' ? "entry0" : "entry1", 2);
    if (is_program) build_program();
    if (strcmp(kind, "collected") == 0) build_collected();
    if (strcmp(kind, "variables") == 0) build_variables();
    if (strcmp(kind, "sections") == 0) build_many_sections();
    bool is_linked = is_program || strcmp(kind, "link") == 0;
    bool is_written =
        tn_emit(m, is_linked ? TN_FORMAT_EXECUTABLE : TN_FORMAT_OBJECT, words[4], &options,
                TN_OPTIONS(tn_link_options, .inputs = (const char *const *)words + 5,
                           .input_count = (size_t)count - 5));
    if (!is_written) fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return !is_written;
}
