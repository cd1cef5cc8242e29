/* The intrinsics on floats: Tenon's operations where it has them, and otherwise calls of libm. */
#include "import/intrinsic.h"

#include <stdio.h>
#include <string.h>

static tn_value argument(const Use *use, uint32_t index) {
    return use->arguments[index]->value;
}

static Held unary(const Use *use) {
    return held_plain(use->type, tn_unary(use->im->b, use->row->op, argument(use, 0)));
}

static Held binary(const Use *use) {
    return held_plain(use->type,
                      wrapping(use->im, use->row->op, argument(use, 0), argument(use, 1)));
}

static Held fused(const Use *use) {
    return held_plain(use->type, tn_multiply_add(use->im->b, argument(use, 0), argument(use, 1),
                                                 argument(use, 2)));
}

static Held unfused(const Use *use) {
    return held_plain(use->type, wrapping(use->im, TN_ADD, binary(use).value, argument(use, 2)));
}

static tn_value is_nan(const Use *use, tn_value x) {
    return tn_compare(use->im->b, TN_NE, x, x);
}

static Held extreme_or_nan(const Use *use) {
    Importer *im = use->im;
    tn_value x = argument(use, 0), y = argument(use, 1), extreme = binary(use).value;
    extreme = tn_select(im->b, is_nan(use, y), y, extreme);
    return held_plain(use->type, tn_select(im->b, is_nan(use, x), x, extreme));
}

static tn_value real_constant(Importer *im, uint32_t type, double number) {
    const ListedType *listed = type_at(im, type);
    tn_value lane =
        tn_float_value(im->b, shape_at(im, listed->lanes ? listed->element : type)->plain, number);
    return listed->lanes ? tn_splat(im->b, shape_at(im, type)->plain, lane) : lane;
}

static Held canonical(const Use *use) {
    return held_plain(use->type, wrapping(use->im, TN_MUL, argument(use, 0),
                                          real_constant(use->im, use->type, 1)));
}

/* ---- Signs and classes ---- */

static tn_value has_sign(Importer *im, const Held *x) {
    tn_value bits = as_integer(im, x, true);
    return tn_compare(im->b, TN_LT, bits, integer_constant(im, x->type, true, 0));
}

static Held copy_sign(const Use *use) {
    Importer *im = use->im;
    tn_value size = tn_unary(im->b, TN_ABS, argument(use, 0)),
             is_negative = has_sign(im, use->arguments[1]);
    return held_plain(use->type,
                      tn_select(im->b, is_negative, tn_negate(im->b, TN_WRAPPING, size), size));
}

/* `number` times two to the power, in the integer that holds the bits of `x`. */
static tn_value bit_pattern(Importer *im, const Held *x, int64_t number, uint32_t power) {
    tn_value count = integer_constant(im, x->type, false, power);
    return wrapping(im, TN_SHL, integer_constant(im, x->type, false, number), count);
}

enum { ZERO, SUBNORMAL, NORMAL, INFINITE, SIGNALLING, QUIET, CLASS_COUNT };

/* Without its sign, a float's bits rise through the classes. Each starts at its bound. */
static void find_bounds(Importer *im, const Held *x, tn_value bounds[CLASS_COUNT]) {
    uint32_t bits = type_at(im, x->type)->bits;
    uint32_t exponent = bits == 16 ? 5 : bits == 32 ? 8 : bits == 64 ? 11 : 15;
    uint32_t has_unit = bits == 80, fraction = bits - 1 - exponent - has_unit;
    int64_t infinity = (1 << (exponent + has_unit)) - 1;
    bounds[ZERO] = bit_pattern(im, x, 0, 0);
    bounds[SUBNORMAL] = bit_pattern(im, x, 1, 0);
    bounds[NORMAL] = bit_pattern(im, x, 1, fraction + has_unit);
    bounds[INFINITE] = bit_pattern(im, x, infinity, fraction);
    bounds[SIGNALLING] = wrapping(im, TN_ADD, bounds[INFINITE], bounds[SUBNORMAL]);
    bounds[QUIET] = bit_pattern(im, x, 2 * infinity + 1, fraction - 1);
}

