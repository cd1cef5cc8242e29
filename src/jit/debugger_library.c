/* The shared library that holds the two symbols which a debugger watches. */
#include "jit/debugger.h"
#include "object/elf.h"
#include "object/elf_format.h"

#ifndef _WIN32
typedef struct Names {
    char none[1], text[6], data[6], symbols[8], names[8], notify[26], list[23];
} Names;

typedef struct LibraryFile {
    Elf64_Ehdr header;
    Elf64_Phdr segments[4];
    Elf64_Shdr sections[5];
    Elf64_Sym symbols[3];
    Elf64_Dyn dynamic[3];
    Announcements list;
    Names names;
    _Alignas(4) uint8_t notify[4];
} LibraryFile;

/* The whole file is loaded twice: executable at 0, and writable the largest page later. */
enum { WRITABLE = 65536, TEXT = 1, DATA, SYMBOLS, NAMES };

#define AT(member) offsetof(LibraryFile, member)
#define SIZE(member) sizeof(((LibraryFile *)NULL)->member)
#define NAME(member) offsetof(Names, member)

/* clang-format off */
static const LibraryFile model = {
    .header = {
        .e_ident = ELF_IDENTITY,
        .e_type = ET_DYN, .e_version = EV_CURRENT,
        .e_ehsize = SIZE(header), .e_shstrndx = NAMES,
        .e_phoff = AT(segments), .e_phentsize = SIZE(segments[0]), .e_phnum = 4,
        .e_shoff = AT(sections), .e_shentsize = SIZE(sections[0]), .e_shnum = 5},
    .segments = {
        /* type, permissions, offset, address, (unused), size in the file and in memory, alignment */
        {PT_LOAD, PF_R | PF_X, 0, 0, 0, sizeof(LibraryFile), sizeof(LibraryFile), WRITABLE},
        {PT_LOAD, PF_R | PF_W, 0, WRITABLE, 0, sizeof(LibraryFile), sizeof(LibraryFile), WRITABLE},
        {PT_DYNAMIC, PF_R | PF_W, AT(dynamic), WRITABLE + AT(dynamic), 0,
         SIZE(dynamic), SIZE(dynamic), 8},
        {PT_GNU_STACK, PF_R | PF_W, 0, 0, 0, 0, 0, 16}},
    .sections = {
        /* name, type, flags, address, offset, size, link, first global, alignment, entry size */
        [TEXT] = {NAME(text), SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR,
                  AT(notify), AT(notify), SIZE(notify), 0, 0, 1, 0},
        [DATA] = {NAME(data), SHT_PROGBITS, SHF_ALLOC | SHF_WRITE,
                  WRITABLE + AT(list), AT(list), SIZE(list), 0, 0, 8, 0},
        [SYMBOLS] = {NAME(symbols), SHT_SYMTAB, 0,
                     0, AT(symbols), SIZE(symbols), NAMES, 1, 8, SIZE(symbols[0])},
        [NAMES] = {NAME(names), SHT_STRTAB, 0, 0, AT(names), SIZE(names), 0, 0, 1, 0}},
    .symbols = {
        {0},
        {NAME(notify), ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, TEXT, AT(notify), SIZE(notify)},
        {NAME(list), ELF64_ST_INFO(STB_GLOBAL, STT_OBJECT), 0, DATA, WRITABLE + AT(list), SIZE(list)}},
    .dynamic = {{DT_STRTAB, AT(names)}, {DT_SYMTAB, AT(symbols)}, {DT_NULL, 0}},
    .list = {.version = 1},
    .names = {"", ".text", ".data", ".symtab", ".strtab",
              "__jit_debug_register_code", "__jit_debug_descriptor"},
};
/* clang-format on */

bool debugger_open_library(Debugger *debugger, const Target *target, const Isa *isa) {
    LibraryFile file = model;
    file.header.e_machine = elf_machine(target)->number;
    memcpy(file.notify, isa->only_return, sizeof file.notify);
    if (!libraries_can_be_opened() || !memory_library_open(&debugger->library, &file, sizeof file))
        return false;
    debugger->list = (Announcements *)(debugger->library.base + WRITABLE + AT(list));
    debugger->notify = (void (*)(void))(debugger->library.base + AT(notify));
    return true;
}
#endif
