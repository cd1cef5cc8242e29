/* A jump out of a recursion that touches neither the signal mask nor the frames that it leaves. */
#pragma once

#include <setjmp.h>

#ifdef _WIN32
#define JUMP_MARK(buffer) _setjmp(buffer, NULL)
#define JUMP_BACK(buffer) longjmp(buffer, 1)
#else
#define JUMP_MARK(buffer) _setjmp(buffer)
#define JUMP_BACK(buffer) _longjmp(buffer, 1)
#endif
