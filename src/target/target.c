/* The rows. Each figure is that of the target's C compiler. */
#include "target/target.h"

#include "base/heap.h"

#define NATURAL_ALIGNMENTS .i64_alignment = 8, .i128_alignment = 16, .f64_alignment = 8
#define LONG_DOUBLE(machine, size, alignment) \
    .long_double = (machine), .long_double_size = (size), .long_double_alignment = (alignment)

/* What the rows of one machine share. */
#define X86_64                                                                        \
    .architecture = ARCH_X86_64, .default_features = "+cx16", .char_is_signed = true, \
    NATURAL_ALIGNMENTS
#define X86_64_SYSV                                                              \
    X86_64, .convention = CONVENTION_X86_64_SYSV, .bit_fields = BIT_FIELDS_SYSV, \
        .va_list = VA_LIST_X86_64, .long_size = 8, LONG_DOUBLE(MACHINE_F80, 16, 16)
#define X86_64_WINDOWS                                                                             \
    X86_64, .default_cpu = "x86-64", .object_format = OBJECT_COFF, .convention = CONVENTION_WIN64, \
        .bit_fields = BIT_FIELDS_MICROSOFT, .va_list = VA_LIST_POINTER, .long_size = 4,            \
        .max_vector_alignment = 8192

#define X86_64_ELF X86_64_SYSV, .default_cpu = "x86-64", .object_format = OBJECT_ELF
/* Code for any such processor may meet an early Cortex-A53. */
#define AARCH64_FEATURES "+fp-armv8,+neon,+fix-cortex-a53-835769"
#define AARCH64_ELF                                                                             \
    .default_cpu = "generic", .architecture = ARCH_AARCH64, .object_format = OBJECT_ELF,        \
    .convention = CONVENTION_AAPCS64, .bit_fields = BIT_FIELDS_ARM, .va_list = VA_LIST_AAPCS64, \
    .long_size = 8, LONG_DOUBLE(MACHINE_F128, 16, 16), NATURAL_ALIGNMENTS,                      \
    .max_vector_alignment = 16
#define RISCV64                                                                                 \
    .llvm_abi = "lp64d", .default_cpu = "generic-rv64",                                         \
    .default_features = "+64bit,+m,+a,+f,+d,+c,+zicsr,+zifencei", .architecture = ARCH_RISCV64, \
    .object_format = OBJECT_ELF, .convention = CONVENTION_RISCV_LP64D,                          \
    .bit_fields = BIT_FIELDS_SYSV, .va_list = VA_LIST_POINTER, .long_size = 8,                  \
    LONG_DOUBLE(MACHINE_F128, 16, 16), NATURAL_ALIGNMENTS
#define ARM                                                                                     \
    .architecture = ARCH_ARM, .object_format = OBJECT_ELF, .bit_fields = BIT_FIELDS_ARM,        \
    .va_list = VA_LIST_ARM, .long_size = 4, LONG_DOUBLE(MACHINE_F64, 8, 8), .i64_alignment = 8, \
    .i128_alignment = 8, .f64_alignment = 8, .max_vector_alignment = 8
#define CORTEX_M ARM, .default_features = "", .is_thumb = true, .is_freestanding = true
#define WASM32                                                                                  \
    .default_cpu = "generic", .default_features = "", .architecture = ARCH_WASM32,              \
    .object_format = OBJECT_WASM, .convention = CONVENTION_WASM, .bit_fields = BIT_FIELDS_SYSV, \
    .va_list = VA_LIST_POINTER, .char_is_signed = true, .long_size = 4,                         \
    LONG_DOUBLE(MACHINE_F128, 16, 16), NATURAL_ALIGNMENTS

