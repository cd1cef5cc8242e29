/* What ordinary calls and tail calls share. */
#pragma once

#include "builder/value.h"

/* ---- call.c ---- */

/* The signature that the pointer points to. */
Type *use_callee(Builder *b, tn_value handle, IrRef *callee);
/* Checks the arguments against the signature, and gives them with the plan for this call. */
const AbiPlan *use_arguments(Builder *b, Type *signature, const tn_value *args, size_t count,
                             Value **arguments);
/* Of a value that travels by address. */
Address argument_address(Builder *b, const AbiValue *abi, const Value *value);
/* Adds its parts, if it has any, to the draft's operands. */
void push_argument(Builder *b, const AbiPlan *plan, uint32_t index, const Value *value);
uint32_t add_call(Builder *b, const AbiPlan *plan, IrRef callee, uint32_t first_argument);

/* ---- tail_call.c: the area of abi/tail.h ---- */

/* One of `size` bytes in this frame, with the arguments that travel in it; null for a size of 0. */
IrRef new_area(Builder *b, const AbiPlan *plan, const Value *arguments, uint64_t size);
Value receive_from_area(Builder *b, const AbiValue *abi);

/* ---- trampoline.c ---- */

/* Ends the block. Both plans are of Tenon's own convention without an area, and have one result. */
void call_by_trampoline(Builder *b, const AbiPlan *plan, IrRef callee, const Value *arguments);
