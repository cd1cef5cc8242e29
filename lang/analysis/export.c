/* The names that a program exports, and what it says of those that it imports. */
#include "lang/generic/generic.h"

void claim_symbol(Sema *s, Name name, Position at) {
    Position earlier = (Position)map_get(&s->exported_names, name);
    if (earlier) {
        report_error(&s->syntax, at, "exported symbol collision: %s", text_of(s, name));
        report_note(&s->syntax, earlier, "other symbol here");
        give_up(&s->syntax);
    }
    map_set(&s->syntax.heap, &s->exported_names, name, at);
}

/* Equal constants without a name share a global, so one that goes in a section is a copy. */
static tn_symbol constant_symbol(Sema *s, const Export *export) {
    const Pointer *target = export->pointer.pointer;
    if (target->kind == POINTER_TO_CELL && (target->cell->declaration || !export->section)) {
        lower_constant(s, export->pointer);
        if (target->cell->lowered.symbol.owner) return target->cell->lowered.symbol;
    }
    Type *type = export->pointer.type;
    Value value = load(s, dereference(s, export->pointer));
    tn_global copy = tn_declare_global(s->module, NULL, lower_type(s, value.type), TN_GLOBAL_CONST);
    tn_define_global(s->module, copy, lower_constant(s, value));
    tn_set_alignment(s->module, copy.symbol, access_alignment(s, type->access, type->child));
    return copy.symbol;
}

static tn_symbol exported_symbol(Sema *s, const Export *export) {
    const Pointer *target = export->pointer.pointer, *root = pointer_root(target);
    Type *type = export->pointer.type->child;
    if (type->kind == TYPE_FUNCTION ? type->signature->convention != CONVENTION_C
                                    : !type_is_extern(s, type))
        fail(s, "unable to export type '%s'", type_text(s, type));
    if (root->kind == POINTER_TO_CELL) return constant_symbol(s, export);
    if (root->kind == POINTER_TO_ADDRESS)
        fail(s, "export target must be a global variable or a comptime-known constant");
    if (pointer_offset(s, target)) fail_unsupported(s, "exporting the middle of a variable");
    return root->kind == POINTER_TO_FUNCTION ? function_handle(s, root->function).symbol
                                             : declaration_global(s, root->global).symbol;
}

static void export_claimed(Sema *s, const Export *export) {
    tn_symbol own = exported_symbol(s, export);
    if (export->section)
        vector_add(&s->syntax.heap, &s->placements, (Placement){own, export->section});
    tn_symbol symbol = tn_export(s->module, own, text_of(s, export->name));
    tn_set_linkage(s->module, symbol, export->linkage);
    tn_set_visibility(s->module, symbol, export->visibility);
    check_library(s);
}

void apply_export(Sema *s, Export export) {
    s->at = export.at;
    claim_symbol(s, export.name, export.at);
    export_claimed(s, &export);
}

void export_declaration(Sema *s, Declaration *declaration) {
    Name name = member_name(declaration->node);
    if (name == NAME_MAIN && s->options.kind == PROGRAM_TESTS)
        return; /* the runner takes that name */
    claim_symbol(s, name, s->at);
    Value location = declaration_location(s, declaration);
    if (declaration->node->kind == NODE_FUNCTION) {
        Function *function = location.function;
        function_handle(s,
                        has_dyn_parameters(function->node) ? dyn_instance(s, function) : function);
    } else {
        export_claimed(s, &(Export){address_of(s, location), name, .at = s->at});
    }
}

void finish_symbols(Sema *s) {
    VECTOR_EACH (placement, &s->placements)
        tn_set_section(s->module, placement->symbol, text_of(s, placement->section));
    VECTOR_EACH (import, &s->imports) {
        if (map_get(&s->exported_names, import->name)) continue;
        if (import->is_weak) tn_set_linkage(s->module, import->symbol, TN_LINKAGE_WEAK);
        if (import->visibility) tn_set_visibility(s->module, import->symbol, import->visibility);
    }
}
