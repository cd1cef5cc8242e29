/* The calls that need a function's text: instances of generic functions, inline calls, and calls at
 * compile time. Equal arguments give the same instance, and the same result. */
#include "lang/analysis/flow.h"
#include "lang/analysis/function.h"
#include "lang/analysis/reading.h"
#include "lang/generic/generic.h"

/* A call in progress, and the frame in which its prototype and body are analysed. */
typedef struct SpecialCall {
    Function call; /* the function with these arguments */
    Frame frame;
    Value *given; /* the arguments as the caller has them */
    Value *bound; /* the same, but a stub for each that an instance takes at run time */
    bool at_comptime, is_inline;
} SpecialCall;

/* ---- Remembering ---- */

typedef struct CallKey {
    Sema *s;
    const Function *call;
} CallKey;

static bool matches_call(const void *key, const void *item) {
    const CallKey *wanted = key;
    const Function *a = wanted->call, *b = item;
    if (a->generic != b->generic) return false;
    for (uint32_t i = 0; i < a->node->parameter_count; i++)
        if (!value_same(wanted->s, a->arguments[i], b->arguments[i])) return false;
    return true;
}

static uint64_t hash_call(Sema *s, const Function *call) {
    uint64_t hash = hash_mix(0, (uintptr_t)call->generic);
    for (uint32_t i = 0; i < call->node->parameter_count; i++)
        hash = hash_mix(hash, value_hash(s, call->arguments[i]));
    return hash;
}

Function *function_kept(Sema *s, const Function *function) {
    if (!function->is_transient) return (Function *)function;
    Function *kept = arena_copy(&s->syntax.arena, function, sizeof *function);
    kept->arguments = arena_copy(&s->syntax.arena, function->arguments,
                                 function->node->parameter_count * sizeof(Value));
    kept->is_transient = false;
    return kept;
}

/* ---- Arguments ---- */

static Type *parameter_type(Sema *s, SpecialCall *special, uint32_t index) {
    const Node *written = special->call.node->parameters[index].type;
    Type *type = special->call.generic->type->signature->parameters[index].type;
    if (type || !written) return type;
    Frame *caller = s->now.frame;
    s->now.frame = &special->frame;
    type = evaluate_type(s, written);
    s->now.frame = caller;
    return type;
}

static void take_argument(Sema *s, SpecialCall *special, const Arguments *arguments,
                          uint32_t index) {
    const ParameterNode *parameter = &special->call.node->parameters[index];
    Type *type = parameter_type(s, special, index);
    if (!type) type = arguments->seen_as->parameters[index].type;
    bool is_bound = special->at_comptime || parameter->is_comptime || parameter->is_dyn;
    Value value = call_argument(s, arguments, index, type, is_bound);
    if (type && !is_constant(value) && type_is_comptime_only(s, type) && !is_bound)
        require_known(s, value);
    if (parameter->is_dyn) check_dyn_argument(s, parameter, type, value);
    is_bound = is_bound || (is_constant(value) && type_is_comptime_only(s, value.type));
    special->given[index] = value;
    special->bound[index] =
        is_bound || (special->is_inline && is_constant(value)) ? value : value_stub(value.type);
    special->frame.slots[parameter->binding.slot] =
        special->is_inline ? value : special->bound[index];
}

/* An error set that is inferred belongs to `owner`. */
static Type *result_type(Sema *s, SpecialCall *special, Function *owner) {
    const FunctionNode *node = special->call.node;
    Type *declared = special->call.generic->type->child;
    if (declared && !(node->node.detail & MODIFIER_INFERS_ERRORS)) return declared;
    Frame *caller = s->now.frame;
    s->now.frame = &special->frame;
    Type *type = prototype_result(s, node, owner);
    s->now.frame = caller;
    return type;
}

/* ---- In the caller's place ---- */

