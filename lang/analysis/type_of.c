/* @TypeOf: expressions are analysed as if they would run, and what is built is thrown away. */
#include "lang/analysis/flow.h"
#include "lang/generic/generic.h"

Value local_stand_in(Sema *s, Value local) {
    if (local.kind == VALUE_RUNTIME)
        return value_runtime(local.type,
                             tn_undefined_value(s->now.builder, lower_type(s, local.type)));
    return value_place(local.type, tn_local(s->now.builder, lower_type(s, local.type), NULL),
                       local.access);
}

/* One function takes all that is built for its types alone. It is never finished. */
static tn_builder *scratch_builder(Sema *s) {
    if (s->dyn && s->dyn->count) return generic_scratch_builder(s);
    if (!s->scratch_builder) {
        tn_type signature = tn_signature(s->cx, tn_void(s->cx), NULL, 0, TN_SIGNATURE_TENON);
        s->scratch_function = tn_declare(s->module, NULL, signature);
        s->scratch_builder = tn_begin(s->module, s->scratch_function);
    }
    return s->scratch_builder;
}

static Value analyze_unrun(Sema *s, const Node *node) {
    if (node->kind == NODE_LOCAL) return s->now.frame->slots[AS(const Word, node)->index];
    if (node->kind == NODE_CAPTURED) return namespace_capture(s, AS(const Word, node));
    tn_builder *b = scratch_builder(s);
    tn_block interrupted = tn_current_block(b);
    State before = s->now;
    s->now = (State){
        .frame = before.frame, .builder = b, .function = before.function, .types_only = true};
    tn_position(b, tn_block_new(b));
    Value value = analyze_path(s, node, &(Merge){.keeps_locations = true});
    if (value.kind == VALUE_REFERENCE && type_is_integer(value.type)) value = load(s, value);
    tn_position(b, interrupted);
    s->now = before;
    check_library(s);
    return value;
}

Type *type_of_expressions(Sema *s, NodeList expressions) {
    Value *values = SCRATCH_ARRAY(s, Value, expressions.count);
    for (uint32_t i = 0; i < expressions.count; i++) {
        values[i] = analyze_unrun(s, expressions.items[i]);
        if (type_is_dyn_count(values[i].type)) values[i] = value_stub(s->types.usize);
    }
    return peer_type(s, values, expressions.count);
}

/* Whether the expression only walks into a local that is known at run time. */
static bool is_part_of_runtime_local(Sema *s, const Node *node) {
    check_stack(&s->syntax, node->at);
    switch (node->kind) {
    case NODE_LOCAL: {
        ValueKind kind = s->now.frame->slots[AS(const Word, node)->index].kind;
        return kind == VALUE_RUNTIME || kind == VALUE_PLACE;
    }
    case NODE_MEMBER: return is_part_of_runtime_local(s, AS(const Member, node)->object);
    case NODE_INDEX: return is_part_of_runtime_local(s, AS(const Binary, node)->left);
    case NODE_ADDRESS:
    case NODE_DEREFERENCE: return is_part_of_runtime_local(s, AS(const Unary, node)->operand);
    case NODE_BUILTIN: {
        const BuiltinCall *call = AS(const BuiltinCall, node);
        return call->name == NAME_FIELD && call->arguments.count == 2 &&
               is_part_of_runtime_local(s, call->arguments.items[0]);
    }
    default: return false;
    }
}

Value analyze_comptime_object(Sema *s, const Node *node) {
    if (!is_part_of_runtime_local(s, node)) return analyze_location(s, node, NULL);
    Value object = analyze_unrun(s, node);
    if (object.kind != VALUE_RUNTIME && object.kind != VALUE_PLACE) return object;
    Type *type = object.type;
    bool leads_to_struct = type_is_pointer(type, POINTER_ONE) && type->child->kind == TYPE_STRUCT;
    return value_stub(leads_to_struct ? type->child : type);
}
