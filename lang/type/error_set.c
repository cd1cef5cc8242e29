/* Errors and their sets, among them the sets that function bodies imply. */
#include "lang/analysis/function.h"

#include <stdlib.h>

typedef struct Inclusion {
    struct Inclusion *next;
    Type *set;
} Inclusion;

uint32_t error_code(Sema *s, Name name) {
    uint32_t code = (uint32_t)map_get(&s->error_codes, name);
    if (code) return code;
    if (s->error_names.count == UINT16_MAX)
        fail_for_good(s, s->at, "a program is limited to %d errors", UINT16_MAX);
    vector_add(&s->syntax.heap, &s->error_names, name);
    map_set(&s->syntax.heap, &s->error_codes, name, s->error_names.count);
    return s->error_names.count;
}

static int compare_codes(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

Type *make_error_set_type(Sema *s, const uint32_t *codes, uint32_t count) {
    ArenaMark mark = arena_mark(&s->scratch);
    ErrorSet set = {.codes = arena_copy(&s->scratch, codes, count * sizeof *codes)};
    if (count > 1) qsort(set.codes, count, sizeof *codes, compare_codes);
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || set.codes[i] != set.codes[i - 1]) set.codes[set.count++] = set.codes[i];
    Type *type = type_interned(s, &(Type){TYPE_ERROR_SET, .errors = &set});
    arena_rewind(&s->scratch, mark);
    return type;
}

Type *make_inferred_error_set_type(Sema *s, Function *function) {
    Type *type = NEW(s, Type);
    *type = (Type){TYPE_ERROR_SET, .errors = NEW(s, ErrorSet)};
    *type->errors = (ErrorSet){.is_inferred = true, .function = function};
    return type;
}

/* Where `code` is, or belongs. */
static uint32_t code_position(const ErrorSet *set, uint32_t code) {
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set->codes[middle] < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds(const ErrorSet *set, uint32_t code) {
    uint32_t at = code_position(set, code);
    return set->is_any || (at < set->count && set->codes[at] == code);
}

static void add_code(Sema *s, ErrorSet *set, uint32_t code) {
    if (holds(set, code)) return;
    if (set->count == set->capacity) {
        set->capacity = 2 * set->capacity + 4;
        uint32_t *grown = NEW_ARRAY(s, uint32_t, set->capacity);
        for (uint32_t i = 0; i < set->count; i++) grown[i] = set->codes[i];
        set->codes = grown;
    }
    uint32_t at = code_position(set, code);
    memmove(set->codes + at + 1, set->codes + at, (set->count++ - at) * sizeof code);
    set->codes[at] = code;
}

static void add_codes(Sema *s, ErrorSet *to, const ErrorSet *from) {
    to->is_any |= from->is_any;
    for (uint32_t i = 0; i < from->count; i++) add_code(s, to, from->codes[i]);
}

static bool is_open(const ErrorSet *set) {
    return set->is_inferred && !set->is_resolved;
}

static bool is_growing(const ErrorSet *set) {
    return is_open(set) && set->function->progress == IN_PROGRESS;
}

/* Adds to `root` all that `set` reaches. Sets may include one another in a ring. */
static void gather(Sema *s, ErrorSet *root, ErrorSet *set) {
    check_stack(&s->syntax, s->at);
    if (is_growing(set)) {
        root->is_partial = true;
        fail(s, "unable to resolve inferred error set of '%s' while its body is being analyzed",
             function_name(s, set->function));
    }
    if (is_open(set)) function_build(s, set->function);
    root->is_partial |= is_open(set) && set->function->progress == FAILED;
    set->gathered_for = root;
    if (set != root) add_codes(s, root, set);
    for (Inclusion *next = is_open(set) ? set->inclusions : NULL; next; next = next->next)
        if (next->set->errors->gathered_for != root) gather(s, root, next->set->errors);
}

/* As many of its errors as can be known. */
static const ErrorSet *gathered(Sema *s, Type *type) {
    ErrorSet *set = type->errors;
    if (!is_open(set)) return set;
    gather(s, set, set);
    set->is_resolved = !set->is_partial;
    return set;
}

const ErrorSet *error_set_resolve(Sema *s, Type *type) {
    const ErrorSet *set = gathered(s, type);
    if (set->is_partial) give_up(&s->syntax);
    return set;
}

/* Bodies that wait on one another each hold a builder, so a long chain is not followed. */
enum { MOST_NESTED_BODIES = 256 };

bool error_set_is_empty(Sema *s, Type *type) {
    ErrorSet *set = type->errors;
    if (!is_open(set)) return !set->is_any && set->count == 0;
    if (is_growing(set) || set->is_being_searched || s->body_depth >= MOST_NESTED_BODIES)
        return false;
    if (!s->now.types_only) function_build(s, set->function);
    bool is_empty = set->function->progress == FINISHED && !set->is_any && set->count == 0;
    set->is_being_searched = true;
    s->body_depth++;
    for (Inclusion *next = set->inclusions; is_empty && next; next = next->next)
        is_empty = error_set_is_empty(s, next->set);
    s->body_depth--;
    set->is_being_searched = false;
    return set->is_resolved = is_empty;
}

bool error_set_has(Sema *s, Type *set, uint32_t code) {
    return holds(set->errors, code) || holds(error_set_resolve(s, set), code);
}

static void include(Sema *s, ErrorSet *to, Type *from) {
    if (!is_open(from->errors)) {
        add_codes(s, to, from->errors);
    } else if (!to->inclusions || to->inclusions->set != from) {
        Inclusion *inclusion = NEW(s, Inclusion);
        *inclusion = (Inclusion){to->inclusions, from};
        to->inclusions = inclusion;
    }
}

bool error_set_accepts(Sema *s, Type *to, Type *from) {
    if (to == from || to->errors->is_any || from->errors->known_within == to->errors) return true;
    if (is_growing(to->errors)) {
        include(s, to->errors, from);
        from->errors->known_within = to->errors;
        return true;
    }
    const ErrorSet *wider = error_set_resolve(s, to);
    if (wider->is_any) return true;
    const ErrorSet *narrower = gathered(s, from);
    for (uint32_t i = 0; i < narrower->count; i++)
        if (!holds(wider, narrower->codes[i])) return false;
    if (!narrower->is_any) from->errors->known_within = wider;
    return !narrower->is_any;
}

Type *error_set_merge_all(Sema *s, Type *const *sets, size_t count) {
    if (count == 1) return sets[0];
    /* By halves, since one at a time would make a set of each size. */
    Type *first = error_set_merge_all(s, sets, count / 2);
    return error_set_merge(s, first, error_set_merge_all(s, sets + count / 2, count - count / 2));
}

Type *error_set_merge(Sema *s, Type *a, Type *b) {
    if (a == b) return a;
    if (a == s->types.anyerror || b == s->types.anyerror) return s->types.anyerror;
    const ErrorSet *first = error_set_resolve(s, a), *second = error_set_resolve(s, b);
    if (first->is_any || second->is_any) return s->types.anyerror;
    uint32_t *codes = SCRATCH_ARRAY(s, uint32_t, first->count + second->count);
    for (uint32_t i = 0; i < first->count; i++) codes[i] = first->codes[i];
    for (uint32_t i = 0; i < second->count; i++) codes[first->count + i] = second->codes[i];
    return make_error_set_type(s, codes, first->count + second->count);
}