static Held is_in_classes(const Use *use) {
    /* The bits of the mask that ask for each class, with a sign and without. */
    static const uint16_t masks[CLASS_COUNT][2] = {
        {1 << 6, 1 << 5}, {1 << 7, 1 << 4}, {1 << 8, 1 << 3}, {1 << 9, 1 << 2}, {1, 1}, {2, 2}};
    Importer *im = use->im;
    const Held *x = use->arguments[0];
    Held size = held_plain(x->type, tn_unary(im->b, TN_ABS, x->value)),
         none = held_zero(im, use->type);
    tn_value bits = as_integer(im, &size, false), answer = as_plain(im, &none), bounds[CLASS_COUNT];
    find_bounds(im, x, bounds);
    for (int class = 0; class < CLASS_COUNT; class ++) {
        bool if_positive = use->arguments[1]->number & masks[class][0];
        bool if_negative = use->arguments[1]->number & masks[class][1];
        if (!if_positive && !if_negative) continue;
        tn_value is_in = tn_compare(im->b, TN_GE, bits, bounds[class]);
        if (class != QUIET)
            is_in = wrapping(im, TN_AND, is_in, tn_compare(im->b, TN_LT, bits, bounds[class + 1]));
        if (!if_positive) is_in = wrapping(im, TN_AND, is_in, has_sign(im, x));
        if (!if_negative) is_in = wrapping(im, TN_AND, is_in, not_value(im, has_sign(im, x)));
        answer = wrapping(im, TN_OR, answer, is_in);
    }
    return held_plain(use->type, answer);
}

/* ---- Calls of libm ---- */

typedef enum LibraryForm {
    PLAIN_CALL,
    GIVES_LONG,  /* of C's, whatever integer the intrinsic gives */
    GIVES_TWO,   /* the second through a pointer */
    OF_COMPILER, /* libgcc's, which names the type in the middle */
} LibraryForm;

/* macOS has neither name. LLVM's operations assume the default rounding. */
static const char *stem_on_macos(const char *stem) {
    if (strcmp(stem, "roundeven") == 0) return "nearbyint";
    return strcmp(stem, "exp10") == 0 ? "__exp10" : stem;
}

static void name_for(const Use *use, const char *stem, uint32_t bits, char name[32]) {
    if (use->im->target->object_format == OBJECT_MACHO) stem = stem_on_macos(stem);
    bool is_long = bits == 80 || use->im->target->long_double == MACHINE_F128;
    if (use->row->op == OF_COMPILER)
        snprintf(name, 32, "__%s%cf2", stem,
                 bits <= 32   ? 's'
                 : bits == 64 ? 'd'
                 : bits == 80 ? 'x'
                              : 't');
    else
        snprintf(name, 32, "%s%s", stem,
                 bits <= 32   ? "f"
                 : bits == 64 ? ""
                 : is_long    ? "l"
                              : "f128");
}

/* libm has nothing for halves. */
static tn_type library_type(Importer *im, uint32_t type) {
    bool is_half = type_at(im, type)->kind == KIND_FLOAT && type_at(im, type)->bits == 16;
    return is_half ? tn_float(im->cx, 32) : shape_at(im, type)->plain;
}

static uint32_t lane_of(const Importer *im, uint32_t type) {
    return type_at(im, type)->lanes ? type_at(im, type)->element : type;
}

/* Gives one lane of each of the results. */
static void call_for_lane(const Use *use, const char *stem, uint32_t lane, tn_value results[2]) {
    Importer *im = use->im;
    tn_value arguments[COUNT_OF(use->arguments)];
    uint32_t count = use->node->words.count;
    for (uint32_t i = 0; i < count; i++) {
        Held x = *use->arguments[i];
        if (type_at(im, x.type)->kind == KIND_WIDE)
            import_refuse(im, "llvm.%s of over 128 bits", stem);
        if (type_at(im, x.type)->lanes) x = held_lane(im, &x, lane);
        arguments[i] = type_at(im, x.type)->kind == KIND_FLOAT
                           ? tn_cast(im->b, TN_UNCHECKED, library_type(im, x.type), x.value)
                           : tn_cast(im->b, TN_SATURATING, shape_at(im, LISTED_I32)->plain,
                                     as_integer(im, &x, true));
    }
    const Leaf *leaves = import_leaves(im, use->type);
    uint32_t first = lane_of(im, leaves[0].type), second = lane_of(im, leaves[1].type);
    tn_place space = {0};
    if (use->row->op == GIVES_TWO) {
        space = tn_local(im->b,
                         type_at(im, second)->kind == KIND_FLOAT ? library_type(im, second)
                                                                 : shape_at(im, LISTED_I32)->plain,
                         NULL);
        arguments[count++] =
            tn_bit_cast(im->b, shape_at(im, LISTED_POINTER)->plain, tn_address(im->b, space));
    }
    char name[32];
    name_for(use, stem, type_at(im, use->arguments[0]->type)->bits, name);
    tn_type type = use->row->op == GIVES_LONG
                       ? tn_c(im->cx, stem[1] == 'l' ? TN_C_LONG_LONG : TN_C_LONG)
                       : library_type(im, first);
    results[0] = tn_cast(im->b, TN_WRAPPING, shape_at(im, first)->plain,
                         call_library(im, name, type, arguments, count));
    if (space.owner)
        results[1] =
            tn_cast(im->b, TN_WRAPPING, shape_at(im, second)->plain, tn_load(im->b, space));
}

