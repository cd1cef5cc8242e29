/* What inline assembly may say on each architecture: constraints, registers and modifiers. Only
 * what LLVM takes safely is listed, for it dies of much else. */
#pragma once

#include "target/target.h"

#include <stddef.h>

/* Where an operand is. */
typedef enum Site {
    SITE_GENERAL,
    SITE_FLOAT, /* or vector */
    SITE_X87,
    SITE_MASK,
    SITE_FLAG,
    SITE_IMMEDIATE,
    SITE_MEMORY,
    SITE_CLOBBERED, /* a register that can hold no operand */
    SITE_RESERVED,  /* one that is the compiler's own */
} Site;

enum { CONSTRAINT_SIZE = 16 };

/* One way of passing an operand. */
typedef struct Constraint {
    Site site;
    int16_t number;                 /* of a named register among those of its site, or else -1 */
    uint8_t size;                   /* that its value must have, or zero */
    char spelling[CONSTRAINT_SIZE]; /* LLVM's */
} Constraint;

/* Reads a letter, a "{register}" or a "@condition" and moves past it. False if it is unknown. */
bool constraint_read(const Target *target, const char **text, Constraint *constraint);
bool constraint_of_register(const Target *target, const char *name, size_t length,
                            Constraint *constraint);

/* Whether a register of that kind can hold the type. If so, it is spelled to suit. */
bool constraint_fit(const Target *target, Constraint *constraint, Machine type);

/* The letters that may follow the colon of such an operand in a template. */
const char *constraint_modifiers(const Target *target, Site site);
/* What C compilers take every statement to change, in LLVM's spelling; perhaps nothing. */
const char *constraint_usual_clobbers(const Target *target);
