/* Declares the listed symbols, or finds them in the module, and defines those that are data. */
#include "base/number.h"
#include "import/importer.h"

#include <stdio.h>
#include <string.h>

static const char *text_or_null(const Importer *im, Text text) {
    return text ? listed_text(&im->listing, text) : NULL;
}

/* An internal symbol takes none of the module's names, so it meets no other input's. */
static const char *shared_name(const Importer *im, const ListedSymbol *listed) {
    return listed->linkage == TN_LINKAGE_INTERNAL ? NULL : text_or_null(im, listed->name);
}

/* ---- Functions ---- */

static void add_promises(Importer *im, tn_func function, const ListedSymbol *listed) {
    const ListedSignature *signature = &im->listing.signatures.items[listed->type];
    uint32_t attributes = listed->attributes, position = 0;
    for (uint32_t i = 1; i <= signature->count; i++) {
        const ListedParameter *parameter = parameter_at(im, listed->type, i);
        if (parameter->passing == PASSED_RESULT) attributes &= ~(uint32_t)TN_FUNC_READONLY;
        uint32_t count = part_count(im, parameter);
        if (parameter->promises && count)
            tn_add_param_attributes(im->m, function, position, parameter->promises);
        position += count;
    }
    if (attributes) tn_add_attributes(im->m, function, attributes);
}

static tn_symbol new_function(Importer *im, const char *name, const ListedSymbol *listed) {
    tn_func function = tn_declare(im->m, name, import_protocol(im, listed->type)->signature);
    add_promises(im, function, listed);
    return function.symbol;
}

static void adopt_function(Importer *im, const ListedSymbol *listed, Bound *bound) {
    tn_type own = import_protocol(im, listed->type)->signature;
    tn_type known = tn_symbol_type(im->m, bound->symbol);
    bound->is_adapted = !tn_same_type(im->cx, own, known);
    if (bound->is_adapted && !signatures_agree(im, own, known))
        import_fail(im, TN_ERROR_TYPE, "it is %s, and the module has it as %s",
                    tn_type_name(im->cx, own), tn_type_name(im->cx, known));
}

/* ---- Variables ---- */

/* C declares what it does not know the type of, even a function, as a byte. */
static tn_type variable_type(Importer *im, const ListedSymbol *listed) {
    const Shape *shape = shape_at(im, listed->type);
    if (!listed->is_defined && (listed->size == 0 || listed->type == LISTED_BYTE))
        return tn_opaque(im->cx, "unknown");
    bool is_plain = shape->is_whole && listed->role == ROLE_VARIABLE &&
                    tn_size_of(im->cx, shape->plain) == listed->size &&
                    tn_align_of(im->cx, shape->plain) <= listed->alignment;
    return is_plain ? shape->plain : bytes_type(im, listed->size);
}

static tn_symbol new_variable(Importer *im, const char *name, const ListedSymbol *listed) {
    tn_global global = tn_declare_global(im->m, name, variable_type(im, listed), listed->flags);
    /* Its type does not say where its pointers are, so no reload could carry it over. */
    if (!(listed->flags & TN_GLOBAL_CONST)) tn_set_table_name(im->m, global.symbol, NULL);
    if (listed->thread_model) tn_set_thread_model(im->m, global, listed->thread_model);
    return global.symbol;
}

static void adopt_variable(Importer *im, const ListedSymbol *listed, const Bound *bound) {
    if (!listed->is_defined || bound->is_redundant) return;
    tn_type known = tn_symbol_type(im->m, bound->symbol);
    if (tn_kind_of(im->cx, known) == TN_KIND_OPAQUE)
        tn_complete(im->m, bound->symbol, variable_type(im, listed));
    else if (tn_size_of(im->cx, known) != listed->size)
        import_fail(im, TN_ERROR_TYPE, "it has %llu bytes, and the module has it as %s",
                    (unsigned long long)listed->size, tn_type_name(im->cx, known));
}

/* ---- Any symbol ---- */

