/* Printing a value from generated code, by its type's descriptor. */
#include "builder/generic.h"
#include "metadata/descriptor.h"
#include "tenon/reflect.h"

/* Metadata begins with its type's descriptor. */
static IrRef emit_descriptor(Builder *b, Type *type) {
    const TypeList *parameters = type_parameters(b->cx, type);
    if (!parameters) return IR_NO_REF;
    return parameters->count ? emit_generic_argument(b, type)
                             : emit_symbol(b, descriptor_symbol(b->m, (Subject){type, NULL}));
}

void tn_print_line(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    Value printed;
    if (!b || !use_value(b, value, &printed)) return;
    IrRef descriptor = emit_descriptor(b, printed.type);
    if (b->site.failed) return;
    Address contents = value_frozen(b, &printed, printed.type->alignment);
    const IrRef operands[] = {descriptor, address_ref(b, contents)};
    call_runtime(b, "tn_rt_print_line", b->cx->void_type, operands, 2);
}
