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

/* The machine types of a handler's further parameters, from the lowest bits up. */
typedef uint64_t HandlerShape;
enum { SHAPE_BITS = 4 };
/* An address and a length, which follow the cause even where the runtime is not linked. */
#define SHAPE_OF_TEXT UINT64_MAX

/* Built at first use. NULL once the function has failed. */
Symbol *default_panic_handler(Builder *b, HandlerShape shape);