static void set_properties(Importer *im, tn_symbol symbol, const ListedSymbol *listed) {
    tn_module *m = im->m;
    if (listed->linkage == TN_LINKAGE_INTERNAL)
        tn_set_source(m, symbol, text_or_null(im, listed->name), (tn_location){0});
    else if (listed->linkage != TN_LINKAGE_EXTERNAL)
        tn_set_linkage(m, symbol, listed->linkage);
    if (listed->visibility) tn_set_visibility(m, symbol, listed->visibility);
    if (!listed->is_defined) return;
    if (listed->alignment) tn_set_alignment(m, symbol, listed->alignment);
    if (listed->section) tn_set_section(m, symbol, listed_text(&im->listing, listed->section));
    if (listed->group) tn_set_group(m, symbol, listed_text(&im->listing, listed->group));
    if (listed->is_kept) tn_keep(m, symbol);
}

static Bound adopt(Importer *im, const ListedSymbol *listed, Bound bound) {
    bool is_defined = tn_is_defined(im->m, bound.symbol);
    if (is_defined && listed->is_defined && listed->linkage == TN_LINKAGE_EXTERNAL)
        import_fail(im, TN_ERROR_SYMBOL, "the module has already defined it");
    bound.is_redundant = is_defined || !listed->is_defined;
    if (bound.is_function)
        adopt_function(im, listed, &bound);
    else
        adopt_variable(im, listed, &bound);
    if (!bound.is_redundant) set_properties(im, bound.symbol, listed);
    return bound;
}

static tn_symbol find_symbol(Importer *im, const char *name, bool is_function) {
    return is_function ? tn_find_func(im->m, name).symbol : tn_find_global(im->m, name).symbol;
}

static Bound declare_alias(Importer *im, const ListedSymbol *listed) {
    const Bound *target = &im->symbols.items[listed->type];
    const char *name = text_or_null(im, listed->name);
    Bound bound = {find_symbol(im, name, target->is_function), .is_function = target->is_function};
    if (bound.symbol.owner && listed->linkage != TN_LINKAGE_EXTERNAL &&
        tn_is_defined(im->m, bound.symbol))
        return bound;
    bound.symbol = tn_export(im->m, target->symbol, name);
    set_properties(im, bound.symbol, listed);
    return bound;
}

static Bound declare(Importer *im, const ListedSymbol *listed) {
    if (listed->role == ROLE_ALIAS) return declare_alias(im, listed);
    const char *name = shared_name(im, listed);
    bool is_function = listed->role == ROLE_FUNCTION;
    Bound bound = {find_symbol(im, name, is_function), .is_function = is_function};
    if (bound.symbol.owner) {
        bound = adopt(im, listed, bound);
    } else {
        bound.symbol = (is_function ? new_function : new_variable)(im, name, listed);
        set_properties(im, bound.symbol, listed);
    }
    if (listed->is_borrowed) {
        bound.copy = new_function(im, NULL, listed);
        tn_set_source(im->m, bound.copy, name, (tn_location){0});
    }
    return bound;
}

void import_symbols(Importer *im) {
    while ((im->subject = im->symbols.count) < im->listing.symbols.count) {
        const ListedSymbol *listed = &im->listing.symbols.items[im->subject];
        bool is_real = listed->role < ROLE_INTRINSIC || listed->role == ROLE_RELATIVE_TABLE;
        vector_push(&im->heap, &im->symbols,
                    im->subject && is_real ? declare(im, listed) : (Bound){0});
        import_check(im);
    }
    im->subject = 0;
}

/* ---- Addresses ---- */

static tn_const constant_address(Importer *im, uint32_t symbol, int64_t offset) {
    Bound *bound = &im->symbols.items[symbol];
    tn_type pointer = shape_at(im, LISTED_POINTER)->plain;
    if (!bound->address.owner)
        bound->address =
            tn_const_pointer_cast(im->m, pointer, tn_const_address(im->m, bound->symbol), 0);
    return offset ? tn_const_pointer_cast(im->m, pointer, bound->address, offset) : bound->address;
}

Held symbol_address(Importer *im, uint32_t symbol) {
    if (!(im->listing.symbols.items[symbol].flags & TN_GLOBAL_THREAD_LOCAL))
        return held_plain(LISTED_POINTER, tn_const_value(im->b, constant_address(im, symbol, 0)));
    tn_place place = tn_global_place(im->b, (tn_global){im->symbols.items[symbol].symbol});
    return held_plain(LISTED_POINTER, tn_bit_cast(im->b, shape_at(im, LISTED_POINTER)->plain,
                                                  tn_address(im->b, place)));
}

