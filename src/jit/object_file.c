#include "jit/object_file.h"

#include "compile/backends.h"
#include "object/elf.h"
#include "object/elf_file.h"

/* Of the two imports that are not, the first is never used and the loader has its own second. */
static bool is_bound_by_name(const char *name, const Elf64_Sym *entry) {
    if (ELF64_ST_BIND(entry->st_info) == STB_LOCAL) return false;
    if (entry->st_shndx != SHN_UNDEF || ELF64_ST_TYPE(entry->st_info) == STT_TLS) return true;
    return strcmp(name, "_GLOBAL_OFFSET_TABLE_") != 0 &&
           strcmp(name, helper_name(HELPER_THREAD_LOCAL).text) != 0;
}

/* A file does not say what an import is, so all but thread-locals pass for functions. */
static bool add_name(tn_module *m, const char *name, const Elf64_Sym *entry) {
    tn_context *cx = m->cx;
    uint32_t kind = ELF64_ST_TYPE(entry->st_info);
    bool is_import = entry->st_shndx == SHN_UNDEF;
    bool is_function = is_import ? kind != STT_TLS : kind == STT_FUNC;
    Type *type = is_function ? type_signature(cx, cx->void_type, NULL, 0, 0) : cx->void_type;
    Symbol *symbol =
        type ? module_add_symbol(m, is_function ? SYMBOL_FUNCTION : SYMBOL_GLOBAL, name, type)
             : NULL;
    if (!symbol) return false;
    symbol->is_thread_local = kind == STT_TLS;
    symbol->state = is_import ? SYMBOL_DECLARED : SYMBOL_DEFINED;
    symbol->use_count = is_import;
    if (ELF64_ST_BIND(entry->st_info) == STB_WEAK) symbol->linkage = TN_LINKAGE_WEAK;
    if (entry->st_shndx == SHN_COMMON) symbol->linkage = TN_LINKAGE_COMMON;
    return true;
}

tn_module *object_file_module(tn_context *cx, const Buffer *file) {
    const char *complaint = elf_complaint(file, elf_machine(cx->target));
    if (complaint) {
        context_fail(cx, TN_ERROR_ARGUMENT, "the object %s", complaint);
        return NULL;
    }
    OuterCall outer = outer_call(cx);
    tn_module *m = tn_module_new(cx, "object");
    outer_call_resume(&outer, !m);
    ElfFile elf = elf_file(file->bytes);
    for (uint32_t i = 1; m && i < elf.symbol_count; i++) {
        const char *name = elf.symbol_names + elf.symbols[i].st_name;
        if (!is_bound_by_name(name, &elf.symbols[i]) || add_name(m, name, &elf.symbols[i]))
            continue;
        tn_module_release(m);
        return NULL;
    }
    return m;
}

bool object_file_has_debug_info(const Buffer *file) {
    ElfFile elf = elf_file(file->bytes);
    for (uint32_t i = 1; i < elf.section_count; i++)
        if (strcmp(elf.section_names + elf.sections[i].sh_name, ".debug_info") == 0) return true;
    return false;
}

bool object_file_read(Binder *binder) {
    Object *object = &binder->workspace->compilation.object;
    if (!output_state(binder->module) ||
        !object_start(object, binder->job, backend_isa(binder->cx->target)) ||
        !elf_read(object, binder->request->file))
        return false;
    ElfFile elf = elf_file(binder->request->file->bytes);
    for (uint32_t i = 1, named = 0; i < elf.symbol_count; i++)
        if (is_bound_by_name(object->symbols.items[i].name, &elf.symbols[i]))
            object->symbols.items[i].origin = ++named;
    return true;
}
