tenon_test(emit emit.c support.c)
