#include "subjects.h"

#include <string.h>

typedef struct Subjects {
    tn_context *cx;
    tn_module *m;
    tn_type none, i32, f64, pointer, action, big, owned;
    tn_func note, offered[32];
    const char *names[32];
    size_t count;
} Subjects;

/* ---- What they share ---- */

static tn_func import(Subjects *s, const char *name, tn_type signature) {
    return tn_find_or_declare(s->m, name, signature);
}

static tn_func internal(Subjects *s, const char *name, tn_type signature) {
    tn_func function = tn_declare(s->m, name, signature);
    tn_set_linkage(s->m, function.symbol, TN_LINKAGE_INTERNAL);
    return function;
}

static tn_builder *offered(Subjects *s, const char *name, tn_type signature) {
    s->names[s->count] = name;
    return tn_begin(s->m, s->offered[s->count++] = internal(s, name, signature));
}

static tn_value number(Subjects *s, tn_builder *b, int64_t value) {
    return tn_int_value(b, s->i32, value);
}

static void note(Subjects *s, tn_builder *b, tn_value value) {
    tn_call(b, s->note, TN_VALUES(value));
}

static void finish(tn_builder *b, tn_value result) {
    tn_return(b, result);
    tn_end(b);
}

static void offer_all(Subjects *s, tn_builder *b) {
    for (size_t i = 0; i < s->count; i++) {
        tn_value name = tn_string_value(b, s->names[i], strlen(s->names[i]));
        tn_value address = tn_bit_cast(b, tn_usize(s->cx), tn_func_value(b, s->offered[i]));
        tn_type signature = TN_SIGNATURE(s->cx, s->none, tn_value_type(b, name), tn_usize(s->cx));
        tn_call(b, import(s, "offer", signature), TN_VALUES(name, address));
    }
}

/* Destroying one notes its number. */
static void define_owned(Subjects *s) {
    s->owned = tn_struct(s->cx, "Owned", TN_LAYOUT_C, TN_FIELDS({"number", s->i32}));
    tn_func destroy =
        internal(s, "destroy", TN_SIGNATURE(s->cx, s->none, tn_pointer(s->cx, s->owned, 0)));
    tn_builder *b = tn_begin(s->m, destroy);
    note(s, b, tn_load(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "number")));
    finish(b, tn_void_value(b));
    tn_set_witnesses(s->m, s->owned, TN_OPTIONS(tn_witnesses, .destroy = destroy));
}

static Subjects start(tn_module *m) {
    tn_context *cx = tn_module_context(m);
    Subjects s = {cx, m, tn_void(cx), tn_int(cx, 32), .f64 = tn_float(cx, 64)};
    s.pointer = tn_exception_type(cx);
    s.action = tn_pointer(cx, TN_SIGNATURE(cx, s.none), TN_POINTER_CONST);
    s.note = import(&s, "note", TN_SIGNATURE(cx, s.none, s.i32));
    s.big = tn_record(cx, TN_KIND_STRUCT, "Big",
                      TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .alignment = 64));
    tn_add_field(cx, s.big, "first", s.i32, NULL);
    tn_add_field(cx, s.big, "middle", tn_array(cx, s.i32, 20), NULL);
    tn_add_field(cx, s.big, "last", s.i32, NULL);
    tn_finish_record(cx, s.big);
    return s;
}

static tn_value make_big(Subjects *s, tn_builder *b, tn_value first, tn_value last) {
    tn_value middle = tn_const_value(b, tn_const_zero(s->m, tn_array(s->cx, s->i32, 20)));
    return tn_make_aggregate(b, s->big, TN_VALUES(first, middle, last));
}

static tn_value sum_of_big(tn_builder *b, tn_value big) {
    return tn_add(b, tn_member(b, big, "first"), tn_member(b, big, "last"));
}

/* ---- Throwers ---- */

static tn_builder *thrower(Subjects *s, const char *name) {
    return offered(s, name, TN_SIGNATURE(s->cx, s->none));
}

static void throw_and_end(tn_builder *b, tn_value value) {
    tn_throw(b, value);
    tn_end(b);
}

