#include "ir/draft.h"

#define EACH_VECTOR(X)                                                                       \
    X(leaves), X(code), X(runs), X(blocks), X(entered), X(crossings), X(calls), X(operands), \
        X(cases), X(wides), X(scopes), X(lifetimes), X(variables), X(root_slots)

void draft_reset(Draft *draft) {
#define EMPTY(name) draft->name.count = 0
    EACH_VECTOR(EMPTY);
    draft->sealed_refs = NULL;
    draft->exceptions = NULL;
    arena_rewind(&draft->scratch, (ArenaMark){0});
}

void draft_free(Draft *draft) {
#define FREE(name) vector_free(draft->scratch.heap, &draft->name)
    EACH_VECTOR(FREE);
    arena_free(&draft->scratch);
}