static const Target targets[] = {
    {
        .facts = {"x86_64-linux-gnu", "x86_64", "linux", "gnu", .pointer_size = 8},
        .llvm_triple = "x86_64-unknown-linux-gnu",
        X86_64_ELF,
    },
    {
        .facts = {"aarch64-linux-gnu", "aarch64", "linux", "gnu", .pointer_size = 8},
        .llvm_triple = "aarch64-unknown-linux-gnu",
        AARCH64_ELF,
        .default_features = AARCH64_FEATURES,
    },
    {
        .facts = {"riscv64-linux-gnu", "riscv64", "linux", "gnu", .pointer_size = 8},
        .llvm_triple = "riscv64-unknown-linux-gnu",
        RISCV64,
    },
    {
        .facts = {"i686-linux-gnu", "i686", "linux", "gnu", .pointer_size = 4},
        .llvm_triple = "i686-unknown-linux-gnu",
        /* With SSE2, so that float arithmetic rounds as it does on every other target. */
        .default_cpu = "pentium4",
        .default_features = "",
        .architecture = ARCH_I686,
        .object_format = OBJECT_ELF,
        .convention = CONVENTION_I386_SYSV,
        .bit_fields = BIT_FIELDS_SYSV,
        .va_list = VA_LIST_POINTER,
        .char_is_signed = true,
        .long_size = 4,
        LONG_DOUBLE(MACHINE_F80, 12, 4),
        .i64_alignment = 4,
        .i128_alignment = 16,
        .f64_alignment = 4,
    },
    {
        .facts = {"arm-linux-gnueabihf", "arm", "linux", "gnueabihf", .pointer_size = 4},
        .llvm_triple = "armv7-unknown-linux-gnueabihf",
        .default_cpu = "generic",
        /* With NEON, without which LLVM passes vectors otherwise than the AAPCS says. */
        .default_features = "+armv7-a,+vfp3,+neon",
        ARM,
        .convention = CONVENTION_AAPCS_VFP,
    },
    {
        .facts = {"s390x-linux-gnu", "s390x", "linux", "gnu", .pointer_size = 8,
                  .big_endian = true},
        .llvm_triple = "s390x-unknown-linux-gnu",
        .default_cpu = "z196",
        .default_features = "",
        .architecture = ARCH_S390X,
        .object_format = OBJECT_ELF,
        .convention = CONVENTION_S390X,
        .bit_fields = BIT_FIELDS_SYSV,
        .va_list = VA_LIST_S390X,
        .long_size = 8,
        LONG_DOUBLE(MACHINE_F128, 16, 8),
        .i64_alignment = 8,
        .i128_alignment = 8,
        .f64_alignment = 8,
    },
    {
        .facts = {"wasm32-wasi", "wasm32", "wasi", "none", .pointer_size = 4},
        .llvm_triple = "wasm32-unknown-wasi",
        WASM32,
    },
    {
        .facts = {"x86_64-windows-gnu", "x86_64", "windows", "gnu", .pointer_size = 8},
        .llvm_triple = "x86_64-w64-windows-gnu",
        X86_64_WINDOWS,
        LONG_DOUBLE(MACHINE_F80, 16, 16),
    },
    {
        .facts = {"aarch64-apple-macos", "aarch64", "macos", "none", .pointer_size = 8},
        .llvm_triple = "arm64-apple-macosx11.0.0",
        .default_cpu = "apple-m1",
        .default_features = "",
        .architecture = ARCH_AARCH64,
        .object_format = OBJECT_MACHO,
        .convention = CONVENTION_APPLE_ARM64,
        .bit_fields = BIT_FIELDS_SYSV,
        .va_list = VA_LIST_POINTER,
        .char_is_signed = true,
        .long_size = 8,
        LONG_DOUBLE(MACHINE_F64, 8, 8),
        NATURAL_ALIGNMENTS,
        .max_vector_alignment = 16,
    },
    {
        .facts = {"x86_64-apple-macos", "x86_64", "macos", "none", .pointer_size = 8},
        .llvm_triple = "x86_64-apple-macosx11.0.0",
        X86_64_SYSV,
        .default_cpu = "core2",
        .object_format = OBJECT_MACHO,
        .max_vector_alignment = 16,
    },
    {
        .facts = {"x86_64-windows-msvc", "x86_64", "windows", "msvc", .pointer_size = 8},
        .llvm_triple = "x86_64-pc-windows-msvc",
        X86_64_WINDOWS,
        .is_msvc = true,
        LONG_DOUBLE(MACHINE_F64, 8, 8),
    },
    {
        .facts = {"x86_64-linux-musl", "x86_64", "linux", "musl", .pointer_size = 8},
        .llvm_triple = "x86_64-unknown-linux-musl",
        X86_64_ELF,
    },
    {
        .facts = {"aarch64-linux-musl", "aarch64", "linux", "musl", .pointer_size = 8},
        .llvm_triple = "aarch64-unknown-linux-musl",
        AARCH64_ELF,
        .default_features = AARCH64_FEATURES,
    },
    {
        .facts = {"riscv64-linux-musl", "riscv64", "linux", "musl", .pointer_size = 8},
        .llvm_triple = "riscv64-unknown-linux-musl",
        RISCV64,
    },
    {
        .facts = {"x86_64-none-elf", "x86_64", "freestanding", "none", .pointer_size = 8},
        .llvm_triple = "x86_64-unknown-none-elf",
        X86_64_ELF,
        .is_freestanding = true,
    },
    {
        .facts = {"aarch64-none-elf", "aarch64", "freestanding", "none", .pointer_size = 8},
        .llvm_triple = "aarch64-unknown-none-elf",
        AARCH64_ELF,
        /* Until its MMU is on, the processor faults at any access that is not aligned. */
        .default_features = AARCH64_FEATURES ",+strict-align",
        .is_freestanding = true,
    },
    {
        .facts = {"riscv64-none-elf", "riscv64", "freestanding", "none", .pointer_size = 8},
        .llvm_triple = "riscv64-unknown-none-elf",
        RISCV64,
        .is_freestanding = true,
    },
    {
        .facts = {"thumbv6m-none-eabi", "thumbv6m", "freestanding", "eabi", .pointer_size = 4},
        .llvm_triple = "thumbv6m-unknown-none-eabi",
        CORTEX_M,
        .default_cpu = "cortex-m0",
        .convention = CONVENTION_AAPCS,
        .is_thumb_1 = true,
    },
    {
        .facts = {"thumbv7m-none-eabi", "thumbv7m", "freestanding", "eabi", .pointer_size = 4},
        .llvm_triple = "thumbv7m-unknown-none-eabi",
        CORTEX_M,
        .default_cpu = "cortex-m3",
        .convention = CONVENTION_AAPCS,
    },
    {
        .facts = {"thumbv7em-none-eabihf", "thumbv7em", "freestanding", "eabihf",
                  .pointer_size = 4},
        .llvm_triple = "thumbv7em-unknown-none-eabihf",
        CORTEX_M,
        .default_cpu = "cortex-m4",
        .convention = CONVENTION_AAPCS_VFP,
    },
    {
        .facts = {"wasm32-unknown-unknown", "wasm32", "freestanding", "none", .pointer_size = 4},
        .llvm_triple = "wasm32-unknown-unknown",
        WASM32,
        .is_freestanding = true,
    },
};

const Target *target_at(uint32_t index) {
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}
