#include "jit/object_file.h"

#include "compile/backends.h"
#include "object/coff.h"
#include "object/coff_file.h"
#include "object/elf.h"
#include "object/elf_file.h"

static bool is_coff(const tn_context *cx) {
    return cx->target->object_format == OBJECT_COFF;
}

/* A file does not say what an import is, so all but thread-locals pass for functions. */
static bool add_name(tn_module *m, const char *name, ObjectSymbolKind kind, bool is_import,
                     tn_linkage linkage) {
    tn_context *cx = m->cx;
    bool is_function = is_import ? kind != OBJECT_THREAD_LOCAL : kind == OBJECT_FUNCTION;
    Type *type = is_function ? type_signature(cx, cx->void_type, NULL, 0, 0) : cx->void_type;
    Symbol *symbol =
        type ? module_add_symbol(m, is_function ? SYMBOL_FUNCTION : SYMBOL_GLOBAL, name, type)
             : NULL;
    if (!symbol) return false;
    symbol->is_thread_local = kind == OBJECT_THREAD_LOCAL;
    symbol->state = is_import ? SYMBOL_DECLARED : SYMBOL_DEFINED;
    symbol->use_count = is_import;
    if (linkage != TN_LINKAGE_EXTERNAL) symbol->linkage = (uint8_t)linkage;
    return true;
}

/* ---- ELF ---- */

/* Of the two imports that are not, the first is never used and the loader has its own second. */
static bool is_bound_by_name(const char *name, const Elf64_Sym *entry) {
    if (ELF64_ST_BIND(entry->st_info) == STB_LOCAL) return false;
    if (entry->st_shndx != SHN_UNDEF || ELF64_ST_TYPE(entry->st_info) == STT_TLS) return true;
    return strcmp(name, "_GLOBAL_OFFSET_TABLE_") != 0 &&
           strcmp(name, helper_name(HELPER_THREAD_LOCAL).text) != 0;
}

static bool add_elf_name(tn_module *m, const char *name, const Elf64_Sym *entry) {
    uint32_t type = ELF64_ST_TYPE(entry->st_info);
    ObjectSymbolKind kind = type == STT_TLS    ? OBJECT_THREAD_LOCAL
                            : type == STT_FUNC ? OBJECT_FUNCTION
                                               : OBJECT_DATA;
    tn_linkage linkage = entry->st_shndx == SHN_COMMON               ? TN_LINKAGE_COMMON
                         : ELF64_ST_BIND(entry->st_info) == STB_WEAK ? TN_LINKAGE_WEAK
                                                                     : TN_LINKAGE_EXTERNAL;
    return add_name(m, name, kind, entry->st_shndx == SHN_UNDEF, linkage);
}

static bool add_elf_names(tn_module *m, const Buffer *file) {
    const char *complaint = elf_complaint(file, elf_machine(m->cx->target));
    if (complaint) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the object %s", complaint);
    ElfFile elf = elf_file(file->bytes);
    for (uint32_t i = 1; i < elf.symbol_count; i++) {
        const char *name = elf.symbol_names + elf.symbols[i].st_name;
        if (is_bound_by_name(name, &elf.symbols[i]) && !add_elf_name(m, name, &elf.symbols[i]))
            return false;
    }
    return true;
}

static bool has_elf_section(const Buffer *file, const char *name) {
    ElfFile elf = elf_file(file->bytes);
    for (uint32_t i = 1; i < elf.section_count; i++)
        if (strcmp(elf.section_names + elf.sections[i].sh_name, name) == 0) return true;
    return false;
}

static bool read_elf(const Binder *binder, Object *object) {
    if (!elf_read(object, binder->request->file)) return false;
    ElfFile elf = elf_file(binder->request->file->bytes);
    for (uint32_t i = 1, named = 0; i < elf.symbol_count; i++)
        if (is_bound_by_name(object->symbols.items[i].name, &elf.symbols[i]))
            object->symbols.items[i].origin = ++named;
    return true;
}

/* ---- COFF. Only its code tells which imports are thread-local, so it is read twice. ---- */

static bool is_named(const ObjectSymbol *symbol) {
    return symbol->linkage != TN_LINKAGE_INTERNAL && symbol->kind != OBJECT_NOTHING;
}

/* A helper may be listed beside an import of the same name. */
static bool add_coff_name(tn_module *m, const ObjectSymbol *symbol) {
    const Symbol *known = module_find_symbol(m, symbol->name);
    bool is_repeated = known && symbol_is_import(known) && !known->is_thread_local &&
                       symbol->kind == OBJECT_UNKNOWN;
    return is_repeated ||
           add_name(m, symbol->name, symbol->kind, !symbol->section, symbol->linkage);
}

static bool add_coff_names(tn_module *m, const Buffer *file) {
    Job job;
    Object object = {0};
    job_start(&job, m, &(tn_compile_options){0});
    bool is_well =
        object_start(&object, &job, backend_isa(m->cx->target)) && coff_read(&object, file, 1);
    VECTOR_EACH (symbol, &object.symbols)
        is_well = is_well && (!is_named(symbol) || add_coff_name(m, symbol));
    object_free(&object);
    return job_report(&job) && is_well;
}

static bool has_coff_section(const Buffer *file, const char *name) {
    CoffFile coff;
    CoffShortName room;
    coff_open(&coff, file);
    for (uint32_t i = 0; i < coff.section_count; i++)
        if (strcmp(coff_section_name(&coff, &coff.sections[i], room), name) == 0) return true;
    return false;
}

/* Its code goes straight to its own variables, so one that has yielded must become an import. */
static bool read_coff(const Binder *binder, Object *object) {
    if (!coff_read(object, binder->request->file, 1)) return false;
    VECTOR_EACH (symbol, &object->symbols) {
        if (!is_named(symbol)) continue;
        symbol->origin = module_find_symbol(binder->module, symbol->name)->id;
        if (symbol->kind == OBJECT_DATA && binder->binding.bound[symbol->origin])
            symbol->section = 0;
    }
    return true;
}

/* ---- Either ---- */

tn_module *object_file_module(tn_context *cx, const Buffer *file) {
    OuterCall outer = outer_call(cx);
    tn_module *m = tn_module_new(cx, "object");
    outer_call_resume(&outer, !m);
    if (!m || (is_coff(cx) ? add_coff_names : add_elf_names)(m, file)) return m;
    tn_module_release(m);
    return NULL;
}

bool object_file_has_debug_info(const tn_context *cx, const Buffer *file) {
    return (is_coff(cx) ? has_coff_section : has_elf_section)(file, ".debug_info");
}

bool object_file_read(Binder *binder) {
    Object *object = &binder->workspace->compilation.object;
    return output_state(binder->module) &&
           object_start(object, binder->job, backend_isa(binder->cx->target)) &&
           (is_coff(binder->cx) ? read_coff : read_elf)(binder, object);
}
