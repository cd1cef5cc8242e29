/* Makes stubs a batch at a time. The jumps are written once; their targets are the room's data. */
#include "jit/stubs.h"

enum { BATCH_COUNT = 256 };

typedef struct StubBatch {
    struct StubBatch *next;
    Room room;
    Stub stubs[BATCH_COUNT];
} StubBatch;

static void write_jumps(StubBatch *batch, const Isa *isa) {
    for (size_t i = 0; i < BATCH_COUNT; i++) {
        uint8_t *entry = batch->room.code + i * ISA_JUMP_SIZE;
        uint8_t *target = batch->room.data + i * sizeof(void *);
        isa->write_jump(batch->room.writable_code + i * ISA_JUMP_SIZE, (int32_t)(target - entry));
        batch->stubs[i] = (Stub){.entry = entry, .target = (_Atomic(void *) *)target};
    }
}

static bool add_batch(Stubs *stubs, Memory *memory, Job *job) {
    Demand code = {(uint64_t)BATCH_COUNT * ISA_JUMP_SIZE, ISA_JUMP_SIZE};
    Demand data = {BATCH_COUNT * sizeof(void *), sizeof(void *)};
    StubBatch *batch = heap_allocate(&job->heap, sizeof *batch);
    if (!batch || !memory_take(memory, job, code, data, &batch->room)) {
        heap_free(&job->heap, batch);
        return false;
    }
    batch->next = stubs->batches;
    stubs->batches = batch;
    write_jumps(batch, memory->isa);
    if (!room_seal(&batch->room, job)) return false;
    for (size_t i = 0; i < BATCH_COUNT; i++) stub_free(stubs, &batch->stubs[i]);
    return true;
}

Stub *stub_new(Stubs *stubs, Memory *memory, Job *job) {
    if (!stubs->first_unused && !add_batch(stubs, memory, job)) return NULL;
    Stub *stub = stubs->first_unused;
    if (stub) stubs->first_unused = stub->next_unused;
    return stub;
}

void stub_free(Stubs *stubs, Stub *stub) {
    stub->owner = NULL;
    stub->next_unused = stubs->first_unused;
    stubs->first_unused = stub;
}

void stubs_free(Stubs *stubs, Memory *memory) {
    for (StubBatch *batch; (batch = stubs->batches);) {
        stubs->batches = batch->next;
        memory_return(memory, &batch->room);
        heap_free(&memory->heap, batch);
    }
}
