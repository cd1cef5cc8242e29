/* The LLVM back end, for every target. Each unit is compiled in an LLVM context of its own. */
#pragma once

#include "code/backend.h"

extern const Backend llvm_backend;
