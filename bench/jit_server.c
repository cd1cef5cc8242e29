/* Times queries in a warm JIT. Each is built in a context of its own with a row type of its own,
 * added, run in batches and released. All but the last print one query's seconds of wall time, and
 * of CPU time.
 *
 *   jit_server rows tiered|fixed TOP ROWS   up to level TOP; fixed is the best of those levels
 *   jit_server threads COUNT LEVEL QUERIES  that many threads share the queries, of 100 rows
 *   jit_server helper own|lent|apart LEVEL ROWS  where the function for a term is
 *   jit_server cache FOLDER|none LEVEL QUERIES   of 100 rows
 *   jit_server memory QUERIES               only runs them, in tiers */
#include "tenon/tenon.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { COLUMN_COUNT = 6, TABLE_ROWS = 4096, BATCH_ROWS = 1024, FEW_ROWS = 100, MOST_THREADS = 8 };

#define LEAST_SECONDS 0.05

static int64_t table[TABLE_ROWS][COLUMN_COUNT];
static int64_t sum_before[TABLE_ROWS + 1]; /* of what the rows before each one give */

static enum { TERM_WRITTEN_OUT, TERM_OWN, TERM_IMPORTED } term;

typedef int64_t (*Scan)(const void *rows, size_t count);

typedef struct Cost {
    double wall, cpu;
} Cost;

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

/* ---- The query: where a >= 20 and b < 900, the sum of each column * (100 - c) / 100 ---- */

static int64_t expected_of(const int64_t *row) {
    int64_t sum = 0;
    for (int i = 0; row[0] >= 20 && row[1] < 900 && i < COLUMN_COUNT; i++)
        sum += row[i] * (100 - row[2]) / 100;
    return sum;
}

static void fill_table(void) {
    uint64_t seed = 1;
    for (int row = 0; row < TABLE_ROWS; row++) {
        for (int i = 0; i < COLUMN_COUNT; i++) {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            table[row][i] = (int64_t)(seed >> 33) % 1000;
        }
        sum_before[row + 1] = sum_before[row] + expected_of(table[row]);
    }
}

static tn_type scan_type(tn_context *cx) {
    tn_type i64 = tn_int(cx, 64);
    tn_type row = tn_struct(
        cx, "Row", TN_LAYOUT_C,
        TN_FIELDS({"a", i64}, {"b", i64}, {"c", i64}, {"d", i64}, {"e", i64}, {"f", i64}));
    return TN_SIGNATURE(cx, i64, tn_pointer(cx, row, TN_POINTER_MANY | TN_POINTER_CONST),
                        tn_usize(cx));
}

static tn_value build_term(tn_builder *b, tn_type i64, tn_value column, tn_value discount) {
    tn_value hundred = tn_int_value(b, i64, 100);
    return tn_div(b, tn_mul(b, column, tn_sub(b, hundred, discount)), hundred);
}

static tn_func declare_term(tn_module *m) {
    tn_type i64 = tn_int(tn_module_context(m), 64);
    return tn_find_or_declare(m, "term", TN_SIGNATURE(tn_module_context(m), i64, i64, i64));
}

static tn_symbol define_term(tn_module *m) {
    tn_builder *b = tn_begin(m, declare_term(m));
    tn_return(b, build_term(b, tn_int(tn_module_context(m), 64), tn_param(b, 0), tn_param(b, 1)));
    tn_end(b);
    return declare_term(m).symbol;
}

static void build_row(tn_builder *b, tn_type i64, tn_place row, tn_place sum, tn_block next) {
    tn_block second = tn_block_new(b), take = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_GE, tn_load(b, tn_field(b, row, "a")), tn_int_value(b, i64, 20)),
              second, next);
    tn_position(b, second);
    tn_branch(b, tn_compare(b, TN_LT, tn_load(b, tn_field(b, row, "b")), tn_int_value(b, i64, 900)),
              take, next);
    tn_position(b, take);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        tn_value column = tn_load(b, tn_field_at(b, row, i)),
                 discount = tn_load(b, tn_field(b, row, "c"));
        tn_value part = term == TERM_WRITTEN_OUT ? build_term(b, i64, column, discount)
                                                 : tn_call(b, declare_term(tn_builder_module(b)),
                                                           TN_VALUES(column, discount));
        tn_store(b, sum, tn_add(b, tn_load(b, sum), part));
    }
    tn_jump(b, next);
}

static void build_scan(tn_module *m, tn_func scan) {
    tn_context *cx = tn_module_context(m);
    tn_type i64 = tn_int(cx, 64), usize = tn_usize(cx);
    tn_builder *b = tn_begin(m, scan);
    tn_block test = tn_block_new(b), turn = tn_block_new(b), next = tn_block_new(b),
             done = tn_block_new(b);
    tn_place sum = tn_local_from(b, i64, "sum", tn_int_value(b, i64, 0));
    tn_place index = tn_local_from(b, usize, "index", tn_uint_value(b, usize, 0));
    tn_jump(b, test);
    tn_position(b, test);
    tn_branch(b, tn_compare(b, TN_LT, tn_load(b, index), tn_param(b, 1)), turn, done);
    tn_position(b, turn);
    build_row(b, i64, tn_index(b, tn_param(b, 0), tn_load(b, index)), sum, next);
    tn_position(b, next);
    tn_store(b, index, tn_add(b, tn_load(b, index), tn_uint_value(b, usize, 1)));
    tn_jump(b, test);
    tn_position(b, done);
    tn_return(b, tn_load(b, sum));
    tn_end(b);
}

