/* An operation on a whole vector must give what it gives on each lane as a scalar, whose meaning
 * tests/builder/arithmetic.c holds to GMP's. That goes for its flags and its panics too. */
#include "tenon/guard.h"
#include "tests/support/ir_text.h"
#include "tests/support/random.h"
#include "tests/support/running.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LANES = 35, MOST_CASES = 400, ROUNDS = 24, FLAGGED = TN_SATURATING + 1 };

typedef enum Kind { BINARY, BY_CONSTANT, UNARY, NEGATE, CHOOSE, CAST, REDUCE } Kind;

/* The sign of an integer's width is its own; a float's is 1000 more. */
typedef int Lane;
enum { FLOAT = 1000 };
static const Lane lanes_tried[] = {8,   -8, 16,  -16, 32,         -32,        64,
                                   -64, 5,  -13, -40, FLOAT + 16, FLOAT + 32, FLOAT + 64};
enum { LANE_KINDS = sizeof lanes_tried / sizeof *lanes_tried };

typedef struct Case {
    Kind kind;
    int op, mode; /* a cast's `op` is the Lane that it gives */
    uint32_t lanes;
    Lane result;
} Case;

typedef struct Memory {
    _Alignas(512) uint8_t x[512];
    uint8_t y[512], result[512], faults[512];
} Memory;

typedef struct Suite {
    Fixture *f;
    Lane lane;
    Case cases[MOST_CASES];
    int count;
    uint64_t seed;
    uint32_t share; /* one case in this many is tried */
} Suite;

static bool is_float(Lane lane) {
    return lane > FLOAT;
}

static tn_type type_of(const Suite *s, Lane lane) {
    if (is_float(lane)) return tn_float(s->f->cx, lane - FLOAT);
    return lane < 0 ? tn_int(s->f->cx, -lane) : tn_uint(s->f->cx, lane);
}

/* ---- Building ---- */

static tn_value compute(const Suite *s, tn_builder *b, Case c, const tn_value in[2], tn_type to,
                        tn_value *fault) {
    switch (c.kind) {
    case UNARY: return tn_unary(b, c.op, in[0]);
    case NEGATE: return tn_negate(b, c.mode, in[0]);
    case CHOOSE: return tn_select(b, *fault = tn_compare(b, c.op, in[0], in[1]), in[0], in[1]);
    case CAST:
        return c.mode == FLAGGED ? tn_cast_flagged(b, to, in[0], fault)
                                 : tn_cast(b, c.mode, to, in[0]);
    case REDUCE: return tn_reduce(b, c.op, in[0]);
    default: break;
    }
    tn_context *cx = s->f->cx;
    bool is_vector = tn_kind_of(cx, to) == TN_KIND_VECTOR;
    tn_value right = in[1];
    if (c.op >= TN_SHL) {
        tn_type count = type_of(s, abs(s->lane)),
                counts = is_vector ? tn_vector(cx, count, c.lanes) : count;
        right =
            c.kind == BINARY ? tn_cast(b, TN_WRAPPING, counts, right) : tn_uint_value(b, count, 3);
        if (c.kind == BY_CONSTANT && is_vector) right = tn_splat(b, counts, right);
    }
    return c.mode == FLAGGED ? tn_binary_flagged(b, c.op, in[0], right, fault)
                             : tn_binary(b, c.op, c.mode, in[0], right);
}

static tn_place place_of(const Suite *s, tn_builder *b, uint32_t param, tn_type type) {
    return tn_deref(b, tn_bit_cast(b, tn_pointer(s->f->cx, type, 0), tn_param(b, param)));
}

/* Its parameters are the addresses of x, y, the result and the faults. */
static void build(const Suite *s, const char *stem, int number, Case c, uint32_t lanes) {
    Fixture *f = s->f;
    char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    tn_type from = type_of(s, s->lane), to = type_of(s, c.result);
    if (lanes) from = tn_vector(f->cx, from, lanes), to = tn_vector(f->cx, to, lanes);
    tn_builder *b =
        begin(f, name, TN_SIGNATURE(f->cx, f->none, f->usize, f->usize, f->usize, f->usize));
    tn_value in[] = {tn_load(b, place_of(s, b, 0, from)), tn_load(b, place_of(s, b, 1, from))};
    tn_value fault = {0}, result = compute(s, b, c, in, to, &fault);
    tn_store(b, place_of(s, b, 2, tn_value_type(b, result)), result);
    if (fault.owner) tn_store(b, place_of(s, b, 3, tn_value_type(b, fault)), fault);
    finish(f, b, tn_void_value(b));
}

