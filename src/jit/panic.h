#pragma once

/* A function of the runtime, or NULL. A panic's trace then has the names of the functions in a JIT.
 */
void *jit_runtime_find(const char *name);
