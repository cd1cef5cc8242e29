/* A program to debug, built on the C API with nothing but names and locations.
 *
 *     debug_subject BACKEND                runs it in this process, twice over, releasing the first
 *     debug_subject BACKEND TARGET OBJECT  writes it as an object file */
#include "tenon/sugar.h"
#include "tenon/tenon.h"

#include <stdio.h>
#include <string.h>

typedef struct Subject {
    tn_context *cx;
    tn_module *m;
    tn_file file;
    tn_type i32;
} Subject;

static tn_const number(Subject *s, tn_type type, int64_t value) {
    return tn_const_int(s->m, type, value);
}

static void show(Subject *s, const char *name, tn_const value) {
    tn_define_global(s->m, tn_declare_global(s->m, name, tn_const_type(s->m, value), 0), value);
}

static void show_bits(Subject *s) {
    tn_type bits = tn_record(s->cx, TN_KIND_STRUCT, "Bits",
                             TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    tn_add_field(s->cx, bits, "low", s->i32,
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 3));
    tn_add_field(s->cx, bits, NULL, s->i32,
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 2));
    tn_add_field(s->cx, bits, "high", s->i32,
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 14));
    tn_finish_record(s->cx, bits);
    show(s, "bits",
         tn_const_aggregate(
             s->m, bits,
             TN_CONSTS(number(s, s->i32, -3), number(s, s->i32, 0), number(s, s->i32, 5000))));

    tn_type i10 = tn_int(s->cx, 10), u11 = tn_uint(s->cx, 11);
    tn_type packed = tn_struct(s->cx, "Packed", TN_LAYOUT_PACKED,
                               TN_FIELDS({"on", tn_bool(s->cx)}, {"a", i10}, {"b", u11}));
    show(s, "packed",
         tn_const_aggregate(
             s->m, packed,
             TN_CONSTS(tn_const_bool(s->m, true), number(s, i10, -200), number(s, u11, 2000))));
}

/* One wide field is whole bytes, and the other spans more of them than gdb reads at once. */
static void show_wide_bits(Subject *s) {
    tn_type u3 = tn_uint(s->cx, 3), u77 = tn_uint(s->cx, 77), u32 = tn_uint(s->cx, 32);
    tn_type wide = tn_struct(s->cx, "Wide", TN_LAYOUT_PACKED,
                             TN_FIELDS({"a", u3}, {"big", u77}, {"whole", u32}));
    tn_const big = tn_const_wide(s->m, u77, (tn_wide){.low = 0x200000001, .high = 0x1fff});
    show(s, "wide",
         tn_const_aggregate(s->m, wide, TN_CONSTS(number(s, u3, 5), big, number(s, u32, 70000))));
}

static void show_enums(Subject *s) {
    tn_enumerator signs[] = {{"minus", {UINT64_MAX, UINT64_MAX}}, {"plus", {1, 0}}};
    show(s, "sign", number(s, tn_enum(s->cx, "math.Sign", s->i32, signs, 2, true), -1));
    tn_type code = tn_enum(s->cx, "Code", s->i32, signs, 2, false);
    show(s, "named_late", number(s, code, 9));
    show(s, "never_named", number(s, code, 6));
    tn_name_enum_value(s->cx, code, (tn_wide){9, 0}, "late");
}

static void show_variants(Subject *s) {
    tn_type none = tn_void(s->cx), boolean = tn_bool(s->cx);
    tn_const nothing = tn_const_zero(s->m, none), yes = tn_const_bool(s->m, true);
    tn_type tagged =
        tn_tagged_union(s->cx, "Tagged", TN_FIELDS({"n", s->i32}, {"b", boolean}, {"off", none}));
    tn_const counted = tn_const_variant(s->m, tagged, 0, number(s, s->i32, 42));
    show(s, "tagged_n", counted);
    show(s, "tagged_off", tn_const_variant(s->m, tagged, 2, nothing));
    tn_type niche =
        tn_tagged_union(s->cx, "Niche", TN_FIELDS({"left", none}, {"b", boolean}, {"right", none}));
    show(s, "niche_b", tn_const_variant(s->m, niche, 1, yes));
    show(s, "niche_right", tn_const_variant(s->m, niche, 2, nothing));
    show(s, "some_number", tn_const_some(s->m, tn_optional(s->cx, s->i32), number(s, s->i32, 7)));
    show(s, "no_number", tn_const_null(s->m, tn_optional(s->cx, s->i32)));
    show(s, "some_tagged", tn_const_some(s->m, tn_optional(s->cx, tagged), counted));
    show(s, "no_tagged", tn_const_null(s->m, tn_optional(s->cx, tagged)));
}

