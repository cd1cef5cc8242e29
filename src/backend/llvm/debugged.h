/* ORC's linking layer for code that a debugger is told about. */
#pragma once

#include "backend/llvm/library.h"

/* An LLVMOrcLLJITBuilderObjectLinkingLayerCreatorFunction. The objects must use the large code
 * model, since their sections may lie anywhere. */
LLVMOrcObjectLayerRef llvm_make_debugged_layer(void *state, LLVMOrcExecutionSessionRef session,
                                               const char *triple);
