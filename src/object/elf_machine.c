/* Each machine's numbers. */
#include "object/elf.h"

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
    .table_entry_too = 41, /* GOTPCRELX */
    .loading = {.relative = 8, .address = 6, .call = 7, .write_calls = write_x86_64_calls},
};

const ElfMachine *elf_machine(const Target *target) {
    return target->architecture == ARCH_X86_64 ? &x86_64 : NULL;
}
