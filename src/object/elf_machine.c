/* Each machine's numbers. */
#include "object/elf.h"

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
};

const ElfMachine *elf_machine(const Target *target) {
    return target->architecture == ARCH_X86_64 ? &x86_64 : NULL;
}