static void run_query(tn_jit *jit, const char *name, uint64_t rows) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "query");
    tn_type signature = scan_type(cx);
    if (term == TERM_OWN) tn_set_linkage(m, define_term(m), TN_LINKAGE_INTERNAL);
    build_scan(m, tn_declare(m, name, signature));
    tn_code *code = tn_jit_add(jit, m);
    tn_module_release(m);
    Scan scan = (Scan)tn_code_function(code, name, signature);
    if (!scan) fail(tn_context_error(cx)->message);
    for (uint64_t done = 0; done < rows; done += BATCH_ROWS) {
        size_t first = done % TABLE_ROWS,
               count = rows - done < BATCH_ROWS ? rows - done : BATCH_ROWS;
        if (scan(table[first], count) != sum_before[first + count] - sum_before[first])
            fail("a wrong result");
    }
    tn_code_release(code);
    tn_context_release(cx);
}

/* ---- The measures ---- */

static tn_jit *open_jit(tn_optimization level, bool tiered, const char *cache_folder) {
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit =
        tn_jit_new_with(cx, TN_OPTIONS(tn_compile_options, .optimization = level),
                        TN_OPTIONS(tn_jit_options, .tiered = tiered, .cache_folder = cache_folder));
    if (!jit) fail(tn_context_error(cx)->message);
    tn_context_release(cx);
    return jit;
}

static Cost now(void) {
    return (Cost){tn_clock(), (double)clock() / CLOCKS_PER_SEC};
}

static Cost each_since(Cost start, uint64_t count) {
    Cost end = now();
    return (Cost){(end.wall - start.wall) / (double)count, (end.cpu - start.cpu) / (double)count};
}

static Cost time_rows(tn_jit *jit, uint64_t rows) {
    for (int i = 0; i < 3; i++) run_query(jit, "scan", FEW_ROWS);
    Cost start = now();
    uint64_t count = 0;
    for (; count == 0 || tn_clock() - start.wall < LEAST_SECONDS; count++)
        run_query(jit, "scan", rows);
    Cost cost = each_since(start, count);
    tn_jit_release(jit);
    return cost;
}

/* The fixed levels go first either way, so that LLVM is as warm for the tiers as for them. */
static Cost compare_rows(bool tiered, tn_optimization top, uint64_t rows) {
    Cost best = {0};
    for (tn_optimization level = TN_O0; level <= top; level++) {
        Cost cost = time_rows(open_jit(level, false, NULL), tiered ? FEW_ROWS : rows);
        if (level == TN_O0 || cost.wall < best.wall) best = cost;
    }
    return tiered ? time_rows(open_jit(top, true, NULL), rows) : best;
}

static Cost time_helper(const char *where, tn_optimization level, uint64_t rows) {
    tn_jit *jit = open_jit(level, false, NULL);
    term = strcmp(where, "own") == 0 ? TERM_OWN : TERM_IMPORTED;
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "helpers");
    define_term(m);
    tn_code_keep(strcmp(where, "lent") == 0 ? tn_jit_add_helpers(jit, m, NULL)
                                            : tn_jit_add(jit, m));
    if (tn_context_error(cx)) fail(tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return time_rows(jit, rows);
}

typedef struct Share {
    tn_jit *jit;
    char name[16];
    uint64_t query_count;
} Share;

static void *run_share(void *data) {
    const Share *share = data;
    for (uint64_t i = 0; i < share->query_count; i++) run_query(share->jit, share->name, FEW_ROWS);
    return NULL;
}

static Cost time_threads(tn_jit *jit, uint64_t thread_count, uint64_t query_count) {
    pthread_t threads[MOST_THREADS];
    Share shares[MOST_THREADS];
    if (thread_count - 1 >= MOST_THREADS) fail("too many threads");
    run_query(jit, "scan", FEW_ROWS);
    Cost start = now();
    for (uint64_t i = 0; i < thread_count; i++) {
        shares[i] = (Share){jit, .query_count = query_count / thread_count};
        snprintf(shares[i].name, sizeof shares[i].name, "scan %d", (int)i);
        if (pthread_create(&threads[i], NULL, run_share, &shares[i]) != 0) fail("no thread");
    }
    for (uint64_t i = 0; i < thread_count; i++) pthread_join(threads[i], NULL);
    Cost cost = each_since(start, query_count);
    tn_jit_release(jit);
    return cost;
}

static uint64_t number(const char *word) {
    return strtoull(word, NULL, 10);
}

static Cost measure(const char *what, const char *how, tn_optimization level, uint64_t count) {
    if (strcmp(what, "rows") == 0) return compare_rows(strcmp(how, "tiered") == 0, level, count);
    if (strcmp(what, "helper") == 0) return time_helper(how, level, count);
    if (strcmp(what, "cache") == 0)
        return time_threads(open_jit(level, false, strcmp(how, "none") == 0 ? NULL : how), 1,
                            count);
    return time_threads(open_jit(level, false, NULL), number(how), count);
}

int main(int count, char **words) {
    fill_table();
    if (count == 3 && strcmp(words[1], "memory") == 0) {
        time_threads(open_jit(TN_O1, true, NULL), 2, number(words[2]));
        return 0;
    }
    if (count != 5) return 2;
    Cost cost = measure(words[1], words[2], (tn_optimization)number(words[3]), number(words[4]));
    printf("%g %g\n", cost.wall, cost.cpu);
    return 0;
}
