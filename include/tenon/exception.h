/* Exceptions: throwing values, catching them by type, and cleaning up on the way. They cost the
 * path that does not throw nothing, and pass through C++ frames as C++'s pass through these. They
 * exist on Linux, macOS, and Windows with MinGW; elsewhere each call here is an error.
 *
 *     tn_block outer = tn_current_handler(b), failed = tn_catch_new(b, error_type);
 *     tn_set_handler(b, failed);
 *     tn_value number = tn_call(b, parse, TN_VALUES(text));
 *     tn_set_handler(b, outer);
 *     tn_return(b, number);
 *     tn_position(b, failed);
 *     tn_return(b, tn_member(b, tn_block_param(b, failed, 0), "code"));
 *
 * docs/exceptions.md has the rest. */
#ifndef TENON_EXCEPTION_H
#define TENON_EXCEPTION_H

#include "tenon/handle.h"

/* ---- Handlers ----
 *
 * A handler is a block that exceptions lead to, and tn_block_param gives what it received. It lies
 * within the handler that was current when it was made, which gets whatever it does not catch. It
 * may use the values that were made before all the calls that lead to it, and any local. */

/* Catches a thrown value of this type, which is its parameter. In any module or library, two types
 * are the same if their names and layouts are. */
TN_API tn_block tn_catch_new(tn_builder *b, tn_type type);
/* Catches the exceptions of every language. Its parameter is the exception, to be given to
 * tn_rethrow or tn_release_exception, once. */
TN_API tn_block tn_catch_all_new(tn_builder *b);
/* Runs for every exception that passes, and ends in tn_resume. Its parameters are the exception and
 * its selector, an i32. */
TN_API tn_block tn_cleanup_new(tn_builder *b);

/* Chooses the handler for the calls, throws and checks that are built from now on, whatever their
 * block; a zeroed block is none. Under a handler each of them continues in a block of its own
 * making, and a tail call is an error. */
TN_API void tn_set_handler(tn_builder *b, tn_block handler);
TN_API tn_block tn_current_handler(tn_builder *b);

/* The type of an exception: a pointer to void, which is the unwinder's `_Unwind_Exception *`. */
TN_API tn_type tn_exception_type(tn_context *cx);

/* ---- Throwing. Each but the last ends its block. ---- */

/* The value moves to whoever catches it. If no handler would, nothing is unwound, and it panics. */
TN_API void tn_throw(tn_builder *b, tn_value value);
/* Throws again an exception that was caught. */
TN_API void tn_rethrow(tn_builder *b, tn_value exception);
/* Ends a cleanup: its exception goes on to the handler that the cleanup lies within. */
TN_API void tn_resume(tn_builder *b, tn_block cleanup);
/* Ends an exception's life, and destroys its value as tn_destroy would. */
TN_API void tn_release_exception(tn_builder *b, tn_value exception);

/* ---- Other languages' exceptions ---- */

/* Names the routine that reads this function's tables, such as __gxx_personality_v0, before the
 * function's first handler is made. Its signature does not matter. */
TN_API void tn_set_personality(tn_builder *b, tn_func personality);
/* Catches what that routine matches with `type_info`, such as C++'s _ZTIi for an int. Its parameter
 * is the exception, which C++ wants given to __cxa_begin_catch. */
TN_API tn_block tn_catch_foreign_new(tn_builder *b, tn_global type_info);

/* ---- Landing pads, as LLVM and the Itanium C++ ABI have them. They need a personality. ---- */

typedef enum tn_clause_kind {
    TN_CLAUSE_CLEANUP, /* lands whatever the exception; with a selector of 0 if nothing matches */
    TN_CLAUSE_CATCH,   /* matches `type_info`, or anything if that is zeroed */
    TN_CLAUSE_FILTER,  /* matches what is none of `allowed`, with a negative selector */
} tn_clause_kind;

typedef struct tn_clause {
    tn_clause_kind kind;
    tn_global type_info;
    const tn_global *allowed;
    size_t allowed_count;
} tn_clause;

/* A handler that lies within no other, with one clause or more, tried in order. Its parameters are
 * the exception and the selector, an i32 that tells which clause matched. */
TN_API tn_block tn_landing_new(tn_builder *b, const tn_clause *clauses, size_t count);
/* The selector that a catch clause for `type_info` gives in this function. */
TN_API tn_value tn_selector_value(tn_builder *b, tn_global type_info);
/* Ends the block: an exception that matched no clause goes on to the function's caller. */
TN_API void tn_resume_with(tn_builder *b, tn_value exception, tn_value selector);

#endif
