/* What the whole front end shares: memory, names, source files, diagnostics and the way out.
 *
 * The front end gives up the work in hand by jumping to `failure`, once the reason is among the
 * diagnostics. Running out of memory does the same, so no allocation needs a test. */
#pragma once

#include "base/buffer.h"
#include "base/vector.h"
#include "host/jump.h"
#include "lang/syntax/name.h"

enum {
    LIMIT_FILE_MIB = 256,
    LIMIT_MEMORY_MIB = 2048,
    LIMIT_STACK_MIB = 256,
    LIMIT_NESTING = 10000,
    LIMIT_ERRORS = 100,
};

/* Each file has its own run of positions, one for each byte and one for its end. Zero is none. */
typedef uint32_t Position;

typedef struct Source {
    const char *path;
    const char *text; /* without a byte-order mark, and followed by SOURCE_PADDING zeros */
    uint32_t length;
    Buffer contents; /* owns the text */
    Position start;
    bool is_library;     /* part of the standard library, and not on disk */
    bool has_extensions; /* a `.tn` file */
    bool is_argument;    /* text from the command line */
    bool is_ascii;
    uint32_t library_file;  /* the tn_file, once one is needed */
    VECTOR(uint32_t) lines; /* the offset of each line's start, once one is needed */
    uint32_t last_line, last_offset, last_column; /* the latest answer; the next is seldom far */
} Source;

enum { SOURCE_PADDING = 16 };

/* Lines and columns count from 1, and a column counts characters. */
typedef struct Coordinates {
    Source *source;
    uint32_t line, column;
} Coordinates;

/* An error and its notes. */
typedef struct Report {
    Position at;
    uint64_t hash;     /* of its text, less the notes */
    size_t start, end; /* among the diagnostics; finish_reports finds the end */
} Report;

/* Where find_member has first met a name. */
typedef struct FirstMember {
    Position container;
    uint32_t number;
} FirstMember;

typedef struct Syntax {
    SureHeap heap;
    Heap unlimited_heap; /* what `heap` draws on */
    size_t heap_size;
    Heap diagnostics_heap; /* outside the limit, so as to be able to say that it was reached */
    Arena arena;           /* lasts as long as the program */
    Interner names;
    VECTOR(Source *) sources;
    Source *last_source;
    struct WordCache *words;           /* the lexer's */
    VECTOR(FirstMember) first_members; /* by Name */
    Map other_members;                 /* by a container's position and a Name */
    Buffer stack;                      /* the lists and texts that the parser has begun */
    Arena scopes;                      /* the meanings that resolution has in sight */
    VECTOR(struct Meaning *) meanings; /* the innermost of them, by Name */
    bool has_stale_meanings;           /* left in sight by a resolution that was given up */
    VECTOR(const struct BuiltinCall *) builtin_calls; /* those in what was last resolved */
    /* See lang/analysis/reading.c. */
    bool skips_bodies;
    VECTOR(struct SkippedBody *) skipped; /* the user's */
    Buffer diagnostics;
    Report reports[LIMIT_ERRORS];
    uint32_t report_count;
    uint32_t error_count; /* with those that repeat an earlier one, and so have no report */
    bool is_repeating;    /* the latest error was such a one */
    bool has_given_up; /* on the work in hand; a later error in it only follows, and is not reported
                        */
    bool is_exhausted; /* a limit of the whole program was reached, so no other work is tried */
    bool colour;
    const Position *progress; /* where the work stands, if that is known */
    jmp_buf *failure;
    uintptr_t stack_limit;
} Syntax;

/* ---- syntax.c ---- */

/* `failure` is set, and the rest is zero. */
void syntax_start(Syntax *syntax);
void syntax_free(Syntax *syntax);

static inline const char *name_text(const Syntax *syntax, Name name) {
    return interned(&syntax->names, name)->text;
}

static inline size_t name_length(const Syntax *syntax, Name name) {
    return interned(&syntax->names, name)->length;
}

/* The text lasts as long as the program. */
const char *syntax_format(Syntax *syntax, const char *format, ...) PRINTF_LIKE(2, 3);
const char *syntax_format_list(Syntax *syntax, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

/* ---- source.c ---- */

/* A file that cannot be read is an error at `at`. */
Source *source_read(Syntax *syntax, const char *path, Position at);
/* Any file, as `contents` with no text and no positions. */
Source *source_read_bytes(Syntax *syntax, const char *path, Position at);
Source *source_from_text(Syntax *syntax, const char *path, const char *text, size_t length);
Source *source_at(Syntax *syntax, Position at);
char source_byte(Syntax *syntax, Position at);
Coordinates source_coordinates(Syntax *syntax, Position at);

/* ---- diagnostic.c ---- */

void report_error(Syntax *syntax, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void report_note(Syntax *syntax, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void report_error_list(Syntax *syntax, Position at, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
/* Puts the errors in the order of the source, and says if there may be more. */
void finish_reports(Syntax *syntax);
_Noreturn void give_up(Syntax *syntax);
/* False if `work` gave up, after which other work may be tried. */
bool syntax_attempt(Syntax *syntax, void (*work)(void *data), void *data);
_Noreturn void syntax_fail(Syntax *syntax, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void fail_for_depth(Syntax *syntax, Position at);

/* Every recursion that the input can deepen passes through here. */
static inline void check_stack(Syntax *syntax, Position at) {
    if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < syntax->stack_limit))
        fail_for_depth(syntax, at);
}
