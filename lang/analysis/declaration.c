/* The constants, variables and functions of containers, each analysed when it is first named. */
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"
#include "lang/generic/generic.h"

Declaration *declaration_find(Sema *s, Type *type, Name name) {
    Namespace *space = type_has_record(type) ? type->record->space : NULL;
    uint32_t found = space ? find_member(&s->syntax, space->node, name) : 0;
    return found ? &space->declarations[found - 1] : NULL;
}

bool declaration_is_visible(Sema *s, const Declaration *declaration) {
    const Node *node = declaration->node;
    return (node->detail & MODIFIER_PUB) ||
           source_at(&s->syntax, node->at) == source_at(&s->syntax, s->at);
}

static void begin_declaration(Sema *s, Task *task, Declaration *declaration, uint8_t *progress) {
    const Node *node = declaration->node;
    if (node->flags & NODE_IS_BROKEN) give_up(&s->syntax);
    if (*progress == IN_PROGRESS) fail_cycle(s, declaration);
    *progress = IN_PROGRESS;
    *task = (Task){.kind = TASK_DECLARATION,
                   .subject = declaration,
                   .space = declaration->space,
                   .name = member_name(node)};
    task_begin(s, task,
               node->kind == NODE_FUNCTION ? AS(const FunctionNode, node)->slot_count
                                           : declaration->space->node->slot_count);
    s->at = node->at;
}

/* ---- What a name means, short of the value where the type is stated ---- */

static Value locate_function(Sema *s, Declaration *declaration) {
    const FunctionNode *node = AS(const FunctionNode, declaration->node);
    Function *function = NEW(s, Function);
    function->node = node;
    function->space = declaration->space;
    function->type = prototype_type(s, node, function);
    check_address_space(s, node->address_space);
    if (node->alignment && !function->type->signature->is_generic)
        function->alignment = evaluate_alignment(s, node->alignment);
    declaration->progress = FINISHED;
    return (Value){.type = function->type, .kind = VALUE_FUNCTION, .function = function};
}

static bool lives_at_runtime(const Node *variable) {
    return !(variable->flags & NODE_IS_CONST) || (variable->detail & MODIFIER_EXTERN);
}

static Value evaluate_initializer(Sema *s, Declaration *declaration, Type *type) {
    const Variable *node = AS(const Variable, declaration->node);
    Value value = evaluate(s, node->value, type);
    if (value_is_mutable(s, value))
        fail_at(s, node->value->at, "global variable contains reference to comptime var");
    if (value.kind == VALUE_POINTER &&
        (root_modifiers(pointer_root(value.pointer)) & MODIFIER_THREADLOCAL))
        fail_at(s, node->value->at,
                "unable to resolve comptime value: a threadlocal variable has an address for each "
                "thread");
    declaration->progress = FINISHED;
    return value;
}

/* The variable's value or, where its type is stated and the value can wait, undefined. */
static Value first_known_value(Sema *s, Declaration *declaration) {
    const Variable *node = AS(const Variable, declaration->node);
    Value count =
        s->dyn && !lives_at_runtime(&node->node) ? named_dyn_count(s, node->value) : (Value){0};
    if (count.type) {
        declaration->progress = FINISHED;
        return count;
    }
    if (!node->type) return evaluate_initializer(s, declaration, NULL);
    Type *type = evaluate_type(s, node->type);
    if (node->value)
        vector_add(&s->syntax.heap, &s->pending_values, declaration);
    else if (!type_is_extern(s, type))
        fail_at(s, node->type->at, "extern variable cannot have type '%s'", type_text(s, type));
    return value_undefined(type);
}

static void require_runtime_variable(Sema *s, const Variable *node, Type *type) {
    if (type_is_comptime_only(s, type))
        fail_at(s, node->binding.at, "variable of type '%s' must be const or comptime",
                type_text(s, type));
}

/* A variable's first value is kept in a cell too, until its global is defined. */
static Value locate_variable(Sema *s, Declaration *declaration) {
    const Variable *node = AS(const Variable, declaration->node);
    check_address_space(s, node->address_space);
    Value value = first_known_value(s, declaration);
    const Pointer *pointer = pointer_to_cell(s, value, false);
    Cell *cell = declaration->cell = pointer->cell;
    cell->declaration = declaration;
    if (node->alignment) cell->alignment = evaluate_alignment(s, node->alignment);
    if (lives_at_runtime(&node->node)) {
        /* A record's fields may point back here, so asking about those waits for the global. */
        if (!value.type->child && !type_has_record(value.type))
            require_runtime_variable(s, node, value.type);
        pointer = pointer_to_global(s, declaration, value.type);
    } else if (s->options.debug_information && !source_at(&s->syntax, node->node.at)->is_library) {
        vector_add(&s->syntax.heap, &s->shown_constants, declaration);
    }
    /* Whoever reads the section needs no name for it. */
    if (node->section && node->value) vector_add(&s->syntax.heap, &s->pending_globals, declaration);
    Access access = {.is_const = node->node.flags & NODE_IS_CONST};
    return value_reference(value.type, pointer, access_aligned(access, cell->alignment));
}

