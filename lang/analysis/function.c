/* A function's type, its symbol in the module, and the building of its body. */
#include "lang/analysis/function.h"
#include "lang/analysis/flow.h"
#include "lang/analysis/reading.h"
#include "lang/generic/generic.h"

/* ---- Prototypes ---- */

static Convention evaluate_convention(Sema *s, const FunctionNode *node) {
    const Node *written = node->convention;
    if (node->node.detail & MODIFIER_INLINE) return CONVENTION_INLINE;
    if (!written)
        return node->node.detail & (MODIFIER_EXTERN | MODIFIER_EXPORT) ? CONVENTION_C
                                                                       : CONVENTION_AUTO;
    if (written->kind == NODE_ENUM_LITERAL && AS(const Word, written)->name == NAME_C)
        return CONVENTION_C;
    if (written->kind == NODE_RECORD_LITERAL)
        fail_at(s, written->at, "a calling convention with options is unsupported");
    Type *type = library_value(s, "builtin.zig", "CallingConvention").as_type;
    Value value = evaluate(s, written, written->kind == NODE_ENUM_LITERAL ? NULL : type);
    if (value.kind == VALUE_NAME && field_find(s, type, value.name) < 0)
        fail_at(s, written->at, "the calling convention '%s' is unsupported",
                text_of(s, value.name));
    return (Convention)enum_index(s, coerce(s, value, type));
}

static void check_signature_type(Sema *s, Position at, Type *type, Convention convention,
                                 const char *role) {
    if (type->kind == TYPE_OPAQUE)
        fail_at(s, at, "opaque %s type '%s' not allowed", role, type_text(s, type));
    if (convention == CONVENTION_C && (type->kind == TYPE_ARRAY || !type_is_extern(s, type)))
        fail_at(s, at, "%s of type '%s' not allowed in function with calling convention 'c'", role,
                type_text(s, type));
}

Type *prototype_result(Sema *s, const FunctionNode *node, Function *function) {
    Type *type = evaluate_type(s, node->result);
    if (!(node->node.detail & MODIFIER_INFERS_ERRORS) || !function) return type;
    return make_error_union_type(s, make_inferred_error_set_type(s, function), type);
}

static Parameter evaluate_parameter(Sema *s, const ParameterNode *node, Convention convention) {
    Parameter parameter = {.is_comptime = node->is_comptime, .is_noalias = node->is_noalias};
    if (convention == CONVENTION_C && (node->is_comptime || !node->type))
        fail_at(s, node->at,
                "generic parameters not allowed in function with calling convention 'c'");
    if (!node->type || node->is_dependent) return parameter;
    Type *type = parameter.type = evaluate_type(s, node->type);
    if (type->kind == TYPE_NORETURN)
        fail_at(s, node->at, "parameter of type 'noreturn' not allowed");
    if (node->is_noalias && type->kind != TYPE_POINTER && !type_is_address(type))
        fail_at(s, node->at, "non-pointer parameter declared noalias");
    if (type->kind == TYPE_VOID && convention == CONVENTION_C)
        fail_at(s, node->at,
                "parameter of type 'void' not allowed in function with calling convention 'c'");
    if (!node->is_dyn) check_signature_type(s, node->at, type, convention, "parameter");
    return parameter;
}

Type *prototype_type(Sema *s, const FunctionNode *node, Function *function) {
    Parameter *parameters = SCRATCH_ARRAY(s, Parameter, node->parameter_count);
    Signature signature = {parameters, node->parameter_count, evaluate_convention(s, node),
                           .is_variadic = node->node.detail & MODIFIER_VARIADIC,
                           .is_generic = node->node.detail & MODIFIER_DEPENDENT_RESULT};
    if (signature.convention == CONVENTION_INLINE && (node->node.detail & MODIFIER_NOINLINE))
        fail(s, "'noinline' function cannot have calling convention 'inline'");
    if (signature.convention == CONVENTION_AUTO && (node->node.detail & MODIFIER_EXPORT))
        fail(s, "an exported function must have the calling convention 'c'");
    if (signature.is_variadic && signature.convention != CONVENTION_C)
        fail(s, "variadic function must have the calling convention 'c'");
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        parameters[i] = evaluate_parameter(s, &node->parameters[i], signature.convention);
        signature.is_generic |=
            !parameters[i].type || parameters[i].is_comptime || node->parameters[i].is_dyn;
    }
    if (node->node.detail & MODIFIER_DEPENDENT_RESULT)
        return make_function_type(s, NULL, signature);
    Type *result = prototype_result(s, node, function);
    check_signature_type(s, node->result->at, result, signature.convention, "result");
    return make_function_type(s, result, signature);
}

