/* Refuses the sections that LLVM would die of, for after a fatal error its memory is lost. */
#include "backend/llvm/emitter.h"
#include "ir/names.h"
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
