/* Where values travel, as the ABI documents say. tests/cross compares far more with C compilers;
 * these need none, and cover results, the types that C lacks, and the shapes that no compiler can
 * judge. */
#include "tenon/tenon.h"
#include "tests/support/context.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Types have short spellings:
 *
 *   b h i l q   signed integers of 1 to 16 bytes   u      an unsigned int
 *   f d x       the floats                         v w    four and eight floats
 *   y           eight bytes, as a vector           t      three floats, as a vector
 *   c e         three and five bytes, as vectors   o      a vector of one i128
 *   -           void                               s      a slice
 *   ?T          an optional                        0 to 9 a bit-field of int, unnamed at 0
 *   {...}       a C struct                         <...>  a packed one
 *   (...)       a C union, aligned to 8            [...]  a struct in Tenon's own layout */
static tn_type read_type(tn_context *cx, const char **text);

static void read_field(tn_context *cx, tn_type record, const char *name, const char **text) {
    if (!isdigit(**text)) {
        tn_add_field(cx, record, name, read_type(cx, text), NULL);
        return;
    }
    uint32_t width = (uint32_t)(*(*text)++ - '0');
    tn_add_field(cx, record, width ? name : NULL, tn_int(cx, 32),
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = width));
}

static tn_type read_record(tn_context *cx, char bracket, const char **text) {
    tn_type record = tn_record(
        cx, bracket == '(' ? TN_KIND_UNION : TN_KIND_STRUCT, "S",
        TN_OPTIONS(tn_record_options, .layout = bracket == '[' ? TN_LAYOUT_AUTO : TN_LAYOUT_C,
                   .c_packed = bracket == '<', .alignment = bracket == '(' ? 8 : 0));
    for (char name[] = "a"; !strchr("}>)]", **text); name[0]++) read_field(cx, record, name, text);
    ++*text;
    tn_finish_record(cx, record);
    return record;
}

static tn_type read_type(tn_context *cx, const char **text) {
    static const char integers[] = "bhilq";
    char letter = *(*text)++;
    if (strchr(integers, letter)) return tn_int(cx, 8U << (strchr(integers, letter) - integers));
    switch (letter) {
    case 'u': return tn_uint(cx, 32);
    case 'f': return tn_float(cx, 32);
    case 'd': return tn_float(cx, 64);
    case 'x': return tn_c(cx, TN_C_LONG_DOUBLE);
    case 'v': return tn_vector(cx, tn_float(cx, 32), 4);
    case 'w': return tn_vector(cx, tn_float(cx, 32), 8);
    case 'y': return tn_vector(cx, tn_uint(cx, 8), 8);
    case 't': return tn_vector(cx, tn_float(cx, 32), 3);
    case 'c': return tn_vector(cx, tn_uint(cx, 8), 3);
    case 'e': return tn_vector(cx, tn_uint(cx, 8), 5);
    case 'o': return tn_vector(cx, tn_int(cx, 128), 1);
    case '-': return tn_void(cx);
    case 's': return tn_slice(cx, tn_uint(cx, 8), 0);
    case '?': return tn_optional(cx, read_type(cx, text));
    default: return read_record(cx, letter, text);
    }
}

/* The result comes first. A dot stands before a variadic tail. */
static const tn_call_routes *routes_of(tn_context *cx, const char *text, uint32_t flags) {
    tn_type types[24];
    size_t count = 0, fixed = 0;
    while (*text) {
        if (*text != '.')
            types[count++] = read_type(cx, &text);
        else
            fixed = count, text++;
    }
    if (fixed)
        flags |= TN_SIGNATURE_VARIADIC;
    else
        fixed = count;
    return tn_routes_of(cx, tn_signature(cx, types[0], types + 1, fixed - 1, flags), types + fixed,
                        count - fixed);
}