static Value run_in_place(Sema *s, SpecialCall *special) {
    const FunctionNode *node = special->call.node;
    bool infers_errors = node->node.detail & MODIFIER_INFERS_ERRORS;
    Function *owner = infers_errors ? function_kept(s, &special->call) : &special->call;
    Type *result = special->frame.result = result_type(s, special, owner);
    count_branch(s);
    if (++s->call_depth > LIMIT_CALL_DEPTH)
        fail(s, "compile-time and inline calls are nested too deeply: the limit is %d",
             LIMIT_CALL_DEPTH);
    State caller = s->now;
    s->now.frame = &special->frame;
    s->now.scope = NULL;
    s->now.deferred = NULL;
    s->now.comptime |= special->at_comptime;
    s->now.safety = !s->options.no_safety;
    if (s->options.debug_information) show_inlined_call(s, node);
    for (uint32_t i = 0; i < node->parameter_count; i++)
        bind_shown_local(s, &node->parameters[i].binding, special->given[i]);
    owner->progress = IN_PROGRESS;
    Merge exit = merge_for(s, NULL, result);
    analyze_body(s, node->body, &exit);
    owner->progress = FINISHED;
    s->at = special->frame.called_at;
    Value value = merge_finish(s, &exit, value_never(s));
    close_scopes(s, caller.open_scopes);
    s->now = caller;
    s->call_depth--;
    return value;
}

static Value call_now(Sema *s, SpecialCall *special) {
    Function *call = &special->call;
    bool is_pure = true;
    for (uint32_t i = 0; i < call->node->parameter_count; i++)
        is_pure &= !value_is_mutable(s, call->arguments[i]);
    uint64_t hash = is_pure ? hash_call(s, call) : 0;
    const Function *earlier =
        is_pure ? pool_find(&s->calls, hash, matches_call, &(CallKey){s, call}) : NULL;
    if (earlier) return earlier->result;
    call->result = run_in_place(s, special);
    if (is_pure && is_constant(call->result) && !value_is_mutable(s, call->result))
        pool_add(s, &s->calls, hash, function_kept(s, call));
    return call->result;
}

/* The result type has turned out to exist only at compile time. */
static Value call_now_after_all(Sema *s, SpecialCall *special, Type *result) {
    const FunctionNode *node = special->call.node;
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        if (!is_constant(special->given[i]))
            fail(s,
                 "unable to resolve comptime value: a function that returns '%s' is called at "
                 "compile time, and argument %u is not comptime-known",
                 type_text(s, result), i + 1);
        special->frame.slots[node->parameters[i].binding.slot] = special->given[i];
        special->bound[i] = special->given[i];
    }
    special->at_comptime = true;
    return call_now(s, special);
}

/* ---- Instances ---- */

static Type *instance_type(Sema *s, SpecialCall *special, Type *result) {
    const Signature *generic = special->call.generic->type->signature;
    Parameter *parameters = SCRATCH_ARRAY(s, Parameter, generic->count);
    Signature signature = {parameters, .convention = generic->convention};
    for (uint32_t i = 0; i < generic->count; i++)
        if (!is_bound_argument(special->bound[i]))
            parameters[signature.count++] = (Parameter){
                special->bound[i].type, .is_noalias = generic->parameters[i].is_noalias};
    return make_function_type(s, result, signature);
}

static Function *find_instance(Sema *s, SpecialCall *special) {
    uint64_t hash = hash_call(s, &special->call);
    Function *instance =
        pool_find(&s->instances, hash, matches_call, &(CallKey){s, &special->call});
    if (instance) return instance;
    instance = function_kept(s, &special->call);
    instance->instance_depth = s->now.function ? s->now.function->instance_depth + 1 : 0;
    if (instance->instance_depth > LIMIT_INSTANCE_DEPTH ||
        s->instances.items.count == LIMIT_INSTANCES)
        fail_for_good(s, s->at,
                      "too many generic instantiations: the limits are %d deep and %d in all",
                      LIMIT_INSTANCE_DEPTH, LIMIT_INSTANCES);
    instance->type = instance_type(s, special, result_type(s, special, instance));
    pool_add(s, &s->instances, hash, instance);
    return instance;
}

