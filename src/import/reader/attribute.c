/* Signatures, and the attributes of functions and calls. One that is not named here neither changes
 * what a defined program does nor has a use in Tenon. */
#include "import/reader/reader.h"

/* clang-format off */
#define ATTRIBUTES(X)                                                                              \
    X(zeroext) X(signext) X(byval) X(sret) X(align) X(elementtype) X(noalias) X(nonnull)           \
    X(noundef) X(readonly) X(readnone) X(noreturn) X(cold) X(alwaysinline) X(noinline)             \
    X(inlinehint) X(returns_twice) X(nounwind) X(memory) X(nobuiltin) X(alignstack)                \
    /* These are refused. */                                                                       \
    X(inreg) X(nest) X(inalloca) X(preallocated) X(byref) X(swiftself) X(swifterror)               \
    X(swiftasync) X(naked) X(presplitcoroutine)

#define ENUMERATOR(name) ATTRIBUTE_##name,
typedef enum AttributeName { ATTRIBUTE_OTHER, ATTRIBUTES(ENUMERATOR) ATTRIBUTE_COUNT } AttributeName;
#define SPELLING(name) #name,
static const char *const spellings[] = {"", ATTRIBUTES(SPELLING)};
/* clang-format on */

#define HAS(found, name) (((found).names >> ATTRIBUTE_##name & 1) != 0)

typedef struct Found {
    uint32_t names; /* a bit for each AttributeName */
    LLVMTypeRef type;
    uint64_t alignment, stack_alignment, memory;
} Found;

void learn_attributes(Reader *r) {
    vector_resize(&r->heap, &r->attribute_names, reading.GetLastEnumAttributeKind() + 1);
    memset(r->attribute_names.items, ATTRIBUTE_OTHER, r->attribute_names.count);
    for (int name = ATTRIBUTE_OTHER + 1; name < ATTRIBUTE_COUNT; name++) {
        unsigned kind =
            reading.GetEnumAttributeKindForName(spellings[name], strlen(spellings[name]));
        if (kind) r->attribute_names.items[kind] = (uint8_t)name;
    }
}

static void note(Reader *r, Found *found, LLVMAttributeRef attribute) {
    AttributeName name = r->attribute_names.items[reading.GetEnumAttributeKind(attribute)];
    if (name >= ATTRIBUTE_inreg) refuse_construct(r, "the attribute '%s'", spellings[name]);
    found->names |= 1U << name;
    if (name == ATTRIBUTE_align) found->alignment = reading.GetEnumAttributeValue(attribute);
    if (name == ATTRIBUTE_alignstack)
        found->stack_alignment = reading.GetEnumAttributeValue(attribute);
    if (name == ATTRIBUTE_memory) found->memory = reading.GetEnumAttributeValue(attribute);
    if (name == ATTRIBUTE_byval || name == ATTRIBUTE_sret || name == ATTRIBUTE_elementtype)
        found->type = reading.GetTypeAttributeValue(attribute);
}

/* The subject is a function or a call. LLVM puts the attributes that are strings last. */
static Found find_attributes(Reader *r, LLVMValueRef subject, LLVMAttributeIndex index) {
    bool is_call = !reading.IsAFunction(subject);
    unsigned count = (is_call ? reading.GetCallSiteAttributeCount
                              : reading.GetAttributeCountAtIndex)(subject, index);
    Found found = {0};
    if (count == 0) return found;
    vector_resize(&r->heap, &r->attributes, count);
    LLVMAttributeRef *all = r->attributes.items;
    (is_call ? reading.GetCallSiteAttributes : reading.GetAttributesAtIndex)(subject, index, all);
    for (unsigned i = 0; i < count && !reading.IsStringAttribute(all[i]); i++)
        note(r, &found, all[i]);
    return found;
}

/* ---- Signatures ---- */

/* Without `noundef` a null is only poison. */
static uint8_t promises_of(Found found) {
    return (HAS(found, noalias) ? TN_PARAM_NOALIAS : 0) |
           (HAS(found, nonnull) && HAS(found, noundef) ? TN_PARAM_NONNULL : 0) |
           (HAS(found, readonly) || HAS(found, readnone) ? TN_PARAM_READONLY : 0);
}

