/* What LLVM is told about a function beyond its signature. */
#include "backend/llvm/roots.h"
#include "backend/llvm/signature.h"
#include "ir/statement.h"

/* The `memory` attribute has two bits for each kind of memory, the arguments' first. */
enum {
    MEMORY_KINDS = TENON_LLVM_MAJOR >= 22   ? 6
                   : TENON_LLVM_MAJOR >= 21 ? 4
                                            : 3,
    READS_ANYTHING = 0x555 & ((1 << 2 * MEMORY_KINDS) - 1),
    WRITES_ARGUMENTS = 2,
};

enum { ASYNCHRONOUS_UNWIND_TABLES = 2 };

#define BORROWS "tenon-borrows"

LLVMAttributeRef llvm_attribute(Emitter *e, const char *name, uint64_t value) {
    unsigned kind = llvm.GetEnumAttributeKindForName(name, strlen(name));
    return llvm.CreateEnumAttribute(e->context, kind, value);
}

static void add(Emitter *e, LLVMValueRef function, const char *name, uint64_t value) {
    llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex, llvm_attribute(e, name, value));
}

void llvm_add_text_attribute(Emitter *e, LLVMValueRef function, const char *key,
                             const char *value) {
    LLVMAttributeRef attribute =
        llvm.CreateStringAttribute(e->context, key, strlen(key), value, strlen(value));
    llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
}

/* A dynamic result is written through a hidden argument, which the plan takes for any other. */
static bool may_write_through_parts(const Type *signature) {
    const AbiPlan *plan = signature->plan;
    for (uint32_t i = 0; i < plan->param_count; i++)
        if (plan->params[i].passing == PASS_INDIRECT || plan->params[i].passing == PASS_ON_STACK)
            return true;
    return plan->has_area || plan->result.passing == PASS_INDIRECT || signature->child->is_dynamic;
}

static void add_to_parameter(Emitter *e, LLVMValueRef function, uint32_t position, const char *name,
                             uint64_t value) {
    llvm.AddAttributeAtIndex(function, position + 1, llvm_attribute(e, name, value));
}

static void add_parameter_promises(Emitter *e, LLVMValueRef function, const Symbol *symbol) {
    const Signature *signature = llvm_signature(e, symbol->type->plan);
    const AbiPlan *plan = signature->plan;
    for (uint32_t i = 0; i < signature->argument_count; i++) {
        const Argument *argument = &signature->arguments[i];
        const AbiValue *value = argument->value;
        if (!value || value == &plan->result || value->passing != PASS_DIRECT ||
            argument->type != e->scalars[MACHINE_POINTER])
            continue;
        /* A generic function's hidden arguments follow those that it declares. */
        if (value >= plan->params + symbol->type->param_count) break;
        uint8_t promises = symbol->param_attributes[value - plan->params];
        if (promises & TN_PARAM_NOALIAS) add_to_parameter(e, function, i, "noalias", 0);
        if (promises & TN_PARAM_NONNULL) add_to_parameter(e, function, i, "nonnull", 0);
        if (promises & TN_PARAM_READONLY) add_to_parameter(e, function, i, "readonly", 0);
    }
}

void llvm_add_promises(Emitter *e, LLVMValueRef function, const Symbol *symbol) {
    uint32_t kept = symbol->uses_trampoline ? 0 : symbol->attributes;
    if (kept & TN_FUNC_NORETURN) add(e, function, "noreturn", 0);
    if (symbol->attributes & TN_FUNC_RETURNS_TWICE) add(e, function, "returns_twice", 0);
    if (symbol->attributes & TN_FUNC_COLD) add(e, function, "cold", 0);
    if (kept & TN_FUNC_NO_UNWIND) add(e, function, "nounwind", 0);
    if (kept & TN_FUNC_READONLY) {
        bool writes = may_write_through_parts(symbol->type);
        add(e, function, "memory", READS_ANYTHING | (writes ? WRITES_ARGUMENTS : 0));
    }
    /* A `sqrt` or a `strlen` does what its body says, wherever that is, and not what C's does. */
    if (!symbol_is_internal(symbol)) add(e, function, "nobuiltin", 0);
    if (symbol->param_attributes) add_parameter_promises(e, function, symbol);
}

