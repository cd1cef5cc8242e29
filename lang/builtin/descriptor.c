/* @typeDescriptor: a constant pointer to the descriptor that the library emits for a type. */
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"
#include "tenon/reflect.h"

/* To the analysis it is an extern constant, which only the running program can read. */
static Value point_to_descriptor(Sema *s, tn_global global, Position at) {
    Type *descriptor = library_value(s, "descriptor.zig", "Descriptor").as_type;
    Access access = {.is_const = true};
    Variable *node = NEW(s, Variable);
    node->node = (Node){NODE_VARIABLE, 0, MODIFIER_EXTERN, at};
    node->binding.name = name_of(s, "@typeDescriptor");
    Declaration *variable = NEW(s, Declaration);
    *variable =
        (Declaration){&node->node, s->now.frame->space, FINISHED, FINISHED, .global = global};
    const Pointer *pointer = pointer_to_global(s, variable, descriptor);
    variable->location = value_reference(descriptor, pointer, access);
    return value_pointer(make_pointer_type(s, POINTER_ONE, descriptor, access, NULL), pointer);
}

/* A type's metadata begins with its descriptor. */
static Value instantiated_descriptor(Sema *s, Type *type) {
    if (s->now.comptime) fail_inspecting(s, "describe", type);
    Type *descriptor = library_value(s, "descriptor.zig", "Descriptor").as_type;
    Type *pointer = make_pointer_type(s, POINTER_ONE, descriptor, (Access){.is_const = true}, NULL);
    return emit_bit_cast(s, pointer, tn_metadata_value(builder(s), lower_type(s, type)));
}

Value builtin_type_descriptor(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type_mentions(s, type)) return instantiated_descriptor(s, type);
    const Value *known = generated_find(s, type, GENERATED_DESCRIPTOR);
    if (known) return *known;
    if (type->kind == TYPE_FUNCTION ? type->signature->is_generic : type_is_comptime_only(s, type))
        fail_at(s, call->at, "'%s' exists only at compile time, so it has no descriptor",
                type_text(s, type));
    tn_global global = tn_descriptor_global(s->module, lower_type(s, type));
    check_library(s);
    return generated_keep(s, type, GENERATED_DESCRIPTOR, point_to_descriptor(s, global, call->at));
}
