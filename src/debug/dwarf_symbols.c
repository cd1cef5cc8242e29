/* The entries for globals, and for functions with their parameters, scopes and locals. */
#include "debug/dwarf_unit.h"

/* Section 7.7.1. */
enum {
    OP_ADDRESS = 0x03,
    OP_DEREFERENCE = 0x06,
    OP_CONSTANT_8 = 0x0e,
    OP_REGISTER = 0x50, /* plus its number */
    OP_FROM_FRAME_BASE = 0x91,
    OP_FRAME_ADDRESS = 0x9c,
    OP_GNU_THREAD_LOCAL = 0xe0,
};

/* Returns the position of its length, which takes one byte. */
static size_t begin_expression(DwarfUnit *unit, DwarfAttribute attribute, uint8_t operation) {
    entry_attribute(unit, attribute, FORM_EXPRESSION);
    size_t position = stream_offset(unit->out);
    stream_put(unit->out, 0, 1);
    stream_put(unit->out, operation, 1);
    return position;
}

static void end_expression(DwarfUnit *unit, size_t position) {
    stream_patch(unit->out, position, stream_offset(unit->out) - position - 1, 1);
}

static void begin_symbol(DwarfUnit *unit, DwarfTag tag, const Symbol *symbol) {
    entry_begin(unit, tag);
    entry_text(unit, AT_NAME, debug_symbol_name(symbol));
    entry_source(unit, debug_symbol_location(symbol));
    if (debug_symbol_is_external(unit->described->job->module, symbol))
        entry_attribute(unit, AT_EXTERNAL, FORM_PRESENT);
}

static void locate_global(DwarfUnit *unit, const Symbol *global) {
    bool is_per_thread = global->is_thread_local;
    if (is_per_thread && unit->described->isa->has_thread_descriptors &&
        job_file_format(unit->described->job) == OBJECT_ELF)
        return;
    size_t begun = begin_expression(unit, AT_LOCATION, is_per_thread ? OP_CONSTANT_8 : OP_ADDRESS);
    stream_put_reference(unit->out, is_per_thread ? FIXUP_THREAD_OFFSET_64 : FIXUP_POINTER,
                         global->id, 0);
    if (is_per_thread) stream_put(unit->out, OP_GNU_THREAD_LOCAL, 1);
    end_expression(unit, begun);
}

void dwarf_write_global(DwarfUnit *unit, const Symbol *global) {
    begin_symbol(unit, TAG_VARIABLE, global);
    entry_type(unit, debug_spelled(&unit->types, global->type, global->spelling));
    locate_global(unit, global);
    entry_end(unit);
}

/* ---- Scopes. One with nothing to show is left out; its code counts as its parent's. ---- */

typedef struct Span {
    uint32_t begin, end;
    struct Span *next;
} Span;

typedef struct Local {
    uint32_t index; /* among the function's variables */
    struct Local *next;
} Local;

typedef struct Scope {
    bool has_locals;
    Local *locals;
    uint32_t depth;
    uint32_t shown;  /* itself, unless it is left out; then the nearest around it that is not */
    uint32_t parent; /* a shown one */
    uint32_t origin; /* the offset of the entry for its inlined function */
    Span *first_span, *last_span; /* of its code and that of the scopes within it */
} Scope;

typedef struct Function {
    DwarfUnit *unit;
    const CompiledFunction *compiled;
    const Outline *body;
    Scope *scopes;
    Local **parameters; /* NULL where one has no name */
} Function;

/* A scope that lies too deep hands its locals to its parent. */
static void choose_scopes(Function *f) {
    for (uint32_t index = 0; index < f->body->variable_count; index++)
        f->scopes[f->body->variables[index].scope].has_locals = true;
    for (uint32_t index = 1; index < f->body->scope_count; index++) {
        const IrScope *given = &f->body->scopes[index];
        Scope *scope = &f->scopes[index];
        scope->parent = f->scopes[given->parent].shown;
        scope->depth = f->scopes[scope->parent].depth + 1;
        bool is_shown =
            (scope->has_locals || given->inlined) && scope->depth <= DEBUG_DEEPEST_SCOPE;
        scope->shown = is_shown ? index : scope->parent;
    }
}

