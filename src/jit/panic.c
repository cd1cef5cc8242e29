/* Tells a panic's trace about code that is in no file. That happens only on the way to abort, so
 * nothing here is given back. */
#include "jit/panic.h"

#include "host/memory_file.h"
#include "jit/known.h"
#include "link/runtime.h"
#include "runtime/panic.h"

#include <elf.h>
#include <string.h>

/* ---- The debugger's file, for a reader that does not relocate ---- */

static size_t absolute_size(const Elf64_Ehdr *header, const Elf64_Rela *relocation) {
    bool is_x64 = header->e_machine == EM_X86_64;
    uint32_t type = ELF64_R_TYPE(relocation->r_info);
    if (type == (is_x64 ? R_X86_64_64 : R_AARCH64_ABS64)) return 8;
    return type == (is_x64 ? R_X86_64_32 : R_AARCH64_ABS32) ? 4 : 0;
}

static void apply_list(char *file, const Elf64_Shdr *sections, const Elf64_Shdr *list) {
    const Elf64_Ehdr *header = (Elf64_Ehdr *)file;
    const Elf64_Sym *symbols = (Elf64_Sym *)(file + sections[list->sh_link].sh_offset);
    const Elf64_Rela *first = (Elf64_Rela *)(file + list->sh_offset);
    for (const Elf64_Rela *at = first; at < first + list->sh_size / sizeof *at; at++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(at->r_info)];
        uint64_t base = symbol->st_shndx < header->e_shnum ? sections[symbol->st_shndx].sh_addr : 0;
        uint64_t value = base + symbol->st_value + (uint64_t)at->r_addend;
        memcpy(file + sections[list->sh_info].sh_offset + at->r_offset, &value,
               absolute_size(header, at));
    }
}

static bool write_debug_file(const KnownFunction *function, char *path, size_t capacity) {
    char *file = memory_file_map(function->debug_file_size, path, capacity);
    if (!file) return false;
    const Elf64_Ehdr *header = memcpy(file, function->debug_file, function->debug_file_size);
    const Elf64_Shdr *sections = (Elf64_Shdr *)(file + header->e_shoff);
    for (const Elf64_Shdr *list = sections; list < sections + header->e_shnum; list++)
        if (list->sh_type == SHT_RELA && !(sections[list->sh_info].sh_flags & SHF_ALLOC))
            apply_list(file, sections, list);
    return true;
}

/* ---- The panic ---- */

static bool name_code(const void *address, NamedCode *code) {
    KnownFunction function;
    if (!jit_function_at(address, &function)) return false;
    code->function = function.name;
    if (code->module == function.debug_file) return true;
    code->module = function.debug_file;
    if (!code->module || !write_debug_file(&function, code->debug_path, sizeof code->debug_path))
        code->debug_path[0] = '\0';
    return true;
}

static _Noreturn void raise_in_jit(const char *cause, const char *file, uint32_t line,
                                   uint32_t column, const uint64_t *words) {
    tn_rt_raise_panic(&(PanicSite){cause, file, line, column, words}, __builtin_return_address(0),
                      name_code);
}

void *jit_runtime_find(const char *name) {
    void *address = runtime_find(name);
    return address == (void *)tn_rt_panic ? (void *)raise_in_jit : address;
}
