/* Unwind tables: section 6.4 of DWARF 4, in the dialect of the psABI's section 4.2.4. They hold at
 * every instruction, since a profiler stops anywhere. */
#include "backend/x64/assembler.h"
#include "backend/x64/dwarf.h"

enum {
    CFA_ADVANCE_4 = 0x04,
    CFA_REMEMBER_STATE = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_REGISTER = 0x0d,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_ADVANCE = 0x40,  /* plus up to 63 bytes */
    CFA_SAVED_AT = 0x80, /* plus the register; then the words below the frame's address */
    RELATIVE_32_BITS = 0x1b,
};

/* DWARF numbers rbx and r8 to r15 as instructions do. */
enum { DWARF_RBP = 6, DWARF_RSP = 7, DWARF_RETURN_ADDRESS = 16 };

#define PUT(elf, ...) \
    buffer_append((elf)->file, (uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

/* A zero is the instruction that does nothing. */
static void end_entry(ElfWriter *elf, size_t begun) {
    elf_pad_to(elf, align_up(elf_offset(elf), 4));
    elf_end_length(elf, begun);
}

static void write_common_entry(ElfWriter *elf) {
    size_t begun = elf_begin_length(elf);
    elf_put(elf, 0, 4);
    elf_put(elf, 1, 1); /* the version */
    elf_put_string(elf, "zR");
    put_unsigned_leb(elf->file, 1); /* the units of code and of data */
    put_signed_leb(elf->file, -8);
    PUT(elf, DWARF_RETURN_ADDRESS, 1, RELATIVE_32_BITS);
    PUT(elf, CFA_DEFINE, DWARF_RSP, 8, CFA_SAVED_AT | DWARF_RETURN_ADDRESS, 1);
    end_entry(elf, begun);
}

/* Returns the offset that it has advanced to. */
static uint32_t describe_prologue(ElfWriter *elf, uint32_t saved_count) {
    uint32_t offset = 4;
    PUT(elf, CFA_ADVANCE | 1, CFA_DEFINE_OFFSET, 16, CFA_SAVED_AT | DWARF_RBP, 2, CFA_ADVANCE | 3,
        CFA_DEFINE_REGISTER, DWARF_RBP);
    for (uint32_t index = 0; index < saved_count; index++) {
        uint8_t reg = saved_registers[index], push_length = reg >= R8 ? 2 : 1;
        PUT(elf, CFA_ADVANCE | push_length, CFA_SAVED_AT | reg, (uint8_t)(3 + index));
        offset += push_length;
    }
    return offset;
}

/* The saved registers can still be read where they were: that is now the red zone. */
static void describe_exits(ElfWriter *elf, const X64Code *code, uint32_t offset) {
    for (uint32_t index = 0; index < code->exit_count; index++) {
        uint32_t left = code->exits[2 * index], end = code->exits[2 * index + 1];
        elf_put(elf, CFA_ADVANCE_4 | (uint64_t)(left - offset) << 8, 5);
        PUT(elf, CFA_REMEMBER_STATE, CFA_DEFINE, DWARF_RSP, 8,
            (uint8_t)(CFA_ADVANCE | (end - left)), CFA_RESTORE_STATE);
        offset = end;
    }
}

static void write_function_entry(ElfWriter *elf, const PlacedCode *function) {
    size_t begun = elf_begin_length(elf);
    elf_put(elf, elf_offset(elf), 4); /* back to the common entry */
    put_reference(elf, R_X86_64_PC32, function->section, function->offset);
    elf_put(elf, function->code->size, 5); /* and no augmentation */
    describe_exits(elf, function->code, describe_prologue(elf, function->code->saved_count));
    end_entry(elf, begun);
}

void dwarf_write_frames(ElfWriter *elf, const PlacedCodes *functions) {
    write_common_entry(elf);
    /* The records were last read while the code was written, too long ago to be in the cache. */
    for (uint32_t index = 0; index < functions->count; index++) {
        if (index + 8 < functions->count) __builtin_prefetch(functions->items[index + 8].code);
        if (index + 4 < functions->count)
            __builtin_prefetch(functions->items[index + 4].code->exits);
        write_function_entry(elf, &functions->items[index]);
    }
}