void build_throwers(tn_module *m) {
    Subjects subjects = start(m), *s = &subjects;
    define_owned(s);
    tn_builder *b = thrower(s, "throw_i32");
    throw_and_end(b, number(s, b, 7));
    b = thrower(s, "throw_u32");
    throw_and_end(b, tn_int_value(b, tn_uint(s->cx, 32), 7));
    b = thrower(s, "throw_void");
    throw_and_end(b, tn_void_value(b));
    b = thrower(s, "throw_big");
    throw_and_end(b, make_big(s, b, number(s, b, 30), number(s, b, 400)));
    b = thrower(s, "throw_owned");
    throw_and_end(b, tn_make_aggregate(b, s->owned, TN_VALUES(number(s, b, 55))));

    tn_type t = tn_type_parameter(s->cx, "T");
    tn_func generic =
        internal(s, "raise", tn_generic_signature(s->cx, &t, 1, TN_SIGNATURE(s->cx, s->none, t)));
    b = tn_begin(m, generic);
    throw_and_end(b, tn_param(b, 0));
    b = thrower(s, "throw_big_generically");
    finish(b, tn_call(b, generic, TN_VALUES(make_big(s, b, number(s, b, 1), number(s, b, 2)))));
    b = thrower(s, "throw_owned_generically");
    tn_value owned = tn_make_aggregate(b, s->owned, TN_VALUES(number(s, b, 56)));
    finish(b, tn_call(b, generic, TN_VALUES(owned)));

    b = tn_begin(m, tn_declare(m, "offer_throwers", TN_SIGNATURE(s->cx, s->none)));
    offer_all(s, b);
    finish(b, tn_void_value(b));
}

/* ---- Catchers. Most take an action to call, and return 0 if that throws nothing. ---- */

static tn_builder *catcher(Subjects *s, const char *name) {
    return offered(s, name, TN_SIGNATURE(s->cx, s->i32, s->action));
}

static tn_block within(tn_builder *b, tn_block handler) {
    tn_set_handler(b, handler);
    return handler;
}

static void act(Subjects *s, tn_builder *b) {
    tn_call_indirect(b, tn_param(b, 0), NULL, 0);
    tn_set_handler(b, (tn_block){0});
    tn_return(b, number(s, b, 0));
}

static tn_value enter(tn_builder *b, tn_block handler) {
    tn_position(b, handler);
    return tn_block_param(b, handler, 0);
}

static void clean_up_noting(Subjects *s, tn_builder *b, tn_block cleanup, int noted) {
    tn_position(b, cleanup);
    note(s, b, number(s, b, noted));
    tn_resume(b, cleanup);
}

static void use_cxx(Subjects *s, tn_builder *b) {
    bool is_windows = strcmp(tn_context_target(s->cx)->system, "windows") == 0;
    tn_set_personality(b, import(s, is_windows ? "__gxx_personality_seh0" : "__gxx_personality_v0",
                                 TN_SIGNATURE(s->cx, s->i32)));
}

static void build_nest(Subjects *s, const char *name, bool is_cxx) {
    tn_builder *b = catcher(s, name);
    if (is_cxx) use_cxx(s, b);
    tn_block outermost = within(b, tn_cleanup_new(b));
    tn_block nothing = within(b, tn_catch_new(b, s->none));
    tn_block big = within(b, tn_catch_new(b, s->big)), outer = within(b, tn_cleanup_new(b));
    tn_block small = within(b, tn_catch_new(b, s->i32)), inner = within(b, tn_cleanup_new(b));
    act(s, b);
    clean_up_noting(s, b, inner, 1);
    clean_up_noting(s, b, outer, 2);
    clean_up_noting(s, b, outermost, 3);
    tn_return(b, enter(b, small));
    tn_return(b, sum_of_big(b, enter(b, big)));
    enter(b, nothing);
    finish(b, number(s, b, -1));
}

static void build_catch_all(Subjects *s, const char *name, bool rethrows) {
    tn_builder *b = catcher(s, name);
    tn_block cleanup = within(b, tn_cleanup_new(b)), all = within(b, tn_catch_all_new(b));
    act(s, b);
    clean_up_noting(s, b, cleanup, 5);
    tn_value exception = enter(b, all);
    tn_set_handler(b, cleanup);
    note(s, b, number(s, b, 4));
    (rethrows ? tn_rethrow : tn_release_exception)(b, exception);
    if (!rethrows) tn_return(b, number(s, b, 1));
    tn_end(b);
}

static void build_catch_owned(Subjects *s) {
    tn_builder *b = catcher(s, "catch_owned");
    tn_block owned = within(b, tn_catch_new(b, s->owned));
    act(s, b);
    finish(b, tn_member(b, enter(b, owned), "number"));
}

