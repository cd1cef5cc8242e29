/* The tables follow "Inline Asm Constraint String" in LLVM's Language Reference. */
#include "target/constraint.h"

#include "base/heap.h"
#include "target/processor.h"

#include <stdio.h>
#include <string.h>

/* The names of one register or, with a '#' in each, of those from `first` to `last`. LLVM is given
 * the first name. The earliest row that has a name counts. */
typedef struct Registers {
    const char *names;
    Site site;
    uint8_t number; /* of the first */
    uint8_t first, last;
    uint8_t size; /* as in Constraint */
} Registers;

/* Each of the words is a constraint, for a class of registers or for the one that is named. */
typedef struct Letters {
    const char *words;
    Site site;
    const char *name;
} Letters;

typedef struct Dialect {
    const Registers *registers; /* the last of each has no text */
    const Letters *letters;
    const char *conditions;
    const char *modifiers[SITE_MEMORY + 1];
} Dialect;

/* clang-format off */
#define X86_REGISTERS                                                                          \
    {"sp spl esp rsp bp bpl ebp rbp ip eip rip", .site = SITE_RESERVED},                               \
    {"ax al eax rax", .site = SITE_GENERAL, 0}, {"cx cl ecx rcx", .site = SITE_GENERAL, 1},                    \
    {"dx dl edx rdx", .site = SITE_GENERAL, 2}, {"bx bl ebx rbx", .site = SITE_GENERAL, 3},                    \
    {"ah", .site = SITE_GENERAL, 0, .size = 1}, {"ch", .site = SITE_GENERAL, 1, .size = 1},                    \
    {"dh", .site = SITE_GENERAL, 2, .size = 1}, {"bh", .site = SITE_GENERAL, 3, .size = 1},                    \
    {"si sil esi rsi", .site = SITE_GENERAL, 6}, {"di dil edi rdi", .site = SITE_GENERAL, 7},                  \
    {"st st(0)", .site = SITE_X87, 0}, {"st(#)", .site = SITE_X87, 1, 1, 7}, {"k#", .site = SITE_MASK, 0, 0, 7},       \
    {"mm#", .site = SITE_CLOBBERED, 0, 0, 7}, {"tmm#", .site = SITE_CLOBBERED, 0, 0, 7},                       \
    {"flags eflags", .site = SITE_CLOBBERED}, {"dirflag", .site = SITE_CLOBBERED}, {"fpsr", .site = SITE_CLOBBERED},   \
    {"fpcr", .site = SITE_CLOBBERED}

static const Registers x86_64_registers[] = {
    X86_REGISTERS, {"r# r#b r#w r#d", .site = SITE_GENERAL, 8, 8, 15},
    {"xmm# ymm# zmm#", .site = SITE_FLOAT, 0, 0, 31}, {0}};

static const Registers i686_registers[] = {
    X86_REGISTERS, {"xmm# ymm# zmm#", .site = SITE_FLOAT, 0, 0, 7}, {0}};

static const Letters x86_letters[] = {
    {"r q Q R l", .site = SITE_GENERAL}, {"a", .name = "ax"}, {"b", .name = "bx"}, {"c", .name = "cx"},
    {"d", .name = "dx"}, {"S", .name = "si"}, {"D", .name = "di"}, {"A", .site = SITE_GENERAL},
    {"x v", .site = SITE_FLOAT}, {"Yz", .name = "xmm0"}, {"k Yk", .site = SITE_MASK},
    {"f", .site = SITE_X87}, {"t", .name = "st"}, {"u", .name = "st(1)"},
    {"I J K L M N O e Z", .site = SITE_IMMEDIATE}, {"o", .site = SITE_MEMORY}, {0}};

static const Registers aarch64_registers[] = {
    {"sp wsp fp x29 w29 xzr wzr", .site = SITE_RESERVED}, {"lr x30 w30", .site = SITE_GENERAL, 30},
    {"x# w# r#", .site = SITE_GENERAL, 0, 0, 28}, {"q# v# d# s# h# b#", .site = SITE_FLOAT, 0, 0, 31},
    {"z#", .site = SITE_CLOBBERED, 0, 0, 31}, {"p#", .site = SITE_CLOBBERED, 0, 0, 15},
    {"nzcv", .site = SITE_CLOBBERED}, {"ffr", .site = SITE_CLOBBERED}, {0}};

