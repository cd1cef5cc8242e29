/* The optimising tier of a direct back end. These serve as a Backend's calls. */
#pragma once

#include "backend/native/mir/machine.h"

void *tier_open(Job *job, const MirMachine *machine);
void tier_compile(void *compiler, Task *task);
void tier_reset(void *compiler);
void tier_close(void *compiler);
