/* build_extras TARGET O0|O2|direct OUT support.c: links the program, and prints its count of
 * checks. */
#include "extras.h"
#include "tests/support/mode.h"

#include <stdio.h>
#include <string.h>

tn_value number(const Program *p, tn_builder *b, tn_type type, Wide value) {
    uint32_t spare = 128 - (uint32_t)tn_bit_size_of(p->cx, type);
    UnsignedWide top = (UnsignedWide)value << spare;
    UnsignedWide bits =
        tn_is_signed(p->cx, type) ? (UnsignedWide)((Wide)top >> spare) : top >> spare;
    return tn_wide_value(b, type, (tn_wide){(uint64_t)bits, (uint64_t)(bits >> 64)});
}

tn_value hidden(const Program *p, tn_value value) {
    tn_type type = tn_value_type(p->b, value);
    tn_value address = tn_address(p->b, tn_local(p->b, type, NULL));
    tn_place place =
        tn_deref(p->b, tn_bit_cast(p->b, tn_pointer(p->cx, type, TN_POINTER_VOLATILE), address));
    tn_store(p->b, place, value);
    return tn_load(p->b, place);
}

tn_value hidden_number(const Program *p, tn_type type, Wide value) {
    return hidden(p, number(p, p->b, type, value));
}

void expect(Program *p, const char *what, tn_value actual, tn_value wanted) {
    char text[128];
    int length = snprintf(text, sizeof text, "check %u: %s, as %s", p->check_count++, what,
                          tn_type_name(p->cx, tn_value_type(p->b, actual)));
    tn_value label = tn_const_value(p->b, tn_const_string(p->m, text, (size_t)length));
    tn_value holds = tn_compare(p->b, TN_EQ, actual, wanted);
    tn_call(p->b, p->report, TN_VALUES(label, holds));
}

void expect_number(Program *p, const char *what, tn_value actual, Wide wanted) {
    expect(p, what, actual, number(p, p->b, tn_value_type(p->b, actual), wanted));
}

static void build(Program *p) {
    tn_context *cx = p->cx;
    tn_type text = tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_CONST | TN_POINTER_MANY);
    p->report = tn_declare(p->m, "report", TN_SIGNATURE(cx, tn_void(cx), text, tn_bool(cx)));
    p->b = tn_begin(p->m, tn_declare(p->m, "run_checks", TN_SIGNATURE(cx, tn_void(cx))));
    check_numbers(p);
    check_memory(p);
    check_control(p);
    /* These have a function of their own, so that the rest can stay with the direct back end. */
    tn_func machine = tn_declare(p->m, NULL, TN_SIGNATURE(cx, tn_void(cx)));
    tn_call(p->b, machine, NULL, 0);
    tn_return_void(p->b);
    tn_end(p->b);
    p->b = tn_begin(p->m, machine);
    check_machine(p);
    tn_return_void(p->b);
    tn_end(p->b);
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    const char *features = strstr(argv[1], "wasm") ? "+tail-call" : NULL;
    tn_context *cx =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = argv[1], .features = features));
    Program program = {.cx = cx, .m = tn_module_new(cx, "extras")};
    build(&program);
    tn_compile_options compile = options_for_mode(argv[2]);
    /* The default is the direct one, with LLVM for the functions that need it. */
    if (compile.backend == TN_BACKEND_DIRECT) compile.backend = TN_BACKEND_DEFAULT;
    tn_emit(program.m, TN_FORMAT_EXECUTABLE, argv[3], &compile,
            TN_OPTIONS(tn_link_options, .inputs = (const char *const *)&argv[4], .input_count = 1));
    const tn_error *error = tn_context_error(cx);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    else
        printf("%u\n", program.check_count);
    tn_module_release(program.m);
    tn_context_release(cx);
    return error != NULL;
}
