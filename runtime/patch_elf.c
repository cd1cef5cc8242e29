/* Changing a library's dynamic section and symbols (System V ABI, chapter 5, and ld.so(8)). */
#include "runtime/load.h"

#ifdef __linux__
#include "runtime/patch_elf.h"
#include "runtime/type_name.h"

#include <link.h>
#include <stdlib.h>
#include <unistd.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Phdr) ProgramHeader;
typedef ElfW(Dyn) DynamicEntry;
typedef ElfW(Sym) DynamicSymbol;

/* NULL unless that many records of this machine's kind lie there, aligned. */
static void *records_at(Image *image, uint64_t offset, uint64_t count, size_t size) {
    bool is_native = image->bytes[0] == ELFMAG0 && image->pointer_size == sizeof(void *) &&
                     image->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    bool is_there = offset % sizeof(void *) == 0 && tn_rt_image_holds(image, offset, count * size);
    return is_native && is_there ? image->bytes + offset : NULL;
}

static ProgramHeader *program_headers(Image *image, size_t *count) {
    const FileHeader *file = records_at(image, 0, 1, sizeof *file);
    ProgramHeader *headers =
        file ? records_at(image, file->e_phoff, file->e_phnum, sizeof *headers) : NULL;
    *count = headers ? file->e_phnum : 0;
    return headers;
}

static DynamicEntry *dynamic_entries(Image *image, size_t *count) {
    size_t header_count;
    const ProgramHeader *headers = program_headers(image, &header_count);
    for (size_t i = 0; i < header_count; i++) {
        *count = headers[i].p_filesz / sizeof(DynamicEntry);
        if (headers[i].p_type != PT_DYNAMIC) continue;
        DynamicEntry *entries = records_at(image, headers[i].p_offset, *count, sizeof *entries);
        if (entries) return entries;
    }
    *count = 0;
    return NULL;
}

static DynamicEntry *dynamic_entry(Image *image, long tag) {
    size_t count;
    DynamicEntry *entries = dynamic_entries(image, &count);
    for (size_t i = 0; i < count && entries[i].d_tag != DT_NULL; i++)
        if (entries[i].d_tag == tag) return &entries[i];
    return NULL;
}

/* ---- The owner ---- */

static DynamicSymbol *dynamic_symbol(Image *image, const char *name) {
    uint64_t offset = tn_rt_elf_symbol(image, name);
    return offset ? records_at(image, offset, 1, sizeof(DynamicSymbol)) : NULL;
}

static void keep_to_itself(Image *image, const char *name) {
    DynamicSymbol *symbol = dynamic_symbol(image, name);
    if (symbol && symbol->st_shndx != SHN_UNDEF) symbol->st_other = STV_HIDDEN;
}

bool tn_rt_elf_give_owner(Image *image, Life *owner) {
    const DynamicSymbol *symbol = dynamic_symbol(image, TN_RT_OWNER_SYMBOL);
    if (!symbol || symbol->st_shndx == SHN_UNDEF) return !dynamic_symbol(image, "tn_rt_metadata");
    uint64_t offset = tn_rt_image_offset(image, symbol->st_value, sizeof(uintptr_t));
    uintptr_t *word = records_at(image, offset, 1, sizeof *word);
    if (!word) return false;
    *word = (uintptr_t)owner;
    keep_to_itself(image, "tn_rt_metadata");
    keep_to_itself(image, TN_RT_REGISTRY_SYMBOL);
    DynamicEntry *flags = dynamic_entry(image, DT_FLAGS_1);
    if (flags) flags->d_un.d_val &= ~(ElfW(Xword))DF_1_NODELETE;
    return true;
}

/* ---- The origin. Longer names go in a new segment, with the longer list of segments. ---- */

