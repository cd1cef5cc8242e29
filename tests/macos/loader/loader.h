/* A stand-in for dyld and libSystem, just large enough to run the tests' programs on Linux. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Noreturn void refuse(const char *what, const char *name);

/* ---- image.c: one file, in memory ---- */

enum { MOST_PARTS = 16 };

typedef struct Image {
    struct Image *next;
    char *path;
    const char *install_name;         /* NULL for the executable */
    const char *needs[MOST_PARTS];    /* the libraries that it names, by their ordinal less one */
    struct Image *needed[MOST_PARTS]; /* NULL for libSystem */
    uint32_t need_count, users;
    bool is_local, has_thread_locals;
    uint8_t *header;
    size_t size, file_size;
    uintptr_t slide;
    const uint8_t *file;
} Image;

typedef struct Contents {
    uint8_t *start;
    size_t size;
} Contents;

/* False if the file is no Mach-O for this processor. */
bool image_map(Image *image, const char *path);
/* Once those that it needs are loaded. It runs the constructors. */
void image_start(Image *image);
void image_unmap(Image *image);

void *image_entry(const Image *image);
Contents image_section(const void *header, const char *name);
/* These two leave out a name's underscore, and give NULL for none. */
void *image_export(const Image *image, const char *name);
const char *image_name_before(const Image *image, const void *address, void **start);

/* ---- dyld.c ---- */

/* Among the images that are not local, and then in libSystem. */
void *find_anywhere(const char *name);
int macos_version(void);

/* ---- libSystem. Each file lists what it has, and glibc passes for the rest. ---- */

typedef struct Export {
    const char *name;
    void *address;
} Export;

extern const Export dyld_exports[], file_exports[], memory_exports[], thread_exports[];

/* system.c: NULL if it has no such name. */
void *system_address(const char *name);

/* memory.c: writable zeros, aligned to a Mac's page. */
void *map_zeros(size_t size);

/* threads.c: an image's thread-locals start as those bytes, and then zeros. Gives where they are
 * from the thread's pointer. */
intptr_t start_thread_locals(Contents first_values, size_t whole_size);
/* A descriptor's function. Its third word holds the variable's distance from the thread's pointer.
 */
void find_thread_local(void);
bool has_started_threads(void);

/* The variadic arguments after `last`, as a list. On arm64 Apple passes them in words on the stack,
 * as the standard does once the registers are used up. A list of Apple's is the first word of the
 * standard's, whose last counts the registers left. */
#ifdef __aarch64__
typedef void *AppleList;
#define LIST(apple) (*(va_list *)(void *[]){apple, NULL, NULL, NULL})
#define START_LIST(list, last) \
    va_list list;              \
    va_start(list, last);      \
    ((void **)&(list))[3] = NULL
#else
typedef va_list AppleList;
#define LIST(apple) apple
#define START_LIST(list, last) \
    va_list list;              \
    va_start(list, last)
#endif
