/* The direct back end for x86-64 Linux. */
#pragma once

#include "code/backend.h"

extern const Backend x64_backend;
extern const Isa x64_isa;
