/* Runs on the target: prints each check that fails, and then how many held. */
#include <stdbool.h>
#include <stdio.h>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__wasm__)
#include <pthread.h>
#endif

enum { THREADS = 4 };

void run_checks(void);

static int held;

void report(const char *what, bool holds) {
    if (holds)
        held++;
    else
        printf("%s failed\n", what);
}

/* Calls `work` on four threads at once. WASI has none, so there it is called four times. */
void on_four_threads(void *(*work)(void *)) {
#if defined(_WIN32)
    HANDLE threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = CreateThread(NULL, 0, (LPTHREAD_START_ROUTINE)work, NULL, 0, NULL);
    WaitForMultipleObjects(THREADS, threads, TRUE, INFINITE);
#elif defined(__wasm__)
    for (int i = 0; i < THREADS; i++) work(NULL);
#else
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
#endif
}

int main(void) {
    run_checks();
    printf("%d\n", held);
    return 0;
}
