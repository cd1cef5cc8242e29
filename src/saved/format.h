/* The stored form of a module. Users keep these files, so what a number means here never changes,
 * and each list only grows at its end. No inner enum's number is stored; a public one's is.
 *
 *     file    magic, version (4 bytes), size of the file (8), body, digest of all before it (32)
 *     body    target, CPU, features, name, files, types, plans, alias classes, declarations,
 *             definitions, panic handler, witnesses
 *
 * In the body a number is unsigned LEB128, and a list has its count first. A text is its size with
 * its final zero, and then those bytes; a size of zero is no text. Files, types, plans and symbols
 * are referred to by their positions from 1. The writers show each record's fields. */
#pragma once

#include "base/digest.h"
#include "ir/module.h"

/* As PNG's, it shows a transfer that has changed line ends or dropped a high bit. */
#define SAVED_MAGIC "\x89TNM\r\n\x1a\n"

enum {
    SAVED_VERSION = 1,
    SAVED_VERSION_AT = sizeof SAVED_MAGIC - 1,
    SAVED_SIZE_AT = SAVED_VERSION_AT + 4,
    SAVED_HEADER_SIZE = SAVED_SIZE_AT + 8,
};

/* A type is its form, the types that must be made before it, its fingerprint, and then the rest. */
typedef enum StoredForm {
    STORED_VOID,
    STORED_BOOL,
    STORED_INT,
    STORED_FLOAT,
    STORED_COMPLEX,
    STORED_VA_LIST,
    STORED_OPAQUE,
    STORED_POINTER,
    STORED_SLICE,
    STORED_ARRAY,
    STORED_VECTOR,
    STORED_OPTIONAL,
    STORED_TUPLE,
    STORED_RAW,
    STORED_SIGNATURE,
    STORED_ENUM,
    STORED_RECORD,
    STORED_PARAMETER,
    STORED_COUNT,
    STORED_INSTANCE,
    STORED_GENERIC_SIGNATURE,
    STORED_TYPEDEF,
    STORED_SPELLING,
    STORED_SHARED, /* never in a file: a handle of the context that reads it */
} StoredForm;

typedef enum StoredFieldFlag {
    STORED_BIT_FIELD = 1,
    STORED_HAS_OFFSET = 2,
    STORED_PACKED = 4,
    STORED_UNKNOWN_ALIGNMENT = 8,
} StoredFieldFlag;

typedef enum StoredSymbolFlag {
    STORED_FUNCTION = 1,
    STORED_CONST = 2,
    STORED_THREAD_LOCAL = 4,
    STORED_LITERAL = 8,
    STORED_SUPPORT = 16,
    STORED_KEPT = 32,
    STORED_STARTUP = 64,
    STORED_TRAMPOLINE = 128,
    STORED_UNLISTED = 256,
    STORED_SYMBOL_FLAGS = 2 * STORED_UNLISTED - 1,
} StoredSymbolFlag;

typedef enum StoredState {
    STORED_DECLARED,
    STORED_DROPPED,
    STORED_DEFINED,
    STORED_ALIAS,
} StoredState;

typedef enum StoredValueFlag {
    STORED_HAS_BYTES = 1,
    STORED_UNDEFINED = 2,
    STORED_RAW_BYTES = 4,
    STORED_VALUE_FLAGS = 2 * STORED_RAW_BYTES - 1,
} StoredValueFlag;

/* ---- vocabulary.c: the stored word for each inner number, and back ---- */

#define NO_WORD UINT32_MAX /* also for a word that means nothing */

uint32_t operation_word(IrOp op);
uint32_t operation_meant(uint32_t word);
/* Both take an operation that has a word. */
uint32_t flags_word(IrOp op, uint32_t flags);
uint32_t flags_meant(IrOp op, uint32_t word);
/* Of an OPERAND_NUMBER in that field. NO_WORD is an ordinary number where nothing is translated. */
uint32_t number_word(IrOp op, int field, uint32_t number);
uint32_t number_meant(IrOp op, int field, uint32_t word);
uint32_t machine_word(Machine type);
uint32_t machine_meant(uint32_t word);
uint32_t clause_word(uint32_t kind);
uint32_t clause_meant(uint32_t word);

/* A body holds offsets and parts that came from layouts and plans, which the reader works out
 * afresh. These tell it that it has found the same. A type's is zero until it is settled. */
uint32_t type_fingerprint(const Type *type);
uint32_t plan_fingerprint(const AbiPlan *plan);
