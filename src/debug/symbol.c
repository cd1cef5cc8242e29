/* The names, locations and prologues that a debugger is told of. */
#include "debug/symbol.h"

#include "ir/symbol.h"

#include <string.h>

/* A dot within brackets is part of an argument, and so is one in the payload of "error!a.B". */
const char *debug_short_name(const char *name) {
    int depth = 0;
    for (const char *at = name; *at && (*at != '!' || depth); at++) {
        depth += (strchr("([{<", *at) != NULL) - (strchr(")]}>", *at) != NULL);
        if (*at == '.' && depth == 0 && at[1]) name = at + 1;
    }
    return name;
}

const char *debug_symbol_name(const Symbol *symbol) {
    const char *name = symbol->source_name ? debug_short_name(symbol->source_name) : symbol->name;
    if (name && *name && !symbol->is_literal) return name;
    return symbol->kind == SYMBOL_FUNCTION ? "unnamed" : NULL;
}

bool debug_symbol_is_external(const tn_module *m, const Symbol *symbol) {
    if (!symbol_is_internal(symbol)) return true;
    if (!symbol->is_thread_local || !symbol->public_alias) return false;
    return strcmp(module_symbol(m, symbol->public_alias)->name, debug_symbol_name(symbol)) == 0;
}

tn_location debug_symbol_location(const Symbol *symbol) {
    const IrFunction *body = symbol->state == SYMBOL_DEFINED ? symbol->body : NULL;
    if (symbol->location.line || !body) return symbol->location;
    for (uint32_t i = 0; i < body->location_count; i++)
        if (body->locations[i].location.line) return body->locations[i].location;
    return symbol->location;
}

const char *debug_symbol_path(const tn_module *m, const Symbol *symbol) {
    tn_file file = debug_symbol_location(symbol).file;
    return file ? tn_source_path(m->cx, file) : NULL;
}

const char *debug_module_path(const tn_module *m) {
    return *m->name ? m->name : "module";
}

/* ---- Prologues ---- */

static IrRef end_of_first_line(const IrFunction *function) {
    IrRef end = function->blocks[0].end;
    uint32_t first_line = 0;
    for (uint32_t i = 0; i < function->location_count && function->locations[i].first < end; i++) {
        uint32_t line = function->locations[i].location.line;
        if (!first_line) first_line = line;
        if (line != first_line) return function->locations[i].first;
    }
    return end;
}

static bool writes_early_variable(const IrFunction *function, const IrInstruction *in,
                                  const bool *is_early) {
    if (in->op != IR_STORE && in->op != IR_COPY) return false;
    IrRef address = in->a;
    while (function->instructions[address].op == IR_OFFSET)
        address = function->instructions[address].a;
    return address < function->leaf_count && is_early[address];
}

/* A constant that is named where the function itself stands is as good as a parameter. */
static bool is_early_variable(const IrFunction *function, const IrVariable *variable) {
    const tn_location *own = &function->scopes[0].location;
    return variable->parameter || (own->line && memcmp(own, &variable->location, sizeof *own) == 0);
}

IrRef debug_prologue_end(const IrFunction *function, Heap *heap) {
    bool *is_early = heap_allocate_zeroed(heap, function->leaf_count, sizeof(bool));
    for (uint32_t i = 0; i < function->variable_count; i++)
        if (is_early_variable(function, &function->variables[i]))
            is_early[function->variables[i].slot] = true;
    IrRef end = function->blocks[0].first;
    for (IrRef ref = end, limit = end_of_first_line(function); ref < limit; ref++) {
        const IrInstruction *in = &function->instructions[ref];
        if (in->op == IR_CALL || in->op == IR_CHECK || in->op == IR_THREAD_LOCAL) break;
        if (writes_early_variable(function, in, is_early)) end = ref + 1;
    }
    heap_free(heap, is_early);
    return end;
}
