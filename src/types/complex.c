/* C's complex numbers: structs of two floats, which some conventions pass in ways of their own. */
#include "types/internal.h"

static Type *new_complex(tn_context *cx, Type *part) {
    const char *name = context_format(cx, "complex(f%u)", part->bits);
    Type *complex = name ? type_new(cx, TN_KIND_STRUCT) : NULL;
    if (!complex) return NULL;
    complex->name = name;
    complex->layout = TN_LAYOUT_C;
    complex->is_complex = true;
    bool is_made = fields_add(cx, complex, "re", part) && fields_add(cx, complex, "im", part) &&
                   record_finish(cx, complex) && type_lay_out(cx, complex);
    return is_made ? complex : NULL;
}

tn_type tn_complex(tn_context *cx, tn_type part) {
    Type *real = type_enter(cx, "tn_complex", part);
    if (!real) return (tn_type){0};
    if (real->kind != TN_KIND_FLOAT) {
        context_fail_types(cx, NULL, real, "the parts of a complex number are floats, not %s",
                           type_name(cx, real));
        return (tn_type){0};
    }
    Type **known = &cx->complexes[real->machine];
    if (!*known) *known = new_complex(cx, real);
    return type_handle(cx, *known);
}

bool tn_is_complex(tn_context *cx, tn_type type) {
    const Type *asked = type_enter(cx, "tn_is_complex", type);
    return asked && asked->is_complex;
}