/* ---- Symbols ---- */

void function_require(Sema *s, Function *function) {
    if (function->is_required || !function->node->body) return;
    function->is_required = true;
    expect_body(s, function->node);
    function->referrer = s->now.function;
    function->referred_at = user_position(s);
    vector_add(&s->syntax.heap, &s->pending_bodies, function);
}

static void add_attributes(Sema *s, const Function *function) {
    const Signature *signature = function->type->signature;
    uint32_t attributes = (function->type->child->kind == TYPE_NORETURN ? TN_FUNC_NORETURN : 0) |
                          (function->node->node.detail & MODIFIER_NOINLINE ? TN_FUNC_NOINLINE : 0);
    if (attributes) tn_add_attributes(s->module, function->handle, attributes);
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->parameters[i].is_noalias && type_is_address(signature->parameters[i].type))
            tn_add_param_attributes(s->module, function->handle, i, TN_PARAM_NOALIAS);
    if (function->alignment)
        tn_set_alignment(s->module, function->handle.symbol, function->alignment);
}

/* Only a type that mentions a `dyn` parameter gets this far with an error in it. */
static void refuse_errors_in_c(Sema *s, Type *type) {
    Type *held = type;
    while (held->kind == TYPE_OPTIONAL || held->kind == TYPE_ARRAY) held = held->child;
    if (type_is_error(held))
        fail(s, "'%s' cannot pass between programs, which number their errors differently",
             type_text(s, type));
}

static void check_c_signature(Sema *s, Type *type) {
    for (uint32_t i = 0; i <= type->signature->count; i++) {
        Type *part = i < type->signature->count ? type->signature->parameters[i].type : type->child;
        refuse_errors_in_c(s, part);
        /* Its size first, so that a type that contains itself is reported as that. */
        if (!type_is_dynamic(s, part) && type_size(s, part)) refuse_soft_floats_in_c(s, part);
    }
}

static tn_func declare_function(Sema *s, const Function *function) {
    const FunctionNode *node = function->node;
    if (function->type->signature->convention == CONVENTION_C) check_c_signature(s, function->type);
    tn_type signature = lower_type(s, function->type);
    if (UNLIKELY(s->dyn)) signature = generic_signature(s, function, signature);
    bool is_named = (!function->generic || has_dyn_parameters(node)) &&
                    (node->node.detail & (MODIFIER_EXTERN | MODIFIER_EXPORT));
    if (node->binding.name == NAME_MAIN && s->options.kind == PROGRAM_TESTS) is_named = false;
    if (!is_named) return tn_declare(s->module, NULL, signature);
    const char *name = text_of(s, node->binding.name);
    tn_func earlier = tn_find_func(s->module, name);
    if (!earlier.symbol.owner) return tn_declare(s->module, name, signature);
    if (!node->body) return earlier;
    tn_func own = tn_declare(s->module, NULL, signature);
    tn_export(s->module, own.symbol, name);
    return own;
}

tn_func function_handle(Sema *s, Function *function) {
    if (LIKELY(function->handle.symbol.owner)) return function->handle;
    if (!type_is_runtime_function(s, function->type))
        fail(s, "function '%s' is generic, inline or comptime-only, and has no address",
             function_name(s, function));
    tn_func handle = declare_function(s, function);
    check_library(s);
    function->handle = handle;
    if (!function->node->body) return handle;
    tn_location location =
        location_of(s, s->options.debug_information ? function->node->node.at : 0);
    tn_set_source(s->module, handle.symbol, function_name(s, function), location);
    if (function->type->signature->convention == CONVENTION_C)
        tn_explain_function(s->module, handle, explained_as(s, function->type));
    table_list(s, (Listed){handle.symbol, function->node->node.at, .function = function});
    add_attributes(s, function);
    function_require(s, function);
    return handle;
}