tn_value call_library(Importer *im, const char *name, tn_type result, const tn_value *arguments,
                      size_t count) {
    tn_type *types = SCRATCH(im, tn_type, count);
    for (size_t i = 0; i < count; i++) types[i] = tn_value_type(im->b, arguments[i]);
    tn_type signature = tn_signature(im->cx, result, types, count, 0);
    return tn_call(im->b, tn_find_or_declare(im->m, name, signature), arguments, count);
}

/* ---- Data ---- */

static void define_variable(Importer *im, const Definition *definition, tn_global global) {
    const ListedRelocation *listed = im->listing.relocations.items + definition->relocations.first;
    uint32_t count = definition->relocations.count;
    tn_relocation *relocations = SCRATCH(im, tn_relocation, count);
    for (uint32_t i = 0; i < count; i++)
        relocations[i] = (tn_relocation){listed[i].offset,
                                         constant_address(im, listed[i].symbol, listed[i].addend)};
    tn_type type = tn_symbol_type(im->m, global.symbol);
    const char *bytes = im->listing.bytes.items + definition->bytes.first;
    tn_define_global(
        im->m, global,
        count || definition->bytes.count
            ? tn_const_bytes(im->m, type, bytes, definition->bytes.count, relocations, count)
            : tn_const_zero(im->m, type));
}

/* A function that calls it, and drops what it returns. */
static tn_func discarding(Importer *im, const ListedSymbol *listed, tn_func callee, tn_type plain) {
    tn_func caller = tn_declare(im->m, NULL, plain);
    tn_builder *b = tn_begin(im->m, caller);
    tn_call(b, callee, NULL, 0);
    tn_return_void(b);
    tn_end(b);
    if (listed->group) tn_set_group(im->m, caller.symbol, listed_text(&im->listing, listed->group));
    return caller;
}

/* One that takes main's arguments goes straight into ELF's list. */
static void add_startup(Importer *im, const Definition *definition, const Bound *bound) {
    bool is_constructor = definition->kind == DEFINES_CONSTRUCTOR;
    const ListedSymbol *listed = &im->listing.symbols.items[definition->symbol];
    if (bound->is_redundant && listed->is_defined) return;
    tn_type plain = tn_signature(im->cx, tn_void(im->cx), NULL, 0, 0);
    tn_type type = tn_symbol_type(im->m, bound->symbol);
    bool has_params = tn_kind_of(im->cx, type) != TN_KIND_FUNCTION || tn_param_count(im->cx, type);
    if (!has_params || im->target->object_format != OBJECT_ELF) {
        tn_func function = {bound->symbol};
        if (!has_params && !tn_same_type(im->cx, plain, type))
            function = discarding(im, listed, function, plain);
        (is_constructor ? tn_add_constructor : tn_add_destructor)(im->m, function,
                                                                  definition->priority);
        return;
    }
    char section[32];
    snprintf(section, sizeof section,
             definition->priority == TN_DEFAULT_PRIORITY ? "%s" : "%s.%05u",
             is_constructor ? ".init_array" : ".fini_array", definition->priority);
    tn_global entry = tn_declare_global(im->m, NULL, shape_at(im, LISTED_POINTER)->plain, 0);
    tn_define_global(im->m, entry, constant_address(im, definition->symbol, 0));
    tn_set_section(im->m, entry.symbol, section);
    tn_keep(im->m, entry.symbol);
}

void import_data(Importer *im, const Definition *definition) {
    const Bound *bound = &im->symbols.items[definition->symbol];
    if (definition->kind == DEFINES_ASSEMBLY)
        import_outer_assembly(im, listed_text(&im->listing, definition->assembly));
    else if (definition->kind == DEFINES_KEPT)
        tn_keep(im->m, bound->symbol);
    else if (definition->kind != DEFINES_VARIABLE)
        add_startup(im, definition, bound);
    else if (!bound->is_redundant)
        define_variable(im, definition, (tn_global){bound->symbol});
}
