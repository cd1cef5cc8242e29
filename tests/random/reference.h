/* What each operation means, in plain C, from the text of the public headers and with nothing of
 * the library. The C twin of a random program is written in these calls.
 *
 * A value or a place is a run of cells, one for each scalar in it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef unsigned __int128 Bits;
#if __LDBL_MANT_DIG__ == 113
typedef long double Quad;
#else
typedef __float128 Quad;
#endif

typedef union Cell {
    Bits bits; /* an integer, extended by its sign; a bool; an address */
    Quad real; /* a float of any width, which this holds exactly */
} Cell;

#define WIDE(high, low) ((Bits)(high) << 64 | (low))

/* A number, a bool, which is unsigned and one bit wide, or a vector of them. */
typedef uint32_t Shape;
enum { UNSIGNED, SIGNED, REAL };
#define SHAPE(class, bits, lanes) ((class) << 16 | (bits) << 8 | (lanes))

typedef void TwinFunction(Cell *result, Cell **arguments);

typedef struct Twin {
    TwinFunction *entry;
    const Cell *log;
} Twin;

#pragma GCC visibility push(default)

/* The program that runs a twin supplies this. */
_Noreturn void reference_panic(uint32_t line);

/* An operation or a mode is the number that the API gives it. With `faults`, which has a cell for
 * each lane, a fault is noted there. Otherwise it is treated as the mode says, at `line`. */
void reference_binary(Cell *result, Cell *faults, Shape shape, int op, int mode, const Cell *x,
                      const Cell *y, uint32_t line);
void reference_cast(Cell *result, Cell *faults, Shape to, Shape from, int mode, const Cell *x,
                    uint32_t line);
void reference_negate(Cell *result, Shape shape, int mode, const Cell *x, uint32_t line);
void reference_unary(Cell *result, Shape shape, int op, const Cell *x);
void reference_multiply_add(Cell *result, Shape shape, const Cell *x, const Cell *y, const Cell *z);
void reference_compare(Cell *result, Shape shape, int comparison, const Cell *x, const Cell *y);
void reference_bit_cast(Cell *result, Shape to, Shape from, const Cell *x);
void reference_reduce(Cell *result, Shape shape, int op, const Cell *x);
void reference_atomic_update(Cell *place, Shape shape, int op, const Cell *operand);

bool reference_any(const Cell *truths, uint32_t count);
bool reference_within(Shape shape, const Cell *x, const Cell *first, const Cell *last);
/* Each of the `condition_count` conditions chooses its share of the `count` cells. */
void reference_select(Cell *result, uint32_t count, const Cell *conditions,
                      uint32_t condition_count, const Cell *x, const Cell *y);
void reference_move(Cell *to, const Cell *from, uint64_t count);
void reference_fill(Cell *to, const Cell *item, uint32_t item_size, uint64_t count);

#pragma GCC visibility pop
