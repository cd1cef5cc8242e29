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
            [FIXUP_CALL] = {X86_BRANCH, .is_relative = true},
            [FIXUP_HELPER_CALL] = {X86_BRANCH, .is_relative = true},
            [FIXUP_ADDRESS] = {X86_GOT_LOAD, .is_relative = true},
            [FIXUP_TABLE_ENTRY] = {X86_GOT, .is_relative = true},
            [FIXUP_THREAD_LOCAL] = {X86_TLV, .is_relative = true},
            [FIXUP_DISTANCE_32] = {X86_SIGNED, .is_relative = true},
        },
    .table_distance = X86_GOT,
    .defer_to_frames = 0x04000000,
    .register_destructor = {x86_64_registration, x86_64_registration_fixups,
                            sizeof x86_64_registration, COUNT_OF(x86_64_registration_fixups)},
    .call_descriptor = call_x86_64_descriptor,
};

/* ---- arm64 ---- */

enum { ARM_SUBTRACTOR = 1, ARM_BRANCH26, ARM_PAGE21, ARM_PAGEOFF12, ARM_GOT_LOAD_PAGE21 };
enum { ARM_GOT_LOAD_PAGEOFF12 = 6, ARM_POINTER_TO_GOT, ARM_TLVP_LOAD_PAGE21 };
enum { ARM_TLVP_LOAD_PAGEOFF12 = 9, ARM_ADDEND };

static const uint32_t arm64_registration[] = {0x90000000, 0xf9400000, /* adrp, ldr x0, [1] */
                                              0xd2800001,             /* mov x1, 0 */
                                              0x90000002, 0x91000042, /* adrp, add x2, 2 */
                                              0x14000000};            /* b 0 */
static const Fixup arm64_registration_fixups[] = {
    {0, 1, FIXUP_ADDRESS, 0}, {12, 2, FIXUP_PAGED_ADDRESS, 0}, {20, 0, FIXUP_CALL, 0}};

static const MachoMachine arm64 = {
    .cpu_type = 0x0100000c,
    .references =
        {
            [FIXUP_CALL] = {ARM_BRANCH26, true, 0},
            [FIXUP_HELPER_CALL] = {ARM_BRANCH26, true, 0},
            [FIXUP_ADDRESS] = {ARM_GOT_LOAD_PAGE21, true, ARM_GOT_LOAD_PAGEOFF12},
            [FIXUP_PAGED_ADDRESS] = {ARM_PAGE21, true, ARM_PAGEOFF12},
            /* The back end has it only for a thread-local, whose entry leads to its descriptor. */
            [FIXUP_TABLE_ENTRY] = {ARM_TLVP_LOAD_PAGE21, true, ARM_TLVP_LOAD_PAGEOFF12},
        },
    .table_distance = ARM_POINTER_TO_GOT,
    .addend = ARM_ADDEND,
    .frames_subtractor = ARM_SUBTRACTOR,
    .defer_to_frames = 0x03000000,
    .register_destructor = {arm64_registration, arm64_registration_fixups,
                            sizeof arm64_registration, COUNT_OF(arm64_registration_fixups)},
};

const MachoMachine *macho_machine(const Target *target) {
    return target->architecture == ARCH_AARCH64 ? &arm64 : &x86_64;
}