static void add_case(Suite *s, Kind kind, int op, int mode) {
    static const uint32_t lengths[] = {1, 2, 2, 3, 4, 4, 8, 8, 16, 16, 32, MOST_LANES};
    uint32_t lanes = lengths[next_random(&s->seed) % (sizeof lengths / sizeof *lengths)];
    if (next_random(&s->seed) % s->share) return;
    Case c = {kind, op, mode, s->share > 1 && lanes > 16 ? 5 : lanes, kind == CAST ? op : s->lane};
    build(s, "vector", s->count, c, c.lanes);
    build(s, "scalar", s->count, kind == REDUCE ? (Case){BINARY, op, TN_WRAPPING, 0, s->lane} : c,
          0);
    s->cases[s->count++] = c;
}

static void add_cases_in_mode(Suite *s, int mode) {
    for (int op = TN_ADD; op <= (is_float(s->lane) ? TN_MAX : TN_ROTATE_RIGHT); op++) {
        bool saturates = op <= TN_MUL || op == TN_SHL || op == TN_SHL_EXACT;
        if ((mode == TN_SATURATING && !saturates) || (is_float(s->lane) && mode != TN_CHECKED))
            continue;
        add_case(s, BINARY, op, mode);
        if (op >= TN_SHL) add_case(s, BY_CONSTANT, op, mode);
    }
    if (mode != FLAGGED) add_case(s, NEGATE, 0, mode);
    for (int i = 0; i < LANE_KINDS; i++) add_case(s, CAST, lanes_tried[i], mode);
}

static void add_cases(Suite *s) {
    bool of_floats = is_float(s->lane);
    for (int mode = TN_CHECKED; mode <= FLAGGED; mode++)
        if (mode != TN_UNCHECKED) add_cases_in_mode(s, mode);
    for (int op = TN_NOT; op <= TN_ROUND; op++)
        if (op == TN_ABS ||
            (of_floats == (op >= TN_SQRT) && (op != TN_BYTE_SWAP || s->lane % 8 == 0)))
            add_case(s, UNARY, op, 0);
    for (int test = TN_EQ; test <= TN_GE; test++) add_case(s, CHOOSE, test, 0);
    for (int op = TN_ADD; op <= (of_floats ? TN_MAX : TN_XOR); op++)
        if (op == TN_ADD || op == TN_MUL || op >= TN_MIN) add_case(s, REDUCE, op, 0);
}

/* ---- Running ---- */

__extension__ typedef _Float16 Half;
typedef void (*Subject)(const void *x, const void *y, void *result, void *faults);

static size_t size_of_lane(const Suite *s, Lane lane) {
    return tn_size_of(s->f->cx, type_of(s, lane));
}

static void write_float(Lane lane, uint8_t *to, double real) {
    if (lane == FLOAT + 16) memcpy(to, &(Half){(Half)real}, sizeof(Half));
    if (lane == FLOAT + 32) memcpy(to, &(float){(float)real}, sizeof(float));
    if (lane == FLOAT + 64) memcpy(to, &real, sizeof real);
}

/* A tame one is seldom a fault. */
static void write_random(Suite *s, uint8_t *to, bool is_tame) {
    static const double edges[] = {0.0, -0.0, NAN,    INFINITY, -INFINITY,
                                   0.5, -2.5, 0x1p63, 1e-40,    128};
    uint64_t bits = next_random(&s->seed), choice = next_random(&s->seed);
    if (is_float(s->lane)) {
        double real = ldexp((double)(int64_t)bits, -(int)(choice / 4 % 70));
        write_float(s->lane, to,
                    is_tame      ? (double)(bits % 40) / 8
                    : choice % 4 ? real
                                 : edges[bits % 10]);
        return;
    }
    int spare = 64 - abs(s->lane);
    if (choice % 2) bits = (choice & 2 ? (uint64_t)1 << (63 - spare) : 0) + bits % 3 - 1;
    if (is_tame) bits = 1 + bits % 4;
    bits = s->lane < 0 ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
    memcpy(to, &bits, size_of_lane(s, s->lane));
}

static void make_nans_alike(Lane lane, uint8_t *at) {
    union {
        Half half;
        float single;
        double real;
    } value;
    memcpy(&value, at, sizeof value);
    if (lane == FLOAT + 16   ? value.half != value.half
        : lane == FLOAT + 32 ? isnan(value.single)
                             : isnan(value.real))
        write_float(lane, at, NAN);
}

