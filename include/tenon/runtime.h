/* The runtime library (libtenon-runtime), for hosts and for generated code. It needs neither
 * libtenon nor LLVM, and may be called from any thread. */
#ifndef TENON_RUNTIME_H
#define TENON_RUNTIME_H

#include "tenon/describe.h"

/* Entry points return these numbers, so they never change. */
typedef enum tn_status {
    TN_STATUS_OK = 0,
    TN_STATUS_NO_FUNCTION = 1,
    TN_STATUS_CUT_SHORT = 2,
    TN_STATUS_LEFT_OVER = 3,
    TN_STATUS_INVALID_VALUE = 4, /* one that its type cannot hold, or a NaN */
    TN_STATUS_TOO_LARGE = 5,     /* past a limit below */
    TN_STATUS_NO_MEMORY = 6,
    TN_STATUS_NO_ENCODING = 7,
    TN_STATUS_MISMATCH = 8,
    TN_STATUS_BAD_FILE = 9, /* missing, unreadable, damaged, or no library */
    TN_STATUS_NO_TABLE = 10,
    TN_STATUS_OTHER_VERSION = 11,
    TN_STATUS_PANIC = 12,          /* a safety check failed, under an entry point or a guard */
    TN_STATUS_CANNOT_MIGRATE = 13, /* a reload would lose a value */
    TN_STATUS_NO_VARIABLE = 14,
    TN_STATUS_BAD_MODULE = 15, /* a JIT cannot add it */
} tn_status;

/* Why a call failed. Wherever one is asked for, NULL will do. */
typedef struct tn_problem {
    tn_status status;
    char message[508];
} tn_problem;

/* ---- Libraries ---- */

typedef struct tn_library tn_library;

/* Loads the shared library that is at `path` now, which runs its initialisers. The file may then
 * be changed. Opening an unchanged one that is open gives the same code. NULL on failure. */
TN_API tn_library *tn_library_open(const char *path, tn_problem *problem);
/* Reads the table from an ELF, Mach-O, PE or WebAssembly file for any target, and runs none of its
 * code. The functions have no addresses. NULL on failure. */
TN_API tn_library *tn_library_read(const char *path, tn_problem *problem);
/* Its table, descriptors, functions and generic metadata go with it. */
TN_API void tn_library_close(tn_library *library);
/* One of version 1 has empty lists where that version has none. */
TN_API const tn_table *tn_library_table(const tn_library *library);

/* The function, if its signature matches; `signature` describes a function or a pointer to one.
 * The table may be a library's, or one that is linked in or that a JIT holds. */
TN_API tn_function_pointer tn_lookup(const tn_table *table, const char *name,
                                     const tn_descriptor *signature, tn_problem *problem);
/* The same as a `Type` from TN_DESCRIBE_FUNCTION, so that the cast cannot differ from the check. */
#define TN_LOOKUP(table, name, Type, problem) \
    ((Type)tn_lookup(table, name, TN_DESCRIPTOR(Type), problem))

/* NULL when the table lists no such type. */
TN_API const tn_descriptor *tn_lookup_type(const tn_table *table, const char *name);

/* Whether two types agree in everything but their names, behind pointers too. If not, the problem
 * names the first parameter or field that differs. */
TN_API bool tn_descriptors_match(const tn_descriptor *expected, const tn_descriptor *actual,
                                 tn_problem *problem);

/* ---- Values ----
 * A slice or a `*const T` stands for what it points to. Any other pointer is only an address. */

/* How deep a value may nest, counting each field, element, payload and pointer. */
#define TN_MAX_VALUE_DEPTH 512

/* Writes the value as `Vec2{ .x = 1.5, .y = 2 }`. As snprintf does, it writes at most `capacity`
 * bytes with a zero among them, and returns the length of the whole text. */
TN_API size_t tn_format_value(const tn_descriptor *type, const void *value, char *text,
                              size_t capacity);
/* The same text, to standard output. */
TN_API void tn_print_value(const tn_descriptor *type, const void *value);

/* Padding and inactive variants do not count, and floats compare as numbers. Also false if memory
 * runs out, which only values with many pointers need. */
TN_API bool tn_values_equal(const tn_descriptor *type, const void *a, const void *b);

/* ---- Borsh ---- */

/* If the type has no encoding, the problem names the part of it that has none. */
TN_API tn_status tn_check_encodable(const tn_descriptor *type, tn_problem *problem);

/* Release `bytes` with free. It is NULL when the length is zero, as it is after a failure. */
typedef struct tn_bytes {
    uint8_t *bytes;
    size_t length;
} tn_bytes;

TN_API tn_status tn_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                           tn_problem *problem);

/* The memory behind a decoded value's slices and pointers; NULL when it has none. */
typedef struct tn_storage tn_storage;

/* Decoding allocates at most the first, plus the second for each byte of input. */
#define TN_DECODE_ALLOWANCE 65536
#define TN_DECODE_GROWTH 256

/* Reads exactly `length` bytes into `value`. After a failure there is no storage to release. */
TN_API tn_status tn_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length,
                           void *value, tn_storage **storage, tn_problem *problem);
TN_API void tn_storage_release(tn_storage *storage);

/* ---- Entry points ---- */

/* With TN_STATUS_OK, `bytes` holds the function's result in Borsh. With TN_STATUS_PANIC it holds
 * the text "file:line:column: panic: cause", and a zero past its length. Release it with free. */
#define TN_ENTRY_RESULT_FIELDS \
    TN_FIELD(uint32_t, status), TN_MUTABLE_POINTER_FIELD(uint8_t, bytes), TN_FIELD(size_t, length)
TN_STRUCT(tn_entry_result, TN_ENTRY_RESULT_FIELDS);

/* The input is a name (a little-endian u64 length, then the text) and the arguments in Borsh. */
typedef tn_entry_result (*tn_entry_point)(const uint8_t *bytes, size_t length);

/* So that TN_LOOKUP can find one. */
TN_DESCRIBE_FIELDS_(tn_entry_result, 0, TN_ENTRY_RESULT_FIELDS);
TN_DESCRIBE_POINTER(tn_entry_input, uint8_t);
TN_DESCRIBE_FUNCTION(tn_entry_point, tn_entry_result, tn_entry_input, size_t);

#endif
