/* A mistake in a front end is an error value that names the call, the place and both types. The
 * function that failed can be dropped, and the module goes on. */
#include <stdio.h>
#include <tenon/tenon.h>

static bool define(tn_context *cx, tn_module *m, tn_func function, tn_type stored) {
    tn_builder *b = tn_begin(m, function);
    tn_place small = tn_local(b, tn_uint(cx, 8), "small");
    tn_set_location(b, (tn_location){tn_source_file(cx, "demo.src"), 7, 12});
    tn_store(b, small, tn_int_value(b, stored, 200));
    tn_return(b, tn_load(b, small)); /* after a failure this does nothing, so it needs no test */
    return tn_end(b);
}

int main(void) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "demo");
    tn_func function = tn_declare(m, "get", TN_SIGNATURE(cx, tn_uint(cx, 8)));

    if (!define(cx, m, function, tn_uint(cx, 64))) {
        const tn_error *error = tn_context_error(cx);
        puts(error->message);
        printf("expected %s, found %s\n", tn_type_name(cx, error->expected),
               tn_type_name(cx, error->actual));
        tn_clear_error(cx);
        tn_drop(m, function);
    }
    if (define(cx, m, function, tn_uint(cx, 8)) && tn_module_check(m))
        puts("with a u8 the module is sound");

    tn_module_release(m);
    tn_context_release(cx);
    return 0;
}
