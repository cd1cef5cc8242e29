/* Importing LLVM IR into a module, beside what a front end builds there. docs/import.md has what is
 * taken, and the types that imported symbols have. */
#ifndef TENON_IMPORT_H
#define TENON_IMPORT_H

#include "tenon/handle.h"

typedef struct tn_import_options {
    size_t size;
    const char *name; /* of the input, for messages */
    /* Each leaves out what costs time, and would go unused: line tables without `debug_info`, and
     * what only an optimiser reads at TN_O0. */
    bool omit_lines;
    bool omit_promises;
    /* Makes alias classes of the type-based alias metadata. No other class is related to them, so
     * this is for an import that shares no memory with the module's other classes. */
    bool alias_classes;
} tn_import_options;

/* Reads bitcode or text. Its external names become the module's: it can define what the front end
 * has declared, and use what that defines, if their types travel alike. The bytes may be freed
 * afterwards. After a failure the module has a part of the input, and should be released.
 *
 * LLVM reads in a process of its own, so that no input can end this one. */
TN_API bool tn_import_llvm(tn_module *m, const void *bytes, size_t size,
                           const tn_import_options *options);

/* The triple that such an input names, which is empty if it names none; NULL after an error. The
 * text lives as long as the context, whose own target does not matter. */
TN_API const char *tn_llvm_triple(tn_context *cx, const void *bytes, size_t size);

#endif
