/* TN_MIN and TN_MAX of floats, against IEEE 754-2019's minimumNumber and maximumNumber (9.6). */
#include "tests/support/running.h"

#include <float.h>
#include <math.h>

enum { COUNT = 9, FIRST_NAN = 6, LANES = 4, WIDEST = 16 };

/* They rise, up to the NaNs. */
#define SAMPLES(suffix)          \
    {-INFINITY,                  \
     -2,                         \
     -0.0,                       \
     0.0,                        \
     3,                          \
     INFINITY,                   \
     __builtin_nan##suffix(""),  \
     __builtin_nans##suffix(""), \
     -__builtin_nans##suffix("")}

static const float singles[COUNT] = SAMPLES(f);
static const double doubles[COUNT] = SAMPLES();
static const long double longs[COUNT] = SAMPLES(l);

static const struct Width {
    const void *samples;
    size_t stride, size;
} widths[] = {{singles, 4, 4},
              {doubles, 8, 8},
              {longs, sizeof *longs, LDBL_MANT_DIG == 64 ? 10 : sizeof *longs}};

typedef enum Form { SCALAR, VECTOR, REDUCTION, FORM_COUNT } Form;

static void build(Fixture *f, tn_type type, tn_op op, Form form) {
    tn_type pointer = tn_pointer(f->cx, type, 0), vector = tn_vector(f->cx, type, LANES);
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->none, pointer, pointer, pointer));
    tn_value x = tn_load(b, tn_deref(b, tn_param(b, 0))),
             y = tn_load(b, tn_deref(b, tn_param(b, 1)));
    tn_value xs = tn_splat(b, vector, x), ys = tn_splat(b, vector, y),
             last = tn_int_value(b, f->i32, LANES - 1);
    tn_value result = form == SCALAR   ? tn_binary(b, op, TN_CHECKED, x, y)
                      : form == VECTOR ? tn_item(b, tn_binary(b, op, TN_CHECKED, xs, ys), last)
                                       : tn_reduce(b, op, tn_replace_lane(b, xs, last, y));
    tn_store(b, tn_deref(b, tn_param(b, 2)), result);
    finish(f, b, tn_void_value(b));
}

static void check_pairs(Fixture *f, const struct Width *width, tn_op op) {
    typedef void Function(const void *, const void *, void *);
    Function *function = (Function *)compiled(f, "f");
    const char *samples = width->samples;
    for (size_t x = 0; x < COUNT; x++) {
        for (size_t y = 0; y < (x < FIRST_NAN ? COUNT : FIRST_NAN); y++) {
            size_t lower = x < y ? x : y, higher = x < y ? y : x;
            size_t wanted = op == TN_MIN || higher >= FIRST_NAN ? lower : higher;
            _Alignas(WIDEST) char result[WIDEST];
            function(samples + x * width->stride, samples + y * width->stride, result);
            assert_memory_equal(result, samples + wanted * width->stride, width->size);
        }
    }
}

static void a_nan_loses_and_zeros_have_an_order(void **state) {
    Fixture *f = *state;
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        for (int variant = 0; variant < 2 * FORM_COUNT; variant++) {
            tn_op op = variant % 2 ? TN_MIN : TN_MAX;
            build(f, tn_float(f->cx, 8 * widths[i].size), op, variant / 2);
            check_pairs(f, &widths[i], op);
            start_new_module(f);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_EVERYWHERE(a_nan_loses_and_zeros_have_an_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
