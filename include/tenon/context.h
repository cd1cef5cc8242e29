/* A context holds a target, the types made for it, and the first error.
 *
 * One thread at a time may use a context and what belongs to it; separate contexts are
 * independent. Contexts, modules, JITs and code may be released in any order. */
#ifndef TENON_CONTEXT_H
#define TENON_CONTEXT_H

#include "tenon/handle.h"

/* Behaves as realloc does, and as free when `size` is 0. Worker threads call it too. */
typedef void *(*tn_allocator)(void *data, void *block, size_t size);

typedef struct tn_context_options {
    size_t size;
    const char *target;   /* a triple in any usual spelling; the default is the host */
    const char *cpu;      /* such as "znver3" or "native"; the default is the target's baseline */
    const char *features; /* such as "+avx2,-fma" */
    tn_allocator allocator;
    void *allocator_data;
} tn_context_options;

/* Returns NULL only when memory runs out. With an unknown target the context has an error that
 * lists the known ones. Every call takes a null context, module or builder as a failure. */
TN_API tn_context *tn_context_new(const tn_context_options *options);
TN_API void tn_context_release(tn_context *cx);

/* The library's version, such as "0.1.0". */
TN_API const char *tn_version(void);

/* ---- Targets ---- */

typedef struct tn_target {
    const char *triple;       /* "x86_64-linux-gnu" */
    const char *architecture; /* "x86_64" */
    const char *system;       /* "linux" */
    const char *environment;  /* "gnu", or "none" */
    uint32_t pointer_size;
    bool big_endian;
} tn_target;

TN_API const tn_target *tn_context_target(const tn_context *cx);

/* The known targets in turn; NULL past the last. */
TN_API const tn_target *tn_target_at(uint32_t index);

/* ---- Source files ---- */

/* Names a file for use in locations. The same path gives the same number. */
TN_API tn_file tn_source_file(tn_context *cx, const char *path);
TN_API const char *tn_source_path(const tn_context *cx, tn_file file);

/* ---- Errors ---- */

typedef enum tn_error_code {
    TN_OK,
    TN_ERROR_MEMORY,   /* an allocation failed */
    TN_ERROR_HANDLE,   /* a null, foreign or stale handle */
    TN_ERROR_ARGUMENT, /* an argument that is out of range, or a missing field */
    TN_ERROR_TYPE,     /* a value or place of the wrong type */
    TN_ERROR_CONST,    /* a write to a const place */
    TN_ERROR_CYCLE,    /* a type that depends on itself; the notes give each link */
    TN_ERROR_CALLBACK, /* a front end's callback reported failure */
    TN_ERROR_LIMIT,    /* a size that overflows, or another stated limit */
    TN_ERROR_FLOW,     /* a missing terminator, or a use that its definition does not dominate */
    TN_ERROR_STATE,    /* a call at the wrong time, such as a second definition */
    TN_ERROR_SYMBOL,   /* a duplicate, undefined or unresolved symbol */
    TN_ERROR_TARGET,   /* an unknown target, or something the target lacks */
    TN_ERROR_BACKEND,  /* a back end is absent or has failed */
    TN_ERROR_OUTPUT,   /* writing a file or linking failed */
} tn_error_code;

typedef struct tn_note {
    tn_location location;
    const char *text;
} tn_note;

typedef struct tn_error {
    tn_error_code code;
    const char *message; /* "demo.src:7:12: tn_store: cannot store u64 in a place of type u8" */
    const char *call;    /* "tn_store" */
    const char *text;    /* "cannot store u64 in a place of type u8" */
    tn_location location;
    tn_type expected, actual; /* the types at odds, where there are any */
    const tn_note *notes;
    uint32_t note_count;
} tn_error;

/* The first error since the last tn_clear_error, or NULL. Nothing is compiled while there is one.
 * A null context has the error of a failed allocation. */
TN_API const tn_error *tn_context_error(const tn_context *cx);

/* Forgets the error, though its texts can be read until 255 more have come. A function that failed
 * stays failed until it is dropped (tn_drop). */
TN_API void tn_clear_error(tn_context *cx);

#endif
