/* Which processors and features there are, and what each implies. */
#include "target/processor.h"

#include "host/processor.h"

#include <stdio.h>
#include <string.h>

typedef struct Family {
    const char *cpus, *features;
    const Fact *facts; /* the last has no name */
} Family;

#include "target/processors.inc"

/* What an architecture's rows count on. */
typedef struct Rules {
    const Family *family;
    const char *kept, *refused; /* lists of facts */
    const char *of_cpu;         /* those that only some CPUs bring */
} Rules;

static const Rules rules_by_architecture[] = {
    [ARCH_X86_64] = {&x86_family, " 64bit 64bit-mode sse2 x87 ",
                     " 32bit-mode 16bit-mode x32 soft-float ", " 64bit "},
    [ARCH_I686] = {&x86_family, " 32bit-mode x87 ",
                   " 64bit-mode 16bit-mode soft-float tagged-globals ", " x87 "},
    [ARCH_AARCH64] = {&aarch64_family, " fp-armv8 ", " ", " "},
    [ARCH_ARM] = {&arm_family, " vfp2sp ", " soft-float ", " "},
    [ARCH_RISCV64] = {&riscv_family, " 64bit i d ", " 32bit e zfinx zcf zilsd xwchc ", " "},
    [ARCH_S390X] = {&systemz_family, " ", " soft-float ", " "},
    [ARCH_WASM32] = {&webassembly_family, " ", " ", " "},
};

static const Rules *rules_of(const Target *target) {
    static const Rules smallest = {&arm_family, " mclass ", " neon ", " mclass "},
                       soft = {&arm_family, " mclass thumb2 ", " neon ", " mclass thumb2 "},
                       hard = {&arm_family, " mclass thumb2 vfp2sp ", " neon soft-float ",
                               " mclass thumb2 vfp2sp "};
    if (!target->is_thumb) return &rules_by_architecture[target->architecture];
    return target->is_thumb_1 ? &smallest : target->convention == CONVENTION_AAPCS ? &soft : &hard;
}

bool name_is_listed(const char *list, const char *name, size_t length) {
    for (const char *at = strchr(list, ' '); at; at = strchr(at + 1, ' '))
        if (strcspn(at + 1, " ") == length && length && memcmp(at + 1, name, length) == 0)
            return true;
    return false;
}

static bool lists(const char *list, const char *name) {
    return name_is_listed(list, name, strlen(name));
}

bool feature_next(const char **list, Feature *feature) {
    if (!*list) return false;
    *list += strspn(*list, ",");
    *feature = (Feature){*list, (int)strcspn(*list, ",")};
    *list += feature->length;
    return feature->length > 0;
}

/* ---- What a processor has ---- */

static bool adds(Feature feature, const Fact *fact) {
    return *feature.text == '+' &&
           name_is_listed(fact->implied_by, feature.text + 1, feature.length - 1);
}

static bool removes(Feature feature, const Fact *fact) {
    return *feature.text == '-' &&
           name_is_listed(fact->needs, feature.text + 1, feature.length - 1);
}

/* A later feature overrides an earlier one. */
static bool holds_after(const char *features, const Fact *fact, bool holds) {
    for (Feature feature; feature_next(&features, &feature);)
        holds = adds(feature, fact) || (holds && !removes(feature, fact));
    return holds;
}

static bool cpu_has(const Target *target, const char *cpu, const Fact *fact) {
    bool is_native = cpu && strcmp(cpu, "native") == 0;
#if defined(__x86_64__)
    if (is_native && strcmp(fact->name, "avx") == 0) return processor_vector_width() >= 32;
    if (is_native && strcmp(fact->name, "avx512f") == 0) return processor_vector_width() >= 64;
#elif defined(__aarch64__) && defined(__linux__)
    if (is_native && strcmp(fact->name, "lse") == 0) return processor_has_large_system_atomics();
#endif
    return lists(fact->cpus, cpu && *cpu && !is_native ? cpu : target->default_cpu);
}