/* The cleanup throws and catches an exception of its own before it resumes the first. */
static void build_busy_cleanup(Subjects *s) {
    tn_builder *b = catcher(s, "busy_cleanup");
    tn_block cleanup = within(b, tn_cleanup_new(b));
    act(s, b);
    tn_position(b, cleanup);
    tn_block second = within(b, tn_catch_new(b, s->i32));
    tn_throw(b, number(s, b, 9));
    tn_set_handler(b, (tn_block){0});
    note(s, b, enter(b, second));
    tn_resume(b, cleanup);
    tn_end(b);
}

static void build_generic_catch(Subjects *s) {
    tn_type t = tn_type_parameter(s->cx, "T"), signature = TN_SIGNATURE(s->cx, t, s->action, t);
    tn_func generic = internal(s, "attempt", tn_generic_signature(s->cx, &t, 1, signature));
    tn_builder *b = tn_begin(s->m, generic);
    tn_block cleanup = within(b, tn_cleanup_new(b)), caught = within(b, tn_catch_new(b, t));
    tn_call_indirect(b, tn_param(b, 0), NULL, 0);
    tn_return(b, tn_param(b, 1));
    tn_set_handler(b, (tn_block){0});
    tn_position(b, cleanup);
    tn_place held = tn_local(b, t, NULL);
    tn_store(b, held, tn_param(b, 1));
    tn_destroy(b, held);
    tn_resume(b, cleanup);
    finish(b, enter(b, caught));

    b = catcher(s, "attempt_big");
    tn_value fallback = make_big(s, b, number(s, b, 0), number(s, b, 0));
    finish(b, sum_of_big(b, tn_call(b, generic, TN_VALUES(tn_param(b, 0), fallback))));
    b = catcher(s, "attempt_owned");
    fallback = tn_make_aggregate(b, s->owned, TN_VALUES(number(s, b, 66)));
    finish(b, tn_member(b, tn_call(b, generic, TN_VALUES(tn_param(b, 0), fallback)), "number"));
}

/* ---- What must survive ---- */

/* For i below 10 it calls `crowded`, whose arguments overflow the registers. The handler adds up a
 * variable, values of each kind, and memory from tn_stack_allocate. */
static void build_loop(Subjects *s, const char *name, bool passes_big) {
    enum { WORDS = 10 };
    tn_builder *b = offered(s, name, TN_SIGNATURE(s->cx, s->i32, s->i32, s->f64));
    tn_value seed = tn_param(b, 0), tripled = tn_mul(b, seed, number(s, b, 3));
    tn_value real = tn_add(b, tn_param(b, 1), tn_param(b, 1));
    tn_place kept = tn_index(b, tn_stack_allocate(b, s->i32, seed), number(s, b, 1));
    tn_place total = tn_local(b, s->i32, NULL), counter = tn_local(b, s->i32, NULL);
    tn_store(b, kept, number(s, b, 1000));
    tn_store(b, total, number(s, b, 0));
    tn_store(b, counter, number(s, b, 0));
    tn_block test = tn_block_new(b), body = tn_block_new(b), done = tn_block_new(b);
    tn_jump(b, test);
    tn_position(b, test);
    tn_value i = tn_load(b, counter);
    tn_branch(b, tn_compare(b, TN_LT, i, number(s, b, 10)), body, done);

    tn_position(b, body);
    tn_store(b, counter, tn_add(b, i, number(s, b, 1)));
    tn_type types[WORDS + 1];
    tn_value arguments[WORDS + 1];
    for (int word = 0; word < WORDS; word++) types[word] = s->i32, arguments[word] = i;
    types[WORDS] = s->big, arguments[WORDS] = make_big(s, b, i, i);
    tn_func crowded = import(s, passes_big ? "crowded_big" : "crowded",
                             tn_signature(s->cx, s->none, types, WORDS + passes_big, 0));
    tn_block caught = within(b, tn_catch_new(b, s->i32));
    tn_call(b, crowded, arguments, WORDS + passes_big);
    tn_set_handler(b, (tn_block){0});
    tn_jump(b, test);

    tn_value sum = tn_add(b, enter(b, caught), tripled);
    sum = tn_add(b, sum, tn_load(b, kept));
    sum = tn_add(b, tn_add(b, sum, i), tn_cast(b, TN_CHECKED, s->i32, real));
    tn_store(b, total, tn_add(b, tn_load(b, total), sum));
    tn_jump(b, test);
    tn_position(b, done);
    finish(b, tn_load(b, total));
}

