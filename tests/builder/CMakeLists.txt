tenon_test(dominance dominance.c)
tenon_test(misuse misuse.c)
tenon_test(builder_memory allocation.c)
tenon_test(values values.c)
tenon_test(flow flow.c)
tenon_test(symbols symbols.c)
tenon_test(print print.c)

# GMP is the oracle for what each operation means.
tenon_test(arithmetic arithmetic.c)
target_link_libraries(test_arithmetic PRIVATE gmp m)
