/* Shared libraries, and the symbols of the running process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Library Library;

/* By the name that the system knows it by, or by its path. NULL on failure. */
Library *library_open(const char *name);
/* Why this thread's latest call here failed. */
const char *library_error(void);
/* With a null library, among the symbols that the whole process shares. NULL if there is none. */
void *library_find(Library *library, const char *name);
void library_close(Library *library);

/* False in a program that is linked statically, where a library would bring a second libc. */
bool libraries_can_be_opened(void);

/* A library that was never on a disk, and that a debugger can read all the same. */
typedef struct MemoryLibrary {
    Library *library;
    uint8_t *base; /* where its address zero is */
    int file;
} MemoryLibrary;

bool memory_library_open(MemoryLibrary *opened, const void *bytes, size_t size);
void memory_library_close(const MemoryLibrary *opened);

typedef enum AddressKind { ADDRESS_FUNCTION, ADDRESS_VARIABLE, ADDRESS_THREAD_LOCAL } AddressKind;

/* Of what library_find gave. Some libraries keep constants among their code, and telling those from
 * functions is slow, so it is done only where a function is not expected. */
AddressKind library_address_kind(const void *address, bool is_likely_function);

/* The libraries that a C program gets without naming them. A zeroed one has none open yet. */
typedef struct SystemLibraries {
    Library *opened[3];
} SystemLibraries;

/* Looks in the process, and then in those. */
void *system_find(SystemLibraries *system, const char *name);
void system_close(SystemLibraries *system);
