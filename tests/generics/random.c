/* Builds a program that instantiates random generic types as it runs, and prints what that program
 * should print. For each type the program checks that the run-time layout is the compile-time one,
 * passes values between generic and concrete code, and sees that each is destroyed exactly once.
 *
 * Usage: build_random_generics TRIPLE O0|O2|direct PROGRAM, with SEED and CASES in the environment.
 */
#include "random.h"

#include "tenon/reflect.h"
#include "tests/support/mode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One type as generic code sees it, or as concrete code does. */
typedef struct Side {
    Generator *g;
    tn_builder *b;
    tn_type type;
    tn_value makers; /* in generic code: the functions that make an A and a B */
} Side;

/* ---- Making values ---- */

static void fill(Side *side, tn_place place);

static void fill_elements(Side *side, tn_place array) {
    tn_builder *b = side->b;
    tn_context *cx = side->g->cx;
    tn_type usize = tn_usize(cx);
    tn_block test = tn_block_new_with(b, &usize, 1), body = tn_block_new(b), done = tn_block_new(b);
    tn_value count = tn_count_value(b, tn_count_of(cx, tn_place_type(b, array)));
    tn_jump_with(b, test, TN_VALUES(tn_uint_value(b, usize, 0)));
    tn_position(b, test);
    tn_value index = tn_block_param(b, test, 0);
    tn_branch(b, tn_compare(b, TN_LT, index, count), body, done);
    tn_position(b, body);
    fill(side, tn_element(b, array, index));
    tn_jump_with(b, test, TN_VALUES(tn_add(b, index, tn_uint_value(b, usize, 1))));
    tn_position(b, done);
}

static void fill_variant(Side *side, tn_place place, tn_type type) {
    tn_builder *b = side->b;
    tn_context *cx = side->g->cx;
    bool is_optional = tn_kind_of(cx, type) == TN_KIND_OPTIONAL;
    uint32_t index = is_optional ? below(side->g, 4) > 0 : below(side->g, tn_field_count(cx, type));
    tn_set_tag(b, place, index);
    if (!is_optional || index)
        fill(side, is_optional ? tn_payload(b, place) : tn_field_at(b, place, index));
    tn_type tag = tn_child_type(cx, type);
    expect_equal(b, tn_load_tag(b, place),
                 is_optional ? tn_bool_value(b, index)
                             : tn_wide_value(b, tag, tn_enumerator_value(cx, tag, index)),
                 "a tag changed when its payload was written");
}

static void fill(Side *side, tn_place place) {
    Generator *g = side->g;
    tn_builder *b = side->b;
    tn_type type = tn_place_type(b, place);
    tn_kind kind = tn_kind_of(g->cx, type);
    if (kind == TN_KIND_PARAMETER) {
        tn_value maker = tn_member_at(b, side->makers, type.index == g->parameters[1].index);
        tn_call_indirect(b, maker, TN_VALUES(tn_address(b, place)));
    } else if (kind == TN_KIND_STRUCT && type.index == g->tracked.index) {
        tn_call(b, g->create, TN_VALUES(tn_address(b, place)));
    } else if (kind == TN_KIND_STRUCT) {
        for (uint32_t i = 0; i < tn_field_count(g->cx, type); i++)
            fill(side, tn_field_at(b, place, i));
    } else if (kind == TN_KIND_ARRAY) {
        fill_elements(side, place);
    } else if (kind == TN_KIND_OPTIONAL || kind == TN_KIND_TAGGED_UNION) {
        fill_variant(side, place, type);
    } else if (kind == TN_KIND_UNION && tn_type_name(g->cx, type)[0] == '@') {
        fill(side, tn_raw_contents(b, place));
    } else if (kind != TN_KIND_NONE) {
        tn_store(b, place, tn_undefined_value(b, type));
    }
}

static tn_type maker_type(tn_context *cx, tn_type type) {
    return TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, type, 0));
}