static const Letters aarch64_letters[] = {
    {"r", .site = SITE_GENERAL}, {"w x", .site = SITE_FLOAT}, {"I J K L M N S", .site = SITE_IMMEDIATE},
    {"Q", .site = SITE_MEMORY}, {0}};

static const Registers arm_registers[] = {
    {"sp r13 pc r15", .site = SITE_RESERVED}, {"lr r14", .site = SITE_GENERAL, 14}, {"r12 ip", .site = SITE_GENERAL, 12},
    {"r#", .site = SITE_GENERAL, 0, 0, 11}, {"s#", .site = SITE_FLOAT, 0, 0, 31, 4},
    {"d#", .site = SITE_FLOAT, 32, 0, 31, 8}, {"q#", .site = SITE_FLOAT, 64, 0, 15, 16},
    {"cpsr", .site = SITE_CLOBBERED}, {"fpscr", .site = SITE_CLOBBERED}, {0}};

static const Letters arm_letters[] = {
    {"r l", .site = SITE_GENERAL}, {"w t x", .site = SITE_FLOAT}, {"I J K L M j", .site = SITE_IMMEDIATE},
    {"Q Uv Uy Uq", .site = SITE_MEMORY}, {0}};

static const Registers riscv_registers[] = {
    {"x0 zero x2 sp x3 gp x4 tp x8 s0 fp", .site = SITE_RESERVED}, {"x#", .site = SITE_GENERAL, 0, 0, 31},
    {"ra", .site = SITE_GENERAL, 1}, {"t#", .site = SITE_GENERAL, 5, 0, 2}, {"s1", .site = SITE_GENERAL, 9},
    {"a#", .site = SITE_GENERAL, 10, 0, 7}, {"s#", .site = SITE_GENERAL, 18, 2, 11}, {"t#", .site = SITE_GENERAL, 28, 3, 6},
    {"f#", .site = SITE_FLOAT, 0, 0, 31}, {"ft#", .site = SITE_FLOAT, 0, 0, 7}, {"fs#", .site = SITE_FLOAT, 8, 0, 1},
    {"fa#", .site = SITE_FLOAT, 10, 0, 7}, {"fs#", .site = SITE_FLOAT, 18, 2, 11}, {"ft#", .site = SITE_FLOAT, 28, 8, 11},
    {"v#", .site = SITE_CLOBBERED, 0, 0, 31}, {"vtype", .site = SITE_CLOBBERED}, {"vl", .site = SITE_CLOBBERED},
    {"vxsat", .site = SITE_CLOBBERED}, {"vxrm", .site = SITE_CLOBBERED}, {"fflags", .site = SITE_CLOBBERED},
    {"frm", .site = SITE_CLOBBERED}, {0}};

static const Letters riscv_letters[] = {
    {"r", .site = SITE_GENERAL}, {"f", .site = SITE_FLOAT}, {"I J K S", .site = SITE_IMMEDIATE}, {"A", .site = SITE_MEMORY}, {0}};

static const Registers s390x_registers[] = {
    {"r11 r15", .site = SITE_RESERVED}, {"r#", .site = SITE_GENERAL, 0, 0, 14}, {"f#", .site = SITE_FLOAT, 0, 0, 15},
    {"v#", .site = SITE_CLOBBERED, 0, 0, 31}, {"a#", .site = SITE_CLOBBERED, 0, 0, 15}, {0}};

static const Letters s390x_letters[] = {
    {"r d a", .site = SITE_GENERAL}, {"f", .site = SITE_FLOAT}, {"I J K L M", .site = SITE_IMMEDIATE},
    {"Q R S T", .site = SITE_MEMORY}, {0}};

static const Registers no_registers[] = {{0}};
static const Letters wasm_letters[] = {{"r", .site = SITE_GENERAL}, {0}};

static const Letters common_letters[] = {{"i n s", .site = SITE_IMMEDIATE}, {"m", .site = SITE_MEMORY}, {0}};

#define X86_DIALECT                                                                              \
    x86_letters, " a ae b be c e g ge l le na nae nb nbe nc ne ng nge nl nle no np ns nz o p s z ", \
    {[SITE_GENERAL] = "bhwkqaAPV", [SITE_FLOAT] = "xtg", [SITE_IMMEDIATE] = "bwkqacnP",          \
     [SITE_MEMORY] = "bwkqHP"}

