/* Where a linker would find a name among the libraries that every C program gets. */
#pragma once

#include "host/library.h"

/* Whether those of this process are the ones that a linker would read, and hold all that it would
 * find but for the names of system_is_linked_in. */
bool system_symbols_are_known(void);
/* Whether a linker may define the name itself, or take it from an archive. */
bool system_is_linked_in(const char *name);

typedef struct SystemSymbol {
    const char *library; /* NULL if none has it */
    const char *version; /* the default one; it lasts until system_close */
    AddressKind kind;
} SystemSymbol;

/* `system` serves these calls alone. */
SystemSymbol system_symbol(SystemLibraries *system, const char *name);
