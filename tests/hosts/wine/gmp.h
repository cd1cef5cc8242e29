/* GMP as its sources offer it in one file, and the three calls that this lacks. */
#pragma once

#include <mini-gmp.c> /* NOLINT(bugprone-suspicious-include) */

static inline void for_each_number(void (*change)(mpz_t), mpz_ptr *numbers) {
    while (*numbers) change(*numbers++);
}

#define mpz_inits(...) for_each_number(mpz_init, (mpz_ptr[]){__VA_ARGS__})
#define mpz_clears(...) for_each_number(mpz_clear, (mpz_ptr[]){__VA_ARGS__})
#define mpz_divisible_2exp_p(number, bits) (mpz_scan1(number, 0) >= (bits))
