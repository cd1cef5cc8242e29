/* test_jit_stress [SECONDS]: eight threads add, call, replace, tier and release in one JIT. Each
 * makes a fixed number of seeded moves, or goes on for that long. */
#include "summer.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREAD_COUNT = 8, MOVE_COUNT = 400, TURNS = 40, STEP_UNIT = 1000, LLVM_ODDS = 150 };

static double seconds;

typedef struct Player {
    tn_jit *jit;
    tn_context *cx; /* for looking up */
    tn_code *query;
    uint64_t seed;
    int number;
    long move_count;
} Player;

static atomic_int fault_count;

/* cmocka's assertions are for one thread. */
static bool expect(bool holds, int line, const char *condition) {
    if (!holds) fprintf(stderr, "line %d: %s\n", line, condition);
    fault_count += !holds;
    return holds;
}

#define EXPECT(condition) expect(condition, __LINE__, #condition)

static uint32_t roll(Player *p, uint32_t sides) {
    p->seed = p->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(p->seed >> 33) % sides;
}

static tn_code *finish(tn_jit *jit, tn_module *m) {
    tn_code *code = tn_jit_add(jit, m);
    if (!EXPECT(code)) fprintf(stderr, "%s\n", tn_context_error(tn_module_context(m))->message);
    tn_module_release(m);
    return code;
}

static tn_module *fresh_module(void) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "move");
    tn_context_release(cx);
    return m;
}

static tn_type row_type(tn_context *cx) {
    return tn_struct(cx, "Row", TN_LAYOUT_C,
                     TN_FIELDS({"key", i64_type(cx)}, {"value", i64_type(cx)}));
}

static tn_func declare_total(tn_module *m, tn_type row) {
    tn_context *cx = tn_module_context(m);
    return tn_declare(m, "total", TN_SIGNATURE(cx, i64_type(cx), row));
}

/* query(n) sums total({i, shared(number)}) over i. Every query brings shared(x), which is x + 1,
 * and the JIT keeps one. */
static void replace_query(Player *p, const char *name) {
    tn_code_release(p->query);
    tn_module *m = fresh_module();
    tn_context *cx = tn_module_context(m);
    tn_func shared = define_adder(m, "shared", NULL, 1), term = tn_declare(m, NULL, unary_type(cx));
    tn_set_linkage(m, shared.symbol, roll(p, 2) ? TN_LINKAGE_WEAK : TN_LINKAGE_DISCARDABLE);
    tn_builder *b = tn_begin(m, term);
    tn_type row = row_type(cx);
    tn_value value = tn_call(b, shared, TN_VALUES(tn_int_value(b, i64_type(cx), p->number)));
    end_with(b, tn_call(b, declare_total(m, row),
                        TN_VALUES(tn_make_aggregate(b, row, TN_VALUES(tn_param(b, 0), value)))));
    define_summer(m, name, term);
    p->query = finish(p->jit, m);
}

/* step(n) sums i + k * STEP_UNIT, for a k of its version's. */
static void replace_step(Player *p) {
    tn_module *m = fresh_module();
    tn_func term = define_adder(m, NULL, NULL, (int64_t)STEP_UNIT * roll(p, 100));
    tn_add_attributes(m, define_summer(m, "step", term), TN_FUNC_REPLACEABLE);
    tn_code_release(finish(p->jit, m));
}

static void call_others(Player *p) {
    int number = (int)roll(p, THREAD_COUNT);
    char name[16];
    snprintf(name, sizeof name, "query %d", number);
    tn_pin *pin = tn_jit_pin(p->jit);
    Unary query = (Unary)tn_jit_function_in(p->jit, p->cx, name, unary_type(p->cx));
    EXPECT(query || tn_context_error(p->cx)->code == TN_ERROR_SYMBOL);
    tn_clear_error(p->cx);
    Unary step = (Unary)tn_jit_function_in(p->jit, p->cx, "step", unary_type(p->cx));
    for (uint32_t i = roll(p, 50); i > 0 && EXPECT(step); i--) {
        EXPECT(!query || query(TURNS) == expected_sum(TURNS, number + 1));
        EXPECT((step(TURNS) - expected_sum(TURNS, 0)) % ((int64_t)TURNS * STEP_UNIT) == 0);
    }
    tn_code_site site;
    EXPECT(!query || (tn_jit_locate(p->jit, (void *)query, &site) && !strcmp(site.function, name)));
    tn_pin_release(pin);
}

