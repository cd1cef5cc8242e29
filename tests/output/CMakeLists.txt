tenon_test(jit jit.c support.c)
tenon_test(lifetimes lifetimes.c support.c)
tenon_test(emit emit.c support.c)
