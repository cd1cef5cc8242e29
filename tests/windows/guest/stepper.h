/* Runs Tenon's code an instruction at a time, and after each has the system unwind it. That code is
 * linked between before.c and stepper.c. */
#pragma once

#include <stdint.h>

typedef uint64_t Stepped(uint64_t, uint64_t);

/* Stepping ends after that many of Tenon's instructions, or at a throw. Either way the registers
 * that a callee keeps are checked, if it returns. */
uint64_t call_stepping(Stepped *function, uint64_t first, uint64_t second, unsigned most_steps);
void stop_stepping(void);

/* Prints how many instructions were unwound. Not zero if anything has been wrong. */
int report_steps(void);

void before_tenons_code(void);
