/* The records and numbers of little-endian ELF64, under the names that chapters 4 and 5 of the
 * System V ABI give them. Not every host has a header for these. */
#pragma once

#include <stdint.h>

typedef struct Elf64_Ehdr {
    uint8_t e_ident[16];
    uint16_t e_type, e_machine;
    uint32_t e_version;
    uint64_t e_entry, e_phoff, e_shoff;
    uint32_t e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx;
} Elf64_Ehdr;

typedef struct Elf64_Shdr {
    uint32_t sh_name, sh_type;
    uint64_t sh_flags, sh_addr, sh_offset, sh_size;
    uint32_t sh_link, sh_info;
    uint64_t sh_addralign, sh_entsize;
} Elf64_Shdr;

typedef struct Elf64_Sym {
    uint32_t st_name;
    uint8_t st_info, st_other;
    uint16_t st_shndx;
    uint64_t st_value, st_size;
} Elf64_Sym;

typedef struct Elf64_Rela {
    uint64_t r_offset, r_info;
    int64_t r_addend;
} Elf64_Rela;

typedef struct Elf64_Phdr {
    uint32_t p_type, p_flags;
    uint64_t p_offset, p_vaddr, p_paddr, p_filesz, p_memsz, p_align;
} Elf64_Phdr;

typedef struct Elf64_Dyn {
    int64_t d_tag;
    uint64_t d_val;
} Elf64_Dyn;

typedef struct Elf64_Verneed {
    uint16_t vn_version, vn_cnt;
    uint32_t vn_file, vn_aux, vn_next;
} Elf64_Verneed;

typedef struct Elf64_Vernaux {
    uint32_t vna_hash;
    uint16_t vna_flags, vna_other;
    uint32_t vna_name, vna_next;
} Elf64_Vernaux;

/* The magic number, then: 64 bits, little-endian, the current version. */
#define ELF_IDENTITY {0x7f, 'E', 'L', 'F', 2, 1, EV_CURRENT}

#define ELF64_ST_INFO(binding, type) ((uint8_t)((binding) << 4 | (type)))
#define ELF64_ST_BIND(info) ((info) >> 4)
#define ELF64_ST_TYPE(info) ((info) & 15)
#define ELF64_R_INFO(symbol, type) ((uint64_t)(symbol) << 32 | (type))
#define ELF64_R_SYM(info) ((uint32_t)((info) >> 32))
#define ELF64_R_TYPE(info) ((uint32_t)(info))

/* clang-format off */
enum {
    EI_OSABI = 7, ELFOSABI_GNU = 3, EV_CURRENT = 1, ET_REL = 1, ET_DYN = 3,

    SHN_UNDEF = 0, SHN_LORESERVE = 0xff00, SHN_ABS = 0xfff1, SHN_COMMON = 0xfff2,
    SHN_XINDEX = 0xffff,
    SHT_NULL = 0, SHT_PROGBITS = 1, SHT_SYMTAB = 2, SHT_STRTAB = 3, SHT_RELA = 4, SHT_NOTE = 7,
    SHT_NOBITS = 8, SHT_INIT_ARRAY = 14, SHT_FINI_ARRAY = 15, SHT_PREINIT_ARRAY = 16,
    SHT_GROUP = 17, SHT_SYMTAB_SHNDX = 18, SHT_LLVM_ADDRSIG = 0x6fff4c03,
    SHT_HASH = 5, SHT_DYNAMIC = 6, SHT_DYNSYM = 11, SHT_GNU_VERNEED = 0x6ffffffe,
    SHT_GNU_VERSYM = 0x6fffffff, SHT_RISCV_ATTRIBUTES = 0x70000003,
    SHF_WRITE = 1, SHF_ALLOC = 2, SHF_EXECINSTR = 4, SHF_INFO_LINK = 0x40,
    SHF_GROUP = 0x200, SHF_TLS = 0x400, SHF_GNU_RETAIN = 0x200000, GRP_COMDAT = 1,

    STB_LOCAL = 0, STB_GLOBAL = 1, STB_WEAK = 2,
    STT_NOTYPE = 0, STT_OBJECT = 1, STT_FUNC = 2, STT_SECTION = 3, STT_TLS = 6,
    STV_DEFAULT = 0, STV_HIDDEN = 2, STV_PROTECTED = 3, STV_MASK = 3,

    PT_LOAD = 1, PT_DYNAMIC = 2, PT_GNU_STACK = 0x6474e551, PF_X = 1, PF_W = 2, PF_R = 4,
    PT_NOTE = 4, PT_GNU_EH_FRAME = 0x6474e550, PT_GNU_RELRO = 0x6474e552,
    DT_NULL = 0, DT_NEEDED = 1, DT_PLTRELSZ = 2, DT_PLTGOT = 3, DT_HASH = 4, DT_STRTAB = 5,
    DT_SYMTAB = 6, DT_RELA = 7, DT_RELASZ = 8, DT_RELAENT = 9, DT_STRSZ = 10, DT_SYMENT = 11,
    DT_PLTREL = 20, DT_JMPREL = 23, DT_VERSYM = 0x6ffffff0, DT_RELACOUNT = 0x6ffffff9,
    DT_VERNEED = 0x6ffffffe, DT_VERNEEDNUM = 0x6fffffff,
};
/* clang-format on */

/* A symbol with the number of its section, which may be too large for st_shndx. The number is zero
 * where st_shndx names no section. */
typedef struct ElfSymbol {
    Elf64_Sym entry;
    uint32_t section;
} ElfSymbol;
