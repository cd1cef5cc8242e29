/* The direct back end for AArch64. */
#pragma once

#include "code/backend.h"

extern const Backend a64_backend, a64_optimizing_backend;
extern const Isa a64_isa;
