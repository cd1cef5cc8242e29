/* Builds a program that checks the builder's less usual calls on any target. Each expected value is
 * worked out by this machine's C compiler, and each operand is hidden from the optimiser. */
#pragma once

#include "tenon/tenon.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

typedef struct Program {
    tn_context *cx;
    tn_module *m;
    tn_builder *b; /* of the function that makes the checks */
    tn_func report;
    uint32_t check_count;
} Program;

/* Of an integer type, which keeps the low bits. */
tn_value number(const Program *p, tn_builder *b, tn_type type, Wide value);
/* The same value, by way of volatile memory. */
tn_value hidden(const Program *p, tn_value value);
tn_value hidden_number(const Program *p, tn_type type, Wide value);

void expect(Program *p, const char *what, tn_value actual, tn_value wanted);
void expect_number(Program *p, const char *what, tn_value actual, Wide wanted);

void check_numbers(Program *p);
void check_memory(Program *p);
void check_control(Program *p);
void check_machine(Program *p);
