/* Finds the row that a triple names, in any of its usual spellings. */
#include "target/target.h"

#include "base/heap.h"

#include <string.h>

/* A word of a triple, and what the rows call that part. */
typedef struct Spelling {
    const char *word;
    const char *architecture, *system, *environment;
} Spelling;

static const Spelling spellings[] = {
    {"x86_64", .architecture = "x86_64"},
    {"amd64", .architecture = "x86_64"},
    {"x64", .architecture = "x86_64"},
    {"aarch64", .architecture = "aarch64"},
    {"arm64", .architecture = "aarch64"},
    {"riscv64", .architecture = "riscv64"},
    {"riscv64gc", .architecture = "riscv64"},
    {"i686", .architecture = "i686"},
    {"i586", .architecture = "i686"},
    {"i486", .architecture = "i686"},
    {"i386", .architecture = "i686"},
    {"x86", .architecture = "i686"},
    {"arm", .architecture = "arm"},
    {"armhf", .architecture = "arm"},
    {"armv7", .architecture = "arm"},
    {"armv7a", .architecture = "arm"},
    {"armv7l", .architecture = "arm"},
    {"armv7hl", .architecture = "arm"},
    {"thumbv6m", .architecture = "thumbv6m"},
    {"thumbv7m", .architecture = "thumbv7m"},
    {"thumbv7em", .architecture = "thumbv7em"},
    {"s390x", .architecture = "s390x"},
    {"systemz", .architecture = "s390x"},
    {"wasm32", .architecture = "wasm32"},

    {"linux", .system = "linux"},
    {"wasi", .system = "wasi"},
    {"wasip1", .system = "wasi"},
    {"windows", .system = "windows"},
    {"win32", .system = "windows"},
    {"mingw32", .system = "windows", .environment = "gnu"},
    {"mingw64", .system = "windows", .environment = "gnu"},
    {"macos", .system = "macos"},
    {"macosx", .system = "macos"},
    {"darwin", .system = "macos"},
    {"freestanding", .system = "freestanding"},
    {"elf", .system = "freestanding"},
    {"eabi", .system = "freestanding", .environment = "eabi"},
    {"eabihf", .system = "freestanding", .environment = "eabihf"},

    {"gnu", .environment = "gnu"},
    {"gnueabihf", .environment = "gnueabihf"},
    {"musl", .environment = "musl"},
    {"msvc", .environment = "msvc"},

    /* Vendors say nothing. */
    {.word = "unknown"},
    {.word = "none"},
    {.word = "pc"},
    {.word = "apple"},
    {.word = "w64"},
    {.word = "ibm"},
    {.word = "redhat"},
    {.word = "suse"},
    {.word = "alpine"},
};

/* Some systems and environments carry a version, as "darwin23.1.0" and "msvc19.33" do. */
static bool spells(const Spelling *spelling, const char *word, size_t length) {
    size_t stem = strlen(spelling->word);
    if (stem > length || memcmp(spelling->word, word, stem) != 0) return false;
    bool has_version = strstr("macosx darwin msvc", spelling->word) != NULL;
    return stem + (has_version ? strspn(word + stem, "0123456789.") : 0) == length;
}

static bool agree(const char *wanted, const char *actual) {
    return !wanted || strcmp(wanted, actual) == 0;
}

/* False when the part has already been spelled as something else. */
static bool settle(const char **part, const char *name) {
    if (!name) return true;
    if (!agree(*part, name)) return false;
    *part = name;
    return true;
}

static bool read_word(Spelling *triple, const char *word, size_t length) {
    for (const Spelling *known = spellings; known < spellings + COUNT_OF(spellings); known++)
        if (spells(known, word, length))
            return settle(&triple->architecture, known->architecture) &&
                   settle(&triple->system, known->system) &&
                   settle(&triple->environment, known->environment);
    return false;
}

static bool read_triple(Spelling *triple, const char *text) {
    for (uint32_t index = 0;; index++, text++) {
        size_t length = strcspn(text, "-");
        if (!read_word(triple, text, length)) return false;
        if (!text[length]) {
            /* These two are no vendors where they stand last, in the system's place. */
            bool says_none = !strcmp(text, "none") || (index == 2 && !strcmp(text, "unknown"));
            if (says_none && !triple->system) triple->system = "freestanding";
            return triple->architecture && triple->system;
        }
        text += length;
    }
}

/* Without an environment, the first row of that architecture and system is meant. */
static const Target *find_row(const Spelling *triple) {
    const Target *row;
    for (uint32_t index = 0; (row = target_at(index)); index++)
        if (agree(triple->architecture, row->facts.architecture) &&
            agree(triple->system, row->facts.system) &&
            agree(triple->environment, row->facts.environment))
            break;
    return row;
}

const Target *target_find(const char *triple) {
    if (strcmp(triple, "native") == 0) return target_host();
    Spelling parts = {0};
    return read_triple(&parts, triple) ? find_row(&parts) : NULL;
}

const Target *target_host(void) {
    static const Spelling host = {
#if defined(__x86_64__)
        .architecture = "x86_64",
#elif defined(__aarch64__)
        .architecture = "aarch64",
#elif defined(__riscv) && __riscv_xlen == 64
        .architecture = "riscv64",
#elif defined(__s390x__)
        .architecture = "s390x",
#else
#error "Tenon has no row for this host's architecture"
#endif
#if defined(__linux__)
        .system = "linux",
#elif defined(__MINGW32__)
        .system = "windows",
        .environment = "gnu",
#elif defined(__APPLE__)
        .system = "macos",
#else
#error "Tenon has no row for this host's system"
#endif
    };
    return find_row(&host);
}
