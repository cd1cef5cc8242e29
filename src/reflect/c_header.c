/* A C header for a module's exports: their declarations, and the frame around the whole text. */
#include "reflect/c_header.h"

#include "reflect/exports.h"
#include "tenon/descriptor.h"
#include "tenon/reflect.h"

#include <inttypes.h>

/* The silenced warnings are about what is meant: empty and packed records, and an export that has
 * the name of a function of the C library. */
static const char opening[] =
    "#include <stdbool.h>\n"
    "#include <stddef.h>\n"
    "#include <stdint.h>\n\n"
    "#ifdef __cplusplus\n"
    "extern \"C\" {\n"
    "#define TENON_ASSERT static_assert\n"
    "#define TENON_ALIGNOF alignof\n"
    "#else\n"
    "#define TENON_ASSERT _Static_assert\n"
    "#define TENON_ALIGNOF _Alignof\n"
    "#endif\n"
    "#define TENON_CONSTANT __attribute__((unused)) static const\n"
    "#define TENON_LAYOUT(T, size, alignment) \\\n"
    "    TENON_ASSERT(sizeof(T) == (size) && TENON_ALIGNOF(T) == (alignment), \"layout of \" #T)\n"
    "#define TENON_OFFSET(T, field, offset) \\\n"
    "    TENON_ASSERT(offsetof(T, field) == (offset), \"offset of \" #T \".\" #field)\n\n"
    "#pragma GCC diagnostic push\n"
    "#pragma GCC diagnostic ignored \"-Wattributes\"\n"
    "#pragma GCC diagnostic ignored \"-Wpedantic\"\n"
    "#ifdef __clang__\n"
    "#pragma GCC diagnostic ignored \"-Wextern-c-compat\"\n"
    "#pragma GCC diagnostic ignored \"-Wincompatible-library-redeclaration\"\n"
    "#pragma GCC diagnostic ignored \"-Wbuiltin-requires-header\"\n"
    "#define TENON_SYMBOL(alias, name, quoted) __asm__(name)\n"
    "#else\n"
    "#pragma GCC diagnostic ignored \"-Wpacked-not-aligned\"\n"
    "#pragma GCC diagnostic ignored \"-Wbuiltin-declaration-mismatch\"\n"
    "#define TENON_SYMBOL(alias, name, quoted) \\\n"
    "    __asm__(\".L_\" #alias); __asm__(\".set .L_\" #alias \", \\\"\" quoted \"\\\"\")\n"
    "#endif\n\n";

static const char closing[] = "\n#pragma GCC diagnostic pop\n"
                              "#undef TENON_ASSERT\n"
                              "#undef TENON_ALIGNOF\n"
                              "#undef TENON_CONSTANT\n"
                              "#undef TENON_LAYOUT\n"
                              "#undef TENON_OFFSET\n"
                              "#undef TENON_SYMBOL\n"
                              "#ifdef __cplusplus\n"
                              "}\n"
                              "#endif\n"
                              "#endif\n";

/* ---- Declarations ---- */

/* clang takes any symbol's name as it is. gcc copies it into assembly, where only a directive can
 * quote every character, so there the instructions use an alias. */
static void write_symbol_name(CHeader *h, const char *alias, const char *name) {
    Buffer *text = &h->declarations;
    const char *prefix = h->cx->target->object_format == OBJECT_MACHO ? "_" : "";
    if (c_name_is_identifier(name)) return buffer_format(text, " __asm__(\"%s%s\")", prefix, name);
    buffer_format(text, " TENON_SYMBOL(%s, \"%s", alias, prefix);
    c_add_escaped(text, name);
    buffer_format(text, "\", \"%s", prefix);
    for (const char *at = name; *at; at++) {
        if (strchr("\"\\\n", *at)) buffer_add(text, "\\\\");
        c_add_escaped(text, (char[]){*at == '\n' ? 'n' : *at, '\0'});
    }
    buffer_add(text, "\")");
}

static const char *global_declarator(CHeader *h, const Symbol *global, const char *name) {
    if (!type_lay_out(h->cx, global->type)) return NULL;
    bool is_pointer = c_innermost(global->type)->machine == MACHINE_POINTER;
    if (global->is_const && is_pointer) name = c_text(h, "const %s", name);
    return c_text(h, "extern %s%s%s", global->is_thread_local ? "__thread " : "",
                  global->is_const && !is_pointer ? "const " : "",
                  c_declarator(h, global->type, name));
}

