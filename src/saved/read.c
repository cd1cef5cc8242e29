/* Reads a module's symbols, and the parts of a stored body in order. Where a public call sets a
 * property, it is the one that checks it here too. */
#include "ir/names.h"
#include "saved/reader.h"
#include "tenon/tenon.h"
#include "types/alias.h"

Symbol *take_symbol(Reader *r) {
    SymbolId id = take_up_to(r, r->m->symbols.count - 1);
    return expect(r, id, "a symbol is missing") ? module_symbol(r->m, id) : NULL;
}

/* ---- Declarations ---- */

static bool flags_fit(uint32_t flags, const char *name, const Type *type) {
    uint32_t of_globals = STORED_CONST | STORED_THREAD_LOCAL | STORED_LITERAL | STORED_STARTUP;
    bool is_function = flags & STORED_FUNCTION;
    if (is_function != (type->kind == TN_KIND_FUNCTION)) return false;
    if (flags & (is_function ? of_globals : STORED_TRAMPOLINE)) return false;
    if (flags & (STORED_LITERAL | STORED_STARTUP))
        return !name &&
               (flags & (STORED_CONST | STORED_THREAD_LOCAL | STORED_SUPPORT)) == STORED_CONST;
    return !(flags & STORED_SUPPORT) || (name && *name && !name_is_reserved(name));
}

static Symbol *declare(Reader *r, uint32_t flags, const char *name, Type *type) {
    SymbolKind kind = flags & STORED_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_GLOBAL;
    /* A JIT's private copies give names to the literals that they borrow. */
    if (!expect(r, r->is_trusted || flags_fit(flags, name, type),
                "a symbol's traits do not go together"))
        return NULL;
    if (!(flags & STORED_SUPPORT)) return module_add_symbol(r->m, kind, name, type);
    if (!expect(r, !module_find_support(r->m, name), "a symbol is there twice")) return NULL;
    return module_support(r->m, kind, name, type);
}

static void set_flags(Reader *r, Symbol *symbol, uint32_t flags) {
    symbol->is_const = flags & STORED_CONST;
    symbol->is_thread_local = flags & STORED_THREAD_LOCAL;
    symbol->is_literal = flags & STORED_LITERAL;
    symbol->is_kept = flags & STORED_KEPT;
    symbol->is_unlisted = flags & STORED_UNLISTED;
    symbol->is_startup = flags & STORED_STARTUP;
    symbol->uses_trampoline = flags & STORED_TRAMPOLINE;
    r->m->has_thread_locals |= symbol->is_thread_local;
}

static void read_function_traits(Reader *r, Symbol *function) {
    tn_func handle = {symbol_handle(r->m, function)};
    while (function->spelling && function->spelling->name)
        function->spelling = function->spelling->child;
    tn_add_attributes(r->m, handle, take_number(r));
    const char *features = take_kept_text(r);
    if (features) tn_set_features(r->m, handle, features);
    if (function->features) function->features = features;

    uint32_t count = take_count(r);
    if (count == 0 || !expect(r, count == function->type->param_count, "a parameter is missing"))
        return;
    function->param_attributes = ARENA_ARRAY(r->kept, uint8_t, count);
    for (uint32_t i = 0; i < count && !has_failed(r); i++) {
        uint32_t attributes = take_number(r);
        if (attributes) tn_add_param_attributes(r->m, handle, i, attributes);
    }
}

static void read_placement(Reader *r, Symbol *symbol) {
    tn_symbol handle = symbol_handle(r->m, symbol);
    tn_set_linkage(r->m, handle, (tn_linkage)take_up_to(r, UINT8_MAX));
    tn_set_visibility(r->m, handle, (tn_visibility)take_up_to(r, UINT8_MAX));
    uint32_t alignment = take_number(r);
    if (alignment) tn_set_alignment(r->m, handle, alignment);
    symbol->section = take_kept_text(r);
    expect(r, !symbol->section || *symbol->section, "a section has no name");
    tn_set_group(r->m, handle, take_text(r));
    symbol->source_name = take_kept_text(r);
    symbol->location = take_location(r);
}

static void read_declaration(Reader *r) {
    uint32_t flags = take_up_to(r, STORED_SYMBOL_FLAGS);
    const char *name = take_text(r);
    tn_type handle = take_type(r);
    Type *type = type_from_handle(r->cx, handle);
    Symbol *symbol = type ? declare(r, flags, name, type) : NULL;
    if (!symbol) return;
    symbol->spelling = alias_from_handle(r->cx, handle);
    set_flags(r, symbol, flags);
    read_placement(r, symbol);
    if (symbol->kind == SYMBOL_FUNCTION) read_function_traits(r, symbol);
    if (symbol->is_thread_local)
        tn_set_thread_model(r->m, (tn_global){symbol_handle(r->m, symbol)},
                            (tn_thread_model)take_up_to(r, UINT8_MAX));
}