static void list_parameter(Reader *r, LLVMValueRef subject, unsigned index, LLVMTypeRef type) {
    Found found = find_attributes(r, subject, index);
    ListedParameter parameter = {.type = list_value_type(r, type)};
    if (HAS(found, zeroext)) parameter.passing = PASSED_UNSIGNED;
    if (HAS(found, signext)) parameter.passing = PASSED_SIGNED;
    if (HAS(found, byval) || HAS(found, sret)) {
        parameter.passing = HAS(found, byval) ? PASSED_COPY : PASSED_RESULT;
        parameter.size = reading.ABISizeOfType(r->layout, found.type);
        parameter.alignment = found.alignment ? (uint32_t)found.alignment
                                              : reading.ABIAlignmentOfType(r->layout, found.type);
    }
    const Target *target = r->request->target;
    if (HAS(found, alignstack) &&
        (target->convention == CONVENTION_AAPCS64 || target->convention == CONVENTION_AAPCS_VFP)) {
        uint8_t word = (uint8_t)target->facts.pointer_size;
        parameter.stack_alignment = found.stack_alignment > word ? 2 * word : word;
    }
    if (parameter.passing == PASSED_RESULT && index != 1)
        refuse_construct(r, "'sret' on a parameter that is not the first");
    if (r->has_promises && parameter.type == LISTED_POINTER && parameter.passing != PASSED_COPY)
        parameter.promises = promises_of(found);
    (void)LIST(r, parameters, parameter);
}

/* A function that saves more than C's convention asks can be called by that. */
static void check_convention(Reader *r, LLVMValueRef subject, bool is_call) {
    unsigned convention =
        (is_call ? reading.GetInstructionCallConv : reading.GetFunctionCallConv)(subject);
    LLVMLinkage linkage = is_call ? LLVMExternalLinkage : reading.GetLinkage(subject);
    bool is_export = !is_call && !reading.IsDeclaration(subject) &&
                     linkage != LLVMInternalLinkage && linkage != LLVMPrivateLinkage;
    Convention own = r->request->target->convention;
    bool is_like_c = convention == LLVMCCallConv || convention == LLVMFastCallConv ||
                     convention == LLVMColdCallConv ||
                     (convention == LLVMPreserveMostCallConv && !is_export) ||
                     (convention == LLVMX8664SysVCallConv && own == CONVENTION_X86_64_SYSV) ||
                     (convention == LLVMARMAAPCSVFPCallConv && own == CONVENTION_AAPCS_VFP);
    if (!is_like_c) refuse_construct(r, "calling convention %u", convention);
}

uint32_t list_signature(Reader *r, LLVMValueRef subject, LLVMTypeRef type) {
    bool is_call = !reading.IsAFunction(subject);
    check_convention(r, subject, is_call);
    ListedSignature signature = {r->listing.parameters.count,
                                 .fixed_count = reading.CountParamTypes(type),
                                 .is_variadic = reading.IsFunctionVarArg(type)};
    signature.count = is_call ? reading.GetNumArgOperands(subject) : signature.fixed_count;
    list_parameter(r, subject, LLVMAttributeReturnIndex, reading.GetReturnType(type));
    for (unsigned i = 0; i < signature.count; i++) {
        LLVMValueRef value = (is_call ? reading.GetOperand : reading.GetParam)(subject, i);
        list_parameter(r, subject, i + 1, reading.TypeOf(value));
    }
    return LIST(r, signatures, signature);
}

uint32_t list_pointee(Reader *r, LLVMValueRef call, unsigned argument) {
    Found found = find_attributes(r, call, argument + 1);
    return HAS(found, elementtype) ? list_type(r, found.type) : 0;
}

/* ---- Functions ---- */

static uint16_t attributes_of(Found found) {
    /* `memory` has two bits for each kind of memory, of which the higher is for writing. */
    bool only_reads = HAS(found, memory) && !(found.memory & 0xaaaaaaaaU) && HAS(found, nounwind);
    return (HAS(found, noreturn) ? TN_FUNC_NORETURN : 0) | (HAS(found, cold) ? TN_FUNC_COLD : 0) |
           (HAS(found, alwaysinline) ? TN_FUNC_INLINE : 0) |
           (HAS(found, noinline) ? TN_FUNC_NOINLINE : 0) |
           (HAS(found, inlinehint) ? TN_FUNC_INLINE_HINT : 0) |
           (HAS(found, returns_twice) ? TN_FUNC_RETURNS_TWICE : 0) |
           (HAS(found, nounwind) ? TN_FUNC_NO_UNWIND : 0) | (only_reads ? TN_FUNC_READONLY : 0);
}

void describe_function(Reader *r, LLVMValueRef function, ListedSymbol *symbol) {
    Found found = find_attributes(r, function, LLVMAttributeFunctionIndex);
    symbol->attributes = attributes_of(found);
    symbol->is_builtin = !symbol->is_defined && !HAS(found, nobuiltin);
    symbol->type = list_signature(r, function, reading.GlobalGetValueType(function));
}

bool is_always_inlined(Reader *r, LLVMValueRef function) {
    return HAS(find_attributes(r, function, LLVMAttributeFunctionIndex), alwaysinline);
}

bool call_forbids_builtin(Reader *r, LLVMValueRef call) {
    return HAS(find_attributes(r, call, LLVMAttributeFunctionIndex), nobuiltin);
}
