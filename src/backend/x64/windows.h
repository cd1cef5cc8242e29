/* What Microsoft's convention changes, in both tiers.
 *
 * Windows' unwinder knows only one shape of prologue, at the function's start, and tells an
 * epilogue by its very instructions. It counts from a *base*: rsp where the prologue ends, which
 * may be at most 240 bytes below the frame pointer. So a frame that has one keeps just the saved
 * registers above its base, and the rest is made afterwards, as an allocation of run-time size is.
 */
#pragma once

#include "backend/x64/compiler.h"

/* A caller leaves that much below its stack arguments, for the callee to use. */
enum { SHADOW_SIZE = 32 };

/* The first four parts of a call, whatever their types. A float takes xmm0 to xmm3 instead. */
static const uint8_t windows_arguments[] = {RCX, RDX, R8, R9};

static inline uint32_t shadow_size(const Compiler *c) {
    return is_windows(c) ? SHADOW_SIZE : 0;
}

/* The call that a JIT needs for a thread-local, with room for what a file has in its place. */
enum { WINDOWS_THREAD_LOCAL_SIZE = 27 };
extern const uint8_t windows_thread_local_call[WINDOWS_THREAD_LOCAL_SIZE];

/* ---- Frames. `saved` has the registers that the function changes, but not a frame pointer. ----
 */

/* From the frame pointer down to the base. */
uint32_t windows_base_distance(RegisterSet saved);
/* The whole prologue and epilogue of a frame with a frame pointer. */
void windows_link_frame(Compiler *c, RegisterSet saved, bool has_roots);
void windows_unlink_frame(Compiler *c, RegisterSet saved);
/* Those of one without, which has `size` bytes below the general registers. */
void windows_enter_frame(Compiler *c, RegisterSet saved, uint32_t size);
void windows_leave_frame(Compiler *c, RegisterSet saved, uint32_t size);
/* Moves rsp down, after touching each page on the way. Only SCRATCH is overwritten. */
void windows_make_room(Assembler *a, uint32_t size);
/* After a call that has a landing. Were it to return into an epilogue, that would be passed over.
 */
void windows_end_covered_call(Assembler *a);

/* ---- Variadic functions ---- */

/* A callee may look for a float in either of its registers. This gives the one that the plan does
 * not, or BANK_NONE for any other part. */
AbiLocation windows_mirror_of(const AbiPlan *plan, uint32_t position);
/* Makes one run of the further arguments, by putting those in registers in the shadow space. */
void windows_save_variadic_registers(Assembler *a, const AbiPlan *plan, Operand shadow);
/* Where that run begins, from the shadow space. */
uint32_t windows_variadic_offset(const AbiPlan *plan);