/* ---- Definitions ---- */

static void read_relocations(Reader *r, Constant *value) {
    uint32_t count = value->relocation_count = take_count(r);
    Relocation *all = count ? ARENA_ARRAY(r->kept, Relocation, count) : NULL;
    value->relocations = all;
    uint64_t end = 0, size = value->type->size;
    for (uint32_t i = 0; all && i < count && !has_failed(r); i++) {
        uint64_t offset = take_long(r, size);
        const Symbol *target = take_symbol(r);
        if (!target) return;
        all[i] = (Relocation){offset, take_signed(r), target->id};
        expect(r, offset >= end && !target->is_thread_local, "a constant has a wrong address");
        end = offset + r->cx->target->facts.pointer_size;
    }
    expect(r, end <= size, "a constant has an address past its end");
}

static void read_value(Reader *r, Symbol *global) {
    Constant *value = ARENA_NEW(r->kept, Constant);
    Type *type = global->type;
    if (!value || !type_lay_out(r->cx, type) || !type_check_static(r->cx, type)) return;
    uint32_t flags = take_up_to(r, STORED_VALUE_FLAGS);
    *value = (Constant){.type = type,
                        .is_undefined = flags & STORED_UNDEFINED,
                        .is_raw = flags & STORED_RAW_BYTES,
                        .literal = global->is_literal ? global->id : 0};
    const uint8_t *bytes = flags & STORED_HAS_BYTES ? take_bytes(r, type->size) : NULL;
    if (bytes) value->bytes = arena_copy(r->kept, bytes, type->size);
    read_relocations(r, value);
    expect(r, type->size <= CONSTANT_MAX_SIZE || !(bytes || value->relocation_count),
           "a constant is too large");
    if (!has_failed(r)) module_define_global(r->m, global, value);
}

static void read_alias(Reader *r, Symbol *alias) {
    Symbol *target = take_symbol(r);
    if (!target || !expect(r,
                           alias->name && target->kind == alias->kind &&
                               target->is_thread_local == alias->is_thread_local,
                           "an alias does not fit what it names"))
        return;
    alias->state = SYMBOL_ALIAS;
    alias->aliased = target->id;
    target->use_count++;
}

static void read_definition(Reader *r, Symbol *symbol) {
    StoredState state = (StoredState)take_up_to(r, symbol->is_support ? 0 : STORED_ALIAS);
    if (state == STORED_DROPPED) symbol->state = SYMBOL_DROPPED;
    if (state == STORED_ALIAS) read_alias(r, symbol);
    if (state == STORED_DEFINED)
        (symbol->kind == SYMBOL_FUNCTION ? read_body : read_value)(r, symbol);
}

static bool is_sound_startup(const tn_module *m, const Symbol *entry) {
    if (!entry->value || !entry->section || entry->value->relocation_count != 1 ||
        entry->type->machine != MACHINE_POINTER)
        return false;
    const Symbol *function = module_symbol(m, entry->value->relocations->symbol);
    return function->kind == SYMBOL_FUNCTION && function->id < entry->id &&
           (section_is_in_family(entry->section, ".init_array") ||
            section_is_in_family(entry->section, ".fini_array"));
}

/* What needs the other symbols' definitions, and module_check takes for granted. */
static void check_ties(Reader *r, const Symbol *symbol) {
    if (symbol->state == SYMBOL_ALIAS)
        expect(r, module_symbol(r->m, symbol->aliased)->state == SYMBOL_DEFINED,
               "an alias names no definition");
    if (symbol->is_startup)
        expect(r, is_sound_startup(r->m, symbol), "a constructor's entry is wrong");
    if (symbol->is_support)
        expect(r, symbol->linkage == TN_LINKAGE_EXTERNAL || symbol->linkage == TN_LINKAGE_WEAK,
               "a library's symbol is no import");
}

static void read_alias_classes(Reader *r) {
    for (uint32_t i = 0, count = take_count(r); i < count && !has_failed(r); i++) {
        uint32_t parent = take_number(r);
        tn_alias_class_new(r->m, (tn_alias_class){parent ? r->m->serial : 0, parent});
    }
}