bool processor_has_fact(const Target *target, Processor processor, const Fact *fact) {
    bool holds = holds_after(target->default_features, fact, cpu_has(target, processor.cpu, fact));
    return holds_after(processor.features, fact, holds);
}

bool processor_has(const Target *target, Processor processor, const char *name) {
    const Fact *fact = rules_of(target)->family->facts;
    while (fact->name && strcmp(fact->name, name) != 0) fact++;
    return fact->name && processor_has_fact(target, processor, fact);
}

uint32_t target_vector_width(const Target *target, const char *cpu, const char *features) {
    Processor processor = {cpu, features};
    if ((!cpu && !features) || !processor_has(target, processor, "avx")) return 16;
    return processor_has(target, processor, "avx512f") ? 64 : 32;
}

/* ---- Checking a choice ---- */

typedef struct Check {
    const Target *target;
    const Rules *rules;
    char *message;
    size_t size;
} Check;

static bool refuse(const Check *check, const char *before, Feature name, const char *after) {
    snprintf(check->message, check->size, "%s '%.*s' %s %s", before, name.length, name.text, after,
             check->target->facts.triple);
    return false;
}

static bool check_feature(const Check *check, Feature feature) {
    const Rules *rules = check->rules;
    Feature name = {feature.text + 1, feature.length - 1};
    if (*feature.text != '+' && *feature.text != '-') {
        snprintf(check->message, check->size, "the feature '%.*s' needs a + or a - before it",
                 feature.length, feature.text);
        return false;
    }
    if (!name_is_listed(rules->family->features, name.text, name.length))
        return refuse(check, "unknown feature", name, "for");
    for (const Fact *fact = rules->family->facts; fact->name; fact++)
        if ((lists(rules->kept, fact->name) && removes(feature, fact)) ||
            (lists(rules->refused, fact->name) && adds(feature, fact)))
            return refuse(check, "the feature", feature, "contradicts the target");
    return true;
}

static bool check_cpu(const Check *check, Processor processor) {
    const Target *target = check->target;
    const Rules *rules = check->rules;
    Feature name = {processor.cpu, (int)strlen(processor.cpu)};
    if (strcmp(processor.cpu, "native") == 0) {
        if (target->architecture == target_host()->architecture) return true;
        snprintf(check->message, check->size, "this machine's CPU cannot run %s",
                 target->facts.triple);
        return false;
    }
    if (!lists(rules->family->cpus, processor.cpu))
        return refuse(check, "unknown CPU", name, "for");
    bool suits = true;
    for (const Fact *fact = rules->family->facts; fact->name; fact++) {
        suits &= !lists(rules->of_cpu, fact->name) || processor_has_fact(target, processor, fact);
        suits &= !lists(rules->refused, fact->name) || !lists(fact->cpus, processor.cpu);
    }
    return suits || refuse(check, "the CPU", name, "contradicts the target");
}

bool processor_check(const Target *target, Processor processor, char *message, size_t size) {
    Check check = {target, rules_of(target), message, size};
    if (processor.cpu && *processor.cpu && !check_cpu(&check, processor)) return false;
    for (Feature feature; feature_next(&processor.features, &feature);)
        if (!check_feature(&check, feature)) return false;
    return true;
}

bool processor_check_more(const Target *target, Processor processor, const char *features,
                          char *message, size_t size) {
    Check check = {target, rules_of(target), message, size};
    for (Feature feature; feature_next(&features, &feature);) {
        if (!check_feature(&check, feature)) return false;
        for (const Fact *fact = check.rules->family->facts; fact->name; fact++)
            if (lists(" sse2 avx avx512f neon ", fact->name) && removes(feature, fact) &&
                processor_has(target, processor, fact->name))
                return refuse(&check, "the feature", feature,
                              "takes away registers that pass arguments on");
    }
    return true;
}
