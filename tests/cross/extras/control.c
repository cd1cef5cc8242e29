/* Tail calls that go deeper than any stack, Tenon's own convention, and attributes. */
#include "extras.h"
#include "tests/flow/labels.h"
#include "tests/flow/ring.h"

#include <string.h>

enum { DEPTH = 3000000, RING_DEPTH = 200003, MAX_PARAMS = 12 };

/* Counts its first parameter down by calling `next`, adding 1 to each of the others. It returns the
 * last, as a `result` or as the first element of one. */
static void build_countdown(const Program *p, tn_func self, tn_func next, tn_type result,
                            uint32_t count) {
    tn_type usize = tn_usize(p->cx);
    tn_builder *b = tn_begin(p->m, self);
    tn_value one = number(p, b, usize, 1), arguments[MAX_PARAMS], last = tn_param(b, count - 1);
    tn_block again = tn_block_new(b), done = tn_block_new(b);
    tn_branch_hinted(b, tn_compare(b, TN_LT, tn_param(b, 0), one), done, again, TN_HINT_UNLIKELY);
    tn_position(b, again);
    for (uint32_t index = 0; index < count; index++)
        arguments[index] =
            tn_binary(b, index ? TN_ADD : TN_SUB, TN_CHECKED, tn_param(b, index), one);
    tn_tail_call(b, next, arguments, count);
    tn_position(b, done);
    tn_return(b, tn_same_type(p->cx, result, usize)
                     ? last
                     : tn_make_aggregate(b, result, TN_VALUES(last, one, one)));
    tn_end(b);
}

static void check_tail_calls(Program *p, uint32_t flags, tn_type result, uint32_t count) {
    tn_type usize = tn_usize(p->cx), params[MAX_PARAMS];
    tn_value arguments[MAX_PARAMS];
    for (uint32_t index = 0; index < count; index++) {
        params[index] = usize;
        arguments[index] = hidden_number(p, usize, index ? index : DEPTH);
    }
    tn_type signature = tn_signature(p->cx, result, params, count, flags);
    tn_func ping = tn_declare(p->m, NULL, signature), pong = tn_declare(p->m, NULL, signature);
    tn_add_attributes(p->m, ping, TN_FUNC_NOINLINE);
    tn_add_attributes(p->m, pong, TN_FUNC_NOINLINE);
    build_countdown(p, ping, pong, result, count);
    build_countdown(p, pong, ping, result, count);
    tn_value last = tn_call(p->b, ping, arguments, count);
    if (!tn_same_type(p->cx, result, usize)) last = tn_item(p->b, last, number(p, p->b, usize, 0));
    expect_number(p, "a chain of tail calls", last, DEPTH + count - 1);
}

static void check_ring(Program *p, uint32_t flags, bool returns_array) {
    Ring ring = ring_declare(p->m, flags, returns_array);
    for (uint32_t stage = 0; stage < RING_STAGES; stage++) ring_define(&ring, stage);
    tn_value sum = ring_enter(&ring, p->b, hidden_number(p, ring.u32, RING_DEPTH));
    expect_number(p, "tail calls between signatures", sum, ring_expected(RING_DEPTH));
}

static void check_labels(Program *p, bool lists_targets) {
    tn_value program = tn_string_value(p->b, labels_program, sizeof labels_program);
    tn_value start = hidden_number(p, tn_uint(p->cx, 32), LABELS_START);
    tn_func interpreter = labels_interpreter(p->m, NULL, lists_targets);
    expect_number(p, "jumps through a table",
                  tn_call(p->b, interpreter, TN_VALUES(hidden(p, program), start)), LABELS_RESULT);
}

static void check_aligned_stack(Program *p) {
    tn_type usize = tn_usize(p->cx), item = tn_array(p->cx, tn_uint(p->cx, 16), 3);
    tn_value count = hidden_number(p, usize, 9);
    tn_value first = hidden(p, tn_stack_allocate_aligned(p->b, item, count, 256));
    tn_value address = tn_bit_cast(p->b, usize, first);
    expect_number(p, "aligned stack memory", tn_rem(p->b, address, hidden_number(p, usize, 256)),
                  0);
    expect_number(p, "a difference of pointers",
                  tn_pointer_difference(p->b, first, hidden(p, tn_advance(p->b, first, count))),
                  -9);
}

