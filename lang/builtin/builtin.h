/* The builtin functions, as the rest of analysis sees them. */
#pragma once

#include "lang/analysis/analysis.h"

/* May give a location, or VALUE_NEVER. */
Value analyze_builtin(Sema *s, const BuiltinCall *call, Type *want);
/* Fails unless there is such a builtin, and it takes that many arguments. */
void check_builtin_call(Sema *s, const BuiltinCall *call);
/* Builds what had to wait for the whole program, such as the names of its errors. */
void builtins_finish(Sema *s);
/* As @errorName. */
Value error_name(Sema *s, Value error);
/* As @sizeOf, whose argument is at `at`. */
Value size_of(Sema *s, Type *type, Position at);
