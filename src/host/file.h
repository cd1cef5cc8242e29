/* Whole files, read and written. A function that returns an int gives zero, or the errno value of
 * its failure. Symbolic links are followed. */
#pragma once

#include "base/buffer.h"

typedef enum FileKind { FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct FileFacts {
    FileKind kind;
    uint64_t volume, number; /* together they tell one file from every other */
    uint64_t size;
    bool is_readable;
} FileFacts;

int file_examine(const char *path, FileFacts *facts);
bool file_is_regular(const char *path);
/* Whether both lead to one regular file. */
bool file_is_same(const char *one, const char *other);
/* The same, or whether they would once either was written. */
bool file_is_same_place(const char *one, const char *other);
/* Appends the absolute path, without links, of a file that exists. */
int file_resolve(const char *path, Buffer *resolved);

/* Appends all that there is to read. */
int file_read(const char *path, Buffer *contents);
/* The same, but more than `limit` bytes give EFBIG, without being read. */
int file_read_within(const char *path, size_t limit, Buffer *contents);

typedef enum FileMode { FILE_PLAIN, FILE_EXECUTABLE } FileMode;

/* Afterwards the file has all the new bytes, or is as it was. A device or a pipe is simply written
 * to. A closed pipe and a limit on file size are errors, and raise no signal. */
int file_replace(const char *path, const void *bytes, size_t size, FileMode mode);

typedef struct NewFile {
    const char *path;
    const void *bytes;
    size_t size;
    FileMode mode;
} NewFile;

/* As file_replace, and neither is replaced until both are written. `first` may be NULL. `failed` is
 * set to the path that an error is about. */
int file_replace_both(const NewFile *first, const NewFile *second, const char **failed);