static void print_route(FILE *out, const tn_route *route) {
    static const char *const passings[] = {"-", "", "*", "&"}, *const extensions[] = {"", "/z",
                                                                                      "/s"};
    fputs(passings[route->passing], out);
    for (uint32_t index = 0; index < route->piece_count; index++)
        fprintf(out, "%s%s%s", index ? "," : "", route->pieces[index].name,
                extensions[route->pieces[index].extension]);
}

static void assert_routes(tn_context *cx, const char *signature, uint32_t flags,
                          const char *wanted) {
    const tn_call_routes *routes = routes_of(cx, signature, flags);
    assert_no_error(cx);
    char text[256] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    print_route(out, &routes->result);
    fputs(" <-", out);
    for (uint32_t index = 0; index < routes->param_count; index++) {
        fputc(' ', out);
        print_route(out, &routes->params[index]);
    }
    fclose(out);
    if (strcmp(text, wanted) != 0)
        fail_msg("%s on %s: %s, not %s", signature, tn_context_target(cx)->triple, text, wanted);
}

static const char *const c_cases[][3] = {
    {"x86_64-linux", "-lllll{ll}l", "- <- rdi rsi rdx rcx r8 stack+0 r9"},
    {"x86_64-linux", "qlllllql", "rax,rdx <- rdi rsi rdx rcx r8 stack+0 r9"},
    {"x86_64-linux", "{di}{bbd}h", "xmm0,rax <- rdi,xmm0 rsi/s"},
    {"x86_64-linux", "<bi><bi>i", "*rdi <- stack+0 rsi"},
    {"x86_64-linux", "{{x}}ix{}v", "st0 <- rdi stack+0 - xmm0"},
    {"x86_64-linux", "ww", "*rdi <- stack+0"},
    {"x86_64-linux", "?ds?f", "xmm0,rax <- rdi,rsi rdx"},
    {"aarch64-linux", "{llll}l{lll}", "*x8 <- x0 *x1"},
    {"aarch64-linux", "{vvv}biq", "v0,v1,v2 <- x0 x1 x2,x3"},
    {"aarch64-linux", "hdddddd{ffff}f", "x0 <- v0 v1 v2 v3 v4 v5 stack+0 stack+16"},
    {"aarch64-linux", "-i.id", "- <- x0 x1 v0"},
    {"arm64-macos", "hbq", "x0/s <- x0/s x1,x2"},
    {"arm64-macos", "-qqqqbbi", "- <- x0,x1 x2,x3 x4,x5 x6,x7 stack+0/s stack+1/s stack+4"},
    {"arm64-macos", "-i.id", "- <- x0 stack+0 stack+8"},
    {"riscv64-linux", "<bf>u{fd}", "a0,fa0 <- a0/s fa0,fa1"},
    {"riscv64-linux", "{lll}qqq{ll}", "*a0 <- a1,a2 a3,a4 a5,a6 a7,stack+0"},
    {"riscv64-linux", "xi.xd", "a0,a1 <- a0/s a2,a3 a4"},
    {"i386-linux", "{}i", "*stack+0 <- stack+4"},
    {"i386-linux", "lbdv{ii}", "eax,edx <- stack+0/s stack+4 xmm0 stack+12"},
    {"i386-linux", "fx", "st0 <- stack+0"},
    {"arm-linux", "{ff}fdfv", "s0,s1 <- s0 d1 s1 q1"},
    {"arm-linux", "{ii}l{ii}", "*r0 <- r2,r3 stack+0"},
    {"arm-linux", "{hh}ii{iii}i", "r0 <- r0 r1 r2,r3,stack+0 stack+4"},
    {"arm-linux", "di.d", "r0,r1 <- r0 r2,r3"},
    {"s390x-linux", "{i}u{f}{bbb}q", "*r2 <- r3/z f0 *r4 *r5"},
    {"s390x-linux", "dddddf{h}", "f0 <- f0 f2 f4 f6 stack+164 r2"},
    {"wasm32-wasi", "{f}{f}{}{ii}b", "result <- param0 - *param1 param2/s"},
    {"wasm32-wasi", "qq.id", "*param0 <- param1,param2 stack+0 stack+8"},
    {"x86_64-mingw32", "qq{}{ff}db", "xmm0 <- *rcx *rdx r8 xmm3 stack+32"},
    {"x86_64-mingw32", "{bbb}vx", "*rcx <- *rdx *r8"},
    {"x86_64-mingw32", "cci", "rax,rdx,rcx <- rcx,rdx,r8 r9"},
    {"x86_64-mingw32", "ei", "*rcx <- rdx"},
    {"x86_64-mingw32", "oiooi", "rax,rdx <- rcx rdx,r8 r9,stack+32 stack+40"},
};

