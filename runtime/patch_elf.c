/* Changing a library's dynamic section and symbols (System V ABI, chapter 5, and ld.so(8)). */
#include "runtime/load.h"

#ifdef __linux__
#include "runtime/patch_elf.h"
#include "runtime/type_name.h"

#include <link.h>
#include <stdio.h>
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

/* ---- Names ---- */

static size_t origin_token_length(const char *at) {
    if (strncmp(at, "${ORIGIN}", strlen("${ORIGIN}")) == 0) return strlen("${ORIGIN}");
    size_t length = strlen("$ORIGIN");
    if (strncmp(at, "$ORIGIN", length) != 0) return 0;
    return at[length] == '.' || !name_goes_on(at[length]) ? length : 0;
}

/* The first `length` bytes of the text, with $ORIGIN spelled out. */
static void write_expanded(FILE *to, const char *text, size_t length, const char *folder) {
    for (const char *end = text + length; text < end;) {
        size_t token = origin_token_length(text);
        fwrite(token ? folder : text, 1, token ? strlen(folder) : 1, to);
        text += token ? token : 1;
    }
}

static const char *entry_text(Image *image, const DynamicEntry *entry) {
    const DynamicEntry *strings = dynamic_entry(image, DT_STRTAB);
    if (!entry || !strings) return NULL;
    return (const char *)image->bytes +
           tn_rt_image_offset(image, strings->d_un.d_ptr + entry->d_un.d_val, 1);
}

/* Whether a file lies at the first `length` bytes of `place` and then `name`. */
static bool try_place(const Surroundings *around, const char *place, size_t length,
                      const char *name, const char **copy) {
    char *path = NULL;
    size_t size;
    FILE *text = open_memstream(&path, &size);
    if (!text) return false;
    write_expanded(text, place, length, around->folder);
    fprintf(text, "%s%s", length && *name ? "/" : "", name);
    bool exists = fclose(text) == 0 && access(path, F_OK) == 0;
    if (exists) *copy = around->copy_of(around->data, path);
    free(path);
    return exists;
}

static bool try_places(const Surroundings *around, const char *list, const char *name,
                       const char **copy) {
    for (; list && *list; list += *list == ':') {
        size_t length = strcspn(list, ":");
        if (try_place(around, list, length, name, copy)) return true;
        list += length;
    }
    return false;
}

/* In the loader's order, short of the system's own folders. */
static const char *needed_copy(Image *image, const Surroundings *around, const char *name) {
    const char *copy = NULL, *runpath = entry_text(image, dynamic_entry(image, DT_RUNPATH));
    const char *lists[] = {runpath ? NULL : entry_text(image, dynamic_entry(image, DT_RPATH)),
                           getenv("LD_LIBRARY_PATH"), runpath};
    bool is_settled = strchr(name, '/');
    if (is_settled) try_place(around, name, strlen(name), "", &copy);
    for (size_t i = 0; !is_settled && i < sizeof lists / sizeof *lists; i++)
        is_settled = try_places(around, lists[i], name, &copy);
    return copy;
}

/* Writes nothing for an entry that keeps its text. */
static void write_new_text(FILE *to, Image *image, const DynamicEntry *entry,
                           const Surroundings *around) {
    if (entry->d_tag != DT_NEEDED && entry->d_tag != DT_RPATH && entry->d_tag != DT_RUNPATH) return;
    const char *text = entry_text(image, entry);
    const char *copy = text && entry->d_tag == DT_NEEDED ? needed_copy(image, around, text) : NULL;
    if (copy) text = copy;
    if (copy || (text && (strstr(text, "$ORIGIN") || strstr(text, "${ORIGIN}"))))
        write_expanded(to, text, strlen(text), around->folder);
}

/* A text and a zero for each entry of the dynamic section. NULL when memory runs out. */
static char *list_new_texts(Image *image, const Surroundings *around, size_t *size) {
    char *texts = NULL;
    FILE *to = open_memstream(&texts, size);
    if (!to) return NULL;
    size_t count;
    const DynamicEntry *entries = dynamic_entries(image, &count);
    for (size_t i = 0; i < count; i++) {
        write_new_text(to, image, &entries[i], around);
        fputc('\0', to);
    }
    bool has_failed = ferror(to);
    if (fclose(to) == 0 && !has_failed) return texts;
    free(texts);
    return NULL;
}

static void point_to_texts(Image *image, const char *texts, uint64_t address) {
    uint64_t first = dynamic_entry(image, DT_STRTAB)->d_un.d_ptr;
    size_t count;
    DynamicEntry *entries = dynamic_entries(image, &count);
    for (size_t i = 0, at = 0; i < count; i++, at += strlen(texts + at) + 1)
        if (texts[at]) entries[i].d_un.d_val = address + at - first;
}

/* ---- A new segment, which holds the longer list of segments and then the new texts ---- */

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

static bool add_texts(Image *image, const char *texts, size_t names) {
    size_t count;
    const ProgramHeader *headers = program_headers(image, &count);
    size_t list = (count + 1) * sizeof *headers;
    ProgramHeader added = segment_after(headers, count, image->size, list + names);
    size_t size = added.p_offset + added.p_filesz;
    uint8_t *bytes = calloc(size + 1, 1);
    if (!bytes) return false;
    uint8_t *original = image->bytes;
    image->bytes = memcpy(bytes, original, image->size);
    free(original);
    memcpy(bytes + added.p_offset + list, texts, names);
    point_to_texts(image, texts, added.p_vaddr + list);
    add_program_header(image, added);
    image->size = size;
    return true;
}

bool tn_rt_elf_keep_surroundings(Image *image, const Surroundings *surroundings) {
    size_t size = 0, count;
    char *texts = list_new_texts(image, surroundings, &size);
    dynamic_entries(image, &count);
    bool is_done = texts && (size == count || add_texts(image, texts, size));
    free(texts);
    return is_done;
}
#endif
