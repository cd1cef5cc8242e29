/* The names of symbols and sections that mean something to an assembler or a linker. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* A dot begins local labels and sections, and LLVM drops a first byte of 1. */
static inline bool name_is_reserved(const char *name) {
    return *name == '.' || *name == '\1' || strncmp(name, "llvm.", strlen("llvm.")) == 0;
}

/* Whether `name` is `family`, or that with a dot and more after it. */
static inline bool section_is_in_family(const char *name, const char *family) {
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

static inline bool section_holds_only_zeros(const char *name) {
    return section_is_in_family(name, ".bss") || section_is_in_family(name, ".tbss");
}