static Held library(const Use *use) {
    Importer *im = use->im;
    if (type_at(im, use->type)->kind == KIND_WIDE)
        import_refuse(im, "llvm.%s of over 128 bits", use->row->name);
    uint32_t lanes = type_at(im, use->arguments[0]->type)->lanes, count = lanes ? lanes : 1;
    tn_value *all[] = {SCRATCH(im, tn_value, count), SCRATCH(im, tn_value, count)};
    for (uint32_t lane = 0; lane < count; lane++) {
        tn_value results[2] = {0};
        call_for_lane(use, use->row->name, lane, results);
        all[0][lane] = results[0];
        all[1][lane] = results[1];
    }
    Held *parts = SCRATCH(im, Held, 2);
    for (uint32_t i = 0; i <= (use->row->op == GIVES_TWO); i++) {
        uint32_t type = import_leaves(im, use->type)[i].type;
        parts[i] = held_plain(
            type,
            lanes ? tn_make_aggregate(im->b, shape_at(im, type)->plain, all[i], lanes) : *all[i]);
    }
    return held_leaves(im, use->type, parts);
}

static Held sine_and_cosine(const Use *use) {
    Held *parts = SCRATCH(use->im, Held, 2);
    for (int i = 0; i < 2; i++)
        parts[i] = held_plain(use->arguments[0]->type,
                              tn_unary(use->im->b, i ? TN_COS : TN_SIN, argument(use, 0)));
    return held_leaves(use->im, use->type, parts);
}

const Intrinsic real_intrinsics[] = {
    {"fabs", unary, .op = TN_ABS},
    {"sqrt", unary, .op = TN_SQRT},
    {"floor", unary, .op = TN_FLOOR},
    {"ceil", unary, .op = TN_CEIL},
    {"trunc", unary, .op = TN_TRUNC},
    {"round", unary, .op = TN_ROUND},
    {"sin", unary, .op = TN_SIN},
    {"cos", unary, .op = TN_COS},
    {"tan", unary, .op = TN_TAN},
    {"exp", unary, .op = TN_EXP},
    {"exp2", unary, .op = TN_EXP2},
    {"log", unary, .op = TN_LOG},
    {"log2", unary, .op = TN_LOG2},
    {"log10", unary, .op = TN_LOG10},
    {"sincos", .build = sine_and_cosine},
    {"fma", .build = fused},
    {"fmuladd", unfused, .op = TN_MUL},
    {"minnum", binary, .op = TN_MIN},
    {"maxnum", binary, .op = TN_MAX},
    {"minimumnum", binary, .op = TN_MIN},
    {"maximumnum", binary, .op = TN_MAX},
    {"minimum", extreme_or_nan, .op = TN_MIN},
    {"maximum", extreme_or_nan, .op = TN_MAX},
    {"canonicalize", .build = canonical},
    {"copysign", .build = copy_sign},
    {"is.fpclass", .build = is_in_classes},
    {"pow", .build = library},
    {"exp10", .build = library},
    {"ldexp", .build = library},
    {"rint", .build = library},
    {"nearbyint", .build = library},
    {"roundeven", .build = library},
    {"asin", .build = library},
    {"acos", .build = library},
    {"atan", .build = library},
    {"atan2", .build = library},
    {"sinh", .build = library},
    {"cosh", .build = library},
    {"tanh", .build = library},
    {"lrint", library, .op = GIVES_LONG},
    {"llrint", library, .op = GIVES_LONG},
    {"lround", library, .op = GIVES_LONG},
    {"llround", library, .op = GIVES_LONG},
    {"frexp", library, .op = GIVES_TWO},
    {"modf", library, .op = GIVES_TWO},
    {"powi", library, .op = OF_COMPILER},
    {0},
};
