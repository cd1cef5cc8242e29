/* Checks the names of a processor and its features, without loading LLVM. LLVM prints a warning for
 * a name that it does not know, and dies of one that contradicts the target. */
#include "backend/llvm/backend.h"
#include "backend/llvm/library.h"

#include <string.h>

/* Each list has a space on both sides of every name. */
typedef struct Family {
    const char *name, *cpus, *features;
} Family;

static const Family families[] = {
#include "llvm_families.inc"
};

static const Family *find_family(const Target *target) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strcmp(families[i].name, llvm_family_name(target->architecture)) == 0)
            return &families[i];
    return NULL;
}

/* The choices that would change the instruction set or the calling convention from the row's. */
static const char *contradictions(const Target *target) {
    switch (target->architecture) {
    case ARCH_X86_64:
        return " -64bit -64bit-mode +32bit-mode +16bit-mode -sse -sse2 -x87 +soft-float ";
    case ARCH_I686: return " +64bit-mode -32bit-mode +16bit-mode -x87 +soft-float +tagged-globals ";
    case ARCH_AARCH64: return " -fp-armv8 ";
    case ARCH_ARM: return " -fpregs -vfp2sp +soft-float ";
    case ARCH_RISCV64: return " -64bit +32bit -i +e -f -d -zicsr +zfinx +zdinx ";
    case ARCH_S390X: return " +soft-float ";
    case ARCH_WASM32: return " ";
    }
    __builtin_unreachable();
}

static bool check_cpu(tn_context *cx, const Family *family, const char *cpu) {
    const char *triple = cx->target->facts.triple;
    if (strcmp(cpu, "native") == 0)
        return cx->target->architecture == target_host()->architecture ||
               context_fail(cx, TN_ERROR_TARGET, "this machine's CPU cannot run %s", triple);
    return target_name_is_listed(family->cpus, cpu, strlen(cpu)) ||
           context_fail(cx, TN_ERROR_TARGET, "unknown CPU '%s' for %s", cpu, triple);
}

static bool check_feature(tn_context *cx, const Family *family, const char *feature, int length) {
    const char *triple = cx->target->facts.triple;
    if (*feature != '+' && *feature != '-')
        return context_fail(cx, TN_ERROR_TARGET, "the feature '%.*s' needs a + or a - before it",
                            length, feature);
    if (!target_name_is_listed(family->features, feature + 1, length - 1))
        return context_fail(cx, TN_ERROR_TARGET, "unknown feature '%.*s' for %s", length - 1,
                            feature + 1, triple);
    return !target_name_is_listed(contradictions(cx->target), feature, length) ||
           context_fail(cx, TN_ERROR_TARGET, "the feature '%.*s' contradicts the target %s", length,
                        feature, triple);
}

bool llvm_check_processor(tn_context *cx) {
    const Family *family = find_family(cx->target);
    if (!family) return true; /* compiling will say that this LLVM lacks the target */
    if (cx->cpu && *cx->cpu && !check_cpu(cx, family, cx->cpu)) return false;
    for (const char *next = cx->features; next && *next; next += *next == ',') {
        size_t length = strcspn(next, ",");
        if (length && !check_feature(cx, family, next, (int)length)) return false;
        next += length;
    }
    return true;
}