static void run_lanes(const Suite *s, Case c, Subject scalar, Memory *m, tn_guard *guard) {
    size_t from = size_of_lane(s, s->lane), to = size_of_lane(s, c.result);
    guard->problem = (tn_problem){0};
    if (c.kind == REDUCE) memcpy(m->result, m->x, from);
    for (size_t i = c.kind == REDUCE; i < c.lanes && !guard->problem.status; i++) {
        if (c.kind == REDUCE)
            scalar(m->result, m->x + i * from, m->result, NULL);
        else
            TN_GUARDED(guard, scalar)(m->x + i * from, m->y + i * from, m->result + i * to,
                                      m->faults + i);
    }
}

static bool agrees(Suite *s, Case c, Subject vector, Subject scalar, int round) {
    static Memory whole, apart;
    size_t from = size_of_lane(s, s->lane), to = size_of_lane(s, c.result);
    memset(&whole, 0, sizeof whole);
    for (size_t i = 0; i < c.lanes; i++) {
        bool is_tame = round % 2 && next_random(&s->seed) % c.lanes;
        write_random(s, whole.x + i * from, is_tame);
        write_random(s, whole.y + i * from, is_tame);
    }
    apart = whole;
    tn_guard of_whole, of_lanes;
    TN_GUARDED(&of_whole, vector)(whole.x, whole.y, whole.result, whole.faults);
    run_lanes(s, c, scalar, &apart, &of_lanes);
    if (of_whole.problem.status || of_lanes.problem.status)
        return of_whole.problem.status == of_lanes.problem.status &&
               strcmp(of_whole.problem.message, of_lanes.problem.message) == 0;
    for (size_t i = 0; is_float(c.result) && i < c.lanes; i++) {
        make_nans_alike(c.result, whole.result + i * to);
        make_nans_alike(c.result, apart.result + i * to);
    }
    return memcmp(&whole, &apart, sizeof whole) == 0;
}

static Subject subject(const Suite *s, const char *stem, int number) {
    char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    return (Subject)compiled(s->f, name);
}

/* LLVM is slow to compile them, so it gets a sample. */
static void try_all(Fixture *f) {
    static Suite s;
    for (int kind = 0; kind < LANE_KINDS; kind++) {
        s = (Suite){f, lanes_tried[kind], .seed = (uint64_t)kind + 1,
                    .share = f->options->backend == TN_BACKEND_DIRECT ? 1 : 10};
        s.seed += 100 * (uint64_t)f->options->optimization;
        add_cases(&s);
        for (int i = 0; i < s.count; i++) {
            Case c = s.cases[i];
            Subject vector = subject(&s, "vector", i), scalar = subject(&s, "scalar", i);
            for (int round = 0; round < ROUNDS; round++)
                if (!agrees(&s, c, vector, scalar, round))
                    fail_msg("kind %d, operation %d, mode %d, on %u lanes of %s", c.kind, c.op,
                             c.mode, c.lanes, tn_type_name(f->cx, type_of(&s, s.lane)));
        }
        start_new_module(f);
    }
}

static void vectors_agree_with_their_lanes(void **state) {
    try_all(*state);
}

static void and_so_with_this_processors_instructions(void **state) {
    Fixture f = fixture_with(TN_OPTIONS(tn_context_options, .cpu = "native"));
    f.options = ((Fixture *)*state)->options;
    try_all(&f);
    release(&f);
}

static void no_lane_is_taken_out(void **state) {
    Suite *s = &(Suite){*state, -16, .share = 1};
    const Case cases[] = {
        {BINARY, TN_ADD, TN_SATURATING, 16, -16}, {BINARY, TN_MUL, TN_CHECKED, 16, -16},
        {BINARY, TN_SHL, TN_CHECKED, 16, -16},    {BINARY, TN_MIN, TN_CHECKED, 16, -16},
        {UNARY, TN_POPULATION, 0, 16, 16},        {CAST, 8, TN_SATURATING, 16, 8},
        {CAST, 0, TN_CHECKED, 16, FLOAT + 16},    {REDUCE, TN_MAX, 0, 16, -16}};
    for (int i = 0; i < (int)(sizeof cases / sizeof *cases); i++)
        build(s, "whole", i, cases[i], 16);
    assert_int_equal(count_in_ir(s->f->m, "extract"), 0);
    assert_int_equal(count_in_ir(s->f->m, "add_saturating.i16x16"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(vectors_agree_with_their_lanes),
        TEST_DIRECT(and_so_with_this_processors_instructions),
        TEST_DIRECT_OPTIMIZED(and_so_with_this_processors_instructions),
        TEST_DIRECT(no_lane_is_taken_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
