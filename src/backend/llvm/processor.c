/* Tenon knows the processors and features of every LLVM that it works with. The one in use may know
 * fewer, and would print a warning and go on without them. */
#include "backend/llvm/emitter.h"

typedef struct Family {
    const char *name, *cpus, *features;
} Family;

static const Family families[] = {
#include "llvm_families.inc"
};

static void check_name(const char *known, const char *kind, const char *name, int length) {
    if (!name_is_listed(known, name, length))
        llvm_stop(TN_ERROR_TARGET, "LLVM %d does not know the %s '%.*s'", TENON_LLVM_MAJOR, kind,
                  length, name);
}

void llvm_check_processor(const Emitter *e, Processor chosen) {
    const char *cpu = chosen.cpu, *features = chosen.features;
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        if (strcmp(family->name, llvm_family_name(e->target->architecture)) != 0) continue;
        if (cpu && *cpu && strcmp(cpu, "native") != 0)
            check_name(family->cpus, "CPU", cpu, (int)strlen(cpu));
        for (Feature feature; feature_next(&features, &feature);)
            check_name(family->features, "feature", feature.text + 1, feature.length - 1);
    }
}
