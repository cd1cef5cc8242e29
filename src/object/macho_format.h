/* The parts of a relocatable, 64-bit Mach-O file, under the names that Apple's <mach-o/loader.h>,
 * <mach-o/nlist.h> and <mach-o/reloc.h> give their numbers. */
#pragma once

#include <stdint.h>

#define MH_MAGIC_64 0xfeedfacfU
#define S_ATTR_PURE_INSTRUCTIONS 0x80000000U

enum { MH_OBJECT = 1, MH_SUBSECTIONS_VIA_SYMBOLS = 0x2000 };
enum { LC_SYMTAB = 0x2, LC_DYSYMTAB = 0xb, LC_SEGMENT_64 = 0x19, LC_BUILD_VERSION = 0x32 };
enum { PLATFORM_MACOS = 1, VM_PROT_ALL = 7 };
enum { MACHO_NAME_SIZE = 16, MACHO_MOST_SECTIONS = 255, MACHO_SYMBOL_BITS = 24 };

/* A section's flags are one type, and any attributes. */
enum {
    SECTION_TYPE = 0xff,
    S_ZEROFILL = 0x1,
    S_THREAD_LOCAL_ZEROFILL = 0x12,
    S_ATTR_SOME_INSTRUCTIONS = 0x400,
    S_ATTR_DEBUG = 0x02000000,
    S_ATTR_SELF_MODIFYING_CODE = 0x04000000,
    S_ATTR_LIVE_SUPPORT = 0x08000000,
    S_ATTR_NO_DEAD_STRIP = 0x10000000,
    S_ATTR_STRIP_STATIC_SYMS = 0x20000000,
    S_ATTR_NO_TOC = 0x40000000,
};

/* A symbol's type, and its description. */
enum { N_EXT = 0x1, N_SECT = 0xe, N_PEXT = 0x10 };
enum { N_NO_DEAD_STRIP = 0x20, N_WEAK_REF = 0x40, N_WEAK_DEF = 0x80 };
enum { COMMON_ALIGNMENT_SHIFT = 8, LARGEST_COMMON_ALIGNMENT = 1 << 15 };

typedef struct MachoHeader {
    uint32_t magic, cpu_type, cpu_subtype, file_type, command_count, commands_size, flags, reserved;
} MachoHeader;

/* Its sections follow it, within its size. */
typedef struct MachoSegmentCommand {
    uint32_t command, size;
    char name[MACHO_NAME_SIZE];
    uint64_t address, memory_size, offset, file_size;
    uint32_t most_protection, first_protection, section_count, flags;
} MachoSegmentCommand;

/* A name of the full length has no zero after it. */
typedef struct MachoSection {
    char name[MACHO_NAME_SIZE], segment[MACHO_NAME_SIZE];
    uint64_t address, size;
    uint32_t offset, alignment_log2, relocations_offset, relocation_count, flags, reserved[3];
} MachoSection;

typedef struct MachoVersionCommand {
    uint32_t command, size, platform, least_version, sdk_version, tool_count;
} MachoVersionCommand;

typedef struct MachoSymbolsCommand {
    uint32_t command, size, symbols_offset, symbol_count, names_offset, names_size;
} MachoSymbolsCommand;

typedef struct MachoRun {
    uint32_t first, count;
} MachoRun;

typedef struct MachoSymbolRunsCommand {
    uint32_t command, size;
    MachoRun locals, exports, imports;
    uint32_t of_linked_files[12];
} MachoSymbolRunsCommand;

typedef struct MachoSymbol {
    uint32_t name;
    uint8_t type, section; /* sections count from 1 */
    uint16_t description;
    uint64_t value; /* its address, or a common variable's size */
} MachoSymbol;

typedef struct MachoRelocation {
    uint32_t offset;
    uint32_t target : MACHO_SYMBOL_BITS;
    uint32_t is_relative : 1;
    uint32_t size_log2 : 2;
    uint32_t is_to_symbol : 1; /* else to a section, and the field holds an address within that */
    uint32_t type : 4;
} MachoRelocation;
