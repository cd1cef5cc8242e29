/* Atomics, thread-locals, the stack, and packed records in either byte order. */
#include "extras.h"

#include <string.h>

static void check_atomics(Program *p, tn_type type) {
    enum { OLD = 0x5c, OPERAND = -0x3a };
    bool is_signed = tn_is_signed(p->cx, type);
    const Wide wanted[] = {
        [TN_ATOMIC_EXCHANGE] = OPERAND,
        [TN_ATOMIC_ADD] = OLD + OPERAND,
        [TN_ATOMIC_SUB] = OLD - OPERAND,
        [TN_ATOMIC_AND] = OLD & OPERAND,
        [TN_ATOMIC_NAND] = ~(OLD & OPERAND),
        [TN_ATOMIC_OR] = OLD | OPERAND,
        [TN_ATOMIC_XOR] = OLD ^ OPERAND,
        [TN_ATOMIC_MIN] = is_signed ? OPERAND : OLD,
        [TN_ATOMIC_MAX] = is_signed ? OLD : OPERAND,
    };
    tn_builder *b = p->b;
    tn_place cell = tn_deref(b, hidden(p, tn_address(b, tn_local_aligned(b, type, NULL, 16))));
    tn_value old = number(p, b, type, OLD), operand = number(p, b, type, OPERAND), exchanged = {0};
    for (tn_atomic_op op = TN_ATOMIC_EXCHANGE; op <= TN_ATOMIC_MAX; op++) {
        tn_atomic_store(b, cell, old, op % 2 ? TN_RELEASE : TN_SEQUENTIAL);
        expect(p, "what an update found",
               tn_atomic_update(b, op, cell, operand, (tn_ordering)(op % 5)), old);
        expect_number(p, "what an update left", tn_atomic_load(b, cell, TN_ACQUIRE), wanted[op]);
    }
    tn_store(b, cell, operand);
    for (int round = 0; round < 2; round++) {
        tn_value found = tn_atomic_compare_exchange(b, cell, operand, old, TN_ACQUIRE_RELEASE,
                                                    TN_RELAXED, &exchanged);
        expect(p, "what an exchange found", found, round ? old : operand);
        expect(p, "whether it exchanged", exchanged, tn_bool_value(b, round == 0));
        tn_atomic_fence(b, TN_SEQUENTIAL);
    }
}

static tn_global new_counter(const Program *p, uint32_t flags, int first) {
    tn_type u64 = tn_uint(p->cx, 64);
    tn_global counter = tn_declare_global(p->m, NULL, u64, flags);
    tn_set_alignment(p->m, counter.symbol, 8);
    tn_define_global(p->m, counter, tn_const_int(p->m, u64, first));
    return counter;
}

enum { ROUNDS = 20000, FIRST_OWN = 7 };

/* Adds ROUNDS to the shared counter and to the thread's own, one at a time. */
static tn_func build_worker(const Program *p, tn_global shared, tn_global own) {
    tn_type u64 = tn_uint(p->cx, 64), usize = tn_usize(p->cx);
    tn_func worker = tn_declare(p->m, NULL, TN_SIGNATURE(p->cx, usize, usize));
    tn_builder *b = tn_begin(p->m, worker);
    tn_value one = number(p, b, u64, 1);
    tn_block loop = tn_block_new_with(b, TN_TYPES(u64)), again = tn_block_new(b),
             done = tn_block_new(b);
    tn_jump_with(b, loop, TN_VALUES(one));
    tn_position(b, loop);
    tn_value round = tn_block_param(b, loop, 0);
    tn_atomic_update(b, TN_ATOMIC_ADD, tn_global_place(b, shared), one, TN_RELAXED);
    tn_place mine = tn_global_place(b, own);
    tn_store(b, mine, tn_add(b, tn_load(b, mine), one));
    tn_branch_hinted(b, tn_compare(b, TN_LT, round, number(p, b, u64, ROUNDS)), again, done,
                     TN_HINT_LIKELY);
    tn_position(b, again);
    tn_jump_with(b, loop, TN_VALUES(tn_add(b, round, one)));
    tn_position(b, done);
    tn_return(b, tn_param(b, 0));
    tn_end(b);
    return worker;
}