static const Dialect dialects[] = {
    [ARCH_X86_64] = {x86_64_registers, X86_DIALECT},
    [ARCH_I686] = {i686_registers, X86_DIALECT},
    [ARCH_AARCH64] = {aarch64_registers, aarch64_letters,
                      " cc cs eq ge gt hi hs le lo ls lt mi ne pl vc vs ",
                      {[SITE_GENERAL] = "wxa", [SITE_FLOAT] = "bhsdq", [SITE_IMMEDIATE] = "wxcn",
                       [SITE_MEMORY] = "a"}},
    [ARCH_ARM] = {arm_registers, arm_letters, " ",
                  {[SITE_GENERAL] = "aQRH", [SITE_FLOAT] = "Pqefy", [SITE_IMMEDIATE] = "cnBL",
                   [SITE_MEMORY] = "m"}},
    [ARCH_RISCV64] = {riscv_registers, riscv_letters, " ",
                      {[SITE_GENERAL] = "zi", [SITE_IMMEDIATE] = "zicn"}},
    [ARCH_S390X] = {s390x_registers, s390x_letters, " ", {[SITE_IMMEDIATE] = "cn"}},
    [ARCH_WASM32] = {no_registers, wasm_letters, " ", {[SITE_IMMEDIATE] = "cn"}},
};
/* clang-format on */

static bool is_x86(const Target *target) {
    return target->architecture == ARCH_X86_64 || target->architecture == ARCH_I686;
}

/* Moves to the next word of a list, and gives its length. Start with a length of zero. */
static size_t next_word(const char **word, size_t length) {
    *word += length;
    *word += **word == ' ';
    return strcspn(*word, " ");
}

/* ---- Registers ---- */

static void spell(char *name, size_t size, const char *pattern, size_t length, uint32_t index) {
    const char *mark = memchr(pattern, '#', length);
    if (mark)
        snprintf(name, size, "%.*s%u%.*s", (int)(mark - pattern), pattern, index,
                 (int)(pattern + length - mark - 1), mark + 1);
    else
        snprintf(name, size, "%.*s", (int)length, pattern);
}

static bool row_has(const Registers *row, uint32_t index, const char *name, size_t length) {
    const char *pattern = row->names;
    for (size_t size = 0; (size = next_word(&pattern, size));) {
        char known[CONSTRAINT_SIZE];
        if (*pattern != *name) continue;
        spell(known, sizeof known, pattern, size, index);
        if (strlen(known) == length && memcmp(known, name, length) == 0) return true;
    }
    return false;
}

/* The first number in a name, or zero. */
static uint32_t index_in(const char *name, size_t length) {
    size_t at = strcspn(name, "0123456789");
    uint32_t index = 0;
    for (; at < length && name[at] >= '0' && name[at] <= '9'; at++)
        index = index * 10 + (uint32_t)(name[at] - '0');
    return index;
}

static bool is_kept_by_system(const Target *target, const Constraint *c) {
    if (c->site != SITE_GENERAL) return false;
    if (target->architecture == ARCH_ARM) return c->number == (target->is_thumb ? 7 : 11);
    return target->convention == CONVENTION_APPLE_ARM64 && c->number == 18;
}

bool constraint_of_register(const Target *target, const char *name, size_t length, Constraint *c) {
    if (length == 0 || length >= CONSTRAINT_SIZE) return false;
    for (const Registers *row = dialects[target->architecture].registers; row->names; row++) {
        uint32_t index = row->last ? index_in(name, length) : 0;
        if (index < row->first || index > row->last || !row_has(row, index, name, length)) continue;
        char first_name[CONSTRAINT_SIZE - 2];
        spell(first_name, sizeof first_name, row->names, strcspn(row->names, " "), index);
        *c =
            (Constraint){row->site, (int16_t)(row->number + index - row->first), .size = row->size};
        snprintf(c->spelling, sizeof c->spelling, "{%s}", first_name);
        if (is_kept_by_system(target, c)) c->site = SITE_RESERVED;
        return true;
    }
    return false;
}

/* ---- Constraints ---- */

static bool read_condition(const Target *target, const char *name, size_t length, Constraint *c) {
    size_t stem = strlen("@cc");
    if (strncmp(name, "@cc", stem) != 0 ||
        !name_is_listed(dialects[target->architecture].conditions, name + stem, length - stem))
        return false;
    *c = (Constraint){SITE_FLAG, .number = -1};
    snprintf(c->spelling, sizeof c->spelling, "{%.*s}", (int)length, name);
    return true;
}

