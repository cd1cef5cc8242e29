/* A C host of nested.zig. It is linked with the code, or with -DOPEN it loads argv[1]. */
#undef NDEBUG
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <tenon/guard.h>

typedef struct Five {
    int64_t items[5];
} Five;

#ifdef OPEN
#define FUNCTION(name) (*name)
#else
#define FUNCTION(name) name
#endif

int32_t FUNCTION(divide)(int32_t a, int32_t b);
int64_t FUNCTION(item)(Five five, uint32_t index);
Five FUNCTION(spread)(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint8_t e, uint8_t f, uint8_t g,
                      uint8_t h, uint8_t i, double x);
double FUNCTION(halve)(double x, uint32_t by);
void FUNCTION(refuse)(uint32_t code);
int32_t FUNCTION(hundredth)(int32_t (*callback)(int32_t), int32_t x);

static bool says(const tn_problem *problem, const char *end) {
    size_t length = strlen(problem->message);
    return problem->status == TN_STATUS_PANIC && length >= strlen(end) &&
           strcmp(problem->message + length - strlen(end), end) == 0;
}

static void call_each_signature(void) {
    tn_guard guard;
    assert(TN_GUARDED(&guard, divide)(7, 0) == 0);
    assert(says(&guard.problem, "script.zig:6:12: panic: division by zero: 7 / 0"));
    assert(TN_GUARDED(&guard, divide)(7, 2) == 3 && guard.problem.status == TN_STATUS_OK);

    Five five = {{10, 11, 12, 13, 14}};
    assert(TN_GUARDED(&guard, item)(five, 4) == 14);
    TN_GUARDED(&guard, item)(five, 9);
    assert(says(&guard.problem, "index out of bounds: index 9, length 5"));

    five = TN_GUARDED(&guard, spread)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10.5);
    assert(memcmp(&five, &(Five){{3, 7, 11, 24, 10}}, sizeof five) == 0);
    TN_GUARDED(&guard, spread)(1, 2, 3, 4, 5, 6, 7, 8, 250, 0);
    assert(says(&guard.problem, "integer overflow: 15 + 250"));

    assert(TN_GUARDED(&guard, halve)(5, 4) == 2.5);
    assert(TN_GUARDED(&guard, halve)(5, 0) == 0 && guard.problem.status == TN_STATUS_PANIC);
    TN_GUARDED(&guard, refuse)(7);
    assert(says(&guard.problem, "panic: code 7"));

    tn_guard inner;
    assert(TN_GUARDED(&guard, divide)(TN_GUARDED(&inner, divide)(1, 0) + 8, 2) == 4);
    assert(inner.problem.status == TN_STATUS_PANIC && guard.problem.status == TN_STATUS_OK);
}

/* 20 / x, or 25 if that panics. */
static int32_t careful_callback(int32_t x) {
    tn_guard guard;
    int32_t quotient = TN_GUARDED(&guard, divide)(20, x);
    return guard.problem.status ? 25 : quotient;
}

static void call_hundredth(void *x) {
    *(int32_t *)x = hundredth(careful_callback, *(int32_t *)x);
}

static void *nest(void *unused) {
    for (int round = 0; round < 200; round++) {
        tn_guard guard;
        assert(TN_GUARDED(&guard, hundredth)(careful_callback, 0) == 4 && !guard.problem.status);
        TN_GUARDED(&guard, hundredth)(careful_callback, 21);
        assert(says(&guard.problem, "division by zero: 100 / 0"));

        tn_problem problem;
        int32_t x = 0;
        assert(tn_call_guarded(call_hundredth, &x, &problem) == TN_STATUS_OK && x == 4);
        x = 21;
        assert(tn_call_guarded(call_hundredth, &x, &problem) == TN_STATUS_PANIC && x == 21);
        assert(says(&problem, "division by zero: 100 / 0"));
        assert(tn_call_guarded(call_hundredth, &x, NULL) == TN_STATUS_PANIC);
    }
    return unused;
}

int main(int count, char **words) {
    (void)count, (void)words;
#ifdef OPEN
    void *library = dlopen(words[1], RTLD_NOW | RTLD_LOCAL);
#define FIND(name) assert((name = (__typeof__(name))dlsym(library, #name)))
    FIND(divide), FIND(item), FIND(spread), FIND(halve), FIND(refuse), FIND(hundredth);
#endif
    call_each_signature();
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, nest, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    puts("alive");
    return divide(1, 0); /* no guard is left behind */
}
