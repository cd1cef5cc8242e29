/* What the two halves of lowering share: lower.c makes a type's outline at once, and lower_record.c
 * answers when the library asks for what was left for later. */
#pragma once

#include "lang/analysis/analysis.h"

tn_type lower_record(Sema *s, Type *type);
/* Whether an array's element type holds that very array type by value. */
bool is_within_its_element(Sema *s, Type *array);
/* The library's flags for a pointer or a slice. */
uint32_t pointer_flags(PointerSize size, Access access);
/* A pointer, or a slice if `size` says so. */
tn_type make_pointer(Sema *s, PointerSize size, tn_type pointee, const tn_pointer_options *options);
/* Lets the library ask for the witnesses of a struct, a union or an error union. */
void promise_witnesses(Sema *s, Type *type, tn_record_options *options);
/* Does work for a callback of the library's, which an error must not jump across. False after one.
 */
bool answer_library(Sema *s, void (*work)(Sema *s, void *data), void *data);