/* A value that travels by address is nobody else's to change during the call. */
static void describe_addressed_values(Emitter *e, LLVMValueRef function, const AbiPlan *plan) {
    const Signature *signature = llvm_signature(e, plan);
    for (uint32_t i = 0; i < signature->argument_count; i++) {
        const AbiValue *value = signature->arguments[i].value;
        if (!value || value == &plan->result || value->type->size == 0 ||
            (value->passing != PASS_INDIRECT && value->passing != PASS_BORROWED))
            continue;
        add_to_parameter(e, function, i, "noalias", 0);
        add_to_parameter(e, function, i, "dereferenceable", value->type->size);
        if (value->passing != PASS_BORROWED) continue;
        add_to_parameter(e, function, i, "readonly", 0);
        llvm_add_text_attribute(e, function, BORROWS, "");
    }
}

/* What a function borrows may lie in the frame of a dispatcher (runtime/trampoline.h), and a callee
 * that seemed to be the dispatcher's own would give that room away while it is still in use. Set
 * earlier, the attribute would also keep recursion from becoming a loop. */
void llvm_keep_borrowers_frames(Emitter *e) {
    for (LLVMValueRef function = llvm.GetFirstFunction(e->module); function;
         function = llvm.GetNextFunction(function))
        if (llvm.GetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, BORROWS,
                                           strlen(BORROWS)))
            llvm_add_text_attribute(e, function, "disable-tail-calls", "true");
}

/* Probes keep a large frame from stepping over the stack's guard page. When they are a loop, LLVM
 * forgets to save a variadic function's vector registers, so those go without. */
static bool has_inline_probes(const Target *target, const AbiPlan *plan) {
    if (target->object_format != OBJECT_ELF) return false;
    return target->architecture == ARCH_I686 ||
           (target->architecture == ARCH_X86_64 && !plan->is_variadic);
}

static bool keeps_frame_pointer(const Emitter *e) {
    return !e->optimizes || e->job->options.keep_frame_pointers;
}

/* The optimiser would make calls to these out of loops and comparisons, and any module of the
 * program may have its own function of such a name. */
static void forbid_invented_calls(Emitter *e, LLVMValueRef function) {
    static const char *const keys[] = {"no-builtin-bcmp", "no-builtin-memcmp", "no-builtin-strlen",
                                       "no-builtin-wcslen"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) llvm_add_text_attribute(e, function, keys[i], "");
}

/* LLVM would force such a function into a caller that lacks them. */
static bool is_bound_to_features(const Emitter *e, const Symbol *symbol) {
    return symbol->features || (e->source->has_machine_code && ir_find_statement(symbol->body, 0));
}

/* With a system no function is `nounwind`: an exception or a longjmp may leave any callee. Without
 * one there is no unwinder, and an interrupt writes below the stack pointer. */
static void describe_frame(Emitter *e, LLVMValueRef function) {
    if (e->target->architecture == ARCH_WASM32) return;
    if (e->target->is_freestanding) {
        add(e, function, "nounwind", 0);
        add(e, function, "noredzone", 0);
    } else {
        add(e, function, "uwtable", ASYNCHRONOUS_UNWIND_TABLES);
    }
}

void llvm_add_body_attributes(Emitter *e, LLVMValueRef function, const Symbol *symbol) {
    add(e, function, "null_pointer_is_valid", 0);
    describe_frame(e, function);
    if (keeps_frame_pointer(e)) llvm_add_text_attribute(e, function, "frame-pointer", "all");
    if (has_inline_probes(e->target, symbol->body->plan))
        llvm_add_text_attribute(e, function, "probe-stack", "inline-asm");

    bool has_roots = symbol->body->root_record;
    if (has_roots) llvm_mark_roots(e, function);
    if (has_roots || symbol->uses_trampoline ||
        symbol->attributes & (TN_FUNC_NOINLINE | TN_FUNC_RETURNS_TWICE))
        add(e, function, "noinline", 0);
    else if (symbol->attributes & TN_FUNC_INLINE)
        add(e, function, is_bound_to_features(e, symbol) ? "inlinehint" : "alwaysinline", 0);
    else if (symbol->attributes & TN_FUNC_INLINE_HINT)
        add(e, function, "inlinehint", 0);
    llvm_add_features(e, function, symbol);
    if (e->job->options.optimization == TN_OS) add(e, function, "optsize", 0);
    if (!e->optimizes) return;
    describe_addressed_values(e, function, symbol->body->plan);
    forbid_invented_calls(e, function);
    if (symbol->is_stand_in) llvm_add_text_attribute(e, function, "no-builtins", "");
}