/* Each record points to the next, far deeper than any stack could follow. */
static void show_chain(Subject *s) {
    tn_type link = s->i32;
    for (int i = 0; i < 50000; i++) {
        tn_type next = tn_optional(s->cx, tn_pointer(s->cx, link, 0));
        link = tn_struct(s->cx, "Link", TN_LAYOUT_C, TN_FIELDS({"next", next}));
        tn_size_of(s->cx, link);
    }
    show(s, "chain", tn_const_zero(s->m, link));
}

static void at_line(Subject *s, tn_builder *b, uint32_t line) {
    tn_set_location(b, (tn_location){s->file, line, 1});
}

static tn_type define_triple(Subject *s, uint32_t line) {
    tn_type signature = TN_SIGNATURE(s->cx, s->i32, s->i32);
    tn_builder *b = tn_begin(s->m, tn_declare(s->m, "triple", signature));
    at_line(s, b, line);
    tn_name_param(b, 0, "factor");
    at_line(s, b, line + 1);
    tn_value product = tn_mul(b, tn_param(b, 0), tn_int_value(b, s->i32, 3));
    tn_name_value(b, product, "product");
    at_line(s, b, line + 2);
    tn_return(b, product);
    tn_end(b);
    return signature;
}

/* Each call is expanded within the one before, far deeper than any stack could follow. */
static void define_nest(Subject *s) {
    tn_builder *b = tn_begin(s->m, tn_declare(s->m, "nest", TN_SIGNATURE(s->cx, s->i32, s->i32)));
    at_line(s, b, 100);
    for (int i = 0; i < 20000; i++)
        tn_scope_begin_inlined(b, "level", (tn_location){s->file, 100, 1});
    tn_name_value(b, tn_param(b, 0), "innermost");
    tn_return(b, tn_param(b, 0));
    tn_end(b);
}

static tn_type build(Subject *s, uint32_t line) {
    s->m = tn_module_new(s->cx, "subject");
    tn_define_global(s->m, tn_declare_global(s->m, "limit", s->i32, TN_GLOBAL_CONST),
                     number(s, s->i32, 5));
    show_bits(s);
    show_wide_bits(s);
    show_enums(s);
    show_variants(s);
    show_chain(s);
    define_nest(s);
    return define_triple(s, line);
}

static void run(Subject *s, const tn_compile_options *options) {
    tn_jit *jit = tn_jit_new(s->cx, options);
    for (int round = 1; round <= 2; round++) {
        tn_type signature = build(s, 10 * round);
        tn_code *code = tn_jit_add(jit, s->m);
        int (*triple)(int) = (int (*)(int))tn_code_function(code, "triple", signature);
        if (triple) printf("tripled to %d\n", triple(round));
        tn_code_release(code);
        tn_module_release(s->m);
    }
    tn_jit_release(jit);
}

int main(int argc, char **argv) {
    tn_backend backend = strcmp(argv[1], "direct") == 0 ? TN_BACKEND_DIRECT : TN_BACKEND_LLVM;
    const tn_compile_options *options =
        TN_OPTIONS(tn_compile_options, .backend = backend, .debug_info = true);
    tn_context *cx =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = argc > 3 ? argv[2] : NULL));
    Subject s = {cx, NULL, tn_source_file(cx, "subject.src"), tn_int(cx, 32)};
    if (argc > 3) {
        build(&s, 10);
        tn_emit(s.m, TN_FORMAT_OBJECT, argv[3], options, NULL);
        tn_module_release(s.m);
    } else {
        run(&s, options);
    }
    const tn_error *error = tn_context_error(cx);
    bool failed = error != NULL;
    if (failed) fprintf(stderr, "%s\n", error->message);
    tn_context_release(cx);
    return failed;
}
