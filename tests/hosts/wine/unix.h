/* Wine's way of running a program of the machine that it runs on. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Waits, and gives its exit status. The words end with NULL. */
static inline int run_on_unix(const char *const *words) {
    typedef int (*Spawn)(const char *const *words, int waits);
    void *spawn = (void *)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    return ((Spawn)spawn)(words, TRUE);
}
