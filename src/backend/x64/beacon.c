/* The library's file, and loading it. */
#include "backend/x64/beacon.h"

#include "backend/x64/assembler.h"
#include "backend/x64/memory_file.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

typedef struct Names {
    char none[1], text[6], data[6], symbols[8], names[8], notify[26], list[23];
} Names;

typedef struct Library {
    Elf64_Ehdr header;
    Elf64_Phdr segments[4];
    Elf64_Shdr sections[5];
    Elf64_Sym symbols[3];
    Elf64_Dyn dynamic[3];
    Announcements list;
    Names names;
    uint8_t notify[1];
} Library;

/* The whole file is loaded twice: executable at 0, and writable a page later. */
enum { WRITABLE = 4096, TEXT = 1, DATA, SYMBOLS, NAMES };

#define AT(member) offsetof(Library, member)
#define SIZE(member) sizeof(((Library *)NULL)->member)
#define NAME(member) offsetof(Names, member)

/* clang-format off */
static const Library library = {
    .header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_DYN, .e_machine = EM_X86_64, .e_version = EV_CURRENT,
        .e_ehsize = SIZE(header), .e_shstrndx = NAMES,
        .e_phoff = AT(segments), .e_phentsize = SIZE(segments[0]), .e_phnum = 4,
        .e_shoff = AT(sections), .e_shentsize = SIZE(sections[0]), .e_shnum = 5},
    .segments = {
        /* type, permissions, offset, address, (unused), size in the file and in memory, alignment */
        {PT_LOAD, PF_R | PF_X, 0, 0, 0, sizeof(Library), sizeof(Library), WRITABLE},
        {PT_LOAD, PF_R | PF_W, 0, WRITABLE, 0, sizeof(Library), sizeof(Library), WRITABLE},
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
    .dynamic = {{DT_STRTAB, {AT(names)}}, {DT_SYMTAB, {AT(symbols)}}, {DT_NULL, {0}}},
    .list = {.version = 1},
    .names = {"", ".text", ".data", ".symtab", ".strtab",
              "__jit_debug_register_code", "__jit_debug_descriptor"},
    .notify = {RET},
};
/* clang-format on */

/* By the process's number, since to the debugger "self" would be the debugger. */
static void *load_library(int file) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), file);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

bool beacon_light(Beacon *beacon, Job *job) {
    if (beacon->library) return true;
    int file = memory_file_new("tenon-debugger", sizeof library);
    bool is_written = file >= 0 && write(file, &library, sizeof library) == sizeof library;
    void *loaded = is_written ? load_library(file) : NULL;
    if (!loaded) {
        job_fail(job, TN_ERROR_BACKEND, "cannot make the code known to debuggers: %s",
                 is_written ? dlerror() : strerror(errno));
        if (file >= 0) close(file);
        return false;
    }
    const struct link_map *map;
    dlinfo(loaded, RTLD_DI_LINKMAP, (void *)&map);
    *beacon = (Beacon){loaded, file, (Announcements *)(map->l_addr + WRITABLE + AT(list)),
                       (void (*)(void))(map->l_addr + AT(notify))};
    return true;
}

void beacon_free(Beacon *beacon) {
    if (!beacon->library) return;
    dlclose(beacon->library);
    close(beacon->file);
}
