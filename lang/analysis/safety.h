/* Safety checks and panics whose messages show values. */
#pragma once

#include "lang/analysis/sema.h"

/* As emit_check, and the message goes on with the number. */
void emit_check_of(Sema *s, tn_value condition, const char *cause, Value number);
/* The same with two sizes, which take the places of the {} in the detail. */
void emit_check_of_two(Sema *s, tn_value condition, const char *cause, const char *detail,
                       Value first, Value second);
/* Ends the path with a panic that shows a string, after the cause if there is one. */
Value emit_panic_with_text(Sema *s, const char *cause, Value text);