static void assert_c_routes(const char *target, const char *signature, const char *wanted) {
    tn_context *cx = context_for(target);
    assert_routes(cx, signature, 0, wanted);
    tn_context_release(cx);
}

static void c_conventions(void **state) {
    (void)state;
    for (size_t index = 0; index < sizeof c_cases / sizeof *c_cases; index++)
        assert_c_routes(c_cases[index][0], c_cases[index][1], c_cases[index][2]);
}

/* The generator sets these aside, on targets where clang is its only judge. */
static void shapes_that_clang_gets_wrong(void **state) {
    (void)state;
    assert_c_routes("riscv64-linux", "{f0f}{i0f}", "fa0,fa1 <- a0,fa0");
    assert_c_routes("riscv64-linux", "-<7f>", "- <- a0,fa0");
    assert_c_routes("i386-linux", "-(if)i", "- <- stack+0 stack+8");
    assert_c_routes("i386-linux", "-i.yi", "- <- stack+0 stack+4 stack+12");
    assert_c_routes("arm-linux", "-vvv{vt}f", "- <- q0 q1 q2 stack+0 stack+32");
    assert_c_routes("wasm32-wasi", "-i.iqiy{0}i",
                    "- <- param0 stack+0 stack+16 stack+32 stack+40 - stack+48");
}

/* Tenon's layout puts the double first, and so does a generated header. */
static void floats_take_registers_in_the_order_of_their_offsets(void **state) {
    (void)state;
    tn_context *cx = context_for("riscv64-linux");
    const tn_piece *pieces = routes_of(cx, "-[fd]", 0)->params[0].pieces;
    assert_string_equal(pieces[0].name, "fa0");
    assert_int_equal(pieces[0].offset, 0);
    assert_int_equal(pieces[0].size, 8);
    tn_context_release(cx);
}

static void avx_widens_the_registers(void **state) {
    (void)state;
    tn_context *cx = tn_context_new(
        TN_OPTIONS(tn_context_options, .target = "x86_64-linux", .features = "+avx"));
    assert_routes(cx, "wd{w}{ww}", 0, "ymm0 <- xmm0 ymm1 stack+0");
    assert_routes(cx, "wwd.w", 0, "ymm0 <- stack+0 xmm0 stack+32");
    tn_context_release(cx);
}

static void tenons_own_convention(void **state) {
    assert_routes(*state, "bh-sd{ii}q", TN_SIGNATURE_TENON,
                  "rax/s <- rdi/s - rsi,rdx xmm0 &rcx &r8");
    assert_routes(*state, "sv{}", TN_SIGNATURE_TENON, "*rdi <- &rsi -");
    tn_context *cx = context_for("aarch64-linux");
    assert_routes(cx, "{ii}x", TN_SIGNATURE_TENON, "*x0 <- &x1");
    tn_context_release(cx);
}

static void pieces_end_where_the_value_does(void **state) {
    const tn_call_routes *routes = routes_of(*state, "{fff}{bbb}{lll}", 0);
    assert_int_equal(routes->result.pieces[1].offset, 8);
    assert_int_equal(routes->result.pieces[1].size, 4);
    assert_int_equal(routes->params[0].pieces[0].size, 3);
    assert_int_equal(routes->params[1].pieces[0].kind, TN_PIECE_STACK);
    assert_int_equal(routes->params[1].pieces[0].size, 24);
    assert_int_equal(routes->stack_size, 24);
}