static void sort_variables(Function *f) {
    for (uint32_t index = f->body->variable_count; index-- > 0;) {
        const IrVariable *variable = &f->body->variables[index];
        bool is_own = variable->parameter && !f->body->scopes[variable->scope].inlined;
        Local **list = is_own ? &f->parameters[variable->parameter - 1]
                              : &f->scopes[f->scopes[variable->scope].shown].locals;
        *list = arena_copy(&f->unit->scratch, &(Local){index, *list}, sizeof(Local));
    }
}

static void open_span(Function *f, Scope *scope, uint32_t offset) {
    Span *span = arena_copy(&f->unit->scratch, &(Span){.begin = offset}, sizeof *span);
    *(scope->last_span ? &scope->last_span->next : &scope->first_span) = span;
    scope->last_span = span;
}

/* A parent has a lower number than its children, so the higher of two is never their common one. */
static void change_scope(Function *f, uint32_t left, uint32_t entered, uint32_t offset) {
    while (left != entered) {
        if (left > entered) {
            f->scopes[left].last_span->end = offset;
            left = f->scopes[left].parent;
        } else {
            open_span(f, &f->scopes[entered], offset);
            entered = f->scopes[entered].parent;
        }
    }
}

static void find_spans(Function *f) {
    const Code *code = f->compiled->code;
    uint32_t current = 0;
    for (uint32_t index = 0; index < code->line_count; index++) {
        if (!line_has_code(code, index)) continue;
        uint32_t next = f->scopes[code->lines[index].scope].shown;
        change_scope(f, current, next, code->lines[index].offset);
        current = next;
    }
    change_scope(f, current, 0, code->size);
}

/* ---- Functions ---- */

static void add_place_in_frame(DwarfUnit *unit, VariablePlace place) {
    size_t begun = begin_expression(unit, AT_LOCATION, OP_FROM_FRAME_BASE);
    put_signed_leb(&unit->out->bytes, place.offset);
    if (place.holds_address) stream_put(unit->out, OP_DEREFERENCE, 1);
    end_expression(unit, begun);
}

static void write_variable(const Function *f, DwarfTag tag, uint32_t index) {
    DwarfUnit *unit = f->unit;
    const IrVariable *variable = &f->body->variables[index];
    VariablePlace place = f->compiled->code->variables[index];
    entry_begin(unit, tag);
    entry_text(unit, AT_NAME, variable->name);
    entry_source(unit, variable->location);
    entry_type(unit, debug_spelled(&unit->types, variable->type, variable->spelling));
    if (place.spans)
        entry_locations(unit, f->compiled->symbol->id, &place, variable->type->size);
    else
        add_place_in_frame(unit, place);
    entry_end(unit);
}

static void write_parameters(const Function *f, const DebugType *signature) {
    for (uint32_t index = 0; index < signature->member_count; index++) {
        if (f->parameters[index])
            write_variable(f, TAG_PARAMETER, f->parameters[index]->index);
        else
            dwarf_write_parameter(f->unit, &signature->members[index]);
    }
    if (signature->is_variadic) dwarf_write_ellipsis(f->unit);
}

/* An inlined function's parameters are among them. */
static void write_locals(const Function *f, const Scope *scope) {
    for (const Local *local = scope->locals; local; local = local->next) {
        const IrVariable *variable = &f->body->variables[local->index];
        bool is_parameter = variable->parameter && scope == &f->scopes[variable->scope];
        write_variable(f, is_parameter ? TAG_PARAMETER : TAG_VARIABLE, local->index);
    }
}