static void check_threads(Program *p) {
    tn_builder *b = p->b;
    tn_global shared = new_counter(p, 0, 0),
              own = new_counter(p, TN_GLOBAL_THREAD_LOCAL, FIRST_OWN);
    tn_value worker = tn_func_value(b, build_worker(p, shared, own));
    tn_type signature = TN_SIGNATURE(p->cx, tn_void(p->cx), tn_value_type(b, worker));
    tn_call(b, tn_declare(p->m, "on_four_threads", signature), &worker, 1);
    tn_call_indirect(b, worker, TN_VALUES(number(p, b, tn_usize(p->cx), 0)));
    int own_calls = strcmp(tn_context_target(p->cx)->system, "wasi") == 0 ? 5 : 1;
    expect_number(p, "a shared counter", tn_load(b, tn_global_place(b, shared)), 5 * ROUNDS);
    expect_number(p, "a thread's counter", tn_load(b, tn_global_place(b, own)),
                  FIRST_OWN + own_calls * ROUNDS);
}

static tn_value address_number(const Program *p, tn_value pointer) {
    return hidden(p, tn_bit_cast(p->b, tn_usize(p->cx), pointer));
}

/* The allocation is many pages long, so a target that wants its stack probed shows it. */
static void check_stack(Program *p) {
    enum { COUNT = 30001, ALIGNMENT = 128 };
    tn_builder *b = p->b;
    tn_type usize = tn_usize(p->cx), u32 = tn_uint(p->cx, 32);
    tn_value count = hidden_number(p, usize, COUNT), addresses[2];
    for (int round = 0; round < 2; round++) {
        tn_value mark = tn_stack_save(b), items = hidden(p, tn_stack_allocate(b, u32, count));
        tn_memory_fill(b, tn_deref(b, items), number(p, b, u32, 0x01020304 + round), count);
        expect_number(p, "the last item",
                      tn_load(b, tn_index(b, items, number(p, b, usize, COUNT - 1))),
                      0x01020304 + round);
        addresses[round] = address_number(p, items);
        tn_stack_restore(b, mark);
    }
    expect(p, "restored stack is used again", addresses[0], addresses[1]);

    tn_scope_begin(b);
    tn_value slot = address_number(p, tn_address(b, tn_local_aligned(b, u32, NULL, ALIGNMENT)));
    tn_scope_end(b);
    expect_number(p, "a slot's alignment", tn_rem(b, slot, number(p, b, usize, ALIGNMENT)), 0);
}

/* The first field is lowest in the backing integer, whatever the order of its bytes. */
static void check_packed(Program *p, uint32_t middle_bits) {
    tn_builder *b = p->b;
    tn_type u3 = tn_uint(p->cx, 3), middle = tn_int(p->cx, middle_bits), u4 = tn_uint(p->cx, 4);
    tn_type record = tn_struct(p->cx, "Bits", TN_LAYOUT_PACKED,
                               TN_FIELDS({"low", u3}, {"middle", middle}, {"high", u4}));
    tn_place place = tn_deref(b, hidden(p, tn_address(b, tn_local(b, record, NULL))));
    tn_store(b, place,
             tn_make_aggregate(
                 b, record,
                 TN_VALUES(number(p, b, u3, 5), number(p, b, middle, 0), number(p, b, u4, 9))));
    tn_value pointer = hidden(p, tn_address(b, tn_field(b, place, "middle")));
    tn_store(b, tn_deref(b, pointer), hidden_number(p, middle, -2));
    expect_number(p, "a packed field", tn_load(b, tn_field(b, place, "middle")), -2);
    Wide whole = 5 | (((Wide)1 << middle_bits) - 2) << 3 | (Wide)9 << (middle_bits + 3);
    expect_number(p, "a packed record",
                  tn_bit_cast(b, tn_uint(p->cx, middle_bits + 7), tn_load(b, place)), whole);
}

void check_memory(Program *p) {
    const char *architecture = tn_context_target(p->cx)->architecture;
    uint32_t widest = strstr("x86_64 aarch64 s390x", architecture) ? 128 : 64;
    for (uint32_t bits = 8; bits <= widest; bits *= 2) {
        check_atomics(p, tn_int(p->cx, bits));
        check_atomics(p, tn_uint(p->cx, bits));
    }
    check_threads(p);
    check_stack(p);
    for (uint32_t bits = 9; bits < 120; bits += 16) check_packed(p, bits);
}
