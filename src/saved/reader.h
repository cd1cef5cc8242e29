/* What the files that read a module share. The bytes may be anything. After the first fault, which
 * is the context's error, each call here gives zero or NULL. */
#pragma once

#include "saved/format.h"
#include "saved/saved.h"

typedef struct Input {
    const uint8_t *next, *end;
} Input;

typedef struct Reader {
    tn_context *cx;
    tn_module *m;
    bool is_trusted;
    Input in;
    Arena *kept, scratch;

    tn_file *files; /* each of these three is by stored number */
    struct TypeEntry *types;
    const AbiPlan **plans;
    uint32_t file_count, type_count, plan_count;
    struct Reader **link; /* by which the types' callbacks find it, while it lasts */
    VECTOR(uint32_t) awaited;

    /* Of the body that is being read. */
    VECTOR(uint32_t) operands;
    VECTOR(IrCall) calls;
    VECTOR(IrCase) cases;
    VECTOR(uint128) wides;
} Reader;

static inline bool has_failed(const Reader *r) {
    return r->cx->error.code != TN_OK;
}

void reader_fail(Reader *r, const char *fault) __attribute__((cold));

/* `fault` is such as "an alias has no definition". */
static inline bool expect(Reader *r, bool holds, const char *fault) {
    if (UNLIKELY(!holds)) reader_fail(r, fault);
    return holds;
}

uint128 take_wide(Reader *r);
uint64_t take_long(Reader *r, uint64_t highest);
int64_t take_signed(Reader *r);
/* Of things that take at least a byte each, so that no list outgrows the input. */
uint32_t take_count(Reader *r);
const uint8_t *take_bytes(Reader *r, uint64_t size);
/* It points into the input, and may be NULL. */
const char *take_text(Reader *r);
/* The same, copied to `kept`. */
const char *take_kept_text(Reader *r);
tn_location take_location(Reader *r);
/* A meaning that the vocabulary has given. */
uint32_t known_word(Reader *r, uint32_t meaning);

static inline uint32_t take_up_to(Reader *r, uint32_t highest) {
    if (LIKELY(r->in.next < r->in.end && *r->in.next < 0x80 && *r->in.next <= highest))
        return *r->in.next++;
    return (uint32_t)take_long(r, highest);
}

static inline uint32_t take_number(Reader *r) {
    return take_up_to(r, UINT32_MAX);
}

static inline bool take_bool(Reader *r) {
    return take_up_to(r, 1);
}

/* read.c */
Symbol *take_symbol(Reader *r);

/* read_type.c. A handle may be an alias's, and only the second may be zeroed without a fault. */
void read_types(Reader *r);
void read_plans(Reader *r);
tn_type take_type(Reader *r);
tn_type take_type_or_none(Reader *r);
const AbiPlan *take_plan(Reader *r);
/* Fails unless this release has worked out what the one that saved the module had. */
bool check_fingerprint(Reader *r, uint32_t stored, uint32_t found, const Type *type);

/* read_body.c */
void read_body(Reader *r, Symbol *function);
