/* Most of a program's tree is its functions' bodies, and most of those are needed once. So the
 * parser may skip them. Each is then parsed and resolved just before it is built, while it all fits
 * in the processor's cache, and its memory serves for the next. A body of the standard library's
 * that nothing needs is never read at all.
 *
 * A file's faults decide which other errors are shown, so they cannot be reported that late. The
 * first one ends the compilation, and asks for another that skips nothing. */
#include "lang/analysis/reading.h"

#include "host/clock.h"
#include "host/file.h"
#include "lang/builtin/builtin.h"

typedef struct Reading {
    double began;
    uint32_t error_count;
} Reading;

static Reading begin_reading(Sema *s) {
    Syntax *syntax = &s->syntax;
    if (syntax->skips_bodies) {
        if (syntax->has_given_up) give_up(syntax);
        s->needs_second_try = syntax->is_exhausted = true; /* unless it reaches its end */
    }
    return (Reading){clock_seconds(), syntax->error_count};
}

static void end_reading(Sema *s, Reading reading) {
    Syntax *syntax = &s->syntax;
    s->parse_seconds += clock_seconds() - reading.began;
    if (!syntax->skips_bodies) return;
    if (syntax->error_count != reading.error_count) give_up(syntax);
    s->needs_second_try = syntax->is_exhausted = false;
}

static void check_builtin(Sema *s, void *call) {
    check_builtin_call(s, call);
}

/* A misspelt builtin is an error even where analysis never comes. */
static void check_builtins(Sema *s) {
    VECTOR_EACH (call, &s->syntax.builtin_calls) {
        if (s->syntax.skips_bodies)
            check_builtin_call(s, *call);
        else
            attempt(s, check_builtin, (void *)*call);
    }
}

/* ---- Files ---- */

/* A second try could not read a pipe again, so after this none will be needed. */
void prepare_to_read(Sema *s, const char *path) {
    if (!s->syntax.skips_bodies || file_is_regular(path)) return;
    check_unread_bodies(s);
    s->syntax.skips_bodies = false;
}

Container *read_file(Sema *s, const Source *source) {
    Reading reading = begin_reading(s);
    Container *file = parse_file(&s->syntax, source);
    resolve_file(&s->syntax, file);
    if (!source->is_library) check_builtins(s);
    end_reading(s, reading);
    return file;
}

/* ---- Bodies ---- */

/* A type keeps pointing to its container's text, so a body that holds one always lasts. */
static void read_into(Sema *s, SkippedBody *skipped, Arena *arena) {
    Syntax *syntax = &s->syntax;
    if (syntax->has_given_up) give_up(syntax);
    Reading reading = begin_reading(s);
    Node *body = parse_skipped_body(syntax, skipped, arena);
    if (skipped->holds_container && arena != &syntax->arena)
        body = parse_skipped_body(syntax, skipped, &syntax->arena);
    skipped->function->body = body;
    resolve_skipped_body(syntax, skipped);
    if (skipped->is_unchecked) check_builtins(s);
    s->checked_body_count += skipped->is_unchecked;
    skipped->is_unchecked = false;
    end_reading(s, reading);
}

static SkippedBody *skipped_body(const FunctionNode *function) {
    Node *body = function->body;
    return body && body->kind == NODE_SKIPPED_BODY ? AS(SkippedBody, body) : NULL;
}

/* The text was skimmed too long ago to be in the cache. */
void expect_body(Sema *s, const FunctionNode *function) {
    enum { CACHE_LINE = 64, MOST_BYTES = 1024 };
    const SkippedBody *skipped = skipped_body(function);
    if (!skipped) return;
    const Source *source = source_at(&s->syntax, skipped->node.at);
    const char *text = source->text + (skipped->node.at - source->start);
    uint64_t size = min_u64(skipped->end - skipped->node.at, MOST_BYTES);
    for (uint64_t i = 0; i < size; i += CACHE_LINE) __builtin_prefetch(text + i);
    __builtin_prefetch(text + size);
}

void require_body(Sema *s, const FunctionNode *function) {
    SkippedBody *skipped = skipped_body(function);
    if (skipped) read_into(s, skipped, &s->syntax.arena);
}

SkippedBody *borrow_body(Sema *s, const FunctionNode *function) {
    SkippedBody *skipped = skipped_body(function);
    if (skipped) read_into(s, skipped, &s->scratch);
    return skipped;
}

void return_body(SkippedBody *borrowed) {
    if (borrowed && !borrowed->holds_container) borrowed->function->body = &borrowed->node;
}

void check_unread_bodies(Sema *s) {
    ArenaMark scratch = arena_mark(&s->scratch);
    VECTOR_EACH (skipped, &s->syntax.skipped) {
        if (s->checked_body_count == s->syntax.skipped.count) return;
        if (!(*skipped)->is_unchecked) continue;
        return_body(borrow_body(s, (*skipped)->function));
        arena_rewind(&s->scratch, scratch);
    }
}