static void declare(CHeader *h, const Symbol *symbol) {
    bool is_renamed = !c_name_is_harmless(symbol->name);
    const char *name = is_renamed ? c_name_claim(&h->file_names, NULL, symbol->name) : symbol->name;
    const char *declarator = symbol->kind == SYMBOL_FUNCTION
                                 ? c_function_declarator(h, symbol->type, name)
                                 : global_declarator(h, symbol, name);
    if (!declarator) {
        buffer_format(&h->declarations, "/* %s has a signature that C cannot call. */\n", name);
        return;
    }
    buffer_add(&h->declarations, declarator);
    if (is_renamed) write_symbol_name(h, name, symbol->name);
    buffer_add(&h->declarations, ";\n");
}

static bool is_for_callers(const Symbol *symbol) {
    return strcmp(symbol->name, TN_TABLE_SYMBOL) != 0 && strcmp(symbol->name, "main") != 0;
}

/* An export whose name is harmless keeps it, whatever a type is called. */
static void declare_all(CHeader *h, const Exports *exports) {
    VECTOR_EACH (symbol, exports)
        if (c_name_is_harmless((*symbol)->name))
            c_name_claim(&h->file_names, NULL, (*symbol)->name);
    VECTOR_EACH (symbol, exports)
        if (is_for_callers(*symbol)) declare(h, *symbol);
    for (uint32_t i = 0; i < h->records.count; i++) c_define(h, h->records.items[i]);
}

/* ---- The whole text ---- */

/* Modules may share a name, so the guard also has a checksum of the declarations. */
static const char *guard_name(CHeader *h, const tn_module *m) {
    uint32_t checksum = 0;
    for (size_t i = 0; i < h->declarations.length; i++)
        checksum = checksum * 31 + (unsigned char)h->declarations.bytes[i];
    const char *slash = strrchr(m->name, '/');
    return c_name_claim(
        &h->file_names, NULL,
        c_text(h, "TENON_%s_%08" PRIX32 "_H_", slash ? slash + 1 : m->name, checksum));
}

static const char *assemble(CHeader *h, tn_module *m) {
    Buffer text = {.heap = &h->cx->heap};
    const char *guard = guard_name(h, m);
    buffer_format(&text, "/* Written by Tenon for %s. */\n#ifndef %s\n#define %s\n\n",
                  h->cx->target->facts.triple, guard, guard);
    buffer_format(&text, "%s%s%s\n%s%s", opening, buffer_text(&h->names),
                  buffer_text(&h->definitions), buffer_text(&h->declarations), closing);
    const char *kept =
        h->cx->site->failed ? NULL : arena_string(&m->arena, text.bytes, text.length);
    buffer_free(&text);
    return kept;
}

static void free_header(CHeader *h) {
    Heap *heap = &h->cx->heap;
    buffer_free(&h->names);
    buffer_free(&h->definitions);
    buffer_free(&h->declarations);
    c_scope_free(&h->file_names);
    c_scope_free(&h->type_names);
    map_free(heap, &h->types);
    map_free(heap, &h->passing);
    vector_free(heap, &h->records);
    arena_free(&h->arena);
}

const char *tn_c_header(tn_module *m) {
    if (!module_enter(m, __func__) || !module_check(m)) return NULL;
    Heap *heap = &m->cx->heap;
    CHeader h = {.cx = m->cx,
                 .module_name = m->name,
                 .arena.heap = heap,
                 .file_names.names.arena.heap = heap,
                 .type_names.names.arena.heap = heap,
                 .failed_type.spelling = "?",
                 .names.heap = heap,
                 .definitions.heap = heap,
                 .declarations.heap = heap};
    Exports exports = {0};
    if (exports_collect(m, SYMBOL_GLOBAL, &exports) &&
        exports_collect(m, SYMBOL_FUNCTION, &exports))
        declare_all(&h, &exports);
    const char *text = assemble(&h, m);
    vector_free(heap, &exports);
    free_header(&h);
    return text;
}
