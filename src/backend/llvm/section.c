/* Refuses the sections that LLVM would die of, for after a fatal error its memory is lost. Also
 * what it would cut short without a word. */
#include "backend/llvm/emitter.h"
#include "ir/names.h"
#include "ir/symbol.h"
#include "object/coff_format.h"
#include "object/macho.h"

void llvm_check_section(Emitter *e, const Symbol *symbol) {
    const char *section = symbol->section;
    if (strncmp(section, "llvm.", strlen("llvm.")) == 0)
        llvm_stop(TN_ERROR_TARGET, "the section '%s' of '%s' is reserved by LLVM", section,
                  symbol_label(symbol));
    if (e->target->object_format == OBJECT_WASM && symbol->kind == SYMBOL_GLOBAL &&
        section_is_in_family(section, ".text"))
        llvm_stop(TN_ERROR_TARGET, "'%s' cannot be in '%s', for WebAssembly has no data among code",
                  symbol_label(symbol), section);
    if (job_file_format(e->job) == OBJECT_MACHO &&
        !macho_check_section(e->job, symbol, &e->section_kinds))
        llvm_stop(e->job->error, "%s", e->job->message);
}

void llvm_check_coff_limits(Emitter *e) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < e->unit->defined_count; i++) {
        const Symbol *symbol = module_symbol(e->source, e->unit->defined[i]);
        if (symbol->state != SYMBOL_DEFINED || job_exposure(e->job, symbol->id) == EXPOSURE_LOADED)
            continue;
        uint32_t alignment =
            symbol->value ? global_alignment(symbol, e->target->convention) : symbol->alignment;
        if (alignment > COFF_LARGEST_ALIGNMENT)
            llvm_stop(TN_ERROR_TARGET, "'%s' needs more alignment than the %d bytes that COFF has",
                      symbol_label(symbol), COFF_LARGEST_ALIGNMENT);
        if (symbol->value && (size += symbol->type->size) > INT32_MAX)
            llvm_stop(TN_ERROR_LIMIT, "with '%s', the data reach the 2 GiB that COFF allows",
                      symbol_label(symbol));
    }
}
