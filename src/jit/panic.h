#pragma once

/* As runtime_find, but a panic's trace then has the names of the functions in a JIT. */
void *jit_runtime_find(const char *name);
