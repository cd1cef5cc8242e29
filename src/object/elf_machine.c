/* Each machine's numbers. */
#include "object/elf.h"

/* ---- x86-64 ---- */

/* The field ends its instruction. */
static void write_distance(uint8_t *file, uint64_t field, uint64_t target) {
    memcpy(file + field, &(uint32_t){(uint32_t)(target - field - 4)}, 4);
}

/* Section 5.2 of the x86-64 psABI. The first entry pushes the second slot and jumps through the
 * third. Each other jumps through its own, which at first leads on to push its number. */
static void write_x86_64_calls(uint8_t *file, uint64_t entries, uint64_t slots, uint32_t count) {
    static const uint8_t first[] = {0xff, 0x35, 0, 0, 0,    0,    0xff, 0x25,
                                    0,    0,    0, 0, 0x0f, 0x1f, 0x40, 0};
    static const uint8_t other[] = {0xff, 0x25, 0, 0, 0, 0, 0x68, 0, 0, 0, 0, 0xe9, 0, 0, 0, 0};
    memcpy(file + entries, first, sizeof first);
    write_distance(file, entries + 2, slots + 8);
    write_distance(file, entries + 8, slots + 16);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t entry = entries + sizeof other * (i + 1), slot = slots + sizeof slot * (i + 3);
        memcpy(file + entry, other, sizeof other);
        write_distance(file, entry + 2, slot);
        memcpy(file + entry + 7, &i, sizeof i);
        write_distance(file, entry + 12, entries);
        memcpy(file + slot, &(uint64_t){entry + 6}, sizeof slot);
    }
}

/* Section 4.4 of the x86-64 psABI. */
static const ElfMachine x86_64 = {
    .number = 62,
    .frames_type = 0x70000001,
    .relocations =
        {
            [FIXUP_CALL] = 4,                   /* PLT32 */
            [FIXUP_HELPER_CALL] = 4,            /* PLT32 */
            [FIXUP_ADDRESS] = 42,               /* REX_GOTPCRELX */
            [FIXUP_TABLE_ENTRY] = 9,            /* GOTPCREL */
            [FIXUP_THREAD_LOCAL] = 19,          /* TLSGD */
            [FIXUP_THREAD_LOCALS] = 20,         /* TLSLD */
            [FIXUP_THREAD_DISTANCE] = 23,       /* TPOFF32 */
            [FIXUP_THREAD_DISTANCE_ENTRY] = 22, /* GOTTPOFF */
            [FIXUP_POINTER] = 1,                /* 64 */
            [FIXUP_DISTANCE_32] = 2,            /* PC32 */
            [FIXUP_DISTANCE_64] = 24,           /* PC64 */
            [FIXUP_THREAD_OFFSET_32] = 21,      /* DTPOFF32 */
            [FIXUP_THREAD_OFFSET_64] = 17,      /* DTPOFF64 */
            [FIXUP_SECTION_OFFSET] = 10,        /* 32 */
        },
    .readings = (const ElfReading[]){{41, FIXUP_TABLE_ENTRY} /* GOTPCRELX */, {0}},
    .loading = {.relative = 8,
                .address = 6,
                .call = 7,
                .page_size = 4096,
                .first_entry_size = ELF_CALL_ENTRY_SIZE,
                .write_calls = write_x86_64_calls},
};

/* ---- AArch64 ---- */

enum { AARCH64_FIRST_ENTRY_SIZE = 32 };

/* It leaves the slot's address in x16, for the loader to know it by. */
static void write_aarch64_call(uint8_t *file, uint64_t entry, uint64_t slot) {
    uint32_t pages = (uint32_t)(slot / ISA_PAGE_SIZE - entry / ISA_PAGE_SIZE);
    uint32_t within = slot % ISA_PAGE_SIZE;
    uint32_t words[] = {0x90000010 | (pages & 3) << 29 | pages >> 2 << 5, /* adrp x16 */
                        0xf9400211 | within / 8 << 10,                    /* ldr x17, [x16] */
                        0x91000210 | within << 10,                        /* add x16, x16 */
                        0xd61f0220};                                      /* br x17 */
    memcpy(file + entry, words, sizeof words);
}

/* "Procedure Linkage Table" in the System V ABI for the Arm 64-bit Architecture. The first entry
 * saves two registers and calls through the third slot. The other slots at first lead to it. */
static void write_aarch64_calls(uint8_t *file, uint64_t entries, uint64_t slots, uint32_t count) {
    memcpy(file + entries, &(uint32_t){0xa9bf7bf0}, 4); /* stp x16, x30, [sp, -16]! */
    write_aarch64_call(file, entries + 4, slots + 16);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t slot = slots + sizeof slot * (i + 3);
        write_aarch64_call(file, entries + AARCH64_FIRST_ENTRY_SIZE + ELF_CALL_ENTRY_SIZE * i,
                           slot);
        memcpy(file + slot, &entries, sizeof entries);
    }
}

