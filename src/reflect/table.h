/* Making a module's table. It is built as the runtime's own struct, and then converted to a
 * constant. Each function here that returns NULL, false or zero has recorded an error. */
#pragma once

#include "metadata/descriptor.h"

/* Descriptors, each once, in the order in which they were reached. A zeroed one is empty. */
typedef struct Descriptors {
    Map seen;
    VECTOR(const tn_descriptor *) items;
} Descriptors;

typedef struct TableDraft {
    tn_module *m;
    HostState *state;
    tn_table table;
    Descriptors types; /* all that the table's functions and variables reach */
} TableDraft;

/* ---- table.c ---- */

/* NULL is passed over. */
bool descriptors_add(Heap *heap, Descriptors *list, const tn_descriptor *type);
void descriptors_free(Heap *heap, Descriptors *list);

/* A symbol has no address on the host, so this one stands in for it until the conversion. */
uintptr_t table_address(tn_module *m, const Symbol *symbol);
uint64_t table_fingerprint(const Constant *value);

/* ---- table_symbols.c ---- */

/* A symbol, and the name that the table gives it, or NULL. */
typedef struct NamedSymbol {
    const Symbol *symbol;
    const char *name;
    uint32_t rank; /* among those of one name */
} NamedSymbol;

typedef VECTOR(NamedSymbol) NamedSymbols;

NamedSymbol table_name(const TableDraft *draft, const Symbol *symbol);
/* Sorts them by name, and numbers those that share one. */
bool table_sort_names(TableDraft *draft, NamedSymbols *symbols);
bool table_list_variables(TableDraft *draft);

/* ---- table_targets.c: after the functions and variables ---- */

bool table_list_targets(TableDraft *draft);

/* ---- table_details.c: after the types ---- */

bool table_list_details(TableDraft *draft);
