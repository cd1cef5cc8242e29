/* Borrows LLVM's handler of fatal errors, of which a process has one, and which may be the host's.
 */
#pragma once

#include <stdbool.h>

/* Finds what the calls below need in the library `handle`, once. False if it is not there. */
bool llvm_find_fatal_handler(void *handle);

/* Between these two, from any number of threads, a fatal error first goes to `on_fatal`. If that
 * returns, the error is the host's, and is treated as it would have been without Tenon. */
void llvm_borrow_fatal_handler(void (*on_fatal)(const char *reason));
void llvm_return_fatal_handler(void);
