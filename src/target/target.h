/* A target is a row of data: all that layout, call plans and the back ends need to know of it. */
#pragma once

#include "target/machine.h"
#include "tenon/context.h"

typedef enum Architecture {
    ARCH_X86_64,
    ARCH_I686,
    ARCH_AARCH64,
    ARCH_ARM,
    ARCH_RISCV64,
    ARCH_S390X,
    ARCH_WASM32,
} Architecture;

typedef enum ObjectFormat { OBJECT_ELF, OBJECT_COFF, OBJECT_MACHO, OBJECT_WASM } ObjectFormat;

typedef enum Convention {
    CONVENTION_X86_64_SYSV,
    CONVENTION_WIN64,
    CONVENTION_I386_SYSV,
    CONVENTION_AAPCS64,
    CONVENTION_APPLE_ARM64,
    CONVENTION_AAPCS, /* the base standard, in which floats travel as integers do */
    CONVENTION_AAPCS_VFP,
    CONVENTION_RISCV_LP64D,
    CONVENTION_S390X,
    CONVENTION_WASM,
} Convention;

typedef enum BitFieldRules {
    BIT_FIELDS_SYSV,
    BIT_FIELDS_ARM, /* unnamed and zero-width ones raise the record's alignment too */
    BIT_FIELDS_MICROSOFT,
} BitFieldRules;

typedef enum VaListShape {
    VA_LIST_POINTER, /* a bare pointer to the next argument */
    VA_LIST_X86_64,
    VA_LIST_AAPCS64,
    VA_LIST_ARM,
    VA_LIST_S390X,
} VaListShape;

typedef struct Target {
    tn_target facts;
    const char *llvm_triple;
    const char *llvm_abi; /* or NULL */
    const char *default_cpu, *default_features;
    Architecture architecture;
    ObjectFormat object_format;
    Convention convention;
    BitFieldRules bit_fields;
    VaListShape va_list;
    bool is_msvc; /* records follow Microsoft's compiler throughout, not only in bit-fields */
    /* Without a system or a C library: bare metal, or WebAssembly with only its own imports. */
    bool is_freestanding;
    bool is_thumb;   /* Cortex-M */
    bool is_thumb_1; /* the smallest of those, which has neither atomics nor far jumps */
    bool char_is_signed;
    uint8_t long_size;
    Machine long_double;
    uint8_t long_double_size;
    /* As a member of a struct. Narrower scalars are aligned to their size. */
    uint8_t i64_alignment, i128_alignment, f64_alignment, long_double_alignment;
    uint16_t max_vector_alignment; /* zero when a vector is always aligned to its size */
} Target;

/* NULL when no row has that spelling. */
const Target *target_find(const char *triple);
const Target *target_host(void);
/* NULL past the last row. */
const Target *target_at(uint32_t index);

/* The size of the widest vector that one register passes. Either choice may be NULL. */
uint32_t target_vector_width(const Target *target, const char *cpu, const char *features);
