/* The objects and handles that every other header speaks of.
 *
 * A handle is an index together with its owner's serial number, so one that is foreign or stale is
 * an error and never a crash. A call that fails returns a zeroed handle; no other has an `owner` of
 * zero. Later calls pass it along, and only the first error is kept, so a front end need not test
 * each result.
 *
 * An options struct begins with its own size, which the caller sets to `sizeof` the struct. A zero
 * member means the default, and a null pointer in place of the struct means all defaults. */
#ifndef TENON_HANDLE_H
#define TENON_HANDLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TN_EXTERN_ extern "C"
#else
#define TN_EXTERN_ extern
#endif
#ifdef __GNUC__
#define TN_API TN_EXTERN_ __attribute__((visibility("default")))
#else
#define TN_API TN_EXTERN_
#endif

typedef struct tn_context tn_context;
typedef struct tn_module tn_module;
typedef struct tn_builder tn_builder;

/* clang-format off */
/* Owned by a context. */
typedef struct tn_type { uint32_t owner, index; } tn_type;

/* Owned by a module. What functions and globals have in common is done on their `symbol`. */
typedef struct tn_const { uint32_t owner, index; } tn_const;
typedef struct tn_symbol { uint32_t owner, index; } tn_symbol;
typedef struct tn_func { tn_symbol symbol; } tn_func;
typedef struct tn_global { tn_symbol symbol; } tn_global;

/* Owned by a function under construction, and stale once it ends. */
typedef struct tn_value { uint32_t owner, index; } tn_value;
typedef struct tn_place { uint32_t owner, index; } tn_place;
typedef struct tn_block { uint32_t owner, index; } tn_block;
/* clang-format on */

/* A source file's name, from tn_source_file. Zero is no file. */
typedef uint32_t tn_file;

/* A position in a front end's source. Lines and columns count from 1; zero is unknown. */
typedef struct tn_location {
    tn_file file;
    uint32_t line;
    uint32_t column;
} tn_location;

/* An integer of up to 128 bits; a negative one is in two's complement. */
typedef struct tn_wide {
    uint64_t low, high;
} tn_wide;

/* A function's address. Cast it to the function's own pointer type before calling. */
typedef void (*tn_function_pointer)(void);

#endif
