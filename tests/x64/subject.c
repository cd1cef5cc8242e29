/* Builds the module that objects.py examines, with a symbol of every kind that an object can hold.
 *
 *     x64_subject plain FILE, or debug FILE    writes it as an object, without or with line tables
 *     x64_subject optimized FILE               without them, at TN_O1
 *     x64_subject jit                          loads it with line tables, and calls outer */
#include "tenon/tenon.h"

#include <stdio.h>
#include <string.h>

typedef struct Subject {
    tn_context *cx;
    tn_module *m;
    tn_builder *b;
    tn_type u64, unary;
    tn_file file;
} Subject;

static void at_line(Subject *s, uint32_t line) {
    tn_set_location(s->b, (tn_location){s->file, line, 5});
}

static tn_value number(Subject *s, uint64_t value) {
    return tn_uint_value(s->b, s->u64, value);
}

static tn_func begin(Subject *s, const char *name, tn_linkage linkage, uint32_t line) {
    tn_func function = tn_declare(s->m, name, s->unary);
    tn_set_linkage(s->m, function.symbol, linkage);
    tn_set_source(s->m, function.symbol, name, (tn_location){s->file, line, 1});
    s->b = tn_begin(s->m, function);
    at_line(s, line + 1);
    return function;
}

static void end(Subject *s, tn_value result) {
    tn_return(s->b, result);
    tn_end(s->b);
}

static tn_global global(Subject *s, const char *name, uint32_t flags, tn_const value) {
    tn_global declared = tn_declare_global(s->m, name, tn_const_type(s->m, value), flags);
    tn_define_global(s->m, declared, value);
    return declared;
}

static tn_global word(Subject *s, const char *name, uint32_t flags, uint64_t value) {
    return global(s, name, flags, tn_const_uint(s->m, s->u64, value));
}

static tn_value bump(Subject *s, tn_place place, tn_value amount) {
    tn_store(s->b, place, tn_add(s->b, tn_load(s->b, place), amount));
    return tn_load(s->b, place);
}

/* ---- A chain of calls through each kind of frame: outer(x) is the sum of host(x) ... host(1) ----
 */

static tn_func define_inner(Subject *s) {
    tn_func inner = begin(s, "inner", TN_LINKAGE_INTERNAL, 10);
    tn_place large = tn_local(s->b, tn_array(s->cx, s->u64, 2000), NULL);
    tn_place item = tn_volatile(s->b, tn_element(s->b, large, tn_param(s->b, 0)));
    tn_store(s->b, item, tn_param(s->b, 0));
    at_line(s, 12);
    tn_value result =
        tn_call(s->b, tn_declare(s->m, "host", s->unary), TN_VALUES(tn_load(s->b, item)));
    at_line(s, 13);
    end(s, result);
    return inner;
}

static tn_func define_forward(Subject *s, tn_func inner) {
    tn_func forward = begin(s, "forward", TN_LINKAGE_INTERNAL, 20);
    tn_set_section(s->m, forward.symbol, ".text.elsewhere");
    tn_tail_call(s->b, inner, TN_VALUES(tn_param(s->b, 0)));
    tn_end(s->b);
    return forward;
}

/* Its loop gives it registers to save, and it returns from its middle. */
static void define_outer(Subject *s, tn_func forward) {
    begin(s, "outer", TN_LINKAGE_EXTERNAL, 300);
    tn_builder *b = s->b;
    tn_place sum = tn_local(b, s->u64, "sum"), count = tn_local(b, s->u64, "count");
    tn_block test = tn_block_new(b), done = tn_block_new(b), body = tn_block_new(b);
    tn_stack_allocate(b, s->u64, tn_param(b, 0));
    tn_store(b, sum, number(s, 0));
    tn_store(b, count, number(s, 0));
    tn_jump(b, test);
    tn_position(b, test);
    at_line(s, 302);
    tn_branch(b, tn_compare(b, TN_EQ, tn_load(b, count), tn_param(b, 0)), done, body);
    tn_position(b, done);
    at_line(s, 305);
    tn_return(b, tn_load(b, sum));
    tn_position(b, body);
    at_line(s, 303);
    bump(s, sum, tn_call(b, forward, TN_VALUES(bump(s, count, number(s, 1)))));
    tn_jump(b, test);
    tn_end(b);
}

/* At TN_O1 it has no frame on its quick way, saves every register on the other, and ends both by
 * jumps. */
static void define_wrapped(Subject *s, tn_func forward) {
    enum { KEPT = 8 };
    tn_func wrapped = begin(s, "wrapped", TN_LINKAGE_EXTERNAL, 320);
    tn_builder *b = s->b;
    tn_value x = tn_param(b, 0), kept[KEPT];
    tn_block quick = tn_block_new(b), slow = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_LT, x, number(s, 2)), quick, slow);
    tn_position(b, quick);
    tn_return(b, tn_call(b, forward, &x, 1));
    tn_position(b, slow);
    for (uint64_t i = 0; i < KEPT; i++) kept[i] = tn_call(b, wrapped, TN_VALUES(number(s, i % 2)));
    for (uint64_t i = 0; i < KEPT; i++) x = tn_add(b, x, kept[i]);
    end(s, tn_call(b, forward, &x, 1));
}

/* ---- Symbols ---- */

static void define_bumper(Subject *s, const char *name, tn_global counter) {
    begin(s, name, TN_LINKAGE_EXTERNAL, 400);
    end(s, bump(s, tn_global_place(s->b, counter), tn_param(s->b, 0)));
}

static tn_func define_constant(Subject *s, const char *name, tn_linkage linkage, uint64_t value) {
    tn_func function = begin(s, name, linkage, 500);
    end(s, number(s, value));
    return function;
}

