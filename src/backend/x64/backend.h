/* What the rest of the library asks of the direct back end. A call that fails has failed its job.
 */
#pragma once

#include "code/binding.h"
#include "code/job.h"

/* One thread's scratch memory, and the owner of the code that it has compiled. */
typedef struct X64Compiler X64Compiler;
/* A function's machine code, whose relocations name SymbolIds. It serves an object file and a JIT
 * alike, and depends on nothing but the function and the options. */
typedef struct X64Code X64Code;

/* The job outlives the compiler. */
X64Compiler *x64_compiler_new(Job *job);
/* Forgets all code and any failure, but keeps the memory. The job may be started again. */
void x64_compiler_reset(X64Compiler *compiler);
void x64_compiler_free(X64Compiler *compiler);

/* May run while the front end goes on, so it reads only what never changes in a Symbol. */
const X64Code *x64_compile(X64Compiler *compiler, const IrFunction *function);

/* For the next calls the module has passed module_check, and `code` has, by SymbolId, that of each
 * defined function. */

/* Appends an ELF object of the whole module. */
bool x64_write_object(Job *job, const X64Code *const *code, Buffer *object);

/* ---- In a JIT. An engine outlives its images, and neither needs the module once loaded. ---- */

typedef struct X64Engine X64Engine;
typedef struct X64Image X64Image;

X64Engine *x64_engine_new(Job *job);
void x64_engine_free(X64Engine *engine);

X64Image *x64_load(X64Engine *engine, Job *job, const X64Code *const *code, const Binding *binding);
void x64_unload(X64Engine *engine, X64Image *image);
