/* Finds an intrinsic, and refuses all that LLVM would otherwise die of: a name that Tenon does not
 * offer, a feature that the function lacks, other types, and an immediate that is not constant. */
#include "backend/llvm/statement.h"

#include "target/processor.h"

#include <stdio.h>

typedef struct Offer {
    const char *beginnings, *feature;
} Offer;

#include "backend/llvm/features.inc"
#include "backend/llvm/offered.inc"

typedef struct Catalogue {
    const char *word;
    const Offer *offers;
    const Fact *facts;
} Catalogue;

static const Catalogue catalogues[] = {
    [ARCH_X86_64] = {"x86.", x86_offers, x86_facts},
    [ARCH_I686] = {"x86.", x86_offers, x86_facts},
    [ARCH_AARCH64] = {"aarch64.", aarch64_offers, aarch64_facts},
    [ARCH_ARM] = {"arm.", arm_offers, arm_facts},
    [ARCH_RISCV64] = {"riscv.", riscv_offers, riscv_facts},
    [ARCH_S390X] = {"s390.", systemz_offers, systemz_facts},
    [ARCH_WASM32] = {"wasm.", webassembly_offers, webassembly_facts},
};

enum { NAME_SIZE = 96 };

static bool begins_with(const char *text, const char *beginning) {
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

/* ---- Names and features ---- */

static const Offer *find_offer(const Offer *offer, const char *name) {
    for (; offer->beginnings; offer++)
        for (const char *word = offer->beginnings; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            if (strncmp(name, word, length) == 0) return offer;
            word += length;
        }
    return NULL;
}

bool llvm_has_feature(const Target *target, Processor processor, const char *name) {
    const Fact *fact = catalogues[target->architecture].facts;
    while (fact->name && strcmp(fact->name, name) != 0) fact++;
    return fact->name && processor_has_fact(target, processor, fact);
}

static void require_feature(const Statement *s, const char *feature) {
    const Emitter *e = s->body->emitter;
    if (*feature && !llvm_has_feature(e->target, s->processor, feature))
        llvm_refuse(s, TN_ERROR_TARGET, "'%s' needs the feature +%s", s->ir.text, feature);
}

/* A mask makes no difference to what an instruction of AVX-512 needs, but a narrow vector does. */
static void require_x86_features(const Statement *s, const char *name) {
    char plain[NAME_SIZE];
    const char *mask = strstr(name, ".mask"), *rest = mask ? strchr(mask + 1, '.') : NULL;
    if (rest && begins_with(name, "avx512."))
        snprintf(plain, sizeof plain, "avx512%s", rest);
    else
        snprintf(plain, sizeof plain, "%s", name);
    const char *feature = find_offer(x86_offers, plain)->feature;
    require_feature(s, feature);
    bool is_narrow = strstr(name, ".128") || strstr(name, ".256") || strstr(name, "gather3");
    if (is_narrow && begins_with(feature, "avx512")) require_feature(s, "avx512vl");
    if (strstr(name, ".512")) require_feature(s, "avx512f");
    if (strstr(name, ".256")) require_feature(s, "avx");
}

/* Gives whether it is the architecture's own. */
static bool check_offer(const Statement *s) {
    const Target *target = s->body->emitter->target;
    const Catalogue *catalogue = &catalogues[target->architecture];
    const char *name = s->ir.text + strlen("llvm.");
    bool is_own = begins_with(name, catalogue->word);
    if (is_own) name += strlen(catalogue->word);
    const Offer *offer = find_offer(is_own ? catalogue->offers : common_offers, name);
    if (!offer)
        llvm_refuse(s, TN_ERROR_TARGET, "'%s' is not among the intrinsics that Tenon offers for %s",
                    s->ir.text, target->facts.triple);
    if (is_own && catalogue->offers == x86_offers)
        require_x86_features(s, name);
    else
        require_feature(s, offer->feature);
    return is_own;
}

/* ---- Types ---- */

static const char *spelled(Emitter *e, LLVMTypeRef type) {
    return llvm_keep_message(e, llvm.PrintTypeToString(type));
}

static _Noreturn void refuse_type(const Statement *s, unsigned id, LLVMTypeRef given) {
    Emitter *e = s->body->emitter;
    if (llvm.IntrinsicIsOverloaded(id))
        llvm_refuse(s, TN_ERROR_TYPE, "'%s' has no form of the type %s", s->ir.text,
                    spelled(e, given));
    llvm_refuse(s, TN_ERROR_TYPE, "'%s' has the type %s, not %s", s->ir.text,
                spelled(e, llvm.IntrinsicGetType(e->context, id, NULL, 0)), spelled(e, given));
}

/* LLVM lets an overloaded one have any type, and then cannot widen or split it. */
static bool is_in_a_register(const Target *target, Machine type) {
    uint32_t word = target->architecture == ARCH_WASM32 ? 8 : target->facts.pointer_size;
    uint32_t size = machine_size(type, target->facts.pointer_size), lanes = machine_lanes(type);
    if (target->architecture == ARCH_X86_64 || target->architecture == ARCH_I686) return true;
    if (!lanes) return machine_is_float(type) ? size <= 8 : size >= 4 && size <= word;
    return (lanes & (lanes - 1)) == 0 && machine_lane(type) != MACHINE_BOOL &&
           machine_lane(type) != MACHINE_I128 && (size == 8 || size == 16);
}

static bool has_machine_types(const Statement *s) {
    const Target *target = s->body->emitter->target;
    bool are_all = true;
    for (uint32_t i = 0; i < s->ir.input_count; i++)
        are_all &= is_in_a_register(target, llvm_machine_of(s->body, s->ir.inputs[i]));
    for (uint32_t i = 0; i < s->ir.result_count; i++)
        are_all &= is_in_a_register(target, (Machine)s->ir.results[i]);
    return are_all;
}

/* For LLVM-C.dll, which has no C++. */
static LLVMTypeRef only_type(const Statement *s, unsigned id) {
    if (llvm.IntrinsicIsOverloaded(id))
        llvm_refuse(s, TN_ERROR_BACKEND,
                    "an LLVM with only its C API cannot check the overloaded '%s'", s->ir.text);
    return llvm.IntrinsicGetType(s->body->emitter->context, id, NULL, 0);
}

/* The C API cannot work an intrinsic's overloads out from its type, so this calls C++ with what a
 * SmallVector looks like. It has more room than any intrinsic needs, and so never grows. */
static LLVMValueRef declare(const Statement *s, unsigned id, LLVMTypeRef type) {
    struct {
        LLVMTypeRef *items;
        uint32_t count, capacity;
        LLVMTypeRef room[32];
    } overloads = {overloads.room, .capacity = COUNT_OF(overloads.room)};
    if (llvm.match_intrinsic ? !llvm.match_intrinsic(id, type, &overloads)
                             : type != only_type(s, id))
        refuse_type(s, id, type);
    return llvm.GetIntrinsicDeclaration(s->body->emitter->module, id, overloads.items,
                                        overloads.count);
}

static void check_ending(const Statement *s, unsigned id, LLVMValueRef function) {
    size_t length;
    const char *whole = llvm.GetValueName2(function, &length);
    size_t given = strlen(s->ir.text);
    if (given > length || memcmp(whole, s->ir.text, given) != 0 ||
        llvm.LookupIntrinsicID(whole, given) != id || (given < length && whole[given] != '.'))
        llvm_refuse(s, TN_ERROR_TYPE, "with these types '%s' would be '%.*s'", s->ir.text,
                    (int)length, whole);
}

/* ---- Arguments ---- */

static const IrInstruction *input_of(const Statement *s, uint32_t index) {
    return &s->body->ir->instructions[s->ir.inputs[index]];
}

/* LLVM would encode another scale as nonsense. */
static void check_scale(const Statement *s) {
    const char *name = s->ir.text;
    if (!begins_with(name, "llvm.x86.") || (!strstr(name, "gather") && !strstr(name, "scatter")))
        return;
    uint64_t scale = ir_number(input_of(s, s->ir.input_count - 1));
    if (scale != 1 && scale != 2 && scale != 4 && scale != 8)
        llvm_refuse(s, TN_ERROR_ARGUMENT, "the scale of '%s' must be 1, 2, 4 or 8", name);
}

static void check_immediates(const Statement *s, LLVMValueRef function) {
    unsigned kind = llvm.GetEnumAttributeKindForName("immarg", strlen("immarg"));
    for (uint32_t i = 0; i < s->ir.input_count; i++)
        if (llvm.GetEnumAttributeAtIndex(function, i + 1, kind) &&
            input_of(s, i)->op != IR_CONSTANT)
            llvm_refuse(s, TN_ERROR_ARGUMENT, "argument %u of '%s' must be a constant", i,
                        s->ir.text);
    check_scale(s);
}

/* An exclusive load or store takes its width from what its last argument points to. */
static void give_width(const Statement *s, LLVMValueRef call) {
    static const char *const names[] = {
        "llvm.aarch64.ldxr", "llvm.aarch64.ldaxr", "llvm.aarch64.stxr", "llvm.aarch64.stlxr",
        "llvm.arm.ldrex",    "llvm.arm.ldaex",     "llvm.arm.strex",    "llvm.arm.stlex"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!begins_with(s->ir.text, names[i]) || s->ir.text[strlen(names[i])] == 'd') continue;
        Emitter *e = s->body->emitter;
        uint32_t last = s->ir.input_count - 1, size = s->ir.pointee_sizes[last];
        if (size == 0 || size > e->target->facts.pointer_size)
            llvm_refuse(s, TN_ERROR_TYPE, "'%s' needs a pointer to an integer of up to a word",
                        s->ir.text);
        llvm_mark_pointee(e, call, last, e->scalars[machine_integer(8 * size)]);
    }
}

LLVMValueRef llvm_call_intrinsic(const Statement *s, LLVMTypeRef type, LLVMValueRef *arguments) {
    unsigned id = llvm.LookupIntrinsicID(s->ir.text, strlen(s->ir.text));
    if (!id)
        llvm_refuse(s, TN_ERROR_ARGUMENT, "LLVM %d has no intrinsic '%s'", TENON_LLVM_MAJOR,
                    s->ir.text);
    bool is_own = check_offer(s);
    if (is_own && llvm.IntrinsicIsOverloaded(id) && !has_machine_types(s)) refuse_type(s, id, type);
    LLVMValueRef function = declare(s, id, type);
    check_ending(s, id, function);
    check_immediates(s, function);
    LLVMValueRef call =
        llvm.BuildCall2(s->body->builder, type, function, arguments, s->ir.input_count, "");
    give_width(s, call);
    s->body->emitter->has_intrinsics = true;
    return call;
}
