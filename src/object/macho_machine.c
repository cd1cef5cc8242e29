/* Each machine's numbers, and the few instructions that differ in a Mach-O file. */
#include "object/macho_writer.h"

/* ---- x86-64 ---- */

enum { X86_SIGNED = 1, X86_BRANCH = 2, X86_GOT_LOAD = 3, X86_GOT = 4, X86_TLV = 9 };

/* In place of the 16 bytes that call __tls_get_addr. */
static void call_x86_64_descriptor(uint8_t *field) {
    static const uint8_t sequence[] = {0x90, 0x48, 0x8b, 0x3d, 0, 0, 0, 0, /* mov rdi, [field] */
                                       0xff, 0x17,                         /* call [rdi] */
                                       0x66, 0x0f, 0x1f, 0x44, 0, 0};      /* nop */
    memcpy(field - 4, sequence, sizeof sequence);
}

static const uint8_t x86_64_registration[] = {0x48, 0x8b, 0x3d, 0, 0, 0, 0, /* mov rdi, [1] */
                                              0x31, 0xf6,                   /* xor esi, esi */
                                              0x48, 0x8d, 0x15, 0, 0, 0, 0, /* lea rdx, [2] */
                                              0xe9, 0,    0,    0, 0};      /* jmp 0 */
static const Fixup x86_64_registration_fixups[] = {
    {3, 1, FIXUP_ADDRESS, -4}, {12, 2, FIXUP_DISTANCE_32, -4}, {17, 0, FIXUP_CALL, -4}};

static const MachoMachine x86_64 = {
    .cpu_type = 0x01000007,
    .cpu_subtype = 3,
    .references =
        {
            [FIXUP_CALL] = {X86_BRANCH, true},
            [FIXUP_HELPER_CALL] = {X86_BRANCH, true},
            [FIXUP_ADDRESS] = {X86_GOT_LOAD, true},
            [FIXUP_TABLE_ENTRY] = {X86_GOT, true},
            [FIXUP_THREAD_LOCAL] = {X86_TLV, true},
            [FIXUP_DISTANCE_32] = {X86_SIGNED, true},
        },
    .table_distance = X86_GOT,
    .defer_to_frames = 0x04000000,
    .register_destructor = {x86_64_registration, x86_64_registration_fixups,
                            sizeof x86_64_registration, COUNT_OF(x86_64_registration_fixups)},
    .call_descriptor = call_x86_64_descriptor,
    .thread_fixup_count = 2,
    .thread_fixups_kept = 1,
};

const MachoMachine *macho_machine(const Target *target) {
    (void)target;
    return &x86_64;
}
