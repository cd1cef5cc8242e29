/* What the choice of a processor changes in a calling convention. */
#include "target/target.h"

#include "base/heap.h"

#include <string.h>

typedef struct Width {
    uint32_t bytes;
    const char *cpus, *features; /* each between spaces */
} Width;

/* The x86 processors and features that bring wider vector registers, widest first. */
static const Width widths[] = {
    {64,
     " x86-64-v4 skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client icelake-server"
     " rocketlake tigerlake sapphirerapids emeraldrapids graniterapids graniterapids-d"
     " diamondrapids novalake knl knm znver4 znver5 ",
     " avx512f avx512bw avx512cd avx512dq avx512vl avx512vbmi avx512vnni "},
    {32,
     " x86-64-v3 sandybridge corei7-avx ivybridge core-avx-i haswell core-avx2 broadwell skylake"
     " alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake pantherlake wildcatlake"
     " gracemont sierraforest grandridge clearwaterforest btver2 bdver1 bdver2 bdver3 bdver4"
     " znver1 znver2 znver3 ",
     " avx avx2 fma f16c avxvnni "},
};

bool target_name_is_listed(const char *list, const char *name, size_t length) {
    for (const char *at = strchr(list, ' '); at; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ') return true;
    return false;
}

static uint32_t host_width(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx") ? 32 : 16;
#else
    return 16;
#endif
}

static uint32_t cpu_width(const char *cpu) {
    if (strcmp(cpu, "native") == 0) return host_width();
    for (size_t index = 0; index < COUNT_OF(widths); index++)
        if (target_name_is_listed(widths[index].cpus, cpu, strlen(cpu))) return widths[index].bytes;
    return 16;
}

/* `feature` is a sign and `length` more characters. Each wider kind needs those before it. */
static uint32_t with_feature(uint32_t width, const char *feature, size_t length) {
    if (*feature == '-') {
        if (target_name_is_listed(" avx ", feature + 1, length)) return 16;
        return width > 32 && target_name_is_listed(" avx2 fma f16c avx512f ", feature + 1, length)
                   ? 32
                   : width;
    }
    for (size_t index = 0; index < COUNT_OF(widths); index++)
        if (widths[index].bytes > width &&
            target_name_is_listed(widths[index].features, feature + 1, length))
            return widths[index].bytes;
    return width;
}

uint32_t target_vector_width(const Target *target, const char *cpu, const char *features) {
    if (target->architecture != ARCH_X86_64) return 16;
    uint32_t width = cpu ? cpu_width(cpu) : 16;
    for (const char *next = features; next && *next; next += *next == ',') {
        size_t length = strcspn(next, ",");
        if (length > 1) width = with_feature(width, next, length - 1);
        next += length;
    }
    return width;
}
