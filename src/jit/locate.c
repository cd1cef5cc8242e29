/* Tells the host which function and line an address belongs to. */
#include "jit/jit.h"
#include "jit/known.h"
#include "object/elf.h"
#include "object/elf_file.h"

static bool read_lines(LineTable *table, char *bytes) {
    elf_settle_debug_sections(bytes, elf_machine(target_host()));
    ElfFile file = elf_file(bytes);
    for (const Elf64_Shdr *section = file.sections; section < file.sections + file.section_count;
         section++)
        if (strcmp(file.section_names + section->sh_name, ".debug_line") == 0)
            return line_table_read(table, (const uint8_t *)bytes + section->sh_offset,
                                   section->sh_size);
    return true;
}

/* They are read from a copy of the debugger's file, which must stay as it is. */
const LineTable *image_lines(Image *image, Loader *loader) {
    Heap *heap = &loader->memory.heap;
    const Announcement *announcement = &image->announcement;
    if (image->lines || !announcement->file) return image->lines;
    LineTable *table = heap_allocate(heap, sizeof *table);
    char *copy = table ? heap_allocate(heap, announcement->file_size) : NULL;
    if (copy) {
        *table = (LineTable){.arena.heap = heap};
        if (read_lines(table, memcpy(copy, announcement->file, announcement->file_size)))
            image->lines = table;
        else
            line_table_free(table);
    }
    if (!image->lines) heap_free(heap, table);
    heap_free(heap, copy);
    return image->lines;
}

static bool locate(tn_jit *jit, const void *address, tn_code_site *site) {
    KnownFunction function;
    if (!jit_function_in(&jit->loader, address, &function)) return false;
    *site = (tn_code_site){function.name, function.start, function.size,
                           .optimization = function.image->optimization};
    bool is_within = (uintptr_t)address - (uintptr_t)function.start < function.size;
    const LineTable *lines = image_lines(function.image, &jit->loader);
    const LineRow *row =
        lines ? line_table_find(lines, (uintptr_t)(is_within ? address : function.start)) : NULL;
    if (!row) return true;
    site->file = row->path;
    site->line = row->line;
    site->column = row->column;
    return true;
}

bool tn_jit_locate(tn_jit *jit, const void *address, tn_code_site *site) {
    if (!jit || !site) return false;
    jit_lock(jit);
    bool is_found = locate(jit, address, site);
    jit_unlock(jit);
    return is_found;
}

bool tn_code_locate(tn_code *code, const char *name, tn_code_site *site) {
    if (!code || !context_enter(code->cx, __func__)) return false;
    if (!site) return context_fail(code->cx, TN_ERROR_ARGUMENT, "the site is null");
    const Export *export = code_export(code, name);
    if (!export || !check_kind(code->cx, name, export->type, true)) return false;
    jit_lock(code->jit);
    bool is_found = locate(code->jit, export->stub ? *export->stub->target : export->address, site);
    jit_unlock(code->jit);
    return is_found || context_fail(code->cx, TN_ERROR_SYMBOL,
                                    "'%s' has yielded to a definition elsewhere", name);
}
