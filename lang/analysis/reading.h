/* From text to resolved trees, for files and for the bodies in them. */
#pragma once

#include "lang/analysis/sema.h"

/* `path` is about to be read from disk. */
void prepare_to_read(Sema *s, const char *path);
Container *read_file(Sema *s, const Source *source);

/* Says that the body will soon be read. */
void expect_body(Sema *s, const FunctionNode *function);
/* A function's body and its count of slots mean nothing until one of the next two has been called.
 * After the first they are there for good. */
void require_body(Sema *s, const FunctionNode *function);
/* The tree may be in the scratch arena, so give the result to return_body before that is rewound.
 */
SkippedBody *borrow_body(Sema *s, const FunctionNode *function);
void return_body(SkippedBody *borrowed);

/* Looks for faults in the bodies that nothing has needed. */
void check_unread_bodies(Sema *s);
