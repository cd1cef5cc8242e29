/* Modules that hold something of everything, and what the tests of saving share. */
#pragma once

#include "base/buffer.h"
#include "tests/output/support.h"

typedef struct Expectation {
    const char *name;
    int64_t given, wanted;
} Expectation;

/* What the subject's exports give when they are called in this order. The last has no name. */
extern const Expectation expectations[];

void build_subject(tn_module *m);
void check_subject(tn_module *m, const tn_compile_options *options);
/* The same for x86-64's assembly and intrinsics, which only LLVM compiles. */
void build_statements(tn_module *m);
void check_statements(tn_module *m);

/* Free each of these buffers. */
Buffer saved(tn_module *m);
Buffer emitted(tn_module *m, tn_format format, const tn_compile_options *options);
Buffer contents_of(const char *path);

/* In a context of its own. */
tn_module *loaded(const Buffer *file);
/* With the type that the module gives it. */
int64_t call(tn_module *m, tn_code *code, const char *name, int64_t x);

int run_saving_tests(void);
int run_joining_tests(void);
int run_jit_tests(void);
int run_cache_tests(void);
int run_forged_tests(void);
