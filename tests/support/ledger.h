/* An allocator that counts its blocks, and refuses the request that a test chooses. */
#pragma once

#include "tenon/context.h"
#include "tenon/sugar.h"
#include "tests/support/context.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Ledger {
    atomic_long live_blocks, requests;
    long failing_request; /* counts from 1; zero is never */
    bool keeps_failing;   /* every later request is refused too */
} Ledger;

static inline bool ledger_has_refused(const Ledger *ledger) {
    return ledger->failing_request && ledger->requests >= ledger->failing_request;
}

static inline void *ledger_allocate(void *data, void *block, size_t size) {
    Ledger *ledger = data;
    if (size == 0) {
        ledger->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++ledger->requests == ledger->failing_request) return NULL;
    if (ledger->keeps_failing && ledger_has_refused(ledger)) return NULL;
    ledger->live_blocks += block == NULL;
    return realloc(block, size);
}

static inline tn_context *ledger_context(Ledger *ledger) {
    return tn_context_new(
        TN_OPTIONS(tn_context_options, .allocator = ledger_allocate, .allocator_data = ledger));
}

/* Runs `work` with each of its requests refused in turn, and then with none; it may leak nothing.
 * Returns the number of runs. */
static inline long refuse_each_request(void (*work)(Ledger *ledger)) {
    for (long request = 1;; request++) {
        Ledger ledger = {.failing_request = request};
        work(&ledger);
        assert_int_equal(ledger.live_blocks, 0);
        if (!ledger_has_refused(&ledger)) return request;
    }
}