static tn_func define_maker(Generator *g, tn_type type) {
    tn_func maker = tn_declare(g->m, NULL, maker_type(g->cx, type));
    Side side = {g, tn_begin(g->m, maker), .type = type};
    fill(&side, tn_deref(side.b, tn_param(side.b, 0)));
    tn_return_void(side.b);
    tn_end(side.b);
    return maker;
}

/* ---- Using them ---- */

/* Puts the value at `place` through every operation, and leaves another there. */
static void exercise(Side *side, tn_place place, bool is_copyable) {
    tn_builder *b = side->b;
    tn_place moved = tn_local(b, side->type, "moved"), other = tn_local(b, side->type, "other");
    tn_take(b, moved, place);
    fill(side, place);
    if (is_copyable) {
        tn_copy(b, other, moved);
        tn_assign_copy(b, other, other);
        tn_assign_copy(b, moved, place);
        tn_destroy(b, other);
    }
    tn_assign_take(b, place, moved);
    tn_take(b, moved, place);
    tn_destroy(b, moved);
    fill(side, place);
}

static tn_value descriptor_member(Generator *g, tn_builder *b, tn_value address, const char *name) {
    tn_type pointer = tn_pointer(g->cx, tn_descriptor_type(g->cx), TN_POINTER_CONST);
    return tn_load(b, tn_field(b, tn_deref(b, tn_bit_cast(b, pointer, address)), name));
}

/* The identity covers the name, and the place of every field and tag at every depth. */
static void compare_layouts(Generator *g, tn_builder *b, tn_type dependent, tn_type concrete) {
    tn_context *cx = g->cx;
    tn_type usize = tn_usize(cx);
    expect_equal(b, tn_size_value(b, dependent), tn_uint_value(b, usize, tn_size_of(cx, concrete)),
                 "the sizes differ");
    expect_equal(b, tn_align_value(b, dependent),
                 tn_uint_value(b, usize, tn_align_of(cx, concrete)), "the alignments differ");
    for (uint32_t i = 0;
         tn_kind_of(cx, dependent) == TN_KIND_STRUCT && i < tn_field_count(cx, dependent); i++)
        expect_equal(b, tn_offset_value(b, dependent, i),
                     tn_uint_value(b, usize, tn_offset_of(cx, concrete, i)), "the offsets differ");

    /* Wrapping shows the niche too. */
    tn_value metadata = tn_metadata_value(b, tn_optional(cx, tn_optional(cx, dependent)));
    tn_type wrapped = tn_optional(cx, tn_optional(cx, concrete));
    tn_value known = tn_address(b, tn_global_place(b, tn_descriptor_global(g->m, wrapped)));
    expect_equal(b, descriptor_member(g, b, metadata, "identity"),
                 descriptor_member(g, b, known, "identity"), "the identities differ");
    expect_equal(b, metadata, tn_metadata_value(b, wrapped), "a type was instantiated twice");
}

/* ---- One case ---- */

static tn_type substituted(Generator *g, tn_type type, const tn_type *arguments) {
    tn_type generic =
        tn_generic_signature(g->cx, g->parameters, PARAMETER_COUNT, TN_SIGNATURE(g->cx, type));
    return tn_child_type(g->cx, tn_instantiate(g->cx, generic, arguments, PARAMETER_COUNT));
}

static tn_type makers_type(tn_context *cx, const tn_type *of) {
    return tn_tuple(cx, TN_LAYOUT_C,
                    TN_TYPES(tn_pointer(cx, maker_type(cx, of[0]), TN_POINTER_CONST),
                             tn_pointer(cx, maker_type(cx, of[1]), TN_POINTER_CONST)));
}

static tn_func define_generic_side(Generator *g, tn_type dependent, tn_type concrete,
                                   tn_location location) {
    tn_context *cx = g->cx;
    tn_type plain =
        TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, dependent, 0), makers_type(cx, g->parameters));
    tn_func function =
        tn_declare(g->m, NULL, tn_generic_signature(cx, g->parameters, PARAMETER_COUNT, plain));
    tn_builder *b = tn_begin(g->m, function);
    tn_set_location(b, location);
    compare_layouts(g, b, dependent, concrete);
    exercise(&(Side){g, b, dependent, tn_param(b, 1)}, tn_deref(b, tn_param(b, 0)),
             !(tn_witness_flags(cx, concrete) & TN_WITNESS_NON_COPYABLE));
    tn_return_void(b);
    tn_end(b);
    return function;
}

