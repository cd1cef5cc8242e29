/* The values that a failed check shows, and the default handlers that take them. */
#pragma once

#include "builder/scalar.h"
#include "runtime/panic.h"

typedef struct Shown {
    IrRef ref, length; /* `length` is a text's */
    uint8_t kind;      /* PanicValue */
    uint8_t bits;
    uint8_t recovery; /* PANIC_LESS_OTHER, PANIC_PLUS_OTHER or zero */
} Shown;

typedef struct PanicDetail {
    const char *text; /* with {} for each value */
    Shown values[MOST_PANIC_VALUES];
} PanicDetail;

static inline Shown shown_number(Scalar scalar, IrRef ref) {
    PanicValue kind = machine_is_float(scalar.machine) ? PANIC_FLOAT
                      : scalar.is_signed               ? PANIC_SIGNED
                                                       : PANIC_UNSIGNED;
    return (Shown){.ref = ref, .kind = kind, .bits = scalar.bits ? scalar.bits : 1};
}

/* As emit_panic_if. Only the default handler gets the detail, which may be NULL. */
void emit_panic_showing(Builder *b, IrRef condition, bool when, const char *cause,
                        const PanicDetail *detail);
/* Ends the block. */
void emit_panic(Builder *b, const char *cause, const PanicDetail *detail);

/* The machine types of a handler's parameters after the cause and the file, from the lowest bits
 * up. The first is the position, a line above a column, which leaves a check's call no longer for
 * its values. Zero is the shape of tn_panic_handler. */
typedef uint64_t HandlerShape;
enum { SHAPE_BITS = 4 };
/* A 64-bit position, and then an address and a length, which are printed without the runtime too.
 */
#define SHAPE_OF_TEXT UINT64_MAX

static inline uint32_t column_bits(Machine position) {
    return position == MACHINE_I32 ? 10 : 32;
}

/* Built at first use. NULL once the function has failed. */
Symbol *default_panic_handler(Builder *b, HandlerShape shape);
