#include "tests/saved/subject.h"
int run_jit_tests(void) {
    return 0;
}