static tn_func define_case(Generator *g, uint32_t number) {
    tn_context *cx = g->cx;
    tn_type arguments[PARAMETER_COUNT];
    for (uint32_t i = 0; i < 2; i++) arguments[i] = random_type(g, below(g, 3), false);
    arguments[2] = tn_count(cx, below(g, 4));
    tn_type dependent = random_type(g, 1 + below(g, 4), true);
    tn_type concrete = substituted(g, dependent, arguments);
    tn_location location = {tn_source_file(cx, tn_type_name(cx, concrete)), number, 0};
    tn_func generic = define_generic_side(g, dependent, concrete, location);

    tn_func function = tn_declare(g->m, NULL, TN_SIGNATURE(cx, tn_void(cx)));
    tn_builder *b = tn_begin(g->m, function);
    tn_set_location(b, location);
    Side side = {g, b, .type = concrete};
    tn_place value = tn_local(b, concrete, "value");
    tn_value makers[2];
    for (uint32_t i = 0; i < 2; i++) makers[i] = tn_func_value(b, define_maker(g, arguments[i]));
    fill(&side, value);
    tn_call_generic(b, generic, arguments, PARAMETER_COUNT,
                    TN_VALUES(tn_address(b, value),
                              tn_make_aggregate(b, makers_type(cx, arguments), makers, 2)));
    exercise(&side, value, !(tn_witness_flags(cx, concrete) & TN_WITNESS_NON_COPYABLE));
    tn_destroy(b, value);
    expect_equal(b, tn_load(b, tn_global_place(b, g->created)),
                 tn_load(b, tn_global_place(b, g->destroyed)), "a value was never destroyed");
    tn_return_void(b);
    tn_end(b);
    return function;
}

static void define_main(Generator *g, uint32_t case_count, const char *message) {
    tn_context *cx = g->cx;
    tn_type c_int = tn_c(cx, TN_C_INT);
    tn_builder *b = tn_begin(g->m, tn_declare(g->m, "main", TN_SIGNATURE(cx, c_int)));
    for (uint32_t i = 1; i <= case_count; i++) tn_call(b, define_case(g, i), NULL, 0);
    tn_value created = tn_load(b, tn_global_place(b, g->created));
    tn_check(b, tn_compare(b, TN_GT, created, tn_uint_value(b, tn_usize(cx), case_count)),
             "too few values were tracked");
    tn_const text = tn_const_string(g->m, message, strlen(message));
    tn_func print = tn_declare(g->m, "puts", TN_SIGNATURE(cx, c_int, tn_const_type(g->m, text)));
    tn_call(b, print, TN_VALUES(tn_const_value(b, text)));
    tn_return(b, tn_int_value(b, c_int, 0));
    tn_end(b);
}

static uint32_t setting(const char *name, uint32_t fallback) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : fallback;
}

int main(int count, char **words) {
    if (count < 4) return 2;
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[1]));
    Generator g = {cx, tn_module_new(cx, "random"), setting("SEED", 1),
                   .parameters = {tn_type_parameter(cx, "A"), tn_type_parameter(cx, "B"),
                                  tn_count_parameter(cx, "n")}};
    tn_compile_options compile = options_for_mode(words[2]);
    const char *message = "every instantiation agrees";
    define_tracked(&g);
    define_main(&g, setting("CASES", compile.optimization == TN_O2 ? 25 : 120), message);
    tn_emit(g.m, TN_FORMAT_EXECUTABLE, words[3], &compile, NULL);
    const tn_error *error = tn_context_error(cx);
    fprintf(error ? stderr : stdout, "%s\n", error ? error->message : message);
    int status = error != NULL;
    tn_module_release(g.m);
    tn_context_release(cx);
    return status;
}