/* Passes the value, after enough others to use up the registers, and takes it back. */
static tn_value pass_through(const Program *p, tn_value value, uint32_t before) {
    tn_type type = tn_value_type(p->b, value), params[MAX_PARAMS];
    tn_value arguments[MAX_PARAMS];
    for (uint32_t index = 0; index <= before; index++) {
        params[index] = type;
        arguments[index] =
            index == before ? value : tn_const_value(p->b, tn_const_undefined(p->m, type));
    }
    tn_func identity =
        tn_declare(p->m, NULL, tn_signature(p->cx, type, params, before + 1, TN_SIGNATURE_TENON));
    tn_builder *b = tn_begin(p->m, identity);
    tn_return(b, tn_param(b, before));
    tn_end(b);
    return tn_call_indirect(p->b, hidden(p, tn_func_value(p->b, identity)), arguments, before + 1);
}

static void check_own_convention(Program *p, uint32_t before) {
    tn_context *cx = p->cx;
    tn_builder *b = p->b;
    tn_value text = tn_string_value(b, "joint", 5);
    const tn_value values[] = {
        tn_bool_value(b, true),
        number(p, b, tn_int(cx, 5), -11),
        number(p, b, tn_uint(cx, 32), -2),
        number(p, b, tn_int(cx, 64), INT64_MIN + 3),
        number(p, b, tn_int(cx, 100), -5),
        tn_float_value(b, tn_float(cx, 32), 1.5),
        tn_float_value(b, tn_float(cx, 64), -0.1),
        tn_float_value(b, tn_c(cx, TN_C_LONG_DOUBLE), 1e100),
    };
    for (size_t index = 0; index < sizeof values / sizeof *values; index++)
        expect(p, "an argument returned", pass_through(p, values[index], before), values[index]);
    tn_value length = number(p, b, tn_usize(cx), 5);
    tn_value slice = tn_make_aggregate(b, tn_slice(cx, tn_uint(cx, 8), TN_POINTER_CONST),
                                       TN_VALUES(text, length));
    slice = pass_through(p, slice, before);
    expect(p, "a slice's pointer", tn_member(b, slice, "ptr"), text);
    expect(p, "a slice's length", tn_member(b, slice, "len"), length);
}

static void check_attributes(Program *p, uint32_t attributes) {
    tn_type u32 = tn_uint(p->cx, 32);
    tn_func read =
        tn_declare(p->m, NULL, TN_SIGNATURE(p->cx, u32, tn_pointer(p->cx, u32, TN_POINTER_CONST)));
    tn_add_attributes(p->m, read, attributes);
    tn_add_param_attributes(p->m, read, 0, TN_PARAM_NOALIAS | TN_PARAM_NONNULL | TN_PARAM_READONLY);
    tn_builder *b = tn_begin(p->m, read);
    tn_return(b, tn_load(b, tn_deref(b, tn_param(b, 0))));
    tn_end(b);
    tn_place cell = tn_local(p->b, u32, NULL);
    for (int round = 1; round <= 2; round++) {
        tn_store(p->b, cell, hidden_number(p, u32, round));
        expect_number(p, "a call with attributes",
                      tn_call(p->b, read, TN_VALUES(tn_address(p->b, cell))), round);
    }
}

static uint32_t most_in_tail_call(const Program *p) {
    const char *architecture = tn_context_target(p->cx)->architecture;
    if (strcmp(architecture, "riscv64") == 0) return 8;
    return strcmp(architecture, "s390x") == 0 || strcmp(architecture, "arm") == 0 ? 4 : MAX_PARAMS;
}

void check_control(Program *p) {
    tn_type usize = tn_usize(p->cx), triple = tn_array(p->cx, usize, 3);
    for (uint32_t flags = 0; flags <= TN_SIGNATURE_TENON; flags += TN_SIGNATURE_TENON) {
        check_tail_calls(p, flags, usize, 2);
        check_tail_calls(p, flags, triple, 3);
        check_tail_calls(p, flags, usize, most_in_tail_call(p));
    }
    const tn_target *target = tn_context_target(p->cx);
    bool has_trampoline =
        !strstr(target->triple, "wasm") && strcmp(target->system, "freestanding") != 0;
    for (int returns_array = 0; returns_array < 2; returns_array++) {
        check_ring(p, TN_SIGNATURE_TAIL, returns_array);
        if (has_trampoline) check_ring(p, TN_SIGNATURE_TENON, returns_array);
    }
    check_labels(p, false);
    check_labels(p, true);
    check_aligned_stack(p);
    check_own_convention(p, 0);
    check_own_convention(p, MAX_PARAMS - 1);
    check_attributes(p, TN_FUNC_INLINE | TN_FUNC_READONLY);
    check_attributes(p, TN_FUNC_NOINLINE | TN_FUNC_COLD | TN_FUNC_READONLY);
}