static uint32_t aarch64_jump_relocation(const uint8_t *field) {
    bool links = field[3] >> 7;
    return links ? 0 : 282; /* JUMP26 */
}

/* Other compilers put the two steps of an address apart, so each is read by itself. */
enum { APPLE_READING_COUNT = 2 };
static const ElfReading aarch64_readings[] = {
    {562, FIXUP_ENTRY_PAGE},        /* TLSDESC_ADR_PAGE21, in Apple's code */
    {563, FIXUP_ENTRY_WITHIN_PAGE}, /* TLSDESC_LD64_LO12, likewise */
    {282, FIXUP_CALL},              /* JUMP26 */
    {275, FIXUP_PAGE},              /* ADR_PREL_PG_HI21 */
    {278, FIXUP_WITHIN_PAGE},       /* LDST8_ABS_LO12_NC */
    {284, FIXUP_WITHIN_PAGE},       /* LDST16_ABS_LO12_NC */
    {285, FIXUP_WITHIN_PAGE},       /* LDST32_ABS_LO12_NC */
    {286, FIXUP_WITHIN_PAGE},       /* LDST64_ABS_LO12_NC */
    {299, FIXUP_WITHIN_PAGE},       /* LDST128_ABS_LO12_NC */
    {277, FIXUP_WITHIN_PAGE},       /* ADD_ABS_LO12_NC */
    {311, FIXUP_ENTRY_PAGE},        /* ADR_GOT_PAGE */
    {312, FIXUP_ENTRY_WITHIN_PAGE}, /* LD64_GOT_LO12_NC */
    {0},
};

/* Section 5.7 of ELF for the Arm 64-bit Architecture. */
/* clang-format off */
#define AARCH64_RELOCATIONS                                  \
    [FIXUP_CALL] = 283,           /* CALL26 */               \
    [FIXUP_HELPER_CALL] = 283,    /* CALL26 */               \
    [FIXUP_ADDRESS] = 311,        /* ADR_GOT_PAGE */         \
    [FIXUP_PAGED_ADDRESS] = 275,  /* ADR_PREL_PG_HI21 */     \
    [FIXUP_POINTER] = 257,        /* ABS64 */                \
    [FIXUP_DISTANCE_32] = 261,    /* PREL32 */               \
    [FIXUP_DISTANCE_64] = 260,    /* PREL64 */               \
    [FIXUP_SECTION_OFFSET] = 258  /* ABS32 */
#define AARCH64_FOLLOWERS                                    \
    [FIXUP_ADDRESS] = {312},      /* LD64_GOT_LO12_NC */     \
    [FIXUP_PAGED_ADDRESS] = {277} /* ADD_ABS_LO12_NC */
/* clang-format on */

static const ElfMachine aarch64 = {
    .number = 183,
    .frames_type = 1,
    .relocations =
        {
            AARCH64_RELOCATIONS, [FIXUP_THREAD_LOCAL] = 562, /* TLSDESC_ADR_PAGE21 */
            [FIXUP_THREAD_DISTANCE] = 545,                   /* TLSLE_MOVW_TPREL_G1 */
            [FIXUP_THREAD_DISTANCE_ENTRY] = 541,             /* TLSIE_ADR_GOTTPREL_PAGE21 */
        },
    .followers =
        {
            AARCH64_FOLLOWERS, [FIXUP_THREAD_LOCAL] = {563, 564, 569}, /* TLSDESC_LD64_LO12,
                                                                          ADD_LO12 and CALL */
            [FIXUP_THREAD_DISTANCE] = {548},                           /* TLSLE_MOVW_TPREL_G0_NC */
            [FIXUP_THREAD_DISTANCE_ENTRY] = {542}, /* TLSIE_LD64_GOTTPREL_LO12_NC */
        },
    .jump_relocation = aarch64_jump_relocation,
    .readings = aarch64_readings + APPLE_READING_COUNT,
    .loading = {.relative = 1027,
                .address = 1025,
                .call = 1026,
                .page_size = 65536,
                .first_entry_size = AARCH64_FIRST_ENTRY_SIZE,
                .write_calls = write_aarch64_calls},
};

/* Only for a JIT. The code loads a thread-local's descriptor from the table. */
static const ElfMachine apple_arm64 = {
    .number = 183,
    .frames_type = 1,
    .relocations = {AARCH64_RELOCATIONS, [FIXUP_TABLE_ENTRY] = 562},
    .followers = {AARCH64_FOLLOWERS, [FIXUP_TABLE_ENTRY] = {563}},
    .jump_relocation = aarch64_jump_relocation,
    .readings = aarch64_readings,
};

const ElfMachine *elf_machine(const Target *target) {
    if (target->convention == CONVENTION_APPLE_ARM64) return &apple_arm64;
    if (target->architecture == ARCH_AARCH64) return &aarch64;
    return target->architecture == ARCH_X86_64 ? &x86_64 : NULL;
}
