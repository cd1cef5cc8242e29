/* Many threads ask instances.tn for the same new types at once. It runs under ThreadSanitizer. */
#include "tenon/metadata.h"

#include <pthread.h>
#include <stdio.h>

enum { THREAD_COUNT = 8, TYPE_COUNT = 500 };

const tn_metadata *point(void);
const tn_metadata *node(const tn_metadata *element, size_t count);

typedef struct Worker {
    pthread_t thread;
    pthread_barrier_t *start;
    size_t first;
    const tn_metadata *found[TYPE_COUNT];
} Worker;

static bool is_whole(const tn_metadata *type, size_t count) {
    const tn_descriptor *next = type->descriptor.fields.ptr[0].type;
    return type->arguments.ptr[1] == count && next->child->child == &type->descriptor &&
           type->descriptor.size == (sizeof(void *) + 12 * count + 7) / 8 * 8;
}

static void *work(void *data) {
    Worker *worker = data;
    pthread_barrier_wait(worker->start);
    for (size_t i = 0; i < TYPE_COUNT; i++) {
        size_t count = (worker->first + i) % TYPE_COUNT;
        const tn_metadata *inner = node(point(), count);
        worker->found[count] = is_whole(inner, count) ? node(inner, 2) : NULL;
    }
    return NULL;
}

int main(void) {
    static Worker workers[THREAD_COUNT];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREAD_COUNT);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (Worker){.start = &start, .first = i / 2 * 100};
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i])) return 1;
    }
    for (size_t i = 0; i < THREAD_COUNT; i++) pthread_join(workers[i].thread, NULL);
    size_t agreed = 0;
    for (size_t i = 0; i < THREAD_COUNT; i++)
        for (size_t count = 0; count < TYPE_COUNT; count++)
            agreed += workers[i].found[count] && workers[i].found[count] == workers[0].found[count];
    printf("%zu answers agree\n", agreed);
    return 0;
}
