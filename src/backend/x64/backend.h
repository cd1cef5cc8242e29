/* The direct back end for x86-64, under each convention, and its optimising tier. */
#pragma once

#include "code/backend.h"

extern const Backend x64_backend, x64_optimizing_backend;
extern const Backend x64_windows_backend, x64_windows_optimizing_backend;
extern const Isa x64_isa, x64_windows_isa;
