/* Blocks, and the terminators that end them. Each block that can be reached needs exactly one. */
#ifndef TENON_CONTROL_H
#define TENON_CONTROL_H

#include "tenon/handle.h"

TN_API tn_block tn_block_new(tn_builder *b);
/* A block whose parameters are given by each tn_jump_with to it. */
TN_API tn_block tn_block_new_with(tn_builder *b, const tn_type *params, size_t count);
/* Available once the builder has been positioned in the block. */
TN_API tn_value tn_block_param(tn_builder *b, tn_block block, uint32_t index);

/* Goes on at the end of `block`. A block may be left unfinished and taken up again. Some calls
 * continue in a block of their own making, so note tn_current_block before leaving one. */
TN_API void tn_position(tn_builder *b, tn_block block);
TN_API tn_block tn_current_block(tn_builder *b);
/* Whether the current block has its terminator. */
TN_API bool tn_is_terminated(tn_builder *b);

TN_API void tn_jump(tn_builder *b, tn_block target);
TN_API void tn_jump_with(tn_builder *b, tn_block target, const tn_value *args, size_t count);

typedef enum tn_hint { TN_HINT_NONE, TN_HINT_LIKELY, TN_HINT_UNLIKELY } tn_hint;

TN_API void tn_branch(tn_builder *b, tn_value condition, tn_block if_true, tn_block if_false);
/* The hint is about the condition being true. */
TN_API void tn_branch_hinted(tn_builder *b, tn_value condition, tn_block if_true, tn_block if_false,
                             tn_hint hint);

/* The values from `first` to `last`, both included; they are constants of the switch's type. */
typedef struct tn_case {
    tn_value first, last;
    tn_block target;
} tn_case;

/* On an integer, an enum or a bool. Cases may not overlap; a zeroed `last` means `first`. */
TN_API void tn_switch(tn_builder *b, tn_value value, const tn_case *cases, size_t count,
                      tn_block otherwise);

/* The address of a block, as a `[*]const u8` that is not null: C's `&&label`. The block has no
 * parameters and is not the entry. The constant can go into a global, and tn_const_value makes a
 * value of it. It can be stored, cast, compared with and subtracted from the function's other such
 * addresses, but points to nothing that can be read, and means nothing in another function. */
TN_API tn_const tn_block_address(tn_builder *b, tn_block block);
/* Jumps to the block whose address a pointer of any type holds. That is one of `targets`, or with a
 * count of zero any block whose address the function takes, before or after this call. */
TN_API void tn_jump_indirect(tn_builder *b, tn_value address, const tn_block *targets,
                             size_t count);

TN_API void tn_return(tn_builder *b, tn_value value);
TN_API void tn_return_void(tn_builder *b);
/* Promises that control never gets here. */
TN_API void tn_unreachable(tn_builder *b);
/* Stops the program with the machine's illegal instruction. */
TN_API void tn_trap(tn_builder *b);
/* Calls the panic handler with `cause` and the current location. */
TN_API void tn_panic(tn_builder *b, const char *cause);

/* Panics unless `condition` holds. It is no terminator, and cheaper to compile than a branch. */
TN_API void tn_check(tn_builder *b, tn_value condition, const char *cause);

/* The same two, with up to four values for the message, which is "cause: detail", or the detail
 * alone when `cause` is NULL. Each {} in the detail shows the next value: a number, an enum's
 * number, a bool, a pointer, or a slice of bytes as text. A front end's own handler gets only the
 * cause.
 *
 *     tn_check_with(b, fits, "index out of bounds", "index {}, length {}", TN_VALUES(i, n)); */
TN_API void tn_panic_with(tn_builder *b, const char *cause, const char *detail,
                          const tn_value *values, size_t count);
TN_API void tn_check_with(tn_builder *b, tn_value condition, const char *cause, const char *detail,
                          const tn_value *values, size_t count);

#endif
