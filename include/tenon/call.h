/* Calls. Arguments and results are whole typed values; Tenon follows the signature's convention. */
#ifndef TENON_CALL_H
#define TENON_CALL_H

#include "tenon/handle.h"

/* The further arguments of a variadic call get C's default promotions. */
TN_API tn_value tn_call(tn_builder *b, tn_func callee, const tn_value *args, size_t count);
TN_API tn_value tn_call_indirect(tn_builder *b, tn_value pointer, const tn_value *args,
                                 size_t count);

/* Stores the result of tn_call_indirect in `result`. One that travels by address is made right
 * there, as a C++ object must be, so the callee may have no other way to that place. */
TN_API void tn_call_into(tn_builder *b, tn_place result, tn_value pointer, const tn_value *args,
                         size_t count);

/* Ends the block with a call that replaces the caller's frame, at every optimisation level, so that
 * a chain of any length runs in bounded stack. The caller's locals end before the callee begins.
 *
 * Under Tenon's own convention the callee need only have the caller's flags and result, and the
 * arguments may be any values, of any number and size. Under the C convention it has the caller's
 * own signature, which is not variadic. docs/control.md has the costs, and the targets' limits. */
TN_API void tn_tail_call(tn_builder *b, tn_func callee, const tn_value *args, size_t count);
TN_API void tn_tail_call_indirect(tn_builder *b, tn_value pointer, const tn_value *args,
                                  size_t count);

/* ---- Inside a variadic function. `list` is a place of type TN_C_VA_LIST, and loading and storing
 * it copies it. ---- */

TN_API void tn_va_start(tn_builder *b, tn_place list);
/* The next argument, whose type is one that promotion leaves alone. */
TN_API tn_value tn_va_arg(tn_builder *b, tn_place list, tn_type type);

/* ---- The machine's stack, as a usize; 0 on a target that hides it ---- */

TN_API tn_value tn_return_address(tn_builder *b);
TN_API tn_value tn_frame_address(tn_builder *b);

#endif