static size_t origin_token_length(const char *at) {
    if (strncmp(at, "${ORIGIN}", strlen("${ORIGIN}")) == 0) return strlen("${ORIGIN}");
    size_t length = strlen("$ORIGIN");
    if (strncmp(at, "$ORIGIN", length) != 0) return 0;
    return at[length] == '.' || !name_goes_on(at[length]) ? length : 0;
}

/* Returns the size with its zero. `to` may be NULL. */
static size_t expand_origin(char *to, const char *text, const char *folder) {
    size_t size = 0;
    for (bool is_done = false; !is_done;) {
        size_t token = origin_token_length(text), length = token ? strlen(folder) : 1;
        if (to) memcpy(to + size, token ? folder : text, length);
        is_done = !*text;
        size += length;
        text += token ? token : 1;
    }
    return size;
}

/* Returns the size of the names. With `to`, which will be at `address`, it also changes them. */
static size_t expand_origins(Image *image, char *to, uint64_t address, const char *folder) {
    const DynamicEntry *strings = dynamic_entry(image, DT_STRTAB);
    size_t count, size = 0;
    DynamicEntry *entry = dynamic_entries(image, &count);
    for (; strings && count-- > 0 && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag != DT_NEEDED && entry->d_tag != DT_RPATH && entry->d_tag != DT_RUNPATH)
            continue;
        uint64_t first = strings->d_un.d_ptr;
        const char *text =
            (const char *)image->bytes + tn_rt_image_offset(image, first + entry->d_un.d_val, 1);
        if (!strstr(text, "$ORIGIN") && !strstr(text, "${ORIGIN}")) continue;
        if (to) entry->d_un.d_val = address + size - first;
        size += expand_origin(to ? to + size : NULL, text, folder);
    }
    return size;
}

static uint64_t next_page(uint64_t address) {
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    return (address + page) & -page;
}

static ProgramHeader segment_after(const ProgramHeader *headers, size_t count, size_t file_size,
                                   size_t size) {
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++)
        if (headers[i].p_type == PT_LOAD) end = headers[i].p_vaddr + headers[i].p_memsz;
    return (ProgramHeader){.p_type = PT_LOAD,
                           .p_flags = PF_R,
                           .p_offset = next_page(file_size),
                           .p_vaddr = next_page(end),
                           .p_paddr = next_page(end),
                           .p_filesz = size,
                           .p_memsz = size,
                           .p_align = next_page(0)};
}

/* The list moves to the start of the segment that is added to it. */
static void add_program_header(Image *image, ProgramHeader added) {
    size_t count;
    const ProgramHeader *old = program_headers(image, &count);
    ProgramHeader *headers = (ProgramHeader *)(image->bytes + added.p_offset);
    for (size_t i = 0; i < count; i++) {
        headers[i] = old[i].p_type == PT_PHDR ? added : old[i];
        if (old[i].p_type != PT_PHDR) continue;
        headers[i].p_type = PT_PHDR;
        headers[i].p_filesz = headers[i].p_memsz = (count + 1) * sizeof added;
    }
    headers[count] = added;
    ((FileHeader *)image->bytes)->e_phoff = added.p_offset;
    ((FileHeader *)image->bytes)->e_phnum++;
}

bool tn_rt_elf_set_origin(Image *image, const char *folder) {
    size_t names = expand_origins(image, NULL, 0, folder), count;
    if (names == 0) return true;
    const ProgramHeader *headers = program_headers(image, &count);
    size_t list = (count + 1) * sizeof *headers;
    ProgramHeader added = segment_after(headers, count, image->size, list + names);
    size_t size = added.p_offset + added.p_filesz;
    uint8_t *bytes = calloc(size + 1, 1);
    if (!bytes) return false;
    uint8_t *original = image->bytes;
    image->bytes = memcpy(bytes, original, image->size);
    free(original);
    expand_origins(image, (char *)bytes + added.p_offset + list, added.p_vaddr + list, folder);
    add_program_header(image, added);
    image->size = size;
    return true;
}
#endif
