/* Symbols that no container declares: @export, @extern, and the descriptors of types. */
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"
#include "tenon/reflect.h"

static Name symbol_name(Sema *s, Value options) {
    Name name = value_text(s, named_field(s, options, "name"));
    if (name_length(&s->syntax, name) == 0) fail(s, "symbol name cannot be empty");
    if (strlen(text_of(s, name)) != name_length(&s->syntax, name))
        fail(s, "symbol name cannot contain null bytes");
    return name;
}

static tn_linkage linkage_of(Sema *s, Value options) {
    /* In the order of std.builtin.GlobalLinkage. */
    static const tn_linkage linkages[] = {TN_LINKAGE_INTERNAL, TN_LINKAGE_EXTERNAL, TN_LINKAGE_WEAK,
                                          TN_LINKAGE_WEAK};
    return linkages[named_field(s, options, "linkage").integer];
}

Value builtin_export(Sema *s, const Invocation *call) {
    Value pointer = require_known(s, evaluate(s, call->arguments[0], NULL));
    if (!type_is_pointer(pointer.type, POINTER_ONE)) fail_expected(s, "pointer type", pointer.type);
    Value options = evaluate(s, call->arguments[1], builtin_type(s, "ExportOptions"));
    Value section = named_field(s, options, "section");
    Export export = {
        .pointer = pointer,
        .name = symbol_name(s, options),
        .at = call->at,
        .linkage = linkage_of(s, options),
        .visibility = (tn_visibility)named_field(s, options, "visibility").integer,
        .section = section.kind == VALUE_NULL ? NO_NAME : value_text(s, section.variant->payload),
    };
    if (!s->now.types_only) vector_add(&s->syntax.heap, &s->exports, export);
    return value_void(s);
}

/* To the analysis, `symbol` is an extern variable, which only the running program can read. */
static Value variable_address(Sema *s, Type *pointer, Name name, tn_symbol symbol,
                              uint16_t modifiers) {
    Variable *node = NEW(s, Variable);
    node->node = (Node){NODE_VARIABLE, 0, MODIFIER_EXTERN | modifiers, s->at};
    node->binding.name = name;
    Declaration *variable = NEW(s, Declaration);
    *variable = (Declaration){&node->node, s->now.frame->space,   FINISHED,
                              FINISHED,    .shares_global = true, .global.symbol = symbol};
    const Pointer *root = pointer_to_global(s, variable, pointer->child);
    variable->location = value_reference(pointer->child, root, pointer->access);
    return value_pointer(pointer, root);
}

/* ---- @extern ---- */

/* A symbol that the program has already is taken as it is, whatever its type. */
static tn_symbol imported_symbol(Sema *s, const char *name, Type *type, bool is_thread_local) {
    tn_symbol symbol = tn_find_func(s->module, name).symbol;
    if (!symbol.owner) symbol = tn_find_global(s->module, name).symbol;
    if (symbol.owner) return symbol;
    if (type->kind == TYPE_FUNCTION) return tn_declare(s->module, name, lower_type(s, type)).symbol;
    tn_type lowered = lower_type(s, type->kind == TYPE_OPAQUE ? s->types.u8 : type);
    return tn_declare_global(s->module, name, lowered, is_thread_local ? TN_GLOBAL_THREAD_LOCAL : 0)
        .symbol;
}

/* To the analysis, `symbol` is an extern function, so that the pointer can be dereferenced. */
static Value function_address(Sema *s, Type *pointer, Name name, tn_symbol symbol,
                              uint16_t modifiers) {
    uint32_t count = pointer->child->signature->count;
    FunctionNode *node = NEW(s, FunctionNode);
    *node = (FunctionNode){{NODE_FUNCTION, 0, MODIFIER_EXTERN | modifiers, s->at},
                           .binding.name = name,
                           .parameters = NEW_ARRAY(s, ParameterNode, count),
                           .parameter_count = count};
    Function *function = NEW(s, Function);
    *function = (Function){node, s->now.frame->space, pointer->child, .handle.symbol = symbol};
    return value_pointer(pointer, pointer_to_function(s, function));
}

static Type *extern_pointer(Sema *s, Type *type) {
    if (!type_is_address(type)) fail_expected(s, "(optional) pointer", type);
    Type *pointer = type->kind == TYPE_OPTIONAL ? type->child : type, *child = pointer->child;
    if (child->kind == TYPE_FUNCTION
            ? child->signature->convention != CONVENTION_C || child->signature->is_generic
            : type_is_comptime_only(s, child))
        fail(s, "extern symbol cannot have type '%s'", type_text(s, type));
    return pointer;
}

Value builtin_extern(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]), *pointer = extern_pointer(s, type);
    Value options = evaluate(s, call->arguments[1], builtin_type(s, "ExternOptions"));
    bool is_thread_local = named_field(s, options, "is_thread_local").integer;
    Name name = symbol_name(s, options);
    tn_symbol symbol = imported_symbol(s, text_of(s, name), pointer->child, is_thread_local);
    bool is_function =
        pointer->child->kind == TYPE_FUNCTION &&
        tn_same_type(s->cx, tn_symbol_type(s->module, symbol), lower_type(s, pointer->child));
    Import import = {symbol, name, linkage_of(s, options) == TN_LINKAGE_WEAK,
                     (tn_visibility)named_field(s, options, "visibility").integer};
    if (!s->now.types_only) vector_add(&s->syntax.heap, &s->imports, import);
    uint16_t modifiers =
        (is_thread_local ? MODIFIER_THREADLOCAL : 0) | (import.is_weak ? MODIFIER_WEAK : 0);
    Value address =
        (is_function ? function_address : variable_address)(s, pointer, name, symbol, modifiers);
    if (is_thread_local && !s->now.comptime) address = value_runtime(pointer, emit(s, address));
    if (import.is_weak && type == pointer && !pointer->access.allows_zero)
        type = make_optional_type(s, pointer);
    return recast_address(s, address, type);
}

/* ---- @typeDescriptor ---- */

static Type *descriptor_pointer(Sema *s) {
    Type *descriptor = library_value(s, "descriptor.zig", "Descriptor").as_type;
    return make_pointer_type(s, POINTER_ONE, descriptor, (Access){.is_const = true}, NULL);
}

/* A type's metadata begins with its descriptor. */
static Value instantiated_descriptor(Sema *s, Type *type) {
    if (s->now.comptime) fail_inspecting(s, "describe", type);
    Type *pointer = descriptor_pointer(s);
    return emit_bit_cast(
        s, pointer, tn_explained_metadata(builder(s), lower_type(s, type), explained_as(s, type)));
}

Value builtin_type_descriptor(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type_mentions(s, type)) return instantiated_descriptor(s, type);
    const Value *known = generated_find(s, type, GENERATED_DESCRIPTOR);
    if (known) return *known;
    if (type->kind == TYPE_FUNCTION ? type->signature->is_generic : type_is_comptime_only(s, type))
        fail_at(s, call->at, "'%s' exists only at compile time, so it has no descriptor",
                type_text(s, type));
    tn_global global =
        tn_explained_descriptor(s->module, lower_type(s, type), explained_as(s, type));
    check_library(s);
    table_reach(s, type);
    Value address =
        variable_address(s, descriptor_pointer(s), name_of(s, "@typeDescriptor"), global.symbol, 0);
    return generated_keep(s, type, GENERATED_DESCRIPTOR, address);
}