/* A debugger finds an inlined function by name only through such an entry outside its caller's. */
static void write_origins(const Function *f) {
    enum { DECLARED_AND_INLINED = 3 };
    for (uint32_t index = 1; index < f->body->scope_count; index++) {
        const IrInlined *inlined = f->body->scopes[index].inlined;
        if (!inlined || !f->scopes[index].first_span) continue;
        f->scopes[index].origin = stream_offset(f->unit->out);
        entry_begin(f->unit, TAG_SUBPROGRAM);
        entry_text(f->unit, AT_NAME, debug_short_name(inlined->name));
        entry_source(f->unit, inlined->source);
        entry_number(f->unit, AT_INLINE, DECLARED_AND_INLINED);
        entry_end(f->unit);
    }
}

static void add_call(DwarfUnit *unit, uint32_t origin, tn_location call) {
    entry_attribute(unit, AT_ORIGIN, FORM_REFERENCE);
    stream_put(unit->out, origin, 4);
    if (!is_known(call)) return;
    entry_number(unit, AT_CALL_FILE, dwarf_file_number(unit, call.file));
    entry_number(unit, AT_CALL_LINE, call.line);
}

static void begin_block(const Function *f, uint32_t index) {
    DwarfUnit *unit = f->unit;
    const Scope *scope = &f->scopes[index];
    entry_begin(unit, scope->origin ? TAG_INLINED : TAG_BLOCK);
    if (scope->origin) add_call(unit, scope->origin, f->body->scopes[index].location);
    entry_ranges(unit);
    entry_begin_children(unit);
    for (const Span *span = scope->first_span; span; span = span->next)
        vector_add(&unit->heap, &unit->ranges, {f->compiled->symbol->id, span->begin, span->end});
    vector_add(&unit->heap, &unit->ranges, {0});
}

/* Scopes are numbered in the order they began, which is that of their entries. */
static void write_blocks(const Function *f) {
    uint32_t open = 0;
    for (uint32_t index = 1; index < f->body->scope_count; index++) {
        const Scope *scope = &f->scopes[index];
        if (!scope->first_span) continue;
        for (; open != scope->parent; open = f->scopes[open].parent) entry_end_children(f->unit);
        begin_block(f, index);
        write_locals(f, scope);
        open = index;
    }
    for (; open; open = f->scopes[open].parent) entry_end_children(f->unit);
}

static void begin_function(DwarfUnit *unit, const CompiledFunction *function, DebugType *result) {
    begin_symbol(unit, TAG_SUBPROGRAM, function->symbol);
    entry_type(unit, result);
    entry_attribute(unit, AT_PROTOTYPED, FORM_PRESENT);
    entry_attribute(unit, AT_LOW_PC, FORM_ADDRESS);
    stream_put_reference(unit->out, FIXUP_POINTER, function->symbol->id, 0);
    entry_number(unit, AT_HIGH_PC, function->code->size);
    uint8_t frame_base = function->code->outline
                             ? OP_FRAME_ADDRESS
                             : OP_REGISTER + unit->described->isa->frame_pointer;
    end_expression(unit, begin_expression(unit, AT_FRAME_BASE, frame_base));
}

void dwarf_write_function(DwarfUnit *unit, const CompiledFunction *function) {
    const DebugType *signature =
        debug_spelled(&unit->types, function->symbol->type, function->symbol->spelling);
    const IrFunction *sealed = function->symbol->body;
    Outline own = {sealed->scopes, sealed->variables, sealed->scope_count, sealed->variable_count};
    const Outline *body = function->code->outline ? function->code->outline : &own;
    Function f = {unit, function, body, ARENA_ARRAY(&unit->scratch, Scope, body->scope_count),
                  ARENA_ARRAY(&unit->scratch, Local *, signature->member_count)};
    choose_scopes(&f);
    sort_variables(&f);
    find_spans(&f);
    write_origins(&f);
    begin_function(unit, function, signature->child);
    entry_begin_children(unit);
    write_parameters(&f, signature);
    write_locals(&f, &f.scopes[0]);
    write_blocks(&f);
    entry_end_children(unit);
    arena_rewind(&unit->scratch, (ArenaMark){0});
}