static void misuse_is_an_error(void **state) {
    tn_context *cx = *state;
    tn_type i32 = tn_int(cx, 32);
    assert_null(tn_routes_of(cx, i32, NULL, 0));
    assert_error(cx, TN_ERROR_TYPE, "tn_routes_of: i32 is not a function type");
    assert_null(tn_routes_of(cx, TN_SIGNATURE(cx, i32), &i32, 1));
    assert_non_null(strstr(tn_context_error(cx)->message, "is not variadic, so it has no tail"));
    tn_clear_error(cx);
    assert_null(tn_routes_of(NULL, i32, NULL, 0));
}

static void assert_too_large(tn_context *cx, tn_type signature) {
    assert_null(tn_routes_of(cx, signature, NULL, 0));
    assert_int_equal(tn_context_error(cx)->code, TN_ERROR_LIMIT);
    tn_clear_error(cx);
}

/* Sixty unions that each hold the last one twice are small, and have 2^60 members. */
static void huge_types_are_refused_at_once(void **state) {
    tn_context *cx = *state;
    tn_type doubled = tn_float(cx, 32), half = tn_array(cx, tn_int(cx, 8), 3U << 28);
    for (int level = 0; level < 60; level++)
        doubled = tn_union(cx, "U", TN_LAYOUT_C, TN_FIELDS({"a", doubled}, {"b", doubled}));
    assert_too_large(cx, TN_SIGNATURE(cx, doubled));
    assert_too_large(cx, TN_SIGNATURE(cx, tn_void(cx), half, half));
    assert_non_null(
        tn_routes_of(cx, tn_signature(cx, doubled, &half, 1, TN_SIGNATURE_TENON), NULL, 0));
}

static void assert_same_route(const tn_route *route, const tn_route *wanted) {
    assert_int_equal(route->passing, wanted->passing);
    assert_int_equal(route->piece_count, wanted->piece_count);
    for (uint32_t i = 0; i < route->piece_count; i++)
        assert_string_equal(route->pieces[i].name, wanted->pieces[i].name);
}

static void assert_travels_as_empty(tn_context *cx, tn_type type) {
    tn_type empty = tn_array(cx, tn_uint(cx, 8), 0), next = tn_int(cx, 32);
    const tn_call_routes *routes = tn_routes_of(cx, TN_SIGNATURE(cx, type, type, next), NULL, 0);
    const tn_call_routes *wanted = tn_routes_of(cx, TN_SIGNATURE(cx, empty, empty, next), NULL, 0);
    assert_same_route(&routes->result, &wanted->result);
    for (uint32_t i = 0; i < 2; i++) assert_same_route(&routes->params[i], &wanted->params[i]);
}

static void a_vector_without_a_size_travels_as_an_empty_array(void **state) {
    (void)state;
    for (uint32_t i = 0; tn_target_at(i); i++) {
        tn_context *cx =
            tn_context_new(TN_OPTIONS(tn_context_options, .target = tn_target_at(i)->triple));
        assert_travels_as_empty(cx, tn_vector(cx, tn_uint(cx, 0), 3));
        assert_travels_as_empty(cx, tn_vector(cx, tn_uint(cx, 8), 0));
        tn_context_release(cx);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_conventions),
        cmocka_unit_test(avx_widens_the_registers),
        cmocka_unit_test(shapes_that_clang_gets_wrong),
        cmocka_unit_test(floats_take_registers_in_the_order_of_their_offsets),
        cmocka_unit_test(a_vector_without_a_size_travels_as_an_empty_array),
        CONTEXT_TEST(tenons_own_convention),
        CONTEXT_TEST(pieces_end_where_the_value_does),
        CONTEXT_TEST(misuse_is_an_error),
        CONTEXT_TEST(huge_types_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
