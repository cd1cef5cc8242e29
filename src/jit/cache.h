/* Compiled code on the disk. An entry is an Object, under the digest of all that it was made from.
 */
#pragma once

#include "compile/compile.h"
#include "host/store.h"
#include "tenon/jit.h"

/* Leaves `store` zeroed if the options name no folder. False after recording an error. */
bool cache_open(tn_context *cx, const tn_jit_options *options, Arena *arena, Store *store);

/* As compile_to_object. Whatever is wrong with the folder or an entry costs only the compiling. */
bool cache_compile(const Store *store, Compilation *c, tn_module *m, bool *was_there);