/* The callee changes a global and half writes its result, and then acts. The handler notes what was
 * loaded before, the global, and the local that the result was for. */
static void build_aggregates(Subjects *s) {
    tn_global global = tn_declare_global(s->m, NULL, s->big, 0);
    tn_define_global(s->m, global, tn_const_zero(s->m, s->big));
    tn_func spoil = internal(s, "spoil", TN_SIGNATURE(s->cx, s->big, s->action));
    tn_builder *b = tn_begin(s->m, spoil);
    tn_store(b, tn_field(b, tn_global_place(b, global), "first"), number(s, b, 80));
    tn_store(b, tn_field(b, tn_result_place(b), "first"), number(s, b, 90));
    tn_call_indirect(b, tn_param(b, 0), NULL, 0);
    finish(b, tn_load(b, tn_result_place(b)));

    b = catcher(s, "aggregates");
    tn_store(b, tn_global_place(b, global), make_big(s, b, number(s, b, 1), number(s, b, 2)));
    tn_scope_begin(b);
    tn_place local = tn_local(b, s->big, "local");
    tn_store(b, local, make_big(s, b, number(s, b, 10), number(s, b, 20)));
    tn_value before = tn_load(b, tn_global_place(b, global));
    tn_block cleanup = within(b, tn_cleanup_new(b));
    tn_store(b, local, tn_call(b, spoil, TN_VALUES(tn_param(b, 0))));
    tn_set_handler(b, (tn_block){0});
    tn_return(b, number(s, b, 0));
    tn_position(b, cleanup);
    note(s, b, sum_of_big(b, before));
    note(s, b, sum_of_big(b, tn_load(b, tn_global_place(b, global))));
    note(s, b, sum_of_big(b, tn_load(b, local)));
    tn_resume(b, cleanup);
    tn_scope_end(b);
    tn_end(b);
}

/* Its panic handler throws the line. It is built last, since the choice holds from here on. */
static void build_checked(Subjects *s) {
    tn_func handler = internal(s, "throw_line", tn_panic_signature(s->cx));
    tn_builder *b = tn_begin(s->m, handler);
    throw_and_end(b, tn_param(b, 2));
    tn_set_panic_handler(s->m, handler);

    b = offered(s, "checked_divide", TN_SIGNATURE(s->cx, s->i32, s->i32, s->i32));
    tn_block failed = within(b, tn_catch_new(b, tn_uint(s->cx, 32)));
    tn_set_location(b, (tn_location){.line = 300});
    tn_value quotient = tn_div(b, tn_param(b, 0), tn_param(b, 1));
    tn_set_location(b, (tn_location){.line = 400});
    tn_return(b, tn_add(b, quotient, tn_param(b, 0)));
    tn_set_handler(b, (tn_block){0});
    finish(b, tn_bit_cast(b, s->i32, enter(b, failed)));
}

/* ---- C++'s exceptions ---- */

static tn_global type_info(Subjects *s, const char *name) {
    tn_global known = tn_find_global(s->m, name);
    if (known.symbol.owner) return known;
    return tn_declare_global(s->m, name, tn_opaque(s->cx, "type_info"), TN_GLOBAL_CONST);
}

/* Both an int and a Base begin with one. */
static tn_value take_cxx_number(Subjects *s, tn_builder *b, tn_value exception) {
    tn_type begin = TN_SIGNATURE(s->cx, tn_pointer(s->cx, s->i32, 0), s->pointer);
    tn_value object = tn_call(b, import(s, "__cxa_begin_catch", begin), TN_VALUES(exception));
    tn_value result = tn_load(b, tn_deref(b, object));
    tn_call(b, import(s, "__cxa_end_catch", TN_SIGNATURE(s->cx, s->none)), NULL, 0);
    return result;
}

static void build_catch_cxx(Subjects *s) {
    tn_builder *b = catcher(s, "catch_cxx");
    use_cxx(s, b);
    tn_block base = within(b, tn_catch_foreign_new(b, type_info(s, "_ZTI4Base")));
    tn_block cleanup = within(b, tn_cleanup_new(b)), own = within(b, tn_catch_new(b, s->i32));
    tn_block integer = within(b, tn_catch_foreign_new(b, type_info(s, "_ZTIi")));
    act(s, b);
    clean_up_noting(s, b, cleanup, 6);
    tn_return(b, tn_negate(b, TN_WRAPPING, enter(b, own)));
    tn_return(b, take_cxx_number(s, b, enter(b, integer)));
    finish(b, tn_add(b, number(s, b, 100), take_cxx_number(s, b, enter(b, base))));
}

