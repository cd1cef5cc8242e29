/* The name of a generic type's instance: the generic's own, with each parameter's name replaced.
 * The compiler and the runtime both include this, so that they name an instance alike. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* A longer name is cut short. */
enum { LONGEST_INSTANCE_NAME = 1000 };

typedef struct Renaming {
    const char *parameter, *argument;
} Renaming;

/* A dot joins the parts of a qualified name, so the T of `main.T` is no parameter. */
static inline bool name_goes_on(char character) {
    return (unsigned char)((character | 0x20) - 'a') < 26 ||
           (unsigned char)(character - '0') < 10 || character == '_' || character == '.' ||
           (unsigned char)character > 127;
}

/* The renaming of the word that begins at `at` in `name`, or NULL. */
static inline const Renaming *renaming_at(const char *name, const char *at,
                                          const Renaming *renamings, size_t count) {
    if (at > name && name_goes_on(at[-1])) return NULL;
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(renamings[i].parameter);
        if (length && strncmp(at, renamings[i].parameter, length) == 0 && !name_goes_on(at[length]))
            return &renamings[i];
    }
    return NULL;
}

/* Returns the length of the text, which gets no zero after it. */
static inline size_t name_instance(const char *generic, const Renaming *renamings, size_t count,
                                   char text[LONGEST_INSTANCE_NAME]) {
    size_t length = 0;
    for (const char *at = generic; *at && length < LONGEST_INSTANCE_NAME;) {
        const Renaming *renaming = renaming_at(generic, at, renamings, count);
        if (!renaming) {
            text[length++] = *at++;
            continue;
        }
        for (const char *next = renaming->argument; *next && length < LONGEST_INSTANCE_NAME;)
            text[length++] = *next++;
        at += strlen(renaming->parameter);
    }
    return length;
}
