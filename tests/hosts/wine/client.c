/* A host as Microsoft's tools would build it. It has no manifest, so its code page is not UTF-8. */
#undef NDEBUG
#include <assert.h>
#include <string.h>
#undef __attribute__ /* which MinGW hides from what it takes for Microsoft's compiler */

#include <tenon/derive.h>
#include <tenon/guard.h>
#include <tenon/machine.h>
#include <tenon/reflect.h>
#include <tenon/tenon.h>

#ifndef PATH /* of a library to make; an argument would come in the code page */
#define PATH "made.dll"
#endif

TN_DERIVE(Share, TN_FIELD(int32_t, whole), TN_FIELD(double, unused));

typedef int32_t (*Divide)(Share share, int32_t by);

static tn_type define_divide(tn_context *cx, tn_module *m) {
    tn_type i32 = tn_int(cx, 32), signature = TN_SIGNATURE(cx, i32, Share_type(cx), i32);
    tn_builder *b = tn_begin(m, tn_declare(m, "divide", signature));
    tn_return(b, tn_div(b, tn_member(b, tn_param(b, 0), "whole"), tn_param(b, 1)));
    tn_end(b);
    return signature;
}

static void call(Divide divide) {
    tn_guard guard;
    Share share = {84, 0};
    assert(TN_GUARDED(&guard, divide)(share, 0) == 0);
    assert(strstr(guard.problem.message, "division by zero: 84 / 0"));
    assert(TN_GUARDED(&guard, divide)(share, 2) == 42 && !guard.problem.status);
}

/* Only a 64-bit mode has the instruction, and LLVM dies of that. */
static void outlive_llvm(void) {
    tn_context *cx = tn_context_new(
        TN_OPTIONS(tn_context_options, .target = "i686-linux-gnu", .features = "+fsgsbase"));
    tn_module *m = tn_module_new(cx, "fatal");
    tn_builder *b = tn_begin(m, tn_declare(m, "f", TN_SIGNATURE(cx, tn_uint(cx, 32))));
    tn_return(b, tn_intrinsic(b, "llvm.x86.rdfsbase.32", tn_uint(cx, 32), NULL, 0));
    tn_end(b);
    assert(!tn_emit(m, TN_FORMAT_OBJECT, "NUL", NULL, NULL));
    assert(strstr(tn_context_error(cx)->text, "is no instruction"));
}

int main(void) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "client");
    tn_type signature = define_divide(cx, m);
    tn_jit *jit = tn_jit_new(cx, NULL);
    call((Divide)tn_code_function(tn_jit_add(jit, m), "divide", signature));

    tn_add_table(m);
    assert(tn_emit(m, TN_FORMAT_SHARED, PATH, NULL, NULL));
    tn_library *library = tn_library_open(PATH, NULL);
    assert(library && tn_lookup_type(tn_library_table(library), "Share"));
    tn_library_close(library);
    outlive_llvm();
    return 0;
}
