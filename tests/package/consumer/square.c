/* Prints 12 squared, by code from each back end. */
#include <tenon/tenon.h>

#include <stdio.h>

static int square(tn_backend backend, int number) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "square");
    tn_type signature = TN_SIGNATURE(cx, tn_int(cx, 32), tn_int(cx, 32));
    tn_builder *b = tn_begin(m, tn_declare(m, "square", signature));
    tn_return(b, tn_mul(b, tn_param(b, 0), tn_param(b, 0)));
    tn_end(b);

    tn_jit *jit = tn_jit_new(cx, TN_OPTIONS(tn_compile_options, .backend = backend));
    tn_code *code = tn_jit_add(jit, m);
    int (*function)(int) = (int (*)(int))tn_code_function(code, "square", signature);
    if (!function) puts(tn_context_error(cx)->message);
    int result = function ? function(number) : -1;

    tn_code_release(code);
    tn_jit_release(jit);
    tn_module_release(m);
    tn_context_release(cx);
    return result;
}

int main(void) {
    printf("%d %d\n", square(TN_BACKEND_DIRECT, 12), square(TN_BACKEND_LLVM, 12));
    return 0;
}
