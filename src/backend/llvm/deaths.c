/* A ring of the latest deaths, for the whole process. */
#include "backend/llvm/deaths.h"

#include "host/thread.h"

#include <stdio.h>

enum { REMEMBERED = 256 };

static struct {
    Lock lock;
    _Atomic uint32_t count; /* ever; the oldest make way */
    struct {
        DeathKey key;
        char reason[DEATH_REASON_SIZE];
    } entries[REMEMBERED];
} deaths;

DeathKey death_key_with_number(DeathKey key, uint64_t number) {
    return hash_mix(key, number) | 1;
}

DeathKey death_key_with_text(DeathKey key, const char *text) {
    return death_key_with_number(key, text ? hash_bytes(text, strlen(text)) : 0);
}

DeathKey death_key_of_settings(const Job *job) {
    const tn_context *cx = job->module->cx;
    const char *texts[] = {cx->target->facts.triple, cx->cpu, cx->features};
    DeathKey key = job->options.optimization;
    for (size_t i = 0; i < COUNT_OF(texts); i++) key = death_key_with_text(key, texts[i]);
    return key;
}

bool llvm_has_died(void) {
    return deaths.count > 0;
}

void death_remember(DeathKey key, const char *reason) {
    lock_take(&deaths.lock);
    uint32_t at = deaths.count++ % REMEMBERED;
    deaths.entries[at].key = key;
    snprintf(deaths.entries[at].reason, DEATH_REASON_SIZE, "%.*s", DEATH_REASON_SIZE - 1, reason);
    lock_drop(&deaths.lock);
}

bool death_recall(DeathKey key, char reason[DEATH_REASON_SIZE]) {
    if (!llvm_has_died()) return false;
    lock_take(&deaths.lock);
    uint32_t at = 0;
    while (at < REMEMBERED && deaths.entries[at].key != key) at++;
    if (at < REMEMBERED) memcpy(reason, deaths.entries[at].reason, DEATH_REASON_SIZE);
    lock_drop(&deaths.lock);
    return at < REMEMBERED;
}
