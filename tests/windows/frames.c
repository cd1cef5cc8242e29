/* Functions with each shape of frame. All take two numbers, and guest/frames.c says what they give.
 */
#include "tests/linkage/subject.h"

#include <stdio.h>

enum { REAL_COUNT = 10, WORD_COUNT = 8, LONG_CALL = 9 };

typedef struct Frames {
    tn_type u64, bytes, signature;
    tn_func sum;
} Frames;

static tn_value add(tn_builder *b, tn_value x, tn_value y) {
    return tn_binary(b, TN_ADD, TN_WRAPPING, x, y);
}

static tn_builder *begin(const Frames *f, const char *name) {
    return tn_begin(m, tn_declare(m, name, f->signature));
}

static void end(tn_builder *b, tn_value result) {
    tn_return(b, result);
    tn_end(b);
}

/* The guest's `use` writes both ends, and gives the size. */
static tn_value use(const Frames *f, tn_builder *b, tn_value address, tn_value size) {
    tn_func function = tn_find_or_declare(m, "use", TN_SIGNATURE(cx, f->u64, f->bytes, f->u64));
    return tn_call(b, function, TN_VALUES(tn_bit_cast(b, f->bytes, address), size));
}

/* So many values live through the call that every kept register is wanted. */
static tn_value use_amid_values(const Frames *f, tn_builder *b, tn_value address, tn_value size) {
    tn_type f64 = tn_float(cx, 64);
    tn_place source = tn_volatile(b, tn_local_from(b, f->u64, NULL, tn_param(b, 0)));
    tn_value reals[REAL_COUNT], words[WORD_COUNT];
    for (int i = 0; i < REAL_COUNT; i++)
        reals[i] = tn_cast(b, TN_UNCHECKED, f64, tn_load(b, source));
    for (int i = 0; i < WORD_COUNT; i++) words[i] = tn_load(b, source);
    tn_value total = tn_cast(b, TN_UNCHECKED, f64, use(f, b, address, size));
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < REAL_COUNT; i++)
            total = tn_binary(b, TN_ADD, TN_UNCHECKED, total, reals[i]);
        use(f, b, address, size);
    }
    tn_value result = tn_cast(b, TN_UNCHECKED, f->u64, total);
    for (int i = 0; i < WORD_COUNT; i++) result = add(b, result, words[i]);
    return result;
}

static void build_sized(const Frames *f, uint32_t size) {
    char name[32];
    snprintf(name, sizeof name, "frame_%u", size);
    tn_builder *b = begin(f, name);
    tn_place local = tn_local(b, tn_array(cx, tn_uint(cx, 8), size), NULL);
    end(b, use_amid_values(f, b, tn_address(b, local), tn_uint_value(b, f->u64, size)));
}

static void build_allocating(const Frames *f) {
    tn_builder *b = begin(f, "allocating");
    tn_value memory = tn_stack_allocate_aligned(b, tn_uint(cx, 8), tn_param(b, 1), 64);
    end(b, use_amid_values(f, b, memory, tn_param(b, 1)));
}

/* Each first makes an ordinary call, and so has a frame to leave. */
static void build_jumping(const Frames *f, const char *name, bool is_indirect) {
    tn_builder *b = begin(f, name);
    tn_value twice = tn_call(b, f->sum, TN_VALUES(tn_param(b, 0), tn_param(b, 0)));
    tn_value callee = tn_func_value(b, f->sum);
    tn_place holder = tn_volatile(b, tn_local_from(b, tn_value_type(b, callee), NULL, callee));
    if (is_indirect)
        tn_tail_call_indirect(b, tn_load(b, holder), TN_VALUES(twice, tn_param(b, 1)));
    else
        tn_tail_call(b, f->sum, TN_VALUES(twice, tn_param(b, 1)));
    tn_end(b);
}

static void build_long_call(const Frames *f) {
    tn_type params[LONG_CALL];
    tn_value arguments[LONG_CALL];
    tn_builder *b = begin(f, "long_call");
    for (int i = 0; i < LONG_CALL; i++) params[i] = f->u64, arguments[i] = tn_param(b, i % 2);
    tn_func callee = tn_declare(m, "sum_of_nine", tn_signature(cx, f->u64, params, LONG_CALL, 0));
    end(b, add(b, tn_call(b, callee, arguments, LONG_CALL), tn_param(b, 0)));
}

/* longjmp unwinds up to the frame that it was told of. */
static void build_returning_twice(const Frames *f) {
    tn_func set = tn_declare(m, "_setjmp", TN_SIGNATURE(cx, i32, f->bytes, f->u64));
    tn_func jump = tn_declare(m, "jump_back", TN_SIGNATURE(cx, tn_void(cx), f->bytes));
    tn_builder *b = begin(f, "returning_twice");
    tn_place buffer = tn_local_aligned(b, tn_array(cx, f->u64, 32), NULL, 16);
    tn_value address = tn_bit_cast(b, f->bytes, tn_address(b, buffer));
    tn_value before = use_amid_values(f, b, address, tn_param(b, 1));
    tn_value second = tn_call(b, set, TN_VALUES(address, tn_frame_address(b)));
    tn_block at_first = tn_block_new(b), at_last = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, second, tn_int_value(b, i32, 0)), at_first, at_last);
    tn_position(b, at_first);
    tn_call(b, jump, TN_VALUES(address));
    tn_trap(b);
    tn_position(b, at_last);
    end(b, add(b, before, tn_cast(b, TN_WRAPPING, f->u64, second)));
}

void build_frames(void) {
    static const uint32_t sizes[] = {1, 900, 3900, 4096, 8192, 70000, 600000, 1500000, 3000000};
    tn_type u64 = tn_uint(cx, 64);
    Frames f = {u64, tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY),
                .signature = TN_SIGNATURE(cx, u64, u64, u64)};
    tn_builder *b = tn_begin(m, f.sum = tn_declare(m, "leaf", f.signature));
    tn_add_attributes(m, f.sum, TN_FUNC_NOINLINE);
    end(b, add(b, tn_param(b, 0), tn_param(b, 1)));
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) build_sized(&f, sizes[i]);
    build_allocating(&f);
    build_jumping(&f, "jumping", false);
    build_jumping(&f, "jumping_indirectly", true);
    build_long_call(&f);
    build_returning_twice(&f);
}