Function *function_instance(Sema *s, Function *generic, Value *arguments) {
    const FunctionNode *node = generic->node;
    SpecialCall special = {
        .call = {node, generic->space, generic->type, generic, arguments, .is_transient = true},
        .frame = {SCRATCH_ARRAY(s, Value, node->slot_count), generic->space, &special.call,
                  .caller = s->now.frame, .called_at = s->at},
        .bound = arguments,
    };
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        const ParameterNode *parameter = &node->parameters[i];
        Type *type = parameter_type(s, &special, i);
        bool is_known = arguments[i].type && is_bound_argument(arguments[i]);
        if (!arguments[i].type && (!type || parameter->is_comptime))
            fail_at(s, parameter->binding.at,
                    "only the 'dyn' parameters of an exported function may be generic");
        if (is_known && !parameter->is_dyn && type && type != arguments[i].type &&
            type_mentions(s, type))
            fail_at(s, parameter->binding.at,
                    "the type of a comptime parameter cannot depend on a 'dyn' one; pass it at run "
                    "time");
        if (!arguments[i].type) arguments[i] = value_stub(type);
        special.frame.slots[parameter->binding.slot] = arguments[i];
    }
    return find_instance(s, &special);
}

static Value call_dyn(Sema *s, SpecialCall *special) {
    Type *result = result_type(s, special, function_kept(s, &special->call));
    if (type_is_comptime_only(s, result)) return call_now_after_all(s, special, result);
    return call_dyn_function(s, special->call.generic, special->given, special->bound, result);
}

static Value call_instance(Sema *s, SpecialCall *special, CallMode mode) {
    if (UNLIKELY(s->dyn) && has_dyn_parameters(special->call.node)) return call_dyn(s, special);
    Function *instance = find_instance(s, special);
    Type *result = instance->type->child;
    if (type_is_comptime_only(s, result)) return call_now_after_all(s, special, result);
    uint32_t count = 0;
    for (uint32_t i = 0; i < instance->node->parameter_count; i++) {
        if (!is_bound_argument(special->bound[i]))
            special->given[count++] = special->given[i];
        else if (value_is_mutable(s, special->bound[i]))
            fail(s, "comptime argument contains reference to comptime var");
    }
    Value callee = {.type = instance->type, .kind = VALUE_FUNCTION, .function = instance};
    return call_at_runtime(s, callee, special->given, count, mode);
}

static Value call_inline(Sema *s, SpecialCall *special) {
    Type *result = special->call.generic->type->child;
    bool are_known = true;
    for (uint32_t i = 0; i < special->call.node->parameter_count; i++)
        are_known &= is_constant(special->given[i]);
    if (!result && are_known) result = result_type(s, special, NULL);
    if (result && are_known && type_is_comptime_only(s, result))
        return call_now_after_all(s, special, result);
    return run_in_place(s, special);
}

Value call_specially(Sema *s, Function *function, const Arguments *arguments, CallMode mode) {
    const FunctionNode *node = function->node;
    Type *result = function->type->child;
    if (function->type->signature->is_variadic)
        fail(s, "a variadic function can be called only at run time");
    require_body(s, node);
    ArenaMark scratch = arena_mark(&s->scratch);
    SpecialCall special = {
        .call = {node, function->space, function->type, function, .alignment = function->alignment,
                 .is_transient = true},
        .frame = {SCRATCH_ARRAY(s, Value, node->slot_count), function->space, &special.call,
                  .caller = s->now.frame, .called_at = s->at},
        .given = SCRATCH_ARRAY(s, Value, node->parameter_count),
        .bound = SCRATCH_ARRAY(s, Value, node->parameter_count),
        .is_inline =
            mode == CALL_INLINE || function->type->signature->convention == CONVENTION_INLINE,
    };
    special.call.arguments = special.bound;
    special.at_comptime = s->now.comptime || mode == CALL_COMPTIME ||
                          (result && !special.is_inline && type_is_comptime_only(s, result));
    for (uint32_t i = 0; i < node->parameter_count; i++)
        special.bound[i] = value_stub(s->types.void_type);
    for (uint32_t i = 0; i < node->parameter_count; i++) take_argument(s, &special, arguments, i);
    Value value = special.at_comptime ? call_now(s, &special)
                  : special.is_inline ? call_inline(s, &special)
                                      : call_instance(s, &special, mode);
    arena_rewind(&s->scratch, scratch);
    return value;
}