static void locate_declaration(Sema *s, Declaration *declaration) {
    Task task;
    begin_declaration(s, &task, declaration, &declaration->type_progress);
    bool is_function = declaration->node->kind == NODE_FUNCTION;
    declaration->location =
        is_function ? locate_function(s, declaration) : locate_variable(s, declaration);
    declaration->type_progress = FINISHED;
    task_end(s, &task);
}

Value declaration_location(Sema *s, Declaration *declaration) {
    if (UNLIKELY(declaration->type_progress != FINISHED)) locate_declaration(s, declaration);
    Value location = declaration->location;
    /* Each thread has its own, so the address is no constant. */
    return declaration->node->detail & MODIFIER_THREADLOCAL ? runtime_location(s, location)
                                                            : location;
}

void declaration_finish(Sema *s, Declaration *declaration) {
    if (declaration->progress == FINISHED) return;
    Task task;
    begin_declaration(s, &task, declaration, &declaration->progress);
    declaration->cell->value = evaluate_initializer(s, declaration, declaration->location.type);
    task_end(s, &task);
}

/* ---- Globals ---- */

static tn_global declare_global(Sema *s, Declaration *variable, tn_type type) {
    const Variable *node = AS(const Variable, variable->node);
    /* An import is never constant to the library: another declaration may write to it. */
    uint32_t flags = node->node.detail & MODIFIER_THREADLOCAL ? TN_GLOBAL_THREAD_LOCAL : 0;
    if (node->value) return tn_declare_global(s->module, NULL, type, flags);
    const char *name = text_of(s, node->binding.name);
    tn_global earlier = tn_find_global(s->module, name);
    variable->shares_global = earlier.symbol.owner;
    return variable->shares_global ? earlier : tn_declare_global(s->module, name, type, flags);
}

tn_global declaration_global(Sema *s, Declaration *variable) {
    if (variable->global.symbol.owner) return variable->global;
    const Variable *node = AS(const Variable, variable->node);
    Type *type = variable->location.type;
    require_runtime_variable(s, node, type);
    if (node->value && type_mentions(s, variable->space->type))
        fail_at(s, node->binding.at,
                "'%s' cannot have a variable, for there would have to be one for each value of a "
                "'dyn' parameter",
                type_text(s, variable->space->type));
    variable->global =
        declare_global(s, variable, lower_type(s, type->kind == TYPE_OPAQUE ? s->types.u8 : type));
    check_library(s);
    if (node->value && !node->section) vector_add(&s->syntax.heap, &s->pending_globals, variable);
    return variable->global;
}

static void begin_definition(Sema *s, Task *task, Declaration *variable) {
    *task = (Task){.kind = TASK_DECLARATION,
                   .subject = variable,
                   .space = variable->space,
                   .name = member_name(variable->node)};
    task_begin(s, task, variable->space->node->slot_count);
    s->at = variable->node->at;
}

static tn_symbol define_variable(Sema *s, Declaration *variable) {
    tn_global global = declaration_global(s, variable);
    tn_set_source(s->module, global.symbol, text_of(s, member_name(variable->node)),
                  location_of(s, s->at));
    if (variable->cell->alignment)
        tn_set_alignment(s->module, global.symbol, variable->cell->alignment);
    table_list(s, (Listed){global.symbol, variable->node->at, variable, NULL});
    Value value = variable->cell->value;
    tn_const image = lower_first_value(s, value);
    if (!(variable->node->detail & MODIFIER_THREADLOCAL) && is_worth_writing_at_startup(s, value))
        vector_add(&s->syntax.heap, &s->sparse_globals, (SparseGlobal){global, value, image});
    else
        tn_define_global(s->module, global, image);
    return global.symbol;
}

/* The result is zeroed if the constant has no run-time form. */
static tn_symbol define_constant(Sema *s, const Declaration *constant) {
    if (!type_is_comptime_only(s, constant->location.type))
        lower_constant(s, address_of(s, constant->location));
    return constant->cell->lowered.symbol;
}

void declaration_define(Sema *s, Declaration *variable) {
    const Variable *node = AS(const Variable, variable->node);
    declaration_finish(s, variable);
    Task task;
    begin_definition(s, &task, variable);
    tn_symbol symbol =
        lives_at_runtime(&node->node) ? define_variable(s, variable) : define_constant(s, variable);
    const char *section = node->section ? evaluate_section(s, node->section) : NULL;
    if (section && symbol.owner) tn_set_section(s->module, symbol, section);
    check_library(s);
    task_end(s, &task);
}

const char *evaluate_section(Sema *s, const Node *node) {
    Name section = evaluate_text(s, node);
    s->has_sections = true;
    size_t length = name_length(&s->syntax, section);
    if (length == 0) fail_at(s, node->at, "linksection cannot be empty");
    if (strlen(text_of(s, section)) != length)
        fail_at(s, node->at, "linksection cannot contain null bytes");
    return text_of(s, section);
}
