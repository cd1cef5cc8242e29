#include <stdio.h>
#include <tenon/tenon.h>

typedef struct {
    float x, y;
} Vec2;

int main(void) {
    tn_context *cx = tn_context_new(NULL); /* the host target */
    tn_module *m = tn_module_new(cx, "demo");
    tn_type f32 = tn_float(cx, 32);
    tn_type vec2 = tn_struct(cx, "Vec2", TN_LAYOUT_C, TN_FIELDS({"x", f32}, {"y", f32}));
    tn_type signature = TN_SIGNATURE(cx, f32, vec2);

    tn_builder *b = tn_begin(m, tn_declare(m, "sum", signature));
    tn_value v = tn_param(b, 0);
    tn_return(b, tn_add(b, tn_member(b, v, "x"), tn_member(b, v, "y")));
    tn_end(b);

    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_code *code = tn_jit_add(jit, m); /* NULL after any error above */
    float (*sum)(Vec2) = (float (*)(Vec2))tn_code_function(code, "sum", signature);
    if (!sum) fprintf(stderr, "%s\n", tn_context_error(cx)->message);

    tn_context_release(cx); /* in any order: the code keeps what it needs */
    tn_module_release(m);
    tn_jit_release(jit);
    if (sum) printf("%g\n", sum((Vec2){1.5F, 2.25F}));
    tn_code_release(code);
    return !sum;
}