static void define_caller(Subject *s, const char *name, tn_func callee) {
    begin(s, name, TN_LINKAGE_EXTERNAL, 600);
    end(s, tn_call(s->b, callee, TN_VALUES(tn_param(s->b, 0))));
}

static void define_variables(Subject *s) {
    define_bumper(s, "bump_data", word(s, "data", 0, 100));
    define_bumper(s, "bump_unnamed", word(s, NULL, 0, 0));
    define_bumper(s, "bump_imported", tn_declare_global(s->m, "imported", s->u64, 0));
    define_bumper(s, "bump_local", word(s, "local", TN_GLOBAL_THREAD_LOCAL, 200));
    define_bumper(s, "bump_unnamed_local", word(s, NULL, TN_GLOBAL_THREAD_LOCAL, 0));
    define_bumper(s, "bump_imported_local",
                  tn_declare_global(s->m, "imported_local", s->u64, TN_GLOBAL_THREAD_LOCAL));
    tn_set_alignment(s->m, word(s, "aligned", TN_GLOBAL_CONST, 9).symbol, 4096);
    for (uint64_t value = 1; value <= 3; value++)
        tn_set_section(s->m, word(s, NULL, TN_GLOBAL_CONST, value).symbol, "entries");
    global(s, "greeting", TN_GLOBAL_CONST, tn_const_string(s->m, "hello", 5));
    global(s, "large_zeros", 0, tn_const_zero(s->m, tn_array(s->cx, s->u64, 1 << 20)));
}

static void define_linkages(Subject *s) {
    tn_func secret = define_constant(s, "secret", TN_LINKAGE_INTERNAL, 1);
    tn_export(s->m, secret.symbol, "alias");
    global(s, "pointer_to_secret", TN_GLOBAL_CONST, tn_const_address(s->m, secret.symbol));
    define_caller(s, "call_weak", define_constant(s, "weak", TN_LINKAGE_WEAK, 2));
    tn_func hidden = define_constant(s, "hidden", TN_LINKAGE_EXTERNAL, 3);
    tn_set_visibility(s->m, hidden.symbol, TN_VISIBILITY_HIDDEN);
    define_caller(s, "call_hidden", hidden);

    tn_func absent = tn_declare(s->m, "absent", s->unary);
    tn_set_linkage(s->m, absent.symbol, TN_LINKAGE_WEAK);
    begin(s, "address_of_absent", TN_LINKAGE_EXTERNAL, 700);
    end(s, tn_bit_cast(s->b, s->u64, tn_func_value(s->b, absent)));

    tn_func constructor = begin(s, "constructor", TN_LINKAGE_INTERNAL, 800);
    end(s, bump(s, tn_global_place(s->b, word(s, "constructed", 0, 0)), number(s, 1)));
    tn_set_section(s->m, global(s, NULL, 0, tn_const_address(s->m, constructor.symbol)).symbol,
                   ".init_array");
}

/* The back end's own call of fmod must not reach the module's internal function of that name. */
static void define_remainder(Subject *s) {
    define_constant(s, "fmod", TN_LINKAGE_INTERNAL, 4);
    begin(s, "remainder_of_ten", TN_LINKAGE_EXTERNAL, 900);
    tn_type f64 = tn_float(s->cx, 64);
    tn_value x = tn_cast(s->b, TN_CHECKED, f64, tn_param(s->b, 0));
    end(s, tn_cast(s->b, TN_CHECKED, s->u64, tn_rem(s->b, x, tn_float_value(s->b, f64, 10))));
}

/* ---- Output ---- */

static __attribute__((noinline)) uint64_t host(uint64_t x) {
    return 10 * x;
}

/* Twice, so that a debugger sees code go as well as come. */
static bool run_in_jit(Subject *s, const tn_compile_options *options) {
    tn_jit *jit = tn_jit_new(s->cx, options);
    bool is_right = tn_jit_define_function(jit, "host", s->unary, (tn_function_pointer)host);
    for (int round = 0; round < 2 && is_right; round++) {
        tn_code *code = tn_jit_add(jit, s->m);
        uint64_t (*outer)(uint64_t) =
            (uint64_t (*)(uint64_t))tn_code_function(code, "outer", s->unary);
        is_right = outer && outer(1) == 10;
        tn_code_release(code);
    }
    tn_jit_release(jit);
    return is_right;
}

int main(int count, char **arguments) {
    if (count < 2) return 2;
    Subject s = {.cx = tn_context_new(NULL)};
    s.m = tn_module_new(s.cx, "subject");
    s.u64 = tn_uint(s.cx, 64);
    s.unary = TN_SIGNATURE(s.cx, s.u64, s.u64);
    s.file = tn_source_file(s.cx, "subject.src");
    bool is_optimized = strcmp(arguments[1], "optimized") == 0;
    const tn_compile_options *options =
        TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT,
                   .optimization = is_optimized ? TN_O1 : TN_O0,
                   .debug_info = !is_optimized && strcmp(arguments[1], "plain") != 0);
    tn_func forward = define_forward(&s, define_inner(&s));
    define_outer(&s, forward);
    if (count > 2) {
        define_wrapped(&s, forward);
        define_variables(&s);
        define_linkages(&s);
        define_remainder(&s);
    }
    bool succeeded = count > 2 ? tn_emit(s.m, TN_FORMAT_OBJECT, arguments[2], options, NULL)
                               : run_in_jit(&s, options);
    if (tn_context_error(s.cx)) fprintf(stderr, "%s\n", tn_context_error(s.cx)->message);
    tn_module_release(s.m);
    tn_context_release(s.cx);
    return !succeeded;
}
