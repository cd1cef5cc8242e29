/* Each kind of symbol that several objects may have. Where the copies differ, it is to show which
 * of them a linker has kept. */
#include "subject.h"

static tn_value call(tn_builder *b, const char *name) {
    tn_func callee = tn_find_or_declare(m, name, TN_SIGNATURE(cx, i32, i32));
    return tn_call(b, callee, TN_VALUES(tn_param(b, 0)));
}

static tn_value add(tn_builder *b, tn_value x, tn_value y) {
    return tn_binary(b, TN_ADD, TN_WRAPPING, x, y);
}

/* A bumper whose argument goes through the guest's `unwinding`, which looks at its frame. */
static tn_func framed_bumper(const char *name, tn_global global) {
    tn_builder *b = begin_function(name);
    tn_value step = call(b, "unwinding");
    tn_place place = tn_global_place(b, global);
    tn_store(b, place, add(b, tn_load(b, place), step));
    tn_func function = end_function(b, name, tn_load(b, place));
    tn_add_attributes(m, function, TN_FUNC_NOINLINE);
    return function;
}

static tn_symbol with_linkage(tn_symbol symbol, tn_linkage linkage) {
    tn_set_linkage(m, symbol, linkage);
    return symbol;
}

static void define_weak(const char *name, int number) {
    tn_builder *b = begin_function(name);
    with_linkage(end_function(b, name, tn_int_value(b, i32, number)).symbol, TN_LINKAGE_WEAK);
}

static void build_weak_symbols(const char *name) {
    define_weak("overridden", copy);
    define_weak("left_alone", 30 + copy);
    with_linkage(variable("weak_number", 60 + copy, 0).symbol, TN_LINKAGE_WEAK);
    tn_func absent = tn_declare(m, "absent", TN_SIGNATURE(cx, i32, i32));
    with_linkage(absent.symbol, TN_LINKAGE_WEAK);
    tn_builder *b = begin_function(name);
    tn_place holder = tn_volatile(b, tn_local(b, tn_usize(cx), NULL));
    tn_store(b, holder, tn_bit_cast(b, tn_usize(cx), tn_func_value(b, absent)));
    tn_block is_there = tn_block_new(b), is_not = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_NE, tn_load(b, holder), tn_uint_value(b, tn_usize(cx), 0)),
              is_there, is_not);
    tn_position(b, is_there);
    tn_return(b, call(b, "absent"));
    tn_position(b, is_not);
    tn_value first = call(b, "overridden");
    end_function(b, name, add(b, first, call(b, "left_alone")));
}

static void join(const char *group, tn_symbol symbol, tn_linkage linkage) {
    tn_set_group(m, with_linkage(symbol, linkage), group);
}

/* All of its functions count in one variable. */
static void build_group_of_a_function(void) {
    tn_global calls = variable("shared_calls", 0, 0);
    join("shared", calls.symbol, TN_LINKAGE_INTERNAL);
    tn_func leader = framed_bumper("shared", calls), unnamed = framed_bumper("aliased", calls);
    tn_add_attributes(m, leader, TN_FUNC_COLD);
    join("shared", leader.symbol, TN_LINKAGE_DISCARDABLE);
    join("shared", framed_bumper("shared_too", calls).symbol, TN_LINKAGE_DISCARDABLE);
    join("shared", variable("shared_number", 70 + copy, 0).symbol, TN_LINKAGE_EXTERNAL);
    join("shared", unnamed.symbol, TN_LINKAGE_INTERNAL);
    tn_export(m, unnamed.symbol, "shared_alias");
    tn_func start = printer("once"), stop = printer("once more");
    join("shared", start.symbol, TN_LINKAGE_INTERNAL);
    join("shared", stop.symbol, TN_LINKAGE_INTERNAL);
    tn_add_constructor(m, start, 2000);
    tn_add_destructor(m, stop, 2000);
}

/* Nothing outside it refers to its leader. */
static void build_group_of_a_variable(const char *name, uint32_t flags, uint32_t priority) {
    tn_global leader = variable(name, 0, flags);
    join(name, leader.symbol, TN_LINKAGE_DISCARDABLE);
    tn_func start = printer(name);
    join(name, start.symbol, TN_LINKAGE_INTERNAL);
    tn_add_constructor(m, start, priority);
    if (flags) return;
    join(name, framed_bumper("private_member", leader).symbol, TN_LINKAGE_INTERNAL);
    tn_builder *b = begin_function("public_member");
    tn_value sum = add(b, call(b, "private_member"), tn_param(b, 0));
    join(name, end_function(b, "public_member", sum).symbol, TN_LINKAGE_EXTERNAL);
}

/* What is internal has the same name and number in each copy. */
static void build_ungrouped(const char *name) {
    tn_global own = variable("thread_calls", 100, TN_GLOBAL_THREAD_LOCAL);
    tn_global placed = variable("placed_calls", 200, 0);
    tn_global internal = variable("internal_calls", 300, TN_GLOBAL_THREAD_LOCAL);
    tn_set_section(m, with_linkage(placed.symbol, TN_LINKAGE_DISCARDABLE), ".numbers");
    tn_set_section(m, with_linkage(internal.symbol, TN_LINKAGE_INTERNAL), ".tdata.own");
    with_linkage(own.symbol, TN_LINKAGE_DISCARDABLE);
    with_linkage(framed_bumper("by_thread", own).symbol, TN_LINKAGE_DISCARDABLE);
    with_linkage(framed_bumper("internal", internal).symbol, TN_LINKAGE_INTERNAL);
    tn_set_section(m, with_linkage(framed_bumper("placed", placed).symbol, TN_LINKAGE_DISCARDABLE),
                   ".a_section_with_a_long_name");
    static const char *const callees[] = {"shared", "by_thread", "placed", "internal"};
    tn_builder *b = begin_function(name);
    tn_value sum = tn_int_value(b, i32, 0);
    for (size_t i = 0; i < sizeof callees / sizeof *callees; i++)
        sum = add(b, sum, call(b, callees[i]));
    end_function(b, name, sum);
}

void build_copies(void) {
    build_weak_symbols(copy ? "weak1" : "weak0");
    build_group_of_a_function();
    build_group_of_a_variable("variable", 0, 3000);
    build_group_of_a_variable("thread-local", TN_GLOBAL_THREAD_LOCAL, 4000);
    build_ungrouped(copy ? "sum1" : "sum0");
    tn_set_alignment(m, with_linkage(variable("common_number", 0, 0).symbol, TN_LINKAGE_COMMON),
                     256);
    tn_add_constructor(m, printer(copy ? "first" : "second"), copy ? 101 : 1000);
    tn_add_destructor(m, printer(copy ? "last" : "later"), copy ? 101 : 1000);
    if (copy) return;
    tn_add_constructor(m, printer("third"), TN_DEFAULT_PRIORITY);
    tn_add_constructor(m, printer("fourth"), TN_DEFAULT_PRIORITY);
    tn_add_destructor(m, printer("soon"), TN_DEFAULT_PRIORITY);
    tn_add_destructor(m, printer("at once"), TN_DEFAULT_PRIORITY);
}