static void read_symbols(Reader *r) {
    tn_module *m = r->m;
    read_alias_classes(r);
    uint32_t count = take_count(r);
    for (SymbolId id = 1; id <= count && !has_failed(r); id++) read_declaration(r);
    for (SymbolId id = 1; id <= count && !has_failed(r); id++)
        read_definition(r, module_symbol(m, id));
    for (SymbolId id = 1; id <= count && !has_failed(r); id++) check_ties(r, module_symbol(m, id));
    SymbolId handler = take_number(r);
    if (handler) tn_set_panic_handler(m, (tn_func){{m->serial, handler}});
}

/* ---- Witnesses ---- */

static tn_func take_witness(Reader *r, tn_module *owner) {
    if (owner == r->m) {
        SymbolId id = take_number(r);
        return (tn_func){{id ? owner->serial : 0, id}};
    }
    tn_type signature = take_type_or_none(r);
    const char *name = take_text(r);
    return signature.owner ? tn_find_or_declare(owner, name, signature) : (tn_func){0};
}

/* Those of another module are set from a stand-in for it, and so are imported by name. */
static void read_witnesses(Reader *r, tn_type record) {
    tn_witnesses witnesses = {.size = sizeof witnesses, .non_copyable = take_bool(r)};
    tn_module *owner = take_bool(r) ? r->m : tn_module_new(r->cx, NULL);
    witnesses.copy = take_witness(r, owner);
    witnesses.take = take_witness(r, owner);
    witnesses.destroy = take_witness(r, owner);
    if (!has_failed(r)) tn_set_witnesses(owner, record, &witnesses);
    if (owner != r->m) tn_module_release(owner);
}

/* ---- The whole ---- */

static void read_front(Reader *r) {
    const char *triple = take_text(r), *own = r->cx->target->facts.triple;
    if (expect(r, triple, "it has no target") && strcmp(triple, own) != 0)
        context_fail(r->cx, TN_ERROR_TARGET, "the module is for %s, not %s", triple, own);
    take_text(r); /* the CPU and its features matter only to plans, which are compared */
    take_text(r);
    r->m = tn_module_new(r->cx, take_text(r));
    uint32_t count = take_count(r);
    if (!(r->files = ARENA_ARRAY(&r->scratch, tn_file, count + 1))) return;
    r->file_count = count;
    for (uint32_t i = 1; i <= count && !has_failed(r); i++)
        r->files[i] = tn_source_file(r->cx, take_text(r));
}

static void read_parts(Reader *r) {
    read_front(r);
    if (r->m && !r->kept) r->kept = &r->m->arena;
    if (!has_failed(r)) read_types(r);
    if (!has_failed(r)) read_plans(r);
    if (!has_failed(r)) read_symbols(r);
    for (tn_type record; !has_failed(r) && (record = take_type_or_none(r)).owner;)
        read_witnesses(r, record);
    expect(r, r->in.next == r->in.end, "it goes on past its end");
}

static void free_reader(Reader *r) {
    Heap *heap = &r->cx->heap;
    if (r->link) *r->link = NULL;
    vector_free(heap, &r->awaited);
    vector_free(heap, &r->operands);
    vector_free(heap, &r->calls);
    vector_free(heap, &r->cases);
    vector_free(heap, &r->wides);
    arena_free(&r->scratch);
}

/* The error has the name of an inner call, and blames a user who has only given some bytes. */
static void report_as_own(const OuterCall *outer) {
    tn_error inner = outer->cx->error;
    bool is_about_bytes = inner.code != TN_ERROR_MEMORY && inner.code != TN_ERROR_TARGET;
    if (inner.code != TN_ERROR_MEMORY) tn_clear_error(outer->cx);
    context_fail(outer_call_resume(outer, true), is_about_bytes ? TN_ERROR_ARGUMENT : inner.code,
                 "%s%s", is_about_bytes ? "the saved module is not valid: " : "", inner.text);
}

tn_module *module_decode(tn_context *cx, const void *bytes, size_t size, Decoding decoding) {
    if (cx->error.code != TN_OK) return NULL;
    OuterCall outer = outer_call(cx);
    Reader r = {.cx = cx,
                .is_trusted = decoding.is_trusted,
                .in = {bytes, (const uint8_t *)bytes + size},
                .kept = decoding.kept,
                .scratch.heap = &cx->heap};
    read_parts(&r);
    if (!has_failed(&r) && !r.is_trusted) tn_module_check(r.m);
    free_reader(&r);
    if (!has_failed(&r)) {
        outer_call_resume(&outer, false);
        return r.m;
    }
    tn_module_release(r.m);
    report_as_own(&outer);
    return NULL;
}
