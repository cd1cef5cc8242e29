/* Functions: their types, their instances and their bodies. */
#pragma once

#include "lang/analysis/analysis.h"

/* ---- function.c ---- */

/* Evaluates a prototype in the current frame. `function` is NULL for a bare function type. */
Type *prototype_type(Sema *s, const FunctionNode *node, Function *function);
/* Evaluates the result type in the current frame; an error set that it infers is the function's. */
Type *prototype_result(Sema *s, const FunctionNode *node, Function *function);
/* Whether an instance takes the argument as part of itself, and not at run time. */
static inline bool is_bound_argument(Value argument) {
    return argument.kind != VALUE_RUNTIME;
}

/* Sees to it that the body is built, if the function can run. */
void function_require(Sema *s, Function *function);
/* Builds the body now, unless that has been begun. An error in it does not stop the caller. */
void function_build(Sema *s, Function *function);
/* Builds its text as the body of the C `main`. */
void function_build_as_main(Sema *s, Function *function, tn_func c_main);
/* Ends the C `main` with the status for what the program's own gives, unless that never comes. */
void return_exit_status(Sema *s, Value result);
/* A copy that lasts, if the function stands for a call in progress. */
Function *function_kept(Sema *s, const Function *function);

/* ---- call.c ---- */

/* The first arguments are values already, and the rest are still to be analysed. */
typedef struct Arguments {
    const Value *values;
    uint32_t value_count;
    NodeList nodes;
    Position callee_at;       /* may be zero */
    const Signature *seen_as; /* the callee's, which a coercion may have made less generic */
} Arguments;

/* Argument `index`, coerced to `type` unless that is NULL. */
Value call_argument(Sema *s, const Arguments *arguments, uint32_t index, Type *type,
                    bool at_comptime);
/* The arguments have their parameters' types. */
Value call_at_runtime(Sema *s, Value callee, const Value *arguments, uint32_t count, CallMode mode);

/* ---- instance.c ---- */

/* The instance for these arguments. One without a type is passed at run time, as it is declared. */
Function *function_instance(Sema *s, Function *generic, Value *arguments);
/* A call that needs the function's text: it is generic, inline, or made at compile time. */
Value call_specially(Sema *s, Function *function, const Arguments *arguments, CallMode mode);
