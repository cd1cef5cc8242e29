/* Under Wine a Windows program and Linux's libraries are in one process. At this address, which
 * both sides know, is a function that finds a symbol in Linux's LLVM. */
#pragma once

#define DOORWAY_ADDRESS 0x600000000000

typedef __attribute__((sysv_abi)) void *(*Doorway)(const char *name);
