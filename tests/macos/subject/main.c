/* Defines or replaces some of subject.c's variables, and has it add them up on two threads. */
#include <pthread.h>
#include <stdio.h>

int sum(void);
extern _Thread_local int per_thread_too, per_thread_zero;
extern int *const pointer;

int outside = 100, weak = 1000, optional;
_Thread_local int per_thread_outside = 10000;

static void *print_sum(void *nothing) {
    printf("%d ", sum());
    return nothing;
}

int main(void) {
    per_thread_too += 200000;
    per_thread_zero = 3000000;
    pthread_t thread;
    pthread_create(&thread, NULL, print_sum, NULL);
    pthread_join(thread, NULL);
    printf("%d %d\n", sum(), pointer == &optional);
    return 0;
}