static void move(Player *p, const char *name) {
    switch (p->query ? roll(p, 8) : 0) {
    case 0:
    case 1: replace_query(p, name); break;
    case 2: replace_step(p); break;
    case 3: EXPECT(tn_code_request_tier(p->query, NULL, roll(p, LLVM_ODDS) ? TN_O1 : TN_O2)); break;
    case 4:
        if (roll(p, 4))
            EXPECT(tn_code_await_tiers(p->query));
        else
            tn_code_cancel_tiers(p->query);
        break;
    default: call_others(p);
    }
}

static void *play(void *player) {
    Player *p = player;
    char name[16];
    snprintf(name, sizeof name, "query %d", p->number);
    p->cx = tn_context_new(NULL);
    for (double end = tn_clock() + seconds;
         !fault_count && (p->move_count < MOVE_COUNT || tn_clock() < end); p->move_count++)
        move(p, name);
    tn_code_release(p->query);
    tn_context_release(p->cx);
    return NULL;
}

static void add_lasting_code(tn_jit *jit, tn_context *cx) {
    tn_module *m = tn_module_new(cx, "lasting");
    tn_builder *b = tn_begin(m, declare_total(m, row_type(cx)));
    end_with(b,
             tn_add(b, tn_member(b, tn_param(b, 0), "key"), tn_member(b, tn_param(b, 0), "value")));
    tn_add_attributes(m, define_summer(m, "step", (tn_func){0}), TN_FUNC_REPLACEABLE);
    tn_code_keep(finish(jit, m));
}

static void eight_threads_share_a_jit(void **state) {
    (void)state;
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    tn_jit *jit =
        tn_jit_new_with(cx,
                        TN_OPTIONS(tn_compile_options, .optimization = TN_O2,
                                   .backend = TENON_LLVM ? TN_BACKEND_DEFAULT : TN_BACKEND_DIRECT),
                        TN_OPTIONS(tn_jit_options, .tiered = true, .hot_count = 100));
    add_lasting_code(jit, cx);
    pthread_t threads[THREAD_COUNT];
    Player players[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        players[i] = (Player){jit, .seed = (uint64_t)i, .number = i};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &players[i]), 0);
    }
    long move_count = 0;
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        move_count += players[i].move_count;
    }
    print_message("%ld moves\n", move_count);
    tn_jit_release(jit);
    tn_context_release(cx);
    assert_int_equal(fault_count, 0);
    assert_int_equal(ledger.live_blocks, 0);
}

/* ---- One name, from all threads at once ---- */

typedef struct Race {
    tn_jit *jit;
    pthread_barrier_t start;
    atomic_int winner_count;
} Race;

static void *claim_name(void *data) {
    Race *race = data;
    tn_module *m = fresh_module();
    define_chain(m, 20);
    pthread_barrier_wait(&race->start);
    tn_code *code = tn_jit_add(race->jit, m);
    EXPECT(code || tn_context_error(tn_module_context(m))->code == TN_ERROR_SYMBOL);
    race->winner_count += code != NULL;
    tn_code_keep(code);
    tn_module_release(m);
    return NULL;
}

static void one_thread_gets_a_name(void **state) {
    for (int round = 0; round < 10; round++) {
        Race race = {.jit = tn_jit_new(*state, NULL)};
        pthread_barrier_init(&race.start, NULL, THREAD_COUNT);
        pthread_t threads[THREAD_COUNT];
        for (int i = 0; i < THREAD_COUNT; i++)
            assert_int_equal(pthread_create(&threads[i], NULL, claim_name, &race), 0);
        for (int i = 0; i < THREAD_COUNT; i++) pthread_join(threads[i], NULL);
        pthread_barrier_destroy(&race.start);
        tn_jit_release(race.jit);
        assert_int_equal(race.winner_count, 1);
    }
    assert_int_equal(fault_count, 0);
}

int main(int count, char **words) {
    seconds = count > 1 ? strtod(words[1], NULL) : 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_threads_share_a_jit),
        HOST_TEST(one_thread_gets_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
