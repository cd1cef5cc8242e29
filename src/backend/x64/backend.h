/* The direct back end for x86-64 with ELF, and its optimising tier. */
#pragma once

#include "code/backend.h"

extern const Backend x64_backend, x64_optimizing_backend;
extern const Isa x64_isa;