/* ---- Bodies ---- */

static void bind_parameters(Sema *s, const Function *function) {
    const FunctionNode *node = function->node;
    const Parameter *parameters = function->type->signature->parameters;
    for (uint32_t i = 0, next = 0; i < node->parameter_count; i++) {
        const Binding *binding = &node->parameters[i].binding;
        if (function->arguments && is_bound_argument(function->arguments[i])) {
            bind_shown_local(s, binding, function->arguments[i]);
            continue;
        }
        if (s->options.debug_information)
            tn_name_param(builder(s), next, text_of(s, binding->name));
        bind_local(s, binding, value_runtime(parameters[next].type, tn_param(builder(s), next)));
        next++;
    }
}

/* Both may depend on an instance's arguments. */
static void apply_placement(Sema *s, const Function *function) {
    const FunctionNode *node = function->node;
    tn_symbol symbol = function->handle.symbol;
    if (node->section) tn_set_section(s->module, symbol, evaluate_section(s, node->section));
    if (node->alignment && function->generic)
        tn_set_alignment(s->module, symbol, evaluate_alignment(s, node->alignment));
}

void return_exit_status(Sema *s, Value result) {
    if (result.kind == VALUE_NEVER) return;
    Value convert = library_value(s, "start.zig", "exitStatus");
    Value status = call_with_values(s, convert, &result, 1, CALL_AUTO);
    tn_return(builder(s), emit(s, status));
}

static void analyze_main_body(Sema *s, const Function *main) {
    Merge exit = merge_for(s, NULL, main->type->child);
    analyze_body(s, main->node->body, &exit);
    s->at = AS(const Block, main->node->body)->end;
    return_exit_status(s, merge_finish(s, &exit, value_never(s)));
}

static void build_body(Sema *s, Function *function, tn_func c_main) {
    const FunctionNode *node = function->node;
    function->progress = IN_PROGRESS;
    require_body(s, node);
    Task task = {.kind = TASK_BODY,
                 .subject = function,
                 .space = function->space,
                 .name = node->binding.name};
    task_begin(s, &task, node->slot_count);
    s->at = node->node.at;
    task.frame.function = function;
    task.frame.result = function->type->child;
    s->now.builder =
        tn_begin(s->module, function->is_c_main ? c_main : function_handle(s, function));
    check_library(s);
    s->now.comptime = false;
    s->now.function = function;
    bind_parameters(s, function);
    apply_placement(s, function);
    s->body_depth++;
    if (function->is_c_main)
        analyze_main_body(s, function);
    else
        analyze_body(s, node->body, NULL);
    s->body_depth--;
    tn_end(s->now.builder);
    check_library(s);
    task_end(s, &task);
    function->progress = FINISHED;
}

typedef struct BodyWork {
    Function *function;
    SkippedBody *borrowed;
} BodyWork;

/* The instances of a generic function share its tree, so that is kept. */
static void build_if_runnable(Sema *s, void *subject) {
    BodyWork *work = subject;
    Function *function = work->function;
    if (!type_is_runtime_function(s, function->type) || function->progress != NOT_STARTED) return;
    if (!function->generic) work->borrowed = borrow_body(s, function->node);
    build_body(s, function, (tn_func){0});
}

void function_build(Sema *s, Function *function) {
    if (function->progress != NOT_STARTED) return;
    BodyWork work = {function, NULL};
    bool is_built = attempt(s, build_if_runnable, &work);
    return_body(work.borrowed);
    if (is_built) return;
    function->progress = FAILED;
    if (function->handle.symbol.owner) tn_drop(s->module, function->handle);
    tn_clear_error(s->cx);
}

/* The function itself stays unbuilt, in case the program calls it. Only its errors are settled. */
void function_build_as_main(Sema *s, Function *function, tn_func c_main) {
    function->is_c_main = true;
    build_body(s, function, c_main);
    function->is_c_main = false;
    Type *result = function->type->child;
    if (result->kind == TYPE_ERROR_UNION) error_set_resolve(s, result->error_set);
    function->progress = NOT_STARTED;
}