static bool read_letters(const Target *target, const Letters *row, const char **text,
                         Constraint *c) {
    for (; row->words; row++) {
        const char *word = row->words;
        for (size_t size = 0; (size = next_word(&word, size));) {
            if (strncmp(word, *text, size) != 0) continue;
            *text += size;
            if (row->name) return constraint_of_register(target, row->name, strlen(row->name), c);
            *c = (Constraint){row->site, .number = -1};
            snprintf(c->spelling, sizeof c->spelling, "%s%.*s", size > 1 ? "^" : "", (int)size,
                     word);
            return true;
        }
    }
    return false;
}

bool constraint_read(const Target *target, const char **text, Constraint *c) {
    bool is_braced = **text == '{';
    if (!is_braced && **text != '@')
        return read_letters(target, dialects[target->architecture].letters, text, c) ||
               (read_letters(target, common_letters, text, c) &&
                (c->site != SITE_MEMORY || target->architecture != ARCH_WASM32));
    const char *name = *text + is_braced;
    size_t length = strcspn(name, "}");
    if (is_braced != (name[length] == '}')) return false;
    *text = name + length + is_braced;
    return read_condition(target, name, length, c) ||
           constraint_of_register(target, name, length, c);
}

/* ---- Types ---- */

static bool is_plain_vector(Machine type) {
    uint32_t lanes = machine_lanes(type);
    return lanes > 1 && (lanes & (lanes - 1)) == 0 &&
           machine_is_in(machine_lane(type), MACHINE_SMALL_INTEGERS | MACHINE_SMALL_FLOATS);
}

static bool fits_general(const Target *target, const Constraint *c, Machine type, uint32_t size) {
    uint32_t word = target->facts.pointer_size;
    bool is_pair = machine_is_integer(type) && size == 2 * word;
    if (is_x86(target) && strcmp(c->spelling, "A") == 0) return is_pair;
    if (!machine_is_in(type, MACHINE_INTEGERS | MACHINE_SMALL_FLOATS | MACHINE_BIT(POINTER)))
        return false;
    if (target->architecture == ARCH_WASM32) return size <= 8;
    /* Without a REX prefix only the first four have a low byte. */
    if (target->architecture == ARCH_I686 && size == 1 && c->number > 3) return false;
    return size <= word || (is_pair && target->architecture == ARCH_ARM && c->number < 0);
}

static bool fits_float(const Target *target, Machine type, uint32_t size) {
    if (machine_is_in(type, MACHINE_SMALL_FLOATS)) return true;
    bool is_word = machine_is_integer(type) && size >= 4 && size <= target->facts.pointer_size;
    bool is_vector = is_plain_vector(type);
    switch (target->architecture) {
    case ARCH_X86_64:
    case ARCH_I686: return is_word || (is_vector && size >= 16 && size <= 64);
    case ARCH_AARCH64:
        return is_word || machine_is_float(type) || (is_vector && (size == 8 || size == 16));
    case ARCH_ARM: return is_word || (is_vector && (size == 8 || size == 16));
    default: return false;
    }
}

static bool fits_mask(Machine type) {
    uint32_t lanes = machine_lanes(type);
    if (machine_lane(type) != MACHINE_BOOL) return machine_is_in(type, MACHINE_SMALL_INTEGERS);
    return lanes == 8 || lanes == 16 || lanes == 32 || lanes == 64;
}

bool constraint_fit(const Target *target, Constraint *c, Machine type) {
    uint32_t size = machine_size(type, target->facts.pointer_size);
    if (c->size && c->size != size) return false;
    switch (c->site) {
    case SITE_GENERAL: return fits_general(target, c, type, size);
    case SITE_FLOAT:
        if (!fits_float(target, type, size)) return false;
        if (target->architecture == ARCH_AARCH64 && c->number >= 0)
            c->spelling[1] = "bhsdq"[__builtin_ctz(size)];
        return true;
    case SITE_X87: return machine_is_in(type, MACHINE_SMALL_FLOATS | MACHINE_BIT(F80));
    case SITE_MASK: return fits_mask(type);
    case SITE_FLAG: return machine_is_in(type, MACHINE_SMALL_INTEGERS);
    default: return false;
    }
}

const char *constraint_modifiers(const Target *target, Site site) {
    const char *letters = dialects[target->architecture].modifiers[site];
    return letters ? letters : "";
}

const char *constraint_usual_clobbers(const Target *target) {
    return is_x86(target) ? "~{dirflag},~{fpsr},~{flags}" : "";
}