static void branch_on_selector(Subjects *s, tn_builder *b, tn_value selector,
                               tn_comparison comparison, tn_value other, tn_value exception,
                               int result) {
    tn_block matched = tn_block_new(b), next = tn_block_new(b);
    tn_branch(b, tn_compare(b, comparison, selector, other), matched, next);
    tn_position(b, matched);
    take_cxx_number(s, b, exception);
    tn_return(b, number(s, b, result));
    tn_position(b, next);
}

/* As clang would have it. LLVM inlines the first function, and then joins the two landings. */
static void build_landings(Subjects *s) {
    tn_func inner = internal(s, "inner", TN_SIGNATURE(s->cx, s->i32, s->action));
    tn_add_attributes(s->m, inner, TN_FUNC_INLINE);
    tn_builder *b = tn_begin(s->m, inner);
    use_cxx(s, b);
    tn_block landing = within(b, tn_landing_new(b, &(tn_clause){.kind = TN_CLAUSE_CLEANUP}, 1));
    act(s, b);
    tn_value exception = enter(b, landing);
    note(s, b, number(s, b, 8));
    tn_resume_with(b, exception, tn_block_param(b, landing, 1));
    tn_end(b);

    b = catcher(s, "landings");
    use_cxx(s, b);
    tn_global integer = type_info(s, "_ZTIi"), base = type_info(s, "_ZTI4Base");
    const tn_global allowed[] = {type_info(s, "_ZTId"), type_info(s, "_ZTIc")};
    const tn_clause clauses[] = {{TN_CLAUSE_CATCH, .type_info = integer},
                                 {TN_CLAUSE_CATCH, .type_info = base},
                                 {TN_CLAUSE_FILTER, .allowed = allowed, .allowed_count = 2},
                                 {.kind = TN_CLAUSE_CLEANUP}};
    landing = within(b, tn_landing_new(b, clauses, 4));
    tn_return(b, tn_call(b, inner, TN_VALUES(tn_param(b, 0))));
    tn_set_handler(b, (tn_block){0});
    exception = enter(b, landing);
    tn_value selector = tn_block_param(b, landing, 1);
    branch_on_selector(s, b, selector, TN_EQ, tn_selector_value(b, base), exception, 2);
    branch_on_selector(s, b, selector, TN_EQ, tn_selector_value(b, integer), exception, 1);
    branch_on_selector(s, b, selector, TN_LT, number(s, b, 0), exception, 3);
    note(s, b, selector);
    tn_resume_with(b, exception, selector);
    tn_end(b);
}

void build_catchers(tn_module *m) {
    Subjects subjects = start(m), *s = &subjects;
    define_owned(s);
    build_nest(s, "nest", false);
    build_nest(s, "nest_under_cxx", true);
    build_catch_all(s, "swallow", false);
    build_catch_all(s, "pass_on", true);
    build_catch_owned(s);
    build_busy_cleanup(s);
    build_generic_catch(s);
    build_loop(s, "loop", false);
    build_loop(s, "loop_big", true);
    build_aggregates(s);
    build_catch_cxx(s);
    build_landings(s);
    build_checked(s);

    tn_type entry = TN_SIGNATURE(s->cx, s->i32);
    tn_builder *b = tn_begin(m, tn_declare(m, "main", entry));
    tn_call(b, import(s, "offer_throwers", TN_SIGNATURE(s->cx, s->none)), NULL, 0);
    offer_all(s, b);
    finish(b, tn_call(b, import(s, "check_all", entry), NULL, 0));
}

void build_alone(tn_module *m) {
    Subjects subjects = start(m), *s = &subjects;
    tn_builder *b = tn_begin(m, tn_declare(m, "main", TN_SIGNATURE(s->cx, s->i32)));
    tn_type text = tn_value_type(b, tn_string_value(b, "", 0));
    tn_block caught = within(b, tn_catch_new(b, text));
    tn_throw(b, tn_string_value(b, "caught", 6));
    tn_call(b, import(s, "puts", TN_SIGNATURE(s->cx, s->i32, text)), TN_VALUES(enter(b, caught)));
    tn_set_location(b, (tn_location){tn_source_file(s->cx, "alone.src"), 12, 5});
    throw_and_end(b, make_big(s, b, number(s, b, 1), number(s, b, 2)));
}
